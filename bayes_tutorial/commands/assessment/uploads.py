"""List what was submitted, from a folder or a zip. Nothing is extracted, and nothing is changed."""

import hashlib
import os
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from typing import IO

from .work import printable

Entry = tuple[str, Callable[[], IO[bytes]]]
MOST_FILES, MOST_BYTES = 50_000, 50_000_000
NOTEBOOK_ENDINGS = (".ipynb", ".ipynb.txt", ".ipynb.json")
# A browser or a platform may add to the name, as in "007.answers (1).json" or "007.json.txt".
ANSWER_ENDINGS = (".json", ".json.txt")
SINGLE_FILES = (*NOTEBOOK_ENDINGS, *ANSWER_ENDINGS, ".pdf", ".png", ".jpg", ".jpeg")
# Blackboard writes one of these for each attempt.
RECEIPT = re.compile(r".+_\d{4}(-\d\d){5}\.txt")
CLUTTER = {"__macosx", "thumbs.db", "desktop.ini", "index.html"}
UTF8_FLAG = 0x800


@dataclass(frozen=True)
class Upload:
    """``name`` is its path inside the folder or the zip ``source``."""

    source: str
    name: PurePosixPath
    open: Callable[[], IO[bytes]]

    @property
    def is_notebook(self) -> bool:
        return self.name.name.lower().endswith(NOTEBOOK_ENDINGS)

    @property
    def holds_answers(self) -> bool:
        """Whether it is named as a notebook or an answer file is."""
        return self.name.name.lower().endswith(NOTEBOOK_ENDINGS + ANSWER_ENDINGS)

    @property
    def is_receipt(self) -> bool:
        return RECEIPT.fullmatch(self.name.name) is not None

    @cached_property
    def digest(self) -> str:
        try:
            return hashlib.sha256(self.read()).hexdigest()
        except ValueError:
            return ""

    def read(self) -> bytes:
        try:
            with self.open() as stream:
                content = stream.read(MOST_BYTES + 1)
        except Exception as error:  # each of zip's decompressors has errors of its own
            raise ValueError(f"it can't be read: {error}") from None
        if len(content) > MOST_BYTES:
            raise ValueError(f"it is over the limit of {MOST_BYTES // 10**6} MB")
        return content


@contextmanager
def uploads_in(source: Path) -> Iterator[list[Upload]]:
    if source.is_dir():
        yield _sifted(source, _in_folder(source))
    elif source.name.lower().endswith(SINGLE_FILES):
        yield _sifted(source, [(source.name, partial(_open_plain_file, source.resolve()))])
    else:
        try:
            archive = zipfile.ZipFile(source)
        except zipfile.BadZipFile:
            raise ValueError(
                f"{source} is not a folder, a submission or a whole zip file"
            ) from None
        with archive:
            yield _sifted(source, _in_zip(archive))


def _sifted(source: Path, entries: Iterable[Entry]) -> list[Upload]:
    kept, origin = [], str(source.resolve())
    for count, (name, opener) in enumerate(entries):
        if count == MOST_FILES:
            raise ValueError(f"{source} holds more than {MOST_FILES:,} files, which is the limit")
        upload = Upload(origin, PurePosixPath(printable(name)), opener)
        parts = [part.lower() for part in upload.name.parts if part != ".."]
        if not any(part.startswith(".") or part in CLUTTER for part in parts):
            kept.append(upload)
    if not any(upload.name.name.lower().endswith(SINGLE_FILES) for upload in kept):
        raise ValueError(
            f"{source} holds no notebook, answer file, photo or PDF. "
            "Name the platform's zip, or its contents"
        )
    return sorted(kept, key=lambda upload: upload.name)


def _in_folder(folder: Path) -> Iterator[Entry]:
    for path in folder.rglob("*"):
        if path.is_symlink() or not path.is_dir():
            name = _decoded(os.fsencode(path.relative_to(folder).as_posix()))
            yield name, partial(_open_plain_file, path)


def _open_plain_file(path: Path) -> IO[bytes]:
    if path.is_symlink() or not path.is_file():
        raise OSError("it is a link or a device, and could stand for someone else's file")
    return path.open("rb")


def _in_zip(archive: zipfile.ZipFile) -> Iterator[Entry]:
    for entry in archive.infolist():
        name = entry.filename
        if not entry.flag_bits & UTF8_FLAG:  # zipfile has then taken the bytes for cp437
            name = _decoded(entry.orig_filename.encode("cp437"))
        if not name.endswith(("/", "\\")):
            yield name.replace("\\", "/"), partial(archive.open, entry)


def _decoded(name: bytes) -> str:
    """Some zip tools write names in the local code page, and don't say so."""
    for encoding in ("utf-8", "gb2312"):
        try:
            return name.decode(encoding)
        except UnicodeDecodeError:
            continue
    return name.decode("cp437")
