"""The outline of TEI, and of XML like it."""

import re
from itertools import groupby
from typing import NamedTuple

import numpy as np

from vard.formats.annotated.tree import Node, Tree
from vard.formats.handouts.lines import parts_of_lines
from vard.formats.handouts.model import BOLD, DEEPEST_HEADING, ELEMENT_LOOKS, ITALIC, RAISED, UNDERLINED, BlockKind
from vard.formats.handouts.outline import Outline, Part
from vard.formats.settings import MarkupSettings, names
from vard.formats.xml.elements import Break, TagSet, is_raised
from vard.formats.xml.source import Dialect, XmlSource
from vard.formats.xml.syntax import MARKUP, attributes, unescape, without_markup

_KINDS = dict.fromkeys(names("head titlepart h1 h2 h3 h4 h5 h6"), BlockKind.HEADING)
_KINDS |= dict.fromkeys(names("item row tr li line addrline castitem salute signed dateline byline"), BlockKind.LINE)
_KINDS |= {"l": BlockKind.VERSE, "speaker": BlockKind.SPEAKER, "stage": BlockKind.STAGE}
_QUOTED = names("q quote cit epigraph argument blockquote")
_CAPTIONED = names("figure list table lg castlist castgroup argument")  # their headings are not the book's
_KEEPS_LINES = names("opener closer address signed titlepage")
_CELLS = names("cell td th")
_DIVISION = re.compile(r"div\d?|chapter|section")
_WHOLE = names("body front back text notegrp")
_RENDITIONS = {
    ITALIC: re.compile(r"(?i)ital|\b(?:i|it|hi)\b"),
    BOLD: re.compile(r"(?i)bold|\bb\b"),
    UNDERLINED: re.compile(r"(?i)underl|\bul?\b"),
}
_UPRIGHT = re.compile(r"(?i)roman|upright|font-style: *normal")
_TITLE = re.compile(r"(?is)<((?:\w+:)?title)(?:\s[^<>]*)?>(.{1,3000}?)</\1>")


class _Setting(NamedTuple):
    """What holds for the text directly within an element. Elements are known by their numbers in the tree."""

    block: int = 0
    kind: BlockKind = BlockKind.PARAGRAPH
    group: int = 0  # the stanza, speech or list
    note: int = 0
    cell: int = 0
    look: int = 0
    depth: int = 0  # of divisions
    is_caption: bool = False
    keeps_lines: bool = False
    is_furniture: bool = False  # a catchword, a signature or a running head


class _Piece(NamedTuple):
    start: int
    end: int
    setting: _Setting


def outline_of_xml(source: XmlSource, markup: MarkupSettings) -> Outline:
    layout, tree, is_tei = source.layout, Tree(source.text, markup), Dialect.of(source.text).is_tei
    outline, tag_set, settings = Outline.blank(layout.text), TagSet(markup, is_tei=is_tei), [_Setting()]
    for number, node in enumerate(tree.nodes[1:], 1):
        is_block = tag_set[node.name].edge >= Break.BLOCK or tag_set[node.name].jumps
        settings.append(_setting(number, tree.nodes, settings[node.parent], source.text, is_block))
    if (title := _TITLE.search(source.text, 0, 20_000)) and "head" in source.text[: title.start()].lower():
        outline.title = " ".join(unescape(without_markup(title[2])).split())

    spans = zip(layout.starts.tolist(), layout.ends.tolist(), strict=True)
    is_seen = np.array([bool(layout.text[start:end].strip()) for start, end in spans], np.bool_)
    starts, ends = layout.starts[is_seen], layout.ends[is_seen]
    if not len(starts):
        return outline
    # The reading text has notes and stage directions after what they interrupt, so its order is not the source's.
    positions = layout.locate(starts, ends)[0]
    order = np.argsort(positions, kind="stable")
    rows = zip(starts[order].tolist(), ends[order].tolist(), tree.parents(positions[order]).tolist(), strict=True)
    pieces = [_Piece(start, end, settings[node]) for start, end, node in rows if not settings[node].is_furniture]
    body = [piece for piece in pieces if not piece.setting.note]
    if not body:
        outline.parts = _parts(pieces, layout.text, outline, is_tei)
        return outline
    outline.parts, passed = _parts(body, layout.text, outline, is_tei), 0
    for note, group in groupby(pieces, lambda piece: piece.setting.note):
        own = list(group)
        if not note:
            passed += len(own)
            continue
        before, after = body[max(passed - 1, 0)], body[min(passed, len(body) - 1)]
        around = settings[tree.nodes[note].parent].block
        opens = not passed or (before.setting.block != around and after.setting.block >= around > before.setting.block)
        mark = after.start + 1 if opens and passed < len(body) else before.end
        outline.notes.append((mark, _parts(own, layout.text, outline, is_tei)))
    return outline


