"""Exporting and printing a reading text from the window."""

import docx
import pypdfium2
import pytest
from PySide6.QtPrintSupport import QPrintDialog

from vard.formats import MarkupSettings, read_bytes
from vard.formats.handouts.composing import compose
from vard.gui.handouts.exporting import LayoutDialog
from vard.gui.handouts.pages import as_pdf
from vard.gui.theme import serif
from vard.text.tokeniser import WordSettings


def pages_of(pdf):
    return [" ".join(page.get_textpage().get_text_bounded().split()) for page in pypdfium2.PdfDocument(pdf)]


def pdf_of(body, **layout):
    data = f"<TEI><text><body>{body}</body></text></TEI>".encode()
    document = read_bytes(data, "a.xml", WordSettings(), MarkupSettings())
    return pages_of(as_pdf(compose(document, MarkupSettings(), **layout), serif(12)))


@pytest.fixture
def letter(user):
    user.start()
    path = user.open("I haue it.\n\nWe wyll come.")
    user.press("F9")
    return path


@pytest.fixture
def parallel_with_note(monkeypatch):
    def choose(dialog):
        dialog.parallel.click()
        dialog.note.click()
        return 1

    monkeypatch.setattr(LayoutDialog, "exec", choose)


def test_word_and_web_page_have_the_decisions(user, letter):
    user.will_choose()
    user.menu("File", "Export", "Reading Text, for Word…")
    written = docx.Document(letter.with_name("letter.modern.docx"))
    assert [one.text for one in written.paragraphs] == ["I have it.", "We will come."]
    assert user.message == "Exported letter.modern.docx."
    user.will_choose()
    user.menu("File", "Export", "Reading Text, as a Web Page…")
    assert '<span class="m">have</span>' in letter.with_name("letter.modern.html").read_text("utf-8")


def test_a_parallel_pdf_ends_with_the_note(user, letter, parallel_with_note):
    user.will_choose()
    user.menu("File", "Export", "Reading Text, as PDF…")
    user.until(lambda: user.message == "Exported letter.parallel.pdf.")
    (page,) = pages_of(letter.with_name("letter.parallel.pdf"))
    assert page.startswith("I haue it. I have it. We wyll come. We will come. Note on the text")


@pytest.mark.parametrize("entry", ["Reading Text, for Word…", "Reading Text, as PDF…"])
def test_a_handout_never_replaces_its_source(user, letter, entry):
    user.will_choose(letter)
    user.menu("File", "Export", entry)
    user.until(lambda: "choose another name" in user.message.lower())
    assert letter.read_text() == "I haue it.\n\nWe wyll come."


def test_printing(user, letter, monkeypatch, tmp_path):
    def print_to_file(dialog):
        dialog.printer().setOutputFileName(str(tmp_path / "printed.pdf"))
        return 1

    monkeypatch.setattr(QPrintDialog, "exec", print_to_file)
    user.menu("File", "Print…")
    user.until(lambda: user.message == "Sent letter.txt to the printer.")
    assert pages_of(tmp_path / "printed.pdf") == ["I have it. We will come. 1"]


def test_each_footnote_is_on_the_page_of_its_mark(qapp):
    pages = pdf_of("".join(f"<p>Text{n}x <note>Gloss{n}x</note> {'and so on ' * 30}</p>" for n in range(40)))
    assert len(pages) > 3
    for n in range(40):
        assert [f"Gloss{n}x" in page for page in pages] == [f"Text{n}x" in page for page in pages]
    assert [page.split()[-1] for page in pages] == [str(n + 1) for n in range(len(pages))]


def test_a_note_longer_than_a_page_runs_over_and_loses_nothing(qapp):
    pages = pdf_of(f"<p>Before<note>{'gloss ' * 3000}</note> after.</p><p>Last.</p>", parallel=True)
    assert len(pages) > 2
    assert " ".join(pages).count("gloss") == 3000
    assert "Last." in pages[-1]
