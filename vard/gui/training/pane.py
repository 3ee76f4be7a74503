"""The Training pane, put together."""

from pathlib import Path

from PySide6.QtCore import QMimeData, Signal
from PySide6.QtWidgets import QWidget

from vard.gui.dialogs import paths_in
from vard.gui.job_bar import JobBar
from vard.gui.sections import Sections
from vard.gui.session import Session
from vard.gui.training.accuracy_page import AccuracyPage
from vard.gui.training.learning_page import LearningPage
from vard.gui.training.samples_page import SamplesPage
from vard.gui.widgets import column


class TrainingPane(QWidget):
    wanted = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.job = JobBar(session)
        self.learning = LearningPage(session, self.job)
        self.accuracy = AccuracyPage(session, self.job, self.learning)
        self.samples = SamplesPage(session, self.job, self._train_from)
        self.sections = Sections(foot=self.job)
        self.sections.add("Learn", "Teach the profile from texts that people have normalised.", self.learning)
        self.sections.add("Accuracy", "See how well it does on text that it has not learned.", self.accuracy)
        self.sections.add("Samples", "Draw random passages to normalise by hand.", self.samples)
        self.setLayout(column(self.sections))

    def _train_from(self, paths: list[Path]) -> None:
        self.wanted.emit()
        self.sections.turn_to("Learn")
        self.learning.add(paths)

    def take_drop(self, contents: QMimeData) -> None:
        self._train_from(paths_in(contents))
