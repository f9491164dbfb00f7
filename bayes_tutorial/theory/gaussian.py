"""The normal distribution, in any number of dimensions."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np

from .._numerics.quadratic import normal_mass
from .._numerics.roots import column_norms, triangular_root
from .._numerics.scatter import class_scatter
from .._numerics.singular import first_degenerate
from .._support.arrays import EPSILON, Array, Indices, finite_array
from .._support.features import density_points, training_features
from .._support.wording import counted
from .estimation import check_ddof


def normal_cdf(z: Any) -> Any:
    """Φ(z), the standard normal probability below z, with all its digits far into the left tail.

    >>> print(normal_cdf(-1.96).round(3))
    0.025
    """
    return np.vectorize(normal_mass, otypes=[float])(-math.inf, z)[()]


class Gaussian:
    """The normal distribution N(mean, cov). In one dimension, ``cov`` is the variance σ².

    Points have their features on the last axis; in one dimension, plain numbers will do.

    >>> heights = Gaussian(170, 7**2)
    >>> print(heights.pdf(177).round(4), heights.mahalanobis(177))
    0.0346 1.0
    """

    mean: Array
    root: Array
    """The upper triangular R with cov = RᵀR: the standard deviation's many-dimensional kin."""

    def __init__(self, mean: Any, cov: Any) -> None:
        mean = np.atleast_1d(finite_array(mean, "the mean"))
        cov = np.atleast_2d(finite_array(cov, "the covariance"))
        if mean.ndim != 1 or not mean.size:
            raise ValueError(f"the mean must be a number or a vector, but has shape {mean.shape}")
        if cov.shape != (mean.size, mean.size):
            raise ValueError(
                f"a mean of {counted(mean.size, 'feature')} needs a covariance of shape "
                f"{(mean.size, mean.size)}, but got shape {cov.shape}"
            )
        self._set(mean, _root_of_covariance(cov))

    @classmethod
    def bivariate(cls, mu1: float, mu2: float, sigma1: float, sigma2: float, rho: float) -> Self:
        """From the five parameters μ₁, μ₂, σ₁, σ₂ and ρ.

        >>> Gaussian.bivariate(0, 0, 1, 2, 0.5)
        Gaussian(mean=[0, 0], cov=[[1, 1], [1, 4]])
        """
        finite_array([mu1, mu2, sigma1, sigma2, rho], "mu1, mu2, sigma1, sigma2 and rho")
        if min(sigma1, sigma2) <= 0:
            raise ValueError(f"sigma1 and sigma2 must be positive, but got {sigma1} and {sigma2}")
        if abs(rho) >= 1:
            raise ValueError(f"the correlation rho must be strictly between -1 and 1, not {rho}")
        root = [[sigma1, rho * sigma2], [0, math.sqrt((1 - rho) * (1 + rho)) * sigma2]]
        return cls._from_root([mu1, mu2], root)

    @classmethod
    def fit(cls, X: Any, ddof: int = 0) -> Self:
        """The maximum-likelihood estimate from the rows of X; ``ddof=1`` divides by n − 1.

        >>> Gaussian.fit([1, 2, 3, 6])
        Gaussian(mean=[3], cov=[[3.5]])
        """
        check_ddof(ddof)
        features = training_features(X)
        count, dim = features.values.shape
        if count <= dim:
            raise ValueError(
                f"X has {counted(count, 'row')}, too few for {counted(dim, 'feature')}: "
                f"a covariance needs at least {dim + 1}"
            )
        scatter = class_scatter(features.values, np.zeros(count, dtype=np.intp))
        roots = scatter.roots / math.sqrt(count - ddof)
        if found := first_degenerate(scatter.means, roots, features.precision, np.arange(dim)):
            _, columns = found
            fault = "linearly dependent" if roots[..., columns].any() else "constant"
            raise ValueError(
                f"the covariance is singular: {fault} {features.columns(columns)}. "
                f"Leave out {features.columns(columns[-1:])}"
            )
        return cls._from_root(scatter.means[0], roots[0])

    @classmethod
    def _from_root(cls, mean: Any, root: Any) -> Self:
        gaussian = cls.__new__(cls)
        gaussian._set(np.array(mean, dtype=float), np.array(root, dtype=float))
        return gaussian

    def _set(self, mean: Array, root: Array) -> None:
        self.mean, self.root = mean, root
        mean.flags.writeable = root.flags.writeable = False

    @property
    def dim(self) -> int:
        """The number of features, d."""
        return len(self.mean)

    @property
    def cov(self) -> Array:
        """The covariance matrix Σ."""
        return self.root.T @ self.root

    @property
    def std(self) -> Array:
        """The standard deviation σ of each feature."""
        return column_norms(self.root)

    @property
    def correlation(self) -> Array:
        """The matrix of correlations Σᵢⱼ / (σᵢ σⱼ)."""
        unit = self.root / self.std
        return unit.T @ unit

    @property
    def rho(self) -> float:
        """The correlation ρ of a bivariate normal."""
        self._require_two_features("rho")
        return float(self.correlation[0, 1])

    @property
    def log_det(self) -> float:
        """``ln |Σ|``, which stays finite where the determinant itself would not."""
        return float(2 * np.log(self.root.diagonal()).sum())

    def whiten(self, x: Any) -> Array:
        """The z with x = μ + zR. If x has this distribution, z is standard normal.

        >>> Gaussian([1, 1], [[4, 0], [0, 9]]).whiten([3, 7])
        array([1., 2.])
        """
        return (density_points(x, self.dim) - self.mean) @ np.linalg.inv(self.root)

    def mahalanobis(self, x: Any) -> Any:
        """The distance r from the mean in standard deviations: r² = (x − μ)ᵀ Σ⁻¹ (x − μ)."""
        return np.hypot.reduce(self.whiten(x), axis=-1, initial=0.0)

    def logpdf(self, x: Any) -> Any:
        """``ln p(x) = −½ (r² + ln |Σ| + d ln 2π)``."""
        with np.errstate(over="ignore"):
            return -(self.mahalanobis(x) ** 2 + self.log_det + self.dim * math.log(2 * math.pi)) / 2

    def pdf(self, x: Any) -> Any:
        """The density p(x)."""
        return np.exp(self.logpdf(x))

    def marginal(self, features: int | Sequence[int]) -> Self:
        """The distribution of some features, by position, when the others are unknown.

        >>> Gaussian.bivariate(0, 5, 1, 2, 0.5).marginal(1)
        Gaussian(mean=[5], cov=[[4]])
        """
        kept = self._positions(features)
        return self._from_root(self.mean[kept], triangular_root(self.root[:, kept]))

    def conditional(self, given: Mapping[int, float]) -> Self:
        """The distribution of the other features, given ``{position: value}``.

        >>> Gaussian.bivariate(0, 5, 1, 2, 0.5).conditional({0: 1})
        Gaussian(mean=[6], cov=[[3]])
        """
        known = self._positions(list(given))
        others = np.delete(np.arange(self.dim), known)
        if not len(others):
            raise ValueError("every feature is given, so none is left to have a distribution")
        # With the known features first, x = μ + zR fixes the first entries of z and no others.
        root, n = self.marginal([*known, *others]).root, len(known)
        z = self.marginal(list(known)).whiten(list(given.values())).ravel()
        return self._from_root(self.mean[others] + z @ root[:n, n:], root[n:, n:])

    def sample(self, n: int, seed: "int | np.random.Generator" = 0) -> Array:
        """n random rows. The same seed gives the same rows; pass a Generator for fresh ones."""
        return self.mean + np.random.default_rng(seed).standard_normal((n, self.dim)) @ self.root

    def ellipse(self, radius: float = 1.0, n: int = 97) -> Array:
        """n points round the closed curve at a Mahalanobis distance of ``radius``.

        It holds the share 1 − exp(−radius² / 2) of the probability: 39% at 1, and 86% at 2.
        """
        self._require_two_features("an ellipse")
        if not 0 <= radius < math.inf:
            raise ValueError(f"the radius must be finite and not negative, but got {radius}")
        angle = np.linspace(0, 2 * math.pi, n)
        return self.mean + radius * np.column_stack([np.cos(angle), np.sin(angle)]) @ self.root

    def __repr__(self) -> str:
        def row(values: Array) -> str:
            return f"[{', '.join(f'{value + 0:.6g}' for value in values)}]"

        return f"Gaussian(mean={row(self.mean)}, cov=[{', '.join(map(row, self.cov))}])"

    def _positions(self, features: int | Sequence[int]) -> Indices:
        positions = np.atleast_1d(features)
        valid = positions.dtype.kind in "iu" and set(positions.tolist()) & set(range(self.dim))
        if not valid or len(valid) != len(positions):
            raise ValueError(
                f"features must be different positions from 0 to {self.dim - 1}, not {features}"
            )
        return positions

    def _require_two_features(self, what: str) -> None:
        if self.dim != 2:
            raise ValueError(f"{what} needs 2 features, not {self.dim}: take a marginal first")


def _root_of_covariance(cov: Array) -> Array:
    if (smallest := cov.diagonal().min()) <= 0:
        raise ValueError(
            f"the covariance is not positive definite: feature {cov.diagonal().argmin()} has "
            f"variance {smallest:g}"
        )
    # Judged as correlations, so that the verdict does not depend on units.
    std = np.sqrt(cov.diagonal())
    correlation = cov / std / std[:, None]
    if (asymmetry := abs(correlation - correlation.T)).max() > 1e-8:
        i, j = np.unravel_index(asymmetry.argmax(), cov.shape)
        raise ValueError(
            f"the covariance is not symmetric: entry [{i}, {j}] is {cov[i, j]}, "
            f"but entry [{j}, {i}] is {cov[j, i]}"
        )
    least, rounding = np.linalg.eigvalsh(correlation)[0], 4 * len(cov) * EPSILON
    if least <= rounding:
        fault = (
            "indefinite, which gives some combination of the features a negative variance"
            if least < -rounding
            else "singular, so one feature is a linear function of the others"
        )
        raise ValueError(f"the covariance is not positive definite: it is {fault}")
    return np.linalg.cholesky(cov).T
