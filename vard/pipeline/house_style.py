"""Putting a text into a house style.

The style is laid over a copy of the document whenever it is written or shown. The decisions underneath are not changed,
so a project can change its style at any time, and training never learns it.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import regex

from vard.engine.settings import Ampersand, Capitals
from vard.profile.style import StyleSettings
from vard.text.annotation import Token
from vard.text.decisions import STYLE_ARROW, Decision, Kind, Scope, Status
from vard.text.document import Document
from vard.text.language import Language
from vard.text.regions import Span
from vard.text.spelling import fold, written_like
from vard.text.tokens import TokenKind
from vard.text.words import Separator, touching

_WORD = regex.compile(r"[\p{L}\p{M}]+(?:['’][\p{L}\p{M}]*)?")


@dataclass(frozen=True)
class HouseStyle:
    settings: StyleSettings
    national: Mapping[str, str]
    language: Language
    recased: Callable[[Document], Iterable[Token]]  # those that modern capitals change, with their new forms
    may_be_name: Callable[[str], bool]

    def __bool__(self) -> bool:
        return self.settings != StyleSettings()

    def applied(self, document: Document) -> Document:
        """Emended words, words in foreign passages and decisions meant for one instance are left as they are."""
        styled = document.snapshot()
        named = list(self._names(document))
        for restyle in (self._signs, self._capitals, self._spellings):
            _overlay(styled, restyle(styled))
        _overlay(styled, named)
        marked = (_over(document, decision) for decision in styled.decisions.values())
        return replace(styled, decisions={decision.start: decision for decision in marked if decision})

    def _spellings(self, document: Document) -> Iterator[Decision]:
        preferred = {fold(form): wanted for form, wanted in self.settings.preferred.items()}
        if not (preferred or self.national):
            return

        def word(found: "regex.Match[str]") -> str:
            key = fold(found[0])
            for stem in (key, self.language.stem(key)):
                national = self.national.get(stem, stem)
                if national != stem and found[0].istitle() and self.may_be_name(stem):  # Lord Grey is not Lord Gray
                    national = stem
                if (wanted := preferred.get(stem) or preferred.get(national) or national) != stem:
                    cased = wanted if wanted != wanted.lower() else written_like(found[0][: len(stem)], wanted)
                    return cased + found[0][len(stem) :]
            return found[0]

        @cache
        def restyled(form: str) -> str:
            whole = preferred.get(fold(form))
            return written_like(form, whole) if whole and not form.isalpha() else _WORD.sub(word, form)

        words = document.words
        for change in document.decisions.values():
            if (modern := restyled(change.modern)) != change.modern:
                yield change._replace(modern=modern)
        differs = np.array([restyled(form) != form for form in words.forms], np.bool_)[words.types]
        for index in np.flatnonzero(differs & ~words.protected & ~words.touching(document.decisions.values())).tolist():
            yield Decision(int(words.starts[index]), int(words.ends[index]), restyled(words.form(index)))

    def _signs(self, document: Document) -> Iterator[Decision]:
        expansions = self.language.ampersands
        if self.settings.ampersand is Ampersand.KEEP or not expansions or "&" not in document.text:
            return
        tokens, text = document.tokens, document.text
        pattern = regex.compile(r"(?<![\p{L}\d])\L<signs>(?![\p{L}\d])", regex.IGNORECASE, signs=list(expansions))
        for start in tokens.starts[tokens.kinds == TokenKind.SYMBOL].tolist():
            if found := pattern.match(text, start):
                modern = expansions[found[0].lower()]
                # An abbreviation's own stop serves for the expansion's.
                yield Decision(*found.span(), modern.removesuffix(".") if text.startswith(".", found.end()) else modern)

    def _capitals(self, document: Document) -> Iterator[Decision]:
        """A decision may hold several tokens, so each new form is put in the place of the old one within it."""
        standing = document.in_order()
        starts, changed = [one.start for one in standing], dict[int, Decision]()
        for token in self.recased(document) if self.settings.capitals is Capitals.MODERN else ():
            at = bisect_right(starts, token.start) - 1
            if at < 0 or standing[at].end <= token.start:
                one = Decision(token.start, token.end, document.text[token.start : token.end])
            else:
                one = changed.get(starts[at], standing[at])
            if (place := one.modern.lower().find(token.modern.lower())) >= 0:
                modern = one.modern[:place] + token.modern + one.modern[place + len(token.modern) :]
                changed[one.start] = one._replace(modern=modern)
        return iter(changed.values())

    def _names(self, document: Document) -> Iterator[Decision]:
        """A name is known by its old spelling or by its modern form, and by its capital."""
        standard = {fold(spelling): form for spelling, form in self.settings.names.items()}
        if not standard:
            return
        words, text, decisions = document.words, document.text, document.decisions
        keys, longest = [fold(form) for form in words.forms], max(name.count(" ") for name in standard) + 1
        openings = {name.partition(" ")[0] for name in standard}
        opens = np.array([key in openings or self.language.stem(key) in openings for key in keys], np.bool_)[
            words.types
        ]
        opens |= words.touching([one for one in decisions.values() if self.language.stem(fold(one.modern)) in standard])
        done = 0
        for first in np.flatnonzero(opens & ~words.protected).tolist():
            start, own = int(words.starts[first]), decisions.get(int(words.starts[first]))
            if start < done or not (
                text[start].isupper() or fold(text[start : start + 2]) in self.language.doubled_capitals
            ):
                continue
            for last in reversed(range(first, min(first + longest, len(words)))):
                end = int(words.ends[last])
                if (words.separators[first + 1 : last + 1] > Separator.LINE).any():
                    continue
                # A form that a person chose outranks the old spelling.
                forms = [own.modern] if own and own.end == end else []
                forms = forms if own and not own.auto and own.status is Status.NORMALISED else [text[start:end], *forms]
                if name := next(filter(None, (self._standard(form, standard) for form in forms)), ""):
                    done = end
                    yield Decision(start, end, name.upper() if text[start:end].isupper() and end - start > 1 else name)
                    break

    def _standard(self, form: str, standard: Mapping[str, str]) -> str:
        key = fold(form)
        stem = self.language.stem(key)
        return standard.get(key) or (standard[stem] + form[len(stem) - len(key) :] if stem in standard else "")


def _over(document: Document, styled: Decision) -> Decision | None:
    """The document's own decision in its styled form, with a record of what it was."""
    start, end, modern = styled[:3]
    under = document.decisions.get(start)
    if under and under[:3] == styled[:3]:
        return under
    if under and under.end == end and not under.editorial:
        return under._replace(modern=modern, status=Status.NORMALISED, style=under.modern + STYLE_ARROW + modern)
    if not under and modern == document.text[start:end]:
        return None
    return Decision(start, end, modern, auto=True, kind=Kind.STYLE, style=STYLE_ARROW + modern)


