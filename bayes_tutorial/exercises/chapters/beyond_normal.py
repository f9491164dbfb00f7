"""Chapter 12: when the normal model is wrong."""

import math
from collections.abc import Iterable
from functools import cached_property
from statistics import NormalDist
from typing import Any, ClassVar

import numpy as np

from ...theory.gaussian import Gaussian
from ...theory.parzen import Parzen
from ...theory.probability import bayes_rule
from .. import Calculation, Coding, Written, asked, given, mistake, reference, steps

QUARTILE = NormalDist().inv_cdf(0.75)


class FarPoints(Calculation):
    id = "12-far-points"
    title = "One far point, or many?"
    difficulty = "medium"
    question = r"""
        A class is modelled by a bivariate normal density, fixed in advance. Under this model, a
        point's squared Mahalanobis distance $r^2$ exceeds $t$ with probability $e^{-t/2}$. You
        check the model on <<n>> new independent points. The largest $r^2$ is <<largest>>, and
        <<count>> of the points have $r^2 > <<limit>>$. Keep four significant digits in small
        probabilities along the way. Supposing that the model is true, find:
        """
    hint = """
        For the second part, first find the chance that no point is so far out. For the third, each
        point is a trial that either exceeds the limit or does not, like a mistake in a test set.
        """
    solution = r"""
        1. The largest has $k = n$, which leaves a share $1 / (2n)$ above it. Solving
           $e^{-t/2} = 1 / <<2 * n>>$ gives $t = 2 \ln <<2 * n>> = <<plotted:.2f>>$.
        2. One point exceeds <<largest>> with probability $e^{-<<largest / 2>>} =
           <<tail(largest):.6f>>$. At least one of <<n>> does so with probability
           $1 - (1 - <<tail(largest):.6f>>)^{<<n>>} = <<chance:.4f>>$.
        3. A point exceeds <<limit>> with probability $p = <<tail(limit):.4f>>$. The count has the
           mean $np = <<expected:.2f>>$ and the standard deviation $\sqrt{np(1 - p)} = <<sd:.3f>>$.
           So <<count>> is $(<<count>> - <<expected:.2f>>) / <<sd:.3f>> = <<excess:.2f>>$ standard
           deviations too high.

        The farthest point catches the eye, but it is no evidence against the model: some point has
        to be the farthest. The crowd of moderately distant points is strong evidence. Read the
        whole of a quantile plot, and not just its last point.
        """

    n = given(150, steps(80, 300, 10))
    largest = given(12.6, steps(11, 15, 0.2))
    count = given(27, steps(15, 60))
    limit = given(5, steps(4, 6, 0.5))

    @staticmethod
    def tail(t: float) -> float:
        return math.exp(-t / 2)

    @property
    def expected(self) -> float:
        return self.n * self.tail(self.limit)

    @property
    def sd(self) -> float:
        return math.sqrt(self.expected * (1 - self.tail(self.limit)))

    def well_posed(self) -> bool:
        return 0.15 < self.chance < 0.7 and 4 < self.excess < 8

    @asked(
        r"The value against which a quantile plot sets the largest $r^2$, if it puts a share "
        r"$(k - \tfrac12)/n$ of the distribution below the $k$-th smallest of $n$"
    )
    def plotted(self) -> float:
        return 2 * math.log(2 * self.n)

    @plotted.mistake(
        "You left a whole point's share above the largest, and not half of one."
    )
    def whole_share(self) -> float:
        return 2 * math.log(self.n)

    @plotted.mistake("That is a distance, and the plot is of squared distances.")
    def not_squared(self) -> float:
        return math.sqrt(self.plotted)

    @asked("The probability that the largest $r^2$ of <<n>> points exceeds <<largest>>")
    def chance(self) -> float:
        return 1 - (1 - self.tail(self.largest)) ** self.n

    @chance.mistake(
        "That is for one point named in advance, and not for the farthest of many."
    )
    def one_point(self) -> float:
        return self.tail(self.largest)

    @chance.mistake(
        "Adding the chances gives the expected number of such points, which is larger."
    )
    def chances_added(self) -> float:
        return self.n * self.tail(self.largest)

    @asked(
        "How many standard deviations the count of <<count>> lies above its expectation",
        tolerance=0.01,
    )
    def excess(self) -> float:
        return (self.count - self.expected) / self.sd

    @excess.mistake(
        "You divided by the variance of the count, and not its standard deviation."
    )
    def by_variance(self) -> float:
        return self.excess / self.sd

    @excess.mistake(
        "Take the standard deviation from the model's probability, not from the count."
    )
    def observed_spread(self) -> float:
        return (self.count - self.expected) / math.sqrt(
            self.count * (1 - self.count / self.n)
        )


