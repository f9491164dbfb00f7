"""The course material, one concept in a file. Import its names from ``bayes_tutorial``."""
