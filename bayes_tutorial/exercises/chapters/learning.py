"""Chapter 8: learning from samples."""

import math
from collections.abc import Iterable
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from ...theory.gaussian import Gaussian
from .. import Calculation, Coding, Written, asked, given, mistake, reference, steps


class TwinSensors(Written):
    id = "8-twin-sensors"
    title = "A correlation when the variances are equal"
    difficulty = "hard"
    kind = "derive"
    question = r"""
        The errors $(a, b)$ of two sensors of the same make are bivariate normal. Both means are
        known to be 0, and both variances are the same unknown $\sigma^2$. The correlation $\rho$ is
        unknown too. You have $n$ independent pairs $(a_k, b_k)$, which do not all lie on one line
        through the origin.

        1. Show that $s = (a + b)/\sqrt2$ and $t = (a - b)/\sqrt2$ are independent, and find their
           variances.
        2. Derive the maximum-likelihood estimates of $\sigma^2$ and $\rho$, in terms of the $a_k$
           and $b_k$.
        3. Without equal variances, the estimate would be
           $\sum_k a_k b_k / \sqrt{\sum_k a_k^2 \sum_k b_k^2}$. Show that yours is never larger in
           size. When is it the same?
        """
    hint = """
        A turn or a reflection of the axes changes no density. Take the variances of $s$ and $t$ as
        the parameters, and convert at the end.
        """
    solution = r"""
        1. As weighted sums of $a$ and $b$, the two are jointly normal, with means 0. Their
           covariance is $\tfrac12 (\mathrm{E}[a^2] - \mathrm{E}[b^2]) = 0$, so they are
           independent. Their variances are $v_s = \sigma^2 (1 + \rho)$ and
           $v_t = \sigma^2 (1 - \rho)$, which can be any two positive numbers.
        2. The change to $(s, t)$ keeps areas, so it keeps the likelihood. The log-likelihood is
           then a sum of one part for $v_s$ and one for $v_t$. Apart from a constant, the first is
           $-\tfrac{n}{2} \ln v_s - \sum_k s_k^2 / (2 v_s)$. Its derivative passes from positive to
           negative at $\hat v_s = \sum_k s_k^2 / n$, and likewise $\hat v_t = \sum_k t_k^2 / n$.
           Renaming the parameters does not move the peak, so we convert by
           $\sigma^2 = (v_s + v_t)/2$ and $\rho = (v_s - v_t) / (v_s + v_t)$. Since
           $s^2 + t^2 = a^2 + b^2$ and $s^2 - t^2 = 2ab$,

           $$
           \begin{aligned}
           \hat\sigma^2 &= \frac{1}{2n} \sum_k (a_k^2 + b_k^2) , \\
           \hat\rho &= \frac{2 \sum_k a_k b_k}{\sum_k (a_k^2 + b_k^2)} .
           \end{aligned}
           $$

        3. Put $A = \sum_k a_k^2$ and $B = \sum_k b_k^2$. We divide $\sum_k a_k b_k$ by $(A + B)/2$,
           and the other estimate divides it by $\sqrt{AB}$. Our divisor is larger by
           $(\sqrt A - \sqrt B)^2 / 2$. The estimates are the same only if $A = B$, or if both
           estimates are 0.

        Maximum likelihood is a method and not one formula: change what is assumed, and the estimate
        changes too.
        """
    rubric: ClassVar = {
        "Finds both variances, and gets independence from joint normality and zero covariance": 2,
        "Maximises the likelihood in the two variances": 1,
        "Converts to the estimates of the variance and the correlation": 2,
        "Compares the two divisors, and says when the estimates agree": 1,
    }


