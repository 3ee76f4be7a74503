"""Corpora of learners' errors, in which a misspelling is `<ERR targ=sister> siter </ERR>`."""

import re

from vard.formats.xml.marks import kind_of_change
from vard.text.decisions import Decision
from vard.text.document import Document
from vard.text.regions import Span
from vard.text.tokeniser import WordSettings

_ERROR = re.compile(
    r"""<ERR\s+targ\s*=\s*(?:"([^"<>]*)"[^<>]*|'([^'<>]*)'\s*|([^<>]*))>([^<>]*)</ERR>""", re.IGNORECASE
)


def has_errors_tagged(text: str) -> bool:
    return _ERROR.search(text) is not None


def read_errors(text: str, words: WordSettings) -> Document:
    """Every error has been tagged, so the rest is reviewed. A target of `?` is unknown."""
    pieces: list[str] = []
    decisions: list[Decision] = []
    edges, done, length = [0], 0, 0
    for found in _ERROR.finditer(text):
        original, modern = found[4].strip(), " ".join((found[1] or found[2] or found[3] or "").split())
        start = length + found.start() - done
        pieces += (text[done : found.start()], original)
        done, length = found.end(), start + len(original)
        if modern in ("", "?"):
            edges += (start, length)
        elif original and original != modern:
            decisions.append(Decision(start, length, modern, kind=kind_of_change(original, modern, words.language)))
    document = Document.from_text("".join(pieces) + text[done:], words)
    document.decisions = {decision.start: decision for decision in decisions}
    spans = map(Span, edges[::2], [*edges[1::2], len(document.text)])
    document.reviewed = [span for span in spans if span.start < span.end]
    return document
