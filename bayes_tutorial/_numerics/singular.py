"""Make sure that fitted Gaussians are densities, or say why a covariance is singular."""

from typing import NamedTuple

import numpy as np

from .._support.arrays import Indices
from .._support.features import Features
from .._support.wording import counted, listed
from ..theory.covariance import Covariance, FullCovariance
from ..theory.gaussian import Gaussian
from .centring import Training
from .densities import ClassDensities, Marginals
from .hull import Hull
from .rank import degenerate_columns


class Fault(NamedTuple):
    """The classes that have a singular covariance, and the columns of X to blame, by position."""

    classes: list[int]
    columns: Indices


def checked_densities(
    gaussians: list[Gaussian], training: Training, model: str, shrinkage: float
) -> ClassDensities:
    """A singular covariance is harmless only if its relation holds across all the classes."""
    features, _, groups, varying = training
    densities = ClassDensities(gaussians, varying)
    fault = _first_fault(densities.complete, features, shrinkage)
    is_full = isinstance(gaussians[0].covariance, FullCovariance)
    if fault and is_full and not shrinkage:
        hull = Hull(groups, gaussians, features.precision[varying])
        densities = ClassDensities(gaussians, varying, hull)
        fault = _first_fault(densities.complete, features, shrinkage)
    if fault:
        rank_needed = len(densities.complete.columns) if is_full else 1
        raise ValueError(
            f"the {model} covariance is singular: {_cause(fault, training, rank_needed)}. "
            "Fit with shrinkage=0.1, or with data that vary in every direction within each class"
        )
    return densities


def _first_fault(marginals: Marginals, features: Features, shrinkage: float) -> Fault | None:
    owners: dict[Covariance, list[int]] = {}
    for k, gaussian in enumerate(marginals.gaussians):
        owners.setdefault(gaussian.covariance, []).append(k)
    size = np.abs([gaussian.mean for gaussian in marginals.gaussians])
    precision = features.precision[marginals.columns]
    if shrinkage:  # the spread that it adds is exact, however the data were rounded
        size, precision = 0 * size, 0 * precision
    for covariance, classes in owners.items():
        if len(columns := degenerate_columns(covariance, size[classes].max(axis=0), precision)):
            return Fault(classes, marginals.columns[columns])
    return None


def _cause(fault: Fault, training: Training, rank_needed: int) -> str:
    features, classes, groups, varying = training
    named, verb = features.columns(fault.columns), "is" if len(fault.columns) == 1 else "are"
    width = counted(features.width, "feature")
    count = sum(len(groups[k].deviations) for k in fault.classes)
    everywhere = f"each class ({listed(classes)})"

    if len(fault.classes) > 1:
        where = everywhere
        if count - len(classes) < rank_needed:
            return f"{count} rows in {len(classes)} classes are too few for {width}"
    else:
        where = f"class {listed([classes[fault.classes[0]]])}"
        if count == 1:
            return f"{where} has only one row (1 sample), so it has no spread in {named}"
        if count <= rank_needed:
            return f"{where} has {count} rows, too few for {width}"

    columns = varying.searchsorted(fault.columns)
    varies = np.array([group.deviations[:, columns].any() for group in groups])
    if not varies.any():
        return (
            f"{named} {verb} constant within {everywhere} yet different between them. That "
            "separates the classes perfectly: check that the label has not leaked into the features"
        )
    if not varies[fault.classes].any():
        return f"{named} {verb} constant within {where} but not in every class"
    return f"{named} {verb} linearly dependent within {where}, though not in the data as a whole"
