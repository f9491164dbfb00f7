"""Fill the templates: the answer key, the feedback and what a marker reads."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from ...exercises.templates import formatted
from ...files.writing import replacing
from . import statuses
from .delimiters import PASTED
from .explanations import explanation, reading
from .rendering import as_html
from .results import NOT_HANDED_IN, NOT_JUDGED

__all__ = ["TEMPLATES", "as_html", "is_pdf", "write_page"]


def write_page(path: Path, template: str, **content: Any) -> None:
    """The page is streamed, so its content may be a generator over a whole class."""
    path.parent.mkdir(exist_ok=True)
    stream = TEMPLATES.get_template(f"{template}.html").stream(content)
    with replacing(path) as draft:
        stream.dump(str(draft), "utf-8", errors="replace")


def is_pdf(data_url: str) -> bool:
    return data_url.startswith("data:application/pdf;")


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
TEMPLATES.tests |= {"pasted_into": PASTED.search, "pdf": is_pdf}
TEMPLATES.globals |= {
    "statuses": statuses,
    "NOT_HANDED_IN": NOT_HANDED_IN,
    "NOT_JUDGED": NOT_JUDGED,
}
