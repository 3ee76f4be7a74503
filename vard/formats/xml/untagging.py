"""Taking our own markup, or VARD 2's, out of a text. What is left is the source."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple
from urllib.parse import unquote

from vard.formats.settings import VARD_TAGS, MarkupSettings
from vard.formats.xml.declarations import undeclared
from vard.formats.xml.source import Dialect
from vard.formats.xml.syntax import INSIDE_TAG, TEI_NAMESPACE, attributes, root_tag, unescape, unquoted, without_markup
from vard.formats.xml.token_tags import NAMES, TokenTag, TokenTags
from vard.text.decisions import STYLE_ARROW, Kind, Scope, Status


class Note(Enum):
    """What a mark says, when it is not a decision."""

    FOREIGN = auto()
    REVIEWED_FROM = auto()
    REVIEWED_TO = auto()
    COMMENT = auto()
    REVERTED = auto()  # the editor's decision on the next word was withdrawn


@dataclass(slots=True)
class Mark:
    """What one of our tags said about a stretch of the source."""

    what: Status | Note
    start: int = 0
    end: int = 0
    value: str = ""  # the modern form, or the language
    part: str = ""
    auto: bool = False
    annotator: str = ""
    confidence: float | None = None
    kind: Kind | None = None
    scope: Scope = Scope.WORD
    style: str = ""
    comment: dict[str, str] | None = None  # the attributes of a note or query
    on_token: bool = False  # the stretch is a `w`, whose attributes held the mark


class Untagged(NamedTuple):
    source: str
    marks: list[Mark]
    tokens: Sequence[TokenTag] = ()


class _Open(NamedTuple):
    name: str
    prefix: str
    found: dict[str, str]
    chunk: int  # the start tag's place among the chunks
    content_start: int
    marks_before: int


INSTRUCTIONS = {
    "<?vard reviewed-from?>": Note.REVIEWED_FROM,
    "<?vard reviewed-to?>": Note.REVIEWED_TO,
    "<?vard reverted?>": Note.REVERTED,
}
END_INSTRUCTION = "<?vard end?>"
TOKEN_ATTRIBUTES = ("norm", "reg", "resp", "cert", "change")

_INSTRUCTION = "?"  # the name of what a pair of processing instructions encloses
_TEI_NAMES = ("choice", "orig", "reg", "sic", "corr", "seg", "foreign", *NAMES)
_ON_TOKEN = re.compile(rf"""\s(?:{"|".join(TOKEN_ATTRIBUTES)})\s*=\s*(?:"[^"]*"|'[^']*')""")
_PROBABILITY = re.compile(r"[01](?:\.[0-9]+)?")
_LANGUAGE_CODE = re.compile(r"[a-z]{2,3}(?:-\w+)*")
# Our tags hold an element only if it reads as letters.
_HOLDS_ELEMENT = re.compile(r"\A(?![^<]*<(?:[\w.-]+:)?(?i:gap|g|reg|char)[\s/>])[^<]*<\w")
# The attributes that VARD 2 gives each tag, as keys of the profile's tags. Any may have an annotator.
_OWN_ATTRIBUTES = {
    "normalised_tag": ("normalised_original_attribute", "normalised_auto_attribute"),
    "variant_tag": ("normalised_auto_attribute",),
    "notvariant_tag": ("normalised_auto_attribute",),
    "join_tag": ("join_original_attribute", "normalised_original_attribute", "normalised_auto_attribute"),
    "foreign_tag": ("foreign_language_attribute", "normalised_auto_attribute"),
}
_ADDED_ATTRIBUTES = {
    "part": ("I", "M", "F"),
    "scope": tuple(Scope),
    "type": (Kind.CORRECTION, Kind.EMENDATION, Kind.STYLE),
    "resp": ("#vard",),
    "xmlns": ("", TEI_NAMESPACE),  # which another tool may add on saving
}
# One left open runs to the end, so that the search does not start again from each opener.
_UNPARSED = r"<!--.*?(?:-->|\Z)|<!\[CDATA\[.*?(?:\]\]>|\Z)"


def untag(text: str, markup: MarkupSettings) -> Untagged:
    """The text need not be well-formed: a tag without its partner is left where it is."""
    text, annotators = undeclared(text)
    return _Untagger(text, markup.all_tags(), Dialect.of(text), annotators).run()


def is_language_code(language: str) -> bool:
    """VARD 2 names a language in full, so a `foreign` with a code is taken for the source's own."""
    return _LANGUAGE_CODE.fullmatch(language) is not None


