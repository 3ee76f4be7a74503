import io
import zipfile

import pytest

from vard.cli import annotate
from vard.cli.parser import Parser
from vard.profile.taggers import has_tagger

TEI = (
    '<?xml version="1.0" encoding="ISO-8859-1"?><TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>'
    "<p>Hee <hi>loueth</hi> mée. I went.</p></body></text></TEI>"
)


@pytest.fixture
def client(serve, english):
    if not has_tagger(english.pipeline.profile):
        pytest.skip("needs the bundled tagger")
    return serve(english)


@pytest.mark.parametrize(
    ("word", "modern", "lemma"),
    [("loueth", "loveth", "love"), ("went,", "went", "go"), ("shalbe", "shall be", "shall|be"), ("?", "?", "?")],
)
def test_lemma(client, word, modern, lemma):
    answer = client.post("/v1/lemma", json={"word": word}).json()
    assert (answer["modern"], answer["lemma"], answer["lemmas"][0]) == (modern, lemma, lemma)


@pytest.mark.parametrize(
    "request_",
    [{"text": "Hee loueth mée. I went.", "source": "text"}, {"text": TEI}, {"text": TEI, "source": "tei"}],
    ids=["text", "detected", "tei"],
)
def test_sentences(client, request_):
    first, second = client.post("/v1/annotate", json=request_).json()["sentences"]
    assert [token["original"] for token in first] == ["Hee", "loueth", "mée", "."]
    assert (first[1]["modern"], first[1]["upos"], second[1]["words"][0]["lemma"]) == ("loveth", "VERB", "go")


@pytest.mark.parametrize("format", ["conllu", "tei", "vrt", "tsv"])
@pytest.mark.parametrize("text", [TEI.replace("ISO-8859-1", "UTF-8"), "'Tis true. I haue it.\n"], ids=["tei", "text"])
def test_formats_are_those_of_the_command_line(client, text, format, monkeypatch, capsys):
    monkeypatch.setattr("vard.cli.console.read_input", lambda _: (text.encode(), "text"))
    annotate.add_arguments(parser := Parser("vard annotate", None))
    annotate.run(parser.parse_args(["-", "--format", format]))
    assert client.post("/v1/annotate", json={"text": text, "format": format}).text == capsys.readouterr().out


def test_tei_keeps_its_letters_whatever_it_declares_and_must_be_well_formed(client):
    answer = client.post("/v1/annotate", json={"text": TEI, "format": "tei"})
    assert ("mée" in answer.text, "ISO-8859-1" in answer.text) == (True, False)
    answer = client.post("/v1/annotate", json={"text": "<TEI><p>haue</TEI>", "source": "tei"})
    assert (answer.status_code, "line 1" in answer.text) == (422, True)


def test_a_job_can_annotate(client):
    job = client.finished(client.send_files({"a.txt": b"He went."}, annotate="true"))
    with zipfile.ZipFile(io.BytesIO(client.get(f"/v1/jobs/{job['id']}/result").content)) as archive:
        assert b"\tgo\tVERB\t" in archive.read("a.txt.conllu")
