"""What the classifiers have in common, and what scikit-learn asks of them."""

import inspect
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from ..theory.evaluation import paired_codes
from .arrays import Indices
from .features import Features, training_features
from .labels import encode_labels
from .wording import counted, listed


class NotFittedError(ValueError, AttributeError):
    """The model was used before ``fit``."""


def labelled_rows(X: Any, y: Any) -> tuple[Features, NDArray[Any], Indices]:
    """The checked training rows, the classes in sorted order, and each row's class by position."""
    features, (classes, codes) = training_features(X), encode_labels(y)
    if len(codes) != len(features.values):
        raise ValueError(
            f"X has {counted(len(features.values), 'row')}, "
            f"but y has {counted(len(codes), 'label')}"
        )
    if len(classes) < 2:
        raise ValueError(
            f"there is only one class ({listed(classes)}), and a classifier needs at least two"
        )
    return features, classes, codes


class Classifier:
    """A subclass stores its constructor's arguments unchanged, and sets ``classes_`` in ``fit``."""

    classes_: NDArray[Any]
    _defaults: ClassVar[dict[str, Any]]

    def __init_subclass__(cls) -> None:
        parameters = inspect.signature(cls).parameters
        cls._defaults = {name: parameter.default for name, parameter in parameters.items()}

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
        """Change some of the constructor's arguments."""
        if unknown := params.keys() - self._defaults.keys():
            known = listed(self._defaults)
            raise ValueError(f"unknown parameter {listed(unknown)}: there are {known}")
        vars(self).update(params)
        return self

    def _require_fitted(self) -> None:
        if not self.__sklearn_is_fitted__():
            name = type(self).__name__
            raise NotFittedError(f"this {name} is not fitted yet: call fit(X, y) first")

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
