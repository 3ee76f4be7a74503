import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vard import Normaliser, VardError, formats

LETTER = "Sir I haue read the the bookes,\nthis 3 of Iune 1587 & more."
TEI = (
    '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader/><text><body>'
    "<p>Sir I <hi>haue read</hi> the the bookes,</p><p>this 3 of Iune &amp; more.</p></body></text></TEI>"
)


@pytest.fixture(scope="module")
def normaliser():
    return Normaliser.load()


def emended(result, old, new, after=""):
    start = result.document.text.index(after + old) + len(after)
    return result.with_emendation(start, start + len(old), new)


@pytest.mark.parametrize("output_format", ["vard", "tei"])
def test_anything_can_be_changed_put_in_or_left_out_and_is_saved(normaliser, tmp_path, output_format):
    result = emended(normaliser.normalise(LETTER), "", ",", after="Sir")
    for old, new, after in [(" the", "", "the"), (",", ".", "bookes"), ("this", "This", ""), ("1587", "1588", "")]:
        result = emended(result, old, new, after)
    wanted = "Sir, I have read the books.\nThis 3 of June 1588 & more."
    assert result.text == wanted
    result.save(saved := tmp_path / "letter.xml", output_format)
    assert normaliser.normalise_file(saved).text == wanted
    assert normaliser.normalise_file(saved).document.text == LETTER


def test_tei_records_an_emendation_as_sic_and_corr(normaliser):
    xml = emended(normaliser.normalise(LETTER), "1587", "1588").to_format("tei")
    assert "<sic>1587</sic><corr" in xml
    assert ">1588</corr>" in xml


def test_an_emendation_teaches_no_spelling(normaliser, tmp_path):
    emended(normaliser.normalise("my good frobbet came"), "frobbet", "servant").save(saved := tmp_path / "a.xml")
    (taught := Normaliser.load()).train(saved, reviewed=True)
    assert "servant" not in [candidate.modern for candidate in taught.suggest("frobbet")]


@pytest.mark.parametrize(("start", "end"), [(-1, 2), (5, 4), (0, 1000)])
def test_a_stretch_outside_the_text_is_refused(normaliser, start, end):
    with pytest.raises(VardError, match="no stretch"):
        normaliser.normalise(LETTER).with_emendation(start, end, "x")


@settings(max_examples=40)
@given(
    st.sampled_from(["letter.txt", "letter.xml"]),
    st.sampled_from([formats.Format.VARD, formats.Format.TEI]),
    st.lists(
        st.tuples(st.integers(0, 50), st.integers(0, 9), st.text('a<&"?>- ', max_size=4), st.booleans()), max_size=4
    ),
)
def test_emendations_and_notes_come_back_and_leave_the_source_whole(normaliser, tmp_path_factory, name, format, edits):
    (source := tmp_path_factory.mktemp("letter") / name).write_text(TEI if name.endswith("xml") else LETTER)
    result = normaliser.normalise_file(source)
    for start, length, text, is_note in edits:
        start, end = (min(at, len(result.document.text)) for at in (start, start + length))
        if not is_note:
            result = result.with_emendation(start, end, text)
        elif result.document.text[start:end].strip():
            result = result.with_note(start, end, text, query=length > 4)
    result.save(saved := source.with_name("saved.xml"), format)
    reopened = normaliser.normalise_file(saved)
    assert reopened.text.split() == result.text.split()
    assert {note[2:] for note in reopened.notes} == {note[2:] for note in result.notes}
    assert formats.source_of(reopened.document) == source.read_text()


def test_a_note_follows_its_word_when_the_source_changes(normaliser, tmp_path):
    (source := tmp_path / "letter.txt").write_text(LETTER)
    start = LETTER.index("bookes")
    normaliser.normalise_file(source).with_note(start, start + 6, "Which?", query=True).save(
        saved := tmp_path / "a.xml"
    )
    source.write_text("Right worshipfull " + LETTER)
    normaliser.normalise_file(source).save(saved)
    reopened = normaliser.normalise_file(saved)
    assert [(reopened.document.text[one.start : one.end], one.text, one.is_query) for one in reopened.notes] == [
        ("bookes", "Which?", True)
    ]
