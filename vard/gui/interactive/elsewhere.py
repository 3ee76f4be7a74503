"""The current word's other instances, and how they were decided."""

from collections import Counter

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QShowEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from vard.gui.interactive.current import CurrentText
from vard.gui.interactive.open_text import OpenText
from vard.gui.theme import colours, serif
from vard.gui.widgets import column, delay, label, styled, tooltip
from vard.text.decisions import Decision, Status

_LINES = 4
_NEAR, _FAR = 12, 90  # characters of context, in a line and in its tooltip
_WORD = Qt.ItemDataRole.UserRole


def _outcome(decision: Decision | None, is_pending: bool) -> str:
    if decision is None or decision.status is Status.VARIANT:
        return "undecided" if is_pending else "unchanged"
    if decision.status is Status.NOT_VARIANT:
        return "kept"
    return f"“{decision.modern.lower()}” {'automatically' if decision.auto else 'by hand'}"


def _in_context(text: OpenText, word: int, before: int, after: int) -> str:
    """It begins with a whole word."""
    start, end = text.span(range(word, word + 1))
    first = min(int(text.words.starts.searchsorted(start - before)), max(word - 1, 0))
    return " ".join(text.document.text[max(int(text.words.starts[first]), start - _FAR) : end + after].split())


class Elsewhere(QWidget):
    """Shows the nearest instance of each outcome first. A click on one goes there."""

    def __init__(self, current: CurrentText) -> None:
        super().__init__()
        self._current = current
        self.tally = label(role="faint", wrap=True)
        self.tally.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 2)
        self.tally.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.lines = styled(QTreeWidget(columnCount=2), "bare")
        self.lines.setHeaderHidden(True)
        self.lines.setRootIsDecorated(False)
        self.lines.setAccessibleName("Other instances")
        self.lines.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.lines.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        self.lines.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.lines.setFont(serif(self.font().pointSizeF() * 1.25))
        self.lines.setFixedHeight(_LINES * (self.lines.fontMetrics().height() + 3))
        header = self.lines.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.resizeSection(1, 6 * self.fontMetrics().height())
        self.lines.itemClicked.connect(self._go_to)
        self.setLayout(column(label("Elsewhere in this text", "heading"), self.tally, self.lines, spacing=3))
        # A common word has thousands of instances, so the decision is painted first.
        soon = delay(self, 60, self._refresh)
        current.moved.connect(soon.start)
        current.changed.connect(soon.start)
        current.switched.connect(self._refresh)

    def showEvent(self, _event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        self.lines.clear()
        self.tally.clear()
        if not (self.isVisible() and (text := self._current.with_words)):
            return
        others = text.instances(text.current)
        others = others[np.argsort(abs(others - text.current), kind="stable")[1:]]
        words, decisions = others.tolist(), list(map(text.document.decisions.get, text.words.starts[others].tolist()))
        for place in np.flatnonzero(text.editor.verdicts[others]).tolist():
            decisions[place] = decisions[place] or text.editor.decision_on(words[place])  # the later word of a join
        outcomes = list(map(_outcome, decisions, text.pending[others].tolist()))
        counts = Counter(outcomes).most_common()
        counts.sort(key=lambda one: (one[0] in ("undecided", "unchanged"), one[0].endswith("automatically")))
        self.tally.setText(", ".join(f"{count:,} {outcome}" for outcome, count in counts) or "It occurs only here.")
        places = [*(outcomes.index(outcome) for outcome, _ in counts), *range(min(len(words), _LINES))]
        for place in list(dict.fromkeys(places))[:_LINES]:
            word, decision = words[place], decisions[place]
            said = f"→ {decision.modern}" if decision and decision.status is Status.NORMALISED else outcomes[place]
            item = QTreeWidgetItem(self.lines, [_in_context(text, word, _NEAR, _FAR), said])
            item.setData(0, _WORD, word)
            item.setToolTip(0, tooltip(f"{_in_context(text, word, _FAR, _FAR)}\n{outcomes[place]}"))
            is_automatic, palette = bool(decision and decision.auto), colours()
            colour = palette.manual if text.by_hand[word] else palette.automatic if is_automatic else palette.faint
            item.setForeground(1, QColor(colour))

    def _go_to(self, item: QTreeWidgetItem) -> None:
        if text := self._current.with_words:
            text.select(item.data(0, _WORD))
