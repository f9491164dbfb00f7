"""The command that installs a missing extra depends on where the package came from."""

import json
import shlex
from importlib import import_module
from importlib.metadata import Distribution
from pathlib import Path

import click
import pytest

from bayes_tutorial.commands.extras import install_command, needing


def wanted(origin):
    (folder := Path("installed.dist-info")).mkdir(exist_ok=True)
    (folder / "METADATA").write_text(
        "Name: bayes-tutorial\nRequires-Dist: numpy\nRequires-Dist: a>=1; extra == 'book'\n"
        "Requires-Dist: b; extra == 'grading'\n"
    )
    (folder / "direct_url.json").write_text(json.dumps(origin))
    command = shlex.split(install_command("book", Distribution.at(folder)))
    return command[command.index("install") + 1 :]


def test_each_origin(tmp_path):
    (checkout := tmp_path / "my checkout").mkdir()
    url, git = checkout.as_uri(), {"vcs": "git", "commit_id": "abc"}
    assert wanted({"url": url, "dir_info": {"editable": True}})[-2:] == ["-e", f"{checkout}[book]"]
    from_git = f"bayes-tutorial[book] @ git+file://localhost{url.removeprefix('file://')}@abc"
    assert wanted({"url": url, "vcs_info": git})[-1] == from_git
    assert wanted({"url": url, "archive_info": {}})[-1] == f"bayes-tutorial[book] @ {url}"


def test_when_the_origin_has_gone_the_extras_own_packages_are_named(tmp_path):
    assert wanted({"url": (tmp_path / "gone.whl").as_uri()})[-1] == "a>=1"
    assert wanted({})[-1] == "a>=1"


def test_a_missing_library_gets_the_message():
    message = r"(?s)'book' extra, and absent is not installed.*pip install .*\[book\]"
    with pytest.raises(click.ClickException, match=message), needing("book"):
        import_module("absent.part")


def test_a_fault_in_the_package_is_not_blamed_on_an_extra():
    with pytest.raises(ModuleNotFoundError), needing("book"):
        import_module("bayes_tutorial.absent")
