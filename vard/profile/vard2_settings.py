"""Carrying a VARD 2 setup's settings over."""

import codecs
from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from vard.engine.settings import EngineSettings, Rewrite
from vard.errors import VardError
from vard.formats.settings import VARD_TAGS, MarkupSettings
from vard.profile.java_patterns import from_java, replacement_from_java
from vard.profile.settings import Settings
from vard.profile.vard2_files import Line, Setup
from vard.text.patterns import compile_pattern
from vard.text.spelling import fold
from vard.text.tokeniser import WordSettings

Entry = TypeVar("Entry")

_STOCK_WORD_PATTERN = r"(?:\p{L}\p{M}*|[\'\-\^~=])+"
# Bounded, so that a bracket left open hides nothing. A square bracket that touches a letter is inside the word.
_STOCK_IGNORE_PATTERNS = {
    r"<[^>]*>": r"<[^<>]{0,2000}>",
    r"\[[^\]]*\]": r"(?<!\p{L})\[[^\[\]]{0,2000}\](?!\p{L})|\[[^\[\]]{13,2000}\]",
    r"\{[^\}]*\}": r"\{[^{}]{0,2000}\}",
}
_XML_ENTITIES = ("&amp;", "&apos;", "&gt;", "&lt;", "&quot;")
_OPTIONS = ("setup_name", "training_folder", "encoding", "word_regex", "annotator_id")


def read_options(setup: Setup) -> dict[str, Line]:
    """Those that have a value."""
    options = {}
    for line in setup.lines("options.txt"):
        if line.pair[0] not in _OPTIONS:
            setup.refuse(line, f"vard has no option like {line.pair[0]}")
        elif line.pair[1]:
            options[line.pair[0]] = line
    return options


def with_settings(settings: Settings, setup: Setup, options: dict[str, Line]) -> Settings:
    return Settings(
        _words(settings.words, setup, options),
        _markup(settings.markup, setup, options),
        _engine(settings.engine, setup),
        settings.style,
    )


def _pattern(setup: Setup, line: Line, java: str) -> str:
    """Empty if it cannot be used."""
    try:
        return compile_pattern(from_java(java)).pattern
    except VardError as error:
        setup.refuse(line, str(error))
        return ""


def _patterns(setup: Setup, name: str, what: str) -> list[str]:
    patterns = [pattern for line in setup.lines(name) if (pattern := _pattern(setup, line, line.text.strip()))]
    setup.carry(len(patterns), what)
    return patterns


def _extended(entries: tuple[Entry, ...], more: Iterable[Entry]) -> tuple[Entry, ...]:
    return tuple(dict.fromkeys([*entries, *more]))


def _words(words: WordSettings, setup: Setup, options: dict[str, Line]) -> WordSettings:
    if (line := options.get("word_regex")) and line.pair[1] == _STOCK_WORD_PATTERN:
        setup.report.carried.append("word pattern: VARD 2's default, for which vard uses its own")
    elif line and (pattern := _pattern(setup, line, line.pair[1])):
        words = replace(words, pattern=pattern)
        setup.report.carried.append(f"word pattern: {pattern}")
    if (setup.folder / "text_to_ignore.txt").is_file():
        patterns = _patterns(setup, "text_to_ignore.txt", "patterns of text to ignore")
        words = replace(words, ignore=tuple(_STOCK_IGNORE_PATTERNS.get(pattern, pattern) for pattern in patterns))
    return words


def _markup(markup: MarkupSettings, setup: Setup, options: dict[str, Line]) -> MarkupSettings:
    if line := options.get("annotator_id"):
        markup = replace(markup, annotator=line.pair[1])
        setup.report.carried.append(f"annotator: {markup.annotator}")
    if (line := options.get("encoding")) and line.pair[1].lower() != "detect":
        try:
            markup = replace(markup, encoding=codecs.lookup(line.pair[1].removeprefix("x-")).name)
            setup.report.carried.append(f"encoding: {markup.encoding}")
        except LookupError:
            setup.refuse(line, f"there is no encoding called {line.pair[1]}, so it will be detected")
    entities, tags = {}, {}
    for line in setup.lines("entities.txt"):
        entity, character, *_ = [*line.text.split("\t"), ""]
        if not character:
            setup.refuse(line, "expected an entity and its character, with a tab between")
        elif entity.strip() not in _XML_ENTITIES:
            entities[entity.strip()] = character.strip() or character[0]
    for line in setup.lines("annotations.txt"):
        key, name = line.pair
        if key not in VARD_TAGS or not name:
            setup.refuse(line, "expected one of VARD 2's tags or attributes and its name, with a tab between")
        elif name != VARD_TAGS[key]:
            tags[key] = name
    setup.carry(len(entities), "entities")
    setup.carry(len(tags), "renamed tags and attributes")
    return replace(markup, entities=markup.entities | entities, tags=markup.tags | tags)


def _engine(engine: EngineSettings, setup: Setup) -> EngineSettings:
    rewrites = []
    for line in setup.lines("alwaysrules.txt"):
        java, replacement = line.pair
        # Words are looked up with their long s and ligatures already replaced.
        is_built_in = fold(java) == replacement != java.lower()
        if not is_built_in and (pattern := _pattern(setup, line, java)):
            rewrites.append(Rewrite(pattern, replacement_from_java(replacement.lower())))
    languages = []
    for line in setup.lines("languages.txt"):
        language, treatment = line.pair
        if not treatment:
            setup.refuse(line, "expected a language and what to do with it, with a tab between")
        elif treatment.lower() != "ignore":
            languages.append(language)
    setup.carry(len(rewrites), "rules that always apply")
    setup.carry(len(languages), "languages to process")
    always = _patterns(setup, "variant_overrides.txt", "patterns that are always variants")
    never = _patterns(setup, "nonvariant_overrides.txt", "patterns that are never variants")
    return replace(
        engine,
        rewrites=_extended(engine.rewrites, rewrites),
        processed_languages=_extended(engine.processed_languages, languages),
        always_variant=_extended(engine.always_variant, always),
        never_variant=_extended(engine.never_variant, never),
    )
