"""The Help menu."""

from functools import cached_property
from pathlib import Path

from PySide6.QtWidgets import QMenu, QPlainTextEdit, QWidget

from vard import __version__
from vard.files import write_atomically
from vard.gui import dialogs
from vard.gui.keys_dialog import show_keys
from vard.gui.launcher import install_launcher
from vard.gui.manual_window import TUTORIAL, ManualWindow
from vard.gui.session import Session
from vard.gui.widgets import action, button, column, fill, frame, label, row

_ABOUT = (
    f"vard {__version__} normalises historical spelling and keeps the original.\n\n"
    "It is an independent implementation of the method of VARD 2, and is free software under the MIT licence. "
    "It uses Qt, under the LGPL, and Peter S. Baker's typeface Junicode, under the Open Font Licence."
)


class HelpMenu(QMenu):
    def __init__(self, window: QWidget, session: Session, with_keys: list[QMenu]) -> None:
        super().__init__("&Help", window)
        self._window, self._session = window, session
        entries = [
            action(self, "&Manual and Tutorial", lambda: self.manual.turn_to(TUTORIAL), "Shift+F1"),
            action(self, "&Keys", lambda: show_keys(window, with_keys), "F1"),
            None,
            action(self, "Error &Log", self._show_log),
            action(self, "Add vard to My &Applications", lambda: session.tell(install_launcher())),
            action(self, "About vard", lambda: dialogs.ask(window, _ABOUT, cancel="Close")),
        ]
        fill(self, entries)

    @cached_property
    def manual(self) -> ManualWindow:
        return ManualWindow(self._window)

    def _show_log(self) -> None:
        view = QPlainTextEdit(self._session.log.report(), tabChangesFocus=True)
        view.setAccessibleName("Error log")
        advice = "Send a copy with a report of a fault. It may name your files and quote words: delete any here first."
        said = label(advice, "faint", wrap=True)

        def save() -> None:
            if path := dialogs.Chooser(view, self._session.preferences).new_name("Save a Copy", Path("vard-log.txt")):
                write_atomically(path, view.toPlainText().encode(errors="replace"))

        contents = frame(column(view, row(said, button("Save a Copy…", save), grow=said)))
        dialogs.present(self._window, "Error Log", contents, 760, 480)
