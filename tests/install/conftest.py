"""Two clean environments outside the checkout: one from a wheel, one from git."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@dataclass
class Installation:
    home: Path

    @property
    def environment(self):
        """Only this Python and git on the path, so no Node, and nobody's Jupyter settings."""
        foreign = ("PYTHON", "JUPYTER", "IPYTHON", "MPL", "VIRTUAL_ENV")
        kept = {name: value for name, value in os.environ.items() if not name.startswith(foreign)}
        places = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
        own = dict.fromkeys(places, str(self.home / "jupyter"))
        return kept | own | {"PATH": str(self.home / "env/bin"), "OMP_NUM_THREADS": "1"}

    def run(self, *command, check=True):
        done = subprocess.run(
            command,
            cwd=self.home,
            env=self.environment,
            capture_output=True,
            text=True,
            timeout=900,
        )
        assert not (check and done.returncode), done.stdout + done.stderr
        return done

    def pip(self, *arguments):
        return self.run("python", "-m", "pip", "--quiet", *arguments)


def _clean_environment(home):
    subprocess.run([sys.executable, "-m", "venv", home / "env"], check=True)
    (home / "env/bin/git").symlink_to(shutil.which("git"))
    return Installation(home)


def _repository_of_the_tree(folder):
    """The files as they are now, committed or not."""
    ignored = [line.rstrip("/") for line in (ROOT / ".gitignore").read_text().split()]
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".git", *ignored))
    settings = ["-c", "user.name=test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=0"]
    for command in (["init"], ["add", "."], ["commit", "--no-verify", "-m", "The tree"]):
        subprocess.run(["git", *settings, *command], cwd=folder, check=True, capture_output=True)
    return folder


@pytest.fixture(scope="package")
def installations(tmp_path_factory):
    if os.name == "nt":
        pytest.skip("these tests lay out a POSIX environment")
    base = tmp_path_factory.mktemp("install")
    repository = _repository_of_the_tree(base / "repository")

    def install(route):
        installed = _clean_environment(base / route)
        source = f"git+{repository.as_uri()}"
        if route == "wheel":
            installed.pip("wheel", "--no-deps", "--wheel-dir", "dist", repository)
            (source,) = installed.home.glob("dist/*.whl")
        installed.pip("install", "--no-compile", source)
        return route, installed

    with ThreadPoolExecutor() as pool:
        yield dict(pool.map(install, ["wheel", "git"]))
    shutil.rmtree(base)  # about a gigabyte


@pytest.fixture(params=["wheel", "git"])
def installed(request, installations):
    return installations[request.param]
