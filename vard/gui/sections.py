"""A pane of several pages, with their names down the side."""

from collections.abc import Callable, Collection

from PySide6.QtWidgets import QLayout, QListWidget, QStackedWidget, QWidget

from vard.gui.theme import serif
from vard.gui.widgets import check_box, column, label, row, sidebar, styled


class Sections(QWidget):
    """A page that is given as a function is made when it is first shown. Advanced ones come last, on request."""

    def __init__(self, foot: QWidget, aside: QLayout | None = None, advanced: Collection[str] = ()) -> None:
        super().__init__()
        self._makers: dict[str, tuple[str, Callable[[], QWidget]]] = {}
        self._pages: dict[str, QWidget] = {}
        self._list, self._stack = styled(QListWidget(), "bare"), QStackedWidget()
        self._advanced, self.show_advanced = advanced, check_box("Advanced")
        self.show_advanced.setToolTip("Patterns, edit rules and markup")
        self.show_advanced.toggled.connect(self._reveal)
        self._list.setAccessibleName("Sections")
        self._list.currentTextChanged.connect(self._show)
        self._title, self._about = label(), label(role="faint", wrap=True)
        self._title.setFont(serif(self.font().pointSizeF() * 2))
        body = column(self._title, self._about, 6, self._stack, foot, margin=18, spacing=6, grow=self._stack)
        self.setLayout(
            row(sidebar(column(self._list, self.show_advanced if advanced else 0, aside or 0), 14), body, spacing=0)
        )

    def add(self, name: str, about: str, page: QWidget | Callable[[], QWidget]) -> None:
        if isinstance(page, QWidget):
            self._stack.addWidget(page)
        self._makers[name] = about, (lambda: page) if isinstance(page, QWidget) else page
        self._list.insertItem(self.names.index(name), name)
        self._reveal()
        if self._list.count() == 1:
            self._list.setCurrentRow(0)

    @property
    def names(self) -> list[str]:
        return sorted(self._makers, key=self._advanced.__contains__)

    def _reveal(self) -> None:
        for place, name in enumerate(self.names):
            self._list.setRowHidden(place, name in self._advanced and not self.show_advanced.isChecked())
        if self._list.isRowHidden(self._list.currentRow()):
            self._list.setCurrentRow(0)

    def turn_to(self, name: str) -> QWidget:
        if name in self._advanced:
            self.show_advanced.setChecked(True)
        self._list.setCurrentRow(self.names.index(name))
        return self._pages[name]

    def _show(self, name: str) -> None:
        about, make = self._makers[name]
        if name not in self._pages:
            self._pages[name] = make()
            self._stack.addWidget(self._pages[name])
        self._title.setText(name)
        self._about.setText(about)
        self._stack.setCurrentWidget(self._pages[name])
