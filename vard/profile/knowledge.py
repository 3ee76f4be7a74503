"""A profile's tables laid over its base's, in the forms that the engine uses."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from vard.engine.fscore.lexicon import Dictionary, KnownVariants
from vard.engine.fscore.ranker import FScoreRanker
from vard.engine.fscore.rules import Position, Rule, RuleSet
from vard.engine.fscore.scoring import OUTCOMES, UNTRAINED, Cumulative, Method
from vard.profile.profile import Profile
from vard.profile.tables import Counts, Row, Table
from vard.text.labelled import UNCONFIRMED
from vard.text.spelling import fold

Uses = dict[str, dict[str, float]]
_REMOVED = {Table.WORDS: Table.REMOVED_WORDS, Table.VARIANTS: Table.REMOVED_VARIANTS, Table.RULES: Table.REMOVED_RULES}


class Knowledge:
    """Follows the profile as it learns. Everything large is built when first needed."""

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self._ranker: FScoreRanker | None = None
        self._own = {table: _grouped(profile.table(table)) for table in Table if table.columns[0] == "original"}
        profile.listeners.append(self._follow)

    def _inherited(self, table: Table) -> Counts:
        return self.profile.base.table(table) if self.profile.base else {}

    @property
    def taught(self) -> Uses:
        """How often the user gave each original each modern form."""
        return self._own[Table.VARIANTS]

    def taught_phrases(self) -> Uses:
        """The part of `taught` whose originals are several words, without the forms that were removed."""
        return {
            phrase: {modern: count for modern, count in uses.items() if modern not in self.removed.get(phrase, ())}
            for phrase, uses in list(self.taught.items())  # a copy, since another thread may be teaching
            if " " in phrase
        }

    @property
    def removed(self) -> Uses:
        return self._own[Table.REMOVED_VARIANTS]

    @property
    def stock(self) -> Uses:
        return self._own[Table.STOCK_VARIANTS]

    @cached_property
    def _inherited_uses(self) -> Uses:
        return _grouped(self._inherited(Table.VARIANTS))

    def _frequency(self, row: Row) -> int:
        if row in self.profile.table(Table.REMOVED_WORDS):
            return 0
        return round(self._inherited(Table.WORDS).get(row, 0) + self.profile.table(Table.WORDS).get(row, 0))

    def _uses(self, variant: str) -> dict[str, float]:
        uses = dict(self._inherited_uses.get(variant) or self.stock.get(variant, {}))
        # One of the user's choices counts for more than everything inherited.
        weight = 4 * sum(uses.values()) or 1
        for modern, count in self.taught.get(variant, {}).items():
            uses[modern] = uses.get(modern, 0) + weight * count
        for modern in (UNCONFIRMED, *self.removed.get(variant, ())):
            uses.pop(modern, None)
        return uses if uses.keys() - {variant} else {}

    @cached_property
    def dictionary(self) -> Dictionary:
        rows = self._inherited(Table.WORDS) | self.profile.table(Table.WORDS)
        return Dictionary(
            {row[0]: frequency for row in rows if (frequency := self._frequency(row))}, self.profile.settings.language
        )

    @cached_property
    def variants(self) -> KnownVariants:
        originals = self._inherited_uses | self.stock | self.taught
        return KnownVariants({variant: uses for variant in originals if (uses := self._uses(variant))})

    @property
    def rules(self) -> list[Rule]:
        rows = {*self._inherited(Table.RULES), *self.profile.table(Table.RULES)}
        return [
            Rule(old, new, Position(at)) for old, new, at in sorted(rows - {*self.profile.table(Table.REMOVED_RULES)})
        ]

    @property
    def cumulative(self) -> Cumulative:
        layers = (self._inherited(Table.SCORES), self.profile.table(Table.SCORES))
        totals = [[[layer.get((method, outcome), 0) for outcome in OUTCOMES] for method in Method] for layer in layers]
        return Cumulative(UNTRAINED + np.sum(totals, axis=0))

    @property
    def fscore_ranker(self) -> FScoreRanker:
        ranker = self._ranker or FScoreRanker(self.dictionary, self.variants, RuleSet(self.rules), self.cumulative)
        self._ranker = ranker
        return ranker

    def add(self, table: Table, *fields: str, count: float = 1) -> None:
        """Add a word, a variant or a rule, even one that was removed before."""
        row = tuple(map(fold, fields))
        self.profile.set_count(_REMOVED[table], row, 0)
        self.profile.set_count(table, row, count)

    def remove(self, table: Table, *fields: str) -> None:
        """Remove a word, a variant or a rule, whether the user's or the base's."""
        row = tuple(map(fold, fields))
        self.profile.set_count(table, row, 0)
        self.profile.set_count(_REMOVED[table], row, 1)

    def _follow(self, table: Table, rows: Iterable[Row]) -> None:
        self._ranker = None
        for row in rows:
            if table in self._own:
                # Replaced and not changed, since an analysis in another thread may be reading it.
                uses = self._own[table].get(row[0], {}) | {row[1]: self.profile.table(table).get(row, 0)}
                self._own[table][row[0]] = {modern: count for modern, count in uses.items() if count}
                if "variants" in vars(self):
                    self.variants.update(row[0], self._uses(row[0]))
            elif table.columns == Table.WORDS.columns and "dictionary" in vars(self):
                self.dictionary.update(row[0], self._frequency(row))


def _grouped(counts: Counts) -> Uses:
    uses: Uses = defaultdict(dict)
    for (original, modern), count in counts.items():
        uses[original][modern] = count
    return dict(uses)
