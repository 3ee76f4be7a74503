"""Fitting the context ranker's networks.

A network must learn how far to trust the counts on text that the counts have not seen, so the works are split
into folds, and each fold's examples are made with components fitted on the others.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

import numpy as np
from threadpoolctl import threadpool_limits

from vard.engine.context.candidates import CandidateFinder
from vard.engine.context.joins import JoinFinder
from vard.engine.context.model import Components, ContextModel
from vard.engine.context.reading import CloseReading
from vard.engine.context.survey import Survey
from vard.engine.keys import KeyMaker
from vard.engine.settings import EngineSettings
from vard.numerics.arrays import Floats, Indices, Mask, Strings, starts_of
from vard.numerics.network import Network, softmax
from vard.progress import Progress, silent
from vard.text.labelled import JOINED, UNCONFIRMED, LabelledText
from vard.training.fitting import tuning
from vard.training.fitting.adam import Examples, fit_network
from vard.training.fitting.components import Lists, Work, fit_components
from vard.training.fitting.tuning import FOLDS


@dataclass(frozen=True, eq=False)
class Fold:
    """Passages of some works, and components that have not seen those works."""

    components: Components
    works: list[Work]


def fit_model(works: Sequence[Work], lists: Lists, progress: Progress = silent) -> ContextModel | None:
    """None if there is too little to learn from."""
    if sum(work.pairs.total() for work in works if not work.is_modern) < tuning.FEWEST_WORDS:
        return None
    splits = list(split(works))
    fitted: list[Components] = []
    # The compiled parts let another thread run, and each fold's result is the same whichever thread makes it.
    with threadpool_limits(1), ThreadPoolExecutor(2) as threads:
        jobs = [threads.submit(fit_components, part, lists) for part in (works, *(rest for _, rest in splits))]
        try:
            for job in jobs:
                progress("Learning spellings", 0.7 * len(fitted) / len(jobs))
                fitted.append(job.result())
        finally:
            threads.shutdown(cancel_futures=True)
    progress("Learning how far to trust them", 0.7)
    folds = [Fold(components, held_out) for components, (held_out, _) in zip(fitted[1:], splits, strict=True)]
    return ContextModel(fitted[0], *fit_networks(folds))


def split(works: Sequence[Work]) -> Iterator[tuple[list[Work], list[Work]]]:
    """Each fold's works and the rest. Whole works are held out if they can be shared out fairly, else parts of each."""
    families: dict[object, list[Work]] = {}
    for number, work in enumerate(works):
        families.setdefault(work.family or number, []).append(work)
    folds: list[list[Work]] = [[] for _ in range(FOLDS)]

    def size(group: list[Work]) -> tuple[int, int]:
        return sum(len(work.text) for work in group if not (work.is_modern or work.is_simulated)), sum(
            len(work.text) for work in group
        )

    for family in sorted(families.values(), key=size, reverse=True):
        min(folds, key=size if size(family)[0] else lambda fold: size(fold)[::-1]).extend(family)
    if min(map(size, folds))[0] * 5 < max(map(size, folds))[0]:
        pieces = [replace(work, text=work.text[part]) for work in works for part in _cut(len(work.text), 4 * FOLDS)]
        folds = [[piece for piece in pieces[number::FOLDS] if len(piece.text)] for number in range(FOLDS)]
    for fold in folds:
        rest = [work for other in folds if other is not fold for work in other]
        if fold and any(work.pairs for work in rest if not work.is_modern):
            yield fold, rest


