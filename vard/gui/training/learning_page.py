"""Choosing files, seeing what they hold, and learning from them."""

from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QMenu, QWidget

from vard.engine.fscore.ranker import MethodScore
from vard.engine.fscore.scoring import Cumulative, Method
from vard.gui.background import tasks
from vard.gui.background.tasks import Finding, Use
from vard.gui.dialogs import Chooser
from vard.gui.job_bar import JobBar
from vard.gui.method_scores import cumulative_scores
from vard.gui.session import Session
from vard.gui.tables import Column, RecordModel, RecordTable
from vard.gui.widgets import STRETCH, action, button, column, fill, label, menu_button, row
from vard.training.conflicts import Conflict
from vard.training.learning import Switches
from vard.training.train import Material, Training

_SWITCHES = {
    "add_non_variants": "Add words that were kept",
    "add_normalisations": "Add the modern forms",
    "remove_marked_variants": "Remove words marked as variants",
    "remove_originals": "Remove the old spellings",
}
_FINDINGS: list[Column[Finding]] = [
    Column("File", lambda found: found.path.name, width=28),
    Column("Used as", lambda found: found.use, width=15),
    Column("Words", lambda found: found.words, ",", 9),
    Column("Confirmed", lambda found: found.confirmed, ",", 11),
    Column("Changes", lambda found: found.changes, ",", 10),
    Column("Found", lambda found: found.problem or found.commonest),
]
_CONFLICTS: list[Column[Conflict]] = [
    Column("Against the base", lambda one: one.original, width=20),
    Column("Taught", lambda one: one.taught, width=20),
    Column("Times", lambda one: one.times, ",", 7),
    Column("The base has", lambda one: one.usual, width=20),
    Column(
        "In other texts", lambda one: "applies" if one.believed else "held back as a likely slip, until taught again"
    ),
]
_MOST_CONFLICTS_IN_VIEW = 5


class Progression(NamedTuple):
    method: Method
    before: MethodScore
    after: MethodScore | None

    def show(self, score: int) -> str:
        return f"{self.before[score]:.1f}" + (f" → {self.after[score]:.1f}" if self.after else "")


