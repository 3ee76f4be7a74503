"""What to normalise, how, and where to put it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QWidget

from vard.corpus.batch import Batch, BatchResult
from vard.formats import Format
from vard.formats.tables.columns import ADVICE, Offered
from vard.gui.background import tasks
from vard.gui.background.text_files import first_table
from vard.gui.batch.results import Results
from vard.gui.column_question import ask_columns
from vard.gui.dialogs import Chooser, paths_in
from vard.gui.job_bar import JobBar
from vard.gui.path_field import FolderField
from vard.gui.session import Session
from vard.gui.tables import Column, RecordTable
from vard.gui.threshold import ThresholdSlider
from vard.gui.widgets import STRETCH, button, check_box, column, label, row, sidebar
from vard.wording import counted

_FORMATS = {
    Format.VARD: "Tagged XML, with both spellings",
    Format.TEI: "TEI, with both spellings",
    Format.UNMARKED: "Modern spelling, with the source's markup",
    Format.TEXT: "Modern spelling, as plain text",
    Format.TSV: "Table of words",
    Format.DOCX: "Reading text, for Word",
    Format.HTML: "Reading text, as a web page",
    Format.CONLLU: "Parts of speech and lemmas, as CoNLL-U",
    Format.ANNOTATED_TEI: "Parts of speech and lemmas, as TEI",
    Format.VRT: "Parts of speech and lemmas, for CQPweb",
    Format.ANNOTATED_TSV: "Parts of speech and lemmas, as a table",
}


class BatchPane(QWidget):
    def __init__(self, session: Session, save_open_texts: Callable[[Path], bool]) -> None:
        super().__init__()
        self._session, self._save_open_texts = session, save_open_texts
        chooser = Chooser(self, session.preferences)
        columns: list[Column[Path]] = [Column("Name", lambda path: path.name + ("/" if path.is_dir() else ""))]
        self.inputs = RecordTable.of(columns, "Drop files or folders here")
        self.inputs.horizontalHeader().hide()
        self.add_files = button("Add Files…", lambda: self.add(chooser.files("Files to Normalise")))
        self.add_folder = button("Add Folder…", lambda: self.add(chooser.folders("Folder to Normalise")))
        self._remove = button("Remove", self._remove_selected, "quiet")
        self.subfolders = check_box("Include subfolders", True)
        self.columns = label(role="faint", wrap=True)
        self.choose_columns = button("Choose…", self._find_columns, "quiet", "The columns of tables that hold the text")
        self.formats = {one: check_box(name, one is Format.VARD) for one, name in _FORMATS.items()}
        self.formats[Format.UNMARKED].setToolTip("A table comes back with a new column beside its text.")
        self.output = FolderField("Output folder", session.preferences)
        self.overwrite = check_box("Replace files that vard did not write")
        self.overwrite.setToolTip("A copy of each is kept beside it. Decisions made by hand are kept either way.")
        self.run = button("Run", self.start, "primary")
        self.job = JobBar(session)
        self.results = Results(session, self.start)
        settings = column(
            label("Texts", "heading"),
            self.inputs,
            row(self.add_files, self.add_folder, STRETCH, self._remove, spacing=4),
            self.subfolders,
            row(self.columns, self.choose_columns, grow=self.columns),
            ThresholdSlider(session),
            8,
            label("Output", "heading"),
            column(*self.formats.values(), spacing=5),
            self.output,
            self.overwrite,
            4,
            self.run,
            grow=self.inputs,
        )
        self.setLayout(row(sidebar(settings), column(self.job, self.results, margin=16, grow=self.results), spacing=0))
        self.inputs.on_selection(self._enable)
        self.job.running_changed.connect(self._enable)
        self.job.running_changed.connect(self._note_end)
        for box in self.formats.values():
            box.toggled.connect(self._enable)
        session.options_changed.connect(self._enable)
        self._enable()

    def add(self, paths: list[Path]) -> None:
        self.inputs.rows.show(dict.fromkeys([*self.inputs.rows.records, *paths]))
        if paths and not self.output.path and paths[0].name:
            beside = paths[0].with_name(f"{paths[0].name} normalised" if paths[0].is_dir() else "normalised")
            self.output.line.setText(str(beside))

    def take_drop(self, contents: QMimeData) -> None:
        self.add(paths_in(contents))

    def _remove_selected(self) -> None:
        selected = set(self.inputs.selected())
        self.inputs.rows.show(path for path in self.inputs.rows.records if path not in selected)

    def _chosen_formats(self) -> tuple[Format, ...]:
        return tuple(one for one, box in self.formats.items() if box.isChecked())

    def _enable(self) -> None:
        self._remove.setEnabled(bool(self.inputs.selected()))
        self.columns.setText(f"Columns of tables: {', '.join(self._session.options.columns) or 'the running text'}")
        self.choose_columns.setEnabled(bool(self.inputs.rows.records) and not self.job.running)
        self.run.setEnabled(bool(self.inputs.rows.records and self._chosen_formats()) and not self.job.running)

    def _note_end(self, running: bool) -> None:
        if not running:  # even a batch that was cancelled may have written some
            self._session.files_written.emit()

    def start(self) -> None:
        if not self.output.path:
            self.output.choose()
        if (output := self.output.path) and self._save_open_texts(output):
            batch = Batch(
                tuple(self.inputs.rows.records),
                output,
                self._chosen_formats(),
                self.subfolders.isChecked(),
                overwrite=self.overwrite.isChecked(),
            )
            self.job.start(partial(tasks.batch, what=batch), partial(self._present, batch))

    def _present(self, batch: Batch, result: BatchResult) -> None:
        self.results.present(batch, result)
        if unsure := [Path(file.path) for file in result.files if ADVICE in file.error]:
            self._session.tell(
                f"vard does not know which columns to read in {counted(len(unsure), 'table')}.",
                ("Choose them and run again", partial(self._find_columns, unsure, self.start)),
            )

    def _find_columns(self, inputs: Sequence[Path] = (), then: Callable[[], None] = lambda: None) -> None:
        def ask(found: tuple[str, tuple[Offered, ...]]) -> None:
            if ask_columns(self, self._session, *found, self._session.options.columns, may_be_none=True):
                then()

        inputs, markup = inputs or tuple(self.inputs.rows.records), self._session.settings.markup
        markup = replace(markup, encoding=self._session.options.encoding or markup.encoding)
        self._session.files.submit(first_table, inputs, markup).then(ask)
