"""Grading the files that the homework page writes, whatever has been done to them."""

import json
import re

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.assessment.classroom import (
    BY_LOOP,
    CODE,
    NUMERIC,
    WRITTEN,
    Classroom,
    needs_sandbox,
    outcome,
)

SOURCE = BY_LOOP.partition("hand_in")[0]
PICTURE = "data:image/png;base64,iVBORw0KGgo="
ESSAY = "The likelihoods are multiplied together, and a product is the same in any order."


@pytest.fixture
def room(tmp_path):
    return Classroom(tmp_path, ["a", "b", "c"], [NUMERIC, CODE, WRITTEN])


def run_of(room, stem, source=SOURCE):
    """What the page records, made here without the package."""
    exec(source, names := {})
    (key,) = json.loads(room.page(f"key/{stem}.json"))[1]["keys"]
    cases = [[np.array(x["array"]) if isinstance(x, dict) else x for x in c] for c in key["cases"]]
    outcomes = [np.asarray(names["after_results"](*case)).tolist() for case in cases]
    return {"code": source, "result": json.dumps({"outcomes": outcomes, "borrowed": []})}


def solved(room, stem):
    word, posterior = room.numbers(stem).values()
    return {
        NUMERIC: {"parts": {"word": f"{100 * word:.3g}×10^-2", "posterior": f"≈{posterior:.3g}"}},
        CODE: {"code": SOURCE, "run": run_of(room, stem)},
    }


def hand_in(room, stem, answers, name=None, **members):
    content = {"bayes-tutorial-answers": 1, "student": stem, "answers": answers, **members}
    room.submit(name or f"{stem}.answers.json", content)


def test_any_mix_of_files_is_graded_with_no_sandbox(room, no_sandbox):
    hand_in(room, "a", solved(room, "a"))
    hand_in(room, "b", {})
    room.submit("c.ipynb", room.handout("c"))
    assert list(map(outcome, room.grade().values())) == [("graded", "5"), *[("graded", "0")] * 2]


@pytest.mark.parametrize(
    "name",
    [
        "a.answers (1).json",
        "a.answers-1.json",
        "A.JSON",
        "a.answers.json.txt",
        "x_411_987_a.answers.json",
    ],
)
def test_names_as_browsers_and_platforms_leave_them(room, no_sandbox, name):
    hand_in(room, "a", solved(room, "a"), name)
    assert outcome(room.grade()["a"]) == ("graded", "5")


def test_the_files_name_and_not_its_content_says_whose_it_is(room, no_sandbox):
    hand_in(room, "a", solved(room, "a"), "b.answers.json")
    hand_in(room, "c", solved(room, "c"), "download.json")
    grades = room.grade()
    assert outcome(grades["b"]) == ("wrong handout", "0")
    assert "made for c" in grades[""]["note"]


@pytest.mark.parametrize("run", [None, "stale"])
def test_code_with_no_record_of_its_own_is_not_judged_without_a_sandbox(room, no_sandbox, run):
    answers = solved(room, "a")
    answers[CODE] = {"code": SOURCE.replace("sum", "max"), "run": run and answers[CODE]["run"]}
    hand_in(room, "a", answers)
    assert outcome(room.grade()["a"]) == ("not run", "2")
    assert "max(belief)" in room.marks()[0]["answer"]


@needs_sandbox
def test_the_sandbox_runs_unrecorded_code_and_verifies_a_record(room):
    hand_in(room, "a", solved(room, "a") | {CODE: {"code": SOURCE}})
    hand_in(room, "b", solved(room, "b"))
    wrong = SOURCE.replace("sum", "max")
    hand_in(room, "c", {CODE: {"code": wrong, "run": run_of(room, "c") | {"code": wrong}}})
    assert [row["score"] for row in room.grade().values()] == ["5", "5", "3"]
    verified = list(map(outcome, room.grade("--verify").values()))
    assert verified == [("graded", "5"), ("graded", "5"), ("differs", "0")]


def test_what_cannot_be_read_or_run_goes_to_the_marker(room, no_sandbox):
    failed = {"code": "def f(:", "result": json.dumps({"error": "SyntaxError on line 1"})}
    answers = {
        NUMERIC: {"parts": {"word": "about a fifth"}},
        CODE: {"code": "def f(:", "run": failed},
    }
    hand_in(room, "a", answers)
    assert outcome(room.grade()["a"]) == ("unread answer", "0")
    listed = [row["answer"].strip("~ ") for row in room.marks()]
    assert listed == ["word = about a fifth", "def f(:"]
    assert outcome(room.add_marks(["a", NUMERIC, 1], ["a", CODE, 0])["a"]) == ("graded", "1")


def test_text_stays_text_and_an_answer_to_another_question_is_not_lost(room, no_sandbox):
    text = "=1+1 <script>alert(1)</script> \udc80\x00"
    hand_in(
        room, "a", {WRITTEN: {"text": text, "pictures": [PICTURE]}, "9-x": {"text": "elsewhere"}}
    )
    assert room.grade()["a"]["status"] == "needs marking"
    written, other = (row["answer"] for row in room.marks())
    assert (written, other[-9:]) == ("'=1+1 <script>alert(1)</script>", "elsewhere")
    assert "<script>alert" not in room.page("feedback/a.html")
    assert PICTURE in room.page("feedback/a.html")


