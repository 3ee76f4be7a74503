"""The page. It moves word by word and is never typed into, since the source does not change."""

from typing import cast

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QColor,
    QFont,
    QGuiApplication,
    QHelpEvent,
    QInputMethodEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QToolTip

from vard.gui.interactive.galley import Galley, Mode
from vard.gui.interactive.marks import Mark, paint_mark
from vard.gui.interactive.open_text import OpenText
from vard.gui.interactive.paragraph import Metrics, Paragraph
from vard.gui.interactive.shown import Shown
from vard.gui.interactive.standing import remarks, sign_standing, standing
from vard.gui.theme import colours, tint
from vard.gui.widgets import tooltip
from vard.text.decisions import Kind
from vard.text.regions import Span
from vard.text.words import touching

Key, Modifier = Qt.Key, Qt.KeyboardModifier
_SPOKEN = 10  # words on each side of the current one


class TextView(QAbstractScrollArea):
    typed = Signal(str)  # the first letters of the user's own form
    word_activated = Signal()

    def __init__(self, text: OpenText, mode: Mode, font: QFont) -> None:
        super().__init__()
        self.text = text
        self.galley = Galley(text, mode, Metrics.of(font), self.viewport().width())
        self._settling = False
        self.setAccessibleName("Text")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setStyleSheet("TextView { background: palette(base); }")
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        text.changed.connect(self._refresh)
        text.restyled.connect(self._refresh)
        text.moved.connect(self.reveal)

    def restyle(self, mode: Mode | None = None, font: QFont | None = None) -> None:
        """Lay the text out afresh, keeping the reader's place."""
        old, top = self.galley, self.verticalScrollBar().value()
        is_same = old.opened is self.text.opened
        follow = (
            is_same
            and bool(self.text.selection)
            and top <= self._current_box().center().y() <= top + self.viewport().height()
        )
        number = old.at_height(top)
        share = (top - old.tops[number]) / (old.tops[number + 1] - old.tops[number])
        self.galley = Galley(self.text, mode or old.mode, Metrics.of(font or old.metrics.font), self.viewport().width())
        number = min(number, len(self.text.opened.paragraphs) - 1)
        self.galley.sides(number)
        self._scroll_to(
            number, round(share * (self.galley.tops[number + 1] - self.galley.tops[number])) if top else -999
        )
        if follow:
            self.reveal()

    def _refresh(self) -> None:
        if self.galley.opened is not self.text.opened:
            self.restyle()
        self.galley.expire()
        self._settle()

    def _settle(self) -> None:
        top = self.verticalScrollBar().value()
        number = self.galley.at_height(top)
        self._scroll_to(number, top - int(self.galley.tops[number]))

    def _scroll_to(self, number: int, below_top: int) -> None:
        """Estimated heights are corrected here, so the place is given by a paragraph and not by a height."""
        galley, bar, height = self.galley, self.verticalScrollBar(), self.viewport().height()
        galley.measure_around(number, 3 * galley.metrics.line - below_top, below_top + height)
        self._settling = True
        bar.setRange(0, max(0, galley.height - height))
        bar.setPageStep(height - galley.metrics.line)
        bar.setSingleStep(galley.metrics.line)
        bar.setValue(int(galley.tops[number]) + below_top)
        self._settling = False
        self.viewport().update()

    def _current_box(self) -> QRectF:
        text = self.text
        return self._box_of(text.ends[1] if text.ends else text.span(range(text.current, text.current + 1)))

    def _box_of(self, span: Span) -> QRectF:
        """In the galley's last column."""
        start, end = span
        number = self.galley.at_offset(start)
        boxes = self.galley.sides(number)[-1].boxes(start, end) or [QRectF(0, 0, 1, self.galley.metrics.line)]
        return boxes[0].translated(self.galley.lefts[-1], float(self.galley.tops[number]))

    def place_of(self, word: int) -> QPoint:
        """The middle of a word, in the viewport."""
        return self.middle_of(self.text.span(range(word, word + 1)))

    def middle_of(self, span: Span) -> QPoint:
        return self._box_of(span).center().toPoint() - QPoint(0, self.verticalScrollBar().value())

    def reveal(self) -> None:
        """Bring the current word into view, with a line or two of its context."""
        if self.text.selection:
            height, line = self.viewport().height(), self.galley.metrics.line
            dragging = self.viewport().underMouse() and self.text.anchor != self.text.current
            room = 0.4 * line if dragging else min(1.5 * line, height / 3)
            if not room <= self.place_of(self.text.current).y() <= height - room:
                number = self.galley.at_offset(int(self.text.words.starts[self.text.current]))
                within = self._current_box().center().y() - self.galley.tops[number]
                wanted = min(max(self.place_of(self.text.current).y(), line), height - line) if dragging else height / 3
                self._scroll_to(number, round(within - wanted))
            self._describe()
            QGuiApplication.inputMethod().update(Qt.InputMethodQuery.ImCursorRectangle)
        self.viewport().update()

    def _describe(self) -> None:
        """For a screen reader: the word, how it stands, and the words around it."""
        text, word = self.text, self.text.current
        around = text.span(range(max(word - _SPOKEN, 0), min(word + _SPOKEN + 1, len(text.words))))
        context = " ".join(self.reading(around).split())
        told = self._told(text.selected if text.is_on_sign else text.span(range(word, word + 1)))
        self.setAccessibleDescription(said := f"{'. '.join(told)}. In: {context}")
        if QAccessible.isActive() and self.hasFocus():
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, said))

    def _told(self, token: Span) -> list[str]:
        text, words = self.text, self.text.words.overlapping(*token)
        form = text.words.form(words[0]) if words else text.document.text[token.start : token.end]
        return [f"{form}: {standing(text, words[0]) if words else sign_standing(text, token)}", *remarks(text, token)]

    def reading(self, span: Span) -> str:
        """A stretch in the spelling that is on show."""
        is_original = self.galley.mode is Mode.ORIGINAL
        return self.text.document.text[span.start : span.end] if is_original else Shown(self.text, span).text

    def scrollContentsBy(self, _dx: int, _dy: int) -> None:
        if not self._settling:
            self._settle()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.restyle()
        else:
            self._settle()

    def paintEvent(self, _event: QPaintEvent) -> None:
        top, height = self.verticalScrollBar().value(), self.viewport().height()
        selection = self.text.selected
        page: list[int] = []
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.viewport().rect(), QColor(colours().paper))
            for left in self.galley.lefts[1:]:
                painter.fillRect(left - self.galley.margin // 2, 0, 1, height, QColor(colours().line))
            for left, y, paragraph in self.galley.between(top, top + height):
                painter.save()
                painter.translate(left, y - top)
                visible = paragraph.between(top - y, top + height - y)
                page += visible
                self._paint_margin(painter, paragraph, visible, left == self.galley.lefts[0])
                self._paint_marks(painter, paragraph, visible)
                self._paint_selection(painter, paragraph, selection)
                painter.setPen(QColor(colours().ink))
                paragraph.layout.draw(painter, QPointF(), [], QRectF(-left, top - y, self.width(), height))
                painter.restore()
        self.text.note_page(Span(min(page, default=0), max(page, default=0)))

    def _paint_margin(self, painter: QPainter, paragraph: Paragraph, visible: Span, is_first_column: bool) -> None:
        em = self.galley.metrics.em
        if paragraph.is_note:
            painter.fillRect(QRectF(0.7 * em, 4, 1, paragraph.height - 8), QColor(colours().faint))
        for start, end in self.text.document.reviewed if is_first_column else ():
            if start < visible.end and end > visible.start and (boxes := paragraph.boxes(start, end)):
                bar = QRectF(-0.7 * em, boxes[0].top() - 3, 3, boxes[-1].bottom() - boxes[0].top() + 6)
                painter.fillRect(bar, QColor(colours().manual))

    def _paint_marks(self, painter: QPainter, paragraph: Paragraph, visible: Span) -> None:
        words, palette = self.text.words, colours()
        stretch = words.overlapping(*visible)
        part = slice(stretch.start, stretch.stop)
        starts, ends, marks = words.starts[part], words.ends[part], self.text.marks[part]
        if preview := self.text.preview:
            previewed = preview.ends.searchsorted(starts, "right") < preview.starts.searchsorted(ends)
            marks = np.where(previewed, np.uint8(Mark.PREVIEW), marks)
        emended = [one for one in self.text.editor.between(*visible) if one.kind is Kind.EMENDATION]
        if emended:
            marks = marks * ~touching(list(zip(starts.tolist(), ends.tolist(), strict=True)), emended)
        layers = [(*one[:2], Mark.QUERY if one.is_query else Mark.NOTE) for one in self.text.comments_on(visible)]
        for start, end, layer in layers + [(*one[:2], Mark.EMENDED if one.modern else Mark.DELETED) for one in emended]:
            for box in paragraph.boxes(start, end):
                paint_mark(painter, box, layer, palette)
        previous: list[QRectF] = []
        for start, end, mark in zip(starts.tolist(), ends.tolist(), marks.tolist(), strict=True):
            # The words of a join share their boxes.
            if mark and (boxes := paragraph.boxes(start, end)) != previous:
                previous = boxes
                for box in boxes:
                    paint_mark(painter, box, Mark(mark), palette)

    def _paint_selection(self, painter: QPainter, paragraph: Paragraph, selection: Span) -> None:
        if selection.start < paragraph.span.end and selection.end > paragraph.span.start:
            painter.setPen(QPen(QColor(colours().accent), 1.6))
            painter.setBrush(tint(colours().accent, 0.13))
            for box in paragraph.boxes(*selection):
                painter.drawRoundedRect(box.adjusted(-2.5, -1, 2.5, 2), 4, 4)

    def _offset_at(self, point: QPointF) -> int:
        galley, y = self.galley, point.y() + self.verticalScrollBar().value()
        number = galley.at_height(y)
        side = int(len(galley.lefts) > 1 and point.x() > galley.lefts[1] - galley.margin / 2)
        paragraph = galley.sides(number)[side]
        return paragraph.offset_at(QPointF(point.x() - galley.lefts[side], y - galley.tops[number]))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        offset = self._offset_at(event.position())
        if event.button() == Qt.MouseButton.LeftButton or offset not in range(*self.text.selected):
            self.text.select_token(offset, extend=bool(event.modifiers() & Modifier.ShiftModifier))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.text.select_token(self._offset_at(event.position()), extend=True)

    def mouseDoubleClickEvent(self, _event: QMouseEvent) -> None:
        self.word_activated.emit()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            offset = self._offset_at(QPointF(event.pos()))
            text, here = self.text, Span(offset, offset + 1)
            is_marked = any(text.marks[word] for word in text.words.overlapping(*here)) or text.editor.between(*here)
            is_told = len(text.words) and (is_marked or remarks(text, here))
            tip = tooltip("\n".join(self._told(text.token_at(offset)))) if is_told else ""
            QToolTip.showText(event.globalPos(), tip, self)
            return True
        return super().viewportEvent(event)

    def event(self, event: QEvent) -> bool:
        """On a number or sign, a figure is typed and does not choose a candidate."""
        is_asking = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride
        if is_asking and self.text.is_on_sign and cast(QKeyEvent, event).text().isdigit():
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        letters = event.text()
        if self.text.selection and (word := self._destination(event.key())) is not None:
            self.text.select(word, extend=bool(event.modifiers() & Modifier.ShiftModifier))
        elif letters.strip() and letters.isprintable() and event.modifiers() != Modifier.ControlModifier:
            self.typed.emit(letters)
        else:
            super().keyPressEvent(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if event.commitString():
            self.typed.emit(event.commitString())

    def inputMethodQuery(self, query: Qt.InputMethodQuery) -> object:
        if query == Qt.InputMethodQuery.ImCursorRectangle and self.text.selection:
            return self._current_box().toRect().translated(0, -self.verticalScrollBar().value())
        return super().inputMethodQuery(query)

    def _destination(self, key: int) -> int | None:
        text, page = self.text, self.verticalScrollBar().pageStep()
        decision = text.editor.decision_on(text.current)
        here = (decision and text.words.overlapping(decision.start, decision.end)) or [text.current]
        words: dict[int, int] = {Key.Key_Left: here[0] - 1, Key.Key_Right: here[-1] + 1}
        if text.is_on_sign and text.selected.start >= text.words.ends[text.current]:
            words[Key.Key_Left] = text.current
        words |= {Key.Key_Home: 0, Key.Key_End: len(text.words)}
        line = self.galley.metrics.line
        steps: dict[int, int] = {Key.Key_Up: -line, Key.Key_Down: line, Key.Key_PageUp: -page, Key.Key_PageDown: page}
        if key not in steps:
            return words.get(key)
        point = self.place_of(text.current) + QPoint(0, steps[key])
        word = int(text.words.ends.searchsorted(self._offset_at(QPointF(point)), "right"))
        return max(word, here[-1] + 1) if steps[key] > 0 else min(word, here[0] - 1)
