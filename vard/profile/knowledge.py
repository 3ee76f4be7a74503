"""A profile's tables laid over its base's, in the forms that the engine uses."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from vard.engine.fscore.lexicon import Dictionary, KnownVariants
from vard.engine.fscore.ranker import FScoreRanker
from vard.engine.fscore.rules import Position, Rule, RuleSet
from vard.engine.fscore.scoring import OUTCOMES, UNTRAINED, Cumulative, Method
from vard.profile.credit import Credit
from vard.profile.profile import Profile
from vard.profile.tables import Basis, Counts, Row, Table, Uses, grouped
from vard.text.labelled import UNCONFIRMED
from vard.text.spelling import fold
from vard.text.tokens import is_sign

_CERTAIN = 100.0  # instances
_LEAST_BELIEVED = 0.02
_REMOVED = {Table.WORDS: Table.REMOVED_WORDS, Table.VARIANTS: Table.REMOVED_VARIANTS, Table.RULES: Table.REMOVED_RULES}


class Knowledge:
    """Follows the profile as it learns. Everything large is built when first needed."""

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self._ranker: FScoreRanker | None = None
        self._own = {table: grouped(profile.table(table)) for table in Table if table.columns == Table.VARIANTS.columns}
        self._by_modern = grouped(profile.table(Table.VARIANTS), 1)
        self._signs = set(filter(is_sign, self.taught))
        profile.listen(self._follow)

    def _inherited(self, table: Table) -> Counts:
        return self.profile.base.table(table) if self.profile.base else {}

    @property
    def taught(self) -> Uses:
        """How often the user gave each original each modern form."""
        return self._own[Table.VARIANTS]

    @property
    def credit(self) -> Credit:
        """How far the teaching is believed. The base's model is not read unless there is something to weigh."""
        table, base = self.profile.table, self.profile.base
        model = base.model if base and table(Table.EVIDENCE) else None
        return Credit(
            self.taught, self._by_modern, table(Table.WORDS), table(Table.EVIDENCE), model.components if model else None
        )

    def _allowed(self, original: str, uses: dict[str, float]) -> dict[str, float]:
        return {modern: count for modern, count in uses.items() if modern not in self.removed.get(original, ())}

    def taught_phrases(self) -> Uses:
        """The believed readings of originals that are several words."""
        phrases = [phrase for phrase in list(self.taught) if " " in phrase]  # a copy: another thread may be teaching
        return {phrase: self._allowed(phrase, self.credit.choices(phrase)) for phrase in phrases}

    def taught_signs(self) -> Uses:
        """The readings of symbols such as &: the language's own, and over those the user's."""
        given = {sign: {modern: _CERTAIN} for sign, modern in self.profile.settings.language.signs.items()}
        taught = {sign: self.taught[sign] for sign in list(self._signs) if self.taught[sign]}
        return {sign: self._allowed(sign, uses) for sign, uses in (given | taught).items()}

    @property
    def removed(self) -> Uses:
        return self._own[Table.REMOVED_VARIANTS]

    @property
    def stock(self) -> Uses:
        return self._own[Table.STOCK_VARIANTS]

    @cached_property
    def _inherited_uses(self) -> Uses:
        return grouped(self._inherited(Table.VARIANTS))

    def _frequency(self, row: Row) -> int:
        if row in self.profile.table(Table.REMOVED_WORDS):
            return 0
        own = self.profile.table(Table.WORDS).get(row, 0)
        return round(self._inherited(Table.WORDS).get(row, 0) + (own if own and self.credit.is_word(row[0]) else 0))

    def _uses(self, variant: str) -> dict[str, float]:
        uses = dict(self._inherited_uses.get(variant) or self.stock.get(variant, {}))
        # One of the user's choices, if it is believed, counts for more than everything inherited.
        weight = 4 * sum(uses.values()) or 1
        for modern, count in self.credit.choices(variant).items() if variant in self.taught else ():
            if count >= _LEAST_BELIEVED:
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
        evidence = self.profile.table(Table.EVIDENCE)
        # Only what stands above the lessons' share counts as entered outright.
        bases = {Table.WORDS: Basis.of_words(), Table.VARIANTS: (Basis.CHOSEN, Basis.READ)}.get(table, ())
        self.profile.set_count(table, row, count + sum(evidence.get((row[0], row[-1], basis), 0) for basis in bases))

    def remove(self, table: Table, *fields: str) -> None:
        """Remove a word, a variant or a rule, whether the user's or the base's."""
        row = tuple(map(fold, fields))
        self.profile.set_count(table, row, 0)
        self.profile.set_count(_REMOVED[table], row, 1)

    def _follow(self, table: Table, rows: Iterable[Row]) -> None:
        self._ranker = None
        for row in rows:
            if table in self._own:
                _update(self._own[table], *row, count=self.profile.table(table).get(row, 0))
            if table is Table.VARIANTS:
                _update(self._by_modern, *row[::-1], count=self.profile.table(table).get(row, 0))
                self._signs.update(filter(is_sign, row[:1]))
            if table.columns[0] == "original" and "variants" in vars(self):
                self.variants.update(row[0], self._uses(row[0]))
            if table.columns[0] in ("original", "word") and "dictionary" in vars(self):
                self.dictionary.update(word := row[:2][-1], self._frequency((word,)))


def _update(uses: Uses, *pair: str, count: float) -> None:
    """The entry is replaced and not changed, since an analysis in another thread may be reading it."""
    entry = uses.get(pair[0], {}) | {pair[1]: count}
    uses[pair[0]] = entry if count else {other: times for other, times in entry.items() if times}
