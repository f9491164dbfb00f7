"""Build explorers into pages, from a notebook's ``show(...)`` or an ``{explorer}`` directive."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from ..explorers.declaration import find
from ..explorers.page import EXPLORER_MIME, explorer_html, update
from .assets import add_script


class ExplorerOutput:
    """myst-nb finds this through the package's entry points."""

    mime_priority_overrides = (("*", EXPLORER_MIME, 1),)

    @staticmethod
    def handle_mime(_renderer: Any, data: Any, _inline: bool) -> list[nodes.Node] | None:
        return [_explorer_node(data.content)] if data.mime_type == EXPLORER_MIME else None


class ExplorerDirective(SphinxDirective):
    """For pages that are not notebooks. Its argument is the explorer's ``name``."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        return [_explorer_node(self.arguments[0])]


def _explorer_node(name: str) -> nodes.raw:
    return nodes.raw("", explorer_html(find(name)), format="html", explorer=name)


def _start_python_where_needed(
    app: Sphinx, _page: str, _template: str, _context: Any, doctree: nodes.document | None
) -> None:
    if doctree and any("explorer" in node for node in doctree.findall(nodes.raw)):
        add_script(app, "explorer.js", update)


def setup(app: Sphinx) -> None:
    app.add_directive("explorer", ExplorerDirective)
    app.connect("html-page-context", _start_python_where_needed)
