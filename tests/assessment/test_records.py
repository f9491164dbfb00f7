"""A notebook that was run holds its answers as data, so grading it runs nothing."""

import copy
import json

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from bayes_tutorial.exercises import Coding
from bayes_tutorial.exercises.catalogue import of_chapter
from tests.assessment.classroom import (
    BY_LOOP,
    CODE,
    NUMERIC,
    Classroom,
    executed,
    needs_sandbox,
    outcome,
)

BUG = next(each for each in of_chapter(2) if issubclass(each, Coding) and each.kind != "code")()
HELPER = "def normalised(belief):\n    return [b / sum(belief) for b in belief]"
WITH_HELPER = BY_LOOP.replace("[b / sum(belief) for b in belief]", "normalised(belief)")


@pytest.fixture(scope="module")
def ran(tmp_path_factory):
    """Student a's notebook, solved with a helper in a cell of its own, and run."""
    notebook = Classroom(tmp_path_factory.mktemp("ran"), ["a"]).solved("a")
    notebook.cells[5].source = WITH_HELPER
    notebook.cells.insert(5, new_code_cell(HELPER))
    return executed(notebook)


@pytest.fixture
def notebook(ran):
    return copy.deepcopy(ran)


@pytest.fixture
def room(tmp_path):
    return Classroom(tmp_path, ["a"])


def graded(room, notebook, *options):
    room.submit("a.ipynb", notebook)
    return room.grade(*options)["a"]


def shown(cell):
    return "\n".join(each.get("text") or each.data["text/plain"] for each in cell.outputs)


def test_recorded_answers_need_no_sandbox(room, notebook, no_sandbox):
    assert outcome(graded(room, notebook)) == ("graded", "5")


def test_neither_does_a_handout_that_was_left_blank(room, no_sandbox):
    assert outcome(graded(room, room.handout("a"))) == ("graded", "0")


def test_a_handout_holds_the_test_inputs_and_no_result(room):
    (numeric, code) = json.loads(room.page("key/a.json"))
    handout = room.page("handouts/a.ipynb")
    assert json.dumps(code["keys"][0]["cases"][0][0]).replace('"', '\\"') in handout
    secrets = [*(key["right"] for key in numeric["keys"]), *code["keys"][0]["right"][0]]
    assert not [each for each in secrets if len(repr(each)) > 8 and repr(each) in handout]


@pytest.mark.parametrize(
    ("cell", "exercise", "left"), [(3, NUMERIC, "3"), (5, CODE, "2"), (6, CODE, "2")]
)
def test_an_edit_after_the_run_makes_just_its_record_stale(
    room, notebook, no_sandbox, cell, exercise, left
):
    notebook.cells[cell].source += "\nchanged = True"
    row = graded(room, notebook)
    assert (*outcome(row), row[exercise]) == ("not run", left, "")
    assert f"{exercise} could not be judged" in row["note"]
    ((listed, text),) = [(each["exercise"], each["answer"]) for each in room.marks()]
    assert (listed, "changed = True" in text) == (exercise, True)
    assert outcome(room.add_marks(["a", exercise, 5 - int(left)])["a"]) == ("graded", "5")


def test_what_an_editor_does_to_line_ends_leaves_a_record_fresh(room, notebook, no_sandbox):
    for cell in notebook.cells:
        cell.source = cell.source.replace("\n", " \r\n") + "\r\n"
    notebook.cells.append(new_code_cell("unrelated = 1"))
    assert outcome(graded(room, notebook)) == ("graded", "5")


@needs_sandbox
def test_a_stale_notebook_is_judged_once_there_is_a_sandbox(room, notebook, monkeypatch):
    notebook.cells[5].source = HELPER.replace("sum(belief)", "2")
    with monkeypatch.context() as patch:
        patch.setattr("shutil.which", lambda _: None)
        assert outcome(graded(room, notebook)) == ("not run", "2")
    assert outcome(room.grade()["a"]) == ("graded", "2")


