"""The house style, as plain choices."""

from collections.abc import Mapping

from PySide6.QtWidgets import QComboBox, QWidget

from vard.engine.settings import Ampersand, Capitals
from vard.errors import VardError
from vard.gui.background.styling import styles_offered
from vard.gui.profile.list_editor import Field
from vard.gui.profile.setting_lists import SettingEditor, SettingList, changed
from vard.gui.session import Session
from vard.gui.widgets import STRETCH, column, combo_box, form, label, row
from vard.profile.tables import Row

_SPELLINGS = {"british": "British: honour, centre, realise", "american": "American: honor, center, realize"}
_CHOICES: dict[str, Mapping[str, str]] = {
    "spelling": {"": "As each word was decided"},
    "capitals": {
        Capitals.KEEP: "As in the source: my Horse is at london",
        Capitals.MODERN: "Modern: My horse is at London",
    },
    "ampersand": {Ampersand.KEEP: "Keep: bread & wine, &c.", Ampersand.EXPAND: "Spell out: bread and wine, etc."},
}


def _check(pair: Row) -> None:
    if pair[0] == pair[1]:
        raise VardError("that would change nothing")


_PREFERRED = SettingList(
    "",
    "style",
    [Field("Modern word", "jail"), Field("Your form", "gaol")],
    lambda style: list(style.preferred.items()),
    lambda rows: {"preferred": {pair[0]: pair[1] for pair in rows}},
    _check,
)


class StylePage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.boxes = {name: combo_box(name.capitalize(), []) for name in _CHOICES}
        for name, box in self.boxes.items():
            box.setMinimumContentsLength(40)
            box.activated.connect(lambda _, name=name: self._choose(name))
        self._no_tagger = label("Modern capitals need parts of speech, and this profile has no tagger.", "faint")
        self.preferred = SettingEditor(session, _PREFERRED)
        choices = form(*((name.capitalize(), row(box, STRETCH)) for name, box in self.boxes.items()))
        about = label("Your own form of a modern word. It holds whichever old spelling led to it.", "faint", wrap=True)
        self.setLayout(
            column(
                choices,
                self._no_tagger,
                8,
                label("Preferred forms", "heading"),
                about,
                self.preferred,
                grow=self.preferred,
            )
        )
        session.answers_changed.connect(self._refresh)
        self._show(([], True))
        self._refresh()

    def _refresh(self) -> None:
        self._session.ask(styles_offered).then(self._show)

    def _show(self, answer: tuple[list[str], bool]) -> None:
        spellings, has_tagger = answer
        self.boxes["capitals"].setEnabled(has_tagger or self._session.settings.style.capitals is Capitals.MODERN)
        self._no_tagger.setVisible(not has_tagger)
        offered = {"spelling": {one: _SPELLINGS.get(one, one.capitalize()) for one in spellings}}
        for name, box in self.boxes.items():
            chosen = getattr(self._session.settings.style, name)
            _fill(box, {**_CHOICES[name], **offered.get(name, {})}, chosen)

    def _choose(self, name: str) -> None:
        settings = self._session.settings
        value = type(getattr(settings.style, name))(self.boxes[name].currentData())
        self._session.change_settings(changed(settings, "style", **{name: value}))


def _fill(box: QComboBox, names: Mapping[str, str], chosen: str) -> None:
    if [box.itemData(place) for place in range(box.count())] != list(names):
        box.clear()
        for value, name in names.items():
            box.addItem(name, str(value))
    box.setCurrentIndex(box.findData(str(chosen)))
