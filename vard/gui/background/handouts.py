"""Making handouts in the engine's process, which has the house style."""

import pickle
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from vard.corpus.single import save_data
from vard.formats import Format
from vard.formats.handouts.model import Handout
from vard.gui.background.workbench import Workbench
from vard.pipeline.pipeline import Pipeline
from vard.text.document import Document


class Layout(NamedTuple):
    parallel: bool = False
    note_on_text: bool = False


class PackedHandout(NamedTuple):
    """Each block is packed apart, since unpacking a book's at one go would hold up the window."""

    empty: Handout
    blocks: list[bytes]

    def unpacked(self) -> Handout:
        return self.empty._replace(blocks=map(pickle.loads, self.blocks))


def _pipeline(workbench: Workbench, layout: Layout) -> Pipeline:
    options = replace(workbench.pipeline.options, parallel=layout.parallel, note_on_text=layout.note_on_text)
    return workbench.pipeline.with_options(options)


def save_handout(workbench: Workbench, document: Document, layout: Layout, format: Format, path: Path) -> list[str]:
    """Says what was kept of the file that it replaces."""
    return save_data(document.path, path, _pipeline(workbench, layout).write(document, format))


def packed_handout(workbench: Workbench, document: Document, layout: Layout) -> PackedHandout:
    handout = _pipeline(workbench, layout).handout(document)
    return PackedHandout(handout._replace(blocks=()), [pickle.dumps(block) for block in handout.blocks])
