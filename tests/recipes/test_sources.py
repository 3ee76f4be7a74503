import re
import shutil
import tomllib

import pytest

from recipes import notices
from recipes.__main__ import DATASETS, MODELS, PROFILES, RESOURCES, TARGETS, main
from recipes.folders import PROJECT
from recipes.sources import Clones, read_sources
from recipes.tagging import build as tagger
from vard.errors import VardError

SOURCES = read_sources()


def test_the_listed_commit_is_downloaded_once(publish, tmp_path):
    source = publish("book", {"a.txt": "first", "b.txt": "second", "c.txt": "third"}, excluded=("c.txt",))
    publish("book", {"a.txt": "revised"})
    clones = Clones(tmp_path / "clones", download=True)
    assert dict(clones.read(source, "*.txt")) == {"a.txt": b"first", "b.txt": b"second"}
    (tmp_path / "public").rename(tmp_path / "gone")
    assert clones.read(source)["a.txt"] == b"first"


def test_a_failed_download_can_be_tried_again(publish, tmp_path):
    source, clones = publish("book", {"a.txt": "first"}), Clones(tmp_path / "clones", download=True)
    (tmp_path / "public").rename(tmp_path / "gone")
    with pytest.raises(VardError, match="owner/book"):
        clones.read(source)
    (tmp_path / "gone").rename(tmp_path / "public")
    assert clones.read(source)["a.txt"] == b"first"


@pytest.mark.parametrize("place", ["book", "book.git", "owner/book", "owner+book", "owner+book/copy"])
@pytest.mark.parametrize("options", [[], ["--bare"]])
def test_a_folder_of_clones_is_read(publish, git, tmp_path, place, options):
    source = publish("book", {"a.txt": "first"})
    git(tmp_path, "clone", *options, source.repository, f"clones/{place}")
    assert dict(Clones(tmp_path / "clones").read(source)) == {"a.txt": b"first"}


def test_what_is_missing_is_named(publish, tmp_path):
    source, clones = publish("book", {"a.txt": "first"}), Clones(tmp_path / "public")
    with pytest.raises(VardError, match=r"has no b\.txt"):
        clones.read(source, "b.txt")
    with pytest.raises(VardError, match=r"no clone of .*other with commit 1111"):
        clones.read(publish("other", {"a.txt": "first"}, commit="1" * 40))
    with pytest.raises(VardError, match="no listed commit"):
        clones.read(SOURCES["pulter"])


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_the_command_names_a_missing_clone(tmp_path):
    with pytest.raises(SystemExit, match="has no clone of https://"):
        main(["--clones", str(tmp_path), "--data", str(tmp_path / "data"), "--out", str(tmp_path / "out")])
    assert list(tmp_path.iterdir()) == []


def test_every_source_is_pinned_and_used_or_says_why_not():
    used = {
        (name, target)
        for data in DATASETS
        for target in TARGETS
        if data.is_for(target, SOURCES)
        for name in data.sources
    }
    for name, source in SOURCES.items():
        if source.unverified:
            assert source.used_for == ("benchmarks",)
        else:
            assert re.fullmatch("[0-9a-f]{40}", source.commit), name
            assert {target for user, target in used if user == name} == set(source.used_for), name


def test_no_model_learns_from_texts_for_scoring_or_under_other_terms():
    for dataset in DATASETS:
        if any(dataset.is_for(model, SOURCES) for model in MODELS):
            assert "/dev/" not in dataset.path
            assert not any("-NC" in SOURCES[name].licence for name in dataset.sources)


@pytest.mark.parametrize("profile", PROFILES)
def test_a_bundled_profile_carries_its_notice_and_licences(profile):
    used = {name: source for name, source in SOURCES.items() if profile in source.used_for}
    folder, preface = RESOURCES / profile, PROFILES[profile].preface.read_text(encoding="utf-8")
    assert (folder / notices.NOTICE_FILE).read_text(encoding="utf-8") == notices.notice(preface, used)
    required = {folder / file for name, source in used.items() if (file := notices.licence_name(name, source))}
    assert required == set(folder.glob(notices.LICENCE_PATTERN))

    project = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    packaged = {path for pattern in project["license-files"] for path in PROJECT.glob(pattern)}
    assert required | {folder / notices.NOTICE_FILE} <= packaged
    binding = {source.licence for source in used.values() if not re.search("CC0|public domain", source.licence)}
    assert binding <= set(project["license"].split(" AND "))


def test_the_bundled_tagger_carries_its_notice_and_settings_and_is_small():
    used = {name: source for name, source in SOURCES.items() if tagger.NAME in source.used_for}
    folder = RESOURCES / "early-modern-english/annotation"
    expected = notices.notice(tagger.PREFACE.read_text(encoding="utf-8"), used)
    assert (folder / notices.NOTICE_FILE).read_text(encoding="utf-8") == expected
    assert (folder / "settings.toml").read_bytes() == (tagger.FOLDER / "settings.toml").read_bytes()
    assert (folder / "tagger.npz").stat().st_size < 10_000_000
    assert {"data/F-1h4.xml", "data/F-oth.xml"} <= set(used["folio-plays-to-tag"].excluded)
