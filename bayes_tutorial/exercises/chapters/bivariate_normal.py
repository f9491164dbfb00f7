"""Chapter 6: the bivariate normal."""

from collections.abc import Iterable
from functools import cached_property
from statistics import NormalDist
from typing import Any, ClassVar

import numpy as np

from ...theory.gaussian import Gaussian, normal_cdf
from .. import Calculation, Coding, Written, asked, given, mistake, reference, steps

DROPPED_RHO = "You left out the correlation, as if the two were independent."


def random_covariance(random: np.random.Generator, features: int) -> np.ndarray:
    """Correlated features with unequal spreads, well clear of singular."""
    mixing = random.normal(size=(features, features)) * random.uniform(1, 3, (features, 1))
    return (mixing @ mixing.T + np.eye(features)).round(2)


class OneLoaf(Calculation):
    id = "6-one-loaf"
    title = "From a matrix to a density"
    difficulty = "easy"
    question = r"""
        The length and the height of an invented bakery's loaves, in centimetres and in that order,
        are jointly normal. Their means are 30 and 12, and their covariance matrix is

        $$
        \Sigma = \begin{pmatrix}
        <<length_sd**2>> & <<covariance>> \\ <<covariance>> & <<height_sd**2>>
        \end{pmatrix} .
        $$

        One loaf is <<length>> cm long and <<height>> cm high. Find:
        """
    hint = "The diagonal holds variances. Standardise both features first, and watch the signs."
    solution = r"""
        The standard deviations are the roots of the diagonal: <<length_sd>> and <<height_sd>>.

        1. $\rho = <<covariance>> / (<<length_sd>> \times <<height_sd>>) = <<rho:.4f>>$, and so
           $1 - \rho^2 = <<1 - rho**2:.4f>>$.
        2. The standardised features are $u = <<u:.4f>>$ and $v = <<v:.4f>>$. Then
           $u^2 + v^2 = <<u**2 + v**2:.4f>>$ and $-2 \rho u v = <<-2 * rho * u * v:.4f>>$. Add those
           and divide by $1 - \rho^2$ to get $r^2 = <<r_squared:.3f>>$.
        3. The denominator is $2 \pi \sigma_1 \sigma_2 \sqrt{1 - \rho^2} = <<scale:.4g>>$, and
           $e^{-r^2/2} = <<np.exp(-r_squared / 2):.4g>>$. So the density is <<density:.3g>>.

        With $\sqrt{1 - \rho^2}$ in the exponent it would be <<density_with_a_root():.3g>>, and with
        no correlation <<density_if_independent():.3g>>. Long loaves tend to be low here, so one
        that is both long and high is rarer than either measurement suggests.
        """

    length_sd = given(2, steps(1.5, 2.5, 0.1))
    height_sd = given(1.2, steps(0.8, 1.6, 0.1))
    covariance = given(-1.5, steps(-2.8, -0.6, 0.1))
    length = given(31.6, steps(30.8, 32.5, 0.1))
    height = given(12.9, steps(12.4, 13.5, 0.1))

    @cached_property
    def loaves(self) -> Gaussian:
        shared = self.covariance
        return Gaussian(
            [30, 12], [[self.length_sd**2, shared], [shared, self.height_sd**2]]
        )

    @property
    def u(self) -> float:
        return (self.length - 30) / self.length_sd

    @property
    def v(self) -> float:
        return (self.height - 12) / self.height_sd

    @property
    def scale(self) -> float:
        return 1 / self.loaves.pdf(self.loaves.mean)

    def with_correlation(self, rho: float) -> Gaussian:
        return Gaussian.bivariate(30, 12, self.length_sd, self.height_sd, rho)

    def well_posed(self) -> bool:
        moderate = 0.4 < -self.covariance / (self.length_sd * self.height_sd) < 0.75
        return (
            moderate and self.r_squared < 5 and self.density < self.density_if_independent()
        )

    @asked("The correlation of length and height")
    def rho(self) -> float:
        return self.loaves.rho

    @rho.mistake("You divided by the variances, where the standard deviations belong.")
    def by_variances(self) -> float:
        return self.covariance / (self.length_sd * self.height_sd) ** 2

    @rho.mistake("A correlation has the sign of the covariance.")
    def unsigned(self) -> float:
        return -self.rho

    @asked("The loaf's squared Mahalanobis distance from the mean, $r^2$", tolerance=0.01)
    def r_squared(self) -> float:
        return self.loaves.mahalanobis([self.length, self.height]) ** 2

    @r_squared.mistake(DROPPED_RHO)
    def squared_if_independent(self) -> float:
        return self.u**2 + self.v**2

    @r_squared.mistake(
        "The cross term has the wrong sign. The correlation here is negative."
    )
    def wrong_sign(self) -> float:
        return self.with_correlation(-self.rho).mahalanobis([self.length, self.height]) ** 2

    @r_squared.mistake(
        "You divided by the square root of 1 − ρ². That root belongs in front only."
    )
    def squared_with_a_root(self) -> float:
        return self.r_squared * np.sqrt(1 - self.rho**2)

    @r_squared.mistake("That is the distance, and the question asks for its square.")
    def distance(self) -> float:
        return np.sqrt(self.r_squared)

    @asked("The joint density at the loaf, per square centimetre", tolerance=0.02)
    def density(self) -> float:
        return self.loaves.pdf([self.length, self.height])

    @density.mistake(DROPPED_RHO)
    def density_if_independent(self) -> float:
        return self.with_correlation(0).pdf([self.length, self.height])

    @density.mistake(
        "You have the square root of 1 − ρ² in the exponent, as well as in front."
    )
    def density_with_a_root(self) -> float:
        return np.exp(-self.squared_with_a_root() / 2) / self.scale

    @density.mistake("That is the density of the standardised pair. Put the units back.")
    def without_units(self) -> float:
        return self.density * self.length_sd * self.height_sd


