"""Marking by a person: the page that `mark` serves, and the static pages that `grade` writes."""
