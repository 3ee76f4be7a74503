"""Building a reading text from the characters and breaks of an XML source, as they come."""

from dataclasses import dataclass, field

import numpy as np

from vard.formats.xml.elements import Break
from vard.formats.xml.layout import ADDED, ENCODED, Layout
from vard.numerics.arrays import Indices

_SEPARATORS = ("", " ", " ", "\n", "\n", "\n\n")
_HYPHENS = ("-", "‐", "‑", "¬", "=", "\u00ad")


@dataclass(slots=True)
class Stream:
    """The main text, or a note or the like that interrupts it."""

    turn: int  # pieces are read in the order of their turns
    pending: int  # the strongest Break since the last visible piece
    space: int = -1  # the first white space since then, which will read as that break
    hard: bool = False  # a tag since then ends the word
    glued: bool = False  # the word goes on, whatever white space comes
    unfinished: int = -1  # the token just read, if it is part of a word that goes on
    visible: list[int] = field(default_factory=list)


class Transcript:
    """Pieces are numbered in the order in which they come."""

    def __init__(self) -> None:
        self.stream = Stream(0, Break.PARAGRAPH)
        self.texts: list[str] = []
        self.hard_breaks: list[int] = []  # the pieces before which no join may be made
        self._pieces: list[int] = []
        self._outer: list[Stream] = []
        self._last_turn = 0
        self._begun = False

    def add(self, text: str, start: int, end: int, sort: int) -> None:
        """Add visible characters, after whatever break is due."""
        stream = self.stream
        if stream.pending:
            self._separate(text, start)
        stream.glued = False
        stream.visible.append(len(self.texts))
        self.texts.append(text)
        self._pieces += (start, end, sort, stream.turn)

    def add_space(self, start: int, end: int, strength: int) -> None:
        stream = self.stream
        if strength and stream.space < 0:
            stream.space = len(self.texts)
        if strength > stream.pending:
            stream.pending = strength
        self.texts.append("")
        self._pieces += (start, end, ENCODED, stream.turn)

    def add_break(self, strength: int, *, hard: bool) -> None:
        stream = self.stream
        stream.hard |= hard
        if strength > stream.pending:
            stream.pending = strength

    def glue(self) -> None:
        self.stream.glued = True

    def after_hyphen(self) -> bool:
        return self._last_text().endswith(_HYPHENS)

    def jump(self) -> None:
        self._outer.append(self.stream)
        self._last_turn += 1
        self.stream = Stream(self._last_turn, max(self.stream.pending, Break.BLOCK), hard=True)

    def resume(self) -> None:
        self.stream = self._outer.pop()

    def _last_text(self) -> str:
        return self.texts[self.stream.visible[-1]] if self.stream.visible else ""

    def _separate(self, following: str, position: int) -> None:
        stream = self.stream
        strength = stream.pending
        if strength < Break.BLOCK:
            before = self._last_text()[-1:]
            if stream.glued or (strength == Break.EDGE and not (_is_letter(before) and _is_letter(following[0]))):
                strength = Break.NONE
            elif before in "\u00ad¬":
                strength = Break.LINE  # the tokeniser takes a hyphen and a line end to be within a word
        elif stream.turn != self._last_turn:  # the notes of the block that has just ended come first
            self._last_turn += 1
            stream.turn, stream.space = self._last_turn, -1
        if strength and self._begun:
            if stream.space < 0:
                self.texts.append(_SEPARATORS[strength])
                self._pieces += (position, position, ADDED, stream.turn)
            else:
                self.texts[stream.space] = _SEPARATORS[strength]
            if stream.hard:
                self.hard_breaks.append(len(self.texts))
        stream.pending, stream.space, stream.hard, self._begun = 0, -1, False, True

    def finish(self, source: str) -> tuple[Layout, Indices, Indices]:
        """The layout, and where each piece starts and ends in its text."""
        pieces = np.array(self._pieces, np.int64).reshape(-1, 4)
        order = np.argsort(pieces[:, 3], kind="stable")
        layout = Layout(source, [self.texts[index] for index in order.tolist()], pieces[order, :3])
        places = np.argsort(order, kind="stable")
        return layout, layout.starts[places], layout.ends[places]


def _is_letter(character: str) -> bool:
    return character.isalnum() or character == "•" or "\u0300" <= character <= "\u036f"
