"""The candidates for the current word."""

from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from vard.engine.analysis import Candidate
from vard.engine.fscore.ranker import Explanation
from vard.engine.proposals import candidate
from vard.gui.background.workbench import Workbench
from vard.gui.interactive.current import CurrentText
from vard.gui.interactive.open_text import OpenText
from vard.gui.workers import Latest, Reply
from vard.pipeline.pipeline import MOST_CANDIDATES
from vard.text.decisions import Kind, Status
from vard.text.spelling import fold, written_like


class Choice(NamedTuple):
    modern: str
    confidence: float
    kind: Kind | None  # None for the word as it stands
    words: range  # several for a join
    is_own: bool = False  # it is what a person has decided already


def readings(text: OpenText, word: int) -> list[Candidate]:
    """The head of the engine's list, taken from the analysis in hand so that a key never has to wait."""
    if not (assessment := text.assessment):
        return []
    analysis, form = assessment.analysis, text.words.form(word)
    is_modern = bool(analysis.is_modern[analysis.key_of[word]])
    return [
        candidate(form, assessment.finished.get(modern, modern), probability, is_modern, text.document.language)
        for modern, probability in analysis.readings_of(word)
    ]


def _with_join(text: OpenText, word: int, candidates: list[Candidate]) -> list[Choice]:
    """The word's own readings share the chance that it stands apart."""
    choices = [Choice(*one, range(word, word + 1)) for one in candidates]
    if text.assessment and (place := text.assessment.joins[word]) >= 0:
        first, last, modern, probability = text.assessment.analysis.joins[place]
        words = range(first, last + 1)
        if all(other in text.selection or not text.by_hand[other] for other in words):
            choices = [one._replace(confidence=one.confidence * (1 - probability)) for one in choices]
            written = written_like(text.document.text[slice(*text.span(words))], modern)
            likelier = sum(one.confidence > 100 * probability for one in choices)
            choices.insert(likelier, Choice(written, 100 * probability, Kind.JOIN, words))
    return choices


def _own_first(text: OpenText, choices: list[Choice]) -> list[Choice]:
    """A person's decision heads the list, so that accepting the top candidate leaves it as it is."""
    if not (own := text.own_decision):
        return choices
    same = [one for one in choices if one.words == text.selection and fold(one.modern) == fold(own.modern)]
    kind = own.kind if own.status is Status.NORMALISED else None
    first = Choice(own.modern, same[0].confidence if same else 0, kind, text.selection, True)
    return [first, *(one for one in choices if one not in same)]


class Choices(QObject):
    changed = Signal()
    explained = Signal()

    def __init__(self, current: CurrentText) -> None:
        super().__init__(current)
        self._current = current
        self.listed: list[Choice] = []
        self.explanations: dict[str, Explanation] = {}
        self._candidates: list[Candidate] = []
        self._subject: tuple[OpenText, int] | None = None
        self._fetch = Latest(self._request_list, self._receive_list)
        self._explain = Latest(self._request_explanations, self._receive_explanations)
        current.moved.connect(self._refresh)
        current.assessed.connect(self._refresh)
        current.changed.connect(self._list)

    def _refresh(self) -> None:
        text = self._current.with_words
        subject = (text, text.current) if text and text.assessment and not text.is_on_sign else None
        # The list in view stays until its successor comes, so that it does not flicker.
        if subject != self._subject:
            self._subject, self.explanations = subject, {}
            self._candidates, self.listed = readings(*subject) if subject else [], []
            if not subject:
                self.changed.emit()
        self._list()
        self._fetch()

    def _list(self) -> None:
        if not (self._subject and (text := self._subject[0]).assessment and self._subject[1] == text.current):
            return
        listed = _own_first(text, _with_join(*self._subject, self._candidates))[:MOST_CANDIDATES]
        if listed != self.listed:
            self.listed = listed
            self.changed.emit()

    def _request_list(self) -> Reply[list[Candidate]] | None:
        if not self._subject or not self._subject[0].is_open:
            return None
        text, word = self._subject
        return text.session.ask(Workbench.candidates, text.number, word)

    def _receive_list(self, candidates: list[Candidate]) -> None:
        if self._subject and not self._fetch.outdated:
            self._candidates = candidates
            self._list()
            self._explain()

    def _request_explanations(self) -> Reply[dict[str, Explanation]] | None:
        self._explaining = self._subject
        if not self._subject:
            return None
        text, word = self._subject
        return text.session.ask(Workbench.explain, text.words.form(word), [one.modern for one in self.listed])

    def _receive_explanations(self, explanations: dict[str, Explanation]) -> None:
        if self._explaining == self._subject:
            self.explanations = explanations
            self.explained.emit()
