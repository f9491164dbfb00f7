"""Lateness, penalties and resubmissions. The assignment is worth 2 + 4 points."""

import json
import shutil
from pathlib import Path

import pytest

from tests.assessment.classroom import (
    NUMERIC,
    WRITTEN,
    Classroom,
    command,
    outcome,
    refusal,
    rows_of,
)
from tests.assessment.downloads import answers, download, zipped
from tests.assessment.marking import edit_row

DUE = "due = 2027-03-12T18:00:00+08:00"
DAILY, ONCE, BEST = "late_penalty = '5% per day'", "late_penalty = '0.5 points'", "attempt = 'best'"
QUESTIONS = "".join(f"\n[[question]]\nexercise = '{name}'" for name in (NUMERIC, WRITTEN))
EARLY, ON_THE_DOT, LATE, LATER = "11-09-00-00", "12-18-00-00", "12-18-00-01", "14-19-00-00"
PNG = b"\x89PNG\r\n\x1a\n"


def settings(folder, *lines):
    (path := folder / "week.toml").write_text("\n".join(lines) + QUESTIONS)
    return path


@pytest.fixture
def room_with(tmp_path, no_sandbox):
    def room(*lines):
        file = settings(tmp_path, DUE, *lines)
        return Classroom(tmp_path, ["s1", "s2"], [], ["Ann Lee", "Bo Wu"], options=[file])

    return room


def blackboard(when, name="a.json"):
    return f"Week_s1_attempt_2027-03-{when}_{name}"


def canvas(number, late=False):
    return f"leeann{'_LATE' * late}_411_{number}_s1.json"


def graded(room, name, files, day=1):
    return room.grade(source=download(room, name, files, day))["s1"]


def again(room, exercise=None, **cells):
    if exercise:
        edit_row(room.course, "s1", exercise, **cells)
    assert command("grade", room.course).exit_code == 0
    return room.grades()["s1"]


def change(room, *lines):
    file = settings(room.course.parent, *lines)
    assert command("assign", file, "--add", "--out", room.course).exit_code == 0
    return again(room)


def lateness(row):
    return row["was_late"], row["days_late"], row["late_penalty"], row["score"]


def feedback(room):
    return room.page("feedback/s1.html")


@pytest.mark.parametrize(
    ("rule", "when", "expected"),
    [
        (DAILY, ON_THE_DOT, ("no", "", "", "2")),
        (DAILY, LATE, ("yes", "1", "0.3", "1.7")),
        (DAILY, LATER, ("yes", "3", "0.9", "1.1")),
        (ONCE, LATER, ("yes", "3", "0.5", "1.5")),
        ("late_penalty = '50％ per day'", LATER, ("yes", "3", "6", "0")),
        ("", LATER, ("yes", "3", "", "2")),
    ],
)
def test_the_platforms_time_is_held_against_the_due_date(room_with, rule, when, expected):
    room = room_with(rule)
    row = graded(room, "a.zip", {blackboard(when): answers(room, "s1", 2)})
    assert (row["status"], lateness(row)) == ("graded", expected)
    assert ("It was due on 2027-03-12 at 18:00:00" in feedback(room)) == (expected[0] == "yes")
    assert lateness(room.grades()["s2"]) == ("", "", "", "")


def test_a_new_due_date_or_penalty_needs_no_new_download(room_with):
    room = room_with(DAILY)
    row = graded(room, "a.zip", {blackboard(LATER): answers(room, "s1", 2)})
    assert row["handed_in"] == "2027-03-14 19:00:00"
    command("assign", "--add", "--title", "Renamed", "--out", room.course)
    assert again(room)["score"] == "1.1"
    assert change(room, DUE, ONCE)["score"] == "1.5"
    assert lateness(change(room, "due = 2027-03-20", ONCE)) == ("no", "", "", "2")


def test_a_waiver_outlasts_a_resubmission(room_with):
    room = room_with(DAILY)
    graded(room, "a.zip", {blackboard(LATE): answers(room, "s1", 1)})
    assert "The penalty for late work is 0.3 of the 6 points" in feedback(room)
    assert outcome(again(room, "late-penalty", mark="0", comment="Get well.")) == ("graded", "1")
    assert "has waived" in feedback(room)
    assert "Get well." in feedback(room)
    row = graded(room, "b.zip", {blackboard(LATER): answers(room, "s1", 2)}, day=2)
    assert lateness(row) == ("yes", "3", "", "2")


def test_a_daily_penalty_waits_where_the_platform_says_only_late(room_with):
    room = room_with(DAILY)
    row = graded(room, "a.zip", {canvas(900, late=True): answers(room, "s1", 2)})
    assert (row["status"], row["was_late"]) == ("penalty unknown", "yes")
    assert "provisional" in feedback(room)
    assert outcome(again(room, "late-penalty", mark="0.6")) == ("graded", "1.4")


