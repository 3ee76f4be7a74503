"""Knowing which outputs are ours, what they were made from, and whether a person has touched them.

A receipt is saved before the files that it describes, and keeps the checksum of each one's predecessor. So however a
run ends, every file that it wrote is still known as ours.
"""

import hashlib
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import msgspec

from vard.files import cache_folder, write_atomically

STATE_FOLDER = ".vard-batch"


class Written(msgspec.Struct):
    made_from: str  # a checksum of the input, profile and settings
    checksum: str
    predecessor: str = ""
    format: str = ""
    run: int = 0  # rises each time that any of the source's outputs is written
    holds_work: bool = False  # a person's, carried from an earlier output
    source: str = ""  # a checksum of the text and markup that it gives back
    text: str = ""  # the fingerprint of the reading text, into which `decisions` points
    decisions: bytes = b""


class Statistics(msgspec.Struct):
    words: int
    variants: int
    changes: int
    notices: tuple[str, ...]
    packed_changes: bytes
    encoding: str = ""


class Receipt(msgspec.Struct):
    """For one source and all its outputs."""

    outputs: dict[bytes, Written] = {}  # by name, which need not be valid Unicode
    made_from: str = ""  # what the counts were made from
    counts: Statistics | None = None
    input: bytes = b""  # the source's full path

    def of(self, name: str) -> Written | None:
        return self.outputs.get(os.fsencode(name))


def checksum(data: bytes | str) -> str:
    return hashlib.sha256(data.encode(errors="surrogatepass") if isinstance(data, str) else data).hexdigest()[:32]


@dataclass(frozen=True)
class OutputFolder:
    path: Path
    receipts: Path
    scratch: Path | None = None  # given one, files that can be made again do not wait for the disk

    @classmethod
    def of_batch(cls, path: Path, scratch: Path | None = None) -> "OutputFolder":
        return cls(path, path / STATE_FOLDER / "receipts", scratch)

    @classmethod
    def anywhere(cls, path: Path) -> "OutputFolder":
        """A folder that is not ours to put receipts in. They go in the user's cache, if there is one."""
        return cls(path, cache_folder("receipts") / checksum(os.fsencode(path.resolve())))

    def _receipt_path(self, key: str) -> Path:
        name = checksum(key)
        return self.receipts / name[0] / name

    def receipt(self, key: str) -> Receipt:
        return _read(self._receipt_path(key))

    def all_receipts(self) -> Iterator[Receipt]:
        return map(_read, self.receipts.glob("*/[!.]*"))

    def contents(self, name: str) -> bytes | None:
        try:
            return (self.path / name).read_bytes()
        except FileNotFoundError:
            return None

    def save(self, key: str, receipt: Receipt, files: Mapping[str, bytes]) -> None:
        try:
            self._write(self._receipt_path(key), msgspec.msgpack.encode(receipt), self.scratch)
        except OSError:
            if self.receipts.is_relative_to(self.path / STATE_FOLDER):
                raise
        for name, data in files.items():
            written = receipt.of(name)
            scratch = None if written and written.holds_work else self.scratch
            if self.scratch:
                self._write(self.path / name, data, scratch)
            else:
                write_atomically(self.path / name, data)

    def _write(self, path: Path, data: bytes, scratch: Path | None) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, data, scratch=scratch)


def _read(path: Path) -> Receipt:
    try:
        return msgspec.msgpack.decode(path.read_bytes(), type=Receipt)
    except (OSError, msgspec.DecodeError):
        return Receipt()
