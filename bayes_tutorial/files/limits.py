"""How large a table may be."""

LIMITS = {"bytes": 400_000_000, "lines": 5_000_000, "columns": 2_000, "cells": 40_000_000}


def check_size(source: str, count: int, unit: str) -> None:
    """Refuse a file with too many bytes, lines, columns or cells."""
    if count > LIMITS[unit]:
        raise ValueError(
            f"{source} is too large: the limit is {LIMITS[unit]:,} {unit}. Take a sample of it"
        )
