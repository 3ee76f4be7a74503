"""Everything that the context ranker has learned."""

from dataclasses import dataclass, replace

from vard.engine.context import hands
from vard.engine.context.foreign import ForeignModel
from vard.engine.context.phrases import Phrases
from vard.engine.context.varieties import Varieties
from vard.engine.spelling.categories import Categories
from vard.engine.spelling.neighbours import Neighbours
from vard.engine.spelling.rare_words import RareWords
from vard.engine.spelling.speller import Speller
from vard.engine.spelling.trie import Trie
from vard.engine.spelling.vocabulary import Pairs, Vocabulary
from vard.numerics.counts import HashedCounts
from vard.numerics.embeddings import Classifier
from vard.numerics.network import Network
from vard.numerics.ngrams import Ngrams

# Raise it when a feature changes its meaning but not its name. Every profile's model is then fitted again.
VERSION = 4


@dataclass(frozen=True, eq=False)
class Components:
    """The sources of evidence."""

    vocabulary: Vocabulary
    pairs: Pairs
    trie: Trie
    rare_words: RareWords
    neighbours: Neighbours
    letters: Ngrams
    speller: Speller
    phrases: Phrases
    hands: Classifier | None
    joins: HashedCounts
    foreign: ForeignModel | None
    categories: Categories | None
    varieties: Varieties | None

    def check(self) -> None:
        self.neighbours.check_against(self.vocabulary, self.pairs)
        if self.hands:
            self.hands.check_rows(hands.ROWS, hands.ROWS)


@dataclass(frozen=True, eq=False)
class Adaptation:
    """What a user's lessons change in a base's components."""

    vocabulary: Vocabulary
    trie: Trie
    added_phrases: HashedCounts
    speller: Speller | None  # None where there were too few new spellings to learn from
    rare_words: RareWords | None
    foreign: ForeignModel | None


@dataclass(frozen=True, eq=False)
class ContextModel:
    """The evidence, and three networks that weigh it: for types, for words in context, and for joins."""

    components: Components
    type_network: Network
    word_network: Network
    join_network: Network

    @property
    def vocabulary(self) -> Vocabulary:
        return self.components.vocabulary

    def adapted(self, adaptation: Adaptation) -> "ContextModel":
        base = self.components
        components = replace(
            base,
            vocabulary=adaptation.vocabulary,
            trie=adaptation.trie,
            phrases=replace(base.phrases, counts=base.phrases.counts + adaptation.added_phrases),
            speller=adaptation.speller or base.speller,
            rare_words=adaptation.rare_words or base.rare_words,
            foreign=adaptation.foreign or base.foreign,
        )
        components.check()
        return replace(self, components=components)
