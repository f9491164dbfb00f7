"""Show an explorer in a notebook."""

from importlib.resources import files
from typing import Any

import ipywidgets
from IPython.display import display

from .explorers.declaration import Choice, Control, Explorer, Slider, Switch
from .explorers.page import EXPLORER_MIME
from .plots.drawing import scene_png
from .scenes.markup import scene_html

STYLE = (files("bayes_tutorial.scenes") / "scene.css").read_text(encoding="utf-8")
LABEL = {"description_width": "12em"}


def show(explorer: Explorer) -> None:
    """Display the controls and the picture.

    The output also holds a still picture and the readouts as text, for where no kernel runs.
    """
    scene = explorer()
    outputs = {
        **(ExplorerWidget(explorer)._repr_mimebundle_() or {}),
        EXPLORER_MIME: explorer.name,
        "image/png": scene_png(scene),
        "text/plain": f"{explorer.title}\n{scene.text()}",
    }
    display(outputs, raw=True)


class ExplorerWidget(ipywidgets.VBox):
    """A widget for each of the explorer's controls, above the picture that they change."""

    def __init__(self, explorer: Explorer) -> None:
        self.explorer = explorer
        self._inputs: dict[str, Any] = {}
        self._picture = ipywidgets.HTML()
        rows = [self._row(name, control) for name, control in explorer.controls.items()]
        reset = ipywidgets.Button(description="Reset", layout={"width": "6em"})
        reset.on_click(self._reset)
        controls = ipywidgets.Box([*rows, reset], layout={"flex_flow": "row wrap"})
        style = ipywidgets.HTML(f"<style>{STYLE}</style>", layout={"display": "none"})
        super().__init__([controls, self._picture, style])
        self._draw()

    def _row(self, name: str, control: Control) -> Any:
        match control:
            case Slider():
                row = _slider_and_box(control)
                widget = row.children[1]
            case Choice():
                widget = row = ipywidgets.Dropdown(
                    options=control.options,
                    value=control.default,
                    description=control.label,
                    style=LABEL,
                )
            case Switch():
                widget = row = ipywidgets.Checkbox(
                    control.default, description=control.label, style=LABEL
                )
        row.layout.width, row.layout.max_width = "31em", "100%"
        widget.observe(self._draw, "value")
        self._inputs[name] = widget
        return row

    def _draw(self, _change: Any = None) -> None:
        values = {name: widget.value for name, widget in self._inputs.items()}
        self._picture.value = scene_html(self.explorer(**values))

    def _reset(self, _button: Any) -> None:
        with self._picture.hold_sync():
            for name, control in self.explorer.controls.items():
                self._inputs[name].value = control.default


def _slider_and_box(control: Slider) -> ipywidgets.HBox:
    """The box holds the value, since a slider would round a typed number to its own steps."""
    bounds = {"min": control.low, "max": control.high, "value": control.default}
    slider = ipywidgets.FloatSlider(
        **bounds,
        step=control.step,
        description=control.label,
        readout=False,
        style=LABEL,
        layout={"width": "24em"},
    )
    box = ipywidgets.BoundedFloatText(
        **bounds, step=None, tooltip=control.label, layout={"width": "6em"}
    )

    def follow(leader: Any, follower: Any) -> None:
        def catch_up(_change: Any) -> None:
            if abs(slider.value - box.value) > control.step * 0.501:
                follower.value = leader.value

        leader.observe(catch_up, "value")

    follow(slider, box)
    follow(box, slider)
    return ipywidgets.HBox([slider, box])