@needs_sandbox
def test_verifying_flags_a_record_that_the_code_does_not_give(room, notebook):
    assert outcome(graded(room, notebook, "--verify")) == ("graded", "5")
    notebook.cells[5].source = HELPER.replace("sum(belief)", "2")
    wrong = executed(copy.deepcopy(notebook))
    ((mime, record),) = [(k, v) for k, v in wrong.cells[6].outputs[0].data.items() if "vnd" in k]
    right = json.loads(notebook.cells[6].outputs[0].data[mime])["responses"]
    wrong.cells[6].outputs[0].data[mime] = json.dumps(json.loads(record) | {"responses": right})
    assert outcome(graded(room, wrong)) == ("graded", "5")
    row = room.grade("--verify")["a"]
    assert outcome(row) == ("differs", "2")
    assert f"{CODE}: running it again gives other results" in row["note"]
    assert outcome(room.grade()["a"]) == ("differs", "2")


@pytest.mark.parametrize("record", ["[" * 100_000, "7", '{"exercise": 1}', '{"sources": [[]]}', 7])
def test_a_record_of_the_wrong_form_is_no_record(room, notebook, no_sandbox, record):
    data = notebook.cells[6].outputs[0].data
    data[next(mime for mime in data if "vnd" in mime)] = record
    assert graded(room, notebook)["status"] == ("corrupt" if record == 7 else "not run")


def test_a_misspelt_name_is_told_at_once_and_the_marker_sees_it(room, no_sandbox):
    notebook = room.solved("a")
    notebook.cells[3].source = notebook.cells[3].source.replace("posterior", "post")
    notebook.cells += [
        new_code_cell('hand_in("2-junk", word=1)'),
        new_code_cell(f'hand_in("{CODE}", f=1)'),
    ]
    executed(notebook, range(1, len(notebook.cells)))
    assert "no part called 'post'. Did you mean 'posterior'?" in shown(notebook.cells[3])
    assert f"no exercise '2-junk'. Did you mean '{NUMERIC}'?" in shown(notebook.cells[-2])
    assert "asks for a function" in shown(notebook.cells[-1])
    assert outcome(graded(room, notebook)) == ("unread answer", "4")
    assert "post=" in room.marks()[0]["answer"]


def test_the_answer_that_was_run_last_counts(room, no_sandbox):
    notebook = room.solved("a")
    notebook.cells.append(new_code_cell(f'hand_in("{NUMERIC}", word=9, posterior=...)'))
    assert graded(room, executed(notebook, [1, 5, 6, 3]))["score"] == "5"
    assert graded(room, executed(notebook))["score"] == "4"


def both_ways(test):
    """Recorded in the student's kernel with no sandbox at hand, or else run in the sandbox."""
    ways = [True, pytest.param(False, marks=needs_sandbox)]
    return pytest.mark.parametrize("was_run", ways, ids=["recorded", "sandbox"])(test)


@both_ways
def test_a_helper_below_the_cell_that_hands_in(room, request, was_run):
    notebook = room.solved("a")
    notebook.cells[5].source = WITH_HELPER
    notebook.cells.append(new_code_cell(HELPER))
    if was_run:
        request.getfixturevalue("no_sandbox"), executed(notebook)
    assert outcome(graded(room, notebook)) == ("graded", "5")


@both_ways
def test_a_number_that_is_worked_out_below_the_cell_that_hands_in(room, request, was_run):
    notebook = room.solved("a")
    notebook.cells[3].source = f'hand_in("{NUMERIC}", **found)'
    notebook.cells.append(new_code_cell(f"found = {room.numbers('a')}"))
    if was_run:
        request.getfixturevalue("no_sandbox"), executed(notebook, [1, 5, 6, 3])
    assert outcome(graded(room, notebook)) == ("graded", "5")


@both_ways
@pytest.mark.parametrize("position", [3, 4], ids=["above", "below"])
def test_a_mended_copy_beside_the_cell_with_the_bug(tmp_path, request, was_run, position):
    room = Classroom(tmp_path, ["a"], [BUG.id])
    notebook = room.handout("a")
    mended = copy.deepcopy(notebook.cells[3])
    mended.source = mended.source.replace(BUG.starter_code(), BUG.code(BUG.reference))
    notebook.cells.insert(position, mended)
    if was_run:
        request.getfixturevalue("no_sandbox"), executed(notebook)
    assert outcome(graded(room, notebook)) == ("graded", "3")


