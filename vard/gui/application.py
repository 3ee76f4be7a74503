"""Starting the window."""

import gc
import signal
import sys
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from vard.engine.settings import Options
from vard.gui.preferences import Home, writable
from vard.gui.session import Session
from vard.gui.window import MainWindow


def _favour_the_window() -> None:
    # The threads that talk to the workers must hand the interpreter back quickly.
    sys.setswitchinterval(0.0005)
    # A full collection goes through every decision of a book, which takes longer than a frame.
    gc.set_threshold(5000, 2, 2000)


def open_window(files: list[Path], profile: Path | None, options: Options, home: Home) -> MainWindow:
    _favour_the_window()
    session = Session(home, options)
    session.start(profile)  # first, so that the engine starts while the window is built
    window = MainWindow(session)
    window.show()
    QTimer.singleShot(0, window, lambda: window.begin(files))
    return window


class Application(QApplication):
    """Finder sends the files to open as events, where other systems give them as arguments."""

    def __init__(self) -> None:
        self._window: MainWindow | None = None
        self._early: list[Path] = []
        super().__init__(["vard"])
        self.setDesktopFileName("vard")

    def show_window(self, files: list[Path], profile: Path | None, options: Options, home: Home) -> MainWindow:
        self._early += files
        self._window = open_window(self._early, profile, options, home)
        return self._window

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent):
            return super().event(event)
        if event.file() not in sys.orig_argv:  # macOS sends the arguments too, even the name of the script
            if window := self._window:
                QTimer.singleShot(0, window, partial(window.interactive.open, Path(event.file())))
            else:
                self._early.append(Path(event.file()))
        return True


def run_window(files: list[Path], profile: Path | None, options: Options) -> int:
    application = Application()
    with writable(Home()) as home:
        window = application.show_window(files, profile, options, home)
        sys.excepthook = lambda _kind, error, _trace: window.session.fail(error)
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would not notice Ctrl+C; the journal keeps the work
        return application.exec()
