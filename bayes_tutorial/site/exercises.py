"""Build exercises into pages, from a notebook's ``exercise(...)``."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from ..exercises.catalogue import find, heading
from ..exercises.declaration import Exercise
from ..exercises.notebook import EXERCISE_MIME, byline
from ..exercises.page import form_html, submit
from .assets import add_script


class ExerciseOutput:
    """myst-nb finds this through the package's entry points."""

    mime_priority_overrides = (("*", EXERCISE_MIME, 1),)

    @staticmethod
    def handle_mime(renderer: Any, data: Any, _inline: bool) -> list[nodes.Node] | None:
        if data.mime_type != EXERCISE_MIME:
            return None
        return [_exercise_node(find(data.content)(), renderer.renderer, data.line or 0)]


def _exercise_node(exercise: Exercise, myst: Any, line: int) -> nodes.Element:
    def parsed(markdown: str, part: str) -> nodes.Element:
        with myst.current_node_context(node := nodes.container(classes=[f"bayes-{part}"])):
            myst.nested_render_text(markdown, line)
        return node

    def folded(title: str, markdown: str) -> list[nodes.Element]:
        inside = parsed(markdown, title.lower())
        return [_html(f"<details><summary>{title}</summary>"), inside, _html("</details>")]

    classes = ["bayes-task", *["bayes-exercise"] * bool(exercise.keys)]
    task = nodes.container(classes=classes, ids=[f"exercise-{exercise.id}"], exercise=exercise.id)
    task += nodes.rubric(text=heading(type(exercise)), **{"heading-level": 3})
    task += [parsed(byline(exercise), "byline"), parsed(exercise.question_text(), "question")]
    task += _html(form_html(exercise))
    task += [*folded("Hint", exercise.hint_text()), *folded("Solution", exercise.solution_text())]
    return task


def _html(markup: str) -> nodes.raw:
    return nodes.raw("", markup, format="html")


def _add_checker_where_needed(
    app: Sphinx, _page: str, _template: str, _context: Any, doctree: nodes.document | None
) -> None:
    if doctree and any("bayes-exercise" in n["classes"] for n in doctree.findall(nodes.container)):
        add_script(app, "exercise.js", submit)


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", _add_checker_where_needed)
