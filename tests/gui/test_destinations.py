"""Saving and exporting over a file that is already there."""

import pytest

TEXT, TEI = "Modern Spelling, as Plain Text…", "TEI, with Both Spellings…"
THEIRS = '<p>haue <normalised orig="loue" auto="false">love</normalised></p>'


def export(user, entry, path=None):
    user.will_choose(path)
    user.menu("File", "Export", entry)


def save_as(user, path=None):
    user.will_choose(path)
    user.menu("File", "Save As…")


@pytest.mark.parametrize("saved_first", [False, True])
def test_an_export_never_replaces_its_source(user, saved_first):
    source = user.open("I haue loue")
    user.press("Return")
    if saved_first:
        save_as(user)
    export(user, TEXT, source)
    assert source.read_text() == "I haue loue"
    assert "could not give it back" in user.message


def test_tags_never_replace_a_word_processor_file(user):
    source = user.open(r"{\rtf1 we \b wyll}", "a.rtf")
    save_as(user, source)
    assert source.read_text() == r"{\rtf1 we \b wyll}"


def test_the_source_is_known_by_its_text_in_a_later_sitting(user):
    source = user.open("I haue loue")
    user.press("Return")
    save_as(user)
    user.press("Ctrl+W")
    user.menu("File", "Open Recent", "letter.txt.xml")
    export(user, TEXT, source)
    assert ("original spelling" in user.questions[0], source.read_text()) == (True, "I haue loue")


@pytest.mark.parametrize("theirs", [THEIRS, THEIRS.replace("haue", "another text"), THEIRS[:-3]])
@pytest.mark.parametrize("entry", [None, TEI, TEXT])
def test_decisions_that_the_text_lacks_are_asked_about_and_kept(user, entry, theirs):
    path = user.file(theirs, "out.xml")
    user.open("<p>haue loue</p>", "in.xml")
    user.press("Return")
    for answer in ("Cancel", "Replace It"):
        assert path.read_text() == theirs
        user.will_answer(answer)
        export(user, entry, path) if entry else save_as(user, path)
    assert ("have" in path.read_text(), path.with_name("out.kept-1.xml").read_text()) == (True, theirs)
    assert "out.kept-1.xml" in user.message


def test_nothing_is_asked_when_nothing_would_be_lost(user):
    path = user.file(THEIRS, "out.xml")
    user.open("<p>haue loue</p>", "in.xml")
    user.press("Return", "Return")
    save_as(user, path)
    export(user, TEI)
    user.press("Backspace")
    export(user, TEI)
    save_as(user, path)
    assert (user.questions, list(path.parent.glob("*kept*"))) == ([], [])


@pytest.mark.parametrize("keys", ["Ctrl+S", "Ctrl+Shift+S"])
def test_a_change_on_disk_is_kept_beside(user, keys):
    path = user.open(THEIRS, "a.xml")
    user.press("Return")
    path.write_text("<p>a new transcription</p>")
    user.will_choose()
    user.will_answer("Replace It")
    user.press(keys)
    assert path.with_name("a.kept-1.xml").read_text() == "<p>a new transcription</p>"


def test_a_source_that_changed_on_disk_is_not_replaced_unasked(user):
    source = user.open("<p>haue</p>", "a.xml")
    source.write_text("<p>haue more</p>")
    save_as(user, source)
    assert ("another program" in user.questions[0], source.read_text()) == (True, "<p>haue more</p>")


def test_our_tei_is_saved_in_place_as_tei(user):
    user.open("I haue loue")
    user.press("Return")
    export(user, TEI)
    user.pane.open(path := user.suggested)
    user.settle()
    user.press("Return", "Ctrl+S")
    assert (path.read_text().count("<orig>"), user.text.modified) == (2, False)
