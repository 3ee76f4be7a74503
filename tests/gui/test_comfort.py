"""Messages, the keyboard's focus, and the names that are suggested."""

from PySide6.QtWidgets import QApplication


def test_a_message_moves_and_covers_no_control(user):
    user.press("Alt+2")
    run = user.window.batch.run
    before = run.mapTo(user.window, run.rect().center())
    user.session.tell("Something has happened.", ("Do something", print))
    user.settle()
    assert run.mapTo(user.window, run.rect().center()) == before
    assert user.window.banner.geometry().bottom() <= user.window.batch.mapTo(user.window, run.rect().topLeft()).y()


def test_undo_takes_back_the_report_of_the_changes(user):
    user.open("haue loue")
    user.press("F9")
    assert user.message == "Made 2 changes."
    user.press("Ctrl+Z")
    assert user.message == ""


def test_the_keyboard_reaches_the_filter_the_concordance_and_batch(user):
    user.open("haue loue loue")
    user.press("Ctrl+Shift+F")
    user.type("lo")
    user.press("Down", "Return")
    assert user.word == "loue"
    user.press("Shift+F5", "Space")
    assert user.pane.concordance.lines.ticked == {1}
    user.press("Alt+2")
    assert user.window.batch.isAncestorOf(QApplication.focusWidget())


def test_an_export_of_a_saved_text_has_a_plain_name(user):
    user.open("haue", "St.John.txt")
    user.will_choose()
    user.press("Return", "Ctrl+S")
    user.will_choose()
    user.menu("File", "Export", "Modern Spelling, as Plain Text…")
    assert (user.suggested.name, user.suggested.read_text()) == ("St.John.modern.txt", "have")
