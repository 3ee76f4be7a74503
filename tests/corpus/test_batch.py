import errno
import json
import os
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import vard
from vard.corpus import tally, workers
from vard.corpus.batch import Batch, Outcome, run_batch
from vard.engine.settings import Options
from vard.errors import CancelledError, VardError
from vard.files import files_in
from vard.formats import Format
from vard.outputs import receipts
from vard.profile.tables import Table

needs_links = pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege on Windows")


def written(result):
    return [file.name for file in result.files if file.outcome is Outcome.WRITTEN]


def test_the_output_mirrors_the_input_in_several_formats(pipeline, texts, out, contents):
    (texts / ".hidden.txt").write_text("haue")
    batch = Batch((texts,), out, (Format.VARD, Format.TEXT))
    result = run_batch(pipeline, batch)
    assert set(contents(out)) == {
        *("a.txt.xml", "a.txt", "b.xml", "b.xml.txt", "more/c.txt.xml", "more/c.txt"),
        *("vard-statistics.tsv", "vard-changes.tsv", "vard-batch.json"),
    }
    assert batch.output_of(result.files[0], Format.TEXT).read_text() == "I have love"
    assert len(list(files_in([out]))) == 6, "training on the output must not read the reports"


def test_subfolders_can_be_left_out(pipeline, texts, out):
    assert written(run_batch(pipeline, Batch((texts,), out, subfolders=False))) == ["a.txt", "b.xml"]


