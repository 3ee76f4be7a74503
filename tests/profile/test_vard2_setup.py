import pytest
import regex

from vard.engine.settings import Options, Ranker, Rewrite
from vard.errors import VardError
from vard.pipeline.pipeline import Pipeline
from vard.profile.java_patterns import from_java, replacement_from_java
from vard.profile.profile import Profile
from vard.profile.tables import Table
from vard.profile.vard2_setup import import_setup

SETUP = {
    "options.txt": "setup_name\tletters\ntraining_folder\t/lists\nencoding\tCp1252\nannotator_id\tab\nfont\tSerif\n",
    "text_to_ignore.txt": "<[^>]*>\n\\[[^\\]]*\\]\n\\u3008.*?\\u3009\n(unclosed\n",
    "entities.txt": "&amp;\t&\n&yogh;\tȝ\n",
    "alwaysrules.txt": "ſ\ts\n^vv(.)\tw$1\n",
    "variant_overrides.txt": "bee\n",
    "nonvariant_overrides.txt": "[xvi]+j?\n",
    "languages.txt": "Latin\tignore\nScots\tprocess\n",
    "annotations.txt": "normalised_tag\treg2\njoin_tag\tjoin\n",
    "notes.doc": "",
    "lists/words.txt": "have\t9000\t\nhaue\t1\t\nzemblanity\t2\nKinloss\t1\t#\nbroken\tmany\n",
    "lists/variants.txt": "loue\n*\tlouse\t1\t\nyeere\n*\tyore\t2\t#\nqqwhatte\n*\twhat\t0\n",
    "lists/rules.txt": "cion\ttion\tEnd\t#\n\te\tEnd\t\nk\t\tAnywhere\nx\ty\tSomewhere\n",
    "lists/weights.txt": "KV:\t30000.0\t1000.0\t20000.0\nED:\t4.0E4\t90000\t10000\n",
}


@pytest.fixture(scope="module")
def setup(tmp_path_factory):
    folder = tmp_path_factory.mktemp("setup")
    (folder / "lists").mkdir()
    for name, text in SETUP.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def imported(setup):
    profile = Profile.new()
    return profile, import_setup(setup, profile)


def test_settings_are_carried_over(imported):
    markup, engine = imported[0].settings.markup, imported[0].settings.engine
    assert (markup.annotator, markup.encoding, markup.entities) == ("ab", "cp1252", {"&yogh;": "ȝ"})
    assert markup.tags["normalised_tag"] == "reg2"
    assert engine.rewrites == (Rewrite("^vv(.)", r"w\g<1>"),)
    assert (engine.always_variant, engine.never_variant[-1]) == (("bee",), "[xvi]+j?")
    assert engine.processed_languages == ("Scots",)


def test_ignored_text_stays_ignored_but_an_open_bracket_hides_nothing(imported):
    document = Pipeline(imported[0]).document("a [note] w[i]th 〈this〉 {b} [c <d> e [f]")
    assert document.words.forms == ["a", "w[i]th", "b", "c", "e"]


def test_what_is_not_carried_over_is_said(imported):
    places = [line.partition(":")[0] for line in imported[1].not_carried]
    assert places == [
        "options.txt, line 5",
        "text_to_ignore.txt, line 4",
        "lists/words.txt, line 5",
        "stock words that are known as old spellings (haue)",
        "lists/rules.txt, line 4",
        "notes.doc",
    ]


@pytest.mark.parametrize("ranker", Ranker)
def test_the_users_entries_outweigh_the_base_and_stock_entries_do_not(imported, ranker):
    pipeline = Pipeline(imported[0], Options(threshold=0, ranker=ranker))
    document = pipeline.document("I haue loue this yeere, Kinloss zemblanity")
    pipeline.apply(document)
    assert document.modern_text() == "I have love this yore, Kinloss zemblanity"
    assert "what" in [candidate.modern for candidate in pipeline.suggest("qqwhatte")]


def test_rules_may_have_an_empty_side(imported):
    assert set(imported[0].table(Table.RULES)) == {("cion", "tion", "end"), ("", "e", "end"), ("k", "", "anywhere")}


def test_weights_do_not_swamp_the_base(imported):
    scores = imported[0].table(Table.SCORES)
    assert (scores["known variants", "true positives"], scores["edit distance", "false positives"]) == (300, 900)


def test_a_blank_profile_takes_everything_and_takes_it_once(setup, tmp_path):
    profile = Profile.load_or_new(tmp_path, blank=True)
    for _ in range(2):
        import_setup(setup, profile)
        profile.save()
        profile = Profile.load(tmp_path)
    assert profile.table(Table.WORDS)["have",] == 9000
    assert profile.table(Table.VARIANTS)["loue", "louse"] == 1
    assert len(profile.settings.engine.rewrites) == 1
    profile.forget(*profile.sources)
    assert not any(map(profile.table, Table))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_saved_on_windows_read_the_same(setup, tmp_path, encoding):
    (tmp_path / "lists").mkdir()
    for name, text in SETUP.items():
        (tmp_path / name).write_text(text, encoding=encoding, newline="\r\n")
    clean, saved = Profile.new(blank=True), Profile.new(blank=True)
    assert import_setup(setup, clean) == import_setup(tmp_path, saved)
    assert clean.fingerprint() == saved.fingerprint()


def test_another_folder_is_refused(tmp_path):
    with pytest.raises(VardError, match="not a VARD 2 setup"):
        import_setup(tmp_path, Profile.new())


@pytest.mark.parametrize(
    ("java", "matches", "fails"),
    [(r"\Qa.b\E", "a.b", "axb"), (r"\x{17f}\z", "ſ", "s"), ("[a-z&&[^e]]", "d", "e"), (r"(?<x>.)\k<x>", "ee", "ea")],
)
def test_java_patterns(java, matches, fails):
    assert regex.fullmatch(from_java(java), matches)
    assert not regex.fullmatch(from_java(java), fails)


def test_java_replacements():
    assert regex.sub("(a)", replacement_from_java(r"$1\$\\"), "a") == "a$\\"


def test_a_real_setup_is_carried_over_whole(corpora):
    profile = Profile.new()
    assert import_setup(corpora / "samples/vard2/setup", profile).not_carried == []
    assert profile.table(Table.VARIANTS)["accknowledgemt", "acknowledgement"] == 1
