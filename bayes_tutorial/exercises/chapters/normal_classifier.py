"""Chapter 7: the normal Bayes classifier."""

import math
from collections.abc import Iterable
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from ...theory.boundary import Boundary
from ...theory.error_rates import bayes_error
from ...theory.gaussian import Gaussian, normal_cdf
from ...theory.probability import bayes_rule
from .. import Calculation, Coding, Written, asked, given, mistake, reference, steps


def logistic(g: float) -> float:
    return 1 / (1 + math.exp(-g))


def three_priors(random: np.random.Generator) -> list[float]:
    first, second = random.integers(15, 36, size=2).tolist()
    return [first / 100, second / 100, (100 - first - second) / 100]


class ThreeScores(Calculation):
    id = "7-three-scores"
    title = "Near, compact or common"
    difficulty = "easy"
    question = r"""
        Three invented normal classes have two features. The table gives each class's prior, the
        determinant of its covariance, and the squared Mahalanobis distance from its mean to one
        point $\mathbf{x}$.

        | Class | $P(\omega_i)$ | $\lvert\Sigma_i\rvert$ | $r_i^2$ |
        | --- | ---: | ---: | ---: |
        | $\omega_1$ | <<priors[0]>> | <<dets[0]>> | <<r2[0]>> |
        | $\omega_2$ | <<priors[1]>> | <<dets[1]>> | <<r2[1]>> |
        | $\omega_3$ | <<priors[2]>> | <<dets[2]>> | <<r2[2]>> |

        The discriminant $g_i$ is $\ln[P(\omega_i)\, p(\mathbf{x} \mid \omega_i)]$ with its term in
        $\ln 2\pi$ left out. At this point, find:
        """
    hint = "A discriminant has three terms, and is a logarithm. How do you undo that?"
    solution = r"""
        1. The discriminant is
           $g_i = -\tfrac12 r_i^2 - \tfrac12 \ln\lvert\Sigma_i\rvert + \ln P(\omega_i)$, so
           $g_1 = <<terms[0, 0]:.3f>> <<terms[1, 0]:+.3f>> <<terms[2, 0]:+.3f>> = <<g1:.3f>>$.
        2. Likewise $g_2 = <<g[1]:.3f>>$ and $g_3 = <<g[2]:.3f>>$. Subtract the largest and take
           exponentials, which gives <<weights:.4f>>. The term in $\ln 2\pi$ would have cancelled
           here. The posterior is $<<weights[0]:.4f>> / <<weights.sum():.4f>> = <<posterior:.3f>>$.
        3. The largest discriminant is that of $\omega_<<g.argmax() + 1>>$, whose posterior is
           <<1 / weights.sum():.3f>>.

        The nearest class is $\omega_1$, but a wide class is near to many points, and the
        determinant makes it pay for that.
        """

    priors = given([0.3, 0.25, 0.45], three_priors)
    dets = given(
        [16, 2, 9], lambda random: random.integers([10, 2, 3], [41, 6, 10]).tolist()
    )
    r2 = given(
        [1.2, 1.8, 3.1],
        lambda random: (random.integers([2, 12, 12], [21, 41, 41]) / 10).tolist(),
    )

    @property
    def terms(self) -> np.ndarray:
        return np.array(
            [-np.array(self.r2) / 2, -np.log(self.dets) / 2, np.log(self.priors)]
        )

    @property
    def g(self) -> np.ndarray:
        return self.terms.sum(axis=0)

    @property
    def weights(self) -> np.ndarray:
        return np.exp(self.g - self.g.max())

    def well_posed(self) -> bool:
        second, first = np.sort(self.g)[1:]
        if (
            self.g - self.terms[1]
        ).argmax() != 0:  # the determinant must be what it loses by
            return False
        return self.r2[0] < min(self.r2[1:]) and first - second > 0.1 and self.g[0] < first

    @asked("The discriminant $g_1$")
    def g1(self) -> float:
        return self.g[0]

    @g1.mistake(
        "You left out the determinant. It differs between classes, so it must stay."
    )
    def g1_without_determinant(self) -> float:
        return self.g[0] - self.terms[1, 0]

    @g1.mistake("The density has the square root of the determinant, so its log is halved.")
    def determinant_not_halved(self) -> float:
        return self.g[0] + self.terms[1, 0]

    @g1.mistake("You left out the prior.")
    def g1_without_prior(self) -> float:
        return self.g[0] - self.terms[2, 0]

    @asked(r"The posterior of $\omega_1$", tolerance=0.02)
    def posterior(self) -> float:
        return bayes_rule(self.priors, np.exp(self.terms[0] + self.terms[1]))[0]

    @posterior.mistake("You divided the discriminants themselves, which are logarithms.")
    def ratio_of_logs(self) -> float:
        return self.g[0] / self.g.sum()

    @posterior.mistake("You left out the determinants, which favours a wide class.")
    def posterior_without_determinants(self) -> float:
        return bayes_rule(self.priors, np.exp(self.terms[0]))[0]

    @asked("The decision of least error", options=["class 1", "class 2", "class 3"])
    def decision(self) -> str:
        return f"class {self.g.argmax() + 1}"

    @decision.mistake("That class is the nearest, but distance is only one of three terms.")
    def nearest(self) -> str:
        return "class 1"