def _cut(length: int, parts: int) -> list[slice]:
    return [slice(length * part // parts, length * (part + 1) // parts) for part in range(parts)]


def passages(work: Work, most_words: int, random: np.random.Generator) -> list[LabelledText]:
    """The work cut into texts of many lengths."""
    chances = np.array([share / length for length, share in tuning.TEXT_LENGTHS.items()])
    parts, at = [], 0
    while at < len(work.text):
        lengths = random.choice(list(tuning.TEXT_LENGTHS), 500, p=chances / chances.sum()) * random.uniform(
            0.6, 1.5, 500
        )
        for length in np.maximum(lengths, 1).astype(int).tolist():
            parts.append(slice(at, at + length))
            at += length
    parts = [part for part in parts if part.start < len(work.text)]
    chosen, total = [], 0
    for number in random.permutation(len(parts)).tolist():
        if total < most_words:
            chosen.append(work.text[parts[number]])
            total += len(chosen[-1])
    return chosen


@dataclass(frozen=True, eq=False)
class _Passage:
    text: LabelledText
    survey: Survey
    labels: Strings
    usable: Mask  # words with a label of their own
    weight: float
    type_weights: Floats


def _surveyed(fold: Fold, share: float, random: np.random.Generator) -> Iterator[_Passage]:
    finder, pairs = CandidateFinder(fold.components), fold.components.pairs
    key_maker = KeyMaker(EngineSettings(), fold.components.vocabulary.accepts)
    for work in [work for work in fold.works if work.weight]:
        texts = passages(work, int(share * min(len(work.text), tuning.MOST_WORDS_A_WORK)), random)
        # One unfamiliar name may fill a book. Its thousand instances are one lesson, not a thousand.
        repeats = Counter(key for text in texts for key in text.folded())
        damping = {
            key: min(1, ((2 + sum(pairs.uses(key).values()) / 4) / count) ** 0.7) for key, count in repeats.items()
        }
        for text in texts:
            keyed = key_maker(text.words())
            survey, labels = (
                Survey(keyed, fold.components, *finder(keyed.keys)),
                np.array(text.moderns, object),
            )
            usable = survey.counted & (labels != UNCONFIRMED) & (labels != JOINED) & (np.roll(labels, -1) != JOINED)
            weights = np.array([work.weight * damping.get(key, 1) for key in keyed.keys], np.float32)
            yield _Passage(text, survey, labels, usable, work.weight, weights)


class FoldExamples:
    """What one fold gives the networks to learn from."""

    def __init__(self, folds: Sequence[Fold], number: int, random: np.random.Generator) -> None:
        works = [work for fold in folds for work in fold.works if work.weight]
        share = min(1, tuning.MOST_WORDS / sum(min(len(work.text), tuning.MOST_WORDS_A_WORK) for work in works))
        self._components, self._random = folds[number].components, random
        self._passages = list(_surveyed(folds[number], share, self._random))

    def of_types(self) -> list[Examples]:
        return [_type_examples(passage, self._random) for passage in self._passages]

    def in_context(self, type_network: Network) -> list[tuple[Examples, Examples]]:
        """Those of words and those of joins, for each passage."""
        examples, find_joins = [], JoinFinder(self._components)
        for passage in self._passages:
            features = passage.survey.features()
            priors = type_network.probabilities(features, passage.survey.types.sizes)
            reading = CloseReading(self._components, passage.survey, features, priors)
            words = _word_examples(passage, reading, self._random)
            examples.append((words, _join_examples(passage, reading, find_joins)))
        return examples


def fit_networks(folds: Sequence[Fold]) -> tuple[Network, Network, Network]:
    with threadpool_limits(1):
        # The folds of a large build with varieties draw their own numbers, so that they can be read in any order.
        shared = None if folds[0].components.varieties else np.random.default_rng(0)
        sources = [FoldExamples(folds, at, shared or np.random.default_rng(at)) for at in range(len(folds))]
        types = Examples.pooled([examples for source in sources for examples in source.of_types()])
        type_network = fit_network(types, tuning.TYPE_NETWORK)
        words, joins = zip(*(pair for source in sources for pair in source.in_context(type_network)), strict=True)
        # From a few hundred words in context, a network would only learn accidents.
        in_context = Examples.pooled(words)
        steps = min(tuning.WORD_NETWORK.most_steps, 1 + len(in_context.sizes) ** 2 // 50_000)
        word_network = fit_network(in_context, tuning.WORD_NETWORK._replace(most_steps=steps))
        return type_network, word_network, fit_network(Examples.pooled(joins), tuning.JOIN_NETWORK)


def _thinned(doubt: Floats, weights: Floats, random: np.random.Generator) -> tuple[Indices, Floats]:
    """Keep few of the easy cases, and weigh those up, which saves time and leaves the calibration alone."""
    chance = (0.12 + 6 * doubt).clip(0, 1)
    kept = np.flatnonzero((random.random(len(doubt)) < chance) & (weights > 0))
    return kept, (weights / chance)[kept].astype(np.float32)


def _type_examples(passage: _Passage, random: np.random.Generator) -> Examples:
    survey = passage.survey
    sizes, key_of = survey.types.sizes, survey.keyed.key_of[passage.usable]
    rows = {
        pair: row
        for row, pair in enumerate(zip(survey.owner.tolist(), survey.candidates.spellings.tolist(), strict=True))
    }
    right = np.array(
        [
            rows.get(pair, len(survey.owner))
            for pair in zip(key_of.tolist(), passage.labels[passage.usable], strict=True)
        ],
        np.int64,
    )
    instances = np.bincount(key_of, minlength=len(sizes))
    truth = (np.bincount(right, minlength=len(survey.owner) + 1)[:-1] / instances[survey.owner].clip(1)).astype(
        np.float32
    )
    features = survey.features()
    agreement = np.add.reduceat(truth * softmax(features["rough score"], sizes), starts_of(sizes)[:-1])
    kept, weights = _thinned(1 - agreement, (passage.type_weights * np.sqrt(instances)).astype(np.float32), random)
    return Examples(features, sizes, truth, np.zeros(len(sizes), np.float32)).take(kept)._replace(weights=weights)


def _word_examples(passage: _Passage, reading: CloseReading, random: np.random.Generator) -> Examples:
    lists, at = reading.lists, reading.doubtful
    spellings = np.array(lists.spellings, object)
    doubt = np.where(spellings[reading.best[at]] == passage.labels[at], 1 - lists.priors[reading.best[at]], 1)
    kept, weights = _thinned(doubt, passage.type_weights[passage.survey.keyed.key_of[at]] * passage.usable[at], random)
    sizes, rows, features = reading.examine(kept)
    truth = spellings[rows] == np.repeat(passage.labels[at[kept]], sizes)
    return Examples(features, sizes, truth.astype(np.float32), weights)


def _join_examples(passage: _Passage, reading: CloseReading, find_joins: JoinFinder) -> Examples:
    runs, labels = find_joins(reading), passage.labels
    joined = {(run.start, run.stop - 1) for run in passage.text.joins()}
    spans = zip(runs.firsts.tolist(), runs.lasts.tolist(), runs.moderns, strict=True)
    truth = np.array([(first, last) in joined and labels[first] == modern for first, last, modern in spans], np.float32)
    examples = Examples(
        runs.features, np.ones(len(truth), np.int64), truth, np.full(len(truth), passage.weight, np.float32)
    )
    return examples.take(np.flatnonzero((labels[runs.firsts] != UNCONFIRMED) & (labels[runs.lasts] != UNCONFIRMED)))
