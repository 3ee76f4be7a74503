"""The Interactive pane's part of the menus, and its toolbar."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QDockWidget, QFontDialog, QMenu, QSizePolicy, QToolBar, QWidget

from vard.formats import Format
from vard.gui.edition.sources import Sources
from vard.gui.handouts.exporting import Handouts
from vard.gui.interactive.automatic import Automatic
from vard.gui.interactive.find_bar import FindBar
from vard.gui.interactive.galley import Mode
from vard.gui.interactive.open_text import OpenText
from vard.gui.interactive.opening import Opener
from vard.gui.interactive.route import Order, Route
from vard.gui.interactive.saving import Saver
from vard.gui.interactive.text_tabs import TextTabs
from vard.gui.session import Session
from vard.gui.widgets import Keys, action, button, choice_menu, combo_box, fill, label, recent_menu

Standard = QKeySequence.StandardKey
EXPORTS = {
    Format.TEI: "TEI, with Both Spellings",
    Format.UNMARKED: "Modern Spelling, with the Source's Markup",
    Format.TEXT: "Modern Spelling, as Plain Text",
    Format.TSV: "Table of Words",
}
ENCODINGS = ("utf-8", "utf-16", "windows-1252", "iso-8859-1", "iso-8859-2", "windows-1250", "windows-1251", "mac-roman")
_FONT_SIZES = range(8, 49)


class Menus:
    def __init__(
        self,
        pane: QWidget,
        session: Session,
        *,
        tabs: TextTabs,
        opener: Opener,
        saver: Saver,
        recover: Callable[[], None],
        sources: Sources,
        merge: Callable[[OpenText], None],
        route: Route,
        automatic: Automatic,
        find_bar: FindBar,
        moves: list[QAction | None],
        docks: list[QDockWidget],
    ) -> None:
        self._pane, self._tabs, self._preferences = pane, tabs, session.preferences
        self._needing_text: list[QAction] = []
        self.handouts = Handouts(pane, session, saver)
        self._open = action(pane, "&Open…", opener.choose_files, Standard.Open)
        self._save = self._on_text("&Save", saver.save, Standard.Save)
        self._undo, self._redo = tabs.histories.createUndoAction(pane), tabs.histories.createRedoAction(pane)
        for one, name, standard in ((self._undo, "Undo", Standard.Undo), (self._redo, "Redo", Standard.Redo)):
            one.setShortcuts(standard)
            one.setIconText(name)
        self._modes = choice_menu(pane, "", {mode: mode.value for mode in Mode}, lambda: tabs.mode, tabs.restyle)
        for one, key in zip(self._modes.actions(), ("F6", "F7", "F8"), strict=True):
            one.setShortcut(key)
        self.encodings = fill(
            QMenu("Reopen with &Encoding", pane),
            [self._on_text(name, partial(opener.reopen, encoding=name)) for name in ENCODINGS],
        )
        self._versions = [
            self._on_text("Mer&ge With Another Copy…", merge),
            self._on_text("Re&load the Source", sources.reload),
            self._on_text("Move the &Work to a Newer Source…", sources.choose_source),
        ]
        self._correct = self._on_text("Correct the &Transcription…", sources.correct, "Ctrl+Shift+E")
        self.file, self.view = self._file_entries(opener, saver, recover), self._view_entries(docks)
        self.edit, self.go = self._edit_menu(opener, find_bar, automatic), self._go_menu(route, moves)
        self.toolbar = self._toolbar(route, automatic)
        tabs.current.switched.connect(self._enable)
        self._enable()

    def _on_text(self, name: str, act: Callable[[OpenText], object], *keys: Keys) -> QAction:
        current = self._tabs.current
        self._needing_text.append(action(self._pane, name, lambda: current.text and act(current.text), *keys))
        return self._needing_text[-1]

    def _enable(self) -> None:
        for one in self._needing_text:
            one.setEnabled(self._tabs.current.text is not None)

    def _file_entries(self, opener: Opener, saver: Saver, recover: Callable[[], None]) -> list[QAction | QMenu | None]:
        pane = self._pane
        exports = [
            self._on_text(f"{name}…", partial(saver.export, output_format=output_format))
            for output_format, name in EXPORTS.items()
        ]
        handouts = [self._on_text(name, export) for name, export in self.handouts.exports.items()]
        samples = [
            action(pane, name, partial(opener.open_sample, file))
            for name, file in (("A Letter", "letter.txt"), ("An Almanac", "almanac.txt"))
        ]
        return [
            self._open,
            recent_menu(pane, "Open &Recent", self._preferences.recent_files, opener.open),
            fill(QMenu("Open a Sa&mple", pane), samples),
            self.encodings,
            action(pane, "Recover &Unsaved Work…", recover),
            None,
            self._save,
            self._on_text("Save &As…", saver.save_as, "Ctrl+Shift+S"),
            fill(QMenu("E&xport", pane), [*handouts, None, *exports]),
            self._on_text("&Print…", self.handouts.print, Standard.Print),
            None,
            *self._versions,
            None,
            self._on_text("&Close", lambda text: saver.close([text]), "Ctrl+W"),
        ]

    def _edit_menu(self, opener: Opener, find_bar: FindBar, automatic: Automatic) -> QMenu:
        pane = self._pane
        entries = [
            self._undo,
            self._redo,
            None,
            self._on_text("&Copy", self._tabs.copy, Standard.Copy),
            action(
                pane,
                "&Paste as a New Text",
                lambda: opener.open_dropped(QGuiApplication.clipboard().mimeData()),
                Standard.Paste,
            ),
            self._on_text("Select A&ll", OpenText.select_all, Standard.SelectAll),
            None,
            self._correct,
            None,
            self._on_text("&Find…", lambda _: find_bar.begin(), Standard.Find),
            self._on_text("Find &Next", lambda _: find_bar.step(1), "F3", "Ctrl+G"),
            self._on_text("Find Previous", lambda _: find_bar.step(-1), "Shift+F3", "Ctrl+Shift+G"),
            None,
            automatic.preview,
            automatic.apply,
            automatic.revert,
        ]
        return fill(QMenu("&Edit", pane), entries)

    def _go_menu(self, route: Route, moves: list[QAction | None]) -> QMenu:
        pane = self._pane
        orders = choice_menu(pane, "", {order: order.value for order in Order}, lambda: route.order, route.set_order)
        route.order_changed.connect(orders.aboutToShow)
        for one, key in zip(orders.actions(), ("Ctrl+T", "Ctrl+Shift+T", "Ctrl+U"), strict=True):
            one.setShortcut(key)
        return fill(QMenu("&Go", pane), [*moves, None, *orders.actions()])

    def _view_entries(self, docks: list[QDockWidget]) -> list[QAction | QMenu | None]:
        pane = self._pane
        return [
            *self._modes.actions(),
            None,
            *(dock.toggleViewAction() for dock in docks),
            None,
            self._on_text("&Read from Here, as Plain Text", self._tabs.read_from_here, "Ctrl+Shift+P"),
            action(pane, "&Font…", self._choose_font),
            action(pane, "&Larger Text", lambda: self._set_font(self._preferences.font_size + 1), "Ctrl++", "Ctrl+="),
            action(pane, "S&maller Text", lambda: self._set_font(self._preferences.font_size - 1), "Ctrl+-"),
        ]

    def _choose_font(self) -> None:
        accepted, font = QFontDialog.getFont(self._tabs.reading_font, self._pane, "Font for the Text")
        if accepted:
            self._preferences.font_family = font.family()
            self._set_font(font.pointSize())

    def _set_font(self, size: int) -> None:
        self._preferences.font_size = max(_FONT_SIZES[0], min(size, _FONT_SIZES[-1]))
        self._tabs.restyle()

    def _toolbar(self, route: Route, automatic: Automatic) -> QToolBar:
        bar = QToolBar("Toolbar", movable=False)
        bar.setObjectName("toolbar")
        for group in ([self._open, self._save], [self._undo, self._redo], self._modes.actions()):
            bar.addActions(group)
            bar.addSeparator()
        order = combo_box("Which word comes next", Order)
        order.setCurrentText(route.order)
        order.textActivated.connect(lambda name: route.set_order(Order(name)))
        route.order_changed.connect(lambda: order.setCurrentText(route.order))
        space = QWidget()
        space.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        for widget in (label("Next word"), order, space, automatic.threshold):
            bar.addWidget(widget)
        bar.addAction(automatic.preview)
        normalise = button(
            "Normalise", automatic.apply.trigger, tip="Make every change that reaches the threshold (F9)"
        )
        automatic.apply.enabledChanged.connect(normalise.setEnabled)
        bar.addWidget(normalise)
        return bar
