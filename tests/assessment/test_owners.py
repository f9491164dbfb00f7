from pathlib import PurePosixPath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bayes_tutorial.commands.assessment.owners import Owners
from bayes_tutorial.commands.assessment.roster import Student

NAMED = [Student("ann", "Élan M. Vital"), Student("ann-b", "Per Se"), Student("a_b", "Per Se")]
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
        ("someone_4412_98765_homework.ipynb", "4412"),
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
