"""Saving, exporting and closing texts, without ever losing work or replacing a file unasked."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from vard.files import is_same_file
from vard.formats import Format, is_plain, output_name
from vard.gui import dialogs
from vard.gui.background.destinations import Saved, WouldLoseError, save
from vard.gui.background.tasks import Setting
from vard.gui.background.text_files import Target
from vard.gui.background.workbench import Workbench
from vard.gui.interactive.open_text import OpenText
from vard.gui.interactive.text_tabs import TextTabs
from vard.gui.preferences import note_use
from vard.gui.session import Session

_ENDINGS = {*dialogs.SUFFIXES, ".xml", ".tei", ".normalised"}


def _bare_name(path: Path) -> str:
    """Without the endings that formats and earlier saves have added."""
    while path.suffix.lower() in _ENDINGS:
        path = path.with_suffix("")
    return path.name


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
        if text.is_saving:
            self._session.files.finish()
        output_format = text.target.format if text.target else Format.VARD
        if path := self._ask_name(text, "Save with Tags", output_format):
            is_own = text.target and text.path == path
            self._write(text, text.target if text.target and is_own else Target(str(path), None, output_format))

    def _ask_name(self, text: OpenText, title: str, output_format: Format) -> Path | None:
        self._tabs.bring_forward(text)  # on quitting, the dialog may be about any of the texts
        source = text.path or Path(text.name)
        is_own_format = text.target is not None and output_format is text.target.format
        suggestion = source if is_own_format else source.with_name(output_name(source, output_format))
        if not is_own_format and output_format is not Format.VARD:
            kind = "tei" if output_format is Format.TEI else "modern"
            suggestion = source.with_name(f"{_bare_name(source)}.{kind}{suggestion.suffix}")
        if suggestion == source and not is_own_format:
            suggestion = source.with_stem(f"{source.stem}.normalised")
        return self._choose(text, title, suggestion, is_own_format)

    def ask_export_name(self, text: OpenText, title: str, kind: str, suffix: str) -> Path | None:
        source = text.path or Path(text.name)
        return self._choose(text, title, source.with_name(f"{_bare_name(source)}.{kind}{suffix}"), False)

    def _choose(self, text: OpenText, title: str, suggestion: Path, is_own_format: bool) -> Path | None:
        if not (chosen := self._chooser.new_name(title, suggestion)):
            return None
        path = (chosen if chosen.suffix else chosen.with_suffix(suggestion.suffix)).resolve()
        holders = [other for other in self._tabs.texts if is_same_file(other.path, path)]
        if any(other is not text or (text.target and not is_own_format) for other in holders):
            self._session.tell(f"{path.name} is open here, so it was not replaced. Choose another name.")
            return None
        # The dialog has asked about the name as it was typed, but not about the name with its suffix.
        unasked = not chosen.suffix and path.exists()
        return None if unasked and not dialogs.ask(self._tabs, f"{path.name} already exists.", "Replace") else path

    def _submit(
        self,
        text: OpenText,
        target: Target,
        done: Callable[[Saved, int], None],
        rename: Callable[[], None],
        keep_old: bool = False,
    ) -> None:
        """`done` is also given the revision that was written."""
        session, revision, text.is_saving = self._session, text.revision, True

        def written(saved: Saved) -> None:
            text.is_saving = False
            text.digests.add(saved.target.digest or "")
            done(saved, revision)
            if saved.kept:
                session.tell(f"The file that was replaced is kept as {saved.kept.name}.")

        def failed(error: BaseException) -> None:
            text.is_saving = False
            if not isinstance(error, WouldLoseError):
                session.fail(error)
                return
            question = f"{error}. If you replace it, a copy of it is kept beside it."
            if (answer := dialogs.ask(self._tabs, question, "Save Under Another Name", "Replace It")) == "Replace It":
                self._submit(text, target, done, rename, True)
            elif answer:
                rename()

        origin = replace(text.opened.origin, markup=session.settings.markup)
        style = (
            Setting(session.profile.path, session.options, session.preferences.switches) if session.has_style else None
        )
        reply = session.files.submit(
            save, text.document.snapshot(), origin, target, text.known_versions, keep_old=keep_old, style=style
        )
        reply.then(written, failed)

    def _write(self, text: OpenText, target: Target) -> None:
        def done(saved: Saved, revision: int) -> None:
            recent = self._session.preferences.recent_files
            recent[:] = [name for name in recent if name != str(text.path)]  # the work goes on in the saved file
            note_use(recent, Path(target.path))
            self._session.save_preferences()
            self._session.ask(Workbench.save_profile)
            if text.is_open:
                text.note_saved(saved.target, revision)

        self._submit(text, target, done, partial(self.save_as, text))

    def export(self, text: OpenText, output_format: Format) -> None:
        if output_format is Format.UNMARKED and is_plain(text.document):
            output_format = Format.TEXT
        if text.is_saving:
            self._session.files.finish()
        if path := self._ask_name(text, "Export", output_format):
            target, again = Target(str(path), None, output_format), partial(self.export, text, output_format)
            if text.target and is_same_file(text.path, path):
                self._write(text, text.target)
            else:
                self._submit(text, target, lambda *_: self._session.tell(f"Exported {path.name}."), again)

    def save_within(self, folder: Path) -> bool:
        """Offer to save the open texts that a batch into this folder may write. Says whether it may go on."""
        folder = folder.resolve()
        unsaved = [one for one in self._tabs.texts if one.modified and one.path and one.path.is_relative_to(folder)]
        names = "\n".join(f"    {text.name}" for text in unsaved)
        question = f"A batch keeps only decisions that are saved. These texts have others:\n\n{names}"
        return not unsaved or bool(
            dialogs.ask(self._tabs, question, "Save and Run") and all(map(self.save_now, unsaved))
        )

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
