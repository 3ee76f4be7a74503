"""What transcribers type for things that plain text cannot show: expansions, insertions, deletions and old letters."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import regex

from vard.text.regions import Region, Role
from vard.text.spelling import MARK


def _convention(title: str, example: str) -> Any:
    return field(default=True, metadata={"title": title, "example": example})


@dataclass(frozen=True)
class Conventions:
    """Which are recognised. A profile gives them under `[conventions]`."""

    round_brackets: bool = _convention("Round brackets for expansions", "p(ar)ishe is read as parishe")
    insertions: bool = _convention("Insertion marks", "bro\\ther/ and husbo/nd/ are read as one word")
    struck_out: bool = _convention("Struck-out text", "[deletion]sent[/deletion] and ~~sent~~ are left alone")
    line_end_marks: bool = _convention("Line-end marks", "¬, ⸗ or = at the end of a line joins a word to the next")
    letter_codes: bool = _convention("Helsinki and CEEC codes", "+tat is read as þat, and +gere as ȝere")
    suspensions: bool = _convention("A tilde for letters left out", "vnd~ is read as vnder")


# The letter that each code stands for, and the ways of writing that letter today. Eth is read as thorn.
_CODES = {"t": "þ", "d": "þ", "g": "ȝ", "a": "æ", "e": "e"}
OLD_LETTERS = {"þ": ("th",), "ȝ": ("y", "g", "gh", "z"), "æ": ("a", "e")}

# Each pattern begins with its sign, which is many times quicker to look for than a word.
_CODE = regex.compile(r"\+(?<!\+\+)(\p{L})")
_SPELT_WITH_CODE = regex.compile(r"\+(?:[tgdTGD](?:[aeiouyrw]|\+a)|(?<=[aeiouy]\+)[tgd]|(?<=\p{L}\+)a\p{Ll})")
_LEAST_CODES = 0.8  # of the plus signs before a letter
_BRACKETS = regex.compile(r"\((?:(?<=\p{L}\()\p{L}{1,8}\)|\p{L}{1,5}\)(?=\p{Ll}))")
_BRACKETS_WITHIN = regex.compile(r"\((?<=\p{L}\()\p{Ll}{1,4}\)\p{Ll}")
_INSERTION = regex.compile(
    r"(?:\\{1,2}(?<!\\.\\|[:.]\\)\p{L}{1,20}/{1,2}"
    r"|/(?<=(?<![\w/.:~-])\p{L}{2,20}/)\p{Ll}{1,3}/(?![\w/]))"
)
_LINE_END = r"[ \t]*(?:\r\n?|\n)[ \t]*"
_BREAK = regex.compile(
    rf"[¬⸗=-](?<=[\p{{L}}\p{{M}}].)(?<!=\p{{L}}{{1,9}}=)({_LINE_END})([¬⸗=-]?)(?=(\p{{L}}\p{{Lu}}?))"
)
_LINE_END_MARK = regex.compile(rf"[¬=](?<!=\p{{L}}{{1,9}}=)(?={_LINE_END})")
_LOOSE_END = regex.compile(r"[¬⸗](?<=\p{L}.)(?:\s*\Z|[ \t]*[\r\n\f](?![\r\n]?[ \t]*[¬⸗=-]?(?:\p{Ll}|\p{Lu}{2})))")
_DELETED = r"del|deletion|deleted|strike|strikethrough|struck(?: out| through)?|crossed (?:out|through)|cancell?ed"
_STRUCK = {
    "[": regex.compile(
        rf"(?is)\[\[?({_DELETED})\](?:(?!\[\1\]).){{0,2000}}?\[(?:/|end )\1\]\]?|\[-(?=\p{{L}})[^\[\]]{{1,300}}-\]"
    ),
    "<": regex.compile(
        r"""(?is)<(del|strike)(?:\s[^<>]{0,99})?>(?:(?!<\1\b).){0,2000}?</\1>"""
        r"""|<hi rend=["'](?:str|strike|strikethrough|overstrike)["']>[^<]{0,2000}</hi>"""
    ),
    "~~": regex.compile(r"~~(?<![~\p{L}]~~)(?=\p{L})[^~]{1,300}(?<=\S)~~(?!~)"),
    "⟦": regex.compile(r"⟦[^⟦⟧]{1,2000}⟧"),
    "\u0336": regex.compile(r"(?:[^\u0336]\u0336)+"),
}
_STRUCK_OR_SENTENCE = regex.compile(r"<s>([^<]{0,2000})</s>")
_MOST_STRUCK = 0.3  # of a text; beyond that, `s` marks its sentences


