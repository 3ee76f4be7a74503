"""Keeping the profile in step with one open text."""

from vard.profile.knowledge import Knowledge
from vard.profile.lessons import Lesson
from vard.profile.profile import Profile
from vard.text.document import Document
from vard.training.learning import Switches, document_source, learn


def _by_people(document: Document) -> object:
    """All that a lesson depends on."""
    decisions = {at: one for at, one in document.decisions.items() if document.reviewed or not one.auto}
    return decisions, list(document.reviewed), list(document.foreign)


class Teacher:
    """A text's lesson displaces any from another copy of it, which comes back if the work is undone or discarded."""

    def __init__(self, saved: Document | None) -> None:
        self._saved = _by_people(saved) if saved else None
        self._displaced: list[Lesson] = []
        self._taught = ""  # the id of its lesson
        self.is_behind = False

    @property
    def has_taught(self) -> bool:
        return bool(self._taught)

    def catch_up(self, document: Document, knowledge: Knowledge, switches: Switches) -> None:
        if not self.is_behind:
            return
        self.is_behind, profile = False, knowledge.profile
        if _by_people(document) == self._saved:
            self.take_back(profile)
            return
        source = document_source(document)
        if self.has_taught and profile.sources.get(self._taught, source).place != source.place:
            profile.forget(self._taught)  # saved under a new name, which must not leave the old lesson behind
        if not self.has_taught:
            self._displaced = list(filter(None, map(profile.lesson, profile.replaced_by(source))))
        self._taught = learn(document, knowledge, switches).source.id

    def take_back(self, profile: Profile) -> None:
        if self.has_taught:
            profile.forget(self._taught)
            for lesson in self._displaced:
                profile.teach(lesson)
        self._taught, self.is_behind = "", False
