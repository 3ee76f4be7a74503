"""An editor's changes to any stretch of a text: punctuation, numbers, capitals, and words put in or left out."""

from vard.errors import VardError
from vard.text.decisions import Decision, Kind, Scope
from vard.text.document import Document
from vard.text.regions import Span


def emendation(document: Document, span: Span, text: str, annotator: str = "") -> Decision:
    """The decision that makes a stretch read as `text`. It replaces the decisions that it touches.

    Markup can only be put around something that is seen, and must not cut another decision. So a stretch that is empty
    or has a blank end takes in the token beside it, and any stretch takes in the rest of the decisions at its ends.
    """
    size, tokens = len(document.text), document.tokens
    if not 0 <= span.start <= span.end <= size:
        raise VardError(f"the text has {size:,} characters, so it has no stretch from {span.start} to {span.end}")
    if not len(tokens):
        raise VardError("there is no text to emend")
    start, end = span
    if start == end or document.text[start].isspace():
        beside = max(int(tokens.starts.searchsorted(start)) - 1, 0)
        start, end = min(start, int(tokens.starts[beside])), max(end, int(tokens.ends[beside]))
    if document.text[end - 1].isspace():
        end = max(end, int(tokens.ends[min(int(tokens.ends.searchsorted(end, "right")), len(tokens) - 1)]))
    touched = [one for one in document.in_order() if one.start < end and one.end > start]
    start, end = min([start, *(one.start for one in touched)]), max([end, *(one.end for one in touched)])

    def as_it_reads(first: int, last: int) -> str:
        """Decisions that lie wholly outside the stretch keep their modern forms."""
        pieces, done = [], first
        for one in touched:
            if first <= one.start and one.end <= last:
                pieces += [document.text[done : one.start], one.modern]
                done = one.end
        return "".join(pieces) + document.text[done:last]

    modern = as_it_reads(start, span.start) + text + as_it_reads(span.end, end)
    return Decision(start, end, modern, kind=Kind.EMENDATION, annotator=annotator, scope=Scope.INSTANCE)
