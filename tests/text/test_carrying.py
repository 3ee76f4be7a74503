import pytest
from hypothesis import given
from hypothesis import strategies as st

from vard.text.carrying import carry
from vard.text.decisions import Decision, Scope, Status
from vard.text.document import Document
from vard.text.regions import Foreign, Span

FIRST = "The Councell mett on Munday, and gaue him good Councell to stay at home.\n"
SECOND = "Hee paid the rent pro rata temporis, and rode a way to the faire.\n"


def span(document, words, after=""):
    start = document.text.index(words, document.text.index(after))
    return Span(start, start + len(words))


def decide(document, words, modern, after="", **facts):
    decision = Decision(*span(document, words, after), modern, **facts)
    document.decisions[decision.start] = decision


@pytest.fixture
def old():
    document = Document.from_text(FIRST + SECOND)
    decide(document, "Councell", "Council", annotator="ab")
    decide(document, "Councell", "Counsel", after="good", scope=Scope.INSTANCE)
    decide(document, "a way", "away")
    decide(document, "mett", "met", auto=True)
    document.foreign = [Foreign(*span(document, "pro rata temporis"), "Latin")]
    return document


@pytest.mark.parametrize(
    "text",
    [
        FIRST + SECOND,
        "Memorandum, of the Councell.\n" + FIRST + SECOND,
        SECOND + FIRST,
        (FIRST + SECOND).replace(" ", "\r\n"),
        (FIRST + SECOND).replace("on Munday", "vpon Tewsday last").replace("rata", "rata illius"),
    ],
)
def test_decisions_follow_their_words(old, text):
    new = Document.from_text(text)
    carried = carry(old, new)
    modern = " ".join(new.modern_text().split())
    assert (carried.decisions, carried.lost) == (3, [])
    assert all(phrase in modern for phrase in ("The Council mett", "good Counsel to", "rode away to"))
    assert {(one.annotator, one.scope) for one in new.in_order() if one.modern != "away"} == {
        ("ab", Scope.WORD),
        ("", Scope.INSTANCE),
    }
    ((start, end, language),) = new.foreign
    assert (new.text[start:end].split()[0], new.text[start:end].split()[-1], language) == ("pro", "temporis", "Latin")


@pytest.mark.parametrize("changed", ["Counsell", "Councell's", "Councell-men", ""])
def test_a_decision_on_a_word_that_changed_is_reported(old, changed):
    new = Document.from_text(old.text.replace("good Councell", f"good {changed}"))
    assert carry(old, new).lost == ["“Councell” to “Counsel”"]
    assert [one.modern for one in new.in_order()] == ["Council", "away"]


def test_a_reviewed_passage_keeps_its_automatic_changes_but_not_words_added_since(old):
    old.reviewed = [Span(0, len(FIRST))]
    new = Document.from_text(old.text.replace("gaue him", "gaue vnto him").replace(" on Munday", ""))
    decide(new, "gaue", "gave", auto=True)
    carry(old, new)
    assert [new.text[start:end] for start, end in new.reviewed] == [
        "The Councell mett, and gaue",
        "him good Councell to stay at home.",
    ]
    assert new.modern_text().startswith("The Council met, and gaue vnto him")


def test_a_passage_that_has_gone_is_reported(old):
    old.reviewed = [span(old, "rode a way")]
    assert carry(old, Document.from_text(FIRST)).lost == [
        "“a way” to “away”",
        "the reviewed passage “rode a way”",
        "the Latin passage “pro rata temporis”",
    ]


WORDS = st.lists(st.sampled_from(["bee", "doe", "haue", "the", "and", ",", ".", "\n"]), max_size=40)


@given(WORDS, WORDS)
def test_every_decision_is_on_its_own_word_or_reported(before, after):
    old, new = Document.from_text(" ".join(before)), Document.from_text(" ".join(after))
    for start, end in zip(old.words.starts.tolist(), old.words.ends.tolist(), strict=True):
        old.decisions[start] = Decision(start, end, old.text[start:end].upper(), Status.NORMALISED)
    carried = carry(old, new)
    assert len(new.decisions) + len(carried.lost) == len(old.decisions)
    assert all(new.original(decision).upper() == decision.modern for decision in new.in_order())
