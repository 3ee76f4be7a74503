"""The usual patterns for what is never normalised, as plain choices."""

from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from vard.engine.settings import ROMAN_NUMERAL
from vard.gui.profile.setting_lists import changed
from vard.gui.session import Session
from vard.gui.widgets import STRETCH, check_box, column, label
from vard.text.tokeniser import IGNORE_PATTERNS


class _Choice(NamedTuple):
    title: str
    example: str
    pattern: str
    section: str = "words"
    setting: str = "ignore"


_ANGLES, _COMMENTS, _BRACES = IGNORE_PATTERNS
_CHOICES = [
    _Choice("Roman numerals", "the xij of March", ROMAN_NUMERAL, "engine", "never_variant"),
    _Choice("Anything in angle brackets", "<P 12>", _ANGLES),
    _Choice("Anything in curly brackets", "{torn at the edge}", _BRACES),
    _Choice("Comments between [^ and ^]", "[^a later hand^]", _COMMENTS),
    _Choice("Anything in square brackets", "[endorsed by the clerk], but also th[e]", r"\[[^\[\]\r\n]{0,300}\]"),
    _Choice("Anything in round brackets", "(see the next letter), but also p(ar)ishe", r"\([^()\r\n]{0,300}\)"),
]


class LeaveAlonePage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.boxes = {choice: check_box(choice.title) for choice in _CHOICES}
        entries = [column(box, label(one.example, "faint"), spacing=2) for one, box in self.boxes.items()]
        self.setLayout(column(*entries, STRETCH, spacing=12))
        for choice, box in self.boxes.items():
            box.clicked.connect(partial(self._set, choice))
        session.answers_changed.connect(self._refresh)
        self._refresh()

    def _patterns(self, choice: _Choice) -> tuple[str, ...]:
        return tuple(getattr(getattr(self._session.settings, choice.section), choice.setting))

    def _refresh(self) -> None:
        for choice, box in self.boxes.items():
            box.setChecked(choice.pattern in self._patterns(choice))

    def _set(self, choice: _Choice, *_: object) -> None:
        others = tuple(pattern for pattern in self._patterns(choice) if pattern != choice.pattern)
        patterns = (*others, choice.pattern) if self.boxes[choice].isChecked() else others
        self._session.change_settings(changed(self._session.settings, choice.section, **{choice.setting: patterns}))
