"""The options that choose exercises, which several commands share."""

import re
from pathlib import Path

import click

chapters_option = click.option(
    "--chapters", multiple=True, metavar="3,4", help="Whole chapters. 3-5 is a range."
)
exercises_option = click.option(
    "--exercises", "ids", multiple=True, metavar="ID,...", help="Single exercises."
)
from_option = click.option(
    "--from",
    "own",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of your own exercises, as .py files.",
)


def items(options: tuple[str, ...]) -> list[str]:
    return re.findall(r"[^\s,，]+", ",".join(options))


def chapter_numbers(options: tuple[str, ...]) -> list[int]:
    numbers: list[int] = []
    for item in items(options):
        ends = re.fullmatch(r"(\d{1,3})(?:-(\d{1,3}))?", item)
        if not (span := ends and range(int(ends[1]), int(ends[2] or ends[1]) + 1)):
            raise click.BadParameter(f"{item!r} is not like 3, or 3-5", param_hint="--chapters")
        numbers += span
    return numbers
