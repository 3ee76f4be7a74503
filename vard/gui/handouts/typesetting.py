"""Breaking a handout into lines of type. Lengths are in tenths of a point, whatever the device."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import QFont, QPainter, QTextCharFormat, QTextLayout, QTextOption

from vard.formats.handouts.model import (
    BOLD,
    COLUMNS,
    ITALIC,
    RAISED,
    UNDERLINED,
    Block,
    BlockKind,
    Handout,
    Note,
    Run,
    Spelling,
    in_spelling,
    note_paragraphs,
)

POINT = 10
_LEADING = 1.3
_GUTTER = 20 * POINT
_NOTE_SIZE = 95
_HEADING_SCALES = (1.4, 1.25, 1.12, 1.05)
# The indent of a block's first line, and of the others.
_INDENTS = {BlockKind.VERSE: (120, 300), BlockKind.STAGE: (360, 360), BlockKind.QUOTATION: (180, 180)}
_BREAKS = str.maketrans({"\n": "\u2028", "\t": "\u2003"})


@dataclass
class Row:
    """One line of the page, in all its columns."""

    height: float
    lines: list[tuple[QTextLayout, int]]
    notes: list["Row"] = field(default_factory=list)  # the footnotes whose marks it holds
    space: float = 0  # above it, unless it heads a page
    keeps_next: bool = False

    def draw(self, painter: QPainter, top: float) -> None:
        for layout, number in self.lines:
            line = layout.lineAt(number)
            line.draw(painter, QPointF(0, top + 0.75 * self.height - line.ascent()))


class _Column(NamedTuple):
    left: float
    width: float


class Typesetter:
    def __init__(self, handout: Handout, font: QFont, width: float) -> None:
        self._handout, self._font, self._whole = handout, font, _Column(0, width)
        half = (width - _GUTTER) / 2
        halves = dict(zip(COLUMNS, (_Column(0, half), _Column(half + _GUTTER, half)), strict=True))
        self._columns = halves if handout.parallel else {Spelling.MODERN: self._whole}
        self._size = 110 if handout.parallel else 120
        self._counts = {False: 0, True: 0}  # of notes and of queries
        self._formats = [_format(look) for look in range(2 * RAISED)]
        self._option = QTextOption()
        self._option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self._option.setUseDesignMetrics(True)

    def column_heads(self) -> Row | None:
        if not self._handout.parallel:
            return None
        heads = (self._set([Run(COLUMNS[one], ITALIC)], _NOTE_SIZE, column) for one, column in self._columns.items())
        return Row(2 * _NOTE_SIZE, [rows[0].lines[0] for rows in heads])

    def page_number(self, number: int) -> Row:
        row = self._set([Run(str(number))], _NOTE_SIZE, self._whole)[0]
        line = row.lines[0][0].lineAt(0)
        line.setPosition(QPointF((self._whole.width - line.naturalTextWidth()) / 2, 0))
        return row

    def text(self) -> Iterator[Row]:
        for block in self._handout.printed():
            yield from self._block(block, self._columns, self._size)

    def closing(self) -> Iterator[Row]:
        for block in self._handout.closing():
            yield from self._block(block, {Spelling.MODERN: self._whole}, 105)

    def _block(self, block: Block, columns: dict[Spelling, _Column], size: float) -> list[Row]:
        is_heading = block.kind is BlockKind.HEADING
        size *= _HEADING_SCALES[block.level - 1] if is_heading else 1
        sides = [
            self._set(in_spelling(block.content, spelling), size, column, block.kind)
            for spelling, column in columns.items()
        ]
        rows = []
        for level in zip_longest(*sides, fillvalue=Row(0, [])):
            lines, notes = [line for one in level for line in one.lines], [row for one in level for row in one.notes]
            rows.append(Row(size * _LEADING, lines, notes, 0, is_heading or block.kind is BlockKind.SPEAKER))
        rows[0].space = 0 if block.is_close else size * (1.2 if is_heading else 0.6)
        if len(rows) > 1:  # no widows or orphans
            rows[0].keeps_next = rows[-2].keeps_next = True
        return rows

    def _set(
        self, content: Iterable[Run | Note], size: float, column: _Column, kind: BlockKind = BlockKind.PARAGRAPH
    ) -> list[Row]:
        texts, ranges, marks, length = [], [], [], 0
        for one in content:
            if isinstance(one, Note):
                self._counts[one.is_query] += 1
                mark = f"{'Q' * one.is_query}{self._counts[one.is_query]}"
                marks.append((length, self._footnote(one, mark)))
                one = Run(mark, RAISED)
            units = len(one.text.encode("utf-16-le")) // 2  # as Qt counts
            if one.look:
                ranges.append(stretch := QTextLayout.FormatRange())
                stretch.start, stretch.length, stretch.format = length, units, self._formats[one.look]
            texts.append(one.text)
            length += units
        font = QFont(self._font)
        font.setPixelSize(round(size))
        font.setItalic(kind is BlockKind.STAGE)
        if kind is BlockKind.SPEAKER:
            font.setCapitalization(QFont.Capitalization.SmallCaps)
        layout = QTextLayout("".join(texts).translate(_BREAKS), font)
        layout.setTextOption(self._option)
        layout.setFormats(ranges)
        layout.setCacheEnabled(True)
        rows = [Row(size * _LEADING, [(layout, number)]) for number in _break(layout, column, _INDENTS.get(kind))]
        for position, note in marks:
            rows[layout.lineForTextPosition(position).lineNumber()].notes += note
        return rows

    def _footnote(self, note: Note, mark: str) -> list[Row]:
        first, *others = note_paragraphs(note, parallel=self._handout.parallel)
        paragraphs = [[Run(mark, RAISED), Run(" "), *first], *others]
        return [row for runs in paragraphs for row in self._set(runs, _NOTE_SIZE, self._whole)]


def _break(layout: QTextLayout, column: _Column, indents: Sequence[float] | None) -> range:
    """Gives the numbers of the lines."""
    layout.beginLayout()
    indent, later = indents or (0, 0)
    while (line := layout.createLine()).isValid():
        line.setLineWidth(column.width - indent)
        line.setPosition(QPointF(column.left + indent, 0))
        indent = later
    layout.endLayout()
    return range(layout.lineCount())


def _format(look: int) -> QTextCharFormat:
    made = QTextCharFormat()
    if look & ITALIC:
        made.setFontItalic(True)
    if look & BOLD:
        made.setFontWeight(QFont.Weight.Bold)
    if look & RAISED:
        made.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignSuperScript)
    made.setFontUnderline(bool(look & UNDERLINED))
    return made
