"""The pattern by which a text is cut into words, tried as it is typed."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from vard.errors import VardError
from vard.gui.profile.setting_lists import changed
from vard.gui.session import Session
from vard.gui.widgets import STRETCH, button, column, field, form, label, row, styled
from vard.text.tokeniser import WORD_PATTERN, tokenise


class WordPatternPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.pattern = field("A regular expression that matches one word", self._try)
        self.trial = field("Some text to try the pattern on", self._try)
        self.outcome = label(wrap=True)
        self.use = button("Use This Pattern", self._set_pattern)
        usual = button("The Usual Pattern", lambda: self.pattern.setText(WORD_PATTERN), "quiet")
        rows = form(
            ("Word pattern", self.pattern),
            ("Try it on", self.trial),
            ("Words found", self.outcome),
            ("", row(self.use, usual, STRETCH)),
        )
        self.setLayout(column(rows, STRETCH))
        self._shown = ""
        session.answers_changed.connect(self._refresh)
        self._refresh()
        self.trial.setText("'Tis the kinges sonne-in-lawe, w^t xij horsses")

    def _refresh(self) -> None:
        if self._shown != self._session.settings.words.pattern:
            self._shown = self._session.settings.words.pattern
            self.pattern.setText(self._shown)
            self.pattern.home(False)
        self._try()

    def _try(self) -> None:
        settings = self._session.settings.words
        try:
            words = tokenise(self.trial.text(), replace(settings, pattern=self.pattern.text()))
        except VardError as error:
            styled(self.outcome, "error").setText(str(error).replace(f"the pattern {self.pattern.text()}", "This"))
            self.use.setEnabled(False)
        else:
            styled(self.outcome, "").setText("  |  ".join(map(words.form, range(len(words)))) or "None")
            self.use.setEnabled(self.pattern.text() not in (settings.pattern, ""))

    def _set_pattern(self) -> None:
        self._session.change_settings(changed(self._session.settings, "words", pattern=self.pattern.text()))
