import pytest

from vard import Normaliser
from vard.cli import main

FRENCH = (
    "Monsieur, i'ay receu la lettre que vous m'auez escrite par le courrier, & ie vous remercie de la peine que "
    "vous auez prise pour mes affaires. Mon frere est tousiours malade, & les medecins ne sçauent plus que luy donner. "
    "Ie partiray dans huict iours, si le temps le permet, & i'espere de vous trouuer en bonne santé."
)
ENGLISH = (
    "Sir, I haue receiued the letter that you sent by the carrier, & I thanke you for the paines you haue taken in "
    "my businesse. My brother is still sicke, & the phisitians know not what more to giue him. I will sett out within "
    "eight dayes, if the weather serue, & hope to finde you in good helth."
)
LATIN = (
    "Nouerint uniuersi per presentes me dedisse et concessisse Iohanni filio meo totam terram meam cum omnibus "
    "pertinentiis suis, habendam et tenendam sibi et heredibus suis imperpetuum, reddendo inde annuatim unum denarium "
    "ad festum sancti Michaelis pro omnibus seruiciis et demandis. In cuius rei testimonium sigillum meum apposui."
)
GERMAN = (
    "Nim die wurtzel vnd seud sie in wein, vnd gib dem krancken dauon zu trincken des morgens vnd des abents. Das ist "
    "gut für den husten, vnd wer es offt braucht, der wirt bald gesund werden, doch sol er sich vor wasser hüten."
)
SANSKRIT = (
    "rājā vanaṃ gacchati tatra ca mṛgān paśyati. tasya putraḥ nagare vasati mitraiḥ saha krīḍati ca. prātaḥ sarve "
    "janāḥ nadīṃ gatvā snānaṃ kurvanti devān pūjayanti ca. guruḥ śiṣyebhyaḥ śāstraṃ vadati te ca śṛṇvanti sadā eva."
)
HARD_ENGLISH = {
    "scots": "Quhen the laird wes cumin hame fra the weiris, he fand his hous brint and his nolt tane awa, and na man "
    "wald tell him quha had done it. Thairfoir he gart sercheouris gang throw the haill cuntre, bot thai culd nocht "
    "get wit of thame.",
    "bad OCR": "Tbe fhip arrlved yefterday frorn tlie coaft witb a cargo of fugar aud rurn, aud tbe rnafter reports "
    "tbat he faw tbree fail of tbe enerny off tbe iflaud, wbich gave cbafe to him for fix bours, bnt loft him iu tbe "
    "nigbt.",
    "an inventory": "Item ij fetherbeddes, iij bolsteres, iiij couerlettes, j tester, ij pyllowberes, vj napkyns, ij "
    "bordclothes, iij brasse pottes, ij posnettes, j chaffyngdysshe, iiij candylstyckes, ij awndyrons, j gyrdyron, iij "
    "spyttes, ij treuettes, j kymnell, ij kelers, iij kylderkyns, j querne, ij syues, iij sythes, ij pycheforkes, j "
    "wayne, ij harowes, iiij oxen, vj kyne, ij heyfers, iij shotes, xx shepe",
    "Latin quotations": f"I haue sent you the wordes of the deede, that are: {LATIN} And so is the other: {LATIN}",
    "one line": "Quhair ar ye gaun, haue ye nocht herd",
}


@pytest.mark.parametrize("ranker", ["context", "fscore"])
@pytest.mark.parametrize(
    ("profile", "text", "advice"),
    [
        (None, FRENCH, "french-17c suits it"),
        (None, LATIN, "no bundled profile"),
        (None, GERMAN, "no bundled profile"),
        (None, SANSKRIT, "no bundled profile"),
        ("french-17c", ENGLISH, "early-modern-english suits it"),
    ],
    ids=["French", "Latin", "German", "Sanskrit", "English"],
)
def test_another_language_is_left_alone(profile, text, advice, ranker):
    with pytest.warns(UserWarning, match=advice):
        result = Normaliser.load(profile, ranker=ranker, threshold=0).normalise(text)
    assert result.text == text
    assert [advice in notice for notice in result.notices] == [True]


@pytest.mark.parametrize("name", HARD_ENGLISH)
def test_hard_english_is_normalised(name):
    result = Normaliser.load().normalise(HARD_ENGLISH[name])
    assert result.changes
    assert result.notices == []


def test_the_english_beside_a_long_french_text_is_normalised():
    with pytest.warns(UserWarning, match="most of the text"):
        result = Normaliser.load().normalise("\n\n".join([ENGLISH * 3, *[FRENCH] * 60]))
    assert result.text.startswith("Sir, I have received")
    assert result.text.count(FRENCH) >= 59


def test_training_on_the_language_makes_it_suit(tmp_path):
    words = [word.strip(",.") for word in GERMAN.split()]
    (tmp_path / "a.tsv").write_text("".join(f"{word}\t{word.replace('vnd', 'und')}\n" for word in words), "utf-8")
    normaliser = Normaliser.load()
    normaliser.train(tmp_path / "a.tsv")
    result = normaliser.normalise(GERMAN.replace("wurtzel", "bletter"))
    assert "und" in result.text
    assert result.notices == []


def test_an_untrained_profile_judges_nothing():
    assert Normaliser.blank().normalise(FRENCH).notices == []


@pytest.mark.parametrize(
    "line", ["normalise in/a.txt", "normalise in/a.txt -o a.xml", "normalise --tokens a.tok", "batch in out"]
)
def test_each_command_says_so_once(line, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a.txt").write_text(FRENCH, encoding="utf-8")
    (tmp_path / "a.tok").write_text("\n".join(FRENCH.replace(",", " ,").replace(".", " .").split()), encoding="utf-8")
    assert main(line.split()) == 0
    assert capsys.readouterr().err.count("french-17c suits it") == 1
