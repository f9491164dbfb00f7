"""The manual is in the site, and no page sends its reader to a file that is not there."""

import re

import pytest
from bs4 import BeautifulSoup

from tests.browser.conftest import unavailable
from tests.browser.harness import ROOT, SITE, pages

SOURCES = [ROOT / page.replace(".html", ".md") for page in pages() if "notebooks/" not in page]
A_PAGES_SOURCE = re.compile(r"\bdocs/[\w./-]*|[\w/-]+\.md\b")
IN_THE_PROJECT = re.compile(r"(bayes_tutorial|benchmarks|book|notebooks|scripts|tests)/[\w./-]*")


def article(path):
    if not (SITE / "index.html").exists():
        unavailable("the site is not built: run `make book`")
    return BeautifulSoup((SITE / path).read_text(encoding="utf-8"), "html.parser").article


@pytest.mark.parametrize("path", pages())
def test_a_page_names_no_file_that_is_not_there(path):
    page = article(path)
    assert A_PAGES_SOURCE.findall(page.get_text()) == []
    # Sphinx offers a linked file that is no page as a download of its raw text.
    assert [link["href"] for link in page.select("a.download[href$='.md']")] == []
    named = [code.text for code in page.select("code") if IN_THE_PROJECT.fullmatch(code.text)]
    assert [name for name in named if not (ROOT / name).exists()] == []


@pytest.mark.parametrize("source", SOURCES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_its_links_work_in_the_repository_and_lead_to_published_pages(source):
    for name in re.findall(r"\]\(([\w./-]+\.(?:md|ipynb))[#)]", source.read_text(encoding="utf-8")):
        target = (source.parent / name).resolve()
        assert target.is_file()
        assert target.relative_to(ROOT.resolve()).with_suffix(".html").as_posix() in pages()


def test_a_link_that_is_named_after_a_file_shows_its_title():
    assert "[grading.md](grading.md)" in (ROOT / "docs/assigning.md").read_text(encoding="utf-8")
    assert article("docs/assigning.html").select_one("a[href='grading.html']").text == "Grading"