class LearningPage(QWidget):
    files_changed = Signal()

    def __init__(self, session: Session, job: JobBar) -> None:
        super().__init__()
        self._session, self._job = session, job
        self._waiting: dict[Path, Use] | None = None  # what is to be read when the job in hand has ended
        self._trained: Training | None = None
        empty = "Add or drop texts that were normalised by hand. You will see what they hold before training."
        self.files = RecordTable.of(_FINDINGS, empty)
        self.add_files = button("Add Files…", partial(self._choose, Use.NORMALISED))
        add_folder = button(
            "Add Folder…", lambda: self.add(Chooser(self, session.preferences).folders("Normalised Texts"))
        )
        kinds = [(f"{use.title()}…", use) for use in Use if use is not Use.NORMALISED]
        other = menu_button(
            "Add Other…", fill(QMenu(self), [action(self, name, partial(self._choose, use)) for name, use in kinds])
        )
        self._remove = button("Remove", self._remove_selected, "quiet")
        self.reviewed = QCheckBox("These texts were read through, so every word in them is right")
        self.reviewed.toggled.connect(lambda: self.add([]))
        self.switches = {name: QCheckBox(title) for name, title in _SWITCHES.items()}
        for name, box in self.switches.items():
            box.setChecked(asdict(session.preferences.switches)[name])
            box.toggled.connect(self._switch)
        self.train = button("Train", self._start, "primary")
        self.outcome = label(wrap=True)
        self.verdict = label(role="heading", wrap=True)
        self.problem = label(role="error", wrap=True)
        self.problem.hide()
        self.conflicts = RecordTable.of(_CONFLICTS)
        self.conflicts.hide()
        columns: list[Column[Progression]] = [Column("Method", lambda one: one.method.capitalize())]
        columns += [
            Column(title, partial(Progression.show, score=score), width=13)
            for score, title in enumerate(("F-score", "Precision", "Recall"))
        ]
        self.scores = RecordTable(RecordModel(columns), sortable=False)
        self.scores.fit_height(len(Method))
        self._scores_title = label(role="heading")

        also = label("These also hold for decisions in Interactive.", "faint")
        dictionary = column(label("In the dictionary", "heading"), *self.switches.values(), also, STRETCH, spacing=6)
        scores = column(self._scores_title, self.scores, STRETCH, spacing=6)
        said = column(self.verdict, self.outcome, spacing=2)
        self.setLayout(
            column(
                row(self.add_files, add_folder, other, self._remove, STRETCH, self.reviewed, spacing=4),
                self.files,
                self.problem,
                row(self.train, said, spacing=12, grow=said),
                self.conflicts,
                8,
                row(dictionary, scores, spacing=48, grow=scores),
                grow=self.files,
            )
        )
        self.files.on_selection(self._enable)
        self.files.on_selection(self._show_problem)
        job.running_changed.connect(self._enable)
        session.profile_changed.connect(self._show_scores)
        self._show_scores()
        self._enable()

    def usable(self, use: Use) -> tuple[Path, ...]:
        return tuple(found.path for found in self.files.rows.records if found.use is use and not found.problem)

    def _choose(self, use: Use) -> None:
        if paths := Chooser(self, self._session.preferences).files(use.title()):
            self.add(paths, use)

    def add(self, paths: list[Path], use: Use = Use.NORMALISED) -> None:
        listed = {found.path: found.use for found in self.files.rows.records}
        self._waiting = (self._waiting or listed) | dict.fromkeys(paths, use)
        self._survey()

    def _survey(self) -> None:
        if self._waiting and not self._job.running:
            inputs, self._waiting = self._waiting, None
            self.files.rows.show(map(Finding, inputs, inputs.values()))
            self._job.start(partial(tasks.survey, inputs=inputs, reviewed=self.reviewed.isChecked()), self._list)

    def _list(self, findings: list[Finding]) -> None:
        self.files.rows.show(findings)
        self.files_changed.emit()

    def _remove_selected(self) -> None:
        selected = set(self.files.selected())
        self._list([found for found in self.files.rows.records if found not in selected])

    def _show_problem(self) -> None:
        """In full, since the column has room only for the start."""
        failed = [found for found in self.files.selected() or self.files.rows.records if found.problem]
        self.problem.setText(f"{failed[0].path.name}: {failed[0].problem[:600]}" if failed else "")
        self.problem.setVisible(bool(failed))

    def _switch(self) -> None:
        self._session.set_switches(Switches(**{name: box.isChecked() for name, box in self.switches.items()}))

    def _enable(self) -> None:
        self._remove.setEnabled(bool(self.files.selected()) and not self._job.running)
        self.train.setEnabled(any(map(self.usable, Use)) and not self._job.running)
        self._survey()

    def _start(self) -> None:
        material = Material(
            self.usable(Use.NORMALISED),
            self.usable(Use.WORD_LIST),
            self.usable(Use.MODERN_TEXT),
            reviewed=self.reviewed.isChecked(),
            foreign_lists=self.usable(Use.FOREIGN_LIST),
            rare_lists=self.usable(Use.RARE_LIST),
        )
        self.outcome.clear()
        self.verdict.clear()
        self._job.start(partial(tasks.learn, material=material), self._finish)

    def _finish(self, training: Training) -> None:
        self._trained = training
        self.outcome.setText(" ".join([training.summary, *training.failures[:2]]))
        self.verdict.setText(str(training.verdict or ""))
        self.conflicts.rows.show(training.conflicts)
        self.conflicts.fit_height(min(len(training.conflicts), _MOST_CONFLICTS_IN_VIEW))
        self.conflicts.setVisible(bool(training.conflicts))
        self._session.reload_profile()

    def _show_scores(self) -> None:
        now: Cumulative = self._session.profile.cumulative
        if self._trained and abs(self._trained.after.totals - now.totals).max() > 0.01:
            self._trained = None  # the profile has moved on
        beta, trained = self._session.options.beta, self._trained
        before, after = cumulative_scores(trained.before if trained else now, beta), cumulative_scores(now, beta)
        self.scores.rows.show(
            Progression(method, before[method], after[method] if trained else None) for method in Method
        )
        self._scores_title.setText(f"The F-score ranker's methods{', before and after' if trained else ''}")
