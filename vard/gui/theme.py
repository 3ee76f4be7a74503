"""Colours, type and the style sheet, in light and dark."""

from dataclasses import asdict, dataclass
from functools import lru_cache
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from vard.files import resource
from vard.gui.preferences import Theme

_SERIFS = ["Junicode Two Beta", "Junicode", "Charis SIL", "Noto Serif", "Cambria", "Times New Roman"]


@dataclass(frozen=True)
class Colours:
    window: str
    paper: str
    ink: str
    faint: str
    line: str
    hover: str
    accent: str
    on_accent: str
    selection: str
    variant: str
    doubtful: str
    manual: str
    automatic: str
    emended: str
    note: str
    error: str


LIGHT = Colours(
    window="#f3f0ea",
    paper="#fffefb",
    ink="#26221d",
    faint="#6d665b",
    line="#d9d3c7",
    hover="#e8e3d9",
    accent="#8c2f2b",
    on_accent="#ffffff",
    selection="#f1dfd8",
    variant="#c77700",
    doubtful="#8a4bb8",
    manual="#2a7d4a",
    automatic="#2b6cb0",
    emended="#b0306a",
    note="#1f9e9e",
    error="#b3261e",
)
DARK = Colours(
    window="#262523",
    paper="#1c1b1a",
    ink="#e9e4da",
    faint="#a39c8f",
    line="#413e39",
    hover="#363431",
    accent="#e8998a",
    on_accent="#241412",
    selection="#4b332f",
    variant="#e3a944",
    doubtful="#c39af0",
    manual="#6cc78e",
    automatic="#75b0f0",
    emended="#f08fb8",
    note="#5cc8c8",
    error="#ff9188",
)


def colours() -> Colours:
    """Those of the theme in use."""
    return DARK if QGuiApplication.palette().base().color().lightness() < 128 else LIGHT


@lru_cache(maxsize=32)
def tint(colour: str, opacity: float) -> QColor:
    tinted = QColor(colour)
    tinted.setAlphaF(opacity)
    return tinted


def serif(size: float, family: str = "") -> QFont:
    """The reading face. Junicode has the abbreviation signs and old letters of early texts."""
    if not QFontDatabase.hasFamily(_SERIFS[0]):
        for path in resource("fonts").glob("*.otf"):
            QFontDatabase.addApplicationFont(str(path))
    font = QFont([family, *_SERIFS] if family else _SERIFS)
    font.setPointSizeF(size)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # The reader must see the letters of the source: no ligatures, and no thorn swapped for another shape.
    for feature in ("liga", "calt"):
        font.setFeature(QFont.Tag(feature), 0)
    return font


def apply_theme(theme: Theme) -> None:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    system_is_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    chosen = DARK if theme == "dark" or (theme == "system" and system_is_dark) else LIGHT
    icons = resource("icons").as_posix()
    sheet = Template(resource("window.qss").read_text(encoding="utf-8")).substitute(asdict(chosen), icons=icons)
    if sheet != application.styleSheet():
        application.setStyle("Fusion")
        application.setPalette(_palette(chosen))
        application.setStyleSheet(sheet)


def _palette(chosen: Colours) -> QPalette:
    role, palette = QPalette.ColorRole, QPalette(QColor(chosen.window), QColor(chosen.window))
    inks = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText)
    for roles, colour in [
        (inks, chosen.ink),
        ((role.Base, role.ToolTipBase), chosen.paper),
        ((role.AlternateBase,), chosen.window),
        ((role.PlaceholderText,), chosen.faint),
        ((role.Highlight,), chosen.selection),
        ((role.Accent, role.Link), chosen.accent),
    ]:
        for one in roles:
            palette.setColor(one, QColor(colour))
    for one in inks:
        palette.setColor(QPalette.ColorGroup.Disabled, one, tint(chosen.faint, 0.7))
    return palette
