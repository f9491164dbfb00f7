"""Confine a command with bubblewrap, so that it sees Python and nothing of the instructor's."""

import os
import shutil
import site
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from pathlib import Path

from .recorder import JOB, LOG

PACKAGE = Path(__file__).resolve().parents[3]
SOLUTIONS = [PACKAGE / "exercises" / "chapters", PACKAGE / "notebooks"]
SYSTEM = ["/usr/bin", "/usr/lib", "/usr/lib64", "/bin", "/lib", "/lib64", "/etc/alternatives"]
SCRATCH_BYTES = 200_000_000
INSIDE = Path("/run/grading")
OTHER_WAY = "With --no-sandbox, students' code runs with all your rights."
NOT_LINUX = "The sandbox needs Linux, which on Windows is WSL 2."
NOT_INSTALLED = "The sandbox needs bubblewrap 0.7 or newer: `sudo apt install bubblewrap`."
FORBIDDEN = (
    "bubblewrap is installed, but AppArmor forbids it ({reason}), as Ubuntu 24.04 does by default. "
    "`sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0` allows it until you restart."
)
FAILING = (
    "bubblewrap is installed, but fails ({reason}). It must be version 0.7 or newer, and needs "
    "user namespaces, which a container may forbid."
)
APPARMOR_SWITCH = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")


def obstacle() -> str | None:
    """Why the sandbox does not work here, and what would mend that. None if it works."""
    if not shutil.which("bwrap"):
        return f"{NOT_INSTALLED if sys.platform == 'linux' else NOT_LINUX} {OTHER_WAY}"
    trial = subprocess.run([*_confined(), sys.executable, "-c", ""], capture_output=True, env={})
    if not trial.returncode:
        return None
    is_forbidden = APPARMOR_SWITCH.exists() and APPARMOR_SWITCH.read_text().strip() == "1"
    reason = trial.stderr.decode(errors="replace").strip()
    return f"{(FORBIDDEN if is_forbidden else FAILING).format(reason=reason)} {OTHER_WAY}"


def check_private(paths: Iterable[Path]) -> None:
    """Refuse unless the sandbox leaves these paths outside."""
    for path in paths:
        for shown in _visible():
            if path.resolve().is_relative_to(shown.resolve()):
                raise ValueError(f"student code can read {shown}, so move {path} out of it")


def python_command(module: str, folder: Path, isolated: bool) -> tuple[list[str], dict[str, str]]:
    """The command that runs a module on the job in ``folder``, and its environment."""
    home = "/tmp" if isolated else str(folder)
    settings = {
        "HOME": home,
        "IPYTHONDIR": home,
        "LANG": "C.UTF-8",
        "PYTHONPATH": str(PACKAGE.parent),
        "PYTHONUSERBASE": site.getuserbase(),
        "OPENBLAS_NUM_THREADS": "1",  # each core has a notebook of its own
        "OMP_NUM_THREADS": "1",
        "PIP_NO_INDEX": "1",
    }
    python = [sys.executable, "-P", "-m", module]
    if not isolated:
        return [*python, str(folder)], {**os.environ, **settings}
    numerical = {name: value for name, value in os.environ.items() if name.startswith("OPENBLAS_")}
    job = ["--ro-bind", folder / JOB, INSIDE / JOB, "--bind", folder / LOG, INSIDE / LOG]
    command = [*_confined(*map(str, job)), *python, str(INSIDE)]
    return command, {**numerical, **settings, "PATH": "/usr/bin:/bin"}


def _confined(*mounts: str) -> list[str]:
    scratch = ["--size", str(SCRATCH_BYTES), "--tmpfs"]
    # Root keeps its capabilities inside a sandbox unless they are dropped.
    command = [str(shutil.which("bwrap")), "--unshare-all", "--cap-drop", "ALL"]
    command += ["--die-with-parent", "--new-session", "--proc", "/proc", "--dev", "/dev"]
    command += [*scratch, "/dev/shm", *scratch, "/tmp", "--chdir", "/tmp", *mounts]
    for path in map(str, _visible()):
        command += ["--ro-bind-try", path, path]
    for path in map(str, filter(Path.is_dir, _solutions())):
        command += ["--tmpfs", path, "--remount-ro", path]
    for link, target in _links_to_python():
        command += ["--symlink", str(target), str(link)]
    return [*command, "--remount-ro", "/dev", "--remount-ro", "/"]


def _visible() -> list[Path]:
    """Python's own folders, and not all of its prefix, where a person's work may lie too."""
    libraries = [sysconfig.get_path("stdlib"), *site.getsitepackages()]
    libraries += [site.getusersitepackages()] * bool(site.ENABLE_USER_SITE)
    base, executable = Path(sys.base_prefix), Path(sys.executable).resolve()
    python = [executable, executable.parent.with_name("lib"), base / "lib", base / "lib64"]
    settings = [Path(sys.prefix, "pyvenv.cfg"), Path("/etc/ld.so.cache")]
    return list(dict.fromkeys([*map(Path, SYSTEM + libraries), *python, *settings, PACKAGE]))


def _solutions() -> Iterator[Path]:
    """The book's solutions, under each name by which the sandbox can reach them."""
    for shown in _visible():
        for path in SOLUTIONS:
            if path.is_relative_to(shown.resolve()):
                yield shown / path.relative_to(shown.resolve())


def _links_to_python() -> Iterator[tuple[Path, Path]]:
    """A virtual environment's python is a link, which must stay one."""
    link = Path(sys.executable)
    if link != link.resolve() and not any(map(link.is_relative_to, SYSTEM)):
        yield link, link.resolve()