class TwoBatches(Coding):
    id = "8-two-batches"
    title = "Two batches, and no rows"
    difficulty = "hard"
    question = """
        Two laboratories measured samples of the same class and then threw the rows away. Each kept
        only its number of samples, its mean, and its maximum-likelihood covariance, which divides
        by that number. Write a function that gives the maximum-likelihood mean and covariance of
        all the samples together.

        A batch may be a single sample. A feature may be a time in seconds, with a mean in the
        billions and a spread of a few units, and the result must still be accurate.
        """
    hint = """
        Write each deviation from the joint mean as a deviation from the batch's own mean plus a
        constant. Avoid squaring anything huge.
        """
    solution = r"""
        The joint mean $\hat{\boldsymbol\mu}$ is the average of the two means, weighted by $n_1$ and
        $n_2$. A sample of batch $i$ deviates from it by its own deviation within the batch, plus
        $\mathbf{v}_i = \hat{\boldsymbol\mu}_i - \hat{\boldsymbol\mu}$. The deviations within a
        batch add up to zero, so the cross terms vanish, and the batch adds
        $n_i (\hat\Sigma_i + \mathbf{v}_i \mathbf{v}_i^\mathsf{T})$ to the scatter matrix. Divide
        the total by $n_1 + n_2$.

        Without the terms in $\mathbf{v}_i$ this would be the pooled covariance, which is for
        classes that keep separate means. Two single samples show the difference: each has the
        covariance 0, but the pair does not.

        On paper one could instead rebuild the mean products, and use
        $\mathrm{E}[XY] - \mathrm{E}[X]\, \mathrm{E}[Y]$. But near $(2 \times 10^9)^2$, neighbouring
        floats are <<np.spacing(4e18):.0f>> apart, so a variance of a few units is lost altogether.
        Subtract first, and multiply afterwards.
        """
    floor = 1e-5  # a mean in the billions is itself known to only seven decimals

    def cases(self, random: np.random.Generator) -> Iterable[tuple[Any, ...]]:
        def batch(n: int, offsets: np.ndarray) -> tuple[int, np.ndarray, np.ndarray]:
            rows = random.normal(0, 2, size=(n, len(offsets)))
            centred = rows - rows.mean(axis=0)
            return n, rows.mean(axis=0) + offsets, centred.T @ centred / n

        nothing = np.zeros((2, 2))
        yield 1, np.array([0.0, 0]), nothing, 1, np.array([2.0, 4]), nothing
        for n1, n2, offsets in [
            (5, 12, [0]),
            (9, 1, [0, 0]),
            (6, 8, [0] * 3),
            (7, 4, [2e9, 0]),
        ]:
            yield *batch(n1, np.array(offsets)), *batch(n2, np.array(offsets) + 3)

    @reference
    @staticmethod
    def merged(
        n1: int,
        mean1: np.ndarray,
        cov1: np.ndarray,
        n2: int,
        mean2: np.ndarray,
        cov2: np.ndarray,
    ) -> tuple[np.ndarray, np.ndarray]:
        """The mean, of shape (d,), and the covariance, (d, d), of all n1 + n2 samples."""
        mean = (n1 * mean1 + n2 * mean2) / (n1 + n2)
        v1, v2 = mean1 - mean, mean2 - mean
        scatter = n1 * (cov1 + np.outer(v1, v1)) + n2 * (cov2 + np.outer(v2, v2))
        return mean, scatter / (n1 + n2)

    @mistake(
        "That is the pooled covariance. It misses the spread between the batches' means."
    )
    @staticmethod
    def pooled(
        n1: int,
        mean1: np.ndarray,
        cov1: np.ndarray,
        n2: int,
        mean2: np.ndarray,
        cov2: np.ndarray,
    ) -> tuple[np.ndarray, np.ndarray]:
        return (n1 * mean1 + n2 * mean2) / (n1 + n2), (n1 * cov1 + n2 * cov2) / (n1 + n2)

    @mistake(
        "This is right on paper, but with a huge mean the variance is lost to rounding."
    )
    @staticmethod
    def mean_products(
        n1: int,
        mean1: np.ndarray,
        cov1: np.ndarray,
        n2: int,
        mean2: np.ndarray,
        cov2: np.ndarray,
    ) -> tuple[np.ndarray, np.ndarray]:
        mean = (n1 * mean1 + n2 * mean2) / (n1 + n2)
        products = n1 * (cov1 + np.outer(mean1, mean1)) + n2 * (
            cov2 + np.outer(mean2, mean2)
        )
        return mean, products / (n1 + n2) - np.outer(mean, mean)

    @mistake("You give the two batches the same weight, whatever their sizes.")
    @staticmethod
    def unweighted(
        n1: int,
        mean1: np.ndarray,
        cov1: np.ndarray,
        n2: int,
        mean2: np.ndarray,
        cov2: np.ndarray,
    ) -> tuple[np.ndarray, np.ndarray]:
        half = (mean1 - mean2) / 2
        return (mean1 + mean2) / 2, (cov1 + cov2) / 2 + np.outer(half, half)


