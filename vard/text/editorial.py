"""Telling an editor's words from the old text by the way they are typed: brackets and apparatus."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import regex

from vard.text.regions import Region, Role


def _phrases(listed: str) -> tuple[str, ...]:
    return tuple(phrase.strip() for phrase in listed.split(","))


# A phrase that the old text might also use has a bracket, which ties it to that end of the comment.
LACUNAE = _phrases(
    "illegible, illeg, ill., unreadable, indecipherable, undecipherable, undeciphered, unintelligible, unclear, "
    "uncertain], torn, [tear], [hole], hole in, blank, [gap, lacuna, damage], damaged, [damage, missing, lost], "
    "[lost in, wanting], omitted, faded, [faint], [blot], blotted, inkblot, ink blot, smudge, smudged, smeared, "
    "[stain], stained, obscured, obliterated, erased, erasure, rubbed, [worn], worn away, mutilated, defaced, "
    "decayed], burnt], cropped, trimmed], [cut], cut off], cut away], [fold], in fold, in the fold, [crease], "
    "gutter], binding], [space], space left, chars], [xx], [xxx], [xxxx]"
)
COMMENTS = _phrases(
    "sic, recte, i.e., [sc., [read:, [cf, [ed], ed., eds., editor, editor's, editorial, transcriber, "
    "transcriber's, [note, note], footnote, endnote, emphasis, italics, underlined, deleted, deletion, del., "
    "cancelled, canceled, struck out, struck through, crossed out, crossed through, strikethrough, overwritten, "
    "written over, corrected, altered from, changed from, emended, repeated], superscript, MS, MSS, manuscript, "
    "fol, fols, folio, fo., [f., [ff., [p., [pp., [page, new page, next page, page break, sig., col., recto, verso, "
    "catchword, line break, [seal], [mark], his mark], her mark], symbol, flourish, illustration, [image, [Greek, "
    "[Hebrew, [Latin, cipher], shorthand, another hand, different hand, later hand, second hand, same hand"
)
LABELS = _phrases(
    "margin, marginal, marginalia, marg., sidenote, endorsed, endorsement, docketed, addressed, [address, "
    "superscription, signed, signature, postscript, inserted, insertion, interlined, interlineated, interlinear, "
    "above line, above the line, added], [added, [heading"
)

_BRACKETS = regex.compile(
    r"\[\[(?P<inside>[^\[\]]{0,300}+)\]\]|⟦(?P<inside>[^⟦⟧]{0,300}+)⟧"
    r"|\[(?P<inside>(?:[^\[\]]{1,2000}+|\[[^\[\]]{0,40}+\]){0,20}+)\]"
    r"|[<{⟨〈\u2329](?!/)(?P<inside>[^<>{}⟨⟩〈〉\u2329\u232a\r\n]{0,60}+)[>}⟩〉\u232a]"
    r"|\((?P<inside>[^()\s]{3,20}+)\)"
)
_INNER = regex.compile(r"\[[^\[\]]*\]")
_LONGEST_COMMENT = 2000
# A telling phrase comes early. One far into a long bracket is more likely the author's.
_OPENING_WORDS = 8
_PLACE = regex.compile(r"(?:\p{L}{1,6}\.? ?)?\p{L}{0,3}\d[\w.,/–-]{0,12}")  # such as f. 3r, or a note's number
_DOTS = regex.compile(r"[^\p{L}\d]*")
_CUT_BEFORE = regex.compile(r"(?r)[\p{L}\p{M}](?P<hyphen>[-‐¬=]\s{0,4})?")
_CUT_AFTER = regex.compile(r"(?P<space>\s{1,4})?\p{L}")
_SQUARE = regex.compile(r"[\[\]]")
_BLANK_LINE = regex.compile(r"(?>\r\n?|\n)[ \t]*[\r\n]")
_LONGEST_LEMMA = 60
_READINGS = regex.compile(r"[ \t]+\S(?:[^\r\n]{0,100}+(?![^\r\n])|[^\r\n.;]{0,100}+[.;]|\S{0,60})")


class Phrases(NamedTuple):
    """Patterns for a profile's three lists of phrases."""

    lacuna: "regex.Pattern[str]"
    comment: "regex.Pattern[str]"
    label: "regex.Pattern[str]"


