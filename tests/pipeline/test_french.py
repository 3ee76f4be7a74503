import pytest

from vard import Normaliser
from vard.pipeline.tokens import normalise_tokens
from vard.text.clitics import cut_text, parts_of, put_together
from vard.text.labelled import LabelledText


@pytest.fixture(scope="module")
def french():
    return Normaliser.load("french-17c")


@pytest.fixture(scope="module")
def clitics(french):
    return french.pipeline.profile.settings.language.clitics


@pytest.mark.parametrize(
    ("old", "modern"),
    [
        ("Ie ne ſçay pas s'il eſtoit chez luy.", "Je ne sais pas s'il était chez lui."),
        ("L’Eſtat & l’Egliſe eſtoient d’vn meſme aduis.", "L’État et l’Église étaient d’un même avis."),
        ("Il partit lors qu'Alexandre arriua.", "Il partit lorsqu'Alexandre arriva."),
        ("Dites moy, que vouloit-il?", "Dites-moi, que voulait-il?"),
        ("Voſtre tres-humble ſeruiteur", "Votre très humble serviteur"),
        ("Il demeuroit au deſſus de la riuiere.", "Il demeurait au-dessus de la rivière."),
        ("Il n'a rien dit a ſon frere.", "Il n'a rien dit à son frère."),
        pytest.param(
            "Voicy les liures que vous m'auez demandez.",
            "Voici les livres que vous m'avez demandés.",
            marks=pytest.mark.xfail(reason="after vous, the participle is taken for the verb"),
        ),
    ],
)
def test_old_french_is_normalised(french, old, modern):
    assert french.normalise(old).text == modern


def test_modern_french_passes(french):
    text = "Nous avons reçu votre lettre hier soir, et je vous répondrai dès que l'avocat m'aura donné son avis."
    assert french.normalise(text).changes == []


@pytest.mark.parametrize("ranker", ["context", "fscore"])
def test_a_word_is_read_after_any_elision(french, ranker):
    assert french.normalise("qu'eſtoit d'auoir n'auoit", ranker=ranker).text == "qu'était d'avoir n'avait"


def test_every_instance_of_a_word_has_the_same_readings(french):
    analysis = french.pipeline.rank(french.pipeline.document("Il n'a qu'a dire ce qu'a fait le Roy, qu'a-t-il? Qu'a"))
    instances = [index for index in range(len(analysis.words)) if analysis.key(index) == "qu'a"]
    assert len(instances) == 3
    assert len({frozenset(dict(analysis.readings_of(index))) for index in instances}) == 1


def test_tokens_stay_whole(french):
    lines = normalise_tokens(french.pipeline, "l'eſtat\n&\nc'eſtoit\n".encode(), "a").decode().splitlines()
    assert [line.split("\t")[1] for line in lines] == ["l'état", "et", "c'était"]


def test_a_profile_on_french_follows_its_teaching(tmp_path):
    (tmp_path / "a.tsv").write_text("de\tde\nl'eſtat\tl'estat\n\n" * 30, encoding="utf-8")
    taught = Normaliser.load("french-17c")
    taught.train(tmp_path / "a.tsv")
    taught.save(tmp_path / "mine")
    assert Normaliser.load(tmp_path / "mine").normalise("Il parloit de l'eſtat").text == "Il parlait de l'estat"


@pytest.mark.parametrize(
    ("word", "parts"),
    [
        ("L’eſtat", ("L'", "estat")),
        ("qu'a-t-il", ("qu'", "a", "-t-il")),
        ("donnez-le-moy", ("donnez", "-le", "-moy")),
        ("auiourd'huy", ("auiourd'huy",)),
        ("d'auantage", ("d'auantage",)),
        ("arc-en-ciel", ("arc-en-ciel",)),
    ],
)
def test_words_are_cut_at_their_clitics(clitics, word, parts):
    assert parts_of(word, clitics) == parts


def test_parts_that_lose_their_hyphen_are_two_words():
    assert put_together(["d'", "un", "très", "bon", "-là"]) == "d'un très bon-là"


@pytest.mark.parametrize(
    ("forms", "moderns", "labels"),
    [
        (["lors", "qu'il"], ["lorsqu'il", "+"], ["lorsqu'", "+", "il"]),
        (["dites", "moy"], ["dites-moi", "+"], ["dites", "-moi"]),
        (["iusques", "à"], ["jusqu'à", "+"], ["jusqu'à", "+"]),
        (["tres-bon"], ["très bon"], ["très", "bon"]),
        (["qu'elle"], ["quelle"], ["?", "?"]),
        (["quil"], ["qu'il"], ["qu'il"]),
    ],
)
def test_labels_are_cut_with_their_words(clitics, forms, moderns, labels):
    text = LabelledText(list(range(len(forms))), forms, moderns, bytes(len(forms)), bytes(len(forms)))
    assert cut_text(text, clitics).moderns == labels
