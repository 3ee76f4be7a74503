"""What a Document keeps of its file, beyond the reading text."""

from collections.abc import Mapping
from typing import Protocol

from vard.text.decisions import Decision


class DocumentSource(Protocol):
    """Each format that can be written back has its own kind. Plain text needs none."""

    @property
    def text(self) -> str:
        """The file's characters, with its own markup and none of ours."""

    @property
    def has_markup(self) -> bool:
        """Whether the file holds more than the reading text."""

    @property
    def editorial(self) -> Mapping[int, Decision]:
        """What the file's own markup decides, by start."""

    def canonical(self) -> str | None:
        """The same for two files that differ only in how a program saved them. None if that cannot be told."""
