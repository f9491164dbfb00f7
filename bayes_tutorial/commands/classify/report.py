"""What the report says, as sections of sentences and tables. ``showing.py`` displays them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

import numpy as np

from ..._support.spelling import option, spelt
from ..._support.table import Table
from ..._support.wording import counted, listed
from .analysis import Analysis, Decisions, Score
from .lab_table import FAVOURED_PRIOR, LabTable, Trial

ALL_ROWS_UP_TO, FIRST_ROWS = 300, 20
MOST_FEATURES_ACROSS = 6


@dataclass(frozen=True)
class Section:
    heading: str
    parts: Sequence[str | Table]
    folded: bool = False
    """Where that is possible, it is closed until the reader opens it."""
    urgent: bool = False


def sections(analysis: Analysis, written: Sequence[Path]) -> Iterator[Section]:
    queries, held_out = analysis.queries, analysis.held_out
    yield Section("Training data", analysis.training.summary())
    if queries and queries.rows.readings:
        yield Section("Test data", queries.rows.summary())
    yield Section("Model", [*_model(analysis), *_costs(analysis)])
    if queries:
        # Without labels, the decisions are all that the user came for.
        yield Section("Decisions", list(_decisions(queries)), folded=bool(queries.score))
        heading = "Result on the test data" if queries.score else "Risk"
        yield Section(heading, list(_result(queries)))
    if held_out:
        if not queries:
            heading = "Decisions, each by a model fitted without that row"
            yield Section(heading, list(_decisions(held_out)), folded=True)
        opening = f"There is no test file, so this is {_method(analysis)} cross-validation."
        yield Section("Cross-validated error", [opening, *_result(held_out)])
    if analysis.table:
        yield Section("Features and priors", list(_features_and_priors(analysis, analysis.table)))
    if written:
        yield Section("Files written", list(map(str, written)))
    if analysis.warnings:
        yield Section("Warnings", analysis.warnings, urgent=True)


def name_of(trial: Trial, table: LabTable) -> str:
    """A model of the lab's table, as its row and its curve are labelled."""
    if len(trial.features) == 1:
        return f"{trial.features[0]} alone"
    return "together" if trial is table.together else "together, ρ = 0"


def _method(analysis: Analysis) -> str:
    folds = analysis.folds
    return "leave-one-out" if folds == len(analysis.training.X) else f"{folds}-fold"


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
        yield f"ρ is shown for the first {MOST_FEATURES_ACROSS} features."
        yield f"{spelt('to_dict()', '--json')} gives it for all of them."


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
        yield f"… and {total - shown:,} more rows, which {option('out', 'all.csv')} writes."
        yield f"In all: {counts}."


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


def _features_and_priors(analysis: Analysis, table: LabTable) -> Iterator[str | Table]:
    classes, has_curves = analysis.training.classes, bool(table.together.curves)
    if table.cross_validated:
        yield f"The error on the training rows, by {_method(analysis)} cross-validation."
    else:
        yield f"The error on {counted(table.rows, 'labelled test row')}, for each model and prior."
    if analysis.model.loss is not None or analysis.reject_cost is not None:
        yield "In this table every mistake costs 1, and no row is rejected."

    if len(classes) == 2:
        header = [f"P({classes[0]})", *(f"{first:g}" for first, _ in table.priors)]
    else:
        in_turn = classes[: len(table.priors) - 1]
        header = ["priors", "equal", *(f"P({name}) = {FAVOURED_PRIOR}" for name in in_turn)]
    rows = []
    for trial in table.trials:
        rates = [f"{errors / table.rows:.1%}" for errors in trial.errors]
        rows.append([name_of(trial, table), *rates, *([f"{trial.area:.3f}"] if has_curves else [])])
    yield from ("", Table([*header, "AUC"] if has_curves else header, rows))

    if has_curves and len(classes) == 2:
        yield "AUC is the area under the ROC curve: 1 is perfect, and 0.5 is guessing."
    elif has_curves:
        yield "AUC is the mean area under the ROC curves of each class against the rest."
    tried = [trial.features[0] for trial in table.trials if len(trial.features) == 1]
    untried = [name for name in analysis.used_features if name not in tried]
    if untried and len(analysis.used_features) > 1:
        yield f"Not tried alone: {listed(untried, most=3)}. Choose some with {option('features')}."


def _figure(value: float) -> str:
    """Five significant figures, and never fewer than the whole part has."""
    return f"{value:.0f}" if 1e4 <= abs(value) < 1e15 else f"{value:#.5g}"
