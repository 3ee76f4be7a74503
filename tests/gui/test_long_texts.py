"""Finding one's way in a book, and reading it by other means."""

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QPlainTextEdit

from vard.gui.background.landmarks import headings, pages
from vard.gui.interactive.paragraph import Metrics, Paragraph
from vard.gui.theme import serif
from vard.text.document import Document
from vard.text.regions import Span

BOOK = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body><pb facs="tcp:1:2"/>
<div><head>The loue</head><p>i haue it <!-- <pb n="9"/> --><pb n="2"/>and we wyll</p></div>
<div><head>To morrow</head><p>it is <milestone unit="folio" n="7v"/>so</p></div></body></text></TEI>"""


def test_the_outline_counts_what_is_left_and_goes_to_pages_and_headings(user):
    user.open(BOOK, "book.xml")
    outline = user.pane.outline
    assert [page.title for page in user.text.opened.pages] == ["image 2", "p. 2", "f. 7v"]
    user.press("Ctrl+Shift+O")
    assert user.rows(outline.table)[0] == ["The loue", "3"]
    for sought, word, page in [("2", "and", "p. 2"), ("fol. 7", "so", "f. 7v"), ("morrow", "To", "p. 2")]:
        user.press("Ctrl+Shift+O")
        user.type(sought)
        user.press("Return")
        assert (user.word, user.pane.page.text(), user.view.hasFocus()) == (word, page, True)
    user.press("F9")
    user.until(lambda: user.rows(outline.table)[0] == ["The loue", "✓"])


def test_typed_page_numbers_and_a_text_without_headings():
    document = Document.from_text("[f. 12r] one {fol.3 verso} two [p. xiv] <P 4> [13v] [place] (p. 9) " + "so " * 2500)
    assert [page.title for page in pages(document)] == ["f. 12r", "f. 3 verso", "p. xiv", "p. 4", "f. 13v"]
    assert len(headings(document)) == 2
    assert headings(Document.from_text("")) == []


@pytest.mark.parametrize("order", ["Ctrl+T", "Ctrl+U"])
def test_every_count_of_what_is_left_is_the_same(user, order):
    user.open("haue xyzzy heare xyzzy xyzzy")
    user.press("F9", order, "Ctrl+Shift+O")
    left = user.pane.left_to_do.text().split()[0]
    user.until(lambda: user.pane.types.total.text().startswith(f"{left} words"))
    assert user.rows(user.pane.outline.table)[0][1] == left


def test_find_matches_a_phrase_as_it_is_shown(user):
    user.open("so i haue\nloue and we wyll come")
    user.press("Return", "Return", "Ctrl+F")
    for sought, word in [("have love and", "haue"), ("love and we wyll", "loue"), ("i haue loue", "i")]:
        user.type(sought, user.pane.find_bar.sought)
        user.press("Return")
        assert (user.word, user.pane.find_bar.result.text()) == (word, "1 of 1")


def test_an_expanded_abbreviation_comes_down_from_superscript(user):
    user.open('<p>y<hi rend="sup">e</hi> loue</p>', "letter.xml")
    user.click_word(0)
    assert len(user.view.galley.sides(0)[0].layout.formats()) == 1
    user.type("the")
    user.press("Return")
    layout = user.view.galley.sides(0)[0].layout
    assert (layout.text(), layout.formats()) == ("the loue", [])


def test_hebrew_in_an_english_line_is_found_where_it_is_drawn(qapp):
    line = "the word שלום עליכם is peace"
    paragraph = Paragraph(line, Span(0, len(line)), [], [], Metrics.of(serif(15)), 900)
    boxes = {word: paragraph.boxes(at := line.index(word), at + len(word))[0] for word in line.split()}
    assert boxes["word"].right() < boxes["עליכם"].left() < boxes["עליכם"].right() < boxes["שלום"].left()
    assert boxes["שלום"].right() < boxes["is"].left()
    for word, box in boxes.items():
        for x in (box.left() + 1, box.center().x(), box.right() - 1):
            assert paragraph.offset_at(QPointF(x, box.center().y())) - line.index(word) in range(len(word))


def test_a_screen_reader_gets_the_context_and_an_input_method_the_place(user):
    user.open("i haue loue and more")
    user.press("Return")
    assert user.view.accessibleDescription() == "loue: not a modern word. In: i have loue and more"
    assert user.view.inputMethodQuery(Qt.InputMethodQuery.ImCursorRectangle).contains(user.view.place_of(2))
    user.menu("View", "Read from Here, as Plain Text")
    assert user.window.findChild(QPlainTextEdit).toPlainText() == "i have loue and more"
