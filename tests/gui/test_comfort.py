"""Messages, the keyboard's focus, and the names that are suggested."""

from PySide6.QtWidgets import QApplication, QCheckBox, QPushButton

from vard.gui.background.workbench import Workbench
from vard.profile.tables import Table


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


def test_other_instances_are_shown_with_how_they_were_decided(user):
    user.open("we heare it, come heare, i heare, so heare")
    user.press("Return", "2")
    elsewhere = user.pane.word_panel.elsewhere
    user.until(lambda: elsewhere.tally.text() == "1 “here” by hand, 1 “hear” by hand, 1 undecided")
    user.click_row(elsewhere.lines, 1)
    assert user.text.current == 1


def test_a_reason_names_the_variant_that_a_rule_leads_through(user):
    user.session.change_rows(Table.RULES, [], [("e", "ea", "anywhere")])
    user.open("here")
    explanations = []
    user.session.ask(Workbench.explain, "here", ["hear"]).then(explanations.append)
    user.settle()
    assert explanations[0]["hear"].route == "e → ea (anywhere), giving its known variant “heare”"


def test_a_batchs_changes_are_shown_in_context(user):
    batch = user.window.batch
    user.press("Alt+2")
    batch.add([user.file("so it is and we\nhaue it", "in/a.txt")])
    user.click(batch.run)
    user.until(lambda: user.rows(batch.results.changes) == [["haue", "have", "1", "1", "a.txt", "is and we haue it"]])


def test_no_button_is_narrower_than_its_label(user):
    def clipped():
        user.settle()
        buttons = [*user.window.findChildren(QPushButton), *user.window.findChildren(QCheckBox)]
        return [one.text() for one in buttons if one.isVisible() and one.width() < one.sizeHint().width()]

    user.open("xyzzy " * 6)
    user.press("Ctrl+U")
    found = clipped()
    for place in range(1, user.window.panes.count()):
        user.window.panes.setCurrentIndex(place)
        found += clipped()
        sections = getattr(user.window.panes.currentWidget(), "sections", None)
        for name in sections.names if sections else ():
            sections.turn_to(name)
            found += clipped()
    assert found == []
