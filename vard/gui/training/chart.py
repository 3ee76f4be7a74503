"""A line chart of precision and recall."""

import math
from collections.abc import Mapping

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from vard.gui.tables import LEFT, RIGHT
from vard.gui.theme import colours
from vard.training.evaluation import Figures

CENTRE = Qt.AlignmentFlag.AlignCenter


def _round_step(extent: float) -> float:
    """A distance between ticks that gives about five of them."""
    size = 10.0 ** math.floor(math.log10(max(extent, 5) / 5))
    return next(size * times for times in (1, 2, 5, 10) if extent / (size * times) <= 6)


class Chart(QWidget):
    """Pointing at it reads off the nearest values."""

    def __init__(self, title: str, across: str) -> None:
        super().__init__(mouseTracking=True)
        self._title, self._across = title, across
        self.points: dict[float, Figures] = {}
        self._marked: float | None = None
        self.setAccessibleName(title)
        self.setMinimumSize(240, 200)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def plot(self, points: Mapping[float, Figures] | Mapping[int, Figures]) -> None:
        self.points = dict(sorted(points.items()))
        self.mark(max(self.points))

    def mark(self, x: float | None) -> None:
        self._marked = x
        self.update()

    @property
    def _area(self) -> QRectF:
        unit = self.fontMetrics().height()
        return QRectF(self.rect()).adjusted(3.2 * unit, 4.2 * unit, -1.6 * unit, -3.4 * unit)

    @property
    def _lowest(self) -> int:
        values = [value for one in self.points.values() if one.made for value in (one.precision, one.recall)]
        return min(int(min(values, default=0) // 10) * 10, 90)

    def _place(self, x: float, y: float) -> QPointF:
        area, widest = self._area, max(*self.points, 1)
        height = (y - self._lowest) / (100 - self._lowest)
        return QPointF(area.left() + area.width() * x / widest, area.bottom() - area.height() * height)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mark(min(self.points, key=lambda x: abs(self._place(x, 0).x() - event.position().x()), default=None))

    def paintEvent(self, _event: QPaintEvent) -> None:
        palette, unit = colours(), self.fontMetrics().height()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(palette.line))
            painter.setBrush(QColor(palette.paper))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
            painter.setPen(QColor(palette.ink))
            painter.drawText(QRectF(unit, 0.6 * unit, self.width(), unit), LEFT, self._title)
            if not self.points:
                painter.setPen(QColor(palette.faint))
                painter.drawText(self.rect(), CENTRE, "Not measured yet")
                return
            self._paint_axes(painter)
            self._paint_line(painter, "precision", QPen(QColor(palette.accent), 2), unit)
            self._paint_line(painter, "recall", QPen(QColor(palette.automatic), 2, Qt.PenStyle.DashLine), 11 * unit)

    def _paint_axes(self, painter: QPainter) -> None:
        palette, unit, area = colours(), self.fontMetrics().height(), self._area
        for y in range(100, self._lowest - 1, -int(_round_step(100 - self._lowest))):
            level = self._place(0, y).y()
            painter.fillRect(QRectF(area.left(), round(level), area.width(), 1), QColor(palette.hover))
            painter.setPen(QColor(palette.faint))
            painter.drawText(QRectF(0, level - unit, area.left() - 6, 2 * unit), RIGHT, f"{y}%")
        for x in range(0, int(max(self.points)) + 1, int(_round_step(max(self.points)))):
            painter.drawText(QRectF(self._place(x, 0).x() - 50, area.bottom() + 6, 100, unit), CENTRE, f"{x:,}")
        across = self._across
        if self._marked is not None:
            painter.fillRect(
                QRectF(self._place(self._marked, 0).x(), area.top(), 1, area.height()), QColor(palette.faint)
            )
            across += f": {self._marked:,.0f}"
        painter.drawText(QRectF(area.left(), area.bottom() + 1.7 * unit, area.width(), unit), CENTRE, across)

    def _paint_line(self, painter: QPainter, name: str, pen: QPen, legend_left: float) -> None:
        unit = self.fontMetrics().height()
        values = {x: getattr(figures, name) for x, figures in self.points.items() if figures.made}
        painter.setPen(pen)
        painter.drawPolyline(QPolygonF([self._place(x, y) for x, y in values.items()]))
        painter.drawLine(QPointF(legend_left, 2.6 * unit), QPointF(legend_left + 1.4 * unit, 2.6 * unit))
        painter.setPen(pen.color())
        if self._marked in values:
            painter.setBrush(pen.color())
            painter.drawEllipse(self._place(self._marked, values[self._marked]), 3.5, 3.5)
            name += f" {values[self._marked]:.1f}%"
        painter.drawText(QRectF(legend_left + 1.8 * unit, 2.1 * unit, 9 * unit, unit), LEFT, name)
