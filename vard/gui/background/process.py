"""The inside of a worker process."""

import _thread
import ctypes
import signal
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from vard.errors import CancelledError

T = TypeVar("T")
_LONGEST_REPORT = 200


class Gauge(ctypes.Structure):
    """Shared with the window, which reads the progress and sets `cancelled`."""

    _fields_ = (
        ("doing", ctypes.c_wchar * (2 * _LONGEST_REPORT)),
        ("done", ctypes.c_double),
        ("cancelled", ctypes.c_bool),
    )

    def report(self, doing: str, done: float) -> None:
        if self.cancelled:
            raise CancelledError("cancelled")
        self.doing, self.done = doing[:_LONGEST_REPORT], done


@dataclass
class _Residents:
    """What lasts between calls. An executor gives its tasks no other place to find it than their module."""

    gauge: Gauge
    objects: dict[type, Any]
    abandoned: set[int]


_residents = _Residents(Gauge(), {}, set())


def start(gauge: Gauge) -> None:
    _residents.gauge = gauge


def abandon(number: int) -> None:
    """Called in another thread than the work."""
    _residents.abandoned.add(number)
    _thread.interrupt_main()  # ignored outside `unless_abandoned`


def unless_abandoned(number: int, work: Callable[..., T], /, *args: object) -> T:
    """Do work that reports no progress. It is cut short at any point, as by Ctrl-C, if its number is abandoned."""
    before = signal.getsignal(signal.SIGINT)

    def check(*_: object) -> None:
        if number in _residents.abandoned:
            signal.signal(signal.SIGINT, before)  # here too, since this may interrupt the `finally`
            raise CancelledError("cancelled")

    try:
        signal.signal(signal.SIGINT, check)
        check()
        return work(*args)
    finally:
        signal.signal(signal.SIGINT, before)


def on_resident(kind: type, method: Callable[..., T], /, *args: object, **kwargs: object) -> T:
    """Call a method on this process's one object of a class."""
    if kind not in _residents.objects:
        _residents.objects[kind] = kind()
    return method(_residents.objects[kind], *args, **kwargs)


def with_progress(task: Callable[..., T], /, *args: object, **kwargs: object) -> T:
    return task(_residents.gauge.report, *args, **kwargs)
