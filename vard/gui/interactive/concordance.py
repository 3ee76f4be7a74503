"""Every instance of the current word in its context, where several can be ticked and decided together."""

import re
from typing import Any

import numpy as np
from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QColor, QHideEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from vard.gui.interactive.choices import Choices
from vard.gui.interactive.current import CurrentText
from vard.gui.interactive.decider import Decider
from vard.gui.interactive.instances import are_free, came_along
from vard.gui.interactive.manual import Runs
from vard.gui.interactive.open_text import OpenText
from vard.gui.tables import LEFT, RIGHT, Column, Index, RecordModel, RecordTable, Role
from vard.gui.theme import colours, serif
from vard.gui.widgets import STRETCH, button, column, key_in, label, row
from vard.numerics.arrays import Indices
from vard.text.decisions import Scope, Status
from vard.training.review import MOST_TOGETHER

_CONTEXT = 90  # characters
_TICK, _BEFORE, _WORD, _AFTER, _DECISION = range(5)


class _Lines(RecordModel[int]):
    """Its records are the indices of words."""

    def __init__(self) -> None:
        super().__init__(
            [
                Column("", lambda _: "", width=2),
                Column("", lambda word: self._context(word, _BEFORE)),
                Column("", lambda word: self._context(word, _WORD), width=9),
                Column("", lambda word: self._context(word, _AFTER)),
                Column("", self._decision, width=11),
            ]
        )
        self.text: OpenText | None = None
        self.ticked: set[int] = set()

    def _context(self, word: int, side: int) -> str:
        if not self.text:
            return ""
        start, end = self.text.span(range(word, word + 1))
        bounds = {_BEFORE: (max(0, start - _CONTEXT), start), _WORD: (start, end), _AFTER: (end, end + _CONTEXT)}[side]
        return re.sub(r"\s+", " ", self.text.document.text[slice(*bounds)]).strip()

    def _decision(self, word: int) -> str:
        if not (self.text and (decision := self.text.editor.decision_on(word))):
            return ""
        if decision.status is Status.NORMALISED:
            return f"→ {decision.modern}" + (" (auto)" if decision.auto else "")
        return "kept" if decision.status is Status.NOT_VARIANT else "variant"

    def alignment(self, column: int) -> Qt.AlignmentFlag:
        return {_BEFORE: RIGHT, _WORD: Qt.AlignmentFlag.AlignCenter}.get(column, LEFT)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.CheckStateRole and index.column() == _TICK:
            return Qt.CheckState.Checked if self.records[index.row()] in self.ticked else Qt.CheckState.Unchecked
        if role == Role.ForegroundRole and index.column() in (_WORD, _DECISION):
            return QColor(colours().accent if index.column() == _WORD else colours().faint)
        return super().data(index, role)

    def tick(self, words: set[int]) -> None:
        self.ticked = words
        self.dataChanged.emit(self.index(0, 0), self.index(len(self.records) - 1, _DECISION))


class CutAtTheFarEnd(QStyledItemDelegate):
    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.textElideMode = Qt.TextElideMode.ElideLeft