def test_the_newer_download_says_whether_a_file_is_late(room_with):
    room = room_with(ONCE)
    work = answers(room, "s1", 2)
    old = download(room, "a.zip", {canvas(900, late=True): work})
    assert room.grade(source=old)["s1"]["score"] == "1.5"
    assert graded(room, "b.zip", {canvas(900): work}, day=2)["score"] == "2"
    assert room.grade(source=old)["s1"]["score"] == "2"


def test_a_time_that_a_student_wrote_is_not_taken(room_with):
    room = room_with(ONCE)
    own = zipped({blackboard(EARLY): answers(room, "s1", 2)})
    assert lateness(graded(room, "a.zip", {"s1.zip": own})) == ("unknown", "", "", "2")
    assert "No time is known for 1 student" in room.result.output
    (room.course / "marks.csv").write_text("id,exercise,mark\ns1,late-penalty,1\n")
    assert again(room)["score"] == "1"


NAMES = {
    "Blackboard": (blackboard(EARLY), blackboard(ON_THE_DOT)),
    "Canvas": (canvas(900), canvas(950)),
    "no time": ("s1/first.json", "s1/second.json"),
}


@pytest.mark.parametrize("second", ["a.zip", "b.zip"])
@pytest.mark.parametrize("platform", NAMES)
def test_the_latest_counts_and_the_best_is_kept(room_with, platform, second):
    room, (old, new) = room_with(), NAMES[platform]
    graded(room, "a.zip", {old: answers(room, "s1", 2)})
    assert outcome(graded(room, second, {new: answers(room, "s1", 1)}, day=2)) == ("graded", "1")
    assert "Your latest answers count" in feedback(room)
    assert outcome(room.grade(source=room.course.with_name("a.zip"))["s1"]) == ("graded", "1")
    assert outcome(change(room, DUE, BEST)) == ("graded", "2")


def test_a_late_file_supersedes_one_on_time_unless_the_instructor_chooses(room_with):
    room = room_with(ONCE)
    files = {blackboard(EARLY): answers(room, "s1", 2), blackboard(LATE): answers(room, "s1", 1)}
    row = graded(room, "a.zip", files)
    assert lateness(row) == ("yes", "1", "0.5", "0.5")
    (number,) = [n for n in "12" if f"{n} is {blackboard(EARLY)}" in which_file(room)]
    assert lateness(again(room, "which-file", mark=number)) == ("no", "", "", "2")


def which_file(room):
    return next(row["answer"] for row in room.marks() if row["exercise"] == "which-file")


def test_the_same_file_again_is_not_late(room_with):
    room = room_with(ONCE)
    graded(room, "a.zip", {canvas(900): (work := answers(room, "s1", 2))})
    row = graded(room, "b.zip", {canvas(950, late=True): work}, day=2)
    assert (row["status"], lateness(row)) == ("graded", ("no", "", "", "2"))


def test_the_best_is_judged_after_the_penalty(room_with):
    room = room_with(BEST, "late_penalty = '25%'")
    files = {blackboard(EARLY): answers(room, "s1", 1), blackboard(LATE): answers(room, "s1", 2)}
    row = graded(room, "a.zip", files)
    assert (row["status"], lateness(row)) == ("graded", ("no", "", "", "1"))


def test_late_writing_does_not_slip_in_beside_the_best(room_with):
    room = room_with(BEST, ONCE)
    work = {EARLY: answers(room, "s1", 2), LATE: answers(room, "s1", 2, "Afterthought")}
    row = graded(room, "a.zip", {blackboard(when): each for when, each in work.items()})
    assert row["status"] == "penalty unknown"
    assert room.marks()[-1]["answer"] == "(Handed in late.) Afterthought"


def test_an_unknown_order_waits_for_the_instructor(room_with):
    room = room_with()
    graded(room, "new.zip", {"s1.json": answers(room, "s1", 1)}, day=2)
    assert graded(room, "old.zip", {"s1.json": answers(room, "s1", 2)})["status"] == "duplicate"
    assert "provisional" in feedback(room)
    (number,) = [n for n in "12" if f"{n} is s1.json in new.zip" in which_file(room)]
    assert again(room, "which-file", mark="7")["status"] == "duplicate"
    assert outcome(again(room, "which-file", mark=number)) == ("graded", "1")
    row = graded(room, "newest.zip", {"s1.json": answers(room, "s1", 0)}, day=3)
    assert outcome(row) == ("graded", "0")


def test_a_damaged_resubmission_is_flagged_until_it_is_mended(room_with):
    room = room_with()
    graded(room, "a.zip", {canvas(900): answers(room, "s1", 1)})
    assert outcome(graded(room, "b.zip", {canvas(950): "{"}, day=2)) == ("duplicate", "1")
    assert outcome(again(room, "which-file", mark="0")) == ("graded", "1")
    row = graded(room, "c.zip", {canvas(990): answers(room, "s1", 2)}, day=3)
    assert outcome(row) == ("graded", "2")


