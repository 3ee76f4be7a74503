"""From the tokens of our annotated TEI to a document's spellings and corrections."""

from collections.abc import Sequence

import numpy as np

from vard.formats.annotated.rows import Row, take_up, words_in
from vard.formats.xml.layout import Layout
from vard.formats.xml.syntax import unescape
from vard.formats.xml.token_tags import STAMP, TokenTag
from vard.text.document import Document


def apply_token_tags(document: Document, tags: Sequence[TokenTag], layout: Layout, name: str) -> None:
    if not tags:
        return
    bounds = np.array([(tag.start, tag.end) for tag in tags], np.int64).reshape(-1, 2)
    located = zip(*(column.tolist() for column in layout.read_between(*bounds.T)), tags, strict=True)
    rows: list[Row] = []
    parts: list[Row] = []
    for start, end, piece, tag in sorted(located, key=lambda one: one[0]):
        if piece < 0 or start >= end:
            continue
        modern, lemma, upos, xpos, language, stamp, part = (
            unescape(tag.found.get(key, "")) for key in ("norm", "lemma", "pos", "msd", "xml:lang", "n", "part")
        )
        stamp = stamp.removeprefix(STAMP).removesuffix(" added")
        words = words_in(modern, lemma, upos, xpos)
        parts = parts if part in ("M", "F") and parts else []
        parts.append(Row(start, end, modern, words, language, stamp, tag.opens_sentence, is_spelt=not tag.is_added))
        # Each part of a word that markup cuts says the same, until a person changes one of them.
        row = max(parts, key=Row.is_edited)._replace(
            start=parts[0].start, end=end, opens_sentence=parts[0].opens_sentence
        )
        rows[len(rows) - (len(parts) > 1) :] = [row]
    take_up(document, rows, name)
