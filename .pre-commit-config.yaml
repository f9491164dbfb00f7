# The checks of `make lint`, with the versions that requirements-dev.txt pins.
repos:
  - repo: local
    hooks:
      - id: lint
        name: ruff and mypy
        entry: make lint
        language: system
        types_or: [python, jupyter]
        pass_filenames: false
