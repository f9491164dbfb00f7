"""Read tables as people save them, and write tables that spreadsheets open safely."""

from .named_columns import read_columns
from .queries import read_test
from .sample import Sample
from .training import read_training
from .writing import unescape, write_table

__all__ = ["Sample", "read_columns", "read_test", "read_training", "unescape", "write_table"]
