"""What the marker reads about one student's answer to one exercise."""

from typing import Any

from ..pages import TEMPLATES, as_html, is_pdf
from ..scoring import Grade
from .pdf_pages import pages_of


def sheet(grade: Grade, exercise: str) -> dict[str, Any]:
    (score,) = [score for score in grade.all_scores if score.task.id == exercise]
    shown = [score, grade.other] if grade.other and score.is_blank else [score]
    pdfs = {url: pages_of(url) for each in shown for url in each.written.pictures if is_pdf(url)}
    macros: Any = TEMPLATES.get_template("marking_parts.html").module
    rubric = {} if score is grade.other else score.task.rubric
    return {
        "ref": score.entry.ref if score.entry else "",
        "question": as_html(score.task.question),
        "solution": as_html(score.task.solution),
        "work": macros.work(grade, score, pdfs),
        "rubric": [{"html": as_html(text), "points": points} for text, points in rubric.items()],
    }
