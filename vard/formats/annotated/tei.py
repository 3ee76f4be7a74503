"""Annotation as TEI: `s`, `w` and `pc` around the source's own characters. An `n` that begins `vard:` marks ours."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

import numpy as np

from vard.errors import VardError
from vard.formats.annotated.rows import stamped
from vard.formats.annotated.tree import Tree
from vard.formats.settings import MarkupSettings, names
from vard.formats.xml.editing import CLOSE_WORD, OPEN_WORD, Edit, Wrapper, part_names, splice, visible
from vard.formats.xml.room import Room
from vard.formats.xml.source import Dialect, XmlSource
from vard.formats.xml.syntax import MARKUP, TEI_NAMESPACE, attribute, attributes, local_name
from vard.formats.xml.tei import choice_edits
from vard.formats.xml.token_tags import STAMP
from vard.formats.xml.wellformed import serialised
from vard.formats.xml.writing import tei_source
from vard.text.annotation import Token
from vard.text.document import Document

# At one place, these go outside the instructions that hold a person's decision on the word.
_CLOSE_TOKEN, _CLOSE_SENTENCE, _OPEN_SENTENCE, _OPEN_TOKEN = (
    CLOSE_WORD + 0.3,
    CLOSE_WORD + 0.6,
    OPEN_WORD - 0.6,
    OPEN_WORD - 0.3,
)
_PHRASES = names(
    "w pc foreign name persname placename orgname rs date num measure term title ref"
)  # as well as soft ones
_NOT_IN_WORD = re.compile(r"<(?:[\w.-]+:)?emph[\s>]")
_LANGUAGE = re.compile(r"[a-zA-Z]{2,8}(?:-[a-zA-Z0-9]{1,8})*")


class _Said(NamedTuple):
    """The attributes of a token."""

    norm: str
    tags: str
    stamp: str


class _Piece(NamedTuple):
    """A stretch of the source that is a token, or part of one."""

    start: int
    end: int
    sentence: int
    token: Token
    said: _Said
    part: str


def _said(token: Token, stamp: str) -> _Said:
    language = token.language if _LANGUAGE.fullmatch(token.language) else ""
    tags = zip(("lemma", "pos", "msd", "xml:lang"), (token.lemma, token.upos, token.xpos, language), strict=True)
    return _Said(attribute("norm", token.modern), "".join(attribute(*one) for one in tags), stamp)


def write_tei(document: Document, markup: MarkupSettings) -> bytes:
    source = tei_source(document)
    xml, dialect = source.text, Dialect.of(source.text)
    if dialect.is_p4:
        raise VardError(
            f"{document.path or 'the text'}: TEI P4 has no attributes for annotation; choose another format"
        )
    prefix, namespace = (dialect.prefix, "") if dialect.is_tei else ("tei:", f' xmlns:tei="{TEI_NAMESPACE}"')
    room, tree = Room(xml), Tree(xml, markup)
    pieces = sorted(piece for piece in _pieces(document, source, markup) if room.for_word(piece.start))
    parents = tree.parents(np.array([piece.start for piece in pieces], np.int64)).tolist()
    edits, stated = list[Edit](), set[tuple[int, int, str]]()
    for (start, end, _, token, said, part), parent in zip(pieces, parents, strict=True):
        own = MARKUP.match(xml, start) if xml[start] == "<" else None
        if own and local_name(own[2] or "") in ("w", "pc") and not own[4]:
            edits += _on_own_token(own, said) if not part else []
        elif tree.nodes[parent].name not in ("w", "pc"):
            name = prefix + ("pc" if token.words[0].upos == "PUNCT" and xml.find("<", start, end) < 0 else "w")
            rest = f'{attribute("part", part)} cert="{token.confidence / 100:.2g}" n="{STAMP}{said.stamp}"'
            edits.append((start, _OPEN_TOKEN, start, f"<{name}{namespace}{said.norm}{said.tags}{rest}>"))
            edits.append((end, _CLOSE_TOKEN, end, f"</{name}>"))
            stated.add((token.start, token.end, token.modern))
    for start, end, number, part in _sentences(pieces, parents, tree, room, markup):
        edits.append(
            (start, _OPEN_SENTENCE, start, f'<{prefix}s{namespace}{attribute("part", part)} n="{STAMP}{number}">')
        )
        edits.append((end, _CLOSE_SENTENCE, end, f"</{prefix}s>"))
    # `norm` says all that matters of an automatic change.
    kept = {start: one for start, one in document.decisions.items() if not (one.auto and one[:3] in stated)}
    edits += choice_edits(replace(document, decisions=kept), source, markup, as_instructions=True)
    return serialised(splice(xml, edits), source.newline)


def _pieces(document: Document, source: XmlSource, markup: MarkupSettings) -> Iterator[_Piece]:
    layout, xml, wrapper = source.layout, source.text, Wrapper(source.layout, markup)
    rows = [(number, *pair) for number, sentence in enumerate(stamped(document, _said), 1) for pair in sentence]
    bounds = np.array([token[:2] for _, token, _ in rows], np.int64).reshape(-1, 2)
    located = zip(rows, *(column.tolist() for column in layout.locate(*bounds.T)), strict=True)
    taken: set[int] = set()  # an element that reads as several tokens can be only one
    for (number, token, said), start, end, unbroken in located:
        if unbroken and not xml.startswith("</", end) and xml[start] != "&":
            yield _Piece(start, end, number, token, said, "")
            continue
        stretches = visible(wrapper.stretches(token.start, token.end), layout.text)
        if len(stretches) == 1 and _NOT_IN_WORD.search(xml, stretches[0].source_start, stretches[0].source_end):
            stretches = visible(layout.slices(token.start, token.end), layout.text)
        stretches = [one for one in stretches if one.source_start not in taken]
        taken.update(one.source_start for one in stretches)
        for stretch, part in zip(stretches, part_names(len(stretches)), strict=True):
            yield _Piece(stretch.source_start, stretch.source_end, number, token, said, part)


def _on_own_token(tag: re.Match[str], said: _Said) -> list[Edit]:
    """The source's own token is given tags only if it has none. Its modern form is written as a decision."""
    if attributes(tag[3]).keys() & {"n", "lemma", "pos", "msd", "xml:lang"}:
        return []
    return [(tag.end() - 1, _OPEN_TOKEN, tag.end() - 1, f'{said.tags} n="{STAMP}{said.stamp} added"')]


