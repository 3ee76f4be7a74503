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
from vard.numerics.arrays import Floats, Indices, starts_of
from vard.numerics.features import Features
from vard.text.words import numbered
from vard.training.edits import edited_stretches

_PASSAGES = {"paragraph": 150, "stint": 2500}  # words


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
    features: Features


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
        return PairEvidence(common, rare, Features((), np.zeros((0, 0), np.float32)))

    shorter = np.minimum(length[common], length[rare])
    forms = {"spelling": spelt, "skeleton": bare, "outline": outlines}
    distances = {name: cpdist(form[common], form[rare], scorer=Levenshtein.distance) for name, form in forms.items()}
    starts, ends = (cpdist(bare[common], bare[rare], scorer=edge.similarity) for edge in (Prefix, Postfix))
    counts = np.bincount(stream.types)
    contexts = Features.of(
        {name: shared_contexts(stream.types, each, common, rare) for name, each in _contexts(stream, bare)}
    )
    rivals = np.bincount(np.append(common, rare), np.tile(distances["skeleton"] <= 1, 2), len(counts))
    # The more instances a ratio rests on, the more it tells.
    weighted = np.arcsinh(contexts.values * np.sqrt(counts[rare].clip(0, 200))[:, None])
    features = Features.of(
        {"rough score": -distances["skeleton"].astype(np.float32)},
        {f"distance in {name}": np.minimum(distance, 4) for name, distance in distances.items()},
        {f"same {name}": distances[name] == 0 for name in ("skeleton", "outline")},
        {
            "cosine of letter groups": cosine,
            "length of the shorter": np.log(shorter.clip(1, 12)),
            "difference in length": np.abs(length[common] - length[rare]),
            "shared opening": starts.clip(0, 2),
            "shared ending": ends.clip(0, 3),
            "instances of the commoner": np.log(counts[common]).clip(0, 6),
            "instances of the rarer": np.log(counts[rare]).clip(0, 4),
            "rivals of the commoner": np.log1p(rivals[common]),
            "rivals of the rarer": np.log1p(rivals[rare]),
        },
        contexts.renamed("shared {}"),
        Features(contexts.names, weighted).renamed("shared {}, weighted"),
        {"ratio of instances": np.log(counts[common] / counts[rare]).clip(0, 6)},
        _edit_evidence(spelt.tolist(), common, rare, shorter, contexts, counts[rare]),
    )
    return PairEvidence(common, rare, features)


def _contexts(stream: Stream, bare: "np.typing.NDArray[np.object_]") -> Iterator[tuple[str, Indices]]:
    """For each word: its neighbours, their endings, and the passages that it lies in."""
    for view, names in (("word", bare.tolist()), ("ending", [word[-2:] for word in bare])):
        classes = numbered(names)[1][stream.types]
        yield from ((f"{view} before", np.roll(classes, 1)), (f"{view} after", np.roll(classes, -1)))
    yield from ((name, np.arange(len(stream.types)) // size) for name, size in _PASSAGES.items())


def _edit_evidence(
    words: list[str], common: Indices, rare: Indices, shorter: Indices, contexts: Features, instances: Indices
) -> Features:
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

    measures: dict[str, object] = {"is at the start": place == 0, "is at the end": place == 2}
    weight = alone * np.sqrt(instances[pair].clip(0, 25))
    relative = Features(
        contexts.names, contexts.values - (contexts.values[size == 1].mean(axis=0) if alone.any() else 0)
    )
    summaries = {view: relative[f"{view} before"] + relative[f"{view} after"] for view in ("word", "ending")}
    summaries |= {name: relative[name] for name in _PASSAGES}
    for where, groups in (("anywhere", edit), ("in this place", 3 * edit + place)):
        support = by_others(groups, telling).clip(0)
        measures[f"rate {where}"] = np.log((support + 0.05) / (chances + 10))
        measures[f"support {where}"] = np.log1p(support).clip(0, 3)
        measures[f"share in long words {where}"] = (support + 0.3) / (by_others(groups, alone * 1.0) + 2)
        for name, each in summaries.items():
            measures[f"shared {name} {where}"] = by_others(groups, weight * each[pair]) / (
                by_others(groups, weight) + 6
            )
    total = by_others(edit, telling) + 1
    for at, where in ((1, "in the middle"), (2, "at the end")):
        measures[f"share {where}"] = (by_others(edit, telling * (place == at)) + 0.3) / total
    table, firsts = Features.of(measures), starts_of(size)[:-1]
    return Features.of(
        {"edits": size.clip(0, 4)},
        Features(table.names, np.minimum.reduceat(table.values, firsts)).renamed("edits' least: {}"),
        Features(table.names, np.maximum.reduceat(table.values, firsts)).renamed("edits' greatest: {}"),
    )


def _chances(words: list[str], edits: list[str]) -> Indices:
    """For each edit, the types in which it could have been seen: those that hold its rarer side."""
    holding = Counter(
        gram for word in words for gram in {word[at : at + size] for size in (1, 2, 3) for at in range(len(word))}
    )
    return np.array([min(holding[side[:3]] if side else len(words) for side in edit.split(" ")) for edit in edits])
