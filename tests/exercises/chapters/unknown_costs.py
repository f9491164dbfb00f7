"""Chapter 5's answers, reached by other routes than the exercises' own."""

import numpy as np
from scipy.integrate import quad
from scipy.optimize import brentq, linprog, minimize_scalar
from scipy.stats import norm


def tapping_tiles(given):
    sound, cracked = norm(given.sound, given.sigma), norm(given.cracked, given.sigma)
    t = brentq(lambda t: sound.cdf(t) - given.limit, 0, 100)
    false, true = (1 - given.prevalence) * sound.cdf(t), given.prevalence * cracked.cdf(t)
    return {"threshold": t, "miss": cracked.sf(t), "wasted": false / (false + true)}


def broken_promise(scores, labels, limit):
    clean = sorted(scores[labels == 0], reverse=True)
    return clean[int(limit * len(clean))]


def spending_the_limit(clean, faulty, limit):
    return -linprog(-faulty, A_ub=[clean], b_ub=[limit], bounds=(0, 1)).fun


def damp_grain(given):
    w = given.width

    def risk(t, q):
        e1 = quad(lambda x: 2 * (w - x) / w**2, t, w)[0]
        e2 = quad(lambda x: 2 * x / w**2, 0, t)[0]
        return q * given.false_alarm * e1 + (1 - q) * given.miss * e2

    def least(function, end):
        return minimize_scalar(function, bounds=(0, end), options={"xatol": 1e-8})

    safest = least(lambda t: max(risk(t, 0), risk(t, 1)), w)
    hardest = least(lambda q: -least(lambda t: risk(t, q), w).fun, 1)
    return {"threshold": safest.x, "worst_risk": safest.fun, "worst_prior": hardest.x}


def safest_setting(e1, e2, miss_cost, low, high):
    priors = np.linspace(low, high, 50)
    worst = [max(np.interp(priors, [0, 1], ends)) for ends in zip(miss_cost * e2, e1, strict=True)]
    return worst.index(min(worst)), min(worst)


def new_wood(given):
    def posterior(ratio, prior):
        return prior * ratio / (prior * ratio + 1 - prior)

    def ratio_for(target, prior):
        return brentq(lambda ratio: posterior(ratio, prior) - target, 0, 1e4)

    rates = [[1 - given.false_alarm, 1 - given.detection], [given.false_alarm, given.detection]]
    share = np.linalg.solve(rates, [1 - given.flagged, given.flagged])[1]
    return {
        "share": share,
        "corrected": posterior(ratio_for(given.reported, given.old), share),
        "break_even": posterior(ratio_for(0.5, share), given.old),
    }