@needs_sandbox
@pytest.mark.parametrize("position", [3, 4], ids=["above", "below"])
def test_a_mended_copy_of_the_function_alone(tmp_path, position):
    room = Classroom(tmp_path, ["a"], [BUG.id])
    notebook = room.handout("a")
    notebook.cells.insert(position, new_code_cell(BUG.code(BUG.reference)))
    assert outcome(graded(room, executed(notebook))) == ("graded", "3")


@both_ways
@pytest.mark.parametrize("slip", ["full-width comma", "Markdown"])
def test_the_marker_sees_answers_that_never_reached_hand_in(room, request, was_run, slip):
    notebook = room.solved("a")
    source = notebook.cells[3].source
    notebook.cells[3] = (
        new_markdown_cell(source)
        if slip == "Markdown"
        else new_code_cell(source.replace(",", "，"))
    )
    if was_run:
        request.getfixturevalue("no_sandbox"), executed(notebook)
    row = graded(room, notebook)
    assert row["score"] == "3"
    assert row["status"] != "graded"
    (listed,) = room.marks()
    assert f"word={room.numbers('a')['word']}" in listed["answer"]
    assert outcome(room.add_marks(["a", NUMERIC, 2])["a"]) == ("graded", "5")


def test_a_helper_below_that_is_run_twice_leaves_no_zero_unseen(room, no_sandbox):
    notebook = room.solved("a")
    notebook.cells[5].source = WITH_HELPER
    notebook.cells.append(new_code_cell(HELPER))
    assert outcome(graded(room, executed(notebook, [1, 3, 5, 6, 6]))) == ("not run", "2")


@needs_sandbox
def test_a_chain_of_helpers_below_is_no_error(room):
    notebook = room.solved("a")
    notebook.cells[5].source = WITH_HELPER
    notebook.cells += map(new_code_cell, [HELPER.replace("sum", "total"), "total = sum"])
    assert outcome(graded(room, notebook)) == ("graded", "5")


@pytest.mark.parametrize(
    ("first", "second"),
    [("%time x = 9", "y = 0"), ("x = 9", "x = x * 2"), ("d = {}", "d['x'] = 9\nx = d['x']")],
)
def test_an_edit_to_any_cell_between_the_question_and_hand_in(room, no_sandbox, first, second):
    notebook = room.handout("a")
    notebook.cells[3].source = f'hand_in("{NUMERIC}", word=x, posterior=x)'
    notebook.cells[3:3] = map(new_code_cell, [first, second])
    assert outcome(graded(room, executed(notebook))) == ("graded", "0")
    notebook.cells[3].source += " + 1"
    assert graded(room, notebook)["status"] == "not run"


@pytest.mark.parametrize("layout", ["comment on the original", "mended below, not handed in"])
def test_a_wrong_answer_among_several_versions_goes_to_the_marker(tmp_path, no_sandbox, layout):
    room = Classroom(tmp_path, ["a"], [BUG.id])
    notebook, mended = room.handout("a"), BUG.code(BUG.reference)
    original = notebook.cells[3]
    if layout == "comment on the original":
        notebook.cells.insert(3, new_code_cell(original.source.replace(BUG.starter_code(), mended)))
    else:
        notebook.cells.append(new_code_cell(mended))
    original.source += "  # has the bug"
    assert outcome(graded(room, executed(notebook))) == ("needs marking", "0")
    assert [row["exercise"] for row in room.marks()] == [BUG.id]


@needs_sandbox
@pytest.mark.parametrize("verified", [False, True])
def test_reading_again_without_a_sandbox_loses_no_judgement(room, notebook, request, verified):
    notebook = notebook if verified else room.solved("a")
    assert outcome(graded(room, notebook, *["--verify"] * verified)) == ("graded", "5")
    before = json.loads(room.page("results/a.json"))
    request.getfixturevalue("no_sandbox")
    assert outcome(room.grade("--rerun")["a"]) == ("graded", "5")
    assert json.loads(room.page("results/a.json")) == before