class OddReadings(Coding):
    id = "7-odd-readings"
    title = "A classifier that sometimes has no answer"
    difficulty = "medium"
    kind = "find the bug"
    question = """
        This naive Bayes classifier follows the formulas exactly, and it passed its author's tests.
        In use it sometimes fails on an unusual reading. With one feature, equal priors, the means 0
        and 1 and both variances 1, try it at 2 and then at 60. Repair it, so that it returns the
        model's posteriors for unusual readings too. All priors and variances are positive.
        """
    hint = (
        "Print `products` for the reading that fails. What are their true values, roughly?"
    )
    solution = r"""
        At $x = 60$ the exponents are $<<-60**2 / 2>>$ and $<<-59**2 / 2>>$. Ordinary floating-point
        numbers stop at about $e^{-744}$, so both densities underflow to 0, and Bayes' rule becomes
        $0/0$. Yet the answer is in no doubt: the log odds on the second class are
        $<<(60**2 - 59**2) / 2>>$.

        Add up logarithms to get each discriminant. That alone is no cure, since their exponentials
        underflow just as the densities did. Subtract the largest discriminant first. This divides
        the top and bottom of Bayes' rule by the same number, and makes the largest weight 1.

        Adding a tiny number to the products or to their sum only hides the fault: it returns equal
        posteriors, or zeros, whatever the reading. The ratios survive only if the scores are
        compared while they are still logarithms.
        """

    def cases(self, random: np.random.Generator) -> Iterable[tuple[Any, ...]]:
        for x in (2.0, 60.0):
            yield np.array([x]), np.array([[0.0], [1]]), np.ones((2, 1)), np.full(2, 0.5)
        for classes, features in [(2, 2), (3, 4)]:
            means = random.normal(size=(classes, features))
            variances = random.uniform(0.5, 3, means.shape)
            priors = random.dirichlet(np.full(classes, 5))
            yield random.normal(size=features), means, variances, priors
        # Far out in a feature that favours no class, so that the posteriors stay moderate.
        means[:, 0], variances[:, 0] = 0, 1
        yield (
            np.array([random.uniform(50, 90), *random.normal(size=3)]),
            means,
            variances,
            priors,
        )
        # Two wild readings that nearly cancel, and a class that is far worse than the others.
        # Scaling each feature, or shifting by any score but the largest, fails here.
        wild = np.array([900, -900 + random.uniform(0, 2)]).round(2)
        yield wild, np.array([[50.0, 50], [0, 0], [1, 1]]), np.ones((3, 2)), priors

    @reference
    @staticmethod
    def naive_posteriors(
        x: np.ndarray, means: np.ndarray, variances: np.ndarray, priors: np.ndarray
    ) -> np.ndarray:
        """The K posteriors at x, which has d features. Means and variances are K by d."""
        logs = -((x - means) ** 2) / (2 * variances) - np.log(variances) / 2
        g = np.log(priors) + logs.sum(axis=1)
        weights = np.exp(g - g.max())
        return weights / weights.sum()

    @mistake("Ordinary readings are right, but some others give nan.", planted=True)
    @staticmethod
    def raw_densities(
        x: np.ndarray, means: np.ndarray, variances: np.ndarray, priors: np.ndarray
    ) -> np.ndarray:
        exponents = -((x - means) ** 2) / (2 * variances)
        densities = np.exp(exponents) / np.sqrt(2 * np.pi * variances)
        products = priors * densities.prod(axis=1)
        return products / products.sum()

    @mistake("The nan has gone, but those readings now get posteriors that are all 0.")
    @staticmethod
    def padded_sum(
        x: np.ndarray, means: np.ndarray, variances: np.ndarray, priors: np.ndarray
    ) -> np.ndarray:
        densities = np.exp(-((x - means) ** 2) / (2 * variances)) / np.sqrt(variances)
        products = priors * densities.prod(axis=1)
        return products / (products.sum() + 1e-300)

    @mistake(
        "The nan has gone, but those readings now get equal posteriors, whatever they say."
    )
    @staticmethod
    def padded_products(
        x: np.ndarray, means: np.ndarray, variances: np.ndarray, priors: np.ndarray
    ) -> np.ndarray:
        densities = np.exp(-((x - means) ** 2) / (2 * variances)) / np.sqrt(variances)
        products = priors * densities.prod(axis=1) + 1e-300
        return products / products.sum()

    @mistake("Closer, but an exponential overflows when one class is far behind the rest.")
    @staticmethod
    def shifted_by_the_mean(
        x: np.ndarray, means: np.ndarray, variances: np.ndarray, priors: np.ndarray
    ) -> np.ndarray:
        g = -((x - means) ** 2 / variances + np.log(variances)).sum(axis=1) / 2
        weights = priors * np.exp(g - g.mean())
        return weights / weights.sum()


