"""The Sphinx extension that makes the book's site. ``_config.yml`` loads it."""

from typing import Any

from sphinx.application import Sphinx

from . import (
    assets,
    exercise_list,
    exercises,
    explorers,
    figures,
    manual,
    printing,
    repairs,
    repository,
)

PARTS = assets, exercise_list, exercises, explorers, figures, manual, printing, repairs, repository


def setup(app: Sphinx) -> dict[str, Any]:
    for part in PARTS:
        part.setup(app)
    return {"parallel_read_safe": True}
