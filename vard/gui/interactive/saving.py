"""Saving, exporting and closing texts, without ever losing work or replacing a file unasked."""

from dataclasses import replace
from pathlib import Path

from vard.formats import Format, is_plain, output_name
from vard.gui import dialogs
from vard.gui.background.text_files import ChangedOnDiskError, Target, save
from vard.gui.background.workbench import Workbench
from vard.gui.interactive.open_text import OpenText
from vard.gui.interactive.text_tabs import TextTabs
from vard.gui.preferences import note_use
from vard.gui.session import Session


class Saver:
    def __init__(self, session: Session, tabs: TextTabs) -> None:
        self._session, self._tabs = session, tabs
        self._chooser = dialogs.Chooser(tabs, session.preferences)

    def save(self, text: OpenText) -> None:
        # A second save must know what the first wrote, or it would take that for another program's change.
        if text.is_saving:
            self._session.files.finish()
        if text.target:
            self._write(text, text.target)
        else:
            self.save_as(text)

    def save_as(self, text: OpenText) -> None:
        if path := self._ask_name(text, "Save with Tags", Format.VARD):
            self._write(text, Target(str(path)))

    def _ask_name(self, text: OpenText, title: str, output_format: Format) -> Path | None:
        self._tabs.bring_forward(text)  # on quitting, the dialog may be about any of the texts
        source = text.path or Path(text.name)
        suggestion = source.with_name(output_name(source, output_format))
        if suggestion == source and not (text.target and output_format is Format.VARD):
            suggestion = source.with_stem(f"{source.stem}.normalised")
        if not (chosen := self._chooser.new_name(title, suggestion)):
            return None
        path = (chosen if chosen.suffix else chosen.with_suffix(suggestion.suffix)).resolve()
        if (
            (other := self._tabs.text_at(path))
            and other.path == path
            and (other is not text or output_format is not Format.VARD)
        ):
            self._session.tell(f"{path.name} is open here, so it was not replaced. Choose another name.")
            return None
        # The dialog has asked about the name as it was typed, but not about the name with its suffix.
        unasked = not chosen.suffix and path.exists()
        return None if unasked and not dialogs.ask(self._tabs, f"{path.name} already exists.", "Replace") else path

    def _write(self, text: OpenText, target: Target) -> None:
        session, revision = self._session, text.revision

        def done(written: Target) -> None:
            text.is_saving = False
            recent = session.preferences.recent_files
            recent[:] = [name for name in recent if name != str(text.path)]  # the work goes on in the saved file
            note_use(recent, Path(written.path))
            session.ask(Workbench.save_profile)
            if text.is_open:
                text.note_saved(written, revision)

        def failed(error: BaseException) -> None:
            text.is_saving = False
            if not isinstance(error, ChangedOnDiskError):
                session.fail(error)
            elif (
                answer := dialogs.ask(self._tabs, f"{error}.", "Save Under Another Name", "Replace It")
            ) == "Replace It":
                self._write(text, replace(target, digest=None))
            elif answer:
                self.save_as(text)

        document, text.is_saving = text.document.snapshot(), True
        session.files.submit(save, document, Format.VARD, session.settings.markup, target).then(done, failed)

    def export(self, text: OpenText, output_format: Format) -> None:
        if output_format is Format.UNMARKED and is_plain(text.document):
            output_format = Format.TEXT
        if path := self._ask_name(text, "Export", output_format):
            markup, document = self._session.settings.markup, text.document.snapshot()
            reply = self._session.files.submit(save, document, output_format, markup, Target(str(path)))
            reply.then(lambda _: self._session.tell(f"Exported {path.name}."))

    def close(self, texts: list[OpenText]) -> bool:
        """Says whether they were closed."""
        if any(text.is_saving for text in texts):
            self._session.files.finish()
        if unsaved := [text for text in texts if text.modified]:
            names = "\n".join(f"    {text.name}" for text in unsaved)
            answer = dialogs.ask(
                self._tabs, f"There are decisions that are not saved in:\n\n{names}", "Save", "Discard"
            )
            if answer is None or (answer == "Save" and not all(map(self.save_now, unsaved))):
                return False
        for text in texts:
            if text.path and text.selection:
                self._session.preferences.places[str(text.path)] = text.span(text.selection).start
            self._tabs.remove(text)
        return True

    def save_now(self, text: OpenText) -> bool:
        self.save(text)
        self._session.files.finish()
        return not text.modified
