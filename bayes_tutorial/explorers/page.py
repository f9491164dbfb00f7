"""An explorer in a web page: its markup at build time, and its updates in the browser."""

from html import escape
from typing import Any

from ..scenes.markup import scene_html
from .declaration import Choice, Control, Explorer, Slider, Switch, find

EXPLORER_MIME = "application/vnd.bayes-tutorial.explorer"
"""A notebook output of this type names an explorer, which the book builds into the page."""


def explorer_html(explorer: Explorer) -> str:
    """The controls and the default scene, which needs no script to be seen."""
    controls = "".join(_control(name, control) for name, control in explorer.controls.items())
    return (
        f'<form class="bayes-explorer" data-explorer="{escape(explorer.name)}" '
        f'data-state="still" aria-label="{escape(explorer.title)}" autocomplete="off" novalidate>'
        f'<p class="bayes-heading"><strong>{escape(explorer.title)}</strong>'
        '<span class="bayes-status" role="status">The controls need JavaScript.</span>'
        '<button type="reset">Reset</button></p>'
        f'<div class="bayes-controls">{controls}</div>{scene_html(explorer())}'
        '<p class="bayes-spoken" aria-live="polite"></p></form>'
    )


def update(name: str, values: dict[str, Any]) -> dict[str, str]:
    """What the page's worker calls: the new scene, or the reason that there is none."""
    try:
        return {"html": scene_html(find(name)(**values))}
    except ValueError as error:
        return {"problem": f"{error}."}


def _control(name: str, control: Control) -> str:
    label = escape(control.label)
    match control:
        case Slider():
            shared = f'min="{control.low}" max="{control.high}" value="{control.default}"'
            return (
                f'<div class="bayes-slider"><label><span>{label}</span>'
                f'<input type="range" {shared} step="{control.step}"></label>'
                f'<input type="number" name="{name}" {shared} step="any" required '
                f'aria-label="{label}, as a number"></div>'
            )
        case Choice():
            options = "".join(
                f'<label><input type="radio" name="{name}" value="{escape(option)}"'
                f"{' checked' * (option == control.default)}>{escape(option)}</label>"
                for option in control.options
            )
            return (
                f'<div class="bayes-choice" role="radiogroup" aria-label="{label}">'
                f"<span>{label}</span>{options}</div>"
            )
        case Switch():
            return (
                f'<label class="bayes-switch"><input type="checkbox" role="switch" name="{name}"'
                f"{' checked' * control.default}>{label}</label>"
            )
