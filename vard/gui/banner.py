"""The window's way of saying something."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QFrame, QTabWidget, QWidget

from vard.gui.session import Notice
from vard.gui.widgets import button, delay, label, literal, row, styled

_GAP = 3
_NARROWEST = 520


class Banner(QFrame):
    """Shows a message without stopping the work. An error stays until it is dismissed.

    It floats in the empty space beside the panes' tabs, so that no control moves when it comes or goes.
    """

    def __init__(self, window: QWidget, panes: QTabWidget) -> None:
        super().__init__(window)
        self._panes = panes
        panes.installEventFilter(self)
        self.message = label(wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.message.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.offer = button("", self._accept)
        self._accepted: Callable[[], object] = self.hide
        self._errors: list[str] = []
        self._fade = delay(self, 0, self.hide)
        self.setLayout(
            row(8, self.message, self.offer, button("Dismiss", self.hide, "quiet"), margin=3, grow=self.message)
        )
        styled(self, "banner").hide()

    def present(self, notice: Notice) -> None:
        earlier = self._errors[-2:] if self.isVisibleTo(self.window()) else []
        lines = list(dict.fromkeys([*earlier, notice.text[:600]]))
        self._errors = lines if notice.is_error else earlier
        self.message.setText("\n".join(lines))
        styled(self.message, "error" if self._errors else "")
        self.offer.setVisible(notice.offer is not None)
        if notice.offer:
            self.offer.setText(literal(notice.offer[0]))
            self._accepted = notice.offer[1]
        self._fade.stop()
        if not self._errors:
            self._fade.start(60_000 if notice.offer else 10_000)
        self._place()
        self.show()
        self.raise_()
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, notice.text))

    def withdraw(self) -> None:
        """Unless it is an error, which is still true."""
        if not self._errors:
            self.hide()

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _place(self) -> None:
        """A long message grows upwards first, beside the menus."""
        panes, layout = self._panes, self.layout()
        assert layout
        tabs = panes.tabBar().sizeHint()
        right = panes.cornerWidget().x() - _GAP
        width = max(right - tabs.width() - _GAP, min(_NARROWEST, right))
        layout.invalidate()
        height = layout.totalHeightForWidth(width)
        bottom = panes.mapTo(self.window(), QPoint(0, tabs.height())).y()
        self.setGeometry(right - width, max(bottom - height, 0), width, height)

    def _accept(self) -> None:
        self.hide()
        self._accepted()