def masses_with_two_slips(random: np.random.Generator) -> list[int]:
    sound = random.choice(np.arange(40, 66), size=5, replace=False)
    return random.permutation([*sound, *random.integers(120, 400, size=2)]).tolist()


class TwoSlips(Calculation):
    id = "12-two-slips"
    title = "Outliers that pass inspection"
    difficulty = "easy"
    question = r"""
        Seven invented eggs have the recorded masses <<masses>> grams. A program flags any value
        that is more than 3 standard deviations from the mean, and it flags none. Divide by $n$ for
        the variance, and use $\Phi^{-1}(3/4) = <<QUARTILE:.4f>>$. Find:
        """
    hint = """
        Sort the values to find the median. Then list all seven distances from it, the zero
        included, and sort those.
        """
    solution = r"""
        1. The mean is <<fit.mean[0]:.2f>> and the standard deviation is <<fit.std[0]:.2f>>. So
           <<max(masses)>> is only <<usual:.3f>> standard deviations out.
        2. In order, the values are <<sorted(masses)>>, with the median <<median>>. Their distances
           from it are, in order, <<np.sort(distances)>>. The middle one is
           <<np.median(distances)>>, and dividing by <<QUARTILE:.4f>> gives <<spread:.3f>>.
        3. $(<<max(masses)>> - <<median>>) / <<spread:.3f>> = <<robust:.2f>>$. The second largest
           value is <<np.sort(distances)[-2] / spread:.1f>> out, so both would now be flagged.

        The program could never have flagged anything. With six other values, none can be more than
        $\sqrt6 = <<6**0.5:.2f>>$ standard deviations from the mean. The two medians, on the other
        hand, would stay where they are if both slips were a thousand times larger.
        """

    masses = given([58, 52, 310, 61, 49, 240, 55], masses_with_two_slips)

    @cached_property
    def fit(self) -> Gaussian:
        return Gaussian.fit(self.masses)

    @property
    def median(self) -> float:
        return float(np.median(self.masses))

    @property
    def distances(self) -> np.ndarray:
        return abs(np.array(self.masses) - self.median)

    def well_posed(self) -> bool:
        return np.sort(self.distances)[-2] > 4 * self.spread

    @asked("How many standard deviations the largest value lies from the mean")
    def usual(self) -> float:
        return self.fit.mahalanobis(max(self.masses))

    @usual.mistake("You divided by one less than the number of values.")
    def unbiased(self) -> float:
        return Gaussian.fit(self.masses, ddof=1).mahalanobis(max(self.masses))

    @asked(
        r"The estimate of $\sigma$ from the median of the distances from the median, in grams"
    )
    def spread(self) -> float:
        return np.median(self.distances) / QUARTILE

    @spread.mistake("That is the median distance itself. It needs scaling to estimate σ.")
    def unscaled(self) -> float:
        return np.median(self.distances)

    @spread.mistake("You took the mean of the distances, which the outliers still inflate.")
    def mean_distance(self) -> float:
        return self.distances.mean() / QUARTILE

    @asked(r"How many of these estimated $\sigma$ the largest value lies from the median")
    def robust(self) -> float:
        return self.distances.max() / self.spread

    @robust.mistake(
        "You measured from the mean, which the outliers have pulled towards them."
    )
    def from_the_mean(self) -> float:
        return (max(self.masses) - self.fit.mean[0]) / self.spread