@dataclass
class _Untagger:
    """Copies the text in chunks. Until the end, marks count chunks and not characters."""

    text: str
    tags: dict[str, str]
    dialect: Dialect
    annotators: dict[str, str]  # by identifier
    chunks: list[str] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    open_tags: list[_Open] = field(default_factory=list)
    choice: Mark | None = None  # read from our `reg`, for the `choice` around it
    orig: tuple[int, int] = (0, 0)  # the chunks that are the tags of the last `orig`

    def run(self) -> Untagged:
        # VARD 2's own names are always read, so that renaming a tag does not hide older files.
        roles = {tags[key]: key for tags in (VARD_TAGS, self.tags) for key in VARD_TAGS if key.endswith("_tag")}
        roles.setdefault("replaced", "normalised_tag")
        names = "|".join(map(re.escape, [*roles, *(_TEI_NAMES if "vard:" in self.text else ())]))
        tag = rf"<(/?)([\w.-]+:)??({names})(?=[\s>])({INSIDE_TAG})(/?)>"
        done, tokens = 0, TokenTags()
        for found in re.finditer(
            rf"{tag}|<\?vard [a-z-]+\?>|<\?vard (start|note|query)( [^<>]*)\?>|{_UNPARSED}", self.text, re.DOTALL
        ):
            closes, prefix, name, inside, empty, instruction, said = found.groups()
            self.chunks += (self.text[done : found.start()], found[0])
            done, here = found.end(), len(self.chunks) - 1
            if name is None:
                if found[0] in INSTRUCTIONS:
                    self.chunks[here] = ""
                    self.marks.append(Mark(INSTRUCTIONS[found[0]], here, here))
                elif instruction in ("note", "query"):
                    self.chunks[here] = ""
                    self.marks.append(Mark(Note.COMMENT, here, here, instruction, comment=attributes(said)))
                elif instruction:
                    self.open_tags.append(_Open(_INSTRUCTION, "", attributes(said), here, done, len(self.marks)))
                elif found[0] == END_INSTRUCTION and self.open_tags and self.open_tags[-1].name == _INSTRUCTION:
                    self._close(None, found.start())
            elif name in NAMES and tokens.take(name, closes, inside, empty, self.chunks):
                continue
            elif not closes:
                self.open_tags.append(_Open(name, prefix or "", attributes(inside), here, done, len(self.marks)))
                if empty:  # as an XML editor saves a part that has no modern letters
                    self.chunks.append("")
                    self._close(roles.get(name), done)
            elif self.open_tags and self.open_tags[-1].name == name:
                self._close(roles.get(name), found.start())
        self.chunks.append(self.text[done:])
        offsets = [0, *accumulate(map(len, self.chunks))]
        placed: list[Mark | TokenTag] = [*self.marks, *tokens.tags]
        for mark in placed:
            mark.start, mark.end = offsets[mark.start], offsets[mark.end]
        return Untagged("".join(self.chunks), self.marks, tokens.tags)

    def _close(self, role: str | None, content_end: int) -> None:
        opened = self.open_tags.pop()
        if not self._close_tei(opened, content_end) and role and self._is_vards(role, opened):
            self._close_vard(role, opened, content_end)

    def _is_vards(self, role: str, opened: _Open) -> bool:
        """A source may have an element of the same name, which its prefix, attributes or content give away."""
        if role == "partition_tag":
            return True
        if opened.prefix not in ("", self.dialect.prefix):
            return False
        found, usual = opened.found, self._usual_attributes[role]
        usual = usual | {"style"} if STYLE_ARROW in found.get("style", "") else usual
        if not found.keys() <= usual and any(
            found[name] not in _ADDED_ATTRIBUTES.get(name, ()) for name in found.keys() - usual
        ):
            return False
        if role in ("normalised_tag", "join_tag") or "resp" in found:
            return True
        if role == "foreign_tag":  # TEI P4 has a `foreign` with a `lang` of its own
            language = self._value(opened, "foreign_language_attribute") or ""
            return not (self.dialect.is_p4 or (self._is_others_xml and is_language_code(language)))
        held = "".join(self.chunks[opened.chunk + 1 : -1])
        return bool(held or "part" in found) and not (self._is_others_xml and _HOLDS_ELEMENT.match(held))

    @cached_property
    def _usual_attributes(self) -> dict[str, set[str]]:
        return {
            role: {tags[key] for tags in (VARD_TAGS, self.tags) for key in (*keys, "annotator_id_attribute")}
            for role, keys in _OWN_ATTRIBUTES.items()
        }

    @cached_property
    def _is_others_xml(self) -> bool:
        name, found = root_tag(self.text)
        is_whole = bool(name) and f"</{name}" in self.text and name not in (*VARD_TAGS.values(), *self.tags.values())
        return is_whole and found.get("type") != "vard-plain"

    def _value(self, opened: _Open, key: str) -> str | None:
        return opened.found.get(self.tags[key], opened.found.get(VARD_TAGS[key]))

    def _close_vard(self, role: str, opened: _Open, content_end: int) -> None:
        mark = Mark(
            Status.NORMALISED,
            part=opened.found.get("part", ""),
            auto=(self._value(opened, "normalised_auto_attribute") or "").lower() == "true",
            annotator=unescape(self._value(opened, "annotator_id_attribute") or ""),
            scope=_SCOPES.get(opened.found.get("scope", ""), Scope.WORD),
            kind=Kind.EMENDATION if opened.found.get("type") == Kind.EMENDATION else None,
            style=unescape(opened.found.get("style", "")),
        )
        if role == "normalised_tag":
            if (original := self._value(opened, "normalised_original_attribute")) is not None:
                self._put_back(opened, content_end, original, mark, is_join=False)
        elif role == "join_tag":
            if original := self._value(opened, "join_original_attribute") or opened.found.get("orig"):
                marker = self.tags["join_linebreak_marker"]
                original = original.replace(marker, "\n") if marker else original
                self._put_back(opened, content_end, original, mark, is_join=True)
        elif role == "foreign_tag":
            if (language := self._value(opened, "foreign_language_attribute")) is not None:
                mark.what, mark.value = Note.FOREIGN, unescape(language)
                self._unwrap(opened, mark)
        elif role == "partition_tag" or self._decided_within(opened):
            self._unwrap(opened, None)
        else:
            mark.what = Status.VARIANT if role == "variant_tag" else Status.NOT_VARIANT
            self._unwrap(opened, mark)

    def _decided_within(self, opened: _Open) -> list[Mark]:
        return [mark for mark in self.marks[opened.marks_before :] if mark.what is Status.NORMALISED]

    def _put_back(self, opened: _Open, content_end: int, original: str, mark: Mark, *, is_join: bool) -> None:
        """Replace an element that holds a modern form by the original."""
        held, original = self.text[opened.content_start : content_end], unquoted(original)
        if not original and "<" in held:  # the original is itself an element, kept after the modern letters
            letters = held.index("<")
            mark.value, self.chunks[opened.chunk + 1] = (
                unescape(held[:letters]),
                self.chunks[opened.chunk + 1][letters:],
            )
            self._unwrap(opened, mark)
            return
        if inner := self._decided_within(opened):
            if is_join:
                mark.auto, mark.annotator = inner[0].auto, inner[0].annotator or mark.annotator
                mark.scope, mark.kind, mark.style = inner[0].scope, inner[0].kind, inner[0].style
            else:
                original = "".join(self.chunks[opened.chunk + 1 : -1])
        mark.start, mark.end, mark.value = opened.chunk, opened.chunk + 1, unescape(without_markup(held))
        self.chunks[opened.chunk :] = [original]
        self.marks[opened.marks_before :] = [mark]

    def _unwrap(self, opened: _Open, mark: Mark | None) -> None:
        self.chunks[opened.chunk] = self.chunks[-1] = ""
        if mark:
            mark.start, mark.end = opened.chunk, len(self.chunks)
            self.marks.append(mark)

    def _close_tei(self, opened: _Open, content_end: int) -> bool:
        """Whether the element was one that our TEI output adds or annotates."""
        mark = _tei_mark(opened.found, self.annotators)
        if opened.name == "choice" and self.choice and opened.chunk < self.orig[0] < self.orig[1] < len(self.chunks):
            first, last = self.orig
            self.chunks[opened.chunk : first + 1] = [""] * (first + 1 - opened.chunk)
            self.chunks[last:] = [""] * (len(self.chunks) - last)
            self._unwrap(opened, self.choice)
            self.choice = None
        elif mark is None:
            if opened.name in ("orig", "sic"):
                self.orig = (opened.chunk, len(self.chunks) - 1)
            return False
        elif opened.name in ("reg", "corr"):
            mark.value = unescape(without_markup(self.text[opened.content_start : content_end]))
            self.choice = mark
        elif opened.name == "w":
            self.chunks[opened.chunk] = _ON_TOKEN.sub("", self.chunks[opened.chunk])
            mark.start, mark.end, mark.on_token = opened.chunk, len(self.chunks), True
            self.marks.append(mark)
        else:
            self._unwrap(opened, mark)
        return True


