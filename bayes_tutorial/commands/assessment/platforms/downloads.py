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
