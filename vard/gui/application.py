"""Starting the window."""

import gc
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QTimer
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


def run_window(files: list[Path], profile: Path | None, options: Options) -> int:
    application = QApplication(["vard"])
    application.setDesktopFileName("vard")
    with writable(Home()) as home:
        window = open_window(files, profile, options, home)
        sys.excepthook = lambda _kind, error, _trace: window.session.fail(error)
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would not notice Ctrl+C; the journal keeps the work
        return application.exec()