def test_several_inputs_keep_their_folder_names(pipeline, texts, out):
    inputs = (texts / "more", texts / "a.txt", texts / "a.txt")
    assert written(run_batch(pipeline, Batch(inputs, out))) == ["a.txt", "more/c.txt"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow only Unicode names")
def test_a_name_from_an_old_archive_need_not_be_utf8(pipeline, texts, out):
    (texts / os.fsdecode(b"caf\xe9.txt")).write_text("haue")
    assert len(written(run_batch(pipeline, Batch((texts,), out)))) == 4


def test_statistics_and_record(pipeline, texts, out):
    (texts / "=1+1.txt").write_text("I")
    run_batch(pipeline.with_options(Options(threshold=40)), Batch((texts,), out))
    assert (out / "vard-statistics.tsv").read_text().splitlines()[:3] == [
        "file\twords\tvariants\tchanges\terror\tencoding",
        "'=1+1.txt\t1\t0\t0\t\tutf-8",
        "a.txt\t3\t2\t2\t\tutf-8",
    ]
    record = json.loads((out / "vard-batch.json").read_bytes())
    assert (record["vard"], record["fingerprint"]) == (vard.__version__, pipeline.profile.fingerprint())
    assert (record["options"]["threshold"], record["corpus"]["words"]) == (40, 12)


@pytest.mark.parametrize("held", [0, 100])
def test_changes_by_frequency_are_exact_however_few_are_held(pipeline, texts, out, monkeypatch, held):
    monkeypatch.setattr(tally, "_MOST_PAIRS_HELD", held)
    (texts / "more/d.txt").write_text("loue")
    for _ in ("written", "up to date"):
        changes = run_batch(pipeline, Batch((texts,), out)).changes
        assert [(*change[:4], change.file.name, change.offset) for change in changes] == [
            ("loue", "love", 4, 3, "a.txt", 7),
            ("haue", "have", 3, 3, "a.txt", 2),
        ]


def test_a_second_run_does_only_what_is_missing_or_stale(pipeline, texts, out):
    batch, everything = Batch((texts,), out), ["a.txt", "b.xml", "more/c.txt"]
    (texts / "empty.txt").touch()
    run_batch(pipeline, replace(batch, formats=(Format.VARD, Format.TEXT)))
    assert written(run_batch(pipeline, replace(batch, formats=(Format.TEXT,)))) == []
    (texts / "empty.txt").unlink()
    (texts / "a.txt").write_text("I loue")
    (out / "b.xml").unlink()
    assert written(run_batch(pipeline, batch)) == ["a.txt", "b.xml"]
    (out / "b.xml").write_bytes(b"")
    assert written(run_batch(pipeline, batch)) == ["b.xml"]
    pipeline.knowledge.add(Table.VARIANTS, "vs", "us")
    assert written(run_batch(pipeline, batch)) == everything
    assert written(run_batch(pipeline.with_options(Options(threshold=50.0)), batch)) == []
    assert written(run_batch(pipeline.with_options(Options(threshold=60)), batch)) == everything


def test_an_annotated_report_is_kept_beside_the_new_one(pipeline, texts, out):
    run_batch(pipeline, Batch((texts,), out))
    (out / "vard-changes.tsv").write_text("my notes")
    assert "kept as vard-changes.kept-1.tsv" in run_batch(pipeline, Batch((texts,), out)).summary
    assert (out / "vard-changes.kept-1.tsv").read_text() == "my notes"


@pytest.mark.parametrize("name", ["a.txt.xml", "b.xml"])
def test_a_file_that_is_not_ours_is_kept(pipeline, texts, out, name):
    out.mkdir()
    (out / name).write_text("mine")
    (failure,) = run_batch(pipeline, Batch((texts,), out)).failures
    assert "vard did not write it" in failure
    assert (out / name).read_text() == "mine"
    assert not run_batch(pipeline, Batch((texts,), out, overwrite=True)).failures
    assert (out / name).read_text() != "mine"
    (out / name).write_text("mine")
    run_batch(pipeline, Batch((texts,), out))
    assert "mine" in [path.read_text() for path in out.glob(f"{name[0]}.*")], "put back, it is still not ours"


def test_damaged_receipts_cost_only_time(pipeline, texts, out):
    run_batch(pipeline, Batch((texts,), out))
    for receipt in out.glob(".vard-batch/receipts/*/*"):
        receipt.write_bytes(b"\xc1 damaged")
    result = run_batch(pipeline, Batch((texts,), out))
    assert len(written(result)) == 3
    assert not result.failures


def test_an_output_folder_inside_the_input_is_not_read(pipeline, texts):
    run_batch(pipeline, Batch((texts,), texts / "out"))
    assert len(run_batch(pipeline, Batch((texts,), texts / "out")).files) == 3


def test_no_output_replaces_an_input(pipeline, texts):
    with pytest.raises(VardError, match="choose another folder"):
        run_batch(pipeline, Batch((texts,), texts, overwrite=True))
    result = run_batch(pipeline, Batch((texts / "a.txt", texts / "b.xml"), texts, overwrite=True))
    assert written(result) == ["a.txt"]
    assert "would replace the input" in result.failures[0]
    assert (texts / "b.xml").read_text() == "<p>and I Haue</p>"


def test_two_inputs_never_share_an_output(pipeline, texts, out):
    (texts / "a.txt.xml").write_text("<p/>")
    result = run_batch(pipeline, Batch((texts,), out))
    assert written(result) == ["b.xml", "more/c.txt"]
    assert len(result.failures) == 2
    assert not (out / "a.txt.xml").exists()


def test_bad_files_are_reported_and_the_rest_finish(pipeline, texts, out):
    (texts / "bad.xml").write_text("<p><hi></p>")
    (texts / "scan.pdf").write_bytes(b"%PDF-1.4")
    result = run_batch(pipeline, Batch((texts, texts.parent / "missing.txt"), out))
    assert len(written(result)) == 3
    for name, failure in zip(["missing.txt", "bad.xml", "scan.pdf"], result.failures, strict=True):
        assert name in failure
    assert "PDF" in (out / "vard-statistics.tsv").read_text()


def test_a_file_beyond_a_limit_is_refused_and_the_rest_finish(pipeline, texts, out, monkeypatch):
    monkeypatch.setattr("vard.formats.decoding.LARGEST_FILE", 10_000)
    entities = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(9))
    (texts / "deep.xml").write_text("<p>" * 300 + "</p>" * 300)
    (texts / "entities.xml").write_text(f'<!DOCTYPE p [<!ENTITY e0 "haue">{entities}]><p>&e9;</p>')
    (texts / "large.txt").write_text("haue " * 3000)
    (texts / "word.txt").write_text("haue" * 100)
    result = run_batch(pipeline, Batch((texts,), out))
    assert written(result) == ["a.txt", "b.xml", "more/c.txt", "word.txt"]
    assert not any("a fault in vard" in failure for failure in result.failures)


