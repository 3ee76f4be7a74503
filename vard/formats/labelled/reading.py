"""Any file that says what the modern forms of its words are."""

import gzip
from pathlib import Path

from vard.errors import VardError
from vard.formats.decoding import decode, load
from vard.formats.labelled.learner import has_errors_tagged, read_errors
from vard.formats.labelled.pairs import holds_pairs, looks_like_pairs, read_pairs
from vard.formats.protocols import Decoded, suffix_of
from vard.formats.reading import read_decoded
from vard.formats.settings import MarkupSettings
from vard.formats.tables.cells import Table, read_table
from vard.formats.tables.conllu import CONLLU_SUFFIXES, looks_like_conllu
from vard.formats.tables.csv_files import CSV_SUFFIXES
from vard.formats.tables.vertical import is_vertical, learn_last_column
from vard.formats.tables.xlsx import XLSX_SUFFIXES
from vard.text.document import Document
from vard.text.tokeniser import WordSettings

_OPENING = 100_000  # bytes


def is_table(path: Path) -> bool:
    return suffix_of(path.name) in CSV_SUFFIXES + XLSX_SUFFIXES


def begins_as_pairs(path: Path, markup: MarkupSettings) -> bool:
    """Whether a CSV or TSV file is one of pairs, to judge quickly by its start."""
    if suffix_of(path.name) not in CSV_SUFFIXES:
        return False
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            opening = file.read(_OPENING) + file.readline(_OPENING)
        return _pairs(decode(opening, str(path), markup.encoding), path, markup) is not None
    except (VardError, OSError, EOFError):
        return False


def read_labelled(path: Path, words: WordSettings, markup: MarkupSettings) -> Document:
    """Open whatever `read` opens, a pairs file, or a corpus tagged with `ERR`, to train or evaluate on it."""
    decoded = decode(load(path), str(path), markup.encoding)
    if table := _pairs(decoded, path, markup):
        document = read_pairs(table, str(path), words)
    elif not is_table(path) and has_errors_tagged(decoded.text):
        document = read_errors(decoded.text, words)
    else:
        document = read_decoded(decoded, str(path), words, markup)
        learn_last_column(document)
    document.path, document.encoding = path, decoded.encoding
    return document


def _pairs(decoded: Decoded, path: Path, markup: MarkupSettings) -> Table | None:
    text, suffix = decoded.text, suffix_of(path.name)
    if not is_table(path) and (suffix == ".xml" or not looks_like_pairs(text)):
        return None
    if suffix in CONLLU_SUFFIXES or looks_like_conllu(text) or is_vertical(text, path.name):
        return None
    table = read_table(text, str(path))
    is_one_of_several = isinstance(decoded.parsed, list) and len(decoded.parsed) > 1
    return table if holds_pairs(table, markup.columns, needs_proof=is_one_of_several) else None
