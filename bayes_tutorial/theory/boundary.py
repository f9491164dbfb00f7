"""The exact boundary between two normal classes."""

import math
from typing import Any

import numpy as np

from .._numerics.quadratic import Quadratic
from .._support.arrays import Array, Indices
from .._support.known_classes import Gaussians, order_fault, priors_and_costs, require_sorted
from .._support.wording import counted
from .decision import minimum_risk
from .likelihood_ratio import LogRatio, ratio_rule


class Boundary:
    """The points where g(x) = xᵀAx + bᵀx + c is 0. The first class is decided where g(x) ≥ 0.

    Without a loss, g is the log of the posterior odds of the first class. Priors are equal unless
    given. If the priors or the loss settle the decision whatever x is, c is infinite. The sign of g
    is refused for a dict whose classes are not in sorted order.

    >>> boundary = Boundary([Gaussian(0, 1), Gaussian(0, 4)])
    >>> print(boundary.thresholds.round(2), boundary(0).round(2))
    [-1.36  1.36] 0.69
    """

    def __init__(self, gaussians: Gaussians, priors: Any = None, loss: Any = None) -> None:
        self._ratio, self._order_fault = LogRatio(gaussians), order_fault(gaussians)
        cuts, decisions = ratio_rule(*priors_and_costs(gaussians, priors, loss))
        if len(cuts):
            form = self._ratio.under_first().plus(-cuts[0])
            self._form = form if decisions[-1] == 0 else -form
        else:
            self._form = self._ratio.under_first().plus(-math.inf if decisions[0] else math.inf)

    def __call__(self, x: Any) -> Any:
        """g(x)."""
        return self._signed_form(self._ratio.coordinates(x))

    @property
    def dim(self) -> int:
        """The number of features."""
        return self._ratio.first.dim

    @property
    def quadratic(self) -> Array:
        """The symmetric matrix A. It is 0 when the classes have one covariance."""
        return self._ratio.basis * self._signed_form.a @ self._ratio.basis.T

    @property
    def linear(self) -> Array:
        """The vector b."""
        return self.gradient(np.zeros(self.dim))

    @property
    def constant(self) -> float:
        """The number c."""
        return self(np.zeros(self.dim)).item()

    def gradient(self, point: Any) -> Array:
        """2Ax + b at one point, without the cancellation that sum has far from the origin."""
        form, u = self._signed_form, self._ratio.coordinates(point).ravel()
        return self._ratio.basis @ (2 * form.a * u + form.b)

    @property
    def thresholds(self) -> Array:
        """With one feature: the none, one or two values of x where the decision changes."""
        self._require(1, "thresholds need")
        return _crossings(self._ratio, self._form)

    @property
    def conic(self) -> str:
        """With two features: the name of the curve.

        It is ``"line"``, ``"parallel lines"``, ``"crossing lines"``, ``"parabola"``,
        ``"hyperbola"``, ``"ellipse"`` or ``"circle"``, or ``"none"`` if one class is decided
        everywhere.

        >>> Boundary([Gaussian.bivariate(0, 0, 1, 1, 0), Gaussian.bivariate(1, 0, 2, 2, 0)]).conic
        'circle'
        """
        self._require(2, "a conic needs")
        form = self._form
        curvatures = form.a[form.a != 0]
        if math.isinf(form.c):
            return "none"
        if form.is_sloped:
            return "parabola" if len(curvatures) else "line"
        if curvatures.prod() < 0 and len(curvatures) == 2:
            return "hyperbola" if form.level else "crossing lines"
        if form.level * curvatures.sum() >= 0:
            return "none"
        if len(curvatures) == 1:
            return "parallel lines"
        least, most = np.linalg.eigvalsh(self._ratio.basis * form.a @ self._ratio.basis.T)
        return "circle" if math.isclose(least, most, rel_tol=1e-9) else "ellipse"

    def __repr__(self) -> str:
        if self.dim == 1:
            return f"<Boundary: thresholds [{', '.join(f'{x:.6g}' for x in self.thresholds)}]>"
        return f"<Boundary: {self.conic if self.dim == 2 else counted(self.dim, 'feature')}>"

    @property
    def _signed_form(self) -> Quadratic:
        """The curve is the same whichever class is first, but the sign of g is not."""
        if self._order_fault:
            raise ValueError(self._order_fault)
        return self._form

    def _require(self, dim: int, what: str) -> None:
        if self.dim != dim:
            raise ValueError(f"{what} {counted(dim, 'feature')}, but the classes have {self.dim}")


def decision_intervals(
    gaussians: Gaussians, priors: Any = None, loss: Any = None, reject_cost: float | None = None
) -> tuple[Array, Indices]:
    """For two classes with one feature: the thresholds, and the decision on each interval.

    A decision is a class's position, or 2 for a rejection.

    >>> classes = [Gaussian(0, 1), Gaussian(2, 1)]
    >>> thresholds, decisions = decision_intervals(classes, reject_cost=0.2)
    >>> print(thresholds.round(2), decisions)
    [0.31 1.69] [0 2 1]
    """
    require_sorted(gaussians)
    ratio = LogRatio(gaussians)
    if ratio.first.dim != 1:
        raise ValueError(f"intervals need 1 feature, but the classes have {ratio.first.dim}")
    weights, costs = priors_and_costs(gaussians, priors, loss, reject_cost)
    if ratio.is_constant:
        return np.empty(0), minimum_risk([weights], costs)
    cuts, decisions = ratio_rule(weights, costs)
    forms = [ratio.under_first().plus(-cut) for cut in cuts]
    edges = np.unique([x for form in forms for x in _crossings(ratio, form)])
    # Near a threshold that is vastly far out, a fixed step would be lost to rounding.
    reach = ratio.first.std.item() + abs(edges).max(initial=0)
    ends = [edges[0] - reach, *edges, edges[-1] + reach] if len(edges) else [0, 2 * reach]
    inside = np.convolve(ends, [0.5, 0.5], "valid")
    return edges, decisions[np.searchsorted(cuts, ratio(inside), side="right")]


def _crossings(ratio: LogRatio, form: Quadratic) -> Array:
    roots, _ = form.pieces()
    return np.sort(ratio.first.mean + np.array(roots) / ratio.basis.item())