class LogDensity(Coding):
    id = "6-log-density"
    title = "Two tests were not enough"
    difficulty = "medium"
    kind = "find the bug"
    question = r"""
        This function should return the natural logarithm of a bivariate normal density at one
        point. The arrays `x`, `mu` and `sigma` each hold two numbers: the point, the means and the
        standard deviations. The correlation `rho` is strictly between $-1$ and $1$.

        It passed two tests. With `rho = 0` it agreed with the sum of two one-dimensional log
        densities. And for every `rho` that was tried, it gave the right height at the mean. Mend
        it, and think about why neither test could fail.
        """
    hint = "Which term do the two tests leave untested? Compare it with the matrix formula."
    solution = r"""
        The variable `spread` is $\sqrt{1 - \rho^2}$, the standard deviation of $v$ once $u$ is
        known. That is right in the constant. But the squared remainder $(v - \rho u)^2$ must be
        divided by the variance, $1 - \rho^2$, which is `spread**2`.

        The first test cannot see this, because at $\rho = 0$ the root and its square are both 1.
        The second cannot, because the remainder is 0 at the mean. For standardised features with
        $\rho = 4/5$, the point $(1, -1)$ has $r^2 = 10$. The faulty function finds
        $<<1 + 1.8**2 / 0.6>>$, and so overstates the density there by a factor of
        <<np.exp((1.8**2 / 0.36 - 1.8**2 / 0.6) / 2):.1f>>.

        A test should use values at which every term of a formula matters.
        """

    def cases(self, random: np.random.Generator) -> Iterable[tuple[Any, ...]]:
        yield np.array([1, -1]), np.zeros(2), np.ones(2), 0.8
        for rho in (0, 0.3, -0.6, 0.95):
            x, mu = random.uniform(-2, 2, (2, 2)).round(1)
            yield x, mu, random.uniform(1.2, 3, 2).round(1), rho

    @reference
    @staticmethod
    def log_density(x: np.ndarray, mu: np.ndarray, sigma: np.ndarray, rho: float) -> float:
        """The natural logarithm of the bivariate normal density at the point x."""
        u, v = (x - mu) / sigma
        spread = np.sqrt(1 - rho**2)
        r_squared = u**2 + (v - rho * u) ** 2 / spread**2
        return -r_squared / 2 - np.log(2 * np.pi * sigma.prod() * spread)

    @mistake(
        "With correlated features, your density integrates to more than 1.", planted=True
    )
    @staticmethod
    def root_twice(x: np.ndarray, mu: np.ndarray, sigma: np.ndarray, rho: float) -> float:
        u, v = (x - mu) / sigma
        spread = np.sqrt(1 - rho**2)
        r_squared = u**2 + (v - rho * u) ** 2 / spread
        return -r_squared / 2 - np.log(2 * np.pi * sigma.prod() * spread)

    @mistake("The exponent is right now, but you have spoiled the height at the mean.")
    @staticmethod
    def no_root(x: np.ndarray, mu: np.ndarray, sigma: np.ndarray, rho: float) -> float:
        u, v = (x - mu) / sigma
        r_squared = u**2 + (v - rho * u) ** 2 / (1 - rho**2)
        return -r_squared / 2 - np.log(2 * np.pi * sigma.prod() * (1 - rho**2))


