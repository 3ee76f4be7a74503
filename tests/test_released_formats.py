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


def test_profile_on_the_english_base(tmp_path):
    """Its model, a 15 MB copy of the bundled one, is not kept here; another of the same version stands in."""
    folder = shutil.copytree(FORMAT_1 / "english-profile", tmp_path / "profile")
    shutil.copy(FORMAT_1 / "profile/model.npz", folder)
    before = {path: path.read_bytes() for path in folder.rglob("*.*") if path.is_file()}
    text = "I haue chamlet and a sarplar; the shire reue will shew Smyth the maner. He drunk it."
    taught = "I have camlet and a sarplar; the sheriff will shew Smyth the manor. He drunk it."
    for is_saved in (False, True):
        normaliser = Normaliser.load(folder)
        profile = normaliser.pipeline.profile
        assert normaliser.normalise(text).text == taught
        assert profile.model.vocabulary.accepts("sarplar")
        assert (profile.settings.engine.always_variant, profile.table(Table.VARIANTS)["tonne", "tun"]) == (("doe",), 1)
        assert all(path.read_bytes() == data for path, data in before.items() if path.exists()) != is_saved
        normaliser.save()
    assert not (folder / "model.npz").exists()
    for source in list(profile.sources):
        profile.forget(source)
    assert set(profile.table(Table.VARIANTS)) == {("drunk", "drunk"), ("tonne", "tun")}
    assert not profile.table(Table.EVIDENCE)