class BestDivisor(Written):
    id = "8-best-divisor"
    title = "Which divisor errs least?"
    difficulty = "medium"
    kind = "derive"
    question = r"""
        Let $S = \sum_k (x_k - \hat\mu)^2$ for $n \ge 2$ independent samples from
        $N(\mu, \sigma^2)$. You may use $\mathrm{E}[S] = (n - 1)\sigma^2$ and
        $\operatorname{Var}(S) = 2(n - 1)\sigma^4$. Consider the estimators $cS$ of $\sigma^2$, for
        constants $c > 0$.

        1. Show that the mean squared error of any estimator is its variance plus the square of its
           bias.
        2. Find the $c$ for which $cS$ has the least mean squared error.
        3. Give the mean squared errors of that estimator, of $S/n$ and of $S/(n - 1)$, and rank
           them.
        """
    hint = "Add and subtract the estimator's expectation inside the square. Part 2 is a parabola."
    solution = r"""
        1. Let $T$ estimate $\theta$, with $m = \mathrm{E}[T]$. Square
           $T - \theta = (T - m) + (m - \theta)$ and take expectations. The cross term has the
           factor $\mathrm{E}[T - m] = 0$, which leaves $\operatorname{Var}(T) + (m - \theta)^2$.
        2. For $cS$ that is $\sigma^4$ times $2(n - 1)c^2 + [(n - 1)c - 1]^2$, which multiplies out
           to $(n^2 - 1)c^2 - 2(n - 1)c + 1$. This upward parabola is least at
           $c = (n - 1) / (n^2 - 1) = 1/(n + 1)$.
        3. Put in each value of $c$.

           | Divisor | Mean squared error | For $n = 4$ |
           | --- | --- | --- |
           | $n + 1$ | $2\sigma^4 / (n + 1)$ | $<<2 / 5:.3f>>\,\sigma^4$ |
           | $n$ | $(2n - 1)\sigma^4 / n^2$ | $<<7 / 16:.3f>>\,\sigma^4$ |
           | $n - 1$ | $2\sigma^4 / (n - 1)$ | $<<2 / 3:.3f>>\,\sigma^4$ |

           The parabola rises to the right of its lowest point, so the order is the same for every
           $n$: the unbiased estimator is the worst of the three.

        Being unbiased, being the most likely and being closest on average are three different aims,
        and each has its own divisor.
        """
    rubric: ClassVar = {
        "Splits the mean squared error, and says why the cross term vanishes": 1,
        "Writes it as a function of c, and finds the divisor n + 1": 2,
        "Gives the three errors and ranks them for every n": 2,
    }


class BorrowedVariances(Calculation):
    id = "8-borrowed-variances"
    title = "Variances from another program"
    difficulty = "easy"
    question = r"""
        An invented training set has one feature, with <<n1>> samples of $\omega_1$ and <<n2>> of
        $\omega_2$. A program that divides by one less than the number of samples reports the
        variance <<var1>> for $\omega_1$ and <<var2>> for $\omega_2$. Each class is normal, and has
        its own unknown mean. Find:
        """
    hint = "Go back to each class's sum of squared deviations. Sums can be added."
    solution = r"""
        Undo the program's division to get the sums of squared deviations:
        $S_1 = <<n1 - 1>> \times <<var1>> = <<s1>>$ and
        $S_2 = <<n2 - 1>> \times <<var2>> = <<s2>>$.

        1. Maximum likelihood divides by the number of samples: $<<s1>> / <<n1>> = <<own:.3f>>$.
        2. With one variance for both, add the sums and divide by the number of all the samples:
           $<<s1 + s2>> / <<n1 + n2>> = <<pooled:.3f>>$.
        3. Each $S_i$ has the expectation $(n_i - 1)\sigma^2$, so the divisor is $n - 2$:
           $<<s1 + s2>> / <<n1 + n2 - 2>> = <<unbiased:.3f>>$.

        Pool sums of squares, not variances, and to remove the bias take one from the divisor for
        every mean that was estimated.
        """

    n1 = given(4, steps(3, 6))
    n2 = given(9, steps(8, 14))
    var1 = given(18.4, steps(14, 40, 0.1))
    var2 = given(11.5, steps(4, 30, 0.1))

    @property
    def s1(self) -> float:
        return (self.n1 - 1) * self.var1

    @property
    def s2(self) -> float:
        return (self.n2 - 1) * self.var2

    @asked(r"The maximum-likelihood variance of $\omega_1$, from its own samples")
    def own(self) -> float:
        return self.s1 / self.n1

    @own.mistake(
        "That is still the unbiased estimate. Maximum likelihood has another divisor."
    )
    def unchanged(self) -> float:
        return self.var1

    @own.mistake("You corrected the wrong way. A larger divisor gives a smaller variance.")
    def wrong_way(self) -> float:
        return self.var1 * self.n1 / (self.n1 - 1)

    @asked("The maximum-likelihood variance if the two classes share one")
    def pooled(self) -> float:
        return (self.s1 + self.s2) / (self.n1 + self.n2)

    @pooled.mistake("You averaged the two variances as if the classes were of equal size.")
    def unweighted(self) -> float:
        return (self.own + self.s2 / self.n2) / 2

    @pooled.mistake(
        "You weighted the reported variances without first undoing their divisors."
    )
    def reported_weighted(self) -> float:
        return np.average([self.var1, self.var2], weights=[self.n1, self.n2])

    @asked("That shared estimate, with its divisor changed to make it unbiased")
    def unbiased(self) -> float:
        return (self.s1 + self.s2) / (self.n1 + self.n2 - 2)

    @unbiased.mistake("That divisor allows for one estimated mean. How many are there?")
    def one_mean(self) -> float:
        return (self.s1 + self.s2) / (self.n1 + self.n2 - 1)


