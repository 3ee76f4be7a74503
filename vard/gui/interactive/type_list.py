"""The text's word types, with their counts."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QItemSelectionModel, Qt, Signal
from PySide6.QtWidgets import QWidget

from vard.gui.interactive.current import CurrentText
from vard.gui.interactive.marks import Mark
from vard.gui.interactive.open_text import OpenText
from vard.gui.interactive.route import Route
from vard.gui.tables import Column, Index, RecordTable
from vard.gui.widgets import column, combo_box, delay, field, key_in, label
from vard.numerics.arrays import Mask
from vard.text.spelling import fold
from vard.wording import counted


def _marked(*marks: Mark) -> Callable[[OpenText], Mask]:
    return lambda text: np.isin(np.arange(len(Mark)), marks)[text.marks]


_KINDS = {
    "Variants": _marked(Mark.VARIANT),
    "Doubtful words": _marked(Mark.DOUBTFUL),
    "Normalised": _marked(Mark.MANUAL, Mark.AUTOMATIC),
    "Automatic changes": _marked(Mark.AUTOMATIC),
    "Not variants": _marked(Mark.PLAIN, Mark.KEPT),
    "Foreign": _marked(Mark.FOREIGN),
    "All words": _marked(*Mark),
}


class WordType(NamedTuple):
    key: str
    times: int
    number: int  # its place among the text's keys


class TypeList(QWidget):
    chosen = Signal()

    def __init__(self, current: CurrentText, route: Route) -> None:
        super().__init__()
        self._current = current
        self._kinds = {"To decide": route.left, **_KINDS}
        self._soon = delay(self, 0, self._refresh)
        self.kind = combo_box("Kind of word", self._kinds)
        self.kind.currentIndexChanged.connect(self._refresh)
        self.filter = field("Filter", self._refresh)
        self.filter.setClearButtonEnabled(True)
        columns: list[Column[WordType]] = [
            Column("Word", lambda one: one[0]),
            Column("Count", lambda one: one[1], ",", 5),
        ]
        self.table = RecordTable.of(columns, "No such words")
        self.table.sortByColumn(1, Qt.SortOrder.DescendingOrder)
        self.table.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.table.clicked.connect(self._go_to)
        self.table.activated.connect(self._go_to)
        self.table.setAccessibleName("Word types")
        key_in(self.filter, "Down", self.table.take_focus)
        self.filter.returnPressed.connect(self.table.take_focus)
        self.total = label(role="faint")
        self.setLayout(column(self.kind, self.filter, self.table, self.total, margin=8, spacing=6))
        # A long list is slow to refill, so it waits for a pause in the typing.
        current.changed.connect(lambda: self._soon.start(250 if self.table.rows.records else 20))
        current.switched.connect(self._refresh)
        route.order_changed.connect(self._refresh)

    def _refresh(self) -> None:
        types, bar = [], self.table.verticalScrollBar()
        if text := self._current.text:
            keys, wanted = text.opened.keys, fold(self.filter.text())
            counts = np.bincount(text.opened.key_of[self._kinds[self.kind.currentText()](text)], minlength=len(keys))
            present = np.flatnonzero(counts)
            listed = zip(present.tolist(), counts[present].tolist(), strict=True)
            types = [WordType(keys[number], times, number) for number, times in listed if wanted in keys[number]]
        place, selected = bar.value(), [one.number for one in self.table.selected()[:1]]
        self.table.empty = "No such words" if text and text.assessment else ""
        self.table.rows.show(types)
        for position, one in enumerate(self.table.rows.records if selected else ()):
            if one.number == selected[0]:
                flags = QItemSelectionModel.SelectionFlag.Select | QItemSelectionModel.SelectionFlag.Rows
                self.table.selectionModel().setCurrentIndex(self.table.rows.index(position, 0), flags)
        bar.setValue(place)
        self.total.setText(f"{counted(sum(one.times for one in types), 'word')}, {counted(len(types), 'spelling')}")

    def _go_to(self, index: Index) -> None:
        if text := self._current.with_words:
            instances = text.opened.key_of == self.table.rows.records[index.row()].number
            listed = instances & self._kinds[self.kind.currentText()](text)
            self.chosen.emit()
            text.select(int((listed if listed.any() else instances).argmax()))
