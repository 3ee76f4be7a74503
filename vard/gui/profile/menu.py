"""The Profile menu: which profile is in use, and the options for this sitting."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from vard.engine.settings import Endings, Ranker
from vard.gui import dialogs
from vard.gui.background import tasks
from vard.gui.background.workbench import ProfileState, Workbench
from vard.gui.job_bar import JobBar
from vard.gui.profile.exchange import Exchange
from vard.gui.session import Session
from vard.gui.widgets import action, check_action, choice_menu, fill, recent_menu
from vard.profile.settings import bundled_names, title_of
from vard.profile.vard2_setup import SetupReport
from vard.text.decisions import Kind

_RANKERS = {Ranker.CONTEXT: "Context, the More Accurate", Ranker.FSCORE: "F-Score, as in VARD 2"}
_ENDINGS = {Endings.KEEP: "Keep Them: hath, cometh", Endings.MODERN: "Modernise Them: has, comes"}
_KINDS = {
    Kind.SPELLING: "Spellings: haue, have",
    Kind.REAL_WORD: "Real Words: then, than",
    Kind.JOIN: "Joins: to morrow, tomorrow",
    Kind.SPLIT: "Splits: shalbe, shall be",
    Kind.APOSTROPHE: "Apostrophes: kings, king's",
    Kind.ABBREVIATION: "Abbreviations: wch, which",
    Kind.NAME: "Names: Iohn, John",
}


class ProfileMenu(QMenu):
    section_wanted = Signal(str)

    def __init__(self, session: Session, job: JobBar, parent: QWidget) -> None:
        super().__init__("&Profile", parent)
        self._session, self._job, self._parent = session, job, parent
        self._chooser = dialogs.Chooser(parent, session.preferences)
        self.exchange = Exchange(session, job, parent)
        kinds = [
            check_action(self, name, kind not in session.options.leave, partial(self._allow, kind))
            for kind, name in _KINDS.items()
        ]
        gaps = "Illegible Letters: go•d, good"
        kinds.append(check_action(self, gaps, session.options.fill_gaps, lambda on: session.set_options(fill_gaps=on)))
        languages = [action(self, title_of(name), partial(session.use_bundled, name)) for name in bundled_names()]
        entries = [
            action(self, "&House Style…", lambda: self.section_wanted.emit("House style")),
            action(self, "Na&mes…", lambda: self.section_wanted.emit("Names")),
            None,
            action(self, "&New…", self.new),
            action(self, "&Open…", self.open),
            recent_menu(self, "Open &Recent", session.preferences.recent_profiles, session.open_profile),
            action(self, "Use the &Personal Profile", lambda: session.start(session.home.personal_profile)),
            fill(QMenu("&Language", self), languages),
            action(self, "Save &As…", self.save_as),
            action(self, "Re&vert…", self.revert),
            action(self, "&Export…", self.exchange.export),
            action(self, "Import or Mer&ge…", self.exchange.take_in),
            action(self, "&Import from VARD 2…", self.import_setup),
            None,
            choice_menu(
                self, "Ranker", _RANKERS, lambda: session.options.ranker, lambda one: session.set_options(ranker=one)
            ),
            choice_menu(
                self,
                "Verb Endings",
                _ENDINGS,
                lambda: session.options.endings,
                lambda one: session.set_options(endings=one),
            ),
            fill(QMenu("Automatic Changes", self), kinds),
        ]
        fill(self, entries)

    def _allow(self, kind: Kind, allowed: bool) -> None:
        leave = self._session.options.leave
        self._session.set_options(leave=leave - {kind} if allowed else leave | {kind})

    def new(self) -> None:
        question = "What should the new profile start from? For another language, start from nothing and train it."
        bases = {title_of(name): name for name in bundled_names()} | {"Nothing": ""}
        answer = dialogs.ask(self._parent, question, *bases)
        if answer and (folder := self._chooser.new_name("Name the New Profile", Path("My profile"))):
            self._session.open_profile(folder, create=True, base=bases[answer])

    def open(self) -> None:
        if folder := self._chooser.folder("Open a Profile's Folder"):
            self._session.open_profile(folder)

    def save_as(self) -> None:
        if folder := self._chooser.new_name("Save the Profile As", Path("My profile")):
            self._session.ask(Workbench.save_profile_as, folder).then(self._session.use_profile)

    def revert(self) -> None:
        name = self._session.profile.path.name
        question = f"Put the profile “{name}” back as it was when you opened it? A copy keeps what it has learned."
        if dialogs.ask(self._parent, question, "Revert"):
            self._session.ask(Workbench.revert_profile, self._session.home.personal_profile.parent).then(self._reverted)

    def _reverted(self, answer: tuple[Path, ProfileState]) -> None:
        self._session.use_profile(answer[1])
        self._session.tell(f"The profile as it was a moment ago is in {answer[0]}.")

    def import_setup(self) -> None:
        if folder := self._chooser.folder("The VARD 2 Setup Folder, Which Holds options.txt"):
            self._job.start(partial(tasks.import_vard2, setup=folder), self._imported)

    def _imported(self, report: SetupReport) -> None:
        self._session.reload_profile()
        parts = ("Carried over", report.carried), ("Not carried over", report.not_carried)
        dialogs.report(
            self._parent,
            "Imported from VARD 2",
            "\n\n".join("\n  • ".join([f"{title}:", *lines]) for title, lines in parts if lines),
        )
