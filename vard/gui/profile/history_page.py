"""What the profile has learned, source by source."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from vard.gui import dialogs
from vard.gui.background import profile_lists, tasks
from vard.gui.background.profile_lists import Entry
from vard.gui.background.workbench import ProfileState, Workbench
from vard.gui.job_bar import JobBar
from vard.gui.session import Session
from vard.gui.tables import Column, RecordTable
from vard.gui.widgets import STRETCH, button, column, row
from vard.gui.workers import Latest, Reply
from vard.profile.lessons import LessonRecord

_SOURCES: list[Column[LessonRecord]] = [
    Column("Learned from", lambda source: source.name),
    Column("Date", lambda source: source.date, width=11),
    Column("Words", lambda source: source.confirmed, ",", 8),
    Column("Changes", lambda source: source.changed, ",", 9),
]
_TAUGHT: list[Column[Entry]] = [
    Column("Entry", lambda entry: entry.row[0]),
    Column("Added to", lambda entry: entry.origin, width=14),
    Column("Count", lambda entry: entry.times, ",.0f", 7),
]


class HistoryPage(QWidget):
    def __init__(self, session: Session, job: JobBar) -> None:
        super().__init__()
        self._session, self._job = session, job
        self.sources = RecordTable.of(_SOURCES, "Nothing has been learned yet. Every decision that you make will be.")
        self.taught = RecordTable.of(_TAUGHT, "Select a source to see what it taught.")
        self.forget = button("Forget This LessonRecord…", self._forget)
        self._fetch = Latest(self._request, self.taught.rows.show)
        self.setLayout(column(row(self.sources, self.taught, spacing=12), row(self.forget, STRETCH)))
        self.sources.on_selection(self._fetch)
        session.profile_changed.connect(self._refresh)

    def showEvent(self, _event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if self.isVisible() and set(self._session.profile.sources) != set(self.sources.rows.records):
            self.sources.rows.show(reversed(self._session.profile.sources))
        self._fetch()

    def _request(self) -> Reply[list[Entry]] | None:
        selected = self.sources.selected() if self.isVisible() else []
        self.forget.setEnabled(len(selected) == 1)
        if not selected:
            self.taught.rows.show([])
        return self._session.ask(profile_lists.taught_by, selected[0].id) if selected else None

    def _forget(self) -> None:
        source = self.sources.selected()[0]
        if dialogs.ask(self, f"Take back all that the profile learned from {source.name}?", "Forget"):
            self._session.ask(Workbench.forget, source.id).then(self._forgotten)

    def _forgotten(self, state: ProfileState) -> None:
        self._session.use_profile(state)
        if any(source.fitted for source in state.sources):
            self._job.start(tasks.refit, lambda _: self._session.reload_profile())
