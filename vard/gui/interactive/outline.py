"""A long text's headings or pages, with what is left to do under each, and a way to go to one."""

import re
from bisect import bisect_right
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from vard.gui.background.landmarks import Landmark
from vard.gui.interactive.current import CurrentText
from vard.gui.interactive.open_text import OpenText
from vard.gui.interactive.route import Route
from vard.gui.tables import Column, Index, RecordModel, RecordTable
from vard.gui.widgets import column, combo_box, delay, field, key_in, label
from vard.text.spelling import fold


class Part(NamedTuple):
    offset: int
    title: str
    left: int | None  # words; None until the text has been analysed


def _place_among(landmarks: list[Landmark] | list[Part], text: OpenText) -> int:
    """Of the last that begins at or before the current word, or -1."""
    return bisect_right(landmarks, int(text.words.ends[text.current]) - 1, key=lambda one: one.offset) - 1


def page_of(text: OpenText) -> str:
    """The page or folio that the current word is on, if the source says."""
    place = _place_among(text.opened.pages, text) if text.selection else -1
    return text.opened.pages[place].title if place >= 0 else ""


def _number(title: str) -> str:
    """Without its unit, so that 12r, f.12r and fol. 12 recto are the same."""
    bare = re.sub(r"^(?:folio|fol|fo|f|page|pg|p|sig|image)(?:\.|\s|(?=\d))", "", title.lower().strip())
    return re.sub(r"[\W_]|ecto$|erso$", "", bare)


def _pages_numbered(pages: list[Landmark], wanted: str) -> list[Landmark]:
    """A printed number comes before an image's, and a leaf's number alone means both its sides."""
    number = _number(wanted)
    found = [page for page in pages if number and _number(page.title) in (number, f"{number}r", f"{number}v")]
    by_image = wanted.lower().startswith("image")
    return [page for page in found if page.title.startswith(("image", "page [")) == by_image] or found


class Outline(QWidget):
    chosen = Signal()

    def __init__(self, current: CurrentText, route: Route) -> None:
        super().__init__()
        self._current, self._route = current, route
        self.kind = combo_box("List by", ["Headings", "Pages"])
        self.kind.currentIndexChanged.connect(self._refresh)
        self.sought = field("Page, heading or 50%", self._refresh)
        self.sought.setClearButtonEnabled(True)
        self.sought.returnPressed.connect(self._go_to_sought)
        columns: list[Column[Part]] = [
            Column("Part", lambda part: part.title),
            Column("Left", lambda part: "" if part.left is None else f"{part.left:,}" if part.left else "✓", "s", 5),
        ]
        self.table = RecordTable(RecordModel(columns), "No such place", sortable=False)
        self.table.setAccessibleName("Outline")
        self.table.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.table.clicked.connect(self._go_to)
        self.table.activated.connect(self._go_to)
        key_in(self.sought, "Down", self.table.take_focus)
        self.progress, self.done = QProgressBar(textVisible=False), label(role="faint")
        self.setLayout(column(self.kind, self.sought, self.table, self.progress, self.done, margin=8, spacing=6))
        soon = delay(self, 250, self._refresh)
        current.changed.connect(soon.start)
        route.order_changed.connect(self._refresh)
        current.switched.connect(self._refresh)
        current.moved.connect(self._follow)

    def showEvent(self, _event: QShowEvent) -> None:
        self._refresh()

    def _parts(self, text: OpenText, landmarks: list[Landmark]) -> list[Part]:
        if not text.assessment:
            return [Part(*one, None) for one in landmarks]
        left = text.words.starts[self._route.left(text)]
        # The first part takes in whatever comes before it.
        counts = np.diff([0, *left.searchsorted([one.offset for one in landmarks[1:]]), len(left)])
        return [Part(*one, count) for one, count in zip(landmarks, counts.tolist(), strict=False)]

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        text, wanted, parts = self._current.with_words, self.sought.text().strip(), list[Part]()
        self.kind.setVisible(bool(text and text.opened.pages))
        listed = parts
        if text:
            opened = text.opened
            by_page = bool(opened.pages) and self.kind.currentText() == "Pages"
            listed = parts = self._parts(text, opened.pages if by_page else opened.headings)
            if share := re.fullmatch(r"(100|\d\d?) ?%", wanted):
                word = (len(text.words) - 1) * int(share[1]) // 100
                listed = [Part(int(text.words.starts[word]), f"{share[1]}% of the way", None)]
            elif wanted:
                numbered = _pages_numbered(opened.pages, wanted)
                listed = [part for part in self._parts(text, opened.pages) if part[:2] in numbered]
                listed += [part for part in self._parts(text, opened.headings) if fold(wanted) in fold(part.title)]
        bar, done = self.table.verticalScrollBar(), sum(part.left == 0 for part in parts)
        if listed != self.table.rows.records:
            scrolled = bar.value()
            self.table.rows.show(listed)
            self._follow()
            bar.setValue(scrolled or bar.value())
        self.progress.setRange(0, max(len(parts), 1))
        self.progress.setValue(done)
        self.done.setText(f"{done:,} of {len(parts):,} done")

    def _follow(self) -> None:
        if self.isVisible() and (text := self._current.with_words) and not self.sought.text():
            self.table.select_only(max(_place_among(self.table.rows.records, text), 0))

    def _go_to_sought(self) -> None:
        if self.table.rows.records and self.sought.text():
            self._go_to(self.table.rows.index(0, 0))

    def _go_to(self, index: Index) -> None:
        if text := self._current.with_words:
            offset = self.table.rows.records[index.row()].offset
            self.sought.clear()
            text.select_offset(offset)
            self.chosen.emit()
