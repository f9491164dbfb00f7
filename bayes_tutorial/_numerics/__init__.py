"""What keeps the textbook formulas exact and fast in floating point.

Nothing here is course material, and nothing here is public.
"""
