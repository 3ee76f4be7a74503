import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel

from vard.gui.theme import DARK, LIGHT, colours


def shown(user, paragraph=0):
    return [side.layout.text() for side in user.view.galley.sides(paragraph)]


@pytest.mark.parametrize("mode", ["F6", "F7", "F8"])
def test_emoji_and_combining_marks_do_not_shift_the_words(user, mode):
    user.open("👩‍👩‍👧 haue 𝔞𝔟 co\u0304maunde 🐝🐝🐝 loue e\u0301\u0323 wyll")
    user.press(mode, "Return")
    for word in reversed(range(len(user.text.words))):
        user.click_word(word)
        assert user.text.current == word
    user.click_word(3)
    user.press("Return")
    assert user.modern == "👩‍👩‍👧 have 𝔞𝔟 co\u0304maunde 🐝🐝🐝 love e\u0301\u0323 wyll"
    paragraph = user.view.galley.sides(0)[-1]
    after_the_bees = len("👩‍👩‍👧 have 𝔞𝔟 co\u0304maunde 🐝🐝🐝 ".encode("utf-16-le")) // 2
    left = paragraph.layout.lineForTextPosition(after_the_bees).cursorToX(after_the_bees)[0]
    assert paragraph.boxes(*user.text.span(range(3, 4)))[0].left() == left


def test_the_three_views(user):
    user.open("I haue it")
    user.press("Return")
    assert shown(user) == ["I have it"]
    user.press("F6")
    assert shown(user) == ["I haue it"]
    user.press("F8")
    assert shown(user) == ["I haue it", "I have it"]
    user.press("Ctrl+A", "Ctrl+C")
    assert QApplication.clipboard().text() == "I have it"


def test_xml_reads_as_text_with_its_notes_apart(user):
    user.open("<TEI><text><p>I h<hi>a</hi>ue<note>we wyll</note> it</p></text></TEI>", "a.xml")
    paragraphs = [user.view.galley.sides(number)[0] for number in range(len(user.text.opened.paragraphs))]
    assert [(one.layout.text(), one.is_note) for one in paragraphs if one.layout.text()] == [
        ("I haue it", False),
        ("we wyll", True),
    ]


def test_moving_through_a_long_text_keeps_the_word_in_view(user):
    user.open("we will have it so. " * 2000 + "\n\nand then\n" * 500 + "I haue")
    assert user.word == "haue"
    for key in ("Home", "PgDown", "Down", "End", "PgUp", "Up", "F8", "Ctrl+="):
        before = user.text.current
        user.press(key)
        assert user.view.viewport().rect().contains(user.view.place_of(user.text.current)), key
        assert (user.text.current != before) == (key not in ("F8", "Ctrl+=")), key


@pytest.mark.parametrize("text", ["", "1234 …\n"])
def test_a_text_without_words_takes_every_key(user, text):
    user.open(text)
    user.press("Return", "Space", "Tab", "Right", "F4", "F9", "Ctrl+J", "Ctrl+R", "Ctrl+U", "Ctrl+A", "Ctrl+C", "a")
    assert not user.text.modified
    assert "fault" not in user.message


def test_the_users_text_is_never_rich_text(user):
    user.open("haue", "&a &lt; b.txt")
    user.type("<b>x</b>")
    user.press("Return")
    panel = user.pane.word_panel
    assert "<b>x</b>" in panel.standing.text()
    assert user.pane.tabs.tabText(0) == "&&a &&lt; b.txt •"
    assert "&amp;lt;" in user.pane.tabs.tabToolTip(0)
    for label in user.window.findChildren(QLabel):
        assert label.textFormat() == Qt.TextFormat.PlainText or "<b>x" not in label.text()


def test_the_theme_and_the_size_of_type_are_remembered(user):
    user.menu("View", "Theme", "Dark")
    user.menu("View", "Larger Text")
    user.quit()
    user.start()
    assert (colours(), user.pane.tabs.reading_font.pointSize()) == (DARK, 16)
    user.menu("View", "Theme", "Light")
    assert colours() == LIGHT