class HiddenPrior(Calculation):
    id = "8-hidden-prior"
    title = "How strong was the prior?"
    difficulty = "medium"
    question = r"""
        An invented machine cuts rods whose lengths are normal, with an unknown mean $\mu$ and the
        known standard deviation $\sigma = <<sigma>>$ mm. An engineer had a normal prior for $\mu$,
        centred on <<mu0>> mm. She measured <<n>> rods, whose mean length was <<sample_mean>> mm,
        and reports that the posterior mean of $\mu$ is <<posterior_mean>> mm. Find, in mm:
        """
    hint = (
        "The prior acts like some number of extra rods, which need not be whole. How many?"
    )
    solution = r"""
        1. The posterior mean is a weighted average, in which the prior counts as $n_0$ rods. So
           $n_0 (\mu_n - \mu_0) = n (\hat\mu - \mu_n)$, and
           $n_0 = <<n>> \times <<to_sample>> / <<to_prior>> = <<n0:.4f>>$. Since
           $n_0 = \sigma^2 / \tau_0^2$, we get
           $\tau_0 = <<sigma>> / \sqrt{<<n0:.4f>>} = <<prior_sd:.3f>>$.
        2. Precisions add, so $\tau_n^2 = \sigma^2 / (n_0 + n) = <<sigma**2>> / <<n0 + n:.4f>> =
           <<posterior_sd**2:.4f>>$, and $\tau_n = <<posterior_sd:.3f>>$.
        3. The next rod is $\mu$ plus independent noise, so the variances add. Its standard
           deviation is $\sqrt{<<sigma**2>> + <<posterior_sd**2:.4f>>} = <<next_sd:.3f>>$.

        More rods would drive the doubt about the mean to 0, but the doubt about the next rod never
        falls below $\sigma$.
        """

    sigma = given(6, steps(3, 16, 0.5))
    mu0 = 200
    n = given(3, steps(2, 5))
    sample_mean = given(211, steps(206, 218, 0.5))
    posterior_mean = given(207.5, steps(203, 215, 0.1))

    @property
    def to_prior(self) -> float:
        return self.posterior_mean - self.mu0

    @property
    def to_sample(self) -> float:
        return self.sample_mean - self.posterior_mean

    @property
    def n0(self) -> float:
        return self.n * self.to_sample / self.to_prior

    def well_posed(self) -> bool:
        return 0.5 < self.n0 < 6

    @asked(r"The standard deviation $\tau_0$ of her prior", tolerance=0.01)
    def prior_sd(self) -> float:
        return self.sigma / math.sqrt(self.n0)

    @prior_sd.mistake("That is a variance. Take its square root.")
    def prior_variance(self) -> float:
        return self.prior_sd**2

    @prior_sd.mistake(
        "Your weights are swapped: the estimate lies nearer to the heavier side."
    )
    def weights_swapped(self) -> float:
        return self.sigma / math.sqrt(self.n * self.to_prior / self.to_sample)

    @prior_sd.mistake("You counted the sample mean as one rod.")
    def one_rod(self) -> float:
        return self.prior_sd * math.sqrt(self.n)

    @asked(r"The standard deviation $\tau_n$ of her posterior for $\mu$")
    def posterior_sd(self) -> float:
        return self.sigma / math.sqrt(self.n0 + self.n)

    @posterior_sd.mistake(
        "That is the standard error of the sample mean. The prior helps too."
    )
    def without_prior(self) -> float:
        return self.sigma / math.sqrt(self.n)

    @posterior_sd.mistake("That is a variance. Take its square root.")
    def posterior_variance(self) -> float:
        return self.posterior_sd**2

    @asked("The standard deviation of her predictive density for the next rod")
    def next_sd(self) -> float:
        return math.hypot(self.sigma, self.posterior_sd)

    @next_sd.mistake("That is the plug-in value, which treats the mean as known.")
    def plug_in(self) -> float:
        return self.sigma

    @next_sd.mistake("You added standard deviations. It is variances that add.")
    def deviations_added(self) -> float:
        return self.sigma + self.posterior_sd


