"""What the pane shows before any text is open, and the guidance of the first start."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QLabel

from vard.gui.interactive.opening import Opener
from vard.gui.theme import serif
from vard.gui.widgets import STRETCH, button, column, label, literal, row, styled, tooltip

_RECENT_SHOWN = 4


class Welcome(QFrame):
    def __init__(self, opener: Opener) -> None:
        super().__init__()
        self._opener = opener
        self._title, self._hint = label(wrap=True), label("Drop a file here, or paste some text.", "faint")
        self._title.setFont(serif(self.font().pointSizeF() * 2.6))
        for one in (self._title, self._hint):
            one.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._open, self.cancel = (
            button("Open a Text…", opener.choose_files, "primary"),
            button("Cancel", opener.cancel),
        )
        buttons = self._open, button("Try the Sample", opener.open_sample), self.cancel
        self._recent = column(spacing=2)
        parts = self._title, self._hint, 10, row(STRETCH, *buttons, STRETCH), 16, row(STRETCH, self._recent, STRETCH)
        self.setLayout(column(STRETCH, *parts, STRETCH, margin=24))
        styled(self, "paper")

    def refresh(self, recent_files: list[str]) -> None:
        opening = next(iter(self._opener.underway.values()), "")
        self._title.setText(f"Opening {Path(opening).name}…" if opening else "Olde spellynge, made modern")
        while (item := self._recent.takeAt(0)) and (widget := item.widget()):
            widget.deleteLater()
        offers = [
            button(f"Continue with {literal(path.name)}", partial(self._opener.open, path), "quiet", tooltip(str(path)))
            for path in map(Path, recent_files[:_RECENT_SHOWN])
        ]
        for offer in offers:
            self._recent.addWidget(offer)
        self.cancel.setVisible(bool(opening))
        # Enter resumes the latest text. It must not cancel if it is pressed twice.
        self.setFocusProxy(None if opening else offers[0] if offers else self._open)  # type: ignore[arg-type]
        if self.isVisible():
            self.setFocus()

    def showEvent(self, _event: QShowEvent) -> None:
        self.setFocus()


class Guidance(QFrame):
    def __init__(self, dismissed: Callable[[], None]) -> None:
        super().__init__()
        words = QLabel(
            "<b>Enter</b> accepts the top candidate for a marked word and moves on. "
            "<b>1</b> to <b>9</b> pick another, <b>Space</b> keeps the word, and typing gives your own form. "
            "<b>Ctrl+Enter</b> does all instances, <b>F9</b> all the sure words, and <b>F1</b> lists the keys.",
            wordWrap=True,
        )
        self.dismiss = button("Got It", dismissed)
        self.dismiss.clicked.connect(self.hide)
        self.setLayout(row(4, words, self.dismiss, margin=10, spacing=12, grow=words))
        styled(self, "notice")
