import pytest
from hypothesis import given
from hypothesis import strategies as st

from vard.errors import VardError
from vard.profile.profile import Profile
from vard.text.regions import Region, Role
from vard.text.tokeniser import WordSettings, tokenise
from vard.text.words import Separator


def forms(text, regions=(), **settings):
    words = tokenise(text, WordSettings(**settings, language=Profile.new().settings.language), regions)
    return [words.form(index) for index in range(len(words))]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("'tis the kings' lou'd sonne", "'tis|the|kings'|lou'd|sonne"),
        ("he sayd 'I haue none' to th' olde man", "he|sayd|I|haue|none|to|th'|olde|man"),
        ("‘I haue none,’ sayd th’ olde man; ’tis so", "I|haue|none|sayd|th’|olde|man|’tis|so"),
        ("Vice-Admyrall--or - not", "Vice-Admyrall|or|not"),
        ("co\u0304maunde bleſſing the~ y=e= Ma^tie^ w^t yᵉ", "co\u0304maunde|bleſſing|the~|y=e=|Ma^tie^|w^t|yᵉ"),
        ("w[i]th [the] [w]ho wor[...] go•d", "w[i]th|the|[w]ho|wor[...]|go•d"),
        ("speci-\r\n  ally well-\nKnown", "speci-\r\n  ally|well|Known"),
        ("a <P 23> b [^a note^] c {x} d", "a|b|c|d"),
        ("one < two [^ three { four\nfiue > sixe }", "one|two|three|four|fiue|sixe"),
        ("to john.dee@haue.com or www.haue.org/x now", "to|or|now"),
        ("a = b, 12 x=y", "a|b|x|y"),
    ],
)
def test_finds_words(text, expected):
    assert forms(text) == expected.split("|")


def test_fragments_numbers_and_overlong_words_are_protected():
    words = tokenise("w[i]th wor[...] go•d 2nd " + "a" * 61, WordSettings())
    assert words.protected.tolist() == [False, True, True, True, True]


def test_markup_raises_letters_and_fixes_words():
    assert forms("ye man", [Region(1, 2, Role.SUPERSCRIPT)]) == ["y^e", "man"]
    words = tokenise("lets goe", WordSettings(), [Region(0, 3, Role.WORD), Region(3, 4, Role.WORD)])
    assert words.forms == ["let", "s", "goe"]
    assert words.separators[2] == Separator.BOUNDARY


def test_gaps_ignore_the_style_of_line_ends():
    for end in ("\n", "\r\n", "\r"):
        gaps = tokenise(f"a{end}b{end}{end}c, d\u00a0e.", WordSettings()).separators
        assert gaps[1:].tolist() == [
            Separator.LINE,
            Separator.PARAGRAPH,
            Separator.COMMA,
            Separator.SPACE,
            Separator.STOP,
        ]


def test_patterns_can_be_changed():
    assert forms("a_b (c) d", pattern=r"(\w)+", ignore=(r"\(.*?\)",)) == ["a_b", "d"]
    with pytest.raises(VardError, match="not a regular expression"):
        forms("a", pattern="(")


@given(st.text("ab '’‘-\n[].^=~<>1ſ\u0304"))
def test_words_are_ordered_and_do_not_overlap(text):
    words = tokenise(text, Profile.new().settings.words)
    assert (words.starts < words.ends).all()
    assert (words.ends[:-1] <= words.starts[1:]).all()
    assert forms(text) == [text[start:end] for start, end in zip(words.starts, words.ends, strict=True)]
