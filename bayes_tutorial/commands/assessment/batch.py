"""Run a whole class's submissions, several at a time."""

import os
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from pathlib import Path
from threading import Event

import psutil
from tqdm import tqdm

from .folder import Course, read_json, write_json
from .owners import Owners
from .results import merged, store_attempts, stored_attempts, try_upload
from .roster import Student
from .running.sandbox import check_isolation
from .running.supervisor import Limits
from .submission import Submission
from .uploads import Upload, uploads_in

UNMATCHED_FILE = "unmatched.json"
"""Written last, so it also shows that the latest batch was finished."""


def run_batch(course: Course, source: Path, limits: Limits, jobs: int | None, rerun: bool) -> None:
    """Store a result for each student."""
    if course.folder.resolve().is_relative_to(source.resolve()):
        raise ValueError(f"{source} holds the course itself. Put the submissions in a folder apart")
    if limits.isolated:
        check_isolation([course.folder, source])
    stop = Event()

    def run_student(student: Student, files: list[Upload]) -> None:
        tasks, earlier = course.tasks(student), stored_attempts(course, student)
        notebooks = [each for each in files if each.is_notebook] or files[:1]
        new = [
            try_upload(each, tasks, [] if rerun else earlier, limits, stop) for each in notebooks
        ]
        store_attempts(course, student, merged(earlier, new, uploads[0].source, seen))

    with uploads_in(source) as uploads:
        owned, unmatched = _sorted_by_owner(course, uploads)
        seen = {upload.digest for upload in uploads if upload.is_notebook}
        (course.folder / UNMATCHED_FILE).unlink(missing_ok=True)
        pool = ThreadPoolExecutor(jobs or _jobs_that_fit(limits))
        try:
            runs = [pool.submit(run_student, each, owned[each]) for each in course.students]
            for run in tqdm(as_completed(runs), total=len(runs)):
                run.result()
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)
    write_json(course.folder / UNMATCHED_FILE, unmatched)


def unmatched_files(course: Course) -> dict[str, str]:
    """Each file of the latest batch that has no owner, with the reason."""
    with read_json(course.folder / UNMATCHED_FILE) as stored:
        return dict(stored)


def _sorted_by_owner(
    course: Course, uploads: list[Upload]
) -> tuple[dict[Student, list[Upload]], dict[str, str]]:
    owners, owned, unmatched = Owners(course.students), defaultdict(list), {}
    for upload in uploads:
        try:
            owned[owners.of(upload.name)].append(upload)
        except ValueError as error:
            unmatched[str(upload.name)] = f"{error}. {_advice(upload)}"
    return owned, unmatched


def _advice(upload: Upload) -> str:
    with suppress(ValueError):
        if made_for := Submission.read(upload.read()).made_for:
            return f"It says that it was made for {made_for}: if so, name it after that id"
    return "Name it after its student's id"


def _jobs_that_fit(limits: Limits) -> int:
    room = psutil.virtual_memory().available // (limits.megabytes * 10**6)
    return max(1, min(os.cpu_count() or 1, room))
