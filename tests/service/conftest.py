import socket
import tempfile
import threading
import time
from contextlib import ExitStack

import httpx
import pytest

from vard import Normaliser
from vard.pipeline.pipeline import Pipeline
from vard.profile.profile import Profile
from vard.profile.tables import Table
from vard.service import jobs
from vard.service.limits import Limits
from vard.service.server import make_server


class Client(httpx.Client):
    def send_files(self, files, **fields):
        return self.post("/v1/jobs", files=[("files", pair) for pair in files.items()], data=fields)

    def until(self, condition):
        for _ in range(1200):
            if found := condition():
                return found
            time.sleep(0.05)
        pytest.fail("it did not happen in a minute")

    def finished(self, answer):
        assert answer.status_code == 202, answer.text
        place = answer.headers["location"]
        return self.until(lambda: (job := self.get(place).json())["state"] in ("done", "failed") and job)


@pytest.fixture(scope="session")
def english():
    return Normaliser.load()


@pytest.fixture
def tiny():
    """A profile that a job's process loads in no time."""
    pipeline = Pipeline(Profile.new(blank=True))
    for word in ("i", "have", "love"):
        pipeline.knowledge.add(Table.WORDS, word)
    for old, new in (("haue", "have"), ("loue", "love")):
        pipeline.knowledge.add(Table.VARIANTS, old, new)
    return Normaliser(pipeline.profile)


@pytest.fixture
def job_folders(tmp_path, monkeypatch):
    """Where the service keeps its jobs."""
    (folder := tmp_path / "jobs").mkdir()
    monkeypatch.setattr(jobs, "mkdtemp", lambda prefix: tempfile.mkdtemp(prefix=prefix, dir=folder))
    return folder


@pytest.fixture
def serve(tiny, job_folders):
    """Starts a real server on a free port of the loopback address, and gives a client for it."""
    with ExitStack() as stack:

        def start(normaliser=tiny, token="", **limits):
            listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
            server = make_server(normaliser, Limits(**limits), token)
            thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
            thread.start()
            stack.callback(thread.join, 30)
            stack.callback(setattr, server, "should_exit", True)
            address = f"http://127.0.0.1:{listener.getsockname()[1]}"
            return stack.enter_context(Client(base_url=address, timeout=120, trust_env=False))

        yield start
    assert not list(job_folders.iterdir()), "a service that stops leaves no files"


@pytest.fixture
def held(monkeypatch):
    """Jobs do not begin their work until this event is set."""
    released, run = threading.Event(), jobs.DropBox._in_a_process

    def when_released(box, job, arguments):
        for _ in range(600):
            if released.wait(0.05) or job.is_forgotten:
                break
        return run(box, job, arguments)

    monkeypatch.setattr(jobs.DropBox, "_in_a_process", when_released)
    return released