class FiveBumps(Calculation):
    id = "12-five-bumps"
    title = "A posterior from five bumps"
    difficulty = "medium"
    question = r"""
        In an invented training set, $\omega_1$ has the points $(<<first[0]>>)$ and
        $(<<first[1]>>)$, and $\omega_2$ has $(<<second[0]>>)$, $(<<second[1]>>)$ and
        $(<<second[2]>>)$. Each class's density is estimated by Parzen windows, with round normal
        bumps of standard deviation $h = <<h>>$. The prior of $\omega_1$ is known to be <<prior>>.
        At the point $\mathbf{x} = (<<x>>)$, find:
        """
    hint = """
        Start with the five squared distances. Each class's density is the mean of its own bumps,
        and each bump is a density in two dimensions.
        """
    solution = r"""
        The squared distances from $\mathbf{x}$ are <<squares[0]>> for $\omega_1$ and <<squares[1]>>
        for $\omega_2$. Divide each by $2h^2 = <<2 * h**2>>$, change its sign and take the
        exponential. That gives <<np.exp(-squares[0] / (2 * h**2)):.4f>> for $\omega_1$ and
        <<np.exp(-squares[1] / (2 * h**2)):.4f>> for $\omega_2$.

        1. Take the mean of the first two, and divide by $2\pi h^2 = <<2 * np.pi * h**2:.3f>>$, to
           get <<density:.5f>>. The other three give $\hat p(\mathbf{x} \mid \omega_2) =
           <<likelihoods[1]:.5f>>$.
        2. By Bayes' rule, the posterior is

           $$
           \frac{<<prior>> \times <<density:.5f>>}
           {<<prior>> \times <<density:.5f>> + <<1 - prior>> \times <<likelihoods[1]:.5f>>}
           = <<posterior:.3f>> .
           $$

        3. As $h$ shrinks, a nearer bump outgrows a farther one by a factor that has no limit, so
           no prior can make up for it. The least squared distance is <<min(nearest)>>, and belongs
           to the <<narrow>> class.

        The bandwidth sets how much the prior counts. A very narrow window ignores it and copies the
        nearest label. In a very wide one all the bumps are alike, and the posterior is the prior.
        """

    first = given([[1, 2], [5, 4]], lambda random: random.integers(6, size=(2, 2)).tolist())
    second = given(
        [[3, 1], [3, 3], [1, 4]], lambda random: random.integers(6, size=(3, 2)).tolist()
    )
    h = given(1.5, steps(1.2, 2.4, 0.1))
    prior = given(0.3, [0.2, 0.25, 0.3, 0.6, 0.7, 0.75, 0.8])
    x = given([2, 2], lambda random: random.integers(1, 5, size=2).tolist())

    @property
    def squares(self) -> list[np.ndarray]:
        return [np.sum(np.subtract(rows, self.x) ** 2, axis=1) for rows in self.classes]

    @property
    def classes(self) -> list[list[list[int]]]:
        return [self.first, self.second]

    @property
    def nearest(self) -> list[int]:
        return [each.min() for each in self.squares]

    @cached_property
    def likelihoods(self) -> np.ndarray:
        return np.array([Parzen(rows, self.h).pdf(self.x) for rows in self.classes])

    def well_posed(self) -> bool:
        distinct = len(np.unique([*self.first, *self.second, self.x], axis=0)) == 6
        return (
            distinct and self.nearest[0] != self.nearest[1] and min(self.likelihoods) > 0.01
        )

    @asked(r"The estimate of $p(\mathbf{x} \mid \omega_1)$")
    def density(self) -> float:
        return self.likelihoods[0]

    @density.mistake("You added the bumps. Their sum is not a density until it is divided.")
    def summed(self) -> float:
        return 2 * self.density

    @density.mistake("You used the constant of a bump in one dimension, and there are two.")
    def one_dimension(self) -> float:
        return self.density * math.sqrt(2 * math.pi) * self.h

    @asked(r"The posterior of $\omega_1$", tolerance=0.01)
    def posterior(self) -> float:
        return bayes_rule([self.prior, 1 - self.prior], self.likelihoods)[0]

    @posterior.mistake("You left out the priors.")
    def no_priors(self) -> float:
        return bayes_rule([0.5, 0.5], self.likelihoods)[0]

    @posterior.mistake(
        "You let the sizes of the two samples stand in for the given priors."
    )
    def sample_shares(self) -> float:
        return bayes_rule([2 / 5, 3 / 5], self.likelihoods)[0]

    @asked(r"The class that is decided in the limit $h \to 0$", options=["first", "second"])
    def narrow(self) -> str:
        return "first" if self.nearest[0] < self.nearest[1] else "second"

    @narrow.mistake("Both densities tend to zero, but their ratio does not tend to one.")
    def by_the_prior(self) -> str:
        return "first" if self.prior > 0.5 else "second"


