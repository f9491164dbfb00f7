"""The built site, served under a sub-path."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from bayes_tutorial.explorers.declaration import Choice, Slider
from tests.browser.harness import ROOT, SITE, pages, readouts, wait_until_live
from tests.lessons.catalogue import EXPLORERS

PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True}


def move_every_control(form):
    explorer, values = EXPLORERS[form.get_attribute("data-explorer")], {}
    for name, control in explorer.controls.items():
        field = form.locator(f"[name={name}]")
        if isinstance(control, Slider):
            values[name] = round(0.63 * control.low + 0.37 * control.high, 3)
            field.fill(str(values[name]))
        elif isinstance(control, Choice):
            values[name] = next(each for each in control.options if each != control.default)
            form.get_by_label(values[name], exact=True).check()
        else:
            values[name] = not control.default
            field.set_checked(values[name])
    return explorer(**values)


@pytest.mark.parametrize("path", pages())
def test_a_page_is_whole_self_contained_and_agrees_with_python(new_page, site, path):
    page = new_page(**PHONE)
    page.goto(site + path)
    wait_until_live(page)
    forms = page.locator(".bayes-explorer").all()
    for form in forms:
        before = form.locator(".bayes-panels").inner_html()
        expected = move_every_control(form).readouts
        expect(form.locator("dd")).to_have_text(list(expected.values()), timeout=20_000)
        assert readouts(form) == expected
        assert form.locator(".bayes-panels").inner_html() != before

    assert any("pyodide" in url for url in page.requests) == bool(forms)
    assert [url for url in page.requests if not url.startswith(site)] == []
    assert page.errors == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert page.locator(".math").count() == page.locator(".math .katex").count()
    assert page.locator(".katex-error, article img:not([alt*=' '])").count() == 0
    if path.startswith("docs/"):  # the manual quotes dollar signs
        page.locator("article p code").evaluate_all("all => all.forEach(code => code.remove())")
    assert not re.search(r"\$|\{eq\}|:::", "".join(page.locator("article p").all_inner_texts()))


def test_every_explorer_is_on_some_page(site):
    html = "".join((SITE / path).read_text(encoding="utf-8") for path in pages())
    assert set(re.findall(r'data-explorer="(.+?)"', html)) == set(EXPLORERS)


def test_maths_and_the_picture_need_no_javascript(new_page, site):
    page = new_page(java_script_enabled=False)
    page.goto(site + "notebooks/09-w1-w2.html")
    expect(page.locator(".bayes-panel")).to_be_visible()
    expect(page.locator(".bayes-explorer .bayes-status")).to_have_text(
        "The controls need JavaScript."
    )
    expect(page.locator(".katex-display").first).to_be_visible()
    assert any("KaTeX_Math-Italic.woff2" in url for url in page.requests)


def test_the_front_page_shows_a_live_figure_on_its_first_screen(new_page, site):
    page = new_page(viewport={"width": 1280, "height": 720})
    page.goto(site)
    expect(page.locator(".bayes-explorer")).to_be_in_viewport(ratio=1)


def test_search(new_page, site):
    page = new_page()
    page.goto(site + "book/data.html")
    page.locator(".search-button-field:visible").click()
    page.keyboard.type("memoriser\n")
    page.locator("#search-results a", has_text="w1/w2").first.click()
    expect(page.locator("article h1")).to_contain_text("The w1/w2 example")
    assert page.errors == []


def test_the_phone_menu_opens(new_page, site):
    page = new_page(**PHONE)
    page.goto(site + "book/data.html")
    page.locator(".primary-toggle:visible").tap()
    link = page.locator(".bd-links a", has_text="1. Probability")
    expect(link).to_be_in_viewport()
    link.tap()
    expect(page.locator("article h1")).to_contain_text("Probability")


def test_on_a_phone_the_controls_stay_in_view_with_the_first_panel(new_page, site):
    page = new_page(**PHONE)
    page.goto(site + "notebooks/05-unknown-costs.html")
    panel = page.locator(".bayes-panel").first
    panel.evaluate("panel => panel.scrollIntoView({block: 'center', behavior: 'instant'})")
    expect(panel).to_be_in_viewport(ratio=1)
    expect(page.locator(".bayes-controls")).to_be_in_viewport(ratio=0.99)


def test_a_figures_mention_links_to_it(new_page, site):
    page = new_page()
    page.goto(site + "notebooks/09-w1-w2.html")
    page.get_by_role("link", name="Figure 9.2").first.click()
    expect(page.locator("figure:target figcaption")).to_contain_text("Figure 9.2.")


@pytest.mark.parametrize("path", [path for path in pages() if path.startswith("notebooks")])
def test_a_chapters_download_is_the_notebook_that_nbval_runs(new_page, site, path):
    page = new_page(java_script_enabled=False)
    page.goto(site + path)
    link = page.locator("a.btn-download-source-button").evaluate("link => link.href")
    download = nbformat.reads(page.request.get(link).text(), as_version=4)
    assert download == nbformat.read((ROOT / path).with_suffix(".ipynb"), as_version=4)
