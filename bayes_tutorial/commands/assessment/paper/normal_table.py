"""The numbers on a paper's last page."""

from statistics import NormalDist

from .... import normal_cdf

TENTHS = range(35)
FAR_OUT = (2.5, 3, 3.5, 4, 4.5, 5, 5.5, 6)
LEVELS = (0.8, 0.9, 0.95, 0.975, 0.98, 0.99, 0.995, 0.999)


def rows() -> dict[str, list[str]]:
    """Φ at each tenth, and at the nine hundredths after it."""
    return {
        f"{tenth / 10:.1f}": [f"{normal_cdf(tenth / 10 + k / 100):.4f}" for k in range(10)]
        for tenth in TENTHS
    }


def tails() -> dict[float, str]:
    """Four decimals of Φ say too little about these. Each is LaTeX."""
    digits_and_powers = {z: f"{normal_cdf(-z):.2e}".split("e") for z in FAR_OUT}
    return {z: rf"${x} \cdot 10^{{{int(power)}}}$" for z, (x, power) in digits_and_powers.items()}


def quantiles() -> dict[float, str]:
    return {level: f"{NormalDist().inv_cdf(level):.3f}" for level in LEVELS}
