"""The folders and files that VARD 2's batch writes, whose names its users' scripts rely on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from vard import formats
from vard.corpus.layout import OutputLayout
from vard.corpus.results import FileResult
from vard.formats import Format
from vard.formats.xml.layout import LITERAL, Layout
from vard.formats.xml.source import XmlSource
from vard.formats.xml.vard_xml import tagged
from vard.pipeline.pipeline import Pipeline
from vard.text.document import Document

FOLDERS = {Format.VARD: "Changes Tagged", Format.UNMARKED: "Changes Unmarked"}


@dataclass(frozen=True)
class Vard2Layout(OutputLayout):
    threshold: float
    beta: float

    @property
    def _prefix(self) -> str:
        return f"varded({self.threshold:g}%)"

    @property
    def tagged_formats(self) -> tuple[Format, ...]:
        return (Format.VARD,)

    def folder(self, format: Format) -> str:
        return f"{self._prefix} - {FOLDERS[format]}"

    def name(self, source_name: str, format: Format) -> str:
        return f"{self.folder(format)}/{source_name}"

    def read(self, pipeline: Pipeline, data: bytes, name: str) -> Document:
        """VARD 2 does not mind whether XML is well-formed."""
        try:
            return pipeline.read_bytes(data, name)
        except formats.MalformedXmlError:
            document = pipeline.with_options(replace(pipeline.options, tagged_text=True)).read_bytes(data, name)
            document.notices.append("not well-formed XML, so it was read as text with tags")
            return document

    def write(self, pipeline: Pipeline, document: Document, format: Format) -> bytes:
        """Plain text gets its tags with no root element, and nothing around them is escaped."""
        if format is not Format.VARD or not formats.is_plain(document):
            return pipeline.write(document, format)
        text = document.text
        itself = Layout(text, [text], np.array([[0, len(text), LITERAL]]))
        return tagged(pipeline.styled(document), XmlSource(itself), pipeline.markup).encode(errors="replace")

    @property
    def statistics_name(self) -> str:
        return f"{self._prefix} stats.txt"

    def statistics(self, files: Sequence[FileResult]) -> bytes:
        heading = f"Threshold: {self.threshold:g}%\nF-Score weight: {float(self.beta)}\n"
        return heading.encode() + super().statistics(files)
