"""The invented cell example that chapters 3 and 4 share.

Both classes have variance 1, so the chapters' closed forms apply. They are several times faster
than the general classifier, which matters while a slider moves.
"""

import math

import numpy as np

from ..gaussian import Gaussian
from ..inputs import Array
from ..numerics.quadratic import normal_mass
from ..scenes import Axis
from ..scenes.line import along

CELLS = {"ω₁ normal": Gaussian(4, 1), "ω₂ abnormal": Gaussian(6, 1)}
STAIN = Axis("stain intensity x", 0, 10)
WEIGHTED_DENSITY = Axis("P(ω) p(x | ω)", 0, 0.4)
X = along(STAIN)

_NORMAL, _ABNORMAL = (cell.mean.item() for cell in CELLS.values())
_MEANS = np.array([[_NORMAL], [_ABNORMAL]])


def weighted_densities(x: Array, prior: float) -> Array:
    """P(ω) p(x | ω), with a row per class. ``prior`` is that of a normal cell."""
    return np.exp(-((x - _MEANS) ** 2) / 2) / math.sqrt(2 * math.pi) * [[prior], [1 - prior]]


def stain_at(odds: float, prior: float) -> float:
    """The x at which the posterior odds on an abnormal cell reach ``odds``.

    >>> stain_at(1, prior=0.5), round(stain_at(1 / 6, prior=0.9), 2)
    (5.0, 5.2)
    """
    return (_NORMAL + _ABNORMAL) / 2 + math.log(odds * prior / (1 - prior)) / (_ABNORMAL - _NORMAL)


def shares(low: float, high: float) -> Array:
    """The share of each class that lies between two stain intensities."""
    return np.array([normal_mass(low - mean, high - mean) for mean in (_NORMAL, _ABNORMAL)])


def class_errors_at(threshold: float) -> Array:
    """e₁ and e₂ of the rule that decides abnormal above a threshold."""
    return np.array([shares(threshold, math.inf)[0], shares(-math.inf, threshold)[1]])
