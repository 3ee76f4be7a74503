"""Finding a word or phrase, in its old spelling or as it was normalised."""

import re

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame

from vard.gui.interactive.current import CurrentText
from vard.gui.interactive.open_text import OpenText
from vard.gui.widgets import STRETCH, button, delay, field, label, row, styled
from vard.numerics.arrays import Indices
from vard.text.spelling import fold


def _matches(text: OpenText, sought: str) -> Indices:
    """The words that hold it, or at which it begins."""
    key, words, decisions = fold(sought), text.words, text.document.decisions.values()
    found = np.array([key in one for one in text.opened.keys], np.bool_)[text.opened.key_of]
    moderns = {modern for modern in {decision.modern for decision in decisions} if key in modern.lower()}
    offsets = [decision.start for decision in decisions if decision.modern in moderns]
    if not key.isalpha():
        pattern = r"\s+".join(map(re.escape, sought.split()))
        offsets += [match.start() for match in re.finditer(pattern, text.document.text, re.IGNORECASE)]
    found[words.ends.searchsorted(offsets, "right").clip(0, len(words) - 1)] = True
    return np.flatnonzero(found)


class FindBar(QFrame):
    dismissed = Signal()

    def __init__(self, current: CurrentText) -> None:
        super().__init__()
        self._current = current
        self._soon = delay(self, 150, lambda: self.step(0))
        self.sought = field("Find an old or a modern spelling", self._soon.start)
        self.sought.setMinimumWidth(220)
        self.result = label(role="faint")
        steps = button("Previous", lambda: self.step(-1)), button("Next", lambda: self.step(1))
        self.setLayout(row(self.sought, *steps, self.result, STRETCH, button("Done", self._dismiss, "quiet"), margin=6))
        styled(self, "bar").hide()

    def begin(self) -> None:
        self.show()
        self.sought.setFocus()
        self.sought.selectAll()

    def step(self, step: int) -> None:
        """To the next match, the one before, or with 0 the nearest from here on."""
        self._soon.stop()
        self.result.clear()
        if (text := self._current.with_words) and fold(self.sought.text()):
            if not len(found := _matches(text, self.sought.text())):
                self.result.setText("Not found")
                return
            place = int(found.searchsorted(text.current, "right" if step > 0 else "left") + min(step, 0)) % len(found)
            text.select(int(found[place]))
            self.result.setText(f"{place + 1:,} of {len(found):,}")

    def _dismiss(self) -> None:
        if self._soon.isActive():
            self.step(0)
        self.hide()
        self.dismissed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._dismiss()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            backwards = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            self.step(0 if self._soon.isActive() else -1 if backwards else 1)
        else:
            super().keyPressEvent(event)
