import os
import sys

import pytest

from vard.files import files_in, write_atomically


@pytest.fixture
def path(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"old")
    return tmp_path / "a.txt"


def test_a_failed_save_leaves_the_old_file_and_nothing_else(path, monkeypatch):
    def fail(_descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(OSError, match=r"a\.txt"):
        write_atomically(path, b"new")
    assert [file.read_bytes() for file in path.parent.iterdir()] == [b"old"]


def test_a_read_only_file_is_kept(path):
    path.chmod(0o444)
    with pytest.raises(OSError, match="read-only"):
        write_atomically(path, b"new")
    assert path.read_bytes() == b"old"


@pytest.mark.skipif(sys.platform == "win32", reason="uses links and POSIX permissions")
def test_links_and_permissions_are_kept(path):
    path.chmod(0o600)
    (link := path.with_name("link")).symlink_to(path)
    write_atomically(link, b"new")
    assert (link.is_symlink(), path.read_bytes(), path.stat().st_mode & 0o777) == (True, b"new", 0o600)


def test_what_other_programs_keep_beside_the_texts_is_passed_over(path):
    for name in (".DS_Store", "~$a.docx", "Thumbs.db", "vard-changes.tsv"):
        path.with_name(name).touch()
    assert list(files_in([path.parent])) == [path]
