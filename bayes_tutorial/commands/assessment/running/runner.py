"""Inside the sandbox: run a job's cells, and log the start and the error of each."""

import json
import os
from pathlib import Path
from typing import Any

from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from .recorder import JOB, install, log

PRELUDE = """
import numpy as np
from bayes_tutorial.exercises import hand_in
__import__({recorder!r}, fromlist=["install"]).install({folder!r})
get_ipython().ask_exit = lambda: None
"""


class Client(NotebookClient):
    def output(self, *_: Any) -> None:
        """Keep no output, so that a printing loop can't fill the memory."""


def run(folder: Path) -> None:
    sources = dict(json.loads((folder / JOB).read_bytes())["cells"])
    numbers = [None, *sources]

    def starting(cell_index: int, **_: Any) -> None:
        if cell_index:
            log(folder, cell=numbers[cell_index])

    def failed(cell_index: int, execute_reply: Any, **_: Any) -> None:
        error = execute_reply["content"]
        message = f"{error.get('ename')}: {error.get('evalue')}"[:300]
        if not cell_index:
            raise RuntimeError(message)
        log(folder, error=message)

    prelude = PRELUDE.format(recorder=install.__module__, folder=str(folder))
    cells = map(new_code_cell, [prelude, *sources.values()])
    kernel = AsyncKernelManager(
        # With no folders to search, the only kernel is this Python's own.
        kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),
        **({} if os.name == "nt" else {"transport": "ipc", "ip": ".kernel"}),
    )
    Client(
        new_notebook(cells=list(cells)),
        km=kernel,
        allow_errors=True,
        record_timing=False,
        on_cell_execute=starting,
        on_cell_error=failed,
        shutdown_kernel="immediate",
    ).execute(cleanup_kc=True)
    log(folder, finished=True)
