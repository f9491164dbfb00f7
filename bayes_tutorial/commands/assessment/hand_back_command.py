"""``bayes-tutorial hand-back``: write the files that a learning platform imports."""

from pathlib import Path

import click

from ..extras import needing


@click.command()
@click.argument("folder", metavar="COURSE", type=click.Path(exists=True, path_type=Path))
@click.argument("gradebook", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to write into. No file in it is written over.",
)
@click.option("--column", metavar="NAME", help="The assignment's column, where that is unclear.")
@click.option("--scale", is_flag=True, help="Scale the points to the column's maximum.")
@click.option(
    "--out-of",
    type=click.FloatRange(0.01, 1_000_000),
    metavar="POINTS",
    help="Scale the points to this maximum, where the export does not state one.",
)
@click.option(
    "--submissions",
    type=click.Path(exists=True, path_type=Path),
    help="The platform's download, whose names address the feedback in Canvas and Brightspace.",
)
@click.option(
    "--notebooks",
    is_flag=True,
    help="In place of grades, write the zip that gives each student their notebook in Moodle.",
)
def hand_back(
    folder: Path,
    gradebook: Path,
    out: Path,
    column: str | None,
    scale: bool,
    out_of: float | None,
    submissions: Path | None,
    notebooks: bool,
) -> None:
    """Put a COURSE's final grades into a copy of the GRADEBOOK that you exported.

    It is from Canvas, Moodle, Blackboard or Brightspace, and only this assignment's column
    changes. Where the platform takes a zip of feedback, that is written too.
    """
    with needing("grading"):
        from .folder import Course
        from .gradebook import Gradebook
        from .handing_back import deliver_notebooks, return_grades

    if notebooks and (column or scale or out_of or submissions):
        raise click.UsageError("--notebooks writes no grades, so give it only --out")
    course = Course.open(folder)
    exported = Gradebook(gradebook, course)
    if notebooks:
        sentences = deliver_notebooks(exported, out)
    else:
        chosen = exported.column(column)
        factor = exported.factor(chosen, scale, out_of)
        sentences = return_grades(exported, chosen, factor, submissions, out)
    click.echo("\n".join(sentences))
