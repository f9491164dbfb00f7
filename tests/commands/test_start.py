"""``bayes-tutorial start`` from the checkout. tests/install has it from an installed package."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from bayes_tutorial.commands import main

CHAPTERS = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))


def start(*arguments):
    return CliRunner().invoke(main, ["start", *arguments], catch_exceptions=False)


def test_it_copies_every_chapter_and_later_only_the_missing_ones():
    folder = Path("my course/书")
    assert f"Copied {len(CHAPTERS)} notebooks" in start(str(folder), "--no-open").stdout
    edited, deleted, *_ = (folder / chapter.name for chapter in CHAPTERS)
    edited.write_text("my answers")
    deleted.unlink()
    assert "Copied 1 notebook " in start(str(folder), "--no-open").stdout
    expected = [b"my answers", *(chapter.read_bytes() for chapter in CHAPTERS[1:])]
    assert [copy.read_bytes() for copy in sorted(folder.iterdir())] == expected


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["test.txt", "--no-open"], "is a file"),
        (["test.txt/course", "--no-open"], "cannot copy the notebooks into test.txt"),
        (["my", "course"], "Quote a DIR that has spaces"),
        (["--no-opn", "course"], "give DIR before --no-opn"),
    ],
)
def test_a_bad_folder_gets_a_message_and_nothing_is_made(arguments, message):
    before = set(Path().iterdir())
    result = start(*arguments)
    assert result.exit_code != 0
    assert message in result.stderr
    assert set(Path().iterdir()) == before
