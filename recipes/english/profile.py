"""Build the bundled profile from SCOWL and the training corpora. The same inputs give the same files."""

from collections import Counter
from pathlib import Path

from recipes.bundling import blank_profile
from recipes.english.corpus import Corpus, read_corpus
from vard.engine.fscore.scoring import Method
from vard.pipeline.pipeline import Pipeline
from vard.profile.lessons import Lesson
from vard.profile.profile import Profile
from vard.profile.tables import Table
from vard.text.labelled import UNCONFIRMED
from vard.training import learning
from vard.training.fitting.ranker import fit_model
from vard.training.train import derive_rules

NAME = "early-modern-english"
PREFACE = Path(__file__).with_name("notice.md")
BASE_DECISIONS = 1000  # the cumulative scores are scaled to so many, so that a user's training visibly moves them
_LEAST_ATTESTED = 3


def dictionary(corpus: Corpus) -> dict[str, float]:
    """SCOWL's words and the editions' own, less the rare ones that are mostly old spellings of something else."""
    counts: Counter[str] = Counter()
    changed: Counter[str] = Counter()
    kept: Counter[str] = Counter()
    for work in corpus.works:
        if not work.is_simulated:
            counts.update(work.word_counts)
    for work in corpus.labelled.values():
        for (original, modern), count in work.pairs.items():
            (kept if original == modern else changed)[original] += count
    listed = corpus.words.weights
    attested = {
        word
        for word, count in counts.items()
        if count >= _LEAST_ATTESTED and word[:1].isalpha() and (kept[word] or word in corpus.words.rare)
    }
    return {
        word: counts[word] + listed.get(word, 0)
        for word in sorted(listed.keys() | attested)
        if changed[word] <= 3 * kept[word] or (listed.get(word, 0) > 4 and counts[word] > 20)
    }


def teach(corpus: Corpus, profile: Profile) -> None:
    pipeline = Pipeline(profile)
    leave_dictionary = learning.Switches(add_non_variants=False, add_normalisations=False)
    for word, frequency in dictionary(corpus).items():
        profile.set_count(Table.WORDS, (word,), frequency)
    for pair, count in corpus.lists.pairs.items():
        profile.set_count(Table.VARIANTS, pair, count)
    for name, work in corpus.labelled.items():
        lesson = learning.lesson_of(
            work.text,
            learning.source_of(name.replace("-", ""), None),
            pipeline.knowledge,
            leave_dictionary,
            [],
            learning.SCORED_PAIRS,
        )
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


def build(data: Path) -> Profile:
    corpus, profile = read_corpus(data), blank_profile(Path(__file__).parent)
    teach(corpus, profile)
    profile.model = fit_model(corpus.works, corpus.lists, lambda doing, done: print(f"{done:4.0%} {doing}", flush=True))
    return profile
