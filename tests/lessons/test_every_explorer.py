import re
from itertools import product
from xml.etree import ElementTree

import numpy as np
import pytest

from bayes_tutorial.explorers.declaration import Choice, Slider, find
from bayes_tutorial.explorers.page import update
from bayes_tutorial.scenes.markup import scene_html
from bayes_tutorial.widgets import ExplorerWidget
from tests.lessons.catalogue import EXPLORERS


@pytest.fixture(params=EXPLORERS)
def explorer(request):
    return EXPLORERS[request.param]


def ends(control):
    if isinstance(control, Slider):
        return [control.low, control.high]
    return list(control.options) if isinstance(control, Choice) else [False, True]


def somewhere(control, random):
    if not isinstance(control, Slider):
        return ends(control)[random.integers(len(ends(control)))]
    typed = random.uniform(control.low, control.high)
    slid = control.low + (typed - control.low) // control.step * control.step
    return [typed, slid, control.default][random.integers(3)]


def a_hair_off(controls):
    """One slider at a time, typed as close as can be to an end, to its default or to 0."""
    for moved in (control for control in controls if isinstance(control, Slider)):
        anchors = [moved.low, moved.high, moved.default, 0]
        near = {x + hair for x in anchors for hair in (1e-300, 1e-13, 1e-9, -1e-13)}
        for value in sorted(near | {np.nextafter(x, moved.default) for x in anchors}):
            if moved.low <= value <= moved.high:
                yield [float(value) if each is moved else each.default for each in controls]


def test_corners_and_random_settings_draw_cleanly(explorer):
    controls, random = explorer.controls.values(), np.random.default_rng(0)
    corners = product(*map(ends, controls))
    scattered = [[somewhere(control, random) for control in controls] for _ in range(150)]
    for values in [*corners, *scattered, *a_hair_off(list(controls))]:
        html = scene_html(explorer(**dict(zip(explorer.controls, values, strict=True))))
        assert not re.search(r"\b(nan|inf)\b", html), values
        assert len(html) < 100_000, values
        paths = " ".join(path.get("d") for path in ElementTree.fromstring(html).iter("path"))
        assert max(map(float, re.findall(r"[\d.]+", paths))) < 2000, values


def test_it_has_labelled_axes_a_legend_readouts_and_a_text_alternative(explorer):
    scene = explorer()
    assert all(panel.x.label and panel.y.label and panel.description for panel in scene.panels)
    assert scene.legend
    assert scene.readouts
    spoken = next(ElementTree.fromstring(scene_html(scene)).iter("svg")).get("aria-label")
    assert all(f"{name}: {value}" in spoken for name, value in scene.readouts.items())


def test_it_is_pure_and_every_control_matters(explorer):
    switches = {name: True for name, each in explorer.controls.items() if each.default is False}
    before = scene_html(explorer())
    for name, control in explorer.controls.items():
        pictures = {scene_html(explorer(**switches | {name: end})) for end in ends(control)}
        assert len(pictures) == len(ends(control)), name
    assert scene_html(explorer()) == before


def test_each_default_lies_on_a_step_of_its_slider(explorer):
    for control in explorer.controls.values():
        if isinstance(control, Slider):
            steps = (np.array([control.default, control.high]) - control.low) / control.step
            assert steps == pytest.approx(steps.round())


def within(widget):
    yield widget
    for child in getattr(widget, "children", []):
        yield from within(child)


def test_the_widget_follows_its_controls_and_resets(explorer):
    widgets = list(within(ExplorerWidget(explorer)))
    # As a reader finds them: by the words beside them, and the picture by being one.
    labelled = {getattr(widget, "description", ""): widget for widget in widgets}
    (picture,) = [widget for widget in widgets if "<svg" in str(getattr(widget, "value", ""))]
    values = {name: ends(control)[-1] for name, control in explorer.controls.items()}
    for name, control in explorer.controls.items():
        labelled[control.label].value = values[name]
    assert picture.value == scene_html(explorer(**values))
    labelled["Reset"].click()
    assert picture.value == scene_html(explorer())


@pytest.mark.parametrize("value", [13, float("nan"), "7", None])
def test_a_bad_value_gets_a_message_that_names_the_control(value):
    answer = update("w1_w2.classify_a_point", {"x1": value})
    assert answer == {"problem": "x₁ must be a number from 0 to 12."}


def test_unknown_names_are_refused():
    with pytest.raises(ValueError, match="no control is called 'x3'"):
        EXPLORERS["w1_w2.classify_a_point"](x3=1)
    with pytest.raises(LookupError, match="no explorer '__main__.mine'"):  # noqa: RUF043
        find("__main__.mine")
