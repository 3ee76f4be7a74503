"""Symbols that stand for words, such as & for *et*. They change only where a profile has been taught that they do."""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from vard.engine.analysis import Analysis
from vard.numerics.arrays import Mask
from vard.text.decisions import Decision, Kind, Scope, Status
from vard.text.document import Document
from vard.text.regions import Span
from vard.text.spelling import fold
from vard.text.tokens import TokenKind, is_sign
from vard.text.words import touching

_DOUBT = 0.3  # in instances


def _signs(document: Document) -> list[Span]:
    """Those that touch no letter or digit, so that *&c.* and *£5* stay whole."""
    tokens, text = document.tokens, document.text
    starts = tokens.starts[np.flatnonzero(tokens.kinds == TokenKind.SYMBOL)].tolist()
    return [Span(at, at + 1) for at in starts if not any(map(str.isalnum, text[max(at - 1, 0) : at + 2]))]


def _in_foreign(found: list[Span], analysis: Analysis) -> Mask:
    """Between two words of another language, or beside one at an end of the text."""
    foreign = np.concatenate([analysis.foreign[:1], analysis.foreign, analysis.foreign[-1:]])
    after = analysis.words.starts.searchsorted([span.start for span in found])
    return foreign[after] & foreign[after + 1] if len(foreign) else np.zeros(len(found), np.bool_)


def propose(
    document: Document, analysis: Analysis, taught: Mapping[str, Mapping[str, float]], threshold: float
) -> list[Decision]:
    best = {sign: max(uses, key=uses.__getitem__) for sign, uses in taught.items() if uses}
    confidence = {
        sign: 100 * taught[sign][modern] / (sum(taught[sign].values()) + _DOUBT) for sign, modern in best.items()
    }
    changing = {sign for sign in best if best[sign] != sign and confidence[sign] >= threshold and sign in document.text}
    found = [span for span in _signs(document) if document.text[span.start] in changing] if changing else []
    if not found:
        return []
    closed = touching(found, [*document.decisions.values(), *document.foreign, *document.reviewed])
    if analysis.misfit:
        closed |= _in_foreign(found, analysis)
    return [
        Decision(start, end, best[sign], Status.NORMALISED, True, confidence[sign], Kind.ABBREVIATION)
        for (start, end), is_closed in zip(found, closed, strict=True)
        if not is_closed and (sign := document.text[start])
    ]


def confirmed(document: Document, *, reviewed: bool) -> Counter[tuple[str, str]]:
    """How a person has read the signs that they changed at least once."""
    text, decisions = document.text, document.decisions
    if not any(one.end - one.start == 1 and is_sign(text[one.start]) for one in decisions.values()):
        return Counter()
    found, pairs = _signs(document), Counter[tuple[str, str]]()
    for (start, end), is_read in zip(found, touching(found, document.reviewed) | reviewed, strict=True):
        decision = decisions.get(start) or Decision(start, end, text[start], auto=True)
        if decision.end == end and decision.scope is not Scope.INSTANCE and (is_read or not decision.auto):
            pairs[text[start], fold(decision.modern)] += 1
    changed = {sign for sign, modern in pairs if modern not in (sign, "")}
    return Counter({pair: count for pair, count in pairs.items() if pair[0] in changed and pair[1]})
