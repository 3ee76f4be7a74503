"""Emending the selection."""

from PySide6.QtWidgets import QWidget

from vard.gui.edition import emending
from vard.gui.edition.forms import EmendForm
from vard.gui.interactive.open_text import OpenText
from vard.gui.interactive.shown import Shown
from vard.text.editing import Edit
from vard.text.regions import Span

_LONGEST = 3000  # characters
_CONTEXT = 40


def _is_short(text: OpenText) -> bool:
    if text.selected.end - text.selected.start > _LONGEST:
        text.session.tell(f"At most {_LONGEST:,} characters can be emended at once. Select fewer.")
        return False
    return True


def ask_and_emend(parent: QWidget, text: OpenText, letters: str = "") -> None:
    """Letters that were typed replace the selection, but a sign that was typed on a word follows it."""
    if not _is_short(text):
        return
    span, source = emending.whole(text, text.selected), text.document.text
    reading = Shown(text, span).text
    follows = not letters or (not letters[0].isalnum() and not text.is_on_sign)
    before, after = Span(max(span.start - _CONTEXT, 0), span.start), Span(span.end, span.end + _CONTEXT)
    around = Shown(text, before).text, Shown(text, after).text
    form = EmendForm(parent, source[span.start : span.end], reading + letters if follows else letters, around)
    if form.ask() and text.is_open:
        emending.emend(text, span, form.typed)


def delete(text: OpenText) -> None:
    if _is_short(text):
        emending.emend(text, text.selected, "")


def is_wanted(text: OpenText) -> bool:
    """Whether typing on the selection can only be an emendation."""
    return text.stretch is not None or bool(emending.emendations_in(text, text.selected))


def take_back(text: OpenText) -> bool:
    """What Backspace does to an emendation or a sign. Says whether the selection was one."""
    if emending.emendations_in(text, text.selected) and (text.is_on_sign or text.anchor == text.current):
        emending.restore(text, text.selected)
    elif text.is_on_sign and (decisions := text.editor.between(*text.selected)):
        text.do("reverting", Edit(decisions, []))
    elif text.is_on_sign:
        delete(text)
    else:
        return False
    return True
