import gzip
import shutil
from pathlib import Path

import pytest

from vard import Normaliser, VardError
from vard.files import resource
from vard.profile.profile import Profile
from vard.profile.tables import Table


@pytest.fixture
def saved(tmp_path):
    (tmp_path / "pairs.tsv").write_text("vpon\tupon\nhil\thill\n")
    normaliser = Normaliser.blank()
    normaliser.train(tmp_path / "pairs.tsv")
    normaliser.save(tmp_path / "profile")
    return tmp_path / "profile"


def test_training_on_an_edited_or_copied_file_replaces_its_lesson(saved, tmp_path):
    normaliser = Normaliser.load(saved)
    (tmp_path / "pairs.tsv").write_text("vpon\tupon\nwil\twill\n")
    normaliser.train(tmp_path / "pairs.tsv")
    (tmp_path / "copy.tsv").write_text("vpon\tupon\nwil\twill\n")
    normaliser.train(tmp_path / "copy.tsv")
    normaliser.save()
    assert Profile.load(saved).table(Table.VARIANTS) == {("vpon", "upon"): 1, ("wil", "will"): 1}


def test_save_as_carries_the_lessons(saved, tmp_path):
    Profile.load(saved).save(tmp_path / "other")
    other = Profile.load(tmp_path / "other")
    assert other.fingerprint() == Profile.load(saved).fingerprint()
    for source in list(other.sources):
        other.forget(source)
    assert not other.table(Table.VARIANTS)
    assert other.fingerprint() != Profile.load(saved).fingerprint()


def test_a_profile_names_no_path_and_holds_no_unreviewed_passage(tmp_path):
    (tmp_path / "a.xml").write_text(
        '<p>a secret stands far off from <normalised orig="vs" auto="false">us</normalised></p>'
    )
    normaliser = Normaliser.blank()
    normaliser.train(tmp_path / "a.xml")
    normaliser.save(tmp_path / "profile")
    paths = [path for path in (tmp_path / "profile").rglob("*") if path.is_file()]
    held = b"".join(gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes() for path in paths)
    assert b"a.xml" in held
    assert b"secret" not in held
    assert tmp_path.name.encode() not in held


def test_tables_can_be_edited_by_hand(saved):
    (saved / "variants.tsv").write_bytes(b"\xef\xbb\xbforiginal\tmodern\tcount\r\n\r\nQwyk\tquick\r\n")
    assert Normaliser.load(saved).normalise("qwyk", threshold=0).text == "quick"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("variants.tsv", "a\tb\tmany\n", r"variants\.tsv, line 1: the count many"),
        ("words.tsv", '"quoth\nanon\n', r"words\.tsv, line 2: a quotation mark"),
        ("rules.tsv", "a\tb\tsomewhere\t1\n", "the position must be one of"),
        ("profile.toml", "format = 1\n[words]\npattern = '('\n", "not a regular expression"),
        ("profile.toml", "format = 1\n[words]\npatern = 'a'\n", "no setting called patern"),
    ],
)
def test_faults_are_named(saved, name, content, message):
    (saved / name).write_text(content)
    with pytest.raises(VardError, match=message):
        Normaliser.load(saved).normalise("a")


def test_saving_never_takes_over_another_folder(saved, tmp_path):
    for folder in (saved, tmp_path, resource("early-modern-english")):
        with pytest.raises(VardError):
            Profile.new().save(folder)


def test_the_bundled_profiles_are_small():
    assert sum(path.stat().st_size for path in resource("").rglob("*")) < 45_000_000


def test_a_few_decisions_in_another_copy_do_not_replace_a_full_lesson(tmp_path):
    done, begun = tmp_path / "done.xml", tmp_path / "begun.xml"
    tag = '<normalised orig="{}" auto="false">{}</normalised>'.format
    done.write_text(f"<p>{tag('vpon', 'upon')} {tag('hil', 'hill')}</p>")
    begun.write_text(f"<p>{tag('vpon', 'upon')} hil</p>")
    normaliser = Normaliser.blank()
    for path in (done, begun, begun):
        normaliser.train(path)
    assert normaliser.pipeline.profile.table(Table.VARIANTS) == {("vpon", "upon"): 2, ("hil", "hill"): 1}
    normaliser.train(done)
    assert normaliser.pipeline.profile.table(Table.VARIANTS) == {("vpon", "upon"): 1, ("hil", "hill"): 1}


def test_a_model_goes_with_the_last_of_its_lessons(tmp_path):
    folder = tmp_path / "profile"
    shutil.copytree(Path(__file__).parents[1] / "fixtures/format-1/profile", folder)
    profile = Profile.load(folder)
    for source_id in list(profile.sources):
        profile.forget(source_id)
    profile.export(tmp_path / "copy")
    unsaved = profile.fingerprint()
    profile.save()
    for saved in map(Profile.load, (folder, tmp_path / "copy")):
        assert (saved.model, saved.fingerprint()) == (None, unsaved)
