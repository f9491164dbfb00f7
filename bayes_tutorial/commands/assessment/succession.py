"""Which of a student's files came after which. A time inside a file or a zip is never used."""

from .folder import Course
from .lateness import handed_in_at
from .results import Attempt
from .work import is_blank


def not_superseded(course: Course, history: list[Attempt]) -> list[Attempt]:
    """Several files with answers remain if their order is unknown, or one adds to another."""
    usable = [each for each in history if each.is_usable]
    attachments = [each for each in history if each.is_attachment]

    def supersedes(new: Attempt, old: Attempt) -> bool:
        if not _is_later(course, new, old):
            return False
        if new.is_attachment:
            return old.is_attachment and new.file == old.file
        if old.is_attachment:
            # Someone who mends an answer may well not send their photos again.
            brings_its_own = any(_came_together(new, each) for each in attachments)
            return new.is_timed and brings_its_own and not _came_together(new, old)
        # Someone may do part in the page and part in a notebook, and send one after the other.
        return new.kind == old.kind or not _answered(old) - _answered(new)

    standing = [old for old in history if not any(supersedes(new, old) for new in usable)]
    return standing or history


def going_with(course: Course, chosen: Attempt, history: list[Attempt]) -> list[Attempt]:
    """That file and its attachments, as if no other answers had been handed in."""
    others = [each for each in history if each.has_answers and each.digest != chosen.digest]

    def belongs(attachment: Attempt) -> bool:
        later = (each for each in others if _is_later(course, each, chosen))
        came_later = any(_came_together(each, attachment) for each in later)
        return _came_together(chosen, attachment) or not came_later

    attachments = [each for each in history if each.is_attachment and belongs(each)]
    return not_superseded(course, [chosen, *attachments])


def _is_later(course: Course, new: Attempt, old: Attempt) -> bool:
    """False also where that is unknown."""
    new_time, old_time = handed_in_at(course, new), handed_in_at(course, old)
    if new_time and old_time and new_time != old_time:
        return new_time > old_time
    if new.order is not None and old.order is not None and new.order != old.order:
        return new.order > old.order
    if new.source == old.source:
        took_its_place = old.gone and (not new.gone or new.first_read > old.first_read)
        return took_its_place and new.saved >= old.saved
    if new.is_timed != old.is_timed or not (new.saved and old.saved):
        return False
    # Copying can change a download's date, and old ones get graded again, so both must agree.
    return new.saved >= old.saved and new.first_read > old.first_read


def _came_together(one: Attempt, other: Attempt) -> bool:
    return (one.source, one.saved, one.submitted) == (other.source, other.saved, other.submitted)


def _answered(attempt: Attempt) -> set[str]:
    given = {
        id for id, parts in attempt.responses.items() if not all(map(is_blank, parts.values()))
    }
    return given | set(attempt.written)
