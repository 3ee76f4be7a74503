"""Qt acts on neither of two shortcuts that answer the same key, so a clash silently disables both."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from vard.gui.sections import Sections


class Listener(QObject):
    """Notes the keys that Qt finds ambiguous, and lets no key act."""

    def __init__(self):
        super().__init__()
        self.ambiguous = set()

    def eventFilter(self, _target, event):
        if event.type() == QEvent.Type.Shortcut and event.isAmbiguous():
            self.ambiguous.add(event.key().toString())
        return event.type() in (QEvent.Type.Shortcut, QEvent.Type.KeyPress, QEvent.Type.KeyRelease)


def shared_keys(window):
    """Those that are bound more than once, which is no clash if the bindings are never active together."""
    keys = [key for action in window.findChildren(QAction) for key in action.shortcuts()]
    keys += [key for shortcut in window.findChildren(QShortcut) for key in shortcut.keys()]  # noqa: SIM118
    keys += [button.shortcut() for button in window.findChildren(QAbstractButton)]
    keys += [QKeySequence.mnemonic(menu.text()) for menu in window.menuBar().actions()]
    names = [key.toString() for key in keys]
    return {name for name in names if name and names.count(name) > 1}


def clashes(window):
    """The keys that are ambiguous with the focus on any widget in view."""
    listener, keys = Listener(), [QKeySequence(name)[0] for name in shared_keys(window)]
    QApplication.instance().installEventFilter(listener)
    for widget in window.findChildren(QWidget):
        if widget.isVisible() and widget.focusPolicy() != Qt.FocusPolicy.NoFocus:
            widget.setFocus()
            for key in keys:
                QTest.keyClick(widget, key.key(), key.keyboardModifiers())
    QApplication.instance().removeEventFilter(listener)
    return listener.ambiguous


def test_no_two_active_shortcuts_share_a_key(user):
    window, found = user.window, {}
    user.open("I haue loue")
    user.press("F5", "Ctrl+F")
    window.sample_bar.show()
    for name, dock in user.pane.docks.items():
        dock.raise_()
        user.settle()
        found[name] = clashes(window)
    for pane in (window.batch, window.training, window.profile, window.analysis):
        window.panes.setCurrentWidget(pane)
        sections = pane.findChild(Sections)
        for name in sections.names if sections else ["Batch"]:
            if sections:
                sections.turn_to(name)
            user.settle()
            found[name] = clashes(window)
    assert {place: keys for place, keys in found.items() if keys} == {}


def test_a_clash_is_noticed(user):
    user.open("I haue loue")
    QShortcut(QKeySequence("Return"), user.pane.concordance)
    assert clashes(user.window) == set(), "the concordance is hidden"
    user.press("F5")
    assert clashes(user.window) == {"Return"}


def test_delete_removes_an_entry_only_from_within_its_list(user):
    user.window.panes.setCurrentWidget(user.window.profile)
    page = user.window.profile.sections.turn_to("Known variants")
    user.until(lambda: page.table.rows.records)
    before = user.taught()
    user.click_row(page.table, 0)
    page.only_own.setFocus()
    user.press("Del")
    assert user.taught() == before
    page.table.setFocus()
    user.press("Del")
    assert len(user.taught()) == len(before) - 1
