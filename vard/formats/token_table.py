"""A table with a row for each word."""

import csv
import io
from collections.abc import Iterator

from vard.text.decisions import Decision, Status
from vard.text.document import Document

_HEADER = ("start", "end", "original", "modern", "confidence", "status", "kind", "left", "right")
_CONTEXT = 40


def spreadsheet_safe(cell: str) -> str:
    """The cell on one line, with an apostrophe before anything that a spreadsheet would run as a formula."""
    cell = " ".join(cell.split())
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell


def token_table(document: Document) -> str:
    text, table = document.text, io.StringIO()
    writer = csv.writer(table, csv.excel_tab, lineterminator="\n")
    writer.writerow(_HEADER)
    for start, end, decision in _rows(document):
        original = spreadsheet_safe(text[start:end])
        verdict = _verdict(decision) if decision else (original, "", "unchanged", "")
        left, right = text[max(start - _CONTEXT, 0) : start], text[end : end + _CONTEXT]
        writer.writerow((start, end, original, *verdict, spreadsheet_safe(left), spreadsheet_safe(right)))
    return table.getvalue()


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
        return spreadsheet_safe(decision.modern), confidence, decision.status, ""
    status = "auto" if decision.auto else "editor" if decision.editorial else "manual"
    return spreadsheet_safe(decision.modern), confidence, status, decision.kind
