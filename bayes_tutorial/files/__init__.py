"""Read tables as people save them, and write tables that spreadsheets open safely."""

from .named_columns import read_columns
from .writing import unescape, write_table

__all__ = ["read_columns", "unescape", "write_table"]
