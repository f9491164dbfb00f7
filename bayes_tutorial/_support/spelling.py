"""Spell a setting as its user types it: an argument in Python, and an option in a terminal."""

from contextvars import ContextVar

IN_TERMINAL = ContextVar("in_terminal", default=False)


def spelt(python: str, terminal: str) -> str:
    return terminal if IN_TERMINAL.get() else python


def option(name: str, value: object = None) -> str:
    """As in ``features=[2, 3]`` or ``--features 2,3``."""
    flag = "--" + name.replace("_", "-")
    if value is None:
        return spelt(f"{name}=…", flag)
    typed = ",".join(map(str, value)) if isinstance(value, list) else value
    return spelt(f"{name}={value!r}", flag if value is True else f"{flag} {typed}")
