"""The drop-box's jobs, which run one at a time and are forgotten when they expire."""

import logging
import secrets
import shutil
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from functools import partial
from pathlib import Path
from tempfile import mkdtemp
from time import monotonic
from typing import Any

from vard.api import Normaliser
from vard.corpus.worker_process import WorkerProcess
from vard.corpus.workers import DIED
from vard.errors import VardError
from vard.service.job_process import OUTPUT, TEXTS, Ending, progress_of, run_job
from vard.service.limits import Limits

_HEARTBEAT = 0.1  # seconds


class FullError(VardError):
    """There will be room later."""


class State(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"


@dataclass(eq=False)
class Job:
    folder: Path
    id: str = field(default_factory=lambda: secrets.token_hex(24))  # a secret, which only the sender is told
    state: State = State.QUEUED
    files: int = 0
    progress: tuple[str, float] = ("Waiting for its turn", 0)
    ending: Ending | None = None
    expires: datetime | None = None
    work: Future[None] | None = None
    timer: threading.Timer | None = None
    is_forgotten: bool = False


class DropBox:
    def __init__(self, normaliser: Normaliser, limits: Limits) -> None:
        self._normaliser, self.limits = normaliser, limits
        self._jobs: dict[str, Job] = {}
        self._lock = threading.Lock()
        self._runner = ThreadPoolExecutor(1, "vard-jobs")

    @contextmanager
    def place(self) -> Iterator[Job]:
        """A place in the queue and a private folder, which are given up unless the job is started."""
        with self._lock:
            if sum(job.ending is None for job in self._jobs.values()) >= self.limits.queued_jobs:
                raise FullError(
                    f"the queue is full, at {self.limits.queued_jobs} jobs; try again when one has finished"
                )
            if len(self._jobs) >= self.limits.kept_jobs:
                raise FullError(f"{self.limits.kept_jobs} jobs are being kept; delete one, or wait until one expires")
            job = Job(Path(mkdtemp(prefix="vard-job-")))
            self._jobs[job.id] = job
        try:
            yield job
        finally:
            if not job.work:
                self.forget(job)

    def start(self, job: Job, arguments: dict[str, Any]) -> None:
        """`arguments` are those of `Normaliser.batch`."""
        job.work = self._runner.submit(self._run, job, arguments)

    def find(self, id: str) -> Job | None:
        return self._jobs.get(id)

    def forget(self, job: Job) -> None:
        """Stop it, and delete its files as soon as nothing is writing them."""
        with self._lock:
            self._jobs.pop(job.id, None)
            job.is_forgotten = True
            if job.timer:
                job.timer.cancel()
        if job.work:
            job.work.cancel()
            job.work.add_done_callback(lambda _: _remove(job.folder))
        else:
            _remove(job.folder)

    def close(self) -> None:
        for job in reversed(list(self._jobs.values())):
            self.forget(job)
        self._runner.shutdown()

    def _run(self, job: Job, arguments: dict[str, Any]) -> None:
        job.state, job.progress = State.RUNNING, ("Starting", 0)
        try:
            ending = self._in_a_process(job, arguments)
        except BrokenExecutor:
            ending = Ending(f"The job failed: {DIED}.")
        except Exception:  # a job must not stay in the queue for ever
            logging.getLogger(__name__).exception("A job failed")
            ending = Ending("The job met a fault in vard, which the service has logged.")
        for name in (TEXTS, OUTPUT):
            _remove(job.folder / name)
        with self._lock:
            job.expires = datetime.now(UTC) + timedelta(seconds=self.limits.seconds_kept)
            job.progress, job.ending = (ending.message, 1), ending
            job.state = State.DONE if ending.has_result else State.FAILED
            if not job.is_forgotten:
                job.timer = threading.Timer(self.limits.seconds_kept, self.forget, [job])
                job.timer.daemon = True
                job.timer.start()

    def _in_a_process(self, job: Job, arguments: dict[str, Any]) -> Ending:
        worker, deadline = WorkerProcess(prepare=tuple), monotonic() + self.limits.seconds_to_run
        try:
            running = worker.submit(partial(run_job, self._normaliser, job.folder, arguments))
            while not wait([running], _HEARTBEAT).done:
                if job.is_forgotten or monotonic() > deadline:
                    minutes = self.limits.seconds_to_run / 60
                    return Ending(
                        f"The job was stopped at the limit of {minutes:g} minutes; send fewer files at a time."
                    )
                job.progress = progress_of(job.folder) or job.progress
            return running.result()
        finally:
            worker.stop(wait=True)


def _remove(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
