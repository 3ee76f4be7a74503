from dataclasses import replace
from itertools import product

import pytest

from vard import Normaliser
from vard.profile.tables import Table

STEMS = ["".join(letters) for letters in product("bdfgk", "aeio", "lmr")]


def pairs(path, noun=str.capitalize, old=str):
    """Sentences of a made-up language whose nouns end in -ung."""
    rows = (f"vnd\tund\ndie\tdie\n{old(stem)}ung\t{noun(stem)}ung\n{stem}et\t{stem}et\n.\t.\n\n" for stem in STEMS)
    path.write_text("".join(rows), encoding="utf-8")
    return path


def with_setting(normaliser, capitals):
    profile = normaliser.pipeline.profile
    language = replace(profile.settings.language, capitals=capitals)
    profile.settings = replace(profile.settings, words=replace(profile.settings.words, language=language))
    return normaliser


@pytest.fixture(scope="module")
def taught(tmp_path_factory):
    folder, normaliser = tmp_path_factory.mktemp("capitals"), Normaliser.blank()
    normaliser.train(pairs(folder / "a.tsv"))
    normaliser.save(folder / "profile")
    return folder / "profile"


def test_capitals_reach_words_that_were_never_taught(taught):
    result = Normaliser.load(taught).normalise("vnd die balung balet, vnd die zupfung zupfet. BALUNG")
    assert result.text == "und die Balung balet, und die Zupfung zupfet. BALUNG"
    assert '<normalised orig="balung" auto="true">Balung</normalised>' in result.to_xml()


def test_candidates_have_their_capitals(taught):
    assert Normaliser.load(taught).suggest("balung")[0].modern == "Balung"


def test_a_persons_decision_keeps_its_case(taught, tmp_path):
    (tmp_path / "a.xml").write_text("<t>die <notvariant>balung</notvariant>, die dalung</t>", encoding="utf-8")
    assert Normaliser.load(taught).normalise_file(tmp_path / "a.xml").text == "die balung, die Dalung"


def test_the_setting_and_forgetting_both_end_it(taught):
    assert with_setting(Normaliser.load(taught), "copied").normalise("die balung").text == "die balung"
    normaliser = Normaliser.load(taught)
    for source in list(normaliser.pipeline.profile.sources):
        normaliser.pipeline.profile.forget(source)
    assert not normaliser.pipeline.profile.table(Table.CAPITALS)


def test_an_edition_that_only_lowers_capitals_teaches_none_unless_asked(tmp_path):
    lowering = pairs(tmp_path / "a.tsv", noun=str, old=str.capitalize)
    for setting, expected in (("", "die Balung"), ("learned", "die balung")):
        normaliser = with_setting(Normaliser.blank(), setting)
        normaliser.train(lowering)
        assert normaliser.normalise("die Balung").text == expected


def test_english_goes_on_copying(tmp_path):
    normaliser = Normaliser.load()
    (tmp_path / "a.tsv").write_text("the\tthe\nKinge\tking\nof\tof\nfraunce\tFrance\n\n" * 40, encoding="utf-8")
    normaliser.train(tmp_path / "a.tsv", pairs(tmp_path / "b.tsv"))
    assert normaliser.normalise("to the Kinge of fraunce").text == "to the King of france"
