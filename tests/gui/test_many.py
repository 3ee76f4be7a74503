"""Keys that decide many words, or that meet a decision made by hand."""

import pytest

from vard.formats import MarkupSettings, read
from vard.text.decisions import Scope, Status
from vard.text.tokeniser import WordSettings
from vard.training.review import MOST_TOGETHER

WORD, UNSEEN, INSTANCE = Scope.WORD, Scope.UNSEEN, Scope.INSTANCE


def scopes(user):
    return [one.scope for one in user.text.document.in_order() if not one.auto]


def pages_of(word, count=30):
    return f"it is {word}\n\n\n\nand so it is\n\n\n\n" * count


def test_a_review_item_is_what_the_concordance_has_ticked_and_in_view(user):
    user.open(pages_of("xyzzy"))
    user.press("Ctrl+U")
    concordance = user.pane.concordance
    assert (concordance.isVisible(), user.pane.word_panel.keep.text()) == (True, f"Keep {MOST_TOGETHER}")
    left_out = concordance.lines.records[2]
    user.click_row(concordance.table, 2)
    user.view.setFocus()
    user.press("Space")
    assert scopes(user) == [WORD] + [UNSEEN] * (MOST_TOGETHER - 2)
    assert not user.text.by_hand[left_out]


def test_with_the_concordance_hidden_a_review_key_decides_one_word(user):
    user.open(pages_of("xyzzy"))
    user.press("Ctrl+U", "F5")
    assert user.pane.word_panel.keep.text() == "Keep"
    user.press("Space")
    assert scopes(user) == [WORD]


def test_all_instances_are_shown_before_they_are_decided(user):
    user.open(pages_of("haue"))
    user.press("Ctrl+Return")
    assert (scopes(user), user.pane.concordance.isVisible()) == ([], True)
    assert "30 instances" in user.message
    user.press("Ctrl+Return")
    assert scopes(user) == [WORD] + [UNSEEN] * 29


@pytest.mark.parametrize("key", ["Shift+Space", "Ctrl+1", "Ctrl+Shift+D", "Ctrl+Shift+J"])
def test_no_key_for_all_instances_decides_what_is_out_of_sight(user, key):
    user.open("haue it\n\n\n\n\n\n" * 30)
    user.press(key)
    assert not user.text.document.decisions
    user.press(key)
    assert scopes(user) == [WORD] + [UNSEEN] * 29


def test_a_long_selection_is_not_kept_or_reverted_unseen(user):
    user.open(pages_of("haue"))
    user.press("Return", "Ctrl+A", "Space", "Backspace", "Ctrl+D")
    assert [one.modern for one in user.text.document.in_order()] == ["have"]
    assert "has not shown" in user.message


def test_keeping_a_selection_spares_the_decisions_in_it(user):
    user.open("I haue loue and it is so and we wyll")
    user.press("Return", "Ctrl+A", "Space")
    assert user.modern == "I have loue and it is so and we wyll"
    assert scopes(user) == [UNSEEN, WORD] + [UNSEEN] * 8


def test_reviewing_what_was_never_on_the_page_is_asked_about(user):
    user.open(pages_of("haue"))
    user.press("End", "Ctrl+Shift+R")
    assert ("has not shown" in user.questions[0], user.text.document.reviewed) == (True, [])
    user.will_answer("I Have Read It All")
    user.press("Ctrl+Shift+R")
    assert user.text.reviewed.all()


@pytest.mark.parametrize("key", ["Return", "Enter", "Space", "0", "1", "Ctrl+Return", "Shift+Space"])
def test_a_decision_by_hand_outlives_the_keys_that_move_on(user, key):
    user.open("we heare it")
    user.type("Hare")
    user.press("Return")
    before = dict(user.text.document.decisions)
    user.click_word(1)
    user.press(key)
    assert user.text.document.decisions == before


