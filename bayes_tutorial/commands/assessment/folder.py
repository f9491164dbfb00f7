"""The course folder. Its keys are plain data, so grading needs no exercise's source."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

from filelock import FileLock, Timeout

from ...exercises import Coding, Exercise, Written
from ...exercises.keys import Key, restore
from ...files.writing import replacing
from .handouts import question
from .roster import Student

FORMAT = 1


@dataclass(frozen=True)
class Task:
    """An exercise with one student's numbers. It has keys, or else a rubric."""

    id: str
    title: str
    question: str
    solution: str
    keys: list[Key]
    rubric: dict[str, float]
    prompt: str = ""
    """The question without its list of parts, for a form that has a box for each."""
    starter: str = ""
    """The code that a student starts from."""
    points_per_key_point: float = 1

    @classmethod
    def of(cls, variant: Exercise, hints: bool) -> Self:
        rubric = variant.rubric_items() if isinstance(variant, Written) else {}
        texts = question(variant, hints), variant.solution_text()
        starter = variant.starter_code() if isinstance(variant, Coding) else ""
        prompt = variant.prompt_text() + f"\n\nHint: {variant.hint_text()}" * hints
        return cls(variant.id, variant.title, *texts, variant.keys, dict(rubric), prompt, starter)

    @property
    def points(self) -> float:
        return round(self.worth(self.keys) + sum(self.rubric.values()), 6)

    def worth(self, keys: Iterable[Key]) -> float:
        """The points that right answers to some of its keys earn."""
        return round(self.points_per_key_point * sum(key.points for key in keys), 6)


@dataclass(frozen=True)
class Course:
    """``points`` gives the worth of each exercise, in the order of the handout."""

    folder: Path
    title: str
    seed: str
    hints: bool
    points: dict[str, float]
    students: list[Student]
    due: str = ""
    """When it is due, in ISO 8601 with an offset, if the instructor said."""
    introduction: str = ""
    """Markdown to show above the questions."""
    book: str = ""
    """The address of the published book, whose Python runs code in the homework page."""

    @classmethod
    def open(cls, folder: Path) -> Self:
        if not (path := folder / "course.json").is_file():
            raise ValueError(f"{folder} has no course.json: name a folder that `assign` wrote")
        with read_json(path) as stored:
            if (version := stored.pop("format")) == FORMAT:
                students = [Student(**each) for each in stored.pop("students")]
                return cls(folder, students=students, **stored)
        raise ValueError(
            f"{folder} has format {version}, and this release reads format {FORMAT}: "
            "upgrade bayes-tutorial"
        )

    @property
    def tag(self) -> str:
        """Tells this course's handouts from another's, and gives nothing of the seed away."""
        return hashlib.sha256(self.seed.encode()).hexdigest()[:12]

    def save(self) -> None:
        fields = {name: value for name, value in asdict(self).items() if name != "folder"}
        write_json(self.folder / "course.json", {"format": FORMAT, **fields})

    def path(self, part: str, student: Student, suffix: str) -> Path:
        return self.folder / part / f"{student.stem}{suffix}"

    def tasks(self, student: Student) -> list[Task]:
        with read_json(self.path("key", student, ".json")) as stored:
            return [Task(**task | {"keys": list(map(restore, task["keys"]))}) for task in stored]

    def save_tasks(self, student: Student, tasks: list[Task]) -> None:
        write_json(self.path("key", student, ".json"), list(map(asdict, tasks)))

    @contextmanager
    def locked(self) -> Iterator[None]:
        try:
            with FileLock(self.folder / ".lock", timeout=0):
                yield
        except Timeout:
            raise ValueError(f"another command is working on {self.folder}: wait for it") from None


@contextmanager
def read_json(path: Path) -> Iterator[Any]:
    """A file's content. Whatever shows that it has the wrong form is reported as damage."""
    try:
        yield json.loads(path.read_bytes())
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise ValueError(f"{path} is damaged ({error}): restore it from a backup") from None


def write_json(path: Path, content: Any) -> None:
    path.parent.mkdir(exist_ok=True)
    with replacing(path) as draft:
        draft.write_text(json.dumps(content), encoding="utf-8")
