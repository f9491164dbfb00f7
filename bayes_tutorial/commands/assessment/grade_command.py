"""``bayes-tutorial grade``: run the submissions, and write the gradebook and the feedback."""

import math
from pathlib import Path

import click

from ..._support.wording import counted
from ..extras import needing

EXISTING = click.Path(exists=True, path_type=Path)


@click.command()
@click.argument("folder", metavar="COURSE", type=EXISTING)
@click.argument("submissions", type=EXISTING, required=False)
@click.option(
    "--timeout",
    type=click.FloatRange(0, min_open=True),
    default=20,
    show_default=True,
    help="Seconds for one cell. A notebook gets six times as many.",
)
@click.option(
    "--memory",
    type=click.IntRange(300),
    default=2000,
    show_default=True,
    help="Megabytes for one notebook.",
)
@click.option("--jobs", type=click.IntRange(1), help="Notebooks at once.  [default: one per core]")
@click.option("--rerun", is_flag=True, help="Run even the files that have not changed.")
@click.option("--no-sandbox", is_flag=True, help="Let student code use your files and network.")
def grade(
    folder: Path,
    submissions: Path | None,
    timeout: float,
    memory: int,
    jobs: int | None,
    rerun: bool,
    no_sandbox: bool,
) -> None:
    """Grade SUBMISSIONS, a folder or a zip of notebooks, against a COURSE that assign wrote.

    Without SUBMISSIONS, only bring the grades up to date with COURSE/marks.csv.
    """
    with needing("grading"):
        from .batch import UNMATCHED_FILE, run_batch
        from .folder import Course
        from .marks import Marks
        from .reports import write_reports
        from .running.supervisor import Limits

    if math.isnan(timeout):
        raise click.UsageError("--timeout must be a number of seconds")
    course = Course.open(folder)
    if not submissions and (rerun or not (folder / UNMATCHED_FILE).exists()):
        raise click.UsageError("there are notebooks to run, so give the SUBMISSIONS")
    with course.locked():
        Marks(course)  # a mistyped mark is better found before a long run
        if submissions:
            limits = Limits(timeout, memory, isolated=not no_sandbox)
            run_batch(course, submissions, limits, jobs, rerun)
        summary = write_reports(course)
    click.echo(", ".join(f"{count} {status}" for status, count in summary.statuses.most_common()))
    click.echo(f"Wrote {folder / 'grades.csv'}, and a page each in {folder / 'feedback'}.")
    if summary.set_aside:
        click.echo(f"The gradebook had been edited, and that copy is now {summary.set_aside}.")
    if summary.unmarked:
        click.echo(
            f"{counted(summary.unmarked, 'written answer')} to mark: read {folder / 'marking'}, "
            f"fill in {folder / 'marks.csv'}, and run this again."
        )
