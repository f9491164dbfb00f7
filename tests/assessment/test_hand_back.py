import zipfile

import openpyxl
import pytest

from . import exports
from .classroom import NUMERIC, Classroom, command, contents, refusal
from .exports import saved


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    """Out of 2 points, 0071 has 1.5, 0072 has an honest 0, and 0073 has handed nothing in."""
    folder = tmp_path_factory.mktemp("class")
    names, title = ["Jo Oak", "Jo Oak", "Zoë Née"], ["--title", "Week 2"]
    room = Classroom(folder, ["0071", "0072", "0073"], [NUMERIC], names, title)
    roster = saved(folder, exports.MOODLE)
    assert command("assign", "--add", "--roster", roster, "--out", room.course).exit_code == 0
    for id in ("0071", "0072"):
        room.submit(f"{id}.ipynb", room.handout(id))
    room.grade()
    marks = f"id,exercise,mark\n0071,{NUMERIC},1.5\n0072,{NUMERIC},0\n"
    (room.course / "marks.csv").write_text(marks)
    return room


def hand_back(room, export, *options):
    result = command("hand-back", room.course, export, "--out", export.parent / "out", *options)
    assert result.exit_code == 0, result.output
    return (export.parent / "out" / export.name), result.output


def changed(text, changes):
    for old, new in changes.items():
        assert text.count(old) == 1
        text = text.replace(old, new)
    return text


