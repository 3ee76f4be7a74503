"""Whichever text is in front, so that the panels need connect only once."""

from PySide6.QtCore import QObject, Signal

from vard.gui.interactive.open_text import OpenText


class CurrentText(QObject):
    """Repeats the signals of the text in front. Bringing another forward sends them all."""

    switched = Signal()
    changed = Signal()
    assessed = Signal()
    restyled = Signal()
    moved = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.text: OpenText | None = None

    @property
    def with_words(self) -> OpenText | None:
        return self.text if self.text and len(self.text.words) else None

    def follow(self, text: OpenText | None) -> None:
        if text is self.text:
            return
        if old := self.text:
            old.changed.disconnect(self.changed)
            old.assessed.disconnect(self.assessed)
            old.restyled.disconnect(self.restyled)
            old.replaced.disconnect(self._announce)
            old.moved.disconnect(self.moved)
        self.text = text
        if text:
            text.changed.connect(self.changed)
            text.assessed.connect(self.assessed)
            text.restyled.connect(self.restyled)
            text.replaced.connect(self._announce)
            text.moved.connect(self.moved)
        self._announce()

    def _announce(self) -> None:
        for signal in (self.switched, self.changed, self.assessed, self.moved):
            signal.emit()
