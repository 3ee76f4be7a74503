"""What a crash leaves, and a home folder that cannot be written to."""

import multiprocessing
import shutil
from pathlib import Path

import pytest

from vard.gui.preferences import Home, Preferences, writable
from vard.profile.profile import Profile
from vard.profile.tables import Table

RELEASED = Path(__file__).parents[1] / "fixtures/format-1/journal"


def crash(user, *profiles):
    """Quit, and put back the journals and the profiles as they were while the window ran."""
    assert not user.session.save_profile_now()
    folders = {folder: folder.with_name(f"{folder.name} then") for folder in (user.home.recovery, *profiles)}
    for folder, copy in folders.items():
        shutil.copytree(folder, copy, ignore=shutil.ignore_patterns("*lock"))
    user.will_answer("Discard")
    user.quit()
    for folder, copy in folders.items():
        shutil.rmtree(folder)
        copy.rename(folder)
    user.home.preferences.write_text('{"welcomed": true}')


def decide(user, text, modern, name="letter.txt"):
    user.open(text, name)
    user.type(modern)
    user.press("Return")


def variants(folder):
    return Profile.load(folder).table(Table.VARIANTS)


@pytest.fixture
def project(home, tmp_path):
    return shutil.copytree(home.personal_profile, tmp_path / "project")


def test_work_comes_back_under_its_own_profile(newcomer, home, project):
    user = newcomer.start(profile=project)
    assert Preferences.load(home.preferences).recent_profiles[0] == str(project)
    decide(user, "sawe", "saw")
    crash(user)
    user.will_answer("Recover")
    user.start()
    assert "“project”" in user.questions[-1]
    assert (user.modern, user.session.profile.path) == ("saw", project)
    assert ("sawe", "saw") in user.taught()
    assert ("sawe", "saw") not in variants(home.personal_profile)


def test_the_journal_follows_a_change_of_profile(user, project):
    decide(user, "sawe", "saw")
    user.session.open_profile(project)
    user.settle()
    crash(user)
    user.will_answer("Recover")
    assert user.start().session.profile.path == project


def test_work_under_two_profiles_is_offered_in_turn(newcomer, home, project):
    user = newcomer.start(profile=project)
    decide(user, "sawe", "saw")
    crash(user)
    user.start()
    decide(user, "doore", "door", "other.txt")
    crash(user)
    user.will_answer("Recover", "Discard", "Recover")
    assert [text.name for text in user.start().pane.tabs.texts] == ["other.txt"]
    assert "another profile" in user.message
    user.press("Ctrl+W")
    user.menu("File", "Recover Unsaved Work…")
    assert (user.modern, user.session.profile.path) == ("saw", project)


def test_work_whose_profile_has_gone_waits_unless_the_user_says_otherwise(newcomer, project):
    user = newcomer.start(profile=project)
    decide(user, "sawe", "saw")
    crash(user)
    shutil.rmtree(project)
    user.will_answer("Recover")
    assert user.start().text is None
    user.will_answer("Recover", "Recover Anyway")
    user.menu("File", "Recover Unsaved Work…")
    assert user.modern == "saw"


@pytest.mark.parametrize("answers", [["Discard"], ["Recover", "Discard"]])
def test_discarding_crashed_work_discards_what_it_taught(newcomer, project, answers):
    user = newcomer.start(profile=project)
    decide(user, "sawe", "saw")
    crash(user, project)
    assert ("sawe", "saw") in variants(project)
    user.will_answer(*answers)
    user.start().quit()
    assert ("sawe", "saw") not in variants(project)


def test_a_restarted_engine_keeps_the_profile_and_relearns_unsaved_work(newcomer, project):
    others = set(multiprocessing.active_children())
    user = newcomer.start(profile=project)
    decide(user, "sawe doore", "saw")
    user.taught()
    for worker in set(multiprocessing.active_children()) - others:
        worker.kill()
        worker.join()
    user.type("door")
    user.press("Return")
    user.click(user.window.banner.offer)
    assert user.session.profile.path == project
    assert {("sawe", "saw"), ("doore", "door")} <= user.taught().keys()
    user.will_answer("Discard")
    user.press("Ctrl+W")
    assert ("sawe", "saw") not in user.taught()


def recover_released(user, name):
    shutil.copytree(RELEASED / name, user.home.recovery / name)
    user.will_answer("Recover")
    return user.start().text.document


def test_a_journal_of_the_first_format_is_recovered(newcomer):
    document = recover_released(newcomer, "letter")
    assert document.modern_text() == "I have love for you.\nWe wyll hear it tomorrow.\nDeo gratias, Saxby\n"
    assert (document.reviewed, document.foreign) == ([(0, 19)], [(49, 60, "Latin")])
    assert (document.in_order()[-1].status, newcomer.text.name) == ("notvariant", "letter.txt.xml")
    newcomer.text.history.setIndex(0)
    assert newcomer.modern.startswith("I have loue")


def test_a_journal_is_fitted_to_a_text_that_is_now_read_differently(newcomer):
    """Struck-out and hidden words were read as live when this one was written."""
    document = recover_released(newcomer, "note")
    changes = [(document.original(one), one.modern) for one in document.changes()]
    assert changes == [("haue", "have"), ("paide", "paid"), ("summe", "sum"), ("wyll", "will")]
    assert (newcomer.home.folder / "unrecovered/note/edits.jsonl").exists()


def test_a_journal_is_recovered_though_its_file_would_now_be_refused(newcomer):
    document = recover_released(newcomer, "stray")
    assert [(document.original(one), one.modern) for one in document.changes()] == [("haue", "have")]


def test_the_window_works_without_a_home_and_says_what_it_cannot_keep(newcomer, tmp_path):
    with writable(Home(newcomer.file("", "not a folder") / "vard")) as home:
        newcomer.home = home
        Profile.new(blank=True).save(home.personal_profile)
        user = newcomer.start()
        assert "cannot keep its preferences" in user.message
        decide(user, "sawe", "saw")
        user.will_choose()
        user.press("Ctrl+S", "Ctrl+Q")
        assert ">saw<" in user.suggested.read_text()
        assert ("Save As" in user.questions[0], user.window.isVisible()) == (True, True)
        user.will_choose(tmp_path / "kept")
        user.menu("Profile", "Save As…")
        user.quit()
    assert ("sawe", "saw") in variants(tmp_path / "kept")
    assert not home.folder.exists()
