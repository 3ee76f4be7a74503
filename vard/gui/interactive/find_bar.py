"""Finding a word or phrase, in its old spelling or as it was normalised."""

import re

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame

from vard.gui.interactive.current import CurrentText
from vard.gui.interactive.open_text import OpenText
from vard.gui.interactive.shown import Shown
from vard.gui.widgets import STRETCH, button, delay, field, label, row, styled
from vard.numerics.arrays import Indices
from vard.text.regions import Span
from vard.text.spelling import APOSTROPHES, fold


def _pattern(sought: str) -> re.Pattern[str]:
    """Any space matches any other, and so does any apostrophe."""
    words = (re.sub(f"[{APOSTROPHES}]", f"[{APOSTROPHES}]", re.escape(word)) for word in sought.split())
    return re.compile(r"\s+".join(words), re.IGNORECASE)


def _matches(text: OpenText, shown: Shown, sought: str) -> Indices:
    """The words that hold it, or at which it begins, in either spelling."""
    key, words, pattern = fold(sought), text.words, _pattern(sought)
    found = np.array([key in one for one in text.opened.keys], np.bool_)[text.opened.key_of]
    offsets = shown.offsets([match.start() for match in pattern.finditer(shown.text)]).tolist()
    if not key.isalpha():
        offsets += [match.start() for match in pattern.finditer(text.document.text)]
    found[words.ends.searchsorted(offsets, "right").clip(0, len(words) - 1)] = True
    return np.flatnonzero(found)


class FindBar(QFrame):
    dismissed = Signal()

    def __init__(self, current: CurrentText) -> None:
        super().__init__()
        self._current = current
        self._shown: Shown | None = None  # kept, since a book's is slow to put together
        current.changed.connect(self._forget)
        current.restyled.connect(self._forget)
        self._soon = delay(self, 150, lambda: self.step(0))
        self.sought = field("Find an old or a modern spelling", self._soon.start)
        self.sought.setMinimumWidth(220)
        self.result = label(role="faint")
        steps = button("Previous", lambda: self.step(-1)), button("Next", lambda: self.step(1))
        self.setLayout(row(self.sought, *steps, self.result, STRETCH, button("Done", self._dismiss, "quiet"), margin=6))
        styled(self, "bar").hide()

    def _forget(self) -> None:
        self._shown = None

    def begin(self) -> None:
        self.show()
        self.sought.setFocus()
        self.sought.selectAll()

    def step(self, step: int) -> None:
        """To the next match, the one before, or with 0 the nearest from here on."""
        self._soon.stop()
        self.result.clear()
        if (text := self._current.with_words) and fold(self.sought.text()):
            self._shown = self._shown or Shown(text, Span(0, len(text.document.text)))
            if not len(found := _matches(text, self._shown, self.sought.text())):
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
