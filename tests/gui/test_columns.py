"""The window's question about a table, and corrections that reach the table."""

from vard.formats import Format

TABLE = "no,letter,answer\n1,so we heare haue it,it is so we will\n2,I loue it more,we wyll come here\n"


def test_the_window_asks_and_reads_what_was_chosen(user):
    user.open(TABLE, "a.csv")
    user.until(lambda: user.text)
    assert user.text.document.text == "so we heare haue it\n\nI loue it more"
    assert user.session.options.columns == ("letter",)
    assert user.window.banner.offer.text() == "Choose other columns"


def test_a_batch_asks_and_a_correction_reaches_the_table(user):
    source, batch = user.file(TABLE, "corpus/a.csv"), user.window.batch
    batch.add([source.parent])
    batch.formats[Format.UNMARKED].setChecked(True)
    user.window.panes.setCurrentWidget(batch)
    user.click(batch.run)
    assert "which columns" in user.message
    user.click(user.window.banner.offer)
    user.until(lambda: "1 written" in batch.results.summary.text())
    user.click_row(batch.results.files, 0, double=True)
    user.click_word(2)
    user.press("Ctrl+I", "2")

    source.write_text(TABLE.replace("\n1,", "\n0,we come to it,\n1,"))
    user.window.panes.setCurrentWidget(batch)
    user.will_answer("Save and Run")
    user.click(batch.run)
    assert "1,so we heare haue it,so we here have it,it is" in (batch.output.path / "a.unmarked.csv").read_text()
    assert not list(batch.output.path.glob("*.kept-*"))


def test_a_table_is_exported_with_its_decisions(user):
    path = user.open("no,text\n1,so I haue it here\n", "a.csv")
    user.click_word(2)
    user.press("Return")
    user.will_choose()
    user.pane.saver.export(user.text, Format.UNMARKED)
    user.settle()
    assert path.with_name("a.modern.csv").read_text().endswith("1,so I haue it here,so I have it here\n")