class LandingEllipse(Coding):
    id = "6-landing-ellipse"
    title = "Where will it land?"
    difficulty = "medium"
    question = """
        The landing point of a weather balloon is bivariate normal, with the 2 × 2 covariance matrix
        `cov`. A search team wants the contour of the density that encloses the probability `share`,
        where `0 < share < 1`.

        Write a function that returns three numbers: the longer half-axis of that ellipse, its
        shorter half-axis, and its reach. The reach is the largest distance from the mean that the
        ellipse attains in the first coordinate alone.
        """
    hint = r"""
        First find $r$. For the reach, write $r^2$ as $u^2$ plus a square that can be made 0.
        """
    solution = r"""
        The contour at the Mahalanobis distance $r$ encloses $1 - e^{-r^2/2}$. Setting that equal to
        the share $s$ gives $r = \sqrt{-2 \ln (1 - s)}$. The eigenvalues of $\Sigma$ are the
        variances along the axes, so the half-axes are $r$ times their square roots.

        On the contour, $r^2 = u^2 + (v - \rho u)^2 / (1 - \rho^2)$. So $u$ is at most $r$, and
        reaches it where $v = \rho u$. The reach is $r \sigma_1$.

        For a share of 95%, $r = <<np.sqrt(-2 * np.log(0.05)):.2f>>$. The value
        <<one_dimensional:.2f>> that serves in one dimension would enclose only
        <<1 - np.exp(-one_dimensional**2 / 2):.0%>>. Correlation turns the ellipse and
        makes it thinner, but leaves the box round it unchanged.
        """

    one_dimensional = NormalDist().inv_cdf(0.975)

    def cases(self, random: np.random.Generator) -> Iterable[tuple[Any, ...]]:
        yield np.array([[4.0, 0], [0, 9]]), 0.5
        yield np.array([[5.0, -4], [-4, 5]]), 0.95
        for share in (0.2, 0.8, 0.99):
            yield random_covariance(random, 2), share

    @reference
    @staticmethod
    def search_area(cov: np.ndarray, share: float) -> tuple[float, float, float]:
        """The longer half-axis, the shorter, and the reach in the first coordinate."""
        r = np.sqrt(-2 * np.log(1 - share))
        shorter, longer = r * np.sqrt(np.linalg.eigvalsh(cov))
        return longer, shorter, r * np.sqrt(cov[0, 0])

    @mistake("The eigenvalues are variances. A half-axis is a length.")
    @staticmethod
    def no_roots(cov: np.ndarray, share: float) -> tuple[float, float, float]:
        r = np.sqrt(-2 * np.log(1 - share))
        shorter, longer = r * np.linalg.eigvalsh(cov)
        return longer, shorter, r * np.sqrt(cov[0, 0])

    @mistake("Your axes lie along the coordinates, as if there were no correlation.")
    @staticmethod
    def upright(cov: np.ndarray, share: float) -> tuple[float, float, float]:
        first, second = np.sqrt(-2 * np.log(1 - share) * np.diag(cov))
        return max(first, second), min(first, second), first

    @mistake("Your ellipse has that share outside it, and not inside.")
    @staticmethod
    def outside(cov: np.ndarray, share: float) -> tuple[float, float, float]:
        shorter, longer = np.sqrt(-2 * np.log(share) * np.linalg.eigvalsh(cov))
        return longer, shorter, np.sqrt(-2 * np.log(share) * cov[0, 0])

    @mistake(
        "Your reach is measured level with the mean. A leaning ellipse goes further elsewhere."
    )
    @staticmethod
    def level_reach(cov: np.ndarray, share: float) -> tuple[float, float, float]:
        r = np.sqrt(-2 * np.log(1 - share))
        shorter, longer = r * np.sqrt(np.linalg.eigvalsh(cov))
        return longer, shorter, r / np.sqrt(np.linalg.inv(cov)[0, 0])