class Concordance(QWidget):
    """The words of a review item come first, ticked."""

    decided = Signal()
    wanted = Signal()
    dismissed = Signal()
    served_changed = Signal()

    def __init__(self, current: CurrentText, choices: Choices) -> None:
        super().__init__()
        self._current, self._choices = current, choices
        self._shown: object = None
        self._group: Indices | None = None
        self._looked_at: set[int] = set()  # the words that were ticked one by one
        self.lines = _Lines()
        self.table = RecordTable(self.lines, sortable=False)
        self.table.setAccessibleName("Concordance")
        self.table.horizontalHeader().hide()
        self.table.setFont(serif(self.font().pointSizeF() * 1.3))
        self.table.setItemDelegateForColumn(_BEFORE, CutAtTheFarEnd(self.table))
        self.table.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.table.clicked.connect(self._go_to)
        key_in(self.table, "Space", self._tick_selected)
        self.table.activated.connect(self._go_to_selected)
        self.count = label(role="faint")
        self.form = QComboBox(editable=True, minimumContentsLength=10)
        self.form.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.form.setCompleter(None)  # type: ignore[arg-type]
        self.form.setAccessibleName("Modern form for the ticked instances")
        self.normalise = button("Normalise", self._normalise)
        self.keep = button("Keep", lambda: self._decider().mark(self._take_ticked(), Status.NOT_VARIANT))
        self.revert = button("Revert", lambda: self._decider().revert_runs(self._take_ticked()))
        self.tick_all = button("All", self._tick_all, "quiet", "All that were not decided one by one")
        ticking = self.tick_all, button("None", lambda: self.lines.tick(set()), "quiet")
        controls = row(self.count, *ticking, STRETCH, self.form, self.normalise, self.keep, self.revert, spacing=4)
        controls.addWidget(button("Hide", self.dismissed.emit, "quiet", "F5"))
        self.setLayout(column(self.table, controls, margin=4, spacing=4))
        self.lines.dataChanged.connect(self._count)
        self.table.verticalScrollBar().valueChanged.connect(self.served_changed)
        self.table.viewport().installEventFilter(self)
        current.moved.connect(self._follow)
        current.changed.connect(self.table.viewport().update)
        choices.changed.connect(self._offer_forms)

    def showEvent(self, _event: QShowEvent) -> None:
        self._follow()

    def hideEvent(self, _event: QHideEvent) -> None:
        self.served_changed.emit()

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.served_changed.emit()
        return False

    @property
    def room_for_an_item(self) -> int:
        """The height at which a whole review item is in view."""
        return MOST_TOGETHER * self.table.verticalHeader().defaultSectionSize() + self.keep.sizeHint().height() + 22

    def bring_up(self) -> None:
        self.wanted.emit()

    def is_on_show(self) -> bool:
        return self.isVisible()

    def served(self) -> Indices:
        if self._group is None or not self.isVisible():
            return np.zeros(0, np.int64)
        table, top = self.table, max(self.table.rowAt(0), 0)
        in_view = self.lines.records[top : top + table.viewport().height() // table.rowHeight(0)]
        return np.array([word for word in in_view if word in self.lines.ticked], np.int64)

    def _follow(self) -> None:
        text = self._current.with_words if self.isVisible() else None
        subject = text and (text.opened, text.key(text.current))
        group = text.group if text and text.group is not None and len(text.group) > 1 else None
        served = group.tolist() if group is not None else []
        if subject != self._shown or (served and group is not self._group):
            self._shown, self._group, self.lines.text, self._looked_at = subject, group, text, set()
            self.lines.ticked = set(served)
            self.lines.show(dict.fromkeys([*served, *text.instances(text.current).tolist()]) if text else [])
            self.table.scrollToTop()
            self.form.clear()
            self._offer_forms()
            self._count()
        elif group is None and self._group is not None:
            self._group = None
            self.lines.tick(set())
        if text:
            self.table.select_only(self.lines.records.index(text.current))
            width = self.table.fontMetrics().horizontalAdvance(text.key(text.current).upper())
            self.table.setColumnWidth(_WORD, min(width, 200) + 18)

    def _offer_forms(self) -> None:
        if not self.lines.ticked or not self.form.currentText():
            self.form.clear()
            self.form.addItems([choice.modern.lower() for choice in self._choices.listed if len(choice.words) == 1])

    def _count(self) -> None:
        self.count.setText(f"{len(self.lines.ticked):,} of {len(self.lines.records):,} ticked")
        for one in (self.normalise, self.keep, self.revert):
            one.setEnabled(bool(self.lines.ticked))
        self.served_changed.emit()

    def _go_to(self, index: Index) -> None:
        word = self.lines.records[index.row()]
        if index.column() == _TICK:  # the whole cell, since the box alone is a small target
            self._toggle([word])
        elif self.lines.text:
            self.lines.text.select(word)

    def _tick_selected(self) -> None:
        self._toggle(self.table.selected())

    def _toggle(self, words: list[int]) -> None:
        if len(words) == 1:
            self._looked_at.update(words)
        self.lines.tick(self.lines.ticked ^ set(words))

    def _tick_all(self) -> None:
        if text := self.lines.text:
            words = np.array(self.lines.records)
            open_to_change = are_free(text, words, 1) | came_along(text, words, None)
            self.lines.tick(self.lines.ticked | set(words[open_to_change].tolist()))

    def _go_to_selected(self) -> None:
        if self.lines.text and (selected := self.table.selected()):
            self.lines.text.select(selected[0])

    def _decider(self) -> Decider:
        assert self.lines.text
        return Decider(self.lines.text, self)

    def _take_ticked(self) -> Runs:
        text, words = self.lines.text, sorted(self.lines.ticked)
        assert text
        looked_at = self.lines.ticked & {*self._looked_at, text.current} or {words[0]}
        scopes = dict.fromkeys(words, Scope.INSTANCE) if text.only_here else dict.fromkeys(looked_at, Scope.WORD)
        ticked, self._looked_at = Runs.of(np.array(words), 1, scopes), set()
        self.lines.tick(set())
        self.decided.emit()
        return ticked

    def _normalise(self) -> None:
        if modern := " ".join(self.form.currentText().split()):
            self._decider().respell(self._take_ticked(), modern, typed=True)
