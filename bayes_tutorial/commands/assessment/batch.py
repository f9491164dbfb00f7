"""Take in a whole class's submissions, several students at a time."""

from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from pathlib import Path, PurePosixPath

import psutil
from joblib import cpu_count
from tqdm import tqdm

from .arrivals import Arrival, with_history
from .attempts import try_upload
from .folder import Course
from .marks import Marks
from .owners import Owners
from .results import merged, store_attempts, stored_attempts
from .roster import Student
from .running.executor import Executor
from .running.supervisor import Limits
from .scoring import grade_of
from .unmatched import Unmatched, batch_under_way, unmatched_of
from .uploads import Upload, uploads_in


def run_batch(
    course: Course, source: Path, executor: Executor, jobs: int | None, rerun: bool, verify: bool
) -> None:
    """Store a result for each student."""
    if course.folder.resolve().is_relative_to(source.resolve()):
        raise ValueError(f"{source} holds the course itself. Put the submissions in a folder apart")
    if verify and executor.obstacle:
        raise ValueError(
            f"--verify runs students' code, which can't be isolated. {executor.obstacle}"
        )

    def take_in(student: Student, files: list[Upload]) -> None:
        tasks, earlier = course.tasks(student), stored_attempts(course, student)
        work = [each for each in files if not owners.is_platforms_own(_as_uploaded(owners, each))]
        own = work or files[:1]
        new = [try_upload(each, tasks, earlier, executor, rerun, verify) for each in own]
        if course.format == 1:
            store_attempts(course, student, merged(earlier, new, uploads[0].source, seen))
            return
        timings = [owners.timing(_as_uploaded(owners, each)) for each in own]
        grade = grade_of(course, student, marks) if new and marks.entered else None
        new = [arrival.of(*pair, grade, earlier) for pair in zip(new, timings, strict=True)]
        store_attempts(course, student, with_history(earlier, new, uploads[0].source, seen))

    marks, arrival = Marks(course), Arrival.now(source)
    with uploads_in(source, [student.name for student in course.students]) as uploads:
        owners = Owners(course.students, uploads)
        owned, unmatched = _sorted_by_owner(owners, uploads)
        seen = {upload.digest for upload in uploads}
        with batch_under_way(course, uploads[0].source, seen, unmatched):
            pool = ThreadPoolExecutor(jobs or jobs_that_fit(executor.limits))
            try:
                runs = [pool.submit(take_in, each, owned[each]) for each in course.students]
                for run in tqdm(as_completed(runs), total=len(runs)):
                    run.result()
            finally:
                executor.stop.set()
                pool.shutdown(cancel_futures=True)


def jobs_that_fit(limits: Limits) -> int:
    """joblib's count heeds a container's quota and the cores that this process may use."""
    room = psutil.virtual_memory().available // (limits.megabytes * 10**6)
    return max(1, min(cpu_count(), room))


def _sorted_by_owner(
    owners: Owners, uploads: list[Upload]
) -> tuple[dict[Student, list[Upload]], list[Unmatched]]:
    owned, unmatched = defaultdict(list), []
    for upload in uploads:
        try:
            owned[owners.of(_as_uploaded(owners, upload))].append(upload)
        except ValueError as error:
            if not owners.is_platforms_own(upload.name):
                unmatched.append(unmatched_of(upload, str(error)))
    return owned, unmatched


def _as_uploaded(owners: Owners, upload: Upload) -> PurePosixPath:
    """Inside a student's zip the names are the student's, and could claim any owner or time."""
    for path in upload.enclosing_zips:
        with suppress(ValueError):
            owners.of(path)
            return path
    return upload.name