class UnseenClass(Coding):
    id = "8-unseen-class"
    title = "A class with no samples"
    difficulty = "medium"
    question = r"""
        There is one feature, and $K$ equally probable classes. Each is normal, with the known
        standard deviation `sigma` and its own unknown mean. The means are independent, and each has
        a normal prior with the mean `mu0` and the standard deviation `tau0`. `samples[i]` is a list
        of the values seen so far in class `i`, and it may be empty.

        Write a function that gives the posterior of each class for a new value `x`, using each
        class's predictive density. The lengths of the lists say nothing about the classes' priors.
        """
    hint = "An empty list has no mean, but it does have a sum. How wide is each class's density?"
    solution = r"""
        For a class with $n$ samples, the precision of the mean is
        $1/\tau_n^2 = 1/\tau_0^2 + n/\sigma^2$, and
        $\mu_n = \tau_n^2 (\mu_0/\tau_0^2 + \sum_k x_k / \sigma^2)$. Written with the sum, this
        needs no special case: with no samples it gives back the prior. The predictive density is
        $N(\mu_n, \sigma^2 + \tau_n^2)$. The classes' priors are equal and cancel, but their
        variances differ, so each discriminant keeps its logarithm of the variance.

        Take $\mu_0 = 0$, $\tau_0 = 2$ and $\sigma = 1$. A class with the one sample 0 has the
        predictive density $N(0, <<1 + 1 / (1 / 4 + 1)>>)$, and a class with none has $N(0, 5)$. The
        first wins near 0 and the second far out, although their estimated means are the same.

        Doubt about a mean widens a class, so a value far enough from everything seen goes to the
        class of which we know least.
        """

    def cases(self, random: np.random.Generator) -> Iterable[tuple[Any, ...]]:
        yield 0.0, [[0.0], []], 0.0, 2.0, 1.0
        for counts in [(1, 6), (3, 0, 8), (2, 2), (0, 1, 4, 9)]:
            x, mu0 = random.normal(5, 1, size=2).round(1).tolist()
            samples = [random.normal(5, 2, size=n).round(1).tolist() for n in counts]
            yield x, samples, mu0, *random.uniform(1.3, 3, size=2).round(1).tolist()

    @reference
    @staticmethod
    def predictive_posteriors(
        x: float, samples: list[list[float]], mu0: float, tau0: float, sigma: float
    ) -> np.ndarray:
        """The K posteriors at x, in the order of samples."""
        counts = np.array([len(values) for values in samples])
        sums = np.array([sum(values) for values in samples])
        doubts = 1 / (1 / tau0**2 + counts / sigma**2)
        means = doubts * (mu0 / tau0**2 + sums / sigma**2)
        variances = sigma**2 + doubts
        g = -((x - means) ** 2) / (2 * variances) - np.log(variances) / 2
        weights = np.exp(g - g.max())
        return weights / weights.sum()

    @mistake("You plug in each estimated mean as if it were certain.")
    @staticmethod
    def plug_in(
        x: float, samples: list[list[float]], mu0: float, tau0: float, sigma: float
    ) -> np.ndarray:
        n0 = sigma**2 / tau0**2
        means = np.array([(n0 * mu0 + sum(each)) / (n0 + len(each)) for each in samples])
        weights = np.exp(-((x - means) ** 2) / (2 * sigma**2))
        return weights / weights.sum()

    @mistake(
        "You use the density of each class's mean. A new value has noise of its own as well."
    )
    @staticmethod
    def density_of_the_mean(
        x: float, samples: list[list[float]], mu0: float, tau0: float, sigma: float
    ) -> np.ndarray:
        doubts = 1 / (1 / tau0**2 + np.array([len(each) for each in samples]) / sigma**2)
        means = doubts * (
            mu0 / tau0**2 + np.array([sum(each) for each in samples]) / sigma**2
        )
        weights = np.exp(-((x - means) ** 2) / (2 * doubts)) / np.sqrt(doubts)
        return weights / weights.sum()

    @mistake(
        "The variances differ, so the factor in front of the exponential does not cancel."
    )
    @staticmethod
    def exponents_only(
        x: float, samples: list[list[float]], mu0: float, tau0: float, sigma: float
    ) -> np.ndarray:
        doubts = 1 / (1 / tau0**2 + np.array([len(each) for each in samples]) / sigma**2)
        means = doubts * (
            mu0 / tau0**2 + np.array([sum(each) for each in samples]) / sigma**2
        )
        weights = np.exp(-((x - means) ** 2) / (2 * (sigma**2 + doubts)))
        return weights / weights.sum()


