"""How quickly the window starts, opens a 350,000-word book and shows decisions.

python -m benchmarks.window        (on a machine without a display, under xvfb-run)
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication

from benchmarks.data import add_data_option
from benchmarks.driving import fresh_window, press, settle, wait_until
from vard.engine.settings import Ampersand
from vard.gui.background.text_files import Target
from vard.gui.interactive.text_view import TextView
from vard.gui.window import MainWindow

BOOK = "samples/tcp/A21703.xml"
# The real command line, which says when its event loop first has nothing to do with a window on show.
_START = """
import sys, time
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from vard.cli import main
from vard.gui.window import MainWindow

def report():
    print(time.time(), flush=True)
    QApplication.closeAllWindows()

MainWindow.paintEvent = lambda window, event: QTimer.singleShot(0, report)
sys.exit(main([]))
"""


class Watch(QObject):
    """Notes when the text is painted, and the longest gap between the ticks of a quick timer."""

    def __init__(self) -> None:
        super().__init__()
        self.paints = 0
        self.doing = ""
        self.stalls: dict[str, float] = {}
        self._last = time.perf_counter()
        self._timer = QTimer(self, interval=2, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._timer.start()

    def _tick(self) -> None:
        before, self._last = self._last, time.perf_counter()
        self.stalls[self.doing] = max(self.stalls.get(self.doing, 0), self._last - before)

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        self.paints += event.type() == QEvent.Type.Paint
        return False

    def until_painted(self, act: Callable[[], object]) -> float:
        started, paints = time.perf_counter(), self.paints
        act()
        while self.paints == paints:
            QApplication.processEvents()
        return time.perf_counter() - started


def start_up() -> float:
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"XDG_DATA_HOME": home, "HOME": home, "WIN_PD_OVERRIDE_LOCAL_APPDATA": home}
        environment["XDG_CACHE_HOME"] = os.environ.get("XDG_CACHE_HOME", str(Path.home() / ".cache"))
        started = time.time()
        said = subprocess.run([sys.executable, "-c", _START], env=environment, capture_output=True, check=True)
        return float(said.stdout.split()[0]) - started


def pause(seconds: float) -> None:
    end = time.perf_counter() + seconds
    wait_until(lambda: time.perf_counter() > end)


def show(what: str, seconds: list[float], target: float) -> None:
    median, worst = 1000 * statistics.median(seconds), 1000 * max(seconds)
    print(f"{what:44}{median:9,.0f}{worst:9,.0f}{1000 * target:9,.0f}", flush=True)


def work_on_book(window: MainWindow, book: Path, watch: Watch) -> None:
    pane, watch.doing, started = window.interactive, "opening", time.perf_counter()
    pane.open(book)
    wait_until(lambda: pane.current.text)
    view, text = pane.tabs.currentWidget(), pane.current.text
    assert isinstance(view, TextView) and text
    view.viewport().installEventFilter(watch)
    watch.until_painted(view.viewport().update)
    show(f"first page of {len(text.words):,} words", [time.perf_counter() - started], 2)
    wait_until(lambda: text.assessment)
    show("fully analysed", [time.perf_counter() - started], 10)
    settle(window)

    processor: list[float] = []  # of the window's own thread, which other programs' load alters least

    def timed(key: str, then_wait: float) -> float:
        before = time.thread_time()
        seconds = watch.until_painted(lambda: press(window, key))
        processor.append(time.thread_time() - before)
        pause(then_wait)
        return seconds

    watch.doing = "deciding"
    show("a decision, 60 times", [timed("Return", 0.9 if turn % 5 == 0 else 0.12) for turn in range(60)], 0.05)
    show("  its processor time", processor, 0.05)
    watch.doing, times = "all instances", []
    press(window, "F5")  # only instances that are listed can be decided together
    counts = np.bincount(text.opened.key_of[text.pending])
    for key in np.argsort(-counts)[:10].tolist():
        text.select(int(np.argmax(text.pending & (text.opened.key_of == key))))
        pause(0.3)
        text.is_warned = True
        times.append(timed("Ctrl+Return", 0.3))
    show(f"all instances, up to {counts.max():,}", times, 0.2)

    for watch.doing, keys in [
        ("previewing", ["Shift+F9"]),
        ("normalising the whole book", ["F9"]),
        ("undoing and redoing that", ["Ctrl+Z", "Ctrl+Shift+Z"]),
        ("reviewing", ["Ctrl+U", *["Return"] * 5]),
        ("paging side by side", ["F8", *["PgDown"] * 10, "End", "F7"]),
    ]:
        for key in keys:
            press(window, key)
            settle(window)
    watch.doing = "saving"
    text.target = Target(str(window.session.home.folder / "book.xml"))
    press(window, "Ctrl+S")
    settle(window)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_data_option(parser)
    parser.add_argument("--styled", action="store_true", help="in a house style, with American spelling")
    args = parser.parse_args()
    book = args.data / BOOK
    print(f"{'milliseconds':44}{'median':>9}{'worst':>9}{'target':>9}")
    show("window usable, 3 starts", [start_up() for _ in range(3)], 1.5)
    with fresh_window() as window:
        settle(window)
        if args.styled:
            window.session.set_options(spelling="american", ampersand=Ampersand.EXPAND)
        work_on_book(window, book, watch := Watch())
        for doing, seconds in watch.stalls.items():
            show(f"longest stall: {doing}", [seconds], 0.1)
    if hasattr(os, "getloadavg"):
        print(f"load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    main()