class TwoHarvests(Calculation):
    id = "6-two-harvests"
    title = "There and back again"
    difficulty = "medium"
    question = r"""
        In an invented orchard, a tree's crops in two successive years are jointly normal, with a
        correlation of <<rho>>. The first has mean <<first_mean>> kg and standard deviation
        <<first_sd>> kg. The second has mean <<second_mean>> kg and standard deviation
        <<second_sd>> kg. One tree gave <<crop>> kg in the first year. Find:
        """
    hint = "Work in standard deviations. The last part conditions on the other year."
    solution = r"""
        1. The first crop has $u = (<<crop>> - <<first_mean>>) / <<first_sd>> = <<u:.4f>>$. The
           expected $v$ is $\rho u = <<rho * u:.4f>>$, which is a crop of
           $<<second_mean>> + <<rho * u:.4f>> \times <<second_sd>> = <<forecast:.2f>>$ kg.
        2. Given the first crop, the second has the standard deviation
           $<<second_sd>> \sqrt{1 - <<rho>>^2} = <<spread:.3f>>$. The old crop lies
           $(<<crop>> - <<forecast:.2f>>) / <<spread:.3f>> = <<(crop - forecast) / spread:.3f>>$ of
           those above the forecast. The tail beyond that is <<improves:.3f>>.
        3. Now $v = <<rho * u:.4f>>$ is known, and the expected $u$ is
           $\rho v = <<rho**2 * u:.4f>>$. That is a first crop of <<looking_back:.2f>> kg, and not
           <<crop>> kg.

        Each prediction shrinks the standardised value by $\rho$, so the two regression lines are
        different lines, and one cannot be found by solving the other.
        """

    rho = given(0.6, steps(0.45, 0.8, 0.01))
    first_mean = given(40, steps(30, 60))
    first_sd = given(8, steps(6, 12))
    second_mean = given(38, steps(30, 65))
    second_sd = given(11, steps(7, 14))
    crop = given(56, steps(42, 85))

    @cached_property
    def crops(self) -> Gaussian:
        means, sds = (self.first_mean, self.second_mean), (self.first_sd, self.second_sd)
        return Gaussian.bivariate(*means, *sds, self.rho)

    @cached_property
    def next_year(self) -> Gaussian:
        return self.crops.conditional({0: self.crop})

    @property
    def u(self) -> float:
        return (self.crop - self.first_mean) / self.first_sd

    @property
    def spread(self) -> float:
        return self.next_year.std[0]

    def well_posed(self) -> bool:
        return 1.5 <= self.u <= 2.6 and 0.1 < self.improves < 0.4

    @asked("Its expected crop in the second year, in kg")
    def forecast(self) -> float:
        return self.next_year.mean[0]

    @forecast.mistake(DROPPED_RHO)
    def forecast_if_independent(self) -> float:
        return float(self.second_mean)

    @forecast.mistake(
        "You expect it to be just as exceptional again, as if the correlation were 1."
    )
    def no_regression(self) -> float:
        return self.second_mean + self.second_sd * self.u

    @forecast.mistake("The ratio of the two standard deviations is upside down.")
    def upside_down(self) -> float:
        return self.second_mean + self.rho * self.u * self.first_sd**2 / self.second_sd

    @asked("The probability that its second crop is larger than its first", tolerance=0.03)
    def improves(self) -> float:
        return normal_cdf((self.forecast - self.crop) / self.spread)

    @improves.mistake(
        "You used the spread of all trees. Knowing the first crop narrows it."
    )
    def marginal_spread(self) -> float:
        return normal_cdf((self.forecast - self.crop) / self.second_sd)

    @improves.mistake(
        "The factor 1 − ρ² shrinks the variance. You applied it to its square root."
    )
    def no_root(self) -> float:
        return normal_cdf(
            (self.forecast - self.crop) / (self.second_sd * (1 - self.rho**2))
        )

    @improves.mistake("That is the probability of a smaller crop.")
    def other_tail(self) -> float:
        return 1 - self.improves

    @asked(
        "The expected first crop, in kg, of another tree, of which we know only that its second "
        "crop equalled your answer to part 1"
    )
    def looking_back(self) -> float:
        return self.crops.conditional({1: self.forecast}).mean[0]

    @looking_back.mistake("You ran the same regression line backwards. Condition afresh.")
    def same_line(self) -> float:
        return float(self.crop)


