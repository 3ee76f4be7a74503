from vard.formats import Format
from vard.profile.profile import Profile


def test_the_current_words_lemma_and_tag_follow_its_decision(newcomer, tmp_path):
    Profile.new().save(tmp_path / "english")
    user = newcomer.start(newcomer.file("She loueth the bookes."), profile=tmp_path / "english")
    grammar = user.pane.word_panel.grammar
    user.click_word(1)
    user.until(lambda: grammar.text().startswith("Lemma love, VERB (vvz, "))
    user.click_word(3)
    user.until(lambda: "book, NOUN" in grammar.text())
    user.type("boxes", into=user.pane.word_panel.form)
    user.press("Return")
    user.click_word(3)
    user.until(lambda: "box, NOUN" in grammar.text())


def test_the_batch_pane_writes_annotation(newcomer, tmp_path):
    Profile.new().save(tmp_path / "english")
    user = newcomer.start(profile=tmp_path / "english")
    pane = user.window.batch
    pane.add([user.file("She loueth the bookes.", "in/a.txt").parent])
    pane.formats[Format.CONLLU].setChecked(True)
    pane.start()
    user.settle()
    assert "\tloueth\tlove\tVERB\tvvz\t" in (pane.output.path / "a.txt.conllu").read_text(encoding="utf-8")
