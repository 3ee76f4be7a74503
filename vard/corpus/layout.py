"""What a batch writes for each text, and under what name."""

import codecs
import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from vard.corpus.results import FileResult
from vard.files import STATISTICS_FILE
from vard.formats import Format, output_name, spreadsheet_safe
from vard.profile.pipeline import Pipeline
from vard.text.document import Document


@dataclass(frozen=True)
class Layout:
    """The output folder mirrors the input."""

    def folder(self, format: Format) -> str:
        """The folder within the output that holds this format."""
        return ""

    def name(self, source_name: str, format: Format) -> str:
        folder, slash, name = source_name.rpartition("/")
        return folder + slash + output_name(Path(name), format)

    def read(self, pipeline: Pipeline, data: bytes, name: str) -> Document:
        return pipeline.read_bytes(data, name)

    def write(self, pipeline: Pipeline, document: Document, format: Format) -> bytes:
        return pipeline.write(document, format)

    @property
    def statistics_name(self) -> str:
        return STATISTICS_FILE

    def statistics(self, files: Sequence[FileResult]) -> bytes:
        rows = ((file.name, file.words, file.variants, file.changes, file.error) for file in files)
        return table(("file", "words", "variants", "changes", "error"), rows)


def csv_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """Without the byte order mark, Excel would not read it as UTF-8."""
    return codecs.BOM_UTF8 + table(header, rows, ",")


def table(header: Sequence[str], rows: Iterable[Sequence[object]], separator: str = "\t") -> bytes:
    out = io.StringIO()
    writer = csv.writer(out, delimiter=separator, lineterminator="\n")
    writer.writerow(header)
    writer.writerows([spreadsheet_safe(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return out.getvalue().encode(errors="replace")
