"""A chapter in a real JupyterLab."""

import re
import shutil

from playwright.sync_api import expect

from bayes_tutorial.explorers.height_weight import classify_a_person
from tests.browser.harness import ROOT, jupyter_lab

CHAPTER = "10-height-weight.ipynb"


def test_the_explorer_responds_and_no_directive_shows_raw(new_page, tmp_path):
    shutil.copy(ROOT / "notebooks" / CHAPTER, tmp_path)
    page = new_page(viewport={"width": 1300, "height": 900})

    def shows(**values):
        expected = list(classify_a_person(**values).readouts.values())
        expect(page.locator(".bayes-readouts dd")).to_have_text(expected, timeout=40_000)

    with jupyter_lab(tmp_path) as run:
        run(page, CHAPTER)
        shows()
        page.locator(".noUi-handle").nth(2).press("ArrowRight")
        shows(prior=0.51)
        page.locator(".widget-text input").first.fill("171.3")
        page.keyboard.press("Enter")
        page.get_by_role("checkbox", name="Use the fitted").uncheck()
        shows(prior=0.51, height=171.3, fit_rho=False)
        page.get_by_role("button", name="Reset").click()
        shows()

        prose = "".join(page.locator(".jp-MarkdownCell .myst").all_inner_texts())
        assert "What happens" in prose
        assert not re.search(r"\$|\{eq\}|:::|\(hw-", prose)
