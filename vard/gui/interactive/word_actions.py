"""The Word menu, whose keys work while the text has the focus."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QDialogButtonBox, QMenu, QWidget

from vard.gui.edition import emender, emending
from vard.gui.interactive import passages
from vard.gui.interactive.choices import Choices
from vard.gui.interactive.current import CurrentText
from vard.gui.interactive.decider import Decider
from vard.gui.interactive.instances import Listing
from vard.gui.interactive.open_text import OpenText
from vard.gui.interactive.route import Route
from vard.gui.session import Session
from vard.gui.widgets import action, column, fill, label, literal
from vard.pipeline.pipeline import MOST_CANDIDATES

_SIGNS = '.,;:!?()[]"“”&/–—'
_LANGUAGES = ("Latin", "French", "Greek", "Italian", "Spanish", "Dutch", "German", "Hebrew", "Welsh")


class WordActions(QObject):
    note_wanted = Signal(bool)  # whether it is a query

    def __init__(
        self,
        session: Session,
        current: CurrentText,
        choices: Choices,
        route: Route,
        listing: Listing,
        keyboard: QWidget,
    ) -> None:
        """`keyboard` is the widget within which the keys work."""
        super().__init__(keyboard)
        self._session, self._current, self._choices, self._route = session, current, choices, route
        self._listing, self._keyboard, self._language = listing, keyboard, _LANGUAGES[0]
        self.begin_typing: Callable[[str], None] = lambda _: None
        make, decide = self._action, self._decide
        for place in range(MOST_CANDIDATES):
            make("", partial(self.choose, place, False), f"{place + 1}")
            make("", partial(self.choose, place, True), f"Ctrl+{place + 1}")
        self.only_here = make("This &Instance Only", lambda: decide(Decider.toggle_scope), "Ctrl+I")
        self.only_here.setCheckable(True)
        self._on_word = [
            make("&Keep as It Is", partial(self.keep, False), "Space", "0"),
            make("Keep All Instances", partial(self.keep, True), "Shift+Space", "Ctrl+0"),
            make("&Type a Form", self.edit_form, "F2"),
            self.only_here,
            None,
            make("&Emend…", self.emend, "Ctrl+E"),
            make("&Delete from the Reading Text", partial(self._on_text, emender.delete), "Ctrl+Del"),
            make("&Note…", lambda: self.note_wanted.emit(False), "Ctrl+M"),
            make("&Query…", lambda: self.note_wanted.emit(True), "Ctrl+Shift+M"),
            None,
            make("&Revert", self._revert, "Backspace", "Del"),
            make(
                "Revert All Instances", lambda: decide(lambda it: it.revert(True)), "Ctrl+Backspace", "Shift+Backspace"
            ),
            make("Mark as &Variant", lambda: decide(lambda it: it.mark_variant(False)), "Ctrl+D"),
            make("Mark All Instances as Variants", lambda: decide(lambda it: it.mark_variant(True)), "Ctrl+Shift+D"),
            None,
            make("&Join", lambda: decide(lambda it: it.join(False)), "Ctrl+J"),
            make("Join All Instances", lambda: decide(lambda it: it.join(True)), "Ctrl+Shift+J"),
            make("&Split", self._split, "Ctrl+K"),
            None,
            make("Mark as &Foreign…", self._mark_foreign, "Ctrl+L"),
            make(
                "Mark as Not Foreign",
                partial(self._on_text, passages.unmark_foreign),
                "Ctrl+Shift+L",
            ),
            make(
                "Mark as Revie&wed, or Not",
                self._toggle_reviewed,
                "Ctrl+R",
            ),
            make("Mark as Reviewed up to Here", self._review_to_here, "Ctrl+Shift+R"),
        ]
        accepting = [
            make("&Accept the Top Candidate", partial(self.choose, 0, False), "Return", "Enter"),
            make(
                "Accept for All Instances", partial(self.choose, 0, True), "Ctrl+Return", "Ctrl+Enter", "Shift+Return"
            ),
        ]
        self.menu = fill(QMenu("&Word", keyboard), [*accepting, *self._on_word])
        self.moves = [
            make("&Next Word to Decide", partial(route.skip, 1), "Tab"),
            make("&Previous Word to Decide", partial(route.skip, -1), "Shift+Tab"),
            make("Next &Instance", partial(route.to_instance, 1), "F4"),
            make("Previous Instance", partial(route.to_instance, -1), "Shift+F4"),
            make("Next Word or &Sign", partial(self._step, 1, False), "Alt+Right"),
            make("Previous Word or Sign", partial(self._step, -1, False), "Alt+Left"),
            make("Select to the Next Word or Sign", partial(self._step, 1, True), "Alt+Shift+Right"),
            make("Select to the Previous Word or Sign", partial(self._step, -1, True), "Alt+Shift+Left"),
        ]
        for move in self.moves:
            move.setAutoRepeat(True)

    def _action(self, text: str, triggered: Callable[[], object], *keys: str) -> QAction:
        made = action(self, text, triggered, *keys)
        made.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        made.setAutoRepeat(False)  # a key that is held down must not decide words faster than they can be read
        self._keyboard.addAction(made)
        return made

    def _on_text(self, act: Callable[[OpenText], object]) -> None:
        if text := self._current.with_words:
            act(text)

    def _decide(self, act: Callable[[Decider], object], *, advance: bool = False) -> None:
        if not (text := self._current.with_words):
            return
        if text.is_on_sign:
            self._session.tell("That is for words. To change a sign or number, type over it or choose Word ▸ Emend.")
        elif act(Decider(text, self._listing)) is not False and advance:
            self._route.advance()

    def _step(self, step: int, extend: bool) -> None:
        if text := self._current.with_words:
            here, ends = text.ends[1] if text.ends else text.selected, text.document.tokens.ends
            before = ends[max(int(ends.searchsorted(here.start, "right")) - 1, 0)] - 1
            text.select_token(here.end if step > 0 else int(before), extend=extend)

    def emend(self, letters: str = "") -> None:
        self._on_text(lambda text: emender.ask_and_emend(self._keyboard, text, letters))

    def take_typing(self, letters: str) -> None:
        """Letters begin a word's own form. A sign, or anything on a sign or an emendation, begins an emendation."""
        if (text := self._current.with_words) and (emender.is_wanted(text) or letters[0] in _SIGNS):
            self.emend(letters)
        else:
            self.begin_typing(letters)

    def _revert(self) -> None:
        if (text := self._current.with_words) and not emender.take_back(text):
            self._decide(lambda it: it.revert(False))

    def choose(self, place: int, everywhere: bool) -> None:
        if (text := self._current.with_words) and text.is_on_sign:
            self.emend()
        elif place < len(self._choices.listed):
            self._decide(lambda it: it.choose(self._choices.listed[place], everywhere), advance=True)

    def keep(self, everywhere: bool) -> None:
        self._decide(lambda it: it.keep(everywhere), advance=True)

    def type_in(self, modern: str, everywhere: bool) -> None:
        if (text := self._current.with_words) and text.stretch:
            emending.emend(text, text.stretch, modern)
        else:
            self._decide(lambda it: it.type_in(modern, everywhere), advance=True)

    def edit_form(self) -> None:
        if (text := self._current.with_words) and emender.is_wanted(text):
            self.emend()
        elif text:
            decision = text.editor.decision_on(text.current)
            original = text.document.text[slice(*text.span(text.selection))]
            self.begin_typing(decision.modern if decision else " ".join(original.split()))

    def _split(self) -> None:
        self.edit_form()
        self._session.tell("Put a space where the word divides, and press Enter.")

    def _toggle_reviewed(self) -> None:
        self._on_text(partial(passages.toggle_reviewed, self._keyboard))

    def _review_to_here(self) -> None:
        if text := self._current.with_words:
            passages.mark_reviewed(self._keyboard, text, range(text.selection.stop))

    def _mark_foreign(self) -> None:
        if not (text := self._current.with_words):
            return
        settings = self._session.settings
        processed = settings.engine.processed_languages
        languages = [self._language, *(one.language for one in text.document.foreign), *processed, *_LANGUAGES]
        dialog = _LanguageDialog(self._keyboard, list(dict.fromkeys(languages)), processed)
        if dialog.exec() and (language := dialog.language.currentText().strip()):
            self._language = language
            if dialog.process.isChecked() != (language in processed):
                engine = replace(settings.engine, processed_languages=tuple(sorted({*processed} ^ {language})))
                self._session.change_settings(replace(settings, engine=engine))
            passages.mark_foreign(text, language)
            self._route.advance()
        dialog.deleteLater()

    def show_menu(self, place: QPoint) -> None:
        """The candidates and the other actions, at a point on the screen."""
        menu = QMenu(self._keyboard)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        everywhere = QMenu("All Instances", menu)
        for choice in self._choices.listed:
            name = f"{literal(choice.modern)}\t{choice.confidence:.0f}%"
            for one, to_all in ((menu, False), (everywhere, True)):
                choose = partial(Decider.choose, choice=choice, everywhere=to_all)
                one.addAction(action(menu, name, partial(self._decide, choose, advance=True)))
        everywhere.setEnabled(bool(self._choices.listed))
        fill(menu, [everywhere, None, *self._on_word]).popup(place)


class _LanguageDialog(QDialog):
    def __init__(self, parent: QWidget, languages: list[str], processed: tuple[str, ...]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Mark as Foreign")
        self.language = QComboBox(editable=True)
        self.process = QCheckBox("Normalise passages in this language too")
        self.language.currentTextChanged.connect(lambda name: self.process.setChecked(name in processed))
        self.language.addItems(languages)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.setLayout(column(label("The selected words are in:"), self.language, self.process, buttons, margin=16))
