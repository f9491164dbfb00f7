"""``bayes-tutorial assign``: a handout for each student, and the answer key."""

import re
from pathlib import Path

import click

from ..._support.wording import counted
from ..extras import needing


@click.command()
@click.option("--chapters", multiple=True, metavar="3,4", help="Whole chapters. 3-5 is a range.")
@click.option("--exercises", "ids", multiple=True, metavar="ID,...", help="Single exercises.")
@click.option(
    "--from",
    "own",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of your own exercises, as .py files.",
)
@click.option(
    "--roster",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A table with an id column, and perhaps a name column.",
)
@click.option("--out", required=True, type=click.Path(path_type=Path), help="A new folder.")
@click.option("--title", default="Assignment", show_default=True)
@click.option("--hints", is_flag=True, help="Print each exercise's hint under its question.")
@click.option("--add", is_flag=True, help="Enrol the roster's new students in an existing course.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["handouts", "nbgrader"], case_sensitive=False),
    default="handouts",
    show_default=True,
    help="nbgrader writes one source notebook, and needs no roster.",
)
def assign(
    chapters: tuple[str, ...],
    ids: tuple[str, ...],
    own: Path | None,
    roster: Path | None,
    out: Path,
    title: str,
    hints: bool,
    add: bool,
    form: str,
) -> None:
    """Write a notebook with their own numbers for each student, and a private answer key."""
    with needing("grading"):
        from .assigning import add_students, create_course
        from .folder import Course
        from .nbgrader_export import export
        from .roster import read_roster
        from .selection import choose

    names = _items(ids) or (list(Course.open(out).points) if add and not chapters else [])
    exercises = choose(_chapter_numbers(chapters), names, own)
    if form == "nbgrader":
        click.echo(f"Wrote {export(out, title, exercises, hints)}. It holds the solutions.")
        return
    if not roster:
        raise click.UsageError("give a --roster, with a column called id")
    students = read_roster(roster)
    if add:
        students = add_students(Course.open(out), exercises, students)
    else:
        create_course(out, title, exercises, students, hints)
    click.echo(
        f"Wrote {counted(len(students), 'handout')} of {counted(len(exercises), 'exercise')} "
        f"into {out / 'handouts'}. Give each student their own, and keep the rest of {out} private."
    )


def _items(options: tuple[str, ...]) -> list[str]:
    return re.findall(r"[^\s,，]+", ",".join(options))


def _chapter_numbers(options: tuple[str, ...]) -> list[int]:
    numbers: list[int] = []
    for item in _items(options):
        ends = re.fullmatch(r"(\d{1,3})(?:-(\d{1,3}))?", item)
        if not (span := ends and range(int(ends[1]), int(ends[2] or ends[1]) + 1)):
            raise click.BadParameter(f"{item!r} is not like 3, or 3-5", param_hint="--chapters")
        numbers += span
    return numbers
