"""One page for a whole class, in which each student answers their own questions."""

from .writing import write_homework

__all__ = ["write_homework"]
