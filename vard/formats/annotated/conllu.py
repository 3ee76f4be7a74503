"""Annotation as CoNLL-U. FORM is the original spelling, and MISC has the modern one and the offsets."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import pairwise

from vard.formats.annotated.rows import Row, Rows, original_places, stamped, take_up
from vard.formats.protocols import Decoded
from vard.formats.settings import MarkupSettings
from vard.formats.tables.conllu import ConlluSource, lines_of, read_conllu
from vard.text.annotation import Token, Word
from vard.text.document import Document
from vard.text.regions import Span
from vard.text.tokeniser import WordSettings

_OUR_ITEMS = {"Confidence", "Lang", "Norm", "Original", "SpaceAfter", "Stamp", "TokenRange"}
_OUR_COMMENTS = re.compile(r"# (?:sent_id|text|newdoc id) =")
_RANGE = re.compile(r"([0-9]{1,12}):([0-9]{1,12})")
_UNPARSED = "\t_\t_\t_\t_\t"  # FEATS, HEAD, DEPREL and DEPS


@dataclass(frozen=True, eq=False)
class AnnotatedConllu(ConlluSource):
    annotated: Rows


def _field(text: str) -> str:
    return unicodedata.normalize("NFC", text) or "_"


def _escaped(value: str) -> str:
    return unicodedata.normalize("NFC", value).replace("|", "\\p")


def _lines_of(token: Token, stamp: str) -> tuple[str, str, str, list[str]]:
    """Its FORM, its line up to the confidence and from there to the offsets, and the lines of its several words."""
    words = [
        f"{_field(word.lemma)}\t{word.upos or '_'}\t{_field('_'.join(word.xpos.split()))}{_UNPARSED}"
        for word in token.words
    ]
    form, items = _field(token.original), [f"Lang={token.language}"] * bool(token.language)
    if token.modern != token.original:
        items.append(f"Norm={_escaped(token.modern)}")
    if len(words) > 1 and " " in form:  # which the format does not allow in a multiword token
        form, items = form.replace(" ", ""), [*items, f"Original={_escaped(token.original)}"]
    misc = "".join(f"|{item}" for item in [*items, f"Stamp={stamp}"])
    if len(words) == 1:
        return form, f"\t{form}\t{words[0]}Confidence=", misc, []
    parts = [f"\t{_field(word.form)}\t{line}_\n" for word, line in zip(token.words, words, strict=True)]
    return form, f"\t{form}\t_\t_\t_{_UNPARSED}Confidence=", misc, parts


def write_conllu(document: Document, markup: MarkupSettings) -> bytes:
    name = re.sub(r"[\s/]+", "_", _field(document.path.stem)) if document.path else "text"
    out, places = [], original_places(document)
    for count, sentence in enumerate(stamped(document, _lines_of), 1):
        lines, text, number = [], [], 1
        starts = [*(token.start for token, _ in sentence[1:]), -1]
        for (token, (form, head, misc, parts)), following in zip(sentence, starts, strict=True):
            start, end = places.get(token.start) or (token.start, token.end)
            space = "|SpaceAfter=No" if following == token.end else ""
            label = f"{number}-{number + len(parts) - 1}" if parts else number
            lines.append(f"{label}{head}{round(token.confidence)}{misc}{space}|TokenRange={start}:{end}\n")
            text.append(form if space else form + " ")
            if parts:
                lines += [f"{own}{part}" for own, part in enumerate(parts, number)]
            number += len(parts) or 1
        out.append(f"# sent_id = {name}-{count}\n# text = {_field(''.join(text).rstrip())}\n{''.join(lines)}\n")
    return (f"# newdoc id = {name}\n" * bool(out) + "".join(out)).encode(errors="replace")


def _word(fields: list[str], form: str) -> Word:
    lemma, upos, xpos = ("" if field == "_" else field.strip() for field in fields[2:5])
    return Word(form, "_" if fields[1] == fields[2] == "_" else lemma, upos, xpos)


def _rows(source: ConlluSource) -> Rows:
    lines, rows, extras = lines_of(source.file)[0], [], ""
    if any(line.startswith("#") and not _OUR_COMMENTS.match(line) for line in lines):
        extras = "comments"
    bounds = zip(source.numbers, source.segments.starts.tolist(), source.segments.ends.tolist(), strict=True)
    for place, (number, start, end) in enumerate(bounds):
        fields = lines[number].rstrip("\r").split("\t")
        misc = dict(item.partition("=")[::2] for item in fields[-1].strip().split("|") if item != "_")
        modern = source.given.get(place, fields[1])
        parts = [lines[part].rstrip("\r").split("\t") for part in source.parts.get(place, ())]
        words = tuple(_word(part, part[1]) for part in parts) or (_word(fields, modern),)
        if any(own[5:9] != ["_"] * 4 for own in (fields, *parts)) or misc.keys() - _OUR_ITEMS:
            extras = "features, dependencies or notes"
        found = _RANGE.fullmatch(misc.get("TokenRange", ""))
        words = words if any(word.upos or word.lemma for word in words) else ()
        opens = not place or source.segments.text[start - 1] == "\n"
        span = Span(int(found[1]), int(found[2])) if found else None
        rows.append(Row(start, end, modern, words, misc.get("Lang", ""), misc.get("Stamp", ""), opens, span))
    return Rows(rows, extras)


def read_annotated_conllu(decoded: Decoded, name: str, words: WordSettings, markup: MarkupSettings) -> Document | None:
    """Tags that vard did not write, or that are no longer as it wrote them, are a person's."""
    document = read_conllu(decoded, name, words, markup)
    if document and isinstance(source := document.source, ConlluSource):
        read = _rows(source)
        if any(row.stamp for row in read.rows):
            ours = {row.start for row in read.rows if row.stamp}
            document.decisions = {start: one for start, one in document.decisions.items() if start not in ours}
            document.reviewed = []
        take_up(document, read.rows, name)
        document.source = AnnotatedConllu(**vars(source), annotated=read)
    return document


def tagged_sentences(document: Document) -> list[list[Token]]:
    """All that a CoNLL-U file says, whoever said it. Any other document has none."""
    rows = document.source.annotated.rows if isinstance(document.source, AnnotatedConllu) else []
    tokens = [Token(row.start, row.end, document.text[row.start : row.end], row.modern, row.words) for row in rows]
    tokens = [one if one.words else one._replace(words=(Word(one.modern, "", ""),)) for one in tokens]
    openings = [at for at, row in enumerate(rows) if row.opens_sentence]
    return [tokens[first:last] for first, last in pairwise([*openings, len(tokens)])]
