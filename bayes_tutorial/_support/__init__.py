"""Checking arguments, matching names, and showing results. Nothing here is public."""
