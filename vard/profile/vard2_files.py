"""The files of a VARD 2 setup folder, and the account of what became of them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from vard.formats.decoding import decode, load
from vard.formats.plain.running_text import split_lines

_MOST_LINES_NAMED = 5


@dataclass
class SetupReport:
    """Lines for the user."""

    carried: list[str] = field(default_factory=list)
    not_carried: list[str] = field(default_factory=list)


class Line(NamedTuple):
    file: str
    number: int
    text: str

    @property
    def is_users(self) -> bool:
        """VARD 2 ends the lines that its user added with #."""
        return self._cells()[-1] == "#"

    @property
    def fields(self) -> list[str]:
        return self._cells()[: -1 if self.is_users else None]

    def _cells(self) -> list[str]:
        return [cell.strip() for cell in self.text.rstrip().split("\t")]

    @property
    def pair(self) -> tuple[str, str]:
        """A key and its value, which may be empty."""
        key, value, *_ = [*self._cells(), ""]
        return key, value


@dataclass
class Setup:
    folder: Path
    report: SetupReport = field(default_factory=SetupReport)
    read: set[Path] = field(default_factory=set)
    _refusals: dict[str, int] = field(default_factory=dict)

    def lines(self, name: str) -> Iterator[Line]:
        """Those that are not blank. A missing file has none."""
        path = self.folder / name
        if path.is_file():
            self.read.add(path)
            for number, text in enumerate(split_lines(decode(load(path), str(path)).text), 1):
                if text.strip():
                    yield Line(name, number, text)

    def carry(self, count: int, what: str) -> None:
        if count:
            self.report.carried.append(f"{what}: {count:,}")

    def refuse(self, line: Line, why: str) -> None:
        refusals = self._refusals[line.file] = self._refusals.get(line.file, 0) + 1
        if refusals <= _MOST_LINES_NAMED:
            self.report.not_carried.append(f"{line.file}, line {line.number}: {why}")

    def finish(self) -> SetupReport:
        more = {name: count - _MOST_LINES_NAMED for name, count in self._refusals.items() if count > _MOST_LINES_NAMED}
        self.report.not_carried += [f"{name}: {count:,} more lines" for name, count in more.items()]
        folders = {self.folder, *(path.parent for path in self.read)}
        unread = {path for folder in folders for path in folder.glob("[!.]*")} - self.read - folders
        self.report.not_carried += [
            f"{path.relative_to(self.folder).as_posix()}: vard has no use for it" for path in sorted(unread)
        ]
        return self.report
