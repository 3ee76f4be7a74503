"""Turning what an editor types over a stretch into an emendation."""

from copy import copy

import regex

from vard.gui.interactive.open_text import OpenText
from vard.gui.interactive.shown import Shown, changes_in
from vard.text.decisions import Decision, Kind
from vard.text.editing import Edit
from vard.text.emending import emendation
from vard.text.regions import Span

_SPELLING = regex.compile(r"(?=.*\p{L})[^\d.,;:!?()\[\]\"“”&/–—]+", regex.DOTALL)
_NEAR = 200  # characters


def is_emendation(typed: str, *readings: str) -> bool:
    """Whether a form is more than a spelling: it has signs or figures, or changes only the capitals of a reading."""
    return not _SPELLING.fullmatch(typed) or any(one != typed and one.lower() == typed.lower() for one in readings)


def emendations_in(text: OpenText, span: Span) -> list[Decision]:
    return [one for one in text.editor.between(*span) if one.kind is Kind.EMENDATION]


def _units(text: OpenText, span: Span) -> list[Span]:
    """The tokens of a stretch, with those that one change covers as one."""
    tokens, units = text.document.tokens, list[Span]()
    spans = [Span(int(tokens.starts[at]), int(tokens.ends[at])) for at in tokens.overlapping(*span)]
    for start, end in sorted([*spans, *(Span(*one[:2]) for one in changes_in(text, span))]):
        if units and start < units[-1].end:
            units[-1] = Span(units[-1].start, max(end, units[-1].end))
        else:
            units.append(Span(start, end))
    return units


def whole(text: OpenText, span: Span) -> Span:
    """With the rest of any change at its ends."""
    units = _units(text, span) or [span]
    return Span(units[0].start, units[-1].end)


def _narrowed(text: OpenText, span: Span, typed: str) -> tuple[Span, str]:
    """Without the words at each end that were left as they read, so that they keep their own decisions."""
    units = _units(text, span) or [span]

    def is_edge(place: int) -> bool:
        return not (0 < place < len(typed) and typed[place - 1 : place + 1].isalnum())

    while len(units) > 1:
        head = Shown(text, Span(units[0].start, units[1].start)).text
        tail = Shown(text, Span(units[-2].end, units[-1].end)).text
        if typed.endswith(tail) and is_edge(len(typed) - len(tail)):
            typed, units = typed.removesuffix(tail), units[:-1]
        elif typed.startswith(head) and is_edge(len(head)):
            typed, units = typed.removeprefix(head), units[1:]
        else:
            break
    return Span(units[0].start, units[-1].end), typed


def _with_its_space(text: OpenText, span: Span) -> tuple[Span, str]:
    """What is left out takes a space with it, and so a neighbour, since markup cannot stand on a space alone."""
    source, (start, end) = text.document.text, span
    before, after = source[max(start - 1, 0) : start], source[end : end + 1]
    if before == " " and not after.isalnum() and (near := _units(text, Span(max(start - 2, 0), start - 1))):
        return Span(near[0].start, end), Shown(text, near[0]).text
    if after == " " and not before.strip() and (near := _units(text, Span(end + 1, end + 2))):
        return Span(start, near[0].end), Shown(text, near[0]).text
    return span, ""


def emended(text: OpenText, span: Span, typed: str) -> Decision | None:
    """None if the stretch reads so already."""
    span = whole(text, span)
    if typed == Shown(text, span).text:
        return None
    span, typed = _narrowed(text, span, typed) if typed else _with_its_space(text, span)
    nearby = copy(text.document)  # a book's decisions would take too long to sort
    nearby.decisions = {one.start: one for one in text.editor.between(span.start - _NEAR, span.end + _NEAR)}
    return emendation(nearby, span, typed, text.session.settings.markup.annotator)


def emend(text: OpenText, span: Span, typed: str) -> None:
    if typed == text.document.text[span.start : span.end] and emendations_in(text, span):
        restore(text, span)
    elif decision := emended(text, span, typed):
        text.do("emending", text.editor.deciding([decision]))
        text.select_span(Span(decision.start, decision.end))


def restore(text: OpenText, span: Span) -> None:
    text.do("restoring the original", Edit(emendations_in(text, span), []))
    text.select_span(Span(span.start, span.start + 1))
