"""What our classifiers have in common: named classes and columns, and scikit-learn's protocol."""

import copy
import inspect
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from .arrays import Array
from .features import Features, query_features
from .labels import paired_codes
from .names import Names
from .not_fitted import not_fitted
from .probabilities import class_priors
from .wording import listed


class Classifier:
    """A subclass stores its arguments unchanged, and calls ``_remember`` in ``fit``."""

    priors: Any
    classes_: NDArray[Any]
    _defaults: ClassVar[dict[str, Any]]

    def __init_subclass__(cls) -> None:
        parameters = inspect.signature(cls).parameters
        cls._defaults = {name: parameter.default for name, parameter in parameters.items()}

    @property
    def priors_(self) -> Array:
        """The priors in use, in the order of ``classes_``."""
        names = self._class_names()
        return self._frequencies.copy() if self.priors is None else class_priors(self.priors, names)

    @property
    def feature_names_in_(self) -> NDArray[np.object_]:
        """The column names of the DataFrame that the model was fitted on."""
        self._require_fitted()
        if self._column_names is None:
            raise AttributeError("the model was fitted on columns without names")
        return np.fromiter(self._column_names, dtype=object)

    def with_priors(self, priors: Any) -> Self:
        """A copy with other priors and the same fitted densities."""
        return self._copy_with(priors=priors)

    def predict(self, X: Any) -> NDArray[Any]:
        raise NotImplementedError

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The accuracy: the share of rows decided as y labels them."""
        _, decided, truth = paired_codes(self.predict(X), y)
        return float(np.average(decided == truth, weights=sample_weight))

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The constructor's arguments."""
        return {name: getattr(self, name) for name in self._defaults}

    def set_params(self, **params: Any) -> Self:
        """Change some of the constructor's arguments.

        Priors and a loss take effect at once, and the other arguments at the next ``fit``.
        """
        if unknown := params.keys() - self._defaults.keys():
            known = listed(self._defaults)
            raise ValueError(f"unknown parameter {listed(unknown)}: there are {known}")
        vars(self).update(params)
        return self

    def _remember(
        self, classes: NDArray[Any], counts: list[int], width: int, column_names: Names | None
    ) -> None:
        self.classes_, self._frequencies = classes, np.array(counts) / sum(counts)
        self.n_features_in_, self._column_names = width, column_names

    def _check_settings(self, classes: list[Any]) -> None:
        """Refuse settings that do not suit the classes now, and not at the first prediction."""
        if self.priors is not None:
            class_priors(self.priors, classes)

    def _copy_with(self, **settings: Any) -> Self:
        model = copy.copy(self).set_params(**settings)
        model._check_settings(self._class_names())
        return model

    def _query(self, X: Any) -> Features:
        self._require_fitted()
        return query_features(X, self.n_features_in_, self._column_names, type(self).__name__)

    def _class_names(self) -> list[Any]:
        self._require_fitted()
        return self.classes_.tolist()

    def _require_fitted(self) -> None:
        if not self.__sklearn_is_fitted__():
            raise not_fitted(f"this {type(self).__name__} is not fitted yet: call fit(X, y) first")

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "classes_")

    def __sklearn_tags__(self) -> Any:
        # Only scikit-learn calls this, so it is already loaded.
        from sklearn.utils import ClassifierTags, Tags, TargetTags

        return Tags("classifier", TargetTags(required=True), classifier_tags=ClassifierTags())

    def __repr__(self) -> str:
        changed = [
            f"{name}={value!r}"
            for name, value in self.get_params().items()
            if repr(value) != repr(self._defaults[name])
        ]
        return f"{type(self).__name__}({', '.join(changed)})"
