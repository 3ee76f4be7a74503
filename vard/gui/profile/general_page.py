"""The settings that are single values."""

import codecs

from PySide6.QtWidgets import QComboBox, QWidget

from vard.errors import VardError
from vard.gui.interactive.menus import ENCODINGS
from vard.gui.profile.setting_lists import changed
from vard.gui.session import Session
from vard.gui.widgets import STRETCH, column, field, form, label, row
from vard.profile.settings import title_of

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
        self._base = label(wrap=True)
        rows = form(
            ("Builds on", self._base),
            ("Annotator", self.annotator),
            ("Encoding of files", row(self.encoding, STRETCH)),
        )
        self.setLayout(column(rows, STRETCH))
        self._shown = session.settings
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
