"""A whole scene as HTML: its panels, legend, readouts and table. ``scene.css`` lays it out."""

from html import escape

from .scene import Scene
from .svg import panel_svg, swatch_svg


def scene_html(scene: Scene) -> str:
    """The same markup for the notebook and for the page."""
    spoken = "".join(f" {name}: {value}." for name, value in scene.readouts.items())
    panels = "".join(
        panel_svg(panel, panel.description + (spoken if position == 0 else ""))
        for position, panel in enumerate(scene.panels)
    )
    legend = "".join(f"<li>{swatch_svg(mark)}{escape(mark.label)}</li>" for mark in scene.legend)
    readouts = "".join(
        f"<div><dt>{escape(name)}</dt><dd>{escape(value)}</dd></div>"
        for name, value in scene.readouts.items()
    )
    table = f'<div class="bayes-detail">{scene.table._repr_html_()}</div>' if scene.table else ""
    return (
        f'<div class="bayes-scene" data-panels="{len(scene.panels)}">'
        f'<div class="bayes-picture"><div class="bayes-panels">{panels}</div>'
        f'<ul class="bayes-legend">{legend}</ul></div>'
        f'<dl class="bayes-readouts">{readouts}</dl>{table}</div>'
    )
