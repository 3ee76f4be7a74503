"""A whole text as one long column, of which only what is in view is ever laid out."""

from collections.abc import Iterator
from enum import StrEnum

import numpy as np

from vard.gui.interactive.open_text import OpenText
from vard.gui.interactive.paragraph import Change, Metrics, Paragraph
from vard.gui.interactive.shown import changes_in
from vard.text.regions import Span

_MEASURE = 37  # the longest line, in ems
_MOST_KEPT = 400  # paragraphs


class Mode(StrEnum):
    ORIGINAL = "Original"
    NORMALISED = "Normalised"
    SIDE_BY_SIDE = "Side by Side"


class Galley:
    """Heights start as estimates, and are corrected as paragraphs come into view."""

    def __init__(self, text: OpenText, mode: Mode, metrics: Metrics, room: int) -> None:
        self._text, self.mode, self.metrics = text, mode, metrics
        self.margin = round(1.4 * metrics.em)
        self._modern = {Mode.ORIGINAL: [False], Mode.NORMALISED: [True], Mode.SIDE_BY_SIDE: [False, True]}[mode]
        count = len(self._modern)
        self.width = max(60, min(round(_MEASURE * metrics.em), (room - self.margin * (count + 1)) // count))
        left = max(self.margin, (room - count * self.width - (count - 1) * self.margin) // 2)
        self.lefts = [left + side * (self.width + self.margin) for side in range(count)]

        self.opened = text.opened
        self._bounds = text.opened.paragraphs
        self._styled_bounds = np.array([region[:2] for region in text.opened.styled], np.int64).reshape(-1, 2).T
        lengths = self._bounds[:, 1] - self._bounds[:, 0]
        lines = np.ceil(lengths * 0.42 * metrics.em / self.width).astype(np.int64)
        self._heights = np.where(lengths > 0, lines * metrics.line, metrics.blank_line)
        self._restack()
        self._laid_out: dict[int, list[Paragraph]] = {}
        self._checked: set[int] = set()

    def _restack(self) -> None:
        self.tops = np.cumsum(np.append(self.margin, self._heights))  # and the bottom of the last

    @property
    def height(self) -> int:
        return int(self.tops[-1]) + self.margin

    def at_height(self, y: float) -> int:
        return int(self.tops[1:-1].searchsorted(y, "right"))

    def at_offset(self, offset: int) -> int:
        return int(self._bounds[1:, 0].searchsorted(offset, "right"))

    def expire(self) -> None:
        """The decisions may have changed."""
        self._checked.clear()

    def sides(self, number: int) -> list[Paragraph]:
        """A paragraph as it is in each column."""
        if number not in self._checked:
            if len(self._laid_out) > _MOST_KEPT:
                self._laid_out, self._checked = {}, set()
            span, before = Span(*self._bounds[number].tolist()), self._laid_out.get(number)
            sides = self._laid_out[number] = []
            for side, modern in enumerate(self._modern):
                # What was deleted stays in sight, to be struck through.
                changes = [one for one in changes_in(self._text, span) if one[2]] if modern else []
                sides.append(before[side] if before and before[side].changes == changes else self._lay(span, changes))
            self._checked.add(number)
            if (height := max(side.height for side in sides)) != self._heights[number]:
                self._heights[number] = height
                self._restack()
        return self._laid_out[number]

    def _lay(self, span: Span, changes: list[Change]) -> Paragraph:
        starts, ends = self._styled_bounds
        styled = [self.opened.styled[place] for place in np.flatnonzero((starts < span.end) & (ends > span.start))]
        return Paragraph(self._text.document.text, span, changes, styled, self.metrics, self.width)

    def between(self, top: int, bottom: int) -> Iterator[tuple[int, int, Paragraph]]:
        """The left edge, top edge and layout of what lies between two heights."""
        number = self.at_height(top)
        while number < len(self._bounds) and self.tops[number] < bottom:
            for left, side in zip(self.lefts, self.sides(number), strict=True):
                yield left, int(self.tops[number]), side
            number += 1

    def measure_around(self, number: int, above: int, below: int) -> None:
        """Lay out so much of the column on each side of a paragraph's top."""
        for step, reach in ((-1, above), (1, below)):
            place = number if step > 0 else number - 1
            while reach > 0 and 0 <= place < len(self._bounds):
                self.sides(place)
                reach -= int(self._heights[place])
                place += step
