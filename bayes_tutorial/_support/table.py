"""A small table of text that shows well in a terminal, a notebook and a page."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape


@dataclass(frozen=True, repr=False)
class Table:
    """A header, rows whose first cell names them, and a caption."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    caption: str = ""

    def __repr__(self) -> str:
        lines = [self.header, *self.rows]
        first, *widths = (max(map(len, column)) for column in zip(*lines, strict=True))
        text = [
            "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in lines
        ]
        return "\n".join([*text, self.caption]).rstrip()

    def _repr_html_(self) -> str:
        def cells(tag: str, texts: Sequence[str], scope: str = "") -> str:
            scope = scope and f' scope="{scope}"'
            return "".join(f"<{tag}{scope}>{escape(text)}</{tag}>" for text in texts)

        caption = cells("caption", [self.caption] if self.caption else [])
        body = "".join(
            f"<tr>{cells('th', row[:1], 'row')}{cells('td', row[1:])}</tr>" for row in self.rows
        )
        return (
            f'<table class="bayes-table">{caption}'
            f"<thead><tr>{cells('th', self.header, 'col')}</tr></thead>"
            f"<tbody>{body}</tbody></table>"
        )


class ShowsAsTable:
    """A result that prints and displays as its ``table()``."""

    def table(self) -> Table:
        raise NotImplementedError

    def __repr__(self) -> str:
        return repr(self.table())

    def _repr_html_(self) -> str:
        return self.table()._repr_html_()
