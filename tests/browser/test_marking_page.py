"""A lecturer marks a small class in Chromium, with slips and interruptions."""

import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.assessment.classroom import NUMERIC, WRITTEN, Classroom, outcome
from tests.assessment.marking import MarkCommand, data_url, edit_row, hand_in, marks_in, photo
from tests.browser.harness import ROOT
from tests.browser.marking_page import MarkingPage
from tests.browser.test_for_everyone import AXE

MARKUP = "<img src=x onerror='document.title=1'><script>document.title=1</script>"
WIDE = r"\begin{align}P(x) &= " + " + ".join(["a_1 b_2"] * 30) + r"\\ &= 1\end{align}"


@pytest.fixture
def room(tmp_path):
    """The written exercise's rubric gives 1, 2 and 1."""
    ids, names = ["ann", "bo", "cy", "di", "ed"], ["王芳", MARKUP, "", "", ""]
    room = Classroom(tmp_path, ids, [NUMERIC, WRITTEN], names=names)
    writing = {
        "ann": {"text": WIDE},
        "bo": {"text": MARKUP, "pictures": [data_url(photo())]},
        "cy": {"text": "I don't know."},
        "di": {},
    }
    for student, answer in writing.items():
        hand_in(room, student, {NUMERIC: {"parts": room.numbers(student)}, WRITTEN: answer})
    (room.inbox / "di.pdf").write_bytes(photo("PDF", pages=2))
    room.grade()
    return room


@pytest.fixture
def desk(room, new_page):
    with MarkCommand(room.course) as server:
        yield MarkingPage(new_page(), server)


def test_a_class_is_marked_from_the_keyboard(room, desk):
    assert desk.place == (WRITTEN, "ann")
    expect(desk["#progress-text"]).to_have_text("Still to mark: 4 of 4.")
    desk.press("1", "2", "3", "3", "c")
    desk.page.keyboard.type("Justify $x_1$, 0 or 1.")
    expect(desk["#preview math"]).to_be_visible()
    assert desk.press("Control+Enter").place == (WRITTEN, "bo")
    desk.press("Shift+Digit1", "m", "2", ",", "5", "Enter")
    assert desk.press("f", "n", "u").place == (WRITTEN, "cy")
    expect(desk["#mark"]).to_have_value("")
    assert desk.press("0", "n").place == (WRITTEN, "di")
    assert desk.press("BracketRight").place == ("other-work", "di")
    desk.mark(1).open(NUMERIC, "ed").mark(1.5).press("n").saved()
    expect(desk["#outcome"]).to_contain_text("No answer is waiting")
    assert "Answers that wait for a mark: 0" in desk.finish()
    assert list(map(outcome, room.grades().values())) == [
        *(("graded", score) for score in ("5", "4.5", "2", "3")),
        ("missing", "1.5"),
    ]
    assert "Justify" in room.page("feedback/bo.html")
    assert desk.page.errors == []


def test_late_work_appears_and_an_unreadable_answer_is_confirmed(room, desk):
    parts = room.numbers("ed") | {"word": "about so much"}
    hand_in(room, "ed", {NUMERIC: {"parts": parts}})
    desk.press("c")
    room.grade()
    expect(desk["#exercise option"].first).to_contain_text("(1 to mark)")
    expect(desk["#comment"]).to_be_focused()
    assert desk.press("Escape", "BracketLeft").place == (NUMERIC, "ed")
    expect(desk["#work"]).to_contain_text("about so much")
    desk.press("a").saved()
    assert marks_in(room.course) == {("ed", NUMERIC): ("1", "")}


def test_a_mistyped_mark_holds_the_marker_and_saves_no_part_of_itself(room, desk):
    for typed in ("15", "1-2", "3/4"):
        desk.press("m", *typed, "Enter")
        expect(desk["#mark-note"]).to_contain_text("not saved")
        desk["#next"].click()
        assert desk.press("Escape").saved().place == (WRITTEN, "ann")
    desk.tick(1, 1).saved()
    assert marks_in(room.course) == {}


