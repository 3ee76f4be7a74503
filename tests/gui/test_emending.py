"""Emendations, notes and house style in the window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.gui.test_recovery import crash
from vard.gui.edition.forms import EmendForm, Form
from vard.text.decisions import Kind
from vard.text.regions import Span

LETTER = "Our loue & the the hare, 1587."


@pytest.fixture
def typing(monkeypatch):
    """What is typed into the next dialogs. None confirms one as it stands."""
    answers = []

    def ask(form):
        if (answer := answers.pop(0)) is not None:
            form.field.setText(answer) if isinstance(form, EmendForm) else form.box.setPlainText(answer)
        return True

    monkeypatch.setattr(Form, "ask", ask)
    return answers


def click_on(user, part, modifier=Qt.KeyboardModifier.NoModifier):
    start = user.text.document.text.rindex(part)
    place = user.view.middle_of(Span(start, start + len(part)))
    QTest.mouseClick(user.view.viewport(), Qt.MouseButton.LeftButton, modifier, place)
    user.settle()


def selected(user):
    return user.text.document.text[slice(*user.text.selected)]


def shown(user):
    return user.view.reading(Span(0, len(user.text.document.text)))


def test_signs_and_numbers_are_selected_by_mouse_and_keyboard(user):
    user.open(LETTER)
    for sign in ("&", ",", "1587", "."):
        click_on(user, sign)
        assert selected(user) == sign
    user.press("Alt+Left", "Alt+Shift+Left", "Alt+Shift+Left")
    assert selected(user) == "hare, 1587"
    click_on(user, "&")
    user.press("Space", "Ctrl+D")
    assert not user.text.document.decisions
    user.press("Left")
    assert selected(user) == "loue"


def test_anything_is_changed_put_in_or_left_out_then_recovered_and_restored(user, typing):
    user.open(LETTER)
    typing += ["1588", None]
    click_on(user, "1587")
    user.press("1")
    click_on(user, "loue")
    user.press(";")
    click_on(user, ",")
    user.press("Backspace")
    click_on(user, "the")
    user.menu("Word", "Delete from the Reading Text")
    click_on(user, "Our")
    user.type("our")
    user.press("Return")
    assert user.modern == "our loue; & the hare 1588."
    assert {one.kind for one in user.text.document.in_order()} == {Kind.EMENDATION}
    assert ("our", "our") not in user.taught()
    crash(user)
    user.will_answer("Recover")
    user.start()
    assert user.modern == "our loue; & the hare 1588."
    for part in (",", "1587", "Our"):
        click_on(user, part)
        user.press("Backspace")
    assert user.modern == "Our loue; & the hare, 1587."
    user.press("Ctrl+Z")
    assert user.modern.startswith("our")


def test_words_that_are_left_as_they_read_keep_their_decisions(user, typing):
    user.open("I haue, loue")
    user.press("F9", "Ctrl+A")
    typing.append("I have; love")
    user.press("Ctrl+E")
    assert [(one.modern, one.auto) for one in user.text.document.in_order()] == [
        ("have", True),
        (";", False),
        ("love", True),
    ]


def test_notes_are_written_listed_edited_recovered_and_saved(user, typing):
    user.open(LETTER)
    typing += ["<b>Old</b> style", "Which?", "Old style"]
    click_on(user, "1587")
    user.press("Ctrl+M")
    click_on(user, "hare")
    user.press("Ctrl+Shift+M")
    notes = user.pane.notes
    assert user.rows(notes.table) == [["hare", "query", "Which?", ""], ["1587", "note", "<b>Old</b> style", ""]]
    user.click_row(notes.table, 1)
    assert selected(user) == "1587"
    user.click(notes.edit)
    user.click_row(notes.table, 0)
    user.click(notes.delete)
    assert [one.text for one in user.text.document.comments] == ["Old style"]
    user.menu("Edit", "Undo deleting the note")
    crash(user)
    user.will_answer("Recover")
    user.start().will_choose(saved := user.folder / "saved.xml")
    user.menu("File", "Save")
    user.menu("File", "Close")
    user.will_choose(saved)
    user.menu("File", "Open…")
    assert [one.text for one in user.text.document.comments] == ["Which?", "Old style"]


def test_the_house_style_is_shown_and_exported_but_decides_nothing(user):
    user.open("I loue the hare. " * 800)
    user.menu("Profile", "House Style…")
    editor = user.window.profile.sections.turn_to("House style").preferred
    for box, typed in zip(editor.inputs, ("love", "luv"), strict=True):
        user.type(typed, box)
    user.click(editor.add)
    user.menu("View", "Interactive")
    user.press("F9")
    assert shown(user) == "I luv the hare. " * 800
    assert user.modern == "I love the hare. " * 800
    user.will_choose(exported := user.folder / "out.txt")
    user.menu("File", "Export", "Modern Spelling, as Plain Text…")
    assert exported.read_text() == shown(user)
    user.press("Ctrl+Z", wait=False)
    assert shown(user) == user.text.document.text


def test_the_key_that_began_an_emendation_is_not_typed_over(user):
    form = EmendForm(user.window, "1587", "1", ("", ""))
    form.show()
    form.activateWindow()
    user.until(form.field.hasFocus)
    QTest.keyClicks(form.field, "588")
    assert form.typed == "1588"
    form.close()
