"""The settings that are lists, and how each is shown as rows."""

from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass, replace
from typing import Any

import regex

from vard.engine.settings import ContextRule, Rewrite
from vard.errors import VardError
from vard.formats.settings import VARD_TAGS, check_tag_name
from vard.gui.background.profile_lists import Entry
from vard.gui.profile.list_editor import Field, ListEditor
from vard.gui.profile.reachable import check_pattern, check_word
from vard.gui.session import Session
from vard.profile.settings import Settings
from vard.profile.tables import Row
from vard.text.patterns import compile_pattern
from vard.text.spelling import fold

_WORD = r"[\p{L}\p{M}'-]+"


def changed(settings: Settings, section: str, **values: object) -> Settings:
    return replace(settings, **{section: replace(getattr(settings, section), **values)})


@dataclass(frozen=True)
class SettingList:
    """`read` and `write` turn one section of the settings into rows, and rows into that section's new values."""

    about: str
    section: str
    fields: Sequence[Field]
    read: Callable[[Any], Sequence[Row]]
    write: Callable[[list[Row]], dict[str, object]]
    check: Callable[[Row], object] = lambda _: None
    shows: Callable[[Row], bool] = lambda _: True


def _strings(about: str, section: str, name: str, field: Field) -> SettingList:
    return SettingList(
        about,
        section,
        [field],
        lambda values: [(one,) for one in getattr(values, name)],
        lambda rows: {name: tuple(row[0] for row in rows)},
    )


def _by_kind(about: str, section: str, field: Field, title: str, kinds: dict[str, str]) -> SettingList:
    """Several lists of strings as one, with a column that says which each string is in."""
    return SettingList(
        about,
        section,
        [field, Field(title, choices=list(kinds))],
        lambda values: [(one, kind) for kind, name in kinds.items() for one in getattr(values, name)],
        lambda rows: {name: tuple(row[0] for row in rows if row[1] == kind) for kind, name in kinds.items()},
    )


def _confusable(row: Row) -> tuple[str, ...]:
    words = tuple(dict.fromkeys(fold(row[0].replace(",", " ")).split()))
    if len(words) < 2:
        raise VardError("a set needs two words or more")
    return words


def _check_entity(row: Row) -> None:
    if not regex.fullmatch(r"&[^\s&;]+;", row[0]):
        raise VardError("an entity begins with & and ends with ;")


def _as_list(pattern: str) -> str:
    return pattern.replace("|", ", ") if regex.fullmatch(rf"{_WORD}(?:\|{_WORD})*", pattern) else pattern


def _as_pattern(typed: str) -> str:
    words = [fold(word) for word in typed.split(",") if word.strip()]
    return "|".join(words) if all(regex.fullmatch(_WORD, word) for word in words) else typed


def _check_context_rule(row: Row) -> None:
    check_word(row[0])
    for neighbours in row[2:]:
        check_pattern(_as_pattern(neighbours))


def _check_special_word(row: Row) -> None:
    if row[0] and not regex.fullmatch(_WORD, row[0]):
        raise VardError("give one word, in letters, hyphens and straight apostrophes; patterns go under Overrides")


def _check_rewrite(row: Row) -> None:
    check_pattern(row[0])
    try:
        compile_pattern(f"(?:{compile_pattern(row[0]).pattern})|").sub(row[1], "")
    except (regex.error, IndexError) as error:
        raise VardError(f"the replacement cannot be used: {error}") from None


