import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import binomtest
from sklearn.metrics import confusion_matrix

from bayes_tutorial import confusion, error_interval
from tests.strategies import randoms


@given(randoms)
def test_confusion_is_the_transpose_of_scikit_learns(random):
    decided, truth = random.choice(list("abc"), 30), random.choice(list("bcd"), 30)
    result = confusion(decided=decided, truth=truth)
    assert_array_equal(result.counts, confusion_matrix(truth, decided).T)
    assert result.error_rate == pytest.approx(np.mean(decided != truth))


def test_risk_charges_each_mistake_its_own_cost():
    assert confusion(decided=list("aaab"), truth=list("abba")).risk([[0, 6], [1, 0]]) == 13 / 4


@given(st.integers(0, 300), st.integers(1, 300))
def test_the_interval_is_wilsons(errors, right):
    expected = binomtest(errors, errors + right).proportion_ci(method="wilson")
    assert_allclose(error_interval(errors, errors + right), expected, atol=1e-12)


def test_numbers_are_not_scored_against_text():
    with pytest.raises(ValueError, match="mix numbers and text"):
        confusion(decided=[0, 1], truth=["0", "1"])
