"""Batches in other processes, and what happens when those die."""

import multiprocessing
import os
import shutil
import signal
import subprocess
import sys
import time
from importlib.resources import files

import psutil
import pytest
from lxml import etree

from vard.corpus.batch import Batch, Outcome, run_batch
from vard.errors import CancelledError
from vard.pipeline.pipeline import Pipeline
from vard.profile.profile import Profile

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals and limits")


@pytest.fixture
def many_texts(tmp_path):
    folder = tmp_path / "many"
    folder.mkdir()
    for number in range(40):
        (folder / f"{number}.txt").write_text("I haue loue and " * (1000 + number))
    return folder


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def test_the_output_is_the_same_for_any_number_of_jobs(texts, tmp_path, eager_workers, contents):
    shutil.copytree(str(files("vard.resources") / "samples"), texts / "samples")
    pipeline, workers_seen = Pipeline(Profile.new()), []
    for jobs in (1, 2):
        batch = Batch((texts,), tmp_path / str(jobs), jobs=jobs)
        run_batch(pipeline, batch, on_file=lambda _: workers_seen.append(len(multiprocessing.active_children())))
    assert set(workers_seen) == {0, 2}
    assert b"<normalised" in (tmp_path / "2/samples/letter.txt.xml").read_bytes()
    assert contents(tmp_path / "1") == contents(tmp_path / "2")


def test_a_dead_worker_costs_one_file(pipeline, many_texts, out, eager_workers):
    finished = []

    def kill_the_workers(file):
        finished.append(file)
        if len(finished) == 1:
            for worker in multiprocessing.active_children():
                worker.kill()

    result = run_batch(pipeline, Batch((many_texts,), out, jobs=2), on_file=kill_the_workers)
    assert 1 <= len(result.failures) <= 2
    assert all("worker process died" in failure for failure in result.failures)
    assert sum(file.changes > 0 for file in result.files) >= 38, "the workers have the unsaved teaching"
    assert not run_batch(pipeline, Batch((many_texts,), out, jobs=1)).failures


def test_cancelling_ends_the_workers(pipeline, texts, out, eager_workers):
    def cancel(_doing, _done):
        if multiprocessing.active_children():
            raise CancelledError

    with pytest.raises(CancelledError):
        run_batch(pipeline, Batch((texts,), out, jobs=2), cancel)
    assert not multiprocessing.active_children()


@pytest.fixture
def command(pipeline, many_texts, out, tmp_path):
    pipeline.profile.save(tmp_path / "profile")
    return [sys.executable, "-m", "vard", "batch", many_texts, out, "--profile", tmp_path / "profile"]


def assert_whole_and_resumable(pipeline, many_texts, out):
    for path in out.iterdir():
        assert path.name == ".vard-batch" or etree.parse(path)
    result = run_batch(pipeline, Batch((many_texts,), out, jobs=1))
    assert not result.failures
    assert not list(out.rglob("*.vard-partial"))
    return {file.outcome for file in result.files}


@pytest.mark.parametrize("how", ["kill -9", pytest.param("Ctrl-C", marks=posix_only)])
def test_a_stopped_batch_leaves_no_half_file_and_no_worker(pipeline, many_texts, out, command, how):
    with subprocess.Popen([*command, "--jobs", "2"], stderr=subprocess.PIPE, start_new_session=True) as process:
        wait_until(lambda: any(out.glob("*.xml")))
        assert len(psutil.Process(process.pid).children(recursive=True)) >= 2
        if how == "Ctrl-C":
            os.killpg(process.pid, signal.SIGINT)
        else:
            process.kill()
        # The workers share this pipe, so it closes only when they have all gone.
        said = process.communicate(timeout=120)[1]
    if how == "Ctrl-C":
        assert (process.returncode, said) == (130, b"vard: interrupted\n")
    assert assert_whole_and_resumable(pipeline, many_texts, out) == {Outcome.WRITTEN, Outcome.UP_TO_DATE}


@posix_only
def test_a_write_that_fails_midway_leaves_no_half_file(pipeline, many_texts, out, command):
    import resource

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

    done = subprocess.run([*command, "--jobs", "1"], capture_output=True, text=True, preexec_fn=limit_file_size)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    assert not list(out.glob("*.xml"))
    assert not run_batch(pipeline, Batch((many_texts,), out, jobs=1)).failures


def test_a_cluster_finishes_though_a_worker_is_killed(pipeline, many_texts, tmp_path, contents):
    distributed = pytest.importorskip("distributed")
    settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "local_directory": tmp_path / "dask"}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **settings) as cluster:
        victims = [cluster.workers[0].pid]

        def kill_a_worker(_file):
            if victims:
                psutil.Process(victims.pop()).kill()

        batch = Batch((many_texts,), tmp_path / "cluster", scheduler=cluster.scheduler_address)
        assert not run_batch(pipeline, batch, on_file=kill_a_worker).failures
    run_batch(pipeline, Batch((many_texts,), tmp_path / "local", jobs=1))
    assert contents(tmp_path / "cluster") == contents(tmp_path / "local")