class LineThroughAPoint(Calculation):
    id = "7-line-through-a-point"
    title = "Slide the line to a point"
    difficulty = "medium"
    question = r"""
        Two invented normal classes have the means $\boldsymbol\mu_1 = (<<mu1>>)^\mathsf{T}$ and
        $\boldsymbol\mu_2 = (<<mu2>>)^\mathsf{T}$, and share the covariance

        $$
        \Sigma = \begin{pmatrix} <<var1>> & <<cov>> \\ <<cov>> & <<var2>> \end{pmatrix} .
        $$

        The log odds on $\omega_1$,
        $\ln[P(\omega_1 \mid \mathbf{x}) / P(\omega_2 \mid \mathbf{x})]$,
        have the form $w_1 x_1 + w_2 x_2 + w_0$. Let $\mathbf{x}_0$ be the point $(<<point>>)$.
        Find:
        """
    hint = r"""
        The priors do not appear in $\mathbf{w}$. Work out the log odds at the point with equal
        priors, and ask what must be added to them.
        """
    solution = r"""
        1. The means differ by $\boldsymbol\mu_1 - \boldsymbol\mu_2 = (<<gap>>)^\mathsf{T}$, and
           $\lvert\Sigma\rvert = <<var1 * var2 - cov**2>>$. Multiplying by the inverse,

           $$
           \mathbf{w} = \frac{1}{<<var1 * var2 - cov**2>>}
           \begin{pmatrix} <<var2>> & <<-cov>> \\ <<-cov>> & <<var1>> \end{pmatrix}
           \begin{pmatrix} <<gap[0]>> \\ <<gap[1]>> \end{pmatrix} ,
           $$

           so $w_1 = <<w1:.4f>>$ and $w_2 = <<line.linear[1]:.4f>>$.
        2. With equal priors the line passes through the midpoint of the means, $(<<midpoint>>)$.
           Our point differs from that by $(<<point - midpoint>>)$, and the product of this with
           $\mathbf{w}$ gives log odds of $<<log_odds:.4f>>$. The log of the prior odds must cancel
           them, so
           $P(\omega_1) / P(\omega_2) = e^{<<-log_odds:.4f>>} = <<prior / (1 - prior):.4f>>$
           and $P(\omega_1) = <<prior:.3f>>$.
        3. $\Delta^2 = \mathbf{w}^\mathsf{T}(\boldsymbol\mu_1 - \boldsymbol\mu_2) =
           <<separation**2:.4f>>$, so the Bayes error is
           $\Phi(-\Delta/2) = \Phi(<<-separation / 2:.3f>>) = <<error:.3f>>$.

        The densities fix the direction of the line, and the priors can slide it to any point.
        """

    mu1 = (1, 2)
    mu2 = given([3, 1], lambda random: (random.integers([4, 0], [10, 10]) / 2).tolist())
    var1 = given(4, steps(2, 6))
    var2 = given(2, steps(2, 6))
    cov = given(1.5, [-2, -1.5, -1, 1, 1.5, 2])
    point = given([3, 3], lambda random: random.integers(5, size=2).tolist())

    def classes(self, cov: float) -> list[Gaussian]:
        matrix = [[self.var1, cov], [cov, self.var2]]
        return [Gaussian(self.mu1, matrix), Gaussian(self.mu2, matrix)]

    @cached_property
    def line(self) -> Boundary:
        return Boundary(self.classes(self.cov))

    @cached_property
    def naive_line(self) -> Boundary:
        return Boundary(self.classes(0))

    @property
    def gap(self) -> np.ndarray:
        return np.subtract(self.mu1, self.mu2)

    @property
    def midpoint(self) -> np.ndarray:
        return np.add(self.mu1, self.mu2) / 2

    @property
    def log_odds(self) -> float:
        return self.line(self.point).item()

    @property
    def separation(self) -> float:
        return math.sqrt(self.line.linear @ self.gap)

    def well_posed(self) -> bool:
        if self.cov**2 > 0.6 * self.var1 * self.var2:
            return False
        sizeable = abs(self.w1) > 0.2 and abs(self.line.linear[1]) > 0.05
        return sizeable and 0.3 < abs(self.log_odds) < 1.8 and 0.9 < self.separation < 2.8

    @asked("The weight $w_1$")
    def w1(self) -> float:
        return self.line.linear[0]

    @w1.mistake("You ignored the covariance between the features, as naive Bayes would.")
    def w1_without_correlation(self) -> float:
        return self.naive_line.linear[0]

    @w1.mistake("That weight belongs to the log odds on the second class.")
    def classes_swapped(self) -> float:
        return -self.w1

    @w1.mistake("You multiplied by the covariance matrix, where its inverse belongs.")
    def not_inverted(self) -> float:
        return self.gap @ [self.var1, self.cov]

    @asked(
        r"The prior $P(\omega_1)$ that puts $\mathbf{x}_0$ on the minimum-error boundary",
        tolerance=0.02,
    )
    def prior(self) -> float:
        return logistic(-self.log_odds)

    @prior.mistake(
        "That is the other class's prior. The prior must oppose what the point says."
    )
    def other_prior(self) -> float:
        return logistic(self.log_odds)

    @prior.mistake("Those are the prior odds. Turn them into a probability.")
    def prior_odds(self) -> float:
        return math.exp(-self.log_odds)

    @asked("The Bayes error when the priors are equal", tolerance=0.02)
    def error(self) -> float:
        return bayes_error(self.classes(self.cov))

    @error.mistake("Each mean is only half of the separation away from the boundary.")
    def whole_separation(self) -> float:
        return normal_cdf(-self.separation)

    @error.mistake("You used the square of the separation. Take its root first.")
    def squared_separation(self) -> float:
        return normal_cdf(-(self.separation**2) / 2)


