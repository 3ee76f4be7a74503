import shutil
import subprocess

import pytest

from recipes.sources import Source


@pytest.fixture
def git():
    if not shutil.which("git"):
        pytest.skip("needs git")

    def run(folder, *arguments):
        settings = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
        command = ["git", *settings, "-C", folder, *arguments]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()

    return run


@pytest.fixture
def publish(tmp_path, git):
    """Commit files to a repository in the folder `public`, and give a source that lists them."""

    def publish(name, files, **fields):
        folder = tmp_path / "public/owner" / name
        folder.mkdir(parents=True, exist_ok=True)
        git(folder, "init")
        for path, text in files.items():
            (folder / path).write_bytes(text.encode())
        git(folder, "add", ".")
        git(folder, "commit", "-m", "Add texts")
        listed = {"commit": git(folder, "rev-parse", "HEAD"), "paths": tuple(files), "used_for": ("test",)} | fields
        return Source(name, folder.as_uri(), "CC0-1.0", "Its makers", **listed)

    return publish
