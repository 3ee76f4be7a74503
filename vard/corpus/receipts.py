"""Knowing which files in an output folder are ours, and what they were made from.

A receipt is saved before the files that it describes, and keeps the checksum of each one's predecessor. So however a
batch ends, every file that it wrote is still known as ours.
"""

import hashlib
import os
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

import msgspec

from vard.errors import VardError
from vard.files import write_atomically

STATE_FOLDER = ".vard-batch"


class Written(msgspec.Struct):
    made_from: str  # a checksum of the input, profile and settings
    checksum: str
    predecessor: str = ""


class Counts(msgspec.Struct):
    words: int
    variants: int
    changes: int
    notices: tuple[str, ...]
    packed_changes: bytes


class Receipt(msgspec.Struct):
    outputs: dict[bytes, Written] = {}  # by name, which need not be valid Unicode
    made_from: str = ""  # what the counts were made from
    counts: Counts | None = None


class State(Enum):
    CURRENT = auto()
    STALE = auto()  # or missing
    EDITED = auto()  # by a person, and otherwise current
    NOT_OURS = auto()  # or edited, and stale too


def checksum(data: bytes | str) -> str:
    return hashlib.sha256(data.encode(errors="surrogatepass") if isinstance(data, str) else data).hexdigest()[:32]


@dataclass(frozen=True)
class OutputFolder:
    path: Path
    scratch: Path
    overwrite: bool

    def _receipt_path(self, key: str) -> Path:
        name = checksum(key)
        return self.path / STATE_FOLDER / "receipts" / name[0] / name

    def receipt(self, key: str) -> Receipt:
        try:
            return msgspec.msgpack.decode(self._receipt_path(key).read_bytes(), type=Receipt)
        except (FileNotFoundError, msgspec.DecodeError):
            return Receipt()

    def _found(self, name: str) -> str:
        """An empty file, which a power cut can leave, counts as missing."""
        try:
            data = (self.path / name).read_bytes()
        except FileNotFoundError:
            return ""
        return checksum(data) if data else ""

    def state(self, name: str, receipt: Receipt, made_from: str) -> State:
        found, written = self._found(name), receipt.outputs.get(os.fsencode(name)) or Written("", "")
        if not found and not (written.checksum == checksum(b"") and (self.path / name).exists()):
            return State.STALE
        if found in ("", written.checksum):
            return State.CURRENT if written.made_from == made_from else State.STALE
        if self.overwrite or found == written.predecessor:
            return State.STALE
        return State.EDITED if written.made_from == made_from else State.NOT_OURS

    def save(self, key: str, receipt: Receipt, files: Mapping[str, bytes]) -> None:
        """Write all the files, or none if one would replace something that is not ours."""
        for name, data in files.items():
            found, new, earlier = self._found(name), checksum(data), receipt.outputs.get(os.fsencode(name))
            is_ours = earlier is not None and found in (earlier.checksum, earlier.predecessor)
            if not (is_ours or found in ("", new) or self.overwrite):
                why = "it has been edited since vard wrote it" if earlier else "vard did not write it"
                raise VardError(f"{self.path / name}: kept, because {why}; move it away, or use --overwrite")
            receipt.outputs[os.fsencode(name)] = Written(receipt.made_from, new, found if is_ours else "")
        self._write(self._receipt_path(key), msgspec.msgpack.encode(receipt))
        for name, data in files.items():
            self._write(self.path / name, data)

    def _write(self, path: Path, data: bytes) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, data, scratch=self.scratch)

    def withdraw(self, name: str) -> None:
        """Delete a file that has a receipt of its own, unless a person has edited it."""
        written = self.receipt(f"/{name}").outputs.get(os.fsencode(name))
        if written and written.checksum == self._found(name):
            (self.path / name).unlink()

    def publish(self, name: str, data: bytes) -> None:
        """Write a file with a receipt of its own. No source's name begins with a slash."""
        self.save(f"/{name}", self.receipt(f"/{name}"), {name: data})
