"""Merging colleagues' copies into the open text, and stepping through the conflicts."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFrame, QPushButton

from vard.engine.proposals import describe
from vard.gui import dialogs
from vard.gui.background.versions import MergedCopies, merge_copies
from vard.gui.edition.emending import is_emendation
from vard.gui.edition.forms import brief
from vard.gui.interactive.current import CurrentText
from vard.gui.interactive.open_text import OpenText
from vard.gui.session import Session
from vard.gui.widgets import STRETCH, button, column, label, literal, row, styled, tooltip
from vard.text.decisions import Decision, Kind, Scope, Status
from vard.text.merging import readings_in
from vard.text.regions import Comment, Span
from vard.text.spelling import fold
from vard.wording import counted

_KEYS = "ABCD"  # with Alt; no menu has these


def _decision(text: OpenText, query: Comment, reading: str) -> Decision:
    start, end = span = Span(query.start, query.end)
    original, annotator = text.document.text[start:end], text.session.settings.markup.annotator
    if reading == original:
        return Decision(start, end, original, Status.NOT_VARIANT, annotator=annotator)
    words = text.words.overlapping(*span)
    if not words or text.span(words) != span or is_emendation(reading, original):
        return Decision(start, end, reading, kind=Kind.EMENDATION, annotator=annotator, scope=Scope.INSTANCE)
    _, kind = describe(original, fold(reading), False, text.document.language)
    return Decision(start, end, reading, kind=kind or Kind.SPELLING, annotator=annotator)


class ConflictBar(QFrame):
    """Shown while the text has conflicts. Any decision by hand settles the one that it touches."""

    chosen = Signal()

    def __init__(self, session: Session, current: CurrentText) -> None:
        super().__init__()
        self._session, self._current = session, current
        self._comments: list[Comment] | None = None
        self._queries: list[Comment] = []
        self._shown: Comment | None = None
        self._summaries: dict[int, str] = {}  # by text
        self.title, self.summary = label(role="heading"), label(role="faint", wrap=True)
        self.readings: list[QPushButton] = []
        self._choices = row(STRETCH, spacing=4)
        steps = [button(name, partial(self.step, step)) for name, step in (("Previous", -1), ("Next", 1))]
        for one, key in zip(steps, ("Alt+Up", "Alt+Down"), strict=True):
            one.setShortcut(QKeySequence(key))
            one.setToolTip(key)
        top = row(self.title, self.summary, *steps, grow=self.summary)
        self.setLayout(column(top, self._choices, margin=6, spacing=4))
        styled(self, "bar").hide()
        current.changed.connect(self._refresh)
        current.moved.connect(self._show)
        current.switched.connect(self._begin)

    def merge(self, text: OpenText) -> None:
        if paths := dialogs.Chooser(self, self._session.preferences).files("The Copies to Merge Into This Text"):
            self._merge(text, paths)

    def _merge(self, text: OpenText, paths: list[Path]) -> None:
        origin = replace(text.opened.origin, markup=self._session.settings.markup)
        reply = self._session.files.submit(merge_copies, text.document.snapshot(), text.name, origin, paths)
        reply.then(partial(self._merged, text, paths, text.revision))

    def _merged(self, text: OpenText, paths: list[Path], revision: int, merged: MergedCopies) -> None:
        if not text.is_open:
            return
        if revision != text.revision:
            self._merge(text, paths)  # the user has decided something meanwhile
            return
        self._summaries[text.number] = merged.summary
        text.do("merging", merged.edit)
        self._session.tell(f"Merged. {merged.summary}" if merged.edit else f"There is nothing new. {merged.summary}")
        self._go_to(0)
        if merged.lost:
            said = "This text has no place for these, which are still in the other copies:"
            dialogs.report(self.window(), "Not Merged", "\n  • ".join([said, *merged.lost]))

    def _begin(self) -> None:
        self._refresh()
        if (text := self._current.text) and not text.has_moved:
            self._go_to(0)

    def _refresh(self) -> None:
        comments = text.document.comments if (text := self._current.with_words) else None
        if comments is not self._comments:
            self._comments, self._queries = comments, [one for one in comments or () if readings_in(one)]
            self.setVisible(bool(self._queries))
            self._show()

    def _show(self) -> None:
        if not (self._queries and (text := self._current.text)):
            return
        start, end = text.selected
        here = next((one for one in self._queries if one.start < end and start < one.end), None)
        place = f"Conflict {self._queries.index(here) + 1:,} of {len(self._queries):,}" if here else ""
        self.title.setText(place or f"{counted(len(self._queries), 'conflict')} to settle")
        self.summary.setText(self._summaries.get(text.number, "").partition(". ")[2])
        if here == self._shown and self.readings:
            return
        self._shown = here
        for old in self.readings:
            old.hide()
            old.deleteLater()
        self.readings = self._buttons(text, here) if here else [button("Go to the Next", partial(self.step, 1))]
        for number, one in enumerate(self.readings):
            self._choices.insertWidget(number, one)
            one.show()

    def _buttons(self, text: OpenText, query: Comment) -> list[QPushButton]:
        names: dict[str, list[str]] = {}
        for name, reading in readings_in(query).items():
            names.setdefault(reading, []).append(name)
        made = []
        for number, (reading, copies) in enumerate(names.items()):
            said = f"“{brief(reading, 24)}”" if reading else "Nothing"
            key = f"Alt+{_KEYS[number]}" if number < len(_KEYS) else ""
            title = literal(f"{said} as in {brief(', '.join(copies), 22)}") + f" ({key})" * bool(key)
            made.append(button(title, partial(self._choose, text, query, reading)))
            made[-1].setToolTip(tooltip(f"{', '.join(copies)}: {reading}"))
            made[-1].setShortcut(QKeySequence(key))
            made[-1].setMinimumWidth(60)
        return made

    def _choose(self, text: OpenText, query: Comment, reading: str) -> None:
        if query in self._queries:
            place = self._queries.index(query)
            text.do("settling the conflict", text.editor.deciding([_decision(text, query, reading)]))
            self._go_to(place)
            if not self._queries:
                self._session.tell("Every conflict is settled.")

    def step(self, step: int) -> None:
        if text := self._current.text:
            here = text.selected
            before = sum(one.start < here.end if step > 0 else one.end <= here.start for one in self._queries)
            self._go_to(before - (step < 0))

    def _go_to(self, place: int) -> None:
        if self._queries and (text := self._current.text):
            text.select_span(Span(*self._queries[place % len(self._queries)][:2]))
        self.chosen.emit()
