"""Sending a profile to a colleague as one file, and taking in one of theirs."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from vard.gui import dialogs
from vard.gui.background import exchanging
from vard.gui.edition.forms import Form
from vard.gui.job_bar import JobBar
from vard.gui.session import Session
from vard.gui.widgets import check_box, label
from vard.profile.exchange import SUFFIX

_FILES = f"Profiles (*{SUFFIX});;All files (*)"
_MERGE, _NEW = "Merge Into It", "Make a New Profile"


class ExportForm(Form):
    def __init__(self, parent: QWidget, name: str) -> None:
        super().__init__(parent)
        self.with_text = check_box("Include the running text that it has learned from")
        about = (
            f"This saves the profile “{name}” as one file: its lists, settings, house style and what it has learned."
        )
        caution = (
            "Without the tick, the file has those texts' words and names, but not their order. "
            "Leave it off if the sources are unpublished."
        )
        parts = label(about, wrap=True), 6, self.with_text, label(caution, "faint", wrap=True), 6
        self.lay_out("Export the Profile", "Export…", *parts)


class Exchange:
    def __init__(self, session: Session, job: JobBar, parent: QWidget) -> None:
        self._session, self._job, self._parent = session, job, parent
        self._chooser = dialogs.Chooser(parent, session.preferences)

    def export(self) -> None:
        name = self._session.profile.path.name
        form = ExportForm(self._parent, name)
        if not form.ask():
            return
        with_text = form.with_text.isChecked()
        if file := self._chooser.new_name("Export the Profile", Path(name + SUFFIX)):
            task = partial(exchanging.export, file=file, with_text=with_text)
            held = "with" if with_text else "without"
            self._job.start(task, lambda _: self._session.tell(f"Exported {file.name}, {held} running text."))

    def take_in(self) -> None:
        if not (files := self._chooser.files("Import a Profile", _FILES)):
            return
        file, own = files[0], self._session.profile.path
        question = (
            f"The profile in use is “{own.name}”. Merge {file.name} into it, or make a new profile?\n\n"
            "Where the two disagree, a merge keeps your own settings."
        )
        answer = dialogs.ask(self._parent, question, _MERGE, _NEW)
        folder = self._chooser.new_name("Name the New Profile", Path(file.stem)) if answer == _NEW else own
        if answer and folder:
            self._job.start(partial(exchanging.take_in, file=file, folder=folder), partial(self._taken, file, folder))

    def _taken(self, file: Path, folder: Path, notices: list[str]) -> None:
        if folder == self._session.profile.path:
            self._session.reload_profile()
        else:
            self._session.open_profile(folder)
        self._session.tell(f"{file.name} is now part of the profile “{folder.name}”, which is in use.")
        if notices:
            dialogs.report(self._parent, "Merged", "\n  • ".join(["The two profiles disagreed:", *notices]))
