"""Every explorer in the package, and ways to read what a scene draws."""

import pkgutil
from importlib import import_module

import numpy as np

import bayes_tutorial.explorers as package
from bayes_tutorial.explorers.declaration import Explorer

EXPLORERS = {
    value.name: value
    for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}.")
    for value in vars(import_module(module.name)).values()
    if isinstance(value, Explorer)
}


def marks(scene, label):
    return [m for panel in scene.panels for m in panel.marks if getattr(m, "label", "") == label]


def pieces(x, y):
    points = np.column_stack([x, y]).astype(float)
    parts = np.split(points, np.flatnonzero(np.isnan(points).any(axis=1)))
    return [part for part in (p[~np.isnan(p).any(axis=1)] for p in parts) if len(part)]


def covers(x, y, points):
    """Which points a region fills, by the non-zero winding rule of SVG and matplotlib."""
    winding = np.zeros(len(points))
    for ring in pieces(x, y):
        offsets = (ring @ [1, 1j])[:, None] - points @ [1, 1j]
        winding += np.angle(np.roll(offsets, -1, axis=0) / offsets).sum(axis=0)
    return abs(winding) > np.pi


def area(region):
    """By the shoelace formula."""
    rings = [ring.T for ring in pieces(region.x, region.y)]
    return abs(sum(x @ np.roll(y, -1) - y @ np.roll(x, -1) for x, y in rings)) / 2
