"""The two-events explorer, against exact fractions and the areas that it draws."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from bayes_tutorial import conditional, independent
from bayes_tutorial.explorers.probability import overlap_two_events
from bayes_tutorial.scenes import Note, Region
from tests.lessons.catalogue import area, covers, marks

SIZES = ["0.05", "0.2", "0.5", "0.7", "0.95"]
SETTINGS = list(product(SIZES, SIZES, ["0", "0.3", "0.5", "1"]))


def exact_table(p_a, p_b, overlap):
    """Rows are A and not A. It mixes the tables of the events laid apart and laid together."""
    p_a, p_b, overlap = map(Fraction, (p_a, p_b, overlap))
    table = np.full((2, 2), Fraction(0))
    for k in range(100):
        in_a = k < 100 * p_a
        table[int(not in_a), int(k >= 100 * p_b)] += overlap / 100
        table[int(not in_a), int(99 - k >= 100 * p_b)] += (1 - overlap) / 100
    return table


def scene_at(*setting):
    p_a, p_b, overlap = map(float, setting)
    return overlap_two_events(p_a=p_a, p_b=p_b, overlap=overlap)


def test_the_readouts_are_those_of_the_exact_table():
    for setting in SETTINGS:
        table, readouts = exact_table(*setting), dict(scene_at(*setting).readouts)
        assert readouts.pop("Independent?") == ("yes" if independent(table) else "no"), setting
        expected = {
            "P(A ∩ B)": table[0, 0],
            "P(A) P(B)": table[0].sum() * table[:, 0].sum(),
            "P(B | A)": conditional(table, axis=0, value=0)[0],
            "P(A | B)": conditional(table, axis=1, value=0)[0],
        }
        for name, text in readouts.items():
            assert float(text) == pytest.approx(float(expected[name]), abs=5.1e-5), setting


def test_in_both_panels_each_area_is_its_probability():
    for setting in SETTINGS:
        scene, table = scene_at(*setting), exact_table(*setting)
        for name, share in zip(["both", "A only", "B only", "neither"], table.flat, strict=True):
            drawn = [area(region) for region in marks(scene, name)]
            assert drawn == pytest.approx([float(share)] * 2, abs=1e-12), setting


def test_the_pieces_tile_the_square_and_each_name_lies_in_its_piece():
    points = np.random.default_rng(1).random((200, 2))
    for setting in SETTINGS:
        for panel in scene_at(*setting).panels:
            regions = {mark.label: mark for mark in panel.marks if isinstance(mark, Region)}
            assert (sum(covers(r.x, r.y, points) for r in regions.values()) == 1).all()
            for note in (mark for mark in panel.marks if isinstance(mark, Note)):
                region = regions[note.text]
                assert covers(region.x, region.y, np.array([[note.x, note.y]])).all()


def test_the_heights_are_the_conditionals_and_the_dashed_lines_the_marginals():
    scene = overlap_two_events(p_a=0.5, p_b=0.2, overlap=0.8)
    assert [max(region.y) for region in marks(scene, "both")] == pytest.approx([0.32, 0.8])
    assert [line.y[0] for line in marks(scene, "level if independent")] == [0.2, 0.5]


def test_rounding_does_not_hide_an_impossible_or_a_certain_event():
    for hundredths in range(5, 96):
        p_a, p_b = hundredths * 0.01, (100 - hundredths) * 0.01
        p_a, p_b = min(p_a, 0.95), min(p_b, 0.95)
        assert scene_at(p_a, p_b, 0).readouts["P(B | A)"] == "0.0000"
        assert scene_at(p_a, 0.95, 1).readouts["P(B | A)"] == "1.0000"
