"""List what was submitted, from a folder or a zip. Nothing is extracted, and nothing is changed."""

import os
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

MOST_FILES, MOST_BYTES = 50_000, 50_000_000
NOTEBOOK_ENDINGS = (".ipynb", ".ipynb.txt", ".ipynb.json")
CLUTTER = {"__macosx", "thumbs.db", "desktop.ini", "index.html"}
UTF8_FLAG = 0x800


@dataclass(frozen=True)
class Upload:
    """``name`` is its path inside the folder or the zip."""

    name: PurePosixPath
    open: Callable[[], IO[bytes]]

    @property
    def is_notebook(self) -> bool:
        return self.name.name.lower().endswith(NOTEBOOK_ENDINGS)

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
    elif source.name.lower().endswith(NOTEBOOK_ENDINGS):
        yield [Upload(PurePosixPath(source.name), partial(_open_plain_file, source.resolve()))]
    else:
        try:
            archive = zipfile.ZipFile(source)
        except zipfile.BadZipFile:
            raise ValueError(f"{source} is not a folder, a notebook or a whole zip file") from None
        with archive:
            yield _sifted(source, _in_zip(archive))


def _sifted(source: Path, uploads: Iterator[Upload]) -> list[Upload]:
    kept = []
    for count, upload in enumerate(uploads):
        if count == MOST_FILES:
            raise ValueError(f"{source} holds more than {MOST_FILES:,} files, which is the limit")
        parts = [part.lower() for part in upload.name.parts if part != ".."]
        if not any(part.startswith(".") or part in CLUTTER for part in parts):
            kept.append(upload)
    if not any(upload.is_notebook for upload in kept):
        raise ValueError(f"{source} holds no notebook. Name the platform's zip, or its contents")
    return sorted(kept, key=lambda upload: upload.name)


def _in_folder(folder: Path) -> Iterator[Upload]:
    for path in folder.rglob("*"):
        if path.is_symlink() or not path.is_dir():
            name = _decoded(os.fsencode(path.relative_to(folder).as_posix()))
            yield Upload(PurePosixPath(name), partial(_open_plain_file, path))


def _open_plain_file(path: Path) -> IO[bytes]:
    if path.is_symlink() or not path.is_file():
        raise OSError("it is a link or a device, and could stand for someone else's file")
    return path.open("rb")


def _in_zip(archive: zipfile.ZipFile) -> Iterator[Upload]:
    for entry in archive.infolist():
        name = entry.filename
        if not entry.flag_bits & UTF8_FLAG:  # zipfile has then taken the bytes for cp437
            name = _decoded(entry.orig_filename.encode("cp437"))
        if not name.endswith(("/", "\\")):
            yield Upload(PurePosixPath(name.replace("\\", "/")), partial(archive.open, entry))


def _decoded(name: bytes) -> str:
    """Some zip tools write names in the local code page, and don't say so."""
    for encoding in ("utf-8", "gbk"):
        try:
            return name.decode(encoding)
        except UnicodeDecodeError:
            continue
    return name.decode("cp437")
