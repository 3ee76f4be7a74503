"""A pane of several pages, with their names down the side."""

from collections.abc import Callable

from PySide6.QtWidgets import QLayout, QListWidget, QStackedWidget, QWidget

from vard.gui.theme import serif
from vard.gui.widgets import column, label, row, sidebar, styled


class Sections(QWidget):
    """A page that is given as a function is made when it is first shown."""

    def __init__(self, foot: QWidget, aside: QLayout | None = None) -> None:
        super().__init__()
        self._makers: dict[str, tuple[str, Callable[[], QWidget]]] = {}
        self._pages: dict[str, QWidget] = {}
        self._list, self._stack = styled(QListWidget(), "bare"), QStackedWidget()
        self._list.setAccessibleName("Sections")
        self._list.currentTextChanged.connect(self._show)
        self._title, self._about = label(), label(role="faint", wrap=True)
        self._title.setFont(serif(self.font().pointSizeF() * 2))
        body = column(self._title, self._about, 6, self._stack, foot, margin=18, spacing=6, grow=self._stack)
        self.setLayout(row(sidebar(column(self._list, aside or 0), 14), body, spacing=0))

    def add(self, name: str, about: str, page: QWidget | Callable[[], QWidget]) -> None:
        if isinstance(page, QWidget):
            self._stack.addWidget(page)
        self._makers[name] = about, (lambda: page) if isinstance(page, QWidget) else page
        self._list.addItem(name)
        if self._list.count() == 1:
            self._list.setCurrentRow(0)

    @property
    def names(self) -> list[str]:
        return list(self._makers)

    def turn_to(self, name: str) -> QWidget:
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
