"""The one reader of typed answers."""

import json
import re
from fractions import Fraction

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from bayes_tutorial.exercises import check
from bayes_tutorial.exercises.keys import AnswerKey, as_read, read_answer
from bayes_tutorial.exercises.page import submit, try_out
from bayes_tutorial.exercises.typed_answers import read_number, readings, report
from tests.exercises.typed_forms import READABLE, REFUSED

QUICK = settings(max_examples=200, deadline=None)
SIGNS = {"+": Fraction.__add__, "−": Fraction.__sub__, "×": Fraction.__mul__}


def key(right, *mistakes):
    return AnswerKey("x", "x", right, [[each, "Known."] for each in mistakes], [], 0.005)


@pytest.mark.parametrize(("text", "value"), READABLE)
def test_a_form_has_its_value(text, value):
    assert read_number(text) == pytest.approx(value, rel=1e-12, abs=0)


@pytest.mark.parametrize(("text", "reason"), REFUSED, ids=lambda text: text[:20])
def test_what_is_in_doubt_is_refused_in_a_sentence(text, reason):
    with pytest.raises(ValueError, match=re.escape(reason)) as refusal:
        read_number(text)
    assert re.fullmatch(r"[A-Z].*\.", str(refusal.value))


@seed(1)
@QUICK
@given(st.floats(allow_nan=False, allow_infinity=False), st.integers(1, 10**6))
def test_decimals_and_fractions_are_read_to_the_last_bit(number, bottom):
    assert read_number(repr(number)) == number
    assert read_number(f"{number!r}/{bottom}") == number / bottom
    assert read_number(f"{number!r}%") == number / 100


def joined(parts):
    (left, x), sign, (right, y) = parts
    return f"（{left} {sign} {right}）", SIGNS[sign](x, y)


SUMS = st.recursive(
    st.integers(-20, 20).map(lambda n: (f"{n}÷4", Fraction(n, 4))),
    lambda inner: st.tuples(inner, st.sampled_from(list(SIGNS)), inner).map(joined),
    max_leaves=8,
)


@seed(2)
@QUICK
@given(SUMS)
def test_arithmetic_agrees_with_exact_fractions(written):
    text, value = written
    assert read_number(text) == pytest.approx(float(value), rel=1e-12)


@seed(3)
@QUICK
@given(st.text("0123456789.,eE+-*/^()% ²½√πΦln·\n\0", max_size=12) | st.text())
def test_any_text_gets_a_sentence(text):
    readable, sentence = report(text)
    assert sentence.startswith("Read as" if readable else "That answer can't be read. ")


def test_a_doubtful_comma_has_two_readings_and_one_number_has_neither():
    assert readings("-3,438") == [-3438, -3.438]
    for read in (read_number, lambda text: read_answer(text, [])):
        with pytest.raises(ValueError, match="thousands or decimals"):
            read("3,438")


def test_a_doubtful_comma_is_right_if_one_reading_is():
    assert all(key(right).mark("3,438").is_right for right in (3438, 3437.6, 3.44))
    assert key(34.38).mark("3,438").state == "wrong"


def test_a_doubtful_comma_cannot_hedge_against_a_usual_mistake():
    assert key(3438.0, 3.438).mark("3,438").state == "unreadable"
    assert key(3.438, 3438.0).mark("3,438").state == "unreadable"
    assert key(5000.0, 3438.0).mark("3,438").feedback == "Known."


def test_a_doubtful_comma_tells_nothing_of_the_answers_size():
    assert len({key(right).mark("3,438") for right in (0.3, 3.0, 4, 3000.0, 3500)}) == 1


@pytest.mark.parametrize(
    ("answer", "options", "echo"),
    [
        ("7%", (), "0.07"),
        ([0.5], (), "0.5"),
        (" ", (), "not answered yet"),
        ("3,438", (), "3438 or 3.438, whichever suits the question"),
        ("log 2", (), "'log 2' can't be read as a number. The base of log is in doubt"),
        (True, (), "True can't be read as a number."),
        ("Ｉll", ["healthy", "ill"], "'ill'"),
        ("sick", ["healthy", "ill"], "'sick' can't be read. Choose 'healthy' or 'ill'."),
    ],
)
def test_an_answer_is_echoed_as_it_was_read(answer, options, echo):
    assert as_read(answer, options).startswith(echo)


def test_the_notebook_and_the_page_show_how_text_was_read():
    lines = repr(check("2-junk-mail", word="7.05×10^-2", posterior=...)).splitlines()
    assert lines == ["✓ word: Right. Read as 0.0705.", "· posterior: Not answered yet."]
    assert repr(check("2-junk-mail", 0.0705)).splitlines()[0] == "✓ word: Right."
    parts = submit("2-junk-mail", {"word": "1/8", "posterior": "?"})["parts"]
    assert [part.get("reading") for part in parts.values()] == ["Read as 0.125.", None]


def test_a_homework_run_keeps_floats_nan_and_large_ints():
    cases = "[[2.0], [NaN], [9007199254740993]]"
    ran = try_out("f", {"code": "def f(x):\n    print(x)\n    return x", "cases": cases})
    assert ran["result"] == '{"outcomes": [2.0, NaN, 9007199254740993], "borrowed": []}'
    assert ran["calls"][0] == "f(2) returns 2"
    assert ran["printed"] == "2.0\nnan\n9007199254740993\n"


@pytest.mark.parametrize(
    ("code", "error"),
    [
        ("f = 1", "Your code must define a function called f."),
        ("\nraise ValueError('a\\nb')", "ValueError on line 2: a b"),
        ("def f(x): raise KeyboardInterrupt", "KeyboardInterrupt on line 1"),
    ],
)
def test_a_homework_run_that_fails_records_one_line(code, error):
    assert json.loads(try_out("f", {"code": code, "cases": "[[1]]"})["result"]) == {"error": error}
