"""One worker process that ignores Ctrl-C and never outlives its parent. Batches and the window both use it."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

T = TypeVar("T")
START_METHOD = "spawn"  # the same on every system, and safe beside threads


class WorkerProcess:
    """It starts with the first call, runs `prepare`, and then takes the calls in order.

    It holds one end of a pipe, its lifeline, and exits when the other end closes, as that does even under kill -9.
    """

    def __init__(self, prepare: Callable[[], object], on_message: Callable[[Any], object] | None = None) -> None:
        context = multiprocessing.get_context(START_METHOD)
        self._their_end, self._lifeline = context.Pipe(duplex=False)
        self._executor = ProcessPoolExecutor(1, context, _begin, (self._their_end, prepare, on_message))

    def submit(self, call: Callable[[], T]) -> "Future[T]":
        """Raises BrokenProcessPool if the process has died."""
        with _interrupts_held():
            return self._executor.submit(call)

    def send(self, message: object) -> None:
        """Have `on_message` called in another thread of the process, even while it is at work."""
        with suppress(OSError):  # the process has died
            self._lifeline.send(message)

    def stop(self, *, wait: bool) -> None:
        """End it at once, whatever it is doing."""
        self._lifeline.close()
        self._executor.shutdown(wait=wait, cancel_futures=True)
        self._their_end.close()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A new process inherits this, so Ctrl-C cannot catch it before it is ready."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _begin(lifeline: "Connection", prepare: Callable[[], object], on_message: Callable[[Any], object] | None) -> None:
    def listen() -> None:
        with suppress(EOFError, OSError):
            while True:
                message = lifeline.recv()
                if on_message:
                    on_message(message)
        for child in multiprocessing.active_children():
            child.terminate()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=listen, daemon=True).start()
    prepare()
