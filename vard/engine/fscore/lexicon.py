"""The dictionary and the known variants (thesis 4.1.2 and 4.2.1)."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import islice
from typing import Generic, TypeVar

import pygtrie

from vard.engine.fscore.phonetic import phonetic_code
from vard.text.language import Language

Entry = TypeVar("Entry")


class Lexicon(Generic[Entry]):
    """Words with an entry each. The trie and the phonetic index take a second to build, so they wait until needed."""

    def __init__(self, entries: Mapping[str, Entry] | None = None) -> None:
        self.entries = dict(entries or {})

    def __contains__(self, word: str) -> bool:
        return word in self.entries

    def __iter__(self) -> Iterator[str]:
        return iter(self.entries)

    def __len__(self) -> int:
        return len(self.entries)

    @cached_property
    def _trie(self) -> pygtrie.CharTrie:
        return pygtrie.CharTrie.fromkeys(list(self.entries))

    @cached_property
    def _by_sound(self) -> dict[str, set[str]]:
        index = defaultdict(set)
        for word in list(self.entries):
            index[phonetic_code(word)].add(word)
        return index

    def insert(self, word: str, entry: Entry) -> None:
        if word not in self.entries:
            if "_trie" in vars(self):
                self._trie[word] = None
            if "_by_sound" in vars(self):
                self._by_sound[phonetic_code(word)].add(word)
        self.entries[word] = entry

    def remove(self, word: str) -> None:
        if self.entries.pop(word, None) is None:
            return
        if "_trie" in vars(self):
            del self._trie[word]
        if "_by_sound" in vars(self):
            self._by_sound[phonetic_code(word)].discard(word)

    def update(self, word: str, entry: Entry) -> None:
        """Insert, or remove if the entry is empty."""
        if entry:
            self.insert(word, entry)
        else:
            self.remove(word)

    def has_prefix(self, prefix: str) -> bool:
        return bool(self._trie.has_node(prefix))

    def starting_with(self, prefix: str) -> Iterator[str]:
        return self._trie.iterkeys(prefix) if self.has_prefix(prefix) else iter(())

    def with_code(self, code: str) -> set[str]:
        return self._by_sound.get(code, set()) if code else set()


class Dictionary(Lexicon[int]):
    """Modern words and their frequencies."""

    def __init__(self, entries: Mapping[str, int] | None = None, language: Language | None = None) -> None:
        super().__init__(entries)
        self._language = language or Language()

    def frequency(self, word: str) -> int:
        return self.entries.get(word, 0)

    def accepts(self, word: str) -> bool:
        """Whether the word is modern, counting possessives and hyphenated compounds of modern words."""
        return self._language.is_made_of(word, self.entries.__contains__)

    def complete(self, prefix: str, limit: int = 10) -> list[str]:
        """The commonest words that begin so."""
        return sorted(islice(self.starting_with(prefix), 5000), key=lambda word: (-self.entries[word], word))[:limit]


class KnownVariants(Lexicon[dict[str, float]]):
    """Old spellings, each with how often it stood for each modern form."""

    def shares(self, variant: str) -> dict[str, float]:
        """Each replacement's share of the variant's uses (thesis 4.2.3)."""
        uses = self.entries.get(variant, {})
        total = sum(uses.values())
        return {modern: count / total for modern, count in uses.items() if modern != variant}
