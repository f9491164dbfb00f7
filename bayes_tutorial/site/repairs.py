"""Mend what Jupyter Book and its theme put into every page."""

from typing import Any

from sphinx.application import Sphinx


def _drop_thebe(_app: Sphinx, _page: str, _template: str, context: Any, _doctree: Any) -> None:
    """Jupyter Book always loads sphinx-thebe, whose scripts call a CDN and raise an error."""
    for kind in ("script_files", "css_files"):
        context[kind][:] = [
            file for file in context[kind] if "thebe" not in f"{file.filename}{file.attributes}"
        ]


def _speak_the_visible_label(
    _app: Sphinx, _page: str, _template: str, context: Any, _doctree: Any
) -> None:
    """A folded cell says "Show code", and a reader who uses voice control will say so too."""
    if "body" in context:
        context["body"] = context["body"].replace(' aria-label="Toggle hidden content"', "")


def setup(app: Sphinx) -> None:
    for repair in (_drop_thebe, _speak_the_visible_label):
        app.connect("html-page-context", repair, priority=900)
