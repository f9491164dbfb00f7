"""A pair of classes for each kind of boundary, at equal priors."""

from bayes_tutorial import Gaussian

normal = Gaussian.bivariate

CONICS = {
    "line": [normal(-1, 0, 1, 2, 0.6), normal(1, 1, 1, 2, 0.6)],
    "parallel lines": [normal(0, 0, 1, 1, 0), normal(1, 0, 2, 1, 0)],
    "crossing lines": [normal(0, 0, 1, 2, 0), normal(0, 0, 2, 1, 0)],
    "parabola": [normal(0, 1, 0.5, 1, 0), normal(0, -1, 1, 1, 0)],
    "hyperbola": [normal(-1, 0, 0.6, 1.5, 0.2), normal(1, 0, 1.5, 0.8, -0.3)],
    "ellipse": [normal(0, 0, 0.5, 1, 0.3), normal(1, 0, 2, 2, 0)],
    "circle": [normal(0, 0, 1, 1, 0), normal(1, 0, 2, 2, 0)],
    "none": [normal(1, 0, 1, 2, 0.5), normal(1, 0, 1, 2, 0.5)],
}
