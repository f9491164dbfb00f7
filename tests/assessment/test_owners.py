from datetime import UTC, datetime
from io import BytesIO
from pathlib import PurePosixPath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayes_tutorial.commands.assessment.owners import Owners, Timing
from bayes_tutorial.commands.assessment.roster import Student
from bayes_tutorial.commands.assessment.uploads import Upload

ANN = Student("ann", "Élan Vital", other_name="Vital Élan")
NAMED = [ANN, Student("ann-b", "Per Se"), Student("a_b", "Per Se")]
OWNERS = Owners(
    [*NAMED, *map(Student, ["007", "7", "1", "12", "4412", "张三", "<b>", "j.doe@x.edu"])]
)


@pytest.mark.parametrize(
    ("path", "owner"),
    [
        ("007.ipynb", "007"),
        ("7 (1).ipynb", "7"),
        ("ANN.IPYNB", "ann"),
        ("ann.ipynb.txt", "ann"),
        ("ann-Copy1.ipynb", "ann"),
        ("hw2_ann-b_final.ipynb", "ann-b"),
        ("a_b.ipynb", "a_b"),
        ("作业张三.ipynb", "张三"),
        ("%3Cb%3E.ipynb", "<b>"),
        ("J.Doe@x.edu.ipynb", "j.doe@x.edu"),
        ("week 1/007.ipynb", "007"),
        ("all/ann/homework 1.ipynb", "ann"),
        ("vital elan.ipynb", "ann"),
        ("1/7.ipynb", "7"),
        ("12/homework.ipynb", "12"),
        ("Elan Vital - Lab 1.ipynb", "ann"),
        ("Elan Vital (1).ipynb", "ann"),
        ("ann/hw_3_4_final.ipynb", "ann"),
        ("vitalelan_4412_98765_hw.ipynb", "ann"),
        ("../../007.ipynb", "007"),
        # Canvas
        ("someone_4411_98765_007.ipynb", "007"),
        ("someone_LATE_4411_98765_7-1.ipynb", "7"),
        ("vitalelan_4411_98765_homework.ipynb", "ann"),
        ("seper_4411_98765_a_b.ipynb", "a_b"),
        # Moodle
        ("Some One_12_assignsubmission_file_/007.ipynb", "007"),
        ("Elan Vital_12_assignsubmission_file/Untitled.ipynb", "ann"),
        ("Ann Other_12_assignsubmission_file_/007.ipynb", "007"),
        ("top/Some One_12_assignsubmission_file_ann.ipynb", "ann"),
        # Blackboard
        ("Homework 1_ann_attempt_2027-01-12-12-01-07_hw.ipynb", "ann"),
        ("Homework_1_a_b_attempt_2027-01-12-12-01-07_hw.ipynb", "a_b"),
        ("Homework 1_xyz_attempt_2027-01-12-12-01-07_007.ipynb", "007"),
        # Brightspace
        ("12-7 - Some One - Jan 7, 2027 1201 PM - 007.ipynb", "007"),
        ("12-7 - Élan Vital - Jan 7, 2027 1201 PM/hw.ipynb", "ann"),
        # The platform knows who uploaded a file, whatever the file is called.
        ("vitalelan_4411_98765_007.ipynb", "ann"),
        ("vitalelan_4411_98765_x_007_attempt_2027-01-12-12-01-07_hw.ipynb", "ann"),
        ("HW_ann_attempt_2027-01-12-12-01-07_007.ipynb", "ann"),
        ("ann/007.ipynb", "ann"),
    ],
)
def test_whose_it_is(path, owner):
    assert OWNERS.of(PurePosixPath(path)).id == owner


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("Untitled.ipynb", "no id"),
        ("Lab 1.ipynb", "no id"),
        ("Some One_991_assignsubmission_file_/Lab 1.ipynb", "no id"),
        ("joanna.ipynb", "no id"),
        ("someone_4412_98765_homework.ipynb", "no id"),
        ("0007.ipynb", "no id"),
        ("Some One_12_assignsubmission_file_/hw.ipynb", "no id"),
        ("ann and 007.ipynb", "several ids: '007' and 'ann'"),
        ("Per Se.ipynb", "several ids"),
    ],
)
def test_it_is_never_guessed(path, cause):
    with pytest.raises(ValueError, match=cause):
        OWNERS.of(PurePosixPath(path))


@given(st.lists(st.text("ab01_-. /", min_size=1, max_size=9), min_size=1, unique=True))
def test_a_handout_that_keeps_its_name_finds_its_student(ids):
    students = list(map(Student, ids))
    owners = Owners(students)
    assert [owners.of(PurePosixPath(f"{each.stem}.ipynb")) for each in students] == students


