"""An assignment on paper: a few variants to print, each with its key."""

from .writing import write_papers

__all__ = ["write_papers"]
