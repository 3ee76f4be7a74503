from PySide6.QtWidgets import QPlainTextEdit

from vard.corpus.sampling import SampleFolder
from vard.formats import Format
from vard.pipeline.pipeline import Pipeline
from vard.profile.profile import Profile
from vard.profile.tables import Table

TAGGED = '<text type="vard-plain">{}</text>'.format(
    'we <normalised orig="sawe" auto="false">saw</normalised> it and '
    '<normalised orig="haue" auto="false">have</normalised> it. ' * 20
)


def run_batch(user, folder):
    batch = user.window.batch
    user.menu("View", "Batch")
    user.will_choose(folder)
    user.click(batch.add_folder)
    user.click(batch.run)
    return batch


def section(user, pane, name):
    user.window.panes.setCurrentWidget(pane)
    page = pane.sections.turn_to(name)
    user.settle()
    return page


def add_for_training(user, path):
    learning = section(user, user.window.training, "Learn")
    user.will_choose(path)
    user.click(learning.add_files)
    return learning


def test_decide_save_train_a_new_profile_and_batch_with_it(user, tmp_path):
    user.open("we heare it")
    user.will_choose()
    user.press("2", "Ctrl+S")
    saved = user.suggested

    user.will_answer("Nothing")
    user.will_choose(tmp_path / "mine")
    user.menu("Profile", "New…")
    assert user.window.profile_name.text() == "Profile: mine"
    learning = add_for_training(user, saved)
    assert user.rows(learning.files) == [["letter.txt.xml", "normalised text", "3", "1", "1", "heare → here"]]
    assert not user.taught()
    user.click(learning.train)
    assert user.taught() == {("heare", "here"): 1}
    assert "→" in user.rows(learning.scores)[0][1]

    run_batch(user, user.file("Heare it is", "corpus/a.txt").parent)
    assert '<normalised orig="Heare" auto="true"' in (output := (tmp_path / "corpus normalised/a.txt.xml").read_text())
    assert ">Here<" in output


def test_training_shows_what_goes_against_the_base(user, tmp_path):
    user.will_answer("Early Modern English")
    user.will_choose(tmp_path / "mine")
    user.menu("Profile", "New…")
    learning = add_for_training(user, user.file("fauour\tand\nloue\tlove\n", "pairs.tsv"))
    assert learning.conflicts.isHidden()
    user.click(learning.train)
    ((*pair, verdict),) = user.rows(learning.conflicts)
    assert (pair, learning.conflicts.isHidden()) == (["fauour", "and", "1", "favour"], False)
    assert verdict.startswith("held back")


def test_a_batch_reports_leads_to_the_place_and_is_corrected(user, tmp_path):
    user.file("we wyll haue it, haue it", "corpus/inner/a.txt")
    user.file("%PDF-1.4", "corpus/b.txt")
    user.window.batch.formats[Format.TEXT].setChecked(True)
    results = run_batch(user, tmp_path / "corpus").results
    assert user.rows(results.files)[0][4].startswith("failed; this is a PDF file")
    assert user.rows(results.files)[1] == ["inner/a.txt", "6", "3", "3", "written"]
    results.tabs.setCurrentIndex(1)
    assert user.rows(results.changes)[0][:3] == ["haue", "have", "2"]

    user.click_row(results.changes, 1)
    user.type("well", results.correction)
    user.press("Return")
    user.click(user.window.banner.offer)
    user.click_row(results.changes, 0)
    user.click(results.leave)
    user.click(user.window.banner.offer)
    assert (tmp_path / "corpus normalised/inner/a.txt").read_text() == "we well haue it, haue it"

    user.click_row(results.changes, 0, double=True)
    assert (user.pane.isVisible(), user.word, user.modern[:7]) == (True, "wyll", "we well")
    user.menu("View", "Batch")
    user.click_row(results.changes, 0)
    user.type("will", results.correction)
    user.press("Return")
    user.click(user.window.banner.offer)
    user.click_row(results.changes, 0, double=True)
    assert user.modern[:7] == "we will"


