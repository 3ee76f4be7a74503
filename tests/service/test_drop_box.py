import io
import multiprocessing
import zipfile

import pytest

from vard.cli import main

ONE = {"a.txt": b"I haue loue"}


def contents(client, job):
    with zipfile.ZipFile(io.BytesIO(client.get(f"/v1/jobs/{job['id']}/result").content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_a_zip_comes_back_as_the_command_lines_batch(serve, english, tmp_path):
    files = {"a.txt": "I haue more loue then thou".encode("utf-16"), "more/é.xml": b"<p>my selfe</p>"}
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
        archive.extractall(tmp_path / "in")
    client = serve(english)
    job = client.finished(client.send_files({"in.zip": data.getvalue()}, format="vard,tsv", leave="join"))
    assert (job["state"], job["files"], job["progress"]) == ("done", 2, 1)
    main(["batch", str(tmp_path / "in"), str(out := tmp_path / "out"), "--format", "vard,tsv", "--leave", "join"])
    written = {path.relative_to(out).as_posix(): path for path in out.rglob("*") if path.is_file()}
    assert contents(client, job) == {name: path.read_bytes() for name, path in written.items() if name[0] != "."}


def test_a_bad_file_is_named_as_its_sender_knows_it(serve, job_folders):
    client = serve()
    job = client.finished(client.send_files(ONE | {"b.xml": b"<p>haue"}, format="text"))
    assert [failure.split(":")[0] for failure in job["failures"]] == ["b.xml"]
    assert contents(client, job)["a.txt"] == b"I have love"
    assert job_folders.name.encode() not in b"".join(contents(client, job).values())
    job = client.finished(client.send_files({"a.pdf": b"%PDF-1.4"}))
    assert (job["state"], "a PDF file" in job["failures"][0]) == ("failed", True)
    assert client.get(f"/v1/jobs/{job['id']}/result").status_code == 409


def test_a_text_cannot_draw_in_a_file_of_the_servers(serve, tmp_path):
    (private := tmp_path / "private.txt").write_text("withheld")
    entity = f'<!DOCTYPE p [<!ENTITY e SYSTEM "{private.as_uri()}">]><p>haue &e;</p>'
    included = f'<p xmlns:i="http://www.w3.org/2001/XInclude"><i:include href="{private.as_uri()}" parse="text"/></p>'
    client = serve()
    job = client.finished(client.send_files({"a.xml": entity.encode(), "b.xml": included.encode()}, format="vard,text"))
    assert b"withheld" not in str(job).encode() + b"".join(contents(client, job).values())


@pytest.mark.parametrize(
    ("files", "fields", "status", "cause"),
    [
        ({"../a.txt": b""}, {}, 422, "outside"),
        ({"a.zip": b"haue"}, {}, 422, "not a zip"),
        ({"a.txt": b"a" * 101}, {}, 413, "limit"),
        (ONE, {"format": "pdf"}, 422, "format: "),
        (ONE, {"encoding": "runes"}, 422, "encoding: "),
        (ONE, {"output": "elsewhere"}, 422, "output: "),
    ],
)
def test_a_refused_job_leaves_nothing(serve, job_folders, files, fields, status, cause):
    answer = serve(unpacked_bytes=100).send_files(files, **fields)
    assert (answer.status_code, cause in answer.json()["detail"]) == (status, True)
    assert not list(job_folders.iterdir())


def test_the_queue_is_limited_and_a_deleted_job_frees_its_place(serve, held, job_folders):
    client = serve(queued_jobs=2, kept_jobs=2)
    first, second, third = (client.send_files(ONE) for _ in range(3))
    assert (second.json()["state"], third.status_code, "queue is full" in third.text) == ("queued", 429, True)
    assert client.get(second.headers["location"] + "/result").status_code == 409
    for answer in (second, first):
        assert client.delete(answer.headers["location"]).status_code == 204
    client.until(lambda: not list(job_folders.iterdir()))
    held.set()
    assert [client.finished(client.send_files(ONE))["state"] for _ in range(2)] == ["done"] * 2
    assert "being kept" in client.send_files(ONE).text


def test_a_job_is_private_and_expires(serve, held, job_folders):
    client = serve(seconds_kept=0.1)
    place = client.send_files(ONE).headers["location"]
    assert client.get("/v1/jobs").status_code == 405
    for other in (place[:-1], f"/v1/jobs/{next(job_folders.iterdir()).name}"):
        answers = client.get(other), client.get(f"{other}/result"), client.delete(other)
        assert [answer.status_code for answer in answers] == [404] * 3
    assert client.get(place).status_code == 200
    held.set()
    client.until(lambda: not list(job_folders.iterdir()))
    assert client.get(place).status_code == 404


def test_a_job_that_runs_too_long_is_stopped(serve):
    client = serve(seconds_to_run=0)
    job = client.finished(client.send_files({"a.txt": b"haue loue " * 100_000}))
    assert (job["state"], "stopped at the limit" in job["message"]) == ("failed", True)


def test_the_service_outlives_a_jobs_process(serve):
    client, before = serve(), set(multiprocessing.active_children())
    answer = client.send_files({"a.txt": b"haue loue " * 100_000})
    client.until(lambda: set(multiprocessing.active_children()) - before).pop().kill()
    assert "died" in client.finished(answer)["message"]
    assert client.finished(client.send_files(ONE))["state"] == "done"
