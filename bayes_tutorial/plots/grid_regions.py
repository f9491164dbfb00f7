"""Decision regions of three or more classes, which have no closed form under every loss."""

from typing import Any

import numpy as np
from contourpy import contour_generator

from ..scenes import INK, Axis, Curve, Mark, Region, class_colour
from ..scenes.conic import joined
from ..scenes.line import along
from ..theory.classifier import NormalBayes

GRID = 400


def regions_on_a_grid(model: NormalBayes, x: Axis, y: Axis) -> tuple[list[Mark], Curve]:
    """Each class's region, and the boundaries between them."""
    across, up = np.meshgrid(along(x, GRID), along(y, GRID))
    points = np.column_stack([across.ravel(), up.ravel()])
    decided, regret = model.predict(points), model.loss_ - model.loss_.min(axis=0)
    lowest, runner_up = np.sort(model.predict_proba(points) @ regret.T)[:, :2].T.clip(1e-300)
    # The winner's lead shrinks smoothly to 0, so its contour has none of the grid's steps.
    lead = np.log(runner_up) - np.log(lowest) + 1e-12

    regions: list[Mark] = []
    edges: list[Any] = []
    for k, name in enumerate(model.classes_):
        signed = np.where(decided == name, lead, -lead).reshape(GRID, GRID)
        contours: Any = contour_generator(across, up, signed, fill_type="OuterOffset")
        patches = zip(*contours.filled(0, np.inf), strict=True)
        outline = joined([ring for xy, starts in patches for ring in np.split(xy, starts[1:-1])])
        regions.append(Region(outline[:, 0], outline[:, 1], class_colour(k), f"decide {name}"))
        edges += contours.lines(0)
    curve = joined(edges)
    return regions, Curve(curve[:, 0], curve[:, 1], INK, "boundary")
