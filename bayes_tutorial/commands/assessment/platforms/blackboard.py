"""Blackboard: the Grade Center's download, and "Assignment File Download"."""

import re
from contextlib import suppress
from datetime import datetime

from . import headings
from .downloads import Stamp, Timing
from .export import Export, GradeColumn
from .table import Row, Table

COLUMN = re.compile(r"(?P<title>.*?) ?(\[(?P<about>[^\[\]]*)\])? ?\|\d+", re.DOTALL)
NOT_POINTS = re.compile(
    r"up to|最多|最高|percentage|letter|complete|text|百分比|字母|文本", re.IGNORECASE
)
TOTALS = ("Total", "Weighted Total", "Overall Grade", "总计", "加权总计")
UPLOAD = re.compile(
    r"[^/]+?_(?P<who>[^/]+?)_(attempt|尝试|嘗試|versuch|intento|tentative|tentativa|poging)_"
    r"(?P<time>\d{4}(-\d\d){5})(_|(?=\.\w+(/|$)))",
    re.IGNORECASE,
)
RECEIPT = re.compile(r".+_\d{4}(-\d\d){5}\.txt")


class Blackboard(Export):
    platform = "Blackboard"
    how_to_import = "In Blackboard's Grade Center, choose Work Offline and Upload."

    @staticmethod
    def wrote(table: Table) -> bool:
        has_columns = table.has("Last Access", "上次访问") or any(
            map(COLUMN.fullmatch, table.headings)
        )
        return has_columns and table.has(*headings.LOGIN)

    def is_student(self, row: Row) -> bool:
        return not row[self.login].endswith("_previewuser") and super().is_student(row)

    def grade_columns(self) -> list[GradeColumn]:
        columns = []
        for position, heading in enumerate(self.table.headings):
            if not (found := COLUMN.fullmatch(heading)) or found["title"] in TOTALS:
                continue
            if not NOT_POINTS.search(about := found["about"] or ""):
                maximum = re.search(r"\d[\d.,]*", about)
                columns.append(GradeColumn(position, found["title"], maximum[0] if maximum else ""))
        return columns


def stamp(path: str) -> Stamp | None:
    if not (found := UPLOAD.match(path)):
        return None
    timing = Timing()
    with suppress(ValueError):
        timing = Timing(datetime.strptime(found["time"], "%Y-%m-%d-%H-%M-%S"))
    # The assignment's name comes first, and it may hold underscores as a login may.
    words = found["who"].split("_")
    logins = tuple("_".join(words[start:]) for start in range(len(words)))
    return Stamp(path[found.end() :], words[-1], logins, timing=timing)
