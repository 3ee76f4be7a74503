"""What the bundled profile does to the kinds of writing that archives hold."""

import pytest

from vard import Normaliser, formats
from vard.text.decisions import Status
from vard.text.editing import Editor

OLD = "I haue receiued your letter, and am verie gladde to heare of it. "
RAISED = "One little coffer bound w^t. iron, w^ch. came from my aunt.\n"
MISSED = pytest.mark.xfail(reason="the model does not yet read this rightly")


@pytest.fixture(scope="module")
def normaliser():
    return Normaliser.load()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        pytest.param(
            "That the sd constable did arrest yor Petr without a Warrt, and the sd Petrs are poor.",
            "That the said constable did arrest your Petitioner without a Warrant, and the said Petitioners are poor.",
            id="contractions",
        ),
        pytest.param(
            "Sworne before us: Thos Greene, Robt Payne, Geo Foxe and Jno Browne, of Ealing.",
            "Sworn before us: Thomas Greene, Robert Payne, George Foxe and John Browne, of Ealing.",
            id="surnames",
        ),
        pytest.param(
            "Giuen in ffebruary to ffrancis, who came ffrom ffrance.",
            "Given in February to Francis, who came from France.",
            id="doubled capitals",
        ),
        pytest.param(
            "Quhen the provest sall cum to the toun, the maist pairt of thame salbe brocht befoir him.",
            "When the provost shall come to the town, the most part of them shall be brought before him.",
            id="Scots",
        ),
        pytest.param(
            "Quhen thay come to the toun quhair the king wes, the maist pairt of thame wer brocht befoir him.",
            "When they came to the town where the king was, the most part of them were brought before him.",
            id="a Scots past tense",
            marks=MISSED,
        ),
        pytest.param(
            "I wyll that my wyfe schall paye the sayd Roger fyve markes, and schall gyve the sayd Agnes a cowe.",
            "I will that my wife shall pay the said Roger five marks, and shall give the said Agnes a cow.",
            id="the said",
        ),
        pytest.param(
            "Pare ye apples, yn lay ym in ye dish & bake ym till yy be soft.",
            "Pare the apples, then lay them in the dish & bake them till they be soft.",
            id="y for thorn",
        ),
        pytest.param(
            "Itm. a brasse panne\nItm. two olde coffers\nItm. a payre of blankettes",
            "Item a brass pan\nItem two old coffers\nItem a pair of blankets",
            id="inventory",
        ),
        pytest.param(
            "After brackfast we crossed a butifull creek, takeing the horses with us and makeing good time.",
            "After breakfast we crossed a beautiful creek, taking the horses with us and making good time.",
            id="late speller",
        ),
        pytest.param(
            "I xal sende yow worde qwan he comyth hom, for he seyth nowt ayens yow.",
            "I shall send you word when he cometh home, for he saith nought against you.",
            id="fifteenth century",
            marks=MISSED,
        ),
        pytest.param(
            "The houfe fhall fit on the firft day, and the fame rules muft be obferved in every cafe.",
            "The house shall sit on the first day, and the same rules must be observed in every case.",
            id="long s read as f",
        ),
        pytest.param(
            "His fame was great, and he did fit out a ship to fix the bounds.",
            "His fame was great, and he did fit out a ship to fix the bounds.",
            id="f read as f",
        ),
        pytest.param(
            "Wee sayled from Calleis to Burdeaux, and I haue written to Müller at Orléans.",
            "We sailed from Calais to Bordeaux, and I have written to Müller at Orléans.",
            id="places and accents",
        ),
        pytest.param(
            "I haue solde the wull and the felles at the marte.",
            "I have sold the wool and the fells at the mart.",
            id="a stapler's words",
        ),
        pytest.param(
            "He saith that the arlate Iohn did not paye the tythes.",
            "He saith that the arlate John did not pay the tithes.",
            id="a term of law",
        ),
        pytest.param(
            "The heate of the sonne was so greate that the Dukes sonne fell sicke.",
            "The heat of the sun was so great that the Duke's son fell sick.",
            id="sun and son",
        ),
        pytest.param(
            "The keeper hath killed a hart in the forrest, and sente the venyson.",
            "The keeper hath killed a hart in the forest, and sent the venison.",
            id="hart",
            marks=MISSED,
        ),
    ],
)
def test_each_kind_of_writing(normaliser, old, new):
    assert normaliser.normalise(old).text == new


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (RAISED, "One little coffer bound with iron, which came from my aunt.\n"),
        ("It came to Wm. Carter, wch. I am gladde of.", "It came to William Carter, which I am glad of."),
        pytest.param(
            "It came from ye. Indies to Wm. Carter.", "It came from the Indies to William Carter.", marks=MISSED
        ),
        ("I haue giuen it to Tho: Carter.", "I have given it to Thomas Carter."),
        ("I haue sente it to your Ma^tie. It is verie good.", "I have sent it to your Majesty. It is very good."),
        ("I haue sente it to your Ma^tie.", "I have sent it to your Majesty."),
        ("I haue hurte my hed. and so I ende.", "I have hurt my head. and so I end."),
    ],
)
def test_an_abbreviation_takes_its_stop_unless_that_ends_the_sentence(normaliser, old, new):
    assert normaliser.normalise(OLD + old).text.partition(". ")[2] == new


def test_a_stop_stays_when_abbreviations_are_left(normaliser):
    assert normaliser.normalise(OLD + RAISED, leave=["abbreviation"]).text.endswith(RAISED)


@pytest.mark.parametrize("format", ["vard", "tei"])
def test_a_stop_that_was_taken_comes_back_from_xml(normaliser, tmp_path, format):
    source = f"<TEI><text><p>{OLD}A coffer bound w<hi rend='sup'>th</hi>. iron, wch. is olde.</p></text></TEI>"
    (path := tmp_path / "a.xml").write_text(source)
    first = normaliser.normalise_file(path)
    assert "bound with iron, which is old." in first.text
    first.save(path, format)
    assert normaliser.normalise_file(path).text == first.text
    assert formats.restore(path.read_bytes(), "a.xml", formats.MarkupSettings()).decode() == source


def test_a_stop_comes_back_when_a_person_keeps_the_abbreviation(normaliser):
    document = normaliser.normalise(OLD + RAISED).document
    editor, change = Editor(document), next(one for one in document.changes() if one.modern == "which")
    editor.apply(editor.deciding([change._replace(modern="w^ch", status=Status.NOT_VARIANT, auto=False)]))
    assert "with iron, w^ch. came" in document.modern_text()


def test_names_are_a_kind_that_can_be_left(normaliser):
    text = OLD + "In Februarie the Souldiers of Syr Iohn Dauenport and Robt Greene wente into Fraunce."
    kinds = {change.original: change.kind for change in normaliser.normalise(text).changes}
    assert {word for word, kind in kinds.items() if kind == "name"} == {"Iohn", "Dauenport", "Fraunce"}
    assert normaliser.normalise(text, leave=["name"]).text.endswith(
        "In February the Soldiers of Sir Iohn Dauenport and Robt Greene went into Fraunce."
    )


def test_names_can_be_left_under_the_other_ranker(normaliser):
    text = "I haue sent Iohn into Fraunce."
    assert normaliser.normalise(text, ranker="fscore", leave=["name"]).text == "I have sent Iohn into Fraunce."
