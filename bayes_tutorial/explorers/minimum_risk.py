"""Chapter 4: costs move the threshold, and a cheap rejection opens a gap round it."""

import math

import numpy as np

from ..scenes import FAINT, INK, Axis, Curve, Mark, Panel, Scene, class_colour
from ..scenes.line import area
from ..scenes.numbers import decimal, probability
from .cells import STAIN, WEIGHTED_DENSITY, X, class_errors_at, shares, stain_at, weighted_densities
from .declaration import Slider, Switch, explorer

# Logarithmic, so that one fixed axis shows the crossing for every pair of costs.
RISK = Axis("conditional risk (log scale)", 0.01, 12, log=True)
BANDS = [
    (class_colour(0), "decide normal", 0.14),
    (FAINT, "reject", 0.3),
    (class_colour(1), "decide abnormal", 0.14),
]


@explorer(
    "Weigh the costs",
    miss=Slider("Miss λ₁₂", 0.1, 10, default=6, step=0.1),
    false_alarm=Slider("False alarm λ₂₁", 0.1, 10, default=1, step=0.1),
    prior=Slider("Prior P(ω₁)", 0.05, 0.95, default=0.9, step=0.01),
    may_reject=Switch("Allow rejecting", default=False),
    reject_cost=Slider("Reject cost", 0, 5, default=0.4, step=0.05),
)
def weigh_the_costs(
    miss: float, false_alarm: float, prior: float, may_reject: bool, reject_cost: float
) -> Scene:
    low, high = _thresholds(miss, false_alarm, prior, reject_cost if may_reject else math.inf)
    priors = np.array([prior, 1 - prior])
    weights = priors * [false_alarm, miss]
    e1, e2 = class_errors_at(high)[0], class_errors_at(low)[1]
    rejected = float(priors @ shares(low, high))
    overall, cost_blind = weights @ [e1, e2], weights @ class_errors_at(stain_at(1, prior))

    heights = weighted_densities(X, prior)
    posteriors = heights / heights.sum(axis=0)
    risks = np.array([miss * posteriors[1], false_alarm * posteriors[0], 0 * X + reject_cost])
    risks = risks.clip(RISK.low / 2)  # just out of sight: a logarithmic axis has no 0
    reject_label = "cost of rejecting" if may_reject else "cost of rejecting (not allowed)"
    risk_marks = [
        *_bands(low, high, RISK),
        Curve(X, risks[0], class_colour(0), "risk of deciding normal"),
        Curve(X, risks[1], class_colour(1), "risk of deciding abnormal", dashed=True),
        Curve(X[[0, -1]], risks[2, :2], INK if may_reject else FAINT, reject_label, width=1.5),
    ]
    density_marks = [
        *_bands(low, high, WEIGHTED_DENSITY),
        area(X, heights[0], 0, class_colour(0), "normal cells", opacity=0.55),
        area(X, heights[1], 0, class_colour(1), "abnormal cells", opacity=0.55),
    ]
    return Scene(
        [
            Panel(STAIN, RISK, risk_marks, "The risk of each decision. The lowest allowed wins."),
            Panel(STAIN, WEIGHTED_DENSITY, density_marks, "The regions under the two densities."),
        ],
        {
            "Decide normal": f"x < {decimal(low)}" if math.isfinite(low) else "never",
            "Decide abnormal": f"x > {decimal(high)}" if math.isfinite(high) else "never",
            "Miss rate e₂": probability(e2),
            "False-alarm rate e₁": probability(e1),
            "Cells rejected": probability(rejected),
            "Overall risk": decimal(overall + reject_cost * rejected, 4),
            "Risk of the minimum-error rule": decimal(cost_blind, 4),
        },
    )


def _thresholds(
    miss: float, false_alarm: float, prior: float, reject_cost: float
) -> tuple[float, float]:
    """Normal is decided below the first, and abnormal above the second."""
    if reject_cost / miss + reject_cost / false_alarm >= 1:
        return (stain_at(false_alarm / miss, prior),) * 2
    if reject_cost < 1e-300:  # free, or so nearly that the odds would overflow
        return -math.inf, math.inf
    odds = reject_cost / (miss - reject_cost), (false_alarm - reject_cost) / reject_cost
    return stain_at(odds[0], prior), stain_at(odds[1], prior)


def _bands(low: float, high: float, y: Axis) -> list[Mark]:
    """All three, even when one is empty, so that the legend stays as it is."""
    edges = np.clip([STAIN.low, low, high, STAIN.high], STAIN.low, STAIN.high)
    return [area(edges[k : k + 2], y.high, y.low, *style) for k, style in enumerate(BANDS)]
