"""The manual's Python examples run."""

import doctest
import re
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_the_readmes_example():
    text = (ROOT / "README.md").read_text(encoding="utf-8").replace("```", "")
    example = doctest.DocTestParser().get_doctest(text, {}, "README.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert attempted > 0
    assert failed == 0


def test_the_example_explorer():
    text = (ROOT / "docs/explorers.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", text, re.DOTALL)[1], names := {"__name__": "example"})
    assert names["widen_the_bell"](sigma=2).readouts == {"Height of the peak": "0.199"}
