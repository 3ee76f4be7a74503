"""Long work in a process of its own, with its progress and a way to cancel it."""

from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QWidget

from vard.errors import VardError
from vard.gui.background.process import with_progress
from vard.gui.background.tasks import Setting
from vard.gui.background.workbench import Workbench
from vard.gui.session import Session
from vard.gui.widgets import button, column, delay, label, row
from vard.gui.workers import Worker
from vard.progress import Progress

T = TypeVar("T")
_STEPS = 1000


class JobBar(QWidget):
    """Shown only while it works. A job reads the profile from its folder, so the profile is saved first."""

    running_changed = Signal(bool)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.running = False
        self._worker = Worker(self._failed, self)
        self._doing, self._bar = label(role="faint"), QProgressBar(maximum=_STEPS, textVisible=False)
        self._doing.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.cancel = button("Cancel", self._cancel)
        gauge = column(self._doing, self._bar, spacing=3)
        self.setLayout(row(gauge, self.cancel, grow=gauge))
        self._poll = QTimer(self, interval=100)
        self._poll.timeout.connect(self._show_progress)
        self._impatience = delay(self, 1500, self.stop)
        self._rest = delay(self, 30_000, self._worker.stop)  # an idle process should not hold its memory
        self.hide()

    def start(self, task: Callable[[Progress, Setting], T], done: Callable[[T], object]) -> None:
        if self.running:
            self._session.tell("This pane is still at work. Try again when it has finished.")
            return
        session, gauge = self._session, self._worker.gauge

        def begin(_: None) -> None:
            if self.running:
                setting = Setting(session.profile.path, session.options, session.preferences.switches)
                self._worker.submit(with_progress, task, setting).then(finish)

        def finish(result: T) -> None:
            self._set_running(False)
            done(result)

        gauge.doing, gauge.done, gauge.cancelled = "Starting…", 0, False
        self._set_running(True)
        session.ask(Workbench.save_profile).then(begin, self._failed)

    def _set_running(self, running: bool) -> None:
        self.running = running
        self.setVisible(running)
        self.cancel.setEnabled(True)
        self._impatience.stop()
        (self._rest if running else self._poll).stop()
        (self._poll if running else self._rest).start()
        self._show_progress()
        self.running_changed.emit(running)

    def _show_progress(self) -> None:
        gauge = self._worker.gauge
        self._doing.setText("Cancelling…" if gauge.cancelled else gauge.doing)
        self._bar.setValue(round(_STEPS * gauge.done))

    def _cancel(self) -> None:
        self._worker.gauge.cancelled = True
        self.cancel.setEnabled(False)
        self._impatience.start()

    def stop(self) -> None:
        self._worker.stop()
        self._set_running(False)

    def _failed(self, error: BaseException) -> None:
        self._set_running(False)
        if isinstance(error, BrokenProcessPool) and not self._session.engine.is_broken:
            error = VardError("The work stopped before it was finished, perhaps for lack of memory.")
        self._session.fail(error)
