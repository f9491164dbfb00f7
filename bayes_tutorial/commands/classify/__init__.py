"""The classic lab on your own files: ``classify_files`` in Python, ``classify`` in a terminal."""

from .call import classify_files

__all__ = ["classify_files"]
