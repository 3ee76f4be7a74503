"""How each method has done so far, and the balance between precision and recall."""

from fractions import Fraction

from PySide6.QtWidgets import QWidget

from vard.engine.fscore.ranker import Explanation
from vard.engine.settings import Ranker
from vard.gui.method_scores import cumulative_scores, method_score_table
from vard.gui.session import Session
from vard.gui.widgets import STRETCH, column, label, row, slider

_BETAS = [Fraction(1, step) for step in range(5, 1, -1)] + [Fraction(step) for step in range(1, 6)]


class ScoresPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.table, self.balance, self._effect = method_score_table(), label(), label(role="faint", wrap=True)
        self._candidate, self.for_candidate = label(role="heading", wrap=True), method_score_table()
        self.slider = slider("Beta", len(_BETAS) - 1, 1)
        self.slider.setValue(min(range(len(_BETAS)), key=lambda place: abs(_BETAS[place] - session.options.beta)))
        self.slider.valueChanged.connect(lambda place: session.set_options(beta=float(_BETAS[place])))
        self.setLayout(
            column(
                self._candidate,
                self.for_candidate,
                12,
                label("How the methods have done", "heading"),
                label("Their cumulative scores move with every decision that you make.", "faint", wrap=True),
                self.table,
                12,
                label("Balance", "heading"),
                self.slider,
                row(label("Precision", "faint"), STRETCH, self.balance, STRETCH, label("Recall", "faint")),
                self._effect,
                STRETCH,
                margin=12,
            )
        )
        session.profile_changed.connect(self._refresh)
        session.options_changed.connect(self._refresh)
        self._refresh()

    def show_candidate(self, modern: str, explanation: Explanation | None) -> None:
        is_found = explanation is not None and any(score.recall for score in explanation.methods.values())
        self._candidate.setText(f"Scores for “{modern}”" if modern else "Scores for a candidate")
        self.for_candidate.empty = "None of these methods offers it" if modern else ""
        self.for_candidate.rows.show(explanation.methods.items() if explanation and is_found else [])

    def _refresh(self) -> None:
        options = self._session.options
        self.table.rows.show(cumulative_scores(self._session.profile.cumulative, options.beta).items())
        self.balance.setText(f"beta {Fraction(options.beta).limit_denominator(100)}")
        self._effect.setText(
            "Beta weighs every F-score, and so the order of the candidates."
            if options.ranker is Ranker.FSCORE
            else "Beta weighs the F-scores. It orders the candidates only under Profile ▸ Ranker ▸ F-Score."
        )
