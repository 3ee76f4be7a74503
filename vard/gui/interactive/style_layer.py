"""The house style as it lies over an open text."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import partial

import numpy as np

from vard.gui.background.styling import restyled
from vard.gui.interactive.paragraph import Change
from vard.gui.session import Session
from vard.text.document import Document
from vard.text.editing import Edit
from vard.text.regions import Span

_PART = 1500  # words
_REACH = 300  # characters within which a decision may alter the style of other words


class StyleLayer:
    """The engine works out one part at a time, nearest the reader first. Meanwhile decisions show unstyled."""

    def __init__(
        self,
        session: Session,
        number: int,
        document: Document,
        place: Callable[[], int],
        changed: Callable[[], object],
    ) -> None:
        """`place` gives the word that is being read."""
        self._session, self._number, self._place, self._changed = session, number, place, changed
        self._bounds: list[int] = [0, *document.words.starts[_PART::_PART].tolist(), len(document.text)]
        self._parts: dict[int, list[Change]] = {}
        self._stale: set[int] = set()
        self._is_waiting, self._is_open = False, True
        self._made_for: object = None

    def _part_at(self, offset: int) -> int:
        return bisect_right(self._bounds, offset, 1, len(self._bounds) - 1) - 1

    def _parts_near(self, start: int, end: int) -> range:
        return range(self._part_at(start - _REACH), self._part_at(end + _REACH) + 1)

    def between(self, start: int, end: int) -> list[Change]:
        found: list[Change] = []
        for number in self._parts_near(start, end) if self._parts else ():
            part = self._parts.get(number, [])
            found += part[bisect_right(part, start, key=lambda one: one[1]) : bisect_left(part, (end,))]
        return found

    def follow_settings(self) -> None:
        session = self._session
        made_for = (session.profile.path, session.settings.style) if session.has_style else None
        if made_for != self._made_for:
            self._made_for, self._stale = made_for, set(range(len(self._bounds) - 1) if made_for else ())
            if not made_for:
                self._parts = {}
                self._changed()
        self.catch_up()

    def note(self, edit: Edit) -> None:
        """What lay over the edited stretches goes at once."""
        if not self._made_for:
            return
        starts, ends = np.hstack(edit.rows)[:2]
        if edit.foreign or len(starts) > _PART:
            self._parts, self._stale = {}, set(range(len(self._bounds) - 1))
            return
        for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
            self._stale.update(self._parts_near(start, end))
            for change in self.between(start, end):
                self._parts[self._part_at(change[0])].remove(change)

    def catch_up(self) -> None:
        if self._stale and self._is_open and not self._is_waiting:
            here = self._place() // _PART
            self._stale.remove(number := min(self._stale, key=lambda one: abs(one - here)))
            self._is_waiting, span = True, Span(*self._bounds[number : number + 2])
            reply = self._session.ask(restyled, self._number, span)
            reply.then(partial(self._receive, number), self._fail).at_end(self._go_on)

    def _receive(self, number: int, changes: list[Change]) -> None:
        if self._is_open and self._made_for and number not in self._stale and changes != self._parts.get(number, []):
            self._parts[number] = changes
            self._changed()

    def _fail(self, error: BaseException) -> None:
        self._made_for, self._stale, self._parts = None, set(), {}
        self._session.fail(error)

    def _go_on(self) -> None:
        self._is_waiting = False
        self.catch_up()

    def close(self) -> None:
        self._is_open = False
