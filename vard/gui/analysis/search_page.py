"""The old spellings of a modern word."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication

from vard.corpus.study.search import Search, Spelling
from vard.gui.analysis import tasks
from vard.gui.analysis.page import CONFIDENCE, COUNT, FILES, Page
from vard.gui.job_bar import JobBar
from vard.gui.session import Session
from vard.gui.tables import Column, RecordTable
from vard.gui.widgets import button, column, field
from vard.wording import counted

_COLUMNS: list[Column[Spelling]] = [Column("Spelling", lambda one: one.spelling), COUNT, FILES, CONFIDENCE]


class SearchPage(Page):
    def __init__(self, session: Session, job: JobBar) -> None:
        super().__init__(session, job, "A folder or a text to search", "Search")
        self.query = field("A modern word or phrase")
        self.query.setMinimumWidth(self.fontMetrics().horizontalAdvance("0") * 26)
        self.query.returnPressed.connect(self.run.click)
        self.spellings = RecordTable.of(_COLUMNS, "The first search of a corpus reads it all; later ones are quick")
        self.spellings.on_selection(self._show_examples)
        tip = "For the chosen spellings, or for all if none is chosen"
        self.copy_regex = button("Copy as a Regular Expression", partial(self._copy, Search.regex), tip=tip)
        self.copy_cqp = button("Copy as CQP", partial(self._copy, Search.cqp), tip=tip)
        self.arrange([self.query], [self.copy_regex, self.copy_cqp], column(self.spellings))
        self._show_examples()

    def study(self, corpus: Path) -> None:
        self.work(corpus, partial(tasks.find, corpus=corpus, query=self.query.text()), self._present)

    def _present(self, found: Search) -> list[str]:
        self.spellings.empty = "No spelling of it was found"
        self.spellings.rows.show(found.spellings)
        instances = counted(sum(one.count for one in found.spellings), "instance")
        spellings = counted(len(found.spellings), "spelling")
        self.summary.setText(f"{found.query}: {instances} in {spellings}, among {counted(found.words, 'word')}.")
        return found.failures

    def _chosen(self) -> list[Spelling]:
        return self.spellings.selected() or self.spellings.rows.records

    def _show_examples(self) -> None:
        self.examples.rows.show(line for one in self._chosen() for line in one.lines)
        for copy in (self.copy_regex, self.copy_cqp):
            copy.setEnabled(bool(self._chosen()))

    def _copy(self, as_pattern: Callable[[Search], str]) -> None:
        QGuiApplication.clipboard().setText(as_pattern(Search("", self._chosen(), 0, [])))
        self.session.tell(f"Copied a pattern for {counted(len(self._chosen()), 'spelling')}.")
