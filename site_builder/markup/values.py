"""`{python} EXPR`: a value in the prose."""

from html import escape

from stepthrough.kernel.protocol import Evaluate

from .live import Live, Manner, Question, Reply, Surroundings
from .tree import Node


class Value(Live):
    expression: str

    def questions(self, around: Surroundings) -> list[Question]:
        figures = around.setups if "result_of" in self.expression else {}
        action = Evaluate(kind="evaluate", expression=self.expression, figures=figures)
        return [Question(action, str, self.line, self.cells_above, Manner.IN_PROSE)]

    def filling(self, around: Surroundings, replies: list[Reply]) -> Node:
        return escape(replies[0].result)
