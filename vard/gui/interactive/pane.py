"""The Interactive pane, put together."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QAction, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QStackedWidget, QTabWidget, QWidget

from vard.gui.edition.merging import ConflictBar
from vard.gui.edition.notes import Notes
from vard.gui.edition.sources import Sources
from vard.gui.interactive.automatic import Automatic
from vard.gui.interactive.choices import Choices
from vard.gui.interactive.concordance import Concordance
from vard.gui.interactive.current import CurrentText
from vard.gui.interactive.find_bar import FindBar
from vard.gui.interactive.marks import Legend
from vard.gui.interactive.menus import Menus
from vard.gui.interactive.opening import Opener
from vard.gui.interactive.outline import Outline, page_of
from vard.gui.interactive.recovery import Recovery
from vard.gui.interactive.route import Route
from vard.gui.interactive.saving import Saver
from vard.gui.interactive.scores_panel import ScoresPanel
from vard.gui.interactive.text_tabs import TextTabs
from vard.gui.interactive.type_list import TypeList
from vard.gui.interactive.welcome import Guidance, Welcome
from vard.gui.interactive.word_actions import WordActions
from vard.gui.interactive.word_panel import WordPanel
from vard.gui.session import Session
from vard.gui.widgets import STRETCH, action, button, column, frame, label, literal, menu_button, row
from vard.wording import counted

Area = Qt.DockWidgetArea


def _title_bar(dock: QDockWidget) -> QWidget:
    layout = row(label(dock.windowTitle(), "heading"), STRETCH, button("Hide", dock.close, "quiet"))
    layout.setContentsMargins(10, 6, 2, 0)
    return frame(layout)


class InteractivePane(QStackedWidget):
    """Shows the desk, or a welcome while no text is open."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.desk = session, QMainWindow()
        self.current = CurrentText(self)
        self.tabs = TextTabs(session, self.current)
        self.opener, self.saver = Opener(session, self.tabs), Saver(session, self.tabs)
        self.recovery = Recovery(session, self.tabs)
        self.route, self.choices = Route(self.current, session.preferences), Choices(self.current)
        self.automatic = Automatic(session, self.current, self.route)
        self.concordance, self.find_bar = Concordance(self.current, self.choices), FindBar(self.current)
        self.word_actions = WordActions(session, self.current, self.choices, self.route, self.concordance, self.tabs)
        self.word_panel = WordPanel(session, self.current, self.choices, self.word_actions, self.concordance)
        self.scores, self.types = ScoresPanel(session), TypeList(self.current, self.route)
        self.outline = Outline(self.current, self.route)
        self.notes = Notes(self.current)
        self.sources, self.conflicts = Sources(session, self.tabs), ConflictBar(session, self.current)
        self.docks = self._docks()
        self.menus = Menus(
            self,
            session,
            tabs=self.tabs,
            opener=self.opener,
            saver=self.saver,
            recover=self.recovery.on_request,
            sources=self.sources,
            merge=self.conflicts.merge,
            route=self.route,
            automatic=self.automatic,
            find_bar=self.find_bar,
            moves=[*self.word_actions.moves, None, *self._ways_to_panels()],
            docks=list(self.docks.values()),
        )
        self.desk.addToolBar(self.menus.toolbar)
        self._lay_out()

        self.word_actions.begin_typing = self._begin_typing
        self.tabs.typed.connect(self.word_actions.take_typing)
        self.word_actions.note_wanted.connect(lambda is_query: self.notes.write(is_query=is_query))
        self.notes.wanted.connect(self.docks["Notes and Queries"].show)
        self.notes.dismissed.connect(self.docks["Notes and Queries"].close)
        self.notes.dismissed.connect(self.tabs.focus_text)
        self.tabs.word_activated.connect(self.word_actions.edit_form)
        self.tabs.menu_requested.connect(self.word_actions.show_menu)
        self.tabs.tabCloseRequested.connect(lambda place: self.saver.close([self.tabs.texts[place]]))
        self.word_panel.finished_typing.connect(self.tabs.focus_text)
        self.word_panel.explained.connect(self.scores.show_candidate)
        self.find_bar.dismissed.connect(self.tabs.focus_text)
        self.types.chosen.connect(self.docks["Concordance"].show)
        self.concordance.wanted.connect(self._show_concordance)
        self._has_shown_item = False
        self.route.order_changed.connect(self._begin_order)
        self.current.moved.connect(self._show_item)
        self.types.table.clicked.connect(self.tabs.focus_text)
        self.concordance.decided.connect(self.tabs.focus_text)
        self.concordance.dismissed.connect(self.docks["Concordance"].close)
        self.concordance.dismissed.connect(self.tabs.focus_text)
        self.conflicts.chosen.connect(self.tabs.focus_text)
        self.outline.chosen.connect(self.tabs.focus_text)
        self.current.moved.connect(self._show_page)
        for signal in (self.current.changed, self.route.order_changed, self.opener.progressed):
            signal.connect(self._show_state)
        self._show_state()

    def _docks(self) -> dict[str, QDockWidget]:
        docks = {}
        for title, widget, area in [
            ("Word Types", self.types, Area.LeftDockWidgetArea),
            ("Outline", self.outline, Area.LeftDockWidgetArea),
            ("Candidates", self.word_panel, Area.RightDockWidgetArea),
            ("Methods", self.scores, Area.RightDockWidgetArea),
            ("Concordance", self.concordance, Area.BottomDockWidgetArea),
            ("Notes and Queries", self.notes, Area.BottomDockWidgetArea),
        ]:
            docks[title] = dock = QDockWidget(title, self.desk)
            dock.setObjectName(title)
            dock.setFeatures(dock.DockWidgetFeature.DockWidgetClosable | dock.DockWidgetFeature.DockWidgetMovable)
            dock.setWidget(widget)
            dock.setTitleBarWidget(_title_bar(dock) if area is Area.LeftDockWidgetArea else QWidget())
            self.desk.addDockWidget(area, dock)
        self.desk.setTabPosition(Area.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        self.desk.setCorner(Qt.Corner.BottomRightCorner, Area.RightDockWidgetArea)
        self.desk.setCorner(Qt.Corner.BottomLeftCorner, Area.LeftDockWidgetArea)
        self.desk.tabifyDockWidget(docks["Candidates"], docks["Methods"])
        docks["Candidates"].raise_()
        self.desk.tabifyDockWidget(docks["Word Types"], docks["Outline"])
        docks["Outline"].hide()
        docks["Outline"].toggleViewAction().triggered.connect(docks["Outline"].raise_)
        self.desk.tabifyDockWidget(docks["Concordance"], docks["Notes and Queries"])
        docks["Notes and Queries"].hide()
        docks["Notes and Queries"].toggleViewAction().triggered.connect(docks["Notes and Queries"].raise_)
        docks["Concordance"].hide()
        docks["Concordance"].toggleViewAction().setShortcut("F5")
        unit = self.fontMetrics().height()
        self.desk.resizeDocks(
            [docks["Word Types"], docks["Candidates"]], [12 * unit + 16, 19 * unit], Qt.Orientation.Horizontal
        )
        self.desk.resizeDocks([docks["Concordance"]], [10 * unit], Qt.Orientation.Vertical)
        return docks

    def _lay_out(self) -> None:
        self.welcome = Welcome(self.opener)
        self.guidance = Guidance(self._welcomed)
        self.guidance.setVisible(not self.session.preferences.welcomed)
        self.left_to_do, self.encoding = (
            label(),
            menu_button("", self.menus.encodings, "quiet", "Read the file in another encoding"),
        )
        self.page = button("", partial(self._go_to_panel, "Outline", self.outline.sought), "quiet", "Go to a page")
        self.page.hide()
        foot = frame(row(Legend(), STRETCH, self.left_to_do, self.page, self.encoding, margin=2), "bar")
        self._strips = column(self.guidance, self.conflicts, spacing=0)
        self.desk.setCentralWidget(
            frame(column(self._strips, self.tabs, self.find_bar, foot, spacing=0, grow=self.tabs))
        )
        self.addWidget(self.welcome)
        self.addWidget(self.desk)
        self.desk.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.desk.restoreState(self.session.preferences.docks)

    def add_strip(self, strip: QWidget) -> None:
        """Put a widget above the text."""
        self._strips.addWidget(strip)

    def _welcomed(self) -> None:
        self.session.preferences.welcomed = True

    def _show_state(self) -> None:
        if not (text := self.current.text):
            self.welcome.refresh(self.session.preferences.recent_files)
            self.setCurrentWidget(self.welcome)
            return
        if self.currentWidget() is not self.desk:
            self.setCurrentWidget(self.desk)
            self.tabs.focus_text()
        if self.opener.underway:
            self.left_to_do.setText(f"Opening {counted(len(self.opener.underway), 'text')}… Esc cancels")
        elif text.preview:
            self.left_to_do.setText(f"Preview: {counted(len(text.preview.moderns), 'change')} would be made")
        else:
            self.left_to_do.setText(self.route.what_is_left())
        self.encoding.setText(text.document.encoding.upper())

    def _show_page(self) -> None:
        page = page_of(text) if (text := self.current.text) else ""
        self.page.setText(literal(page[:20]))
        self.page.setVisible(bool(page))

    def _begin_order(self) -> None:
        self._has_shown_item = False

    def _show_item(self) -> None:
        """The first review item of several words brings up their lines. If the user hides those, words come singly."""
        if (text := self.current.text) and text.group is not None and len(text.group) > 1 and not self._has_shown_item:
            self._has_shown_item = True
            self._show_concordance()

    def _show_concordance(self) -> None:
        dock = self.docks["Concordance"]
        dock.show()
        dock.raise_()
        self.desk.resizeDocks([dock], [self.concordance.room_for_an_item], Qt.Orientation.Vertical)

    def _begin_typing(self, letters: str) -> None:
        if self.current.with_words:
            self.docks["Candidates"].show()
            self.docks["Candidates"].raise_()
            self.word_panel.begin_typing(letters)

    def _ways_to_panels(self) -> list[QAction]:
        return [
            action(self, name, partial(self._go_to_panel, title, widget), key)
            for name, title, widget, key in [
                ("To a Page or &Heading…", "Outline", self.outline.sought, "Ctrl+Shift+O"),
                ("To the &Word Types", "Word Types", self.types.filter, "Ctrl+Shift+F"),
                ("To the &Concordance", "Concordance", self.concordance.table, "Shift+F5"),
                ("To the Notes and &Queries", "Notes and Queries", self.notes.table, "Ctrl+Shift+N"),
            ]
        ]

    def _go_to_panel(self, title: str, widget: QWidget) -> None:
        self.docks[title].show()
        self.docks[title].raise_()
        widget.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Escape leads back to the text from any panel, and there ends a preview. First it stops any opening."""
        if event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
        elif self.opener.underway:
            self.opener.cancel()
        elif self.focusWidget() is not self.tabs.currentWidget():
            self.tabs.focus_text()
        else:
            self.automatic.show_preview(False)

    def showEvent(self, _event: QShowEvent) -> None:
        self.tabs.focus_text()

    def open(self, path: Path, offset: int | None = None) -> None:
        self.opener.open(path, offset)

    def take_drop(self, contents: QMimeData | None) -> None:
        self.opener.open_dropped(contents)
