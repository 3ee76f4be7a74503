"""The settings that are single values."""

import codecs
from dataclasses import replace

from PySide6.QtWidgets import QComboBox, QWidget

from vard.errors import VardError
from vard.gui.interactive.menus import ENCODINGS
from vard.gui.profile.setting_lists import changed
from vard.gui.session import Session
from vard.gui.widgets import STRETCH, button, column, field, form, label, row, styled
from vard.profile.settings import title_of
from vard.text.tokeniser import WORD_PATTERN, tokenise

_DETECT = "detect"


class GeneralPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.annotator = field("Your initials, to sign each decision that you make")
        self.annotator.editingFinished.connect(self._set_markup)
        self.encoding = QComboBox(editable=True)
        self.encoding.addItems([_DETECT, *ENCODINGS])
        self.encoding.activated.connect(self._set_markup)
        self.pattern = field("A regular expression that matches one word", self._try)
        self.trial = field("Some text to try the pattern on", self._try)
        self.outcome = label(wrap=True)
        self.use = button("Use This Pattern", self._set_pattern)
        usual = button("The Usual Pattern", lambda: self.pattern.setText(WORD_PATTERN), "quiet")
        self._base = label(wrap=True)
        rows = form(
            ("Builds on", self._base),
            ("Annotator", self.annotator),
            ("Encoding of files", row(self.encoding, STRETCH)),
            ("Word pattern", self.pattern),
            ("Try it on", self.trial),
            ("Words found", self.outcome),
            ("", row(self.use, usual, STRETCH)),
        )
        self.setLayout(column(rows, STRETCH))
        self._shown = session.settings
        self.trial.setText("'Tis the kinges sonne-in-lawe, w^t xij horsses")
        session.answers_changed.connect(lambda: self._refresh() if self._shown != session.settings else None)
        session.profile_changed.connect(self._show_base)
        self._refresh()
        self._show_base()

    def _show_base(self) -> None:
        base = self._session.profile.base
        self._base.setText(
            f"The bundled {title_of(base)} profile" if base else "Nothing; it knows only what it is taught"
        )

    def _refresh(self) -> None:
        self._shown = settings = self._session.settings
        self.annotator.setText(settings.markup.annotator)
        self.encoding.setCurrentText(settings.markup.encoding or _DETECT)
        self.pattern.setText(settings.words.pattern)
        self.pattern.home(False)
        self._try()

    def _set_markup(self) -> None:
        encoding = self.encoding.currentText().strip().replace(_DETECT, "")
        try:
            codecs.lookup(encoding or "utf-8")
        except LookupError:
            self._session.fail(VardError(f"There is no encoding called {encoding}."))
            encoding = self._session.settings.markup.encoding
        settings = changed(self._session.settings, "markup", annotator=self.annotator.text().strip(), encoding=encoding)
        if settings != self._session.settings:
            self._session.change_settings(settings)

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
