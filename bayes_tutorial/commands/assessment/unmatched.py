"""Files that have no owner. Each stays listed until a later batch gives it one, or replaces it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass

from .answer_file import read_answer_file
from .folder import Course, read_json, write_json
from .notebook_work import read_notebook
from .uploads import Upload

LIST, UNDER_WAY = "unmatched.json", ".unfinished"


@dataclass(frozen=True)
class Unmatched:
    """A file of the folder or zip ``source``, and why it has no owner."""

    file: str
    reason: str
    source: str = ""
    digest: str = ""


def unmatched_of(upload: Upload, reason: str) -> Unmatched:
    advice = "Name it after its student's id"
    with suppress(ValueError):
        read = read_notebook if upload.is_notebook else read_answer_file
        if upload.holds_answers and (made_for := read(upload.read(), []).made_for):
            advice = f"It says that it was made for {made_for}: if so, name it after that id"
    return Unmatched(str(upload.name), f"{reason}. {advice}", upload.source, upload.digest)


def unmatched_files(course: Course) -> list[Unmatched]:
    if not (path := course.folder / LIST).exists():
        return []
    with read_json(path) as stored:
        if isinstance(stored, dict):  # format 1 has only names and reasons
            return [Unmatched(*pair) for pair in stored.items()]
        return [Unmatched(**each) for each in stored]


def has_a_finished_batch(course: Course) -> bool:
    return (course.folder / LIST).exists() and not (course.folder / UNDER_WAY).exists()


@contextmanager
def batch_under_way(
    course: Course, source: str, digests: set[str], unmatched: list[Unmatched]
) -> Iterator[None]:
    """Mark the course as half graded. If all goes well, list the batch's unmatched files."""
    # Those of format 1 name no source. They were the latest batch's, and last as long as then.
    earlier = [each for each in unmatched_files(course) if each.source not in ("", source)]
    (course.folder / UNDER_WAY).touch()
    yield
    kept = [each for each in earlier if not each.digest or each.digest not in digests]
    write_json(course.folder / LIST, list(map(asdict, kept + unmatched)))
    (course.folder / UNDER_WAY).unlink()
