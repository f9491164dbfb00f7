"""Anyone's Markdown and maths as HTML, in time that is in proportion to its length."""

import re
from functools import lru_cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup, escape

from .delimiters import Span, spans_in
from .formulas import as_mathml

LONGEST_TEXT, DEEPEST_MARKUP, STEPS_PER_LINE, MOST_EMPHASIS_MARKS = 60_000, 20, 40, 1000
# Private-use characters hold a formula's place while the Markdown is parsed.
OPEN, CLOSE = "\ue000", "\ue001"
PLACE = re.compile(f"{OPEN}[0-9]+{CLOSE}")
_OPERAND = "A-Za-z0-9Α-ω"
PRODUCT = re.compile(rf"(?<=[{_OPERAND})\]%])\*\*?(?=[{_OPERAND}(\[]|[-.]\d)")
INLINE = '<span class="math inline">{}</span>'
# A div would end its paragraph. A wide formula scrolls, so the keyboard must reach it.
DISPLAYED = '<span class="math block" style="display: block" tabindex="0">{}</span>'
INLINE_TEX, DISPLAYED_TEX = r"\({}\)", "$${}$$"


class TooIntricate(Exception):
    """The text would cost more than its length warrants, or nests deeper than a page can."""


@lru_cache(maxsize=256)
def as_html(markdown: str, keep_tex: bool = False) -> Markup:
    """Markdown with maths. HTML, links and pictures in it stay text, as does all past a limit.

    The maths is MathML, or with ``keep_tex`` it is left for a site's own MathJax to draw.
    """
    try:
        return Markup(_rendered(markdown, keep_tex))
    except TooIntricate:
        return Markup('<pre class="as-typed">{}</pre>').format(markdown)


def _rendered(markdown: str, keep_tex: bool) -> str:
    if len(markdown) > LONGEST_TEXT:
        raise TooIntricate
    text, formulas = _with_places(markdown.replace(OPEN, "").replace(CLOSE, ""))
    steps = STEPS_PER_LINE * (text.count("\n") + 10)
    env = {"formulas": formulas, "steps": steps, "keep_tex": keep_tex}
    tokens = _MARKDOWN.parse(text, env)
    if any(child.level > DEEPEST_MARKUP for token in tokens for child in token.children or []):
        raise TooIntricate
    html = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, env)
    # Those that are left turned out to be in code.
    return PLACE.sub(lambda place: escape(formulas.pop(place[0], [""])[0]), html)


def _with_places(text: str) -> tuple[str, dict[str, tuple[str, Span]]]:
    pieces, formulas, done = [], {}, 0
    for span in spans_in(text):
        pieces.append(text[done : span.start])
        if span.latex is not None:
            pieces.append(place := f"{OPEN}{span.start}{CLOSE}")
            formulas[place] = text[span.start : span.end], span
        done = span.end
    return "".join([*pieces, text[done:]]), formulas


def _text_with_maths(_: Any, tokens: list[Token], index: int, options: Any, env: Any) -> str:
    def drawn(place: re.Match[str]) -> str:
        if place[0] not in env["formulas"]:
            return ""
        source, span = env["formulas"].pop(place[0])
        if not (mathml := as_mathml(span.latex, span.display)):
            return f'<code class="as-typed">{escape(source)}</code>'
        if env["keep_tex"]:
            return (DISPLAYED_TEX if span.display else INLINE_TEX).format(escape(span.latex))
        return (DISPLAYED if span.display else INLINE).format(mathml)

    return PLACE.sub(drawn, str(escape(tokens[index].content)))


def _keep_products(state: StateInline, silent: bool) -> bool:
    """In 0.9*0.2+0.1*0.8 the stars multiply, and Markdown would take them for emphasis."""
    if not (stars := PRODUCT.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.pending += stars[0]
    state.pos = stars.end()
    return True


def _count_a_step(state: StateBlock, *_: Any) -> bool:
    """Quotations can make the parser scan the same lines again, and tables can invent cells."""
    state.env["steps"] -= 1
    too_many_tokens = len(state.tokens) > 4 * len(state.src) + 100
    if state.env["steps"] < 0 or state.level > DEEPEST_MARKUP or too_many_tokens:
        raise TooIntricate
    return False


def _count_emphasis_marks(state: StateCore) -> None:
    """The parser copies a paragraph once for each mark in it that has no partner."""
    for paragraph in (token.content for token in state.tokens if token.type == "inline"):
        if sum(map(paragraph.count, "*_~")) > MOST_EMPHASIS_MARKS:
            raise TooIntricate


_MARKDOWN = MarkdownIt("js-default").disable(["link", "image", "autolink", "reference"])
_MARKDOWN.block.ruler.before(
    "table", "count", _count_a_step, {"alt": ["paragraph", "blockquote", "list"]}
)
_MARKDOWN.core.ruler.before("inline", "count", _count_emphasis_marks)
_MARKDOWN.inline.ruler.before("emphasis", "products", _keep_products)
_MARKDOWN.add_render_rule("text", _text_with_maths)
