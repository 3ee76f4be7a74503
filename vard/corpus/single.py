"""Writing one document to a file that the user has named, under the same promises as a batch."""

from pathlib import Path

from vard import formats
from vard.files import is_same_file
from vard.formats import Format
from vard.formats.annotated.rows import rows_in
from vard.outputs.edits import Decide
from vard.outputs.receipts import OutputFolder
from vard.outputs.remaking import Outputs
from vard.pipeline.pipeline import Pipeline
from vard.text.document import Document


def save_output(
    pipeline: Pipeline, source: Document, path: Path, format: Format, decide: Decide, decided: Document | None = None
) -> tuple[Document, list[str]]:
    """Save a source with its automatic changes and any work in the file that it replaces, and say what was kept.

    `decided` is the source after `decide`, if that has been run already. `source` is not changed.
    """
    is_list_in_place = (
        format.is_annotated
        and is_same_file(source.path, path)
        and any(row.stamp for row in rows_in(source).rows)
        and not rows_in(source).extras
    )
    if not is_list_in_place:
        formats.check_destination(source.path, path, format)
    path = path.resolve() if path.is_symlink() else path
    siblings = []
    if source.path and path.name == formats.output_name(source.path, format):
        siblings = [formats.output_name(source.path, other) for other in Format if other.reopens or other.is_annotated]
    outputs = Outputs(OutputFolder.anywhere(path.parent), path.name, {path.name: format}, siblings)
    document, name = source.snapshot(), str(source.path or "")
    if (
        outputs.carry_into(document, lambda data, as_text: pipeline.read_output(data, name, as_text), decide)
        or not decided
    ):
        decide(document)
    else:
        document = decided
    outputs.write(document, {path.name: pipeline.write(document, format)})
    return document, outputs.notices


def save_data(source: Path | None, path: Path, data: bytes) -> list[str]:
    """Save something that was made from a source and cannot give it back, and say what was kept."""
    formats.check_destination(source, path)
    path = path.resolve() if path.is_symlink() else path
    outputs = Outputs(OutputFolder.anywhere(path.parent), path.name, {path.name: Format.TEXT})
    outputs.publish(data)
    return outputs.notices
