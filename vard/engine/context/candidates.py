"""Each word type's candidates with their evidence, worked out once and remembered."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray

from vard.engine import tuning
from vard.engine.context.generation import Generated, generate
from vard.engine.context.model import Components
from vard.engine.context.phrases import Terms
from vard.engine.context.type_features import type_features
from vard.engine.context.varieties import Channels
from vard.engine.spelling.categories import Category, Flags
from vard.numerics.arrays import Floats, Hashes, Indices, Ints, Mask, Strings, spread, starts_of
from vard.numerics.features import Features
from vard.numerics.hashing import hashes
from vard.text.decisions import drops_mark
from vard.text.spelling import fold

_SHORT = 5
_MARKS = regex.compile(r"[\p{M}^~']")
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
    is_baseless: Mask  # it expands a mark of abbreviation into what is no known word
    is_word: Mask  # it is made of known words
    categories: Flags  # of the stem
    frequencies: Floats  # of the reading in modern text, guessed where it is unknown
    chances: Floats  # for each variety, of the reading's being spelt as the word is


class Types(NamedTuple):
    sizes: Indices
    is_modern: Mask
    surely_old: Mask
    unknown: Mask
    foreignness: Floats
    near_miss: Mask  # it is unknown, and much like a word
    introduces: Mask  # it is a forename or a title, or an old spelling of one
    may_be_short: Mask  # some writers abbreviate a word so
    abbreviated: Mask  # and that is the likeliest reading
    contracted: Mask  # it is abbreviated otherwise than by losing its end


class CandidateFinder:
    """A type's rows do not depend on which others were asked for with it, so the cache never changes an answer."""

    def __init__(self, components: Components, confusion_sets: Sequence[Sequence[str]] = ()) -> None:
        self._components = components
        self._confusable: dict[str, set[str]] = defaultdict(set)
        for words in confusion_sets:
            for word in map(fold, words):
                self._confusable[word].update(map(fold, words))
        self._channels = components.varieties and Channels(components.varieties, components.speller)
        self._numbers: dict[str, int] = {}
        self._types: list[NDArray[Any]] = []
        self._rows: list[NDArray[Any]] = []
        self._row_count = 0
        self._feature_names: tuple[str, ...] = ()

    def __call__(self, keys: list[str]) -> tuple[Types, Candidates, Features]:
        if self._row_count > _MOST_CACHED_ROWS:
            self._numbers, self._row_count = {}, 0
        new = [key for key in keys if key not in self._numbers]
        for start in range(0, len(new), _BATCH):
            batch, known = new[start : start + _BATCH], len(self._numbers)
            types, rows, features = self._find(batch)
            self._feature_names = features.names
            _append(self._types, known, [self._row_count + starts_of(types.sizes)[:-1], *types])
            _append(self._rows, self._row_count, [features.values.astype(np.float16), *rows])
            self._numbers.update(zip(batch, range(known, known + len(batch)), strict=True))
            self._row_count += len(rows.names)
        numbers = np.fromiter(map(self._numbers.__getitem__, keys), np.int64, len(keys))
        firsts, *fields = (column[numbers] for column in self._types)
        types = Types._make(fields)
        places = spread(firsts, types.sizes)
        values, *fields = (column.take(places, axis=0) for column in self._rows)
        return types, Candidates._make(fields), Features(self._feature_names, values.astype(np.float32))

    def _as_known(self, key: str) -> str:
        """The spelling under which a word was met, if it differs only in how it is marked."""
        pairs, categories = self._components.pairs, self._components.categories
        doubled = key[:2] in self._components.vocabulary.language.doubled_capitals
        if (key.isascii() and key.isalpha() and not doubled) or pairs.uses(key):
            return key
        # Raised letters are often transcribed on the line, and a doubled first letter is a capital, as in ffrance.
        plainer = [key.replace("^", ""), key[doubled:]]
        bare = _MARKS.sub("", unicodedata.normalize("NFD", key))
        if categories and len(bare) > 2 and Category.ABBREVIATION.within(categories.of([bare]))[0]:
            plainer.append(bare)
        return next(filter(pairs.uses, plainer), key)

    def _uses(self, key: str, known: str) -> dict[str, float]:
        uses = self._components.pairs.uses(known)
        if key in self._confusable:
            floor = max(sum(uses.values()) / 4, tuning.ATTESTED_COUNT + 1)
            uses |= {word: max(uses.get(word, 0), floor) for word in sorted(self._confusable[key])}
        return uses

    def _is_word(self, spelling: str) -> bool:
        """A short rare word is too easily hit on by chance."""
        components = self._components
        if all(map(components.vocabulary.accepts, spelling.split(" "))):
            return True
        return len(spelling) > _SHORT and bool(np.any(components.rare_words.grades([spelling])))

    def _find(self, keys: list[str]) -> tuple[Types, Candidates, Features]:
        components, vocabulary = self._components, self._components.vocabulary
        known = list(map(self._as_known, keys))
        generated = generate(components, keys, list(map(self._uses, keys, known)))
        sizes, totals, counts = generated.sizes, generated.totals, generated.counts
        foreign, spellings = components.foreign, generated.spellings.tolist()
        foreignness = foreign.evidence(keys, vocabulary.language) if foreign else np.zeros(len(keys), np.float32)
        selves, owner = starts_of(sizes)[:-1], np.repeat(np.arange(len(keys)), sizes)
        is_modern = np.array(list(map(vocabulary.accepts, keys)), np.bool_)
        stems = list(map(vocabulary.language.stem, spellings))
        categories = self._categories(stems)
        features = type_features(components, generated, foreignness, categories)
        favourites = np.lexsort((-features["rough score"], owner))[selves]
        may_be_short = Category.ABBREVIATION.within(self._categories([key.replace("^", "") for key in known]))
        abbreviated = may_be_short & ((favourites != selves) | Category.TITLE.within(categories[selves]))
        forenames = np.bincount(owner, Category.FORENAME.within(categories) & (counts > 0)) > 0
        contracted = abbreviated.copy()
        contracted[abbreviated] = [
            not spellings[favourites[place]].startswith(keys[place]) for place in np.flatnonzero(abbreviated).tolist()
        ]
        unknown = ~is_modern & (totals == 0)
        types = Types(
            sizes=sizes,
            is_modern=is_modern,
            surely_old=~is_modern & (totals >= 2) & (counts[selves] < 0.1 * totals),
            unknown=unknown,
            foreignness=foreignness,
            near_miss=unknown & (features["least backward cost of a word"][selves] < tuning.NEAR_MISS),
            introduces=(categories[favourites] & (Category.FORENAME | Category.TITLE) > 0) | (forenames & ~is_modern),
            may_be_short=may_be_short,
            abbreviated=abbreviated,
            contracted=contracted,
        )
        is_baseless = np.zeros(len(owner), np.bool_)
        marked = np.array([not (key.isascii() and key.isalpha()) for key in keys], np.bool_)
        for row in np.flatnonzero(marked[owner] & (counts == 0)).tolist():
            is_baseless[row] = drops_mark(keys[owner[row]], spellings[row]) and not self._is_word(spellings[row])
        candidates = Candidates(
            generated.spellings,
            *Terms.of([spelling.partition(" ")[0] for spelling in spellings], vocabulary),
            stems=hashes(stems),
            edits=generated.edits,
            seen=counts > 0,
            attested=counts > np.maximum(tuning.ATTESTED_COUNT, tuning.ATTESTED_SHARE * totals[owner]),
            is_baseless=is_baseless,
            is_word=features["is made of known words"] > 0,
            categories=categories,
            frequencies=_frequencies(features, vocabulary.total),
            chances=self._chances(generated, hashes(known)[owner]),
        )
        return types, candidates, features

    def _categories(self, words: list[str]) -> Flags:
        categories = self._components.categories
        return categories.of(words) if categories else np.zeros(len(words), np.uint8)

    def _chances(self, generated: Generated, originals: Hashes) -> Floats:
        if not self._channels:
            return np.zeros((len(originals), 0), np.float32)
        moderns, selves = hashes(generated.spellings.tolist()), starts_of(generated.sizes)[:-1]
        originals[selves] = moderns[selves]
        return self._channels.chances(originals, moderns, generated.edits, generated.backward)


def _frequencies(features: Features, total: float) -> Floats:
    """A phrase or a possessive is rarer than its rarest part, and an unknown word goes by its letters."""
    known = np.expm1(features["frequency of rarest part"]) + 0.3 * np.expm1(features["listing of rarest part"])
    marks = 4 * (features["spaces added"] + features["hyphens added"]) + 3 * features["possessive endings added"]
    letters = features["letter cost a letter"] * (
        np.exp(features["length of the original"]) + features["letters added"] + 1
    )
    rare = 0.03 * (features["grade as a word"] + features["grade as a name"])
    frequencies: Floats = (known * np.exp(-marks.clip(0)) + rare + 0.01 * total * np.exp(-letters.clip(12, 40))).astype(
        np.float32
    )
    return frequencies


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
