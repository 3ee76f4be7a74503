"""Handouts from the command line and the API."""

import sys
from pathlib import Path

import docx
import pytest

from vard import Normaliser, __version__
from vard.errors import VardError
from vard.text.regions import Span

OLD = "I haue more loue & honour then thou."


def paragraphs(path):
    return [one.text for one in docx.Document(str(path)).paragraphs]


def test_a_word_file_is_in_the_house_style(vard):
    Path("a.txt").write_text(OLD)
    assert vard("normalise a.txt --format docx --spelling american --ampersand expand -o a.docx").status == 0
    assert paragraphs("a.docx") == ["I have more love and honor than thou."]


def test_what_is_refused(vard, monkeypatch):
    Path("a.html").write_text(page := f"<html><p>{OLD}</p></html>")
    assert "this is the input" in vard("normalise a.html --format html -o a.html").err
    assert Path("a.html").read_text() == page
    assert "--parallel needs --format docx or html" in vard("normalise a.html --parallel").err
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    ran = vard("normalise a.html --format docx")
    assert (ran.out, "name a file for it with -o" in ran.err) == ("", True)


def test_a_batch_does_not_read_its_own_handouts_and_follows_its_options(vard):
    Path("in").mkdir()
    Path("in/a.txt").write_text(OLD)
    Path("in/b.html").write_text(f"<html><p>{OLD}</p></html>")
    for options in ("", "--parallel"):
        assert vard(f"batch in in/out -j 1 --format docx,html {options}").status == 0
        assert len(docx.Document("in/out/a.txt.docx").tables) == bool(options)
    names = {path.name for path in Path("in/out").rglob("*") if path.suffix in (".docx", ".html")}
    assert names == {"a.txt.docx", "a.txt.html", "b.html.docx", "b.handout.html"}


def test_the_note_on_the_text_says_who_did_what(tmp_path):
    normaliser = Normaliser.load(spelling="american", threshold=60)
    normaliser.save(tmp_path / "private-folder")
    result = normaliser.normalise(OLD).with_emendation(35, 36, "!").with_note(0, 1, "Who?", query=True)
    result.document.reviewed.append(Span(0, 6))
    result.save(tmp_path / "a.docx", "docx", note_on_text=True)
    _, heading, *note = paragraphs(tmp_path / "a.docx")
    assert heading == "Note on the text"
    for said in (
        "the spelling is American",
        "except for 1 emendation",
        f"vard {__version__}, using its early-modern-english profile.",
        "60 or more out of 100",
        "Changes made by the program: 3; decided by a person: 1.",
        "marked 2 words (28%) as reviewed",
        "2 automatic changes unchecked",
        "1 query is still open",
    ):
        assert said in " ".join(note)
    assert "private-folder" not in " ".join(note)


def test_the_api_gives_a_web_page_as_text():
    result = Normaliser.load().normalise(OLD, parallel=True)
    assert "<table>" in result.to_format("html")
    assert "<table>" not in result.to_format("html", parallel=False)
    with pytest.raises(VardError, match="write it to a file with save"):
        result.to_format("docx")
