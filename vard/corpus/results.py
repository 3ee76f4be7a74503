"""What a batch did."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from vard.wording import counted


class Outcome(StrEnum):
    WRITTEN = "written"
    UP_TO_DATE = "up to date"
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class FileResult:
    name: str  # its place in the corpus, with / between folders
    path: str  # of the input
    outcome: Outcome
    words: int = 0
    variants: int = 0  # words that are not modern words
    changes: int = 0
    error: str = ""  # one line for the user, if it failed
    notices: tuple[str, ...] = ()
    checksum: str = ""  # of the input
    encoding: str = ""  # in which the input was read


class ChangeCount(NamedTuple):
    """A change, in lower case, and where it first occurs. The offset is in that file's `Document.text`."""

    original: str
    modern: str
    times: int
    files: int
    file: FileResult
    offset: int


@dataclass(frozen=True, repr=False)
class BatchResult:
    output: Path
    files: list[FileResult]  # by name
    changes: list[ChangeCount]  # the commonest, in order
    notices: list[str] = field(default_factory=list)  # about the reports

    def __repr__(self) -> str:
        return f"<BatchResult: {len(self.files)} files, {len(self.failures)} failed>"

    @property
    def failures(self) -> list[str]:
        return [file.error for file in self.files if file.outcome is Outcome.FAILED]

    @property
    def summary(self) -> str:
        outcomes = Counter(file.outcome for file in self.files)
        listed = ", ".join(f"{outcomes[outcome]:,} {outcome}" for outcome in Outcome if outcomes[outcome])
        words, changes = sum(file.words for file in self.files), sum(file.changes for file in self.files)
        totals = (
            f"{counted(len(self.files), 'file')}: {listed}. {counted(words, 'word')}, {counted(changes, 'change')}."
        )
        return totals + "".join(f" {notice[0].upper()}{notice[1:]}." for notice in self.notices)
