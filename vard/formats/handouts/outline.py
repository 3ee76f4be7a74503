"""Where a document's blocks and notes lie in its reading text, and how each character looks."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vard.formats.handouts.model import BlockKind


class Part(NamedTuple):
    """The stretch of one block."""

    start: int
    end: int
    kind: BlockKind = BlockKind.PARAGRAPH
    level: int = 0
    is_close: bool = False


@dataclass
class Outline:
    looks: NDArray[np.uint8]  # for each character
    parts: list[Part] = field(default_factory=list)  # in the order in which they are set
    notes: list[tuple[int, list[Part]]] = field(default_factory=list)  # each after the offset of its mark
    breaks: dict[int, str] = field(default_factory=dict)  # white space that is a line feed or a tab, by its offset
    title: str = ""

    @classmethod
    def blank(cls, text: str) -> "Outline":
        return cls(np.zeros(len(text), np.uint8))
