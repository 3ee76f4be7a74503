"""Files with an original and its modern form on each row."""

from collections.abc import Iterator, Sequence
from itertools import islice, repeat

import numpy as np
from rapidfuzz.distance import Indel

from vard.errors import VardError
from vard.formats.plain.running_text import is_word, running_text, split_lines
from vard.formats.settings import names
from vard.formats.tables.cells import Table, cell_at
from vard.formats.tables.columns import Sheet
from vard.formats.xml.marks import kind_of_change
from vard.numerics.arrays import Indices
from vard.text.decisions import Decision, Status
from vard.text.document import Document
from vard.text.patterns import compile_pattern
from vard.text.regions import Region, Role, Span
from vard.text.spelling import APOSTROPHES
from vard.text.tokeniser import WordSettings, tokenise
from vard.text.tokens import is_sign

UNLABELLED = "?"

_SAMPLE = 400
_ORIGINAL = names("original orig variant old historical source raw token word spelling from")
_MODERN = names(
    "modern modernised modernized normalised normalized normalisation normalization norm reg regularised "
    "regularized standard replacement target new gold correct to"
)


def looks_like_pairs(text: str) -> bool:
    """Whether nearly all of the first lines are short cells with tabs between them."""
    rows = [line.split("\t") for line in islice(filter(str.strip, split_lines(text[:20_000])), 200)]
    pairs = sum(len(row) > 1 and all(1 <= len(cell.split()) <= 3 for cell in row[:2]) for row in rows)
    return pairs > 0.8 * len(rows)


def holds_pairs(table: Table, wanted: Sequence[str], *, needs_proof: bool = False) -> bool:
    """Whether it is not a table of texts. Proof is two columns that are spelt alike."""
    rows = [table.rows[number] for number in table.order[:_SAMPLE].tolist()]
    sheet = Sheet.of(rows, wanted)
    if sheet.modern or (sheet.header >= 0 and any(map(sheet.has, wanted))):
        return False
    if not needs_proof and not any(column.is_running_text for column in sheet.offered.values()):
        return True
    first_row, left, right = _columns(table)
    pairs = [(cell_at(row, left)[:100].lower(), cell_at(row, right)[:100].lower()) for row in rows[first_row:] if row]
    alike = sum(bool(old) and Indel.normalized_similarity(old, new) >= 0.5 for old, new in pairs)
    return 2 * alike > len(pairs) or table.named_header(("original", "variant"), _MODERN) is not None


def read_pairs(table: Table, name: str, words: WordSettings) -> Document:
    """Running text, with a decision on each changed word. All of it is reviewed but the words with no label."""
    first_row, left, right = _columns(table)
    originals = [cell_at(row, left) for row in table.rows]
    moderns = [cell_at(row, right) for row in table.rows]
    order = table.order[first_row:]
    if not np.array([bool(old and new) for old, new in zip(originals, moderns, strict=True)], np.bool_)[order].any():
        raise VardError(f"{name}: no pairs found; each row needs an original, a tab or comma, and its modern form")

    blank = len(originals)
    text, starts, ends = running_text([*originals, ""], np.append(order, blank), "\n")
    starts, ends = starts[:-1], ends[:-1]
    words = WordSettings(words.pattern, ignore=(), language=words.language)
    document = Document.from_text(text, words, _word_regions(originals, order, starts, words))

    is_token = np.array([is_word(original) for original in originals])
    unlabelled = is_token & np.array([modern in ("", UNLABELLED) for modern in moderns])
    # A symbol may stand for a word, but other changes to punctuation are an editor's and teach nothing.
    is_token |= np.array([is_sign(old) and is_word(new) for old, new in zip(originals, moderns, strict=True)])
    differs = is_token & ~unlabelled & np.array([old != new for old, new in zip(originals, moderns, strict=True)])
    kinds = {
        row: kind_of_change(originals[row], moderns[row], words.language) for row in np.flatnonzero(differs).tolist()
    }
    changed = differs[order]
    rows, changed_starts = order[changed].tolist(), starts[changed].tolist()
    decisions = map(
        Decision,
        changed_starts,
        ends[changed].tolist(),
        map(moderns.__getitem__, rows),
        repeat(Status.NORMALISED),
        repeat(False),
        repeat(None),
        map(kinds.__getitem__, rows),
    )
    document.decisions = dict(zip(changed_starts, decisions, strict=True))
    holes = unlabelled[order]
    between = map(Span, [0, *ends[holes].tolist()], [*starts[holes].tolist(), len(text)])
    document.reviewed = [span for span in between if span.start < span.end]
    if empty := int((is_token & np.array([not modern for modern in moderns]))[order].sum()):
        document.notices.append(f"{empty} rows have no modern form and were not used")
    return document


def _columns(table: Table) -> tuple[int, int, int]:
    """The first row of data, and the columns of the original and the modern form."""
    if header := table.header(_ORIGINAL, _MODERN):
        return header
    left, right, *_ = columns if len(columns := table.text_columns()) > 1 else (0, 1)
    return next((number for number, row in enumerate(table.head()) if len(row) > right), 0), left, right


def _word_regions(originals: list[str], order: Indices, starts: Indices, words: WordSettings) -> Iterator[Region]:
    """A region for each word that the tokeniser would not find whole."""
    pattern = compile_pattern(words.pattern)

    def is_found(word: str) -> bool:
        if word[0] in APOSTROPHES:
            return tokenise(word, words).forms == [word]
        return pattern.fullmatch(word) is not None

    odd: dict[int, list[Span]] = {}
    for row, original in enumerate(originals):
        at = 0
        for word in original.split():
            if is_word(word) and not is_found(word):
                odd.setdefault(row, []).append(Span(at, at + len(word)))
            at += len(word) + 1
    places = np.isin(order, list(odd))
    for row, start in zip(order[places].tolist(), starts[places].tolist(), strict=True):
        for span in odd[row]:
            yield Region(start + span.start, start + span.end, Role.WORD)
