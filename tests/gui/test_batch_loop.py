"""Batch, correct an output, and batch again."""

import pytest

from vard.formats import Format


def run(user):
    user.window.panes.setCurrentWidget(user.window.batch)
    user.click(user.window.batch.run)


@pytest.mark.parametrize(("tagged", "overwrite"), [(Format.VARD, False), (Format.TEI, True)])
def test_corrections_outlast_a_rerun_and_the_open_text_follows_it(user, tagged, overwrite):
    source, batch = user.file("we heare haue\nI loue it\nwe wyll", "corpus/a.txt"), user.window.batch
    batch.add([source.parent])
    for one, box in batch.formats.items():
        box.setChecked(one in (tagged, Format.TEXT))
    batch.overwrite.setChecked(overwrite)
    run(user)
    user.click_row(batch.results.files, 0, double=True)
    for word, keys in [(1, ["Ctrl+I", "2"]), (2, ["Backspace"]), (4, ["Ctrl+R"]), (7, ["Space"])]:
        user.click_word(word)
        user.press(*keys)

    source.write_text("so we heare haue\nI loue it\nwe")
    user.will_answer("Save and Run")
    run(user)
    assert (batch.output.path / "a.txt").read_text() == user.modern == "so we here haue\nI love it\nwe"
    assert (user.text.document.reviewed, user.text.modified) == ([(17, 26)], False)
    assert "notes on 1 file" in batch.results.summary.text()
    assert "no longer has a place for “wyll”" in batch.results.details.text()
