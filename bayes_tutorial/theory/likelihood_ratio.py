"""The log-likelihood ratio of two normal classes, on which every two-class rule is a threshold."""

from typing import Any

import numpy as np

from .._numerics.quadratic import ROUNDING, Quadratic
from .._numerics.roots import triangular_root
from .._support.arrays import Array, Indices
from .._support.known_classes import Gaussians, by_class
from .covariance import FullCovariance
from .gaussian import Gaussian


class StandardPair:
    """Two classes in coordinates u where the first is N(0, I), and their log-likelihood ratio h.

    The second has independent features, with means ``shift`` and standard deviations ``spread``.
    """

    def __init__(self, shift: Array, spread: Array) -> None:
        self.shift, self.spread = shift, spread

    @property
    def is_constant(self) -> bool:
        """Whether the two classes have the same density, so that x tells nothing."""
        return not self.shift.any() and bool((self.spread == 1).all())

    def under_first(self) -> Quadratic:
        """h as a function of u, which is standard normal in the first class."""
        m, s = self.shift, self.spread
        constant = ((m / s) ** 2 / 2 + np.log(s)).sum()
        return Quadratic((1 - s) * (1 + s) / s**2 / 2, -m / s**2, float(constant))

    def under_second(self) -> Quadratic:
        """h as a function of (u − shift) / spread, which is standard normal in the second class."""
        m, s = self.shift, self.spread
        return Quadratic((1 - s) * (1 + s) / 2, -m * s, float((np.log(s) - m**2 / 2).sum()))

    def tails(self, cut: float) -> Array:
        """P(h < cut) in the first row and P(h ≥ cut) in the second, with a column per class."""
        forms = self.under_first(), self.under_second()
        return np.array([form.plus(-cut).sign_probabilities() for form in forms]).T


class LogRatio(StandardPair):
    """h(x) = ln p(x | first class) − ln p(x | second class).

    Any two normal classes are a standard pair in the right coordinates.

    >>> print(LogRatio([Gaussian(0, 1), Gaussian(2, 1)])(0.5))
    1.0
    """

    def __init__(self, gaussians: Gaussians) -> None:
        if len(classes := by_class(gaussians)) != 2:
            raise ValueError(f"this needs exactly two classes, but there are {len(classes)}")
        self.first, second = classes.values()
        whitener = np.linalg.inv(self.first.root)
        second_rotation, spread, rotation = np.linalg.svd(second.root @ whitener)
        self.rotations = rotation.T, second_rotation
        """From each class's whitened z to the coordinates of its own ``under_…`` form."""
        self.basis = whitener @ self.rotations[0]
        """u = (x − first mean) @ basis"""
        shift = (
            second.mean - self.first.mean + (second.remainder - self.first.remainder)
        ) @ self.basis
        # Without this, rounding would turn a line into a vast ellipse.
        noise = ROUNDING * np.linalg.cond(self.first.root / self.first.std)
        super().__init__(
            np.where(abs(shift) < ROUNDING * abs(shift).max(), 0.0, shift),
            np.where(abs(spread - 1) < noise, 1.0, spread),
        )

    def __call__(self, x: Any) -> Any:
        return self.under_first()(self.coordinates(x))

    def coordinates(self, x: Any) -> Array:
        """The u of each point x."""
        return self.first.whiten(x) @ self.rotations[0]

    def blend(self, s: float) -> Gaussian:
        """The normal density that is proportional to p(x | first)ˢ p(x | second)¹⁻ˢ."""
        variances = 1 / (s + (1 - s) / self.spread**2)
        centre = variances * (1 - s) * self.shift / self.spread**2
        to_x = self.rotations[0].T @ self.first.root
        covariance = FullCovariance(triangular_root(np.sqrt(variances)[:, None] * to_x))
        return Gaussian.from_parts(self.first.mean + centre @ to_x, covariance)


def ratio_rule(priors: Array, loss: Array) -> tuple[Array, Indices]:
    """The minimum-risk rule as increasing cuts in h, and the decision between each two cuts.

    Up to a common factor, decision i has the risk loss[i][0] P₀ eʰ + loss[i][1] P₁. Each is a
    line in eʰ, and the rule follows the lowest.

    >>> cuts, decisions = ratio_rule(np.array([0.9, 0.1]), np.array([[0, 6], [1, 0]]))
    >>> print(np.exp(cuts).round(3), decisions)
    [0.667] [1 0]
    """
    slope, height = ((loss - loss.min(axis=0)) * priors).T
    cuts, decisions = [], [np.lexsort((slope, height))[0]]
    while len(flatter := np.flatnonzero(slope < slope[now := decisions[-1]])):
        crossings = np.log(height[flatter] - height[now]) - np.log(slope[now] - slope[flatter])
        nearest = np.lexsort((slope[flatter], crossings))[0]
        cuts.append(crossings[nearest])
        decisions.append(flatter[nearest])
    return np.maximum.accumulate(cuts), np.array(decisions)
