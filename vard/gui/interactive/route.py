"""Which word comes next."""

from enum import StrEnum

import numpy as np
from PySide6.QtCore import QObject, Signal

from vard.gui.interactive.current import CurrentText
from vard.gui.interactive.instances import came_along
from vard.gui.interactive.open_text import OpenText
from vard.gui.preferences import Preferences
from vard.numerics.arrays import Indices, Mask
from vard.wording import counted


class Order(StrEnum):
    TEXT = "In text order"
    TYPE = "Type by type"
    DOUBT = "Least certain first"


def _following(words: Indices, word: int, step: int) -> int:
    """The next of some words after this one, or the one before, going round at the ends."""
    place = words.searchsorted(word, "right") if step > 0 else words.searchsorted(word) - 1
    return int(words[place % len(words)])


def _open_items(text: OpenText) -> Mask:
    """Which of the review queue's items are still to be decided. The queue itself lags behind the typing."""
    if not text.assessment:
        return np.zeros(0, np.bool_)
    queue = text.assessment.queue
    leads = queue.leads
    decided = text.by_hand[leads]
    decided[queue.rechecks] &= ~came_along(text, leads[queue.rechecks], None)
    return ~(decided | text.reviewed[leads] | text.foreign[leads])


class Route(QObject):
    order_changed = Signal()

    def __init__(self, current: CurrentText, preferences: Preferences) -> None:
        super().__init__(current)
        self._current, self._preferences = current, preferences
        self.order = Order.__members__.get(preferences.order, Order.TEXT)
        self._skipped: list[int] = []
        self._starts_when_assessed = False
        current.switched.connect(self._skipped.clear)
        current.assessed.connect(self._start)

    def set_order(self, order: Order) -> None:
        self.order, self._preferences.order = order, order.name
        self._skipped.clear()
        self.order_changed.emit()
        if text := self._current.with_words:
            text.select(text.current)
            self._starts_when_assessed = order is Order.DOUBT
            if text.is_settled:
                self._start()

    def _start(self) -> None:
        """Go to the first word to decide, unless the user has gone somewhere already."""
        if (text := self._current.with_words) and text.assessment and not text.assess.outdated:
            stays = text.has_moved or (text.pending[text.current] and self.order is not Order.DOUBT)
            if self._starts_when_assessed or not stays:
                self.advance()
            self._starts_when_assessed = False

    def advance(self) -> None:
        """Move on after a decision."""
        if text := self._current.with_words:
            if self.order is Order.DOUBT:
                self._serve(text)
            else:
                self._step(text, 1)

    def skip(self, step: int) -> None:
        """Move on, or back, without deciding."""
        if not (text := self._current.with_words):
            return
        if self.order is not Order.DOUBT:
            self._step(text, step)
            return
        if step > 0 and text.group is not None:
            self._skipped.append(text.current)
        elif step < 0 and self._skipped:
            self._skipped.pop()
        self._serve(text)

    def to_instance(self, step: int) -> None:
        if text := self._current.with_words:
            text.select(_following(text.instances(text.current), text.current, step))

    def _step(self, text: OpenText, step: int) -> None:
        pending, here = np.flatnonzero(text.pending), text.current
        if not len(pending):
            text.select(here)
        elif self.order is Order.TEXT:
            text.select(_following(pending, here, step))
        else:
            # Keys are numbered in the order in which they first appear.
            size, key_of = len(text.words), text.opened.key_of
            text.select(_following(np.sort(key_of[pending] * size + pending), key_of[here] * size + here, step) % size)

    def _serve(self, text: OpenText) -> None:
        waiting = np.flatnonzero(_open_items(text))
        if not (text.assessment and len(waiting)):
            text.select(text.current)
            return
        queue = text.assessment.queue
        fresh = waiting[~np.isin(queue.leads[waiting], self._skipped)]
        if not len(fresh):
            self._skipped.clear()
        group = queue.item(int(fresh[0] if len(fresh) else waiting[0]))
        text.select(int(group[0]), group=group)

    def left(self, text: OpenText) -> Mask:
        """The words that this order has still to serve. Every count of what is left is taken from this."""
        if self.order is not Order.DOUBT or not text.assessment:
            return text.pending
        queue, left = text.assessment.queue, np.zeros(len(text.words), np.bool_)
        left[queue.members[np.repeat(_open_items(text), np.diff(queue.bounds))]] = True
        return left

    def what_is_left(self) -> str:
        if not (text := self._current.text):
            return ""
        if not text.assessment:
            return "Analysing…"
        if not (left := int(np.count_nonzero(self.left(text)))):
            return "Nothing left to decide"
        said = f"{counted(left, 'word')} to decide"
        if self.order is not Order.DOUBT:
            return said
        errors = text.assessment.queue.gains[_open_items(text)].sum()
        return f"{said}, about {round(errors):,} wrong" if errors > 0.5 else f"{said}, probably none wrong"
