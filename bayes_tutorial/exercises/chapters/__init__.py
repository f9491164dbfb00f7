"""One module of exercises per chapter, with their solutions."""