class Island(Calculation):
    id = "7-island"
    title = "An island in the other class"
    difficulty = "hard"
    question = r"""
        Two invented normal classes have two features. Class $\omega_1$ has the mean $(0, 0)$ and
        the covariance $<<narrow>>\,I$. Class $\omega_2$ has the mean $(<<shift>>, 0)$ and the
        covariance $<<wide>>\,I$. With equal priors, the minimum-error rule decides $\omega_1$
        inside a circle. Find:
        """
    hint = r"""
        Write out $g = g_1 - g_2$ and complete the square in $x_1$. Where is $g$ largest, and how
        large is it there?
        """
    solution = r"""
        The determinants are $<<narrow>>^2$ and $<<wide>>^2$, so they add
        $\ln(<<wide>> / <<narrow>>) = <<compactness:.4f>>$ to the log odds. With equal priors,

        $$
        \begin{aligned}
        g = {} & \frac{(x_1 - <<shift>>)^2 + x_2^2}{<<2 * wide>>} \\
        & - \frac{x_1^2 + x_2^2}{<<2 * narrow>>} + <<compactness:.4f>> .
        \end{aligned}
        $$

        Both squares have the coefficient $<<-curvature:.4f>>$. The coefficient of $x_1$ is
        $<<circle.linear[0]:.4f>>$, and the constant is $<<circle.constant:.4f>>$. Complete the
        square:

        $$
        \begin{aligned}
        g = {} & <<peak:.4f>> \\
        & - <<curvature:.4f>> \big[(x_1 + <<-centre:.4f>>)^2 + x_2^2\big] .
        \end{aligned}
        $$

        1. The centre is at $x_1 = <<centre:.3f>>$. It is not the mean of $\omega_1$, but lies on
           the side away from the rival.
        2. Setting $g = 0$ gives the radius
           $\sqrt{<<peak:.4f>> / <<curvature:.4f>>} = <<radius:.3f>>$.
        3. Other priors add $\ln[P(\omega_1) / P(\omega_2)]$ to $g$, which changes the radius and
           leaves the centre alone. The circle shrinks to a point when that term is
           $<<-peak:.4f>>$, at $P(\omega_1) = 1 / (1 + e^{<<peak:.4f>>}) = <<prior:.4f>>$.

        A class that is narrower in every direction has a bounded likelihood ratio, so if it is
        rare enough it is never decided, even at its own mean.
        """

    narrow = given(2, steps(1, 4, 0.25))
    wide = given(5, steps(3, 12, 0.5))
    shift = given(2.5, steps(1, 4, 0.1))

    def boundary(self, power: int) -> Boundary:
        first = Gaussian([0, 0], self.narrow**power * np.eye(2))
        return Boundary([first, Gaussian([self.shift, 0], self.wide**power * np.eye(2))])

    @cached_property
    def circle(self) -> Boundary:
        return self.boundary(power=1)

    @property
    def compactness(self) -> float:
        return math.log(self.wide / self.narrow)

    @cached_property
    def curvature(self) -> float:
        return -self.circle.quadratic[0, 0]

    @cached_property
    def peak(self) -> float:
        return self.circle([self.centre, 0]).item()

    def well_posed(self) -> bool:
        return 1.6 < self.wide / self.narrow < 5 and self.peak < 2.8

    @asked("The coordinate $x_1$ of the circle's centre", tolerance=0.01)
    def centre(self) -> float:
        return self.circle.linear[0] / (2 * self.curvature)

    @centre.mistake("Check the sign: on which side of its mean is the first class safest?")
    def wrong_side(self) -> float:
        return -self.centre

    @centre.mistake("The numbers that multiply I are variances already. You squared them.")
    def variances_squared(self) -> float:
        squared = self.boundary(power=2)
        return -squared.linear[0] / (2 * squared.quadratic[0, 0])

    @asked("Its radius", tolerance=0.01)
    def radius(self) -> float:
        return math.sqrt(self.peak / self.curvature)

    @radius.mistake("You left out the determinants, which cancel only if they are equal.")
    def without_determinants(self) -> float:
        return math.sqrt((self.peak - self.compactness) / self.curvature)

    @radius.mistake("With two features, the determinant is the square of the variance.")
    def one_feature_determinants(self) -> float:
        return math.sqrt((self.peak - self.compactness / 2) / self.curvature)

    @asked(
        r"The prior $P(\omega_1)$ below which $\omega_1$ is decided nowhere", tolerance=0.02
    )
    def prior(self) -> float:
        return logistic(-self.peak)

    @prior.mistake(
        "At that prior the class loses its own mean, but it still wins elsewhere."
    )
    def lost_at_the_mean(self) -> float:
        return logistic(-self.circle.constant)

    @prior.mistake("Those are the prior odds. Turn them into a probability.")
    def prior_odds(self) -> float:
        return math.exp(-self.peak)


