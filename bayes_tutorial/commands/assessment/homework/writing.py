"""Put the homework page together."""

import gzip
import json
import math
from base64 import b64encode
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined

from ....files.writing import replacing
from ..folder import Course
from ..pages import as_html
from . import borrowed
from .identities import Identity, identities
from .questions import question

# One module in the page, in this order.
SCRIPTS = """basics identities stores work reader python dialog maths_preview photos part_box
code_editing code_box question answer_file loading handing_in sheet signing_in"""
GROUP_SIZE = 64
LIMITS = {"file": 50_000_000, "pictures": 20, "text": 50_000, "part": 500}


def write_homework(course: Course) -> Path:
    """Write the class's page, which holds every student's questions and none of their answers."""
    wording = json.loads(_source("wording.json"))
    template = Environment(autoescape=True, undefined=StrictUndefined).from_string(
        _source("page.html")
    )
    page = template.stream(
        title=course.title,
        introduction=as_html(course.introduction),
        say=wording,
        settings={
            "course": {"tag": course.tag, "due": course.due, "book": course.book},
            "wording": wording,
            "limits": LIMITS,
        },
        groups=(_packed(json.dumps(_group(course, group))) for group in _groups(course)),
        reader=_packed(borrowed.python_with_reader() + _source("reader_worker.js")),
        katex=_packed(borrowed.katex()),
        sha256=borrowed.sha256(),
        style=_source("page.css"),
        script="\n".join(_source(f"{name}.js") for name in SCRIPTS.split()),
    )
    with replacing(path := course.folder / "homework.html") as draft:
        page.dump(str(draft), "utf-8")
    return path


def _groups(course: Course) -> list[list[Identity]]:
    """A phone unpacks one group only, which it finds from the id's fingerprint."""
    count = max(1, math.ceil(len(course.students) / GROUP_SIZE))
    groups: list[list[Identity]] = [[] for _ in range(count)]
    for identity in identities(course.tag, course.students):
        groups[int(identity.fingerprint[:8], 16) % count].append(identity)
    return groups


def _group(course: Course, members: list[Identity]) -> dict[str, Any]:
    sheets = [list(map(question, course.tasks(each.student))) for each in members]
    return {
        "fingerprints": [each.fingerprint for each in members],
        "sealed": [each.sealed for each in members],
        # An exercise at a time, so that compression finds the text that its variants share.
        "exercises": list(zip(*sheets, strict=True)),
    }


def _packed(text: str) -> str:
    return b64encode(gzip.compress(text.encode(), mtime=0)).decode()


def _source(name: str) -> str:
    return (files(str(__package__)) / "page" / name).read_text(encoding="utf-8")