def struck_out(text: str) -> Iterator[Region]:
    """What the scribe deleted is skipped. Letters that touch it are only part of a word."""
    found = [match for sign, pattern in _STRUCK.items() if sign in text for match in pattern.finditer(text)]
    tagged = list(_STRUCK_OR_SENTENCE.finditer(text)) if "<s>" in text else []
    if sum(len(match[1]) for match in tagged) < _MOST_STRUCK * len(text):
        found += tagged
    for start, end in map(regex.Match.span, found):
        yield Region(start, end, Role.SKIPPED)
        if text[start - 1 : start].isalpha() or text[end : end + 1].isalpha():
            yield Region(max(start - 1, 0), min(end + 1, len(text)), Role.PROTECTED)


def loose_ends(text: str) -> Iterator[Region]:
    """Words whose other part is on another page, or in another column."""
    for found in _LOOSE_END.finditer(text) if "¬" in text or "⸗" in text else ():
        yield Region(found.start() - 1, found.start(), Role.PROTECTED)


def recoded(text: str, conventions: Conventions) -> str:
    """The text at the same length, with each mark that lies within a word made something that words may hold."""
    if conventions.letter_codes and "+" in text and _uses_codes(text):
        text = _CODE.sub(_old_letter, text)
    if conventions.round_brackets and "(" in text:
        text = _BRACKETS.sub(_expansion(_BRACKETS_WITHIN.search(text) is not None), text)
    if conventions.insertions and "/" in text:
        text = _INSERTION.sub(_insertion, text)
    if not conventions.line_end_marks:
        text = _LINE_END_MARK.sub("\0", text)
    elif any(sign in text for sign in ("¬", "⸗", "=", "\n-")):
        text = _BREAK.sub(_line_break, text)
    return text if conventions.suspensions else text.replace("~", "\0")


def _uses_codes(text: str) -> bool:
    letters = _CODE.findall(text)
    codes = sum(letter.lower() in _CODES for letter in letters)
    return codes >= _LEAST_CODES * len(letters) and _SPELT_WITH_CODE.search(text) is not None


def _old_letter(code: "regex.Match[str]") -> str:
    letter = _CODES.get(code[1].lower())
    return code[0] if letter is None else (letter.upper() if code[1].isupper() else letter) + MARK


def _expansion(has_others: bool) -> "Callable[[regex.Match[str]], str]":
    """Brackets at a word's edge may be an author's, unless the text has some within its words too."""

    def recode(found: "regex.Match[str]") -> str:
        text, letters, (start, end) = found.string, found[0][1:-1], found.span()
        before, after = text[max(start - 2, 0) : start], text[end : end + 2]
        is_within = before[-1:].isalpha() and after[:1].isalpha()
        is_plural = not is_within and (letters.lower() == "s" or (letters.lower() in ("es", "ies") and not has_others))
        is_aside = before.isalpha() and (
            (len(letters) > 4 and (after.isalpha() or not has_others)) or letters.isupper() != before.isupper()
        )
        is_name = before[-1:].isalpha() and letters.istitle() and len(letters) > 1
        return found[0] if is_plural or is_aside or is_name else MARK + letters + MARK

    return recode


def _insertion(found: "regex.Match[str]") -> str:
    """A whole word that was inserted keeps its marks, which are no part of it."""
    text, (start, end) = found.string, found.span()
    is_within = text[start - 1 : start].isalpha() or text[end : end + 1].isalpha()
    return found[0].replace("\\", MARK).replace("/", MARK) if is_within else found[0]


def _line_break(found: "regex.Match[str]") -> str:
    """As a hyphen at the end of the line, which is read like any other."""
    line_end, repeated, following = found.groups()
    if following.isupper():  # only a word in capitals goes on with one
        in_capitals = len(following) > 1 and found[0][0] in "¬⸗" and found.string[found.start() - 1].isupper()
        return MARK * len(found[0]) if in_capitals else found[0]
    return MARK * len(repeated) + found[0][0].replace("⸗", "-") + line_end
