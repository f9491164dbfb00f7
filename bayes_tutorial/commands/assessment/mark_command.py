"""``bayes-tutorial mark``: mark a course's answers in a page on this computer."""

from pathlib import Path

import click

from ..extras import needing


@click.command()
@click.argument("folder", metavar="COURSE", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    help="The port on 127.0.0.1.  [default: the same one each time for a course]",
)
@click.option("--no-open", is_flag=True, help="Print the page's address, and open no browser.")
def mark(folder: Path, port: int | None, no_open: bool) -> None:
    """Mark the answers of a graded COURSE in your browser.

    Every click is saved in COURSE/marks.csv. When you finish, with the page's button or with
    Ctrl+C, the grades and the feedback are brought up to date.
    """
    with needing("grading"):
        from .folder import Course
        from .marking.session import run_session

    run_session(Course.open(folder), port, open_browser=not no_open)
