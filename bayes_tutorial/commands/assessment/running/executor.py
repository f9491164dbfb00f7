"""Run the code of a submission whose records can't be used, if that is safe here."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from threading import Event
from typing import Any

from ..statuses import CELL_ERROR
from .sandbox import check_private, obstacle
from .supervisor import Limits, Run, Supervisor

# Added to a cell's number to run it after all the others.
LAST = 10_000


class Executor:
    """``private`` are the paths that student code must not be able to read."""

    def __init__(self, limits: Limits, private: Sequence[Path]) -> None:
        self.limits, self.private = limits, private
        self.stop = Event()

    @cached_property
    def obstacle(self) -> str | None:
        """Why no code can be run here, if so. It is looked into only once there is code to run."""
        if not self.limits.isolated:
            return None
        if not (found := obstacle()):
            check_private(self.private)
        return found

    @property
    def allowance(self) -> str:
        return f"{self.limits.seconds:g} s, {self.limits.megabytes} MB"

    def run(self, cells: Mapping[int, str], questions: Mapping[str, Any]) -> Run:
        """From top to bottom. A cell that lacks a name gets a second chance, at the end."""
        first = Supervisor(cells, questions, self.limits, self.stop).run()
        early = {
            cell
            for status, cell, what in first.troubles
            if status == CELL_ERROR and "NameError" in what and cell < max(cells)
        }
        if not early:
            return first
        moved = dict(sorted((n + LAST * (n in early), source) for n, source in cells.items()))
        second = Supervisor(moved, questions, self.limits, self.stop).run()
        second.troubles = [(status, cell % LAST, what) for status, cell, what in second.troubles]
        return second if len(second.troubles) < len(first.troubles) else first
