"""Starting the window."""

import gc
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from vard.engine.settings import Options
from vard.gui.preferences import Home
from vard.gui.session import Session
from vard.gui.window import MainWindow


def open_window(files: list[Path], profile: Path | None, options: Options, home: Home) -> MainWindow:
    session = Session(home, options)
    session.start(profile)  # first, so that the workers start while the window is built
    window = MainWindow(session)
    window.show()
    gc.freeze()  # each full collection would otherwise go through all that the imports made
    QTimer.singleShot(0, window, lambda: window.begin(files))
    return window


def run_window(files: list[Path], profile: Path | None, options: Options) -> int:
    application = QApplication(["vard"])
    application.setDesktopFileName("vard")
    window = open_window(files, profile, options, Home())
    sys.excepthook = lambda _kind, error, _trace: window.session.fail(error)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would not notice Ctrl+C, and the journal keeps the work
    return application.exec()
