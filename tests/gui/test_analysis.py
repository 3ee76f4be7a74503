import pytest
from PySide6.QtGui import QGuiApplication

from vard.corpus import worker_process
from vard.profile.tables import Table


@pytest.fixture
def pane(user):
    user.window.panes.setCurrentWidget(pane := user.window.analysis)
    return pane


def test_a_row_of_the_report_leads_to_its_place_in_the_text(user, pane):
    page = pane.report
    page.use([user.file("I haue loue and I haue <b>more</b>", "texts/a.txt").parent])
    user.click(page.run)
    assert user.rows(page.changes)[0][:3] == ["haue", "have", "2"]
    user.will_choose(user.folder / "report.html")
    user.click(page.save_page)
    assert "haue" in (user.folder / "report.html").read_text("utf-8")
    user.click_row(page.changes, 1)
    assert user.rows(page.examples) == [["I haue", "loue", "and I haue <b>more</b>", "a.txt"]]
    user.click_row(page.examples, 0, double=True)
    assert user.word == "loue"


def test_search(newcomer, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(worker_process, "START_METHOD", "spawn")  # a fork server would keep its old environment
    user = newcomer.start()
    user.window.panes.setCurrentWidget(user.window.analysis)
    page = user.window.analysis.sections.turn_to("Search")
    page.use([user.file("loue and Loue and love")])
    user.type("love", into=page.query)
    user.press("Return")
    assert [row[:2] for row in user.rows(page.spellings)] == [["loue", "2"], ["love", "1"]]
    user.click_row(page.spellings, 0)
    assert [row[1] for row in user.rows(page.examples)] == ["loue", "Loue"]
    user.click(page.copy_cqp)
    assert QGuiApplication.clipboard().text() == '[word="loue"%c]'


def test_rules_are_compared_and_added(user, pane):
    page = pane.sections.turn_to("Rules")
    page.use([user.file("anie\tany\ndieing\tdying\nhaue\thave\n", "pairs.tsv")])
    user.click(page.run)
    user.will_choose(user.file("loue\tlove\n", "other/pairs.tsv").parent)
    user.click(page.compare)
    assert user.rows(page.rules)[0][::4] == ["ie → y", "0.00"]
    user.click_row(page.rules, 0)
    page.position.setCurrentText("end")
    assert user.rows(page.pairs) == [["anie", "any", "1"]]
    assert user.rows(page.examples)[0][1] == "anie"
    user.click(page.add)
    assert ("ie", "y", "end") in user.taught(Table.RULES)


def test_completions_are_candidates_in_interactive(user):
    user.open("tomo•row we will come")
    user.click_word(0)
    user.until(lambda: "tomorrow" in [choice.modern for choice in user.pane.choices.listed])
