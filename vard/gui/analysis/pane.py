"""The Analysis pane, put together."""

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QWidget

from vard.gui.analysis.phrases_page import PhrasesPage
from vard.gui.analysis.report_page import ReportPage
from vard.gui.analysis.rules_page import RulesPage
from vard.gui.analysis.search_page import SearchPage
from vard.gui.dialogs import paths_in
from vard.gui.job_bar import JobBar
from vard.gui.sections import Sections
from vard.gui.session import Session
from vard.gui.widgets import column


class AnalysisPane(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.job = JobBar(session)
        self.report, self.search = ReportPage(session, self.job), SearchPage(session, self.job)
        self.phrases, self.rules = PhrasesPage(session, self.job), RulesPage(session, self.job)
        self._pages = self.report, self.search, self.phrases, self.rules
        # One corpus is studied in several ways, so it is named once.
        for page in self._pages:
            page.corpus.line.textChanged.connect(self._name_corpus)
        self.sections = Sections(foot=self.job)
        self.sections.add("Report", "See what normalising changes, and what it leaves.", lambda: self.report)
        self.sections.add("Search", "Find every old spelling of a modern word.", lambda: self.search)
        self.sections.add("Phrases", "List the words that keep together.", lambda: self.phrases)
        self.sections.add("Rules", "Count the edits between old and modern spellings.", lambda: self.rules)
        self.setLayout(column(self.sections))

    def _name_corpus(self, name: str) -> None:
        for page in self._pages:
            if page.corpus.line.text() != name:
                page.corpus.line.setText(name)

    def take_drop(self, contents: QMimeData) -> None:
        self.report.use(paths_in(contents))
