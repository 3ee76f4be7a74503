"""Writing a source's outputs over earlier ones. A person's work is carried forward, or else kept beside them."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from vard import formats
from vard.errors import VardError
from vard.files import is_same_file, keep_beside
from vard.formats import Format
from vard.formats.annotated.rows import rows_in
from vard.formats.table import ANNOTATED
from vard.outputs import edits
from vard.outputs.corrections import relocated
from vard.outputs.edits import Decide
from vard.outputs.receipts import OutputFolder, Receipt, Written, checksum
from vard.text.carrying import carry, describe, holds_work
from vard.text.decisions import Decision
from vard.text.document import Document
from vard.wording import listed

_LEAST_SHARED = 0.5  # of its tokens, for a file with no receipt to pass for an output of this source


@dataclass
class _Earlier:
    """A file that is already there."""

    name: str
    data: bytes
    written: Written | None
    document: Document | None = None  # if it had to be read, and could be
    is_damaged: bool = False
    is_input: bool = False  # so the document has all its work
    new_decisions: list[Decision] = field(default_factory=list)
    losses: list[str] = field(default_factory=list)  # why it must be kept

    def __post_init__(self) -> None:
        self.checksum = checksum(self.data)
        self.is_as_written = self.written is not None and self.checksum == self.written.checksum
        self.is_predecessor = self.written is not None and self.checksum == self.written.predecessor
        self.run = self.written.run if self.written else 0


class Outputs:
    """The outputs of one source. `wanted` are to be written, and `siblings` are the names of its other tagged formats.

    A `cautious` run leaves a file that vard did not write, and an edited one for which it has nothing new.
    """

    def __init__(
        self,
        folder: OutputFolder,
        key: str,
        wanted: Mapping[str, Format],
        siblings: Sequence[str] = (),
        *,
        made_from: str = "",
        cautious: bool = False,
    ) -> None:
        self.folder, self.key, self.wanted, self.made_from, self.cautious = folder, key, wanted, made_from, cautious
        self.receipt: Receipt = folder.receipt(key)
        self.notices: list[str] = []
        self._carried: set[int] = set()
        self._holds_work, self._is_other_input, self._source = False, False, ""
        found = {name: folder.contents(name) for name in (*wanted, *siblings) if not (folder.path / name).is_dir()}
        self._earlier = {
            name: _Earlier(name, data, self.receipt.of(name)) for name, data in found.items() if data is not None
        }

    @property
    def are_current(self) -> bool:
        """Whether every wanted file is there as it would be written now."""
        latest = max((one.run for one in self._earlier.values()), default=0)
        return all(one.is_as_written or not one.written for one in self._earlier.values()) and all(
            (one := self._earlier.get(name))
            and one.written
            and one.written.made_from == self.made_from
            and (one.run == latest or not any(other.written and other.written.holds_work for other in self._others))
            for name in self.wanted
        )

    @property
    def _others(self) -> list[_Earlier]:
        return [one for one in self._earlier.values() if one.name not in self.wanted]

    def carry_into(self, document: Document, read: Callable[[bytes, bool], Document], decide: Decide) -> bool:
        """Give a source, before its automatic changes, the work in its earlier outputs. Says whether there was any.

        `read` is given an output, and whether to take it as text with tags in it.
        """
        source = self._source = checksum(formats.source_of(document))
        before, input_path = dict(document.decisions), os.fsencode(document.path.absolute()) if document.path else b""
        self._is_other_input, self.receipt.input = self.receipt.input not in (b"", input_path), input_path
        for one in self._earlier.values():
            if is_same_file(document.path, self.folder.path / one.name):
                one.is_input = True
            elif self._may_hold_work(one):
                self._open(one, document, source, read, decide)
        opened = [one for one in self._earlier.values() if one.document]
        # An untouched output adds nothing to one that was written with or after it.
        newest = max((one.run for one in opened if not one.is_as_written and not one.is_damaged), default=-1)
        untouched = sorted((one for one in opened if one.is_as_written and one.run > newest), key=lambda one: -one.run)
        edited = [one for one in opened if not one.is_as_written]
        edited.sort(key=lambda one: (self.folder.path / one.name).stat().st_mtime_ns)
        for one in (*untouched[:1], *edited):
            assert one.document is not None
            self._holds_work |= holds_work(one.document)
            if lost := carry(one.document, document).lost:
                one.losses.append(f"the text no longer has a place for {listed(lost)}")
        if len(edited) > 1:
            self._settle_conflicts(edited, document)
        self._carried = {start for start, decision in document.decisions.items() if before.get(start) != decision}
        return self._holds_work

    def add_work(self, work: Document, document: Document) -> None:
        """What a person did that neither the source nor an output holds yet. It outranks both."""
        carry(work, document)
        self._holds_work = True
        self._carried.update(work.decisions)

    def _may_hold_work(self, one: _Earlier) -> bool:
        if one.written is None:
            return bool(one.data)
        is_tagged = formats.is_tagged_output(one.name, one.written.format)
        is_tagged |= one.written.format in ANNOTATED.values()
        return is_tagged and (one.written.holds_work or not one.is_as_written or self._is_other_input)

    def _open(
        self, one: _Earlier, document: Document, source: str, read: Callable[[bytes, bool], Document], decide: Decide
    ) -> None:
        try:
            try:
                old = read(one.data, False)
            except formats.MalformedXmlError:  # the tags that are whole can still be read
                old, one.is_damaged = read(one.data, True), True
        except VardError:
            one.is_damaged = True
            return
        written = one.written
        if (listed_tokens := rows_in(old)).rows:  # which do not hold the source
            one.losses += [f"it has {listed_tokens.extras}"] * bool(listed_tokens.extras)
            one.losses += ["vard has no record of writing it"] * (not any(row.stamp for row in listed_tokens.rows))
            one.document = relocated(old, document)
            if one.document is old and not one.is_as_written:
                one.losses.append("its tokens differ from the source's")
            one.new_decisions = [decision for decision in one.document.decisions.values() if not decision.auto]
            return
        same_source = checksum(formats.source_of(old)) in (source, written and written.source)
        same_source = same_source or formats.have_same_source(old, document)
        if not (written or same_source or (old.decisions and carry(old, document.snapshot()).shared >= _LEAST_SHARED)):
            return
        if not (same_source or one.is_damaged or one.is_predecessor):
            one.losses.append("its text or markup differs from the source's")
        for start, end, *_ in formats.withdrawn_decisions(old):
            old.decisions[start] = edits.left_as_written(old, start, end)
        one.new_decisions = [decision for decision in old.decisions.values() if not decision.auto]
        if written and written.text == old.fingerprint and not (one.is_predecessor or self._is_other_input):
            old, one.new_decisions = edits.own_work(old, written.decisions, decide)
        one.document = old

    def _settle_conflicts(self, edited: list[_Earlier], document: Document) -> None:
        """Two formats were edited. A new decision beats an inherited one, and of two new ones the later file's wins."""
        placed: list[tuple[_Earlier, list[Decision]]] = []
        for one in edited:
            assert one.document is not None
            only_new = {decision.start: decision for decision in one.new_decisions}
            old = replace(one.document.bare(), decisions=only_new)
            carry(old, alone := document.bare())
            carry(alone, document)
            placed.append((one, alone.in_order()))
        standing = {decision[:4] for decision in document.decisions.values()}
        for one, decisions in placed:
            if beaten := [describe(document, decision) for decision in decisions if decision[:4] not in standing]:
                one.losses.append(f"another format, edited later, overrules {listed(beaten)}")

    def write(self, document: Document, files: Mapping[str, bytes]) -> bool:
        """Write all the files, or none if one is refused. Says whether any was missing, stale or changed."""
        run = 1 + max((written.run for written in self.receipt.outputs.values()), default=0)
        tagged = any(format.reopens for format in self.wanted.values())
        decisions = edits.record(document, self._carried) if tagged else b""

        def entry(name: str, data: bytes) -> Written:
            written = Written(self.made_from, checksum(data), "", str(self.wanted[name]), run)
            written.holds_work = self._holds_work and (self.wanted[name].reopens or self.wanted[name].is_annotated)
            if self.wanted[name].reopens:
                written.source = self._source
                written.text, written.decisions = document.fingerprint, decisions
            return written

        reported = {loss for name, one in self._earlier.items() if name in files for loss in one.losses}
        for one in self._others:
            if one.document and one.written:  # so that the next run need not carry it again
                one.written.checksum, one.written.holds_work = one.checksum, True
            self.notices += [f"{one.name}: {loss}" for loss in one.losses if loss not in reported]
        return self._replace({name: (data, entry(name, data)) for name, data in files.items()})

    def publish(self, data: bytes) -> None:
        """Write the one wanted file, which is not made from a document."""
        self._replace({name: (data, Written(self.made_from, checksum(data))) for name in self.wanted})

    def withdraw(self) -> None:
        """Delete the files that are as vard wrote them."""
        for one in self._earlier.values():
            if one.is_as_written:
                (self.folder.path / one.name).unlink()

    def _replace(self, files: dict[str, tuple[bytes, Written]]) -> bool:
        reasons = {name: self._why_keep(self._earlier[name], files[name][0]) for name in files if name in self._earlier}
        changed, is_new = {}, False
        for name, (data, written) in files.items():
            one = self._earlier.get(name)
            if one and reasons[name]:
                if self.cautious and self._has_nothing_new(one, written):
                    self.notices.append(f"{name} has been edited, and is kept")
                    continue
                copy = keep_beside(self.folder.path / name)
                self.notices.append(f"the earlier {Path(name).name} is kept as {copy.name}, because {reasons[name]}")
            if not one or one.data != data:
                changed[name], written.predecessor = data, one.checksum if one and not reasons[name] else ""
            is_new |= name in changed or not (one and one.written and one.written.made_from == self.made_from)
            self.receipt.outputs[os.fsencode(name)] = written
            if one and one.is_input:  # it is still the only copy of a source, and not something to replace freely
                del self.receipt.outputs[os.fsencode(name)]
        self.folder.save(self.key, self.receipt, changed)
        return is_new

    def _why_keep(self, one: _Earlier, data: bytes) -> str:
        """Empty if replacing the file with these bytes loses nothing."""
        # A power cut leaves the start of a file, or zeros in place of the rest.
        if one.is_input or one.is_predecessor or data.startswith(one.data.rstrip(b"\0")):
            return ""
        if one.document and not one.is_damaged:
            format = self.wanted[one.name]
            if one.document.corrections and not format.is_annotated:
                return f"the {format} format cannot hold its corrected tags"
            passages = one.document.reviewed or one.document.foreign
            if not format.reopens and (passages if format.is_annotated else holds_work(one.document)):
                return f"the {format} format cannot hold its decisions"
            return "; and ".join(one.losses)
        if one.written:
            return "" if one.is_as_written else "it is damaged" if one.is_damaged else "it has been edited"
        if self.cautious and not one.document:
            path = self.folder.path / one.name
            raise VardError(f"{path}: kept, because vard did not write it; move it away, or use --overwrite")
        return "it is damaged" if one.document else "vard has no record of writing it"

    def _has_nothing_new(self, one: _Earlier, written: Written) -> bool:
        if one.written is None or one.is_damaged or b"\0" in one.data:
            return False
        if one.document:
            alone = not any(other.new_decisions for other in self._earlier.values() if other is not one)
            return alone and one.written.made_from == self.made_from and bool(holds_work(one.document) or one.losses)
        return one.written.checksum == written.checksum
