"""Making up pages, with footnotes and page numbers, for a PDF file or a printer. It may run in any thread."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from PySide6.QtCore import QBuffer, QLineF, QLocale, QMarginsF
from PySide6.QtGui import QFont, QPagedPaintDevice, QPageSize, QPainter, QPdfWriter, QPen

from vard import __version__
from vard.errors import VardError
from vard.formats.handouts.model import Handout
from vard.gui.handouts.typesetting import POINT, Row, Typesetter

_ABOVE_NOTES = 14 * POINT
_MOST_KEPT_TOGETHER = 10  # rows


@dataclass
class _Page:
    room: float  # what is left of its height
    rows: list[Row] = field(default_factory=list)
    notes: list[Row] = field(default_factory=list)
    has_text: bool = False  # and not only the note on the text

    def take_notes(self, notes: list[Row]) -> list[Row]:
        """Gives the rows that must wait for the next page."""
        for taken, row in enumerate(notes):
            needed = row.height + _ABOVE_NOTES * (not self.notes)
            if needed > self.room and (self.rows or self.notes):
                return notes[taken:]
            self.room -= needed
            self.notes.append(row)
        return []


def as_pdf(handout: Handout, font: QFont) -> bytes:
    """On the paper that is usual where the user lives."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer, uses_letter = QPdfWriter(buffer), QLocale.system().name()[-2:] in ("US", "CA")
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.Letter if uses_letter else QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    writer.setTitle(handout.title)
    writer.setCreator(f"vard {__version__}")
    paint(handout, font, writer)
    return bytes(buffer.data().data())


def paint(handout: Handout, font: QFont, device: QPagedPaintDevice) -> None:
    """The device's origin must be the corner of the paper."""
    paper = device.pageLayout().fullRectPoints()
    side, top = POINT * paper.width() * (0.085 if handout.parallel else 0.15), POINT * paper.height() * 0.08
    width, height = POINT * paper.width() - 2 * side, POINT * paper.height() - 2.2 * top
    setter, wanted, painter = Typesetter(handout, font, width), device.pageRanges(), QPainter()
    if not painter.begin(device):
        raise VardError("the printer could not be started")
    try:
        painter.scale(device.logicalDpiX() / 72 / POINT, device.logicalDpiY() / 72 / POINT)
        painter.translate(side, top)
        painter.setPen(QPen("black"))
        heads, printed = setter.column_heads(), 0
        for number, page in enumerate(_pages(setter, height), 1):
            if wanted.isEmpty() or wanted.contains(number):
                if printed:
                    device.newPage()
                _draw(painter, page, height)
                setter.page_number(number).draw(painter, height + 0.4 * top)
                if heads and page.has_text:
                    heads.draw(painter, -1.4 * heads.height)
                printed += 1
    finally:
        painter.end()


def _kept_together(rows: Iterable[Row]) -> Iterator[list[Row]]:
    group: list[Row] = []
    for row in rows:
        group.append(row)
        if not row.keeps_next or len(group) == _MOST_KEPT_TOGETHER:
            yield group
            group = []
    if group:
        yield group


def _pages(setter: Typesetter, height: float) -> Iterator[_Page]:
    """A footnote is on the page of its mark, and only a long one runs over to the next."""
    page = _Page(height)
    for rows in (text := setter.text(), setter.closing()):
        for group in _kept_together(rows):
            notes = [note for row in group for note in row.notes]
            own, below = sum(row.space + row.height for row in group), sum(row.height for row in notes)
            below = min(below, height / 6) if below > height / 3 else below
            if (page.rows or page.notes) and own + below + _ABOVE_NOTES * bool(notes and not page.notes) > page.room:
                yield page
                page = _Page(height)
            if not page.rows:
                own, group[0].space = own - group[0].space, 0
            page.rows += group
            page.room -= own
            page.has_text |= rows is text
            while notes := page.take_notes(notes):
                yield page
                page = _Page(height)
    yield page


def _draw(painter: QPainter, page: _Page, height: float) -> None:
    top = 0.0
    for row in page.rows:
        row.draw(painter, top + row.space)
        top += row.space + row.height
    top = height - sum(row.height for row in page.notes)
    if page.notes:
        painter.setPen(QPen(painter.pen().brush(), POINT / 2))
        painter.drawLine(QLineF(0, top - 4 * POINT, 90 * POINT, top - 4 * POINT))
    for row in page.notes:
        row.draw(painter, top)
        top += row.height
