"""Work done in other processes, so that the interpreter's lock never holds up the window."""

import multiprocessing
from collections.abc import Callable
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import Any, Generic, ParamSpec, TypeVar

from PySide6.QtCore import QEventLoop, QObject, Qt, Signal

from vard.corpus.worker_process import WorkerProcess
from vard.gui.background import process

P = ParamSpec("P")
T = TypeVar("T")
Failure = Callable[[BaseException], object]


class Reply(Generic[T]):
    """An answer to come. Its callbacks run in the window's thread, in the order of the requests."""

    def __init__(self, failed: Failure) -> None:
        self._done: Callable[[T], object] = lambda _: None
        self._failed = failed
        self._finally: Callable[[], object] = lambda: None

    def then(self, done: Callable[[T], object], failed: Failure | None = None) -> "Reply[T]":
        self._done, self._failed = done, failed or self._failed
        return self

    def at_end(self, callback: Callable[[], object]) -> None:
        self._finally = callback

    def deliver(self, future: "Future[T]") -> None:
        try:
            if error := future.exception():
                self._failed(error)
            else:
                self._done(future.result())
        finally:
            self._finally()


class Worker(QObject):
    """One process that does what it is asked, in order. It starts when first needed."""

    idle = Signal()
    _answered = Signal()

    def __init__(self, failed: Failure, parent: QObject, *, restarts: bool = True) -> None:
        super().__init__(parent)
        self._failed, self._restarts = failed, restarts
        self.gauge: process.Gauge = multiprocessing.RawValue(process.Gauge)
        self.is_broken = False
        self._running: WorkerProcess | None = None
        self._awaited: list[tuple[Future[Any], Reply[Any]]] = []
        self._answered.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self._awaited)

    def submit(self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Reply[T]:
        """The arguments are pickled later, in another thread, so they must not be changed afterwards."""
        if self._running is None:
            self._running = WorkerProcess(partial(process.start, self.gauge), process.abandon)
        try:
            future = self._running.submit(partial(function, *args, **kwargs))
        except BrokenProcessPool as error:
            if self._restarts:
                self._running = None
                return self.submit(function, *args, **kwargs)
            future = Future()
            future.set_exception(error)
        reply: Reply[T] = Reply(self._failed)
        self._awaited.append((future, reply))
        future.add_done_callback(lambda _: self._answered.emit())
        return reply

    def _deliver(self) -> None:
        while self._awaited and self._awaited[0][0].done():
            future, reply = self._awaited.pop(0)
            self.is_broken = isinstance(future.exception(), BrokenProcessPool)
            reply.deliver(future)
        if not self._awaited:
            self.idle.emit()

    def abandon(self, number: int) -> None:
        """Cut short whatever runs under `process.unless_abandoned` with this number, now or later."""
        if self._running and self.busy:
            self._running.send(number)

    def finish(self) -> None:
        """Wait for every answer. The window goes on painting but takes no input."""
        loop = QEventLoop()
        self.idle.connect(loop.quit)
        while self.busy:
            loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)

    def stop(self) -> None:
        """End the process at once, and drop what was awaited. Every save is atomic, so nothing is left half done."""
        self._awaited.clear()
        if self._running:
            self._running.stop(wait=False)
            self._running = None


class Latest(Generic[T]):
    """Asks again only after the answer has come, so that fast typing or a dragged slider builds no backlog."""

    def __init__(self, request: Callable[[], Reply[T] | None], receive: Callable[[T], object]) -> None:
        self._request, self._receive = request, receive
        self.waiting = False
        self.outdated = False  # asked for again since the awaited answer was requested

    def __call__(self, *_: object) -> None:
        self.outdated = self.waiting
        if not self.waiting and (reply := self._request()):
            self.waiting = True
            reply.then(self._receive).at_end(self._ended)

    def _ended(self) -> None:
        self.waiting = False
        if self.outdated:
            self()