class WideWindows(Coding):
    id = "12-wide-windows"
    title = "A score that likes wide windows"
    difficulty = "medium"
    kind = "find the bug"
    question = r"""
        To choose a Parzen bandwidth $h$, a program maximises this score. It should be the mean,
        over the rows, of $\ln \hat p$ at a row, where $\hat p$ is the Parzen density of all the
        other rows, with round normal bumps of standard deviation $h$.

        It chose well for one feature, but for several it picks windows that are much too wide.
        Repair it. Two rows may be equal, and one may be hundreds of bandwidths from all the rest.
        """
    hint = """
        Work out the score of a table with two equal rows on paper, for one feature and for three.
        What must a bump integrate to?
        """
    solution = r"""
        The code divides each bump by $\sqrt{2\pi h^2}$, which is right for one feature. A bump in
        $d$ dimensions is a product of $d$ such curves, and needs $(2\pi h^2)^{d/2}$. So the fault
        adds $(d - 1) \ln \sqrt{2\pi h^2}$ to the score. That grows with $h$, and rewards a wide
        window whatever the data.

        A classifier with one bandwidth would never show this fault, since the constant cancels from
        Bayes' rule. It matters as soon as we compare bandwidths.

        The rest was right. A row is left out by its position, so that an equal row still counts.
        The mean is over $n - 1$ bumps. And `np.logaddexp` adds them as logarithms, so that a
        distant row does not give $\ln 0$.
        """

    def cases(self, random: np.random.Generator) -> Iterable[tuple[Any, ...]]:
        yield np.array([[0.0], [1], [3]]), 1.0
        yield np.array([[1.0, 2], [1, 2], [0, 4]]), 2.0
        yield np.array([[0.0, 0], [0, 1], [40, 30]]), 0.2
        for n, d, h in [(8, 2, 0.7), (10, 5, 1.5)]:
            yield random.normal(size=(n, d)), h

    @reference
    @staticmethod
    def bandwidth_score(X: np.ndarray, h: float) -> float:
        """The mean leave-one-out log density. X has samples in its rows."""
        n, d = X.shape
        exponents = -np.sum((X[:, None] - X) ** 2, axis=2) / (2 * h**2)
        np.fill_diagonal(exponents, -np.inf)
        log_means = np.logaddexp.reduce(exponents, axis=1) - np.log(n - 1)
        return log_means.mean() - d * np.log(2 * np.pi * h**2) / 2

    @mistake("It is right for one feature, and wrong for more.", planted=True)
    @staticmethod
    def one_dimension(X: np.ndarray, h: float) -> float:
        scores = []
        for k, row in enumerate(X):
            squares = np.sum((np.delete(X, k, axis=0) - row) ** 2, axis=1)
            log_bumps = -squares / (2 * h**2) - np.log(2 * np.pi * h**2) / 2
            scores.append(np.logaddexp.reduce(log_bumps) - np.log(len(squares)))
        return sum(scores) / len(X)

    @mistake("Each row is scored by its own bump too, which favours the narrowest window.")
    @staticmethod
    def own_bump_kept(X: np.ndarray, h: float) -> float:
        bumps = np.exp(-(((X[:, None] - X) / h) ** 2) / 2) / (np.sqrt(2 * np.pi) * h)
        return np.log(bumps.prod(axis=2).mean(axis=1)).mean()

    @mistake(
        "Right on paper, but the bumps round to zero at a distant row. Add them as logs."
    )
    @staticmethod
    def raw_densities(X: np.ndarray, h: float) -> float:
        bumps = np.exp(-(((X[:, None] - X) / h) ** 2) / 2) / (np.sqrt(2 * np.pi) * h)
        others = bumps.prod(axis=2) * (1 - np.eye(len(X)))
        return np.log(others.sum(axis=1) / (len(X) - 1)).mean()


