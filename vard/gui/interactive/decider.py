"""What the user can do to words and passages."""

from functools import partial

import numpy as np

from vard.gui.background.workbench import Workbench
from vard.gui.interactive import manual
from vard.gui.interactive.choices import Choice, readings
from vard.gui.interactive.open_text import OpenText
from vard.profile.tables import Table
from vard.text.decisions import Status
from vard.text.editing import Verdict
from vard.text.regions import Span
from vard.text.spelling import fold
from vard.text.words import Indices, Mask

_LONGEST_JOIN = 6


class Decider:
    """Acts on a text that has words. `everywhere` means on all instances that no person has decided otherwise."""

    def __init__(self, text: OpenText) -> None:
        self._text, self._session = text, text.session

    def instances(self, run: range, everywhere: bool) -> Indices:
        """The first word of each run that a decision on this one applies to."""
        text = self._text
        if everywhere:
            firsts = manual.runs_like(text.words, text.opened.key_of, run)
        elif text.group is not None and len(run) == 1:
            firsts = text.group
        else:
            return np.array([run.start])
        spared = text.by_hand | text.left_alone | text.words.protected | text.reviewed
        covered = firsts[:, None] + np.arange(len(run))
        free = ~spared[covered].any(axis=1) & ~self._in_joins(firsts, len(run))
        return firsts.compress(free | np.isin(firsts, [run.start, *self._decided_alike(run, firsts)]))

    def _decided_alike(self, run: range, firsts: Indices) -> list[int]:
        """Changing one's mind about a word takes along the instances that were decided in the same way."""
        text = self._text
        earlier = text.editor.decision_on(run.start)
        if not earlier or earlier.auto or earlier[:2] != text.span(run):
            return []
        decisions = map(text.document.decisions.get, text.words.starts[firsts].tolist())
        modern = earlier.modern.casefold()
        return [
            first
            for first, one in zip(firsts.tolist(), decisions, strict=True)
            if one and one.modern.casefold() == modern
        ]

    def _in_joins(self, firsts: Indices, length: int) -> Mask:
        words, editor = self._text.words, self._text.editor
        return editor.overhanging(words.starts[firsts], words.ends[firsts + length - 1])

    def choose(self, choice: Choice, everywhere: bool) -> None:
        self.respell(self.instances(choice.words, everywhere), len(choice.words), choice.modern, typed=False)

    def type_in(self, modern: str, everywhere: bool) -> bool:
        """Give the selection the user's own form. Says whether that could be done."""
        run = self._text.selection
        if not self._is_joinable(run):
            return False
        self.respell(self.instances(run, everywhere), len(run), modern, typed=True)
        return True

    def respell(self, firsts: Indices, length: int, modern: str, *, typed: bool) -> None:
        text, annotator = self._text, self._session.settings.markup.annotator
        real_word = self._is_modern(int(firsts[0]))
        decisions = manual.respellings(
            text.document, firsts, length, modern, annotator, real_word=real_word, typed=typed
        )
        text.do(f"“{text.key(int(firsts[0]))}” to “{modern}”".replace("&", "&&"), text.editor.deciding(decisions))
        if not self._session.preferences.switches.add_normalisations:
            self._offer_to_add(modern)

    def _is_modern(self, word: int) -> bool:
        assessment = self._text.assessment
        return bool(assessment and assessment.analysis.is_modern[assessment.analysis.key_of[word]])

    def _selected_words(self, everywhere: bool) -> Indices:
        run = self._text.selection
        return (self.instances(run, everywhere)[:, None] + np.arange(len(run))).ravel()

    def keep(self, everywhere: bool) -> None:
        self.mark(self._selected_words(everywhere), Status.NOT_VARIANT)

    def mark_variant(self, everywhere: bool) -> None:
        self.mark(self._selected_words(everywhere), Status.VARIANT)

    def mark(self, chosen: Indices, status: Status) -> None:
        text, session = self._text, self._session
        key, switches = text.key(int(chosen[0])), session.preferences.switches
        decisions = manual.markings(text.document, chosen, status, session.settings.markup.annotator)
        text.do(f"{'keeping' if status is Status.NOT_VARIANT else 'marking'} “{key}”", text.editor.deciding(decisions))
        if status is Status.NOT_VARIANT and not switches.add_non_variants:
            self._offer_to_add(key)
        elif status is Status.VARIANT and not switches.remove_marked_variants and self._is_modern(int(chosen[0])):
            remove = partial(session.change_rows, Table.WORDS, [(key,)], [])
            session.tell(f"“{key}” is in the dictionary, so it is not marked in other texts.", ("Remove it", remove))

    def _offer_to_add(self, phrase: str) -> None:
        def offer(unknown: list[str]) -> None:
            if unknown:
                add = partial(self._session.change_rows, Table.WORDS, [], [(word,) for word in unknown])
                self._session.tell(f"“{' '.join(unknown)}” is not in the dictionary.", ("Add it", add))

        self._session.ask(Workbench.unknown_words, phrase).then(offer)

    def revert(self, everywhere: bool) -> None:
        text, run = self._text, self._text.selection
        firsts = manual.runs_like(text.words, text.opened.key_of, run) if everywhere else np.array([run.start])
        self.revert_runs(firsts, len(run))

    def revert_runs(self, firsts: Indices, length: int = 1) -> None:
        text = self._text
        spans = zip(text.words.starts[firsts].tolist(), text.words.ends[firsts + length - 1].tolist(), strict=True)
        text.do(f"reverting “{text.key(int(firsts[0]))}”", text.editor.reverting(list(spans)))

    def revert_automatic(self) -> None:
        editor = self._text.editor
        self._text.do("reverting the automatic changes", editor.withdrawing(Verdict.AUTOMATIC))

    def join(self, everywhere: bool) -> None:
        """Join the selected words, or else this word and the next. The result can be typed over."""
        text, run = self._text, self._text.selection
        if text.anchor == text.current and not (everywhere and len(run) > 1):
            run = range(run.start, run.stop + 1)
        if self._is_joinable(run):
            self.respell(self.instances(run, everywhere), len(run), self._joined_form(run), typed=False)
            text.select(run.start)

    def _joined_form(self, run: range) -> str:
        text = self._text
        if text.assessment and (place := text.assessment.joins[run.start]) >= 0:
            join = text.assessment.analysis.joins[int(place)]
            if range(join.first, join.last + 1) == run:
                return join.modern
        decided = [text.editor.decision_on(word) for word in run]
        return "".join(
            fold(one.modern) if one and one[:2] == text.span(range(word, word + 1)) else self._if_sure(word)
            for word, one in zip(run, decided, strict=True)
        )

    def _if_sure(self, word: int) -> str:
        """A piece of a broken word is no word, and the engine's guess at it would spoil the whole."""
        sure = [one.modern for one in readings(self._text, word) if one.confidence >= 90]
        return fold(sure[0]) if sure else self._text.key(word)

    def _is_joinable(self, run: range) -> bool:
        if len(run) > _LONGEST_JOIN:
            self._session.tell(f"At most {_LONGEST_JOIN} words can be made one.")
        elif not manual.can_join(self._text.words, run):
            self._session.tell("Words can be joined only across a space or a line break.")
        else:
            return True
        return False

    def mark_foreign(self, language: str | None) -> None:
        """With no language, take the mark off the passage."""
        text = self._text
        span = text.span(text.selection)
        if language is None and len(text.selection) == 1:
            span = next((Span(*one[:2]) for one in text.document.foreign if one.start <= span.start < one.end), span)
        text.do("marking the language", text.editor.marking_foreign(span, language))

    def toggle_reviewed(self) -> None:
        """The selection, or else the paragraph."""
        text, run = self._text, self._text.selection
        if text.anchor == text.current:
            paragraphs = text.opened.paragraphs
            place = paragraphs[:, 0].searchsorted(text.span(run).start, "right") - 1
            run = text.words.overlapping(*paragraphs[place]) or run
        self.mark_reviewed(run, not text.reviewed[run.start : run.stop].all())

    def mark_reviewed(self, run: range, reviewed: bool = True) -> None:
        self._text.do("marking as reviewed", self._text.editor.marking_reviewed(self._text.span(run), reviewed))
