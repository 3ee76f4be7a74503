from dataclasses import fields, replace

import pytest

from vard.errors import VardError
from vard.pipeline.pipeline import Pipeline
from vard.profile.profile import Profile
from vard.text.conventions import Conventions
from vard.text.spelling import fold
from vard.text.tokeniser import WordSettings, tokenise

EXAMPLES = {
    "round_brackets": ("p(ar)ishe", ["parishe"], ["p", "ar", "ishe"]),
    "insertions": ("bro\\ther/ husbo/nd/", ["brother", "husbond"], ["bro", "ther", "husbo", "nd"]),
    "struck_out": ("I ~~sent~~ gaue", ["i", "gaue"], ["i", "sent~~", "gaue"]),
    "line_end_marks": (
        "me=\n=dowe hou⸗\r\nse to¬\nwne",
        ["medowe", "house", "towne"],
        ["me", "dowe", "hou", "se", "to", "wne"],
    ),
    "letter_codes": ("+Tat +gere wi+d", ["þat", "ȝere", "wiþ"], ["tat", "gere", "wi", "d"]),
    "suspensions": ("vnd~", ["vnd~"], ["vnd"]),
}


def keys(text, **switches):
    words = tokenise(text, WordSettings(conventions=Conventions(**switches)))
    return [fold(words.form(index)) for index in range(len(words))]


@pytest.fixture(scope="module")
def modernise():
    pipeline = Pipeline(Profile.new())

    def run(text):
        pipeline.apply(document := pipeline.document(text))
        return document.modern_text()

    return run


@pytest.mark.parametrize("name", [one.name for one in fields(Conventions)])
def test_each_can_be_switched_off(name):
    text, on, off = EXAMPLES[name]
    assert (keys(text), keys(text, **{name: False})) == (on, off)


@pytest.mark.parametrize(
    "struck",
    [
        "[deletion]had sent[/deletion]",
        "[crossed out] had\nsent [end crossed out]",
        "[[strikethrough]]had[[/strikethrough]]",
        '<del rend="x">had</del>',
        "<strike>had</strike>",
        "<s>had</s>",
        '<hi rend="str">had</hi>',
        "⟦had⟧",
        "[-had-]",
        "h\u0336a\u0336d\u0336",
    ],
)
def test_struck_out_text_holds_no_words(struck):
    assert keys(f"I {struck} gaue") == ["i", "gaue"]


def test_a_word_whose_end_is_on_another_page_is_protected():
    assert tokenise("haue seru¬\n", WordSettings()).protected.tolist() == [False, True]


def test_sentence_tags_strike_nothing_out():
    assert keys("<s>I haue sent it</s>") == ["i", "haue", "sent", "it"]


@pytest.mark.parametrize(
    ("old", "modern"),
    [
        (
            "I leaue to eu(er)y child of the p(ar)ish my book(s) (yf any)",
            "I leave to every child of the parish my book(s) (if any)",
        ),
        ("the p(ar)ish church", "the parish church"),
        ("yo(ur) lett(er) was w(i)th me", "your letter was with me"),
        ("my sis\\ter/ and \\her/ husbo/nd/ haue come", "my sister and \\her/ husband have come"),
        ("+Te kyng and +te o+ter kni+gt wyll +geue it", "The king and the other knight will give it"),
        ("he lyeth vnd~ the tree with his broth~", "he lieth under the tree with his brother"),
        ("eu~y s~vant shall haue a co~mon roome", "every servant shall have a common room"),
        ("in the me=\n=dowe", "in the meadow"),
        ("IN THE GAR¬\nDEN", "IN THE GARDEN"),
        pytest.param(
            "I haue sent the seru¬\n",
            "I have sent the seru¬\n",
            marks=pytest.mark.xfail(reason="half a word is poor context, and the becomes thee"),
        ),
    ],
)
def test_old_text(modernise, old, modern):
    assert modernise(old) == modern


@pytest.mark.parametrize(
    "text",
    [
        "Choose the colo(u)r of the book(s) that (s)he will (re)write for the child(ren), with a(n) index.",
        "We have f(x)=a+t and print(value), so he/she/it and/or they can read docs/api/ at 5 km/h/ day.",
        "It takes ~5 or approx~ six days. Press Ctrl+Alt+Del, or sort by name+date, in C++ for £5 +tax.",
        "See C:\\temp/new, where x =\ny and the judg(e)ment was that they had travel(l)ed (far).",
    ],
)
def test_modern_text_is_left_alone(modernise, text):
    assert modernise(text) == text


def test_a_profile_names_those_that_are_off(tmp_path):
    profile = Profile.new(blank=True)
    words = replace(profile.settings.words, conventions=Conventions(letter_codes=False))
    profile.settings = replace(profile.settings, words=words)
    profile.export(tmp_path / "p")
    settings = tmp_path / "p/profile.toml"
    assert "[conventions]\nletter_codes = false" in settings.read_text()
    assert Profile.load(tmp_path / "p").settings.words == words
    settings.write_text(settings.read_text().replace("letter_codes", "codes"))
    with pytest.raises(VardError, match="no setting called codes"):
        Profile.load(tmp_path / "p")
