"""What a user can tell the engine: lasting settings in a profile, and options for one run."""

from dataclasses import dataclass
from enum import StrEnum

from vard.errors import VardError
from vard.text.decisions import Kind

# Allows iiij and raised endings (xx^ti). Single letters, mi and di are more often words.
ROMAN_NUMERAL = (
    r"(?!.(?:\^.*)?$|[md]i$)(?=\w)m{0,4}(?:c[md]|d?c{0,4})(?:x[cl]|l?x{0,4})(?:i[xv]|v?i{0,4}j?)"
    r"(?:\^\w+|(?<=j|ii|xx)(?:th?e?|tie?|li|[sdo]))?"
)


class Ranker(StrEnum):
    CONTEXT = "context"
    FSCORE = "fscore"


class Endings(StrEnum):
    KEEP = "keep"
    MODERN = "modern"


class Capitals(StrEnum):
    KEEP = "keep"
    MODERN = "modern"


class Ampersand(StrEnum):
    KEEP = "keep"
    EXPAND = "expand"


@dataclass(frozen=True)
class Rewrite:
    """A replacement made in every word before it is looked up."""

    pattern: str
    replacement: str


@dataclass(frozen=True)
class ContextRule:
    """Read `word` as `modern` when the neighbours' modern forms match both patterns. An empty one matches anything."""

    word: str
    modern: str
    before: str = ""
    after: str = ""


@dataclass(frozen=True)
class EngineSettings:
    """Patterns match whole words, in lower case."""

    rewrites: tuple[Rewrite, ...] = ()
    always_variant: tuple[str, ...] = ()
    never_variant: tuple[str, ...] = ()
    processed_languages: tuple[str, ...] = ()  # passages marked with any other language are left alone
    confusion_sets: tuple[tuple[str, ...], ...] = ()
    context_rules: tuple[ContextRule, ...] = ()


@dataclass(frozen=True)
class Options:
    threshold: float = 50
    beta: float = 1
    ranker: Ranker = Ranker.CONTEXT
    leave: frozenset[Kind] = frozenset()
    endings: Endings = Endings.KEEP
    encoding: str = ""  # of the input, in place of the profile's
    columns: tuple[str, ...] = ()  # of a table, which hold its text
    tagged_text: bool = False  # read XML as text with tags in it, so that it need not be well-formed
    fill_gaps: bool = False  # complete words that have illegible letters
    parallel: bool = False  # a handout has the original beside the modern text
    note_on_text: bool = False  # a handout ends with a note on how it was made
    # The house style, in place of the profile's.
    spelling: str | None = None
    capitals: Capitals | None = None
    ampersand: Ampersand | None = None
    names: tuple[tuple[str, str], ...] = ()  # spellings and their standard forms, beside the profile's

    def __post_init__(self) -> None:
        if not 0 <= self.threshold <= 100:
            raise VardError(f"the threshold must be from 0 to 100, not {self.threshold:g}")
        if not 0 < self.beta <= 100:
            raise VardError(f"beta must be above 0 and at most 100, not {self.beta:g}")
