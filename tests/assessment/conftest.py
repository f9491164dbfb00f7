import shutil

import pytest

from bayes_tutorial.commands.assessment.running.supervisor import Supervisor


@pytest.fixture
def no_sandbox(monkeypatch):
    """As on Windows: bubblewrap is absent, and so no kernel may start."""
    which = shutil.which
    monkeypatch.setattr(shutil, "which", lambda name: None if name == "bwrap" else which(name))
    monkeypatch.setattr(Supervisor, "run", lambda _: pytest.fail("a student's code was run"))
