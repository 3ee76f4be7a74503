import os
import re
import signal
import socket
import subprocess
import sys

import httpx
import pytest

from vard.cli import main, serve


@pytest.fixture(autouse=True)
def no_token(monkeypatch):
    monkeypatch.delenv("VARD_TOKEN", raising=False)


@pytest.fixture
def never_listening(monkeypatch):
    monkeypatch.setattr(socket, "create_server", lambda *_, **__: pytest.fail("it tried to listen"))


@pytest.mark.usefixtures("never_listening")
@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "0", "archive.example"])
def test_it_will_not_listen_elsewhere_without_a_token(host, capsys):
    assert main(["serve", "--host", host]) == 1
    assert "set VARD_TOKEN" in capsys.readouterr().err


@pytest.mark.usefixtures("never_listening")
def test_a_weak_token_is_refused(monkeypatch, capsys):
    monkeypatch.setenv("VARD_TOKEN", "secret")
    assert main(["serve"]) == 1
    assert "16 or more" in capsys.readouterr().err


def test_a_port_in_use(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", "--port", str(taken.getsockname()[1])]) == 1
    assert "try another --port" in capsys.readouterr().err


@pytest.mark.usefixtures("never_listening")
def test_without_the_extra(monkeypatch, capsys):
    monkeypatch.setattr(serve, "find_spec", lambda _: None)
    assert main(["serve"]) == 1
    assert '".[service]"' in capsys.readouterr().err


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_the_command_serves_and_leaves_nothing_when_stopped(tiny, tmp_path, stop):
    tiny.save(tmp_path / "profile")
    (temporary := tmp_path / "temporary").mkdir()
    command = [sys.executable, "-m", "vard", "serve", "--port", "0", "--keep", "2", "--profile", tmp_path / "profile"]
    environment = os.environ | {"TMPDIR": str(temporary), "VARD_TOKEN": "0123456789abcdef"}
    with subprocess.Popen(
        command, env=environment, stderr=subprocess.PIPE, text=True, preexec_fn=_heed_signals
    ) as process:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", process.stderr.readline())[0]
            with httpx.Client(base_url=f"{address}v1", trust_env=False, timeout=60) as client:
                assert client.get("about").status_code == 401
                client.headers["Authorization"] = "Bearer 0123456789abcdef"
                assert client.get("about").json()["limits"]["seconds_kept"] == 120
                assert client.post("jobs", files={"files": ("a.txt", b"haue " * 100_000)}).status_code == 202
            assert list(temporary.iterdir())
            process.send_signal(getattr(signal, stop))
            assert "Traceback" not in process.communicate(timeout=60)[1]
        finally:
            process.kill()
    assert not list(temporary.iterdir())


def _heed_signals():
    """The tests may be running under nohup, or in the background."""
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)
