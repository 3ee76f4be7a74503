"""The text's notes and queries: writing them, and a list that leads to each."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence, QShowEvent
from PySide6.QtWidgets import QWidget

from vard.gui.edition.forms import NoteForm, brief
from vard.gui.interactive.current import CurrentText
from vard.gui.interactive.open_text import OpenText
from vard.gui.tables import Column, RecordTable
from vard.gui.widgets import STRETCH, button, column, key_in, row
from vard.text.regions import Comment, Span

_EMPTY = "No notes or queries yet. Select a word, and choose Word ▸ Note (Ctrl+M)."


class Notes(QWidget):
    wanted = Signal()
    dismissed = Signal()

    def __init__(self, current: CurrentText) -> None:
        super().__init__()
        self._current = current
        self._listed: list[Comment] = []
        columns: list[Column[Comment]] = [
            Column("On", self._quoted, width=18),
            Column("Kind", lambda one: "query" if one.is_query else "note", width=6),
            Column("Note", lambda one: " ".join(one.text.split())),
            Column("By", lambda one: one.author, width=6),
        ]
        self.table = RecordTable.of(columns, _EMPTY)
        self.table.setAccessibleName("Notes and queries")
        self.table.on_selection(self._go_to_selected)
        self.table.clicked.connect(self._go_to_selected)
        self.table.on_activated(self._edit)
        key_in(self.table, QKeySequence.StandardKey.Delete, self._delete)
        self.add = button("Add…", lambda: self.write(is_query=False, afresh=True))
        self.edit = button("Edit…", lambda: self._edit(self.table.selected()[0]))
        self.delete = button("Delete", self._delete)
        buttons = row(self.add, self.edit, self.delete, STRETCH, button("Hide", self.dismissed.emit, "quiet"))
        self.setLayout(column(buttons, self.table, margin=6, spacing=4))
        current.changed.connect(self._refresh)
        self._go_to_selected()

    def showEvent(self, _event: QShowEvent) -> None:
        self._refresh()

    def _quoted(self, comment: Comment) -> str:
        return brief(text.document.text[comment.start : comment.end]) if (text := self._current.text) else ""

    def _refresh(self) -> None:
        comments = text.document.comments if (text := self._current.text) else []
        if self.isVisible() and comments != self._listed:
            self._listed = comments
            self.table.rows.show(comments)

    def _go_to_selected(self) -> None:
        selected = self.table.selected()
        self.edit.setEnabled(len(selected) == 1)
        self.delete.setEnabled(bool(selected))
        if len(selected) == 1 and (text := self._current.with_words):
            text.select_span(Span(*selected[0][:2]))

    def write(self, *, is_query: bool, afresh: bool = False) -> None:
        """On the selection. If it has one of this kind already, that is taken up."""
        if text := self._current.with_words:
            there = [one for one in text.comments_on(text.selected) if one.is_query == is_query and not afresh]
            self._edit(there[0] if there else Comment(*text.selected, "", is_query, _author(text)))

    def _edit(self, comment: Comment) -> None:
        """To empty a note is to delete it."""
        if (text := self._current.text) and (form := NoteForm(self.window(), self._quoted(comment), comment)).ask():
            text.do("the note", text.editor.commenting([comment], [form.comment] if form.comment.text else []))
            if len(text.document.comments) == 1 and not comment.text:
                self.wanted.emit()

    def _delete(self) -> None:
        if text := self._current.text:
            text.do("deleting the note", text.editor.commenting(self.table.selected()))


def _author(text: OpenText) -> str:
    return text.session.settings.markup.annotator
