"""One pass over well-formed XML, which finds what a reader sees in it."""

import html.entities
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from vard.errors import VardError
from vard.formats.settings import MarkupSettings
from vard.formats.xml.elements import (
    LETTERS_ONLY,
    MILESTONES,
    Break,
    Element,
    TagSet,
    alternatives,
    children,
    gap_text,
    is_foreign,
    is_raised,
)
from vard.formats.xml.layout import ELEMENT, ENCODED, LITERAL
from vard.formats.xml.selectors import selects
from vard.formats.xml.source import Dialect
from vard.formats.xml.syntax import MARKUP, REFERENCE, attributes, character, unescape, without_markup
from vard.formats.xml.transcript import Transcript
from vard.text.regions import Role

DEEPEST_NESTING = 256

_WHITE = " \t\n"
# The two bars are line-end hyphens in the older files of the Text Creation Partnership.
_NOT_LITERAL = re.compile(rf"[\t\n][ \t\n]*| [ \t\n]+|{REFERENCE}|[∣¦](?<=\w.)")
_TELLING = re.compile(r"(?i)\s(?:xml:lang|lang|re[gfn]|norm|orig|join|break|style|extent|quantity|part)")
_INDENTED = ("expan", "subst", "am")  # indentation within these does not end a word
_LEFT_AS_EDITED = ("speaker", "sic", "reg")
_WHOLE_TEXT = ("tei", "tei.2", "text", "body")
_CLOSING_PUNCTUATION = tuple(",.;:?!)]’”")


class Extent(NamedTuple):
    """The first and last visible pieces of an element."""

    first: int
    last: int


class Part(NamedTuple):
    """A `w` that holds only part of a word."""

    token: int
    place: str  # I, M or F for initial, medial or final
    before: int  # the unfinished token that it follows, or -1


@dataclass(slots=True)
class _Frame:
    """An element that is open."""

    element: Element
    found: dict[str, str]
    tag: re.Match[str] | None
    foreign: bool = False
    protected: bool = False
    in_token: bool = False
    editorial: bool = False
    seen: int = 0  # how many visible pieces its stream had when it opened
    chosen: int = -1  # in a `choice`, where the child starts that is read
    modern: str = ""  # the editor's modern form of its text


