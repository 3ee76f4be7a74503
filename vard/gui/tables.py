"""Tables that sort, copy, and say why they are empty."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar, cast

from PySide6.QtCore import QAbstractTableModel, QEvent, QItemSelectionModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QGuiApplication, QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from vard.gui.theme import colours
from vard.gui.widgets import action, tooltip

Record = TypeVar("Record")
Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
LEFT, RIGHT = (
    side | Qt.AlignmentFlag.AlignVCenter for side in (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight)
)
_ROOT = QModelIndex()
_LONG_CELL = 30
_OWN_KEYS = QKeySequence.StandardKey.Copy, QKeySequence.StandardKey.SelectAll


class Column(NamedTuple, Generic[Record]):
    title: str
    value: Callable[[Record], Any]
    number_format: str = ""  # a column of numbers has one, and is set flush right
    width: int = 0  # in digits; 0 shares out what is left

    def text(self, record: Record) -> str:
        value = self.value(record)
        return "" if value is None else format(value, self.number_format)


class RecordModel(QAbstractTableModel, Generic[Record]):
    def __init__(self, columns: Sequence[Column[Record]]) -> None:
        super().__init__()
        self.columns = columns
        self.records: list[Record] = []
        self._order: tuple[int, Qt.SortOrder] | None = None

    def show(self, records: Iterable[Record]) -> None:
        self.beginResetModel()
        self.records = list(records)
        if self._order:
            sorted_by = self.columns[self._order[0]]
            missing = -1 if sorted_by.number_format else ""
            descending = self._order[1] == Qt.SortOrder.DescendingOrder
            self.records.sort(key=lambda record: sorted_by.value(record) or missing, reverse=descending)
        self.endResetModel()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._order = (column, order) if column >= 0 else None
        self.show(self.records)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.records)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.columns)

    def alignment(self, column: int) -> Qt.AlignmentFlag:
        return RIGHT if self.columns[column].number_format else LEFT

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.DisplayRole:
            return self.columns[index.column()].text(self.records[index.row()])
        if role == Role.ToolTipRole and len(text := self.data(index)) > _LONG_CELL:
            return tooltip(text)
        return self.alignment(index.column()) if role == Role.TextAlignmentRole else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return None
        if role == Role.DisplayRole:
            return self.columns[section].title
        return self.alignment(section) if role == Role.TextAlignmentRole else None


class RecordTable(QTableView, Generic[Record]):
    def __init__(self, model: RecordModel[Record], empty: str = "", *, sortable: bool = True) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.rows, self.empty = model, empty
        self.setModel(model)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(sortable)
        for place, one in enumerate(model.columns):
            header.resizeSection(place, one.width * self.fontMetrics().horizontalAdvance("0") + 18)
            header.setSectionResizeMode(
                place, QHeaderView.ResizeMode.Interactive if one.width else QHeaderView.ResizeMode.Stretch
            )
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.addActions([action(self, "Copy", self.copy), action(self, "Copy the Whole List", self.copy_all)])

    @classmethod
    def of(cls, columns: Sequence[Column[Record]], empty: str = "") -> "RecordTable[Record]":
        return cls(RecordModel(columns), empty)

    def selected(self) -> list[Record]:
        parts = self.selectionModel().selection()
        places = {place for part in parts.toList() for place in range(part.top(), part.bottom() + 1)}
        return [self.rows.records[place] for place in sorted(places)]

    def on_activated(self, callback: Callable[[Record], object]) -> None:
        """On a double-click, or Enter."""
        self.activated.connect(lambda index: callback(self.rows.records[index.row()]))

    def on_selection(self, callback: Callable[[], object]) -> None:
        self.selectionModel().selectionChanged.connect(lambda: callback())
        self.rows.modelReset.connect(lambda: callback())

    def select_only(self, place: int) -> None:
        """Unlike `selectRow`, it takes no notice of a Shift or Ctrl that is held down."""
        flags = QItemSelectionModel.SelectionFlag.ClearAndSelect | QItemSelectionModel.SelectionFlag.Rows
        self.selectionModel().setCurrentIndex(self.rows.index(place, 0), flags)

    def take_focus(self) -> None:
        """With a row selected, so that the keys have somewhere to start."""
        self.setFocus()
        if not self.selectionModel().hasSelection():
            self.select_only(0)

    def fit_height(self, rows: int) -> None:
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        header = self.fontMetrics().height() + 13
        self.horizontalHeader().setFixedHeight(header)
        self.setFixedHeight(header + rows * self.verticalHeader().defaultSectionSize() + 2)

    def copy(self) -> None:
        self._to_clipboard(self.selected())

    def copy_all(self) -> None:
        self._to_clipboard(self.rows.records)

    def _to_clipboard(self, records: list[Record]) -> None:
        lines = ("\t".join(one.text(record) for one in self.rows.columns) for record in records)
        QGuiApplication.clipboard().setText("\n".join(lines))

    def event(self, event: QEvent) -> bool:
        """Copy and Select All mean this table while it has the focus, and not the text."""
        is_asking = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride
        if is_asking and any(map(cast(QKeyEvent, event).matches, _OWN_KEYS)):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows.records:
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(colours().faint))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect().adjusted(20, 0, -20, 0), flags, self.empty)
