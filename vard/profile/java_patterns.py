"""From Java's regular expressions, which VARD 2 uses, to those of the `regex` package."""

import regex

_DIFFERENT = regex.compile(r"\\Q(?<quoted>.*?)(?:\\E|\Z)|\\x\{(?<code>[0-9a-fA-F]{1,6})\}|\\k<(?<group>\w+)>|\\.")
_IN_REPLACEMENT = regex.compile(r"\\(?<literal>.)|\$(?:(?<group>\d)|\{(?<group>\w+)\})")
_ESCAPES = {r"\z": r"\Z", r"\Z": "$", r"\e": r"\x1b"}


def from_java(pattern: str) -> str:
    def translate(found: "regex.Match[str]") -> str:
        if found["quoted"] is not None:
            return regex.escape(found["quoted"])
        if found["code"]:
            return rf"\U{int(found['code'], 16):08x}"
        return f"(?P={found['group']})" if found["group"] else _ESCAPES.get(found[0], found[0])

    # Only version 1 of the syntax has Java's intersections of sets.
    return ("(?V1)" if regex.search(r"\[.*&&.*\]", pattern) else "") + _DIFFERENT.sub(translate, pattern)


def replacement_from_java(replacement: str) -> str:
    return _IN_REPLACEMENT.sub(
        lambda found: rf"\g<{found['group']}>" if found["group"] else found["literal"].replace("\\", r"\\"), replacement
    )
