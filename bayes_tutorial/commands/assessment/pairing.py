"""Find a course's students in another list, which may know them by other numbers."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, replace

from .platforms.headings import letters
from .roster import Student, caseless

Keys = Callable[[Student], Iterable[str]]


def paired(known: Sequence[Student], listed: Sequence[Student]) -> dict[int, Student]:
    """The known student for each position in ``listed`` that is surely theirs."""
    pairs: dict[int, Student] = {}
    for keys, agree in SUREST_FIRST:
        ours, taken = _by_key(known, keys), set(pairs.values())
        for key, positions in _by_key(listed, keys).items():
            if len(positions) == len(ours.get(key, ())) == 1:
                position, student = positions[0], known[ours[key][0]]
                if (
                    position not in pairs
                    and student not in taken
                    and agree(student, listed[position])
                ):
                    pairs[position] = student
                    taken.add(student)
    return pairs


def updated(known: list[Student], roster: list[Student]) -> tuple[list[Student], list[Student]]:
    """The known students with the numbers that a newer class list gives, and those who are new."""
    pairs = paired(known, roster)
    newer = {student: roster[position] for position, student in pairs.items()}
    new = [student for position, student in enumerate(roster) if position not in pairs]
    ids = {caseless(student.id) for student in known}
    unpaired_names = {name for student in known if student not in newer for name in names(student)}
    for student in new:
        is_namesake = _has_no_own_id(student) and names(student) & unpaired_names
        if is_namesake or caseless(student.id) in ids:
            raise ValueError(
                f"the class list does not show whether {student.name} ({student.id}) is in the "
                "course already. First add a list with both student numbers and e-mail addresses"
            )
    return [_with_numbers(student, newer.get(student, student)) for student in known], new


def names(student: Student) -> set[str]:
    return {letters(student.name), letters(student.other_name)} - {""}


def _with_numbers(student: Student, newer: Student) -> Student:
    given = {field: value for field, value in asdict(newer).items() if value}
    name = student.name or newer.name
    forms = [student.other_name, newer.name, newer.other_name]
    other = next((form for form in forms if letters(form) not in ("", letters(name))), "")
    return replace(student, **given | {"id": student.id, "name": name, "other_name": other})


def _by_key(students: Sequence[Student], keys: Keys) -> dict[str, list[int]]:
    positions = defaultdict(list)
    for position, student in enumerate(students):
        for key in {caseless(key) for key in keys(student) if key}:
            positions[key].append(position)
    return positions


def _has_no_own_id(student: Student) -> bool:
    """Moodle numbers its participants afresh in each assignment."""
    return student.id == student.moodle_participant


def _accounts(student: Student) -> Iterator[str]:
    yield from (student.number, student.email, student.login)
    if not _has_no_own_id(student):
        yield student.id


def _named_canvas_ids(student: Student) -> Iterator[str]:
    """An older course may have Canvas's numbers for its ids."""
    return (f"{student.canvas_id or student.id} {name}" for name in names(student))


def _ids_agree(one: Student, other: Student) -> bool:
    """A participant's number may be someone else's student number."""
    return _has_no_own_id(one) == _has_no_own_id(other) or bool(names(one) & names(other))


def _numbers_agree(one: Student, other: Student) -> bool:
    return not (one.number and other.number) or caseless(one.number) == caseless(other.number)


def _only_names_tell(one: Student, other: Student) -> bool:
    """As between a registrar's list and Moodle's worksheet, which share nothing else."""
    return (_has_no_own_id(one) or _has_no_own_id(other)) and not (one.email and other.email)


SUREST_FIRST: list[tuple[Keys, Callable[[Student, Student], bool]]] = [
    (lambda student: [student.id], _ids_agree),
    (lambda student: [student.canvas_id], _numbers_agree),
    (lambda student: [student.moodle_participant], _numbers_agree),
    (_accounts, _numbers_agree),
    (_named_canvas_ids, _numbers_agree),
    (names, _only_names_tell),
]