def test_a_photo_turns_and_zooms_and_a_pdf_is_beside_the_blank_answer(desk):
    frame = desk.open(WRITTEN, "bo")[".frame"]
    for key, size in [("Shift", (300, 200)), ("r", (200, 300)), ("z", (320, 480))]:
        desk.press(key)
        expect(frame).to_have_css("width", f"{size[0]}px")
        assert frame.locator("img").bounding_box()["height"] == pytest.approx(size[1], abs=1)
    expect(desk.open(WRITTEN, "di")["#work img"]).to_have_count(2)
    with desk.page.expect_download() as download:
        desk["#work a"].click()
    assert download.value.path().read_bytes().startswith(b"%PDF")


def test_a_students_markup_stays_text(desk):
    desk.open(WRITTEN, "bo")
    expect(desk["#work"]).to_have_text(re.compile(f"^\\s*{re.escape(MARKUP)}"))
    expect(desk["#student"]).to_contain_text(MARKUP)
    assert desk.page.title().startswith("Marking")


def test_a_file_in_use_is_announced_and_the_marks_go_in_afterwards(room, desk):
    (lock := room.course / ".~lock.marks.csv#").touch()
    desk.press("f", "n", "2")
    expect(desk["#saving"]).to_have_text("Not in marks.csv: 2")
    expect(desk["#problem"]).to_contain_text("Close it there")
    desk["#finish"].click()
    expect(desk["#outcome"]).to_contain_text("the grades don't have them")
    edit_row(room.course, "bo", WRITTEN, mark="1")
    lock.unlink()
    expect(desk["#conflicts"]).to_contain_text("you gave the mark 2")
    expect(desk["#mark"]).to_have_value("1")
    desk.page.get_by_role("button", name="Use mine").click()
    desk.saved()
    assert marks_in(room.course) == {("ann", WRITTEN): ("4", ""), ("bo", WRITTEN): ("2", "")}


def test_marks_given_after_the_command_died_are_saved_by_the_next_run(room, new_page):
    with MarkCommand(room.course, port=None) as server:
        desk = MarkingPage(new_page(), server).press("1").saved()
    desk.press("2").comment("Kept.")
    expect(desk["#problem"]).to_contain_text("The command has stopped")
    context = desk.page.context
    desk.page.close()
    with MarkCommand(room.course, port=None) as server:
        later = MarkingPage(context.new_page(), server).saved()
        assert marks_in(room.course) == {("ann", WRITTEN): ("3", "Kept.")}
        assert later.place == (WRITTEN, "bo")
        later.press("j").page.reload()
        assert later.place == (WRITTEN, "cy")


def test_another_page_in_the_browser_gets_nothing(room, desk):
    class Blank(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()

    attempts = """async ([origin, secret]) => {
        const body = JSON.stringify({finish: true});
        const headers = {Authorization: `Bearer ${secret}`};
        const frame = Object.assign(document.createElement("iframe"), {src: `${origin}#${secret}`});
        await new Promise((onload) => document.body.append(Object.assign(frame, {onload})));
        const send = (options) => fetch(`${origin}api/reports`, {method: "POST", body, ...options})
            .then((response) => response.ok, () => false);
        return [await send({headers}), await send({mode: "no-cors", credentials: "include"})];
    }"""
    with ThreadingHTTPServer(("127.0.0.1", 0), Blank) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        (other := desk.page.context.new_page()).goto(f"http://127.0.0.1:{site.server_port}/")
        assert other.evaluate(attempts, desk.server.address.split("#")) == [False, False]
        assert other.frames[1].locator("#desk").count() == 0
        site.shutdown()
    other.goto(desk.server.address.split("#")[0])
    expect(other.locator("#problem")).to_contain_text("does not have the current address")
    desk.press("1").saved()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_both_pages_fit_a_phone_and_axe_finds_nothing_serious(room, new_page, scheme):
    def check(page):
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
        page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8"))
        assert page.evaluate(AXE) == []

    view = {"color_scheme": scheme, "viewport": {"width": 375, "height": 700}}
    with MarkCommand(room.course) as server:
        desk = MarkingPage(new_page(**view), server).tick(1).comment("See $x$.")
        check(desk.page)
        desk.finish()
    (page := new_page(**view)).set_content(room.page("feedback/ann.html"))
    check(page)
