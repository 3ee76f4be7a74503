"""Writing one document to a file that the user has named, under the same promises as a batch."""

from collections.abc import Sequence
from pathlib import Path

from vard import formats
from vard.errors import VardError
from vard.files import is_same_file
from vard.formats import Format
from vard.formats.annotated.rows import rows_in
from vard.formats.writing import is_kept_whole
from vard.outputs.edits import Decide
from vard.outputs.receipts import OutputFolder
from vard.outputs.remaking import Outputs
from vard.pipeline.pipeline import Pipeline
from vard.text.document import Document
from vard.text.merging import Merged, merge


def save_output(
    pipeline: Pipeline,
    source: Document,
    path: Path,
    format: Format,
    decide: Decide,
    decided: Document | None = None,
    work: Document | None = None,
) -> tuple[Document, list[str]]:
    """Save a source with its automatic changes and any work in the file that it replaces, and say what was kept.

    `work` holds what a person has done since the source was read. `decided` is the source with that and after `decide`,
    if that has been run already. `source` is not changed.
    """
    is_list_in_place = (
        format.is_annotated
        and is_same_file(source.path, path)
        and any(row.stamp for row in rows_in(source).rows)
        and not rows_in(source).extras
    )
    if not is_list_in_place:
        formats.check_destination(source.path, path, format if is_kept_whole(source.source) else None)
    path = path.resolve() if path.is_symlink() else path
    siblings = []
    if source.path and path.name == formats.output_name(source.path, format):
        siblings = [formats.output_name(source.path, other) for other in Format if other.reopens or other.is_annotated]
    outputs = Outputs(OutputFolder.anywhere(path.parent), path.name, {path.name: format}, siblings)
    document, name = source.snapshot(), str(source.path or "")
    carried = outputs.carry_into(document, lambda data, as_text: pipeline.read_output(data, name, as_text), decide)
    if work:
        outputs.add_work(work, document)
    if carried or not decided:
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


def merge_files(pipeline: Pipeline, paths: Sequence[Path], output: Path, format: Format) -> tuple[Merged, list[str]]:
    """Save the first file's text with the work in them all, and say what had no place in it or had to be kept."""
    if not format.reopens:
        raise VardError(f"the {format} format cannot hold decisions; merge into vard or tei")
    if any(is_same_file(path, output) for path in paths[1:]):
        raise VardError(f"{output}: this is one of the other copies; write to the first, or to a new file")
    names = [path.name for path in paths]
    merged = merge({str(path) if names.count(path.name) > 1 else path.name: pipeline.read(path) for path in paths})
    _, kept = save_output(pipeline, merged.document, output, format, lambda _: None)
    return merged, [f"the first copy has no place for the work in {item}" for item in merged.lost] + kept
