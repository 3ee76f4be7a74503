"""Which words a decision on the selection takes along, and whether the user can see them."""

from typing import Protocol

import numpy as np

from vard.gui.interactive import manual
from vard.gui.interactive.open_text import OpenText
from vard.numerics.arrays import Indices, Mask
from vard.text.decisions import Scope


class Listing(Protocol):
    """The instances of the current word, each in a line of its context."""

    def is_on_show(self) -> bool: ...

    def served(self) -> Indices:
        """The words of a review item whose lines are ticked and in view."""

    def bring_up(self) -> None: ...


def all_instances(text: OpenText, run: range) -> Indices:
    return manual.runs_like(text.words, text.opened.key_of, run)


def are_free(text: OpenText, firsts: Indices, length: int) -> Mask:
    """For each run, whether no person has settled it, and it is not part of a longer join."""
    covered = firsts[:, None] + np.arange(length)
    spared = text.by_hand[covered] | text.left_alone[covered] | text.words.protected[covered] | text.reviewed[covered]
    in_join = text.editor.overhanging(text.words.starts[firsts], text.words.ends[firsts + length - 1])
    free: Mask = ~spared.any(axis=1) & ~in_join
    return free


def came_along(text: OpenText, firsts: Indices, modern: str | None) -> Mask:
    """For each run, whether it was given this form unseen, or with None any form, and has not been reviewed since."""
    along = np.zeros(len(firsts), np.bool_)
    places = np.flatnonzero(text.by_hand[firsts] & ~text.reviewed[firsts])
    along[places] = [
        one is not None and one.scope is Scope.UNSEEN and (modern is None or one.modern.casefold() == modern.casefold())
        for one in map(text.document.decisions.get, text.words.starts[firsts[places]].tolist())
    ]
    return along


def rival_reading(text: OpenText, words: Indices) -> str:
    """A respelling that the engine puts first for some of these instances but not for the current one, if any."""
    if not text.assessment:
        return ""
    analysis = text.assessment.analysis
    best = np.unique(analysis.readings[analysis.firsts[words[analysis.changes[words]]]])
    here = analysis.readings_of(text.current)[0][0]
    return next((analysis.spellings[one] for one in best if analysis.spellings[one] != here), "")
