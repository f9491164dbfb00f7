"""List the files of a zip, and of the zips within a download, under limits."""

import zipfile
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from .archive_names import decoded_names

# For one zip inside a download, with all the zips inside it.
MOST_DEPTH, MOST_INNER_FILES, MOST_INNER_BYTES = 3, 1000, 200_000_000
CLUTTER = {"__macosx", "thumbs.db", "desktop.ini", "index.html"}
UTF8_FLAG, PASSWORD_FLAG = 0x800, 0x1
LISTED_FILE = b"PK\x01\x02"
# zipfile unpacks the other methods with no bound on memory.
BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
CHUNK = 1 << 20
TOO_MUCH = (
    "it is over the limit of {files:,} files or {megabytes} MB for a zip inside a download. "
    "If it is a whole class's, give it to `grade` by itself"
)


@dataclass(frozen=True)
class Entry:
    name: str
    size: int
    open: Callable[[], IO[bytes]]

    @property
    def is_zip(self) -> bool:
        return self.name.lower().endswith(".zip")

    @property
    def is_clutter(self) -> bool:
        parts = [part for part in self.name.lower().split("/") if part not in (".", "..")]
        return any(part.startswith(".") or part in CLUTTER for part in parts)


def named_files(
    archive: zipfile.ZipFile, people: Collection[str]
) -> Iterator[tuple[str, zipfile.ZipInfo]]:
    # Without the flag, zipfile has taken the bytes for cp437.
    unflagged = [info for info in archive.infolist() if not info.flag_bits & UTF8_FLAG]
    raw = [info.orig_filename.encode("cp437") for info in unflagged]
    names = dict(zip(unflagged, decoded_names(raw, people), strict=True))
    for info in archive.infolist():
        if not (name := names.get(info, info.filename).replace("\\", "/")).endswith("/"):
            yield name, info


class InnerZip:
    """A zip inside a download. It is copied to ``scratch``, so it holds no memory or handle."""

    def __init__(self, entry: Entry, scratch: Path, people: Collection[str]) -> None:
        self.entry, self.scratch, self.people = entry, scratch, people
        self.listed = self.unpacked = 0
        self.copies: list[Path] = []

    def entries(self) -> list[Entry]:
        """Its files. If it is bad, then only itself, and opening that says why."""
        try:
            if entries := list(self._within(self.entry, depth=1)):
                return entries
            raise ValueError("it is a zip with no work in it")
        except ValueError as error:
            for copy in self.copies:
                copy.unlink()
            return [Entry(self.entry.name, 0, partial(_refuse, str(error)))]

    def _within(self, outer: Entry, depth: int) -> Iterator[Entry]:
        if depth > MOST_DEPTH:
            raise ValueError(f"its zips are nested over the limit of {MOST_DEPTH} deep")
        self._check_limits(more_bytes=outer.size if depth == 1 else 0)
        copy = self._copy(outer)
        for name, info in self._listing(copy):
            entry = Entry(f"{outer.name}/{name}", info.file_size, partial(_member, copy, info))
            if entry.is_clutter:
                continue
            _check_packing(info)
            self.unpacked += entry.size
            self._check_limits()
            yield from self._within(entry, depth + 1) if entry.is_zip else [entry]

    def _copy(self, entry: Entry) -> Path:
        self.copies.append(copy := self.scratch / f"{len(self.copies)}.zip")
        with copy.open("wb") as stream:
            for chunk in _chunks(entry):
                # Counted first, since zipfile would hold a list of millions in memory.
                self.listed += chunk.count(LISTED_FILE)
                self._check_limits()
                stream.write(chunk)
        return copy

    def _listing(self, copy: Path) -> list[tuple[str, zipfile.ZipInfo]]:
        try:
            with zipfile.ZipFile(copy) as archive:
                return list(named_files(archive, self.people))
        except Exception:  # a damaged list of files raises errors of many kinds
            raise ValueError("it is not a whole zip file") from None

    def _check_limits(self, more_bytes: int = 0) -> None:
        if self.listed > MOST_INNER_FILES or self.unpacked + more_bytes > MOST_INNER_BYTES:
            megabytes = MOST_INNER_BYTES // 10**6
            raise ValueError(TOO_MUCH.format(files=MOST_INNER_FILES, megabytes=megabytes))


def _check_packing(info: zipfile.ZipInfo) -> None:
    if info.flag_bits & PASSWORD_FLAG:
        raise ValueError("it is a zip with a password")
    if info.compress_type not in BOUNDED_METHODS:
        raise ValueError("it is packed by an unusual method. Unpack it, and grade its files")


def _chunks(entry: Entry) -> Iterator[bytes]:
    """A fault in reading is the file's, unlike a full disk where the chunks are written."""
    try:
        with entry.open() as stream:
            while chunk := stream.read(CHUNK):
                yield chunk
    except Exception as error:  # each of zip's decompressors has errors of its own
        raise ValueError(str(error) or "it is cut short") from None


def _member(path: Path, info: zipfile.ZipInfo) -> IO[bytes]:
    with zipfile.ZipFile(path) as archive:  # the file stays open until the member is closed
        return archive.open(info)


def _refuse(reason: str) -> IO[bytes]:
    raise ValueError(reason)