def test_a_mark_stays_with_the_answer_that_it_was_given_to(room_with):
    room = room_with()
    graded(room, "a.zip", {canvas(900): answers(room, "s1", 1, "First")})
    again(room, WRITTEN, mark="3")
    row = graded(room, "b.zip", {canvas(950): answers(room, "s1", 2, "First")}, day=2)
    assert outcome(row) == ("graded", "5")
    row = graded(room, "c.zip", {canvas(990): answers(room, "s1", 2, "Second")}, day=3)
    assert outcome(row) == ("needs marking", "2")
    assert room.marks()[-1]["answer"] == "Second"
    assert "First" not in feedback(room)


def test_an_added_mark_does_not_pass_to_a_new_answer_unseen(room_with):
    room = room_with()
    graded(room, "a.zip", {canvas(900): answers(room, "s1", 0)})
    (room.course / "marks.csv").write_text(f"id,exercise,mark\ns1,{NUMERIC},0.5\n")
    row = graded(room, "b.zip", {canvas(950): answers(room, "s1", 2)}, day=2)
    assert outcome(row) == ("marked earlier", "0.5")
    assert outcome(again(room, NUMERIC, mark="")) == ("graded", "2")


def test_a_zero_for_missing_work_is_questioned_when_the_work_arrives(room_with):
    room = room_with()
    graded(room, "a.zip", {"s2.json": answers(room, "s2", 0)})
    (room.course / "marks.csv").write_text(f"id,exercise,mark\ns1,{NUMERIC},0\n")
    assert graded(room, "b.zip", {"s1.json": answers(room, "s1", 2)})["status"] == "marked earlier"
    assert outcome(again(room, "which-file", mark="0")) == ("graded", "0")


def test_a_chosen_file_comes_with_its_own_photos(room_with):
    room, files = room_with(ONCE), {}
    for right, (when, photo) in enumerate([(EARLY, "old.png"), (LATE, "new.png")]):
        files[blackboard(when)] = answers(room, "s1", right)
        files[blackboard(when, photo)] = PNG + photo.encode()
    graded(room, "a.zip", files)
    (number,) = [n for n in "12" if f"{n} is {blackboard(EARLY)}" in which_file(room)]
    assert again(room, "which-file", mark=number)["was_late"] == "no"
    assert [name in feedback(room) for name in ("old.png", "new.png")] == [True, False]


@pytest.mark.parametrize("second", ["a.zip", "b.zip"])
@pytest.mark.parametrize(("new", "seen"), [([], ["old"]), (["new"], ["new"])])
def test_photos_stay_unless_the_resubmission_has_its_own(room_with, second, new, seen):
    room = room_with()
    for day, (name, when, photos) in enumerate([("a.zip", EARLY, ["old"]), (second, LATE, new)]):
        files = {blackboard(when, f"{photo}.png"): PNG + photo.encode() for photo in photos}
        graded(room, name, files | {blackboard(when): answers(room, "s1", day)}, day)
    assert [name for name in ("old", "new") if f"{name}.png" in feedback(room)] == seen


@pytest.mark.parametrize("second", ["a.zip", "b.zip"])
def test_with_no_times_a_text_replaces_only_one_of_its_name(room_with, second):
    room = room_with()
    work = {"s1/a.json": answers(room, "s1", 2)}
    graded(room, "a.zip", work | {"s1/1.txt": "First draft", "s1/2.txt": "Page two"})
    graded(room, second, work | {"s1/1.txt": "Fair copy"}, day=2)
    shown = [text in feedback(room) for text in ("First draft", "Page two", "Fair copy")]
    assert shown == [False, True, True]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([DUE, "late_penalty = 0.1"], "late_penalty must be a text such as '10%'"),
        ([DUE, "late_penalty = '10% an hour'"], "and not '10% an hour'"),
        ([DUE, "late_penalty = '110%'"], "at most 100%"),
        ([ONCE], "needs a due date"),
        (["attempt = 'first'"], "must be 'latest' or 'best'"),
    ],
)
def test_a_bad_rule_is_refused(tmp_path, lines, message):
    said = refusal("assign", settings(tmp_path, *lines), "--out", tmp_path / "course")
    assert "week.toml" in said
    assert message in said


def test_format_1_keeps_its_columns_and_the_best_file(tmp_path, no_sandbox):
    shutil.unpack_archive(Path(__file__).with_name("format_1.zip"), tmp_path)
    before = rows_of((course := tmp_path / "course") / "grades.csv")
    blank = json.dumps({"bayes-tutorial-answers": 1, "answers": {}})
    (tmp_path / "b.zip").write_bytes(zipped({"x_LATE_411_950_007.json": blank}))
    assert command("grade", course, tmp_path / "b.zip").exit_code == 0
    row = rows_of(course / "grades.csv")[0]
    assert (list(row), outcome(row)) == (list(before[0]), ("duplicate", "7.5"))
