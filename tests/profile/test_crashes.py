"""A profile survives crashes, full disks and other programs."""

import errno
import itertools
import os
import shutil
import subprocess
import sys

import pytest

from vard.cli import main
from vard.errors import VardError
from vard.profile.lessons import Lesson, LessonRecord
from vard.profile.profile import Profile
from vard.profile.tables import Table

# Saves a profile, and takes a copy of the folder before each change to it: all that kill -9 could leave.
# At the last rename it is killed in earnest.
SAVE_AND_DIE = """
import os, shutil, signal, sys
from pathlib import Path
from vard.profile.profile import Profile
from vard.profile.tables import Table

folder, copies = map(Path, sys.argv[1:])
profile, copying = Profile.load(folder), False
profile.forget("old")
profile.set_count(Table.WORDS, ("new",), 1)
profile.set_count(Table.VARIANTS, ("newe", "new"), 1)

def copy(event, arguments):
    global copying
    if not copying and event in ("open", "os.rename", "os.remove", "os.rmdir", "os.mkdir"):
        copying = True
        shutil.copytree(folder, copies / str(len(os.listdir(copies))), ignore=shutil.ignore_patterns(".lock"))
        if event == "os.rename" and len(list(folder.glob(".committed/*.*"))) == 1:
            os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
        copying = False

sys.addaudithook(copy)
profile.save()
"""
TEACH_OFTEN = """
import sys
from pathlib import Path
from vard.profile.lessons import Lesson, LessonRecord
from vard.profile.profile import Profile
from vard.profile.tables import Table

profile, who = Profile.load_or_new(Path(sys.argv[1]), blank=True), sys.argv[2]
print(flush=True)
input()
for turn in range(10):
    rows = {Table.WORDS: [(("both",), 1), ((f"{who}{turn}",), 1)]}
    profile.teach(Lesson(LessonRecord(f"{who}{turn}", who, "", "", 2, 0), rows))
    profile.save()
"""


def lesson(word):
    rows = {Table.WORDS: [((word,), 1)], Table.VARIANTS: [((f"{word}e", word), 1)]}
    return Lesson(LessonRecord(word, word, "", "2020-01-01", 1, 1), rows)


@pytest.fixture
def folder(tmp_path):
    profile = Profile.new(blank=True)
    profile.teach(lesson("old"))
    profile.save(tmp_path / "profile")
    return tmp_path / "profile"


def taught(folder):
    profile = Profile.load(folder)
    lessons = [profile.lesson(source).source.id for source in profile.sources]
    return (*profile.table(Table.WORDS), *profile.table(Table.VARIANTS), *lessons)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.name != ".lock"}


def test_a_kill_at_any_moment_of_a_save_leaves_the_old_profile_or_the_new(folder, tmp_path):
    old, new, copies = taught(folder), (("new",), ("newe", "new")), tmp_path / "copies"
    copies.mkdir()
    done = subprocess.run([sys.executable, "-c", SAVE_AND_DIE, folder, copies], capture_output=True)
    assert done.returncode and not done.stderr
    assert taught(folder) == new
    assert {taught(copy) for copy in copies.iterdir()} == {old, new}
    interrupted = next(copies.glob("*/.staging")).parent
    Profile.load(interrupted).save()
    assert not list(interrupted.glob(".staging"))


def test_a_full_disk_at_any_moment_of_a_save_loses_nothing(folder, monkeypatch):
    before, profile = contents(folder), Profile.load(folder)
    profile.teach(lesson("new"))
    for files_that_fit in itertools.count():
        room = iter(range(files_that_fit))

        def fill_up(_descriptor, room=room):
            if next(room, None) is None:
                raise OSError(errno.ENOSPC, "No space left on device")

        monkeypatch.setattr(os, "fsync", fill_up)
        try:
            profile.save()
            break
        except OSError:
            assert contents(folder) == before
            assert profile.modified
    assert files_that_fit > 5
    assert {"old", "new"} < set(taught(folder))


def test_two_processes_that_make_and_teach_one_profile_lose_nothing(tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    command = [sys.executable, "-c", TEACH_OFTEN, tmp_path / "shared"]
    with subprocess.Popen([*command, "a"], **pipes) as one, subprocess.Popen([*command, "b"], **pipes) as other:
        for process in (one, other):
            process.stdout.readline()
        for process in (one, other):
            process.stdin.write(b"\n")
            process.stdin.close()
    profile = Profile.load(tmp_path / "shared")
    assert (len(profile.sources), len(profile.table(Table.WORDS))) == (20, 21)
    assert profile.table(Table.WORDS)["both",] == 20


def test_a_file_edited_by_hand_meanwhile_is_merged(folder):
    profile = Profile.load(folder)
    profile.teach(lesson("new"))
    with (folder / "words.tsv").open("a") as file:
        file.write("Typed\n")
    profile.save()
    assert {("old",), ("new",), ("typed",)} < set(taught(folder))


@pytest.mark.parametrize(
    ("name", "data", "complaint"),
    [
        ("profile.toml", b"format = 99\nlater = true", "newer vard"),
        ("profile.toml", b"format = = 1", "line 1"),
        ("profile.toml", b"", "is missing"),
        ("profile.toml", b"\xff\x00\x80", "profile.toml"),
        ("profile.toml", b"format = 1\n[words]\npattern = '('", "not a regular expression"),
        ("variants.tsv", b"olde\told\tmany", "line 1"),
        ("words.tsv", b"\0\0\0\0\0\0\0\0\0", "words.tsv"),
        ("words.tsv", b"word;count\nold;1", "with tabs between"),
        ("lessons.json", b"[{", "damaged"),
        ("lessons/old.json.gz", b"\x1f\x8b\x08", "damaged"),
    ],
)
def test_a_damaged_or_newer_profile_is_refused_and_left_alone(folder, tmp_path, capsys, name, data, complaint):
    (tmp_path / "words.txt").write_text("word\nother")
    (folder / name).write_bytes(data)
    before = contents(folder)
    assert main(["train", str(folder), "--words", str(tmp_path / "words.txt")]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert complaint in line
    assert contents(folder) == before


def test_a_profile_upgraded_since_it_was_opened_is_not_saved_over(folder):
    profile = Profile.load(folder)
    (folder / "profile.toml").write_text("format = 99")
    before = contents(folder)
    with pytest.raises(VardError, match="newer vard"):
        profile.save()
    assert contents(folder) == before


def test_a_folder_of_other_things_is_not_made_a_profile(folder):
    shutil.rmtree(folder / "lessons")
    (folder / "profile.toml").unlink()
    with pytest.raises(VardError, match="not a profile"):
        Profile.load_or_new(folder)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has other permissions")
@pytest.mark.parametrize("may_write_folder", [True, False])
def test_another_users_lock_does_not_keep_a_reader_out(folder, monkeypatch, may_write_folder):
    (folder / ".lock").touch()
    strangers, access = (folder / ".lock").open(), os.access

    def is_allowed(path, mode):
        if os.path.sameopenfile(strangers.fileno(), descriptor := os.open(path, os.O_RDONLY)) or not may_write_folder:
            return False
        os.close(descriptor)
        return access(path, mode)

    monkeypatch.setattr(os, "access", is_allowed)
    with strangers:
        assert ("old",) in Profile.load(folder).table(Table.WORDS)
    assert not may_write_folder or not (folder / ".lock").exists() or (folder / ".lock").stat().st_mode & 0o002
