"""Today's use of capitals, worked out from a text's sentences and parts of speech."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING

import numpy as np
import regex

from vard.numerics.arrays import Mask
from vard.text.annotation import Annotation, Token, Word
from vard.text.decisions import Kind
from vard.text.document import Document
from vard.text.language import Language
from vard.text.spelling import fold
from vard.text.words import Separator

if TYPE_CHECKING:
    from vard.annotation.lexicon import Lexicon

_ALWAYS, _OFTEN = 0.9, 0.25  # shares of a form's uses that are as a name
_VERSE = 0.75  # of a paragraph's lines, the share that open with a capital
_FIRST_LETTER = regex.compile(r"\p{L}")
_STOPS, _SIGNS = (".", "?", "!"), '.?!,;:()“”" '
_GRAMMATICAL = frozenset(("ADP", "ADV", "AUX", "CCONJ", "DET", "SCONJ"))
_QUOTATION_MARKS = frozenset("\"“‘«'")


def _share_as_name(lexicon: "Lexicon", *keys: str) -> float | None:
    """Of these forms' uses, those as a name. None if they were never seen."""
    uses = [(_names(key, lemma), count) for (key, _, lemma), count in lexicon.entries(keys)]
    return sum(count for named, count in uses if named) / sum(count for _, count in uses) if uses else None


def _names(form: str, lemma: str) -> bool:
    """The lemma of *me* has a capital too."""
    return lemma[:1].isupper() and lemma[0] == form[:1].upper()


def may_be_name(lexicon: "Lexicon", form: str) -> bool:
    """If it is written with a capital."""
    return (_share_as_name(lexicon, form.capitalize()) or 0) >= _OFTEN


def recased(document: Document, annotation: Annotation, lexicon: "Lexicon", language: Language) -> Iterator[Token]:
    """The tokens whose capitals change, each with its new modern form. What is all in capitals stays so."""
    share = cache(lambda form: _share_as_name(lexicon, form, form.capitalize()))
    kept = set(document.words.starts[_verse(document)].tolist())
    emended = {start for start, decision in document.decisions.items() if decision.kind is Kind.EMENDATION}

    def is_name(token: Token) -> bool:
        word = token.words[0]
        if (bare := word.form.strip(_SIGNS)) != word.form:  # an emendation has put a sign to it, and spoilt its tag
            word = Word(bare, bare.lower(), "NOUN")
        stem = language.stem(fold(word.form))
        known, is_tagged = share(stem), word.upos == "PROPN" or _names(word.form, word.lemma)
        if stem in language.capitalised:
            return True
        if _is_capital(token.modern):
            # To lower a name is worse than to leave a capital on a noun.
            is_noun = word.upos in ("NOUN", "X")
            return is_tagged or (known or 0) >= _ALWAYS or (is_noun and (known is None or may_be_name(lexicon, stem)))
        return known is not None and (known >= _ALWAYS or (is_tagged and known >= _OFTEN))

    for sentence in annotation.sentences:
        names = [token.upos != "PUNCT" and is_name(token) for token in sentence]
        _add_titles(sentence, names, language)
        opens = True
        for at, (token, named) in enumerate(zip(sentence, names, strict=True)):
            modern = token.modern
            if not any(map(str.isalnum, modern)) and modern != "&":
                continue
            is_quoted = at > 0 and sentence[at - 1].modern in _QUOTATION_MARKS and sentence[at - 1].end == token.start
            # Many manuscripts have no stops, and only a capital shows where a sentence begins.
            is_unstopped = token.words[0].upos in _GRAMMATICAL and at > 0 and sentence[at - 1].modern[-1].isalnum()
            if opens or (named and not token.language):
                modern = _with_first(modern, capital=True) if not modern[0].isdigit() else modern
            elif not (token.language or token.start in kept or is_quoted or is_unstopped or modern.isupper()):
                modern = modern if _stays(token, language) else _lowered(modern, lexicon)
            opens = token.start in emended and modern.endswith(_STOPS)
            if modern != token.modern:
                yield token._replace(modern=modern)


def _add_titles(sentence: Sequence[Token], names: list[bool], language: Language) -> None:
    """A title is part of the name that follows it, as in *Sir John* and *Earl of Essex*."""
    for at in reversed(range(len(sentence) - 1)):
        if fold(sentence[at].modern) in language.titles and sentence[at].upos != "VERB":
            is_linked = fold(sentence[at + 1].modern) in language.title_links and at + 2 < len(sentence)
            named = sentence[following := at + 1 + is_linked]
            if not is_linked and _is_capital(sentence[at].modern) and _is_capital(named.modern):
                names[following] |= named.upos in ("NOUN", "ADJ", "ADV")  # Captain Cross
                names[at] |= names[following]
            names[at] |= names[following] and (named.upos == "PROPN" or fold(named.modern) in language.titles)


def _stays(token: Token, language: Language) -> bool:
    return language.stem(fold(token.modern.strip(_SIGNS))) in language.honorifics


def _lowered(form: str, lexicon: "Lexicon") -> str:
    """The later parts of a compound are judged by themselves, as in *Anti-Christ*."""
    first, *rest = regex.split(r"(?<=[- ])", form)
    later = (part if may_be_name(lexicon, part.strip("- ")) else _with_first(part, capital=False) for part in rest)
    return _with_first(first, capital=False) + "".join(later)


def _is_capital(form: str) -> bool:
    return bool((letter := _FIRST_LETTER.search(form)) and letter[0].isupper())


def _with_first(form: str, *, capital: bool) -> str:
    return _FIRST_LETTER.sub(lambda letter: letter[0].upper() if capital else letter[0].lower(), form, count=1)


def _verse(document: Document) -> Mask:
    """The words that open lines of verse, which keep their capitals."""
    words = document.words
    found, paragraphs = np.zeros(len(words), np.bool_), np.cumsum(words.separators == Separator.PARAGRAPH).tolist()
    opening = np.flatnonzero(words.opens_line | (words.separators[:-1] == Separator.PARAGRAPH)).tolist()
    for _, group in groupby(opening, paragraphs.__getitem__):
        lines = list(group)
        found[lines] = np.mean([_is_capital(words.form(line)) for line in lines]) >= _VERSE
    return found
