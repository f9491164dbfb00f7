"""Put the homework page together."""

from pathlib import Path

from ..folder import Course


def write_homework(course: Course) -> Path:
    (path := course.folder / "homework.html").write_text("<!doctype html>", encoding="utf-8")
    return path
