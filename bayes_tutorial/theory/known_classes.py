"""Classes whose Gaussians are given, in a list or in a dict by class name."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, TypeAlias

from .._support.arrays import Array
from .._support.labels import encode_labels
from .._support.wording import counted
from .decision import class_loss, with_reject
from .gaussian import Gaussian
from .probability import class_priors

Gaussians: TypeAlias = Sequence[Gaussian] | Mapping[Any, Gaussian]


def by_class(gaussians: Gaussians, *settings: Any) -> dict[Any, Gaussian]:
    """Gaussians in class order: 0, 1, 2, … for a sequence, and the sorted keys of a mapping.

    ``settings`` are the priors or losses that come with them, whose order must be beyond doubt.
    """
    if not isinstance(gaussians, Collection):
        raise ValueError(
            f"expected a list or a dict of Gaussians, but got a {type(gaussians).__name__}. "
            "A fitted model has its own in .gaussians_"
        )
    named = dict(gaussians.items() if isinstance(gaussians, Mapping) else enumerate(gaussians))
    if len(named) < 2:
        raise ValueError(f"got {counted(len(named), 'Gaussian')}, but at least two are needed")
    if others := [type(each).__name__ for each in named.values() if not isinstance(each, Gaussian)]:
        raise ValueError(f"each class must be a Gaussian, but got a {others[0]}")
    if len(dims := {gaussian.dim for gaussian in named.values()}) != 1:
        raise ValueError(f"the Gaussians must have one number of features, not {sorted(dims)}")
    classes = encode_labels(list(named))[0].tolist()
    if list(named) != classes and any(map(_is_by_position, settings)):
        raise ValueError(
            f"the classes sort as {classes}, which is not the order given, so priors or a loss "
            "by position would be ambiguous: give them by class name"
        )
    return {name: named[name] for name in classes}


def priors_and_costs(
    gaussians: Gaussians, priors: Any, loss: Any = None, reject_cost: float | None = None
) -> tuple[Array, Array]:
    """The checked priors and loss in class order, with a last row if rejecting is allowed."""
    classes = list(by_class(gaussians, priors, loss))
    costs = class_loss(loss, classes)
    if reject_cost is not None:
        costs = with_reject(costs, reject_cost)
    return class_priors(priors, classes), costs


def _is_by_position(setting: Any) -> bool:
    return setting is not None and not isinstance(setting, str) and not hasattr(setting, "keys")
