"""Bringing other versions of an open text together with it: colleagues' copies, and a source that has changed."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from vard import formats
from vard.errors import VardError
from vard.files import keep_beside, write_atomically
from vard.formats.correcting import Passage, corrected, in_place_of, readable
from vard.formats.decoding import load
from vard.formats.xml.marks import clear_of
from vard.gui.background.text_files import Opened, Origin, Target, digest_of, open_data
from vard.text.carrying import carry
from vard.text.document import Document
from vard.text.editing import Edit, Editor
from vard.text.merging import merge
from vard.text.regions import Span


class Version(NamedTuple):
    opened: Opened
    as_read: Document  # before any of the work that `opened` has
    target: Target | None = None  # if the file that is saved to has changed with it


class Moved(NamedTuple):
    version: Version
    lost: list[str]
    source: str = ""  # as corrected


class MergedCopies(NamedTuple):
    edit: Edit
    summary: str
    lost: list[str]


def difference(before: Document, after: Document) -> Edit:
    """The edit that turns one state of a text into another."""
    return Edit(
        [one for at, one in before.decisions.items() if after.decisions.get(at) != one],
        [one for at, one in after.decisions.items() if before.decisions.get(at) != one],
        (list(before.foreign), list(after.foreign)),
        (list(before.reviewed), list(after.reviewed)),
        (list(before.comments), list(after.comments)),
    )


def merge_copies(document: Document, name: str, origin: Origin, paths: list[Path]) -> MergedCopies:
    copies, names = {name: document}, [name, *(path.name for path in paths)]
    for path in paths:
        label = f"{path.parent.name}/{path.name}" if names.count(path.name) > 1 else path.name
        copies[str(path) if label in copies else label] = formats.read(path, origin.words, origin.markup)
    merged = merge(copies)
    lost = merged.lost
    if merged.document.corrections != document.corrections:
        lost = [*lost, "the other copies' corrections of tags and lemmas, which only vard merge combines"]
    edit = difference(document, merged.document)
    _ = edit.rows, edit.packed  # made here and sent along, to spare the window
    return MergedCopies(edit, merged.summary, lost)


def _carried(old: Document, opened: Opened) -> Moved:
    """Automatic changes go along too, wherever the new version has nothing of its own."""
    new = opened.editor.document
    as_read = replace(new.snapshot(), source=None)
    # `carry` takes the automatic changes of a reviewed passage.
    automatic = {at: one for at, one in old.decisions.items() if one.auto}
    carry(replace(old.bare(), decisions=automatic, reviewed=[Span(0, len(old.text))]), placed := new.bare())
    new.decisions.update((one.start, one) for one in clear_of(placed.in_order(), new.in_order()))
    lost = carry(old, new).lost
    return Moved(Version(replace(opened, editor=Editor(new)), as_read), lost)


def reload(document: Document, origin: Origin, known: frozenset[str]) -> Moved | None:
    """None if the file is one of the `known`."""
    data = load(Path(origin.path or origin.name))
    return None if digest_of(data) in known else _carried(document, open_data(origin, data))


def correct(document: Document, origin: Origin, passage: Passage, typed: str) -> Moved:
    source = corrected(document, passage, typed)
    data = readable(document, source, as_tagged_text=origin.as_tagged_text)
    opened = open_data(replace(origin, is_corrected=True), data)
    opened.editor.document.encoding = document.encoding
    return _carried(document, opened)._replace(source=source)


def has_changed(path: Path, known: frozenset[str]) -> bool:
    return digest_of(load(path)) not in known


def write_back(origin: Origin, source: str, known: frozenset[str], *, is_xml: bool) -> tuple[Path, str]:
    """Gives the copy of the file as it was, and the digest of the new one."""
    path = Path(origin.path or origin.name)
    if digest_of(old := load(path)) not in known:
        raise VardError(f"{path.name} has been changed by another program, so the correction was not written to it")
    data = in_place_of(old, path.name, source, origin.markup, is_xml=is_xml)
    kept = keep_beside(path)
    write_atomically(path, data)
    return kept, digest_of(data)
