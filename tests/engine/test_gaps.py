import pytest

from vard import Normaliser, formats
from vard.profile.tables import Table

XML = (
    '<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>'
    '<p>the king<gap reason="illegible" extent="1 letter"><desc>•</desc></gap>ome of heauen</p></body></text></TEI>'
)


@pytest.fixture(scope="module")
def english():
    return Normaliser.load()


def filled(normaliser, text, **options):
    return normaliser.normalise(text, fill_gaps=True, **options).text


def test_gaps_are_filled_only_when_asked(english):
    assert english.normalise("a very go•d man").text == "a very go•d man"
    assert filled(english, "a very go•d man", leave="correction") == "a very go•d man"
    (change,) = english.normalise("a very go•d man", fill_gaps=True).changes
    assert (change.modern, change.kind) == ("good", "correction")


def test_context_decides(english):
    assert filled(english, "it i• not i• the house") == "it is not in the house"


def test_the_document_supplies_its_own_names(english):
    assert filled(english, "Then Quorbax came, and Quorbax spake, and •uorbax died.").endswith("and Quorbax died.")


@pytest.mark.parametrize("text", ["• one thing", "the king•••e of heaven", "the x•zqj of it", "the wor[...] of it"])
def test_what_cannot_be_known_is_left(english, text):
    assert filled(english, text, threshold=0) == text


def test_completions_are_always_candidates(english):
    assert {"good", "gold", "go•d"} <= {one.modern for one in english.suggest("go•d")}
    assert "kingdom" in {one.modern for one in english.suggest("king•••e")}


@pytest.mark.parametrize(("format", "mark"), [("vard", 'type="correction"'), ("tei", "</sic><corr ")])
def test_a_correction_is_marked_and_can_be_undone(english, tmp_path, format, mark):
    (path := tmp_path / "a.xml").write_text(XML, "utf-8")
    written = english.normalise_file(path, fill_gaps=True).to_format(format)
    assert mark in written
    assert formats.restore(written.encode(), "a.xml", english.pipeline.markup).decode().strip().endswith(XML)
    path.write_text(written, "utf-8")
    again = english.normalise_file(path)
    assert (again.changes[0].modern, again.changes[0].kind) == ("kingdom", "correction")


def test_a_profile_with_only_lists_offers_its_words():
    blank = Normaliser.blank()
    assert [one.modern for one in blank.suggest("va•er")] == ["va•er"]
    blank.pipeline.knowledge.add(Table.WORDS, "vader")
    assert "vader" in [one.modern for one in blank.suggest("va•er")]
