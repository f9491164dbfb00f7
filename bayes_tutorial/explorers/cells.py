"""The invented cell example that chapters 3 and 4 share."""

from ..scenes import Axis
from ..theory.gaussian import Gaussian

CELLS = {"ω₁ normal": Gaussian(4, 1), "ω₂ abnormal": Gaussian(6, 1)}
STAIN = Axis("stain intensity x", 0, 10)
WEIGHTED_DENSITY = Axis("P(ω) p(x | ω)", 0, 0.4)