def test_a_batch_can_be_cancelled(user, tmp_path):
    batch = user.window.batch
    user.menu("View", "Batch")
    batch.add([user.file("haue", "corpus/a.txt").parent])
    batch.run.click()
    user.click(batch.job.cancel)
    assert (user.message, batch.run.isEnabled()) == ("", True)
    assert not (tmp_path / "corpus normalised/a.txt.xml").exists()


def test_curves_are_measured_on_held_out_text_and_suggest_a_threshold(user):
    learning = add_for_training(user, user.file(TAGGED, "a.xml"))
    accuracy = section(user, user.window.training, "Accuracy")
    user.click(accuracy.measure)
    assert "too little reviewed text" in user.message
    learning.reviewed.setChecked(True)
    user.settle()
    before = user.taught()
    user.click(accuracy.measure)
    curve = accuracy.curves.by_words_learned
    assert (curve[0].words, curve[0].recall, curve[90].recall) == (30, 50, 100)
    assert user.taught() == before
    user.window.grab()
    user.click(accuracy.use)
    assert accuracy.curves.by_threshold[user.session.options.threshold].recall == 100


def test_a_sample_that_is_opened_as_a_file_can_be_finished(newcomer, tmp_path):
    folder, corpus = SampleFolder(tmp_path / "samples"), newcomer.file("we haue it and so it is. " * 30)
    folder.draw(Pipeline(Profile.new(blank=True)), [corpus], 2, 20)
    user = newcomer.start(folder.file_of(folder.next()))
    user.click(user.window.sample_bar.finish)
    assert (user.text.name, len(folder.done_files())) == ("sample-002.xml", 1)


def test_samples_are_drawn_served_and_tracked(user, tmp_path):
    corpus = user.file("we haue it and so it is. " * 30, "corpus/a.txt").parent
    samples = section(user, user.window.training, "Samples")
    samples.corpus.line.setText(str(corpus))
    samples.place.line.setText(str(tmp_path / "samples"))
    samples.count.setValue(2)
    samples.length.setValue(20)
    user.click(samples.draw)
    user.click(samples.next)
    assert user.text.name == "sample-001.xml"
    user.press("Ctrl+Return")
    user.click(user.window.sample_bar.finish)
    assert (user.text.name, samples.progress.text()) == ("sample-002.xml", "1 of 2 done")
    user.click(user.window.sample_bar.finish)
    user.click(user.window.banner.offer)
    found = user.window.training.learning.files.rows.records
    assert [one.confirmed == one.words for one in found] == [True, True]


def test_the_dictionary_is_searched_and_edited(user):
    user.open("we sawe it")
    editor = section(user, user.window.profile, "Dictionary")
    user.type("sawe", editor.inputs[0])
    user.press("Return")
    assert not user.text.pending.any()
    user.type("saw", editor.search)
    assert user.rows(editor.table) == [["sawe", "1", "yours"]]
    user.click_row(editor.table, 0)
    user.click(editor.remove)
    assert (user.rows(editor.table), user.text.pending.sum()) == ([], 1)


def test_a_rule_is_tried_before_it_is_added(user):
    editor = section(user, user.window.profile, "Edit rules")
    user.type("yt", editor.trial)
    assert "no dictionary word" in editor.outcome.text()
    user.type("y", editor.inputs[0])
    user.type("i", editor.inputs[1])
    assert editor.outcome.text() == "it: y → i (anywhere)"
    user.click(editor.add)
    assert ("y", "i", "anywhere") in user.taught(Table.RULES)


