"""Random, well-behaved problems for the property-based tests."""

import numpy as np
from hypothesis import strategies as st

from bayes_tutorial import Gaussian

COVARIANCES = ["full", "shared", "diagonal", "spherical"]

randoms = st.integers(0, 2**32 - 1).map(np.random.default_rng)


def random_gaussian(random, dim):
    mixing = random.normal(size=(dim, dim))
    return Gaussian(random.normal(size=dim) * 1.5, mixing @ mixing.T / dim + 0.3 * np.eye(dim))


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
