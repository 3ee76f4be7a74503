"""Files that a release made must open, whole, in every later one. Never remake the fixtures."""

import shutil
from pathlib import Path

import pytest

from vard import Normaliser, formats
from vard.profile.tables import Table

FORMAT_1 = Path(__file__).parent / "fixtures/format-1"


@pytest.mark.parametrize("name", ["letter.txt.xml", "letter.txt.tei.xml"])
def test_tagged_files(name):
    document = Normaliser.blank().pipeline.read(FORMAT_1 / name)
    changes = {(document.original(change), change.modern, change.auto) for change in document.changes()}
    assert len(document.changes()) == 71
    assert {("louing", "loving", True), ("with out", "without", True), ("shalbe", "shall be", True)} <= changes
    assert formats.restore((FORMAT_1 / name).read_bytes(), name, formats.MarkupSettings()).decode() == document.text


def test_profile(tmp_path):
    normaliser = Normaliser.load(shutil.copytree(FORMAT_1 / "profile", tmp_path / "profile"))
    profile = normaliser.pipeline.profile
    assert profile.model is not None
    assert normaliser.normalise("my louing brother", threshold=0).text == "my loving brother"
    assert profile.table(Table.VARIANTS)["louing", "loving"] == 2
    for source in list(profile.sources):
        profile.forget(source)
    assert not any(profile.table(table) for table in Table)