class SameMarginals(Written):
    id = "7-no-better-than-a-coin"
    title = "No better than a coin"
    difficulty = "medium"
    kind = "interpret"
    question = r"""
        Two invented classes are equally probable, and each is bivariate normal. In both, the two
        features have the mean 0 and the variance 1. The correlation is 0.8 in $\omega_1$ and $-0.8$
        in $\omega_2$. An analyst gives the true means and variances to a naive Bayes classifier,
        finds that it is wrong half the time, and writes: "The Bayes classifier is optimal, so these
        features are useless."

        1. Explain the result. Would a better estimate of the means and variances help?
        2. What is wrong with the conclusion? Describe the regions of the Bayes rule.
        3. The rule of part 2 is wrong about one time in five. The analyst replies that it cannot
           then be optimal either. Answer that.
        """
    hint = "Sketch a contour of each class, and then each feature's density on its own."
    solution = r"""
        1. Naive Bayes multiplies the marginal densities. Each is $N(0, 1)$ in both classes, so its
           posterior is $1/2$ everywhere, and whatever it decides is wrong half the time. It has
           the true means and variances already: the fault lies in assuming independence.
        2. Optimality belongs to the rule that uses the true joint densities, and naive Bayes is
           not that rule here. The determinants are equal, so with $\rho = 0.8$ the log odds are
           $g = \tfrac12 (r_2^2 - r_1^2) = 2\rho\, x_1 x_2 / (1 - \rho^2)$. The Bayes rule decides
           $\omega_1$ when the features have the same sign, and $\omega_2$ when they differ. Its
           boundary is two crossing lines, the axes.
        3. Both densities are positive everywhere, so some points of each class fall in the other's
           region under any rule. Here the Bayes error is <<least_error:.3f>>. Optimal means that no
           rule on these features errs less, and does not mean that there are no errors.

        Features that are useless one at a time can be useful together, and naive Bayes cannot see
        it.
        """
    rubric: ClassVar = {
        "Sees that the marginals are the same, so that better estimates cannot help": 1,
        "Tells naive Bayes from the Bayes rule, which uses the joint densities": 1,
        "Gives the regions by the sign of the product of the features": 2,
        "Explains that overlapping classes force errors on even the best rule": 1,
    }

    @property
    def least_error(self) -> float:
        return bayes_error([Gaussian.bivariate(0, 0, 1, 1, rho) for rho in (0.8, -0.8)])


