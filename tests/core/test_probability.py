from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose

from bayes_tutorial import bayes_rule, conditional, evidence, independent, joint, marginal
from tests.strategies import randoms


def test_fractions_stay_exact():
    prior = [Fraction(1, 100), Fraction(99, 100)]
    positive = [Fraction(9, 10), Fraction(1, 10)]
    assert evidence(prior, positive) == Fraction(108, 1000)
    assert bayes_rule(prior, positive).tolist() == [Fraction(1, 12), Fraction(11, 12)]


@given(randoms)
def test_bayes_rule_is_conditioning_the_joint(random):
    prior, conditionals = random.dirichlet(np.ones(3)), random.dirichlet(np.ones(4), size=3)
    table = joint(prior, conditionals)
    assert_allclose(marginal(table, 0), prior)
    assert_allclose(marginal(table, 1), evidence(prior, conditionals.T))
    assert_allclose(conditional(table, axis=1, value=2), bayes_rule(prior, conditionals[:, 2]))


def test_pairwise_independence_is_not_mutual():
    table = np.zeros((2, 2, 2))
    for first, second in product([0, 1], repeat=2):
        table[first, second, first ^ second] = 0.25
    assert all(independent(marginal(table, *pair)) for pair in [(0, 1), (0, 2), (1, 2)])
    assert not independent(table)


def test_tiny_likelihoods_do_not_underflow():
    assert_allclose(bayes_rule([0.5, 0.5], [5e-324, 1.5e-323]), [0.25, 0.75])


def test_priors_that_sum_to_one_but_for_rounding():
    assert_allclose(bayes_rule([0.7, 0.2, 0.1], [1, 1, 1]), [0.7, 0.2, 0.1])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: bayes_rule([0.5, 0.4], [1, 1]), "sum to 0.9"),
        (lambda: bayes_rule([0.5, 0.5], [1, -1]), "cannot be negative"),
        (lambda: bayes_rule([0.5, 0.5], [1, 1, 1]), "2 priors but 3 likelihoods"),
        (lambda: bayes_rule([1, 0], [0, 1]), "evidence is 0"),
        (lambda: conditional([[0.5, 0], [0.5, 0]], 1, 1), "probability is 0"),
        (lambda: joint([0.5, 0.5], [[1, 0]]), "one row for each"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()
