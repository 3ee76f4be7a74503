import multiprocessing
import shutil
import subprocess
import sys

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication

from vard.errors import CancelledError
from vard.gui.background.process import unless_abandoned
from vard.gui.interactive import journal as journals
from vard.gui.interactive.route import Order

KILLED = """
import os, signal, sys
from pathlib import Path
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from vard.engine.settings import Options
from vard.gui.application import open_window
from vard.gui.preferences import Home

application = QApplication([])
pane = (window := open_window([Path(sys.argv[1])], None, Options(), Home(Path(sys.argv[2])))).interactive
while not pane.choices.listed:
    QTest.qWait(10)
QTest.keyClick(pane.tabs.currentWidget(), Qt.Key.Key_Return)
os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
"""


def drop(user, *paths):
    contents = QMimeData()
    contents.setUrls([QUrl.fromLocalFile(path) for path in paths])
    buttons = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    user.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, contents, *buttons))
    user.settle()


def test_the_first_start_shows_a_sample_and_guidance(newcomer, home):
    home.preferences.unlink()
    user = newcomer.start()
    assert user.text.name == "letter.txt"
    user.click(user.pane.guidance.dismiss)
    user.quit()
    assert user.start().pane.welcome.isVisible()


def test_the_order_of_words_is_remembered(user):
    user.open("I haue loue")
    user.press("Ctrl+U")
    user.quit()
    user.start().menu("File", "Open Recent", "letter.txt")
    assert user.pane.route.order is Order.DOUBT


def test_the_text_that_needs_a_name_is_shown(user):
    user.open("I haue", "a.txt")
    user.press("Return")
    first = user.text
    user.open("I loue", "b.txt")
    user.will_choose()
    assert user.pane.saver.save_now(first)
    assert user.text is first


def test_abandoned_work_stops_and_the_next_is_done(user):
    worker, answers = user.session.files, []
    worker.submit(unless_abandoned, -1, exec, "while True: pass", {}).then(answers.append, answers.append)
    worker.submit(unless_abandoned, -2, abs, -7).then(answers.append)
    worker.abandon(-1)
    user.settle()
    assert (type(answers[0]), answers[1]) == (CancelledError, 7)


def test_opening_can_be_cancelled(user):
    user.pane.open(user.file("I haue loue"))
    assert user.pane.welcome.cancel.isVisible()
    user.press("Esc")
    assert (user.text, user.message, user.pane.welcome.cancel.isVisible()) == (None, "", False)


def test_closing_a_long_text_abandons_its_analysis(user):
    user.open("I haue loue", "short.txt")
    failures = []
    user.session.engine._failed = failures.append
    # The engine is held up, so that the analysis cannot finish before the tab is closed.
    user.session.engine.submit(unless_abandoned, -1, exec, "while True: pass", {}).then(id, id)
    user.pane.open(user.file("we wyll heare " * 8000, "long.txt"))
    user.until(lambda: user.text.name == "long.txt")
    user.pane.saver.close([user.text])
    user.session.engine.abandon(-1)
    user.settle()
    assert {type(failure) for failure in failures} == {CancelledError}
    user.press("Return")
    assert user.modern == "I have loue"


def test_quit_halfway_resume_and_export_tei(user):
    source = user.open("I haue loue and wyll")
    user.press("Return")
    user.will_answer("Save")
    user.will_choose()
    user.quit()
    assert "letter.txt" in user.questions[0]
    assert source.read_text() == "I haue loue and wyll"

    user.start()
    user.press("Return")
    assert (user.text.name, user.word) == ("letter.txt.xml", "loue")
    user.press("Return", "Return", "Ctrl+S")
    assert not user.text.modified
    assert source.with_name("letter.txt.xml").read_text().count('auto="false"') == 3
    user.will_choose()
    user.menu("File", "Export", "TEI, with Both Spellings…")
    assert "<orig>wyll</orig>" in user.suggested.read_text()


def test_a_source_is_never_offered_as_the_place_to_save(user):
    source = user.open("<p>haue</p>", "book.xml")
    user.will_choose()
    user.press("Return", "Ctrl+S")
    assert (user.suggested.name, source.read_text()) == ("book.normalised.xml", "<p>haue</p>")


def test_a_file_changed_on_disk_is_not_overwritten_silently(user):
    path = user.open('<p><normalised orig="haue" auto="false">have</normalised> loue</p>', "a.xml")
    user.press("Return")
    path.write_text("<p>someone else's work</p>")
    user.press("Ctrl+S")
    assert "changed by another program" in user.questions[0]
    assert (path.read_text(), user.text.modified) == ("<p>someone else's work</p>", True)
    user.will_answer("Replace It")
    user.press("Ctrl+S")
    assert ">love<" in path.read_text()


