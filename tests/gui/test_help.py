"""The manual and the log."""

from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QPushButton


def test_the_manual_opens_at_the_tutorial_follows_links_and_is_searched(user):
    user.window.help.actions()[0].trigger()
    manual = user.window.help.manual
    assert manual.page.toPlainText().startswith("A ten-minute tutorial")
    manual.follow(QUrl("window.md#training"))
    assert manual.page.cursorForPosition(manual.page.rect().topLeft()).block().text() == "Training"
    manual.search.setText("sign test")
    assert manual.page.textCursor().selectedText() == "sign test"


def test_errors_go_to_a_log_that_can_be_saved(user, tmp_path):
    user.pane.open(tmp_path / "absent.txt")
    user.session.files.submit(divmod, 1, 0)
    user.settle()
    user.menu("Help", "Error Log")
    user.will_choose(copy := tmp_path / "log.txt")
    next(one for one in user.window.findChildren(QPushButton) if one.text() == "Save a Copy…").click()
    assert all(said in copy.read_text() for said in ("Python 3", "absent.txt", "ZeroDivisionError", "Traceback"))
