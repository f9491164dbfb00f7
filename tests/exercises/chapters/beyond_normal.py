"""Chapter 12's answers, reached by other routes than the exercises' own."""

import numpy as np
from scipy.linalg import eigh
from scipy.optimize import minimize
from scipy.special import log_expit, logsumexp, softmax
from scipy.stats import binom, chi2, median_abs_deviation, norm, zscore
from sklearn.neighbors import KernelDensity, NearestNeighbors


def far_points(given):
    passing = binom(given.n, chi2.sf(given.limit, 2))
    return {
        "plotted": chi2.ppf((given.n - 0.5) / given.n, 2),
        "chance": binom.sf(0, given.n, chi2.sf(given.largest, 2)),
        "excess": (given.count - passing.mean()) / passing.std(),
    }


def two_slips(given):
    ordered, spread = sorted(given.masses), median_abs_deviation(given.masses, scale="normal")
    return {
        "usual": zscore(ordered)[-1],
        "spread": spread,
        "robust": (ordered[-1] - ordered[3]) / spread,
    }


def five_bumps(given):
    def log_densities(h):
        fits = [KernelDensity(bandwidth=h).fit(rows) for rows in (given.first, given.second)]
        return np.array([fit.score([given.x]) for fit in fits])

    log_priors = np.log([given.prior, 1 - given.prior])
    return {
        "density": np.exp(log_densities(given.h)[0]),
        "posterior": softmax(log_densities(given.h) + log_priors)[0],
        "narrow": ["first", "second"][np.argmax(log_densities(0.1) + log_priors)],
    }


def wide_windows(X, h):
    log_bumps = norm.logpdf(X[:, None], X, h).sum(axis=2)
    return logsumexp(log_bumps, b=(1 - np.eye(len(X))) / (len(X) - 1), axis=1).mean()


def weighted_votes(X, y, x, k, priors):
    search = NearestNeighbors(metric="seuclidean", metric_params={"V": X.var(axis=0, ddof=1)})
    inside = np.isin(np.arange(len(X)), search.fit(X).kneighbors([x], k)[1])
    joint = [prior * inside[y == label].mean() for label, prior in enumerate(priors)]
    return np.divide(joint, sum(joint))


def two_directions(given):
    """The largest ratio of two quadratic forms is a generalised eigenvalue."""
    scatter = given.n1 * np.array(given.cov1) + given.n2 * np.array(given.cov2)
    within = scatter / (given.n1 + given.n2)
    values, vectors = eigh(np.outer(given.delta, given.delta), within)
    length = np.linalg.norm(given.delta)
    spread = np.linalg.norm(given.delta @ np.linalg.cholesky(within)) / length
    return {
        "along": (length / spread) ** 2,
        "ratio": vectors[1, -1] / vectors[0, -1],
        "best": values[-1],
    }


def penalised_logistic(X, y, C):
    """A general optimiser on the question's formula, with no derivative supplied."""

    def cost(w):
        return w[:-1] @ w[:-1] / (2 * C) - log_expit((2 * y - 1) * (X @ w[:-1] + w[-1])).sum()

    return minimize(cost, np.zeros(X.shape[1] + 1)).x
