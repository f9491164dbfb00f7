"""Outside the sandbox: hold a notebook to its limits, and collect what it hands in."""

import json
import subprocess
import time
from collections.abc import Mapping
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import IO, Any

import psutil

from ....exercises.responses import LONGEST_TEXT
from ..statuses import CELL_ERROR, CRASHED, OUT_OF_MEMORY, TIMED_OUT
from ..work import errors_in, honest, is_blank
from .recorder import JOB, LOG
from .sandbox import python_command

NOT_THE_MATHS = {
    "MemoryError": OUT_OF_MEMORY,
    **dict.fromkeys(["ImportError", "ModuleNotFoundError", "NameError"], CELL_ERROR),
    **dict.fromkeys(["FileNotFoundError", "StdinNotImplementedError"], CELL_ERROR),
}
"""Errors in a function that may have worked on the student's own machine."""
STARTING_SECONDS, CELLS_WORTH = 120, 6
MOST_STARTS, MOST_ERRORS, LONGEST_LOG = 10, 20, 10_000_000
LEAST_ROOM = 1_000_000


@dataclass(frozen=True)
class Limits:
    """``seconds`` is for one cell, and a whole notebook gets ``CELLS_WORTH`` times that."""

    seconds: float
    megabytes: int
    isolated: bool = True


@dataclass
class Run:
    """Each of ``troubles`` is a status, the number of a cell, and what happened there."""

    responses: dict[str, dict[str, Any]] = field(default_factory=dict)
    troubles: list[tuple[str, int, str]] = field(default_factory=list)


class Supervisor:
    """A cell that kills or stalls the kernel is left out of a new run, so later ones still earn."""

    def __init__(
        self, cells: Mapping[int, str], questions: Mapping[str, Any], limits: Limits, stop: Event
    ) -> None:
        self.cells, self.questions, self.limits, self.stop = dict(cells), questions, limits, stop
        self.result = Run()
        self.ranks: dict[tuple[str, str], tuple[bool, int]] = {}
        self.seconds_left = limits.seconds * CELLS_WORTH

    def run(self) -> Run:
        for _ in range(MOST_STARTS):
            if not self.cells or not (trouble := self._run_once()):
                break
            self._note(*trouble)
            self.cells.pop(self.cell)
            if self.seconds_left <= 0 or self.cell > max(self.cells, default=0):
                break
        return self.result

    def _run_once(self) -> tuple[str, str] | None:
        self.cell, self.since, self.finished = 0, time.monotonic(), False
        with TemporaryDirectory(ignore_cleanup_errors=True) as name:
            _require_room(folder := Path(name))
            job = {"cells": list(self.cells.items()), "questions": self.questions}
            (folder / JOB).write_text(json.dumps(job), encoding="utf-8")
            (folder / LOG).touch()
            command, env = python_command(str(__package__), folder, self.limits.isolated)
            with (folder / LOG).open("rb") as log, (folder / "errors").open("wb") as errors:
                process = psutil.Popen(
                    command,
                    cwd=folder,
                    env=env,
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.DEVNULL,
                    stderr=errors,
                    start_new_session=True,  # so that Ctrl-C is not taken for a student's crash
                )
                try:
                    trouble = self._watch(process, log, errors)
                finally:
                    _end(process)
            _require_room(folder)
            if trouble and not self.cell:
                said = (folder / "errors").read_text(errors="replace").strip().splitlines()[-1:]
                raise ValueError(f"the kernel did not start: {'; '.join([trouble[1], *said])}")
        return trouble

    def _watch(
        self, process: psutil.Popen, log: IO[bytes], errors: IO[bytes]
    ) -> tuple[str, str] | None:
        while not self.stop.wait(0.05):
            ended = process.poll() is not None
            if max(Path(stream.name).stat().st_size for stream in (log, errors)) > LONGEST_LOG:
                return CRASHED, "it sent the grader far too much"
            self._read(log)
            spent = time.monotonic() - self.since
            if self.finished:
                return None
            if ended:
                return CRASHED, "the kernel died"
            if _memory(process) > self.limits.megabytes * 1e6:
                return OUT_OF_MEMORY, f"it took more than {self.limits.megabytes} MB"
            allowed = min(self.limits.seconds, self.seconds_left) if self.cell else STARTING_SECONDS
            if spent > allowed:
                self.seconds_left -= spent
                if self.seconds_left <= 0:
                    return TIMED_OUT, "the whole notebook's time ran out"
                return TIMED_OUT, f"it ran for more than {allowed:g} s"
        raise CancelledError

    def _read(self, log: IO[bytes]) -> None:
        while (line := log.readline(LONGEST_LOG)).endswith(b"\n"):
            with suppress(ValueError, RecursionError):  # a student can write anything here
                self._take(json.loads(line))
        log.seek(-len(line), 1)

    def _take(self, event: Any) -> None:
        match event:
            case {"cell": int(cell)} if cell in self.cells and cell > self.cell:
                now = time.monotonic()
                self.seconds_left -= now - self.since if self.cell else 0
                self.cell, self.since = cell, now
            case {"error": str(message)}:
                short = message.partition(":")[0].endswith("MemoryError")
                self._note(OUT_OF_MEMORY if short else CELL_ERROR, message)
            case {"exercise": str(name), "responses": dict(responses)} if name in self.questions:
                for part, response in responses.items():
                    self._keep(name, part, honest(response))
            case {"exercise": str(name)}:
                self._note(CELL_ERROR, f"the handout has no exercise {name[:80]!r} to hand in")
            case {"finished": True}:
                self.finished = True

    def _keep(self, exercise: str, part: str, response: Any) -> None:
        """The lowest cell's answer counts, but a blank never replaces an answer."""
        rank = (not is_blank(response), self.cell)
        if rank >= self.ranks.get((exercise, part), rank):
            self.ranks[exercise, part] = rank
            self.result.responses.setdefault(exercise, {})[part] = response
        for error in errors_in(response):
            if status := NOT_THE_MATHS.get(error["raised"]):
                self._note(status, f"the function raises {error['message']}")

    def _note(self, status: str, what: str) -> None:
        trouble = (status, self.cell, what[:LONGEST_TEXT])
        noted = [each for each in self.result.troubles if each[0] == status]
        if trouble not in noted and len(noted) < MOST_ERRORS:
            self.result.troubles.append(trouble)


def _require_room(folder: Path) -> None:
    """A full disk stops the log or the kernel, and that must never pass for a student's crash."""
    try:
        (folder / "room").write_bytes(bytes(LEAST_ROOM))
    except OSError as error:
        raise OSError(
            f"cannot write in the temporary folder {folder.parent}: {error.strerror}. Free some "
            "space, or set TMPDIR to another folder, and grade again. What is graded so far is kept"
        ) from None
    (folder / "room").unlink()


def _family(process: psutil.Popen) -> list[psutil.Process]:
    with suppress(psutil.Error):
        return [process, *process.children(recursive=True)]
    return []


def _memory(process: psutil.Popen) -> int:
    total = 0
    for member in _family(process):
        with suppress(psutil.Error):
            total += member.memory_info().rss
    return total


def _end(process: psutil.Popen) -> None:
    for member in _family(process):
        with suppress(psutil.Error):
            member.kill()
    process.wait()
