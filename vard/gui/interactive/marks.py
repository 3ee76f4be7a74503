"""How each kind of word is marked. Every mark has its own line as well as its own colour."""

from enum import IntEnum
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QSizePolicy, QWidget

from vard.gui.theme import Colours, colours, tint


class Mark(IntEnum):
    """The first five have the values of the verdicts that they show."""

    PLAIN = 0
    MANUAL = 1
    AUTOMATIC = 2
    KEPT = 3
    VARIANT = 4
    DOUBTFUL = 5
    FOREIGN = 6
    PREVIEW = 7
    EMENDED = 8
    DELETED = 9
    NOTE = 10
    QUERY = 11


_LONGEST_ZIGZAG = 1500
_LEGEND = {
    Mark.VARIANT: "variant",
    Mark.DOUBTFUL: "doubtful",
    Mark.MANUAL: "by hand",
    Mark.AUTOMATIC: "automatic",
    Mark.KEPT: "kept",
    Mark.EMENDED: "emended",
    Mark.NOTE: "note",
    Mark.FOREIGN: "foreign",
}


@lru_cache(maxsize=8)
def _zigzag(colour: str, scale: float) -> QPixmap:
    """Drawn once, since stroking it under every variant takes most of a frame."""
    strip = QPixmap(round(_LONGEST_ZIGZAG * scale), round(4 * scale))
    strip.setDevicePixelRatio(scale)
    strip.fill(Qt.GlobalColor.transparent)
    with QPainter(strip) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(colour), 1.1))
        painter.drawPolyline([QPointF(x, 3.1 if x % 6 else 0.9) for x in range(0, _LONGEST_ZIGZAG + 1, 3)])
    return strip


def paint_mark(painter: QPainter, box: QRectF, mark: Mark, palette: Colours) -> None:
    """Under and behind a word that fills the box."""

    def line(colour: str, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine, drop: float = 0) -> None:
        painter.setPen(QPen(QColor(colour), width, style, Qt.PenCapStyle.FlatCap))
        y = round(box.bottom() + drop) - width / 2
        painter.drawLine(QPointF(box.left(), y), QPointF(box.right(), y))

    match mark:
        case Mark.VARIANT:
            painter.fillRect(box, tint(palette.variant, 0.11))
            strip = _zigzag(palette.variant, scale := painter.device().devicePixelRatioF())
            corner = QPointF(round(box.left()), round(box.bottom()) - 3)
            painter.drawPixmap(corner, strip, QRectF(0, 0, round(box.width() * scale), strip.height()))
        case Mark.DOUBTFUL:
            painter.fillRect(box, tint(palette.doubtful, 0.13))
            line(palette.doubtful, 2, Qt.PenStyle.DotLine)
        case Mark.MANUAL:
            line(palette.manual, 2)
        case Mark.AUTOMATIC:
            line(palette.automatic, 1.5, Qt.PenStyle.DashLine)
        case Mark.KEPT:
            line(palette.faint, 1)
        case Mark.FOREIGN:
            line(palette.faint, 1, drop=-2)
            line(palette.faint, 1, drop=1)
        case Mark.EMENDED | Mark.DELETED:
            wide = box.adjusted(-1, 0, 1, 0)
            painter.fillRect(wide, tint(palette.emended, 0.12))
            painter.setPen(QPen(QColor(palette.emended), 1.5))
            rise = QPointF(0, -4)
            painter.drawPolyline(
                [wide.bottomLeft() + rise, wide.bottomLeft(), wide.bottomRight(), wide.bottomRight() + rise]
            )
            if mark is Mark.DELETED:
                painter.drawLine(wide.bottomLeft(), wide.topRight())
        case Mark.NOTE | Mark.QUERY:
            painter.fillRect(box, tint(palette.note, 0.22))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(palette.error if mark is Mark.QUERY else palette.ink))
            corner = box.topRight() + QPointF(2, -1)
            if mark is Mark.QUERY:
                painter.drawEllipse(corner + QPointF(-2, 2), 3, 3)
            else:
                painter.drawPolygon([corner, corner + QPointF(-6, 0), corner + QPointF(0, 6)])
        case Mark.PREVIEW:
            painter.setPen(QPen(QColor(palette.automatic), 1, Qt.PenStyle.DashLine))
            painter.setBrush(tint(palette.automatic, 0.13))
            painter.drawRoundedRect(box, 3, 3)


class Legend(QWidget):
    _GAP = 14

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Legend: " + ", ".join(_LEGEND.values()))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        return QSize(
            sum(metrics.horizontalAdvance(name) + self._GAP for name in _LEGEND.values()), metrics.height() + 6
        )

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            left = self._GAP / 2
            for mark, name in _LEGEND.items():
                box = QRectF(left, 1, self.fontMetrics().horizontalAdvance(name), self.height() - 3)
                if box.right() > self.width():
                    break
                paint_mark(painter, box, mark, colours())
                painter.setPen(QColor(colours().faint))
                painter.drawText(box.adjusted(-2, 0, 2, -2), Qt.AlignmentFlag.AlignCenter, name)
                left = box.right() + self._GAP
