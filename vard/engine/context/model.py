"""Everything that the context ranker has learned, and its file of plain arrays."""

import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path

from vard.engine.context import packing
from vard.engine.context.chooser import Chooser
from vard.engine.context.counts import Counts
from vard.engine.context.foreign import Languages
from vard.engine.context.lexicon import Lexicon
from vard.engine.context.neighbours import Neighbours
from vard.engine.context.network import Network
from vard.engine.context.ngrams import Ngrams
from vard.engine.context.phrases import Phrases
from vard.engine.context.speller import Speller
from vard.engine.context.vocabulary import Pairs, Trie, Vocabulary
from vard.engine.preferences import Evidence
from vard.errors import VardError

VERSION = 2  # rises when the features change, since a network is only good for the features that it was fitted on


@dataclass(frozen=True, eq=False)
class Components:
    """The sources of evidence."""

    vocabulary: Vocabulary
    pairs: Pairs
    trie: Trie
    lexicon: Lexicon
    neighbours: Neighbours
    letters: Ngrams
    speller: Speller
    phrases: Phrases
    hands: Chooser | None
    joins: Counts
    languages: Languages | None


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

    def evidence(self, includes_teaching: bool) -> Evidence:
        return Evidence(self.components.pairs.uses, self.vocabulary.frequency, includes_teaching)

    def encode(self) -> bytes:
        return packing.pack(self, VERSION)

    @classmethod
    def load(cls, path: Path) -> "ContextModel":
        advice = "delete it and train again to rebuild it from the profile's lessons"
        try:
            model = packing.unpack(cls, path, VERSION)
        except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, EOFError) as error:
            raise VardError(f"{path}: damaged ({error}); {advice}") from None
        if model is None:
            raise VardError(f"{path}: made by another version of vard; {advice}")
        return model