class FlippedTails(Written):
    id = "6-flipped-tails"
    title = "A pair with flipped tails"
    difficulty = "hard"
    kind = "derive"
    question = r"""
        Let $u$ be standard normal, and fix $c > 0$. Put $v = u$ if $|u| \le c$, and $v = -u$
        otherwise.

        1. Show that $v$ is standard normal.
        2. Write the correlation of $u$ and $v$ in terms of an integral, and show that it is 0 for
           exactly one $c$. You need not find that value.
        3. For that $c$, are $u$ and $v$ independent? Are they jointly normal? Give reasons.
        """
    hint = "What is the correlation when $c$ is very small, and when it is very large?"
    solution = r"""
        Write $\varphi$ for the standard normal density.

        1. Since $|v| = |u|$, a value $t$ with $|t| \le c$ arises only from $u = t$, and any other
           only from $u = -t$. Neither map stretches lengths, and $\varphi(-t) = \varphi(t)$. So $v$
           has the density $\varphi$ everywhere.
        2. Both are standardised, so $\rho = \mathrm{E}[uv]$. The product is $u^2$ in the middle and
           $-u^2$ in the tails. As $\mathrm{E}[u^2] = 1$,

           $$
           \rho = 2 \int_{-c}^{c} t^2 \varphi(t)\, \mathrm{d}t - 1 .
           $$

           This is continuous and strictly increasing in $c$. It tends to $-1$ as $c$ shrinks to 0,
           and to 1 as $c$ grows, so it is 0 exactly once.
        3. They are not independent: $P(|v| > c)$ is below 1, but given $|u| > c$ it is 1. A jointly
           normal pair with $\rho = 0$ would be independent, so they are not jointly normal either.

        Here $u$ fixes $v$ completely, so normal marginals and zero correlation together are still
        no proof of independence.
        """
    rubric: ClassVar = {
        "Uses the symmetry of the density to show that v is standard normal": 1,
        "Finds the correlation, and argues from continuity and monotonicity": 2,
        "Shows dependence with a specific event, or from v being a function of u": 1,
        "Concludes, with a reason, that the pair is not jointly normal": 1,
    }