class RepeatedFeature(Written):
    id = "7-repeated-feature"
    title = "One feature, entered several times"
    difficulty = "medium"
    kind = "derive"
    question = r"""
        A feature $x$ has the density $N(a, 1)$ in $\omega_1$ and $N(-a, 1)$ in $\omega_2$, with
        $a > 0$. By accident it is entered $m$ times, and a naive Bayes classifier treats the copies
        as $m$ features. Write $c = \ln[P(\omega_1) / P(\omega_2)]$.

        1. Derive the classifier's log odds on $\omega_1$, and its threshold on $x$.
        2. With equal priors, what do the copies do to its error, and to its posteriors? For
           $m = 3$, what does it report at a point where the true posterior of $\omega_1$ is 0.8?
        3. With unequal priors, what happens to the threshold and the error as $m$ grows?
        """
    hint = "Find the log likelihood ratio of one copy. Which term of the log odds is not repeated?"
    solution = r"""
        1. One copy has the log likelihood ratio $\tfrac12 [(x + a)^2 - (x - a)^2] = 2ax$. Naive
           Bayes adds one such term for each copy, so its log odds are $c + 2amx$.
           It decides $\omega_1$ when $x \ge -c / (2am)$. The copies carry no new
           information, so the true log odds are those with $m = 1$.
        2. With $c = 0$ the threshold is 0 for every $m$, and the error stays at $\Phi(-a)$. But
           the odds are raised to the power $m$. True odds of 4 to 1 are reported as $4^3 = 64$ to
           1, a posterior of <<64 / 65:.3f>>, though one such point in five is still an $\omega_2$.
        3. The threshold moves from its best place, $-c / (2a)$, towards 0, as if the priors were
           equal. Every step away from the best threshold adds error, so the error rises from the
           Bayes error towards $\Phi(-a)$.

        Evidence that is counted twice makes a classifier too sure of itself and drowns the prior,
        and its error rate may not show it.
        """
    rubric: ClassVar = {
        "Derives the log odds, with the prior counted once, and the threshold": 2,
        "Shows that with equal priors the error is unchanged": 1,
        "Shows that the odds are raised to the power m, and finds <<64 / 65:.3f>>": 1,
        "Shows that the threshold tends to 0, and that the error rises to its value there": 1,
    }


class InTheMiddle(Written):
    id = "7-in-the-middle"
    title = "The class in the middle"
    difficulty = "hard"
    kind = "derive"
    question = r"""
        Three normal classes in $d$ dimensions share the covariance $\sigma^2 I$. Their means are
        $\boldsymbol\mu_1 = -\mathbf{m}$, $\boldsymbol\mu_2 = \mathbf{0}$ and
        $\boldsymbol\mu_3 = \mathbf{m}$, where $\mathbf{m} \ne \mathbf{0}$. The prior of $\omega_2$
        is $q$, with $0 < q < 1$, and the other two priors are equal. Write
        $\Delta^2 = \mathbf{m}^\mathsf{T}\mathbf{m} / \sigma^2$.

        1. Start from $\ln[P(\omega_i)\, p(\mathbf{x} \mid \omega_i)]$ and reach a discriminant that
           is linear in $\mathbf{x}$. Say why each term that you drop may go.
        2. Find the region where $\omega_2$ beats both rivals, and describe its shape.
        3. For which $q$ is that region empty? Where is the boundary then?
        """
    hint = r"""
        The point matters only through $t = \mathbf{m}^\mathsf{T}\mathbf{x} / \sigma^2$. Sketch the
        three discriminants against $t$.
        """
    solution = r"""
        1. Multiplying out the square, the logarithm is

           $$
           \begin{aligned}
           & \frac{2\boldsymbol\mu_i^\mathsf{T}\mathbf{x}
           - \boldsymbol\mu_i^\mathsf{T}\boldsymbol\mu_i}{2\sigma^2} + \ln P(\omega_i) \\
           & - \frac{\mathbf{x}^\mathsf{T}\mathbf{x}}{2\sigma^2} - d \ln \sigma
           - \frac{d}{2} \ln 2\pi .
           \end{aligned}
           $$

           The last three terms have no $i$ in them. At any one point they add the same amount to
           every score, so they may go, although one of them depends on $\mathbf{x}$. The first line
           is the linear discriminant $g_i$.
        2. Put $t = \mathbf{m}^\mathsf{T}\mathbf{x} / \sigma^2$. Then $g_2 = \ln q$, and the larger
           of $g_1$ and $g_3$ is $\lvert t \rvert - \Delta^2/2 + \ln[(1 - q)/2]$. So $\omega_2$
           beats both where

           $$
           \lvert t \rvert < \frac{\Delta^2}{2} + \ln\frac{2q}{1 - q} .
           $$

           This is a slab round the origin, between two parallel hyperplanes at right angles to
           $\mathbf{m}$. With two features it is a strip.
        3. The slab is empty when the right side is at most 0, which means
           $2q / (1 - q) \le e^{-\Delta^2/2}$, or $q \le 1 / (1 + 2e^{\Delta^2/2})$. The only
           boundary is then $t = 0$, between $\omega_1$ and $\omega_3$, and it runs through the mean
           of $\omega_2$.

        A class must beat all its rivals at once, so it can win against each of them somewhere and
        still be decided nowhere.
        """
    rubric: ClassVar = {
        "Reaches the linear discriminant, dropping only terms that are the same for every class": 2,
        "Compares the middle class with both rivals, and finds the slab": 2,
        "Finds the condition on q, and the boundary that is left": 2,
    }


