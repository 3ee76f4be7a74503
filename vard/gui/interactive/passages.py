"""Marking passages as foreign or as reviewed."""

import numpy as np
from PySide6.QtWidgets import QWidget

from vard.gui import dialogs
from vard.gui.interactive.open_text import OpenText
from vard.text.regions import Span
from vard.wording import counted


def mark_foreign(text: OpenText, language: str) -> None:
    text.do("marking the language", text.editor.marking_foreign(text.span(text.selection), language))


def unmark_foreign(text: OpenText) -> None:
    """The selection, or else the whole passage that the word is in."""
    span = text.span(text.selection)
    if len(text.selection) == 1:
        span = next((Span(*one[:2]) for one in text.document.foreign if one.start <= span.start < one.end), span)
    text.do("marking the language", text.editor.marking_foreign(span, None))


def toggle_reviewed(parent: QWidget, text: OpenText) -> None:
    """The selection, or else the paragraph."""
    run = text.selection
    if text.anchor == text.current:
        paragraphs = text.opened.paragraphs
        place = paragraphs[:, 0].searchsorted(text.span(run).start, "right") - 1
        run = text.words.overlapping(*paragraphs[place]) or run
    if text.reviewed[run.start : run.stop].all():
        text.do("marking as not reviewed", text.editor.marking_reviewed(text.span(run), False))
    else:
        mark_reviewed(parent, text, run)


def mark_reviewed(parent: QWidget, text: OpenText, run: range) -> bool:
    """This vouches for every word, so it asks about any that have not been on the page. Says whether it was done."""
    if unread := int(np.count_nonzero(~(text.shown | text.reviewed)[run.start : run.stop])):
        question = (
            f"The page has not shown {counted(unread, 'word')} of this passage since the text was opened. "
            "Training takes every reviewed word as right, and no later run changes it."
        )
        if not dialogs.confirm(parent, question, "I Have Read It All"):
            return False
    text.do("marking as reviewed", text.editor.marking_reviewed(text.span(run)))
    return True
