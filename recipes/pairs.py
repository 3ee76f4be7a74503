"""Texts in the pairs format: a token and its modern form on each line, and a blank line after each clause."""

import unicodedata
from collections.abc import Iterable, Iterator

import regex

from recipes.extraction import parse
from vard.formats.labelled.aligned import align
from vard.formats.labelled.pairs import UNLABELLED
from vard.text.document import Document
from vard.text.tokeniser import WordSettings

Row = tuple[str, str]

_SIGNS = regex.compile(r"\n|\d+|[\p{L}\p{M}]+|\S")
# A long line is cut after one of these signs, once it has so many tokens.
_CLAUSE_ENDS = dict.fromkeys(".;:?!/", 8) | {",": 25}
_LEAST_LABELLED = 0.6  # of a clause's words; the rest are passages that the edition lacks or rewrites
_LINE_END: Row = ("\n", "\n")


def encoded(clauses: Iterable[list[Row]]) -> bytes:
    return "".join("".join(f"{old}\t{new}\n" for old, new in clause) + "\n" for clause in clauses if clause).encode()


def aligned(old: str, modern: str, words: WordSettings) -> Iterator[list[Row]]:
    """The clauses of an old text that its edition shares."""
    document = Document.from_text(old, words)
    align(document, Document.from_text(modern, words))
    for clause in _clauses(_rows(document)):
        labels = [new != UNLABELLED for token, new in clause if any(map(str.isalpha, token))]
        if labels and sum(labels) >= _LEAST_LABELLED * len(labels):
            yield clause


def _rows(document: Document) -> Iterator[Row]:
    text, words, done = document.text, document.words, 0
    reviewed = words.touching(document.reviewed).tolist()
    for start, end, is_reviewed in zip(words.starts.tolist(), words.ends.tolist(), reviewed, strict=True):
        if start < done:
            continue
        yield from _between_words(text[done:start])
        decision = document.decisions.get(start)
        done = decision.end if decision else end
        token = " ".join(text[start:done].split())
        yield token, decision.modern if decision else token if is_reviewed else UNLABELLED
    yield from _between_words(text[done:])


def _between_words(text: str) -> list[Row]:
    return [(sign, UNLABELLED if sign[0].isalpha() else sign) for sign in _SIGNS.findall(text)]


def _clauses(rows: Iterable[Row]) -> Iterator[list[Row]]:
    clause: list[Row] = []
    for row in rows:
        if row != _LINE_END:
            clause.append(row)
        if row == _LINE_END or (row[0] in _CLAUSE_ENDS and len(clause) >= _CLAUSE_ENDS[row[0]]):
            yield clause
            clause = []
    yield clause


def tagged(data: bytes) -> Iterator[list[Row]]:
    """The clauses of an EarlyPrint text, in which each word is a `w` with its standard spelling in `reg`."""
    rows: list[Row] = []
    block = None
    for token in parse(data).iter("{*}w", "{*}pc"):
        text = " ".join("".join(map(str, token.itertext())).split())
        if not text or next(token.iterancestors("{*}note", "{*}fw", "{*}w"), None) is not None:
            continue
        previous, block = (
            block,
            next(token.iterancestors("{*}l", "{*}p", "{*}sp", "{*}head", "{*}stage", "{*}item"), None),
        )
        rows += [_LINE_END] * (block is not previous)
        old, new = token.get("orig", text), token.get("reg", text)
        # Contractions, and such words as "shalbe", are tagged in parts.
        if text[-1].isalpha() and token.get("join") in ("left", "both") and rows and rows[-1] != _LINE_END:
            first, first_new = rows.pop()
            old, new = first + old, first_new + " " * (new == "be") + new
        rows.append((old, new))
    return _clauses(rows)


def lower_cased(data: bytes) -> Iterator[list[Row]]:
    """A file of histnorm as Bollmann (2019) scores it: in lower case, without punctuation, and with digits as 0."""
    for sentence in unicodedata.normalize("NFC", data.decode().lower()).split("\n\n"):
        cells = (line.rstrip().split("\t") for line in sentence.split("\n"))
        rows = [
            (row[0], row[1]) for row in cells if len(row) == 2 and all(regex.search(r"\P{P}", cell) for cell in row)
        ]
        yield [(zeroed := regex.sub(r"\d", "0", old), zeroed) if old == new else (old, new) for old, new in rows]
