"""Settings that need no patterns, and rules that could never apply."""

import pytest

from vard.corpus.study.rules import parse_rule
from vard.engine.settings import ROMAN_NUMERAL
from vard.errors import VardError
from vard.gui.profile.reachable import check_pattern


def section(user, name):
    user.press("Alt+4")
    page = user.window.profile.sections.turn_to(name)
    user.settle()
    return page


@pytest.mark.parametrize("pattern", ["to shall", "king’s", r"viz\.", "a$b", "ie^", r"\s+", "(to|shall),", "[ ,]"])
def test_a_pattern_that_fits_no_word_is_refused(pattern):
    with pytest.raises(VardError, match="can never match"):
        check_pattern(pattern)


@pytest.mark.parametrize("pattern", ["", "TO|x y", ".*eth", "ȝ", "^vn", r"y\^e", "[α-ω]+", r"\p{Greek}", ROMAN_NUMERAL])
def test_any_other_is_allowed(pattern):
    assert check_pattern(pattern) is None


def test_an_edit_rule_that_is_written_as_a_pattern_is_refused(user):
    with pytest.raises(VardError, match="can never match"):
        parse_rule("ie$>y")
    editor = section(user, "Edit rules")
    user.type("[iy]e", editor.inputs[0])
    assert ("can never match" in editor.problem.text(), editor.add.isEnabled()) == (True, False)


def test_a_context_rule_takes_a_list_of_words(user):
    user.open("we shall bee a bee")
    editor = section(user, "Context rules")
    for field, value in zip(editor.inputs, ["bee", "be", "to shall"], strict=False):
        user.type(value, field)
    assert not editor.add.isEnabled()
    user.type("to, Shall", editor.inputs[2])
    user.press("Return")
    assert user.rows(editor.table) == [["bee", "be", "to, shall", ""]]
    user.press("Alt+1", "F9")
    assert user.modern == "we shall be a bee"


def test_brackets_and_words_are_left_alone_by_plain_choices(user):
    user.open("haue (a loue) wyll")
    page = section(user, "Leave alone")
    user.click(next(box for box in page.boxes.values() if "round" in box.text()))
    before, editor = user.session.settings.engine.never_variant, section(user, "Special words")
    user.type("Wyll", editor.inputs[0])
    user.press("Return", "Alt+1", "F9")
    assert user.modern == "have (a loue) wyll"
    assert user.session.settings.engine.never_variant == (*before, "Wyll")
    assert not user.window.profile.sections.show_advanced.isChecked()