class WeightedVotes(Coding):
    id = "12-weighted-votes"
    title = "Neighbours, with the right priors"
    difficulty = "medium"
    question = """
        A plain vote of neighbours takes the classes' shares of the training set as their priors.
        Write a function that gives the k-nearest-neighbour posteriors for other priors. Estimate
        each class's density from the one ball round `x` that holds `k` training rows, and apply
        Bayes' rule.

        Measure ordinary distances, after dividing each feature by its standard deviation over all
        the training rows. No feature is constant, no two distances are tied, and every class has
        some rows and a positive prior.
        """
    hint = """
        If the ball has the volume $V$ and holds $k_i$ of a class's $n_i$ rows, what is that class's
        density? Do you need to know $V$?
        """
    solution = r"""
        The density of $\omega_i$ is about $k_i / (n_i V)$. The volume is the same for every class,
        so the posterior is proportional to $P(\omega_i)\, k_i / n_i$. Each neighbour thus casts a
        vote of weight $P(\omega_i) / n_i$, which is small if its class was sampled more than its
        prior warrants. The new point must be scaled by the training set's standard deviations too.

        Two checks come free. With the priors $n_i / n$ we get the plain vote $k_i / k$. With
        $k = n$ the ball holds everything and says nothing about the point, and we get the priors.

        A class with no row in the ball gets the posterior 0, whatever its prior. That is too sure,
        and is a reason to take a larger $k$ when the posteriors are to be weighed against costs.
        """

    def cases(self, random: np.random.Generator) -> Iterable[tuple[Any, ...]]:
        line, labels = np.array([[0.0], [1], [3], [7], [12]]), np.array([0, 0, 1, 0, 1])
        for k in (1, 3, 5):
            yield line, labels, np.array([0.2]), k, np.array([0.25, 0.75])
        table = np.array([[0.0, 50], [4, 20], [5, 10], [0, 40], [0, 90], [2, 40], [3, 20]])
        three = np.array([0, 1, 2, 0, 1, 0, 1])
        # The first point is a training row. At the second, the usual other scales and other
        # distances pick other neighbours.
        for x, k in [(table[4], 1), (np.array([10.0, 120]), 3)]:
            yield table, three, x, k, np.array([0.2, 0.5, 0.3])
        for sizes, units, k, priors in [
            ([12, 12], [1.0, 1000.0], 7, [0.9, 0.1]),
            ([14, 6, 9], [0.01, 1.0, 50.0], 9, [0.2, 0.5, 0.3]),
        ]:
            y = random.permutation(np.repeat(np.arange(len(sizes)), sizes))
            rows = random.normal(3, 1, size=(len(y) + 1, len(units))) * units
            yield rows[1:], y, rows[0], k, np.array(priors)

    @reference
    @staticmethod
    def neighbour_posteriors(
        X: np.ndarray, y: np.ndarray, x: np.ndarray, k: int, priors: np.ndarray
    ) -> np.ndarray:
        """A posterior per class at x. The labels y are 0, 1, …, in the priors' order."""
        distances = np.linalg.norm((X - x) / X.std(axis=0), axis=1)
        votes = np.bincount(y[distances.argsort()[:k]], minlength=len(priors))
        weights = priors * votes / np.bincount(y)
        return weights / weights.sum()

    @mistake(
        "The votes already reflect the sizes of the classes. Take those out before the prior."
    )
    @staticmethod
    def prior_twice(
        X: np.ndarray, y: np.ndarray, x: np.ndarray, k: int, priors: np.ndarray
    ) -> np.ndarray:
        near = y[np.sum((X - x) ** 2 / X.var(axis=0), axis=1).argsort()[:k]]
        return np.bincount(near, priors[near], len(priors)) / priors[near].sum()

    @mistake("That is the plain vote, which ignores the given priors.")
    @staticmethod
    def plain_vote(
        X: np.ndarray, y: np.ndarray, x: np.ndarray, k: int, priors: np.ndarray
    ) -> np.ndarray:
        near = y[np.sum((X - x) ** 2 / X.var(axis=0), axis=1).argsort()[:k]]
        return np.bincount(near, minlength=len(priors)) / k

    @mistake("Without scaling, the feature with the largest numbers picks the neighbours.")
    @staticmethod
    def unscaled(
        X: np.ndarray, y: np.ndarray, x: np.ndarray, k: int, priors: np.ndarray
    ) -> np.ndarray:
        near = y[np.linalg.norm(X - x, axis=1).argsort()[:k]]
        weights = (priors / np.bincount(y))[near]
        return np.bincount(near, weights, len(priors)) / weights.sum()

    @mistake(
        "Check the scale: it is each feature's standard deviation over the training rows."
    )
    @staticmethod
    def scaled_by_range(
        X: np.ndarray, y: np.ndarray, x: np.ndarray, k: int, priors: np.ndarray
    ) -> np.ndarray:
        near = y[np.sum(((X - x) / np.ptp(X, axis=0)) ** 2, axis=1).argsort()[:k]]
        joint = priors * np.bincount(near, minlength=len(priors)) / np.bincount(y)
        return joint / joint.sum()


