"""``bayes-tutorial classify``: the normal Bayes classifier on your own files."""

import json
import os
import re
import sys
from pathlib import Path

import click

from ...theory.classifier import NormalBayes
from ...theory.estimation import COVARIANCE_MODELS

PICTURE_SUFFIXES = (".png", ".pdf", ".svg", ".jpg", ".jpeg")
NEW_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.option(
    "--train",
    multiple=True,
    required=True,
    metavar="[CLASS=]FILE",
    help="A file of one class, or a table with a column of labels. Repeat it for more files.",
)
@click.option(
    "--test", "tests", multiple=True, metavar="FILE", help="Rows to decide. Labels are optional."
)
@click.option("--point", "points", multiple=True, metavar="X1,X2", help="One row to decide.")
@click.option("--label", metavar="COLUMN", help="The labels.  [default: the last column, if text]")
@click.option(
    "--features",
    multiple=True,
    metavar="COLUMN,...",
    help="The measurements.  [default: every column of numbers]",
)
@click.option("--priors", default="counts", show_default=True, help="counts, equal, or m=0.3,f=0.7")
@click.option(
    "--loss",
    multiple=True,
    metavar="DECIDED:TRUTH=COST",
    help="f:m=6 is the cost of deciding f when the truth is m. Other mistakes cost 1.",
)
@click.option("--reject-cost", type=float, metavar="COST", help="Reject a row if that costs less.")
@click.option(
    "--covariance",
    type=click.Choice(COVARIANCE_MODELS, case_sensitive=False),
    default="full",
    show_default=True,
)
@click.option(
    "--shrinkage",
    type=click.FloatRange(0, 1),
    default=0.0,
    help="Pull each covariance towards a diagonal one.",
)
@click.option("--ddof", type=click.IntRange(0, 1), default=0, help="1 divides by n-1, not by n.")
@click.option("--plot", type=NEW_FILE, help="Draw the regions, as png, pdf, svg or jpg.")
@click.option("--out", type=NEW_FILE, help="Write the predictions, as csv, tsv or xlsx.")
@click.option("--force", is_flag=True, help="Let --plot and --out replace a file.")
@click.option("--json", "as_json", is_flag=True, help="Print only a JSON object.")
def classify(
    train: tuple[str, ...],
    tests: tuple[str, ...],
    points: tuple[str, ...],
    label: str | None,
    features: tuple[str, ...],
    priors: str,
    loss: tuple[str, ...],
    reject_cost: float | None,
    covariance: str,
    shrinkage: float,
    ddof: int,
    plot: Path | None,
    out: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Fit a normal Bayes classifier to your own files, and test it.

    \b
      bayes-tutorial classify --train m=man.TXT --train f=woman.TXT --test test.txt
      bayes-tutorial classify --train class.xlsx --label sex --features 2,3 --point 170,60

    Files are txt, csv, tsv, xlsx or xls, of up to 5,000,000 lines and 400 MB. class.xlsx:boys
    names a sheet. A column goes by its name, or by its position from 1. With no test file, the
    error is cross-validated.
    """
    if len(tests) + bool(points) > 1:
        raise ValueError("give either one --test file, or --point")
    from ...files import read_test, read_training, write_table
    from ...files.queries import from_points
    from ...files.writing import TABLE_SUFFIXES
    from . import analysis, export, typed

    sources = [_class_and_file(text) for text in train]
    inputs = [*(path for _, path in sources), *tests]
    _check_output(plot, PICTURE_SUFFIXES, inputs, force)
    _check_output(out, TABLE_SUFFIXES, inputs, force)

    training = read_training(sources, label=label, features=features or None)
    as_given = [name for name, _ in sources if name is not None]
    queries = from_points(list(map(typed.point, points)), training) if points else None
    if tests:
        # With a file for each class, only the test file can have a column of labels.
        test_label = label if len(as_given) == len(train) else None
        queries = read_test(tests[0], training, label=test_label)

    model = NormalBayes(covariance, shrinkage=shrinkage, ddof=ddof)
    model.priors = typed.priors(priors, training.classes, as_given)
    model.loss = typed.loss(",".join(loss), training.classes, as_given) if loss else None
    result = analysis.analyse(training, queries, model, reject_cost)

    if out:
        write_table(export.as_table(result.decisions), out)
    if plot:
        from .picture import save_picture

        result.warnings.extend(save_picture(result, plot))
    if as_json:
        click.echo(json.dumps(export.as_object(result), allow_nan=False))
        return
    from .report import print_report

    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="backslashreplace")  # a terminal may lack μ, or Chinese
    print_report(result, written=[path for path in (out, plot) if path])


def _class_and_file(text: str) -> tuple[str | None, str]:
    """Either part may hold an equals sign, so split where that leaves a file."""
    from ...files.opening import file_and_sheet

    splits = [(text[: sign.start()], text[sign.end() :]) for sign in re.finditer("=", text)]
    readings: list[tuple[str | None, str]] = [(None, text), *splits]
    found = (pair for pair in readings if pair[1] and os.path.exists(file_and_sheet(pair[1])[0]))
    return next(found, readings[-1] if len(splits) < 2 else splits[0])


def _check_output(
    path: Path | None, suffixes: tuple[str, ...], inputs: list[str], force: bool
) -> None:
    from ...files.opening import file_and_sheet
    from ...files.writing import suffix_among

    if path is None:
        return
    files = [file_and_sheet(name)[0] for name in inputs]
    if path.exists() and any(file.exists() and file.samefile(path) for file in files):
        raise ValueError(f"{path} is one of the input files, so it will not be overwritten")
    suffix_among(suffixes, path)
    if not path.parent.is_dir():
        raise ValueError(f"cannot write {path}: there is no folder {path.parent}")
    if path.exists() and not force:
        raise ValueError(f"{path} exists already. Choose another name, or replace it with --force")
