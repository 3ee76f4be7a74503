"""From an analysis to decisions, with readings that are given, so that no model has a say."""

import numpy as np
import pytest

from vard.engine.analysis import Analysis, Join
from vard.engine.keys import KeyMaker
from vard.engine.preferences import Fitted, Preferences, with_context_rules, with_preferences
from vard.engine.proposals import is_open, propose
from vard.engine.settings import ContextRule, EngineSettings, Options
from vard.text.decisions import Decision, Status
from vard.text.document import Document
from vard.text.regions import Foreign

MODERN = {"well-known", "hart", "my", "self"}
NOTHING_TAUGHT = Preferences({}, {}, {}, set(), set())


def analysed(text, readings=None, joins=()):
    """Each key has one reading: that given, at three chances in four, or else itself."""
    document = Document.from_text(text)
    words, keys, key_of, exempt, _ = KeyMaker(EngineSettings(), MODERN.__contains__)(document.words)
    chances = np.full(len(keys), 0.75, np.float32)
    return document, Analysis(
        words,
        keys,
        key_of,
        is_modern=np.array([key in MODERN for key in keys]),
        firsts=key_of,
        counts=np.ones_like(key_of),
        spellings=[(readings or {}).get(key, key) for key in keys],
        readings=np.arange(len(keys)),
        probabilities=chances,
        priors=chances,
        foreign=np.zeros_like(exempt),
        exempt=exempt,
        joins=list(joins),
    )


def changes(document, analysis, threshold=50, **settings):
    available = is_open(document, EngineSettings(**settings))
    return [change.modern for change in propose(document, analysis, available, Options(threshold), str)]


def taught(analysis, **preferences):
    evidence = Fitted(lambda _: {}, lambda _: 0, includes_teaching=False)
    return with_preferences(analysis, NOTHING_TAUGHT._replace(**preferences), evidence)


@pytest.mark.parametrize(("threshold", "expected"), [(75, ["have"]), (75.1, [])])
def test_a_change_must_reach_the_threshold(threshold, expected):
    assert changes(*analysed("haue", {"haue": "have"}), threshold) == expected


@pytest.mark.parametrize(("probability", "expected"), [(0.6, ["myself"]), (0.4, [])])
def test_a_join_needs_an_even_chance_at_any_threshold(probability, expected):
    assert changes(*analysed("my self", joins=[Join(0, 1, "myself", probability)]), threshold=0) == expected


@pytest.mark.parametrize("decided", [(0, 2, "my"), (3, 7, "self")])
def test_a_join_never_takes_in_a_decided_word(decided):
    document, analysis = analysed("my self", joins=[Join(0, 1, "myself", 1)])
    document.decisions[decided[0]] = Decision(*decided, Status.NOT_VARIANT)
    assert changes(document, analysis) == []


def test_overlapping_joins_change_nothing_more_on_a_second_run():
    document, analysis = analysed("where of ten", joins=[Join(0, 1, "whereof", 0.9), Join(1, 2, "often", 0.8)])
    (first,) = propose(document, analysis, is_open(document, EngineSettings()), Options(), str)
    document.decisions[first.start] = first
    assert (first.modern, changes(document, analysis)) == ("whereof", [])


def test_fragments_are_left_whatever_the_ranker_says():
    document, analysis = analysed("ſo•e wor[...] self", {"wor...": "war"}, [Join(1, 2, "worse", 1)])
    assert changes(document, analysis, threshold=0) == []


def test_a_foreign_passage_is_left_unless_its_language_is_processed():
    document, analysis = analysed("haue", {"haue": "have"})
    document.foreign = [Foreign(0, 4, "Scots")]
    assert changes(document, analysis) == []
    assert changes(document, analysis, processed_languages=("Scots",)) == ["have"]


def test_a_hyphen_at_a_line_end_stays_if_the_word_has_one():
    assert changes(*analysed("well-\nknown speci-\nally")) == ["well-known", "specially"]


def test_a_taught_join_stops_at_punctuation():
    document, analysis = analysed("shire reue, shire. Reue shire")
    assert changes(document, taught(analysis, taught={"shire reue": {"sheriff": 1}})) == ["sheriff"]


def test_a_removed_join_is_not_made():
    document, analysis = analysed("my self", joins=[Join(0, 1, "myself", 1)])
    assert changes(document, taught(analysis, removed={"my self": {"myself": 1}})) == []


def test_an_added_word_stays():
    document, analysis = analysed("Dee", {"dee": "die"})
    assert changes(document, taught(analysis, words={"dee"}), threshold=0) == []


def test_a_removed_word_is_a_variant_and_no_reading_of_itself():
    revised = taught(analysed("hart")[1], removed_words={("hart",)})
    assert (revised.variant.tolist(), revised.readings_of(0)) == ([True], [("hart", 0)])


def test_the_first_context_rule_that_matches_wins():
    document, analysis = analysed("my hart, the hart")
    rules = [ContextRule("hart", "heart", before="my"), ContextRule("hart", "deer")]
    assert changes(document, with_context_rules(analysis, rules)) == ["heart", "deer"]