_OVERRIDES = _by_kind(
    "Patterns for whole words that are always, or never, taken for variants.",
    "engine",
    Field("Pattern", "[xvi]+j?"),
    "Is",
    {"never a variant": "never_variant", "always a variant": "always_variant"},
)
SETTING_LISTS = {
    "Confusion sets": SettingList(
        "Modern words that your texts use for one another. Context then chooses between them.",
        "engine",
        [Field("Words", "hart heart")],
        lambda engine: [(" ".join(words),) for words in engine.confusion_sets],
        lambda rows: {"confusion_sets": tuple(map(_confusable, rows))},
        lambda row: list(map(check_word, _confusable(row))),
    ),
    "Context rules": SettingList(
        "Read a word in a certain way beside certain modern words. List them with commas. An empty side means any.",
        "engine",
        [
            Field("Word", "bee"),
            Field("Read as", "be"),
            Field("Word before", "to, shall", optional=True),
            Field("Word after", optional=True),
        ],
        lambda engine: [
            (one.word, one.modern, _as_list(one.before), _as_list(one.after)) for one in engine.context_rules
        ],
        lambda rows: {"context_rules": tuple(ContextRule(row[0], row[1], *map(_as_pattern, row[2:])) for row in rows)},
        _check_context_rule,
    ),
    "Special words": replace(
        _OVERRIDES,
        about="Words that are never taken for old spellings, such as a surname, or that always are, such as wee.",
        fields=[Field("Word", "Browne"), _OVERRIDES.fields[1]],
        check=_check_special_word,
        shows=lambda row: bool(regex.fullmatch(_WORD, row[0])),
    ),
    "Overrides": replace(_OVERRIDES, check=lambda row: check_pattern(row[0])),
    "Replacements": SettingList(
        "Rules that are always applied, in every word, before it is looked up.",
        "engine",
        [Field("Pattern", "ȝ"), Field("Replacement", "gh", optional=True)],
        lambda engine: list(map(astuple, engine.rewrites)),
        lambda rows: {"rewrites": tuple(Rewrite(*row) for row in rows)},
        _check_rewrite,
    ),
    "Ignored text": _strings(
        "Patterns for text that is shown but never normalised.", "words", "ignore", Field("Pattern", r"\[.*?\]")
    ),
    "Editors' brackets": _by_kind(
        "Phrases that make a square bracket an editor's, so that its words are left alone.",
        "words",
        Field("Phrase", "torn"),
        "Is",
        {"a comment": "comments", "lost text": "lacunae", "a label before old text": "labels"},
    ),
    "Languages": _strings(
        "A passage that you mark as foreign is left alone, unless its language is listed here.",
        "engine",
        "processed_languages",
        Field("Language", "Scots"),
    ),
    "Entities": SettingList(
        "The characters that entities stand for. A change holds for texts opened afterwards.",
        "markup",
        [Field("Entity", "&yogh;"), Field("Character", "ȝ")],
        lambda markup: list(markup.entities.items()),
        lambda rows: {"entities": {row[0]: row[1] for row in rows}},
        _check_entity,
    ),
    "XML elements": _by_kind(
        "How a source's markup is read. Any other element ends a word. A change holds for texts opened afterwards.",
        "markup",
        Field("Name", "hi"),
        "Treatment",
        {
            "inside a word": "soft",
            "set apart, as a note": "jump",
            "skipped": "skipped",
            "an editor's words": "editorial",
            "an xml:lang to normalise": "languages",
        },
    ),
    "Tag names": SettingList(
        "The tags and attributes that vard writes and reads. Removing one brings back its usual name.",
        "markup",
        [Field("Purpose", choices=list(VARD_TAGS)), Field("Name")],
        lambda markup: list(markup.all_tags().items()),
        lambda rows: {"tags": VARD_TAGS | {row[0]: row[1] for row in rows}},
        lambda row: check_tag_name(*row),
    ),
}


class SettingEditor(ListEditor):
    def __init__(self, session: Session, described: SettingList) -> None:
        super().__init__(session, described.fields)
        self._described = described

    def _rows(self) -> list[Row]:
        return list(self._described.read(getattr(self.session.settings, self._described.section)))

    def _settings_with(self, rows: list[Row]) -> Settings:
        return changed(self.session.settings, self._described.section, **self._described.write(rows))

    def refresh(self) -> None:
        sought = self.search.text().lower()
        self.table.rows.show(
            Entry(row) for row in self._rows() if sought in "\t".join(row).lower() and self._described.shows(row)
        )

    def validate(self, row: Row) -> None:
        self._described.check(row)
        self._settings_with([row]).check()

    def change(self, removed: list[Row], added: list[Row]) -> None:
        rows = self._rows()
        place = rows.index(removed[0]) if removed and removed[0] in rows else len(rows)  # order matters in some lists
        rows = [row for row in rows if row not in removed]
        self.session.change_settings(self._settings_with(list(dict.fromkeys([*rows[:place], *added, *rows[place:]]))))
        self.refresh()
