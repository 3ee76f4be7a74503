"""Finding the words in a reading text (thesis 4.1.3)."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

import numpy as np
import regex

from vard.numerics.arrays import Indices
from vard.text.addresses import addresses
from vard.text.conventions import Conventions, loose_ends, recoded, struck_out
from vard.text.editorial import COMMENTS, LABELS, LACUNAE, Phrases, any_phrase, apparatus, bracketed
from vard.text.language import Language
from vard.text.patterns import compile_pattern, time_limit
from vard.text.regions import Region, Role, Span, merged
from vard.text.spelling import APOSTROPHES, LINE_END_HYPHEN
from vard.text.words import Separator, Words

LONGEST_WORD = 60

_LETTER = r"[\p{L}\p{M}•●]"
_BRACKETED = r"\[(?:[\p{L}\p{M}]{1,12}|[.…?_ *-]{1,12})\]"
_OPENING = rf"[{APOSTROPHES}]|\d{{1,9}}|{_BRACKETED}"
_JOINER = rf"{LINE_END_HYPHEN}(?=\p{{Ll}})|[-‐‑\u00ad^{APOSTROPHES}](?={_LETTER})"
_INSET = rf"=\p{{L}}+=|[~\d]|{_BRACKETED}|(?<=\^\p{{L}}{{1,9}})\^"
WORD_PATTERN = rf"(?:{_OPENING})?{_LETTER}++(?:(?=[^ ,.])(?:{_JOINER}|{_INSET}){_LETTER}*+)*+[{APOSTROPHES}]?"
# Each is bounded and excludes its own opener, so that one left unclosed hides nothing.
IGNORE_PATTERNS = (
    r"<[^<>\r\n]{1,300}>",
    r"\[\^[^\[\]]{0,2000}\^\]",
    r"\{[^{}\r\n]{0,300}\}",
)

_FRAGMENT = regex.compile(r"[•●\d]|\[[^\p{L}]")
# If a word starts or ends at one, the brackets hold more than its own letters: th[e king].
_BRACKET_IN_WORD = regex.compile(r"[\[\]](?:(?<=\p{L}\[)(?!\d)|(?<=\D\])(?=\p{L}))")
_LONGEST_QUOTATION = 2000


@dataclass(frozen=True)
class WordSettings:
    pattern: str = WORD_PATTERN
    ignore: tuple[str, ...] = IGNORE_PATTERNS
    # Phrases that make a bracket an editor's.
    lacunae: tuple[str, ...] = LACUNAE  # it stands for lost text: th[illegible]
    comments: tuple[str, ...] = COMMENTS  # [sic]
    labels: tuple[str, ...] = LABELS  # old text follows the colon: [in margin: the kinges lettre]
    conventions: Conventions = field(default_factory=Conventions)
    language: Language = field(default_factory=Language)


def ignored_spans(text: str, settings: WordSettings) -> list[Span]:
    """The stretches that hold no words: codes, addresses and an editor's comments."""
    typed = [Span(start, end) for start, end, role in _not_old_text(text, settings) if role is Role.SKIPPED]
    return merged(typed + _codes(text, settings))


def _not_old_text(text: str, settings: WordSettings) -> Iterator[Region]:
    phrases = Phrases(*map(any_phrase, (settings.lacunae, settings.comments, settings.labels)))
    struck = struck_out(text) if settings.conventions.struck_out else ()
    loose = loose_ends(text) if settings.conventions.line_end_marks else ()
    return chain(bracketed(text, phrases), apparatus(text), addresses(text), struck, loose)


def _codes(text: str, settings: WordSettings) -> list[Span]:
    spans = []
    for pattern in settings.ignore:
        with time_limit(pattern, len(text)) as seconds:
            spans += [Span(*match.span()) for match in compile_pattern(pattern).finditer(text, timeout=seconds)]
    return spans


