from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from vard.gui.interactive.marks import Mark
from vard.profile.tables import Table
from vard.text.decisions import Kind, Status

LETTER = "I haue loue, and we heare. Haue it, HAUE it, we wyll heare."


def test_enter_accepts_and_moves_on(user):
    user.open(LETTER)
    assert user.word == "haue"
    user.press("Return")
    assert (user.modern[:12], user.word) == ("I have loue,", "loue")
    assert user.text.marks[1] == Mark.MANUAL


def test_keys_pressed_faster_than_the_engine_answers_all_count(user):
    user.open(LETTER)
    user.press(*["Return"] * 7, wait=False)
    assert user.modern == "I have love, and we hear. Have it, HAVE it, we will hear."
    assert user.pane.left_to_do.text() == "Nothing left to decide"


def test_a_digit_picks_a_candidate_and_ctrl_applies_it_everywhere(user):
    user.open(LETTER)
    user.press("Ctrl+Return", "Tab")
    assert [choice.modern for choice in user.pane.choices.listed[:2]] == ["hear", "here"]
    user.press("Ctrl+2")
    assert user.modern == "I have loue, and we here. Have it, HAVE it, we wyll here."


def test_all_instances_spares_what_was_decided_otherwise(user):
    user.open("heare heare heare")
    user.press("2")
    user.type("hare")
    user.press("Ctrl+Return")
    assert user.modern == "here hare hare"
    user.click_word(1)
    user.type("hear")
    user.press("Ctrl+Return")
    assert user.modern == "here hear hear"


def test_space_keeps_and_the_word_is_no_longer_a_variant(user):
    user.open("Saxby and Saxby haue")
    user.press("Space")
    assert user.text.document.decisions[0].status is Status.NOT_VARIANT
    assert user.text.marks[2] == Mark.PLAIN
    assert ("saxby",) in user.taught(Table.WORDS)


def test_typing_completes_from_the_dictionary_and_follows_the_case(user):
    user.open("Morwe haue")
    user.type("tom")
    assert user.pane.word_panel.candidates.item(0).text() == "tomorrow"
    user.press("Tab", "Return")
    assert (user.modern, user.word) == ("Tomorrow haue", "haue")
    user.type("no")
    user.press("Escape", "Return")
    assert user.modern == "Tomorrow have"


def test_typed_capitals_are_kept(user):
    user.open("iohn")
    user.type("John")
    user.press("Return")
    assert user.modern == "John"


def test_undo_takes_back_the_decision_and_the_learning(user):
    user.open("we sawe it")
    scores = user.rows(user.pane.scores.table)
    user.type("saw")
    user.press("Return")
    assert user.taught()["sawe", "saw"] == 1
    assert user.rows(user.pane.scores.table) != scores
    user.press("Ctrl+Z")
    assert (user.modern, user.word) == ("we sawe it", "sawe")
    assert ("sawe", "saw") not in user.taught()
    assert user.rows(user.pane.scores.table) == scores
    user.press("Ctrl+Shift+Z")
    assert user.modern == "we saw it"


def test_revert_one_and_all(user):
    user.open("haue haue haue")
    user.press("Ctrl+Return", "Backspace")
    assert user.modern == "haue have have"
    user.press("Ctrl+Backspace")
    assert not user.text.document.decisions


def test_join_across_a_line_break_and_everywhere(user):
    user.open("to\r\nmorrow and to morrow, to, morrow")
    user.press("Home", "Ctrl+J")
    assert user.modern == "tomorrow and to morrow, to, morrow"
    assert user.text.document.decisions[0].kind is Kind.JOIN
    user.press("Ctrl+Shift+J")
    assert user.modern == "tomorrow and tomorrow, to, morrow"
    user.press("Right")
    assert user.word == "and"
    user.press("End", "Left", "Ctrl+J")
    assert "only across a space" in user.message


def test_split(user):
    user.open("it shallbe so")
    user.press("Ctrl+K", "Left", "Left", "Space", "Return")
    assert user.modern == "it shall be so"
    assert user.text.document.decisions[3].kind is Kind.SPLIT


def test_marking_a_variant_offers_to_update_the_dictionary(user):
    user.open("it will bee so, bee it")
    user.click_word(2)
    user.press("Ctrl+D")
    assert user.text.marks.tolist().count(Mark.VARIANT) == 1
    user.click(user.window.banner.offer)
    assert user.text.marks.tolist().count(Mark.VARIANT) == 2


def test_a_new_form_is_offered_to_the_dictionary_when_it_is_not_added_anyway(user):
    user.window.training.learning.switches["add_normalisations"].setChecked(False)
    user.open("sawe")
    user.type("saw")
    user.press("Return")
    assert ("saw",) not in user.taught(Table.WORDS)
    user.click(user.window.banner.offer)
    assert ("saw",) in user.taught(Table.WORDS)


