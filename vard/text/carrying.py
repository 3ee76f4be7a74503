"""Moving a person's work from one version of a text to another."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
from rapidfuzz.distance import Indel

from vard.numerics.arrays import Indices
from vard.text.annotation import Correction
from vard.text.decisions import Decision, Status
from vard.text.document import Document
from vard.text.regions import Foreign, Span, merged
from vard.text.tokens import Tokens
from vard.text.words import numbered, touching

_ANCHOR = 4  # tokens in a row that, if each version has them once, are taken to be the same place
_LONGEST_UNANCHORED = 20_000  # tokens; comparing two such stretches takes 50 MB
_SLACK = 6  # a stretch of so few tokens may have changed in any way
_UNMATCHED = -1


@dataclass
class Carried:
    """What became of a person's work. Each item of `lost` names a decision or passage for the user."""

    decisions: int = 0
    lost: list[str] = field(default_factory=list)
    shared: float = 1  # of the old version's tokens, the share that the new one has too


def human_decisions(document: Document) -> list[Decision]:
    """Those that a person made or, by reviewing their passage, confirmed. An editor's markup is part of the source."""
    decisions = [decision for decision in document.in_order() if not decision.editorial]
    confirmed = touching(decisions, document.reviewed)
    return [decision for decision, reviewed in zip(decisions, confirmed, strict=True) if reviewed or not decision.auto]


def holds_work(document: Document) -> bool:
    marked = document.reviewed or document.foreign or document.comments or document.corrections
    return bool(marked or human_decisions(document))


def carry(old: Document, new: Document) -> Carried:
    """Give `new` the decisions that a person made in `old`, with its notes and its reviewed and foreign passages.

    They replace whatever `new` has in their places. The two texts are aligned token by token, so lines may have been
    wrapped anew and passages added, removed or moved. A decision is carried if its own tokens are unchanged, and a
    reviewed passage except where its tokens changed.
    """
    alignment = _Alignment(old, new) if old.text != new.text else None
    carried = Carried(shared=alignment.shared if alignment else 1)
    placed: list[Decision] = []
    for decision in human_decisions(old):
        span = Span(decision.start, decision.end)
        if moved := alignment.whole(span) if alignment else span:
            modern = decision.modern if decision.status is Status.NORMALISED else new.text[moved.start : moved.end]
            placed.append(decision._replace(start=moved.start, end=moved.end, modern=modern))
        elif not decision.auto:
            carried.lost.append(describe(old, decision))
    reviewed: list[Span] = []
    for span in old.reviewed:
        reviewed += (parts := list(alignment.unchanged_parts(span)) if alignment else [span])
        if not parts:
            carried.lost.append(f"the reviewed passage {_quoted(old, span)}")
    foreign: list[Foreign] = []
    for start, end, language in old.foreign:
        parts = list(alignment.passage(Span(start, end))) if alignment else [Span(start, end)]
        foreign += (Foreign(*part, language) for part in parts)
        if not parts:
            carried.lost.append(f"the {language} passage {_quoted(old, Span(start, end))}")
    corrections: list[Correction] = []
    for correction in sorted(old.corrections.values()):
        span = Span(correction.start, correction.end)
        if moved := alignment.whole(span) if alignment else span:
            corrections.append(correction._replace(start=moved.start, end=moved.end))
        else:
            carried.lost.append(f"the annotation of {_quoted(old, span)}")
    earlier = sorted(new.corrections.values())
    spared = [one for one, gone in zip(earlier, touching(earlier, corrections), strict=True) if not gone]
    new.corrections = {one.start: one for one in spared + corrections}

    comments = set(new.comments)
    for comment in old.comments:
        parts = list(alignment.passage(Span(*comment[:2]))) if alignment else [Span(*comment[:2])]
        comments.update(comment._replace(start=start, end=end) for start, end in parts[:1])
        if not parts:
            carried.lost.append(f"the note “{comment.text}” on {_quoted(old, Span(*comment[:2]))}")

    standing = new.in_order()
    displaced = touching(standing, placed)
    displaced |= touching(standing, [*reviewed, *foreign]) & np.array([one.auto for one in standing], np.bool_)
    kept = [decision for decision, gone in zip(standing, displaced, strict=True) if not gone]
    new.decisions = {decision.start: decision for decision in sorted(kept + placed)}
    clear = [one for one, gone in zip(new.foreign, touching(new.foreign, foreign), strict=True) if not gone]
    new.foreign, new.reviewed = sorted(clear + foreign), merged([*new.reviewed, *reviewed])
    new.comments = sorted(comments)
    carried.decisions = sum(not decision.auto for decision in placed)
    return carried


def describe(document: Document, decision: Decision) -> str:
    original = _quoted(document, Span(decision.start, decision.end))
    return f"{original} to “{decision.modern}”" if decision.status is Status.NORMALISED else f"{original} as written"


def _quoted(document: Document, span: Span) -> str:
    words = document.text[span.start : min(span.end, span.start + 200)].split()
    return f"“{' '.join(words[:5])}{'…' * (len(words) > 5)}”"


