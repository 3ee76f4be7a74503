"""The list of candidates, each with its key and a bar for its confidence."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from vard.gui.interactive.choices import Choice
from vard.gui.tables import LEFT, RIGHT, Index, Role
from vard.gui.theme import colours, serif
from vard.gui.widgets import styled
from vard.text.decisions import Kind

_CONFIDENCE, _REMARK = Role.UserRole, Role.UserRole + 1
_REMARKS = {None: "as it is", Kind.JOIN: "joined", Kind.SPLIT: "split"}


class CandidateList(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Candidates")
        self.setItemDelegate(_Row(self))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        styled(self, "bare")

    def show_choices(self, choices: list[Choice]) -> None:
        self.clear()
        for choice in choices:
            item = QListWidgetItem(choice.modern, self)
            item.setData(_CONFIDENCE, choice.confidence)
            item.setData(_REMARK, "by hand" if choice.is_own else _REMARKS.get(choice.kind, ""))
        self.setCurrentRow(0)

    def show_completions(self, words: list[str]) -> None:
        self.clear()
        self.addItems(words)


class _Row(QStyledItemDelegate):
    def __init__(self, parent: QListWidget) -> None:
        super().__init__(parent)
        self._font = serif(parent.font().pointSizeF() * 1.5)
        self._line = parent.fontMetrics().height()

    def sizeHint(self, _option: QStyleOptionViewItem, _index: Index) -> QSize:
        return QSize(100, self._line + 12)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        palette, box, unit = colours(), option.rect, self._line
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setBrush(QColor(palette.selection))
            painter.drawRoundedRect(box, 5, 5)
        words = box.adjusted(unit + 14, 0, -6 * unit, 0)
        if (confidence := index.data(_CONFIDENCE)) is not None:
            bar = QRectF(box.right() - 5.6 * unit, box.center().y() - 1, 2.6 * unit, 4)
            for colour, share in ((palette.line, 100), (palette.accent, confidence)):
                painter.setBrush(QColor(colour))
                painter.drawRoundedRect(QRectF(bar.left(), bar.top(), bar.width() * share / 100, bar.height()), 2, 2)
            key = QRect(box.left() + 6, box.center().y() - unit // 2, unit + 1, unit + 1)
            painter.setPen(QColor(palette.line))
            painter.setBrush(QColor(palette.paper))
            painter.drawRoundedRect(QRectF(key).adjusted(0.5, 0.5, -0.5, -0.5), 3, 3)
            painter.setPen(QColor(palette.faint))
            painter.drawText(key, Qt.AlignmentFlag.AlignCenter, str(index.row() + 1))
            painter.drawText(box.adjusted(0, 0, -7, 0), RIGHT, f"{confidence:.0f}%" if confidence >= 0.5 else "<1%")
            after = words.adjusted(QFontMetrics(self._font).horizontalAdvance(index.data()) + 8, 0, 0, 0)
            if after.width() > painter.fontMetrics().horizontalAdvance(index.data(_REMARK)):
                painter.drawText(after, LEFT, index.data(_REMARK))
        painter.setFont(self._font)
        painter.setPen(QColor(palette.ink))
        shown = painter.fontMetrics().elidedText(index.data(), Qt.TextElideMode.ElideRight, words.width())
        painter.drawText(words.translated(0, 1), LEFT, shown)
        painter.restore()
