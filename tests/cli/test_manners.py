"""Help, wrong usage, pipes and consoles."""

import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from vard import __version__
from vard.cli import COMMANDS
from vard.engine.settings import Options
from vard.profile.profile import Profile

VARD = [sys.executable, "-m", "vard"]
windows_only = pytest.mark.skipif(sys.platform != "win32", reason="other systems have no such trouble")


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_and_a_place_in_the_docs(vard, command):
    assert vard(f"{command} --help").out.startswith(f"usage: vard {command}")
    assert command in vard("--help").out
    assert f"vard {command}" in (Path(__file__).parents[2] / "docs/command-line.md").read_text(encoding="utf-8")


def test_version(vard):
    assert vard("--version") == (0, f"vard {__version__}\n", "")


def test_help_imports_nothing_heavy():
    imports = subprocess.run([sys.executable, "-X", "importtime", *VARD[1:], "--help"], capture_output=True, text=True)
    assert "vard.cli.options" in imports.stderr
    assert not any(name in imports.stderr for name in ("numpy", "PySide6", "lxml"))


@pytest.mark.parametrize(
    ("line", "status", "complaint"),
    [
        ("normalise", 2, "required: FILE"),
        ("normalise - --threshold 101", 2, "from 0 to 100"),
        ("normalise - --threshold nan", 2, "not a number"),
        ("normalise - --beta 1/0", 2, "not a number"),
        ("normalise - --beta 0", 2, "above 0"),
        ("normalise - --leave join,nouns", 2, "nouns is not one of"),
        ("normalise - --format pdf", 2, "pdf is not one of"),
        ("normalise - --encoding klingon", 2, "no encoding called"),
        ("normalise - --tokens --format tei", 2, "leave out --format"),
        ("normalise missing.txt", 1, "missing.txt"),
        ("normalise . ", 1, "vard batch"),
        ("normalise - --profile missing", 1, "no such profile"),
        ("normalise - -o missing/out.xml", 1, "out.xml"),
        ("normalsie a.txt", 2, "did you mean vard normalise"),
        ("--threshold 5 batch a b", 2, "command first"),
        ("batch missing out", 1, "missing"),
        ("batch . out", 1, "no files"),
        ("batch a b --jobs 0", 2, "above 0"),
        ("train mine", 2, "something to train from"),
        ("evaluate .", 1, "no files"),
        ("sample .", 1, "no samples"),
        ("import-setup . mine", 1, "not a VARD 2 setup"),
        ("clui s 50 1 in yes out true", 2, "true or false"),
    ],
)
def test_a_mistake_gets_one_line_and_leaves_nothing(vard, line, status, complaint):
    ran = vard(line)
    assert (ran.status, ran.out, ran.err.count("\n")) == (status, "", 1)
    assert complaint in ran.err
    assert not list(Path().iterdir())


def test_the_window_gets_the_files_and_options(vard, monkeypatch):
    calls = []
    monkeypatch.setitem(sys.modules, "vard.gui", SimpleNamespace(run=lambda *given: calls.append(given) or 0))
    Path("a.txt").touch()
    assert vard("a.txt --profile mine --beta 1/2").status == 0
    assert calls == [([Path("a.txt")], Path("mine"), Options(beta=0.5))]


def test_a_missing_library_is_named(vard, monkeypatch):
    def run(*_):
        raise ImportError("libEGL.so.1: cannot open shared object file", name="QtGui", path="PySide6/QtGui.abi3.so")

    monkeypatch.setitem(sys.modules, "vard.gui", SimpleNamespace(run=run))
    ran = vard("")
    assert ran.status == 1
    assert "libEGL.so.1" in ran.err


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_a_missing_display_is_explained(vard, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    assert "no display" in vard("").err


def test_a_closed_pipe_is_no_error():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*VARD, "restore", "-"], **pipes) as process:
        process.stdout.close()
        process.stdin.write(b"haue " * 100_000)
        process.stdin.close()
        assert process.stderr.read() == b""
    assert process.returncode == 0


def test_a_batch_goes_on_when_nobody_reads_its_messages(vard):
    Path("a.txt").write_text("haue")
    Profile.new(blank=True).save(Path("blank"))
    command = [*VARD, "batch", "missing.txt", "a.txt", "out", "--profile", "blank"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process:
        process.stderr.close()
    assert (process.returncode, Path("out/a.txt.xml").exists()) == (1, True)


def test_redirected_output_is_utf8_whatever_the_code_page(vard):
    Path("ȝe.txt").write_text("ȝe haue", encoding="utf-8")
    vard("sample ȝe.txt drawn")
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert "ȝe.txt".encode() in subprocess.run([*VARD, "sample", "drawn"], capture_output=True, env=environment).stdout
    assert "ȝo".encode() in subprocess.run([*VARD, "sample", "ȝo"], capture_output=True, env=environment).stderr


@windows_only
def test_wildcards_are_expanded(vard):
    Path("[old]").mkdir()
    for name in ("a.txt", "b.txt", "c.xml"):
        Path("[old]", name).write_text("haue")
    subprocess.run([*VARD, "batch", r"[old]\*.txt", "out", "--format", "text"], check=True)
    assert sorted(path.name for path in Path("out").glob("*.txt")) == ["a.txt", "b.txt"]


@windows_only
@pytest.mark.parametrize(
    ("line", "held"),
    [
        ("normalise a.txt -o b.txt --profile mine", "b.txt"),
        ("batch a.txt out --profile mine", "out/vard-changes.tsv"),
        ("correct mine haue hive", "mine/variants.tsv"),
    ],
)
def test_a_file_that_is_open_elsewhere_is_named(vard, line, held):
    Path("a.txt").write_text("haue")
    Profile.new(blank=True).save(Path("mine"))
    vard(line)
    with Path(held).open():
        ran = vard(line)
    assert (ran.status, f"{Path(held)}: " in ran.err, "open in another program" in ran.err) == (1, True, True)
    assert vard(line).status == 0


def test_a_text_file_that_is_read_as_a_table_is_not_replaced_by_its_column(vard):
    (table := Path("rows.txt")).write_text(rows := "writer\ttext\nBrowne\tI haue sent the booke\n")
    assert vard("normalise rows.txt --column text -o rows.txt").status == 1
    assert table.read_text() == rows
