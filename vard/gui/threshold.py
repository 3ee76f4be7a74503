"""The threshold, which every pane shares."""

from PySide6.QtWidgets import QWidget

from vard.gui.session import Session
from vard.gui.widgets import label, row, slider


class ThresholdSlider(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.slider = slider("Threshold", 100, 5)
        self.slider.setMinimumWidth(110)
        self._value = label()
        self._value.setFixedWidth(self.fontMetrics().horizontalAdvance("100% "))
        self.setToolTip("A change is made automatically only if vard is at least this confident of it.")
        self.setLayout(row(label("Threshold"), self.slider, self._value))
        self._refresh()
        self.slider.valueChanged.connect(self._moved)
        session.options_changed.connect(self._refresh)

    def _moved(self, value: int) -> None:
        if value != round(self._session.options.threshold):
            self._session.set_options(threshold=value)

    def _refresh(self) -> None:
        self.slider.setValue(round(self._session.options.threshold))
        self._value.setText(f"{self._session.options.threshold:.0f}%")
