"""The one table that ``make bench`` prints."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rich.console import Console
from rich.table import Table


class Row(NamedTuple):
    """``ratio`` compares us with the peer, in the sense that ``target`` states."""

    work: str
    peer: str
    ratio: float
    target: str
    met: bool
    detail: str = ""


def spread(values: Sequence[float], unit: str) -> str:
    return f"{min(values):.3g} to {max(values):.3g} {unit}"


def show(rows: Iterable[Row]) -> None:
    table = Table("Work", "Peer", "Ratio", "Target", "Met", "Detail", box=None)
    for work, peer, ratio, target, met, detail in rows:
        table.add_row(work, peer, f"{ratio:.2f}", target, "yes" if met else "NO", detail)
    Console(markup=False).print(table)
