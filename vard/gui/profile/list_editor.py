"""A list that can be searched, added to and taken from."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QKeySequence, QShowEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from vard.errors import VardError
from vard.gui.background.profile_lists import Entry
from vard.gui.session import Session
from vard.gui.tables import Column, RecordTable
from vard.gui.widgets import button, column, field, key_in, label, row
from vard.profile.tables import Row


class Field(NamedTuple):
    title: str
    example: str = ""
    choices: Sequence[str] = ()
    optional: bool = False


class ListEditor(QWidget):
    """Subclasses say where the rows come from and what a change does."""

    def __init__(self, session: Session, fields: Sequence[Field], more: Sequence[Column[Entry]] = ()) -> None:
        super().__init__()
        self.session, self._fields = session, fields
        self.search = field("Search", self.refresh)
        self.search.setClearButtonEnabled(True)
        self.total = label(role="faint")
        self.top = row(self.search, self.total, spacing=12, grow=self.search)
        columns = [Column(one.title, partial(_cell, place=place)) for place, one in enumerate(fields)]
        self.table: RecordTable[Entry] = RecordTable.of([*columns, *more], "Nothing here. Add an entry below.")
        self.inputs = [self._input(one) for one in fields]
        self.add = button("Add", lambda: self._enter([]), "primary")
        self.replace = button(
            "Replace", lambda: self._enter(self._selected()), tip="Put this in place of the selected entry"
        )
        self.remove = button("Remove", self._remove)
        self.problem = label(role="error", wrap=True)
        self.body = column(
            self.top, self.table, row(*self.inputs, self.add, self.replace, self.remove, spacing=4), self.problem
        )
        self.setLayout(self.body)
        self.table.on_selection(self._check)
        self.table.on_activated(self._take_up)
        key_in(self.table, QKeySequence.StandardKey.Delete, self._remove)
        session.answers_changed.connect(lambda: self.refresh() if self.isVisible() else None)

    def refresh(self) -> None:
        raise NotImplementedError

    def validate(self, row: Row) -> None:
        """Raise a VardError that says what is wrong with it."""

    def change(self, removed: list[Row], added: list[Row]) -> None:
        raise NotImplementedError

    def showEvent(self, _event: QShowEvent) -> None:
        self.refresh()

    def _input(self, described: Field) -> QLineEdit | QComboBox:
        if described.choices:
            box = QComboBox()
            box.addItems(list(described.choices))
            box.setAccessibleName(described.title)
            box.currentIndexChanged.connect(lambda: self._check())
            return box
        line = field(described.title + (f", such as {described.example}" if described.example else ""), self._check)
        line.returnPressed.connect(lambda: self.add.click())
        return line

    @property
    def draft(self) -> Row | None:
        """What has been typed, if it is complete and valid."""
        return self._typed() if self.add.isEnabled() else None

    def _typed(self) -> Row:
        return tuple(one.text().strip() if isinstance(one, QLineEdit) else one.currentText() for one in self.inputs)

    def _selected(self) -> list[Row]:
        return [entry.row for entry in self.table.selected()]

    def _check(self) -> None:
        typed = list(zip(self._typed(), self._fields, strict=True))
        begun = any(value for value, described in typed if not described.choices)
        self.problem.clear()
        try:
            if begun:
                self.validate(self._typed())
        except VardError as error:
            self.problem.setText(f"{str(error)[:1].upper()}{str(error)[1:]}")
        complete = begun and all(value or described.optional for value, described in typed)
        self.add.setEnabled(complete and not self.problem.text())
        self.replace.setEnabled(self.add.isEnabled() and len(self._selected()) == 1)
        self.remove.setEnabled(bool(self._selected()))

    def _take_up(self, entry: Entry) -> None:
        for one, value in zip(self.inputs, entry.row, strict=True):
            one.setText(value) if isinstance(one, QLineEdit) else one.setCurrentText(value)
        self.inputs[0].setFocus()

    def _enter(self, replaced: list[Row]) -> None:
        self.change(replaced, [self._typed()])
        for one in self.inputs:
            if isinstance(one, QLineEdit):
                one.clear()

    def _remove(self) -> None:
        if removed := self._selected():
            self.change(removed, [])
            said = f"“{' '.join(removed[0])[:60]}”" if len(removed) == 1 else f"{len(removed):,} entries"
            self.session.tell(f"Removed {said}.", ("Put back", partial(self.change, [], removed)))


def _cell(entry: Entry, place: int) -> str:
    return entry.row[place]
