"""One assignment from the instructor's file to the student's feedback, with no sandbox."""

import re
import shutil

from playwright.sync_api import expect

from tests.assessment.classroom import (
    BY_LOOP,
    CODE,
    NUMERIC,
    WRITTEN,
    Classroom,
    executed,
    outcome,
)
from tests.assessment.marking import MarkCommand, photo
from tests.browser.homework import PHONE, Homework, hosted_book
from tests.browser.marking_page import MarkingPage

ASSIGNMENT = f"""
title = '第三周 Week 3'
due = 2027-03-12T18:00:00+08:00

[[question]]
exercise = '{NUMERIC}'
points = 10

[[question]]
exercise = '{CODE}'

[[question]]
exercise = '{WRITTEN}'

[[question]]
id = 'a-die'
title = 'A die'
text = 'What is the probability of a six?'
answer = '1/6'
"""


def test_assign_answer_on_a_phone_grade_mark_and_read(tmp_path, site, new_page, monkeypatch):
    (assignment := tmp_path / "week3.toml").write_text(ASSIGNMENT, encoding="utf-8")
    room = Classroom(tmp_path, ["007", "008"], [], ["王芳", "Bo Li"], options=[assignment])
    (picture := tmp_path / "paper.jpg").write_bytes(photo("JPEG"))

    with hosted_book(cors=False, homework=room.course / "homework.html") as book:
        phone = Homework(new_page(**PHONE), f"{book}homework.html").sign_in("007")
        shown = phone.question(NUMERIC).inner_text()
        junk, a, b = (f"{float(x) / 100:g}" for x in re.findall(r"([\d.]+)%", shown)[:3])
        evidence = f"{junk}×{a}+(1−{junk})×{b}"
        phone.answer(NUMERIC, word=evidence, posterior=f"{junk}*{a}/({evidence})")
        phone.write_code(CODE, BY_LOOP.partition("hand_in")[0])
        phone.write(WRITTEN, r"Products commute: $a b = b a$.")
        phone.add_photos(WRITTEN, picture)
        phone.question("a-die").locator(".part input").fill("0。2")
        assert phone.download(room.inbox).name == "007.answers.json"
        assert phone.warnings == []
    room.submit("008.ipynb", executed(room.solved("008")))

    which = shutil.which
    monkeypatch.setattr(shutil, "which", lambda name: None if name == "bwrap" else which(name))
    assert list(map(outcome, room.grade().values())) == [("needs marking", "13"), ("graded", "13")]

    with MarkCommand(room.course) as server:
        desk = MarkingPage(new_page(), server)
        assert desk.place == (WRITTEN, "007")
        expect(desk["#work"]).to_contain_text("Products commute")
        expect(desk["#work img"]).to_be_visible()
        desk.press("1", "2", "c")
        desk.page.keyboard.type("Say why $P(x)$ cancels.")
        desk.press("Escape").saved().finish()
    assert outcome(room.grades()["007"]) == ("graded", "16")

    feedback = new_page(**PHONE)
    feedback.set_content(room.page("feedback/007.html"))
    text = feedback.inner_text("body")
    assert re.search(r"\b16\b.* 18\b", text)
    assert "Say why" in text
    assert not re.search(r"Not yet|graded|needs marking|\$", text)
    assert feedback.locator("img").count() == 1
    assert feedback.evaluate("document.documentElement.scrollWidth") <= 375
