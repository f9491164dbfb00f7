"""Put everything that a page loads into the site itself, so that it calls no other host."""

import hashlib
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.errors import ConfigError

PACKAGE = Path(__file__).parent.parent
WHEEL, BUNDLE = "_build/wheels/numpy-*.whl", "_build/bundle.zip"


def python_runtime(app: Sphinx) -> dict[str, str]:
    """The files that the page's Python installs. Their names change whenever they do."""
    wheel, bundle = _fetched(app, WHEEL, BUNDLE)
    digest = hashlib.sha256(bundle.read_bytes()).hexdigest()[:12]
    return {"numpy": wheel.name, "package": f"bayes_tutorial-{digest}.zip"}


def _fetched(app: Sphinx, *patterns: str) -> list[Path]:
    found = []
    for pattern in patterns:
        if not (paths := sorted(Path(app.srcdir).glob(pattern))):
            raise ConfigError(f"{pattern} is missing: `make book` provides it")
        found += paths
    return found


def _copy(paths: Iterable[Path], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for path in paths:
        shutil.copy(path, folder)


def _copy_assets(app: Sphinx) -> None:
    if app.builder.format != "html":
        return
    ours, katex = Path(app.outdir, "_static/bayes"), Path(app.outdir, "_static/katex")
    _copy(
        _fetched(app, "node_modules/katex/dist/katex.min.css", "node_modules/katex/LICENSE"), katex
    )
    _copy(_fetched(app, "node_modules/katex/dist/fonts/*.woff2"), katex / "fonts")
    pyodide = [f"node_modules/pyodide/*.{suffix}" for suffix in ("mjs", "wasm", "zip", "json")]
    _copy(_fetched(app, *pyodide), ours / "pyodide")
    _copy(_fetched(app, "book/assets/*", WHEEL), ours)
    _copy([PACKAGE / "scenes/scene.css"], ours)
    for outdated in ours.glob("bayes_tutorial-*.zip"):
        outdated.unlink()
    shutil.copy(Path(app.srcdir, BUNDLE), ours / python_runtime(app)["package"])


def _drop_thebe(_app: Sphinx, _page: str, _template: str, context: Any, _doctree: Any) -> None:
    """Jupyter Book always loads sphinx-thebe, whose scripts call a CDN and raise an error."""
    for kind in ("script_files", "css_files"):
        context[kind][:] = [
            file for file in context[kind] if "thebe" not in f"{file.filename}{file.attributes}"
        ]


def setup(app: Sphinx) -> None:
    for sheet in ("scene", "explorer", "book"):
        app.add_css_file(f"bayes/{sheet}.css", priority=800)
    app.connect("builder-inited", _copy_assets)
    app.connect("html-page-context", _drop_thebe, priority=900)