def unzipped(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize(
    ("encoding", "mark", "ending"),
    [
        ("utf-8", "", "\n"),
        ("utf-8", "\ufeff", "\r\n"),
        ("utf-16-le", "\ufeff", "\r\n"),
        ("utf-16-be", "\ufeff", "\n"),
        ("cp1252", "", "\r\n"),
    ],
)
@pytest.mark.parametrize(
    ("text", "changes"),
    [
        (exports.CANVAS, {"4.00,,": "4.00,1.5,", "EX,,": "EX,0,"}),
        (exports.MOODLE, {"4.00,-,": "4.00,1.5,", "jo2@x.test,-,-": "jo2@x.test,-,0"}),
        (exports.WORKSHEET, {'too",,': 'too",1.5,', "Submitted,,": "Submitted,0,"}),
        (exports.BLACKBOARD, {"Needs Grading": "1.5", '"0072"\t""\t""': '"0072"\t""\t"0"'}),
        (exports.BRIGHTSPACE, {"jo1,Oak,Jo,": "jo1,Oak,Jo,1.5", "jo2,Oak,Jo,": "jo2,Oak,Jo,0"}),
    ],
    ids=["canvas", "moodle", "worksheet", "blackboard", "brightspace"],
)
def test_only_the_final_grades_change(room, tmp_path, text, changes, encoding, mark, ending):
    before, after = (mark + each.replace("\n", ending) for each in (text, changed(text, changes)))
    maximum = ["--out-of", 2] if text == exports.MOODLE else []
    written, said = hand_back(room, export := saved(tmp_path, before, encoding), *maximum)
    assert written.read_bytes() == after.encode(encoding)
    assert export.read_bytes() == before.encode(encoding)
    assert "no final grade, and get none: '0073'" in said


def test_another_maximum_is_refused_or_scaled(room, tmp_path):
    export = saved(tmp_path, exports.CANVAS)
    arguments = ["hand-back", room.course, export, "--out", tmp_path / "out", "--column", "quiz"]
    assert "is out of 5, but the assignment is out of 2" in refusal(*arguments)
    assert "is out of 5, and not 9" in refusal(*arguments, "--out-of", 9)
    assert not (tmp_path / "out").exists()
    written, said = hand_back(room, export, "--column", "quiz", "--scale")
    assert written.read_text("utf-8") == changed(exports.CANVAS, {"4.00": "3.75"})
    assert "excused or not assigned, and stay so: '0072'" in said
    assert "importing will replace: '0071'" in said


def test_moodles_gradebook_states_no_maximum(room, tmp_path):
    export = saved(tmp_path, exports.MOODLE)
    assert "--out-of 2" in refusal("hand-back", room.course, export, "--out", tmp_path / "o")
    assert not (tmp_path / "o").exists()
    assert "4.00,75,-" in hand_back(room, export, "--out-of", 100)[0].read_text("utf-8")


def test_a_decimal_comma_is_kept_and_so_is_a_grade_given_by_hand(room, tmp_path):
    text = '标识符,全名,电子邮件地址,成绩,最高分\n参与人1,甲,jo1@x.test,,"2,00"\n'
    text += '参与人3,丙,zoe@x.test,1,"2,00"\n'
    written, said = hand_back(room, saved(tmp_path, text, "gbk"))
    assert written.read_bytes() == changed(text, {",,": ',"1,5",'}).encode("gbk")
    assert "keep the one in the export: '0073'" in said
    assert "surely that of these students: '0072'" in said


def test_work_that_waits_for_a_mark_gets_no_grade_and_no_feedback(tmp_path):
    room = Classroom(tmp_path, ["901", "902"], [NUMERIC], ["Jo Oak"] * 2)
    room.submit("901.ipynb", room.handout("901"))
    room.submit("902.ipynb", room.handout("902"))
    (room.inbox / "902.txt").write_text("My working.")
    arguments = [room.course, export := saved(tmp_path, exports.WORKSHEET), "--out", tmp_path / "o"]
    assert "has a final grade yet" in refusal("hand-back", *arguments)
    assert room.grade()["902"]["status"] != "graded"
    room.add_marks(["901", NUMERIC, 2])
    written, _ = hand_back(room, export)
    assert written.read_text("utf-8") == changed(exports.WORKSHEET, {'too",,': 'too",2,'})
    assert len(unzipped(tmp_path / "out/feedback.zip")) == 1


def test_moodle_gets_feedback_and_notebooks_by_participant(room, tmp_path):
    hand_back(room, export := saved(tmp_path, exports.WORKSHEET.replace("Zoë Née", "Z_5_/../N")))
    pages = [(room.course / f"feedback/{id}.html").read_bytes() for id in ("0071", "0072")]
    assert b"1.5" in pages[0]
    assert unzipped(tmp_path / "out/feedback.zip") == {
        "Jo Oak_901_assignsubmission_file_/feedback.html": pages[0],
        "Jo Oak_902_assignsubmission_file_/feedback.html": pages[1],
    }
    hand_back(room, export, "--notebooks")
    notebook = unzipped(tmp_path / "out/notebooks.zip")[
        "Z 5 N_903_assignsubmission_file_/0073.ipynb"
    ]
    assert notebook == (room.course / "handouts/0073.ipynb").read_bytes()


@pytest.mark.parametrize(
    ("text", "uploads", "reply"),
    [
        (
            exports.CANVAS,
            [
                "oakjo_LATE_5501_1200_0071.ipynb",
                "oakjo_5501_999_0071.ipynb",
                "studenttest_5599_1300_0072.ipynb",
            ],
            "student_5501_1200_feedback.html",
        ),
        (
            exports.BRIGHTSPACE,
            [
                "31-8 - Jo Oak - Jan 9, 2027 105 PM/0071.ipynb",
                "31-8 - Jo Oak - Jan 9, 2027 905 AM/0071.ipynb",
                "39-8 - Some One - Jan 9, 2027 905 AM/0072.ipynb",
            ],
            "31-8 - Jo Oak - Jan 9, 2027 105 PM/feedback.html",
        ),
    ],
    ids=["canvas", "brightspace"],
)
def test_feedback_answers_the_latest_upload_and_no_stranger(room, tmp_path, text, uploads, reply):
    with zipfile.ZipFile(download := tmp_path / "download.zip", "w") as archive:
        for name in uploads:
            archive.writestr(name, "{}")
    _, said = hand_back(room, saved(tmp_path, text), "--submissions", download)
    page = (room.course / "feedback/0071.html").read_bytes()
    assert unzipped(tmp_path / "out/feedback.zip") == {reply: page}
    assert "No feedback could be addressed to '0072'" in said


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (exports.REGISTRAR, [], "is not a gradebook"),
        (exports.CANVAS.replace("007", "88"), [], "lists none of the students"),
        (exports.CANVAS.replace("Week", "Lab"), [], "name one of 'Quiz (70)' and 'Lab 2 (71)'"),
        (exports.CANVAS, ["--column", "Student"], "no single column"),
        (exports.CANVAS.replace("2.00", "0.00"), ["--scale"], "out of 0 points"),
        (exports.CANVAS, ["--notebooks"], "not the grading worksheet"),
        (exports.BLACKBOARD.replace("2 Score] |11", "2 Letter] |11"), [], "has no column"),
        (exports.BRIGHTSPACE.replace("jo2,Oak,Jo,,#", "jo2"), [], "line 3: the row ends"),
    ],
    ids=range(8),
)
def test_bad_input_is_named_and_writes_nothing(room, tmp_path, text, options, cause):
    said = refusal(
        "hand-back", room.course, saved(tmp_path, text), "--out", tmp_path / "o", *options
    )
    assert "export.csv" in said
    assert cause in said
    assert not (tmp_path / "o").exists()


def test_a_workbook_is_refused_since_no_platform_imports_one(room, tmp_path):
    book = openpyxl.Workbook()
    for line in exports.BRIGHTSPACE.splitlines():
        book.active.append(line.split(","))
    book.save(path := tmp_path / "export.xlsx")
    assert "as CSV" in refusal("hand-back", room.course, path, "--out", tmp_path / "out")


def test_nothing_is_written_over(room, tmp_path):
    export = saved(tmp_path, exports.WORKSHEET)
    before = contents(tmp_path)
    assert "already exists" in refusal("hand-back", room.course, export, "--out", tmp_path)
    assert contents(tmp_path) == before
