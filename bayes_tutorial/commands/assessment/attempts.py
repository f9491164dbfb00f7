"""Turn one submitted file into a stored attempt. Its code is run only where a record is lacking."""

from dataclasses import replace
from typing import Any

from ...exercises.handing_in import FUNCTION
from .answer_file import MARKER, read_answer_file
from .attachments import attachment
from .folder import Task
from .handouts import described, function_key
from .notebook_work import read_notebook
from .results import ANSWER_FILE, ATTACHMENT, NOTEBOOK, Attempt, Trouble
from .running.executor import Executor
from .statuses import CELL_ERROR, CORRUPT, DIFFERS, OTHER_WORK, WRONG_NOTEBOOK
from .uploads import Upload
from .work import Work


def try_upload(
    upload: Upload,
    tasks: list[Task],
    earlier: list[Attempt],
    executor: Executor,
    rerun: bool,
    verify: bool,
) -> Attempt:
    """``verify`` runs even the code that has records. An ``earlier`` attempt may save the work."""
    old = next((each for each in earlier if each.digest and each.digest == upload.digest), None)
    if old is None:
        attempt = _read(upload, tasks, executor, verify)
        return (
            replace(attempt, is_addition=bool(earlier)) if attempt.kind == ATTACHMENT else attempt
        )
    old = replace(old, source=upload.source, file=str(upload.name), gone=False)
    if not rerun and _still_stands(old, executor, verify):
        return old
    again = _read(upload, tasks, executor, verify or old.verified)
    # Reading a file again must lose nothing: no answer that has a mark, and no judgement.
    again = replace(again, written=old.written | again.written, is_addition=old.is_addition)
    if set(again.unjudged) > set(old.unjudged) or (old.verified and not again.verified):
        return replace(old, written=again.written, code=again.code, extras=again.extras)
    return again


def _read(upload: Upload, tasks: list[Task], executor: Executor, verify: bool) -> Attempt:
    place = Attempt(upload.source, str(upload.name))
    try:
        content = upload.read()
        if not upload.holds_answers:
            written = {OTHER_WORK: attachment(upload.name.name, content)}
            return replace(
                place, digest=upload.digest, written=written, kind=ATTACHMENT, verified=verify
            )
        is_answer_file = MARKER.encode() in content[:200] or not upload.is_notebook
        work = (read_answer_file if is_answer_file else read_notebook)(content, tasks)
    except ValueError as error:
        return replace(place, troubles=[(CORRUPT, 0, str(error))])
    attempt = replace(
        place,
        digest=upload.digest,
        course=work.course,
        made_for=work.made_for,
        responses=work.recorded,
        written={name: answer for name, answer in work.written.items() if answer},
        code={name: source for name, source in work.code.items() if source},
        extras=work.extras,
        kind=NOTEBOOK if work.is_notebook else ANSWER_FILE,
    )
    attempt = _with_code_run(attempt, work, [t for t in tasks if t.keys], executor, verify)
    was_cut_short = any(status != CELL_ERROR for status, _, _ in attempt.troubles)
    if work.has_questions or attempt.responses or was_cut_short:
        return attempt
    trouble = (WRONG_NOTEBOOK, 0, "it holds none of the handout's exercises")
    return replace(attempt, troubles=[trouble], troubled=[], unjudged=[])


def _still_stands(old: Attempt, executor: Executor, verify: bool) -> bool:
    if (verify and not old.verified) or (old.unjudged and not executor.obstacle):
        return False
    return not old.troubles or old.limits == executor.allowance


def _with_code_run(
    attempt: Attempt, work: Work, tasks: list[Task], executor: Executor, verify: bool
) -> Attempt:
    lacking = [task.id for task in tasks if task.id not in work.recorded]
    if not (work.cells and tasks and (lacking or verify)):
        return replace(attempt, verified=verify)
    if executor.obstacle:
        return replace(attempt, unjudged=lacking)
    run = executor.run(work.cells, {task.id: described(task) for task in tasks})
    responses = run.responses | work.recorded
    troubled = [work.owners.get(cell, "") for _, cell, _ in run.troubles]
    troubles = run.troubles if work.is_notebook else list(map(_without_cell, run.troubles))
    for task in tasks if verify else []:
        # An answer file's typed answers come from no code, and a blank comes from none either.
        has_code = task.id in attempt.code and (work.is_notebook or function_key(task))
        again = run.responses.get(task.id, {})
        if has_code and task.id in work.recorded and _differ(task, work.recorded[task.id], again):
            responses[task.id] = again
            troubles.append((DIFFERS, 0, f"{task.id}: running it again gives other results"))
            troubled.append(task.id)
    return replace(
        attempt,
        responses=responses,
        troubles=troubles,
        troubled=troubled,
        limits=executor.allowance,
        verified=verify,
    )


def _differ(task: Task, recorded: dict[str, Any], again: dict[str, Any]) -> bool:
    """By more than two machines' rounding, which is what the key itself would allow."""
    if key := function_key(task):
        match recorded.get(FUNCTION), again.get(FUNCTION):
            case {"outcomes": list(outcomes), "borrowed": borrowed}, dict() as second:
                same = replace(key, right=outcomes, own_work=False).mark(second).is_right
                return recorded != again and not (same and borrowed == second.get("borrowed"))
        return key.mark(recorded.get(FUNCTION)).is_right != key.mark(again.get(FUNCTION)).is_right
    return any(
        key.mark(recorded.get(key.name)).state != key.mark(again.get(key.name)).state
        for key in task.keys
    )


def _without_cell(trouble: Trouble) -> Trouble:
    """An answer file's code is numbered by its question."""
    status, question, what = trouble
    return status, 0, f"question {question}: {what}" if question else what
