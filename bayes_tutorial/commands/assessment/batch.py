"""Take in a whole class's submissions, several students at a time."""

from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

import psutil
from joblib import cpu_count
from tqdm import tqdm

from .attempts import try_upload
from .folder import Course
from .owners import Owners
from .results import merged, store_attempts, stored_attempts
from .roster import Student
from .running.executor import Executor
from .running.supervisor import Limits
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
        own = [each for each in files if not each.is_receipt] or files[:1]
        new = [try_upload(each, tasks, earlier, executor, rerun, verify) for each in own]
        store_attempts(course, student, merged(earlier, new, uploads[0].source, seen))

    with uploads_in(source) as uploads:
        owned, unmatched = _sorted_by_owner(course, uploads)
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
    course: Course, uploads: list[Upload]
) -> tuple[dict[Student, list[Upload]], list[Unmatched]]:
    owners, owned, unmatched = Owners(course.students), defaultdict(list), []
    for upload in uploads:
        try:
            owned[owners.of(upload.name)].append(upload)
        except ValueError as error:
            unmatched.append(unmatched_of(upload, str(error)))
    return owned, unmatched
