"""The textbook's classifier in 60 digits."""

import mpmath
import numpy as np


def exact_log_posteriors(X, y, queries, covariance="full", shrinkage=0):
    with mpmath.workdps(60):
        X, queries = (np.vectorize(mpmath.mpf, [object])(each) for each in (X, queries))
        groups = [X[y == label] for label in np.unique(y)]
        means = [rows.sum(axis=0) / len(rows) for rows in groups]
        scatters = [
            (rows - mean).T @ (rows - mean) for rows, mean in zip(groups, means, strict=True)
        ]
        pooled, gamma, logs = sum(scatters) / len(X), mpmath.mpf(shrinkage), []
        for rows, mean, scatter in zip(groups, means, scatters, strict=True):
            own = scatter / len(rows)
            cov = {"full": own, "shared": pooled, "diagonal": np.diag(own.diagonal())}[covariance]
            cov = mpmath.matrix((cov * (1 - gamma) + np.diag(pooled.diagonal()) * gamma).tolist())
            steps, inverse = queries - mean, np.array((cov**-1).tolist())
            constant = mpmath.log(len(rows)) - mpmath.log(mpmath.det(cov)) / 2
            logs.append(-(steps @ inverse * steps).sum(axis=1) / 2 + constant)
        totals = [mpmath.log(sum(map(mpmath.exp, row))) for row in np.transpose(logs)]
        return (np.array(logs) - np.array(totals)).T.astype(float)


def exact_posteriors(*arguments, **settings):
    return np.exp(exact_log_posteriors(*arguments, **settings))
