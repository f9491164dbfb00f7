"""Which platform a table comes from."""

from .blackboard import Blackboard
from .brightspace import Brightspace
from .canvas import Canvas
from .export import Export
from .gradescope import Gradescope
from .moodle import MoodleGradebook, MoodleWorksheet
from .table import Table

EXPORTS = (Canvas, MoodleWorksheet, Brightspace, Blackboard, Gradescope, MoodleGradebook)


def export_of(table: Table) -> Export:
    return next((kind for kind in EXPORTS if kind.wrote(table)), Export)(table)
