import pytest

from vard.corpus import batch
from vard.pipeline.pipeline import Pipeline
from vard.profile.profile import Profile
from vard.profile.tables import Table


@pytest.fixture
def pipeline():
    """A tiny profile that has never been saved, which workers load in no time."""
    pipeline = Pipeline(Profile.new(blank=True))
    for word in ("i", "have", "love", "and", "us"):
        pipeline.knowledge.add(Table.WORDS, word)
    for old, new in (("haue", "have"), ("loue", "love")):
        pipeline.knowledge.add(Table.VARIANTS, old, new)
    return pipeline


@pytest.fixture
def texts(tmp_path):
    folder = tmp_path / "texts"
    (folder / "more").mkdir(parents=True)
    (folder / "a.txt").write_text("I haue loue")
    (folder / "b.xml").write_text("<p>and I Haue</p>")
    (folder / "more/c.txt").write_text("loue and loue and haue")
    return folder


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def eager_workers(monkeypatch):
    monkeypatch.setattr(batch, "_BYTES_WORTH_A_WORKER", 1)


@pytest.fixture
def contents():
    def read(folder, pattern="*"):
        paths = (path for path in folder.rglob(pattern) if path.is_file() and ".vard-batch" not in path.parts)
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}

    return read
