"""The File menu's entries for Word, a web page, PDF and printing, and the dialog that they share."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QObject, QThread
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QDialog, QRadioButton, QWidget

from vard.corpus.single import save_data
from vard.formats import Format
from vard.formats.handouts.model import Handout
from vard.gui.background.handouts import Layout, PackedHandout, packed_handout, save_handout
from vard.gui.handouts.pages import as_pdf, paint
from vard.gui.interactive.open_text import OpenText
from vard.gui.interactive.saving import Saver
from vard.gui.session import Session
from vard.gui.theme import serif
from vard.gui.widgets import STRETCH, button, check_box, column, label, row

Work = Callable[[Handout, QFont], list[str]]  # gives what the user should be told


class LayoutDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, last: Layout) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        alone, self.parallel = (
            QRadioButton("&Modern text alone"),
            QRadioButton("&Parallel, with the original beside it"),
        )
        self.note = check_box("End with a &note on the text", last.note_on_text)
        about = label(
            "The note states the conventions, the settings and how much you have reviewed.", "faint", wrap=True
        )
        onward = button("Continue…", self.accept, "primary")
        buttons = row(STRETCH, button("Cancel", self.reject), onward)
        self.setLayout(column(alone, self.parallel, 6, self.note, about, 6, buttons, margin=16))
        (chosen := self.parallel if last.parallel else alone).setChecked(True)
        chosen.setFocus()
        onward.setDefault(True)

    @property
    def chosen(self) -> Layout:
        return Layout(self.parallel.isChecked(), self.note.isChecked())


class _Press(QThread):
    """Type is set in a thread, since only the window's process has fonts."""

    def __init__(self, work: Callable[[], list[str]]) -> None:
        super().__init__()
        self._work = work
        self.notices: list[str] = []
        self.error: Exception | None = None

    def run(self) -> None:
        try:
            self.notices = self._work()
        except Exception as error:
            self.error = error

    def finish(self) -> None:
        self.wait()


class Handouts(QObject):
    def __init__(self, parent: QWidget, session: Session, saver: Saver) -> None:
        super().__init__(parent)
        self._parent, self._session, self._saver = parent, session, saver
        self._layout = Layout()
        self._presses: set[_Press] = set()
        self.exports: dict[str, Callable[[OpenText], None]] = {
            "Reading Text, for &Word…": partial(self._export, "Export for Word", Format.DOCX),
            "Reading Text, as a Web Pa&ge…": partial(self._export, "Export a Web Page", Format.HTML),
            "Reading Text, as &PDF…": self._export_pdf,
        }

    def _ask_layout(self, title: str) -> bool:
        dialog = LayoutDialog(self._parent, title, self._layout)
        if accepted := bool(dialog.exec()):
            self._layout = dialog.chosen
        dialog.deleteLater()
        return accepted

    def _ask(self, title: str, text: OpenText, suffix: str) -> Path | None:
        if not self._ask_layout(title):
            return None
        return self._saver.ask_export_name(text, title, "parallel" if self._layout.parallel else "modern", suffix)

    def _export(self, title: str, format: Format, text: OpenText) -> None:
        if path := self._ask(title, text, f".{format}"):
            self._session.tell(f"Exporting {path.name}…")
            reply = self._session.ask(save_handout, text.document.snapshot(), self._layout, format, path)
            reply.then(partial(self._report, f"Exported {path.name}."))

    def _export_pdf(self, text: OpenText) -> None:
        if path := self._ask("Export a PDF", text, ".pdf"):
            source = text.document.path
            self._session.tell(f"Exporting {path.name}…")
            self._set(text, lambda *what: save_data(source, path, as_pdf(*what)), f"Exported {path.name}.")

    def print(self, text: OpenText) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter  # which looks for printers as it loads

        if not self._ask_layout("Print"):
            return
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setDocName(text.name)
        dialog = QPrintDialog(printer, self._parent)
        accepted = dialog.exec()
        dialog.deleteLater()

        def work(handout: Handout, font: QFont) -> list[str]:
            printer.setFullPage(True)
            paint(handout, font, printer)
            return []

        if accepted:
            self._session.tell(f"Printing {text.name}…")
            self._set(text, work, f"Sent {text.name} to the printer.")

    def _set(self, text: OpenText, work: Work, done: str) -> None:
        def start(packed: PackedHandout) -> None:
            self._presses.add(press := _Press(partial(work, packed.unpacked(), serif(12))))
            press.finished.connect(partial(finished, press))
            if application := QCoreApplication.instance():
                application.aboutToQuit.connect(press.finish)
            press.start(QThread.Priority.LowPriority)

        def finished(press: _Press) -> None:
            press.finish()
            self._presses.discard(press)
            if press.error:
                self._session.fail(press.error)
            else:
                self._report(done, press.notices)

        self._session.ask(packed_handout, text.document.snapshot(), self._layout).then(start)

    def _report(self, done: str, notices: list[str]) -> None:
        self._session.tell(" ".join([done, *(f"{notice[0].upper()}{notice[1:]}." for notice in notices)]))
