"""Each word type's candidates, and the evidence for them that does not depend on the document."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist

from vard.engine.analysis import Floats, spread
from vard.engine.context.arrays import LONGEST, Hashes, Ints, code_points, columns, hashes, starts_of
from vard.engine.context.ngrams import letter_costs
from vard.engine.context.search import FREE, IN_VOCABULARY, NOT_FOUND, search
from vard.engine.context.speller import decomposed
from vard.engine.context.vocabulary import Vocabulary, parts_of
from vard.text.spelling import fold
from vard.text.words import Indices, Mask

if TYPE_CHECKING:
    from vard.engine.context.model import Components

_MOST_KNOWN = 6
_HOPELESS = 11.0  # a found spelling whose rough score is so far behind the best is dropped
_ATTESTED_COUNT, _ATTESTED_SHARE = 20, 0.0015
_WORST_COST = 45.0
_BATCH = 2000
_MOST_CACHED_ROWS = 700_000


class Candidates(NamedTuple):
    """Rows for some word types, end to end. A type's first row is the word itself."""

    spellings: "np.typing.NDArray[np.object_]"
    names: Hashes
    edits: Ints
    attested: Mask  # seen often enough that context must always be asked about it
    features: "np.typing.NDArray[np.float16]"  # the first is a rough score


class Types(NamedTuple):
    sizes: Indices
    is_modern: Mask
    surely_old: Mask
    unknown: Mask
    foreignness: Floats


class CandidateFinder:
    """Works once per type. A type's rows do not depend on which others were asked for with it."""

    def __init__(self, components: "Components", confusion_sets: Sequence[Sequence[str]] = ()) -> None:
        self._components = components
        self._confusable: dict[str, set[str]] = defaultdict(set)
        for words in confusion_sets:
            for word in map(fold, words):
                self._confusable[word].update(map(fold, words))
        self._clear()

    def _clear(self) -> None:
        self._numbers: dict[str, int] = {}
        self._types: list[np.typing.NDArray[np.generic]] = []
        self._rows: list[np.typing.NDArray[np.generic]] = []
        self._row_count = 0

    def __call__(self, keys: list[str]) -> tuple[Types, Candidates]:
        if self._row_count > _MOST_CACHED_ROWS:
            self._clear()
        new = [key for key in keys if key not in self._numbers]
        for start in range(0, len(new), _BATCH):
            batch = new[start : start + _BATCH]
            types, rows = self._find(batch)
            _append(self._types, len(self._numbers), [self._row_count + starts_of(types.sizes)[:-1], *types])
            _append(self._rows, self._row_count, rows)
            self._numbers.update(zip(batch, range(len(self._numbers), len(self._numbers) + len(batch)), strict=True))
            self._row_count += len(rows.names)
        numbers = np.fromiter(map(self._numbers.__getitem__, keys), np.int64, len(keys))
        firsts, *fields = (column[numbers] for column in self._types)
        types = Types._make(fields)
        places = spread(firsts.astype(np.int64), types.sizes)
        return types, Candidates._make(column[places] for column in self._rows)

    def _uses(self, key: str) -> dict[str, float]:
        pairs = self._components.pairs
        uses = pairs.uses(key)
        if not uses and "^" in key:  # raised letters are often transcribed on the line
            uses = {modern: count for modern, count in pairs.uses(key.replace("^", "")).items()}
        floor = max(sum(uses.values()) / 4, 10)
        return uses | {word: max(uses.get(word, 0), floor) for word in sorted(self._confusable.get(key, ()))}

    def _find(self, keys: list[str]) -> tuple[Types, Candidates]:
        components = self._components
        speller, vocabulary = components.speller, components.vocabulary
        uses = list(map(self._uses, keys))
        lattice = speller.lattice([key or " " for key in keys])
        found = search(
            speller.ngrams, components.trie, lattice, np.arange(len(keys)), np.zeros((len(keys), 0), np.int32)
        )
        texts = found.letters.view(f"U{LONGEST}").ravel().tolist()

        # Each type's spellings, with the search result that prices it, or -1 for one that must be priced by itself.
        spellings: list[str] = []
        results: list[int] = []
        counts: list[float] = []
        sizes = []
        for number, (key, known) in enumerate(zip(keys, uses, strict=True)):
            rows = dict.fromkeys([key, *sorted(known, key=known.__getitem__, reverse=True)[:_MOST_KNOWN]], -1)
            for row in range(number * (IN_VOCABULARY + FREE), (number + 1) * (IN_VOCABULARY + FREE)):
                if text := texts[row]:
                    rows[
                        text
                        if text.isalpha() and text.isascii()
                        else unicodedata.normalize("NFC", " ".join(text.split())) or key
                    ] = row
            spellings += rows
            results += rows.values()
            counts += [known.get(spelling, 0) for spelling in rows] if known else [0] * len(rows)
            sizes.append(len(rows))
        size, source, count = np.array(sizes), np.array(results), np.array(counts, np.float32)
        owner = np.repeat(np.arange(len(keys)), size)
        costs, edits = found.costs[source], found.edits[source]
        missing = np.flatnonzero(source < 0)
        priced = search(
            speller.ngrams,
            components.trie,
            lattice,
            owner[missing],
            code_points(decomposed([spellings[row] for row in missing])),
        )
        costs[missing], edits[missing] = priced.costs, priced.edits

        totals = np.array([sum(known.values()) for known in uses], np.float32)
        foreignness = components.languages.evidence(keys) if components.languages else np.zeros(len(keys), np.float32)
        features = self._features(keys, spellings, size, count, totals, costs, foreignness)
        selves = starts_of(size)[:-1]
        kept = (features[:, 0] > _per_type(np.maximum, features[:, 0], size) - _HOPELESS) | (count > 0)
        kept[selves] = True
        is_modern = np.array(list(map(vocabulary.accepts, keys)), np.bool_)
        types = Types(
            sizes=np.bincount(owner[kept], minlength=len(keys)),
            is_modern=is_modern,
            surely_old=~is_modern & (totals >= 2) & (count[selves] < 0.1 * totals),
            unknown=~is_modern & (totals == 0),
            foreignness=foreignness,
        )
        attested = count > np.maximum(_ATTESTED_COUNT, _ATTESTED_SHARE * totals[owner])
        kept_spellings = np.array(spellings, object)[kept]
        return types, Candidates(
            kept_spellings,
            hashes(kept_spellings.tolist()),
            edits[kept],
            attested[kept],
            features[kept].astype(np.float16),
        )

    def _features(
        self,
        keys: list[str],
        spellings: list[str],
        size: Indices,
        count: Floats,
        totals: Floats,
        costs: Floats,
        foreignness: Floats,
    ) -> Floats:
        vocabulary = self._components.vocabulary
        selves = starts_of(size)[:-1]
        own = np.repeat(selves, size)  # for each row, that of the word itself
        is_self, total = own == np.arange(len(own)), np.repeat(totals, size)
        numbers = vocabulary.find(spellings)
        frequency, listed = np.log1p(vocabulary.counts[numbers]), np.log1p(vocabulary.listed[numbers])
        rarest, rarest_listed, marks = _parts(spellings, numbers, vocabulary)
        length = np.array(list(map(len, spellings)))
        distance = cpdist(np.repeat(np.array(keys, object), size).tolist(), spellings, scorer=Levenshtein.distance)
        unpriced = costs[:, 0] >= NOT_FOUND
        network = costs[:, 1].clip(0, _WORST_COST)
        ngrams = costs[:, 0].clip(0, _per_type(np.minimum, costs[:, 0], size).clip(0, 150) + _WORST_COST)
        letters = letter_costs(self._components.letters, spellings)
        share = np.log((count + 0.02) / (total + 0.2))
        known = (rarest > 0) | (rarest_listed > 0)
        guess = 0.5 * rarest + 3 * known - 0.4 * ngrams - 0.4 * network - 2 * marks[:, 0]
        guess = (guess - _per_type(np.maximum, guess, size)).clip(-20)
        rough = np.log((count + np.exp(guess)) / (total + 1)) + 3
        scores = [guess, -ngrams, -network, -letters, frequency, letters - ngrams, rough]
        return columns(
            rough.clip(-14),
            *(_lead(score, size).clip(-20, 20) for score in scores),
            is_self,
            np.log1p(count),
            np.log1p(total),
            share,
            share[own],
            total > 0,
            count > 0,
            network,
            ngrams / (length[own] + 1),
            unpriced,
            letters / (length + 1),
            frequency,
            listed,
            listed > 0,
            rarest,
            rarest_listed,
            known,
            marks - marks[own],
            marks.any(axis=1),
            distance.clip(0, 6),
            np.log(length[own].clip(1)),
            (length - length[own]).clip(-5, 5),
            frequency[own],
            rarest[own],
            rarest_listed[own],
            network[own],
            np.repeat(foreignness, size),
            _per_type(np.minimum, np.where(known & ~is_self, network, _WORST_COST), size).clip(0, 20),
        )


