"""Batch, correct, batch again: whatever a person did to an output is carried forward, or kept beside it."""

import os
from dataclasses import replace

import pytest

from vard import Normaliser, VardError
from vard.cli import main
from vard.corpus.batch import Batch, Outcome, run_batch
from vard.engine.settings import Options
from vard.formats import Format
from vard.profile.tables import Table
from vard.text.decisions import Decision
from vard.text.regions import Foreign, Span

LETTER = "I haue sent vs the Councell and loue.\nAmor vincit omnia, and I haue loue for vs.\n"
ALL = (Format.VARD, Format.TEI, Format.TEXT)


@pytest.fixture
def source(tmp_path):
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts/a.txt").write_text(LETTER)
    return tmp_path / "texts/a.txt"


@pytest.fixture
def run(pipeline, source, out):
    def batch(formats=ALL, **how):
        result = run_batch(pipeline, Batch((source.parent,), out, formats, **how))
        assert not result.failures
        return result.files[0]

    return batch


def correct(pipeline, path, word, modern, format=Format.VARD, change=lambda document: None):
    document = pipeline.read(path)
    start = document.text.index(word)
    document.decisions[start] = Decision(start, start + len(word), modern)
    change(document)
    path.write_bytes(pipeline.write(document, format))


def retype(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def kept(folder):
    return sorted(path.name for path in folder.glob("*.kept-*"))


@pytest.mark.parametrize("overwrite", [False, True])
@pytest.mark.parametrize(("name", "format"), [("a.txt.xml", Format.VARD), ("a.txt.tei.xml", Format.TEI)])
def test_decisions_and_passages_reach_every_format_through_every_rerun(pipeline, run, out, name, format, overwrite):
    def mark(document):
        document.reviewed = [Span(0, LETTER.index("\n"))]
        document.foreign = [Foreign(LETTER.index("Amor"), LETTER.index(", and"), "Latin")]

    run()
    correct(pipeline, out / name, "Councell", "Counsel", format, mark)
    pipeline.knowledge.add(Table.VARIANTS, "vs", "us")
    for word in ("zeal", "zest"):
        pipeline.knowledge.add(Table.WORDS, word)
        assert run(overwrite=overwrite).notices == ()
        assert (out / "a.txt").read_text() == "I have sent vs the Counsel and love.\n" + (
            "Amor vincit omnia, and I have love for us.\n"
        )
        for tagged in map(pipeline.read, (out / "a.txt.xml", out / "a.txt.tei.xml")):
            assert [one.modern for one in tagged.in_order() if not one.auto] == ["Counsel"]
            assert (len(tagged.reviewed), [one.language for one in tagged.foreign]) == (1, ["Latin"])
    assert run(overwrite=overwrite).outcome is Outcome.UP_TO_DATE
    assert not kept(out)


def test_a_correction_reaches_its_siblings_though_nothing_else_changed(pipeline, run, out):
    run((Format.VARD,))
    correct(pipeline, out / "a.txt.xml", "Councell", "Counsel")
    assert run((Format.TEXT,)).outcome is Outcome.WRITTEN
    assert "Counsel" in (out / "a.txt").read_text()
    assert run((Format.TEXT,)).outcome is Outcome.UP_TO_DATE
    correct(pipeline, out / "a.txt.xml", "Councell", "Council")
    run()
    assert "Council" in (out / "a.txt").read_text()
    assert not kept(out)


def test_decisions_are_carried_when_the_receipts_have_gone(pipeline, run, out):
    run((Format.VARD,))
    correct(pipeline, out / "a.txt.xml", "Councell", "Counsel")
    for receipt in out.glob(".vard-batch/receipts/*/*"):
        receipt.unlink()
    run()
    assert "Counsel" in (out / "a.txt").read_text()


def test_an_edited_source_keeps_what_it_can_and_the_old_file_keeps_the_rest(pipeline, run, source, out):
    run()
    correct(pipeline, out / "a.txt.xml", "Councell", "Counsel")
    correct(pipeline, out / "a.txt.xml", "vincit", "vicit")
    source.write_text("Madam,\n" + LETTER)
    assert run().notices == ()
    corrected = (out / "a.txt.xml").read_bytes()
    source.write_text("Madam,\n" + LETTER.replace("vincit", "vinxit"))
    (notice,) = run((Format.VARD, Format.TEXT)).notices[-1:]
    assert "a.txt.kept-1.xml" in notice
    assert "“vincit” to “vicit”" in notice
    assert (out / "a.txt.kept-1.xml").read_bytes() == corrected
    assert (out / "a.txt").read_text().startswith("Madam,\nI have sent vs the Counsel")


def test_edits_in_a_text_editor_count_though_they_are_not_marked_manual(pipeline, run, out):
    run()
    retype(out / "a.txt.xml", ">love<", ">Love<")
    retype(out / "a.txt.xml", '<normalised orig="haue" auto="true">have</normalised>', "haue")
    for threshold in (50, 40):
        pipeline.options = Options(threshold=threshold)
        run()
        assert (out / "a.txt").read_text() == LETTER.replace("and loue", "and Love").replace("haue loue", "have love")


def test_two_formats_that_were_both_corrected_are_merged(pipeline, run, out):
    run()
    correct(pipeline, out / "a.txt.xml", "vincit", "vicit")
    run()
    correct(pipeline, out / "a.txt.xml", "vincit", "vinxit")
    correct(pipeline, out / "a.txt.xml", "Councell", "Council")
    correct(pipeline, out / "a.txt.tei.xml", "Councell", "Counsel", Format.TEI)
    os.utime(out / "a.txt.xml", (1e9, 1e9))
    (notice,) = run().notices
    assert "overrules “Councell” to “Council”" in notice
    assert all(word in (out / "a.txt").read_text() for word in ("Counsel", "vinxit"))
    assert kept(out) == ["a.txt.kept-1.xml"]


def test_a_decision_that_the_input_held_follows_the_input(pipeline, source, out):
    tagged = source.with_name("b.xml")
    tagged.write_text('<p><normalised orig="Councell" auto="false">Council</normalised> of vs</p>')
    batch = Batch((tagged,), out, (Format.VARD, Format.TEXT))
    run_batch(pipeline, batch)
    correct(pipeline, out / "b.xml", "vs", "US")
    retype(tagged, ">Council<", ">Counsel<")
    run_batch(pipeline, batch)
    assert (out / "b.xml.txt").read_text() == "Counsel of US\n"


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [("a.txt.xml", "omnia", "omnes"), ("a.txt.xml", "Amor", "<hi>Amor</hi>"), ("a.txt", "omnia", "omnes")],
)
def test_an_edit_that_is_no_decision_stays_until_there_is_news_and_is_then_kept(pipeline, run, out, name, old, new):
    run()
    retype(out / name, old, new)
    edited = (out / name).read_bytes()
    assert run().notices == (f"{name} has been edited, and is kept",)
    assert (out / name).read_bytes() == edited
    pipeline.knowledge.add(Table.VARIANTS, "vs", "us")
    assert "is kept as" in run().notices[0]
    assert [(out / copy).read_bytes() for copy in kept(out)] == [edited]
    assert "for us" in (out / "a.txt").read_text()


