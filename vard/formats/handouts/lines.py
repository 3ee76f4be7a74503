"""Telling paragraphs from verse in a text that has only line ends and blank lines."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from vard.formats.handouts.model import BlockKind
from vard.formats.handouts.outline import Part
from vard.formats.trees import HYPHENS

_LINE = re.compile(r"([^\S\r\n\v\x85\u2028\u2029]*+)(\S(?:[^\r\n\v\x85\u2028\u2029]*\S)?)")
_LINE_END = re.compile(r"\r\n?|[\n\v\x85\u2028]|(?=\u2029)|\u2029")
_FIRST_LETTER = re.compile(r"\W{0,3}(\w)")
_STOPS = tuple(".?!:”’\"')")
_PAUSES = (*_STOPS, ",", ";", "—")
_LONGEST_VERSE = 80  # characters
_SHORTEST_WRAPPED, _LONGEST_WRAPPED = 24, 130
_FULL = 0.8  # of the usual width, for a line and the next word together


class _Line(NamedTuple):
    start: int
    end: int
    text: str
    indent: int
    goes_on: bool  # it begins with a small letter


def parts_of_lines(text: str, start: int, end: int) -> Iterator[Part]:
    """The blocks of a stretch."""
    passages = _passages(text, start, end)
    width = _width([pair for lines in passages for pair in pairwise(lines)])
    for lines in passages:
        if len(lines) == 1 and lines[0].text.isupper() and 3 < len(lines[0].text) <= _LONGEST_VERSE:
            yield Part(lines[0].start, lines[0].end, BlockKind.HEADING, 1)
        elif _is_verse(lines, width):
            yield from (Part(line.start, line.end, BlockKind.VERSE, 0, line is not lines[0]) for line in lines)
        else:
            yield from _prose(lines, _width(list(pairwise(lines)), least=3) or width)


def _passages(text: str, start: int, end: int) -> list[list[_Line]]:
    """The lines between blank lines. A sentence goes on over one, which is then the end of a page."""
    passages: list[list[_Line]] = []
    for found in _LINE.finditer(text, start, end):
        letter = _FIRST_LETTER.match(found[2])
        line = _Line(*found.span(2), found[2], len(found[1].expandtabs()), bool(letter and letter[1].islower()))
        between = text[passages[-1][-1].end : line.start] if passages else ""
        if not passages or (len(_LINE_END.findall(between)) > 1 and not _is_cut(passages[-1][-1], line)):
            passages.append([])
        passages[-1].append(line)
    return passages


def _is_cut(line: _Line, after: _Line) -> bool:
    return after.goes_on and len(line.text) >= _SHORTEST_WRAPPED and not line.text.endswith(_PAUSES)


def _width(pairs: Sequence[tuple[_Line, _Line]], least: int = 1) -> float:
    """The usual length of a line that breaks off in a sentence. It is 0 if the lines are not wrapped."""
    broken = [len(line.text) for line, after in pairs if after.goes_on and not line.text.endswith(_STOPS)]
    return median(broken) if len(broken) >= max(least, len(pairs) / 50) else 0


def _is_full(line: _Line, after: _Line, width: float) -> bool:
    return 0 < _FULL * width <= len(line.text) + len(after.text.split(maxsplit=1)[0]) + 1


def _is_verse(lines: list[_Line], width: float) -> bool:
    """Its lines are short, and either begin with capitals or end at pauses."""
    pairs = list(pairwise(lines))
    if not pairs or max(len(line.text) for line in lines) > _LONGEST_VERSE:
        return False
    if len(lines) < 4:  # too few to tell by, if they fill the width of the prose around them
        is_wrapped = all(_is_full(*pair, width) and not pair[0].text.endswith(_PAUSES) for pair in pairs)
        return not is_wrapped and not any(line.goes_on for line in lines[1:])
    capitals = sum(not line.goes_on for line in lines[1:]) / len(pairs)
    return capitals >= 0.8 or sum(line.text.endswith(_PAUSES) for line in lines[:-1]) / len(pairs) >= 0.7


def _prose(lines: list[_Line], width: float) -> Iterator[Part]:
    first, follows_line = lines[0], False
    for line, after in zip(lines, [*lines[1:], None], strict=True):
        if after and _flows(line, after, width) and not (after is lines[-1] and _is_signature(line, after)):
            continue
        is_line = line is first and len(line.text) <= _LONGEST_VERSE
        yield Part(
            first.start, line.end, BlockKind.LINE if is_line else BlockKind.PARAGRAPH, 0, is_line and follows_line
        )
        first, follows_line = after or first, is_line


def _flows(line: _Line, after: _Line, width: float) -> bool:
    if after.goes_on and line.text.endswith(tuple(HYPHENS)):
        return True
    if not _SHORTEST_WRAPPED <= width <= _LONGEST_WRAPPED:
        return False  # the lines are a list's, or each is a paragraph
    is_long, has_stop = len(line.text) > _LONGEST_WRAPPED, line.text.endswith(_STOPS)
    if after.goes_on:
        return _is_full(line, after, width / 2) and not (is_long and has_stop)
    return _is_full(line, after, width) and not (is_long or (has_stop and after.indent > line.indent))


def _is_signature(before: _Line, line: _Line) -> bool:
    words = line.text.split()
    return before.text.endswith(".") and 1 < len(words) <= 3 and all(word[0].isupper() for word in words)
