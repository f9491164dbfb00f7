"""The command, and who may talk to its server."""

import json
import os
import signal
import socket
import subprocess
import sys

import pytest

from bayes_tutorial.commands.assessment.marking.pdf_pages import pages_of
from tests.assessment.classroom import WRITTEN, Classroom, outcome, refusal
from tests.assessment.marking import MarkCommand, data_url, hand_in, marks_in, photo

LOOK = {"since": 0, "changes": [], "settled": []}


def graded_room(folder):
    room = Classroom(folder, ["a"], [WRITTEN], names=["王芳"])
    hand_in(room, "a", {WRITTEN: {"text": "Because."}})
    room.grade()
    return room


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    room = graded_room(tmp_path_factory.mktemp("served"))
    with MarkCommand(room.course) as server:
        yield room, server


def giving(room, points, **place):
    change = {"student": "a", "exercise": WRITTEN, "ref": room.marks()[0]["ref"], **place}
    before, after = ({"points": each, "comment": "", "ticked": []} for each in (None, points))
    return LOOK | {"changes": [change | {"before": before, "after": after}]}


@pytest.mark.parametrize(
    "headers",
    [
        {"Authorization": None},
        {"Authorization": "Bearer é"},
        {"Origin": "http://127.0.0.1:8000"},
        {"Origin": "null"},
        {"Host": "rebound.example"},
    ],
    ids=str,
)
def test_another_page_can_neither_read_nor_mark(served, headers):
    room, server = served
    for call in ("sync", "sheet", "preview", "reports"):
        assert server.request(f"/api/{call}", giving(room, 4), **headers)[0] == 403
    assert marks_in(room.course) == {}
    assert json.loads(server.request("/api/sync", LOOK)[2])["rows"][0]["name"] == "王芳"


def test_the_page_sets_no_cookie_refuses_frames_and_serves_no_other_file(served):
    _, server = served
    status, headers, page = server.request("/", Authorization=None)
    assert (status, headers["Set-Cookie"], headers["X-Frame-Options"]) == (200, None, "DENY")
    assert "script-src 'self';" in headers["Content-Security-Policy"]
    assert server.secret not in page
    for path in ("/../server.py", "/%2e%2e/server.py", "/marks.csv"):
        assert server.request(path)[0] == 404


def test_a_bad_change_is_refused(served):
    room, server = served
    bad = [giving(room, points) for points in (4.5, -1, "3", float("nan"), 10**400)]
    for asked in [*bad, giving(room, 1, student="z"), giving(room, 1, exercise="z"), {}, []]:
        assert server.request("/api/sync", asked)[0] == 400
    assert marks_in(room.course) == {}


def test_a_second_command_is_refused(served):
    assert "is being marked already" in refusal("mark", served[0].course, "--no-open")


def test_a_port_in_use_and_a_course_without_submissions_are_named(tmp_path):
    room = Classroom(tmp_path, ["a"], [WRITTEN])
    assert "no submissions yet" in refusal("mark", room.course, "--no-open")
    hand_in(room, "a", {})
    room.grade()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} can't" in refusal("mark", room.course, "--no-open", "--port", port)


@pytest.mark.parametrize("ending", ["button", "SIGINT", "SIGTERM"])
def test_ending_the_command_writes_the_grades(tmp_path, ending):
    if ending != "button" and os.name == "nt":
        pytest.skip("Windows can't send these signals to one process")
    room = graded_room(tmp_path)
    with MarkCommand(room.course) as server:
        server.request("/api/sync", giving(room, 3))
        if ending == "button":
            assert server.request("/api/reports", {"finish": True})[0] == 200
        else:
            server.process.send_signal(getattr(signal, ending))
        assert "are up to date" in server.last_words()
        assert server.process.returncode == 0
    assert outcome(room.grades()["a"]) == ("graded", "3")


def test_help_loads_nothing_heavy():
    program = """
import sys
from bayes_tutorial.commands import main
main(["mark", "--help"], standalone_mode=False)
print("loaded:", *{"tornado", "pandas", "jinja2"} & set(sys.modules))"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).endswith("loaded:\n")


def test_a_long_pdf_is_drawn_up_to_the_limit_and_a_damaged_one_not_at_all():
    drawn = pages_of(data_url(photo("PDF", (20, 400), pages=31), "application/pdf"))
    assert (len(drawn.pictures), drawn.count) == (30, 31)
    assert pages_of(data_url(b"%PDF-1.4 and no more", "application/pdf")).pictures == []
