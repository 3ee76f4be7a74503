"""Short ways to make the common widgets. None of them takes its text as rich text."""

import html
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QActionGroup, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QSizePolicy,
    QSlider,
    QVBoxLayout,
    QWidget,
)

T = TypeVar("T")
Widget = TypeVar("Widget", bound=QWidget)
Keys = str | QKeySequence.StandardKey
STRETCH = None
Item = QWidget | QLayout | int | None  # a number is a gap, and STRETCH takes up what is left


def styled(widget: Widget, role: str) -> Widget:
    """Give a widget one of the looks in the style sheet."""
    widget.setProperty("role", role)
    if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
        widget.style().polish(widget)
    return widget


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    if wrap:
        made.setMinimumWidth(1)  # or one long word would widen the window
    return styled(made, role)


def button(text: str, pressed: Callable[[], object], role: str = "", tip: str = "") -> QPushButton:
    made = QPushButton(text)
    made.setToolTip(tip)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setAutoDefault(True)  # or Enter would press it only in a dialog
    made.clicked.connect(lambda: pressed())
    return styled(made, role)


def menu_button(text: str, menu: QMenu, role: str = "", tip: str = "") -> QPushButton:
    made = button(text, lambda: None, role, tip)
    made.setMenu(menu)
    return made


def check_box(text: str, checked: bool = False) -> QCheckBox:
    made = QCheckBox(text)
    made.setChecked(checked)
    return made


def combo_box(name: str, items: Iterable[str]) -> QComboBox:
    """A click on it leaves the keyboard with the text."""
    made = QComboBox()
    made.setAccessibleName(name)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.addItems(list(items))
    return made


def slider(name: str, maximum: int, page_step: int) -> QSlider:
    made = QSlider(Qt.Orientation.Horizontal)
    made.setAccessibleName(name)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setMaximum(maximum)
    made.setPageStep(page_step)
    return made


def field(hint: str, changed: Callable[[], object] | None = None) -> QLineEdit:
    made = QLineEdit(placeholderText=hint)
    made.setAccessibleName(hint)
    if changed:
        made.textChanged.connect(lambda: changed())
    return made


def action(owner: QObject, text: str, triggered: Callable[[], object], *keys: Keys) -> QAction:
    made = QAction(text, owner)
    bindings = [QKeySequence.keyBindings(key) if not isinstance(key, str) else [QKeySequence(key)] for key in keys]
    made.setShortcuts(list({key.toString(): key for group in bindings for key in group}.values()))
    made.triggered.connect(lambda: triggered())
    return made


def key_in(widget: QWidget, key: Keys, pressed: Callable[[], object]) -> None:
    """A key that acts only while the widget has the focus."""
    shortcut = QShortcut(QKeySequence(key), widget, pressed)
    shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)  # PySide ignores this as an argument of the constructor


def check_action(owner: QObject, text: str, checked: bool, toggled: Callable[[bool], object], *keys: Keys) -> QAction:
    made: QAction = action(owner, text, lambda: toggled(made.isChecked()), *keys)
    made.setCheckable(True)
    made.setChecked(checked)
    return made


def fill(menu: QMenu, entries: Iterable[QAction | QMenu | None]) -> QMenu:
    """Add actions and submenus, with a separator for each None."""
    for entry in entries:
        if entry is None:
            menu.addSeparator()
        else:
            menu.addAction(entry.menuAction() if isinstance(entry, QMenu) else entry)
    return menu


def choice_menu(
    parent: QWidget, title: str, names: Mapping[T, str], chosen: Callable[[], T], choose: Callable[[T], object]
) -> QMenu:
    """One of several values, ticked."""
    menu, group = QMenu(title, parent), QActionGroup(parent)
    for value, name in names.items():
        menu.addAction(group.addAction(action(parent, name, partial(choose, value))))

    def tick() -> None:
        for one, value in zip(group.actions(), names, strict=True):
            one.setCheckable(True)
            one.setChecked(value == chosen())

    menu.aboutToShow.connect(tick)
    tick()
    return menu


def recent_menu(parent: QWidget, title: str, paths: list[str], choose: Callable[[Path], object]) -> QMenu:
    """It lists the paths as they are when it is shown."""
    menu = QMenu(title, parent, toolTipsVisible=True)

    def refill() -> None:
        menu.clear()
        for path in map(Path, paths):
            menu.addAction(entry := action(menu, literal(path.name), partial(choose, path)))
            entry.setToolTip(tooltip(str(path)))
        if not paths:
            menu.addAction("None Yet").setEnabled(False)

    menu.aboutToShow.connect(refill)
    return menu


def delay(owner: QObject, milliseconds: int, elapsed: Callable[[], object]) -> QTimer:
    """A timer that fires once, that long after it was last started."""
    timer = QTimer(owner, singleShot=True, interval=milliseconds)
    timer.timeout.connect(lambda: elapsed())
    return timer


def _box(layout: QBoxLayout, items: Iterable[Item], margin: int, spacing: int, grow: Item) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for item in items:
        if item is STRETCH:
            layout.addStretch(1)
        elif isinstance(item, int):
            layout.addSpacing(item)
        elif isinstance(item, QWidget):
            layout.addWidget(item, item is grow)
        elif item is not None:
            layout.addLayout(item, item is grow)
    return layout


def row(*items: Item, margin: int = 0, spacing: int = 8, grow: Item = None) -> QBoxLayout:
    return _box(QHBoxLayout(), items, margin, spacing, grow)


def column(*items: Item, margin: int = 0, spacing: int = 8, grow: Item = None) -> QBoxLayout:
    return _box(QVBoxLayout(), items, margin, spacing, grow)


def frame(layout: QLayout, role: str = "") -> QFrame:
    made = QFrame()
    made.setLayout(layout)
    return styled(made, role)


def page(*items: Item) -> QFrame:
    """The contents of a tab."""
    return frame(column(4, *items))


class _Sidebar(QFrame):
    """Its width is asked for afresh, since the style sheet changes what its buttons need."""

    def __init__(self, lines: int) -> None:
        super().__init__()
        self._lines = lines
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint().expandedTo(QSize(self._lines * self.fontMetrics().height(), 0))


def sidebar(layout: QLayout, width: int = 22) -> QFrame:
    """The width is in lines of text."""
    layout.setContentsMargins(14, 16, 14, 16)
    made = _Sidebar(width)
    made.setLayout(layout)
    return styled(made, "side")


def form(*rows: tuple[str, QWidget | QLayout]) -> QFormLayout:
    layout = QFormLayout(horizontalSpacing=16, verticalSpacing=8)
    for title, contents in rows:
        layout.addRow(title, contents)
    return layout


def tooltip(text: str) -> str:
    """Tooltips guess whether they hold markup, so they are given markup that holds only the text."""
    return f"<p style='white-space:pre-wrap'>{html.escape(text)}</p>"


def literal(text: str) -> str:
    """For a menu, tab or button, where & would mark a shortcut."""
    return " ".join(text.split()).replace("&", "&&")
