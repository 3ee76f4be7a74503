"""From a normalised document to its annotation."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import compress, count, groupby
from operator import ne

import numpy as np

from vard.annotation.languages import UNKNOWN, has_foreign_script, language_of
from vard.annotation.sentences import sentence_openings
from vard.annotation.settings import AnnotationSettings
from vard.annotation.surface import Surface, surface_of
from vard.annotation.tagger import Tagger
from vard.numerics.arrays import Floats, Indices, Mask, spread, starts_of
from vard.text.annotation import Annotation, Correction, Structure, Token, Word
from vard.text.document import Document
from vard.text.patterns import compile_pattern
from vard.text.regions import Foreign, language_code
from vard.text.spelling import ILLEGIBLE, spelt
from vard.text.tokens import TokenKind, kind_of_token
from vard.text.words import numbered

_ORDINARY = 5  # uses in lower case, from which a form is taken for a word and not an abbreviation or a name
_GUESSED_FOREIGN = 90  # the confidence in a stretch that no markup or person has called foreign
_REMEMBERED = 200_000
_LEAST_LIKELY = 0.15
_FIGURE = "12"

Readings = Callable[[int], list[tuple[str, float]]]  # the normaliser's candidates for one of a document's words


class Annotator:
    def __init__(self, tagger: Tagger, settings: AnnotationSettings) -> None:
        self.tagger, self.settings = tagger, settings
        self._contractions = {token: words for token, *words in (row.split("\t") for row in tagger.contractions)}
        self._numeral = compile_pattern(settings.numeral)
        self._word = lru_cache(_REMEMBERED)(self._make_word)
        self._is_word, self._as_seen = lru_cache(_REMEMBERED)(self._is_ordinary), lru_cache(_REMEMBERED)(self._stand_in)
        self.words_of = lru_cache(_REMEMBERED)(self._words_of)

    def _words_of(self, modern: str) -> list[str]:
        form = spelt(modern) or modern
        if learned := self._contractions.get(form.lower()):
            return [learned[0].capitalize() if form[0].isupper() else learned[0], *learned[1:]]
        return [word for part in form.split() for word in self.settings.words_of(part)] or [form]

    def _make_word(self, form: str, label: int) -> tuple[Word]:
        if not any(map(str.isalnum, form)) and not self.tagger.lexicon.count(form):
            is_gap = any(mark in form for mark in ILLEGIBLE)
            upos = "X" if is_gap else "PUNCT" if kind_of_token(form) is TokenKind.PUNCTUATION else "SYM"
            return (Word(form, form, upos),)
        return (self.tagger.word(form, label),)

    def lemmas(self, modern: str) -> list[str]:
        """Those that a modern form has had, the commonest first, or else a guess."""
        lexicon, key = self.tagger.lexicon, spelt(modern).lower()
        known = [lexicon.lemma(own, row) for own in (key, key.capitalize()) for row in lexicon.rows(own)]
        return list(dict.fromkeys(known)) or [word.lemma for word in self._tag([modern], np.ones(1, np.bool_))[0][0]]

    def _is_ordinary(self, key: str) -> bool:
        lexicon, tags = self.tagger.lexicon, self.tagger.tags
        is_common = len(key) > 1 and lexicon.count(key) >= _ORDINARY
        return is_common and tags[lexicon.labels[lexicon.rows(key)[0]]][0] not in ("NUM", "PROPN", "X")

    def _stand_in(self, form: str) -> str:
        """A numeral in letters is shown to the tagger as one in figures."""
        is_numeral = len(form) > 1 and self._numeral.fullmatch(form.lower()) and not self._is_word(form.lower())
        return _FIGURE if is_numeral and not form.istitle() else self.settings.stand_ins.get(form, form)

    def _readable(self, surface: Surface, document: Document, readings: Readings) -> list[str]:
        """The modern forms. An unknown one that nobody chose is read as a known candidate, even a doubtful one."""
        lexicon, forms = self.tagger.lexicon, surface.moderns.copy()
        unknown = {one for one in set(forms) if one not in lexicon and one.islower() and one.title() not in lexicon}
        for at in [at for at, form in enumerate(forms) if form in unknown and len(self.words_of(form)) == 1]:
            start = int(surface.starts[at])
            words = document.words.overlapping(start, int(surface.ends[at]))
            if len(words) == 1 and ((decision := document.decisions.get(start)) is None or decision.auto):
                likely = (modern for modern, chance in readings(words[0]) if chance >= _LEAST_LIKELY)
                forms[at] = next(filter(lexicon.count, likely), forms[at])
        return forms

    def annotate(
        self, document: Document, structure: Structure, guessed_foreign: Mask, readings: Readings
    ) -> Annotation:
        """`guessed_foreign` marks those of the document's words that the normaliser took for another language."""
        surface = surface_of(document, structure, list(document.corrections.values()), self.settings.whole_tokens)
        if not len(surface.starts):
            return Annotation([], [])
        languages, is_guess = self._languages(document, surface, structure, guessed_foreign)
        units = structure.units_at(surface.starts)
        if (np.diff(units) < 0).any():
            order = np.argsort(units, kind="stable")
            surface, units, is_guess = surface.take(order), units[order], is_guess[order]
            languages = [languages[at] for at in order.tolist()]
        opens = self._openings(document, surface, np.append(True, np.diff(units) != 0), structure.tokens is not None)
        words, confidence = self._tag(read := self._readable(surface, document, readings), opens)
        for at in compress(count(), map(ne, read, surface.moderns)):
            words[at] = (words[at][0]._replace(form=surface.moderns[at]),)
        tags = self.settings.foreign_tags
        for at in compress(count(), languages):
            xpos, form = tags.get(languages[at].partition("-")[0], tags.get(UNKNOWN, "")), surface.moderns[at]
            words[at] = (Word(form, spelt(form).lower() or form, "X", xpos),)
            confidence[at] = _GUESSED_FOREIGN if is_guess[at] else 100
        columns = surface.starts.tolist(), surface.ends.tolist(), surface.originals, surface.moderns, words
        rest = confidence.astype(np.float64).round(1).tolist(), languages, [False] * len(words)
        tokens = list(map(Token._make, zip(*columns, *rest, strict=True)))
        for at, token in enumerate(tokens if document.corrections else ()):
            if (said := document.corrections.get(token.start)) and said.words:
                tokens[at] = _corrected(token, said)
        return Annotation(tokens, np.flatnonzero(opens).tolist())

    def _openings(self, document: Document, surface: Surface, opens_unit: Mask, are_given: bool) -> Mask:
        if are_given:
            return opens_unit
        spaced = surface.starts != np.append(-1, surface.ends[:-1])
        known = self.tagger.abbreviations
        # A stop that went with its abbreviation ends nothing.
        dropped = {change.start for change in document.decisions.values() if not change.modern}
        forms = [
            "," if at in dropped else form for at, form in zip(surface.starts.tolist(), surface.moderns, strict=True)
        ]
        opens = sentence_openings(forms, spaced, opens_unit, self.settings, known, self._is_word)
        for at, start in enumerate(surface.starts.tolist() if document.corrections else ()):
            if (said := document.corrections.get(start)) and said.opens_sentence is not None:
                opens[at] = said.opens_sentence or not at
        return opens

    def _tag(self, moderns: Sequence[str], opens: Mask) -> tuple[list[tuple[Word, ...]], Floats]:
        distinct, kinds = numbered(moderns)
        parts = list(map(self.words_of, distinct))
        forms, part_types = numbered([word for words in parts for word in words])
        sizes = np.array(list(map(len, parts)), np.int64)
        types, firsts = part_types[spread(starts_of(sizes)[kinds], sizes[kinds])], starts_of(sizes[kinds])
        word_opens = np.zeros(len(types), np.bool_)
        word_opens[firsts[:-1]] = opens
        labels, probabilities = self.tagger.tag(list(map(self._as_seen, forms)), types, word_opens)
        pairs, pair_of = np.unique(types * len(self.tagger.labels) + labels, return_inverse=True)
        made = [
            self._word(forms[form], label)
            for form, label in (divmod(pair, len(self.tagger.labels)) for pair in pairs.tolist())
        ]
        words: list[tuple[Word, ...]] = list(map(made.__getitem__, pair_of[firsts[:-1]].tolist()))
        shared: dict[tuple[Word, ...], tuple[Word, ...]] = {}
        for at in np.flatnonzero(sizes[kinds] > 1).tolist():
            several = tuple(made[pair][0] for pair in pair_of[firsts[at] : firsts[at + 1]].tolist())
            words[at] = shared.setdefault(several, several)
        return words, np.multiply.reduceat(probabilities.max(axis=1), firsts[:-1]).clip(0, 1) * np.float32(100)

    def _languages(
        self, document: Document, surface: Surface, structure: Structure, guessed: Mask
    ) -> tuple[list[str], Mask]:
        """For each token, its language if it is a foreign word, and whether that is only a guess."""
        forms, languages = surface.originals, [""] * len(surface.starts)
        scripted = {form for form in set(forms) if has_foreign_script(form, self.settings)}
        is_guess = np.isin(surface.starts, document.words.starts[guessed])
        is_guess |= np.array([form in scripted for form in forms], np.bool_) if scripted else False

        def mark(places: Sequence[int], language: str) -> None:
            lettered = [at for at in places if any(map(str.isalpha, forms[at]))]
            code = language_code(language) if language else language_of([forms[at] for at in lettered], self.settings)
            for at in lettered:
                languages[at] = code

        for run in _runs(np.flatnonzero(is_guess)):
            mark(run, "")
        marked: list[Foreign] = [*structure.foreign, *document.foreign]
        for start, end, language in marked:
            first, stop = int(surface.ends.searchsorted(start, "right")), int(surface.starts.searchsorted(end))
            mark(range(first, stop), language)
            is_guess[first:stop] = False
        return languages, is_guess


def _corrected(token: Token, said: Correction) -> Token:
    """What the person left empty is filled in, if they have not parted the token in another way."""
    fits = len(said.words) == len(token.words)
    ours = token.words if fits else [Word(word.lemma or token.modern, token.modern, "X") for word in said.words]
    words = tuple(
        Word(
            token.modern if len(ours) == 1 else word.form or own.form,
            word.lemma or own.lemma,
            word.upos or own.upos,
            word.xpos,
        )
        for word, own in zip(said.words, ours, strict=True)
    )
    return token._replace(words=words, confidence=100, language=said.language, corrected=True)


def _runs(places: Indices) -> list[list[int]]:
    """Grouped so that a sign or two between words does not end a run."""
    numbers = np.cumsum(np.diff(places, prepend=0) > 3).tolist()
    pairs = zip(numbers, places.tolist(), strict=True)
    return [[place for _, place in run] for _, run in groupby(pairs, key=lambda pair: pair[0])]