class Gatekeeper(Coding):
    id = "8-gatekeeper"
    title = "A check before fitting"
    difficulty = "medium"
    kind = "find the bug"
    question = """
        Before fitting a normal class, a program asks this function whether the covariance estimate
        would be singular. Users complain both ways: it turns away some sound tables, and lets
        through some that cannot be fitted. Repair it.

        A table has at least two rows and two columns, and each column may be in any units. Each
        table is either singular, apart from rounding in the last few digits of a float, or far from
        singular. A constant column has exactly the same number in every row.
        """
    hint = """
        Make a random table of 30 rows and 8 columns, and try it again multiplied by $10^{-26}$.
        What should a change of units do to the verdict? Think of constant columns too.
        """
    solution = r"""
        The test is right on paper, but the size of a determinant depends on the units. Multiplying
        all $d$ features by $c$ multiplies it by $c^{2d}$. For 8 masses of molecules in kilograms,
        with $c = 10^{-26}$, that factor is $10^{<<-26 * 2 * 8>>}$, and the determinant of a sound
        table underflows to 0. In a singular table, rounding usually leaves it a little off 0.

        A threshold on the determinant depends on the units even more. So does a rank computed from
        the covariance, when one column's numbers are far smaller than another's.

        First look for a constant column, which is singular and has no correlations. Compare its
        values with each other, since its computed mean can be off by rounding, and then its
        variance is not quite 0.

        Then remove the units by passing to the correlation matrix. Its smallest eigenvalue is the
        least variance of the standardised data in any direction, and we ask whether that is more
        than rounding. Its determinant will not do: that is the product of all the eigenvalues, and
        many modest ones make a tiny product.

        A number can be called small only after its units have been taken away.
        """

    def cases(self, random: np.random.Generator) -> Iterable[tuple[Any, ...]]:
        yield (np.array([[0.0, 0], [1, 0], [0, 1]]),)
        for units in [[1e-26] * 8, [1e-3] * 3, [1e-9, 1, 1e6]]:
            yield (random.normal(size=(30, len(units))) * units,)
        parts = random.integers(-900, 900, size=(12, 3)).astype(float)
        yield (np.column_stack([parts, parts.sum(axis=1)]),)
        yield (np.column_stack([parts[:, 0], 3 * parts[:, 0] + 700, parts[:, 1]]),)
        for constant in (4.0, 0.1):  # the computed variance of the second is not 0
            yield (np.column_stack([parts, np.full(12, constant)]),)
        yield (random.integers(-900, 900, size=(5, 5)).astype(float),)
        # Sound, although so many correlated columns have a tiny determinant in any units.
        common = random.normal(0, 500, size=(40, 1))
        yield ((common + random.normal(0, 100, size=(40, 16))).round(),)

    @reference
    @staticmethod
    def is_singular(X: np.ndarray) -> bool:
        """Whether the covariance estimated from X, with a row per sample, is singular."""
        if np.any(X.min(axis=0) == X.max(axis=0)):
            return True
        return bool(np.linalg.eigvalsh(np.corrcoef(X.T))[0] < 1e-12)

    @mistake(
        "It is right for the simplest table, but gives others the wrong verdict.",
        planted=True,
    )
    @staticmethod
    def zero_determinant(X: np.ndarray) -> bool:
        centred = X - X.mean(axis=0)
        cov = centred.T @ centred / len(X)
        return bool(np.linalg.det(cov) == 0)

    @mistake("With a threshold, a sound table is refused as soon as its numbers are small.")
    @staticmethod
    def small_determinant(X: np.ndarray) -> bool:
        return bool(abs(np.linalg.det(np.cov(X.T, ddof=0))) < 1e-10)

    @mistake(
        "Closer, but a sound table is refused if its columns are in very different units."
    )
    @staticmethod
    def rank_in_units(X: np.ndarray) -> bool:
        return bool(np.linalg.matrix_rank(np.cov(X.T, ddof=0)) < X.shape[1])

    @mistake("Closer, but you miss a constant column whose variance is off 0 by rounding.")
    @staticmethod
    def zero_variance(X: np.ndarray) -> bool:
        if np.any(X.var(axis=0) == 0):
            return True
        return bool(np.linalg.eigvalsh(np.corrcoef(X.T))[0] < 1e-12)

    @mistake("Closer, but a sound table is refused if it has many correlated columns.")
    @staticmethod
    def determinant_of_correlations(X: np.ndarray) -> bool:
        if np.any(X.min(axis=0) == X.max(axis=0)):
            return True
        return bool(np.linalg.det(np.corrcoef(X.T)) < 1e-12)


