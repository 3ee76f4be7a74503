"""Offering back the work that a crash left unsaved, under the profile that it was done with."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from vard.errors import VardError, describe
from vard.gui import dialogs
from vard.gui.background import replay
from vard.gui.background.text_files import Opened, open_data
from vard.gui.background.workbench import Workbench
from vard.gui.interactive.journal import Unsaved, abandoned
from vard.gui.interactive.text_tabs import TextTabs
from vard.gui.session import Session
from vard.wording import counted


class Recovery:
    """It waits for each step, so that no other text is opened meanwhile under a profile that is about to change."""

    def __init__(self, session: Session, tabs: TextTabs) -> None:
        self._session, self._tabs = session, tabs

    def on_request(self) -> None:
        if not self.offer():
            self._session.tell("There is no unsaved work to recover.")

    def offer(self) -> bool:
        """The window has one profile, so this offers the texts of one at a time. Says whether there were any."""
        session = self._session
        if not (found := list(abandoned(session.home.recovery))):
            return False
        session.engine.finish()
        profiles = [one.profile or session.profile.path for one in found]
        profile = session.profile.path if session.profile.path in profiles else profiles[0]
        texts = [one for one, its in zip(found, profiles, strict=True) if its == profile]
        names = "\n".join(f"    {one.name}" for one in texts)
        question = (
            f"vard stopped before the work on these texts was saved:\n\n{names}\n\n"
            f"Do you want it back, under the profile “{profile.name}”?"
        )
        answer = dialogs.ask(self._tabs, question, "Recover", "Discard", cancel="Ask Next Time")
        if answer == "Recover" and not self._take_up(profile):
            answer = None
        for unsaved in found:
            if answer and unsaved in texts:
                self._read(unsaved, profile, answer == "Recover")
        session.files.finish()
        for unsaved in found:
            unsaved.journal.release()
        if others := len(found) - len(texts):
            said = f"There is also unsaved work on {counted(others, 'text')} under another profile."
            session.tell(f"{said} Close these texts, then choose File ▸ Recover Unsaved Work.")
        return True

    def _take_up(self, profile: Path) -> bool:
        session, errors = self._session, list[BaseException]()
        if profile == session.profile.path:
            return True
        if any(text.modified for text in self._tabs.texts):
            session.tell(f"Save the open texts first, since they do not belong with the profile “{profile.name}”.")
            return False
        session.ask(Workbench.open_profile, profile).then(session.use_profile, errors.append)
        session.engine.finish()
        if not errors:
            return True
        reason = describe(errors[0]) if isinstance(errors[0], VardError | OSError) else ""
        question = (
            f"The profile “{profile.name}” cannot be opened. {reason}\n\n"
            f"The work can wait, or be opened under “{session.profile.path.name}”, which will learn from it."
        )
        return dialogs.confirm(self._tabs, question, "Recover Anyway")

    def _read(self, unsaved: Unsaved, profile: Path, wanted: bool) -> None:
        def failed(error: BaseException) -> None:
            if unsaved.profile is None and not unsaved.origin.markup.encoding:
                # The version that named no profile read as Windows-1252 whatever was not Unicode.
                markup = replace(unsaved.origin.markup, encoding="windows-1252")
                self._read(replace(unsaved, origin=replace(unsaved.origin, markup=markup)), profile, wanted)
            elif wanted:
                self._session.fail(error)
            else:
                unsaved.journal.discard()

        reply = self._session.files.submit(open_data, unsaved.origin, unsaved.data)
        reply.then(partial(self._settle, unsaved, profile, wanted), failed)

    def _settle(self, unsaved: Unsaved, profile: Path, wanted: bool, opened: Opened) -> None:
        session, editor, edits, lost = self._session, opened.editor, unsaved.saved_edits + unsaved.edits, list[str]()
        document = editor.document
        if unsaved.fingerprint != document.fingerprint and (unsaved.fingerprint or not replay.fit(document, edits)):
            edit, lost = replay.refit(editor, edits)
            unsaved = replace(unsaved, saved_edits=[], edits=[edit])
        # The profile may have learned the unsaved work, which must not outlast discarding it, now or later.
        as_saved = replace(document.snapshot(), source=None)
        session.ask(Workbench.unlearn_unsaved, profile, as_saved, unsaved.saved_edits).then(session.note_learning)
        if (
            wanted
            and (open_already := document.path and self._tabs.text_at(document.path))
            and not open_already.modified
        ):
            self._tabs.remove(open_already)
        if wanted and not self._tabs.add(opened).recover(unsaved):
            return  # the old journal is the only one
        if wanted and lost:
            kept = unsaved.journal.set_aside()
            said = f"{unsaved.name} is now read differently, and these could not be placed. The journal is in {kept}."
            dialogs.report(self._tabs, "Not Recovered", "\n  • ".join([said, *lost]))
        else:
            unsaved.journal.discard()
