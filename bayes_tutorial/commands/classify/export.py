"""The results as data: a JSON object, and a table of predictions."""

from typing import Any

import numpy as np
import pandas as pd

from ...files.sample import Reading
from .analysis import Analysis, Decisions, Score
from .lab_table import LabTable


def as_object(analysis: Analysis) -> dict[str, Any]:
    """Everything that the report says, at full precision."""
    training, queries, model = analysis.training, analysis.queries, analysis.model
    readings = [*training.readings, *(queries.rows.readings if queries else [])]
    return {
        "classes": training.classes,
        **_outcome(queries),
        "cross_validation": analysis.held_out
        and {"folds": analysis.folds, **_outcome(analysis.held_out)},
        "features": analysis.used_features,
        "covariance": model.covariance,
        "priors": model.priors_.tolist(),
        "loss": model.loss_.tolist(),
        "reject_cost": analysis.reject_cost,
        "parameters": {
            name: {"mean": mean.tolist(), "std": std.tolist(), "correlation": rho.tolist()}
            for name, mean, std, rho in analysis.moments()
        },
        "lab_table": analysis.table and _lab_table(analysis.table),
        "files": [_file(reading) for reading in readings],
        "warnings": analysis.warnings,
    }


def as_table(decisions: Decisions) -> pd.DataFrame:
    """A row for each decision, beside what its file said. A rejected row's decision is empty."""
    rows = decisions.rows
    columns: list[tuple[str, Any]] = []
    if len(rows.readings) > 1:
        sources = [reading.source for reading in rows.readings]
        counts = [len(reading.lines) for reading in rows.readings]
        columns.append(("file", np.array(sources, dtype=object).repeat(counts)))
    if rows.readings:
        columns.append(("line", np.concatenate([reading.lines for reading in rows.readings])))
    columns += [*_other_columns(rows.readings), *zip(rows.features, rows.X.T, strict=True)]
    if decisions.score:
        columns.append(("truth", rows.y))
    columns.append(("decision", decisions.labels))
    columns += zip((f"P({name})" for name in rows.classes), decisions.posteriors.T, strict=True)
    # By position, since a user's column may share a name with one of ours.
    table = pd.DataFrame({position: values for position, (_, values) in enumerate(columns)})
    return table.set_axis([name for name, _ in columns], axis="columns")


def _other_columns(readings: list[Reading]) -> list[tuple[str, Any]]:
    """What else the files say of each row, such as a name."""
    frames = [
        pd.DataFrame(one.other_cells, range(len(one.lines)), dtype=object) for one in readings
    ]
    joined = pd.concat(frames) if frames else pd.DataFrame()
    return [(str(title), cells.to_numpy()) for title, cells in joined.items()]


def _outcome(decisions: Decisions | None) -> dict[str, Any]:
    lines = [reading.lines.tolist() for reading in decisions.rows.readings] if decisions else []
    return {
        "predictions": decisions.labels if decisions else [],
        "posteriors": decisions.posteriors.tolist() if decisions else [],
        "lines": [line for of_file in lines for line in of_file],
        **_scores(decisions.score if decisions else None),
    }


def _scores(score: Score | None) -> dict[str, Any]:
    return {
        "errors": score and score.confusion.errors,
        "error_rate": score.confusion.error_rate if score and score.interval else None,
        "error_interval": score and score.interval,
        "confusion": score and score.confusion.counts.tolist(),
        "rejected": score and score.rejected.tolist(),
        "risk": score and score.risk,
    }


def _lab_table(table: LabTable) -> dict[str, Any]:
    return {
        "cross_validated": table.cross_validated,
        "rows": table.rows,
        "priors": table.priors.tolist(),
        "models": [
            {
                "features": trial.features,
                "covariance": trial.covariance,
                "errors": trial.errors,
                "error_rates": [errors / table.rows for errors in trial.errors],
                "roc": [
                    {
                        "positive": curve.positive,
                        "area": curve.area,
                        "false_alarm": curve.false_alarm.tolist(),
                        "detection": curve.detection.tolist(),
                    }
                    for curve in trial.curves
                ],
            }
            for trial in table.trials
        ],
    }


def _file(reading: Reading) -> dict[str, Any]:
    return {
        "name": reading.source,
        "rows": len(reading.lines),
        "features": [column.title for column in reading.features],
        "unused": [column.title for column in reading.unused],
        "left_out": reading.left_out,
        "notes": reading.notes,
    }
