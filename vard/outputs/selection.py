"""Reading a batch's output folder as a corpus, in which each text counts once and in its old spelling."""

import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from vard import formats
from vard.files import files_in
from vard.formats import Format
from vard.formats.pages.reading import without_companions
from vard.formats.table import ANNOTATED
from vard.outputs.receipts import STATE_FOLDER, OutputFolder, Receipt, checksum


class _Output(NamedTuple):
    folder: OutputFolder
    name: str
    receipt: Receipt

    @property
    def preference(self) -> tuple[bool, bool, bool, int]:
        """It holds the old spellings; a person has edited it; it holds the whole text; it is the latest."""
        written = self.receipt.outputs[os.fsencode(self.name)]
        is_tagged = formats.is_tagged_output(self.name, written.format)
        usable = is_tagged or written.format in ANNOTATED.values() or self.name.endswith(f".{Format.TSV}")
        is_edited = usable and checksum(self.folder.contents(self.name) or b"") != written.checksum
        return usable, is_edited, is_tagged, written.run


def one_of_each(paths: Iterable[Path], failures: list[str]) -> list[Path]:
    """The files in their order, with one in place of all those that a batch made from one source, and that source.

    A text that is there only in modern spelling is added to `failures`.
    """

    @cache
    def outputs_in(folder: Path) -> dict[Path, _Output]:
        """The outputs of every batch that wrote to this folder or to one above it."""
        above = outputs_in(folder.parent) if folder != folder.parent else {}
        if not os.path.isdir(folder / STATE_FOLDER):  # noqa: PTH112 (Path.is_dir fails where it may not look)
            return above
        batch = OutputFolder.of_batch(folder)
        receipts = [Receipt(each.outputs, input=each.input) for each in batch.all_receipts()]
        names = ((os.fsdecode(name), receipt) for receipt in receipts for name in receipt.outputs)
        return above | {folder / name: _Output(batch, name, receipt) for name, receipt in names}

    real = {path: path.resolve() for path in paths}
    groups: dict[int, dict[Path, _Output]] = {}
    for path, resolved in real.items():
        if output := outputs_in(resolved.parent).get(resolved):
            groups.setdefault(id(output.receipt), {})[path] = output
    listed, dropped = {resolved: path for path, resolved in real.items()}, set[Path | None]()
    for group in groups.values():
        preference, best = max((output.preference, path) for path, output in group.items())
        source = listed.get(Path(os.fsdecode(group[best].receipt.input)).resolve())
        if preference[2] or (preference[0] and not source):
            dropped |= {*group, source} - {best}
        else:
            dropped |= set(group)
            if not source:
                failures.append(f"{best}: a batch wrote this in modern spelling; use its source or its tagged output")
    return [path for path in real if path not in dropped]


def texts_in(paths: Iterable[Path], failures: list[str]) -> list[Path]:
    """As `one_of_each`, for files and the folders that hold them."""

    @cache
    def texts_of(folder: Path) -> set[Path]:
        return set(without_companions(list(folder.iterdir())))

    found = (path for given in paths for path in files_in([given]) if path == given or path in texts_of(path.parent))
    return one_of_each(found, failures)
