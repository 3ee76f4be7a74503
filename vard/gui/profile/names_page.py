"""Gathering names with their likely variants, and making an authority list of them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from vard.corpus.study.names import NameGroup, names_table
from vard.errors import VardError
from vard.files import write_atomically
from vard.gui import dialogs
from vard.gui.background import exchanging
from vard.gui.job_bar import JobBar
from vard.gui.profile.setting_lists import changed
from vard.gui.session import Session
from vard.gui.tables import Column, RecordTable
from vard.gui.widgets import STRETCH, button, column, field, label, row
from vard.profile.style import read_authority_list
from vard.text.document import Document
from vard.text.spelling import fold

_EMPTY = "Gather the names of the open text or of a folder, or load a table of them."


class Name(NamedTuple):
    spelling: str
    standard: str
    times: int | None
    is_saved: bool


class NamesPage(QWidget):
    """One row for each spelling. A standard form takes effect once it is in the profile; the rest are suggestions."""

    def __init__(self, session: Session, job: JobBar, open_text: Callable[[], Document | None]) -> None:
        super().__init__()
        self._session, self._job, self._open_text = session, job, open_text
        self._chooser = dialogs.Chooser(self, session.preferences)
        self._gathered: dict[str, Name] = {}
        self.search = field("Search", self._refresh)
        self.from_text = button("Gather from the Open Text", self._gather_text)
        self.from_folder = button("From a Folder…", self._gather_folder)
        columns: list[Column[Name]] = [
            Column("Spelling", lambda one: one.spelling),
            Column("Standard form", lambda one: one.standard),
            Column("Count", lambda one: one.times, ",", 6),
            Column("Status", lambda one: "in the profile" if one.is_saved else "suggested", width=14),
        ]
        self.table = RecordTable.of(columns, _EMPTY)
        self.table.setAccessibleName("Names")
        self.standard = field("Standard form of the selected spellings", self._check)
        self.use = button("Use This Form", self._use, "primary")
        self.accept = button("Accept as Suggested", self._accept)
        self.remove = button("Remove", self._remove)
        self.save_table = button("Save as a Table…", self._save_table)
        self.load_table = button("Load a Table…", self._load_table)
        self.total = label(role="faint")
        self.standard.returnPressed.connect(self.use.click)
        self.table.on_selection(self._take_up)
        self.table.on_activated(lambda _: self.standard.setFocus(Qt.FocusReason.TabFocusReason))
        top = row(self.from_text, self.from_folder, self.search, spacing=4, grow=self.search)
        editing = row(self.standard, self.use, self.accept, self.remove, spacing=4, grow=self.standard)
        foot = row(self.total, STRETCH, self.load_table, self.save_table, spacing=4)
        self.setLayout(column(top, self.table, editing, foot))
        session.answers_changed.connect(self._refresh)
        self._refresh()

    def _names(self) -> list[Name]:
        names = dict(self._gathered)
        for spelling, standard in self._session.settings.style.names.items():
            names[spelling] = Name(spelling, standard, names[spelling].times if spelling in names else None, True)
        return sorted(names.values(), key=lambda one: (fold(one.standard), -(one.times or 0), one.spelling))

    def _refresh(self) -> None:
        names, sought, bar = self._names(), fold(self.search.text()), self.table.verticalScrollBar()
        listed = [one for one in names if sought in fold(f"{one.spelling} {one.standard}")]
        if listed != self.table.rows.records:
            scrolled = bar.value()
            self.table.rows.show(listed)
            bar.setValue(scrolled)
        self.total.setText(f"{sum(one.is_saved for one in names):,} of {len(names):,} spellings are in the profile")
        self.save_table.setEnabled(bool(names))
        self._check()

    def _take_up(self) -> None:
        self.standard.setText(selected[0].standard if (selected := self.table.selected()) else "")
        self._check()

    def _check(self) -> None:
        selected = self.table.selected()
        self.use.setEnabled(bool(selected and self.standard.text().strip()))
        self.accept.setEnabled(any(not one.is_saved for one in selected))
        self.remove.setEnabled(bool(selected))

    def _gather_text(self) -> None:
        if document := self._open_text():
            self._job.start(partial(exchanging.names, source=replace(document.snapshot(), source=None)), self._show)
        else:
            self._session.tell("No text is open. Open one with File ▸ Open, or gather from a folder.")

    def _gather_folder(self) -> None:
        if folder := self._chooser.folder("The Folder of Texts"):
            self._job.start(partial(exchanging.names, source=folder), self._show)

    def _show(self, answer: tuple[list[NameGroup], list[str]]) -> None:
        groups, failures = answer
        self._gathered = {
            spelling: Name(spelling, group.standard, times, False)
            for group in groups
            for spelling, times in group.spellings.items()
        }
        self._refresh()
        if failures:
            dialogs.report(self, "Not Read", "\n".join(failures))
        elif not groups:
            self._session.tell("No names were found.")

    def _save(self, names: dict[str, str]) -> None:
        self._session.change_settings(changed(self._session.settings, "style", names=names))
        self._refresh()

    def _add(self, names: dict[str, str]) -> None:
        self._save(self._session.settings.style.names | names)

    def _use(self) -> None:
        self._add({one.spelling: " ".join(self.standard.text().split()) for one in self.table.selected()})

    def _accept(self) -> None:
        self._add({one.spelling: one.standard for one in self.table.selected()})

    def _remove(self) -> None:
        gone, saved = {one.spelling for one in self.table.selected()}, self._session.settings.style.names
        self._gathered = {spelling: one for spelling, one in self._gathered.items() if spelling not in gone}
        self._save({spelling: form for spelling, form in saved.items() if spelling not in gone})
        if removed := {spelling: form for spelling, form in saved.items() if spelling in gone}:
            self._session.tell("Removed from the profile.", ("Put back", partial(self._add, removed)))

    def _load_table(self) -> None:
        try:
            for path in self._chooser.files("A Table of Spellings and Standard Forms"):
                self._add(dict(read_authority_list(path)))
        except (VardError, OSError) as error:
            self._session.fail(error)

    def _save_table(self) -> None:
        if path := self._chooser.new_name("Save the Names as a Table", Path("names.tsv")):
            groups = [NameGroup(one.standard, {one.spelling: one.times or 0}) for one in self._names()]
            try:
                write_atomically(path, names_table(groups))
            except OSError as error:
                self._session.fail(error)
            else:
                self._session.tell(f"Saved {path.name}.")
