"""One paragraph laid out for the screen."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

import regex
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QTextCharFormat, QTextLayout, QTextLine, QTextOption

from vard.gui.theme import colours
from vard.text.regions import Region, Role, Span

Change = tuple[int, int, str]  # a stretch of the source, and what is shown in its place

_LEADING = 1.5  # in ems
_NOTE_SCALE = 0.86
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")


class Metrics(NamedTuple):
    font: QFont
    em: float

    @classmethod
    def of(cls, font: QFont) -> "Metrics":
        return cls(font, QFontMetricsF(font).horizontalAdvance("\u2003"))

    @property
    def line(self) -> int:
        return round(_LEADING * self.em)

    @property
    def blank_line(self) -> int:
        return self.line // 2


def _units(text: str) -> int:
    """Qt counts UTF-16 units, where a document counts code points."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _glyph_edges(line: QTextLine, first: int, last: int) -> tuple[float, float] | None:
    """Left and right. Where the direction of writing changes, a cursor has two places, but a glyph has one."""
    boxes = [run.boundingRect() for run in line.glyphRuns(first, last - first)]
    return (min(box.left() for box in boxes), max(box.right() for box in boxes)) if boxes else None


class Paragraph:
    """Takes and gives offsets in the document's text, and points relative to its own top left corner."""

    def __init__(
        self, text: str, span: Span, changes: list[Change], styled: Sequence[Region], metrics: Metrics, width: int
    ) -> None:
        self.span, self.changes, self._metrics = span, changes, metrics
        shown = self._compose(text)
        self.is_note = any(role is Role.NOTE and start <= span.start and span.end <= end for start, end, role in styled)
        self.layout = QTextLayout(shown, metrics.font)
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        backwards = len(_RIGHT_TO_LEFT.findall(shown))
        self._is_bidirectional = backwards > 0
        if 2 * backwards < len(shown):  # or a Hebrew word at its start would turn an English paragraph round
            option.setTextDirection(Qt.LayoutDirection.LeftToRight)
        self.layout.setTextOption(option)
        self.layout.setCacheEnabled(True)
        self.layout.setFormats([self._format(region) for region in styled if not self._is_spelt_out(region)])
        self._line_starts: list[int] = []
        self._break_lines(width, 1.5 * metrics.em if self.is_note else 0)
        self.height = len(self._line_starts) * metrics.line if shown.strip() else metrics.blank_line
        self._boxes: dict[tuple[int, int], list[QRectF]] = {}

    def _compose(self, text: str) -> str:
        """Cut the paragraph into pieces, so that offsets in the source and on screen differ only at their edges."""
        start, end = self.span
        self._sources, self._positions = [start], [0]
        self._is_whole: list[bool] = []
        shown = []

        def add(upto: int, piece: str, whole: bool) -> None:
            shown.append(piece)
            self._sources.append(upto)
            self._positions.append(self._positions[-1] + _units(piece))
            self._is_whole.append(whole)

        for first, last, modern in [*self.changes, (end, end, "")]:
            plain = text[self._sources[-1] : max(first, start)]
            if _units(plain) == len(plain):
                add(max(first, start), plain, False)
            else:
                for character in plain:
                    add(self._sources[-1] + 1, character, True)
            # A word that was joined over a line break is shown on the line where it begins.
            add(min(last, end), modern if first >= start else "", True)
        return "".join(shown)

    def _break_lines(self, width: int, indent: float) -> None:
        self.layout.beginLayout()
        while (line := self.layout.createLine()).isValid():
            line.setLineWidth(width - indent)
            baseline = (len(self._line_starts) + 0.68) * self._metrics.line
            line.setPosition(QPointF(indent, round(baseline) - line.ascent()))
            self._line_starts.append(line.textStart())
        self.layout.endLayout()

    def _is_spelt_out(self, region: Region) -> bool:
        """Whether these are the raised letters of an abbreviation that is shown in full."""
        return region.role is Role.SUPERSCRIPT and any(
            start < region.end and region.start < end and (start < region.start or region.end < end)
            for start, end, _ in self.changes
        )

    def _format(self, region: Region) -> QTextLayout.FormatRange:
        look, size = QTextCharFormat(), self._metrics.font.pointSizeF()
        match region.role:
            case Role.HEADING:
                look.setFontPointSize(size * 1.12)
                look.setForeground(QColor(colours().accent))
            case Role.EMPHASIS:
                look.setFontItalic(True)
            case Role.SUPERSCRIPT:
                look.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignSuperScript)
            case _:
                look.setFontPointSize(size * _NOTE_SCALE)
                look.setForeground(QColor(colours().faint))
                look.setFontItalic(region.role is Role.SKIPPED)
        stretch = QTextLayout.FormatRange()
        stretch.start, stretch.format = self._position(region.start), look
        stretch.length = self._position(region.end, at_end=True) - stretch.start
        return stretch

    def _position(self, offset: int, *, at_end: bool = False) -> int:
        offset = max(self.span.start, min(offset, self.span.end))
        piece = bisect_left(self._sources, offset)
        if self._sources[piece] == offset:
            return self._positions[piece]
        if self._is_whole[piece - 1]:
            return self._positions[piece if at_end else piece - 1]
        return self._positions[piece] - (self._sources[piece] - offset)

    def _offset(self, position: int) -> int:
        piece = min(bisect_right(self._positions, position), len(self._is_whole)) - 1
        return self._sources[piece] + (0 if self._is_whole[piece] else position - self._positions[piece])

    def _line_at(self, y: float) -> int:
        return max(0, min(int(y // self._metrics.line), len(self._line_starts) - 1))

    def offset_at(self, point: QPointF) -> int:
        line = self.layout.lineAt(self._line_at(point.y()))
        if self._is_bidirectional:
            letters = range(line.textStart(), line.textStart() + line.textLength())
            edges = {at: found for at in letters if (found := _glyph_edges(line, at, at + 1))}
            nearest = min(edges, key=lambda at: max(edges[at][0] - point.x(), point.x() - edges[at][1]), default=0)
            return self._offset(nearest)
        position: int = line.xToCursor(point.x(), line.CursorPosition.CursorOnCharacter)
        last = line.textStart() + line.textLength() - 1
        is_wrapped = line.lineNumber() < len(self._line_starts) - 1  # and so ends with a space
        return self._offset(min(position, max(last - is_wrapped, line.textStart())))

    def between(self, top: float, bottom: float) -> Span:
        """The stretch of text on the lines between two heights."""
        following = self._line_starts[self._line_at(bottom) + 1 :]
        end = self._offset(following[0]) if following else self.span.end
        return Span(self._offset(self._line_starts[self._line_at(top)]), end)

    def boxes(self, start: int, end: int) -> list[QRectF]:
        """Where a stretch of text lies: a box on each of its lines."""
        if (start, end) not in self._boxes:
            first, last = self._position(start), self._position(end, at_end=True)
            lines = range(bisect_right(self._line_starts, first) - 1, bisect_left(self._line_starts, last))
            self._boxes[start, end] = [self._box(line, first, last) for line in lines] if first < last else []
        return self._boxes[start, end]

    def _box(self, number: int, first: int, last: int) -> QRectF:
        line, (_, em) = self.layout.lineAt(number), self._metrics
        edges = max(first, line.textStart()), min(last, line.textStart() + line.textLength())
        left, right = sorted(line.cursorToX(edge)[0] for edge in edges)  # type: ignore[index]
        if self._is_bidirectional:
            left, right = _glyph_edges(line, *edges) or (left, right)
        return QRectF(left, line.y() + line.ascent() - 0.85 * em, right - left, 1.15 * em)
