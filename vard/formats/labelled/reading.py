"""Any file that says what the modern forms of its words are."""

from pathlib import Path

from vard.formats.decoding import decode, load
from vard.formats.labelled.learner import has_errors_tagged, read_errors
from vard.formats.labelled.pairs import looks_like_pairs, read_pairs
from vard.formats.protocols import suffix_of
from vard.formats.reading import read_decoded
from vard.formats.settings import MarkupSettings
from vard.text.document import Document
from vard.text.tokeniser import WordSettings


def is_table(path: Path) -> bool:
    return suffix_of(path.name) in (".tsv", ".csv", ".tab")


def read_labelled(path: Path, words: WordSettings, markup: MarkupSettings) -> Document:
    """Open whatever `read` opens, a pairs file, or a corpus tagged with `ERR`, to train or evaluate on it."""
    decoded = decode(load(path), str(path), markup.encoding)
    if is_table(path) or (suffix_of(path.name) != ".xml" and looks_like_pairs(decoded.text)):
        document = read_pairs(decoded.text, str(path), words)
    elif has_errors_tagged(decoded.text):
        document = read_errors(decoded.text, words)
    else:
        document = read_decoded(decoded, str(path), words, markup)
    document.path, document.encoding = path, decoded.encoding
    return document
