import pytest

from vard import Normaliser


@pytest.fixture(scope="session")
def english():
    return Normaliser.load()


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
