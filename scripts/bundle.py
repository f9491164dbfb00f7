"""Zip what the page's Python loads, with bytecode: the package, and the standard library.

Compiling at every visit would cost a reader more than a second. Bytecode belongs to one version
of Python, so ``bundle.mjs`` runs this inside Pyodide, with the project at /project.
"""

import py_compile
import shutil
import sys
import tomllib
import zipfile
from importlib import import_module
from importlib.util import cache_from_source
from pathlib import Path

PROJECT = tomllib.loads(Path("/project/pyproject.toml").read_text(encoding="utf-8"))
LAYERS = PROJECT["tool"]["bayes-tutorial"]["layers"].values()
LEFT_OUT = [part for layer in LAYERS if not layer["in-page"] for part in layer["parts"]]
OUTPUT = Path("/project/_build/python")
SIMPLEEVAL = next(Path("/project/.venv").glob("lib/*/site-packages/simpleeval.py"))


def bytecode(source: bytes, name: str) -> bytes:
    Path("/source.py").write_bytes(source)
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile("/source.py", "/source.pyc", name, True, invalidation_mode=unchecked)
    return Path("/source.pyc").read_bytes()


def write_zip(name: str, files: dict[str, bytes]) -> None:
    with zipfile.ZipFile(OUTPUT / name, "w") as archive:
        for path, content in sorted(files.items()):
            # Undated entries, so that builds repeat.
            archive.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED)


installed = Path(import_module("numpy").__path__[0]).parent
package = installed / "bayes_tutorial"
not_in_the_page = shutil.ignore_patterns(*LEFT_OUT, "__pycache__")
shutil.copytree("/project/bayes_tutorial", package, ignore=not_in_the_page)
shutil.copy(SIMPLEEVAL, installed)
for module in (
    "simpleeval",
    "numpy.ma",
    "numpy.random",
    "bayes_tutorial.datasets",
    "bayes_tutorial.exercises.page",
    "bayes_tutorial.explorers.page",
):
    import_module(module)
loaded = {Path(getattr(module, "__file__", None) or "") for module in sys.modules.values()}

(stdlib,) = (Path(entry) for entry in sys.path if entry.endswith(".zip"))
with zipfile.ZipFile(stdlib) as original:
    library = {name: original.read(name) for name in original.namelist()}
for name in [name for name in library if stdlib / name in loaded]:
    library[f"{name}c"] = bytecode(library.pop(name), name)

# NumPy's sources come in its own wheel, so only their bytecode goes in here.
ours = {path for path in package.rglob("*") if path.suffix in (".py", ".csv")}
ours.add(installed / SIMPLEEVAL.name)
site = {str(path.relative_to(installed)): path.read_bytes() for path in ours}
for path in ours | loaded:
    if path.suffix == ".py" and path.is_relative_to(installed):
        name = str(path.relative_to(installed))
        site[cache_from_source(name)] = bytecode(path.read_bytes(), name)

OUTPUT.mkdir(exist_ok=True)
write_zip("stdlib.zip", library)
write_zip("package.zip", site)
