"""The normal Bayes classifier: a Gaussian per class, Bayes' rule, and a decision."""

import copy
from collections.abc import Hashable, Iterator
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from .._numerics.densities import ClassDensities, Rows
from .._support.arrays import Array
from .._support.features import Features, query_features
from .._support.protocol import Classifier, labelled_rows
from .._support.wording import listed
from .boundary import Boundary
from .decision import class_loss, conditional_risk, minimum_risk
from .estimation import estimate_densities
from .explanation import Explanation
from .gaussian import Gaussian
from .known_classes import Gaussians, by_class
from .probability import class_priors


class NormalBayes(Classifier):
    """Classify by Bayes' rule, with a normal density for each class.

    :param covariance: ``"full"`` (each class its own), ``"shared"`` (one, pooled), ``"diagonal"``
        (each class its own variances: naive Bayes) or ``"spherical"`` (one σ²I for all).
    :param priors: One per class in sorted order, a mapping by class name, or ``"equal"``.
        ``None`` takes the class frequencies.
    :param loss: ``loss[i][j]`` is the cost of deciding class i when the truth is class j; by name,
        ``{decided: {truth: cost}}``. ``None`` makes every mistake cost 1.
    :param shrinkage: γ in (1 − γ) Σ + γ D, where D is the diagonal of the pooled covariance.
    :param ddof: 0 divides by n. 1 divides by n − 1, or by N − K for a pooled covariance.

    Priors and loss are read at each prediction, so they can change without refitting. NaN in a
    query marks a missing feature, which is marginalised out.

    >>> model = NormalBayes().fit([1, 2, 3, 6, 8, 10], ["a", "a", "a", "b", "b", "b"])
    >>> print(model.predict([2.5, 4.5]), model.with_priors([0.99, 0.01]).predict([2.5, 4.5]))
    ['a' 'b'] ['a' 'a']
    """

    def __init__(
        self,
        covariance: str = "full",
        priors: Any = None,
        loss: Any = None,
        shrinkage: float = 0.0,
        ddof: int = 0,
    ) -> None:
        self.covariance = covariance
        self.priors = priors
        self.loss = loss
        self.shrinkage = shrinkage
        self.ddof = ddof

    # Learning

    def fit(self, X: Any, y: Any) -> Self:
        """Estimate each class's Gaussian from the rows of X and their labels y."""
        features, classes, codes = labelled_rows(X, y)
        self._check_decision_settings(classes.tolist())
        frequencies, densities = estimate_densities(
            features, classes.tolist(), codes, self.covariance, self.shrinkage, self.ddof
        )
        return self._adopt(classes, frequencies, densities, features.names)

    @classmethod
    def from_gaussians(cls, gaussians: Gaussians, priors: Any = None, loss: Any = None) -> Self:
        """A classifier for known densities. Priors are equal unless given.

        The classes of a sequence are 0, 1, 2, …; those of a mapping are its keys, sorted.

        >>> model = NormalBayes.from_gaussians({"a": Gaussian(0, 1), "b": Gaussian(2, 1)})
        >>> model.predict_proba(1.0)
        array([[0.5, 0.5]])
        """
        named = by_class(gaussians, priors, loss)
        model = cls(priors=priors, loss=loss)
        model._check_decision_settings(list(named))
        means = np.array([gaussian.mean for gaussian in named.values()])
        roots = np.array([gaussian.root for gaussian in named.values()])
        densities = ClassDensities(means, 0 * means, roots, np.arange(means.shape[1]))
        return model._adopt(np.array(list(named)), class_priors(None, list(named)), densities, None)

    def with_priors(self, priors: Any) -> Self:
        """A copy with other priors and the same fitted densities."""
        return self._with(priors=priors)

    def with_loss(self, loss: Any) -> Self:
        """A copy with another loss and the same fitted densities."""
        return self._with(loss=loss)

    # What was learnt

    @property
    def priors_(self) -> Array:
        """The priors in force, in the order of ``classes_``."""
        names = self._class_names()
        return self._frequencies.copy() if self.priors is None else class_priors(self.priors, names)

    @property
    def loss_(self) -> Array:
        """The loss matrix in force, with a row per decision."""
        return class_loss(self.loss, self._class_names())

    @property
    def feature_names_in_(self) -> NDArray[np.object_]:
        """The column names of the DataFrame that the model was fitted on."""
        self._require_fitted()
        if self._column_names is None:
            raise AttributeError("the model was fitted on columns without names")
        return np.fromiter(self._column_names, dtype=object)

    @property
    def used_columns_(self) -> list[int]:
        """The positions of the columns that ``gaussians_`` describe."""
        return self._fitted().complete.columns.tolist()

    @property
    def ignored_columns_(self) -> dict[int, str]:
        """The position of each column left out, and why: ``"constant"`` or ``"redundant"``."""
        varying, used = set(self._fitted().varying.tolist()), set(self.used_columns_)
        return {
            column: "redundant" if column in varying else "constant"
            for column in range(self.n_features_in_)
            if column not in used
        }

    @property
    def gaussians_(self) -> dict[Any, Gaussian]:
        """Each class's density, by class name."""
        exact = self._fitted().complete.exact
        roots = [np.diag(root) if root.ndim == 1 else root for root in exact.roots]
        return {
            name: Gaussian._from_root(exact.means[k], roots[k % len(roots)])
            for k, name in enumerate(self._class_names())
        }

    def boundary(self) -> Boundary:
        """The exact boundary between two classes, under the priors and loss in force."""
        if self.ignored_columns_:
            raise ValueError(
                f"the model leaves out column {listed(self.ignored_columns_)}, so the boundary "
                "would be in other coordinates than X: fit on the remaining columns"
            )
        return Boundary(list(self.gaussians_.values()), self.priors_, self.loss_)

    # Deciding

    def predict_log_proba(self, X: Any) -> Array:
        """ln P(ωₖ | x), with a row per point and a column per class."""
        query = self._query(X)
        result = np.empty((len(self.classes_), len(query.values)))
        for rows, scores in self._scores(query):
            result[:, rows] = scores - np.log(np.exp(scores).sum(axis=0))
        return result.T

    def predict_proba(self, X: Any) -> Array:
        """The posteriors P(ωₖ | x), with a row per point and a column per class."""
        query = self._query(X)
        result = np.empty((len(self.classes_), len(query.values)))
        for rows, scores in self._scores(query):
            result[:, rows] = _posteriors(scores)
        return result.T

    def predict(self, X: Any) -> NDArray[Any]:
        """The class of least conditional risk for each point: without a loss, the most probable."""
        return self._decide(self._query(X), self.classes_)

    def predict_or_reject(self, X: Any, reject_cost: float) -> NDArray[np.object_]:
        """Like ``predict``, but ``None`` where every class has a risk above ``reject_cost``."""
        outcomes = np.array([*self._class_names(), None], dtype=object)
        return self._decide(self._query(X), outcomes, reject_cost)

    def explain(self, x: Any) -> Explanation:
        """The prior, likelihood, posterior and risk of each class at one point.

        >>> NormalBayes.from_gaussians([Gaussian(0, 1), Gaussian(2, 1)], [0.9, 0.1]).explain(1)
        class  prior  likelihood  posterior  risk if decided
        0        0.9       0.242     0.9000           0.1000
        1        0.1       0.242     0.1000           0.9000
        Decide 0: no other decision has a lower risk.
        """
        point = self._query(x)
        if len(point.values) != 1:
            raise ValueError(f"explain takes one point, but got {len(point.values)}")
        ((_, scores),) = self._scores(point)
        names, posterior = self._class_names(), _posteriors(scores)[:, 0]
        return Explanation(
            classes=names,
            prior=self.priors_,
            log_likelihood=self._fitted().log_likelihoods(point),
            posterior=posterior,
            risk=conditional_risk(posterior, self.loss_),
            decision=self._decide(point, self.classes_).item(),
        )

    def _decide(
        self, query: Features, outcomes: NDArray[Any], reject_cost: float | None = None
    ) -> NDArray[Any]:
        decisions = np.empty(len(query.values), dtype=outcomes.dtype)
        for rows, chosen in self._choices(query, reject_cost):
            decisions[rows] = outcomes.take(chosen)
        return decisions

    def _choices(self, query: Features, reject_cost: float | None) -> Iterator[tuple[Rows, Any]]:
        if self.loss is None and reject_cost is None:
            yield from self._fitted().most_probable(query, self.priors_)
            return
        # A possible class must not underflow to 0: it may hold the only cost there is.
        floor = np.where(self.priors_ > 0, -690.0, -np.inf)[:, None]
        for rows, scores in self._scores(query):
            posteriors = _posteriors(np.maximum(scores, floor))
            yield rows, minimum_risk(posteriors.T, self.loss_, reject_cost)

    def _scores(self, query: Features) -> Iterator[tuple[Rows, Array]]:
        return self._fitted().scores(query, self.priors_)

    def _query(self, X: Any) -> Features:
        width = self._fitted().means.shape[1]
        return query_features(X, width, self._column_names, as_stored=True)

    # Keeping state

    def _check_decision_settings(self, classes: list[Any]) -> None:
        if self.priors is not None:
            class_priors(self.priors, classes)
        if self.loss is not None:
            class_loss(self.loss, classes)

    def _adopt(
        self,
        classes: NDArray[Any],
        frequencies: Array,
        densities: ClassDensities,
        column_names: tuple[Hashable, ...] | None,
    ) -> Self:
        self.classes_, self.n_features_in_ = classes, densities.means.shape[1]
        self._frequencies, self._densities = frequencies, densities
        self._column_names = column_names
        return self

    def _with(self, **settings: Any) -> Self:
        model = copy.copy(self).set_params(**settings)
        model._check_decision_settings(self._class_names())
        return model

    def _fitted(self) -> ClassDensities:
        self._require_fitted()
        return self._densities

    def _class_names(self) -> list[Any]:
        self._require_fitted()
        return self.classes_.tolist()


def _posteriors(scores: Array) -> Array:
    """Bayes' rule from log scores whose largest is 0, so that the sum can't underflow. In place."""
    weights = np.exp(scores, out=scores)
    weights /= weights.sum(axis=0)
    return weights
