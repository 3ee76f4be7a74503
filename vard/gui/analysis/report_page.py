"""The changes to a corpus, the variants left, and each file's rates."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QTabWidget

from vard.corpus.study.report import Entry, FileRates, Report
from vard.corpus.study.report_files import write_report_page, write_report_tables
from vard.files import REPORT_FILE
from vard.gui.analysis import tasks
from vard.gui.analysis.page import CONFIDENCE, COUNT, FILES, Page
from vard.gui.job_bar import JobBar
from vard.gui.session import Session
from vard.gui.tables import Column, RecordTable
from vard.gui.widgets import button, column
from vard.wording import counted

_MOST_EXAMPLES = 200
_UNASKED = "Name a folder or a text, and press Report"
_ORIGINAL: Column[Entry] = Column("Original", lambda entry: entry.original)
_CHANGES: list[Column[Entry]] = [_ORIGINAL, Column("Modern", lambda entry: entry.modern), COUNT, FILES, CONFIDENCE]
_RATES: list[Column[FileRates]] = [
    Column("File", lambda file: file.file),
    Column("Words", lambda file: file.words, ",", 10),
    Column("Changes", lambda file: file.changes, ",", 10),
    Column("Variant words %", lambda file: file.variant_tokens, ".1f", 16),
    Column("Variant types %", lambda file: file.variant_types, ".1f", 16),
    Column("Left %", lambda file: file.variants_left, ".1f", 9),
]


class ReportPage(Page):
    def __init__(self, session: Session, job: JobBar) -> None:
        super().__init__(session, job, "A folder or a text, normalised or not", "Report")
        self._report: Report | None = None
        self.changes, self.doubtful = RecordTable.of(_CHANGES, _UNASKED), RecordTable.of(_CHANGES, _UNASKED)
        self.left, self.files = RecordTable.of([_ORIGINAL, COUNT, FILES], _UNASKED), RecordTable.of(_RATES, _UNASKED)
        self.lists = QTabWidget()
        titles = "Changes", "Likely to Be Wrong", "Variants Left", "Files"
        tables: list[RecordTable[Any]] = [self.changes, self.doubtful, self.left, self.files]
        for title, table in zip(titles, tables, strict=True):
            self.lists.addTab(table, title)
            table.on_selection(self._show_examples)
        self.lists.currentChanged.connect(self._show_examples)
        self.save_page = button("Save as a Web Page…", partial(self._save, write_report_page, REPORT_FILE))
        self.save_tables = button("Save as CSV…", partial(self._save, write_report_tables, "vard-report"))
        self.save_page.setEnabled(False)
        self.save_tables.setEnabled(False)
        self.arrange([], [self.save_page, self.save_tables], column(self.lists))

    def study(self, corpus: Path) -> None:
        self.work(corpus, partial(tasks.report, corpus=corpus), self._present)

    def _present(self, report: Report) -> list[str]:
        self._report = report
        for table, entries in (
            (self.changes, report.changes),
            (self.doubtful, report.doubtful),
            (self.left, report.left),
        ):
            table.empty = "There are none"
            table.rows.show(entries)
        self.files.rows.show(report.files)
        words, changes = sum(file.words for file in report.files), sum(file.changes for file in report.files)
        self.summary.setText(
            f"{counted(len(report.files), 'file')}, {counted(words, 'word')}, {counted(changes, 'change')}."
        )
        self.save_page.setEnabled(True)
        self.save_tables.setEnabled(True)
        return report.failures

    def _show_examples(self) -> None:
        table = self.lists.currentWidget()
        if table is self.files:
            lines = (
                [line for file in self.files.selected() for line in self._report.least_sure[file.file]]
                if self._report
                else []
            )
        else:
            entries = next(one for one in (self.changes, self.doubtful, self.left) if one is table).selected()
            lines = [line for entry in entries[:_MOST_EXAMPLES] for line in entry.lines]
        self.examples.rows.show(lines)

    def _save(self, write: Callable[[Report, Path], list[str]], suggestion: str) -> None:
        if self._report and (path := self.chooser.new_name("Save the Report", Path(suggestion))):
            self.session.files.submit(write, self._report, path).then(
                lambda kept: self.session.tell("; ".join([f"Saved {path.name}", *kept]) + ".")
            )
