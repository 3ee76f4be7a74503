"""CoNLL-U, as Universal Dependencies defines it. The modern form is `Norm=` in the last field, MISC."""

import re
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from vard.errors import VardError
from vard.formats.protocols import Decoded
from vard.formats.settings import MarkupSettings
from vard.formats.tables.modern_cells import decide_tokens
from vard.formats.tables.segments import Segments, SegmentSource, tokens_document
from vard.formats.xml.wrapper import holds_plain_text
from vard.text.decisions import Decision
from vard.text.document import Document
from vard.text.tokeniser import WordSettings

CONLLU_SUFFIXES = (".conllu",)

_FIELDS = 10
_OPENING = re.compile(r"(?:#[^\n]*+\n|\r?\n)*+1(?:-\d+)?(?:\t[^\t\n]++){5}\t(?:\d+|_)(?:\t[^\t\n]++){3}(?:\n|\Z)")
_OTHER_ID = re.compile(r"[0-9]{1,9}([-.])([0-9]{1,9})")
_NORM = re.compile(r"(?<![^|])Norm=([^|]*)")


@dataclass(frozen=True, eq=False)
class ConlluSource(SegmentSource):
    file: str
    numbers: list[int]  # the line of each segment, from 0
    parts: dict[int, list[int]]  # the lines of the words of each multiword token, by its segment
    given: dict[int, str]  # the modern forms that the file has, by segment


def looks_like_conllu(text: str) -> bool:
    return bool(_OPENING.match(text))


def lines_of(text: str) -> tuple[list[str], str]:
    """The lines, and what ends them. A carriage return before a line feed stays in its line."""
    end = "\n" if "\n" in text else "\r"
    return text.split(end), end


def read_conllu(decoded: Decoded, name: str, words: WordSettings, markup: MarkupSettings) -> Document | None:
    """The tokens as they stood in the text: a multiword token and not its words, and no empty nodes."""
    if holds_plain_text(decoded.text):
        return None
    forms: list[str] = []
    gaps: list[str] = []
    numbers: list[int] = []
    parts: dict[int, list[int]] = {}
    given: dict[int, str] = {}
    covered = 0
    for number, line in enumerate(lines_of(decoded.text)[0]):
        fields = line.split("\t")
        if len(fields) != _FIELDS or not fields[0].isdecimal():
            if line.startswith("#"):
                continue
            if not line.strip():
                gaps[-1:], covered = ["\n\n"] * bool(gaps), 0
                continue
            if len(fields) != _FIELDS or not (other := _OTHER_ID.fullmatch(fields[0])):
                cause = f"it has {len(fields)}" if len(fields) != _FIELDS else "the first is not a word's number"
                raise VardError(f"{name}: line {number + 1}: CoNLL-U has ten fields with tabs between, but {cause}")
            if other[1] == ".":
                continue
            covered, parts[len(forms)] = int(other[2]), []
        elif covered and int(fields[0][:9]) <= covered:
            parts[len(forms) - 1].append(number)
            continue
        misc = fields[-1]
        if "Norm=" in misc and (norm := _NORM.search(misc.rstrip())):
            given[len(forms)] = norm[1].replace("\\p", "|")
        forms.append(fields[1])
        gaps.append("" if "SpaceAfter=No" in misc else " ")
        numbers.append(number)
    segments = Segments.joined(forms, gaps[:-1] + [""] * bool(gaps))
    document = tokens_document(segments, words, markup)
    decide_tokens(document, segments, given)
    document.source = ConlluSource(segments, decoded.text, numbers, parts, given)
    if not forms and decoded.text.strip():
        document.notices.append("there are no words, because every line is a comment")
    elif 2 * forms.count("_") > len(forms):
        document.notices.append("there are few words, because most forms are _, as in a treebank without its text")
    return document


def write_conllu(document: Document, source: ConlluSource) -> bytes:
    lines, end = lines_of(source.file)
    segments, changes = source.segments, document.changes()
    respelt = segments.respelt(changes)
    for number in respelt.keys() | source.given.keys():
        start, line = int(segments.starts[number]), source.numbers[number]
        form = segments.text[start : segments.ends[number]]
        modern = respelt.get(number, form)
        if modern == source.given.get(number, form):
            continue
        lines[line] = _with_norm(lines[line], modern)
        # The words of a multiword token have their shares too, if the token is just their letters.
        words = [lines[part].split("\t")[1] for part in source.parts.get(number, ())]
        if "".join(words) == form:
            bounds = np.array(list(accumulate(map(len, words), initial=0)))
            whole = [Decision(0, len(form), modern)]
            shares = Segments(form, bounds[:-1], bounds[1:]).respelt(whole)
            for place, part in enumerate(source.parts[number]):
                lines[part] = _with_norm(lines[part], shares.get(place, words[place]))
    return end.join(lines).encode(errors="replace")


def _with_norm(line: str, modern: str) -> str:
    *fields, misc = (body := line.rstrip("\r")).split("\t")
    items = [item for item in misc.strip().split("|") if item not in ("_", "") and not item.startswith("Norm=")]
    if modern != fields[1]:
        items.append("Norm=" + (" ".join(modern.split()).replace("|", "\\p") or "_"))
    return "\t".join([*fields, "|".join(items) or "_"]) + line[len(body) :]
