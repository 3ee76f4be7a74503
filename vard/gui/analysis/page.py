"""What the pane's pages share: a corpus to study, a button that starts the work, and examples in context."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QLayout, QSplitter, QWidget

from vard.corpus.study.texts import Line
from vard.formats.labelled.reading import begins_as_pairs
from vard.gui.background.tasks import Setting
from vard.gui.dialogs import Chooser
from vard.gui.interactive.concordance import CutAtTheFarEnd
from vard.gui.job_bar import JobBar
from vard.gui.path_field import FolderField
from vard.gui.session import Session
from vard.gui.tables import LEFT, RIGHT, Column, Index, RecordModel, RecordTable, Role
from vard.gui.theme import colours, serif
from vard.gui.widgets import button, column, frame, label, row, styled
from vard.progress import Progress
from vard.wording import counted

T = TypeVar("T")
_BEFORE, _WORD = 0, 1
# For the entries of a report and the spellings of a search alike.
COUNT: Column[Any] = Column("Count", lambda found: found.count, ",", 10)
FILES: Column[Any] = Column("Files", lambda found: found.files, ",", 8)
CONFIDENCE: Column[Any] = Column("Confidence", lambda found: found.confidence, ".0f", 12)


class _Lines(RecordModel[Line]):
    def __init__(self) -> None:
        super().__init__(
            [
                Column("", lambda line: line.left.strip()),
                Column("", lambda line: line.word, width=13),
                Column("", lambda line: line.right.strip()),
                Column("", lambda line: line.file, width=15),
            ]
        )

    def alignment(self, column: int) -> Qt.AlignmentFlag:
        return {_BEFORE: RIGHT, _WORD: Qt.AlignmentFlag.AlignCenter}.get(column, LEFT)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.ForegroundRole and index.column() % 2:
            return QColor(colours().accent if index.column() == _WORD else colours().faint)
        return super().data(index, role)


class Page(QWidget):
    def __init__(self, session: Session, job: JobBar, hint: str, verb: str) -> None:
        super().__init__()
        self.session, self.job, self.chooser = session, job, Chooser(self, session.preferences)
        self.corpus = FolderField(hint, session.preferences)
        self.corpus.line.returnPressed.connect(self._start)
        self._one_file = button("One File…", lambda: self.use(self.chooser.files(hint)))
        self.run = button(verb, self._start, "primary")
        self.summary = label(role="faint", wrap=True)
        self.examples = RecordTable(
            _Lines(), "Choose a row to see it in context, and double-click a line to go there", sortable=False
        )
        self.examples.horizontalHeader().hide()
        self.examples.setFont(serif(self.font().pointSizeF() * 1.3))
        self.examples.setItemDelegateForColumn(_BEFORE, CutAtTheFarEnd(self.examples))
        self.examples.on_activated(self._go_to)
        self._studied = Path()  # the corpus of the results in view
        job.running_changed.connect(lambda running: self.run.setEnabled(not running))

    def arrange(self, controls: Iterable[QWidget], actions: Iterable[QWidget], results: QLayout) -> None:
        halves = styled(QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False), "open")
        halves.addWidget(frame(results))
        halves.addWidget(self.examples)
        halves.setSizes([3000, 2000])
        source = row(self.corpus, self._one_file, spacing=4, grow=self.corpus)
        asking = row(source, *controls, self.run, spacing=12, grow=source)
        self.setLayout(column(asking, row(self.summary, *actions, grow=self.summary), halves, grow=halves))

    def use(self, paths: list[Path]) -> None:
        if paths:
            self.corpus.line.setText(str(paths[0]))

    def _start(self) -> None:
        if not self.corpus.path:
            self.corpus.choose()
        if corpus := self.corpus.path:
            self.study(corpus)

    @abstractmethod
    def study(self, corpus: Path) -> None:
        """Start the page's work."""

    def work(self, corpus: Path, task: Callable[[Progress, Setting], T], present: Callable[[T], list[str]]) -> None:
        """`present` shows the result, and gives back the files that failed."""

        def done(result: T) -> None:
            self._studied = corpus
            self.tell_of(present(result))

        self.job.start(task, done)

    def tell_of(self, failures: list[str]) -> None:
        if failures:
            self.session.tell(f"{counted(len(failures), 'file')} could not be used. {failures[0]}")

    def _go_to(self, line: Line) -> None:
        path = self._studied / line.file if self._studied.is_dir() else self._studied
        if begins_as_pairs(path, self.session.settings.markup):
            self.session.tell(f"{line.file} is a table of pairs, which Interactive does not show as running text.")
        else:
            self.session.place_requested.emit(path, line.offset)
