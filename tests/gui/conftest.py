"""A real window with real worker processes, on a profile small enough that its answers are known."""

import multiprocessing
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from vard.corpus import worker_process
from vard.engine.settings import Options
from vard.gui.application import open_window
from vard.gui.job_bar import JobBar
from vard.gui.preferences import Home
from vard.profile.knowledge import Knowledge
from vard.profile.profile import Profile
from vard.profile.tables import Table

WORDS = "i have love and the a more than then thou to morrow tomorrow shall be bee we will here hear hare come it is so"
VARIANTS = {"haue": {"have": 9}, "loue": {"love": 9}, "wyll": {"will": 9}, "heare": {"hear": 6, "here": 3}}
PATIENCE = 60_000


@pytest.fixture(autouse=True)
def _quick_workers(monkeypatch):
    if "forkserver" in multiprocessing.get_all_start_methods():
        multiprocessing.set_forkserver_preload(["vard.gui.background.tasks", "vard.gui.background.workbench"])
        monkeypatch.setattr(worker_process, "START_METHOD", "forkserver")


@pytest.fixture
def home(tmp_path):
    home, profile = Home(tmp_path / "home"), Profile.new(blank=True)
    knowledge = Knowledge(profile)
    for word in WORDS.split():
        knowledge.add(Table.WORDS, word, count=10)
    for variant, uses in VARIANTS.items():
        for modern, count in uses.items():
            knowledge.add(Table.VARIANTS, variant, modern, count=count)
    knowledge.add(Table.RULES, "u", "v", "anywhere")
    profile.save(home.personal_profile)
    home.preferences.write_text('{"welcomed": true}')
    return home


class User:
    """Does what a person does: presses keys, clicks, and answers dialogs."""

    def __init__(self, qtbot, monkeypatch, folder, home):
        self.qtbot, self.folder, self.home = qtbot, folder, home
        self.window = None
        self.questions, self._answers, self._paths = [], [], []
        for name, shape in [
            ("getSaveFileName", lambda path: (path, "")),
            ("getOpenFileNames", lambda path: ([path], "")),
            ("getExistingDirectory", str),
        ]:
            monkeypatch.setattr(QFileDialog, name, lambda *args, shape=shape: shape(self._choose(args[2])))
        self._watch = QTimer(interval=5)
        self._watch.timeout.connect(self._answer)
        self._watch.start()

    def _choose(self, suggestion):
        self.suggested = Path(suggestion)
        return str(self._paths.pop(0) or suggestion)

    def _answer(self):
        if isinstance(box := QApplication.activeModalWidget(), QMessageBox):
            self.questions.append(box.text())
            wanted = self._answers.pop(0) if self._answers else None
            next((one for one in box.buttons() if one.text() == wanted), box.escapeButton()).click()
        elif box and box.isActiveWindow():
            QTest.keyClick(box, Qt.Key.Key_Return)

    def will_answer(self, *answers):
        self._answers += answers

    def will_choose(self, path=None):
        """With no path, whatever the dialog suggests."""
        self._paths.append(path)

    def start(self, *files, profile=None):
        self.window = open_window(list(files), profile, Options(), self.home)
        self.window.resize(1280, 720)
        self.session, self.pane = self.window.session, self.window.interactive
        self.settle()
        return self

    def quit(self):
        self.menu("File", "Quit")
        assert not self.window.isVisible()
        self.window.deleteLater()
        self.window = None

    def leave(self):
        if self.window:
            for job in self.window.findChildren(JobBar):
                job.stop()
            self._answers = ["Discard"]
            assert self.window.close()
        self._watch.stop()
        for widget in QApplication.topLevelWidgets():
            widget.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        QApplication.instance().setStyleSheet("")  # a window is built faster without one

    def file(self, text, name="letter.txt"):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return path

    def open(self, text, name="letter.txt"):
        self.will_choose(path := self.file(text, name))
        self.menu("File", "Open…")
        return path

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)

    def settle(self):
        def idle():
            busy = self.session.engine.busy or self.session.files.busy or self.pane.opener.underway
            working = any(job.running for job in self.window.findChildren(JobBar))
            return not (busy or working) and (not self.text or self.text.is_settled)

        QApplication.processEvents()
        self.until(idle)
        if not QApplication.activeModalWidget() and not self.window.isActiveWindow():
            self.window.activateWindow()
            self.until(self.window.isActiveWindow)

    def press(self, *keys, wait=True):
        for key in keys:
            combination = QKeySequence(key)[0]
            QTest.keyClick(QApplication.focusWidget(), combination.key(), combination.keyboardModifiers())
            if wait:
                self.settle()

    def type(self, letters, into=None):
        if into:
            into.setFocus()
            into.selectAll()
        for letter in letters:
            QTest.keyClicks(QApplication.focusWidget(), letter)
        self.settle()

    def click(self, widget):
        assert widget.isVisible()
        assert widget.isEnabled()
        place = widget.rect().center()
        place.setX(8)
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=place)
        self.settle()

    def click_row(self, view, row, column=0, *, double=False):
        place = view.visualRect(view.model().index(row, column)).center()
        QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=place)
        if double:
            QTest.mouseDClick(view.viewport(), Qt.MouseButton.LeftButton, pos=place)
        self.settle()

    def click_word(self, word, modifier=Qt.KeyboardModifier.NoModifier):
        QTest.mouseClick(self.view.viewport(), Qt.MouseButton.LeftButton, modifier, self.view.place_of(word))
        self.settle()

    def menu(self, *names):
        menu = self.window.menuBar()
        for name in names:
            action = next(one for one in menu.actions() if one.text().replace("&", "") == name)
            assert action.isEnabled()
            if submenu := action.menu():
                menu = submenu
                menu.aboutToShow.emit()
        action.trigger()
        if self.window.isVisible():
            self.settle()

    @property
    def text(self):
        return self.pane.current.text

    @property
    def view(self):
        return self.pane.tabs.currentWidget()

    @property
    def modern(self):
        return self.text.document.modern_text()

    @property
    def word(self):
        return self.text.words.form(self.text.current)

    @property
    def message(self):
        return self.window.banner.message.text() if self.window.banner.isVisible() else ""

    def taught(self, table=Table.VARIANTS):
        """The profile's own rows, as saved."""
        assert not self.session.save_profile_now()
        return Profile.load(self.session.profile.path).table(table)

    @staticmethod
    def rows(table):
        return [[column.text(record) for column in table.rows.columns] for record in table.rows.records]


@pytest.fixture
def newcomer(qtbot, monkeypatch, tmp_path, home):
    """Has not started the window yet."""
    user = User(qtbot, monkeypatch, tmp_path, home)
    yield user
    user.leave()


@pytest.fixture
def user(newcomer):
    return newcomer.start()
