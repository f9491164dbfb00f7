"""Figures that respond: one module per chapter, with each explorer declared once.

In a notebook, ``bayes_tutorial.widgets.show`` displays one. The published page runs the same code.
"""