def tokenise(text: str, settings: WordSettings, regions: Sequence[Region] = ()) -> Words:
    """Find the words. A WORD region is one word whatever the pattern says."""
    spans: dict[Role, list[Span]] = {role: [] for role in Role}
    for start, end, role in regions:
        spans[role].append(Span(start, end))
    for start, end, role in _not_old_text(text, settings):
        spans[role].append(Span(start, end))
        spans[Role.PROTECTED].append(Span(start, end))  # for a WORD region within it
    given = sorted(spans[Role.WORD])
    visible = _blanked(text, merged(spans[Role.SKIPPED] + _codes(text, settings)))
    loose = _blanked(visible, given)
    read = recoded(loose, settings.conventions)
    starts, ends = _matches(read, settings.pattern)
    _release_quotation_marks(text, starts, ends, settings.language)
    if given:
        bounds = np.array(given)
        starts, ends = np.sort(np.append(starts, bounds[:, 0])), np.sort(np.append(ends, bounds[:, 1]))
    starts, ends = starts[starts < ends], ends[starts < ends]

    first, last = starts.tolist(), ends.tolist()
    forms = [text[start:end] for start, end in zip(first, last, strict=True)]
    if read != loose:
        forms = [
            form if "\0" in (new := read[start:end]) else new
            for form, start, end in zip(forms, first, last, strict=True)
        ]
    between = [visible[end:start] for end, start in zip([0, *last], [*first, len(text)], strict=True)]
    for start, end in reversed(merged(spans[Role.SUPERSCRIPT])):
        index = int(ends.searchsorted(start, "right"))
        if index < len(forms) and first[index] < start < end:
            cut = start - first[index]
            forms[index] = f"{forms[index][:cut]}^{forms[index][cut:]}"

    words = Words.build(starts, ends, forms, between)
    fragments = [
        len(form) > LONGEST_WORD or (not form.isalpha() and bool(_FRAGMENT.search(form))) for form in words.forms
    ]
    words.protected[:] = np.array(fragments, np.bool_)[words.types] | words.touching(spans[Role.PROTECTED])
    inset = np.array([found.start() for found in _BRACKET_IN_WORD.finditer(visible)], np.int64)
    cuts = np.isin(inset, ends) | np.isin(inset + 1, starts)
    words.protected[:] |= words.touching([(at - 1, at + 2) for at in inset[cuts].tolist()])
    separate = np.flatnonzero(words.touching(given))
    for edge in (separate, separate + 1):
        words.separators[edge] = np.maximum(words.separators[edge], Separator.BOUNDARY)
    return words


def _blanked(text: str, spans: Iterable[Span]) -> str:
    pieces, done = [], 0
    for start, end in spans:
        pieces += [text[done:start], "\0" * (end - start)]
        done = end
    return "".join(pieces) + text[done:]


def _matches(text: str, pattern: str) -> tuple[Indices, Indices]:
    with time_limit(pattern, len(text)) as seconds:
        # Reading the clock at every match costs more than matching, and our own pattern is linear.
        matches = compile_pattern(pattern).finditer(text, timeout=None if pattern == WORD_PATTERN else seconds)
        bounds = np.fromiter(chain.from_iterable(map(regex.Match.span, matches)), np.int64)
    return bounds[::2].copy(), bounds[1::2].copy()


def _release_quotation_marks(text: str, starts: Indices, ends: Indices, language: Language) -> None:
    """Leave *'tis* and *kings'* their apostrophes, but take the marks off *'quoted words'*."""
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass") + bytes(4), np.uint32)
    marks = [ord(mark) for mark in APOSTROPHES]
    opens, closes = np.isin(codes[starts], marks), np.isin(codes[ends - 1], marks)
    loose = np.flatnonzero(np.isin(codes, marks))
    elision, open_until, previous = compile_pattern(language.elisions, regex.IGNORECASE), -1, 0
    for index in np.flatnonzero(opens | closes).tolist():
        start, end = int(starts[index]), int(ends[index])
        passed = loose[loose.searchsorted(previous) : loose.searchsorted(start)]
        if any(not text[at + 1].isalpha() for at in passed[:50]):
            open_until = -1  # it was closed after punctuation, away from any word
        if opens[index] and not elision.fullmatch(text, start + 1, end):
            starts[index] += 1
            open_until = start + _LONGEST_QUOTATION
        if closes[index] and end <= open_until:
            ends[index] -= 1
            open_until = -1
        previous = end
