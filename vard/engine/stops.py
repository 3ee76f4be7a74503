"""The stop or colon that marks an abbreviation, which goes when the word is written out."""

from collections.abc import Sequence

import regex

from vard.engine.analysis import Analysis, Traits
from vard.text.decisions import Decision, Kind, Status
from vard.text.document import Document
from vard.text.regions import Role
from vard.text.words import touching

# The mark, and then what shows that the sentence goes on.
_CONTINUED = regex.compile(r"[.:](?:[,;)]|[ \t]*(?:\r?\n[ \t]*)?(?:[\p{Ll}\d&£]|(?P<capital>\p{Lu})))")


def abbreviations_stops(
    document: Document, analysis: Analysis, traits: Traits, changes: Sequence[Decision]
) -> list[Decision]:
    """Each is a change of its own, since markup often stands between raised letters and their stop."""
    words, stops = analysis.words, []
    for change in changes:
        after = document.text.startswith((".", ":"), change.end) and _CONTINUED.match(document.text, change.end)
        if not after or not (change.kind is Kind.ABBREVIATION or _is_suspension(document, change)):
            continue
        index = int(words.starts.searchsorted(change.start))
        if after["capital"] and not _leads_on(document, analysis, traits, change, index):
            continue
        stops.append(Decision(change.end, change.end + 1, "", Status.NORMALISED, True, change.confidence, change.kind))
    if not stops:
        return []
    # Where the source has cut its own tokens, a stop that is one of them stays.
    given = [
        (start, end + 1) for start, end, role in document.regions if role in (Role.WORD, Role.PROTECTED, Role.SKIPPED)
    ]
    closed = touching(stops, [*document.decisions.values(), *document.foreign, *document.reviewed, *given])
    return [stop for stop, is_closed in zip(stops, closed, strict=True) if not is_closed]


def _is_suspension(document: Document, change: Decision) -> bool:
    """Such as *Matth.*, which may be a change of any kind."""
    original = document.original(change)
    return change.modern.startswith(original) and len(change.modern) > len(original) + 1


def _leads_on(document: Document, analysis: Analysis, traits: Traits, change: Decision, index: int) -> bool:
    """Whether the capital after an abbreviation has a reason other than a new sentence."""
    words = analysis.words
    if change.modern.lower() in document.language.never_final:
        return True
    if index + 1 == len(words) or words.opens_line[index + 1]:
        return False
    return bool(traits.takes_capital[index + 1] and (traits.is_name[index] or not traits.is_name[index + 1]))
