"""The chapters in a real JupyterLab."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from bayes_tutorial.exercises.catalogue import of_chapter
from bayes_tutorial.explorers.height_weight import classify_a_person
from tests.browser.harness import ROOT, jupyter_lab

CHAPTERS = sorted(path.name for path in (ROOT / "notebooks").glob("*.ipynb"))


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    copies = shutil.copytree(ROOT / "notebooks", tmp_path_factory.mktemp("lab") / "notebooks")
    with jupyter_lab(copies) as launch:
        yield launch


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_chapter_shows_no_raw_directive(new_page, lab, chapter):
    lab(page := new_page(), chapter, execute=False)
    rendered = page.locator(".jp-MarkdownCell .myst")
    expect(rendered.last).to_contain_text("press Check", timeout=40_000)
    prose = "".join(rendered.all_inner_texts())
    assert "What happens" in prose
    assert not re.findall(r"\$|\{eq\}|:::|\*\*|\([a-z]+-[a-z-]+\)", prose)
    exercises, count = page.locator(".jp-OutputArea .myst"), len(of_chapter(int(chapter[:2])))
    expect(exercises.locator("details:not([open])", has_text="Solution")).to_have_count(count)
    page.evaluate("document.querySelectorAll('details').forEach(folded => folded.open = true)")
    assert not re.findall(r"\$|:::|details>|\\[a-z]+", "".join(exercises.all_inner_texts()))
    assert page.locator(".katex-error, .myst [title*='not found' i]").count() == 0
    # Before it is run, the explorer is a picture and no broken widget.
    assert page.locator(".jupyter-widgets").count() == 0


def test_an_explorer_responds(new_page, lab):
    page = new_page(viewport={"width": 1300, "height": 900})

    def shows(**values):
        expected = list(classify_a_person(**values).readouts.values())
        expect(page.locator(".bayes-readouts dd")).to_have_text(expected, timeout=60_000)

    lab(page, "10-height-weight.ipynb")
    shows()
    page.locator(".noUi-handle").nth(2).press("ArrowRight")
    shows(prior=0.51)
    page.locator(".widget-text input").first.fill("171.3")  # between two steps of the slider
    page.keyboard.press("Enter")
    page.get_by_role("checkbox", name="Use the fitted").uncheck()
    shows(prior=0.51, height=171.3, fit_rho=False)
    page.get_by_role("button", name="Reset").click()
    shows()
