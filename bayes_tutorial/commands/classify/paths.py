"""The files that a run reads, and the check that writing will destroy none."""

import os
import re
from pathlib import Path

from ..._support.spelling import option
from ...files.opening import FilePath, Source, Sources, class_and_file, file_and_sheet
from ...files.writing import TABLE_SUFFIXES, suffix_among

PICTURE_SUFFIXES = (".png", ".pdf", ".svg", ".jpg", ".jpeg")


def existing_folder(folder: FilePath) -> Path:
    path = Path(os.path.expanduser(folder))
    if not os.path.isdir(path):
        raise ValueError(
            f"there is no folder {os.path.abspath(path)!r}. Write its whole path with forward "
            "slashes, as in '~/data' or 'C:/Users/me/data'"
        )
    return path


def sources(files: Sources) -> list[Source]:
    """Each file with its class, which may also be written as in ``m=man.TXT``."""
    pairs = [
        _split(path) if name is None and isinstance(path, str) else (name, path)
        for name, path in class_and_file(files)
    ]
    for _, path in pairs:
        if not os.path.exists(file := file_and_sheet(path)[0]):
            folder = os.path.abspath(file.parent)
            raise FileNotFoundError(f"cannot read {file}: there is no {file.name} in {folder}")
    return pairs


def _split(text: str) -> Source:
    """Either part may hold an equals sign, so split where that leaves a file."""
    splits = [(text[: sign.start()], text[sign.end() :]) for sign in re.finditer("=", text)]
    readings: list[Source] = [(None, text), *splits]
    found = (pair for pair in readings if pair[1] and os.path.exists(file_and_sheet(pair[1])[0]))
    return next(found, readings[-1] if len(splits) < 2 else splits[0])


def checked_outputs(
    out: FilePath | None,
    plot: FilePath | None,
    roc: FilePath | None,
    inputs: list[Source],
    force: bool,
) -> tuple[Path | None, Path | None, Path | None]:
    """Where the decisions and the two pictures go. Nothing is written unless all three can be."""
    files = [file_and_sheet(path)[0] for _, path in inputs]
    table = _checked(out, TABLE_SUFFIXES, files, force)
    regions = _checked(plot, PICTURE_SUFFIXES, files, force)
    curves = _checked(roc, PICTURE_SUFFIXES, files, force)
    if regions and curves and regions.resolve() == curves.resolve():
        raise ValueError(f"{option('plot')} and {option('roc')} both name {curves}. Use two files")
    return table, regions, curves


def _checked(
    name: FilePath | None, suffixes: tuple[str, ...], inputs: list[Path], force: bool
) -> Path | None:
    if name is None:
        return None
    path = Path(os.path.expanduser(name))
    if path.exists() and any(file.exists() and file.samefile(path) for file in inputs):
        raise ValueError(f"{path} is one of the input files, so it will not be overwritten")
    suffix_among(suffixes, path)
    if not path.parent.is_dir():
        raise ValueError(f"cannot write {path}: there is no folder {path.parent}")
    if path.exists() and not force:
        raise ValueError(
            f"{path} exists already. Choose another name, or replace it with "
            f"{option('force', True)}"
        )
    return path
