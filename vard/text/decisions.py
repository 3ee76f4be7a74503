"""What a person or the engine decided about a stretch of text."""

from enum import StrEnum
from typing import NamedTuple

from vard.text.language import Language
from vard.text.spelling import illegible_letters

STYLE_ARROW = "→"


class Status(StrEnum):
    NORMALISED = "normalised"
    NOT_VARIANT = "notvariant"
    VARIANT = "variant"


class Kind(StrEnum):
    SPELLING = "spelling"
    REAL_WORD = "real-word"
    JOIN = "join"
    SPLIT = "split"
    APOSTROPHE = "apostrophe"
    ABBREVIATION = "abbreviation"
    NAME = "name"  # of a person or a place
    CORRECTION = "correction"  # illegible letters were supplied
    EMENDATION = "emendation"  # an editor changed what the source says
    STYLE = "style"  # only the house style changes it

    @property
    def is_automatic(self) -> bool:
        """Whether the engine proposes changes of this kind."""
        return self not in (Kind.EMENDATION, Kind.STYLE)


class Scope(StrEnum):
    """How far a person's decision is evidence about other instances of the word."""

    WORD = "word"  # they looked at this instance, so it teaches
    INSTANCE = "instance"  # they meant it here only, so it never teaches
    UNSEEN = "unseen"  # it came with a decision on another instance, so it teaches only once reviewed


class Decision(NamedTuple):
    """A verdict on `Document.text[start:end]`. Unless it is NORMALISED, `modern` repeats that text."""

    start: int
    end: int
    modern: str
    status: Status = Status.NORMALISED
    auto: bool = False
    confidence: float | None = None  # 0 to 100
    kind: Kind = Kind.SPELLING
    annotator: str = ""
    editorial: bool = False  # an editor's own markup, which belongs to the source
    scope: Scope = Scope.WORD
    style: str = ""  # in a styled copy: the form that was decided, STYLE_ARROW, and the form that the style gave


def kind_of(original: str, modern: str, language: Language, *, real_word: bool = False) -> Kind:
    """Classify a change between two folded forms. `real_word` says that the original is a modern word too."""
    if illegible_letters(original) > illegible_letters(modern):
        return Kind.CORRECTION
    if original.count(" ") > modern.count(" "):
        return Kind.JOIN
    if drops_mark(original, modern):
        return Kind.ABBREVIATION
    if original.count(" ") < modern.count(" "):
        return Kind.SPLIT
    if original.count("'") != modern.count("'"):
        return Kind.APOSTROPHE
    if _is_contraction(original, modern, language):
        return Kind.ABBREVIATION
    return Kind.REAL_WORD if real_word else Kind.SPELLING


def drops_mark(original: str, modern: str) -> bool:
    """Whether a sign of abbreviation has gone: a raised letter, a tilde, a stroke or a brevigraph."""
    return any(mark in original and mark not in modern for mark in "^~āēīōūȳãẽĩõũ\u0304\u0305ꝑꝓꝙꝯꝰꝭ")


def _is_contraction(original: str, modern: str, language: Language) -> bool:
    """Such as *wch* and *matie*, or *ye* with y for thorn."""
    if any(original.startswith(old) and modern.startswith(new) for old, new in language.abbreviated_openings):
        return True
    has_vowel = not language.vowels or any(vowel in original for vowel in language.vowels) or not original.isascii()
    return len(modern) - len(original) >= 3 or (len(modern) > len(original) and not has_vowel)
