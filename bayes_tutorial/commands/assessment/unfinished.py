"""Write a folder under a name that says it is unfinished, and clear up after a killed command.

The draft is in plain sight, since it holds keys. A note in it lists the files that belong to it,
and nothing else is ever deleted.
"""

import shutil
import signal
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

SUFFIX, NOTE, LOCK = "-unfinished", "UNFINISHED.txt", ".lock"
WARNING = (
    "`bayes-tutorial assign` has not finished this folder. It may hold answer keys: post none of "
    "it. Run the command again, which deletes the files below and starts afresh."
)


@contextmanager
def new_folder(folder: Path, files: Iterable[Path]) -> Iterator[Path]:
    """A draft for ``files``, which becomes ``folder`` in one step once it is whole."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        is_course = (folder / "course.json").exists()
        raise ValueError(
            f"{folder} already exists, and is left as it is. Choose another --out"
            + ", or pass --add to enrol more students in a course" * is_course
        )
    if (target := folder.resolve()) == Path.cwd():
        raise ValueError("--out must name a new folder, and not the one that you are in")
    target.parent.mkdir(parents=True, exist_ok=True)
    with draft_for(target, files) as draft:
        with _locked(draft):
            yield draft
        if target.exists():
            target.rmdir()  # empty, and Windows would not rename onto it
        draft.rename(target)
    for name in (NOTE, LOCK):
        (target / name).unlink(missing_ok=True)


@contextmanager
def draft_for(folder: Path, files: Iterable[Path]) -> Iterator[Path]:
    """A folder beside ``folder`` that only its owner can read. What is left in it is deleted."""
    for number in count(1):
        draft = folder.with_name(f"{folder.name}{SUFFIX}{f'-{number}' * (number > 1)}")
        if _is_draft(draft):
            with _locked(draft):
                pass  # only a draft that nobody is writing may go
        _discard(draft)
        if not draft.exists():
            break
    draft.mkdir(mode=0o700)
    try:
        with _termination_as_interrupt():
            lines = [WARNING, LOCK, *(file.as_posix() for file in files)]
            (draft / NOTE).write_text("\n".join(lines), encoding="utf-8")
            yield draft
    finally:
        _discard(draft)


def was_interrupted(folder: Path) -> bool:
    return _is_draft(folder) or _is_draft(Path(f"{folder.resolve()}{SUFFIX}"))


def _is_draft(folder: Path) -> bool:
    with suppress(OSError):
        return (folder / NOTE).read_bytes().startswith(WARNING.encode())
    return False


def _discard(draft: Path) -> None:
    if _is_draft(draft):
        listed = set((draft / NOTE).read_text("utf-8", errors="replace").split("\n")[1:])
        for path in sorted(draft.rglob("*"), reverse=True):  # a folder comes after its files
            if path.name.startswith(".draft-"):  # of a single file, by `replacing`
                shutil.rmtree(path, ignore_errors=True)
            elif path.relative_to(draft).as_posix() in listed:
                path.unlink()
            else:
                _remove_if_empty(path)
        (draft / NOTE).unlink()
    _remove_if_empty(draft)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


@contextmanager
def _locked(draft: Path) -> Iterator[None]:
    try:
        with FileLock(draft / LOCK, timeout=0):
            yield
    except Timeout:
        raise ValueError(f"another command is working on {draft}: wait for it") from None


@contextmanager
def _termination_as_interrupt() -> Iterator[None]:
    """By default, SIGTERM ends Python without running any ``finally``."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)
