"""What TEI output adds to the header so that its pointers resolve, and taking that out again.

Each addition has `n="vard"`. One that a person has put something of their own into belongs to the source.
"""

import re
from collections.abc import Iterable
from itertools import count
from urllib.parse import quote

from vard.formats.xml.elements import Child, children
from vard.formats.xml.source import Dialect
from vard.formats.xml.syntax import (
    COMMENT,
    INSIDE_TAG,
    MARKUP,
    TEI_NAMESPACE,
    attributes,
    content,
    local_name,
    root_tag,
    unescape,
)

Insertion = tuple[int, int, str]  # source start, source end, what goes there

_MEANINGS = {
    "spelling": "A spelling was normalised",
    "real-word": "A spelling that is also a modern word was normalised",
    "join": "Words were joined",
    "split": "A word was split",
    "apostrophe": "An apostrophe was added or removed",
    "abbreviation": "An abbreviation was expanded",
    "name": "The name of a person or a place was normalised",
    "correction": "Illegible letters were supplied",
    "emendation": "An editor changed the text",
    "style": "The house style changed this",
    "variant": "A variant spelling was left as it stands",
    "notvariant": "A word needs no change",
    "foreign": "A passage is in another language",
    "manual": "A person decided this",
    "instance": "The decision holds for this instance only",
    "unseen": "The decision came with one on another instance of the word",
    "part-I": "The first part of a word or passage that markup cuts",
    "part-M": "A middle part of a word or passage that markup cuts",
    "part-F": "The last part of a word or passage that markup cuts",
}
_AGENTS = ("respstmt", "name", "persname", "person", "editor", "author", "principal", "org", "orgname", "application")
_ID = re.compile(r"""id(?<=[\s:]id)\s*=\s*["']([^"'<>]*)""")
_USABLE_ID = re.compile(r"(?!vard)[A-Za-z_][\w.-]*", re.ASCII)
_NAMES_PROGRAM = re.compile(r"""(?i)(?:>\s*|ident=["'])vard\b""")
_OPENS_WITH_ENTITY = re.compile(rf"(?s)(?:\s|{COMMENT})*+&")
_NEW_NAME = re.compile(r"<(/?)(?=\w)")
_WAS_EMPTY = "<?vard empty?>"

_PREFIX = r"(?:[\w.-]+:)?"
_MARKED = rf"""(?=[^<>]*\sn=["']vard["'])(?P<inside>{INSIDE_TAG})"""
_RESPONSIBILITY = re.compile(
    rf"(?<!\s)\s*+<{_PREFIX}respStmt{_MARKED}>\s*<{_PREFIX}resp>Spelling normalised (?P<how>with|by)</{_PREFIX}resp>"
    rf"\s*<{_PREFIX}name>(?P<name>[^<]*)</{_PREFIX}name>\s*</{_PREFIX}respStmt>"
)
_DEFINITION = re.compile(
    rf"""(?<!\s)\s*+<(?P<name>{_PREFIX}(?:prefixDef|(?:change|item)(?=[^<>]*id=["']vard\d*-)|label)){_MARKED}"""
    r"(?:/>|>[^<]*</(?P=name)>)"
)
_HOLDER = re.compile(
    rf"(?<!\s)\s*+<(?P<name>{_PREFIX}(?:listPrefixDef|encodingDesc|revisionDesc|teiHeader)){_MARKED}>"
    rf"(?:\s|</?{_PREFIX}(?:fileDesc|titleStmt|title|publicationStmt|sourceDesc|p)\s*/?>)*+</(?P=name)>"
)
_EMPTIED = re.compile(rf">{re.escape(_WAS_EMPTY)}</[^<>]+>")
_HEADER_END = re.compile(rf"(?i)</{_PREFIX}(?:tei)?header\s*>")


def undeclared(text: str) -> tuple[str, dict[str, str]]:
    """The text without our additions, and the annotator for each identifier. The program's name is empty."""
    marked = max(text.rfind('n="vard"'), text.rfind("n='vard'"))
    if marked < 0 or not root_tag(text)[0]:
        return text, {}
    end = closing.end() if (closing := _HEADER_END.search(text, marked)) else len(text)
    annotators = {}
    for found in _RESPONSIBILITY.finditer(text, 0, end):
        said = attributes(found["inside"])
        annotators[said.get("xml:id", said.get("id", ""))] = unescape(found["name"]) if found["how"] == "by" else ""
    head, removed = _DEFINITION.sub("", _RESPONSIBILITY.sub("", text[:end])), 1
    while removed:
        head, removed = _HOLDER.subn("", head)
    return _EMPTIED.sub("/>", head) + text[end:], annotators


