"""The compiler's cache is a convenience, and its loss costs only time."""

import os
import subprocess
import sys

import pytest

MODULE = """
from vard.numerics.compiling import compiled

@compiled
def double(number):
    return 2 * number

print(double(21), len(double.stats.cache_hits))
"""


@pytest.fixture
def run(tmp_path):
    (tmp_path / "doubling.py").write_text(MODULE)

    def output(**environment):
        own = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA")} | environment
        done = subprocess.run(
            [sys.executable, "-B", "doubling.py"], cwd=tmp_path, env=own, capture_output=True, text=True
        )
        assert not done.stderr
        return done.stdout.split()

    return output


def test_a_damaged_cache_is_made_again(run, tmp_path):
    assert run() == ["42", "0"]
    (code,), (index,) = (list(tmp_path.glob(f"__pycache__/*.{suffix}")) for suffix in ("nbc", "nbi"))
    data = code.read_bytes()
    for path, harmed in ((code, data[:500] + bytes(8) + data[508:]), (index, b"\0" * 40)):
        path.write_bytes(harmed)
        assert run() == ["42", "0"]
    assert run() == ["42", "1"]


@pytest.mark.skipif(sys.platform != "linux", reason="the cache's other home is named differently elsewhere")
def test_there_need_be_nowhere_to_keep_a_cache(run, tmp_path):
    (tmp_path / "__pycache__").touch()
    assert run(XDG_CACHE_HOME=str(tmp_path / "doubling.py")) == ["42", "0"]
