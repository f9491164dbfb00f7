"""What the sandbox starts, with the folder of its job."""

import sys
from pathlib import Path

if __name__ == "__main__":
    # jsonschema would spend half of a notebook's time compiling this optional grammar.
    sys.modules["rfc3987_syntax"] = None  # type: ignore[assignment]
    from .runner import run

    run(Path(sys.argv[1]))
