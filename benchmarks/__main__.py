"""Run the named benchmarks, or all of them: python -m benchmarks [classifier|notebook|page]..."""

import sys

from . import classifier, notebook, page

BENCHMARKS = {"classifier": classifier.run, "notebook": notebook.run, "page": page.run}

for name in sys.argv[1:] or BENCHMARKS:
    for title, table in BENCHMARKS[name]().items():
        print(f"\n{title}\n{table.to_string(index=False, float_format='{:.2f}'.format)}")