@cache
def any_phrase(phrases: tuple[str, ...]) -> "regex.Pattern[str]":
    def bounded(phrase: str) -> str:
        before, after = r"(?<!\p{L})" * phrase[0].isalpha(), r"(?!\p{L})" * phrase[-1].isalpha()
        return before + regex.escape(phrase) + after

    return regex.compile("|".join(bounded(phrase.lower()) for phrase in phrases if phrase) or "(?!)")


def bracketed(text: str, phrases: Phrases) -> Iterator[Region]:
    """An editor's comments, which are skipped, and the parts of words that they cut, which are protected."""
    share, done = cache(lambda inside: _editors_share(inside, phrases)), 0
    while found := _BRACKETS.search(text, done):
        inside, opener = found["inside"], found[0][0]
        is_lacuna, length = share(inside)
        if length < len(inside) or (opener == "(" and not inside.strip(".!?").isalpha()):
            done = found.start("inside")  # old text, which may have comments in it
            if length > 0 and opener != "(":
                yield Region(found.start(), done + length, Role.SKIPPED)
            continue
        done = found.end()
        if any(map(str.isalpha, inside)):  # dots stay part of their word: wor[...]
            yield Region(*found.span(), Role.SKIPPED)
        yield from _cut_words(text, *found.span(), always=is_lacuna)


def _editors_share(inside: str, phrases: Phrases) -> tuple[bool, int]:
    """Whether a bracket stands for lost text, and how many of its characters are the editor's; -1 if none."""
    if _DOTS.fullmatch(inside):
        return True, len(inside)
    inside, length = _INNER.sub("", inside), len(inside)
    label, colon, _ = inside.partition(":")
    if colon and phrases.label.search(_as_phrase(label)):
        return False, len(label) + 1
    phrase = _as_phrase(inside)
    if phrases.lacuna.search(phrase):
        return True, length
    is_comment = _PLACE.fullmatch(inside) or phrases.comment.search(phrase) or phrases.label.search(phrase)
    return False, length if is_comment else -1


def _as_phrase(inside: str) -> str:
    words = inside.lower().replace("’", "'").strip("_*?! ").split(maxsplit=_OPENING_WORDS)
    return f"[{' '.join(words[:_OPENING_WORDS])}{']' * (len(words) <= _OPENING_WORDS)}"


def _cut_words(text: str, start: int, end: int, *, always: bool) -> Iterator[Region]:
    """Letters beside a lacuna are only part of a word. So are those on both sides of a comment: ki[f. 2]nge."""
    before, after = _CUT_BEFORE.match(text, max(start - 6, 0), start), _CUT_AFTER.match(text, end)
    if after and after["space"] and not (before and before["hyphen"]):
        after = None
    # The comment may itself be letters that were supplied: [sic]knes.
    if always or (after and (before or (text[start] == "[" and text[start + 1 : end - 1].isalpha()))):
        yield from (Region(*side.span(), Role.PROTECTED) for side in (before, after) if side)


def apparatus(text: str) -> Iterator[Region]:
    """Entries such as `4 grete] greate MS`, which are known by a bracket that nothing opened."""
    opened: list[int] = []
    for bracket in _SQUARE.finditer(text):
        at = bracket.start()
        if bracket[0] == "[":
            opened.append(at)
        elif opened and at - opened[-1] <= _LONGEST_COMMENT and not _BLANK_LINE.search(text, opened[-1], at):
            opened.pop()
        elif (readings := _READINGS.match(text, at + 1)) and (lemma := _lemma_start(text, at)) is not None:
            yield Region(lemma, readings.end(), Role.SKIPPED)


def _lemma_start(text: str, end: int) -> int | None:
    """The start of the line if that is near, or else of the last word."""
    before = text[max(end - _LONGEST_LEMMA, 0) : end]
    line = before[max(before.rfind("\n"), before.rfind("\r")) + 1 :]
    if not any(map(str.isalpha, line)):
        return None
    return end - len(line) if len(line) < _LONGEST_LEMMA else end - len(line) + line.rstrip().rfind(" ") + 1
