"""Correcting a text's transcription, and reloading a source that has changed. The work goes along."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from vard.errors import VardError, describe
from vard.formats.correcting import Passage, passage_at
from vard.gui import dialogs
from vard.gui.background import versions
from vard.gui.background.text_files import digest_of
from vard.gui.background.versions import Moved
from vard.gui.edition.forms import Form
from vard.gui.interactive.open_text import OpenText
from vard.gui.interactive.text_tabs import TextTabs
from vard.gui.session import Session
from vard.gui.widgets import check_box, label, literal
from vard.wording import counted


class CorrectionForm(Form):
    """It stays open until the correction has been made, so that nothing typed is lost."""

    def __init__(self, parent: QWidget, text: OpenText, passage: Passage) -> None:
        super().__init__(parent)
        self._text, self._passage = text, passage
        self.moved: Moved | None = None
        self.box = QPlainTextEdit(passage.text, tabChangesFocus=True)
        self.box.setAccessibleName("Transcription")
        self.box.setFont(self.reading_font)
        self.box.setMinimumHeight(260)
        cursor = self.box.textCursor()
        cursor.setPosition(len(passage.before.encode("utf-16-le", "surrogatepass")) // 2)
        self.box.setTextCursor(cursor)
        if passage.text.startswith(word := text.document.text[slice(*text.selected)], len(passage.before)):
            self.box.find(word)
        self.problem = label(role="error", wrap=True)
        origin = text.opened.origin
        self.write_back = check_box(f"Change {literal(Path(origin.name).name)} too, and keep a copy of it")
        about = "Mend what was copied wrongly, in the old spelling. Your decisions and notes are carried across."
        markup = " The tags must stay well-formed." * passage.is_xml
        parts = label(about + markup, wrap=True), self.box, self.problem
        self.lay_out("Correct the Transcription", "Correct", *parts, aside=self.write_back, width=760)
        self.write_back.setVisible(bool(origin.path) and not (text.target and text.target.path == origin.path))
        self.box.setFocus()

    def accept(self) -> None:
        # The plain text of a box has ordinary spaces in place of no-break ones.
        text, typed = self._text, self.box.document().toRawText().replace("\u2029", "\n")
        if typed != self._passage.text:
            text.session.engine.finish()  # an automatic run may be under way, whose changes must go along
            reply = text.session.files.submit(
                versions.correct, text.document.snapshot(), text.opened.origin, self._passage, typed
            )
            reply.then(partial(setattr, self, "moved"), self._refuse)
            text.session.files.finish()
        if self.moved or typed == self._passage.text:
            super().accept()

    def _refuse(self, error: BaseException) -> None:
        if isinstance(error, VardError):
            self.problem.setText(f"Not corrected: {describe(error)}")
        else:
            self._text.session.fail(error)


class Sources(QObject):
    def __init__(self, session: Session, tabs: TextTabs) -> None:
        super().__init__(tabs)
        self._session, self._tabs = session, tabs
        self._seen: dict[int, float] = {}  # by text, when its source had last been written
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.applicationStateChanged.connect(self.look_for_change)

    def correct(self, text: OpenText) -> None:
        try:
            passage = passage_at(text.document, text.selected.start)
        except VardError as error:
            advice = "Correct it in the program that made it, save it there, and choose File ▸ Reload the Source."
            dialogs.ask(self._tabs, f"{describe(error)}.\n\n{advice}", cancel="Close")
            return
        form = CorrectionForm(self._tabs, text, passage)
        if not (form.ask() and (moved := form.moved)):
            return
        origin, known = text.opened.origin, text.known_versions
        self._take_up(text, "correcting the transcription", moved)
        if form.write_back.isChecked():
            reply = self._session.files.submit(versions.write_back, origin, moved.source, known, is_xml=passage.is_xml)
            reply.then(partial(self._written, text))
        else:
            self._session.tell("Corrected in this text. Save it to keep the correction.")

    def _written(self, text: OpenText, written: tuple[Path, str]) -> None:
        text.digests.add(written[1])
        self._session.tell(f"Corrected, in the file too. The file as it was is kept as {written[0].name}.")

    def _take_up(self, text: OpenText, name: str, moved: Moved) -> None:
        text.change_version(name, moved.version)
        if moved.lost:
            said = "The words that these were on have changed or gone, so they have no place now. Undo goes back."
            dialogs.report(self._tabs, "Not Carried Across", "\n  • ".join([said, *moved.lost]))

    def reload(self, text: OpenText) -> None:
        if path := text.opened.origin.path:
            self._read(text, Path(path), text.known_versions)
        else:
            self.choose_source(text)

    def choose_source(self, text: OpenText) -> None:
        title = "The Newer Version of the Source"
        for path in dialogs.Chooser(self._tabs, self._session.preferences).files(title)[:1]:
            self._read(text, path.resolve(), frozenset({digest_of(text.opened.data)}))

    def _read(self, text: OpenText, path: Path, known: frozenset[str]) -> None:
        origin, revision = text.opened.origin, text.revision
        if str(path) != origin.path:
            origin = replace(origin, name=str(path), path=str(path), markup=self._session.settings.markup)

        def done(moved: Moved | None) -> None:
            if not text.is_open:
                return
            if moved is None:
                offer = "Choose a newer version…", partial(self.choose_source, text)
                self._session.tell(f"{path.name} has not changed.", offer)
            elif revision != text.revision:
                self._read(text, path, known)  # the user has decided something meanwhile
            elif self._may_drop_corrections(text, path):
                target = moved.version.opened.target if text.path == path else None
                self._take_up(text, "reloading", moved._replace(version=moved.version._replace(target=target)))
                but = f", except {counted(len(moved.lost), 'item')}" if moved.lost else ""
                self._session.tell(f"Read {path.name}. Your decisions and notes were carried across{but}.")

        fresh = replace(origin, is_corrected=False)
        self._session.files.submit(versions.reload, text.document.snapshot(), fresh, known).then(done)

    def _may_drop_corrections(self, text: OpenText, path: Path) -> bool:
        question = f"You have corrected the transcription here. The words of {path.name} will take its place."
        return not text.opened.origin.is_corrected or dialogs.confirm(self._tabs, question, "Reload")

    def look_for_change(self, state: Qt.ApplicationState) -> None:
        """On coming back from another program."""
        text = self._tabs.current.text
        if state is not Qt.ApplicationState.ApplicationActive or not text or not text.opened.origin.path:
            return
        path = Path(text.opened.origin.path)
        if text.is_saving or not path.is_file() or self._seen.get(text.number) == (written := path.stat().st_mtime):
            return
        self._seen[text.number] = written

        def tell(changed: bool) -> None:
            if changed and text.is_open:
                offer = "Reload it", partial(self.reload, text)
                self._session.tell(f"{path.name} has been changed by another program.", offer)

        self._session.files.submit(versions.has_changed, path, text.known_versions).then(tell, lambda _: None)