def escaped_pointer(annotator: str) -> str:
    """For where there is no header to hold the name."""
    return "#" + (quote(annotator, safe="", errors="replace") or "vard")


class Header:
    """Hands out pointers, and then says what the header needs for them."""

    def __init__(self, source: str) -> None:
        self._source, self._dialect = source, Dialect.of(source)
        tags = (tag for tag in MARKUP.finditer(source) if tag[2])
        self._root, first = next(tags), next(tags, None)
        names = ("teiheader", "header") if self._dialect.is_p4 else ("teiheader",)
        self._header = first if first and not first[1] and local_name(first[2]) in names else None
        self._is_elsewhere = not self._header and self._dialect.is_tei and self._belongs_to_another_file(first)
        self._ids = {found[1]: found.start() for found in _ID.finditer(source)}
        self._pointers: dict[str, str] = {}
        self._undeclared: dict[str, str] = {}  # annotators by identifier

    def _belongs_to_another_file(self, first: re.Match[str] | None) -> bool:
        """Whether this is a fragment of a TEI document, or takes its header in by XInclude or an entity."""
        is_whole = local_name(self._root[2]).partition(".")[0] in ("tei", "teicorpus", "ets")
        if not is_whole or first is None:
            return True
        return local_name(first[2]) == "include" or bool(_OPENS_WITH_ENTITY.match(self._source, self._root.end()))

    def pointer(self, annotator: str) -> str:
        if annotator not in self._pointers:
            self._pointers[annotator] = (
                escaped_pointer(annotator) if self._is_elsewhere else "#" + self._identifier(annotator)
            )
        return self._pointers[annotator]

    def _identifier(self, annotator: str) -> str:
        wanted = annotator or "vard"
        if annotator and not _USABLE_ID.fullmatch(annotator):
            wanted = "_" + re.sub(r"[^\w.-]", "_", annotator, flags=re.ASCII)
        elif self._element_with(wanted) in _AGENTS and (annotator or self._names_program(self._ids[wanted])):
            return wanted
        free = next(name for name in _numbered(wanted) if name not in self._ids and name not in self._undeclared)
        self._undeclared[free] = annotator
        return free

    def _names_program(self, position: int) -> bool:
        start = self._source.rfind("<", 0, position)
        return bool(_NAMES_PROGRAM.search(self._source, start, position + 300))

    def _element_with(self, identifier: str) -> str:
        if identifier not in self._ids:
            return ""
        tag = MARKUP.match(self._source, max(self._source.rfind("<", 0, self._ids[identifier]), 0))
        return local_name(tag[2]) if tag and tag[2] else "?"

    def insertions(self, labels: Iterable[str]) -> list[Insertion]:
        """The declarations of the pointers handed out, and of the labels that were written as `vard:label`."""
        if self._is_elsewhere or not self._pointers:
            return []
        key = "id" if self._dialect.is_p4 else "xml:id"
        people = [
            f'<respStmt {key}="{identifier}" n="vard"><resp>Spelling normalised {"by" if name else "with"}</resp>'
            f"<name>{content(name) or 'vard'}</name></respStmt>"
            for identifier, name in sorted(self._undeclared.items())
        ]
        # In P4 the labels are values of `rend`, and not pointers.
        prefixes, changes = ([], []) if self._dialect.is_p4 else self._definitions(sorted(labels))
        if self._header is None:
            return [self._new_header(people, prefixes, changes)]
        header = self._header
        parts = children(self._source, header.end()) if not header[4] else []
        whole = Child("", header.start(), header.end(), self._content_end(header, parts))
        description = _named(parts, "filedesc")
        titles = description and _named(self._children(description), "titlestmt")
        encoding, revision = _named(parts, "encodingdesc"), _named(parts, "revisiondesc")
        additions: dict[Child, list[str]] = {whole: []}
        additions.setdefault(titles or description or whole, []).extend(people)
        if encoding:
            additions[encoding] = prefixes
        insertions = []
        if prefixes and not encoding and revision:
            insertions.append(
                self._lines(self._before(revision.start), revision.start, _held("encodingDesc", prefixes))
            )
        elif not encoding:
            additions[whole] += _held("encodingDesc", prefixes)
        if revision:
            holder, changes = self._list_of_changes(revision, changes)
            additions[holder] = changes
        else:
            additions[whole] += _held("revisionDesc", changes)
        return insertions + [self._appended(parent, lines) for parent, lines in additions.items() if lines]

    def _definitions(self, labels: list[str]) -> tuple[list[str], list[str]]:
        """The prefix, and a `change` for each label to point to."""
        stem = next(
            stem
            for stem in _numbered("vard")
            if all(self._element_with(f"{stem}-{label}") in ("", "change", "item") for label in labels)
        )
        pattern = f'replacementPattern="#{stem}-$1"'
        prefix = f'<prefixDef n="vard" ident="vard" matchPattern="([A-Za-z\\-]+)" {pattern}/>'
        changes = [
            f'<change xml:id="{stem}-{label}" n="vard">{_MEANINGS.get(label, label)}</change>'
            for label in labels
            if f"{stem}-{label}" not in self._ids
        ]
        return [] if pattern in self._source else _held("listPrefixDef", [prefix]), changes

    def _list_of_changes(self, revision: Child, changes: list[str]) -> tuple[Child, list[str]]:
        """A `revisionDesc` holds `change`, `listChange` or `list`, and may not mix them."""
        last = next(reversed(self._children(revision)), None)
        if last is None or last.name == "change":
            return revision, changes
        if last.name == "list":
            label = '<label n="vard"/>' if _named(self._children(last), "label") else ""
            changes = [label + re.sub("(</?)change", r"\1item", change) for change in changes]
        return last, changes

    def _new_header(self, people: list[str], prefixes: list[str], changes: list[str]) -> Insertion:
        namespace = "" if self._dialect.is_tei else f' xmlns="{TEI_NAMESPACE}"'
        lines = [f'<teiHeader{namespace} n="vard">', "  <fileDesc>", "    <titleStmt>", "      <title/>"]
        lines += [f"      {person}" for person in people]
        lines += [
            "    </titleStmt>",
            "    <publicationStmt><p/></publicationStmt>",
            "    <sourceDesc><p/></sourceDesc>",
        ]
        rest = _held("encodingDesc", prefixes) + _held("revisionDesc", changes)
        lines += ["  </fileDesc>", *(f"  {line}" for line in rest), "</teiHeader>"]
        return self._lines(self._root.end(), self._root.start(), lines)

    def _children(self, parent: Child) -> list[Child]:
        return children(self._source, parent.content_start) if parent.content_end > parent.content_start else []

    def _content_end(self, tag: re.Match[str], parts: list[Child]) -> int:
        return tag.end() if tag[4] else self._source.index(f"</{tag[2]}", parts[-1].content_end if parts else tag.end())

    def _before(self, position: int) -> int:
        """White space goes before an addition and never after it, so that taking it out leaves the source's own."""
        return len(self._source[:position].rstrip())

    def _appended(self, parent: Child, lines: list[str]) -> Insertion:
        start, end, text = self._lines(self._before(parent.content_end), parent.start, [f"  {line}" for line in lines])
        if (tag := MARKUP.match(self._source, parent.start)) and tag[4]:
            return start - 2, end, f">{_WAS_EMPTY}{text}</{tag[2]}>"
        return start, end, text

    def _lines(self, position: int, like: int, lines: list[str]) -> Insertion:
        """Indented like the tag at `like`, and with the prefix that TEI's elements have."""
        line = self._source[self._source.rfind("\n", 0, like) + 1 : like]
        text = "".join(f"\n{line if line.isspace() else ''}{one}" for one in lines)
        name = self._header[2] if self._header else self._root[2] if self._dialect.is_tei else ""
        return position, position, _NEW_NAME.sub(rf"<\g<1>{name[: name.rfind(':') + 1]}", text)


def _numbered(name: str) -> Iterable[str]:
    return (f"{name}{number if number > 1 else ''}" for number in count(1))


def _named(elements: list[Child], name: str) -> Child | None:
    return next((element for element in elements if element.name == name), None)


def _held(name: str, lines: list[str]) -> list[str]:
    return [f'<{name} n="vard">', *(f"  {line}" for line in lines), f"</{name}>"] if lines else []