class TwoThermometers(Calculation):
    id = "6-two-thermometers"
    title = "A good thermometer and a poor one"
    difficulty = "hard"
    question = r"""
        Two invented thermometers share a power supply, so their errors have a correlation of
        <<rho>>. The errors are jointly normal with mean 0. Their standard deviations are <<good>>
        degrees for the good one, which reads $x_1$, and <<poor>> degrees for the poor one, which
        reads $x_2$.

        We estimate the temperature by $w x_1 + (1 - w) x_2$, where $w$ may be any real number.
        Find:
        """
    hint = "The variance of the error is a quadratic in $w$. Do not assume that $w$ is below 1."
    solution = r"""
        The weights add up to 1, so the error of the estimate is the same weighted sum of the two
        errors. Their covariance is $<<rho>> \times <<good>> \times <<poor>> = <<shared>>$. The
        variance $\mathbf{w}^\mathsf{T} \Sigma \mathbf{w}$ is

        $$
        \begin{aligned}
        V(w) = {} & <<good**2>>\, w^2 + <<poor**2>>\, (1 - w)^2 \\
        & + <<2 * shared>>\, w (1 - w) .
        \end{aligned}
        $$

        1. $V(1/2) = <<average_sd**2:.4f>>$, whose square root is <<average_sd:.3f>>. The plain
           average is worse than the good thermometer alone.
        2. The derivative of $V$ is 0 at

           $$
           \begin{aligned}
           w &= \frac{\sigma_2^2 - \rho \sigma_1 \sigma_2}
           {\sigma_1^2 + \sigma_2^2 - 2 \rho \sigma_1 \sigma_2} \\
           &= \frac{<<poor**2 - shared>>}{<<good**2 + poor**2 - 2 * shared>>} = <<weight:.3f>> .
           \end{aligned}
           $$

        3. There $V = <<best_sd**2:.4f>>$, and the standard deviation is <<best_sd:.3f>>, which
           beats the good thermometer's <<good>>.

        The poor thermometer gets the negative weight $<<1 - weight:.3f>>$. Its reading shows which
        way the shared error has gone, so a feature that is poor alone can help in company.
        """

    rho = given(0.8, steps(0.65, 0.9, 0.01))
    good = given(0.5, steps(0.3, 1.2, 0.05))
    poor = given(1.4, steps(0.8, 3, 0.1))

    @property
    def shared(self) -> float:
        return self.rho * self.good * self.poor

    def error_sd(self, weight: float, rho: float) -> float:
        weights = np.array([weight, 1 - weight])
        return np.sqrt(
            weights @ Gaussian.bivariate(0, 0, self.good, self.poor, rho).cov @ weights
        )

    def well_posed(self) -> bool:
        return self.poor >= 1.8 * self.good and self.weight > 1.1

    @asked("The standard deviation of the error of the plain average, $w = 1/2$")
    def average_sd(self) -> float:
        return self.error_sd(0.5, self.rho)

    @average_sd.mistake(DROPPED_RHO)
    def average_if_independent(self) -> float:
        return self.error_sd(0.5, 0)

    @average_sd.mistake("Standard deviations can be averaged only if the correlation is 1.")
    def average_of_sds(self) -> float:
        return (self.good + self.poor) / 2

    @average_sd.mistake("You counted the covariance once. It occurs twice in the matrix.")
    def covariance_once(self) -> float:
        return self.error_sd(0.5, self.rho / 2)

    @asked("The $w$ that makes the standard deviation of the error least")
    def weight(self) -> float:
        return (self.poor**2 - self.shared) / (
            self.good**2 + self.poor**2 - 2 * self.shared
        )

    @weight.mistake(DROPPED_RHO)
    def weight_if_independent(self) -> float:
        return self.poor**2 / (self.good**2 + self.poor**2)

    @weight.mistake("That is the weight of the poor thermometer.")
    def other_weight(self) -> float:
        return 1 - self.weight

    @asked("That least standard deviation", tolerance=0.01)
    def best_sd(self) -> float:
        return self.error_sd(self.weight, self.rho)

    @best_sd.mistake("That is the variance. Take its square root.")
    def best_variance(self) -> float:
        return self.best_sd**2

    @best_sd.mistake(
        "That is the good thermometer alone. A weight outside 0 to 1 does better."
    )
    def good_alone(self) -> float:
        return float(self.good)