def test_patterns_are_checked_as_they_are_typed_and_reach_the_open_text(user):
    user.open("haue (loue) wyll")
    user.press("Return")
    editor = section(user, user.window.profile, "Ignored text")
    user.type(r"\([", editor.inputs[0])
    assert "not a regular expression" in editor.problem.text()
    assert not editor.add.isEnabled()
    user.type(r"a-z]+\)")
    user.press("Return")
    assert (user.text.words.forms, user.modern) == (["haue", "wyll"], "have (loue) wyll")
    editor = section(user, user.window.profile, "Overrides")
    user.type("wy.*", editor.inputs[0])
    user.press("Return")
    assert not user.text.pending.any()


def test_every_list_of_settings_takes_an_entry_and_gives_it_back(user):
    entries = {
        "Confusion sets": ["hart heart"],
        "Context rules": ["bee", "be", "to", ""],
        "Replacements": ["vv", "w"],
        "Languages": ["Scots"],
        "Entities": ["&yogh;", "z"],
        "XML elements": ["persName"],
    }
    before = user.session.settings
    for name, values in entries.items():
        editor = section(user, user.window.profile, name)
        for value, field in zip(values, editor.inputs, strict=False):
            user.type(value, field)
        user.click(editor.add)
        assert Profile.load(user.home.personal_profile).settings != before
        user.type(values[0], editor.search)
        user.click_row(editor.table, 0)
        user.click(editor.remove)
        assert Profile.load(user.home.personal_profile).settings == before


def test_the_annotator_and_the_tag_names_are_written(user):
    general = section(user, user.window.profile, "General")
    user.type("ab", general.annotator)
    user.press("Return")
    tags = section(user, user.window.profile, "Tag names")
    tags.inputs[0].setCurrentText("normalised_tag")
    user.type("re placed", tags.inputs[1])
    assert not tags.add.isEnabled()
    user.type("modern", tags.inputs[1])
    user.press("Return")
    user.open("haue")
    user.will_choose()
    user.press("Return", "Ctrl+S")
    assert '<modern a_id="ab"' in user.suggested.read_text()


def test_history_forget_revert_and_save_as(user, tmp_path):
    before = user.taught()
    user.open("heare")
    user.press("2")
    history = section(user, user.window.profile, "History")
    user.click_row(history.sources, 0)
    assert user.rows(history.taught)[0] == ["heare → here", "variants", "1"]
    user.will_answer("Forget")
    user.click(history.forget)
    assert user.taught() == before

    user.session.change_rows(Table.VARIANTS, [], [("sawe", "saw")])
    user.will_answer("Revert")
    user.menu("Profile", "Revert…")
    assert user.taught() == before
    copy = user.home.personal_profile.with_name("personal before revert 1")
    assert ("sawe", "saw") in Profile.load(copy).table(Table.VARIANTS)

    user.will_choose(tmp_path / "letters")
    user.menu("Profile", "Save As…")
    user.will_answer("Discard")
    user.quit()
    assert user.start().window.profile_name.text() == "Profile: letters"


def test_a_profile_that_cannot_be_opened_leaves_the_personal_one_in_use(newcomer, tmp_path):
    user = newcomer.start(profile=tmp_path / "missing")
    assert "no such profile" in user.message
    assert user.session.profile.path == user.home.personal_profile.resolve()


def test_import_from_vard_2(user):
    user.file("setup_name\tOurs\nannotator_id\tjb\n", "setup/options.txt")
    user.will_choose(user.file("sawe\n*\tsaw\t2\t#\n", "setup/training/variants.txt").parents[1])
    user.menu("Profile", "Import from VARD 2…")
    assert (user.taught()["sawe", "saw"], user.session.settings.markup.annotator) == (2, "jb")
    assert "known variants" in user.window.findChild(QPlainTextEdit).toPlainText()


def test_the_bundled_profile_offers_joins_and_real_words(newcomer, tmp_path):
    Profile.new().save(tmp_path / "english")
    user = newcomer.start(
        newcomer.file("I haue more loue then thou, and wyll come to morrow."), profile=tmp_path / "english"
    )
    user.press(*["Return"] * int(user.text.pending.sum()), wait=False)
    assert user.modern == "I have more love than thou, and will come tomorrow."
