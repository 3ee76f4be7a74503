"""A table with a row for each word."""

from collections.abc import Iterator
from itertools import starmap

from vard.formats.settings import MarkupSettings
from vard.formats.tables.cells import tsv_table
from vard.text.decisions import Decision, Status
from vard.text.document import Document

_HEADER = ("start", "end", "original", "modern", "confidence", "status", "kind", "left", "right")
_CONTEXT = 40


def write_token_table(document: Document, markup: MarkupSettings) -> bytes:
    text = document.text

    def cells(start: int, end: int, decision: Decision | None) -> tuple[object, ...]:
        verdict = _verdict(decision) if decision else (text[start:end], "", "unchanged", "")
        return start, end, text[start:end], *verdict, text[max(start - _CONTEXT, 0) : start], text[end : end + _CONTEXT]

    return tsv_table(_HEADER, starmap(cells, _rows(document)))


def _rows(document: Document) -> Iterator[tuple[int, int, Decision | None]]:
    """Each decision, and each word that has none, in order."""
    words, decisions = document.words, document.decisions
    free = ~words.touching(decisions.values())
    ends = dict(zip(words.starts[free].tolist(), words.ends[free].tolist(), strict=True))
    for start in sorted([*ends, *decisions]):
        decision = decisions.get(start)
        yield start, decision.end if decision else ends[start], decision


def _verdict(decision: Decision) -> tuple[str, str, str, str]:
    confidence = "" if decision.confidence is None else f"{decision.confidence:.1f}"
    if decision.status is not Status.NORMALISED:
        return decision.modern, confidence, decision.status, ""
    status = "auto" if decision.auto else "editor" if decision.editorial else "manual"
    return decision.modern, confidence, status, decision.kind
