"""The current word: its candidates, the reasons for each, and a field for the user's own form."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from vard.gui.background.workbench import Workbench
from vard.gui.edition.forms import brief
from vard.gui.interactive.candidate_list import CandidateList
from vard.gui.interactive.choices import Choices
from vard.gui.interactive.concordance import Concordance
from vard.gui.interactive.current import CurrentText
from vard.gui.interactive.elsewhere import Elsewhere
from vard.gui.interactive.standing import remarks, sign_standing, standing
from vard.gui.interactive.word_actions import WordActions
from vard.gui.session import Session
from vard.gui.theme import serif
from vard.gui.widgets import button, check_box, column, delay, field, label, menu_button, row, tooltip
from vard.gui.workers import Latest, Reply
from vard.text.annotation import Token
from vard.text.decisions import Kind
from vard.wording import counted

Key = Qt.Key
_PAUSE = 150  # milliseconds


class WordPanel(QWidget):
    finished_typing = Signal()
    explained = Signal(str, object)  # a candidate, and its Explanation if it has one

    def __init__(
        self, session: Session, current: CurrentText, choices: Choices, actions: WordActions, lines: Concordance
    ) -> None:
        super().__init__()
        self._session, self._current, self._choices, self._actions = session, current, choices, actions
        self._lines = lines
        self.word, self.standing = label(), label(role="faint", wrap=True)
        self.word.setFont(serif(self.font().pointSizeF() * 2.4))
        self.word.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.word.setFixedHeight(round(self.word.fontMetrics().height() * 1.2))
        self.grammar = label(role="faint")
        self.grammar.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._annotate = Latest(self._request_annotation, self._receive_annotation)
        # The candidates come first, and someone who is moving quickly needs no tags.
        self._pause = delay(self, _PAUSE, self._annotate)
        self.remarks = label(wrap=True)
        self.remarks.hide()
        self.candidates = CandidateList()
        self.form = field("Or type your own form")
        self.form.installEventFilter(self)
        self.form.textEdited.connect(self._typed)
        self._complete = Latest(self._request_completions, self._receive_completions)
        self.accept = button("Accept", lambda: self._accept(False), "primary", "Enter")
        self.accept_all = button("Accept All", lambda: self._accept(True), tip="Ctrl+Enter")
        self.keep = button("Keep", lambda: actions.keep(False), tip="Space")
        self.only_here = check_box("This instance only (Ctrl+I)")
        self.only_here.setToolTip("The profile will not learn from this word's decision")
        self.only_here.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.only_here.clicked.connect(lambda: actions.only_here.trigger())
        self.addAction(actions.only_here)  # so that its key works while a form is typed
        more = menu_button("More…", actions.menu)
        self.why, self.reasons = label(role="heading", wrap=True), label(role="faint", wrap=True)
        self.reasons.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 2)
        self.reasons.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.elsewhere = Elsewhere(current)
        buttons = row(self.accept, self.accept_all, self.keep, more, spacing=4)
        parts = (
            self.word,
            self.standing,
            self.grammar,
            self.remarks,
            2,
            self.candidates,
            self.form,
            self.only_here,
            buttons,
            8,
        )
        self.setLayout(
            column(*parts, self.why, self.reasons, self.elsewhere, margin=12, spacing=5, grow=self.candidates)
        )

        self.candidates.currentRowChanged.connect(self._explain)
        self.candidates.itemDoubleClicked.connect(lambda: self._accept(False))
        self.candidates.itemClicked.connect(self._take_completion)
        current.moved.connect(self._show_word)
        current.moved.connect(self._stop_typing)
        current.changed.connect(self._show_word)
        current.restyled.connect(self._show_word)
        current.moved.connect(self.grammar.clear)
        for signal in (current.moved, current.assessed):
            signal.connect(self._pause.start)
        lines.served_changed.connect(self._show_word)
        choices.changed.connect(self._show_choices)
        choices.explained.connect(self._explain)
        self._show_word()

    def showEvent(self, _event: QShowEvent) -> None:
        """Leaves room for a count on the buttons, which would widen the panel and lay the text out again."""
        for one, widest in ((self.accept, "Accept 9"), (self.keep, "Keep 9")):
            one.setText(widest)
            one.setMinimumWidth(one.sizeHint().width())
        self._show_word()

    def _show_word(self) -> None:
        text = self._current.with_words
        self.setEnabled(text is not None)
        if text is None:
            self.word.clear()
            self.standing.setText("This text has no words.")
            return
        run = text.selection
        self.word.setText(" ".join(map(text.words.form, run[:6])))
        instances = len(text.instances(text.current))
        said = counted(len(run), "word") + " selected" if text.anchor != text.current else standing(text, text.current)
        self.standing.setText(f"{said[:1].upper()}{said[1:]} · {counted(instances, 'instance')}")
        emended = own if (own := text.own_decision) and own.kind is Kind.EMENDATION else None
        if text.is_on_sign or emended:
            self.word.setText(brief(text.document.text[slice(*(emended[:2] if emended else text.selected))]))
            said = sign_standing(text, text.selected)
            self.standing.setText(f"{said[:1].upper()}{said[1:]}")
        self.elsewhere.setVisible(not text.is_on_sign)
        self.remarks.setText("\n".join(brief(one, 120) for one in remarks(text, text.selected)[:3]))
        self.remarks.setVisible(bool(self.remarks.text()))
        only_here = text.is_for_this_instance
        for one in (self.only_here, self._actions.only_here):
            one.setChecked(only_here)
        self.accept_all.setEnabled(not (text.only_here or text.is_on_sign))
        self.keep.setEnabled(not text.is_on_sign)
        self.only_here.setEnabled(not (text.is_on_sign or emended))
        group = 1 if only_here or text.own_decision else len({text.current, *self._lines.served().tolist()})
        self.accept.setText(f"Accept {group:,}" if group > 1 else "Emend" if text.is_on_sign else "Accept")
        self.keep.setText(f"Keep {group:,}" if group > 1 else "Keep")

    def _request_annotation(self) -> Reply[Token | None] | None:
        text = self._current.with_words
        if not (text and text.assessment) or text.is_on_sign:
            return None
        return self._session.ask(Workbench.annotation, text.number, text.current)

    def _receive_annotation(self, token: Token | None) -> None:
        if token and not (self._annotate.outdated or self._pause.isActive()):
            words = " + ".join(f"{word.lemma}, {word.upos}" for word in token.words)
            tag = f"{token.xpos}, " * bool(token.xpos)
            self.grammar.setText(f"Lemma {words} ({tag}{token.confidence:.0f}%)")

    def _show_choices(self) -> None:
        if not self.form.text():
            chosen = self.candidates.currentItem().text() if self.candidates.currentRow() > 0 else None
            moderns = [choice.modern for choice in self._choices.listed]
            self.candidates.show_choices(self._choices.listed)
            if chosen in moderns:
                self.candidates.setCurrentRow(moderns.index(chosen))
            self._explain()

    def _explain(self) -> None:
        if self.form.text():
            return
        listed, place = self._choices.listed, self.candidates.currentRow()
        choice = listed[place] if 0 <= place < len(listed) else None
        explanation = self._choices.explanations.get(choice.modern) if choice else None
        self.why.setText(f"Why “{choice.modern}”" if choice else "")
        is_respelling = choice is not None and choice.kind is not None and len(choice.words) == 1
        self.explained.emit(choice.modern if choice else "", explanation if is_respelling else None)
        reasons = []
        if explanation and choice:
            listed_as = f"Dictionary frequency {explanation.frequency:,}."
            reasons = [listed_as if explanation.frequency else "" if " " in choice.modern else "Not in the dictionary."]
            if explanation.rules and is_respelling:
                reasons.append(f"Rules: {explanation.route}.")
        self.reasons.setText(" ".join(reasons).strip())
        self.reasons.setToolTip(tooltip(self.reasons.text()))

    def begin_typing(self, letters: str) -> None:
        self.form.setText(letters)
        self.form.setFocus()
        self.form.end(False)
        self._typed()

    def _typed(self) -> None:
        if self.form.text():
            self.candidates.clear()
            self.explained.emit("", None)
            self.why.setText("Your own form")
            self._complete()
        else:
            self._show_choices()

    def _request_completions(self) -> Reply[tuple[list[str], bool]]:
        return self._session.ask(Workbench.complete, self.form.text())

    def _receive_completions(self, answer: tuple[list[str], bool]) -> None:
        if self.form.text() and not self._complete.outdated:
            self.candidates.show_completions(answer[0])
            added = ", but accepting it will add it" if self._session.preferences.switches.add_normalisations else ""
            self.reasons.setText("In the dictionary." if answer[1] else f"Not in the dictionary{added}.")

    def _take_completion(self) -> None:
        if (typed := self.form.text()) and (item := self.candidates.currentItem()):
            self.form.setText(item.text().capitalize() if typed[0].isupper() else item.text())

    def _accept(self, everywhere: bool) -> None:
        if modern := " ".join(self.form.text().split()):
            self._actions.type_in(modern, everywhere)
        else:
            self._actions.choose(max(self.candidates.currentRow(), 0), everywhere)

    def _stop_typing(self) -> None:
        self.candidates.setCurrentRow(0)
        if self.form.text():
            self.form.clear()
            self.candidates.clear()
            self._show_choices()
        if self.form.hasFocus():
            self.finished_typing.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() in (Key.Key_Return, Key.Key_Enter):
            self._accept(
                bool(event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier))
            )
        elif event.key() == Key.Key_Escape:
            self._stop_typing()
        elif event.key() in (Key.Key_Down, Key.Key_Up) or (event.key() == Key.Key_Tab and self.form.text()):
            place = self.candidates.currentRow() + (-1 if event.key() == Key.Key_Up else 1)
            self.candidates.setCurrentRow(place % max(self.candidates.count(), 1))
            self._take_completion()
        else:
            return False
        return True
