"""The text's word types, with their counts."""

from collections.abc import Callable
from operator import itemgetter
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
        self._keys: list[str] = []
        self._counts, self._types = np.zeros(0, np.int64), np.empty(0, object)
        self._soon = delay(self, 0, self._refresh)
        self.kind = combo_box("Kind of word", self._kinds)
        self.kind.currentIndexChanged.connect(self._refresh)
        self.filter = field("Filter", self._refresh)
        self.filter.setClearButtonEnabled(True)
        columns: list[Column[WordType]] = [
            Column("Word", itemgetter(0)),
            Column("Count", itemgetter(1), ",", 5),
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

    def _counted(self, text: OpenText) -> list[WordType]:
        """Only the entries whose counts have changed are made again, since a book has thousands."""
        keys = text.opened.keys
        if keys is not self._keys:
            self._keys, self._counts, self._types = keys, np.zeros(len(keys), np.int64), np.empty(len(keys), object)
        counts = np.bincount(text.opened.key_of[self._kinds[self.kind.currentText()](text)], minlength=len(keys))
        for number in np.flatnonzero((counts != self._counts) & (counts > 0)).tolist():
            self._types[number] = WordType(keys[number], int(counts[number]), number)
        self._counts = counts
        return list(self._types[counts > 0])

    def _refresh(self) -> None:
        types, bar = [], self.table.verticalScrollBar()
        if text := self._current.text:
            types = self._counted(text)
            if wanted := fold(self.filter.text()):
                types = [one for one in types if wanted in one.key]
        place, selected = bar.value(), [one.number for one in self.table.selected()[:1]]
        self.table.empty = "No such words" if text and text.assessment else ""
        self.table.rows.show(types)
        for position, one in enumerate(self.table.rows.records if selected else ()):
            if one.number == selected[0]:
                flags = QItemSelectionModel.SelectionFlag.Select | QItemSelectionModel.SelectionFlag.Rows
                self.table.selectionModel().setCurrentIndex(self.table.rows.index(position, 0), flags)
        bar.setValue(place)
        self.total.setText(f"{counted(sum(map(itemgetter(1), types)), 'word')}, {counted(len(types), 'spelling')}")

    def _go_to(self, index: Index) -> None:
        if text := self._current.with_words:
            instances = text.opened.key_of == self.table.rows.records[index.row()].number
            listed = instances & self._kinds[self.kind.currentText()](text)
            self.chosen.emit()
            text.select(int((listed if listed.any() else instances).argmax()))
