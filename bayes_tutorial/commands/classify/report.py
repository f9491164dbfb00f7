"""The results as a student reads them in a terminal."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path

import numpy as np
from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table as RichTable
from rich.text import Text

from ..._support.table import Table
from ..._support.wording import counted
from ...files.cells import printable
from .analysis import Analysis, Decisions, Score

ALL_ROWS_UP_TO, FIRST_ROWS = 300, 20
MOST_FEATURES_ACROSS = 6

Section = tuple[str, Sequence[str | Table]]


def print_report(analysis: Analysis, written: Sequence[Path] = ()) -> None:
    """Users' text goes in as ``Text``, which rich does not read as markup."""
    # So wide that rich neither folds a sentence nor trims a cell: the terminal does its own.
    console = Console(width=100_000)
    for index, (heading, parts) in enumerate(_sections(analysis, written)):
        style = "bold yellow" if heading == "Warnings" else "bold"
        console.print(Text("\n" * bool(index) + heading, style))
        for part in parts:
            if isinstance(part, Table):
                console.print(Padding.indent(_drawn(part), 2))
            else:
                console.print(Text(f"  {printable(part)}".rstrip()))


def _drawn(table: Table) -> RichTable:
    drawn = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for position, name in enumerate(table.header):
        drawn.add_column(Text(printable(name)), justify="right" if position else "left")
    for row in table.rows:
        drawn.add_row(*(Text(printable(cell)) for cell in row))
    return drawn


def _sections(analysis: Analysis, written: Sequence[Path]) -> Iterator[Section]:
    queries, held_out = analysis.queries, analysis.held_out
    yield "Training data", analysis.training.summary()
    if queries and queries.rows.readings:
        yield "Test data", queries.rows.summary()
    yield "Model", [*_model(analysis), *_costs(analysis)]
    if queries:
        yield "Decisions", list(_decisions(queries))
        yield "Result on the test data" if queries.score else "Risk", list(_result(queries))
    if held_out:
        if not queries:
            yield "Decisions, each by a model fitted without that row", list(_decisions(held_out))
        folds = analysis.folds
        method = "leave-one-out" if folds == len(held_out.decided) else f"{folds}-fold"
        opening = f"There is no test file, so this is {method} cross-validation."
        yield "Cross-validated error", [opening, *_result(held_out)]
    if written:
        yield "Files written", list(map(str, written))
    if analysis.warnings:
        yield "Warnings", analysis.warnings


def _model(analysis: Analysis) -> Iterator[str | Table]:
    model, features = analysis.model, analysis.used_features
    divisor = "unbiased" if model.ddof else "maximum-likelihood"
    shrunk = f", with shrinkage {model.shrinkage:g}" if model.shrinkage else ""
    source = {None: "from the class counts", "equal": "equal"}
    priors = source[model.priors] if model.priors in (None, "equal") else "as given"
    yield f"Normal classes with {model.covariance} covariance ({divisor} estimates{shrunk})."
    yield f"The priors are {priors}."

    names, means, deviations, correlations = zip(*analysis.moments(), strict=True)
    rows = [
        ["rows", *(str(len(members)) for members in analysis.training.members)],
        ["prior", *(f"{prior:.4f}" for prior in model.priors_)],
    ]
    for k, feature in enumerate(features):
        rows.append([f"μ  {feature}", *(_figure(mean[k]) for mean in means)])
        rows.append([f"σ  {feature}", *(_figure(std[k]) for std in deviations)])
    rows += [
        [f"ρ  {features[i]}, {features[j]}", *(f"{rho[i, j]:z.3f}" for rho in correlations)]
        for i, j in combinations(range(min(len(features), MOST_FEATURES_ACROSS)), 2)
    ]
    yield from ("", Table(["quantity", *(f"class {name}" for name in names)], rows))
    if len(features) > MOST_FEATURES_ACROSS:
        yield f"ρ is shown for the first {MOST_FEATURES_ACROSS} features. --json gives all."


def _costs(analysis: Analysis) -> Iterator[str | Table]:
    classes, model = analysis.training.classes, analysis.model
    yield ""
    if model.loss is None:
        yield "Every mistake costs 1."
    else:
        yield Table(
            ["loss", *(f"truly {name}" for name in classes)],
            [
                [f"decide {name}", *(f"{cost:g}" for cost in row)]
                for name, row in zip(classes, model.loss_, strict=True)
            ],
        )
    if analysis.reject_cost is not None:
        yield f"Rejecting a row costs {analysis.reject_cost:g}."


def _decisions(decisions: Decisions) -> Iterator[str | Table]:
    sample, total = decisions.rows, len(decisions.decided)
    shown = total if total <= ALL_ROWS_UP_TO else FIRST_ROWS
    features = sample.features if len(sample.features) <= MOST_FEATURES_ACROSS else []
    names, wrong, rows = [*sample.classes, "(reject)"], decisions.wrong, []
    for row, decided in enumerate(decisions.decided[:shown]):
        place = sample.place(row)
        cells = [
            place if len(sample.readings) > 1 else place.rpartition(", ")[2],
            *(
                "–" if np.isnan(value) else f"{value:.10g}"
                for value in sample.X[row, : len(features)]
            ),
            *(f"{posterior:.4f}" for posterior in decisions.posteriors[row]),
            names[decided],
        ]
        if decisions.score:
            cells += [sample.y[row] or "–", "wrong" * bool(wrong[row])]
        rows.append(cells)
    header = ["row", *features, *(f"P({name} | x)" for name in sample.classes), "decision"]
    yield Table([*header, "truth", ""] if decisions.score else header, rows)
    if shown < total:
        tally = zip(names, np.bincount(decisions.decided), strict=False)
        counts = ", ".join(f"{name} {count:,}" for name, count in tally if count)
        yield f"… and {total - shown:,} more rows, which --out FILE writes. In all: {counts}."


def _result(decisions: Decisions) -> Iterator[str | Table]:
    if not (score := decisions.score):
        yield f"If the model is right, a decision costs {decisions.expected_risk:.4f} on average."
        return
    if score.interval:
        table = score.confusion.table()
        rejected = [["reject", *map(str, score.rejected)]] if score.rejected.any() else []
        yield from (Table(table.header, [*table.rows, *rejected]), "")
    yield _error(score)
    yield f"Risk: {score.risk:.4f}, the mean cost of a row."


def _error(score: Score) -> str:
    counts, rejected = score.confusion, int(score.rejected.sum())
    if not score.interval:
        return "Error: none to count, since every row was rejected."
    low, high = score.interval
    aside = f" That leaves aside {counted(rejected, 'rejected row')}." * bool(rejected)
    return (
        f"Error: {counts.errors:,} of {counts.total:,} wrong, {counts.error_rate:.1%} "
        f"(95% interval {low:.1%} to {high:.1%}).{aside}"
    )


def _figure(value: float) -> str:
    """Five significant figures, and never fewer than the whole part has."""
    return f"{value:.0f}" if 1e4 <= abs(value) < 1e15 else f"{value:#.5g}"
