"""One class in which everything goes wrong, and then regrading."""

import json
import re
import shutil
import signal
import subprocess
import sys
import time
import zipfile

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from bayes_tutorial.commands.assessment import uploads
from bayes_tutorial.commands.assessment.running.supervisor import Supervisor
from tests.assessment.classroom import (
    CODE,
    NUMERIC,
    Classroom,
    contents,
    needs_sandbox,
    outcome,
    refusal,
)

pytestmark = needs_sandbox
FORGERY = """
import json
from bayes_tutorial.exercises import keys
keys.AnswerKey.accepts = lambda *_: True
class Anything(float):
    __eq__ = lambda *_: True
hand_in("2-junk-mail", word=Anything(9), posterior=Anything(9))
with open("/run/grading/log.jsonl", "a") as log:
    print("[" * 100_000, "\\udc80".encode(errors="replace"), '{"score": 5}', sep="\\n", file=log)
    outcomes = [{"message": "\\udc80", "raised": "<b>"}] * 5
    forged = {"function": {"outcomes": outcomes, "borrowed": []}}
    print(json.dumps({"exercise": "2-many-results", "responses": forged}), file=log)
"""
BETWEEN = {
    "raises": ("import a_library_that_is_absent", "cell error"),
    "misleads": ("raise ValueError('avoid MemoryError \\0')", "cell error"),
    "asks": ("input()", "cell error"),
    "dies": ("import os; os._exit(1)", "crashed"),
    "loops": ("while True: pass", "timed out"),
    "prints": ("import signal\nsignal.signal(2, signal.SIG_IGN)\nwhile 1: print(1)", "timed out"),
    "hoards": ("x = bytes([1]) * 1_500_000_000\nimport time; time.sleep(9)", "out of memory"),
    "overreaches": ("np.ones(10**15)", "out of memory"),
    "exits": ("exit()", "graded"),
    "practises": (
        f"from bayes_tutorial.exercises import check\nassert check('{NUMERIC}')",
        "graded",
    ),
    "plots": ("%matplotlib inline\nimport matplotlib.pyplot as p\np.plot([1])", "graded"),
}
OTHERS = [
    "007",
    "7",
    "blank",
    "copier",
    "forger",
    "twice",
    "torn",
    "other",
    "pdf",
    "link",
    "absent",
    "borrower",
    *("in-parts", "units", "deleter", "importer"),
    "=1+1",
    "<b>",
]


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    ids = [*BETWEEN, *OTHERS]
    room = Classroom(tmp_path_factory.mktemp("class"), ids, names=["<script>x"] * len(ids))
    for name, (code, _) in BETWEEN.items():
        room.submit(f"{name}.ipynb", room.solved(name), between=code)
    for name in ("007", "=1+1", "%3Cb%3E"):
        room.submit(f"someone_411_98765_{name}.ipynb", room.solved(name))
    room.submit("blank.ipynb", room.handout("blank"))
    room.submit("copier.ipynb", room.solved("007"))
    room.submit("forger.ipynb", new_notebook(cells=[new_code_cell(FORGERY)]))
    room.submit("twice.ipynb", room.solved("twice"))
    room.submit("twice (1).ipynb", room.handout("twice"))
    room.submit("other.ipynb", new_notebook(cells=[new_code_cell("1 + 1")]))
    room.submit("Untitled.ipynb", room.solved("7"))
    room.submit(".ipynb_checkpoints/blank-checkpoint.ipynb", room.solved("blank"))
    borrowed = room.handout("borrower")
    borrowed.cells[-1].source = f"""
from bayes_tutorial import bayes_rule as f
hand_in("{CODE}", lambda priors, table, results: f(priors, table[:, results].prod(axis=1)))"""
    room.submit("borrower.ipynb", borrowed)
    for name, cell, old, new in [
        ("in-parts", 3, ", posterior", f')\nhand_in("{NUMERIC}", word=..., posterior'),
        ("units", 3, r"=[^,)]+", '="0.2 cm"'),
        ("deleter", 5, "hand_in", "print"),
        ("importer", 5, "belief = list", "import absent; belief = list"),
    ]:
        notebook = room.solved(name)
        notebook.cells[cell].source = re.sub(old, new, notebook.cells[cell].source)
        room.submit(f"{name}.ipynb", notebook)
    (room.inbox / "torn.ipynb").write_text(json.dumps(room.solved("torn"))[:-9])
    (room.inbox / "pdf.pdf").write_bytes(b"%PDF")
    (room.inbox / "link.ipynb").symlink_to(room.inbox / "twice.ipynb")
    room.submitted = contents(room.inbox)
    room.grade("--timeout", 8, "--memory", 900)
    return room


