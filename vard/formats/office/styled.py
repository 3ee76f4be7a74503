"""From runs of formatted text to plain text that means the same. Every reader of formatted text ends here."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

import regex

from vard.formats.office.symbol_fonts import in_unicode
from vard.text.spelling import APOSTROPHES

LEAST_RAISE = 4  # half-points; less is a typesetter's adjustment
NOTE_MARK_STYLES = ("footnote reference", "endnote reference", "footnote anchor", "endnote anchor")

_RAISED_LETTERS = str.maketrans("abcdefghijklmnoprstuvwxyz", "ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ")
_RAISED_DIGITS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_WITHIN_WORD = regex.compile(rf"[\p{{L}}\p{{M}}\d•●][\]{APOSTROPHES}-]?\Z")
_FIRST_LETTERS = regex.compile(r"\A(\[?)([\p{L}\p{M}]+)")
_LETTERS = regex.compile(r"\p{L}+")
_LONGEST_NOTE_MARK = 4


class Style(NamedTuple):
    """As much of a run's formatting as bears on its meaning."""

    raised: bool = False
    note_mark: bool = False  # the sign that refers to a note
    struck: bool = False
    hidden: bool = False
    deleted: bool = False  # as a tracked change
    font: str = ""

    @property
    def is_read(self) -> bool:
        return not (self.struck or self.hidden or self.deleted)


class Run(NamedTuple):
    text: str
    style: Style = Style()


LINE_END = Run("\n")


class StyledText:
    """A reader appends runs to the body, and to a list of its own for each note. Lines end with `LINE_END`."""

    def __init__(self) -> None:
        self.body: list[Run] = []
        self.footnotes: list[list[Run]] = []
        self.endnotes: list[list[Run]] = []
        self.unread: list[str] = []  # notices of what the reader had to pass over

    def plain(self) -> str:
        """The body and then the notes, each of which starts a line."""
        notes = [text for note in self.footnotes + self.endnotes if (text := _plain(note).strip())]
        body = _plain(self.body)
        return body + "\n" * bool(notes and body and body[-1] != "\n") + "".join(f"{note}\n" for note in notes)

    def notices(self) -> tuple[str, ...]:
        runs = (run for part in (self.body, *self.footnotes, *self.endnotes) for run in part)
        left_out = any(not style.is_read and text.strip() for text, style in runs)
        return ("its struck-out, hidden or deleted text was left out",) * left_out + tuple(self.unread)


def _plain(runs: list[Run]) -> str:
    # Word processors cut runs anywhere, so neighbours that are set alike are taken together.
    groups = groupby(_live(runs), lambda run: (run.style.raised, run.style.note_mark))
    stretches = [("".join(run.text for run in group), *setting) for setting, group in groups]
    pieces, before = [], ""
    for (text, raised, note_mark), (after, _, _) in pairwise([*stretches, ("", False, False)]):
        if note_mark and len(text.strip()) <= _LONGEST_NOTE_MARK:
            text = _as_note_mark(text)
        elif raised:
            text = _raised(text, before, after)
        pieces.append(text)
        before = (before + text[-2:])[-2:]
    return "".join(pieces)


def _live(runs: list[Run]) -> Iterator[Run]:
    """The runs that are read. What is left out neither doubles a space nor, if a reader sees it, fuses two words."""
    last, cut, parted = "\n", False, False
    for text, style in runs:
        if not style.is_read:
            cut = True
            parted |= not (style.hidden or style.deleted) and any(map(str.isspace, text))
            continue
        if cut and last in " \n":
            text = text.removeprefix(" ")
        if not text:
            continue
        if parted and not last.isspace() and text[0].isalnum():
            yield Run(" ")
        yield Run(in_unicode(text, style.font), style)
        last, cut, parted = text[-1], False, False


def _as_note_mark(text: str) -> str:
    """Neither raised digits nor anything in braces is part of a word."""
    return _LETTERS.sub(r"{\g<0>}", text).translate(_RAISED_DIGITS)


def _raised(text: str, before: str, after: str) -> str:
    """Letters are marked only where they continue a word, as in TEI: a whole raised word is an insertion."""
    is_within_word = _WITHIN_WORD.search(before) is not None
    if is_within_word and (first := _FIRST_LETTERS.match(text)):
        letters = first[2].translate(_RAISED_LETTERS)
        if set(letters) & set(first[2]):  # Unicode lacks some raised letters
            letters = f"^{first[2]}^" if before[-1].isalpha() and not first[1] else first[2]
        return first[1] + letters + text[first.end() :].translate(_RAISED_DIGITS)
    is_numbered = is_within_word and text[0].isdigit() and len(text) <= _LONGEST_NOTE_MARK  # such as 12a
    is_key = len(text) == 1 and text.islower() and after[:2].istitle() and after[0].isalpha()  # to a marginal note
    return _as_note_mark(text) if is_numbered or is_key or not _LETTERS.search(text) else text