class _Alignment:
    def __init__(self, old: Document, new: Document) -> None:
        # Skipped stretches count here, since a foreign passage or a note is as good a landmark as any.
        self._old, self._new = Tokens.of(old.text, old.words), Tokens.of(new.text, new.words)
        _, numbers = numbered(
            [" ".join(form.split()) for form in self._old.forms(old.text) + self._new.forms(new.text)]
        )
        self._places = match_tokens(numbers[: len(self._old)].tolist(), numbers[len(self._old) :].tolist())
        self._is_new = np.ones(len(self._new), np.bool_)
        self._is_new[self._places[self._places != _UNMATCHED]] = False
        self.shared = float(np.mean(self._places != _UNMATCHED)) if len(self._old) else 0.0

    def _runs(self, span: Span) -> list[Indices]:
        """The new places of a stretch's tokens, in runs that are unbroken in both versions."""
        tokens = self._old.overlapping(*span)
        places = self._places[tokens.start : tokens.stop]
        runs = np.split(places, np.flatnonzero((np.diff(places) != 1) | (places[:-1] == _UNMATCHED)) + 1)
        return [run for run in runs if len(run) and run[0] != _UNMATCHED]

    def _span(self, first: int, last: int) -> Span:
        return Span(int(self._new.starts[first]), int(self._new.ends[last]))

    def whole(self, span: Span) -> Span | None:
        tokens, runs = self._old.overlapping(*span), self._runs(span)
        if len(runs) != 1 or len(runs[0]) != len(tokens):
            return None
        start, end = self._span(runs[0][0], runs[0][-1])
        lead, trail = span.start - int(self._old.starts[tokens[0]]), int(self._old.ends[tokens[-1]]) - span.end
        return Span(start + max(lead, 0), end - max(trail, 0))

    def unchanged_parts(self, span: Span) -> Iterator[Span]:
        """Tokens that were only deleted do not break a part, since nothing unread has come in."""
        return self._joined(span, across_new_tokens=False)

    def passage(self, span: Span) -> Iterator[Span]:
        """With whatever was put into it."""
        return self._joined(span, across_new_tokens=True)

    def _joined(self, span: Span, *, across_new_tokens: bool) -> Iterator[Span]:
        bounds: list[list[int]] = []
        for run in self._runs(span):
            between = self._is_new[bounds[-1][1] + 1 : run[0]] if bounds and bounds[-1][1] < run[0] else None
            if between is not None and (between.all() if across_new_tokens else not len(between)):
                bounds[-1][1] = run[-1]
            else:
                bounds.append([run[0], run[-1]])
        return (self._span(first, last) for first, last in bounds)


def match_tokens(old: Sequence[int], new: Sequence[int]) -> Indices:
    """For each old token its place among the new, or -1.

    After Heckel (1978): phrases that each side has once are the same place, wherever they have moved, and matches
    spread from them to their neighbours. What is left between two matches gets a longest common subsequence.
    """
    places, taken = [_UNMATCHED] * len(old), [False] * len(new)

    def spread(here: int, there: int, step: int) -> None:
        while 0 <= here < len(old) and 0 <= there < len(new) and old[here] == new[there]:
            if places[here] != _UNMATCHED or taken[there]:
                return
            places[here], taken[there] = there, True
            here, there = here + step, there + step

    in_new = unique_phrases(new, _ANCHOR)
    anchors = [(at, in_new[phrase]) for phrase, at in unique_phrases(old, _ANCHOR).items() if phrase in in_new]
    # Every anchor is fixed before any spreads, or a match could run on into a like beginning of the next passage.
    for here, there in anchors:
        places[here], taken[there] = there, True
    for here, there in [*anchors, (-1, -1)]:
        spread(here + 1, there + 1, 1)
    for here, there in [*anchors, (len(old), len(new))]:
        spread(here - 1, there - 1, -1)

    matched = [(-1, -1), *((here, there) for here, there in enumerate(places) if there != _UNMATCHED)]
    for (left, top), (right, bottom) in pairwise([*matched, (len(old), len(new))]):
        if not min(right - left, bottom - top) > 1 or (right - left) * (bottom - top) > _LONGEST_UNANCHORED**2:
            continue
        free = [there for there in range(top + 1, bottom) if not taken[there]]
        blocks = Indel.opcodes(old[left + 1 : right], [new[there] for there in free]).as_matching_blocks()
        # Any two passages have some words in common, in the same order.
        if 2 * sum(block.size for block in blocks) < min(right - left - 1, len(free)) - _SLACK:
            continue
        for block in blocks:
            for offset in range(block.size):
                places[left + 1 + block.a + offset], taken[free[block.b + offset]] = free[block.b + offset], True
    return np.array(places, np.int64)


def unique_phrases(tokens: Sequence[object], length: int) -> dict[tuple[object, ...], int]:
    """Where each run of so many tokens starts, of those that occur once."""
    phrases = list(zip(*(tokens[offset:] for offset in range(length)), strict=False))
    counts = Counter(phrases)
    return {phrase: at for at, phrase in enumerate(phrases) if counts[phrase] == 1}