def test_enter_leaves_a_kept_word_and_a_join(user):
    user.open("haue to morrow")
    user.press("Space", "Right", "Ctrl+J")
    before = dict(user.text.document.decisions)
    for word in range(3):
        user.text.select(word)
        user.press("Return")
    assert (user.modern, user.text.document.decisions) == ("haue tomorrow", before)


def test_enter_confirms_an_unseen_instance_and_a_digit_says_what_it_replaced(user):
    user.open("heare heare")
    user.press("Ctrl+2")
    user.click_word(1)
    user.press("Return")
    assert (user.modern, scopes(user)) == ("here here", [WORD, WORD])
    user.press("Ctrl+2")
    assert user.modern == "here hear"
    assert "replaced “here”" in user.message


def test_reverting_all_instances_spares_those_decided_one_by_one(user):
    user.open("heare heare heare")
    user.press("2", "Ctrl+Return")
    user.click_word(1)
    user.press("Ctrl+Backspace")
    assert user.modern == "here heare heare"


def test_all_in_the_concordance_spares_decisions_and_only_ticks_teach(user):
    user.open("heare heare heare heare")
    user.press("2", "F5")
    concordance = user.pane.concordance
    user.click_row(concordance.table, 3)
    user.click(concordance.tick_all)
    user.type("hare", concordance.form.lineEdit())
    user.click(concordance.normalise)
    assert (user.modern, scopes(user)) == ("here hare hare hare", [WORD, WORD, UNSEEN, WORD])


def test_this_instance_only_before_while_and_after_deciding(user):
    user.open("haue loue wyll heare")
    box = user.pane.word_panel.only_here
    user.press("Ctrl+I")
    assert box.isChecked()
    user.press("Return")
    assert not box.isChecked()
    user.type("lo")
    user.press("Ctrl+I")
    user.type("ve")
    user.press("Return", "Return", "Left")
    user.click(box)
    assert (user.modern, scopes(user)) == ("have love will heare", [INSTANCE] * 3)
    user.press("Ctrl+I")
    user.will_choose()
    user.press("Ctrl+S")
    saved = read(user.suggested, WordSettings(), MarkupSettings())
    assert [one.scope for one in saved.in_order()] == [INSTANCE, INSTANCE, WORD]


@pytest.mark.parametrize("keys", [["Backspace"], ["Ctrl+Backspace"], ["Return", "Home", "Backspace"]])
def test_a_reverted_automatic_change_is_not_made_again(user, keys):
    user.open("haue it")
    user.will_choose()
    user.press("F9", "Home", *keys, "Ctrl+S", "F9")
    assert user.modern == "haue it"
    saved = read(user.suggested, WordSettings(), MarkupSettings())
    assert [(one.status, one.auto) for one in saved.in_order()] == [(Status.VARIANT, False)]
    assert ("haue", "haue") not in user.taught()


def test_reverting_in_a_selection_or_the_concordance_leaves_decisions_too(user):
    user.open("haue loue haue wyll")
    user.press("F9", "F5")
    user.click_word(0)
    user.click(user.pane.concordance.tick_all)
    user.click(user.pane.concordance.revert)
    user.click_word(3)
    user.press("Shift+Left", "Backspace", "F9")
    assert user.modern == "haue love haue wyll"


def test_reverting_the_automatic_changes_spares_reviewed_passages(user):
    user.open("I haue\nwe wyll")
    user.press("F9", "Home", "Ctrl+R")
    user.menu("Edit", "Revert the Automatic Changes")
    assert user.modern == "I have\nwe wyll"


def test_a_rival_reading_is_pointed_out_even_with_the_concordance_open(user, monkeypatch):
    user.open(pages_of("heare"))
    analysis = user.text.assessment.analysis
    firsts = analysis.firsts.copy()
    firsts[user.text.instances(user.text.current)[-1]] += 1  # so that its second reading is its best
    monkeypatch.setitem(vars(analysis), "firsts", firsts)
    user.press("F5", "Ctrl+Return")
    assert (scopes(user), "some may be “here”" in user.message) == ([], True)
    user.press("Ctrl+Return")
    assert len(scopes(user)) == 30
