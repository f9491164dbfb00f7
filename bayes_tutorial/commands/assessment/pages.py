"""Fill the templates: the answer key, the feedback and what a marker reads."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from ...exercises.templates import formatted
from ...files.writing import replacing
from .delimiters import PASTED
from .explanations import explanation, reading
from .rendering import as_html

__all__ = ["TEMPLATES", "as_html", "write_page"]


def write_page(path: Path, template: str, **content: Any) -> None:
    """The page is streamed, so its content may be a generator over a whole class."""
    path.parent.mkdir(exist_ok=True)
    stream = TEMPLATES.get_template(f"{template}.html").stream(content)
    with replacing(path) as draft:
        stream.dump(str(draft), "utf-8", errors="replace")


TEMPLATES = Environment(
    loader=PackageLoader(str(__package__)),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
)
TEMPLATES.filters |= {
    "markdown": as_html,
    "number": formatted,
    "explanation": explanation,
    "reading": reading,
}
TEMPLATES.tests |= {"pasted_into": PASTED.search, "pdf": lambda url: url.startswith("data:app")}
