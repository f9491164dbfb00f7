"""Hand exercises out to a class, and grade what comes back. docs/grading.md is the manual."""
