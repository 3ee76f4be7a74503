"""What the user can do to words."""

from functools import partial

import numpy as np

from vard.gui.background.workbench import Workbench
from vard.gui.edition import emending
from vard.gui.interactive import manual
from vard.gui.interactive.choices import Choice, readings
from vard.gui.interactive.instances import Listing, all_instances, are_free, came_along, rival_reading
from vard.gui.interactive.manual import Runs
from vard.gui.interactive.open_text import OpenText
from vard.gui.interactive.shown import Shown
from vard.numerics.arrays import Indices, Mask
from vard.profile.tables import Table
from vard.text.decisions import Decision, Kind, Scope, Status
from vard.text.editing import Edit, Verdict
from vard.text.spelling import fold, written_like
from vard.training.review import MOST_TOGETHER
from vard.wording import counted

_LONGEST_JOIN = 6


class Decider:
    """Acts on a text that has words. `everywhere` means on all instances that no person has settled.

    Many words are decided at once only while they are on the page or in the listing. An action that gives False
    did nothing, and has told the user why.
    """

    def __init__(self, text: OpenText, listing: Listing) -> None:
        self._text, self._session, self._listing = text, text.session, listing

    def _runs(self, run: range, everywhere: bool) -> Runs | None:
        """The runs that a decision on this one applies to, unless the user has first to be shown them."""
        text, own = self._text, self._text.own_decision
        if text.is_for_this_instance and not (everywhere and own):
            return Runs(np.array([run.start]), len(run), [Scope.INSTANCE])
        served = self._listing.served() if len(run) == 1 and not own else np.zeros(0, np.int64)
        firsts = all_instances(text, run) if everywhere else np.union1d(served, [run.start])
        if len(firsts) == 1:
            return Runs(firsts, len(run), [Scope.WORD])
        taken = are_free(text, firsts, len(run)) | (firsts == run.start)
        if own:  # changing one's mind takes along the instances that came with the first decision
            taken |= came_along(text, firsts, own.modern)
        if not self._are_in_sight(firsts[taken], rival_reading(text, firsts[taken]) if len(run) == 1 else ""):
            return None
        return Runs.of(firsts[taken], len(run), {run.start: Scope.WORD})

    def _are_in_sight(self, firsts: Indices, rival: str = "") -> bool:
        """If not, they are brought up. Instances that may be different words are always pointed out first."""
        text = self._text
        if len(firsts) < 2 or (int(firsts[0]) in text.on_page and int(firsts[-1]) in text.on_page):
            return True
        if self._listing.is_on_show() and (not rival or text.is_warned or len(firsts) <= MOST_TOGETHER):
            if text.is_warned:  # the warning may still be on show
                self._session.tell(f"Done, for {len(firsts):,} instances.")
            return True
        self._listing.bring_up()
        text.is_warned = True
        doubt = f", and some may be “{rival}”" if rival else ""
        self._session.tell(f"That is for {len(firsts):,} instances{doubt}. Look through them below, then do it again.")
        return False

    def _decide(self, name: str, decisions: list[Decision]) -> None:
        edit = self._text.editor.deciding(decisions)
        if automatic := [one for one in edit.removed if one.auto]:
            self._text.overruled |= self._text.words.touching(automatic)
        self._text.do(name, edit)
        if earlier := [one for one in edit.removed if not one.auto and one.status is not Status.VARIANT]:
            now = {one[:4] for one in decisions}
            if replaced := [one for one in earlier if one[:4] not in now]:
                what = f"“{replaced[0].modern}”" if len(replaced) == 1 else f"{len(replaced):,} words"
                self._session.tell(f"That replaced {what}, decided by hand. Undo goes back.")

    def choose(self, choice: Choice, everywhere: bool) -> bool:
        text, own = self._text, self._text.own_decision
        if own and choice.is_own and not everywhere:
            if own.scope is Scope.UNSEEN:
                text.do("confirming", Edit([own], [own._replace(scope=Scope.WORD)]))
            return True
        if runs := self._runs(choice.words, everywhere):
            original = text.document.text[slice(*text.span(choice.words))]
            typed = choice.is_own and written_like(original, fold(choice.modern)) != choice.modern
            self.respell(runs, choice.modern, typed=typed)
        return runs is not None

    def type_in(self, modern: str, everywhere: bool) -> bool:
        """Give the selection the user's own form."""
        text, run = self._text, self._text.selection
        span = text.span(run)
        # A form in lower case for all instances takes each one's capitals, whatever this one shows.
        readings = [text.document.text[slice(*span)], *([] if everywhere else [Shown(text, span).text])]
        if emending.is_emendation(modern, *readings):
            return self._emend(run, modern, everywhere)
        if runs := self._runs(run, everywhere) if self._is_joinable(run) else None:
            self.respell(runs, modern, typed=True)
        return runs is not None

    def _emend(self, run: range, typed: str, everywhere: bool) -> bool:
        text = self._text
        if not everywhere:
            emending.emend(text, text.span(run), typed)
            return True
        if runs := self._runs(run, True):
            spans = [text.span(range(first, first + len(run))) for first in runs.firsts.tolist()]
            annotator, kind = self._session.settings.markup.annotator, Kind.EMENDATION
            self._decide(
                "emending",
                [Decision(*one, typed, kind=kind, annotator=annotator, scope=Scope.INSTANCE) for one in spans],
            )
        return runs is not None

    def respell(self, runs: Runs, modern: str, *, typed: bool) -> None:
        text, annotator, first = self._text, self._session.settings.markup.annotator, int(runs.firsts[0])
        decisions = manual.respellings(
            text.document, runs, modern, annotator, real_word=self._is_modern(first), typed=typed
        )
        self._decide(f"“{text.key(first)}” to “{modern}”".replace("&", "&&"), decisions)
        if not self._session.preferences.switches.add_normalisations and Scope.WORD in runs.scopes:
            self._offer_to_add(modern)

    def _is_modern(self, word: int) -> bool:
        assessment = self._text.assessment
        return bool(assessment and assessment.analysis.is_modern[assessment.analysis.key_of[word]])

    def keep(self, everywhere: bool) -> bool:
        """Space is pressed to move on as often as to choose the original, so it never undoes a person's form."""
        own = self._text.own_decision
        if own and own.status is Status.NORMALISED:
            self._session.tell(f"This was made “{own.modern}” by hand. To keep the original, press Backspace first.")
            return False
        return self._mark_selection(everywhere, Status.NOT_VARIANT)

    def mark_variant(self, everywhere: bool) -> bool:
        return self._mark_selection(everywhere, Status.VARIANT)

    def _mark_selection(self, everywhere: bool, status: Status) -> bool:
        text, run = self._text, self._text.selection
        if not self._selection_is_in_sight() or not (runs := self._runs(run, everywhere)):
            return False
        if len(run) > 1 and not text.own_decision:
            runs = runs.singly()
            free = np.flatnonzero(~text.by_hand[runs.firsts])
            is_short = len(run) <= _LONGEST_JOIN or text.only_here
            runs = Runs(runs.firsts[free], 1, [runs.scopes[at] if is_short else Scope.UNSEEN for at in free])
        if len(runs.firsts):
            self.mark(runs, status)
        return True

    def _selection_is_in_sight(self) -> bool:
        run = self._text.selection
        if len(run) <= _LONGEST_JOIN or self._text.shown[run.start : run.stop].all():
            return True
        self._session.tell(f"The page has not shown all {len(run):,} selected words. Go through them, or select fewer.")
        return False

    def mark(self, runs: Runs, status: Status) -> None:
        text, session, first = self._text, self._session, int(runs.firsts[0])
        key, switches = text.key(first), session.preferences.switches
        decisions = manual.markings(text.document, runs, status, session.settings.markup.annotator)
        self._decide(f"{'keeping' if status is Status.NOT_VARIANT else 'marking'} “{key}”", decisions)
        if Scope.WORD not in runs.scopes:
            return
        if status is Status.NOT_VARIANT and not switches.add_non_variants:
            self._offer_to_add(key)
        elif status is Status.VARIANT and not switches.remove_marked_variants and self._is_modern(first):
            remove = partial(session.change_rows, Table.WORDS, [(key,)], [])
            session.tell(f"“{key}” is in the dictionary, so it is not marked in other texts.", ("Remove it", remove))

    def _offer_to_add(self, phrase: str) -> None:
        def offer(unknown: list[str]) -> None:
            if unknown:
                add = partial(self._session.change_rows, Table.WORDS, [], [(word,) for word in unknown])
                self._session.tell(f"“{' '.join(unknown)}” is not in the dictionary.", ("Add it", add))

        self._session.ask(Workbench.unknown_words, phrase).then(offer)

    def toggle_scope(self) -> None:
        """Make the selection's decision, or the one to come, a decision for this instance only, or not."""
        text = self._text
        if (own := text.own_decision) and own.kind is Kind.EMENDATION:
            text.changed.emit()  # it is always for this instance only, so the tick goes back
        elif own and not own.editorial:
            scope = Scope.WORD if own.scope is Scope.INSTANCE else Scope.INSTANCE
            text.do("“this instance only”", Edit([own], [own._replace(scope=scope)]))
        else:
            text.only_here = not text.only_here
            text.changed.emit()

    def revert(self, everywhere: bool) -> bool:
        """Of a person's decisions, only the selected ones go, and those that came with them unseen."""
        text, run, own = self._text, self._text.selection, self._text.own_decision
        firsts = all_instances(text, run) if everywhere else np.array([run.start])
        automatic = (text.editor.verdicts[firsts] == Verdict.AUTOMATIC) & are_free(text, firsts, len(run))
        firsts = firsts[automatic | came_along(text, firsts, own.modern if own else None) | (firsts == run.start)]
        if not (self._selection_is_in_sight() and self._are_in_sight(firsts)):
            return False
        scope = Scope.INSTANCE if text.only_here else Scope.WORD if len(run) <= _LONGEST_JOIN else Scope.UNSEEN
        self.revert_runs(Runs.of(firsts, len(run), {run.start: scope}))
        return True

    def revert_runs(self, runs: Runs) -> None:
        """An automatic change leaves a person's decision in its place, or the next run would make it again."""
        text, words = self._text, self._text.words
        chosen, _, scopes = runs.singly()
        removed = text.editor.within(list(zip(words.starts[chosen].tolist(), words.ends[chosen].tolist(), strict=True)))
        # Marks as variants may be earlier rejections, so they go only when there is nothing else to revert.
        removed = [one for one in removed if one.status is not Status.VARIANT] or removed
        changes = [one for one in removed if one.status is Status.NORMALISED]
        rejected = words.touching(changes) & (text.overruled | (text.editor.verdicts == Verdict.AUTOMATIC))
        # A modern word is kept. Any other is still to be decided, since a wrong change does not make it right.
        modern: Mask = ~text.assessment.variant if text.assessment else np.zeros(len(words), np.bool_)
        looked_at, annotator = dict(zip(chosen.tolist(), scopes, strict=True)), self._session.settings.markup.annotator
        added: list[Decision] = []
        for status, which in ((Status.NOT_VARIANT, rejected & modern), (Status.VARIANT, rejected & ~modern)):
            added += manual.markings(text.document, Runs.of(np.flatnonzero(which), 1, looked_at), status, annotator)
        text.do(f"reverting “{text.key(int(chosen[0]))}”", Edit(removed + text.editor.dropped_stops(changes), added))
        if (by_hand := sum(not one.auto for one in removed)) > 1:
            self._session.tell(f"That took back {counted(by_hand, 'decision')} made by hand. Undo goes back.")

    def join(self, everywhere: bool) -> bool:
        """Join the selected words, or else this word and the next. The result can be typed over."""
        text, run = self._text, self._text.selection
        if text.anchor == text.current and not (everywhere and len(run) > 1):
            following = text.editor.decision_on(run.stop) if run.stop < len(text.words) else None
            run = range(run.start, text.words.overlapping(*following[:2]).stop if following else run.stop + 1)
        if runs := self._runs(run, everywhere) if self._is_joinable(run) else None:
            self.respell(runs, self._joined_form(run), typed=False)
            text.select(run.start)
        return runs is not None

    def _joined_form(self, run: range) -> str:
        text = self._text
        if text.assessment and (place := text.assessment.joins[run.start]) >= 0:
            join = text.assessment.analysis.joins[int(place)]
            if range(join.first, join.last + 1) == run:
                return join.modern
        if (own := text.own_decision) and run == text.selection:
            return own.modern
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
