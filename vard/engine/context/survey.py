"""A first look at a document, type by type: how old its spelling is, and which words behave like names."""

from bisect import bisect_right
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vard.engine import tuning
from vard.engine.context.candidates import Candidates, Types
from vard.engine.context.foreign import foreign_probability
from vard.engine.context.model import Components
from vard.engine.context.varieties import variety_features
from vard.engine.keys import Keyed
from vard.engine.spelling.categories import Category
from vard.numerics.arrays import Floats, Indices, Mask, nearby, starts_of
from vard.numerics.features import Features
from vard.text.words import Separator


class Survey:
    def __init__(
        self, keyed: Keyed, components: Components, types: Types, candidates: Candidates, features: Features
    ) -> None:
        self.keyed, self.types, self.candidates = keyed, types, candidates
        self._components, self._language, self._features = components, components.vocabulary.language, features
        words, key_of = keyed.words, keyed.key_of
        self.capital: Mask = np.array([form[:1].isupper() for form in words.forms], np.bool_)[words.types]
        self.all_capitals: Mask = np.array([form.isupper() for form in words.forms], np.bool_)[words.types]
        self._stopped: Mask = (words.separators[1:] == Separator.STOP) | (words.separators[1:] == Separator.COLON)
        self.separators = self._without_abbreviations_stops()
        self.mid_sentence: Mask = ~words.opens_line & (self.separators[:-1] <= Separator.COMMA)
        self.introduced = self._introduced()
        self.foreignness = foreign_probability(words, types.foreignness[key_of], self.capital)
        self.foreign: Mask = self.foreignness > tuning.FOREIGN
        self.exempt: Mask = keyed.exempt | self._speech_prefixes()
        self.counted: Mask = ~self.foreign & ~self.exempt
        self.instances = self._tally(self.counted)
        self.owner = np.repeat(np.arange(len(types.sizes)), types.sizes)
        self.surely_old: Mask = types.surely_old[key_of] & self.counted
        self.unknown: Mask = types.unknown[key_of] & self.counted & ~self.capital

    def _without_abbreviations_stops(self) -> NDArray[np.uint8]:
        words = self.keyed.words
        separators = words.separators.copy()
        before, capital = self.keyed.key_of[:-1], self.capital[1:]
        goes_on = np.where(
            capital, self.types.abbreviated[before] & ~words.opens_line[1:], self.types.may_be_short[before]
        )
        separators[1:-1][self._stopped[:-1] & goes_on] = Separator.SPACE
        return separators

    def _introduced(self) -> Mask:
        """The capitalised words that follow a forename or a title."""
        key_of, doubled = self.keyed.key_of, self._language.doubled_capitals
        capital = self.capital
        if doubled:
            capital = capital | np.array([key.startswith(doubled) for key in self.keyed.keys], np.bool_)[key_of]
        before = np.append(False, (self.types.introduces[key_of] & capital)[:-1])
        introduced: Mask = before & capital & (self.separators[:-1] <= Separator.BOUNDARY)
        return introduced

    def if_listed(self, features: dict[str, Any]) -> dict[str, Any]:
        """Features for a model with lists of names. To one fitted on a few pages they would only add noise."""
        return features if self._components.categories else {}

    def _tally(self, which: Mask) -> Indices:
        return np.bincount(self.keyed.key_of[which], minlength=len(self.keyed.keys))

    @cached_property
    def age(self) -> dict[str, float]:
        """What the whole text says of its period, as logarithms."""
        total, near_misses = int(self.counted.sum()), (self.unknown & self.types.near_miss[self.keyed.key_of]).sum()
        return {
            "text's rate of old spellings": np.log((self.surely_old.sum() + 0.3) / (total + 5) + 5e-4),
            "text's rate of unknown spellings": np.log((self.unknown.sum() + 0.1) / (total + 10) + 2e-3),
            **self.if_listed({"text's rate of near misses": np.log((near_misses + 0.05) / (total + 10) + 5e-4)}),
            "text's length": np.log(min(total, 1000) + 1),
        }

    @cached_property
    def pauses(self) -> NDArray[np.uint8]:
        """The gaps, with a comma at the end of each line of a verse whose writer seldom punctuates there."""
        words, pauses = self.keyed.words, self.separators.copy()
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
        # Outside a play, such as Itm. and Recd. head the entries of an account.
        if np.count_nonzero(cut_short & ~self.types.abbreviated) < tuning.FEWEST_SPEAKERS:
            cut_short &= ~self.types.contracted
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
                **self.if_listed({"share after a forename": self._tally(self.introduced) / (total + 0.5)}),
                **self.if_listed(
                    {
                        "share before a capital": self._tally(np.append((self.capital & self.mid_sentence)[1:], False))
                        / (total + 0.5)
                    }
                ),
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
            *self._name_features(total),
            *self._variety_features(),
        )

    def _name_features(self, total: Indices) -> list[dict[str, Floats]]:
        """*Thos* is *Thomas* before a surname, though print more often has it for *those*."""
        if not self._components.categories:
            return []
        share = (self._tally(np.append(self.introduced[1:], False)) / total).astype(np.float32)[self.owner]
        is_forename = Category.FORENAME.within(self.candidates.categories)
        return [{"share before a surname": share, "share as a forename before a surname": 3 * share * is_forename}]

    def _variety_features(self) -> list[Features]:
        varieties, rows = self._components.varieties, self.candidates
        if not varieties:
            return []
        return [variety_features(varieties.names, rows.chances, rows.frequencies, self.types.sizes, self.instances)]
