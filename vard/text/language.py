"""What is true of one language and not of all. A profile gives it under `[language]`; the defaults say nothing."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from vard.text.patterns import compile_pattern

Rewrites = tuple[tuple[str, str], ...]  # patterns and their replacements, applied in order


@dataclass(frozen=True)
class EndingRule:
    """A word that `pattern` matches becomes the commonest of `forms`, if any of `given` is a word too.

    Both are replacements, which may use the pattern's groups.
    """

    pattern: str
    forms: tuple[str, ...]
    given: tuple[str, ...] = ()


@dataclass(frozen=True)
class Endings:
    """How old inflections become today's, for projects that ask for that."""

    irregular: dict[str, str] = field(default_factory=dict)
    verb: EndingRule | None = None  # a word is a verb only if this gives a form
    rules: tuple[EndingRule, ...] = ()  # the first that gives a form is used

    def modern(self, word: str, frequency: Callable[[str], float]) -> str:
        def form_by(rule: EndingRule) -> str:
            found = compile_pattern(rule.pattern).fullmatch(word)
            if not found or (rule.given and not any(frequency(found.expand(form)) for form in rule.given)):
                return ""
            return max(filter(frequency, map(found.expand, rule.forms)), key=frequency, default="")

        if word in self.irregular or (self.verb and not form_by(self.verb)):
            return self.irregular.get(word, word)
        return next(filter(None, map(form_by, self.rules)), word)


@dataclass(frozen=True)
class Habits:
    """What tells a respelling from a rewording, when an old text is aligned with its modern edition."""

    letters: Rewrites = ()  # remove the differences that writers made freely, and leave a word's skeleton
    sounds: Rewrites = ()  # leave the consonants that any spelling of the word would show
    shorthand: tuple[tuple[str, str], ...] = ()  # spellings that look and sound unlike their word
    endings: tuple[str, ...] = ()  # the spellings of each; an editor who exchanges two has changed the grammar
    contraction: str = ""  # an editor who writes one out, or makes one, has reworded the text


@dataclass(frozen=True)
class Language:
    """Words and letters are in lower case."""

    STORED_AS_JSON = True  # within a model

    name: str = ""
    possessives: tuple[str, ...] = ()  # endings that any noun may take, longest first
    plurals: tuple[str, ...] = ()
    elisions: str = ""  # a pattern for the words whose opening apostrophe is no quotation mark, without it
    clitics: str = ""  # a pattern for the places where one written word holds two, as after the l' of l'estat
    capitals: Literal["", "copied", "learned"] = ""  # unless this says, the lessons of a blank profile show which
    leave_other_languages: bool = True  # a text that is in another is not changed
    vowels: str = ""  # a word with none, which becomes a longer one, was an abbreviation
    abbreviated_openings: tuple[tuple[str, str], ...] = ()  # and so was one whose opening changes like this
    suspensions: tuple[str, ...] = ()  # the letters that a ~ may stand for, the likeliest first
    never_final: tuple[str, ...] = ()  # words that end no sentence, so that a stop after one is an abbreviation's
    doubled_capitals: tuple[str, ...] = ()  # doubled first letters that stand for a capital
    unstable_letters: str = ""  # those that spellings of one word often lack or exchange
    like_letters: tuple[str, ...] = ()  # groups of consonants that stand for one another
    accents_are_modern: bool = False  # a dictionary word with an accent comes from a modern hand
    signs: dict[str, str] = field(default_factory=dict)  # symbols that are always written out, such as & as et
    ampersands: dict[str, str] = field(default_factory=dict)  # how a house style writes out & and the like
    capitalised: tuple[str, ...] = ()  # in modern capitals, the words that always have one, beside names
    titles: tuple[str, ...] = ()  # those that have one before a name
    title_links: tuple[str, ...] = ()  # what may stand between a title and its name
    honorifics: tuple[str, ...] = ()  # those that have one if the original has
    foreign_letter_forms: dict[str, str] = field(default_factory=dict)  # as the list of foreign words writes them
    endings: Endings = field(default_factory=Endings)
    habits: Habits = field(default_factory=Habits)

    def __hash__(self) -> int:
        return hash(self.name)

    @property
    def patterns(self) -> list[str]:
        rules = [*self.endings.rules, *filter(None, [self.endings.verb])]
        rewrites = [pattern for pattern, _ in (*self.habits.letters, *self.habits.sounds)]
        return [self.elisions, self.clitics, self.habits.contraction, *rewrites, *(rule.pattern for rule in rules)]

    def stem(self, word: str) -> str:
        """The word without a possessive ending."""
        if word.endswith(self.possessives):
            return word.removesuffix(next(filter(word.endswith, self.possessives)))
        return word

    def is_made_of(self, word: str, is_word: Callable[[str], bool]) -> bool:
        """Whether a word is known, or is a possessive or a hyphenated compound of known words."""
        return is_word(word) or all(map(is_word, self.stem(word).split("-")))
