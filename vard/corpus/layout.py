"""What a batch writes for each text, and under what name."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from vard.corpus.results import FileResult
from vard.files import STATISTICS_FILE
from vard.formats import Format, output_name
from vard.formats.tables.cells import tsv_table
from vard.pipeline.pipeline import Pipeline
from vard.text.document import Document


@dataclass(frozen=True)
class OutputLayout:
    """The output folder mirrors the input."""

    @property
    def tagged_formats(self) -> tuple[Format, ...]:
        """Those in which a person may have left decisions."""
        return tuple(format for format in Format if format.reopens or format.is_annotated)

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
        rows = ((file.name, file.words, file.variants, file.changes, file.error, file.encoding) for file in files)
        return tsv_table(("file", "words", "variants", "changes", "error", "encoding"), rows)