class OddSensor(Coding):
    id = "6-odd-sensor"
    title = "Which sensor disagrees?"
    difficulty = "hard"
    question = r"""
        The readings of $d \ge 2$ sensors are jointly normal, with the mean vector `mu` and the
        positive definite covariance matrix `cov`. The array `x` holds one reading from each.

        Write a function that judges each reading by all the others. It returns an array of $d$
        scores. Score `j` is `x[j]` minus its conditional mean, divided by its conditional standard
        deviation, where both are conditional on the other $d - 1$ readings. Keep the sign.
        """
    hint = "For each sensor, split the matrix into blocks. `np.arange(d) != j` picks the others."
    solution = r"""
        For sensor $j$, let group $a$ be all the others. Solve
        $\Sigma_{aa} \mathbf{w} = \Sigma_{aj}$ for the weights $\mathbf{w}$. The conditional mean is
        $\mu_j + \mathbf{w}^\mathsf{T} (\mathbf{x}_a - \boldsymbol\mu_a)$, and the conditional
        variance is $\Sigma_{jj} - \mathbf{w}^\mathsf{T} \Sigma_{aj}$.

        Take two standardised sensors with $\rho = 4/5$, which read 2 and 0. The conditional
        standard deviation is $3/5$, and the conditional means are 0 and $8/5$. So the scores are
        $10/3$ and $-8/3$. The second sensor reads exactly its own mean, and yet it is far too low
        for the first.

        When features are correlated, a reading can be ordinary alone and startling in company.
        """

    def cases(self, random: np.random.Generator) -> Iterable[tuple[Any, ...]]:
        yield np.array([2.0, 0]), np.zeros(2), np.array([[1, 0.8], [0.8, 1]])
        for sensors in (2, 3, 4, 6):
            x, mu = random.uniform(5, 15, (2, sensors)).round(1)
            yield x, mu, random_covariance(random, sensors)

    @reference
    @staticmethod
    def surprises(x: np.ndarray, mu: np.ndarray, cov: np.ndarray) -> np.ndarray:
        """Each reading's standard score, given all the other readings."""
        scores = np.zeros(len(x))
        for j in range(len(x)):
            rest = np.arange(len(x)) != j
            weights = np.linalg.solve(cov[rest][:, rest], cov[rest, j])
            mean = mu[j] + weights @ (x - mu)[rest]
            variance = cov[j, j] - weights @ cov[rest, j]
            scores[j] = (x[j] - mean) / np.sqrt(variance)
        return scores

    @mistake("You standardise each reading alone, and make no use of the others.")
    @staticmethod
    def marginal_scores(x: np.ndarray, mu: np.ndarray, cov: np.ndarray) -> np.ndarray:
        return (x - mu) / np.sqrt(np.diag(cov))

    @mistake(
        "The conditional means are right, but knowing the others also narrows the spread."
    )
    @staticmethod
    def marginal_spread(x: np.ndarray, mu: np.ndarray, cov: np.ndarray) -> np.ndarray:
        return (
            np.linalg.solve(cov, x - mu)
            / np.diag(np.linalg.inv(cov))
            / np.sqrt(np.diag(cov))
        )

    @mistake("You divide by the conditional variance, where its square root belongs.")
    @staticmethod
    def by_variance(x: np.ndarray, mu: np.ndarray, cov: np.ndarray) -> np.ndarray:
        return np.linalg.solve(cov, x - mu)

    @mistake(
        "Whitening judges each reading by the earlier ones only, and not by all the others."
    )
    @staticmethod
    def whitened(x: np.ndarray, mu: np.ndarray, cov: np.ndarray) -> np.ndarray:
        return np.linalg.solve(np.linalg.cholesky(cov), x - mu)


