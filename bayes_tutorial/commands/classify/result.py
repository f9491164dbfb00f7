"""What ``classify_files`` returns."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import pandas as pd

from ...files import write_table
from . import export
from .analysis import Analysis
from .report import Section, sections
from .showing import as_html, as_text

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Result:
    """A run of the lab. It prints as the report, and shows as the report in a notebook.

    ``model`` is the fitted ``NormalBayes``. ``training`` and ``test`` are the rows that were read,
    and ``warnings`` lists what the report warns of.
    """

    def __init__(self, analysis: Analysis, written: Sequence[Path] = ()) -> None:
        self._analysis, self._written = analysis, written
        self.model, self.training = analysis.model, analysis.training
        self.test = analysis.queries.rows if analysis.queries else None
        self.warnings = analysis.warnings

    @classmethod
    def saved(
        cls, analysis: Analysis, out: Path | None, plot: Path | None, roc: Path | None
    ) -> Self:
        """The result, once the files that were asked for are written."""
        if plot or roc:
            from .picture import draw_regions, draw_roc, save_picture

            # The curves go first, since they alone can turn out to be impossible.
            for draw, path in [(draw_roc, roc), (draw_regions, plot)]:
                if path:
                    analysis.warnings.extend(save_picture(draw, analysis, path))
        if out:
            write_table(export.as_table(analysis.decisions), out)
        return cls(analysis, [path for path in (out, plot, roc) if path])

    def plot_roc(self, ax: Axes | None = None) -> Axes:
        """Draw the ROC curves of the table of features and priors."""
        from .picture import draw_roc, show_picture

        return show_picture(draw_roc, self._analysis, ax)

    def plot_regions(self, ax: Axes | None = None) -> Axes:
        """Draw the decision regions, with the training rows and the test rows."""
        from .picture import draw_regions, show_picture

        return show_picture(draw_regions, self._analysis, ax)

    def to_frame(self) -> pd.DataFrame:
        """Every decision with its posteriors, as ``out`` writes them."""
        return export.as_table(self._analysis.decisions)

    def to_dict(self) -> dict[str, Any]:
        """Every number at full precision, as the command's JSON gives them."""
        return export.as_object(self._analysis)

    def sections(self) -> list[Section]:
        return list(sections(self._analysis, self._written))

    def __repr__(self) -> str:
        return as_text(self.sections())

    def _repr_html_(self) -> str:
        return as_html(self.sections())
