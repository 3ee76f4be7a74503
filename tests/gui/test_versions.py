"""Merging copies, correcting the transcription and reloading a source."""

import pytest
from PySide6.QtCore import Qt

from tests.gui.test_recovery import crash
from vard import formats
from vard.formats import Format, MarkupSettings
from vard.gui.edition.forms import Form
from vard.text.decisions import Decision
from vard.text.document import Document
from vard.text.merging import merge
from vard.text.regions import Comment

LETTER = "I heare and loue the hare,\r\nand wyll come.\r\n\r\nWe haue more then thou."
TEI = (
    '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader/><text><body>'
    "<p>I <hi>haue</hi> the hare.</p><p>We loue it.</p></body></text></TEI>"
)


def copy_with(**readings):
    document = Document.from_text(LETTER)
    for word, modern in readings.items():
        start = LETTER.index(word)
        document.decisions[start] = Decision(start, start + len(word), modern)
    return document


def saved(document):
    return formats.write(document, Format.VARD, MarkupSettings()).decode()


@pytest.fixture
def correct(user, monkeypatch):
    def correct(old, new, *, write_back=False):
        forms = []

        def ask(form):
            forms.append((form.box.toPlainText(), form))
            form.box.setPlainText(form.box.toPlainText().replace(old, new))
            form.write_back.setChecked(write_back)
            form.accept()
            return form.result()

        monkeypatch.setattr(Form, "ask", ask)
        user.menu("Edit", "Correct the Transcription…")
        return forms[0][0], forms[0][1].problem.text()

    return correct


def test_a_merge_is_one_step_and_its_conflicts_are_settled_by_key_click_or_decision(user):
    user.open(saved(copy_with(heare="hear", loue="love", wyll="will", then="than")), "anne.xml")
    theirs = copy_with(heare="here", loue="love", wyll="well", then="Than; “so”", haue="have")
    user.will_choose(user.file(saved(theirs), "ben.xml"))
    before = user.modern
    user.menu("File", "Merge With Another Copy…")
    bar = user.pane.conflicts
    assert "25.0%" in user.message
    assert (bar.title.text(), user.word) == ("Conflict 1 of 3", "heare")
    user.press("Ctrl+Z")
    assert user.modern == before
    assert not bar.isVisible()
    user.menu("Edit", "Redo merging")
    user.text.select(0)
    bar.step(1)
    user.press("Alt+B")
    user.until(lambda: user.word == "wyll")
    user.press("Return")
    bar.step(1)
    user.click(bar.readings[1])
    assert user.modern == "I here and love the hare,\r\nand will come.\r\n\r\nWe have more Than; “so” thou."
    assert not user.text.document.comments
    assert not bar.isVisible()


def test_a_merged_file_opens_at_its_first_conflict(user):
    merged = merge({"a: b.xml": copy_with(wyll="will"), "c.xml": copy_with(wyll="well")})
    user.open(saved(merged.document), "merged.xml")
    assert user.word == "wyll"
    assert [one.text() for one in user.pane.conflicts.readings] == [
        "“will” as in a: b.xml (Alt+A)",
        "“well” as in c.xml (Alt+B)",
    ]


def test_a_correction_carries_the_work_spares_the_file_and_survives_a_crash(user, correct):
    source = user.open(LETTER)
    user.press("Return", "F9")
    start = LETTER.index("thou")
    user.text.do("note", user.text.editor.commenting([], [Comment(start, start + 4, "Who?")]))
    before = user.modern
    user.text.select(0)
    shown, _ = correct("I heare", "Sir,\nI <b>do</b> heare")
    assert shown == "I heare and loue the hare,\nand wyll come."
    after = before.replace("I hear", "Sir,\r\nI <b>do</b> hear")
    assert user.modern == after
    user.press("Ctrl+Z")
    assert user.modern == before
    user.menu("Edit", "Redo correcting the transcription")
    crash(user)
    user.will_answer("Recover")
    user.start()
    (note,) = user.text.document.comments
    assert (user.modern, user.text.document.text[note.start : note.end]) == (after, "thou")
    assert user.text.modified
    assert source.read_bytes() == LETTER.encode()


def test_the_file_is_changed_on_request_and_a_copy_is_kept(user, correct):
    source = user.open(LETTER)
    correct("hare", "bee", write_back=True)
    assert source.read_bytes() == LETTER.replace("hare", "bee").encode()
    assert source.with_name("letter.kept-1.txt").read_bytes() == LETTER.encode()


def test_xml_is_corrected_with_its_markup_and_must_stay_well_formed(user, correct):
    user.open(TEI, "letter.xml")
    user.press("F9")
    user.text.select(0)
    shown, problem = correct("</hi>", "")
    assert shown == "<p>I <hi>haue</hi> the hare.</p>"
    assert "well-formed" in problem
    correct("the hare", "<hi>a</hi> bee")
    assert user.modern == "I have a bee.\n\nWe love it."
    user.will_choose(output := user.folder / "saved.xml")
    user.menu("File", "Save")
    assert b"<hi>a</hi> bee" in output.read_bytes()


def test_a_source_that_cannot_be_written_back_says_so(user):
    user.open(r"{\rtf1 I haue it}", "letter.rtf")
    user.menu("Edit", "Correct the Transcription…")
    assert "Reload the Source" in user.questions[-1]


def test_a_changed_source_is_reloaded_and_what_had_no_place_is_named(user, monkeypatch):
    reports = []
    monkeypatch.setattr("vard.gui.dialogs.report", lambda _parent, _title, said: reports.append(said))
    source = user.open(LETTER)
    user.press("Return", "Return")
    user.menu("File", "Reload the Source")
    assert "has not changed" in user.message
    source.write_text("So I heare and bee the hare")
    user.pane.sources.look_for_change(Qt.ApplicationState.ApplicationActive)
    user.settle()
    user.click(user.window.banner.offer)
    assert user.modern == "So I hear and bee the hare"
    assert "“loue” to “love”" in reports[0]
