"""The labels that each word has had, how often, and with what lemma."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat

import numpy as np
from rapidfuzz.distance import Prefix

from vard.numerics.arrays import Indices, Ints, starts_of
from vard.numerics.packing import are_within, have_length, require

Entry = tuple[str, int, str]  # a key, the number of a label, and a lemma
LONGEST_ENDING = 5


def key_of(form: str) -> str:
    """In lower case, but for a first capital."""
    return form.capitalize() if form[:1].isupper() else form.lower()


def edit_between(key: str, lemma: str) -> str:
    """`c` for a capital or `l` for none, how many letters to drop, and what to add: *cries* has `l3 y`."""
    lower = key.lower()
    kept = Prefix.similarity(lower, lemma[:1].lower() + lemma[1:])
    return f"{'c' if lemma[:1].isupper() else 'l'}{len(lower) - kept} {lemma[kept:]}"


def edited(key: str, edit: str) -> str:
    dropped, _, added = edit[1:].partition(" ")
    lemma = (lower := key.lower())[: max(len(lower) - int(dropped), 0)] + added
    return (lemma[:1].upper() + lemma[1:] if edit[0] == "c" else lemma) or key


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Key `i` has `sizes[i]` rows, the commonest first."""

    keys: list[str]  # in order
    sizes: Indices
    labels: Ints  # for each row
    counts: Ints
    edits: Ints  # for each row, the place in `edit_list` of what makes its lemma
    edit_list: list[str]

    def check(self) -> None:
        require(have_length(len(self.keys), self.sizes) and are_within(self.sizes, 1, 1 << 16), "the tagger's words")
        require(have_length(int(self.sizes.sum()), self.labels, self.counts, self.edits), "the tagger's lexicon")
        require(len(self.keys) and are_within(self.edits, 0, len(self.edit_list)), "the tagger's lemmas")

    @classmethod
    def build(cls, counts: Mapping[Entry, int]) -> "Lexicon":
        """A key and label keep only their commonest lemma."""
        totals, lemmas = Counter[tuple[str, int]](), dict[tuple[str, int], tuple[int, str]]()
        for (key, label, lemma), count in counts.items():
            totals[key, label] += count
            lemmas[key, label] = max(lemmas.get((key, label), (0, "")), (count, lemma))
        rows = sorted(totals, key=lambda row: (row[0], -totals[row], row[1]))
        sizes, edits = Counter(key for key, _ in rows), [edit_between(row[0], lemmas[row][1]) for row in rows]
        places = {edit: place for place, (edit, _) in enumerate(Counter(edits).most_common())}
        columns = [label for _, label in rows], [totals[row] for row in rows], [places[edit] for edit in edits]
        labels, numbers, chosen = (np.array(column, np.int32) for column in columns)
        return cls(list(sizes), np.array(list(sizes.values()), np.int64), labels, numbers, chosen, list(places))

    @cached_property
    def firsts(self) -> Indices:
        return starts_of(self.sizes)

    @cached_property
    def totals(self) -> Indices:
        return np.add.reduceat(self.counts.astype(np.int64), self.firsts[:-1])

    @cached_property
    def _places(self) -> dict[str, int]:
        return dict(zip(self.keys, range(len(self.keys)), strict=True))

    def __contains__(self, key: object) -> bool:
        return key in self._places

    def place(self, key: str) -> int:
        """In `keys`, or -1."""
        return self._places.get(key, -1)

    def places(self, keys: Iterable[str]) -> Indices:
        return np.fromiter(map(self._places.get, keys, repeat(-1)), np.int64)

    def count(self, key: str) -> int:
        return int(self.totals[at]) if (at := self.place(key)) >= 0 else 0

    def rows(self, key: str) -> range:
        return range(self.firsts[at], self.firsts[at + 1]) if (at := self.place(key)) >= 0 else range(0)

    def lemma(self, key: str, row: int) -> str:
        return edited(key, self.edit_list[self.edits[row]])

    def entries(self, keys: Iterable[str]) -> Iterator[tuple[Entry, int]]:
        for key in keys:
            for row in self.rows(key):
                yield (key, int(self.labels[row]), self.lemma(key, row)), int(self.counts[row])

    def endings(self) -> list[str]:
        """For unknown words: a label and an ending, then their commonest edits, with tabs between."""
        seen = defaultdict[str, Counter[int]](Counter)
        dropped = [int(edit[1:].partition(" ")[0]) for edit in self.edit_list]
        keys = np.repeat(np.array(self.keys, object), self.sizes).tolist()
        for key, label, edit in zip(keys, self.labels.tolist(), self.edits.tolist(), strict=True):
            for length in range(dropped[edit], min(LONGEST_ENDING, len(key) - 2) + 1):
                seen[f"{label} {key[len(key) - length :]}"][edit] += 1
        least = 2 if len(keys) < 20_000 else 6
        return sorted(
            "\t".join([name, *(self.edit_list[edit] for edit, _ in edits.most_common(3))])
            for name, edits in seen.items()
            if edits.total() >= least
        )


def edits_for(endings: Sequence[str], label: int, key: str) -> Iterator[list[str]]:
    """The edits of each of a word's endings that `Lexicon.endings` listed, the longest ending first."""
    for length in range(min(LONGEST_ENDING, len(key) - 1), -1, -1):
        at = bisect_left(endings, name := f"{label} {key[len(key) - length :]}\t")
        if at < len(endings) and endings[at].startswith(name):
            yield endings[at].split("\t")[1:]
