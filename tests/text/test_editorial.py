import pytest

from vard.text.regions import Region, Role
from vard.text.tokeniser import WordSettings, ignored_spans, tokenise


def open_words(text, regions=(), **settings):
    """The words that may be changed automatically."""
    words = tokenise(text, WordSettings(**settings), regions)
    return " ".join(words.form(index) for index in range(len(words)) if not words.protected[index])


@pytest.mark.parametrize(
    "comment",
    [
        *[
            "[sic]",
            "[Sic.]",
            "[sic!]",
            "[_sic_]",
            "(sic)",
            "[torn]",
            "[blank]",
            "[illegible]",
            "[[illeg.]]",
            "⟨illegible⟩",
            "[hole]",
            "[3v]",
        ],
        *("[fol. 3r]", "[f.12v]", "[sig. Aiiv]", "[p. 4]", "[in margin]", "[word deleted]", "[two words\r\nlost]"),
        *("[sic, for grete]", "[deleted: haue]", "[i.e. Pulter]", "[Footnote 2: Pulter's hand [?] is poor]"),
        *("[Endorsed:]", "[Editor’s note: so in Harl. 39]", "[written in another hand]"),
    ],
)
@pytest.mark.parametrize("ignore", [WordSettings().ignore, ()])
def test_an_editors_comment_holds_no_words(comment, ignore):
    assert open_words(f"my wyfe {comment} came", ignore=ignore) == "my wyfe came"


@pytest.mark.parametrize(
    "cut",
    [
        *[
            "th[illegible]",
            "[torn]inge",
            "k[blot]ge",
            "th[[illeg]]",
            "th{illegible}",
            "th<torn>",
            "th(illegible)",
            "th[—]",
            "th[]",
        ],
        *("th[2 letters missing]", "ki[fol. 3r]nge", "ki-\n[p. 2]\nnge", "[sic]knes", "th[e k]inge", "w[hich?]"),
        "co[=m]aunde",
        "th[" + "." * 20 + "]",
    ],
)
def test_part_of_a_word_is_not_changed(cut):
    assert open_words(f"of {cut} came") == "of came"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("w[hi]ch [vnto] [p]ray o[f] [fol]", "w[hi]ch vnto [p]ray o[f]"),
        ("[the hole somme] [and lost his lyfe] [loue?]", "the hole somme and lost his lyfe loue"),
        ("wyfe[sic] loue[1] [f. 2]haue [2]vp", "wyfe loue haue vp"),
        ("[in margin: the kinges [torn] lettre]", "the kinges lettre"),
        ("[my wyfe [sic] came]", "my wyfe came"),
        ("<note>haue</note> <hi>olde</unclear>", "haue olde"),
        ("(all torn and rente)", "all torn and rente"),
        ("[he came\nvnto mee] and sayd", "he came vnto mee and sayd"),
        ("kynge/and quene/but so / he /and ende.And so./Then", "kynge and quene but so he and ende And so Then"),
        ("_verie olde_ \\aboue/ [Endorsed]: To my sonne", "verie olde aboue To my sonne"),
    ],
)
def test_the_old_text_keeps_its_words(text, expected):
    assert open_words(text) == expected


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("entry", ["grete] greate", "4 of grete ] a greate B; gret C. 5 hee] om. A", "l. 2 so,] soe"])
def test_an_apparatus_entry_holds_no_words(entry, end):
    assert open_words(f"[Exit{end}{end}{entry}{end}olde") == "Exit olde"


def test_a_stray_bracket_does_not_hide_a_paragraph():
    assert open_words("olde " * 30 + "grete] greate; " + "olde " * 30) == " ".join(["olde"] * 60)


@pytest.mark.parametrize(
    "address",
    [
        *[
            "olde_booke.jpg",
            "olde-booke.TIF",
            "lettres/olde/wyfe.txt",
            "/home/olde/bookes",
            "../olde",
            "~/olde",
            "olde_booke",
        ],
        *[
            "ftp://olde/booke",
            "olde-bookes.ac.uk/wyfe",
            "www.olde.fr",
            "doi:10.1/olde",
            "olde.wyfe@booke.fr",
            "(wyfe.html)",
        ],
        *(r"C:\Olde Bookes\wyfe", r"\\olde\booke", r"olde\bookes\wyfe"),
    ],
)
def test_an_address_is_not_words(address):
    assert open_words(f"see {address}, and", ignore=()) == "see and"


def test_markdown_links_keep_their_targets_and_labels():
    text = '[my wyfe](wyfe) ![olde](#olde "a scanne") [the lease][olde]\n\n[olde]: leases/olde\n'
    assert open_words(text.replace("![olde]", "![seale]")) == "my wyfe seale the lease"


def test_a_word_given_by_markup_is_protected_in_a_comment():
    assert open_words("so [sic]", [Region(0, 2, Role.WORD), Region(4, 7, Role.WORD)]) == "so"


def test_the_phrases_are_settings():
    assert open_words("d[unleserlich] [sic] [so!]", lacunae=("Unleserlich",), comments=("[so]",)) == "sic"
    assert ignored_spans("a [sic]", WordSettings()) == [(2, 7)]
