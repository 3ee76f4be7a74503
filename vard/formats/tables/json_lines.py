"""JSON lines: an object on each line, whose keys are the columns. A key within another is `outer.inner`."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from vard.errors import VardError
from vard.formats.protocols import Decoded, suffix_of
from vard.formats.settings import MarkupSettings
from vard.formats.tables.columns import ADDED, Sheet, check_size
from vard.formats.tables.sheets import Added, table_document
from vard.formats.xml.wrapper import holds_plain_text
from vard.text.document import Document
from vard.text.tokeniser import WordSettings

JSON_SUFFIXES = (".jsonl", ".ndjson")

Path = tuple[str, ...]

# Numbers are never read, so none is too long.
_DECODER = json.JSONDecoder(parse_int=len, strict=False)
_OPENING = re.compile(r'\s*\{\s*"[^"\n]*"\s*:[^\n]*\}[ \t\r]*(?:\n|\Z)')
_KEY = re.compile(r'\s*[{,]\s*("(?:[^"\\]|\\.)*+")(\s*:\s*)')


@dataclass(frozen=True)
class JsonBook:
    sheets: tuple[Sheet]  # a row of keys, then a row for each line
    lines: list[str]
    keys: list[Path]

    def write(self, added: Sequence[Sequence[Added]]) -> bytes:
        lines = list(self.lines)
        for beside, _, cells in added[0]:
            for number, line in enumerate(lines):
                lines[number] = _with_member(line, 0, self.keys[beside], cells.get(number + 1))
        return "\n".join(lines).encode(errors="backslashreplace")


def _with_member(line: str, at: int, path: Path, modern: str | None) -> str:
    """With a normalised member in the object that begins `at`. With no modern text, it repeats the original."""
    members = {}
    while key := _KEY.match(line, at):
        at = _DECODER.raw_decode(line, key.end())[1]
        members[_DECODER.decode(key[1])] = key.end(), at, key[2]
    if path[0] not in members:
        return line
    start, end, colon = members[path[0]]
    if path[1:]:
        return _with_member(line, start, path[1:], modern)
    is_escaped = line.isascii() and "\\u" in line
    value = line[start:end] if modern is None else json.dumps(modern, ensure_ascii=is_escaped)
    if existing := members.get(path[0] + ADDED):
        return line if modern is None else line[: existing[0]] + value + line[existing[1] :]
    name = json.dumps(path[0] + ADDED, ensure_ascii=is_escaped)
    return f"{line[:end]},{' ' * colon.endswith(' ')}{name}{colon}{value}{line[end:]}"


def looks_like_json_lines(text: str) -> bool:
    return bool(_OPENING.match(text))


def read_json_lines(decoded: Decoded, name: str, words: WordSettings, markup: MarkupSettings) -> Document | None:
    if not decoded.text.strip() or holds_plain_text(decoded.text):
        return None
    lines, keys = decoded.text.split("\n"), dict[Path, int]()
    rows: list[list[str]] = []
    for number, line in enumerate(lines, 1):
        try:
            values = list(_values(_object(line), ())) if line.strip() else []
        except (ValueError, RecursionError) as error:
            if suffix_of(name) not in JSON_SUFFIXES and not any(rows):
                return None
            cause = f"{error.msg} at column {error.colno}" if isinstance(error, json.JSONDecodeError) else error
            raise VardError(f"{name}: line {number}: each line must be one JSON object ({cause})") from None
        cells = {keys.setdefault(path, len(keys)): value for path, value in values}
        check_size(name, len(keys) * len(lines), len(keys))
        rows.append([cells.get(index, "") for index in range(max(cells, default=-1) + 1)])
    sheet = Sheet([[".".join(path) for path in keys], *rows], 0)
    return table_document(JsonBook((sheet,), lines, list(keys)), name, words, markup)


def _object(line: str) -> dict[str, Any]:
    if not isinstance(found := _DECODER.decode(line), dict):
        raise ValueError("this is another kind of value")
    return found


def _values(members: dict[str, Any], above: Path) -> Iterator[tuple[Path, str]]:
    """Only a string is text."""
    for key, value in members.items():
        if isinstance(value, dict):
            yield from _values(value, (*above, key))
        else:
            yield (*above, key), value if isinstance(value, str) else ""
