"""A switch for each convention of plain-text transcriptions."""

from dataclasses import fields

from PySide6.QtWidgets import QWidget

from vard.gui.profile.setting_lists import changed
from vard.gui.session import Session
from vard.gui.widgets import STRETCH, check_box, column, label
from vard.text.conventions import Conventions


class ConventionsPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.boxes = {one.name: check_box(one.metadata["title"]) for one in fields(Conventions)}
        entries = [
            column(self.boxes[one.name], label(one.metadata["example"], "faint", wrap=True), spacing=2)
            for one in fields(Conventions)
        ]
        self.setLayout(column(*entries, STRETCH, spacing=12))
        for box in self.boxes.values():
            box.clicked.connect(self._set)
        session.answers_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        for name, box in self.boxes.items():
            box.setChecked(getattr(self._session.settings.words.conventions, name))

    def _set(self) -> None:
        conventions = Conventions(**{name: box.isChecked() for name, box in self.boxes.items()})
        self._session.change_settings(changed(self._session.settings, "words", conventions=conventions))
