"""Working the window from a script, in a home folder of its own."""

import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from vard.engine.settings import Options
from vard.gui.application import open_window
from vard.gui.job_bar import JobBar
from vard.gui.preferences import Home
from vard.gui.window import MainWindow

_PATIENCE = 600  # seconds


@contextmanager
def fresh_window(*, first_start: bool = False) -> Iterator[MainWindow]:
    application = QApplication.instance() or QApplication(["vard"])
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder))
        if not first_start:
            home.preferences.write_text('{"welcomed": true}')
        window = open_window([], None, Options(), home)
        window.resize(1280, 720)
        window.activateWindow()
        application.processEvents()
        yield window
        for text in window.interactive.tabs.texts:
            text.history.setClean()
        window.close()


def wait_until(condition: Callable[[], object]) -> None:
    """In a real event loop, which lets the workers' threads run."""
    loop, timer, deadline = QEventLoop(), QTimer(interval=5), time.monotonic() + _PATIENCE
    timer.timeout.connect(lambda: loop.quit() if condition() or time.monotonic() > deadline else None)
    timer.start()
    loop.exec()
    timer.stop()
    if time.monotonic() > deadline:
        raise TimeoutError("the window did not get there")


def settle(window: MainWindow) -> None:
    def is_idle() -> bool:
        session, text = window.session, window.interactive.current.text
        working = session.engine.busy or session.files.busy or any(job.running for job in window.findChildren(JobBar))
        return not (working or window.interactive.opener.underway) and (text is None or text.is_settled)

    wait_until(is_idle)


def press(window: MainWindow, key: str) -> None:
    combination = QKeySequence(key)[0]  # type: ignore[index]
    QTest.keyClick(window.focusWidget(), combination.key(), combination.keyboardModifiers())