class Walk:
    """After `run`, the lists say what was found, by piece of the transcript."""

    def __init__(self, source: str, name: str, markup: MarkupSettings, entities: dict[str, str]) -> None:
        self.transcript = Transcript()
        self.regions: list[tuple[Extent, Role]] = []
        self.modernised: list[tuple[Extent, str]] = []
        self.tokens: list[tuple[Extent, int, int]] = []  # with the start and end of the start tag
        self.parts: list[Part] = []
        self.uses_reg = False
        self.foreign = 0  # characters in other languages
        self.editorial = 0  # characters of an editor's notes and apparatus
        self.hidden = 0  # characters of skipped elements, other than the header
        self._source, self._name = source, name
        self._is_tei = Dialect.of(source).is_tei
        self._tag_set = TagSet(markup, is_tei=self._is_tei)
        self._languages = {code.lower() for code in markup.languages}
        self._entities = markup.entities | {reference: unescape(text) for reference, text in entities.items()}
        self._frames = [_Frame(self._tag_set[""], {}, None)]
        self._tags: Iterator[re.Match[str]] = MARKUP.finditer(source)

    def run(self) -> "Walk":
        done, frames = 0, self._frames
        for tag in self._tags:
            start, end = tag.span()
            if start > done and len(frames) > 1:
                self._characters(done, start)
            closes, name, inside, _ = tag.groups()
            if closes:
                self._close()
            elif name:
                end = self._open(tag, self._tag_set[name], inside)
            done = end
        return self

    def _characters(self, start: int, end: int) -> None:
        frame, source = self._frames[-1], self._source
        text = source[start:end]
        first = end - len(text.lstrip(_WHITE))
        if first == end:
            ignored = frame.chosen >= 0 or (frame.element.name in _INDENTED and "\n" in text)
            self.transcript.add_space(start, end, Break.NONE if ignored else self._strength(text))
        if first == end or frame.chosen >= 0:
            return
        if first > start:
            self.transcript.add_space(start, first, self._strength(source[start:first]))
        elif "\u0300" <= text[0] <= "\u036f":
            self.transcript.glue()  # a combining mark belongs to the last letter, however it is indented
        last, seen = start + len(text.rstrip(_WHITE)), len(self.transcript.stream.visible)
        if not text.isalpha():
            for found in _NOT_LITERAL.finditer(source, first, last):
                at, after = found.span()
                if found[0][0] == "&" and self._meaning(found[0]) in (" ", "\t", "\n", "\r"):
                    # A lone space on either side is part of the same break, as it would be beside a tag.
                    at -= at > first and source[at - 1] == " "
                    after += after < last and source[after] == " " and source[after + 1] not in _WHITE
                    self._literal(first, at)
                    self.transcript.add_space(at, after, Break.SPACE)
                else:
                    self._literal(first, at)
                    self._encoded(found)
                first = after
        self._literal(first, last)
        if last < end:
            self.transcript.add_space(last, end, self._strength(source[last:end]))
        # No `choice` could be put in such an element, nor around it if a word ends within it.
        has_no_room = self._is_tei and frame.element.name in LETTERS_ONLY and " " in text and not frame.in_token
        if frame.foreign or frame.editorial:
            self._mark(seen, Role.SKIPPED)
            shown = len(" ".join(text.split()))
            self.foreign += shown * frame.foreign
            self.editorial += shown * frame.editorial
        elif frame.protected or has_no_room:
            self._mark(seen, Role.PROTECTED)

    def _literal(self, start: int, end: int) -> None:
        if start < end:
            self.transcript.add(self._source[start:end], start, end, LITERAL)

    def _strength(self, white_space: str) -> int:
        if not self._is_tei and "\n" in white_space:
            return Break.PARAGRAPH if white_space.count("\n") > 1 else Break.LINE
        return Break.SPACE

    def _encoded(self, found: re.Match[str]) -> None:
        if found[0][0] in _WHITE:
            self.transcript.add_space(*found.span(), self._strength(found[0]))
        elif found[0][0] != "&":
            self.transcript.add_space(*found.span(), Break.NONE)
            self.transcript.glue()
        else:
            self._indivisible(self._meaning(found[0]), *found.span(), ENCODED)

    def _meaning(self, reference: str) -> str:
        """An entity that only an unread DTD declares counts as an illegible letter."""
        return character(reference) or self._entities.get(reference) or html.entities.html5.get(reference[1:], "•")

    def _indivisible(self, text: str, start: int, end: int, sort: int) -> None:
        """Add a piece that no tag can be put into, and so must not hold the boundary of a word."""
        seen = len(self.transcript.stream.visible)
        self.transcript.add(text, start, end, sort)
        frame = self._frames[-1]
        if frame.editorial:
            self._mark(seen, Role.SKIPPED)
        elif len(text) > 1 and not text.replace("•", "x").isalpha() and not frame.in_token:
            self._mark(seen, Role.WORD)

    def _extent(self, seen: int) -> Extent | None:
        visible = self.transcript.stream.visible
        return Extent(visible[seen], visible[-1]) if seen < len(visible) else None

    def _mark(self, seen: int, role: Role) -> None:
        if extent := self._extent(seen):
            self.regions.append((extent, role))

    def _skip(self, tag: re.Match[str]) -> int:
        """Pass over the rest of an element, and say where it ends."""
        depth = 0 if tag[4] else 1
        while depth:
            tag = next(self._tags)
            if tag[2] and not tag[4]:
                depth += -1 if tag[1] else 1
        return tag.end()

    def _open(self, tag: re.Match[str], element: Element, inside: str) -> int:
        """Returns where reading goes on."""
        parent, name, transcript = self._frames[-1], element.name, self.transcript
        if parent.chosen not in (-1, tag.start()) or (name == "am" and parent.element.name == "expan"):
            return self._skip(tag)
        if element.skipped and selects(element.skipped, tag):
            end = self._skip(tag)
            self.hidden += 0 if "header" in name else len(without_markup(self._source[tag.end() : end]).strip())
            return end
        found = {key.lower(): value for key, value in attributes(inside).items()} if _TELLING.search(inside) else {}
        if name in _STAND_ALONE and (after := self._stand_alone(tag, element, found)):
            return after
        if len(self._frames) > DEEPEST_NESTING:
            line = self._source.count("\n", 0, tag.start()) + 1
            raise VardError(f"{self._name}: line {line}: elements are nested more than {DEEPEST_NESTING} deep")

        language = _language_of(found)
        foreign = parent.foreign or name == "foreign" if language is None else self._is_foreign(language, name)
        frame = _Frame(element, found, tag, foreign, parent.protected or name in _LEFT_AS_EDITED, parent.in_token)
        if parent.editorial or (element.editorial and selects(element.editorial, tag)):
            frame.editorial = True
        if element.jumps:
            transcript.jump()
            frame.in_token = False
        elif name == "w":
            self._open_token(frame)
        elif element.edge:
            transcript.add_break(_edge(element, parent), hard=True)
        elif name in ("choice", "app") and not tag[4]:
            self._open_choice(frame, tag.end())
        elif name == "pc" and self.tokens and self._ends_token(tag.end()):
            transcript.glue()
        if name == "orig":
            frame.modern = found.get("reg", "")
        frame.seen = len(transcript.stream.visible)
        self._frames.append(frame)
        if tag[4]:
            self._close()
        return tag.end()

    def _is_foreign(self, language: str, name: str) -> bool:
        if self._languages:
            return is_foreign(language, self._languages)
        # The root may give only the header's language, so that of the outermost `text` outranks it.
        own: list[str] = []
        around = [(frame.element.name, _language_of(frame.found)) for frame in self._frames[1:]]
        for depth, (element, code) in enumerate([*around, (name, language)]):
            if code and is_foreign(code, ()) and (depth == 0 or element in _WHOLE_TEXT):
                own = [code.strip().lower().partition("-")[0]]
                if element == "text":
                    break
        return is_foreign(language, own)

    def _ends_token(self, punctuation: int) -> bool:
        return self.transcript.stream.unfinished >= 0 or self._source.startswith(_CLOSING_PUNCTUATION, punctuation)

    def _stand_alone(self, tag: re.Match[str], element: Element, found: dict[str, str]) -> int | None:
        """Read an element whose content, if it has any, is not text. Returns where it ends, if it is one."""
        transcript, name = self.transcript, element.name
        if name in MILESTONES and tag[4]:
            if element.edge and transcript.after_hyphen():
                transcript.add_break(Break.LINE, hard=False)
            elif found.get("break") == "no":
                transcript.glue()
            else:
                transcript.add_break(element.edge, hard=False)
            return tag.end()
        if name == "g" and found.get("ref", "").endswith(("EOLhyphen", "EOLunhyphen")):
            transcript.glue()
            return self._skip(tag)
        seen = len(transcript.stream.visible)
        if name == "gap" or (name == "g" and (tag[4] or self._source.startswith("</", tag.end()))):
            end = self._skip(tag)
            self._indivisible(gap_text(found) if name == "gap" else "•", tag.start(), end, ELEMENT)
            return end
        if name == "reg" and (original := " ".join(self._resolved(found.get("orig", "")).split())):  # TEI P4
            end = self._skip(tag)
            self._indivisible(original, tag.start(), end, ELEMENT)
            self._modernise(seen, self._source[tag.start() : end])
            return end
        return None

    def _open_token(self, frame: _Frame) -> None:
        if frame.in_token:
            return
        frame.in_token, frame.modern = True, frame.found.get("norm") or frame.found.get("reg", "")
        self.uses_reg |= "reg" in frame.found
        self.transcript.add_break(Break.EDGE, hard=False)
        if frame.found.get("join") in ("left", "both"):
            self.transcript.glue()
        if frame.found.get("part") in ("M", "F") and self.transcript.stream.unfinished >= 0:
            if self.transcript.after_hyphen():
                self.transcript.add_break(Break.LINE, hard=False)
            else:
                self.transcript.glue()

    def _open_choice(self, frame: _Frame, content_start: int) -> None:
        read, regular = alternatives(children(self._source, content_start))
        frame.chosen = read.start if read else -1
        if regular:
            frame.modern = self._source[regular.content_start : regular.content_end]

    def _close(self) -> None:
        frame, transcript = self._frames.pop(), self.transcript
        element, parent = frame.element, self._frames[-1]
        if frame.found and is_raised(frame.found):
            self._mark(frame.seen, Role.SUPERSCRIPT)
        elif element.role:
            self._mark(frame.seen, element.role)
        if frame.modern and not (frame.foreign or frame.editorial):
            self._modernise(frame.seen, frame.modern)
        if element.jumps:
            self._mark(frame.seen, Role.NOTE)
            transcript.resume()
        elif element.name == "w":
            if not parent.in_token:
                self._close_token(frame)
        elif element.edge:
            transcript.add_break(_edge(element, parent), hard=True)
        if frame.found.get("join") in ("right", "both"):
            transcript.glue()

    def _close_token(self, frame: _Frame) -> None:
        self.transcript.add_break(Break.EDGE, hard=False)
        stream, number = self.transcript.stream, len(self.tokens)
        before, stream.unfinished = stream.unfinished, -1
        if frame.tag and not (frame.foreign or frame.editorial) and (extent := self._extent(frame.seen)):
            self.tokens.append((extent, *frame.tag.span()))
            if (part := frame.found.get("part", "N")) != "N":
                self.parts.append(Part(number, part, before))
                stream.unfinished = number if part in ("I", "M") else -1

    def _resolved(self, source: str) -> str:
        return re.sub(REFERENCE, lambda found: self._meaning(found[0]), source) if "&" in source else source

    def _modernise(self, seen: int, source: str) -> None:
        if (extent := self._extent(seen)) and (modern := " ".join(self._resolved(without_markup(source)).split())):
            self.modernised.append((extent, modern))


_STAND_ALONE = {*MILESTONES, "g", "gap", "reg"}


def _language_of(found: dict[str, str]) -> str | None:
    return found.get("xml:lang", found.get("lang"))


def _edge(element: Element, parent: _Frame) -> int:
    """A speech follows its speaker without a blank line."""
    return min(element.edge, Break.BLOCK) if parent.element.name == "sp" else element.edge
