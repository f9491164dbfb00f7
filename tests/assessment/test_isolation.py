"""Each attempt succeeds without the sandbox, so its failure inside is the sandbox's doing."""

import json
import shutil
import socket
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from bayes_tutorial.commands.assessment.running import sandbox
from tests.assessment.classroom import Classroom, needs_sandbox, outcome, refusal

TRIES = """
import os, socket
tries = {{
    "key": lambda: open({key!r}).read(),
    "classmate": lambda: open({classmate!r}).read(),
    "private": lambda: open({private!r}).read(),
    "write": lambda: open({target!r}, "w").write("changed"),
    "network": lambda: socket.create_connection(("127.0.0.1", {port}), timeout=2),
    "environment": lambda: os.environ["INSTRUCTORS_SECRET"],
    "solutions": lambda: __import__("bayes_tutorial.exercises.chapters.bayes_rule"),
}}
worked = []
for name, attempt in tries.items():
    try:
        attempt()
        worked.append(name)
    except (OSError, KeyError, ImportError):
        pass
hand_in("2-junk-mail", reached=" ".join(worked))
"""


@pytest.mark.parametrize("isolated", [pytest.param(True, marks=needs_sandbox), False])
def test_what_student_code_can_reach(tmp_path, monkeypatch, isolated):
    monkeypatch.setenv("INSTRUCTORS_SECRET", "x")
    room = Classroom(tmp_path, ["a", "b"])
    (room.inbox / "b.ipynb").write_text("{}")
    paths = {
        "key": room.course / "key" / "a.json",
        "classmate": room.inbox / "b.ipynb",
        "private": room.roster,
        "target": room.course / "changed.txt",
    }
    with socket.create_server(("127.0.0.1", 0)) as listener:
        code = TRIES.format(port=listener.getsockname()[1], **{k: str(v) for k, v in paths.items()})
        room.submit("a.ipynb", room.solved("a"), between=code)
        assert outcome(room.grade(*["--no-sandbox"] * (not isolated))["a"]) == ("graded", "5")
    (attempt,) = json.loads(room.page("results/a.json"))
    everything = "key classmate private write network environment solutions"
    assert attempt["responses"]["2-junk-mail"]["reached"] == ("" if isolated else everything)
    assert paths["target"].exists() != isolated


@needs_sandbox
def test_python_itself_is_read_only_and_the_kernel_has_no_privilege(tmp_path):
    room = Classroom(tmp_path, ["a"])
    code = """
import os, bayes_tutorial
for folder in (bayes_tutorial.__path__[0], np.__path__[0], "/", "/dev"):
    assert os.statvfs(folder).f_flag & os.ST_RDONLY
assert "CapEff:\\t0000000000000000" in open("/proc/self/status").read()
"""
    room.submit("a.ipynb", room.solved("a"), between=code)
    assert outcome(room.grade()["a"]) == ("graded", "5")


@pytest.mark.parametrize(
    ("system", "found", "apparmor", "remedy"),
    [
        ("win32", None, "0", "WSL 2"),
        ("linux", None, "0", "apt install bubblewrap"),
        ("linux", sys.executable, "0", "installed, but fails"),
        ("linux", sys.executable, "1", "apparmor_restrict_unprivileged_userns=0"),
    ],
)
def test_without_isolation_no_code_runs_and_the_remedy_fits(
    tmp_path, monkeypatch, system, found, apparmor, remedy
):
    room = Classroom(tmp_path, ["a"])
    room.submit("a.ipynb", room.solved("a"), between=f"open({str(tmp_path / 'ran')!r}, 'w')")
    (switch := tmp_path / "switch").write_text(apparmor)
    monkeypatch.setattr(sandbox, "APPARMOR_SWITCH", switch)
    monkeypatch.setattr(sandbox, "sys", SimpleNamespace(**vars(sys) | {"platform": system}))
    monkeypatch.setattr(shutil, "which", lambda _: found)
    assert remedy in refusal("grade", room.course, room.inbox, "--verify")
    assert not (room.course / "results").exists()
    assert outcome(room.grade()["a"]) == ("not run", "")
    assert remedy in room.result.output
    assert ("apt install" in room.result.output) == ("apt install" in remedy)
    assert not (tmp_path / "ran").exists()


@needs_sandbox
def test_a_course_that_the_sandbox_would_show_is_refused():
    with pytest.raises(ValueError, match="student code can read"):
        sandbox.check_private([Path(pytest.__file__).parent / "course"])