def test_a_foreign_passage_is_left_alone(user):
    user.open("haue loue wyll")
    user.press("Shift+Right")
    user.press("Ctrl+L", "F9")
    assert (user.text.document.foreign, user.modern) == ([(0, 9, "Latin")], "haue loue will")
    user.press("Home", "Ctrl+Shift+L")
    assert not user.text.document.foreign


def test_a_reviewed_paragraph_needs_no_decisions(user):
    user.open("I haue it\nwe wyll")
    user.press("Ctrl+R")
    assert (user.text.document.reviewed, user.pane.left_to_do.text()) == ([(0, 9)], "1 word to decide")
    user.press("Ctrl+R")
    assert not user.text.document.reviewed


def test_the_mouse_does_it_too(user):
    user.open("heare loue wyll")
    panel = user.pane.word_panel
    user.click_row(panel.candidates, 1)
    assert panel.why.text() == "Why “here”"
    user.click(panel.accept)
    assert "u → v" in panel.reasons.text()
    assert user.rows(user.pane.scores.for_candidate)[0][0] == "Known variants"
    user.click(panel.keep)
    user.view.customContextMenuRequested.emit(user.view.place_of(2))
    menu = QApplication.activePopupWidget()
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(menu.actions()[0]).center())
    assert user.modern == "here loue will"


def test_the_threshold_previews_before_it_changes_anything(user):
    user.open(LETTER)
    user.pane.automatic.threshold.slider.setFocus()
    user.press("End")
    assert (user.text.preview.moderns, user.session.options.threshold) == ([], 100)
    user.press("Home")
    assert user.pane.left_to_do.text() == "Preview: 7 changes would be made"
    assert "I have love" in user.view.galley.sides(0)[0].layout.text()
    assert user.modern == LETTER
    user.press("F9")
    assert user.modern == "I have love, and we hear. Have it, HAVE it, we will hear."
    assert user.text.preview is None
    user.menu("Edit", "Revert the Automatic Changes")
    assert user.modern == LETTER


def test_a_decision_made_while_normalising_is_not_overwritten(user):
    user.open("haue loue")
    user.press("F9", "Space", wait=False)
    user.settle()
    assert user.modern == "haue love"


def test_the_review_queue_serves_the_likeliest_errors_first_and_in_groups(user):
    user.open("haue xyzzy heare xyzzy xyzzy")
    user.press("F9")
    user.click(user.window.banner.offer)
    assert (user.word, user.pane.word_panel.keep.text()) == ("xyzzy", "Keep 3")
    assert user.pane.left_to_do.text().startswith("5 words to decide")
    user.press("Space")
    assert (int(user.text.by_hand.sum()), user.word) == (3, "heare")
    user.press("Tab")
    assert user.word == "haue"
    user.press("Return", "Return")
    assert user.pane.left_to_do.text() == "Nothing left to decide"


def test_type_by_type(user):
    user.open(LETTER)
    user.menu("Go", "Type by type")
    visited = []
    for _ in range(4):
        user.press("Tab")
        visited.append(user.word)
    assert visited == ["Haue", "HAUE", "loue", "heare"]
    user.press("Shift+Tab")
    assert user.word == "loue"


def test_the_type_list_leads_to_a_concordance_where_instances_are_decided_together(user):
    user.open("loue heare a heare the heare")
    types, concordance = user.pane.types, user.pane.concordance
    user.until(lambda: user.rows(types.table) == [["heare", "3"], ["loue", "1"]])
    types.table.copy_all()
    assert QApplication.clipboard().text() == "heare\t3\nloue\t1"
    user.click_row(types.table, 0)
    assert user.rows(concordance.table)[1][1:4] == ["loue heare a", "heare", "the heare"]
    user.click_row(concordance.table, 0)
    concordance.table.setFocus()
    user.press("Down", "Down", "Space")
    user.type("here", concordance.form.lineEdit())
    user.click(concordance.normalise)
    assert user.modern == "loue here a heare the here"
    user.type("lo", types.filter)
    assert user.rows(types.table) == [["loue", "1"]]


def test_find_takes_old_and_modern_spellings(user):
    user.open("haue it and we have it")
    user.press("Return", "Ctrl+F")
    user.type("have")
    user.press("Return")
    assert (user.word, user.pane.find_bar.result.text()) == ("haue", "1 of 2")
    user.press("Return", "Escape")
    assert (user.word, user.view.hasFocus()) == ("have", True)


def test_beta_changes_the_scores_at_once(user):
    user.open("heare")
    user.press("Return")
    before = user.rows(user.pane.scores.table), user.pane.choices.listed[0].confidence
    QTest.keyClick(user.pane.scores.slider, Qt.Key.Key_End)
    user.settle()
    assert user.session.options.beta == 5
    assert user.rows(user.pane.scores.table) != before[0]
    assert user.pane.choices.listed[0].confidence != before[1]
