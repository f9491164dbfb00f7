"""``bayes-tutorial new-assignment``: an assignment file to start from."""

from pathlib import Path

import click

from ..._support.wording import counted
from ..extras import needing
from .options import chapter_numbers, chapters_option, exercises_option, from_option, items


@click.command("new-assignment")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@chapters_option
@exercises_option
@from_option
@click.option("--title", help="By default, the file's name.")
@click.option("--wording", is_flag=True, help="Include each question's text, to reword it.")
def new_assignment(
    file: Path,
    chapters: tuple[str, ...],
    ids: tuple[str, ...],
    own: Path | None,
    title: str | None,
    wording: bool,
) -> None:
    """Write an assignment FILE, such as week3.toml, for you to edit and pass to `assign`."""
    with needing("grading"):
        from .selection import choose
        from .starter_file import write_starter

    file = file if file.suffix else file.with_suffix(".toml")
    is_chosen = chapters or ids or own
    exercises = choose(chapter_numbers(chapters), items(ids), own) if is_chosen else []
    write_starter(file, title or file.stem, exercises, wording)
    click.echo(
        f"Wrote {file}, with {counted(len(exercises), 'exercise')}. Edit it in any text editor. "
        f"Its first lines give the next command{f', which needs --from {own} too' if own else ''}."
    )
