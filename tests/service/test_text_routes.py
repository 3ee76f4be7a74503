import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from vard import Normaliser
from vard.cli import main
from vard.files import resource

JSON = {"Content-Type": "application/json"}


@pytest.fixture
def client(serve, english):
    return serve(english)


def test_normalise(client):
    answer = client.post("/v1/normalise", json={"text": "𝔄 I haue\r\n<b>loue</b>"}).json()
    assert answer["text"] == "𝔄 I have\r\n<b>love</b>"
    assert [(one["start"], one["end"], one["original"], one["modern"]) for one in answer["changes"]] == [
        (4, 8, "haue", "have"),
        (13, 17, "loue", "love"),
    ]
    assert client.post("/v1/normalise", json={"text": ""}).json() == {"text": "", "changes": [], "notices": []}


def test_a_requests_options_replace_the_services_for_that_request_only(serve, english):
    client = serve(Normaliser(english.pipeline.profile, endings="modern"))

    def modern(**options):
        return client.post("/v1/normalise", json={"text": "He loueth my selfe", **options}).json()["text"]

    assert modern(endings="keep") == "He loveth myself"
    assert modern(leave=["join"]) == "He loves my self"
    assert modern() == "He loves myself"


def test_suggestions_are_those_of_the_command_line(client, capsys):
    main(["suggest", "clapd", "--json"])
    assert client.post("/v1/suggest", json={"word": " clapd "}).json() == {
        "candidates": json.loads(capsys.readouterr().out)
    }


def test_twenty_clients_at_once_get_what_the_command_line_gives(client, capsys):
    cases = []
    for path in sorted(resource("samples").glob("*.txt"))[:2]:
        for threshold in (50, 99):
            main(["normalise", str(path), "--format", "text", "--threshold", str(threshold)])
            cases.append(({"text": path.read_bytes().decode(), "threshold": threshold}, capsys.readouterr().out))
    assert len({wanted for _, wanted in cases}) == 4
    with ThreadPoolExecutor(20) as pool:
        answers = pool.map(lambda case: client.post("/v1/normalise", json=case[0]).json()["text"], cases * 10)
    assert list(answers) == [wanted for _, wanted in cases * 10]


@pytest.mark.parametrize(
    ("route", "body", "cause"),
    [
        ("normalise", "{}", "text: Field required"),
        ("normalise", "", "the body: Field required"),
        ("normalise", '{"text": 5}', "text: "),
        ("normalise", '{"text": "\\ud800"}', "text: "),
        ("normalise", '{"text": "a", "\\ud800": 1}', "unicode"),
        ("normalise", '{"text": "a"', "JSON"),
        ("normalise", '["a"]', "the body: "),
        ("normalise", '{"text": "a", "threshold": NaN}', "threshold: "),
        ("normalise", '{"text": "a", "threshold": 101}', "threshold: "),
        ("normalise", '{"text": "a", "leave": ["all"]}', "real-word"),
        ("normalise", '{"text": "a", "profile": "another"}', "profile: Extra"),
        ("suggest", '{"word": "two words"}', "give one word"),
        ("normalise", '{"text": "a", "names": "names.tsv"}', "names: Extra"),
        ("normalise", '{"text": "haue", "spelling": "martian"}', "martian"),
        ("lemma", '{"word": "haue"}', "no tagger"),
        ("annotate", '{"text": "haue"}', "no tagger"),
        ("annotate", '{"text": "haue", "format": "pdf"}', "conllu"),
        ("suggest", '{"word": " "}', "word: "),
        ("suggest", json.dumps({"word": "a" * 101}), "100 characters"),
    ],
)
def test_a_bad_request_is_told_the_cause(serve, route, body, cause):
    answer = serve().post(f"/v1/{route}", content=body, headers=JSON)
    assert answer.status_code == 422
    assert cause in answer.json()["detail"]


def test_a_body_of_the_wrong_type(serve):
    client = serve()
    answer = client.post("/v1/normalise", data={"text": "haue"})
    assert (answer.status_code, "application/json" in answer.text) == (415, True)
    assert client.post("/v1/jobs", json={"files": []}).status_code == 415
    assert client.post("/v1/normalise", content=b'{"text": "\xff"}', headers=JSON).status_code == 400


def test_the_description(serve):
    described = serve(token="0123456789abcdef").get("/openapi.json").json()
    routes = {"about", "normalise", "suggest", "lemma", "annotate", "jobs", "jobs/{id}", "jobs/{id}/result"}
    assert set(described["paths"]) == {f"/v1/{route}" for route in routes}
    assert list(described["paths"]["/v1/jobs"]["post"]["requestBody"]["content"]) == ["multipart/form-data"]
    assert described["paths"]["/v1/normalise"]["post"]["security"] == [{"HTTPBearer": []}]
