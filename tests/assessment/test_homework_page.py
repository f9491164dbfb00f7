"""What the homework page holds, and what it must not."""

import json
import re

import pytest

from bayes_tutorial.commands.assessment.homework import write_homework
from bayes_tutorial.commands.assessment.homework.identities import loosely, masked
from bayes_tutorial.commands.assessment.roster import Student
from tests.assessment.homework_course import STUDENTS, homework_course, packed_groups, unpacked


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return homework_course(tmp_path_factory.mktemp("course"), introduction="<script>x()</script>")


@pytest.fixture(scope="module")
def page(course):
    return (course.folder / "homework.html").read_text(encoding="utf-8")


def test_it_holds_no_key_seed_id_or_name(course, page):
    (group,) = map(unpacked, packed_groups(course))
    everything = page + group + json.dumps(json.loads(group), ensure_ascii=False)
    numbers, _, written, _ = course.tasks(STUDENTS[0])
    secrets = [course.seed, "S2024", "Lovelace", "L••e", "明", "Hidden.", *written.rubric]
    secrets += [repr(numbers.keys[1].right), numbers.keys[1].mistakes[0][1]]
    assert [secret for secret in secrets if secret in everything] == []
    for question in (each for variants in json.loads(group)["exercises"] for each in variants):
        assert question.keys() - {"code"} == {"id", "title", "points", "prompt", "parts"}
        assert all(part.keys() == {"name", "label", "options"} for part in question["parts"])
        assert question.get("code", {}).keys() <= {"name", "starter", "cases"}


def test_the_instructors_text_stays_text(page):
    assert "<b>2</b>" not in page
    assert "<script>x()" not in page


def test_it_is_the_same_each_time_and_names_no_other_file(course, page):
    assert write_homework(course).read_text(encoding="utf-8") == page
    assert re.findall(r'(?:src|href)="([^"]*)"', page) == ["data:,"]


def test_a_class_is_small_and_in_groups(tmp_path):
    course = homework_course(tmp_path, [Student(str(n)) for n in range(120)])
    groups = [json.loads(unpacked(each))["fingerprints"] for each in packed_groups(course)]
    assert len(groups) == 2
    assert len({each for group in groups for each in group}) == 120
    assert all(group == sorted(group) for group in groups)
    assert (tmp_path / "homework.html").stat().st_size < 1_000_000


@pytest.mark.parametrize(
    ("name", "mask"),
    [("Lovelace, Ada B", "L••e A••"), ("李 明", "••明"), ("김민수", "••수"), ("明", ""), ("", "")],
)
def test_a_mask_never_shows_a_whole_name(name, mask):
    assert masked(name) == mask


def test_an_id_is_the_same_in_any_case_width_and_spacing():
    assert {loosely(each) for each in ["ab12", " AB 12\t", "ａｂ１２\u3000", "\ufeffab12"]} == {
        "AB12"
    }
    assert loosely("007") != loosely("7")
