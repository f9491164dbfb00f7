"""Random, well-behaved problems for the property-based tests."""

import numpy as np
from hypothesis import strategies as st

from bayes_tutorial import Gaussian

COVARIANCES = ["full", "shared", "diagonal", "spherical"]

randoms = st.integers(0, 2**32 - 1).map(np.random.default_rng)


def random_gaussian(random, dim):
    mixing = random.normal(size=(dim, dim))
    return Gaussian(random.normal(size=dim) * 1.5, mixing @ mixing.T / dim + 0.3 * np.eye(dim))


def offset_classes(random, width, rows=120, classes=3, gap=0):
    """Shuffled classes about ``gap`` deviations apart, at a random offset and in random units."""
    X = np.vstack([random_gaussian(random, width).sample(rows, random) for _ in range(classes)])
    y = np.arange(len(X)) // rows
    X += gap / width**0.5 * y[:, None]
    X += random.normal(size=width) * random.choice([0, 1, 10, 1e2, 1e4, 1e10])
    order = random.permutation(len(X))
    return X[order] * 10.0 ** random.integers(-20, 20), y[order]


@st.composite
def pairs(draw, dims=st.integers(1, 5)):  # noqa: B008
    random, dim = draw(randoms), draw(dims)
    return [random_gaussian(random, dim), random_gaussian(random, dim)]


@st.composite
def problems(draw):
    """Training rows, their labels, and query rows."""
    random, dim, classes = draw(randoms), draw(st.integers(1, 5)), draw(st.integers(2, 4))
    sizes = random.integers(dim + 8, 40, classes)
    X = np.vstack([random_gaussian(random, dim).sample(size, random) for size in sizes])
    return X, np.repeat(np.arange(classes), sizes), random.normal(size=(12, dim)) * 2


two_priors = st.floats(0.02, 0.98).map(lambda first: np.array([first, 1 - first]))
losses = randoms.map(lambda random: random.uniform(0, 5, (2, 2)))
