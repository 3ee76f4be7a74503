from importlib.resources import files

import pytest

from vard import Normaliser, VardError
from vard.corpus.study.names import names_table
from vard.profile.style import read_authority_list


@pytest.fixture(scope="module")
def normaliser():
    return Normaliser.load()


@pytest.mark.parametrize(
    ("spelling", "text", "wanted"),
    [
        ("american", "I haue no fauour of my neighbours.", "I have no favor of my neighbors."),
        ("american", "He honoureth the plough, and HONOUR's colour.", "He honoreth the plow, and HONOR's color."),
        ("british", "The color of his armor was gray.", "The colour of his armour was grey."),
        ("british", "Check the story of the draft.", "Check the story of the draft."),
        ("american", "amongst them, whilst amidst us", "amongst them, whilst amidst us"),
    ],
)
def test_a_national_spelling_holds_for_old_and_modern_words_alike(normaliser, spelling, text, wanted):
    assert normaliser.normalise(text, spelling=spelling).text == wanted


def test_an_unknown_spelling_is_refused_with_the_choices(normaliser):
    with pytest.raises(VardError, match="american or british"):
        normaliser.normalise("honour", spelling="canadian").text  # noqa: B018


def test_ampersands_are_expanded_only_when_asked(normaliser):
    text = "bread & wine, &c. for AT&T"
    assert normaliser.normalise(text).text == text
    assert normaliser.normalise(text, ampersand="expand").text == "bread and wine, etc. for AT&T"


def test_a_preferred_form_holds_whatever_old_spelling_leads_to_it(tmp_path):
    Normaliser.load().save(tmp_path / "own")
    with (tmp_path / "own" / "profile.toml").open("a", encoding="utf-8") as settings:
        settings.write('\n[style]\npreferred = {show = "shew"}\n')
    own = Normaliser.load(tmp_path / "own")
    assert own.normalise("I will shewe it, and Show it.").text == "I will shew it, and Shew it."


def test_an_authority_list_gives_names_their_standard_forms(normaliser, tmp_path):
    (names := tmp_path / "names.csv").write_text("spelling,standard\nCicill; Cecyll,Cecil\nNew castell,Newcastle\n")
    result = normaliser.normalise("Cecyll went to New castell with Cicill's man.", names=names)
    assert result.text == "Cecil went to Newcastle with Cecil's man."


def test_an_authority_list_that_contradicts_itself_is_refused(tmp_path):
    (names := tmp_path / "names.csv").write_text("Graye,Grey\nGraye,Gray\n")
    with pytest.raises(VardError, match="line 2: Graye already has the form Grey"):
        read_authority_list(names)


@pytest.mark.parametrize("output_format", ["vard", "tei"])
def test_a_saved_style_can_be_changed_and_is_never_taken_for_a_decision(normaliser, tmp_path, output_format):
    text, saved = "I haue your fauour & honour.", tmp_path / "saved.xml"
    normaliser.normalise(text, spelling="american", ampersand="expand").save(saved, output_format)
    assert "favor" in saved.read_text()
    reopened = normaliser.normalise_file(saved)
    assert reopened.text == normaliser.normalise(text).text == "I have your favour & honour."
    assert all(change.auto for change in reopened.changes)


def test_a_styled_form_that_was_retyped_in_the_file_is_the_editor_s(normaliser, tmp_path):
    normaliser.normalise("your fauour", spelling="american").save(saved := tmp_path / "saved.xml")
    saved.write_text(saved.read_text().replace(">favor<", ">fervor<"))
    assert normaliser.normalise_file(saved).text == "your fervor"


def test_names_are_gathered_with_their_variants_into_a_list_that_can_be_used(normaliser, tmp_path):
    text = "I met Master Throgmorton, and Letters came from Throgmortone and from Throckmorton of Coughton."
    (letter := tmp_path / "letter.txt").write_text(text + " Then Throgmorton went.")
    groups = normaliser.names(letter)
    assert {group.standard: list(group.spellings) for group in groups} == {
        "Coughton": ["Coughton"],
        "Throgmorton": ["Throgmorton", "Throckmorton", "Throgmortone"],
    }
    (table := tmp_path / "names.tsv").write_bytes(names_table(groups))
    assert normaliser.normalise(text, names=table).text.count("Throgmorton ") == 2


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("so i sent the Bookes on friday. they were for me.", "So I sent the books on Friday. They were for me."),
        ("Then sir john Smith met the Earle of essex.", "Then Sir John Smith met the Earl of Essex."),
        ("I did you Wrong And now I come; But not yet.", "I did you wrong And now I come; but not yet."),
        pytest.param("So be mr of it.", "So be mr of it.", marks=pytest.mark.xfail(reason="it is taken for a title")),
        ("He told her Maiestie of the french Ambassador.", "He told her Majesty of the French ambassador."),
        ("We stayed for Captaine Cross in the Harbour.", "We stayed for Captain Cross in the harbour."),
        ("The Winde is vp,\nAnd all the Shippes\nAre gone.", "The wind is up,\nAnd all the ships\nAre gone."),
        ('He said, "Peace be here", as in THE BOOKE.', 'He said, "Peace be here", as in THE BOOK.'),
    ],
)
def test_modern_capitals(normaliser, text, wanted):
    assert normaliser.normalise(text, capitals="modern").text == wanted


def test_a_name_keeps_its_spelling_in_another_country(normaliser):
    text = "Then Lord Grey rode a grey horse to Tyre."
    assert normaliser.normalise(text, spelling="american").text == "Then Lord Grey rode a gray horse to Tyre."


def test_modern_capitals_on_a_whole_letter_change_nothing_but_capitals(normaliser):
    letter = (files("vard.resources") / "samples/letter.txt").read_text(encoding="utf-8") + " a slaics of Chamlett"
    plain, recased = normaliser.normalise(letter).text, normaliser.normalise(letter, capitals="modern").text
    assert recased != plain
    assert recased.lower() == plain.lower()


@pytest.mark.parametrize("output_format", ["vard", "tei"])
def test_a_word_beside_a_new_comma_follows_the_style(normaliser, tmp_path, output_format):
    result = normaliser.normalise("I haue your Fauour and honor", spelling="american", capitals="modern")
    result = result.with_emendation(18, 18, ",").with_emendation(23, 28, "honour")
    assert result.text == "I have your favor, and honour"
    result.save(saved := tmp_path / "saved.xml", output_format)
    assert normaliser.normalise_file(saved).text == "I have your Favour, and honour"


def test_a_stop_that_was_put_in_ends_a_sentence(normaliser):
    result = normaliser.normalise("I went to london they had my Bookes", capitals="modern")
    assert result.with_emendation(16, 16, ".").text == "I went to London. They had my books"