def _tei_mark(found: dict[str, str], annotators: dict[str, str]) -> Mark | None:
    labels = found.get("change") or found.get("rend", "")
    if not labels.startswith("vard:"):
        return None
    mark = Mark(Status.NORMALISED, value=unescape(found.get("norm") or found.get("reg") or found.get("n", "")))
    mark.auto = "vard:manual" not in labels
    certainty = found.get("cert", "")
    if STYLE_ARROW in found.get("n", ""):
        mark.style, mark.value = unescape(found["n"]), unescape(found.get("reg", ""))
    for label in labels.replace("vard:", "").split():
        if label in _KINDS:
            mark.kind = Kind(label)
        elif label in _SCOPES:
            mark.scope = _SCOPES[label]
        elif label in _NOT_CHANGES:
            mark.what = _NOT_CHANGES[label]
        elif label.startswith("part-"):
            mark.part = label.removeprefix("part-")
        elif label.startswith("cert-"):
            certainty = label.removeprefix("cert-")
    if (identifier := found.get("resp", "#vard").removeprefix("#")) != "vard":
        mark.annotator = annotators.get(identifier, unquote(identifier))
    if _PROBABILITY.fullmatch(certainty):
        mark.confidence = round(float(certainty) * 100, 2)
    return mark


_KINDS = {kind.value for kind in Kind}
_SCOPES = {scope.value: scope for scope in Scope}
_NOT_CHANGES: dict[str, Status | Note] = {
    "variant": Status.VARIANT,
    "notvariant": Status.NOT_VARIANT,
    "foreign": Note.FOREIGN,
}