class ThreeNeighbours(Written):
    id = "12-three-neighbours"
    title = "Two neighbours, and three"
    difficulty = "hard"
    kind = "derive"
    question = r"""
        There are two classes, and at a point $\mathbf{x}$ the smaller true posterior is $m$. With
        unlimited training data, the label of $\mathbf{x}$ and those of its nearest neighbours are
        independent draws from the posterior there. One neighbour then errs with probability $2u$,
        where $u = m (1 - m)$.

        1. Two neighbours vote, and a fair coin settles a tie. Show that the error is still $2u$.
        2. Three neighbours vote. Show that the error is $u + 4u^2$.
        3. Show that this lies between the Bayes rule's error $m$ and $2u$. Compare the three at
           $m = 0.1$.
        4. Why does it not follow that more neighbours are always better on a given training set?
        """
    hint = """
        First find the probability $q$ that the vote goes to the less probable class. Then write the
        error in terms of $q$ and $m$.
        """
    solution = r"""
        Let the vote go to the less probable class with probability $q$. The true label is
        independent of the vote, so the error is

        $$
        q (1 - m) + (1 - q)\, m = m + (1 - 2m)\, q .
        $$

        1. That class wins with both votes, or with one vote and the coin, so
           $q = m^2 + \tfrac12 \times 2m (1 - m) = m$. This is the $q$ of a single neighbour, and
           gives the same error.
        2. It needs two votes or three, so $q = 3m^2 (1 - m) + m^3 = 3m^2 - 2m^3$. The error is
           $m + 3m^2 - 8m^3 + 4m^4$. Expanding $u + 4u^2 = m - m^2 + 4 (m^2 - 2m^3 + m^4)$ gives the
           same.
        3. Since $m \le \tfrac12$, the term $(1 - 2m)\, q$ is never negative, so the error is at
           least $m$. Since $u \le \tfrac14$, we have $4u^2 \le u$, so it is at most $2u$. At
           $m = 0.1$ the Bayes rule has the error 0.1, three neighbours have
           <<0.09 + 4 * 0.09**2:.4f>>, and one has <<2 * 0.09:.2f>>.
        4. We assumed that every neighbour is so close that it has the posterior of $\mathbf{x}$. In
           a finite set, more neighbours reach farther, to places with other posteriors. When all
           the rows vote, the rule ignores $\mathbf{x}$ altogether.

        Where the classes are well apart, $m$ is small, and one neighbour nearly doubles the Bayes
        error. Three add only about $3m^2$ to it.
        """
    rubric: ClassVar = {
        "Writes the error in terms of the vote, and shows that two neighbours do no better": 2,
        "Finds the chance that three neighbours choose the rarer class, and reaches the formula": 2,
        "Proves both inequalities, and gives the three values": 1,
        "Says that in a finite set more neighbours are farther away, with other posteriors": 1,
    }


def small_covariance(random: np.random.Generator) -> list[list[int]]:
    first, second = random.integers(3, 13, size=2).tolist()
    between = int(random.integers(1, min(first, second)))
    return [[first, between], [between, second]]


class TwoDirections(Calculation):
    id = "12-two-directions"
    title = "Fisher's direction from two summaries"
    difficulty = "medium"
    question = r"""
        An invented training set has <<n1>> samples of $\omega_1$ and <<n2>> of $\omega_2$. The
        difference of their means is $\boldsymbol\delta = (<<delta>>)^\mathsf{T}$. Their
        maximum-likelihood covariances are

        $$
        \hat\Sigma_1 = \begin{pmatrix} <<cov1>> \end{pmatrix} , \qquad
        \hat\Sigma_2 = \begin{pmatrix} <<cov2>> \end{pmatrix} .
        $$

        Fisher's criterion $J(\mathbf{w})$ is the squared gap between the projected means, over the
        pooled variance of the projections. Pool by dividing the total scatter by the total number
        of samples. Find:
        """
    hint = r"""
        Pool the two covariances, weighting each by its number of samples. Then solve
        $\hat\Sigma \mathbf{w} = \boldsymbol\delta$.
        """
    solution = r"""
        With the weights $<<n1>>/<<n1 + n2>>$ and $<<n2>>/<<n1 + n2>>$, the pooled covariance is

        $$
        \hat\Sigma = \begin{pmatrix} <<pooled:.4f>> \end{pmatrix} .
        $$

        1. For $\mathbf{w} = \boldsymbol\delta$, the gap is $\boldsymbol\delta^\mathsf{T}
           \boldsymbol\delta = <<np.dot(delta, delta)>>$ and the variance is
           $\boldsymbol\delta^\mathsf{T} \hat\Sigma \boldsymbol\delta =
           <<delta @ pooled @ delta:.3f>>$. The squared gap over the variance is <<along:.4f>>.
        2. Solving $\hat\Sigma \mathbf{w} = \boldsymbol\delta$ gives
           $\mathbf{w} = (<<w:.4f>>)^\mathsf{T}$, so $w_2 / w_1 = <<ratio:.3f>>$. Any multiple of
           $\mathbf{w}$ but zero has the same ratio and the same $J$.
        3. There $J = \boldsymbol\delta^\mathsf{T} \hat\Sigma^{-1} \boldsymbol\delta =
           \boldsymbol\delta^\mathsf{T} \mathbf{w} = <<best:.4f>>$.

        Both features are larger on average in $\omega_1$, and yet the second gets a negative
        weight. It is worth more for cancelling the noise that it shares with the first than for its
        own small gap. So the sign of a weight does not tell us which class has more of a feature.
        """

    n1 = given(30, steps(10, 60, 10))
    n2 = given(10, steps(10, 60, 10))
    delta = given([4, 1], lambda random: random.integers([3, 1], [9, 3]).tolist())
    cov1 = given([[5, 4], [4, 6]], small_covariance)
    cov2 = given([[9, 2], [2, 4]], small_covariance)

    @property
    def pooled(self) -> np.ndarray:
        return np.average([self.cov1, self.cov2], axis=0, weights=[self.n1, self.n2])

    @property
    def w(self) -> np.ndarray:
        return np.linalg.solve(self.pooled, self.delta)

    def criterion(self, w: np.ndarray) -> float:
        return (w @ self.delta) ** 2 / (w @ self.pooled @ w)

    def well_posed(self) -> bool:
        return self.ratio < -0.25 and Gaussian([0, 0], self.pooled).rho < 0.8

    @asked(r"$J$ for the direction of $\boldsymbol\delta$", tolerance=0.01)
    def along(self) -> float:
        return self.criterion(np.array(self.delta))

    @along.mistake("The variance of a projection needs the covariance of the features too.")
    def no_covariance(self) -> float:
        squares = np.square(self.delta)
        return squares.sum() ** 2 / (squares @ self.pooled.diagonal())

    @asked(r"The ratio $w_2 / w_1$ of the components of Fisher's direction", tolerance=0.01)
    def ratio(self) -> float:
        return self.w[1] / self.w[0]

    @ratio.mistake(
        "You gave the two covariances equal weight, but the classes differ in size."
    )
    def unweighted(self) -> float:
        w = np.linalg.solve(np.add(self.cov1, self.cov2), self.delta)
        return w[1] / w[0]

    @ratio.mistake("You multiplied by the pooled covariance, where its inverse belongs.")
    def not_inverted(self) -> float:
        w = self.pooled @ self.delta
        return w[1] / w[0]

    @asked("$J$ for Fisher's direction", tolerance=0.01)
    def best(self) -> float:
        return Gaussian([0, 0], self.pooled).mahalanobis(self.delta) ** 2

    @best.mistake(
        "That is the Mahalanobis distance between the means. The criterion is a square."
    )
    def not_squared(self) -> float:
        return math.sqrt(self.best)

    @best.mistake("You divided by the total scatter, and not by the pooled variance.")
    def by_scatter(self) -> float:
        return self.best / (self.n1 + self.n2)


