"""The open texts, one to a tab."""

from itertools import count
from pathlib import Path

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QFont, QGuiApplication, QUndoGroup
from PySide6.QtWidgets import QPlainTextEdit, QTabWidget

from vard.gui.background.text_files import Opened
from vard.gui.dialogs import present
from vard.gui.interactive.current import CurrentText
from vard.gui.interactive.galley import Mode
from vard.gui.interactive.open_text import OpenText
from vard.gui.interactive.text_view import TextView
from vard.gui.session import Session
from vard.gui.theme import serif
from vard.gui.widgets import literal, styled, tooltip
from vard.text.regions import Span

_MOST_READ = 50_000  # characters; more would take a text box too long to lay out


class TextTabs(QTabWidget):
    typed = Signal(str)
    word_activated = Signal()
    menu_requested = Signal(QPoint)
    titles_changed = Signal()

    def __init__(self, session: Session, current: CurrentText) -> None:
        super().__init__(tabsClosable=True, movable=True, tabBarAutoHide=True, elideMode=Qt.TextElideMode.ElideMiddle)
        self._session, self.current = session, current
        self._numbers = count()
        self._behind: set[OpenText] = set()  # whose analysis is out of date
        self.mode = Mode.NORMALISED
        self.histories = QUndoGroup(self)
        styled(self, "texts").tabBar().setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.currentChanged.connect(self._switch)
        session.answers_changed.connect(self._reassess)
        session.engine_restarted.connect(self._resend)

    @property
    def views(self) -> list[TextView]:
        return [view for place in range(self.count()) if isinstance(view := self.widget(place), TextView)]

    @property
    def texts(self) -> list[OpenText]:
        return [view.text for view in self.views]

    @property
    def reading_font(self) -> QFont:
        return serif(self._session.preferences.font_size, self._session.preferences.font_family)

    def add(self, opened: Opened) -> OpenText:
        text = OpenText(self._session, opened, next(self._numbers))
        view = TextView(text, self.mode, self.reading_font)
        view.typed.connect(self.typed)
        view.word_activated.connect(self.word_activated)
        view.customContextMenuRequested.connect(lambda point: self.menu_requested.emit(view.mapToGlobal(point)))
        text.history.cleanChanged.connect(self._retitle)
        text.saved.connect(self._retitle)
        self.histories.addStack(text.history)
        self._behind.add(text)
        self.setCurrentIndex(self.addTab(view, ""))
        self._retitle()
        return text

    def remove(self, text: OpenText) -> None:
        view = self.views[self.texts.index(text)]
        text.history.cleanChanged.disconnect(self._retitle)
        self.removeTab(self.indexOf(view))
        self.histories.removeStack(text.history)
        self._behind.discard(text)
        text.close()
        view.deleteLater()

    def text_at(self, path: Path) -> OpenText | None:
        return next((text for text in self.texts if path in (text.path, text.document.path)), None)

    def bring_forward(self, text: OpenText) -> None:
        self.setCurrentIndex(self.texts.index(text))

    def focus_text(self) -> None:
        if view := self.currentWidget():
            view.setFocus()

    def copy(self, text: OpenText) -> None:
        """The selection, in the spelling that is on show."""
        if text.selection:
            QGuiApplication.clipboard().setText(self.views[self.texts.index(text)].reading(text.selected))

    def read_from_here(self, text: OpenText) -> None:
        """In an ordinary text box, which a screen reader can go through by letter, line or paragraph."""
        if text.selection and isinstance(view := self.currentWidget(), TextView):
            start = int(text.opened.paragraphs[view.galley.at_offset(text.span(text.selection).start), 0])
            box = QPlainTextEdit(view.reading(Span(start, start + _MOST_READ)), readOnly=True, tabChangesFocus=True)
            box.setTextInteractionFlags(box.textInteractionFlags() | Qt.TextInteractionFlag.TextSelectableByKeyboard)
            box.setAccessibleName(text.name)
            box.setFont(self.reading_font)
            present(self, text.name, box, 720, 560)

    def restyle(self, mode: Mode | None = None) -> None:
        self.mode = mode or self.mode
        for view in self.views:
            view.restyle(self.mode, self.reading_font)

    def _switch(self) -> None:
        text = view.text if isinstance(view := self.currentWidget(), TextView) else None
        if self.current.text and self.current.text.revision:
            self._behind.update(one for one in self.texts if one is not self.current.text)  # it may have taught them
        self.histories.setActiveStack(text.history if text else None)  # type: ignore[arg-type]
        self.current.follow(text)
        self._catch_up()
        self.titles_changed.emit()
        self.focus_text()

    def _reassess(self) -> None:
        self._behind.update(self.texts)
        self._catch_up()

    def _catch_up(self) -> None:
        if (text := self.current.text) and text in self._behind:
            self._behind.remove(text)
            text.assess()

    def _resend(self) -> None:
        for text in self.texts:
            text.resend()

    def _retitle(self) -> None:
        for place, text in enumerate(self.texts):
            self.setTabText(place, literal(text.name) + (" •" if text.modified else ""))
            self.setTabToolTip(place, tooltip(str(text.path or text.name)))
        self.titles_changed.emit()
