"""The thesis's four methods, with a score for each."""

from PySide6.QtCore import Qt

from vard.engine.fscore.ranker import MethodScore, method_table
from vard.engine.fscore.scoring import Cumulative, Method
from vard.gui.tables import Column, RecordModel, RecordTable
from vard.gui.widgets import styled

Scored = tuple[Method, MethodScore]


def method_score_table() -> RecordTable[Scored]:
    columns: list[Column[Scored]] = [
        Column("Method", lambda scored: scored[0].capitalize()),
        Column("F", lambda scored: scored[1].f_score, ".1f", 4),
        Column("Prec.", lambda scored: scored[1].precision, ".1f", 4),
        Column("Rec.", lambda scored: scored[1].recall, ".1f", 4),
    ]
    table = styled(RecordTable(RecordModel(columns), sortable=False), "bare")
    table.setAccessibleName("Each method's F-score, precision and recall")
    table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    table.setSelectionMode(RecordTable.SelectionMode.NoSelection)
    table.verticalHeader().setMinimumSectionSize(1)
    table.verticalHeader().setDefaultSectionSize(table.fontMetrics().height() + 4)
    table.fit_height(len(Method))
    table.rows.modelReset.connect(lambda: table.horizontalHeader().setVisible(bool(table.rows.records)))
    return table


def cumulative_scores(cumulative: Cumulative, beta: float) -> dict[Method, MethodScore]:
    return method_table(cumulative.precision, cumulative.recall, beta)
