"""What the panes share: the profile in use, the options, the workers and a way to speak to the user."""

from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from dataclasses import replace
from pathlib import Path
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from PySide6.QtCore import QObject, Signal

from vard.engine.settings import Options
from vard.errors import CancelledError, VardError, describe
from vard.gui.background.process import on_resident
from vard.gui.background.workbench import ProfileState, Workbench
from vard.gui.log import ErrorLog
from vard.gui.preferences import Home, Preferences, note_use
from vard.gui.widgets import delay
from vard.gui.workers import Reply, Worker
from vard.profile.knowledge import Knowledge
from vard.profile.profile import Profile
from vard.profile.settings import DEFAULT_BASE, SETTINGS_FILE, Settings, bundled_names
from vard.profile.style import StyleSettings
from vard.profile.tables import Row, Table
from vard.training.corrections import DELIBERATE
from vard.training.learning import Switches

P = ParamSpec("P")
T = TypeVar("T")


class Notice(NamedTuple):
    text: str
    is_error: bool = False
    offer: tuple[str, Callable[[], object]] | None = None  # a button's label and what it does
    fault: BaseException | None = None  # one in vard itself, whose traceback goes into the log


class Session(QObject):
    noticed = Signal(object)  # a Notice
    outdated = Signal()  # what the last notice reported has been taken back
    profile_changed = Signal()  # in any way, including by learning from a decision
    answers_changed = Signal()  # the engine may now read every open text differently
    options_changed = Signal()
    engine_restarted = Signal()
    files_written = Signal()  # by a batch
    file_requested = Signal(object)  # show this file in Interactive
    place_requested = Signal(object, int)  # show this file in Interactive, at this offset in its reading text

    def __init__(self, home: Home, options: Options) -> None:
        super().__init__()
        self.home, self.options = home, options
        self.preferences = Preferences.load(home.preferences)
        self.log = ErrorLog(home.log)
        self.noticed.connect(self._log)
        untrained = Knowledge(Profile()).cumulative
        self.profile = ProfileState(home.personal_profile, DEFAULT_BASE, Settings(), untrained, [])
        self.has_profile = False
        self._first_choice: Path | None = None
        self.engine = Worker(self.fail, self, restarts=False)
        self.files = Worker(self.fail, self)  # apart from the engine, so that opening and saving never wait for it
        self._autosave = delay(self, 3000, lambda: self.ask(Workbench.save_profile))

    @property
    def settings(self) -> Settings:
        return self.profile.settings

    @property
    def has_style(self) -> bool:
        options = self.options
        asked = options.spelling or options.capitals or options.ampersand or options.names
        return bool(asked) or self.settings.style != StyleSettings()

    def ask(self, method: Callable[Concatenate[Workbench, P], T], /, *args: P.args, **kwargs: P.kwargs) -> Reply[T]:
        """Run a function on the workbench, which owns the profile in the engine's process."""
        return self.engine.submit(on_resident, Workbench, method, *args, **kwargs)

    def start(self, profile: Path | None) -> None:
        """Open the named profile, or else the one last used, or else the personal one."""
        self.ask(Workbench.configure, self.options, self.preferences.switches)
        if profile and str(profile) in bundled_names() and not (profile / SETTINGS_FILE).exists():
            profile = self._own_on(str(profile))
        recent = [Path(path) for path in self.preferences.recent_profiles[:1]]
        own = [self.home.personal_profile, *filter(None, [self.home.unwritable])]
        recent = [path for path in recent if not any(map(path.is_relative_to, own))]
        self._first_choice, choices = profile, [profile] if profile else recent
        # A damaged personal profile is left for the user to mend, and a spare one lets the work go on.
        self._open_first([*choices, self.home.personal_profile, self.home.personal_profile.with_name("spare")])

    def _open_first(self, choices: list[Path]) -> None:
        def try_next(error: BaseException) -> None:
            self.fail(error)
            if len(choices) > 1 and not isinstance(error, BrokenProcessPool):
                self.tell(f"The profile “{choices[1].name}” is in use instead.")
                self._open_first(choices[1:])

        create = choices[0].parent == self.home.personal_profile.parent and not (choices[0] / SETTINGS_FILE).exists()
        base = choices[0].name if choices[0].name in bundled_names() else DEFAULT_BASE
        self.ask(Workbench.open_profile, choices[0], create, base).then(self.use_profile, try_next)

    def open_profile(self, path: Path, *, create: bool = False, base: str = DEFAULT_BASE) -> None:
        self.ask(Workbench.open_profile, path, create, base).then(self.use_profile)

    def use_bundled(self, name: str) -> None:
        """Open the user's own profile on that base, which is made when first wanted."""
        path = self._own_on(name)
        self.open_profile(path, create=not (path / SETTINGS_FILE).exists(), base=name)

    def _own_on(self, base: str) -> Path:
        return self.home.personal_profile if base == DEFAULT_BASE else self.home.personal_profile.with_name(base)

    def reload_profile(self) -> None:
        self.ask(Workbench.reload_profile).then(self.use_profile)

    def use_profile(self, state: ProfileState) -> None:
        """Take note of a change that may alter the engine's answers."""
        self.has_profile = True
        if self.preferences.recent_profiles[:1] != [str(state.path)]:
            note_use(self.preferences.recent_profiles, state.path)
            self.save_preferences()
        self.note_learning(state)
        self.answers_changed.emit()

    def note_learning(self, state: ProfileState) -> None:
        self.profile = state
        self._autosave.start()
        self.profile_changed.emit()

    def when_ready(self, action: Callable[[], object]) -> None:
        """Act as soon as the profile's settings are known."""
        if self.has_profile or not self.engine.busy:
            action()
        else:
            self.engine.submit(int).at_end(lambda: self.when_ready(action))

    def change_settings(self, settings: Settings) -> None:
        self.profile = self.profile._replace(settings=settings)
        self.ask(Workbench.change_settings, settings).then(self.use_profile)

    def change_rows(self, table: Table, removed: list[Row], added: list[Row]) -> None:
        count = DELIBERATE if table is Table.VARIANTS else 1
        self.ask(Workbench.change_rows, table, removed, added, count).then(self.use_profile)

    def set_options(self, **changes: Any) -> None:
        before, self.options = self.options, replace(self.options, **changes)
        if self.options != before:
            self._configure()
            if changes.keys() != {"threshold"}:
                self.answers_changed.emit()

    def set_switches(self, switches: Switches) -> None:
        self.preferences.switches = switches
        self.save_preferences()
        self._configure()
        self.answers_changed.emit()

    def _configure(self) -> None:
        self.ask(Workbench.configure, self.options, self.preferences.switches)
        self.options_changed.emit()

    def tell(self, text: str, offer: tuple[str, Callable[[], object]] | None = None) -> None:
        self.noticed.emit(Notice(text, False, offer))

    def fail(self, error: BaseException) -> None:
        if isinstance(error, CancelledError):
            return
        if isinstance(error, BrokenProcessPool):
            text = "Part of vard has stopped, perhaps for lack of memory. Your decisions are safe and can be saved."
            self.noticed.emit(Notice(text, True, ("Restart it", self._restart_engine)))
        elif isinstance(error, VardError | OSError):
            self.noticed.emit(Notice(describe(error), True))
        else:
            text = f"That did not work, because of a fault in vard: {error!r}. Help ▸ Error Log has the details."
            self.noticed.emit(Notice(text, True, fault=error))

    def _log(self, notice: Notice) -> None:
        if notice.is_error:
            self.log.record(notice.text, notice.fault)

    def _restart_engine(self) -> None:
        self.engine.finish()
        self.engine.stop()
        if self.has_profile:  # and no other will do, since the open texts would teach it
            self._configure()
            self.open_profile(self.profile.path)
        else:
            self.start(self._first_choice)
        self.engine_restarted.emit()

    def save_profile_now(self) -> str:
        """Gives what went wrong, if anything did."""
        errors: list[BaseException] = []
        self.ask(Workbench.save_profile).then(lambda _: None, errors.append)
        if self.home.unwritable and self.profile.path.is_relative_to(self.home.folder):
            lost = VardError(f"vard cannot write to {self.home.unwritable}. Profile ▸ Save As can keep it elsewhere.")
            self.ask(Workbench.has_changed).then(lambda changed: errors.extend([lost] if changed else []))
        self.engine.finish()
        return "".join(describe(error) for error in errors if isinstance(error, VardError | OSError))

    def close(self) -> None:
        self.files.finish()
        self._autosave.stop()
        self.engine.stop()
        self.files.stop()
        self.save_preferences()

    def save_preferences(self) -> None:
        """Also before quitting, so that the start after a crash has the same profile and switches."""
        try:
            self.preferences.save(self.home.preferences)
        except (OSError, UnicodeError) as error:
            self.fail(error)

    def warn_of_home(self) -> None:
        if self.home.unwritable:
            said = (
                f"vard cannot write to {self.home.unwritable}, so it cannot keep its preferences or what the personal "
                "profile learns, or recover work after a crash. Texts are saved as usual, and Profile ▸ Save As "
                "keeps the profile."
            )
            self.noticed.emit(Notice(said, True))
