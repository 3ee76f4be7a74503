"""Normalising the open text above the threshold, with a preview first."""

from functools import partial

from PySide6.QtCore import QObject

from vard.gui.background.workbench import Preview, Workbench
from vard.gui.interactive.current import CurrentText
from vard.gui.interactive.open_text import OpenText
from vard.gui.interactive.route import Order, Route
from vard.gui.misfit import tell_misfit
from vard.gui.session import Session
from vard.gui.threshold import ThresholdSlider
from vard.gui.widgets import action, check_action
from vard.gui.workers import Latest, Reply
from vard.text.editing import Edit
from vard.wording import counted


class Automatic(QObject):
    def __init__(self, session: Session, current: CurrentText, route: Route) -> None:
        super().__init__(current)
        self._session, self._current, self._route = session, current, route
        self._previewed: tuple[OpenText, int] | None = None
        self._update = Latest(self._request_preview, self._receive_preview)
        self.threshold = ThresholdSlider(session)
        self.threshold.setMaximumWidth(250)
        self.preview = check_action(self, "Pre&view Automatic Changes", False, self.show_preview, "Shift+F9")
        self.preview.setIconText("Preview")
        self.apply = action(self, "Normalise &Automatically", self._normalise, "F9")
        self.revert = action(self, "Revert the Automatic Changes", self._revert)
        self.threshold.slider.actionTriggered.connect(lambda: self.show_preview(True))
        session.options_changed.connect(self._update)
        current.assessed.connect(self._update)
        current.switched.connect(lambda: self.show_preview(False))

    def show_preview(self, on: bool) -> None:
        self.preview.setChecked(on)
        if on:
            self._update()
        elif self._previewed:
            self._previewed[0].show_preview(None)
            self._previewed = None

    def _request_preview(self) -> Reply[Preview] | None:
        if not (self.preview.isChecked() and (text := self._current.text)):
            return None
        self._previewed = text, text.revision
        return self._session.ask(Workbench.preview, text.number)

    def _receive_preview(self, preview: Preview) -> None:
        if self._previewed and self._previewed[1] == self._previewed[0].revision:
            self._previewed[0].show_preview(preview)

    def _normalise(self) -> None:
        if text := self._current.text:
            self._propose(text)

    def _propose(self, text: OpenText) -> None:
        self.apply.setEnabled(False)
        reply = self._session.ask(Workbench.propose, text.number).then(partial(self._make, text, text.revision))
        reply.at_end(lambda: self.apply.setEnabled(True))

    def _make(self, text: OpenText, revision: int, edit: Edit) -> None:
        if not text.is_open:
            return
        if revision != text.revision:
            self._propose(text)  # the user has decided something meanwhile, which must not be overwritten
            return
        self.show_preview(False)
        text.do("normalising automatically", edit)
        if changes := edit.added:
            review = partial(self._route.set_order, Order.DOUBT)
            self._session.tell(f"Made {counted(len(changes), 'change')}.", ("Review the least certain", review))
        elif text.assessment and text.assessment.analysis.misfit:
            tell_misfit(self._session, text.name, text.assessment.analysis)
        else:
            self._session.tell("No more changes reach the threshold.")

    def _revert(self) -> None:
        if text := self._current.with_words:
            self._session.outdated.emit()
            text.do("reverting the automatic changes", text.editor.withdrawing_automatic())
