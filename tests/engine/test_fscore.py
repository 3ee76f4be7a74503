import numpy as np
import pytest

from vard.engine.fscore.lexicon import Dictionary, KnownVariants
from vard.engine.fscore.phonetic import phonetic_code
from vard.engine.fscore.ranker import FScoreRanker
from vard.engine.fscore.rules import Position, Rule, RuleSet
from vard.engine.fscore.scoring import Cumulative


def rewrite(word, *rules, has_prefix=lambda prefix: True):
    return RuleSet(Rule(old, new, Position(at)) for old, new, at in rules).rewrite(word, has_prefix)


@pytest.mark.parametrize(
    ("word", "alike"),
    [
        ("ridge", "rige"), ("dough", "douh"), ("reign", "rein"), ("knife", "nife"), ("phone", "fone"), ("dumb", "dum"),
        ("clutch", "cluch"), ("psalm", "salm"), ("hour", "our"), ("increase", "ancrease"), ("'tis", "tis"),
    ],
)  # fmt: skip
def test_the_eleven_rewrites(word, alike):
    assert phonetic_code(word) == phonetic_code(alike) != ""


def test_phonetic_codes():
    assert phonetic_code("nummed") == phonetic_code("numbed") == "N530"
    assert phonetic_code("λόγος") == ""


@pytest.mark.parametrize(
    ("position", "expected"),
    [
        ("start", {"xaaaa"}),
        ("second", {"axaaa"}),
        ("middle", {"aaxaa"}),
        ("penultimate", {"aaaxa"}),
        ("end", {"aaaax"}),
    ],
)
def test_rule_positions(position, expected):
    assert set(rewrite("aaaaa", ("a", "x", position))) == expected


def test_rules_combine_but_never_overlap():
    assert set(rewrite("aa", ("a", "b", "anywhere"), ("b", "c", "anywhere"))) == {"ab", "ba", "bb"}
    assert set(rewrite("anie", ("ie", "y", "end"), ("e", "", "end"), ("", "m", "start"))) == {
        "any",
        "ani",
        "manie",
        "many",
        "mani",
    }


def test_the_trie_bounds_the_search():
    asked = []

    def has_prefix(prefix):
        asked.append(prefix)
        return Dictionary({"ee": 1}).has_prefix(prefix)

    assert rewrite("a" * 60, *[("a", vowel, "anywhere") for vowel in "eiouy"], has_prefix=has_prefix) == {}
    assert len(asked) < 50


def test_lexicon_follows_inserts_and_removals():
    words = Dictionary({"love": 5, "lord": 9})
    assert words.complete("lo") == ["lord", "love"]
    assert words.with_code(phonetic_code("luff")) == {"love"}
    words.insert("loaf", 7)
    words.remove("lord")
    assert words.complete("lo") == ["loaf", "love"]
    assert not words.has_prefix("lor")
    assert words.with_code(phonetic_code("luff")) == {"love", "loaf"}


def test_method_scores_carry_penalties_and_usage():
    rules = [Rule("p", "pp", Position.ANYWHERE), Rule("", "e", Position.PENULTIMATE), Rule("c", "s", Position.START)]
    variants = KnownVariants({"clapd": {"clapped": 9, "clappd": 1}, "slapd": {"slapped": 1}, "clipt": {"clip": 1}})
    ranker = FScoreRanker(Dictionary({"clapped": 3}), variants, RuleSet(rules), Cumulative(np.full((4, 3), 0.5)))
    found = ranker.find("clapd")
    scores = dict(zip(found.candidates, found.scores[:, :3].round(3).tolist(), strict=True))
    assert scores == {"clapped": [0.9, 1, 0.9], "clappd": [0.1, 0.08, 0], "slapped": [0, 0, 0.8], "clip": [0, 0.8, 0]}
    assert ranker.rank("clapd")[0][0] == "clapped"
    assert [str(rule) for rule in ranker.explain("clapd", "clapped").rules] == [
        "p → pp (anywhere)",
        "insert e (penultimate)",
    ]


def test_modern_endings():
    from vard import Normaliser

    frequency = Normaliser.load().pipeline.knowledge.dictionary.frequency
    pairs = (
        "maketh:makes hath:has saith:says cometh:comes sitteth:sits hopeth:hopes carrieth:carries passeth:passes "
        "calleth:calls teacheth:teaches seeth:sees lieth:lies dieth:dies breatheth:breathes singeth:sings "
        "teeth:teeth twentieth:twentieth elizabeth:elizabeth nazareth:nazareth useth:uses pleaseth:pleases"
    )
    expected = dict(pair.split(":") for pair in pairs.split())
    assert {
        word: Normaliser.load().pipeline.profile.settings.language.endings.modern(word, frequency) for word in expected
    } == expected
