"""The error for a model that is used too soon."""

import sys
from functools import cache
from typing import Any


class NotFittedError(ValueError, AttributeError):
    """The model was used before ``fit``. scikit-learn's error of this name catches it too."""

    def __reduce__(self) -> tuple[Any, ...]:
        return not_fitted, self.args


def not_fitted(message: str) -> NotFittedError:
    """The error to raise. We never import scikit-learn ourselves, since that takes a second."""
    # Code that could catch scikit-learn's error has imported it already.
    theirs = getattr(sys.modules.get("sklearn.exceptions"), "NotFittedError", None)
    return (_caught_as_both(theirs) if theirs else NotFittedError)(message)


@cache
def _caught_as_both(theirs: type) -> type[NotFittedError]:
    return type("NotFittedError", (NotFittedError, theirs), {"__module__": __name__})
