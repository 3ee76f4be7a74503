"""Exporting and importing a profile, and its list of names."""

from vard.gui.edition.forms import Form
from vard.profile.style import read_authority_list
from vard.profile.tables import Table
from vard.text.regions import Span


def test_a_profile_is_exported_without_running_text_and_imported_as_a_new_one(user, monkeypatch):
    monkeypatch.setattr(Form, "ask", lambda _: True)
    user.open("sawe")
    user.type("saw")
    user.press("Return")
    user.will_choose(file := user.folder / "ours.vard-profile")
    user.menu("Profile", "Export…")
    assert "without running text" in user.message
    user.will_choose(file)
    user.will_answer("Make a New Profile")
    user.will_choose(folder := user.folder / "theirs")
    user.menu("Profile", "Import or Merge…")
    assert user.session.profile.path == folder
    assert ("sawe", "saw") in user.taught(Table.VARIANTS)


def test_names_are_gathered_given_a_standard_form_and_saved(user):
    user.open("I love Walsingham and Walsyngham")
    user.menu("Profile", "Names…")
    page = user.window.profile.sections.turn_to("Names")
    user.click(page.from_text)
    assert [row[0] for row in user.rows(page.table)] == ["Walsingham", "Walsyngham"]
    assert not user.session.settings.style.names
    page.table.selectAll()
    user.type("Walsinghame", page.standard)
    user.press("Return")
    assert user.view.reading(Span(0, 32)) == "I love Walsinghame and Walsinghame"
    user.will_choose(table := user.folder / "names.tsv")
    user.click(page.save_table)
    assert dict(read_authority_list(table)) == {"Walsingham": "Walsinghame", "Walsyngham": "Walsinghame"}