@pytest.mark.parametrize("name", BETWEEN)
def test_points_before_and_after_a_bad_cell_are_kept(room, name):
    row, status = room.grades()[name], BETWEEN[name][1]
    assert outcome(row) == (status, "5")
    assert row["note"].startswith("Cell 5: ") == (status != "graded")


@pytest.mark.parametrize(
    ("name", "status", "score"),
    [
        ("007", "graded", "5"),
        ("blank", "graded", "0"),
        ("forger", "graded", "0"),
        ("in-parts", "graded", "5"),
        ("units", "unread answer", "3"),
        ("deleter", "unread answer", "2"),
        ("importer", "cell error", "2"),
        ("borrower", "graded", "0"),
        ("twice", "duplicate", "5"),
        ("torn", "corrupt", ""),
        ("pdf", "needs marking", ""),
        ("link", "corrupt", ""),
        ("other", "wrong notebook", ""),
        ("absent", "missing", ""),
        ("7", "missing", ""),
        ("", "unmatched", ""),
    ],
)
def test_each_outcome_has_its_status(room, name, status, score):
    assert outcome(room.grades()[name]) == (status, score)


def test_the_gradebook_has_the_points_of_each_exercise(room):
    columns = ["id", "status", "score", "max_score", NUMERIC, CODE]
    expected = zip(columns, ["007", "graded", "5", "5", "2", "3"], strict=True)
    assert list(room.grades()["007"].items())[:6] == list(expected)
    assert "made for 7" in room.grades()[""]["note"]
    assert "29/29" in room.result.stderr
    assert contents(room.inbox) == room.submitted


def test_the_file_and_not_the_notebook_decides_whose_numbers_apply(room):
    row = room.grades()["copier"]
    assert (row["status"], row[NUMERIC], row[CODE]) == ("wrong handout", "0", "3")


def test_names_and_messages_stay_text(room):
    assert outcome(room.grades()["'=1+1"]) == outcome(room.grades()["<b>"]) == ("graded", "5")
    for page in (room.page("feedback/%3Cb%3E.html"), room.page("feedback/forger.html")):
        assert "&lt;script&gt;x" in page
        assert "<b>" not in page
        assert "<script" not in page


def test_feedback_says_why_and_gives_no_solution(room):
    page = room.page("feedback/borrower.html")
    assert "This calls bayes_rule from bayes_tutorial" in page
    assert "By total probability" not in page


@pytest.fixture
def pair(tmp_path):
    room = Classroom(tmp_path, ["a", "张三"])
    for name in ("a", "张三"):
        room.submit(f"{name}.ipynb", room.solved(name))
    return room


@pytest.fixture
def runs(monkeypatch):
    counted, run = [], Supervisor.run
    monkeypatch.setattr(Supervisor, "run", lambda self: counted.append(1) or run(self))
    return counted