class PenalisedLogistic(Coding):
    id = "12-penalised-logistic"
    title = "Logistic regression that always has an answer"
    difficulty = "hard"
    question = r"""
        Logistic regression takes the posterior of the label 1 to be
        $1 / (1 + e^{-(\mathbf{w}^\mathsf{T} \mathbf{x} + w_0)})$. Write a function that fits it
        with a penalty, by maximising

        $$
        \ln L - \frac{\lVert \mathbf{w} \rVert^2}{2C} ,
        $$

        where $\ln L$ is the sum of the log posteriors of the training rows' own labels. The penalty
        does not include $w_0$. Both labels occur, but a straight boundary may separate them
        perfectly, and a feature may be constant. Give the coefficients right to three decimals.
        """
    hint = r"""
        Append a column of ones, and use Newton's method from zero. What does the penalty add to the
        gradient, and to the matrix of second derivatives? Which entries does it leave alone?
        """
    solution = r"""
        Append a 1 to each row and put $w_0$ at the end of $\mathbf{w}$. Let $D$ be diagonal, with
        $1/C$ for each feature and 0 in the last place, so that the penalty is
        $\tfrac12 \mathbf{w}^\mathsf{T} D \mathbf{w}$. With $P_k$ for the posterior of the label 1
        at row $k$, the gradient and the second derivatives become

        $$
        \begin{aligned}
        \mathbf{g} &= \sum_k (y_k - P_k)\, \mathbf{x}_k - D \mathbf{w} , \\
        H &= -\sum_k P_k (1 - P_k)\, \mathbf{x}_k \mathbf{x}_k^\mathsf{T} - D .
        \end{aligned}
        $$

        Newton's method subtracts $H^{-1} \mathbf{g}$ until nothing changes. On harder data a full
        step can overshoot, and a library then shortens it.

        The log-likelihood is never above 0, while the penalty grows without limit. So even
        separable classes now have a finite best $\mathbf{w}$. Because $w_0$ goes free, the last
        entry of the gradient still makes the mean posterior equal the share of ones. A small $C$
        therefore draws every posterior towards that share, and not towards one half.
        """
    floor = 1e-3

    def cases(self, random: np.random.Generator) -> Iterable[tuple[Any, ...]]:
        # These rows are separable, so the weak penalty leaves a flat top that takes many steps.
        for C in (4.0, 50.0):
            yield np.array([[-2.0], [-1], [1], [3]]), np.array([0, 0, 1, 1]), C
        yield np.ones((5, 1)), np.array([1, 1, 1, 1, 0]), 1.0
        for n, d, C in [(15, 1, 0.1), (24, 2, 1.0), (30, 3, 5.0)]:
            y = (np.arange(n) < n / 3).astype(int)
            yield random.normal(size=(n, d)) + y[:, None], y, C

    @reference
    @staticmethod
    def fit_logistic(X: np.ndarray, y: np.ndarray, C: float) -> np.ndarray:
        """One array: a weight per column of X, and then w0. Each label in y is 0 or 1."""
        rows = np.column_stack([X, np.ones(len(X))])
        D = np.diag([1 / C] * X.shape[1] + [0])
        w = np.zeros(len(D))
        for _ in range(30):
            P = 1 / (1 + np.exp(-rows @ w))
            gradient = rows.T @ (y - P) - D @ w
            H = -(rows.T * P * (1 - P)) @ rows - D
            w -= np.linalg.solve(H, gradient)
        return w

    @mistake("You penalised w0 too, which draws the posteriors towards one half.")
    @staticmethod
    def constant_penalised(X: np.ndarray, y: np.ndarray, C: float) -> np.ndarray:
        A, w = np.c_[X, np.ones(len(X))], np.zeros(X.shape[1] + 1)
        for _ in range(30):
            P = 1 / (1 + np.exp(-A @ w))
            w += np.linalg.solve(
                A.T * P * (1 - P) @ A + np.eye(len(w)) / C, (y - P) @ A - w / C
            )
        return w

    @mistake("You multiplied the penalty by C. A large C should make it weak.")
    @staticmethod
    def strength_inverted(X: np.ndarray, y: np.ndarray, C: float) -> np.ndarray:
        A, strength = np.c_[X, np.ones(len(X))], np.append(np.full(X.shape[1], C), 0)
        w = np.zeros(len(strength))
        for _ in range(30):
            P = 1 / (1 + np.exp(-A @ w))
            curvature = A.T * P * (1 - P) @ A + np.diag(strength)
            w += np.linalg.solve(curvature, (y - P) @ A - strength * w)
        return w


