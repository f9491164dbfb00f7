"""Zips inside a download, and names in a local code page."""

import os
import sys
import tracemalloc
import zipfile

import pytest

from bayes_tutorial.commands.assessment import archives, uploads
from bayes_tutorial.commands.assessment.archive_names import decoded_names
from tests.assessment.classroom import NUMERIC, Classroom, contents, outcome, refusal
from tests.assessment.downloads import answers, download, zipped


@pytest.fixture
def room(tmp_path, no_sandbox):
    return Classroom(tmp_path, ["3001", "3002"], [NUMERIC], names=["丁祎", "谢小"])


def nested(content, depth):
    return nested(zipped({"more.zip": content}), depth - 1) if depth else content


def test_a_zip_for_each_student_with_names_in_gbk(room):
    files = {
        "丁祎3001.zip": zipped({"作业/答案.json": answers(room, "3001", 2)}, "gbk"),
        "谢小.ZIP": nested(zipped({"答案.json": answers(room, "3002", 1)}), 2),
        "某喆.zip": zipped({"答案.json": "{}", "__MACOSX/x.zip": ""}, "gbk"),
    }
    grades = room.grade(source=download(room, "class.zip", files, encoding="gbk"))
    assert list(map(outcome, grades.values())) == [
        ("graded", "2"),
        ("graded", "1"),
        ("unmatched", ""),
    ]
    assert grades[""]["note"].startswith("某喆.zip/答案.json: ")


def test_zips_in_a_folder_are_read_and_left_as_they_are(room):
    (room.inbox / "3001.zip").write_bytes(zipped({"3002.json": answers(room, "3001", 2)}))
    (room.inbox / "rest.zip").write_bytes(zipped({"3002.json": answers(room, "3002", 1)}))
    before = contents(room.inbox)
    assert list(map(outcome, room.grade().values())) == [("graded", "2"), ("graded", "1")]
    assert contents(room.inbox) == before


def with_a_password():
    content = bytearray(zipped({"a.json": "{}"}))
    content[content.index(b"PK\x01\x02") + 8] |= 1
    return bytes(content)


BAD_ZIPS = {
    "not a whole zip": zipped({"a.json": "{}"})[:-9],
    "no work in it": zipped({}),
    "password": with_a_password(),
    "unusual method": zipped({"a.json": "{}"}, method=zipfile.ZIP_BZIP2),
    "3 deep": nested(zipped({"a.json": "{}"}), 3),
    "1,000 files": zipped({f"{n}.txt": "" for n in range(1001)}),
    "or 1 MB": zipped({f"{n}.zip": zipped({"a.png": bytes(600_000)}) for n in range(2)}),
    "can't be read": zipped({"a.json": "{}"}, method=zipfile.ZIP_STORED).replace(b"{}", b"[]"),
}


@pytest.mark.parametrize("cause", BAD_ZIPS)
def test_a_bad_zip_spoils_only_its_own_row(room, monkeypatch, cause):
    monkeypatch.setattr(archives, "MOST_INNER_BYTES", 1_000_000)
    files = {"3001.zip": BAD_ZIPS[cause], "3002.zip": zipped({"a.json": answers(room, "3002", 2)})}
    grades = room.grade(source=download(room, "class.zip", files))
    assert list(map(outcome, grades.values())) == [("corrupt", ""), ("graded", "2")]
    assert grades["3001"]["note"].startswith("3001.zip")
    assert cause in grades["3001"]["note"]


@pytest.mark.parametrize(("limit", "cause"), [("MOST_FILES", "files"), ("MOST_BATCH_BYTES", "GB")])
def test_a_batch_past_a_limit_is_refused(room, monkeypatch, limit, cause):
    monkeypatch.setattr(uploads, limit, 3)
    files = {f"{n}.zip": zipped({"a.json": "1", "b.json": "2"}) for n in (3001, 3002)}
    message = refusal("grade", room.course, download(room, "class.zip", files))
    assert "class.zip" in message
    assert f"{cause}, which is the limit" in message


def test_the_inner_zips_are_not_held_in_memory(room):
    inner = zipped({"a.pdf": bytes(1_000_000)}, method=zipfile.ZIP_STORED)
    path = download(room, "class.zip", {f"{n}.zip": inner for n in range(30)})
    tracemalloc.start()
    try:
        with uploads.uploads_in(path) as found:
            assert len(found) == 30
            assert tracemalloc.get_traced_memory()[0] < 2_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("gbk", ["丁祎3001.ipynb", "甲玥/作业.ipynb"]),
        ("gbk", ["郑伟.ipynb"]),
        ("gbk", ["谢小.ipynb"]),
        ("gbk", ["毛.ipynb", "张三.ipynb"]),
        ("gbk", ["乗祎/a.ipynb"]),
        ("utf-8", ["张三.ipynb", "李四.ipynb"]),
        ("utf-8", ["José Müller.ipynb", "Иван.ipynb", "Σοφία.ipynb"]),
        ("cp437", ["Müller.ipynb", "Jürgen.ipynb"]),
    ],
)
def test_the_encoding_is_judged_for_the_whole_archive(encoding, names):
    assert decoded_names([name.encode(encoding) for name in names]) == names


def test_the_roster_settles_a_name_that_reads_well_both_ways():
    assert decoded_names(["毛茅.pdf".encode("gbk")], ["毛茅"]) == ["毛茅.pdf"]
    assert decoded_names(["毛茅.pdf".encode("gbk")], ["Zoëé"]) == ["ëé.pdf"]


def test_a_file_that_another_tool_added_keeps_its_name():
    assert decoded_names(["丁祎".encode("gbk"), "张三".encode()]) == ["丁祎", "张三"]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a file's name is always Unicode")
def test_a_folder_that_was_unzipped_with_its_bytes(room):
    for name, student in [("丁祎", "3001"), ("谢小", "3002")]:
        path = room.inbox / os.fsdecode(f"{name}.json".encode("gbk"))
        path.write_text(answers(room, student, 2))
    assert list(map(outcome, room.grade().values())) == [("graded", "2")] * 2
