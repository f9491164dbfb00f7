"""``bayes-tutorial grade``: judge the submissions, and write the gradebook and the feedback."""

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
@click.option("--rerun", is_flag=True, help="Read even the files that have not changed.")
@click.option(
    "--verify",
    is_flag=True,
    help="Run all code again, and flag results that differ from the record.",
)
@click.option("--no-sandbox", is_flag=True, help="Let student code use your files and network.")
def grade(
    folder: Path,
    submissions: Path | None,
    timeout: float,
    memory: int,
    jobs: int | None,
    rerun: bool,
    verify: bool,
    no_sandbox: bool,
) -> None:
    """Grade SUBMISSIONS, a folder or a zip, against a COURSE that assign wrote.

    They may be answer files, notebooks, photos and PDFs. Code is run only where its results were
    not recorded, and only in a sandbox. Without SUBMISSIONS, only bring the grades up to date with
    COURSE/marks.csv.
    """
    with needing("grading"):
        from .batch import run_batch
        from .folder import Course
        from .marking.desk import WAITING_FILE
        from .marks import Marks
        from .reports import write_reports
        from .running.executor import Executor
        from .running.supervisor import Limits
        from .unmatched import has_a_finished_batch

    if math.isnan(timeout):
        raise click.UsageError("--timeout must be a number of seconds")
    course = Course.open(folder)
    if not submissions and (rerun or verify or not has_a_finished_batch(course)):
        raise click.UsageError("there are files to read, so give the SUBMISSIONS")
    limits = Limits(timeout, memory, isolated=not no_sandbox)
    executor = Executor(limits, private=[folder, submissions or folder])
    with course.locked():
        Marks(course)  # a mistyped mark is better found before a long run
        if submissions:
            run_batch(course, submissions, executor, jobs, rerun, verify)
        summary = write_reports(course)
    click.echo(", ".join(f"{count} {status}" for status, count in summary.statuses.most_common()))
    click.echo(f"Wrote {folder / 'grades.csv'}, and a page each in {folder / 'feedback'}.")
    if summary.set_aside:
        click.echo(f"The gradebook had been edited, and that copy is now {summary.set_aside}.")
    if (folder / WAITING_FILE).exists():
        click.echo(
            f"Some marks are unsaved, and don't count yet: run `bayes-tutorial mark {folder}`."
        )
    if summary.not_run:
        click.echo(
            f"Some answers of {counted(summary.not_run, 'student')} have no usable record, and "
            "were not run. Mark them by hand, or grade again where there is a sandbox. "
            f"{executor.obstacle or ''}".strip()
        )
    if summary.late:
        click.echo(f"The work of {counted(summary.late, 'student')} is late.")
    if summary.untimed:
        click.echo(
            f"No time is known for {counted(summary.untimed, 'student')}, so no points are "
            "taken off. To take some, add a row late-penalty to marks.csv."
        )
    if summary.undecided:
        click.echo(
            f"For {counted(summary.undecided, 'student')}, fill in the row which-file or "
            "late-penalty of marks.csv, and run this again."
        )
    if summary.identical:
        click.echo(f"Some answers are identical: see {folder / 'identical.html'}.")
    if summary.unmarked:
        click.echo(
            f"{counted(summary.unmarked, 'answer')} to mark: run `bayes-tutorial mark {folder}`, "
            f"or fill in {folder / 'marks.csv'} and run this again."
        )