class UnfairContest(Written):
    id = "12-unfair-contest"
    title = "Referee a comparison"
    difficulty = "easy"
    kind = "interpret"
    question = """
        An invented report compares three classifiers on 200 wines from two regions. Its 12 features
        range from acidity, near 3, to a mineral content in the hundreds. Say what is wrong with
        each of these four steps, and what should be done instead.

        1. "We pooled the wines of both regions and made a quantile plot of each feature. Several
           are bent, so the normal model is false."
        2. "On the raw features, k-NN got 52 wines wrong in cross-validation, so neighbours do not
           suit these data."
        3. "We cross-validated Parzen windows on scaled features with 40 bandwidths, and the best
           got 21 wrong. The normal classifier, run once on other folds, got 25 wrong."
        4. "Since 21 is less than 25, Parzen windows are the better classifier for wines."
        """
    hint = """
        What exactly does the normal model assume? Then ask whether each classifier had the same
        chance, and how much of a difference luck could make.
        """
    solution = """
        1. The model says that each class is normal. Two normal classes with different means are not
           normal when pooled, so the plots may bend even if the model is true. Check each region
           apart, with the squared Mahalanobis distances too. Even a false model may decide well.
        2. Raw distances are ruled by the features with the largest numbers, so k-NN hardly saw the
           acidity. Scale the features, with standard deviations from the training folds alone.
        3. The best of 40 scores is partly the luckiest, so 21 tends to flatter Parzen windows. The
           normal classifier had one try, and a different split. Use the same folds for all, give
           each as many candidates, and choose among those by a second cross-validation inside the
           training folds.
        4. A difference of 4 wines may well be chance. If the two disagree on 20 wines, 12 one way
           and 8 the other, the paired 95% interval is about 4 ± <<1.96 * 20**0.5:.0f>> wines. The
           totals alone do not give that interval. Compare the classifiers wine by wine, report the
           interval, and deal the folds again.

        Parzen windows may really be the best here. But these steps could have led to that verdict
        even if they were not.
        """
    rubric: ClassVar = {
        "Says that normality is assumed, and must be checked, within each class": 1,
        "Blames the units, and scales inside the training folds": 1,
        "Sees that the best of many scores flatters, and asks for nested tuning on shared folds": 2,
        "Asks for a paired interval before naming a winner": 1,
    }
