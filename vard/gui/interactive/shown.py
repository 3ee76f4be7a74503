"""The text as it reads on the page: with its decisions, its house style and any changes that are being previewed."""

import numpy as np

from vard.gui.interactive.open_text import OpenText
from vard.gui.interactive.paragraph import Change
from vard.numerics.arrays import Indices
from vard.text.decisions import Status
from vard.text.regions import Span
from vard.text.words import touching


def changes_in(text: OpenText, span: Span) -> list[Change]:
    respelt = Status.NORMALISED
    changes = [one[:3] for one in text.editor.between(*span) if one.status is respelt]
    if preview := text.preview:
        part = slice(preview.ends.searchsorted(span.start, "right"), preview.starts.searchsorted(span.end))
        changes += zip(preview.starts[part].tolist(), preview.ends[part].tolist(), preview.moderns[part], strict=True)
        changes.sort()
    if styled := text.style.between(*span):
        covered = touching(changes, styled).tolist()
        changes = sorted([*styled, *(one for one, hidden in zip(changes, covered, strict=True) if not hidden)])
    return changes


class Shown:
    """A stretch in modern spelling. A change that reaches beyond it is taken whole."""

    def __init__(self, text: OpenText, span: Span) -> None:
        source, pieces, bounds = text.document.text, list[str](), [span.start]
        for start, end, modern in changes_in(text, span):
            pieces += source[bounds[-1] : start], modern
            bounds += start, end
        pieces.append(source[bounds[-1] : span.end])
        self.text = "".join(pieces)
        self._sources = np.array(bounds)
        self._positions = np.cumsum([0, *map(len, pieces[:-1])])

    def offsets(self, positions: list[int]) -> Indices:
        """Where characters lie in the source. One within a change is put at the change's start."""
        piece = self._positions.searchsorted(positions, "right") - 1
        offsets: Indices = self._sources[piece] + np.where(piece % 2, 0, positions - self._positions[piece])
        return offsets.astype(np.int64)
