"""List what was submitted, from a folder or a zip. Nothing in it is changed."""

import hashlib
import os
import re
import zipfile
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory, mkdtemp
from typing import IO

from .archive_names import decoded_names
from .archives import Entry, InnerZip, named_files
from .work import printable

MOST_FILES, MOST_BYTES, MOST_BATCH_BYTES = 50_000, 50_000_000, 20_000_000_000
NOTEBOOK_ENDINGS = (".ipynb", ".ipynb.txt", ".ipynb.json")
# A browser or a platform may add to the name, as in "007.answers (1).json" or "007.json.txt".
ANSWER_ENDINGS = (".json", ".json.txt")
SINGLE_FILES = (*NOTEBOOK_ENDINGS, *ANSWER_ENDINGS, ".pdf", ".png", ".jpg", ".jpeg")
UNDECODED = re.compile("[\udc80-\udcff]")


@dataclass(frozen=True)
class Upload:
    """``name`` is its path inside the folder or the zip ``source``, as in outer.zip/a.ipynb."""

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
    def enclosing_zips(self) -> list[PurePosixPath]:
        """The outermost first."""
        return [each for each in reversed(self.name.parents) if each.suffix.lower() == ".zip"]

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
def uploads_in(source: Path, people: Collection[str] = ()) -> Iterator[list[Upload]]:
    """The names of ``people`` help to tell the encoding of the files' names."""
    with ExitStack() as stack:
        if source.is_dir():
            entries = _in_folder(source, people)
        elif source.name.lower().endswith(SINGLE_FILES):
            entries = [Entry(source.name, 0, partial(_open_plain_file, source.resolve()))]
        else:
            archive = stack.enter_context(_opened_zip(source))
            entries = [
                Entry(name, info.file_size, partial(archive.open, info))
                for name, info in named_files(archive, people)
            ]
        scratch = Path(stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)))
        yield _sifted(source, _with_zips_opened(entries, scratch, people))


def _opened_zip(source: Path) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(source)
    except (zipfile.BadZipFile, UnicodeDecodeError, NotImplementedError):
        raise ValueError(f"{source} is not a folder, a submission or a whole zip file") from None


def _with_zips_opened(
    entries: list[Entry], scratch: Path, people: Collection[str]
) -> Iterator[Entry]:
    for entry in entries:
        if entry.is_zip and not entry.is_clutter:
            yield from InnerZip(entry, Path(mkdtemp(dir=scratch)), people).entries()
        else:
            yield entry


def _sifted(source: Path, entries: Iterable[Entry]) -> list[Upload]:
    kept, origin, size = [], str(source.resolve()), 0
    for count, entry in enumerate(entries):
        if count == MOST_FILES:
            raise ValueError(f"{source} holds more than {MOST_FILES:,} files, which is the limit")
        if entry.is_clutter:
            continue
        if (size := size + min(entry.size, MOST_BYTES)) > MOST_BATCH_BYTES:
            raise ValueError(
                f"{source} unpacks to more than {MOST_BATCH_BYTES // 10**9} GB, which is the limit"
            )
        kept.append(Upload(origin, PurePosixPath(printable(entry.name)), entry.open))
    if not any(upload.name.name.lower().endswith((*SINGLE_FILES, ".zip")) for upload in kept):
        raise ValueError(
            f"{source} holds no notebook, answer file, photo or PDF. "
            "Name the platform's zip, or its contents. A .rar or .7z must be unpacked first"
        )
    return sorted(kept, key=lambda upload: upload.name)


def _in_folder(folder: Path, people: Collection[str]) -> list[Entry]:
    files = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    paths = list(islice(files, MOST_FILES + 1))
    names = [path.relative_to(folder).as_posix() for path in paths]
    if any(map(UNDECODED.search, names)):  # unzipped by a tool that kept the bytes
        names = decoded_names(list(map(os.fsencode, names)), people)
    return [
        Entry(name, path.lstat().st_size, partial(_open_plain_file, path))
        for name, path in zip(names, paths, strict=True)
    ]


def _open_plain_file(path: Path) -> IO[bytes]:
    if path.is_symlink() or not path.is_file():
        raise OSError("it is a link or a device, and could stand for someone else's file")
    return path.open("rb")
