"""The main window: the panes, the menus and the banner."""

from functools import partial
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QIcon
from PySide6.QtWidgets import QMainWindow, QMenu, QTabWidget, QWidget

from vard.files import resource
from vard.gui import dialogs
from vard.gui.analysis.pane import AnalysisPane
from vard.gui.background.text_files import warm_up
from vard.gui.banner import Banner
from vard.gui.batch.pane import BatchPane
from vard.gui.help_menu import HelpMenu
from vard.gui.interactive.pane import InteractivePane
from vard.gui.job_bar import JobBar
from vard.gui.preferences import Theme
from vard.gui.profile.pane import ProfilePane
from vard.gui.session import Session
from vard.gui.theme import apply_theme
from vard.gui.training.pane import TrainingPane
from vard.gui.training.sample_bar import SampleBar
from vard.gui.widgets import (
    action,
    choice_menu,
    fill,
    frame,
    literal,
    menu_button,
    row,
    styled,
    tooltip,
)

_THEMES: dict[Theme, str] = {"system": "As the System", "light": "Light", "dark": "Dark"}


class MainWindow(QMainWindow):
    """A new pane needs a widget that takes the session, and one call of `add_pane`.

    It can show a place in a file with `session.place_requested`, run long work with a `JobBar`, and take dropped
    files by having a method `take_drop`.
    """

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.panes = styled(QTabWidget(), "panes")
        self._view_menu = QMenu("&View", self)
        self.interactive = InteractivePane(session)
        self.batch = BatchPane(session, self.interactive.saver.save_within)
        self.training, current = TrainingPane(session), self.interactive.current
        self.profile = ProfilePane(session, lambda: current.text.document if current.text else None)
        self.add_pane("Interactive", self.interactive)
        self.add_pane("Batch", self.batch)
        self.add_pane("Training", self.training)
        self.add_pane("Profile", self.profile)
        self.analysis = AnalysisPane(session)
        self.add_pane("Analysis", self.analysis)
        self.sample_bar = SampleBar(self.training.samples, self.interactive)
        self.interactive.add_strip(self.sample_bar)
        self.profile_name = menu_button("", self.profile.menu, "quiet")
        self.panes.setCornerWidget(frame(row(self.profile_name, margin=4)))
        self.setCentralWidget(self.panes)
        self.banner = Banner(self, self.panes)
        self._build_menus()
        apply_theme(session.preferences.theme)  # last, or each widget would be styled again whenever it is nested
        self.setAcceptDrops(True)
        self.setWindowIcon(QIcon(str(resource("icons/vard.png"))))
        if not self.restoreGeometry(session.preferences.geometry):
            self.resize(self.screen().availableSize().boundedTo(QSize(1280, 800)))

        session.noticed.connect(self.banner.present)
        session.outdated.connect(self.banner.withdraw)
        session.place_requested.connect(self.interactive.open)
        session.file_requested.connect(self.interactive.open)
        session.profile_changed.connect(self._retitle)
        self.interactive.tabs.titles_changed.connect(self._retitle)
        self.interactive.opener.wanted.connect(lambda: self.panes.setCurrentWidget(self.interactive))
        self.training.wanted.connect(lambda: self.panes.setCurrentWidget(self.training))
        self.profile.wanted.connect(lambda: self.panes.setCurrentWidget(self.profile))
        self.panes.currentChanged.connect(self._enable_menus)
        self.panes.currentChanged.connect(self._focus_pane)
        self.interactive.current.switched.connect(self._enable_menus)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system_theme)
        self._retitle()
        self._enable_menus()

    def add_pane(self, title: str, pane: QWidget) -> None:
        place = self.panes.addTab(pane, title)
        self._view_menu.addAction(action(self, title, partial(self.panes.setCurrentWidget, pane), f"Alt+{place + 1}"))

    def begin(self, files: list[Path]) -> None:
        """Offer back unsaved work, and open the files, or on the first start a sample."""
        self.session.files.submit(warm_up)
        QTimer.singleShot(0, self, self.interactive.desk.grab)  # its first painting is slow, and no text waits yet
        QTimer.singleShot(0, self, lambda: import_module("numpy.ma"))  # or NumPy would, during the first decision
        self.session.warn_of_home()
        self.interactive.recovery.offer()
        for path in files:
            self.interactive.open(path)
        preferences = self.session.preferences
        if not (
            self.interactive.opener.underway
            or self.interactive.tabs.texts
            or preferences.welcomed
            or preferences.recent_files
        ):
            self.interactive.opener.open_sample()

    def _build_menus(self) -> None:
        menus, preferences = self.interactive.menus, self.session.preferences
        quit_action = action(self, "&Quit", self.close, "Ctrl+Q")
        quit_action.setMenuRole(QAction.MenuRole.QuitRole)
        file = fill(QMenu("&File", self), [*menus.file, quit_action])
        themes = choice_menu(self, "&Theme", _THEMES, lambda: preferences.theme, self.set_theme)
        view = fill(self._view_menu, [None, *menus.view, themes])
        word = self.interactive.word_actions.menu
        self.help = HelpMenu(self, self.session, [word, menus.go, menus.edit, view, file])
        for menu in (file, menus.edit, word, menus.go, view, self.profile.menu, self.help):
            self.menuBar().addMenu(menu)

    def _enable_menus(self) -> None:
        """Keys must not change a text that is out of sight."""
        pane = self.interactive
        in_front = self.panes.currentWidget() is pane
        pane.menus.edit.menuAction().setEnabled(in_front)
        for menu in (pane.word_actions.menu, pane.menus.go):
            menu.menuAction().setEnabled(in_front and pane.current.text is not None)

    def _focus_pane(self) -> None:
        """The keyboard goes to the pane's first control, unless it is within the pane already."""
        pane, focused = self.panes.currentWidget(), self.focusWidget()
        if pane is not self.interactive and not (focused and pane.isAncestorOf(focused)):
            self.panes.tabBar().setFocus()
            self.focusNextChild()

    def set_theme(self, theme: Theme) -> None:
        self.session.preferences.theme = theme
        apply_theme(theme)
        self.interactive.tabs.restyle()

    def _follow_system_theme(self) -> None:
        self.set_theme(self.session.preferences.theme)

    def _retitle(self) -> None:
        text, profile = self.interactive.current.text, self.session.profile.path
        self.setWindowTitle(f"{text.name.replace('[*]', '[*][*]')}[*] — vard" if text else "vard[*]")
        self.setWindowModified(bool(text and text.modified))
        self.profile_name.setText(f"Profile: {literal(profile.name)}")
        self.profile_name.setToolTip(tooltip(str(profile)))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.setDropAction(Qt.DropAction.CopyAction)  # a move would let the sender delete its copy
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        pane = self.panes.currentWidget()
        if pane is self.interactive and any(path.is_dir() for path in dialogs.paths_in(event.mimeData())):
            self.panes.setCurrentWidget(pane := self.batch)
        getattr(pane, "take_drop", self.interactive.take_drop)(event.mimeData())
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def closeEvent(self, event: QCloseEvent) -> None:
        jobs = self.findChildren(JobBar)
        busy = any(job.running for job in jobs)
        stopping = not busy or dialogs.ask(self, "A batch or some training is still running.", "Stop It and Quit")
        if not (stopping and self.interactive.saver.close(self.interactive.tabs.texts) and self._profile_is_saved()):
            event.ignore()
            return
        for job in jobs:
            job.stop()
        self.interactive.opener.cancel()
        preferences = self.session.preferences
        preferences.geometry, preferences.docks = (
            bytes(state.data()) for state in (self.saveGeometry(), self.interactive.desk.saveState())
        )
        self.session.close()

    def _profile_is_saved(self) -> bool:
        problem = self.session.save_profile_now()
        return not problem or dialogs.confirm(self, f"The profile could not be saved. {problem}", "Quit Anyway")
