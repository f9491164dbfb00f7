"""Show a report in a terminal, as text or as HTML. What users wrote is never read as markup."""

from collections.abc import Sequence
from html import escape
from io import StringIO

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table as RichTable
from rich.text import Text

from ..._support.table import Table
from ...files.cells import printable
from .report import Section

# So wide that rich neither folds a sentence nor trims a cell: the terminal does its own.
WIDTH = 100_000
# These classes keep Jupyter's and the book's typesetters from reading $…$ in a name as maths.
NO_MATHS = "tex2jax_ignore mathjax_ignore"


def print_report(sections: Sequence[Section], console: Console | None = None) -> None:
    console = console or Console(width=WIDTH)
    for index, section in enumerate(sections):
        style = "bold yellow" if section.urgent else "bold"
        console.print(Text("\n" * bool(index) + section.heading, style))
        for part in section.parts:
            if isinstance(part, Table):
                console.print(Padding.indent(_drawn(part), 2))
            else:
                console.print(Text(f"  {printable(part)}".rstrip()))


def as_text(sections: Sequence[Section]) -> str:
    text = StringIO()
    plain = Console(
        file=text, width=WIDTH, color_system=None, force_jupyter=False, legacy_windows=False
    )
    print_report(sections, plain)
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines())


def as_html(sections: Sequence[Section]) -> str:
    return (
        f'<div class="{NO_MATHS}" style="font-size: 14px">{"".join(map(_section, sections))}</div>'
    )


def _drawn(table: Table) -> RichTable:
    drawn = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for position, name in enumerate(table.header):
        drawn.add_column(Text(printable(name)), justify="right" if position else "left")
    for row in table.rows:
        drawn.add_row(*(Text(printable(cell)) for cell in row))
    return drawn


def _section(section: Section) -> str:
    # The styles are inline, since a notebook has no style sheet of ours.
    edge = "#E69F00" if section.urgent else "#8A8A8A55"
    return (
        f"<details{'' if section.folded else ' open'} "
        f'style="margin: 0.6em 0; padding-left: 0.5em; border-left: 4px solid {edge}">'
        f'<summary style="display: list-item; cursor: pointer">'
        f"<strong>{escape(section.heading)}</strong></summary>"
        f"{''.join(_part(part) for part in section.parts if part)}</details>"
    )


def _part(part: str | Table) -> str:
    if isinstance(part, str):
        indent = "1.2em" if part.startswith(" ") else "0"
        style = f"margin: 0.2em 0 0.2em {indent}; overflow-wrap: anywhere"
        return f'<p style="{style}">{escape(printable(part.strip()))}</p>'
    header, *rows = ([printable(cell) for cell in row] for row in [part.header, *part.rows])
    table = Table(header, rows)._repr_html_()
    return f'<div tabindex="0" style="overflow-x: auto; max-width: fit-content">{table}</div>'
