"""A text that is open in a tab: its decisions, their history, and what the engine makes of it."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from msgspec import Raw
from numpy.typing import NDArray
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from vard.errors import VardError
from vard.gui.background.text_files import Opened, Target, digest_of
from vard.gui.background.versions import Version, difference
from vard.gui.background.workbench import Assessment, Preview, ProfileState, Workbench
from vard.gui.interactive.journal import Entry, Journal, Unsaved
from vard.gui.interactive.marks import Mark
from vard.gui.interactive.style_layer import StyleLayer
from vard.gui.misfit import tell_misfit
from vard.gui.session import Session
from vard.gui.widgets import delay
from vard.gui.workers import Latest, Reply
from vard.numerics.arrays import Indices, Mask
from vard.text.decisions import Decision, Scope, Status
from vard.text.document import Document
from vard.text.editing import Edit, Editor, Verdict
from vard.text.merging import readings_in
from vard.text.regions import Comment, Span
from vard.text.words import Words, touching


class _Command(QUndoCommand):
    def __init__(
        self, name: str, edit: Edit, apply: Callable[[Edit, bool], None], return_to: Callable[[], None]
    ) -> None:
        super().__init__(name)
        self._edit, self._apply, self._return_to = edit, apply, return_to

    def redo(self) -> None:
        self._apply(self._edit, False)

    def undo(self) -> None:
        self._apply(self._edit, True)
        self._return_to()


class _Exchange(QUndoCommand):
    """Undoing it brings back the very version that earlier commands point into."""

    def __init__(self, name: str, version: Version, exchange: Callable[[Version], Version]) -> None:
        super().__init__(name)
        self._other, self._exchange = version, exchange

    def redo(self) -> None:
        self._other = self._exchange(self._other)

    def undo(self) -> None:
        self.redo()


class OpenText(QObject):
    changed = Signal()  # its decisions, or the way its words are marked
    assessed = Signal()
    restyled = Signal()  # only what the house style makes of it
    moved = Signal()
    saved = Signal()
    replaced = Signal()  # by another version, with other words

    def __init__(self, session: Session, opened: Opened, number: int) -> None:
        super().__init__()
        self.session, self.opened, self.number = session, opened, number
        self.target = opened.target
        self.history = QUndoStack(self)
        self.revision = 0
        self._in_step_at = time.time()  # when it was last the same as its file
        self._as_read = self._as_saved = self._copy()
        self.assessment: Assessment | None = None
        self.preview: Preview | None = None
        self.anchor = self.current = 0  # the words at the two ends of the selection
        self.stretch: Span | None = None  # the selection, if it begins or ends with something other than a word
        self.ends: tuple[Span, Span] | None = None  # the tokens at its two ends, if it was made by tokens
        self.group: Indices | None = None  # the words that the review queue serves with the current one
        self.only_here = False  # whether the next decision is meant for this instance only
        self.is_warned = False  # that a key would decide many words, since the selection last moved
        self._begin_watching()
        self.is_open, self.is_saving, self.has_moved = True, False, False
        self._journal: Journal | None = None
        self._journalled_profile: Path | None = None
        self.digests: set[str] = set()  # of the files that it has been written as
        session.profile_changed.connect(self._note_profile)
        self.assess = Latest(self._request_assessment, self._receive_assessment)
        # On a long text the engine takes a while to learn, so it waits for a pause in the typing.
        self._pause = delay(self, min(len(self.words) // 500, 600), self._catch_up)
        self.style = self._new_style()
        self._index_passages()
        self._mark()
        self.send_to_engine()
        session.answers_changed.connect(self._follow_style)
        self._follow_style()

    def _new_style(self) -> StyleLayer:
        return StyleLayer(self.session, self.number, self.document, lambda: self.on_page.start, self.restyled.emit)

    def _follow_style(self) -> None:
        self.style.follow_settings()

    def _catch_up(self) -> None:
        self.style.catch_up()
        self.assess()

    def _begin_watching(self) -> None:
        self.on_page = range(0)
        self.shown = np.zeros(len(self.words), np.bool_)  # for each word, whether it has been on the page
        self.overruled = self.shown.copy()  # and whether a person's decision took an automatic one's place

    @property
    def editor(self) -> Editor:
        return self.opened.editor

    @property
    def document(self) -> Document:
        return self.editor.document

    @property
    def words(self) -> Words:
        return self.document.words

    @property
    def name(self) -> str:
        return Path(self.target.path if self.target else self.opened.origin.name).name

    @property
    def path(self) -> Path | None:
        return Path(self.target.path) if self.target else self.document.path

    @property
    def modified(self) -> bool:
        return not self.history.isClean()

    @property
    def is_outdated(self) -> bool:
        """Whether it has no unsaved work, and its file has been written since, as by a batch."""
        path = self.path
        return not self.modified and path is not None and path.exists() and path.stat().st_mtime > self._in_step_at

    @property
    def known_versions(self) -> frozenset[str]:
        """The digests of the files that hold nothing which the user has not had in this tab."""
        return frozenset({digest_of(self.opened.data), *self.digests})

    @property
    def is_settled(self) -> bool:
        """Whether the marks and candidates take account of every decision so far."""
        return self.assessment is not None and not (self.assess.waiting or self._pause.isActive())

    def key(self, word: int) -> str:
        return self.opened.keys[int(self.opened.key_of[word])]

    def instances(self, word: int) -> Indices:
        return np.flatnonzero(self.opened.key_of == self.opened.key_of[word])

    def span(self, words: range) -> Span:
        return Span(int(self.words.starts[words[0]]), int(self.words.ends[words[-1]]))

    @property
    def selection(self) -> range:
        """The selected words, with the rest of any join that they are part of. Empty if the text has no words."""
        if not len(self.words):
            return range(0)
        start, end = self.span(range(min(self.anchor, self.current), max(self.anchor, self.current) + 1))
        for decision in self.editor.between(start, end):
            start, end = min(start, decision.start), max(end, decision.end)
        return self.words.overlapping(start, end)

    @property
    def selected(self) -> Span:
        """The selection, with any signs at its ends."""
        return self.stretch or (self.span(self.selection) if self.selection else Span(0, 0))

    @property
    def is_on_sign(self) -> bool:
        """Whether the selection has no word in it, so that `current` is only the nearest."""
        return self.stretch is not None and not self.words.overlapping(*self.stretch)

    def comments_on(self, span: Span) -> list[Comment]:
        return [one for one in self.document.comments if one.start < span.end and span.start < one.end]

    def token_at(self, offset: int) -> Span:
        """The word, number or sign there or next after it, with the rest of any decision on it."""
        tokens = self.document.tokens
        at = min(int(tokens.ends.searchsorted(offset, "right")), len(tokens) - 1)
        return self._whole(Span(int(tokens.starts[at]), int(tokens.ends[at])))

    def _whole(self, span: Span) -> Span:
        spans = [span, *(Span(one.start, one.end) for one in self.editor.between(*span))]
        return Span(min(one.start for one in spans), max(one.end for one in spans))

    def note_page(self, span: Span) -> None:
        self.on_page = self.words.overlapping(*span)
        self.shown[self.on_page.start : self.on_page.stop] = True

    @property
    def own_decision(self) -> Decision | None:
        """The person's decision that settles the selection, if one does."""
        if self.is_on_sign or not (self.selection and self.by_hand[self.current]):
            return None
        decision = self.editor.decision_on(self.current)
        return decision if decision and self.words.overlapping(*decision[:2]) == self.selection else None

    @property
    def is_for_this_instance(self) -> bool:
        """Whether the selection's decision, made or still to come, is not to be learned from."""
        return own.scope is Scope.INSTANCE if (own := self.own_decision) else self.only_here

    def select(self, word: int, *, extend: bool = False, group: Indices | None = None) -> None:
        self.current, self.group = max(0, min(word, len(self.words) - 1)), group
        self.stretch = self.ends = None
        if not extend:
            self.anchor = self.current
        self._note_move()

    def _note_move(self) -> None:
        self.has_moved, self.only_here, self.is_warned = True, False, False
        self.moved.emit()

    def select_token(self, offset: int, *, extend: bool = False) -> None:
        """As `select_offset`, but signs and numbers count too."""
        if len(self.words):
            anchor = self.ends[0] if self.ends else self.token_at(int(self.words.starts[self.anchor]))
            self._select_between(anchor if extend else self.token_at(offset), self.token_at(offset))

    def select_span(self, span: Span) -> None:
        if len(self.words):
            self._select_between(self.token_at(span.start), self.token_at(span.end - 1))

    def _select_between(self, anchor: Span, focus: Span) -> None:
        span = Span(min(anchor.start, focus.start), max(anchor.end, focus.end))
        words = self.words.overlapping(*span)
        first, last = (words[0], words[-1]) if words else (max(words.start - 1, 0),) * 2
        if anchor == focus:
            last = first
        self.anchor, self.current = (first, last) if anchor <= focus else (last, first)
        self.stretch = None if words and self.span(words) == span else span
        self.ends, self.group = (anchor, focus), None
        self._note_move()

    def select_all(self) -> None:
        self.anchor = max(len(self.words) - 1, 0)
        self.select(0, extend=True)

    def select_offset(self, offset: int, *, extend: bool = False) -> None:
        self.select(int(self.words.ends.searchsorted(offset, "right")), extend=extend)

    def do(self, name: str, edit: Edit) -> None:
        """Make an edit that can be undone."""
        stretch = self.stretch
        back = partial(self.select_span, stretch) if stretch else partial(self.select, self.current, group=self.group)
        if edit:
            self.history.push(_Command(name, self._settling(edit), self._apply, back))

    def _settling(self, edit: Edit) -> Edit:
        """A decision by hand settles the conflict that it touches, so that conflict's query goes with it."""
        queries = [] if edit.comments else [one for one in self.document.comments if readings_in(one)]
        if not queries:
            return edit
        decided = touching(queries, [one for one in edit.added if not one.auto and one.status is not Status.VARIANT])
        settled = [one for one, hit in zip(queries, decided, strict=True) if hit]
        return replace(edit, comments=self.editor.commenting(settled).comments) if settled else edit

    def change_version(self, name: str, version: Version) -> None:
        """Go on in another version of the text, which has the work already. This can be undone."""
        self.history.push(_Exchange(name, version, self._exchange))

    def _exchange(self, version: Version) -> Version:
        old, offset = Version(self.opened, self._as_read, version.target and self.target), self.selected.start
        self.digests.add(digest_of(self.opened.data))
        self.session.outdated.emit()
        self.session.ask(Workbench.close, self.number, True)
        self._as_read = self._as_saved = version.as_read
        self.target = version.target or self.target
        self.revision += 1
        self._take_up(version.opened, offset, self._as_saved)
        # A journal's edits point into its own copy of the source, so each version has its own journal.
        earlier, self._journal, self._journalled_profile = self._journal, None, None
        entries = [Entry(saved=self.target)] if self.target else []
        entries.append(Entry(Raw(difference(self._as_read, self.document).packed)))
        if all(map(self._record, entries)) and self._record(None, wait=True) and earlier:
            earlier.discard()
        self.assess()
        return old

    def _apply(self, edit: Edit, undone: bool = False) -> None:
        packed = edit.packed
        if undone:
            self.session.outdated.emit()
        self.editor.apply(edit.inverse() if undone else edit)
        self.style.note(edit)
        self.revision += 1
        self.session.ask(Workbench.edit, self.number, packed, undone)
        self._record(Entry(Raw(packed), undone))
        if edit.foreign or edit.reviewed:
            self._index_passages()
        self.preview = None
        self._mark()
        self._pause.start()

    def _record(self, entry: Entry | None, *, wait: bool = False) -> bool:
        """Says whether it could be. The profile is noted whenever it is another, or with no entry."""
        try:
            if self._journal is None:
                self._journal = Journal.begin(self.session.home.recovery, self.opened.origin, self.opened.data)
            if (profile := self.session.profile.path) != self._journalled_profile or entry is None:
                self._journal.record(Entry(profile=str(profile), fingerprint=self.document.fingerprint), wait=wait)
                self._journalled_profile = profile
            if entry is not None:
                self._journal.record(entry)
        except (OSError, UnicodeError) as error:
            self.session.fail(VardError(f"Save often, since work on this text cannot be kept for recovery: {error}"))
            return False
        return True

    def _note_profile(self) -> None:
        if self.is_open and self._journal and self.session.profile.path != self._journalled_profile:
            self._record(None)

    def recover(self, unsaved: Unsaved) -> bool:
        """Says whether the work is safe in this text's own journal."""
        for edit in unsaved.saved_edits:
            self._apply(edit)
        if unsaved.target:
            self.note_saved(unsaved.target, self.revision)
        for edit in unsaved.edits:
            self.do("recovered decision", edit)
        if self.opened.origin.is_corrected:
            self.history.resetClean()
        if latest := [decision for edit in unsaved.edits for decision in edit.added[:1]]:
            self.select_offset(latest[-1].start)
        return self._record(None, wait=True)

    def note_saved(self, target: Target, revision: int) -> None:
        """`revision` is the one that was written. Decisions may have been made since."""
        self.target, self._in_step_at = target, time.time()
        if revision == self.revision:
            self.history.setClean()
            self._as_saved = self._copy()
            self._record(Entry(saved=target))
            self.session.ask(Workbench.note_saved, self.number)
        else:
            self.history.resetClean()
        self.saved.emit()

    def reread(self, opened: Opened) -> None:
        """Take up other settings for finding words. The reading text is the same, so the decisions still hold."""
        offset = self.span(self.selection).start if self.selection else 0
        fresh = opened.editor.document
        editor = Editor(replace(self.document, words=fresh.words, settings=fresh.settings))
        self._take_up(replace(opened, editor=editor), offset)

    def _take_up(self, opened: Opened, offset: int, saved: Document | None = None) -> None:
        self.opened, self.assessment, self.preview, self.group = opened, None, None, None
        self.anchor = self.current = 0
        self.stretch = self.ends = None
        self.style.close()
        self.style = self._new_style()
        self._begin_watching()
        self._index_passages()
        self.session.ask(Workbench.adopt, self.number, self._copy(), saved)
        self._mark()
        self.replaced.emit()
        self.select_offset(offset)
        self._follow_style()

    def close(self) -> None:
        self.is_open = False
        self._pause.stop()
        self.style.close()
        self.session.engine.abandon(self.number)
        self.session.ask(Workbench.close, self.number, self.modified).then(self.session.note_learning)
        if self._journal:
            self._journal.discard()

    def _copy(self) -> Document:
        return replace(self.document.snapshot(), source=None)

    def send_to_engine(self) -> None:
        self.session.ask(Workbench.adopt, self.number, self._copy())

    def resend(self) -> None:
        """To an engine that has been started afresh, and whose profile may have part of the unsaved work."""
        if self.modified:
            self.session.ask(Workbench.unlearn_unsaved, self.session.profile.path, self._as_saved, [])
        self.session.ask(Workbench.adopt, self.number, self._copy(), self._as_saved if self.modified else None)

    def _request_assessment(self) -> Reply[tuple[Assessment, ProfileState]] | None:
        self._assessing = self.opened
        return self.session.ask(Workbench.assess, self.number) if self.is_open else None

    def _receive_assessment(self, answer: tuple[Assessment, ProfileState]) -> None:
        if self.is_open and self._assessing is self.opened:
            earlier, self.assessment = self.assessment, answer[0]
            if not (earlier and earlier.analysis.misfit == self.assessment.analysis.misfit):
                tell_misfit(self.session, self.name, self.assessment.analysis)
            self._index_passages()
            self._mark()
            self.session.note_learning(answer[1])
            self.assessed.emit()

    def show_preview(self, preview: Preview | None) -> None:
        self.preview = preview
        self.changed.emit()

    def _index_passages(self) -> None:
        """What changes seldom, and is too slow to work out at every decision."""
        processed, within = self.session.settings.engine.processed_languages, self.words.touching
        self.reviewed, self.foreign = within(self.document.reviewed), within(self.document.foreign)
        self.left_alone = within([one for one in self.document.foreign if one.language not in processed])
        marks = self.foreign * np.uint8(Mark.FOREIGN)
        if assessment := self.assessment:
            unread = ~self.reviewed & ~self.left_alone
            marks[assessment.analysis.foreign] = Mark.FOREIGN
            marks[assessment.doubtful & unread] = Mark.DOUBTFUL
            marks[assessment.variant & unread] = Mark.VARIANT
        self._marks_if_undecided = marks

    def _mark(self) -> None:
        verdicts = self.editor.verdicts
        self.marks: NDArray[np.uint8] = verdicts + self._marks_if_undecided * (verdicts == 0)
        self.pending: Mask = (self.marks == Mark.VARIANT.value) | (self.marks == Mark.DOUBTFUL.value)
        self.by_hand: Mask = (verdicts == Verdict.MANUAL.value) | (verdicts == Verdict.KEPT.value)
        self.changed.emit()