def _setting(number: int, nodes: list[Node], outer: _Setting, xml: str, is_block: bool) -> _Setting:
    name, tag = nodes[number].name, MARKUP.match(xml, nodes[number].start)
    inside = tag[3] if tag else ""
    found = attributes(inside) if "rend" in inside.lower() or "style" in inside or name == "note" else {}
    found = {key.lower(): value for key, value in found.items()}
    if name == "note" and not outer.note:
        parent = nodes[nodes[number].parent].name
        # One that stands among paragraphs, and names no place, is set as a paragraph.
        if "place" in found or not (parent in _WHOLE or _DIVISION.fullmatch(parent)):
            return _Setting(number, note=number, look=_look(name, found, 0), is_furniture=outer.is_furniture)
    setting = outer if name == "w" and not found else outer._replace(look=_look(name, found, outer.look))
    if name in _CELLS:
        return setting._replace(cell=number)
    if name in _QUOTED and outer.kind is BlockKind.PARAGRAPH:
        setting = setting._replace(kind=BlockKind.QUOTATION)
    if not is_block and name not in ("castgroup", "address"):
        return setting
    if outer.cell and name not in _KINDS:
        return setting  # a paragraph in a cell stays in its row
    is_division = _DIVISION.fullmatch(name) is not None
    return setting._replace(
        block=number,
        kind=_KINDS.get(name, BlockKind.PARAGRAPH if is_division or name == "figure" else setting.kind),
        group=outer.group if name in _KINDS or (name in ("p", "ab") and outer.group) else 0 if is_division else number,
        depth=int(name[1]) if re.fullmatch(r"h\d", name) else outer.depth + is_division,
        is_caption=name in _CAPTIONED or (outer.is_caption and not is_division),
        keeps_lines=outer.keeps_lines or name in _KEEPS_LINES,
        is_furniture=outer.is_furniture or name == "fw",
    )


def _look(name: str, found: dict[str, str], outer: int) -> int:
    rendition = " ".join(found.get(key, "") for key in ("rend", "rendition", "style")).strip()
    if not rendition:  # a bare `hi` is a change of type, which in early print is nearly always to italic
        return outer ^ ITALIC if name == "hi" else outer | ELEMENT_LOOKS.get(name, 0)
    own = sum(look for look, pattern in _RENDITIONS.items() if pattern.search(rendition)) | RAISED * is_raised(found)
    return (outer & ~ITALIC if _UPRIGHT.search(rendition) else outer) | own | ELEMENT_LOOKS.get(name, 0)


def _parts(pieces: list[_Piece], text: str, outline: Outline, is_tei: bool) -> list[Part]:
    """Also gives the outline the pieces' looks and breaks."""
    parts: list[Part] = []
    last = _Piece(0, 0, _Setting(block=-1))
    for piece in pieces:
        start, end, setting = piece
        before, kind = last.setting, setting.kind
        if setting.look:
            outline.looks[start:end] = setting.look
        if setting.block == before.block and start >= last.end and not text[last.end : start].strip():
            parts[-1] = parts[-1]._replace(end=end)
            outline.looks[last.end : start] = setting.look & before.look
            if start > last.end and setting.cell != before.cell:
                outline.breaks[last.end] = "\t"
            elif setting.keeps_lines and text[last.end : start] == "\n" and text[last.end - 1] not in "-¬\u00ad":
                outline.breaks[last.end] = "\n"
        else:
            level = DEEPEST_HEADING if setting.is_caption else min(max(setting.depth, 1), DEEPEST_HEADING)
            is_in_row = kind is before.kind and kind in (BlockKind.VERSE, BlockKind.LINE)
            is_close = before.kind is BlockKind.SPEAKER or (is_in_row and setting.group == before.group)
            parts.append(Part(start, end, kind, level * (kind is BlockKind.HEADING), is_close))
        last = piece
    if is_tei:
        return parts
    # Other XML may leave its paragraphs and verse to line ends.
    return [
        one
        for part in parts
        for one in (parts_of_lines(text, *part[:2]) if part.kind is BlockKind.PARAGRAPH else [part])
    ]
