"""`profile.toml`: the format version, the base and the settings."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import tomli_w

from vard.engine.settings import EngineSettings
from vard.errors import VardError
from vard.files import resource
from vard.formats import MarkupSettings
from vard.formats.xml.selectors import selector
from vard.profile.style import StyleSettings
from vard.text.language import Language
from vard.text.patterns import compile_pattern
from vard.text.tokeniser import WordSettings

FORMAT_VERSION = 2
SETTINGS_FILE = "profile.toml"
DEFAULT_BASE = "early-modern-english"


@dataclass(frozen=True)
class Settings:
    words: WordSettings = field(default_factory=WordSettings)
    markup: MarkupSettings = field(default_factory=MarkupSettings)
    engine: EngineSettings = field(default_factory=EngineSettings)
    style: StyleSettings = field(default_factory=StyleSettings)

    @property
    def language(self) -> Language:
        return self.words.language

    def check(self) -> None:
        """Raise a VardError for the first pattern that is not a regular expression."""
        engine = self.engine
        patterns = [self.words.pattern, *self.words.ignore, *engine.always_variant, *engine.never_variant]
        patterns += [rewrite.pattern for rewrite in engine.rewrites] + self.language.patterns
        for pattern in patterns + [side for rule in engine.context_rules for side in (rule.before, rule.after)]:
            compile_pattern(pattern)
        for entry in (*self.markup.skipped, *self.markup.editorial):
            selector(entry)


@cache
def blank_settings() -> Settings:
    """Those that every profile starts from."""
    path = resource("blank.toml")
    return layered(Settings(), tomllib.loads(path.read_text(encoding="utf-8")), path.parent)


def bundled_names() -> list[str]:
    """The profiles that come with vard, the default first."""
    names = (path.parent.name for path in resource("").glob(f"*/{SETTINGS_FILE}"))
    return sorted(names, key=lambda name: (name != DEFAULT_BASE, name))


def title_of(name: str) -> str:
    return " ".join(word.capitalize() for word in name.split("-"))


class Header(NamedTuple):
    format: int
    base: str  # the name of a bundled profile, or nothing
    settings: dict[str, Any]  # the profile's own, as written


def read_header(folder: Path) -> Header:
    path = folder / SETTINGS_FILE
    if not path.is_file():
        raise VardError(f"{folder}: not a profile, as it has no {SETTINGS_FILE}")
    try:
        header = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise VardError(f"{path}: {error}") from None
    version, base = header.pop("format", None), header.pop("base", "")
    if not isinstance(version, int):
        raise VardError(f"{path}: the line 'format = {FORMAT_VERSION}' is missing")
    if version > FORMAT_VERSION:
        raise VardError(f"{path}: made by a newer vard (profile format {version}); upgrade vard to open it")
    if base != "" and base not in bundled_names():
        raise VardError(f'{path}: the base must be "" or one of {", ".join(bundled_names())}, not "{base}"')
    return Header(version, base, header)


def _sections(settings: Settings) -> dict[str, Any]:
    """As in the file, where conventions and language have sections of their own. TOML has no way to write None."""
    sections: dict[str, Any] = msgspec.to_builtins(settings)
    sections["conventions"] = sections["words"].pop("conventions")
    sections["language"] = language = sections["words"].pop("language")
    language["endings"] = {key: value for key, value in language["endings"].items() if value is not None}
    return sections


def layered(inherited: Settings, own: dict[str, Any], folder: Path) -> Settings:
    sections = _sections(inherited)
    try:
        for name, section in own.items():
            if name not in sections or not isinstance(section, dict):
                raise VardError(f"there is no section [{name}]")
            if unknown := section.keys() - sections[name].keys():
                raise VardError(f"[{name}] has no setting called {min(unknown)}")
            sections[name] |= section
        sections["words"] |= {name: sections.pop(name) for name in ("conventions", "language")}
        settings = msgspec.convert(sections, Settings)
        settings.check()
    except (msgspec.ValidationError, VardError) as error:
        raise VardError(f"{folder / SETTINGS_FILE}: {error}") from None
    return settings


def differences(settings: Settings, inherited: Settings) -> dict[str, Any]:
    """Only what the user changed is stored, so that better defaults reach old profiles."""
    before = _sections(inherited)
    sections = {
        name: {key: value for key, value in section.items() if value != before[name][key]}
        for name, section in _sections(settings).items()
    }
    return {name: section for name, section in sections.items() if section}


def header_text(base: str, own: dict[str, Any]) -> bytes:
    return tomli_w.dumps({"format": FORMAT_VERSION, "base": base} | own).encode()
