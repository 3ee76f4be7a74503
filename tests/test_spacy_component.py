import pickle
import subprocess
import sys

import pytest

import vard

spacy = pytest.importorskip("spacy")


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("vard")
    return nlp


@pytest.mark.parametrize(
    ("text", "norms"),
    [
        ("I haue more Loue then thou.", ["i", "have", "more", "love", "than", "thou", "."]),
        ("It shalbe so, I hurt my selfe", ["it", "shall be", "so", ",", "i", "hurt", "my", "self"]),
        ("the Kinge's vnder-taking", ["the", "king", "'s", "under", "-", "taking"]),
        ("we haue recei-\nued it", ["we", "have", "recei", "\n", "ved", "it"]),
        ("İ 𝔄 I haue, I don't", ["i̇", "𝔄", "i", "have", ",", "i", "do", "not"]),
        ("", []),
    ],
)
def test_each_token_gets_its_modern_spelling(nlp, text, norms):
    doc = nlp(text)
    assert (doc.text, [token.norm_ for token in doc]) == (text, norms)


def test_a_words_norm_depends_on_its_place(nlp):
    doc = nlp("I haue more loue then thou, and then I goe.")
    assert [token.norm_ for token in doc if token.text == "then"] == ["than", "then"]


def test_a_profile_and_options_are_saved_with_the_pipeline(tmp_path):
    normaliser = vard.Normaliser.blank()
    (tmp_path / "pairs.tsv").write_text("vnd\tund\n")
    normaliser.train(tmp_path / "pairs.tsv")
    normaliser.save(tmp_path / "german")
    nlp = spacy.blank("de")
    nlp.add_pipe("vard", config={"profile": str(tmp_path / "german"), "options": {"threshold": 10}})
    nlp.to_disk(tmp_path / "nlp")
    for copy in (spacy.load(tmp_path / "nlp"), pickle.loads(pickle.dumps(nlp))):
        assert copy("vnd")[0].norm_ == "und"
        assert copy.get_pipe("vard").normaliser.pipeline.options.threshold == 10


def test_spacy_finds_it_without_loading_the_engine():
    script = "import spacy, sys; assert spacy.blank('en').has_factory('vard') and 'vard.api' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True, timeout=120)
