"""The answer key, the marking page and the feedback, as pages that run no script."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup, escape
from math_core import LatexError, LatexToMathML
from mdit_py_plugins.dollarmath import dollarmath_plugin

from ...exercises.templates import formatted
from ...files.writing import replacing

_LATEX = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)


def write_page(path: Path, template: str, **content: Any) -> None:
    """The page is streamed, so its content may be a generator over a whole class."""
    path.parent.mkdir(exist_ok=True)
    stream = _TEMPLATES.get_template(f"{template}.html").stream(content)
    with replacing(path) as draft:
        stream.dump(str(draft), "utf-8", errors="replace")


@lru_cache(maxsize=64)
def as_html(markdown: str) -> Markup:
    """Markdown with maths. HTML, links and pictures in it stay text."""
    return Markup(_MARKDOWN.render(markdown))


def _maths(latex: str, options: dict[str, Any]) -> str:
    try:
        return _LATEX.convert_with_local_state(latex, displaystyle=options["display_mode"])
    except LatexError:
        return f"<code>{escape(latex)}</code>"


_MARKDOWN = MarkdownIt("js-default").disable(["link", "image", "autolink", "reference"])
_MARKDOWN.use(dollarmath_plugin, allow_labels=False, double_inline=True, renderer=_maths)
_TEMPLATES = Environment(
    loader=PackageLoader(str(__package__)),
    autoescape=True,
    undefined=StrictUndefined,
)
_TEMPLATES.filters |= {"markdown": as_html, "number": formatted}
