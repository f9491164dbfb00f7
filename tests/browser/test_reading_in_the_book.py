"""The book's page shows how it read an answer."""

from playwright.sync_api import expect

from tests.browser.test_exercise_in_the_page import PAGE, form, press_check


def test_arithmetic_saved_by_an_earlier_visit_is_read_and_shown(new_page, site):
    saved = '{"word": "7.05×10⁻²", "posterior": "ln(e)/8"}'
    (page := new_page()).add_init_script(f"localStorage['bayes-tutorial:2-junk-mail'] = '{saved}'")
    page.goto(site + PAGE)
    box = form(page, "2-junk-mail")
    assert press_check(box)[0] == "Right."
    readings = box.locator(".bayes-reading")
    expect(readings).to_have_text(["Read as 0.0705.", "Read as 0.125."])
    box.locator("[name=posterior]").fill("1/9")
    expect(readings).to_have_text(["Read as 0.0705.", ""])
    assert page.errors == []
