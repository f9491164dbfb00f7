"""Keep what is handed in among a notebook's outputs, with the cells whose source made it."""

import hashlib
import json
import symtable
import sys
import time
from collections.abc import Callable, Iterator
from functools import lru_cache
from types import ModuleType
from typing import Any, Self

RECORD_MIME = "application/vnd.bayes-tutorial.record"


def source_digest(source: str) -> str:
    """Stands for a cell's source, whatever an editor does to its line ends and blank lines."""
    lines = [line.rstrip() for line in source.splitlines() if line.strip()]
    return hashlib.sha256("\n".join(lines).encode(errors="replace")).hexdigest()[:16]


class Recorder:
    """For one call of ``hand_in`` in an IPython kernel."""

    def __init__(self, shell: Any) -> None:
        self.shell = shell
        self.cell = len(shell.history_manager.input_hist_raw) - 1

    @classmethod
    def of_this_cell(cls) -> Self | None:
        """None outside a notebook. IPython is never imported, since the page has none."""
        shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
        return cls(shell) if hasattr(shell, "kernel") else None

    def record(self, exercise: str, responses: dict[str, Any], text: str) -> None:
        """Show ``text``, with the record behind it. Its first source is the cell that handed in."""
        history = self.shell.history_manager
        cells = _needed_by(self.cell, history.input_hist_parsed)
        record: dict[str, Any] = {
            "exercise": exercise,
            "responses": responses,
            "sources": [source_digest(history.input_hist_raw[cell]) for cell in cells],
            "time": time.time(),
        }
        if self._uses_other_cells():
            # A magic or a change in place hides where a value came from, so list all that has run.
            record["ran"] = sorted(set(map(source_digest, history.input_hist_raw)))
        # As text, since a notebook's own JSON can hold neither NaN nor infinity.
        self.shell.display_pub.publish({"text/plain": text, RECORD_MIME: json.dumps(record)})

    def _uses_other_cells(self) -> bool:
        own, used = _names(self.shell.history_manager.input_hist_parsed[self.cell])
        names = (used - own - {"hand_in"}) & self.shell.user_ns.keys()
        return not all(isinstance(self.shell.user_ns[name], ModuleType) for name in names)

    def once_defined(self, name: str, action: Callable[[], None]) -> None:
        """Act after the first cell that defines ``name``."""

        def after_a_cell(_result: Any) -> None:
            if name in self.shell.user_ns:
                self.shell.events.unregister("post_run_cell", after_a_cell)
                action()

        self.shell.events.register("post_run_cell", after_a_cell)


def _needed_by(cell: int, history: list[str]) -> list[int]:
    """The cell, and those that last gave a value to a name that it uses, directly or not."""
    last_set = {name: k for k, source in enumerate(history) for name in _names(source)[0]}
    needed = [cell]
    for each in needed:
        own, used = _names(history[each])
        needed += {last_set[name] for name in used - own if name in last_set} - set(needed)
    return needed


@lru_cache(maxsize=4096)
def _names(source: str) -> tuple[frozenset[str], frozenset[str]]:
    """The global names that a cell assigns, and those that it uses. An import is no assignment."""
    try:
        module = symtable.symtable(source, "<cell>", "exec")
    except (SyntaxError, ValueError):
        return frozenset(), frozenset()
    assigned = (each.get_name() for each in module.get_symbols() if each.is_assigned())
    return frozenset(assigned), frozenset(_globals_used(module))


def _globals_used(scope: symtable.SymbolTable) -> Iterator[str]:
    for symbol in scope.get_symbols():
        if symbol.is_referenced() and symbol.is_global():
            yield symbol.get_name()
    for inner in scope.get_children():
        yield from _globals_used(inner)
