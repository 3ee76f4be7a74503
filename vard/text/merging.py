"""Combining several people's work on one text."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from vard.errors import VardError
from vard.text.carrying import carry, human_decisions
from vard.text.decisions import Decision, Scope, Status
from vard.text.document import Document
from vard.text.regions import Comment, Span, merged
from vard.text.words import touching
from vard.wording import counted

_LEAST_SHARED = 0.5
_DIFFER = "The copies differ. "
_READING = re.compile(r"(.+?): “(.*?)”(?:; |$)")


class Conflict(NamedTuple):
    start: int
    end: int
    original: str
    readings: dict[str, str]  # by the name of the copy

    def __str__(self) -> str:
        return "; ".join(f"{name}: {reading}" for name, reading in self.readings.items())


@dataclass(frozen=True, repr=False)
class Merged:
    document: Document
    conflicts: list[Conflict]
    compared: int  # the words and phrases that at least two people decided or reviewed
    lost: list[str] = field(default_factory=list)  # work on words that the first copy does not have

    def __repr__(self) -> str:
        return f"<Merged: {self.summary}>"

    @property
    def agreement(self) -> float:
        return 100 * (1 - len(self.conflicts) / self.compared) if self.compared else 100

    @property
    def summary(self) -> str:
        if not self.compared:
            return "No word was decided or reviewed in more than one copy."
        conflicts, words = counted(len(self.conflicts), "conflict"), counted(self.compared, "word")
        return f"{conflicts}. Agreement is {self.agreement:.1f}% on the {words} that two or more looked at."


def merge(copies: Mapping[str, Document]) -> Merged:
    """The first copy's text, with everyone's work. A word on which they differ is left undecided, with a query."""
    first, *_ = copies.values()
    laid, lost = dict[str, Document](), list[str]()
    for name, copy in copies.items():
        laid[name] = first.bare()
        carried = carry(copy, laid[name])
        if carried.shared < _LEAST_SHARED:
            raise VardError(f"{name}: this is not the same text as {next(iter(copies))}")
        lost += [f"{name}: {item}" for item in carried.lost]

    result = first.snapshot()
    for document in reversed(laid.values()):
        carry(document, result)
    places = _overlapping([decision for document in laid.values() for decision in human_decisions(document)])
    readings = {name: _readings(document, places) for name, document in laid.items()}
    conflicts, compared = [], 0
    for number, place in enumerate(places):
        given = {name: own[number] for name, own in readings.items() if number in own}
        compared += len(given) > 1
        if len(set(given.values())) > 1:
            conflicts.append(Conflict(*place, first.text[place.start : place.end], given))
    readers = np.sum([first.words.touching(document.reviewed) for document in laid.values()], axis=0)
    compared += int(((readers > 1) & ~first.words.touching(places)).sum())

    standing = result.in_order()
    result.decisions = {
        one.start: one for one, hit in zip(standing, touching(standing, conflicts), strict=True) if not hit
    }
    for start, end, original, _ in conflicts:
        result.decisions[start] = Decision(start, end, original, Status.VARIANT, scope=Scope.INSTANCE)
    result.comments = sorted({*result.comments, *map(_query, conflicts)})
    return Merged(result, conflicts, compared, lost)


def _query(conflict: Conflict) -> Comment:
    readings = "; ".join(f"{name}: “{reading}”" for name, reading in conflict.readings.items())
    return Comment(conflict.start, conflict.end, _DIFFER + readings, is_query=True)


def readings_in(comment: Comment) -> dict[str, str]:
    """Each copy's reading, if this is the query that a merge left on a conflict."""
    is_conflict = comment.is_query and comment.text.startswith(_DIFFER)
    return dict(_READING.findall(comment.text, len(_DIFFER))) if is_conflict else {}


def _overlapping(decisions: list[Decision]) -> list[Span]:
    """The stretches that decisions cover, with those that share a character made one."""
    return [Span(start, end + 1) for start, end in merged(Span(one.start, one.end - 1) for one in decisions)]


def _readings(document: Document, places: list[Span]) -> dict[int, str]:
    """How one person reads each place on which they have an opinion. To mark a word as a variant is to give none."""
    decisions = document.in_order()
    starts = np.array([decision.start for decision in decisions], np.int64)
    opinions = [decision for decision in decisions if decision.status is not Status.VARIANT]
    undecided = [decision for decision in decisions if decision.status is Status.VARIANT]
    found = {}
    for number in np.flatnonzero(
        touching(places, [*opinions, *document.reviewed]) & ~touching(places, undecided)
    ).tolist():
        start, end = places[number]
        pieces, done = [], start
        for decision in decisions[starts.searchsorted(start) : starts.searchsorted(end)]:
            pieces += [document.text[done : decision.start], decision.modern]
            done = decision.end
        found[number] = " ".join(("".join(pieces) + document.text[done:end]).split())
    return found