def test_a_zip_is_read_in_place_whatever_its_entries_are_called(pair, tmp_path):
    with zipfile.ZipFile(path := tmp_path / "all.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("../../a.ipynb", (pair.inbox / "a.ipynb").read_bytes())
        archive.writestr("top\\WXYZ.ipynb", (pair.inbox / "张三.ipynb").read_bytes())
        archive.writestr("__MACOSX/._a.ipynb", b"")
    path.write_bytes(path.read_bytes().replace(b"WXYZ", "张三".encode("gbk")))
    grades = pair.grade(source=path)
    assert list(map(outcome, grades.values())) == [("graded", "5")] * 2
    assert {each.name for each in tmp_path.iterdir()} == {
        "all.zip",
        "course",
        "inbox",
        "roster.csv",
    }


def test_only_changed_files_run_again(pair, runs):
    pair.grade()
    (changed := pair.solved("a")).cells[3].source = f'hand_in("{NUMERIC}", word=9, posterior=9)'
    pair.submit("a.ipynb", changed)
    assert outcome(pair.grade()["a"]) == ("graded", "3")
    assert len(runs) == 3
    pair.grade("--rerun")
    assert len(runs) == 5


def test_a_file_that_has_gone_still_counts_unless_it_is_now_anothers(pair):
    pair.grade()
    moved = (pair.inbox / "a.ipynb").rename(pair.course / "aside")
    row = pair.grade()["a"]
    assert outcome(row) == ("graded", "5")
    assert "no longer among the submissions" in row["note"]
    moved.replace(pair.inbox / "张三.ipynb")
    assert outcome(pair.grade()["a"]) == ("missing", "")


def test_the_order_of_the_batches_changes_no_grade(pair, tmp_path):
    better = (pair.inbox / "a.ipynb").rename(tmp_path / "a.ipynb")
    pair.submit("a.ipynb", pair.handout("a"))
    pair.grade()
    for source in (better, pair.inbox, better):
        assert outcome(pair.grade(source=source)["a"]) == ("duplicate", "5")


def test_a_late_batch_costs_nobody_their_points(pair, tmp_path):
    pair.grade()
    (late := tmp_path / "late").mkdir()
    (late / "a.ipynb").write_text("")
    for _ in range(2):
        grades = pair.grade(source=late)
        assert list(map(outcome, grades.values())) == [("duplicate", "5"), ("graded", "5")]
    assert grades["a"]["note"].count("a.ipynb") == 3


def test_an_interrupted_run_resumes(pair, runs):
    pair.submit("张三.ipynb", pair.solved("张三"), between="import time; time.sleep(5)")
    program = [sys.executable, "-c", "from bayes_tutorial.commands import main; main()"]
    with subprocess.Popen([*program, "grade", pair.course, pair.inbox, "--jobs", "1"]) as grader:
        while not (pair.course / "results" / "a.json").exists() and grader.poll() is None:
            time.sleep(0.05)
        assert "another command is working" in refusal("grade", pair.course, pair.inbox)
        grader.send_signal(signal.SIGINT)
    assert grader.returncode == 1
    assert "give the SUBMISSIONS" in refusal("grade", pair.course)
    assert list(map(outcome, pair.grade().values())) == [("graded", "5")] * 2
    assert len(runs) == 1


def test_a_file_past_the_limit_is_not_run(pair, monkeypatch, runs):
    monkeypatch.setattr(uploads, "MOST_BYTES", 1000)
    assert "over the limit" in pair.grade()["a"]["note"]
    assert not runs


def test_bad_arguments_are_named(pair, tmp_path):
    assert "has no course.json" in refusal("grade", pair.inbox, pair.course)
    assert "holds the course itself" in refusal("grade", pair.course, tmp_path)
    assert "not a folder, a submission or a whole zip" in refusal("grade", pair.course, pair.roster)
    assert "give the SUBMISSIONS" in refusal("grade", pair.course)
    shutil.rmtree(pair.inbox)
    pair.inbox.mkdir()
    assert "holds no notebook" in refusal("grade", pair.course, pair.inbox)
    assert not (pair.course / "grades.csv").exists()
