"""The small dialogs in which an editor types."""

from PySide6.QtGui import QFocusEvent, QFont, QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QLineEdit, QPlainTextEdit, QWidget

from vard.gui.theme import serif
from vard.gui.widgets import STRETCH, Item, button, check_box, column, label, row
from vard.text.regions import Comment

LINE_BREAK = "↵"


class Form(QDialog):
    def lay_out(self, title: str, verb: str, *items: Item, aside: Item = 0, width: int = 560) -> None:
        self.setWindowTitle(title)
        self.confirm = button(verb, self.accept, "primary", "Ctrl+Enter")
        self.confirm.setDefault(True)
        QShortcut(QKeySequence("Ctrl+Return"), self, self.confirm.click)
        self.setLayout(column(*items, row(aside, STRETCH, button("Cancel", self.reject), self.confirm), margin=16))
        self.setMinimumWidth(width)

    def ask(self) -> bool:
        """Says whether the user confirmed."""
        accepted = bool(self.exec())
        self.deleteLater()
        return accepted

    @property
    def reading_font(self) -> QFont:
        return serif(self.font().pointSizeF() * 1.5)


def brief(text: str, most: int = 80) -> str:
    line = " ".join(text[: 4 * most].split())
    return line if len(line) <= most else f"{line[: most - 1]}…"


class _ContinuedField(QLineEdit):
    def focusInEvent(self, event: QFocusEvent) -> None:
        """A dialog selects all of its first field, so the next key would replace what the first one began."""
        super().focusInEvent(event)
        self.deselect()


class EmendForm(Form):
    def __init__(self, parent: QWidget, original: str, typed: str, around: tuple[str, str]) -> None:
        super().__init__(parent)
        self._around, self._newline = around, "\r\n" if "\r\n" in original else "\n"
        self.outcome = label(role="faint", wrap=True)
        self.field = _ContinuedField(placeholderText="Leave this empty to delete")
        self.field.textChanged.connect(self._show_outcome)
        self.field.setAccessibleName("Should read")
        self.field.setFont(self.reading_font)
        self.field.setText(typed.replace(self._newline, LINE_BREAK))
        said = label(f"The source has “{brief(original)}”. Change it, or add to it, as it should read:", wrap=True)
        self.lay_out("Emend", "Emend", said, self.field, self.outcome, 6, aside=button("Delete It", self._delete))
        self.field.setFocus()
        self._show_outcome()

    @property
    def typed(self) -> str:
        return self.field.text().replace(LINE_BREAK, self._newline)

    def _show_outcome(self) -> None:
        self.outcome.setText(f"…{brief(self.typed.join(self._around), 200)}…")

    def _delete(self) -> None:
        self.field.clear()
        self.accept()


class NoteForm(Form):
    def __init__(self, parent: QWidget, quoted: str, comment: Comment) -> None:
        super().__init__(parent)
        self._comment = comment
        self.box = QPlainTextEdit(comment.text, tabChangesFocus=True)
        self.box.setAccessibleName("Note")
        self.box.moveCursor(self.box.textCursor().MoveOperation.End)
        self.is_query = check_box("This is a query, still to be settled", comment.is_query)
        title = "Query" if comment.is_query else "Note"
        self.lay_out(title, "Save", label(f"On “{brief(quoted)}”", wrap=True), self.box, aside=self.is_query)
        self.box.setFocus()

    @property
    def comment(self) -> Comment:
        return self._comment._replace(text=self.box.toPlainText().strip(), is_query=self.is_query.isChecked())