def test_numbers_in_the_page_and_code_in_the_notebook_both_count(room):
    notebook = room.solved("a")
    notebook.cells[3] = room.handout("a").cells[3]
    room.submit("a.ipynb", notebook)
    hand_in(room, "a", {NUMERIC: solved(room, "a")[NUMERIC]})
    assert outcome(room.grade("--no-sandbox")["a"]) == ("duplicate", "5")


def test_a_second_download_of_the_same_name_replaces_only_its_own_kind(room):
    hand_in(room, "a", {NUMERIC: solved(room, "a")[NUMERIC]})
    (room.inbox / "a.png").write_bytes(b"\x89PNG")
    room.grade()
    for path in list(room.inbox.iterdir()):
        path.unlink()
    notebook = room.solved("a")
    notebook.cells[3] = room.handout("a").cells[3]
    room.submit("a.ipynb", notebook)
    assert room.grade("--no-sandbox")["a"]["score"] == "5"
    assert "data:image/png" in room.page("results/a.json")


@pytest.mark.parametrize("exercises", [[NUMERIC], [NUMERIC, WRITTEN]])
def test_working_beside_numbers_waits_only_if_it_could_answer_a_blank(tmp_path, exercises):
    room = Classroom(tmp_path, ["a"], exercises)
    hand_in(room, "a", {NUMERIC: {"parts": room.numbers("a"), "text": "My working"}})
    assert outcome(room.grade()["a"]) == (
        "needs marking" if WRITTEN in exercises else "graded",
        "2",
    )
    assert [row["answer"] for row in room.marks()] == ["My working"]


def test_a_mark_does_not_outlast_the_numbers_that_it_was_given_for(room, no_sandbox):
    hand_in(room, "a", {NUMERIC: {"parts": {"word": "9", "posterior": "9"}, "text": "My working"}})
    room.grade()
    (row,) = room.marks()
    room.add_marks((row | {"mark": 0}).values())
    hand_in(room, "a", {NUMERIC: solved(room, "a")[NUMERIC] | {"text": "My working"}})
    assert room.grade()["a"]["score"] == "2"


def opening(answers):
    return f'{{"bayes-tutorial-answers": 1, "answers": {answers}}}'


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "it is empty"),
        (opening("{")[:-1], "not a whole answer file"),
        (opening("[]"), "not a whole answer file"),
        ('{"bayes-tutorial-answers": 2}', "upgrade bayes-tutorial"),
        (opening("[" * 13 + "]" * 13), "nested more than 12 deep"),
        (opening("[" * 100_000), "nested more than 12 deep"),
        (opening("[" + "[]," * 600_000 + "0]"), "limit of 1,000,000 values"),
        (opening(json.dumps({WRITTEN: {"text": 7}})), "'text' has the wrong form"),
        (opening(json.dumps({WRITTEN: {"pictures": [PICTURE] * 21}})), "limit of 20 pictures"),
        (opening(json.dumps({WRITTEN: {"pictures": ["data:image/svg+xml;base64,AA"]}})), "no PNG"),
        (opening(json.dumps({WRITTEN: {"pictures": [f'{PICTURE}" onerror="x']}})), "no PNG"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_file_is_refused_with_its_cause_and_spoils_no_other(room, no_sandbox, content, cause):
    (room.inbox / "a.answers.json").write_text(content)
    hand_in(room, "b", solved(room, "b"))
    grades = room.grade()
    assert [outcome(grades[stem]) for stem in "ab"] == [("corrupt", ""), ("graded", "5")]
    assert cause in grades["a"]["note"]


NAMES = st.sampled_from(["word", "outcomes", "borrowed", "raised", "message", "error", "code"])
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(NAMES, inner, max_size=3),
    max_leaves=12,
)


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(ANY_JSON, ANY_JSON, st.lists(ANY_JSON, min_size=5, max_size=5), st.booleans())
def test_no_value_stops_the_batch_or_earns_a_point(room, no_sandbox, part, result, outcomes, fits):
    result = {"outcomes": outcomes, "borrowed": [result]} if fits else result
    run = {"code": "x", "result": json.dumps(result)}
    hand_in(room, "a", {NUMERIC: {"parts": {"word": part}}, CODE: {"code": "x", "run": run}})
    assert room.grade()["a"]["score"] == "0"


def test_identical_code_text_and_pictures_are_reported(room, no_sandbox):
    respaced = f"# my own work\n{SOURCE.replace(', ', ',')}"
    hand_in(room, "a", {CODE: {"code": SOURCE}, WRITTEN: {"text": ESSAY, "pictures": [PICTURE]}})
    hand_in(room, "b", {CODE: {"code": respaced}, WRITTEN: {"text": "No.", "pictures": [PICTURE]}})
    hand_in(
        room, "c", {CODE: {"code": SOURCE.replace("belief", "p")}, WRITTEN: {"text": ESSAY.upper()}}
    )
    room.grade()
    assert "identical.html" in room.result.output
    found = re.findall(
        r"the same (\w+).*?<ul>(.*?)</ul>",
        room.page("identical.html").partition("<h2>")[2],
        re.DOTALL,
    )
    groups = {kind: re.findall("<li>(.*?)</li>", students) for kind, students in found}
    assert groups == {"code": ["a", "b"], "text": ["a", "c"], "picture": ["a", "b"]}


def test_blank_handouts_are_not_reported_as_identical(room, no_sandbox):
    for stem in "abc":
        room.submit(f"{stem}.ipynb", room.handout(stem))
    room.grade()
    assert "No two students have an identical answer" in room.page("identical.html")
