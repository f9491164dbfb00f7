from xml.etree import ElementTree

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from bayes_tutorial.scenes import Axis, Curve, Note, Panel, Points, Scene
from bayes_tutorial.scenes.markup import scene_html
from bayes_tutorial.scenes.svg import panel_svg, shown_axes, ticks


def drawn(panel):
    return ElementTree.fromstring(panel_svg(panel, "")).find("svg/path").get("d")


def test_data_maps_to_pixels_and_nan_lifts_the_pen():
    curve = Curve([0, 10, np.nan, 5, 5], [0, 1, np.nan, 0.5, 1])
    path = drawn(Panel(Axis("x", 0, 10), Axis("y", 0, 1), [curve]))
    assert path == "M0.0 250.0 334.0 0.0 M167.0 125.0 167.0 0.0 "


def test_a_log_axis():
    y = Axis("y", 1e-4, 1, log=True)
    assert drawn(Panel(Axis("x", 0, 1), y, [Curve([0], [0.01])])) == "M0.0 125.0 "
    assert [text for _, text in ticks(y)] == ["10⁻⁴", "10⁻³", "10⁻²", "10⁻¹", "1"]


def test_equal_scale_widens_one_axis():
    x, y = shown_axes(Panel(Axis("x", -1, 1), Axis("y", 0, 2.5), [], equal_scale=True))
    assert np.allclose([x.low, x.high, y.low, y.high], [-1.67, 1.67, 0, 2.5])


@given(st.floats(-1e3, 1e3), st.floats(1e-3, 1e6))
def test_ticks_are_few_true_and_on_the_axis(low, span):
    found = ticks(Axis("x", low, low + span))
    assert 2 <= len(found) <= 8
    for value, text in found:
        assert low - span * 1e-6 <= value <= low + span * (1 + 1e-6)
        assert abs(float(text.replace("−", "-")) - value) <= span * 1e-4


def test_text_stays_text():
    text = '<b a="1">&'
    marks = [Points([0], [0], label=text), Note(0, 0, text)]
    scene = Scene([Panel(Axis(text, 0, 1), Axis(text, 0, 1), marks, text)], {text: text})
    assert "".join(ElementTree.fromstring(scene_html(scene)).itertext()).count(text) == 6
