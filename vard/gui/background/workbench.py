"""The one owner of the window's profile, and of the engine's view of each open text."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from vard.engine.analysis import Analysis, Candidate
from vard.engine.fscore.ranker import Explanation
from vard.engine.fscore.scoring import Cumulative
from vard.engine.settings import Options
from vard.errors import CancelledError, VardError
from vard.gui.background.process import unless_abandoned
from vard.gui.background.profile_folder import ProfileFolder
from vard.gui.background.teacher import Teacher
from vard.numerics.arrays import Indices, Mask
from vard.pipeline.passages import token_at
from vard.pipeline.pipeline import Pipeline
from vard.profile.knowledge import Knowledge
from vard.profile.lessons import LessonRecord
from vard.profile.profile import Profile
from vard.profile.settings import DEFAULT_BASE, Settings
from vard.profile.tables import Row, Table
from vard.text.annotation import Token
from vard.text.document import Document
from vard.text.editing import Edit, Editor
from vard.text.spelling import fold
from vard.training.corrections import correct
from vard.training.learning import Switches, document_source, learn
from vard.training.review import ReviewQueue, review_queue

_SURE = 80  # a modern word that is less likely than this to stand is shown as doubtful
_LIKELY_JOIN = 0.3
_QUICK_TO_RANK = 1000  # word types
_WORTH_ABANDONING = 20_000  # words


class ProfileState(NamedTuple):
    path: Path
    base: str  # the name of a bundled profile, or nothing
    settings: Settings
    cumulative: Cumulative
    sources: list[LessonRecord]


@dataclass(frozen=True, eq=False)
class Assessment:
    """What the window shows of an analysis."""

    analysis: Analysis
    variant: Mask
    doubtful: Mask
    joins: Indices  # for each word, the place in `analysis.joins` of the likeliest join that it is in, or -1
    finished: dict[str, str]  # the spellings that the choice of endings alters
    queue: ReviewQueue


class Preview(NamedTuple):
    """The changes that a threshold would make, in a form that is quick to send."""

    starts: Indices
    ends: Indices
    moderns: list[str]


@dataclass
class _Text:
    number: int
    editor: Editor
    teacher: Teacher
    ranked: Analysis | None = None
    ranked_for: object = None
    analysis: Analysis | None = None


class Workbench:
    def __init__(self) -> None:
        self.pipeline = Pipeline(Profile.new(blank=True))
        self._folder = ProfileFolder(Path())
        self._switches = Switches()
        self._texts: dict[int, _Text] = {}
        self._list_edits = 0

    def open_profile(self, path: Path, create: bool = False, base: str = DEFAULT_BASE) -> ProfileState:
        self.save_profile()
        if create:
            Profile.new(base=base).save(path)
        self._use(Profile.load(path), afresh=True)
        self._folder = ProfileFolder.remember(path)
        return self.state()

    def reload_profile(self) -> ProfileState:
        """Take up what another process has saved."""
        self.save_profile()
        self._use(Profile.load(self._folder.path))
        return self.state()

    def revert_profile(self, copies: Path) -> tuple[Path, ProfileState]:
        """Also gives the copy of the profile as it was just before."""
        with suppress(VardError):  # this is also the way out of a profile that has been damaged
            self.save_profile()
        copy = self._folder.restore(copies)
        self._use(Profile.load(self._folder.path), afresh=True)
        return copy, self.state()

    def _use(self, profile: Profile, *, afresh: bool = False) -> None:
        self.pipeline = Pipeline(profile, self.pipeline.options)
        for text in self._texts.values():
            text.ranked = None
            if afresh:
                text.teacher = Teacher(None)

    def save_profile(self) -> None:
        self._learn()
        if self.pipeline.profile.modified:
            self.pipeline.profile.save()

    def save_profile_as(self, path: Path) -> ProfileState:
        with suppress(VardError, OSError):  # this is also the way out of a folder that cannot be written to
            self.save_profile()
        self.pipeline.profile.save(path)
        self._folder = ProfileFolder.remember(path)
        return self.state()

    def has_changed(self) -> bool:
        """Whether the profile's folder is not as it was when opened."""
        return ProfileFolder.remember(self._folder.path) != self._folder

    def state(self) -> ProfileState:
        profile, sources = self.pipeline.profile, list(self.pipeline.profile.sources.values())
        folder, cumulative = self._folder, self.pipeline.knowledge.cumulative
        return ProfileState(folder.path, profile.base_name, profile.settings, cumulative, sources)

    def configure(self, options: Options, switches: Switches) -> None:
        self.pipeline = self.pipeline.with_options(options)
        if switches != self._switches:
            self._switches = switches
            for text in self._texts.values():
                text.teacher.is_behind |= text.teacher.has_taught

    def change_settings(self, settings: Settings) -> ProfileState:
        settings.check()
        self.pipeline.profile.settings = settings
        return self._edited()

    def change_rows(self, table: Table, removed: list[Row], added: list[Row], count: float = 1) -> ProfileState:
        for row in removed:
            self.pipeline.knowledge.remove(table, *row)
        for row in added:
            self.pipeline.knowledge.add(table, *row, count=count)
        return self._edited()

    def correct(self, original: str, wrong: str, right: str) -> tuple[str, ProfileState]:
        return correct(self.pipeline.knowledge, original, wrong, right), self._edited()

    def forget(self, source_id: str) -> ProfileState:
        self.pipeline.profile.forget(source_id)
        return self._edited()

    def _edited(self) -> ProfileState:
        self._list_edits += 1
        self.save_profile()
        return self.state()

    def adopt(self, number: int, document: Document, saved: Document | None = None) -> None:
        """Take a copy of a text, or a new reading of one that is already here. `saved` is given if it differs."""
        text = self._texts.setdefault(number, _Text(number, Editor(document), Teacher(saved or document)))
        text.teacher.is_behind |= saved is not None
        if text.editor.document is not document:
            text.editor, text.ranked = Editor(document), None

    def document(self, number: int) -> Document:
        return self._texts[number].editor.document

    def edit(self, number: int, packed: bytes, undone: bool) -> None:
        text = self._texts[number]
        text.editor.apply(Edit.unpack(packed, undone=undone))
        text.teacher.is_behind = True

    def note_saved(self, number: int) -> None:
        self._learn()
        text = self._texts[number]
        text.teacher = Teacher(text.editor.document)

    def close(self, number: int, discard: bool) -> ProfileState:
        """Decisions that are thrown away take their learning with them."""
        if discard:
            self._texts[number].teacher.take_back(self.pipeline.profile)
        self._learn()
        del self._texts[number]
        return self.state()

    def unlearn_unsaved(self, folder: Path, document: Document, saved_edits: list[Edit]) -> ProfileState:
        """After a crash, put a profile's lesson from a text back to what the text's saved decisions teach."""
        editor, source, is_ours = Editor(document), document_source(document), folder == self._folder.path
        if is_ours or folder.is_dir():
            knowledge = self.pipeline.knowledge if is_ours else Knowledge(Profile.load(folder))
            if (taught := knowledge.profile.sources.get(source.id)) and taught.place == source.place:
                for edit in saved_edits:
                    editor.apply(edit)
                learn(document, knowledge, self._switches)
                knowledge.profile.save()
        return self.state()

    def _learn(self) -> None:
        for text in self._texts.values():
            text.teacher.catch_up(text.editor.document, self.pipeline.knowledge, self._switches)

    def _analyse(self, text: _Text) -> Analysis:
        self._learn()
        pipeline, document = self.pipeline, text.editor.document
        ranked_for: object = (pipeline.options.ranker, pipeline.profile.settings.engine)
        if pipeline.ranker.learns_by_ranking:
            # The F-score ranker takes up what was taught only by ranking afresh, which on a long text is slow.
            quick = len(document.words.forms) <= _QUICK_TO_RANK
            ranked_for = (ranked_for, pipeline.options.beta, pipeline.profile.revision if quick else self._list_edits)
        if text.ranked is None or text.ranked_for != ranked_for:
            text.ranked, text.ranked_for = self._rank(text), ranked_for
        text.analysis = pipeline.analyse(document, text.ranked)
        return text.analysis

    def _rank(self, text: _Text) -> Analysis:
        pipeline, document = self.pipeline, text.editor.document
        if len(document.words) < _WORTH_ABANDONING:
            return pipeline.rank(document)
        pipeline.suggest(document.words.form(0))  # importing and compiling the ranker must not be cut short
        try:
            return unless_abandoned(text.number, pipeline.rank, document)
        except CancelledError:
            # The pipeline is dropped, since its caches may be half filled.
            self.pipeline = Pipeline(pipeline.profile, pipeline.options)
            raise

    def assess(self, number: int) -> tuple[Assessment, ProfileState]:
        text = self._texts[number]
        analysis, finish = self._analyse(text), self.pipeline.finisher()
        finished = {spelling: modern for spelling in analysis.spellings if (modern := finish(spelling)) != spelling}
        doubtful = analysis.changes | (analysis.confidence < _SURE)
        doubtful |= np.array([key in finished for key in analysis.keys], np.bool_)[analysis.key_of]
        joins = np.full(len(analysis.words), -1)
        for place, join in reversed(list(enumerate(analysis.joins))):
            joins[join.first : join.last + 1] = place
            doubtful[join.first] |= join.probability >= _LIKELY_JOIN
        doubtful &= ~analysis.variant & ~analysis.exempt & ~analysis.foreign
        queue = review_queue(text.editor.document, analysis)
        return Assessment(analysis, analysis.variant, doubtful, joins, finished, queue), self.state()

    def candidates(self, number: int, word: int) -> list[Candidate]:
        text = self._texts[number]
        return self.pipeline.candidates(text.analysis or self._analyse(text), word)

    def annotation(self, number: int, word: int) -> Token | None:
        """None if the profile has no tagger."""
        from vard.profile.taggers import has_tagger

        text = self._texts.get(number)
        if not (text and text.analysis and has_tagger(self.pipeline.profile)) or word >= len(text.analysis.words):
            return None
        return token_at(self.pipeline, text.editor.document, text.analysis, word)

    def explain(self, word: str, moderns: list[str]) -> dict[str, Explanation]:
        return {modern: self.pipeline.explain(word, modern) for modern in moderns}

    def complete(self, typed: str) -> tuple[list[str], bool]:
        """The words that begin so, and whether what was typed is in the dictionary itself."""
        key = fold(typed)
        return self.pipeline.knowledge.dictionary.complete(key), not self.unknown_words(key)

    def unknown_words(self, phrase: str) -> list[str]:
        return [word for word in fold(phrase).split() if not self.pipeline.knowledge.dictionary.accepts(word)]

    def propose(self, number: int) -> Edit:
        edit = self._proposal(self._texts[number])
        _ = edit.rows, edit.packed  # made here and sent along, to spare the window
        return edit

    def _proposal(self, text: _Text) -> Edit:
        return Edit([], self.pipeline.propose(text.editor.document, self._analyse(text)))

    def preview(self, number: int) -> Preview:
        edit = self._proposal(self._texts[number])
        starts, ends, _ = edit.rows[1]
        return Preview(starts, ends, [change.modern for change in edit.added])
