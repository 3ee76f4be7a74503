"""Asking which columns of a table hold its text."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QTreeWidget, QTreeWidgetItem, QWidget

from vard.formats.tables.columns import Offered
from vard.gui.session import Session
from vard.gui.widgets import STRETCH, button, column, label, row


class ColumnQuestion(QDialog):
    def __init__(
        self, parent: QWidget, about: str, columns: Sequence[Offered], chosen: Sequence[str], may_be_none: bool
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Which Columns Hold the Text?")
        self.list = QTreeWidget()
        self.list.setAccessibleName("Columns")
        self.list.setHeaderLabels(["Column", "For example"])
        self.list.setRootIsDecorated(False)
        self._items = {one.name: QTreeWidgetItem(self.list, [one.name, one.example]) for one in columns}
        ticked = set(chosen) & self._items.keys() or [one.name for one in columns if one.is_running_text][:1]
        for name, item in self._items.items():
            item.setCheckState(0, Qt.CheckState.Checked if name in ticked else Qt.CheckState.Unchecked)
        self.list.setColumnWidth(0, min(self.list.sizeHintForColumn(0) + 40, 260))
        self.read = button("Use These", self.accept, "primary")
        self.read.setDefault(True)
        self.read.setEnabled(may_be_none or bool(ticked))
        self.list.itemChanged.connect(lambda: self.read.setEnabled(may_be_none or bool(self.chosen())))
        said = "Tick the columns to normalise. The choice holds for other tables too, until you change it."
        said += " With none ticked, each table's one column of running text is read." * may_be_none
        buttons = row(STRETCH, button("Cancel", self.reject), self.read)
        self.setLayout(
            column(label(about, "heading", wrap=True), label(said, wrap=True), self.list, buttons, margin=12)
        )
        self.resize(620, 380)

    def chosen(self) -> tuple[str, ...]:
        return tuple(name for name, item in self._items.items() if item.checkState(0) is Qt.CheckState.Checked)


def ask_columns(
    parent: QWidget,
    session: Session,
    about: str,
    columns: Sequence[Offered],
    chosen: Sequence[str] = (),
    *,
    may_be_none: bool = False,
) -> bool:
    """The answer becomes an option of the sitting, so that every pane reads a table alike. Says if there was one."""
    question = ColumnQuestion(parent, about, columns, chosen, may_be_none)
    if is_answered := bool(question.exec()):
        session.set_options(columns=question.chosen())
    question.deleteLater()
    return is_answered