class Gaps(Coding):
    id = "7-gaps"
    title = "A point with gaps"
    difficulty = "hard"
    question = """
        Each of $K$ normal classes has its own full covariance. Write a function that gives their
        posteriors at a point in which `np.nan` marks each feature that was not measured. Any number
        of the $d$ features may be missing, even all of them. A gap says nothing about the class,
        and all priors are positive.
        """
    hint = """
        `~np.isnan(x)` marks the features that you have, and `np.ix_` picks rows and columns
        together. Does it matter whether you cut a matrix down before or after inverting it?
        """
    solution = r"""
        The posterior given the measured features needs only their marginal density in each class.
        That is normal, with the missing entries of the mean deleted, and the missing rows and
        columns of the covariance. Compute each discriminant from what is left, subtract the
        largest, and normalise the exponentials. With nothing measured, the distance is 0 and NumPy
        gives the empty matrix the determinant 1, so the priors come back.

        Cut first and invert afterwards. If both variances are 1 and the correlation is $\rho$, the
        marginal variance of $x_1$ is 1. But the first entry of $\Sigma^{-1}$ is $1 / (1 - \rho^2)$,
        which is one over the variance of $x_1$ when $x_2$ is known. Cutting down the inverse, like
        filling in a mean, claims a measurement that was never made.
        """

    def cases(self, random: np.random.Generator) -> Iterable[tuple[Any, ...]]:
        covs = np.array([[[1, 0.5], [0.5, 1]], [[4, -1], [-1, 1]]])
        yield np.array([0, np.nan]), np.array([[0.0, 0], [0, 3]]), covs, np.full(2, 0.5)
        for classes, features, gaps in [
            (2, 2, []),
            (3, 3, [0]),
            (2, 4, [1, 3]),
            (3, 2, [0, 1]),
        ]:
            x, roots = (
                random.normal(size=features),
                random.normal(size=(classes, features, features)),
            )
            x[gaps] = np.nan
            covs = roots @ roots.transpose(0, 2, 1) + np.eye(features)
            means = random.normal(size=(classes, features))
            yield x, means, covs, random.dirichlet(np.full(classes, 5))

    @reference
    @staticmethod
    def posteriors_with_gaps(
        x: np.ndarray, means: np.ndarray, covs: np.ndarray, priors: np.ndarray
    ) -> np.ndarray:
        """The K posteriors. Shapes: x (d,), means (K, d), covs (K, d, d), priors (K,)."""
        known, g = ~np.isnan(x), np.log(priors)
        for i in range(len(priors)):
            gap, cov = (x - means[i])[known], covs[i][np.ix_(known, known)]
            g[i] -= (gap @ np.linalg.solve(cov, gap) + np.log(np.linalg.det(cov))) / 2
        weights = np.exp(g - g.max())
        return weights / weights.sum()

    @mistake(
        "You treat a missing feature as if it had been measured at each class's own mean."
    )
    @staticmethod
    def filled_in(
        x: np.ndarray, means: np.ndarray, covs: np.ndarray, priors: np.ndarray
    ) -> np.ndarray:
        g = np.log(priors)
        for i, cov in enumerate(covs):
            gap = np.nan_to_num(x - means[i])
            g[i] -= (gap @ np.linalg.solve(cov, gap) + np.log(np.linalg.det(cov))) / 2
        return np.exp(g) / np.exp(g).sum()

    @mistake(
        "The distances leave out the missing features, but the determinants still have them."
    )
    @staticmethod
    def whole_determinant(
        x: np.ndarray, means: np.ndarray, covs: np.ndarray, priors: np.ndarray
    ) -> np.ndarray:
        known, g = ~np.isnan(x), np.log(priors)
        for i in range(len(priors)):
            gap, cov = (x - means[i])[known], covs[i][np.ix_(known, known)]
            g[i] -= (gap @ np.linalg.solve(cov, gap) + np.log(np.linalg.det(covs[i]))) / 2
        return np.exp(g) / np.exp(g).sum()

    @mistake("A block of the inverse is not the inverse of the block.")
    @staticmethod
    def block_of_inverse(
        x: np.ndarray, means: np.ndarray, covs: np.ndarray, priors: np.ndarray
    ) -> np.ndarray:
        known, g = ~np.isnan(x), np.log(priors)
        for i, cov in enumerate(covs):
            gap, block = (x - means[i])[known], np.ix_(known, known)
            r2 = gap @ np.linalg.inv(cov)[block] @ gap
            g[i] -= (r2 + np.log(np.linalg.det(cov[block]))) / 2
        return np.exp(g) / np.exp(g).sum()


