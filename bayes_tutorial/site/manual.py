"""Publish the manual from ``docs/``, where it is written to be read in the repository too."""

import re

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform

FOLDER = "docs/"
NAMED_AFTER_ITS_FILE = re.compile(r"\[`?[\w/]+\.md(#[\w-]+)?`?\](?=\()")
WHERE_TO_FIND_IT = " (in the online manual)"


def _call_pages_by_their_titles(_app: Sphinx, page: str, source: list[str]) -> None:
    """The site has no ``grading.md``. MyST gives a link with no text the title of its target."""
    if page.startswith(FOLDER):
        source[0] = NAMED_AFTER_ITS_FILE.sub("[]", source[0])


class LeftOutOfPrint(SphinxPostTransform):
    """The printed book is for students, so it only says where the manual is."""

    default_priority = 90  # after links are resolved, and before the book is arranged for paper
    formats = ("latex",)

    def run(self, **_: object) -> None:
        for page in list(self.document.findall(addnodes.start_of_file)):
            if page["docname"].startswith(FOLDER):
                page.parent.remove(page)
        for link in list(self.document.findall(nodes.reference)):
            if link.get("refuri", "").startswith(f"%{FOLDER}"):
                link.replace_self(nodes.inline(text=link.astext() + WHERE_TO_FIND_IT))


def setup(app: Sphinx) -> None:
    app.connect("source-read", _call_pages_by_their_titles)
    app.add_post_transform(LeftOutOfPrint)