class TwoPoints(Calculation):
    id = "8-two-points"
    title = "A class of two points"
    difficulty = "hard"
    question = r"""
        In an invented training set, class $\omega_1$ has only two samples, $(<<a>>, <<b>>)$ and
        $(<<-a>>, <<-b>>)$. The other class has <<n2>> samples, and its two features have the
        variances <<variances[0]>> and <<variances[1]>>. All estimates are by maximum likelihood, so
        they divide by the number of samples.

        The estimate $\hat\Sigma_1$ is singular. Replace it by
        $(1 - \gamma)\hat\Sigma_1 + \gamma D$ with $\gamma = <<gamma>>$, where $D$ is the diagonal
        matrix that holds the variances of the pooled covariance. Find:
        """
    hint = "Pooling weights each class by its size. Which entries of the matrix does $D$ add to?"
    solution = r"""
        The mean of $\omega_1$ is the origin, and both samples give the same products, so

        $$
        \hat\Sigma_1 = \begin{pmatrix} <<own>> \end{pmatrix} .
        $$

        Its determinant is 0 and its correlation is 1, since two points always lie on a line.

        1. $D_{11} = (2 \times <<a**2>> + <<n2>> \times <<variances[0]>>) / <<n2 + 2>> =
           <<d11:.4f>>$. In the same way $D_{22} = <<target[1, 1]:.4f>>$.
        2. Multiply all of $\hat\Sigma_1$ by <<1 - gamma>>, and add $<<gamma>>\,D$:

           $$
           \hat\Sigma_1(\gamma) = \begin{pmatrix} <<cov:.4f>> \end{pmatrix} .
           $$

           Its correlation is $<<cov[0, 1]:.4f>> / \sqrt{<<cov[0, 0]:.4f>> \times
           <<cov[1, 1]:.4f>>} = <<rho:.4f>>$.
        3. In standard deviations the point is at $u = <<a / shrunk.std[0]:.4f>>$ and
           $v = <<-b / shrunk.std[1]:.4f>>$, so
           $r^2 = (u^2 - 2\rho u v + v^2) / (1 - \rho^2) = <<r2:.2f>>$. The two samples are just as
           far from the mean by the ruler, but have $r^2 = <<shrunk.mahalanobis([a, b])**2:.2f>>$.

        Shrinkage gives the class some width across its line, so that a point off the line is
        unlikely and no longer impossible.
        """

    a = given(3, steps(2, 6))
    b = given(2, steps(1, 5))
    n2 = given(8, steps(5, 14))
    variances = given([5, 12], lambda random: random.integers(3, 25, size=2).tolist())
    gamma = given(0.2, steps(0.15, 0.45, 0.05))

    @property
    def own(self) -> np.ndarray:
        return np.outer([self.a, self.b], [self.a, self.b])

    @property
    def target(self) -> np.ndarray:
        classes = [self.own.diagonal(), self.variances]
        return np.diag(np.average(classes, axis=0, weights=[2, self.n2]))

    def shrink(self, target: np.ndarray) -> Gaussian:
        return Gaussian([0, 0], (1 - self.gamma) * self.own + self.gamma * target)

    @cached_property
    def shrunk(self) -> Gaussian:
        return self.shrink(self.target)

    @property
    def cov(self) -> np.ndarray:
        return self.shrunk.cov

    def well_posed(self) -> bool:
        return self.rho < 0.82  # nearer to 1, rounding it would spoil the distance

    @asked("The entry $D_{11}$")
    def d11(self) -> float:
        return self.target[0, 0]

    @d11.mistake("You averaged the two variances as if the classes were of equal size.")
    def unweighted(self) -> float:
        return (self.a**2 + self.variances[0]) / 2

    @d11.mistake(
        "You divided the first class's scatter by one less than its number of samples."
    )
    def unbiased_first(self) -> float:
        return self.d11 + 2 * self.a**2 / (self.n2 + 2)

    @asked(
        r"The correlation of the two features in $\omega_1$ after shrinkage", tolerance=0.01
    )
    def rho(self) -> float:
        return self.shrunk.rho

    @rho.mistake("You shrank towards the class's own variances, and not the pooled ones.")
    def own_variances(self) -> float:
        return self.shrink(np.diag(self.own.diagonal())).rho

    @rho.mistake("You shrank towards the identity matrix, and not the pooled variances.")
    def identity(self) -> float:
        return self.shrink(np.eye(2)).rho

    @asked(
        r"The squared Mahalanobis distance of $(<<a>>, <<-b>>)$ from $\omega_1$ after shrinkage",
        tolerance=0.02,
    )
    def r2(self) -> float:
        return self.shrunk.mahalanobis([self.a, -self.b]) ** 2

    @r2.mistake("You dropped the correlation. Shrinkage weakens it, but some is left.")
    def without_correlation(self) -> float:
        return np.sum(self.own.diagonal() / self.cov.diagonal())

    @r2.mistake(
        "Check the sign of the cross term: this point lies across the class's line."
    )
    def along_the_line(self) -> float:
        return self.shrunk.mahalanobis([self.a, self.b]) ** 2

    @r2.mistake("That is the distance. The question asks for its square.")
    def not_squared(self) -> float:
        return math.sqrt(self.r2)


