"""Fitting a journal's edits to its text, which another version of vard may have read differently."""

from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel

from vard.text.decisions import Decision, Status
from vard.text.document import Document
from vard.text.editing import Edit, Editor
from vard.text.spelling import fold

_REACH = 400  # characters by which a word may have moved since the last that was found
_ALIKE = 0.6  # the least similarity of a word to its modern form


class Refitted(NamedTuple):
    edit: Edit
    lost: list[str]


def fit(document: Document, edits: Sequence[Edit]) -> bool:
    """Whether the edits can be made in turn, with each decision and passage on whole words."""
    starts, ends = set(document.words.starts.tolist()), set(document.words.ends.tolist())
    standing = set(document.decisions)
    for edit in edits:
        gone = {one.start for one in edit.removed}
        if not (gone <= standing and all(one.start in starts and one.end in ends for one in edit.added)):
            return False
        passages = [one for lists in (edit.foreign, edit.reviewed) if lists for one in lists[1] if one not in lists[0]]
        if not all(one.start in starts or one.end in ends for one in passages):
            return False
        standing -= gone
        standing.update(one.start for one in edit.added)
    return True


def refit(editor: Editor, edits: Sequence[Edit]) -> Refitted:
    """Put each decision on the nearest word that could be its own. A journal has only offsets and modern forms."""
    decisions: dict[int, Decision] = {}
    for edit in edits:
        for one in edit.removed:
            decisions.pop(one.start, None)
        decisions.update((one.start, one) for one in edit.added)
    placed: list[Decision] = []
    lost, shift = [], 0
    for one in sorted(decisions.values()):
        start = _nearest(editor.document, one, one.start + shift, placed[-1].end if placed else 0)
        if start is not None:
            shift = start - one.start
            placed.append(one._replace(start=start, end=one.end + shift))
        elif not one.auto:
            lost.append(f"“{one.modern}”, near character {one.start:,}")
    if any(edit.foreign or edit.reviewed for edit in edits):
        lost.append("the marking of passages as reviewed or foreign")
    if noted := [edit.comments[1] for edit in edits if edit.comments]:
        lost += [f"the note “{one.text}”" for one in noted[-1] if one not in editor.document.comments]
    return Refitted(editor.deciding(placed), lost)


def _nearest(document: Document, decision: Decision, near: int, not_before: int) -> int | None:
    reach = document.words.overlapping(max(near - _REACH, not_before), near + _REACH)
    starts, ends = (
        bounds[reach.start : reach.stop].tolist() for bounds in (document.words.starts, document.words.ends)
    )
    length = decision.end - decision.start

    def could_be(start: int) -> bool:
        original = document.text[start : start + length]
        if decision.status is not Status.NORMALISED:
            return original == decision.modern
        return (
            original != decision.modern and Indel.normalized_similarity(fold(original), fold(decision.modern)) >= _ALIKE
        )

    fitting = [start for start in starts if start + length in ends and could_be(start)]
    return min(fitting, key=lambda start: abs(start - near), default=None)
