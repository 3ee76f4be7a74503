"""Questions and file choosers."""

from pathlib import Path

from PySide6.QtCore import QDir, QMimeData, Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QMessageBox, QPlainTextEdit, QWidget

from vard.formats.table import READERS
from vard.gui.preferences import Preferences
from vard.gui.widgets import STRETCH, button, column, row, styled

SUFFIXES = (".txt", ".sgm", ".sgml", ".gz", *(suffix for reader in READERS for suffix in reader.suffixes))
TEXTS = f"Texts ({' '.join(f'*{suffix}' for suffix in dict.fromkeys(SUFFIXES))});;All files (*)"


def ask(parent: QWidget, question: str, *answers: str, cancel: str = "Cancel", wary: bool = False) -> str | None:
    """The answer that the user chose, or None. Enter gives the first, or if `wary` cancels."""
    box = QMessageBox(QMessageBox.Icon.NoIcon, "vard", question, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    roles = [QMessageBox.ButtonRole.AcceptRole] + [QMessageBox.ButtonRole.DestructiveRole] * len(answers)
    buttons = {answer: box.addButton(answer, role) for answer, role in zip(answers, roles, strict=False)}
    box.setEscapeButton(escape := box.addButton(cancel, QMessageBox.ButtonRole.RejectRole))
    if answers:
        box.setDefaultButton(styled(escape if wary else buttons[answers[0]], "primary"))
    box.exec()
    box.deleteLater()
    return next((answer for answer, one in buttons.items() if one is box.clickedButton()), None)


def confirm(parent: QWidget, question: str, answer: str) -> bool:
    """For what a stray key may have begun, and another must not finish."""
    return ask(parent, question, answer, wary=True) is not None


def report(parent: QWidget, title: str, text: str) -> None:
    """Show something too long for the banner, without waiting."""
    view = QPlainTextEdit(readOnly=True, plainText=text)
    present(parent, title, view, 620, 420)


def present(parent: QWidget, title: str, contents: QWidget, width: int, height: int) -> None:
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setLayout(column(contents, row(STRETCH, button("Close", dialog.close)), margin=12))
    dialog.resize(width, height)
    dialog.show()


def paths_in(contents: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in contents.urls() if url.isLocalFile()]


class Chooser:
    """File dialogs that start where the last one ended."""

    def __init__(self, parent: QWidget, preferences: Preferences) -> None:
        self._parent, self._preferences = parent, preferences

    def files(self, title: str, kinds: str = TEXTS) -> list[Path]:
        names, _ = QFileDialog.getOpenFileNames(self._parent, title, self._preferences.folder, kinds)
        return [path for name in names if (path := self._noted(name))]

    def folder(self, title: str) -> Path | None:
        return self._noted(QFileDialog.getExistingDirectory(self._parent, title, self._preferences.folder))

    def folders(self, title: str) -> list[Path]:
        return [folder] if (folder := self.folder(title)) else []

    def new_name(self, title: str, suggestion: Path) -> Path | None:
        """The dialog asks before a file is replaced."""
        start = Path(self._preferences.folder or QDir.homePath()) / suggestion
        return self._noted(QFileDialog.getSaveFileName(self._parent, title, str(start))[0])

    def _noted(self, name: str) -> Path | None:
        if name:
            self._preferences.folder = str(Path(name).parent)
        return Path(name) if name else None
