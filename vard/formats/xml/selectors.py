"""Settings that name elements by their attributes, as in `note[type=editorial]`."""

import re
from fnmatch import translate
from functools import cache
from typing import NamedTuple

from vard.errors import VardError
from vard.formats.xml.syntax import attributes, local_name

_CONDITION = re.compile(r"""\[(@?)([\w.:-]+)(?:=["']?([^\[\]"']+)["']?)?\]""")
_SELECTOR = re.compile(rf"(!?)(\*|[\w.:-]+|(?=\[))((?:{_CONDITION.pattern})*)")


class _Condition(NamedTuple):
    attribute: str
    value: re.Pattern[str] | None
    child: re.Pattern[str] | None  # an element of that name will do as well


class Selector(NamedTuple):
    name: str  # empty for any element
    conditions: tuple[_Condition, ...]
    is_exception: bool


@cache
def selector(written: str) -> Selector:
    if not (found := _SELECTOR.fullmatch(written.strip())):
        raise VardError(f"the profile names an element as {written!r}; write it like note or note[type=editorial]")
    conditions = (
        _Condition(
            local_name(name),
            re.compile(translate(value.removeprefix("#")), re.IGNORECASE) if value else None,
            None if at or value else re.compile(rf"<(?:[\w.-]+:)?{re.escape(name)}[\s/>]", re.IGNORECASE),
        )
        for at, name, value in _CONDITION.findall(found[3])
    )
    return Selector(local_name(found[2]).strip("*"), tuple(conditions), bool(found[1]))


def selects(selectors: tuple[Selector, ...], tag: re.Match[str]) -> bool:
    """Of the selectors for a start tag's name, the last that fits decides."""
    if not selectors[-1].conditions:
        return not selectors[-1].is_exception
    found = {local_name(key): value for key, value in attributes(tag[3]).items()}
    for _, conditions, is_exception in reversed(selectors):
        for condition in conditions:
            if not _holds(condition, found, tag):
                break
        else:
            return not is_exception
    return False


def _holds(condition: _Condition, found: dict[str, str], tag: re.Match[str]) -> bool:
    name, value, child = condition
    if name in found:
        words = [found[name], *(word.rpartition("#")[2] for word in found[name].split())]
        return value is None or any(map(value.match, words))
    if child is None or tag[4]:
        return False
    return child.search(tag.string, tag.end(), tag.string.find(f"</{tag[2]}", tag.end())) is not None