def test_xml_that_a_slip_has_broken_gives_up_its_decisions(pipeline, run, out):
    run()
    correct(pipeline, out / "a.txt.xml", "Councell", "Counsel")
    retype(out / "a.txt.xml", "omnia", "omnia & <hi>")
    assert "it is damaged" in run().notices[0]
    assert "Counsel" in (out / "a.txt").read_text()


@pytest.mark.parametrize("name", ["a.txt.xml", "a.txt.tei.xml", "a.txt", "vard-changes.tsv"])
@pytest.mark.parametrize("padding", [b"", b"\0" * 40])
def test_an_output_that_a_power_cut_left_short_is_written_again(run, out, name, padding):
    run()
    whole = (out / name).read_bytes()
    (out / name).write_bytes(whole[: len(whole) * 2 // 3] + padding)
    assert run().outcome is (Outcome.UP_TO_DATE if name.startswith("vard-") else Outcome.WRITTEN)
    assert (out / name).read_bytes() == whole
    assert not kept(out)


def test_overwriting_keeps_a_copy_of_a_strangers_file(pipeline, source, out):
    out.mkdir()
    (out / "a.txt.xml").write_text("<notes>mine</notes>")
    batch = Batch((source,), out)
    assert "vard did not write it" in run_batch(pipeline, batch).failures[0]
    assert not run_batch(pipeline, replace(batch, overwrite=True)).failures
    assert (out / "a.txt.kept-1.xml").read_text() == "<notes>mine</notes>"


def test_the_study_tools_and_training_take_each_text_once(pipeline, run, source, out):
    run((*ALL, Format.TSV, Format.UNMARKED))
    correct(pipeline, out / "a.txt.tei.xml", "Councell", "Counsel", Format.TEI)
    normaliser = Normaliser(pipeline.profile)
    for corpus in ([out], list(out.glob("a.*")), [source.parent, out]):
        assert [(one.spelling, one.count) for one in normaliser.search("love", *corpus).spellings] == [("loue", 2)]
        (file,) = normaliser.report(*corpus).files
        assert file.file.endswith("a.txt.tei.xml")
    assert [(one.name, one.confirmed) for one in normaliser.train(out).sources] == [("a.txt.tei.xml", 1)]
    with pytest.raises(VardError, match="in modern spelling"):
        normaliser.search("love", out / "a.txt")


class TestOneFile:
    @pytest.fixture
    def normalise(self, pipeline, tmp_path):
        pipeline.profile.save(tmp_path / "profile")
        return lambda *arguments: main(["normalise", *map(str, arguments), "--profile", str(tmp_path / "profile")])

    def test_decisions_outlast_the_command_and_the_library(self, pipeline, normalise, source, tmp_path):
        output = tmp_path / "letter.xml"
        normalise(source, "-o", output)
        correct(pipeline, output, "Councell", "Counsel")
        assert normalise(output, "-o", output) == normalise(source, "-o", output, "--format", "tei") == 0
        assert Normaliser(pipeline.profile).normalise_file(source, threshold=100).save(output) == []
        assert [one.modern for one in pipeline.read(output).in_order()] == ["Counsel"]
        assert not kept(tmp_path)

    def test_a_file_is_kept_when_what_replaces_it_cannot_hold_its_decisions(
        self, pipeline, normalise, source, tmp_path
    ):
        output, other = tmp_path / "letter.xml", tmp_path / "other.txt"
        other.write_text("Of the Councell of Trent, wherein many thinges were decreed and some few done.")
        for arguments in ((source, "--format", "text"), (other,)):
            normalise(source, "-o", output)
            correct(pipeline, output, "Councell", f"Counsel{len(arguments)}")
            corrected = output.read_bytes()
            normalise(*arguments, "-o", output)
            assert (tmp_path / kept(tmp_path)[-1]).read_bytes() == corrected

    def test_its_own_untouched_output_is_simply_replaced(self, normalise, source, tmp_path):
        for options in (["--format", "text"], ["--format", "text", "--threshold", "100"], ["--tokens"], []):
            assert normalise(source, "-o", tmp_path / "result", *options) == 0
        assert not kept(tmp_path)

    @pytest.mark.parametrize(
        "options", [["--format", "text"], ["--format", "unmarked"], ["--format", "tsv"], ["--tokens"]]
    )
    def test_the_source_is_never_destroyed(self, normalise, source, tmp_path, options, capsys):
        os.link(source, tmp_path / "alias.txt")
        for name in (source, tmp_path / "alias.txt", source.parent / ".." / "texts" / "a.txt"):
            assert normalise(source, "-o", name, *options) == 1
        assert "could not give it back" in capsys.readouterr().err
        assert source.read_text() == LETTER

    def test_nor_by_the_other_ways_of_writing(self, pipeline, normalise, source):
        packed = source.with_name("a.rtf")
        packed.write_text(r"{\rtf1\ansi I \b haue\b0\par}")
        assert normalise(packed, "-o", packed) == main(["report", str(source), "-o", str(source)]) == 1
        with pytest.raises(VardError, match="give it back"):
            Normaliser(pipeline.profile).normalise_file(source).save(source, "text")
        assert normalise(source, "-o", source) == 0
        assert main(["restore", str(source), "-o", str(source)]) == 1
        assert pipeline.read(source).text == LETTER