class YesOrNo(Coding):
    id = "7-yes-or-no"
    title = "A score card for several classes"
    difficulty = "medium"
    question = r"""
        There are $K$ classes and $d$ binary features, independent within each class. `beta[i, j]`,
        strictly between 0 and 1, is the probability that feature `j` is 1 in class `i`. Write a
        function that returns a matrix `W` and a vector `w0` such that, for every vector `x` of
        zeros and ones, `W @ x + w0` holds $\ln[P(\omega_i)\, P(\mathbf{x} \mid \omega_i)]$ for each
        class.

        The priors are positive numbers that a person has typed as decimals, such as 0.6, 0.3 and
        0.1. Raise `ValueError` if the decimals do not add up to 1. A list that is wrong is out by
        at least 0.001.
        """
    hint = """
        What is the score when every feature is 0, and how does it change when one turns to 1? Try
        your check on the priors in the question.
        """
    solution = r"""
        Feature $j$ contributes $x_j \ln\beta_{ij} + (1 - x_j) \ln(1 - \beta_{ij})$ to the score of
        class $i$. Collect the terms in $x_j$: its weight is $\ln[\beta_{ij} / (1 - \beta_{ij})]$.
        What is left is the score of a vector of zeros,
        $\ln P(\omega_i) + \sum_j \ln(1 - \beta_{ij})$. So a "no" is evidence too, and it is counted
        in `w0`.

        In floating point, `0.6 + 0.3 + 0.1` falls short of 1 in the sixteenth decimal place, and a
        test with `==` refuses those valid priors. Compare with a tolerance that is far above
        rounding and far below a slip of the pen.
        """

    def cases(self, random: np.random.Generator) -> Iterable[tuple[Any, ...]]:
        yield np.array([[0.5], [0.8]]), np.array([0.5, 0.5])
        # The third list misses 1 even when it is added without rounding along the way.
        valid = [[0.25, 0.75], [0.6, 0.3, 0.1], [0.01, 0.29, 0.7]]
        for priors in [*valid, [0.33, 0.33, 0.33], [0.6, 0.402]]:
            beta = random.integers(5, 96, size=(len(priors), 4)) / 100
            yield beta, np.array(priors)

    @reference
    @staticmethod
    def score_card(beta: np.ndarray, priors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """W, of shape (K, d), and w0, of shape (K,). Bad priors raise ValueError."""
        if abs(priors.sum() - 1) > 1e-9:
            raise ValueError("the priors must add up to 1")
        return np.log(beta / (1 - beta)), np.log(priors) + np.log(1 - beta).sum(axis=1)

    @mistake(
        "The scores are right, but you refuse valid priors whose sum is off only by rounding."
    )
    @staticmethod
    def exact_sum(beta: np.ndarray, priors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        if priors.sum() != 1:
            raise ValueError("the priors must add up to 1")
        return np.log(beta / (1 - beta)), np.log(priors) + np.log(1 - beta).sum(axis=1)

    @mistake("Only the features that are 1 count in your scores. A 0 is evidence too.")
    @staticmethod
    def only_yeses(beta: np.ndarray, priors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        if abs(priors.sum() - 1) > 1e-9:
            raise ValueError("the priors must add up to 1")
        return np.log(beta), np.log(priors)

    @mistake("The scores are right, but priors that do not add up to 1 get through.")
    @staticmethod
    def unchecked(beta: np.ndarray, priors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return np.log(beta / (1 - beta)), np.log(priors) + np.log(1 - beta).sum(axis=1)