class ThirdCorrelation(Written):
    id = "6-third-correlation"
    title = "Two correlations and a third"
    difficulty = "medium"
    kind = "derive"
    question = r"""
        Three standardised features are jointly normal, with a positive definite covariance matrix.
        The correlation of $x_1$ with $x_2$ is $a$, that of $x_1$ with $x_3$ is $b$, and that of
        $x_2$ with $x_3$ is $c$.

        1. Find the covariance matrix of $x_2$ and $x_3$, given $x_1$.
        2. Deduce that $|c - ab| < \sqrt{(1 - a^2)(1 - b^2)}$. If $a = b = 0.8$, can $x_2$ and $x_3$
           be uncorrelated?
        3. For which $c$ are $x_2$ and $x_3$ independent once $x_1$ is known?
        """
    hint = (
        "A conditional distribution has a correlation too, and it obeys the usual limits."
    )
    solution = r"""
        1. The known block of $\Sigma$ is the number 1, and its covariances with the other two are
           $(a, b)^\mathsf{T}$. Subtract the product of that column and its transpose from the
           covariance matrix of $x_2$ and $x_3$. What is left is

           $$
           \begin{pmatrix} 1 - a^2 & c - ab \\ c - ab & 1 - b^2 \end{pmatrix} .
           $$

        2. Given $x_1$, the pair is bivariate normal, with the correlation

           $$
           \frac{c - ab}{\sqrt{(1 - a^2)(1 - b^2)}} .
           $$

           The pair has a density, so this lies strictly between $-1$ and 1, which is the
           inequality. For $a = b = 0.8$ it says that $c$ is within <<1 - 0.8**2>> of <<0.8**2>>.
           So $c > <<2 * 0.8**2 - 1>>$, and the two cannot be uncorrelated.
        3. A jointly normal pair is independent exactly when its correlation is 0, so $c = ab$. Then
           all the correlation of $x_2$ and $x_3$ comes from their both following $x_1$.

        Correlations cannot be chosen pair by pair: the whole matrix must be positive definite.
        """
    rubric: ClassVar = {
        "Finds the conditional covariance matrix": 2,
        "Derives the inequality from the conditional correlation or the determinant": 1,
        "Finds that c must exceed <<2 * 0.8**2 - 1>>, and answers no": 1,
        "Finds c = ab, citing joint normality": 1,
    }


class ThreeSigmaAlarm(Written):
    id = "6-three-sigma-alarm"
    title = "An alarm at three standard deviations"
    difficulty = "easy"
    kind = "interpret"
    question = r"""
        An invented pump has sensors whose readings, when it is healthy, are jointly normal with a
        known mean and covariance. An alarm sounds when their Mahalanobis distance $r$ from the mean
        exceeds 3. With one sensor, that happens to 0.27% of a healthy pump's readings.

        1. A second sensor is fitted. How often does a healthy pump now sound the alarm? Does that
           depend on the correlation?
        2. With 25 sensors, the alarm hardly ever stops. The engineer concludes that the pump must
           be faulty. Is that justified?
        3. With 25 sensors, another pump reports $r$ below 1 all day. Is that reassuring?
        """
    hint = "After whitening, what is $r^2$ a sum of?"
    solution = r"""
        1. In two dimensions the probability outside the contour at $r$ is $e^{-r^2/2}$. For $r = 3$
           that is <<np.exp(-4.5):.2%>>, about <<np.exp(-4.5) / 0.0027:.0f>> times as often as
           before. Whitening turns every such ellipse into the same circle, so the correlation makes
           no difference.
        2. No. After whitening, $r^2$ is a sum of 25 squares of independent standard normal
           variables, so its expectation is 25. A healthy pump has $r$ near 5, and is nearly always
           beyond 3. The limit must grow with the number of sensors.
        3. No. The density is highest at the mean, but there is very little room there. For
           $r < 1$, all 25 whitened readings must be small at once, which almost never happens. The
           model does not describe these readings: perhaps the sensors are stuck, or the covariance
           is much too large.

        A Mahalanobis distance is large or small only when compared with the square root of the
        number of features.
        """
    rubric: ClassVar = {
        "Finds <<np.exp(-4.5):.1%>>, whatever the correlation": 2,
        "Explains that a healthy pump has a squared distance of about 25": 1,
        "Explains that so small a distance is itself very improbable under the model": 1,
    }
