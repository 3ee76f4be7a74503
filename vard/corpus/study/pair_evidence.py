"""The evidence that two word types are spellings of one word, drawn from nothing but the corpus.

A pair of rare words says little for itself, so it borrows from the other pairs that differ in the same way. An edit
of spelling recurs in long words and at any place in them, keeps a word's neighbours, and goes with a change of
scribe. An inflection clings to one end of the word, and changes its neighbours.
"""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein, Postfix, Prefix
from rapidfuzz.process import cpdist

from vard.corpus.study.likeness import outline, shared_contexts, similar_forms, skeleton
from vard.engine.analysis import Floats
from vard.engine.context.arrays import columns, starts_of
from vard.text.words import Indices, numbered
from vard.training.edits import edited_stretches

_PASSAGES = (150, 2500)  # words: about a paragraph, and about one writer's stint


class Stream(NamedTuple):
    """A corpus as its folded types, commonest first, and the type of each word."""

    words: list[str]
    types: Indices

    @classmethod
    def of(cls, words: list[str], types: Indices) -> "Stream":
        counts = np.bincount(types, minlength=len(words)).tolist()
        order = sorted(np.flatnonzero(counts).tolist(), key=lambda number: (-counts[number], words[number]))
        renumbered = np.zeros(len(words), np.int64)
        renumbered[order] = np.arange(len(order))
        return cls([words[number] for number in order], renumbered[types])


class PairEvidence(NamedTuple):
    common: Indices
    rare: Indices
    features: Floats


def pair_evidence(stream: Stream) -> PairEvidence:
    """A row for each pair of types that are alike enough in form to be considered."""
    common, rare, cosine = similar_forms(stream.words)
    spelt = np.array([unicodedata.normalize("NFD", word) for word in stream.words], object)
    bare = np.array([skeleton(word) for word in stream.words], object)
    outlines = np.array([outline(word) for word in bare], object)
    length = np.array([len(word) for word in bare])
    near = cpdist(bare[common], bare[rare], scorer=Levenshtein.distance) <= 1 + (length[common] + length[rare]) // 9
    common, rare, cosine = common[near], rare[near], cosine[near]
    if not len(common):
        return PairEvidence(common, rare, np.zeros((0, 1), np.float32))

    shorter = np.minimum(length[common], length[rare])
    distances = [cpdist(form[common], form[rare], scorer=Levenshtein.distance) for form in (spelt, bare, outlines)]
    starts, ends = (cpdist(bare[common], bare[rare], scorer=edge.similarity) for edge in (Prefix, Postfix))
    counts = np.bincount(stream.types)
    contexts = columns(*(shared_contexts(stream.types, each, common, rare) for each in _contexts(stream, bare)))
    rivals = np.bincount(np.append(common, rare), np.tile(distances[1] <= 1, 2), len(counts))
    features = columns(
        -distances[1].astype(np.float32),
        *(np.minimum(distance, 4) for distance in distances),
        *(distance == 0 for distance in distances[1:]),
        cosine,
        np.log(shorter.clip(1, 12)),
        np.abs(length[common] - length[rare]),
        starts.clip(0, 2),
        ends.clip(0, 3),
        np.log(counts[common]).clip(0, 6),
        np.log(counts[rare]).clip(0, 4),
        np.log1p(rivals[common]),
        np.log1p(rivals[rare]),
        contexts,
        # The more instances a ratio rests on, the more it tells.
        np.arcsinh(contexts * np.sqrt(counts[rare].clip(0, 200))[:, None]),
        np.log(counts[common] / counts[rare]).clip(0, 6),
        _edit_evidence(spelt.tolist(), common, rare, shorter, contexts, counts[rare]),
    )
    return PairEvidence(common, rare, features)


def _contexts(stream: Stream, bare: "np.typing.NDArray[np.object_]") -> Iterator[Indices]:
    """For each word: its neighbours, their endings, and the passages that it lies in."""
    for names in (bare.tolist(), [word[-2:] for word in bare]):
        classes = numbered(names)[1][stream.types]
        yield from (np.roll(classes, 1), np.roll(classes, -1))
    yield from (np.arange(len(stream.types)) // size for size in _PASSAGES)


def _edit_evidence(
    words: list[str], common: Indices, rare: Indices, shorter: Indices, contexts: Floats, instances: Indices
) -> Floats:
    """For each pair, what the corpus says of its edits: the least and the greatest of each measure."""
    names, places, sizes = [], [], []
    for one, other in zip(common.tolist(), rare.tolist(), strict=True):
        word, twin = sorted((words[one], words[other]))
        stretches = edited_stretches(word, twin) or [(0, 0, "")]
        sizes.append(len(stretches))
        for start, end, new in stretches:
            names.append(" ".join(sorted((word[start:end], new))))
            places.append(2 if end == len(word) else int(start > 0))
    distinct, edit = numbered(names)
    size, place = np.array(sizes), np.array(places)
    pair = np.repeat(np.arange(len(size)), size)
    alone = size[pair] == 1
    # Short words differ by one edit by chance, and long ones seldom do.
    telling = alone * ((shorter[pair] - 2) / 5).clip(0.02, 1) ** 2
    chances = _chances(words, distinct)[edit]

    def by_others(groups: Indices, values: "np.typing.NDArray[np.floating]") -> Floats:
        return (np.bincount(groups, values)[groups] - values).astype(np.float32)

    measures: list[object] = [place == 0, place == 2]
    weight = alone * np.sqrt(instances[pair].clip(0, 25))
    relative = contexts - contexts[size == 1].mean(axis=0) if alone.any() else contexts
    summaries = (relative[:, :2].sum(axis=1), relative[:, 2:4].sum(axis=1), relative[:, 4], relative[:, 5])
    for groups in (edit, 3 * edit + place):
        support = by_others(groups, telling).clip(0)
        measures += [
            np.log((support + 0.05) / (chances + 10)),
            np.log1p(support).clip(0, 3),
            (support + 0.3) / (by_others(groups, alone * 1.0) + 2),
            *(by_others(groups, weight * each[pair]) / (by_others(groups, weight) + 6) for each in summaries),
        ]
    total = by_others(edit, telling) + 1
    measures += [(by_others(edit, telling * (place == at)) + 0.3) / total for at in (1, 2)]
    table, firsts = columns(*measures), starts_of(size)[:-1]
    return columns(size.clip(0, 4), np.minimum.reduceat(table, firsts), np.maximum.reduceat(table, firsts))


def _chances(words: list[str], edits: list[str]) -> Indices:
    """For each edit, the types in which it could have been seen: those that hold its rarer side."""
    holding = Counter(
        gram for word in words for gram in {word[at : at + size] for size in (1, 2, 3) for at in range(len(word))}
    )
    return np.array([min(holding[side[:3]] if side else len(words) for side in edit.split(" ")) for edit in edits])
