"""Say how to install an extra that is missing."""

import json
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import Distribution, distribution
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import click

PROJECT = "bayes-tutorial"


@contextmanager
def needing(extra: str) -> Iterator[None]:
    """Turn a failed import into a message with the command that installs ``extra``."""
    try:
        yield
    except ModuleNotFoundError as error:
        module = (error.name or "").partition(".")[0]
        if module in ("", "bayes_tutorial", *sys.stdlib_module_names):
            raise  # no extra would supply it
        raise click.ClickException(
            f"this needs the {extra!r} extra, and {module} is not installed. Install it with:\n\n"
            f"    {install_command(extra, distribution(PROJECT))}"
        ) from None


def install_command(extra: str, installed: Distribution) -> str:
    """The command that adds an extra to this environment, from where this copy came."""
    if find_spec("pip"):
        installer = [sys.executable, "-m", "pip", "install"]
    else:
        installer = ["uv", "pip", "install", "--python", sys.executable]
    wanted = _from_origin(extra, installed) or _requirements(extra, installed)
    return (subprocess.list2cmdline if os.name == "nt" else shlex.join)([*installer, *wanted])


def _from_origin(extra: str, installed: Distribution) -> list[str]:
    """The project is in no index, so pip must be told its origin, which PEP 610 records."""
    origin = json.loads(installed.read_text("direct_url.json") or "{}")
    if not (url := origin.get("url")):
        return []
    if url.startswith("file:"):
        path = url2pathname(urlsplit(url).path)
        if not Path(path).exists():
            return []
        if origin.get("dir_info", {}).get("editable"):
            return ["-e", f"{path}[{extra}]"]
    if vcs := origin.get("vcs_info"):
        # After a name, older pips (such as Python 3.11's own) take git+file only with a host.
        url = f"{vcs['vcs']}+{url.replace('file:///', 'file://localhost/')}@{vcs['commit_id']}"
    return [f"{PROJECT}[{extra}] @ {url}"]


def _requirements(extra: str, installed: Distribution) -> list[str]:
    """What the extra consists of, for when the wheel or the checkout has gone."""
    marker = re.compile(f"extra == ['\"]{extra}['\"]")
    return [line.split(";")[0].strip() for line in installed.requires or [] if marker.search(line)]
