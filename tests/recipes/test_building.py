import gzip

import pytest

from recipes import notices, pairs
from recipes.bundling import blank_profile, install, install_notices
from recipes.datasets import aligned_work, lay_out
from recipes.extraction import extract
from recipes.sources import Clones
from vard import Normaliser
from vard.errors import VardError
from vard.profile.tables import Table

OLD = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader>A Booke</teiHeader><text>
<p>The mil<g ref="char:EOLhyphen"/>ler<note>A glosse</note> hath 2 sackes &amp; a dogge,
   and keepeth them to day.</p><p>Heere followeth matter which no editor printed.</p></text></TEI>"""
MODERN = """Licence
*** START OF THE PROJECT GUTENBERG EBOOK ***
The miller has 2 _sacks_ and a dog,[1] and
keepeth them today.
*** END OF THE PROJECT GUTENBERG EBOOK ***
Licence"""
WORK = aligned_work("train/miller.tsv.gz", "old", "modern")


@pytest.fixture
def sources(publish):
    return {"old": publish("old", {"a.xml": OLD}), "modern": publish("modern", {"1.txt": MODERN})}


def made(folder):
    return gzip.decompress((folder / WORK.path).read_bytes()).decode().replace("\t", ">").replace("\n", "|")


def test_a_work_is_downloaded_extracted_and_aligned(sources, tmp_path):
    lay_out([WORK], sources, Clones(tmp_path / "clones", download=True), tmp_path / "data")
    assert made(tmp_path / "data") == (
        "The>The|miller>miller|hath>?|2>2|sackes>sacks|&>&|a>a|dogge>dog|,>,|and>and|keepeth>keepeth|them>them|"
        "to day>today|.>.||"
    )


def test_pairs_are_kept_until_a_source_changes(sources, publish, tmp_path):
    clones, data = Clones(tmp_path / "public"), tmp_path / "data"
    lay_out([WORK], sources, clones, data)
    lay_out([WORK], sources, Clones(tmp_path / "no clones"), data)
    sources["old"] = publish("old", {"a.xml": OLD.replace("dogge", "dogg")})
    lay_out([WORK], sources, clones, data)
    assert "|dogg>dog|" in made(data)


def test_pairs_are_made_again_when_the_language_changes(sources, tmp_path):
    work = aligned_work(WORK.path, "old", "modern", tmp_path)
    for shorthand, label in (("[]", "?"), ('[["hath", "has"]]', "has")):
        (tmp_path / "profile.toml").write_text(f"format = 1\n[language.habits]\nshorthand = {shorthand}\n")
        lay_out([work], sources, Clones(tmp_path / "public"), tmp_path / "data")
        assert f"|hath>{label}|" in made(tmp_path / "data")


def test_a_file_that_no_recipe_made_is_neither_used_nor_replaced(sources, tmp_path):
    (path := tmp_path / WORK.path).parent.mkdir()
    path.write_text("mine")
    with pytest.raises(VardError, match="not made by a recipe"):
        lay_out([WORK], sources, Clones(tmp_path / "public"), tmp_path)
    assert path.read_text() == "mine"


@pytest.mark.parametrize(
    ("files", "text"),
    [
        ({"a.xml": "<p>cō<g>m</g>\n <g ref='char:EOLhyphen'/>mon y<hi rend='sup'>e</hi></p>"}, "cōmmon y^e\n"),
        ({"a.xml": "<p>b<gap>\n<desc>••</desc></gap>k<gap><desc>〈◊〉</desc></gap>it</p>"}, "b••k … it\n"),
        ({"a.xml": "<sp><speaker>A.</speaker><l>af‑<lb/>ter noone‑day</l><l>two</l></sp>"}, "after noone-day\ntwo\n"),
        ({"a.xml": "<l>a <choice>\n<orig>rhing</orig>\n<corr>thing</corr>\n</choice>.</l>"}, "a thing.\n"),
        ({"a.xml": "<!DOCTYPE p [<!ENTITY % a 'b'>]><p>C&aelig;sar&unknown; &amp;c</p>"}, "Cæsar &c\n"),
        ({"c-10.xhtml": "<p>ten</p>", "c-2.xhtml": "<p>two</p>", "t/imprint.xhtml": "<p>no</p>"}, "two\nten\n"),
        ({"a.USFM": "\\c 1\n\\v 1 ¶ It \\f + \\ft a note\\f*\\add was\\add* so.\n"}, "It was so.\n"),
        ({"a.csv": 'Book,Text\nOne,"a, b"\nTwo,\n'}, "a, b\n"),
        ({"Books.json": '["1 A"]', "1A.json": '{"chapters": [{"verses": [{"text": "a b"}]}]}'}, "a b\n"),
    ],
)
def test_only_the_authors_words_are_extracted(files, text):
    assert extract({name: data.encode() for name, data in files.items()}) == text


def test_tagged_words_become_pairs():
    words = '<w join="right" reg="will">wil</w><w join="left">be</w><w orig="VVel" reg="Well">Wel</w><pc>.</pc>'
    clauses = pairs.tagged(f"<sp><l>{words}</l><l><w>so</w></l></sp>".encode())
    assert pairs.encoded(clauses) == b"wilbe\twill be\nVVel\tWell\n.\t.\n\nso\tso\n\n"


def test_histnorm_is_prepared_as_it_is_scored():
    clauses = pairs.lower_cased(b"Vnd\tUnd\n,\t,\n15\t15\nlost\t\n\nist\tist\n")
    assert pairs.encoded(clauses) == b"vnd\tund\n00\t00\n\nist\tist\n\n"


def test_a_profile_is_installed_with_its_settings_and_notices_and_no_lessons(publish, tmp_path):
    (tmp_path / "profile.toml").write_text('format = 1\n[engine]\nnever_variant = ["xx"]\n')
    profile, target = blank_profile(tmp_path), tmp_path / "out/test"
    profile.set_count(Table.WORDS, ("dog",), 3)
    target.mkdir(parents=True)
    for stale in ("LICENCE-dropped.txt", Table.RULES.file_name):
        (target / stale).write_text("from an earlier build")
    source = publish("words", {"a.txt": "dog", "COPYING": "Keep this text."}, licence_file="COPYING")
    install(profile, target)
    install_notices(notices.notice_files("# Notice\n", {"words": source}, Clones(tmp_path / "public")), target)

    assert {path.name for path in target.iterdir()} == {"profile.toml", "words.tsv", "NOTICE.md", "LICENCE-words.txt"}
    assert (target / "LICENCE-words.txt").read_text() == "Keep this text."
    assert "| Its makers | CC0-1.0; see `LICENCE-words.txt` |" in (target / "NOTICE.md").read_text()
    assert Normaliser.load(target).pipeline.profile.settings.engine.never_variant == ("xx",)
