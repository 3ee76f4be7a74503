"""Writing a text to a file, without destroying anything there that the text could not give back."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from vard import formats
from vard.errors import VardError
from vard.files import is_same_file, keep_beside, write_atomically
from vard.formats import Format
from vard.formats.writing import is_kept_whole
from vard.gui.background.text_files import Origin, Target, digest_of
from vard.text.carrying import holds_work, human_decisions
from vard.text.document import Document

if TYPE_CHECKING:
    from vard.gui.background.tasks import Setting


class WouldLoseError(VardError):
    """The file holds something that the user may not know of."""


class Saved(NamedTuple):
    target: Target
    kept: Path | None  # the copy of what was replaced


def _styled(document: Document, target: Target, style: "Setting | None") -> Document:
    try:
        return style.pipeline().styled(document) if style else document
    except (VardError, OSError):
        if target.format is not Format.VARD:
            raise
        return document  # a damaged profile must not keep the work from being saved


def save(
    document: Document,
    origin: Origin,
    target: Target,
    known: frozenset[str],
    *,
    keep_old: bool,
    style: "Setting | None" = None,
) -> Saved:
    """`known` has the digests of what this text was read from and written as, which can be replaced freely."""
    path, data, kept = (
        Path(target.path),
        formats.write(_styled(document, target, style), target.format, origin.markup),
        None,
    )
    formats.check_destination(document.path, path, target.format if is_kept_whole(document.source) else None)
    if path.is_file() and (old := path.read_bytes()) != data and (loss := _loss(old, document, origin, target, known)):
        if not keep_old:
            raise WouldLoseError(f"{path.name} {loss}")
        kept = keep_beside(path)
    write_atomically(path, data)
    return Saved(replace(target, digest=digest_of(data)), kept)


def _loss(old: bytes, document: Document, origin: Origin, target: Target, known: frozenset[str]) -> str:
    """Why the file's present contents are not to be thrown away, if they are not."""
    if digest_of(old) in ({target.digest} if target.digest else known):
        return ""
    if target.digest or is_same_file(document.path, Path(target.path)):
        return "has been changed by another program since it was opened"
    try:
        there = formats.read_bytes(old, target.path, origin.words, replace(origin.markup, encoding=""))
    except VardError:
        return "cannot be read, so it may hold work that this text does not have"
    is_same_text = there.text == document.text
    if holds_work(there) and not (is_same_text and target.format.reopens and _has_all_work(document, there)):
        return "holds decisions made by hand that would be lost"
    if is_same_text and not target.format.reopens:
        return "holds the original spelling of this text, which would be lost"
    return ""


def _has_all_work(document: Document, other: Document) -> bool:
    """Both have the same text."""
    return (
        {one[:4] for one in human_decisions(other)} <= {one[:4] for one in human_decisions(document)}
        and set(other.comments) <= set(document.comments)
        and set(other.foreign) <= set(document.foreign)
        and all(
            any(ours.start <= start and end <= ours.end for ours in document.reviewed) for start, end in other.reviewed
        )
    )
