"""Running one function over many items: here, in worker processes, or on a Dask cluster."""

import gc
import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple, Protocol, TypeVar

from vard.corpus.worker_process import WorkerProcess
from vard.errors import VardError

Item = TypeVar("Item")
Result = TypeVar("Result")

DIED = "its worker process died, perhaps for lack of memory"

_MOST_WORKERS_BY_DEFAULT = 8  # each may take 700 MB
_MOST_DEATHS_IN_A_ROW = 20
_HEARTBEAT = 0.1  # seconds
_CONNECTION_WAIT = 10


class Workers(Protocol):
    def run(
        self, function: Callable[[Item], Result], items: Iterable[Item], heartbeat: Callable[[], None]
    ) -> Iterator[tuple[Item, Result | None]]:
        """Each item with its result as it finishes, or with None if its worker died. `heartbeat` may raise to stop."""


def start(count: int, scheduler: str = "") -> AbstractContextManager[Workers]:
    """So many processes, of which a single one is this one, unless the address of a Dask scheduler is given."""
    return _cluster(scheduler) if scheduler else _processes(count) if count > 1 else nullcontext(_ThisProcess())


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_WORKERS_BY_DEFAULT)


class _ThisProcess:
    def run(
        self, function: Callable[[Item], Result], items: Iterable[Item], heartbeat: Callable[[], None]
    ) -> Iterator[tuple[Item, Result | None]]:
        with _one_blas_thread():
            for item in items:
                yield item, function(item)
                heartbeat()


class _Lanes(NamedTuple):
    """Each lane takes one item at a time, so that it is known which item a dead worker had."""

    lanes: int
    submit: Callable[[int, Callable[[Any], Any], Any], "Future[Any]"]  # given the lane, the function and the item
    death: type[BaseException]

    def run(
        self, function: Callable[[Item], Result], items: Iterable[Item], heartbeat: Callable[[], None]
    ) -> Iterator[tuple[Item, Result | None]]:
        waiting, deaths = iter(items), 0
        running: dict[Future[Result], tuple[int, Item]] = {}

        def feed(lane: int) -> None:
            if (item := next(waiting, None)) is not None:
                running[self.submit(lane, function, item)] = lane, item

        for lane in range(self.lanes):
            feed(lane)
        while running:
            for future in wait(running, _HEARTBEAT, FIRST_COMPLETED).done:
                lane, item = running.pop(future)
                if future.cancelled():
                    raise VardError("the connection to the cluster was lost; run the batch again to finish it")
                died = isinstance(future.exception(), self.death)
                deaths = deaths + 1 if died else 0
                if deaths > _MOST_DEATHS_IN_A_ROW:
                    raise VardError("the worker processes keep dying; try again with --jobs 1")
                result = None if died else future.result()
                feed(lane)
                yield item, result
            heartbeat()


@contextmanager
def collector_paused() -> Iterator[None]:
    """A text makes millions of objects but few cycles, and each search for cycles would walk the whole profile."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _one_blas_thread() -> AbstractContextManager[object]:
    """More would fight with the other workers, and could add up in another order."""
    import_module("numpy")  # only a library that is loaded can be limited
    limit: AbstractContextManager[object] = import_module("threadpoolctl").threadpool_limits(1)
    return limit


@contextmanager
def _processes(count: int) -> Iterator[Workers]:
    workers: dict[int, WorkerProcess] = {}

    def submit(lane: int, function: Callable[[Item], Result], item: Item) -> "Future[Result]":
        if lane in workers:
            with suppress(BrokenExecutor):
                return workers[lane].submit(partial(function, item))
            workers[lane].stop(wait=True)
        workers[lane] = WorkerProcess(_become_worker)
        return workers[lane].submit(partial(function, item))

    try:
        yield _Lanes(count, submit, BrokenExecutor)
    finally:
        for worker in workers.values():
            worker.stop(wait=True)


def _become_worker() -> None:
    os.environ["VECLIB_MAXIMUM_THREADS"] = "1"  # macOS's BLAS, which threadpoolctl cannot reach
    _one_blas_thread()


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise VardError("a cluster needs Dask: pip install distributed") from None
    try:
        client = distributed.Client(address, timeout=_CONNECTION_WAIT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise VardError(f"{address}: no Dask scheduler answers ({error})") from None
    with client:
        executor = client.get_executor(pure=False)
        # Spare lanes keep a queue at the scheduler, and give work to machines that join later.
        lanes = max(4 * sum(client.nthreads().values()), 64)
        try:
            yield _Lanes(lanes, lambda _, function, item: executor.submit(function, item), distributed.KilledWorker)
        finally:
            executor.shutdown(wait=False)