@needs_links
def test_links_are_followed_but_not_in_circles(pipeline, texts, out, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "elsewhere/e.txt").write_text("haue")
    (texts / "linked").symlink_to(tmp_path / "elsewhere")
    (texts / "more/up").symlink_to(texts)
    (texts / "itself").symlink_to(texts / "itself")
    os.mkfifo(texts / "pipe")
    result = run_batch(pipeline, Batch((texts,), out))
    assert written(result) == ["a.txt", "b.xml", "linked/e.txt", "more/c.txt"]
    assert len(result.failures) == 3


def test_cancelling_keeps_what_is_finished(pipeline, texts, out):
    def cancel_after_one(doing, _done):
        if doing.startswith("1 of 3 files"):
            raise CancelledError

    with pytest.raises(CancelledError):
        run_batch(pipeline, Batch((texts,), out), cancel_after_one)
    assert not (out / "vard-batch.json").exists()
    assert len(written(run_batch(pipeline, Batch((texts,), out)))) == 2


def test_progress_tells_the_time_left(pipeline, texts, out, monkeypatch):
    clock, told = [0], []
    monkeypatch.setattr("vard.corpus.meter.monotonic", lambda: clock[0])

    def takes_ten_minutes(doing, done):
        told.append((doing, round(done, 2)))
        clock[0] += 600

    run_batch(pipeline, Batch((texts,), out), takes_ten_minutes)
    assert told[2:] == [
        ("1 of 3 files, about 13 minutes left", 0.43),
        ("2 of 3 files, about 6 minutes left", 0.77),
        ("3 of 3 files", 1),
    ]


@pytest.mark.parametrize("writes_that_fit", range(4))
def test_a_full_disk_stops_the_batch_and_a_later_one_finishes(pipeline, texts, out, monkeypatch, writes_that_fit):
    run_batch(pipeline, Batch((texts,), out))
    room, write = iter(range(writes_that_fit)), receipts.write_atomically

    def fill_up(path, data, **how):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")
        write(path, data, **how)

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(receipts, "write_atomically", fill_up)
        run_batch(pipeline.with_options(Options(threshold=100)), Batch((texts,), out))
    pipeline.knowledge.remove(Table.WORDS, "love")
    result = run_batch(pipeline, Batch((texts,), out))
    assert len(written(result)) == 3
    assert not result.failures


def test_one_folder_takes_one_batch_at_a_time(pipeline, texts, out):
    def start_another(_file):
        with pytest.raises(VardError, match="another batch"):
            run_batch(pipeline, Batch((texts,), out))

    assert not run_batch(pipeline, Batch((texts,), out), on_file=start_another).failures


def test_teaching_during_a_batch_does_not_change_it(pipeline, texts, out):
    result = run_batch(pipeline, Batch((texts,), out), on_file=lambda _: pipeline.knowledge.add(Table.WORDS, "haue"))
    assert [file.changes for file in result.files] == [2, 1, 3]


def test_a_tiny_batch_starts_no_process(pipeline, texts, out, monkeypatch):
    monkeypatch.setattr(workers, "_processes", None)
    assert not run_batch(pipeline, Batch((texts,), out, jobs=8)).failures


def test_the_api_gives_what_normalising_one_file_gives(texts, out):
    normaliser = vard.Normaliser.load()
    assert not normaliser.batch(str(texts), str(out), formats="vard,tsv", threshold=30).failures
    assert (out / "b.xml").read_text() == normaliser.normalise_file(Path(texts, "b.xml"), threshold=30).to_xml()
