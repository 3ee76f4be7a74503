"""Telling what a person did to an output from what vard wrote there.

Someone who retypes a modern form in an XML editor seldom changes `auto="true"`, and someone who deletes a tag leaves
no mark at all. So a receipt records each decision's place and checksum, and whatever differs is theirs.
"""

import zlib
from collections.abc import Callable, Container
from dataclasses import replace
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from vard.engine.analysis import Analysis
from vard.text.decisions import Decision, Scope, Status
from vard.text.document import Document
from vard.text.spelling import fold
from vard.text.words import touching

Decide = Callable[[Document], Analysis | None]  # adds the automatic decisions


class Origin(IntEnum):
    INPUT = 0  # a person's, which the source already held
    AUTOMATIC = 1
    CARRIED = 2


class Recorded(NamedTuple):
    start: int
    end: int
    checksum: int
    origin: int


@lru_cache(maxsize=100_000)
def _checksum(modern: str, auto: bool) -> int:
    return zlib.crc32(modern.encode(errors="replace"), auto)


def record(document: Document, carried: Container[int]) -> bytes:
    """`carried` holds the starts of the decisions that came from earlier outputs."""
    numbers = [
        number
        for start, end, modern, _, auto, *_ in document.decisions.values()
        for number in (start, end - start, _checksum(modern, auto), Origin.CARRIED if start in carried else auto)
    ]
    return zlib.compress(np.array(numbers, "<u4").tobytes(), 1)


def _recorded(packed: bytes) -> dict[int, Recorded]:
    rows = np.frombuffer(zlib.decompress(packed), "<u4").reshape(-1, 4).tolist()
    return {start: Recorded(start, start + length, checksum, origin) for start, length, checksum, origin in rows}


def own_work(output: Document, packed: bytes, decide: Decide) -> tuple[Document, list[Decision]]:
    """The output with a person's unmarked edits made manual, and the decisions that are new since it was written.

    What vard would now do anyway is not taken for an edit, since the window may have normalised the text again.
    """
    recorded = _recorded(packed)

    def origin(decision: Decision) -> int | None:
        entry = recorded.get(decision.start)
        return entry.origin if entry and entry.checksum == _checksum(decision.modern, decision.auto) else None

    decisions = {start: one for start, one in output.decisions.items() if origin(one) != Origin.INPUT}
    new = [decision for decision in decisions.values() if origin(decision) is None]
    automatic = sorted(entry for entry in recorded.values() if entry.origin == Origin.AUTOMATIC)
    standing = touching(automatic, [*output.decisions.values(), *output.reviewed, *output.foreign])
    deleted = [entry for entry, stands in zip(automatic, standing, strict=True) if not stands]
    if not (deleted or any(decision.auto for decision in new)):
        return replace(output, decisions=decisions), new
    analysis = decide(afresh := output.bare())
    now = afresh.decisions

    def is_ours(decision: Decision) -> bool:
        """vard would make it now, or would have at a lower threshold."""
        if decision.start in now or decision.start in recorded or not analysis:
            return decision.start in now and now[decision.start].modern == decision.modern
        words = output.words.overlapping(decision.start, decision.end)
        joins = [join.modern for join in analysis.joins if join.first in words]
        return bool(words) and fold(decision.modern) in [analysis.readings_of(words[0])[0][0], *joins]

    new = [
        decision._replace(auto=False, confidence=None, scope=Scope.UNSEEN) if decision.auto else decision
        for decision in new
        if not (decision.auto and is_ours(decision))
    ]
    gone = [now[entry.start] for entry in deleted if entry.start in now]
    left = [now[start] for start, decision in decisions.items() if decision.auto and start in now]
    # Several that went together, and were the least sure, were withdrawn by a threshold and not one by one.
    if len(gone) < 3 or max(one.confidence or 0 for one in gone) > min(
        (one.confidence or 0 for one in left), default=100
    ):
        new += [left_as_written(output, start, end) for start, end, *_ in gone]
    return replace(output, decisions=decisions | {decision.start: decision for decision in new}), new


def left_as_written(document: Document, start: int, end: int) -> Decision:
    return Decision(start, end, document.text[start:end], Status.NOT_VARIANT, scope=Scope.INSTANCE)
