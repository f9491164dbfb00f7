"""Chapter 11: the Bayes error and its two bounds, as the classes move apart.

The classes are N(0, 1) and N(separation, sigma²). With one feature everything has a closed form,
which gives a whole curve far sooner than the general functions would.
"""

import math
from functools import lru_cache

import numpy as np

from ..inputs import Array
from ..numerics.quadratic import normal_mass, sign_changes
from ..scenes import FAINT, INK, Axis, Curve, Mark, Panel, Points, Scene, class_colour
from ..scenes.line import along, area, class_curves, upright
from ..scenes.numbers import decimal, probability
from ..scenes.plane import chosen_point
from .declaration import Slider, explorer

FEATURE, DENSITY = Axis("x", -5, 12), Axis("P(ω) p(x | ω)", 0, 0.37)
SEPARATION = Axis("separation μ₂ − μ₁", 0, 8)
ERROR = Axis("probability of error", 1e-5, 1, log=True)
SEPARATIONS = along(SEPARATION, 41)

# The colours of two classes that this picture does not have.
CHERNOFF, BHATTACHARYYA = class_colour(2), class_colour(3)


@explorer(
    "Bound the error",
    separation=Slider("Separation", SEPARATION.low, SEPARATION.high, default=2, step=0.1),
    sigma=Slider("Spread σ₂", 1, 4, default=1, step=0.1),
    prior=Slider("Prior P(ω₁)", 0.1, 0.9, default=0.5, step=0.01),
)
def bound_the_error(separation: float, sigma: float, prior: float) -> Scene:
    exact = _bayes_error(separation, sigma, prior)
    (s,), (chernoff,) = _chernoff(np.array([separation]), sigma, prior)
    bhattacharyya = float(_bound(np.array(0.5), np.array(separation), sigma, prior))

    crossings = np.clip(_crossings(separation, sigma, prior), FEATURE.low, FEATURE.high)
    x = np.sort(np.append(along(FEATURE, 137), crossings))
    first, second = prior * _bell(x), (1 - prior) * _bell((x - separation) / sigma) / sigma
    densities: list[Mark] = [
        area(x, np.minimum(first, second), 0, FAINT, "area of the Bayes error", opacity=0.5),
        *class_curves(x, [first, second], ["ω₁", "ω₂"]),
        Curve(x, np.sqrt(first * second), BHATTACHARYYA, width=3),
        Curve(x, first**s * second ** (1 - s), CHERNOFF, dashed=True),
    ]
    exact_curve, chernoff_curve, bhattacharyya_curve = _curves(sigma, prior)
    errors: list[Mark] = [
        upright(separation, ERROR, colour=FAINT, dashed=True),
        Curve(SEPARATIONS, bhattacharyya_curve, BHATTACHARYYA, "Bhattacharyya", width=3),
        Curve(SEPARATIONS, chernoff_curve, CHERNOFF, "Chernoff", dashed=True),
        Curve(SEPARATIONS, exact_curve, INK, "Bayes error"),
        Points([separation], [bhattacharyya], BHATTACHARYYA, marker="diamond", size=9),
        Points([separation], [chernoff], CHERNOFF, marker="square", size=6),
        chosen_point(separation, exact, "your classes"),
    ]
    return Scene(
        [
            Panel(FEATURE, DENSITY, densities, "The error area, under the curve of each bound."),
            Panel(SEPARATION, ERROR, errors, "The error and both bounds fall as the means part."),
        ],
        {
            "Bayes error": _error(exact),
            "Chernoff bound": _error(chernoff),
            "Bhattacharyya bound": _error(bhattacharyya),
            "Best s": "any" if (separation, sigma, prior) == (0, 1, 0.5) else decimal(s),
            "Chernoff ÷ Bayes error": decimal(chernoff / exact, 1),
        },
    )


def _error(value: float) -> str:
    """At least three digits, so that small errors and bounds can still be compared."""
    return probability(value) if value >= 0.01 else f"{value:.2e}"


def _bell(z: Array) -> Array:
    return np.exp(-(z**2) / 2) / math.sqrt(2 * math.pi)


def _crossings(separation: float, sigma: float, prior: float) -> list[float]:
    """Where the weighted densities are equal: the roots of g₁ − g₂."""
    constant = (separation / sigma) ** 2 / 2 + math.log(sigma * prior / (1 - prior))
    return sign_changes((1 / sigma**2 - 1) / 2, -separation / sigma**2, constant)


def _bayes_error(separation: float, sigma: float, prior: float) -> float:
    """The first class is never the wider one, so its region is a single interval."""
    if not (crossings := _crossings(separation, sigma, prior)):
        return min(prior, 1 - prior)
    low, high = [-math.inf, *crossings][-2:]
    e1 = normal_mass(-math.inf, low) + normal_mass(high, math.inf)
    e2 = normal_mass((low - separation) / sigma, (high - separation) / sigma)
    return prior * e1 + (1 - prior) * e2


def _bound(s: Array, separation: Array, sigma: float, prior: float) -> Array:
    blend = 1 - s + s * sigma**2
    k = (s * (1 - s) * separation**2 / blend + np.log(blend)) / 2 - s * math.log(sigma)
    return np.exp(s * math.log(prior) + (1 - s) * math.log(1 - prior) - k)


def _chernoff(separations: Array, sigma: float, prior: float) -> tuple[Array, Array]:
    """The best s and its bound, at each separation. The bound is convex, so grids close in."""
    best, rows = np.full(len(separations), 0.5), np.arange(len(separations))
    offsets = np.arange(-16, 17) / 32
    for scale in (1, 1 / 16, 1 / 256):
        s = (best[:, None] + scale * offsets).clip(0, 1)
        bounds = _bound(s, separations[:, None], sigma, prior)
        best = s[rows, bounds.argmin(axis=1)]
    return best, bounds.min(axis=1)


@lru_cache(maxsize=1)
def _curves(sigma: float, prior: float) -> tuple[Array, Array, Array]:
    """The error, Chernoff's bound and Bhattacharyya's, at each of ``SEPARATIONS``."""
    return (
        np.array([_bayes_error(each, sigma, prior) for each in SEPARATIONS.tolist()]),
        _chernoff(SEPARATIONS, sigma, prior)[1],
        _bound(np.array(0.5), SEPARATIONS, sigma, prior),
    )
