"""Change some cells of an exported text file, and leave every other byte as it is."""

import codecs
import re

from .table import Table

SEPARATORS = {"commas": ",", "semicolons": ";", "tabs": "\t"}
# Unlike "utf-16", these keep the byte-order mark as a character, and so write it again.
BY_MARK = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


def with_cells(table: Table, column: int, texts: dict[int, str]) -> bytes:
    """``texts`` gives the column's new text for the rows that start on some lines."""
    encoding, _, separated_by = table.form.partition(", ")
    if separated_by not in SEPARATORS:
        raise ValueError(
            f"{table.source} is not text with commas or tabs, which is what platforms import. "
            "Export the gradebook as CSV or plain text"
        )
    content, separator = table.file.read_bytes(), SEPARATORS[separated_by]
    encoding = BY_MARK.get(content[:2], encoding)
    text = content.decode(encoding)
    starts = [0, *(found.end() for found in re.finditer(r"\r\n?|\n", text))]
    cell = rf'(?> *"(?:[^"]|"")*+" *|[^{separator}\r\n]*)'
    up_to_column = re.compile(rf"(?:{cell}{separator}){{{column}}}({cell})")
    pieces, done = [], 0
    for line, new in sorted(texts.items()):
        if not (found := up_to_column.match(text, starts[line - 1])):
            raise ValueError(
                f"{table.source}, line {line}: the row ends before the column "
                f"{table.headings[column]!r}. Export the gradebook again"
            )
        is_quoted = found[1].lstrip().startswith('"') or separator in new
        pieces += [text[done : found.start(1)], f'"{new}"' if is_quoted else new]
        done = found.end(1)
    return "".join([*pieces, text[done:]]).encode(encoding)
