"""The smoke test's look at the window, from inside the program, since no outside tool drives every system."""

import json
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtTest import QTest

from vard.engine.settings import Options
from vard.gui.application import Application
from vard.gui.manual_window import TUTORIAL
from vard.gui.preferences import Home, Preferences
from vard.gui.session import Notice


def check_window(text: Path, report: Path) -> int:
    """Open the text as Finder would, wait for the engine's answer, and record what was seen, with a picture."""
    application = Application()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        home = Home(Path(folder))
        Preferences(welcomed=True).save(home.preferences)  # or the sample would open too
        window = application.show_window([], None, Options(), home)
        notices: list[Notice] = []
        window.session.noticed.connect(notices.append)
        is_shown, shown_at = QTest.qWaitForWindowExposed(window), time.time()
        application.sendEvent(application, QFileOpenEvent(str(text.absolute())))

        def look() -> None:
            texts = window.interactive.tabs.texts
            errors = [notice.text for notice in notices if notice.is_error]
            if errors or (texts and all(text.is_settled for text in texts)):
                timer.stop()
                seen: dict[str, object] = {"shown_at": is_shown and shown_at, "ready_at": time.time(), "errors": errors}
                window.grab().save(str(report.with_suffix(".png")))
                window.help.manual.turn_to(TUTORIAL)
                seen |= {"texts": [text.name for text in texts], "manual": window.help.manual.page.toPlainText()}
                report.write_text(json.dumps(seen), "utf-8")
                application.quit()

        timer = QTimer(interval=100)
        timer.timeout.connect(look)
        timer.start()
        return application.exec()
