"""What a platform says of a file that was handed in."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Timing:
    """Only what the platform says. ``submitted`` is naive if the platform gives no zone."""

    submitted: datetime | None = None
    late: bool | None = None
    order: int | None = None
    """A number of the platform's that grows with later uploads."""


@dataclass(frozen=True)
class Stamp:
    """What a platform put round a file that a student uploaded."""

    rest: str
    """The path that the student gave."""
    name: str = ""
    accounts: tuple[str, ...] = ()
    """Logins, student numbers or e-mail addresses, any of which may be the uploader's."""
    canvas_id: str = ""
    moodle_participant: str = ""
    timing: Timing = Timing()
    reply_prefix: str = ""
    """A file whose name starts so goes back to the uploader, if the platform takes a zip."""
    is_doubtful: bool = False
    """Whether a student could well have given the file such a name."""
    is_shared: bool = False
    """Whether each of the accounts is another member of a group."""
