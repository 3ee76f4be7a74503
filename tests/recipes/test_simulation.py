"""The simulated writers, and the lists that they draw on."""

from random import Random

import pytest

from recipes.english.lists import ABBREVIATIONS, FORENAMES, PLACES, listed_spellings, spellings_in
from recipes.english.names import Names
from recipes.english.records import Records
from recipes.english.scribes import Hand
from recipes.english.varieties import VARIETIES
from vard.text.document import Document
from vard.text.labelled import JOINED, LabelledText

SENTENCE = "When Thomas Green came from London he brought the same things which his mother should have received. "
NAMES = Names(
    words={*SENTENCE.lower().replace(".", "").split()},
    forenames=frozenset(spellings_in(FORENAMES)),
    titles=frozenset({"mr"}),
    places=frozenset({"london"}),
    proper=frozenset({"thomas", "london", "walton"}),
    others=frozenset({"walton", "thorley"}),
)


def labelled(text):
    return LabelledText.of(Document.from_text(text), reviewed=True)


@pytest.mark.parametrize("variety", VARIETIES, ids=lambda variety: variety.name)
def test_a_copy_keeps_every_label_but_that_of_a_surname(variety):
    text, surnames, forms = labelled(SENTENCE), set(), set()
    for seed in range(40):
        copy = Hand(variety, NAMES, Random(seed)).copy(text)
        words = " ".join(label for label in copy.moderns if label != JOINED).split()
        surnames.add(words.pop(2))
        assert words == [word for word in text.moderns if word != "green"]
        forms.update(copy.forms)
    assert len(forms) > 2 * len(text)
    assert len(surnames) > 1


@pytest.mark.parametrize(
    "name", sorted({name for variety in VARIETIES for name, _ in variety.spellings} | {ABBREVIATIONS, PLACES})
)
def test_every_list_is_there(name):
    assert len(listed_spellings(name)) > 10


def test_records_have_their_slots_filled():
    records = Records(NAMES)
    text = "".join(records.invent(500, Random(seed)) for seed in range(30))
    assert "give and bequeath" in text
    assert not set(text) & set("{}[]")


def test_pronouns_give_way_to_names():
    text = NAMES.peopled(labelled("and he said so. " * 50), Random(0))
    assert 0 < text.moderns.count("he") < 50
    assert text.moderns.count("so") == 50
    assert any(NAMES.without_standard_forms(text))
