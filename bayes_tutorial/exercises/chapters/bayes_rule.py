"""Chapter 2: Bayes' rule."""

from collections.abc import Iterable
from typing import Any, ClassVar

import numpy as np

from ...probability import bayes_rule, evidence
from .. import Calculation, Coding, Written, asked, given, mistake, reference, steps


class JunkMail(Calculation):
    id = "2-junk-mail"
    title = "One word in a message"
    difficulty = "easy"
    question = r"""
        In an invented mailbox, <<junk:.0%>> of the messages are junk. The word "prize" occurs in
        <<in_junk:.0%>> of the junk and in <<in_wanted:.1%>> of the wanted messages. Find:
        """
    hint = "A message with the word is either junk or wanted. Count both kinds among 1000 messages."
    solution = r"""
        The prior of junk is <<junk>>, and the two likelihoods are <<in_junk>> and <<in_wanted>>.

        1. By total probability, the evidence is
           $<<junk>> \times <<in_junk>> + <<1 - junk>> \times <<in_wanted>> = <<word>>$.
        2. Bayes' rule divides the first of those terms by their sum:
           $<<junk * in_junk>> / <<word>> = <<posterior:.3f>>$.
        """

    junk = given(0.3, steps(0.1, 0.45, 0.01))
    in_junk = given(0.2, steps(0.08, 0.4, 0.01))
    in_wanted = given(0.015, steps(0.01, 0.06, 0.001))

    @property
    def priors(self) -> list[float]:
        return [1 - self.junk, self.junk]

    @asked("The probability that a message contains the word")
    def word(self) -> float:
        return evidence(self.priors, [self.in_wanted, self.in_junk])

    @word.mistake(
        "You added the two likelihoods. Each must first be weighted by its prior."
    )
    def word_without_priors(self) -> float:
        return self.in_wanted + self.in_junk

    @asked("The probability that a message with the word is junk")
    def posterior(self) -> float:
        return bayes_rule(self.priors, [self.in_wanted, self.in_junk])[1]

    @posterior.mistake("That is prior times likelihood, which has not been normalised.")
    def not_normalised(self) -> float:
        return self.junk * self.in_junk

    @posterior.mistake(
        "You left out the priors, as if junk and wanted mail were equally common."
    )
    def posterior_without_priors(self) -> float:
        return self.in_junk / (self.in_junk + self.in_wanted)


class ManyResults(Coding):
    id = "2-many-results"
    title = "A run of results"
    difficulty = "medium"
    question = """
        A test has several possible results, numbered from 0, and `table[i, r]` is the probability
        of result `r` in class `i`. Write a function that gives the posterior of every class after
        a list of conditionally independent results. The list may be empty.
        """
    hint = "Each result picks one column of the table. The priors come in once."
    solution = """
        Conditional independence makes the likelihood of the whole run a product, with one column of
        the table for each result. Multiply by the priors once, and normalise. An empty product is
        1, so with no results the priors come back.
        """

    def cases(self, random: np.random.Generator) -> Iterable[tuple[Any, ...]]:
        yield np.array([0.8, 0.2]), np.array([[0.9, 0.1], [0.3, 0.7]]), [1, 1]
        for classes, kinds, count in [(2, 2, 0), (3, 2, 1), (2, 4, 5), (4, 3, 8)]:
            table = random.dirichlet(np.full(kinds, 3), classes)
            results = random.integers(kinds, size=count).tolist()
            yield random.dirichlet(np.full(classes, 3)), table, results

    @reference
    @staticmethod
    def after_results(
        priors: np.ndarray, table: np.ndarray, results: list[int]
    ) -> np.ndarray:
        """The posterior of each class after all the results."""
        products = priors * table[:, results].prod(axis=1)
        return products / products.sum()

    @mistake("These are priors times likelihoods. They do not add up to 1.")
    @staticmethod
    def not_normalised(
        priors: np.ndarray, table: np.ndarray, results: list[int]
    ) -> np.ndarray:
        return priors * table[:, results].prod(axis=1)

    @mistake("The priors play no part in your answer.")
    @staticmethod
    def without_priors(
        priors: np.ndarray, table: np.ndarray, results: list[int]
    ) -> np.ndarray:
        products = table[:, results].prod(axis=1)
        return products / products.sum()


class OrderOfResults(Written):
    id = "2-order-of-results"
    title = "Updating without independence"
    difficulty = "hard"
    kind = "derive"
    question = r"""
        Two observations $x_1$ and $x_2$ need not be conditionally independent.

        1. Show that $P(\omega_i \mid x_1)$ can still serve as the prior for $x_2$, and find the
           likelihood that must go with it.
        2. What does your formula give if $x_2$ is a mere copy of $x_1$?
        """
    hint = r"Write $P(x_1, x_2 \mid \omega_i)$ as a product by the definition of a conditional."
    solution = r"""
        1. By the definition of a conditional probability,
           $P(x_1, x_2 \mid \omega_i) = P(x_1 \mid \omega_i)\, P(x_2 \mid x_1, \omega_i)$. Put that
           into Bayes' rule, and use
           $P(\omega_i)\, P(x_1 \mid \omega_i) = P(x_1)\, P(\omega_i \mid x_1)$:

           $$
           P(\omega_i \mid x_1, x_2)
           = \frac{P(\omega_i \mid x_1)\, P(x_2 \mid x_1, \omega_i)}{P(x_2 \mid x_1)} .
           $$

           This is Bayes' rule with every probability conditioned on $x_1$. The likelihood is
           $P(x_2 \mid x_1, \omega_i)$.
        2. For a copy, that likelihood is 1 in every class, and so is the denominator. The
           posterior does not move: reading one result twice teaches nothing.
        """
    rubric: ClassVar = {
        "Factorises the joint likelihood without assuming independence": 1,
        "Reaches Bayes' rule conditioned on the first observation, and names the likelihood": 2,
        "Shows that a copy leaves the posterior unchanged": 1,
    }
