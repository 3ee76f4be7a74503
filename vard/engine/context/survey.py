"""A first look at a document, type by type: how old its spelling is, and which words behave like names."""

from bisect import bisect_right
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from vard.engine import tuning
from vard.engine.context.candidates import Candidates, Types
from vard.engine.context.foreign import foreign_probability
from vard.engine.keys import Keyed
from vard.numerics.arrays import Indices, Mask, nearby, starts_of
from vard.numerics.features import Features
from vard.text.language import Language
from vard.text.words import Separator


class Survey:
    def __init__(
        self, keyed: Keyed, language: Language, types: Types, candidates: Candidates, features: Features
    ) -> None:
        self.keyed, self.types, self.candidates = keyed, types, candidates
        self._language, self._features = language, features
        words, key_of = keyed.words, keyed.key_of
        self.capital: Mask = np.array([form[:1].isupper() for form in words.forms], np.bool_)[words.types]
        self.all_capitals: Mask = np.array([form.isupper() for form in words.forms], np.bool_)[words.types]
        self.mid_sentence: Mask = ~words.opens_line & (words.separators[:-1] <= Separator.COMMA)
        self.foreignness = foreign_probability(words, types.foreignness[key_of], self.capital)
        self.foreign: Mask = self.foreignness > tuning.FOREIGN
        self._stopped: Mask = (words.separators[1:] == Separator.STOP) | (words.separators[1:] == Separator.COLON)
        self.exempt: Mask = keyed.exempt | self._speech_prefixes()
        self.counted: Mask = ~self.foreign & ~self.exempt
        self.instances = self._tally(self.counted)
        self.owner = np.repeat(np.arange(len(types.sizes)), types.sizes)
        self.surely_old: Mask = types.surely_old[key_of] & self.counted
        self.unknown: Mask = types.unknown[key_of] & self.counted & ~self.capital

    def _tally(self, which: Mask) -> Indices:
        return np.bincount(self.keyed.key_of[which], minlength=len(self.keyed.keys))

    @cached_property
    def age(self) -> dict[str, float]:
        """What the whole text says of its period, as logarithms."""
        total = int(self.counted.sum())
        return {
            "text's rate of old spellings": np.log((self.surely_old.sum() + 0.3) / (total + 5) + 5e-4),
            "text's rate of unknown spellings": np.log((self.unknown.sum() + 0.1) / (total + 10) + 2e-3),
            "text's length": np.log(min(total, 1000) + 1),
        }

    @cached_property
    def pauses(self) -> NDArray[np.uint8]:
        """The gaps, with a comma at the end of each line of a verse whose writer seldom punctuates there."""
        words, pauses = self.keyed.words, self.keyed.words.separators.copy()
        verses = words.opens_line & self.capital
        bare = verses & (pauses[:-1] == Separator.LINE)
        unstopped, lines = (nearby(each, tuning.STANZA)[0] for each in (bare, verses))
        pauses[:-1][bare & (unstopped > tuning.UNSTOPPED * (lines + 1))] = Separator.COMMA
        return pauses

    def _speech_prefixes(self) -> Mask:
        """Names cut short, such as *Ham.*: they head lines again and again, with a stop, and begin a longer word."""
        words, keys = self.keyed.words, self.keyed.keys
        heads = self.capital & words.opens_line & self._stopped
        capitalised = sorted(keys[place] for place in np.flatnonzero(self._tally(self.capital)).tolist())
        cut_short, endings = np.zeros(len(keys), np.bool_), self._language.plurals + self._language.possessives
        for place in np.flatnonzero(self._tally(heads) >= tuning.LEAST_SPEECHES).tolist():
            key = keys[place]
            longer = capitalised[bisect_right(capitalised, key) : bisect_right(capitalised, key + "\U0010ffff")]
            cut_short[place] = len(key) <= 3 or any(word.removeprefix(key) not in endings for word in longer)
        return heads & cut_short[self.keyed.key_of]

    def features(self) -> Features:
        """The candidates' own, and what this document adds."""
        words, stems = self.keyed.words, self.candidates.stems
        total = np.bincount(self.keyed.key_of)
        capitals, small = self._tally(self.capital & self.mid_sentence), self._tally(~self.capital)
        capitalisation = (capitals - small) / (capitals + small + 0.5)
        of_type = Features.of(
            {
                "instances": np.log(total).clip(0, 3),
                "capitalisation": capitalisation,
                "is always capitalised": small == 0,
                "share before a stop": self._tally(self._stopped) / (total + 0.5),
                "share opening a line": self._tally(words.opens_line) / (total + 0.5),
            }
        )
        common = self.mid_sentence & self.types.is_modern[self.keyed.key_of]
        # A candidate that the text also writes in full is likelier, and so is one that a name resembles.
        written = self.candidates.names[starts_of(self.types.sizes)[:-1]]
        order = np.argsort(written)
        twin = order[np.searchsorted(written, stems, sorter=order).clip(0, len(order) - 1)]
        elsewhere = (written[twin] == stems) & (twin != self.owner)
        return Features.of(
            self._features,
            of_type.take(self.owner),
            {
                "instances as written": np.log1p(total[twin] * elsewhere).clip(0, 5),
                "capitalisation as written": capitalisation[twin] * elsewhere,
                "as written over original": np.log((total[twin] * elsewhere + 1) / (total[self.owner] + 1)).clip(-4, 4),
            },
            self.age,
            {"text's rate of capitals": np.log(((self.capital & common).sum() + 1) / (common.sum() + 15) + 0.03)},
        )
