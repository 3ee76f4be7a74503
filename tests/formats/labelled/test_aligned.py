import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vard.formats.labelled.aligned import align
from vard.formats.labelled.matching import match_words
from vard.profile.profile import Profile
from vard.text.document import Document
from vard.text.language import Habits, Language
from vard.text.tokeniser import WordSettings

ENGLISH = Profile.new().settings.words
BEFORE, AFTER = "we came at last where", "beside a low stone wall"


def aligned(old, modern, *habits):
    """The changes, and the words left without a label."""
    settings = WordSettings(language=Language(habits=habits[0])) if habits else ENGLISH
    document = Document.from_text(old, settings)
    align(document, Document.from_text(modern, settings))
    words = document.words
    left_out = [words.form(index) for index, seen in enumerate(words.touching(document.reviewed)) if not seen]
    return [(document.original(change), change.modern) for change in document.changes()], left_out


def in_a_sentence(old, modern, *habits):
    return aligned(f"{BEFORE} {old} {AFTER}", f"{BEFORE} {modern} {AFTER}", *habits)


@pytest.mark.parametrize(
    ("old", "modern"),
    [
        ("eie", "eye"),
        ("ynouȝ", "enough"),
        ("ye", "the"),
        ("y^t", "that"),
        ("Ile", "I'll"),
        ("stopt", "stopped"),
        ("lambes", "lambs"),
        ("fisicion", "physician"),
        ("cōmaūde", "command"),
        ("wilbe", "will be"),
        ("by cause", "because"),
        ("ther with al", "therewithal"),
    ],
)
def test_distant_spellings_joins_and_splits_are_learned(old, modern):
    assert in_a_sentence(old, modern) == ([(old, modern)], [])


@pytest.mark.parametrize(
    ("old", "modern"),
    [
        ("hath", "has"),
        ("groweth", "grows"),
        ("flowreth", "flowers"),
        ("sayde", "saith"),
        ("gardens", "garden"),
        ("exceeding", "exceedingly"),
        ("'twas", "it was"),
        ("there is", "there's"),
        ("horses", "cattle"),
    ],
)
def test_rewordings_are_not(old, modern):
    assert in_a_sentence(old, modern) == ([], old.split())


def test_an_added_word_is_not_taken_for_half_of_a_split():
    assert in_a_sentence("shepheardes", "a shepherds") == ([("shepheardes", "shepherds")], [])


def passages(count, length=40):
    chance = random.Random(0)
    words = ["".join(chance.choices("bdfglmnprt", k=3)).replace("", "o")[1:] + "l" for _ in range(300)]
    return [chance.choices(words, k=length) for _ in range(count)]


def spelt_out(parts, ending=""):
    return "\n".join(" ".join(word + ending for word in part) for part in parts)


def test_passages_are_found_in_any_order_among_others():
    parts = passages(30)
    changes, left_out = aligned(spelt_out(parts[:10], "le"), spelt_out(parts[::-1]))
    assert left_out == []
    assert changes == [(word + "le", word) for part in parts[:10] for word in part]


def test_a_passage_that_the_edition_lacks_is_left_out():
    first, last = passages(2)
    _, left_out = aligned(spelt_out([first, ["quite", "other", "matter"] * 9, last]), spelt_out([first, last]))
    assert left_out == ["quite", "other", "matter"] * 9


def test_a_text_with_no_unique_phrase_is_followed_word_by_word():
    changes, left_out = aligned("I haue a sworde and a sheelde. " * 900, "I have a sword and a shield. " * 900)
    assert (len(changes), left_out) == (2700, [])


def test_a_word_of_the_edition_becomes_another_only_by_habit():
    def text(words):
        return spelt_out([[*part, word] for part, word in zip(passages(60, 5), words, strict=True)])

    old = text(["then"] * 60)
    assert aligned(old, text(["than", "then"] * 30))[0] == [("then", "than")] * 30
    assert aligned(old, text(["then"] * 30 + ["thin"] + ["then"] * 29)) == ([], ["then"])


def test_accents_are_no_difference_in_any_language():
    assert in_a_sentence("a este", "à été", Habits()) == ([("a", "à"), ("este", "été")], [])


def test_english_habits_are_only_a_default():
    assert in_a_sentence("ye", "the", Habits()) == ([], ["ye"])
    assert in_a_sentence("vnnd", "und", Habits(letters=(("v", "u"),))) == ([("vnnd", "und")], [])


WORDS = st.lists(st.text("abc", min_size=1, max_size=3), max_size=60)


@given(WORDS, WORDS, WORDS, WORDS)
def test_matches_lie_within_both_texts_and_never_share_an_old_word(one, two, three, four):
    old, new = one + two + three, three + four + one
    matches = match_words(old, new)
    places = [place for match in matches for place in match.old]
    assert places == sorted(set(places) & set(range(len(old))))
    assert all(match.new.step == 1 and 0 <= match.new.start < match.new.stop <= len(new) for match in matches)


@given(WORDS)
def test_a_text_matches_itself_whole(words):
    assert [(*here, *there) for here, there in match_words(words, words)] == [(at, at) for at in range(len(words))]
