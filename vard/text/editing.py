"""Changes to a document that can be taken back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from operator import itemgetter
from typing import TypeVar

import msgspec
import numpy as np

from vard.numerics.arrays import Indices, Mask
from vard.text.decisions import Decision, Status
from vard.text.document import Document
from vard.text.regions import Comment, Foreign, Span, merged

Listed = TypeVar("Listed")


class Verdict(IntEnum):
    """How a word stands."""

    NONE = 0
    MANUAL = 1
    AUTOMATIC = 2
    KEPT = 3
    VARIANT = 4


_VERDICTS = {Status.NORMALISED: Verdict.MANUAL, Status.NOT_VARIANT: Verdict.KEPT, Status.VARIANT: Verdict.VARIANT}


@dataclass(frozen=True)
class Edit:
    """`foreign`, `reviewed` and `comments` hold the whole list before and after, if it changes."""

    removed: Sequence[Decision] = ()
    added: Sequence[Decision] = ()
    foreign: tuple[list[Foreign], list[Foreign]] | None = None
    reviewed: tuple[list[Span], list[Span]] | None = None
    comments: tuple[list[Comment], list[Comment]] | None = None

    def __bool__(self) -> bool:
        return self.removed != self.added or any(
            lists[0] != lists[1] for lists in (self.foreign, self.reviewed, self.comments) if lists
        )

    @cached_property
    def rows(self) -> tuple[Indices, Indices]:
        """The removed and the added decisions as arrays, which for a whole book are worth keeping."""
        return _rows(self.removed), _rows(self.added)

    @cached_property
    def packed(self) -> bytes:
        """As JSON, which is many times quicker than a pickle."""
        return msgspec.json.encode(self)

    @classmethod
    def unpack(cls, packed: bytes | msgspec.Raw, *, undone: bool = False) -> "Edit":
        edit = msgspec.json.decode(packed, type=cls)
        return edit.inverse() if undone else edit

    def inverse(self) -> "Edit":
        inverse = Edit(
            self.added, self.removed, _swapped(self.foreign), _swapped(self.reviewed), _swapped(self.comments)
        )
        vars(inverse)["rows"] = self.rows[::-1]
        return inverse


class Editor:
    """Makes and applies a document's edits, and keeps its decisions in arrays so that a book's are quick to find."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.verdicts = np.zeros(len(document.words), np.uint8)  # for each word
        self._rows = np.zeros((3, 0), np.int64)  # each decision's start, end and verdict, in order
        self._reindex(self._rows, _rows(list(document.decisions.values())))

    def apply(self, edit: Edit) -> None:
        document = self.document
        for decision in edit.removed:
            del document.decisions[decision.start]
        document.decisions.update(zip(map(itemgetter(0), edit.added), edit.added, strict=True))
        if edit.foreign:
            document.foreign = list(edit.foreign[1])
        if edit.reviewed:
            document.reviewed = list(edit.reviewed[1])
        if edit.comments:
            document.comments = list(edit.comments[1])
        self._reindex(*edit.rows)

    def _reindex(self, gone: Indices, new: Indices) -> None:
        if not (gone.size or new.size):
            return
        rows = np.hstack([np.delete(self._rows, self._rows[0].searchsorted(gone[0]), axis=1), new])
        self._rows = rows.take(rows[0].argsort(kind="stable"), axis=1)

        words, touched = self.document.words, np.hstack([gone[:2], new[:2]])
        stretch = words.overlapping(int(touched.min()), int(touched.max()))
        part = slice(stretch.start, stretch.stop)
        firsts, stops = self._reach(words.starts[part], words.ends[part])
        self.verdicts[part] = np.where(firsts < stops, np.append(self._rows[2], 0)[firsts], Verdict.NONE)

    def _reach(self, starts: Indices, ends: Indices) -> tuple[Indices, Indices]:
        return self._rows[1].searchsorted(starts, "right"), self._rows[0].searchsorted(ends)

    def within(self, spans: Sequence[Sequence[object]]) -> list[Decision]:
        """The decisions that share a character with any of the spans, in order."""
        firsts, stops = self._reach(*_bounds(spans))
        size = self._rows.shape[1] + 1
        touched = np.cumsum(np.bincount(firsts, minlength=size) - np.bincount(stops, minlength=size))[:-1] > 0
        return list(map(self.document.decisions.__getitem__, self._rows[0, touched].tolist()))

    def between(self, start: int, end: int) -> list[Decision]:
        """As `within`, for one span."""
        starts = self._rows[0, self._rows[1].searchsorted(start, "right") : self._rows[0].searchsorted(end)]
        return list(map(self.document.decisions.__getitem__, starts.tolist()))

    def overhanging(self, starts: Indices, ends: Indices) -> Mask:
        """For each span, whether a decision on it reaches beyond it."""
        firsts, stops = self._reach(starts, ends)
        opening, closing = np.append(self._rows[0], 0)[firsts], np.append(self._rows[1], 0)[stops - 1]
        overhangs: Mask = (firsts < stops) & ((opening < starts) | (closing > ends))
        return overhangs

    def decision_on(self, word: int) -> Decision | None:
        words = self.document.words
        return next(iter(self.between(int(words.starts[word]), int(words.ends[word]))), None)

    def modern(self, span: Span) -> str:
        """A stretch that cuts no decision, in modern spelling."""
        decisions = {decision.start: decision for decision in self.between(*span)}
        up_to_end = replace(self.document, text=self.document.text[: span.end], decisions=decisions)
        return up_to_end.modern_text()[span.start :]

    def deciding(self, decisions: Sequence[Decision]) -> Edit:
        """The edit that puts these decisions, which do not overlap, in place of any that they touch."""
        stops = self.dropped_stops([one for one in decisions if one.status is not Status.NORMALISED])
        return Edit(self.within([*decisions, *stops]), list(decisions))

    def dropped_stops(self, decisions: Sequence[Decision]) -> list[Decision]:
        """The automatic changes that took the stops off these words, which come back if the words stay as written."""
        after = (self.document.decisions.get(one.end) for one in decisions)
        return [one for one in after if one and one.auto and not one.modern]

    def withdrawing_automatic(self) -> Edit:
        """Those in reviewed passages stay, since a person has confirmed them."""
        starts = self._rows[0, self._rows[2] == Verdict.AUTOMATIC]
        reviewed = _bounds(self.document.reviewed)
        outside = reviewed[0].searchsorted(starts, "right") == reviewed[1].searchsorted(starts, "right")
        return Edit(list(map(self.document.decisions.__getitem__, starts[outside].tolist())), [])

    def marking_foreign(self, span: Span, language: str | None) -> Edit:
        """With no language, the edit that takes the mark off."""
        before = self.document.foreign
        after = [Foreign(*rest, old.language) for old in before for rest in _outside(Span(old.start, old.end), span)]
        if language is None:
            return Edit(foreign=(before, after))
        automatic = [decision for decision in self.between(*span) if decision.auto]
        return Edit(automatic, [], foreign=(before, sorted([*after, Foreign(*span, language)])))

    def commenting(self, removed: Sequence[Comment] = (), added: Sequence[Comment] = ()) -> Edit:
        before = self.document.comments
        return Edit(comments=(before, sorted({*before} - {*removed} | {*added})))

    def marking_reviewed(self, span: Span, reviewed: bool = True) -> Edit:
        before = self.document.reviewed
        after = merged([*before, span]) if reviewed else [rest for old in before for rest in _outside(old, span)]
        return Edit(reviewed=(before, after))


def _swapped(lists: tuple[Listed, Listed] | None) -> tuple[Listed, Listed] | None:
    return lists and (lists[1], lists[0])


def _bounds(spans: Sequence[Sequence[object]]) -> Indices:
    return np.array([np.fromiter(map(itemgetter(side), spans), np.int64, len(spans)) for side in (0, 1)])


def _rows(decisions: Sequence[Decision]) -> Indices:
    automatic = Verdict.AUTOMATIC
    verdicts = bytes([automatic if decision.auto else _VERDICTS[decision.status] for decision in decisions])
    return np.vstack([_bounds(decisions), np.frombuffer(verdicts, np.uint8)])


def _outside(span: Span, cut: Span) -> list[Span]:
    sides = Span(span.start, min(span.end, cut.start)), Span(max(span.start, cut.end), span.end)
    return [side for side in sides if side.start < side.end]