def _sentences(
    pieces: list[_Piece], parents: list[int], tree: Tree, room: Room, markup: MarkupSettings
) -> Iterator[tuple[int, int, int, str]]:
    """The stretches that one `s` can enclose. A sentence that a verse line or a note cuts has several parts."""
    phrases = {*_PHRASES, *map(str.lower, markup.soft)}
    starts = np.array([piece.start for piece in pieces], np.int64)
    runs = np.cumsum(np.diff([piece.sentence for piece in pieces], prepend=0) != 0).tolist()
    firsts = starts.searchsorted([node.start for node in tree.nodes]).tolist()
    lasts = (starts.searchsorted(tree.ends) - 1).tolist()

    def widest(at: int) -> tuple[int, int, int, int, int]:
        start, end, parent = pieces[at].start, pieces[at].end, parents[at]
        while (node := tree.nodes[parent]).name in phrases and runs[firsts[parent]] == runs[lasts[parent]]:
            start, end, parent = node.start, tree.ends[parent], node.parent
        return pieces[at].sentence, runs[at], parent, start, end

    found: dict[int, list[tuple[int, int]]] = {}
    for (sentence, _, parent), group in groupby(map(widest, range(len(pieces))), key=lambda item: item[:3]):
        items = list(group)
        if room.for_passage(items[0][3]) and not tree.nodes[parent].in_sentence:
            found.setdefault(sentence, []).append((items[0][3], items[-1][4]))
    for sentence, spans in found.items():
        yield from ((*span, sentence, part) for span, part in zip(spans, part_names(len(spans)), strict=True))
