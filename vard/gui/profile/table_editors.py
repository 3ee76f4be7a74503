"""The dictionary, the known variants and the edit rules."""

from collections.abc import Sequence

from PySide6.QtWidgets import QCheckBox

from vard.engine.fscore.rules import Position, Rule
from vard.errors import VardError
from vard.gui.background import profile_lists
from vard.gui.background.profile_lists import Entry
from vard.gui.profile.list_editor import Field, ListEditor
from vard.gui.session import Session
from vard.gui.tables import Column
from vard.gui.widgets import field, label, row
from vard.gui.workers import Latest, Reply
from vard.profile.tables import Row, Table
from vard.text.spelling import fold


class TableEditor(ListEditor):
    def __init__(self, session: Session, table: Table, fields: Sequence[Field]) -> None:
        more: list[Column[Entry]] = [
            Column("Count", lambda entry: entry.times, ",.0f", 10),
            Column("From", lambda entry: entry.origin, width=13),
        ]
        super().__init__(session, fields, more)
        self._table = table
        self._search = Latest(self._request, self._receive)
        self.only_own = QCheckBox("Only mine")
        self.only_own.toggled.connect(self._search)
        self.top.insertWidget(1, self.only_own)

    def refresh(self) -> None:
        self._search()

    def _request(self) -> Reply[tuple[list[Entry], int]]:
        return self.session.ask(profile_lists.search, self._table, self.search.text(), self.only_own.isChecked())

    def _receive(self, answer: tuple[list[Entry], int]) -> None:
        entries, total = answer
        self.table.rows.show(entries)
        self.total.setText(f"the first {len(entries):,} of {total:,}" if len(entries) < total else f"{total:,} in all")

    def validate(self, row: Row) -> None:
        if any(value and not fold(value) for value in row):
            raise VardError("that has no letters")

    def change(self, removed: list[Row], added: list[Row]) -> None:
        self.session.change_rows(self._table, removed, added)


class RuleEditor(TableEditor):
    def __init__(self, session: Session) -> None:
        positions = [Position.ANYWHERE, *(position for position in Position if position is not Position.ANYWHERE)]
        fields = Field("Old letters", "ie", optional=True), Field("New letters", "y", optional=True)
        super().__init__(session, Table.RULES, [*fields, Field("Position", choices=positions)])
        self._try = Latest(self._request_trial, self._receive_trial)
        self.trial, self.outcome = field("Try the rules on a word", self._try), label(wrap=True)
        self.trial.setFixedWidth(220)
        self.body.addLayout(row(self.trial, self.outcome, spacing=12, grow=self.outcome))

    def validate(self, row: Row) -> None:
        super().validate(row)
        if fold(row[0]) == fold(row[1]):
            raise VardError("the rule would change nothing")
        Rule(row[0], row[1], Position(row[2])).check()

    def _check(self) -> None:
        super()._check()
        self._try()

    def _request_trial(self) -> Reply[list[str]] | None:
        if not (word := self.trial.text().strip()):
            self.outcome.clear()
            return None
        return self.session.ask(profile_lists.try_rules, word[:60], self.draft)

    def _receive_trial(self, found: list[str]) -> None:
        self.outcome.setText("   ·   ".join(found[:4]) or "The rules make no dictionary word of it.")
