import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose, assert_array_equal

from bayes_tutorial import bayes_rule, conditional_risk, minimum_error, minimum_risk, zero_one_loss
from tests.reference import TEXTBOOK
from tests.strategies import randoms


def test_the_cell_whose_decision_flips():
    inputs, expected = (TEXTBOOK["cell_screening"][key] for key in ("inputs", "expected"))
    posterior = bayes_rule(inputs["priors"], inputs["likelihoods"])
    loss = inputs["loss_action_by_truth"]
    assert_allclose(posterior, expected["posterior"])
    assert_allclose(conditional_risk(posterior, loss), expected["risk"])
    assert inputs["classes"][minimum_error(posterior)] == expected["min_error"]
    assert inputs["classes"][minimum_risk(posterior, loss)] == expected["min_risk"]


@given(randoms)
def test_zero_one_loss_is_minimum_error(random):
    posteriors = random.dirichlet(np.ones(4), size=20)
    assert_array_equal(minimum_risk(posteriors, zero_one_loss(4)), posteriors.argmax(axis=1))
    assert_array_equal(minimum_error(posteriors), posteriors.argmax(axis=1))


@given(randoms)
def test_rejection_follows_chows_rule(random):
    posteriors, cost = random.dirichlet(np.ones(3), size=20), random.uniform(0, 0.7)
    expected = np.where(posteriors.max(axis=1) < 1 - cost, 3, posteriors.argmax(axis=1))
    assert_array_equal(minimum_risk(posteriors, reject_cost=cost), expected)


def test_a_tie_goes_to_the_first_despite_rounding():
    assert minimum_error([0.3, 0.1 + 0.2, 0.2, 0.2]) == 0
    assert minimum_risk([0.7, 0.3], reject_cost=0.3) == 0


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: minimum_error([0.18, 0.04]), "posteriors sum to 0.22"),
        (lambda: conditional_risk([0.5, 0.5], [0, 1]), r"shape \(2,\)"),
        (lambda: minimum_risk([0.5, 0.5], reject_cost=-1), "reject cost"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()
