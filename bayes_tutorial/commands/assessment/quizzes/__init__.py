"""An assignment as a quiz that Moodle or Canvas imports, and then marks by itself."""

from .writing import write_quiz

__all__ = ["write_quiz"]
