"""The work behind ``bayes-tutorial classify``: decide, score, report and draw."""