def test_saving_twice_at_once_is_no_conflict_and_a_later_decision_stays_unsaved(user):
    user.open('<p><normalised orig="haue" auto="false">have</normalised> loue wyll heare</p>', "a.xml")
    user.press("Return", "Ctrl+S", "Return", "Ctrl+S", "Return", wait=False)
    user.settle()
    assert (user.questions, user.text.modified) == ([], True)


def test_a_failed_save_keeps_the_text_open(user, tmp_path):
    user.open("haue")
    user.will_answer("Save")
    user.will_choose(tmp_path / "nowhere" / "a.xml")
    user.press("Return", "Ctrl+W")
    assert "nowhere" in user.message
    assert user.text.modified


def test_discarding_a_text_discards_what_it_taught(user):
    user.open("sawe")
    user.type("saw")
    user.will_answer("Discard")
    user.press("Return", "Ctrl+W")
    assert user.text is None
    assert ("sawe", "saw") not in user.taught()
    assert not list(user.home.recovery.iterdir())


def test_another_copy_of_a_text_gives_back_the_lesson_that_it_displaced(user):
    user.open("heare loue")
    user.will_choose()
    user.press("2", "Return", "Ctrl+S", "Ctrl+W")
    learned = user.taught()
    user.open("heare loue", "copy.txt")
    user.press("F9")
    assert user.taught() == learned
    user.will_answer("Discard")
    user.press("Space", "Ctrl+W")
    assert user.taught() == learned


def test_unsaved_work_survives_a_kill(newcomer, home):
    path = newcomer.file("I haue loue")
    # The pipes close only when the workers have ended too.
    killed = subprocess.run([sys.executable, "-c", KILLED, path, home.folder], capture_output=True, timeout=120)
    assert b"Traceback" not in killed.stderr
    path.unlink()
    newcomer.will_answer("Recover")
    user = newcomer.start()
    assert (user.modern, user.text.modified) == ("I have loue", True)
    user.press("Ctrl+Z")
    assert user.modern == "I haue loue"


def test_recovery_replays_saves_and_undoing_and_ignores_a_torn_line(user, tmp_path):
    user.open("haue loue wyll")
    user.will_choose()
    user.press("Return", "Return", "Ctrl+S", "Ctrl+Z", "Space")
    copy = shutil.copytree(user.home.recovery, tmp_path / "copy", ignore=shutil.ignore_patterns("lock"))
    decisions = user.text.document.decisions
    user.will_answer("Discard", "Recover")
    user.quit()
    shutil.copytree(copy, user.home.recovery, dirs_exist_ok=True)
    with next(user.home.recovery.glob("*/edits.jsonl")).open("a") as journal:
        journal.write('\n{"edit": {"remo')
    assert user.start().text.document.decisions == decisions
    user.press("Ctrl+S")
    assert (len(user.questions), user.text.name, user.text.modified) == (2, "letter.txt.xml", False)


def test_a_second_window_is_not_offered_the_work_of_the_first(user):
    user.open("haue")
    user.press("Return")
    assert not list(journals.abandoned(user.home.recovery))
    assert list(user.home.recovery.iterdir())


def test_work_goes_on_when_the_workers_are_lost(newcomer):
    others = set(multiprocessing.active_children())
    user = newcomer.start()
    user.open("haue loue")
    for worker in set(multiprocessing.active_children()) - others:
        worker.kill()
        worker.join()
    user.press("Return")
    assert "decisions are safe" in user.message
    user.click(user.window.banner.offer)
    user.will_choose()
    user.press("Return", "Ctrl+S")
    assert user.suggested.read_text().count("<normalised") == 2
    assert user.taught()["haue", "have"] == 10


def test_dropping_and_pasting_open_tabs(user):
    drop(user, user.file("haue", "a.txt"), user.file(r"{\rtf1 we wyll}", "b.rtf"), user.folder / "a.txt")
    QApplication.clipboard().setText("loue")
    user.press("Ctrl+V")
    assert [text.document.text for text in user.pane.tabs.texts] == ["haue", "we wyll", "loue"]
    drop(user, user.file("haue", "corpus/a.txt").parent)
    assert user.rows(user.window.batch.inputs) == [["corpus/"]]


def test_the_encoding_is_shown_and_can_be_chosen(user):
    user.open("café haue")
    assert user.pane.encoding.text() == "UTF-8"
    user.menu("File", "Reopen with Encoding", "windows-1252")
    assert [text.document.text for text in user.pane.tabs.texts] == ["cafÃ© haue"]


def test_bad_files_get_a_plain_message(user):
    user.open("%PDF-1.4", "a.txt")
    assert "this is a PDF file" in user.message
    user.open("<p>haue <b>it</p>", "b.xml")
    assert "b.xml is not well-formed XML at line 1" in user.message
    user.click(user.window.banner.offer)
    assert user.word == "haue"


def test_a_file_tagged_by_vard_2_opens_with_its_decisions(user, corpora):
    user.will_choose(next((corpora / "samples/vard2/tagged").glob("*v1*")))
    user.menu("File", "Open…")
    assert len(user.text.document.changes()) > 100
