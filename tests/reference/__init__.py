"""Expected values that were computed outside this package."""

from pathlib import Path

import numpy as np
import yaml

from bayes_tutorial import Gaussian


def _load(name):
    return yaml.safe_load((Path(__file__).parent / f"{name}.yaml").read_text(encoding="utf-8"))


TEXTBOOK, W1_W2, HARD_INPUTS = map(_load, ["textbook", "w1_w2", "hard_inputs"])


def gaussians_of(inputs):
    covariances = inputs.get("covariances") or map(np.diag, inputs["variances"])
    return [Gaussian(*pair) for pair in zip(inputs["means"], covariances, strict=True)]