NUMBERED = [
    Student("5502", "王伟", login="w_1", canvas_id="5501", moodle_participant="901"),
    Student("0072", "王伟", email="w2@x.test", canvas_id="5502", moodle_participant="902"),
    Student("0073", "Zoë M. Née", canvas_id="3"),
]
METADATA = """
submission_11:
  :submitters:
  - :name: 王伟
    :sid: 0072
  :created_at: 2027-01-09 04:05:06.000000000 -08:00
12.pdf:
  :submitters:
  - :sid:
    :email: W2@x.test
submission_13:
  :submitters:
  - :sid: '5502'
  - :sid: '0073'
"""


def with_metadata(text, folder="export"):
    name = PurePosixPath(folder, "submission_metadata.yml")
    return Owners(NUMBERED, [Upload("all.zip", name, lambda: BytesIO(text.encode()))])


@pytest.mark.parametrize(
    ("path", "owner"),
    [
        ("王伟_5501_800_0073.ipynb", "5502"),
        ("王伟_LATE_5502_801_hw.ipynb", "0072"),
        ("王伟_5502_text.html", "0072"),
        ("zoëmnée_3_9_0072.ipynb", "0073"),
        ("王伟_902_assignsubmission_file/5502.ipynb", "0072"),
        ("Participant_901_assignsubmission_file_hw.zip/hw.ipynb", "5502"),
        ("王伟_77_assignsubmission_file/0072.zip/hw.ipynb", "0072"),
        ("0072 王伟_77_assignsubmission_file/hw.ipynb", "0072"),
        ("作业_一_w_1_尝试_2027-01-09-13-05-00_0072.ipynb", "5502"),
        ("作业_w_1_尝试_2027-01-09-13-05-00.txt", "5502"),
        ("一班-王伟0072.zip/5502.ipynb", "0072"),
        ("王伟0072.zip/x_5501_800_hw.ipynb", "0072"),
        ("王伟0072.zip", "0072"),
        ("export/submission_11/5502.ipynb", "0072"),
        ("export/12.pdf", "0072"),
        ("export/submission_13/0073.ipynb", "0073"),
    ],
)
def test_the_class_lists_numbers_tell_namesakes_apart(path, owner):
    assert with_metadata(METADATA).of(PurePosixPath(path)).id == owner


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("王伟_5599_800_0072.ipynb", "Canvas's user 5599 is not in the class list"),
        ("王伟_77_assignsubmission_file/hw.ipynb", "several ids"),
        ("export/submission_13/0072.ipynb", "several ids: '0073' and '5502'"),
        ("Zoë Née.ipynb", "no id"),
        ("Née Zoë M.ipynb", "no id"),
    ],
)
def test_strangers_and_parts_of_names_match_nobody(path, cause):
    with pytest.raises(ValueError, match=cause):
        with_metadata(METADATA).of(PurePosixPath(path))


@pytest.mark.parametrize(
    ("path", "timing"),
    [
        ("x_LATE_5501_800_hw.ipynb", Timing(late=True, order=800)),
        ("x_5501_800_LATE_hw.ipynb", Timing(late=False, order=800)),
        ("a_b_尝试_2027-01-09-13-05-07_hw.ipynb", Timing(datetime(2027, 1, 9, 13, 5, 7))),
        ("a_b_attempt_2027-13-09-13-05-07_hw.ipynb", Timing()),
        ("1-2 - X - Jan 9, 2027 1205 AM - hw.ipynb", Timing(datetime(2027, 1, 9, 0, 5))),
        ("1-2 - X - 9 January, 2027 105 PM/hw.ipynb", Timing(datetime(2027, 1, 9, 13, 5))),
        ("1-2 - X - 2027年1月9日 下午105/hw.ipynb", Timing(datetime(2027, 1, 9, 13, 5))),
        ("1-2 - X - 01-02-2027 1305/hw.ipynb", Timing()),
        ("export/submission_11/hw.ipynb", Timing(datetime(2027, 1, 9, 12, 5, 6, tzinfo=UTC))),
        ("X_901_assignsubmission_file/a_b_attempt_2027-01-01-00-00-00_hw.ipynb", Timing()),
        ("0072.zip/a_b_attempt_2027-01-01-00-00-00_hw.ipynb", Timing()),
    ],
)
def test_a_time_is_only_what_the_platform_says(path, timing):
    assert with_metadata(METADATA).timing(PurePosixPath(path)) == timing


def test_metadata_is_the_platforms_only_outside_a_students_upload():
    assert with_metadata(METADATA).is_platforms_own(PurePosixPath("export/submission_metadata.yml"))
    owners = with_metadata("[", "5502.zip")
    assert not owners.is_platforms_own(PurePosixPath("5502.zip/submission_metadata.yml"))


@pytest.mark.parametrize(
    "text", ["[", "", "a: b", "a: {':submitters': [1]}", "[" * 50_000], ids=len
)
def test_damaged_metadata_is_named(text):
    with pytest.raises(ValueError, match=r"submission_metadata\.yml in all\.zip: it "):
        with_metadata(text)
