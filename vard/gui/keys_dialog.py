"""The list of keys, read from the menus so that it cannot go out of date."""

from collections.abc import Iterator

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from vard.gui.dialogs import present
from vard.gui.tables import Column, RecordModel, RecordTable

_WITHOUT_MENU = [
    ("Accept that candidate", "1 to 9"),
    ("Accept that candidate for all instances", "Ctrl+1 to Ctrl+9"),
    ("Give your own form", "any letter"),
    ("Complete your own form", "Tab, Down"),
    ("Move by word or by line", "arrow keys"),
    ("Return to the text", "Esc"),
    ("Select several words", "Shift+arrow keys"),
]


def _bound(menu: QMenu) -> Iterator[tuple[str, str]]:
    for action in menu.actions():
        if keys := action.shortcuts()[:1]:
            name = action.iconText() if action.iconText() in ("Undo", "Redo") else action.text()
            yield name.replace("&", "").rstrip("…"), keys[0].toString(QKeySequence.SequenceFormat.NativeText)


def show_keys(parent: QWidget, menus: list[QMenu]) -> None:
    columns: list[Column[tuple[str, str]]] = [
        Column("To", lambda key: key[0]),
        Column("Press", lambda key: key[1], width=18),
    ]
    table = RecordTable(RecordModel(columns), sortable=False)
    bound = [key for menu in menus for key in _bound(menu)]
    table.rows.show([*bound[:2], *_WITHOUT_MENU, *bound[2:]])
    present(parent, "Keys", table, 480, 600)
