"""Chapter 4: costs move the threshold, and a cheap rejection opens a gap round it."""

from typing import Any

import numpy as np

from .. import NormalBayes, bayes_risk, conditional_risk, decision_intervals, decision_rates
from ..decision import with_reject
from ..scenes import FAINT, Axis, Curve, Panel, Scene, class_colour
from ..scenes.line import along, area, decision_bands, weighted_densities
from ..scenes.numbers import decimal, probability
from .cells import CELLS, STAIN, WEIGHTED_DENSITY
from .declaration import Slider, Switch, explorer

NAMES = ("normal", "abnormal")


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
    priors, loss = np.array([prior, 1 - prior]), np.array([[0, miss], [false_alarm, 0]])
    rule = (CELLS, priors, loss, reject_cost if may_reject else None)
    thresholds, decisions = decision_intervals(*rule)
    rates = decision_rates(*rule)

    model, x = NormalBayes.from_gaussians(CELLS, priors), along(STAIN)
    costs = with_reject(loss, reject_cost) if may_reject else loss
    risks = conditional_risk(model.predict_proba(x), costs).T
    risk = Axis("conditional risk R(α | x)", 0, 1.1 * min(loss.max(), 2.5 * min(miss, false_alarm)))
    risk_marks = [
        *decision_bands(thresholds, decisions, NAMES, STAIN, risk),
        Curve(x, risks[0], class_colour(0), "risk of deciding normal"),
        Curve(x, risks[1], class_colour(1), "risk of deciding abnormal", dashed=True),
        *(Curve(x, row, FAINT, "cost of rejecting") for row in risks[2:]),
    ]
    density_marks = [
        *decision_bands(thresholds, decisions, NAMES, STAIN, WEIGHTED_DENSITY),
        *(
            area(x, height(x), 0, class_colour(k), f"{NAMES[k]} cells", opacity=0.55)
            for k, height in enumerate(weighted_densities(model))
        ),
    ]
    cost_blind = (loss * decision_rates(CELLS, priors) * priors).sum()
    return Scene(
        [
            Panel(STAIN, risk, risk_marks, "The risk of each decision. The lowest curve wins."),
            Panel(STAIN, WEIGHTED_DENSITY, density_marks, "The regions under the two densities."),
        ],
        {
            "Decide normal": _where(0, thresholds, decisions),
            "Decide abnormal": _where(1, thresholds, decisions),
            "Abnormal cells missed": probability(rates[0, 1]),
            "Normal cells flagged": probability(rates[1, 0]),
            "Cells rejected": probability((rates[2:] * priors).sum()),
            "Overall risk": decimal(bayes_risk(*rule), 4),
            "Risk of the minimum-error rule": decimal(cost_blind, 4),
        },
    )


def _where(decision: int, thresholds: Any, decisions: Any) -> str:
    """With equal variances, normal is decided on the far left and abnormal on the far right."""
    if decision not in decisions:
        return "never"
    return f"x > {decimal(thresholds[-1])}" if decision else f"x < {decimal(thresholds[0])}"
