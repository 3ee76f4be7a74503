"""Making the blocks and runs of a handout from a document and its decisions."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

import numpy as np

from vard.formats.handouts.elements import outline_of_xml
from vard.formats.handouts.lines import parts_of_lines
from vard.formats.handouts.model import RAISED, Block, BlockKind, Handout, Note, Run, Spelling
from vard.formats.handouts.outline import Outline, Part
from vard.formats.handouts.web_source import outline_of_html
from vard.formats.settings import MarkupSettings
from vard.formats.trees import TreeSource
from vard.formats.xml.source import XmlSource
from vard.formats.xml.syntax import FORBIDDEN
from vard.text.decisions import Kind
from vard.text.document import Document
from vard.text.regions import Comment, language_code

_TAB, _LINE_FEED = "\x01", "\x02"  # stand for the breaks that are kept, while other white space is closed up
_UNPRINTABLE = re.compile(rf"(?!\s)(?:{FORBIDDEN})")
_WHITE = re.compile(r"[ \t-\r\x1c-\x1f\x85\u2028\u2029]{2,}|[\t-\r\x1c-\x1f\x85\u2028\u2029]")
_BROKEN_WORD = re.compile(r"(?<=\w)(?:([-‐‑])|[¬\u00ad])[ \t]*(?:\r\n?|\n)\s*(?=\w)")
_REST_OF_WORD = re.compile(r"[\w\u0300-\u036f•'’-]{0,60}[,.;:?!)\]’”]{0,3}")
_KEPT = str.maketrans({_TAB: "\t", _LINE_FEED: "\n"})


def compose(
    document: Document, markup: MarkupSettings, *, parallel: bool = False, note_on_text: Sequence[str] = ()
) -> Handout:
    if isinstance(document.source, XmlSource):
        outline = outline_of_xml(document.source, markup)
    elif type(document.source) is TreeSource:
        outline = outline_of_html(document.source)
    else:
        outline = Outline.blank(document.text)
        outline.parts += parts_of_lines(document.text, 0, len(document.text))
    title = outline.title or document.title or (document.path.stem if document.path else "Text")
    blocks = _Composer(document, outline).blocks()
    return Handout(
        _tidy(_printable(title))[:250], language_code(document.language.name), blocks, parallel, note_on_text
    )


def _printable(text: str) -> str:
    """Of the same length."""
    return text if text.isprintable() else _UNPRINTABLE.sub("\ufffd", text)


def _tidy(text: str) -> str:
    if text.isalpha() or (text.isprintable() and "  " not in text):
        return text
    return _WHITE.sub(" ", _BROKEN_WORD.sub(r"\1", text)).translate(_KEPT)


def _note_of(comment: Comment) -> Note:
    lines = [_tidy(_printable(line)) for line in comment.text.splitlines() if line.strip()] or ["?"]
    blocks = [Block(BlockKind.PARAGRAPH, [Run(line)]) for line in lines]
    return Note(blocks, comment.is_query, _tidy(_printable(comment.author)))


class _Composer:
    def __init__(self, document: Document, outline: Outline) -> None:
        self._outline, self._changes, self._comments = outline, document.changes(), document.comments
        self._ends = [change.end for change in self._changes]
        self._look_changes: list[int] = (np.flatnonzero(np.diff(outline.looks)) + 1).tolist()
        self._looks = outline.looks.tobytes()
        characters = list(_printable(document.text))
        for offset, sign in outline.breaks.items():
            characters[offset] = _TAB if sign == "\t" else _LINE_FEED
        self._text = "".join(characters)
        self._marks: dict[Part, list[tuple[int, Note]]] = {}

    def blocks(self) -> list[Block]:
        body, notes = sorted(self._outline.parts), self._outline.notes
        if not body:
            return []
        # No format has notes upon notes, so a comment within a note is marked after that note's own mark.
        within = sorted((part.start, part.end, mark) for mark, parts in notes for part in parts)
        placed = [(mark, Note([self._block(part) for part in parts])) for mark, parts in notes]
        for comment in self._comments:
            index = bisect_left(within, (comment.end,)) - 1
            is_within = index >= 0 and comment.start < within[index][1]
            placed.append((within[index][2] if is_within else comment.end, _note_of(comment)))
        for offset, note in placed:
            part = body[max(bisect_left(body, (offset,)) - 1, 0)]
            self._marks.setdefault(part, []).append((self._after_word(offset, part), note))
        blocks = map(self._block, self._outline.parts)
        return [block for block in blocks if block.content]

    def _after_word(self, offset: int, part: Part) -> int:
        """A mark follows its word and any stop, and never cuts a change."""
        offset = min(max(offset, part.start + 1), part.end)
        while offset > part.start + 1 and self._text[offset - 1].isspace():
            offset -= 1
        if rest := _REST_OF_WORD.match(self._text, offset, part.end):
            offset = rest.end()
        index = bisect_right(self._ends, offset)
        if index < len(self._ends) and self._changes[index].start < offset:
            return min(self._ends[index], part.end)
        return offset

    def _block(self, part: Part) -> Block:
        content: list[Run | Note] = []
        done = part.start
        for offset, note in sorted(self._marks.get(part, ()), key=lambda mark: (mark[0], mark[1].is_query)):
            content += self._runs(done, offset)
            if offset == done and content and not note.is_query:
                content.append(Run(",", RAISED, Spelling.MODERN))  # or marks 1 and 2 would read as 12
            content.append(note)
            done = offset
        content += self._runs(done, part.end)
        return Block(part.kind, content, part.level, part.is_close)

    def _runs(self, start: int, end: int) -> Iterator[Run]:
        """A change that goes beyond the block has its modern form where it begins."""
        done, text, looks = start, self._text, self._looks
        for index in range(bisect_right(self._ends, start), len(self._ends) if start < end else 0):
            change = self._changes[index]
            if change.start >= end:
                break
            first, last = max(change.start, done), min(change.end, end)
            if first >= last and change.start < done:
                continue
            modern = _printable(change.modern) if change.start >= start else ""
            if change.kind is Kind.EMENDATION and "\n" not in text[change.start : change.end]:
                modern = modern.replace("\n", _LINE_FEED)  # the editor's own, and not the source's wrapping
            yield from self._as_written(done, first, Spelling.BOTH)
            if not modern and (first == start or text[first - 1].isspace()) and text[last:end][:1] == " ":
                last += 1  # a deleted word takes a space with it
            yield from self._as_written(first, last, Spelling.ORIGINAL)
            if modern:
                # It looks like the middle of its original, and is raised only if all of that was.
                look = looks[(first + last - 1) // 2] & ~RAISED | looks[first] & looks[last - 1] & RAISED
                yield Run(_tidy(modern), look, Spelling.MODERN)
            done = last
        yield from self._as_written(done, end, Spelling.BOTH)

    def _as_written(self, start: int, end: int, spelling: Spelling) -> Iterator[Run]:
        cuts = self._look_changes[bisect_right(self._look_changes, start) : bisect_left(self._look_changes, end)]
        for stop in (*cuts, end) if start < end else ():
            yield Run(_tidy(self._text[start:stop]), self._looks[start], spelling)
            start = stop
