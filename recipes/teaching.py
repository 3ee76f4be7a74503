"""The tables of a bundled profile, which the F-score ranker uses."""

from collections.abc import Mapping

from vard.engine.fscore.scoring import Method
from vard.pipeline.pipeline import Pipeline
from vard.profile.lessons import Lesson
from vard.profile.profile import Profile
from vard.profile.tables import Table
from vard.text.labelled import UNCONFIRMED, LabelledText
from vard.training import learning
from vard.training.train import derive_rules

BASE_DECISIONS = 1000  # the cumulative scores are scaled to so many, so that a user's training visibly moves them
_SCORED_PAIRS_IN_ALL = 15 * learning.SCORED_PAIRS


def teach_tables(
    profile: Profile,
    dictionary: Mapping[str, float],
    pairs: Mapping[tuple[str, str], float],
    texts: Mapping[str, LabelledText],
) -> None:
    """The cumulative scores are taken on each text before it is learned."""
    pipeline = Pipeline(profile)
    leave_dictionary = learning.Switches(add_non_variants=False, add_normalisations=False)
    for word, frequency in dictionary.items():
        profile.set_count(Table.WORDS, (word,), frequency)
    for pair, count in pairs.items():
        profile.set_count(Table.VARIANTS, pair, count)
    scored_pairs = min(learning.SCORED_PAIRS, _SCORED_PAIRS_IN_ALL // len(texts))
    for name, text in texts.items():
        source = learning.source_of("".join(filter(str.isalnum, name)), None)
        lesson = learning.lesson_of(text, source, pipeline.knowledge, leave_dictionary, [], scored_pairs)
        profile.teach(Lesson(lesson.source, lesson.rows))
        derive_rules(pipeline)

    variants = profile.table(Table.VARIANTS)
    respelled = {original for original, modern in variants if modern not in (original, UNCONFIRMED)}
    for original, modern in list(variants):
        if modern == UNCONFIRMED or original not in respelled or " " in original:
            profile.set_count(Table.VARIANTS, (original, modern), 0)
    scores = dict(profile.table(Table.SCORES))
    decisions = scores[Method.PHONETIC, "true positives"] + scores[Method.PHONETIC, "false negatives"]
    for row, total in scores.items():
        profile.set_count(Table.SCORES, row, round(total * BASE_DECISIONS / decisions, 3))