class ThreeChoices(Written):
    id = "8-three-choices"
    title = "What the training set cannot tell you"
    difficulty = "easy"
    kind = "interpret"
    question = r"""
        In an invented factory about 1 part in 50 is faulty. An engineer picks out 12 sound parts
        and 12 faulty ones, measures 10 features of each, and fits a normal class to each kind, with
        a full covariance and shrinkage $\gamma$. Her notes make three claims. Say what is wrong
        with each, and what she should do.

        1. "The maximum-likelihood estimate of the prior of a faulty part is 12/24, so I use that."
        2. "Both covariance estimates have inverses, so there are enough samples to trust them."
        3. "I tried several values of $\gamma$. The likelihood of the training set was highest at
           $\gamma = 0$, so these data need no shrinkage."
        """
    hint = (
        "For each claim, ask whether she could have seen anything else, whatever the truth."
    )
    solution = r"""
        1. A class's share estimates its prior only in a random sample. She chose the two counts, so
           12/24 measures her choice. She should use 1/50 from the factory's records. Equal priors
           make the odds on a fault 49 times too high for every part.
        2. With 12 samples of 10 features, the deviations span up to 11 directions, so an inverse is
           to be expected. But each matrix has 55 free entries. So small a sample is very thin in
           some directions by chance, and the Mahalanobis distance gives those directions the most
           weight. She should shrink, choose a simpler model, or measure more parts.
        3. At $\gamma = 0$ the estimates are the maximum-likelihood ones, so no other $\gamma$ can
           give the training set a higher likelihood, whatever the data. She should compare values
           of $\gamma$ on parts that the fit has not seen, and measure the final error on others
           again.

        A result that would have come out the same whatever the truth is no evidence about it.
        """
    rubric: ClassVar = {
        "Sees that the counts were chosen, and takes the prior from the population": 1,
        "Explains why an estimate with an inverse can still be poor, and gives a remedy": 2,
        "Sees that no shrinkage wins on the training set by construction, and uses other rows": 2,
    }
