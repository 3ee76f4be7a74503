from itertools import pairwise

import pytest

from vard.corpus.sampling import SampleFolder, partitions
from vard.errors import VardError
from vard.files import files_in


@pytest.fixture
def corpus(tmp_path):
    folder = tmp_path / "corpus"
    folder.mkdir()
    for name in ("one", "two"):
        (folder / f"{name}.txt").write_text(f"I haue {name} loue, and I haue no more. " * 20)
    return folder


def test_partitions_cover_the_text_and_end_with_sentences(pipeline, corpus):
    document = pipeline.read(corpus / "one.txt")
    parts = partitions(document, 40)
    assert [index for part in parts for index in part] == list(range(180))
    assert {document.words.form(part[-1]) for part in parts} == {"more"}
    assert partitions(pipeline.document(""), 40) == []


def test_a_seed_repeats_a_draw(pipeline, corpus, tmp_path):
    draws = [SampleFolder(tmp_path / name).draw(pipeline, [corpus], 4, 18, seed=1).samples for name in "ab"]
    assert draws[0] == draws[1]
    assert [sample.words for sample in draws[0]] == [18] * 4


def test_samples_never_overlap_and_the_corpus_can_run_out(pipeline, corpus):
    folder = SampleFolder(corpus / "samples")
    folder.draw(pipeline, [corpus], 5, 18)
    assert len(folder.draw(pipeline, [corpus], 100, 18).samples) == 15
    ordered = sorted(folder.samples(), key=lambda sample: (sample.source, sample.start))
    assert all(one.end < other.start for one, other in pairwise(ordered) if one.source == other.source)
    assert len(list(files_in([folder.path]))) == 20
    with pytest.raises(VardError, match="not yet sampled"):
        folder.draw(pipeline, [corpus], 1, 18)


def test_samples_are_served_until_all_are_done(pipeline, corpus, out):
    samples = SampleFolder(out).draw(pipeline, [corpus], 3, 18).samples
    for sample in samples:
        assert SampleFolder(out).next() == sample
        assert pipeline.read(SampleFolder(out).file_of(sample)).text.endswith("no more.\n")
        SampleFolder(out).mark(sample.name)
    assert SampleFolder(out).next() is None
    SampleFolder(out).mark(samples[1].name, done=False)
    assert SampleFolder(out).next() == samples[1]
    assert [path.name for path in SampleFolder(out).done_files()] == ["sample-001.xml", "sample-003.xml"]


def test_a_sample_of_xml_keeps_its_words_whole(pipeline, tmp_path, out):
    source = tmp_path / "book.xml"
    source.write_text('<text><p>y<hi rend="sup">e</hi> lo<lb break="no"/>ue <del>gone</del> wor<gap/> end</p></text>')
    SampleFolder(out).draw(pipeline, [source], 1)
    words = pipeline.read(out / "sample-001.xml").words
    assert [form for form, kept in zip(words.forms, words.protected, strict=True) if not kept] == ["y^e", "loue", "end"]


def test_bad_files_are_reported_and_no_file_is_replaced(pipeline, corpus, out):
    (corpus / "scan.pdf").write_bytes(b"%PDF-1.4")
    out.mkdir()
    (out / "sample-001.xml").write_text("mine")
    drawn = SampleFolder(out).draw(pipeline, [corpus], 3)
    assert (len(drawn.samples), len(drawn.failures)) == (2, 1)
    assert (out / "sample-001.xml").read_text() == "mine"


def test_a_damaged_list_is_refused(out):
    out.mkdir()
    (out / "vard-samples.json").write_text("[{")
    with pytest.raises(VardError, match="damaged"):
        SampleFolder(out).next()
