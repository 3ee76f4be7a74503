"""A folder, typed or chosen."""

import os
from pathlib import Path

from PySide6.QtWidgets import QWidget

from vard.gui.dialogs import Chooser
from vard.gui.preferences import Preferences
from vard.gui.widgets import button, field, row


class FolderField(QWidget):
    def __init__(self, title: str, preferences: Preferences) -> None:
        super().__init__()
        self._title, self._chooser = title, Chooser(self, preferences)
        self.line = field(title)
        self.setLayout(row(self.line, button("Choose…", self.choose), spacing=4))

    @property
    def path(self) -> Path | None:
        typed = self.line.text().strip()
        return Path(os.path.expanduser(typed)) if typed else None  # noqa: PTH111 (pathlib raises on half a name)

    def choose(self) -> None:
        if folder := self._chooser.folder(self._title):
            self.line.setText(str(folder))
            self.line.editingFinished.emit()
