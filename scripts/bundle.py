"""Zip the part of the package that runs in the page, with bytecode for it and for NumPy.

Compiling at every visit would cost a reader over half a second. Bytecode belongs to one version
of Python, so ``bundle.mjs`` runs this inside Pyodide, with the project at /project.
"""

import py_compile
import shutil
import sys
import zipfile
from importlib import import_module
from importlib.util import cache_from_source
from pathlib import Path

NOT_IN_THE_PAGE = shutil.ignore_patterns("plots", "site", "widgets.py", "__pycache__")

for name in ("numpy.ma", "numpy.random", "numpy.typing"):
    import_module(name)
installed = Path(import_module("numpy").__path__[0]).parent
package = shutil.copytree(
    "/project/bayes_tutorial", installed / "bayes_tutorial", ignore=NOT_IN_THE_PAGE
)

shipped = [path for path in Path(package).rglob("*") if path.suffix in (".py", ".csv")]
loaded = [Path(getattr(module, "__file__", None) or "") for module in sys.modules.values()]
for source in {*shipped, *loaded}:
    if source.suffix == ".py" and source.is_relative_to(installed):
        unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
        py_compile.compile(str(source), doraise=True, invalidation_mode=unchecked)
        shipped.append(Path(cache_from_source(str(source))))

with zipfile.ZipFile("/bundle.zip", "w") as archive:
    for path in sorted(shipped):
        entry = zipfile.ZipInfo(str(path.relative_to(installed)))  # undated, so builds repeat
        archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
