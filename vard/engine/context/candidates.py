"""Each word type's candidates with their evidence, worked out once and remembered."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from vard.engine.analysis import Floats, spread
from vard.engine.context.arrays import Hashes, Ints, Strings, hashes, per_run, starts_of
from vard.engine.context.model import Components
from vard.engine.context.phrases import Terms
from vard.engine.context.proposing import propose
from vard.engine.context.type_features import type_features
from vard.text.spelling import fold
from vard.text.words import Indices, Mask

_HOPELESS = 11.0  # a spelling whose rough score is so far behind the best is dropped, unless it is a known reading
_ATTESTED_COUNT, _ATTESTED_SHARE = 20, 0.0015
_BATCH = 2000
_MOST_CACHED_ROWS = 700_000


class Candidates(NamedTuple):
    """Rows for some word types, end to end. A type's first row is the word itself."""

    spellings: Strings
    names: Hashes  # with the next two, the Terms of the first word
    counts: Floats
    views: Ints
    stems: Hashes  # without the possessive ending
    edits: Ints
    seen: Mask  # in training
    attested: Mask  # seen often enough that context must always be asked about it
    features: NDArray[np.float16]  # the first is a rough score


class Types(NamedTuple):
    sizes: Indices
    is_modern: Mask
    surely_old: Mask
    unknown: Mask
    foreignness: Floats


class CandidateFinder:
    """A type's rows do not depend on which others were asked for with it, so the cache never changes an answer."""

    def __init__(self, components: Components, confusion_sets: Sequence[Sequence[str]] = ()) -> None:
        self._components = components
        self._confusable: dict[str, set[str]] = defaultdict(set)
        for words in confusion_sets:
            for word in map(fold, words):
                self._confusable[word].update(map(fold, words))
        self._numbers: dict[str, int] = {}
        self._types: list[NDArray[Any]] = []
        self._rows: list[NDArray[Any]] = []
        self._row_count = 0

    def __call__(self, keys: list[str]) -> tuple[Types, Candidates]:
        if self._row_count > _MOST_CACHED_ROWS:
            self._numbers, self._row_count = {}, 0
        new = [key for key in keys if key not in self._numbers]
        for start in range(0, len(new), _BATCH):
            batch, known = new[start : start + _BATCH], len(self._numbers)
            types, rows = self._find(batch)
            _append(self._types, known, [self._row_count + starts_of(types.sizes)[:-1], *types])
            _append(self._rows, self._row_count, rows)
            self._numbers.update(zip(batch, range(known, known + len(batch)), strict=True))
            self._row_count += len(rows.names)
        numbers = np.fromiter(map(self._numbers.__getitem__, keys), np.int64, len(keys))
        firsts, *fields = (column[numbers] for column in self._types)
        types = Types._make(fields)
        places = spread(firsts, types.sizes)
        return types, Candidates._make(column.take(places, axis=0) for column in self._rows)

    def _uses(self, key: str) -> dict[str, float]:
        pairs = self._components.pairs
        # Raised letters are often transcribed on the line, and a doubled first letter is a capital, as in ffrance.
        uses = pairs.uses(key) or pairs.uses(key.replace("^", "")) or pairs.uses(key[key[:2] == "ff" :])
        if key in self._confusable:
            floor = max(sum(uses.values()) / 4, _ATTESTED_COUNT + 1)
            uses |= {word: max(uses.get(word, 0), floor) for word in sorted(self._confusable[key])}
        return uses

    def _find(self, keys: list[str]) -> tuple[Types, Candidates]:
        components = self._components
        proposals = propose(components, keys, list(map(self._uses, keys)))
        sizes, totals, counts = proposals.sizes, proposals.totals, proposals.counts
        foreignness = components.languages.evidence(keys) if components.languages else np.zeros(len(keys), np.float32)
        features = type_features(components, proposals, foreignness)

        selves, owner = starts_of(sizes)[:-1], np.repeat(np.arange(len(keys)), sizes)
        kept = (features[:, 0] > per_run(np.maximum, features[:, 0], sizes) - _HOPELESS) | (counts > 0)
        kept[selves] = True
        is_modern = np.array(list(map(components.vocabulary.accepts, keys)), np.bool_)
        types = Types(
            sizes=np.bincount(owner[kept], minlength=len(keys)),
            is_modern=is_modern,
            surely_old=~is_modern & (totals >= 2) & (counts[selves] < 0.1 * totals),
            unknown=~is_modern & (totals == 0),
            foreignness=foreignness,
        )
        attested = counts > np.maximum(_ATTESTED_COUNT, _ATTESTED_SHARE * totals[owner])
        spellings = proposals.spellings[kept]
        terms = Terms.of([spelling.partition(" ")[0] for spelling in spellings.tolist()], components.vocabulary)
        stems = hashes([spelling.removesuffix("'s") for spelling in spellings.tolist()])
        return types, Candidates(
            spellings,
            *terms,
            stems,
            proposals.edits[kept],
            counts[kept] > 0,
            attested[kept],
            features[kept].astype(np.float16),
        )


def _append(store: list[NDArray[Any]], used: int, new: Sequence[NDArray[Any]]) -> None:
    """Add rows to columns that grow by half when they are full."""
    if not store:
        store += [column[:0] for column in new]
    for index, column in enumerate(new):
        if used + len(column) > len(store[index]):
            grown = np.empty((3 * (used + len(column)) // 2, *column.shape[1:]), column.dtype)
            grown[:used] = store[index][:used]
            store[index] = grown
        store[index][used : used + len(column)] = column
