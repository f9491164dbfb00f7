"""What ``--plot`` draws."""

import io
import warnings
from pathlib import Path

import numpy as np
import pytest
from matplotlib import font_manager, rc_context
from matplotlib.figure import Figure

from bayes_tutorial import NormalBayes
from bayes_tutorial.commands.classify.analysis import analyse
from bayes_tutorial.commands.classify.fonts import families_for
from bayes_tutorial.commands.classify.picture import draw_regions
from bayes_tutorial.files import read_test, read_training
from tests.commands.test_classify import CLASSIC, answer
from tests.files.people import TEST, TRAIN, labels, posteriors, text, values, write

SIGNATURES = {"png": b"\x89PNG", "PDF": b"%PDF", "svg": b"<?xml", "jpg": b"\xff\xd8"}


def drawn(features, reject_cost=None, **settings):
    write({"test.txt": text(TEST, "{h} {w} {shoe} {s}")})
    training = read_training("class.csv", features=features)
    test = read_test("test.txt", training)
    ax = Figure().add_subplot()
    draw_regions(analyse(training, test, NormalBayes(**settings), reject_cost), ax)
    return ax


def line(ax, label):
    points = next(one for one in ax.lines if one.get_label() == label).get_xydata()
    return points[~np.isnan(points).any(axis=1)]


@pytest.mark.parametrize("features", [[1, 2], [1, 2, 3]])
def test_the_boundary_follows_the_priors_and_the_loss(features):
    ax = drawn(features, priors="equal", loss=[[0, 3], [1, 0]])
    male = posteriors(TRAIN, line(ax, "boundary"), priors=[1, 1])[:, 1]
    np.testing.assert_allclose(male, 0.25, atol=1e-6)
    assert ("first 2 features alone" in ax.get_title()) == (len(features) == 3)


def test_the_wrong_decisions_are_marked():
    wrong = np.where(posteriors(TRAIN, values(TEST))[:, 1] > 0.5, "m", "f") != labels(TEST)
    assert np.array_equal(line(drawn([1, 2]), "wrongly decided"), np.array(values(TEST))[wrong])


def test_rows_are_shaded_where_they_are_rejected():
    (shade,) = drawn([1, 2], reject_cost=0.2).collections
    rejected = posteriors(TRAIN, values(TRAIN)).min(axis=1) > 0.2
    assert shade.get_paths()[0].contains_points(values(TRAIN)).tolist() == rejected.tolist()


def test_one_feature_has_its_threshold():
    height = line(drawn([1]), "threshold")[0, 0]
    assert posteriors(TRAIN, [[height, 0]], columns=[0])[0, 0] == pytest.approx(0.5)


@pytest.mark.parametrize("suffix", SIGNATURES)
def test_each_format_with_chinese_labels(suffix):
    answer(f"--train 男=man.TXT --train 女=woman.TXT --point 170,60 --plot regions.{suffix}")
    assert Path(f"regions.{suffix}").read_bytes().startswith(SIGNATURES[suffix])


@pytest.mark.parametrize("features", ["1", "1,2"])
def test_labels_are_not_read_as_maths(features):
    write({"odd.csv": "$^^$,_w,sex\n" + text(TRAIN, "{h},{w},{s}").replace("m", "$a^^b$")})
    with rc_context({"svg.fonttype": "none"}):
        answer(f"--train odd.csv --features {features} --plot regions.svg")
    picture = Path("regions.svg").read_text(encoding="utf-8")
    assert ">decide $a^^b$<" in picture
    assert ">$^^$<" in picture


def test_an_installed_font_is_found_for_chinese():
    if not any("CJK" in path for path in font_manager.findSystemFonts()):
        pytest.skip("no Chinese font is installed")
    families, missing = families_for("男女（cm）")
    (figure := Figure()).text(0, 0, "男女（cm）", family=families)
    with warnings.catch_warnings(action="error"):  # matplotlib warns of each missing glyph
        figure.savefig(io.BytesIO())
    assert missing == set()


def test_without_a_font_there_is_one_warning(monkeypatch, recwarn):
    own = [font for font in font_manager.fontManager.ttflist if "mpl-data" in font.fname]
    monkeypatch.setattr(font_manager.fontManager, "ttflist", own)
    monkeypatch.setattr(font_manager, "findSystemFonts", list)
    (warning,) = answer("--train 男=man.TXT --train f=woman.TXT --plot regions.png")["warnings"]
    assert warning.startswith("No installed font has '男'")
    assert not [caught for caught in recwarn if "Glyph" in str(caught.message)]
    assert answer(f"{CLASSIC} --plot latin.png")["warnings"] == []
