import pytest

from vard import Normaliser

VERSE = "<l>The sunne and moone haue runne theyr course, and lefte vs heere in darkenesse to mourne{}</l>"
MODERN = (
    "Lytton’s use of this image, which she returns to in several later poems, recalls the sermon on Sheeles’s death."
)
OLD = "The kinges answere vnto the commons, and howe they tooke it."


def modern_text(tmp_path, *notes):
    body = "".join(VERSE.format(f"<note>{note}</note>") for note in notes)
    (tmp_path / "a.xml").write_text(f"<TEI><text><body>{body}</body></text></TEI>", encoding="utf-8")
    return Normaliser.load().normalise_file(tmp_path / "a.xml").text


def test_a_plainly_modern_note_is_left_and_the_authors_is_not(tmp_path):
    text = modern_text(tmp_path, MODERN, OLD, "Iohn the Euangelist.")
    assert MODERN in text
    assert "The king's answer unto the commons, and how they took it." in text
    assert "John the Evangelist." in text


def test_a_short_note_goes_with_the_others(tmp_path):
    assert "Compare Sheeles’s verses." in modern_text(tmp_path, *[MODERN] * 4, "Compare Sheeles’s verses.")


def test_a_modern_note_keeps_the_spelling_that_it_quotes(tmp_path):
    note = f"{MODERN} The manuscript has darkenesse here, written over an erasure in a later hand."
    assert note in modern_text(tmp_path, note)


@pytest.mark.parametrize(
    "word",
    [
        "pīta",
        pytest.param("rāga", marks=pytest.mark.xfail(reason="among abbreviations it is read as range")),
        "nīla",
        "sūtra",
    ],
)
def test_a_mark_is_never_expanded_into_what_is_no_word(word):
    text = Normaliser.load().normalise(f"They cōmaunde vs to vse the word {word} for redemptiōs sake.").text
    assert word in text
    assert "command us" in text


def test_in_a_text_whose_marks_are_no_abbreviations_none_is_guessed_at():
    text = "They saye that nīla is blue, and rāga is loue."
    assert Normaliser.load().normalise(text).text == "They say that nīla is blue, and rāga is love."
