import pytest

from vard import Normaliser
from vard.corpus.study import index


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(index, "cache_folder", lambda: tmp_path / "cache")
    return tmp_path / "cache"


@pytest.fixture(scope="session")
def english():
    return Normaliser.load()


@pytest.fixture
def tiny(pipeline):
    return Normaliser(pipeline.profile)


@pytest.fixture
def write(tmp_path):
    def write(text, name="texts/a.txt"):
        (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return path

    return write
