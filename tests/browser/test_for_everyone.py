"""Accessibility, links and weight, on every page of the built site."""

import gzip
from functools import cache
from urllib.parse import unquote, urldefrag, urljoin, urlsplit

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.browser.harness import ROOT, SITE, pages, weight_before_python

EVERY_PAGE = [*pages(), "search.html"]
AXE = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .filter((found) => ["serious", "critical"].includes(found.impact))
    .flatMap((found) => found.nodes.map((node) => `${found.id}: ${node.html.slice(0, 150)}`))"""
VIEWS = {
    "light": {"color_scheme": "light", "viewport": {"width": 1280, "height": 800}},
    "dark phone": {"color_scheme": "dark", "viewport": {"width": 375, "height": 700}},
}


def unfolded(page, address):
    page.route("**/worker.js*", lambda route: route.abort())  # other tests run Python
    page.goto(address)
    page.evaluate("""() => {
        document.querySelectorAll("article details").forEach((folded) => (folded.open = true));
        document.querySelectorAll("article .toggle-hidden").forEach((folded) =>
            folded.querySelector(".admonition-title")?.click());
    }""")
    for area in page.locator(".bayes-exercise form:has(textarea)").all():
        area.scroll_into_view_if_needed()
        expect(area.locator(".cm-editor")).to_be_visible(timeout=30_000)
    page.evaluate("scrollTo({top: 0, behavior: 'instant'})")
    page.wait_for_function("!document.getAnimations().length")
    page.wait_for_timeout(500)  # the theme marks what scrolls after a pause
    return page


def serious_findings(page):
    page.add_script_tag(path=ROOT / "node_modules/axe-core/axe.min.js")
    return page.evaluate(AXE)


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("path", EVERY_PAGE)
def test_unfolded_a_page_fits_its_screen_and_axe_finds_nothing_serious(new_page, site, path, view):
    page = unfolded(new_page(**VIEWS[view]), site + path)
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    assert serious_findings(page) == []


def test_axe_would_notice(new_page, site):
    (page := new_page()).goto(site + "book/data.html")
    page.evaluate("document.querySelector('article').append(document.createElement('input'))")
    assert serious_findings(page) == ["label: <input>"]


@cache
def parsed(path):
    return BeautifulSoup((SITE / path).read_text(encoding="utf-8"), "html.parser")


@pytest.mark.parametrize("path", EVERY_PAGE)
def test_every_link_and_anchor_within_the_site_leads_somewhere(site, path):
    links = [tag.get("href") or tag.get("src") for tag in parsed(path).select("[href], [src]")]
    inside = {urldefrag(urljoin(path, link)) for link in links if not urlsplit(link).scheme}

    def exists(address, anchor):
        file = unquote(urlsplit(address).path)
        return (SITE / file).is_file() and (not anchor or parsed(file).find(id=unquote(anchor)))

    assert len(inside) > 20
    assert [link for link in inside if not exists(*link)] == []


@pytest.mark.parametrize("path", pages())
def test_a_page_weighs_under_one_and_a_half_megabytes_before_python(browser, site, path):
    html = len(gzip.compress((SITE / path).read_bytes()))
    assert html < weight_before_python(browser, site, path) < 1_500_000