def _is_fixed(decision: Decision, text: str) -> bool:
    """An emendation of punctuation takes in the word beside it, but says nothing about that word's style."""
    if decision.kind is Kind.EMENDATION:
        return _WORD.sub("", text[decision.start : decision.end]) == _WORD.sub("", decision.modern)
    return decision.scope is Scope.INSTANCE or decision.status is Status.VARIANT


def _overlay(document: Document, changes: Iterator[Decision] | list[Decision]) -> None:
    """Make the changes, but none that would cut a decision or that lies where style has no say."""
    listed, standing = sorted(changes), document.in_order()
    fixed = [one for one in standing if _is_fixed(one, document.text)]
    made = [
        change
        for change, barred in zip(listed, touching(listed, [*fixed, *document.foreign]), strict=True)
        if not barred
    ]
    spans = {Span(change.start, change.end) for change in made}
    cut = [one for one, hit in zip(standing, touching(standing, made), strict=True) if hit and one[:2] not in spans]
    # An automatic change within a longer one, such as a name of two words, gives way to it.
    barriers = [
        one for one in cut if not (one.auto and any(span.start <= one.start and one.end <= span.end for span in spans))
    ]
    made = [change for change, barred in zip(made, touching(made, barriers), strict=True) if not barred]
    for one, hit in zip(standing, touching(standing, made), strict=True):
        if hit:
            del document.decisions[one.start]
    document.decisions.update((change.start, change) for change in made)