def _parts(spellings: list[str], numbers: Indices, vocabulary: Vocabulary) -> tuple[Floats, Floats, Floats]:
    """The log count and listing of each spelling's rarest part, and its spaces, hyphens and apostrophes."""
    counts, listed = vocabulary.counts[numbers], vocabulary.listed[numbers]
    marks = np.zeros((len(spellings), 4), np.float32)
    for row in [row for row, spelling in enumerate(spellings) if not spelling.isalpha()]:
        spelling = spellings[row]
        stem = spelling.removesuffix("'s").removesuffix("'")
        marks[row] = spelling.count(" "), spelling.count("-"), "'" in stem, stem != spelling
        if "'" not in stem and not listed[row]:
            parts = [vocabulary.numbers.get(part, 0) for part in parts_of(stem)] or [0]
            counts[row] = max(counts[row], min(vocabulary.counts[part] for part in parts))
            listed[row] = min(vocabulary.listed[part] for part in parts)
    return np.log1p(counts), np.log1p(listed), marks.clip(0, 2)


def _per_type(reduction: np.ufunc, values: Floats, sizes: Indices) -> Floats:
    """For each row, the least or greatest value among its type's rows."""
    return np.repeat(reduction.reduceat(values, starts_of(sizes)[:-1]), sizes)


def _lead(scores: Floats, sizes: Indices) -> Floats:
    """Each score less that of its best rival."""
    best = _per_type(np.maximum, scores, sizes)
    leading = scores == best
    second = _per_type(np.maximum, np.where(leading, best - 20, scores), sizes)
    tied = _per_type(np.add, leading.astype(np.float32), sizes) > 1
    return scores - np.where(leading & ~tied, second, best)


def _append(
    store: "list[np.typing.NDArray[np.generic]]", used: int, new: "Sequence[np.typing.NDArray[np.generic]]"
) -> None:
    """Add rows to columns that grow by half when they are full."""
    if not store:
        store += [column[:0] for column in new]
    for index, column in enumerate(new):
        if used + len(column) > len(store[index]):
            grown = np.empty((3 * (used + len(column)) // 2, *column.shape[1:]), column.dtype)
            grown[:used] = store[index][:used]
            store[index] = grown
        store[index][used : used + len(column)] = column
