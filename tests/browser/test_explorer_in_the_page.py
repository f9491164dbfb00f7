import pytest
from playwright.sync_api import expect

from bayes_tutorial.explorers.w1_w2 import classify_a_point
from tests.browser.harness import SITE, served_site, wait_until_live

CHAPTER = "notebooks/09-w1-w2.html"


def in_explorer(page, selector):
    return page.locator(f".bayes-explorer {selector}")


def shows(page, **values):
    expected = list(classify_a_point(**values).readouts.values())
    expect(page.locator(".bayes-readouts dd")).to_have_text(expected, timeout=20_000)


def test_keyboard_touch_typing_and_reset(new_page, site):
    page = new_page(viewport={"width": 375, "height": 700}, has_touch=True)
    page.goto(site + CHAPTER)
    wait_until_live(page)
    prior, box = page.get_by_role("slider", name="Prior"), in_explorer(page, "[name=prior]")

    prior.press("ArrowRight")
    shows(page, prior=0.51)
    expect(page.locator(".bayes-spoken")).to_contain_text("Posterior of w1")

    prior.tap(position={"x": 15, "y": 14})
    assert float(box.input_value()) < 0.3
    shows(page, prior=float(box.input_value()))

    page.get_by_role("button", name="Reset").tap()
    shows(page)

    in_explorer(page, "[name=x2]").fill("14.56")  # between two steps of the slider
    in_explorer(page, "[name=x2]").press("Enter")
    shows(page, x2=14.56)

    for wrong in ["7", ""]:
        box.fill(wrong)
        box.press("Tab")
        expect(in_explorer(page, ".bayes-status")).to_contain_text(
            "must be a number from 0.01 to 0.99"
        )
        box.fill("0.9")
        shows(page, x2=14.56, prior=0.9)
        expect(in_explorer(page, ".bayes-status")).to_be_empty()
    assert page.url == site + CHAPTER


def test_a_control_moved_while_python_starts_takes_effect(new_page, site):
    page, held = new_page(), []
    page.context.route("**/worker.js*", lambda route: held.append(route))
    page.goto(site + CHAPTER)
    expect(in_explorer(page, ".bayes-status")).to_have_text("Starting Python…")
    in_explorer(page, "[name=x1]").fill("3")
    shows(page)
    while not held:
        page.wait_for_timeout(50)
    held[0].continue_()
    wait_until_live(page)
    shows(page, x1=3)


def test_a_fast_drag_drops_stale_frames_and_ends_on_the_last(new_page, site):
    page = new_page()
    page.goto(site + CHAPTER)
    wait_until_live(page)
    page.get_by_role("slider", name="Prior").evaluate("""slider => {
        window.frames_drawn = 0;
        new MutationObserver(() => frames_drawn++).observe(slider.form, {childList: true});
        for (let k = 1; k <= 90; k++) {
            slider.value = k / 100;
            slider.dispatchEvent(new Event("input", {bubbles: true}));
        }
    }""")
    shows(page, prior=0.9)
    assert page.evaluate("frames_drawn") <= 2


@pytest.mark.parametrize(
    "missing", ["worker.js", "pyodide.mjs", ".wasm", "stdlib", ".whl", "package-"]
)
def test_the_picture_stays_if_python_cannot_load(new_page, site, missing):
    with served_site(missing) as broken:
        page = new_page()
        page.goto(broken + CHAPTER)
        expect(in_explorer(page, ".bayes-status")).to_contain_text(
            "could not start", timeout=60_000
        )
        shows(page)


def test_a_page_opened_as_a_file_says_that_python_cannot_start(browser, site):
    with browser.new_page() as page:
        page.goto((SITE / CHAPTER).as_uri())
        expect(in_explorer(page, ".bayes-status")).to_contain_text("could not start")


@pytest.mark.parametrize(("scheme", "is_light_ink"), [("light", False), ("dark", True)])
def test_the_ink_follows_the_theme(new_page, site, scheme, is_light_ink):
    page = new_page(color_scheme=scheme)
    page.goto(site + CHAPTER)
    fill = page.locator(".bayes-panel text").first.evaluate("text => getComputedStyle(text).fill")
    assert (int(fill.removeprefix("rgb(").split(",")[0]) > 128) == is_light_ink
