"""An export folder in a batch."""

import pytest

from vard.corpus.batch import Batch, Outcome, run_batch
from vard.formats import Format
from vard.pipeline.pipeline import Pipeline
from vard.profile.profile import Profile

FORMATS = (Format.VARD, Format.TEI, Format.TEXT, Format.UNMARKED)
SOURCES = {
    "page.xml": "<PcGts><Page><TextRegion><TextEquiv><Unicode>{}</Unicode></TextEquiv></TextRegion></Page></PcGts>",
    "alto.xml": '<alto><Page><TextBlock><TextLine><String CONTENT="{}"/></TextLine></TextBlock></Page></alto>',
    "a.hocr": "<html><div class='ocr_page'><span class='ocr_line'>{}</span></div></html>",
    "a.html": "<!DOCTYPE html><p>{}<br>",
}


def export(folder, texts, kind="page.xml"):
    folder.mkdir(parents=True, exist_ok=True)
    for number, text in enumerate(texts, 9):
        (folder / f"{number}-{kind}").write_text(SOURCES[kind].format(text), encoding="utf-8")
    return folder


def test_pages_are_changed_as_their_whole_text_would_be(tmp_path, out):
    pipeline = Pipeline(Profile.new())
    texts = ["I haue receaued your lettre, and wyll sende vnto you the boke whiche ye desyre."] * 5
    texts += ["The sonne", "We can here them, and bee glad", "I doe"]
    result = run_batch(pipeline, Batch((export(tmp_path / "in", texts),), out, (Format.TEXT,)))
    pipeline.apply(whole := pipeline.document("\n\n".join(texts)))
    alone = [pipeline.document(text) for text in texts]
    for document in alone:
        pipeline.apply(document)
    written = [(out / f"{9 + number}-page.xml.txt").read_text().strip() for number in range(len(texts))]
    assert written == whole.modern_text().split("\n\n") != [document.modern_text() for document in alone]
    assert sum(file.changes for file in result.files) == len(whole.changes())


def test_a_word_broken_over_two_pages_is_shared_between_them(pipeline, tmp_path, out):
    run_batch(pipeline, Batch((export(tmp_path / "in", ["I ha¬", "ue loue"]),), out, FORMATS))
    assert [(out / f"{n}-page.xml.txt").read_text("utf-8") for n in (9, 10)] == ["I ha¬\n", "ve love\n"]


def test_images_and_lists_are_passed_over_and_a_damaged_page_stops_no_other(pipeline, tmp_path, out):
    pages = export(tmp_path / "in/page", ["I haue", "and loue", "<"])
    (tmp_path / "in/mets.xml").write_text("<mets>haue</mets>")
    (tmp_path / "in/9.jpg").write_bytes(b"\xff\xd8\xff")
    batch = Batch((pages.parent,), out)
    outcomes = {file.name: file.outcome for file in run_batch(pipeline, batch).files}
    assert outcomes == {f"page/{n}-page.xml": Outcome.WRITTEN if n < 11 else Outcome.FAILED for n in (9, 10, 11)}
    assert "2 up to date" in run_batch(pipeline, batch).summary
    export(pages, ["I haue", "and loue", "us"])
    assert "3 written" in run_batch(pipeline, batch).summary


@pytest.mark.parametrize("kind", SOURCES)
def test_corrections_outlast_a_rerun_and_reach_every_format(pipeline, tmp_path, out, kind, contents):
    batch = Batch((export(tmp_path / "in", ["I haue loue", "and loue"], kind),), out, FORMATS)
    first = run_batch(pipeline, batch).files[1]
    tagged = batch.output_of(first)
    tagged.write_text(tagged.read_text().replace(">love<", ">dove<"))
    for texts in (["I haue loue", "and loue"], ["I haue loue", "us"], ["and I haue loue", "us"]):
        export(tmp_path / "in", texts, kind)
        result = run_batch(pipeline, batch)
        assert not result.failures
        assert not any(file.notices for file in result.files)
        assert "I have dove" in batch.output_of(first, Format.UNMARKED).read_text()
        assert pipeline.read(batch.output_of(first, Format.TEI)).modern_text().endswith("I have dove")
    assert not contents(out, "*kept*")
