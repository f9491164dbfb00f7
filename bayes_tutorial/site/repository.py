"""Links that need the repository's address. None appears until ``_config.yml`` gives one."""

import re

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError

ON_GITHUB = re.compile(r"https://github\.com/[\w.-]+/[\w.-]+")


def _address(config: Config) -> str:
    return config.html_theme_options["repository_url"]


def _add_buttons(_app: Sphinx, config: Config) -> None:
    if not (address := (_address(config) or "").rstrip("/").removesuffix(".git")):
        return
    if not ON_GITHUB.fullmatch(address):
        raise ConfigError(
            f"repository.url in _config.yml must be https://github.com/OWNER/NAME, not {address!r}"
        )
    config.html_theme_options |= {"repository_url": address, "use_repository_button": True}
    config.html_theme_options["launch_buttons"] = {
        "notebook_interface": "jupyterlab",
        "binderhub_url": "https://mybinder.org",
        "colab_url": "https://colab.research.google.com",
    }


def _say_how_to_install_on_colab(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """Colab opens the notebook alone, without the package that it imports."""
    if page.startswith("notebooks/") and (address := _address(app.config)):
        line = nodes.literal(text=f"%pip install git+{address}")
        words = nodes.Text("On Colab, first run "), line, nodes.Text(" in a new cell.")
        next(doctree.findall(nodes.section)).insert(1, nodes.paragraph("", "", *words))


def setup(app: Sphinx) -> None:
    app.connect("config-inited", _add_buttons)
    app.connect("doctree-resolved", _say_how_to_install_on_colab)
