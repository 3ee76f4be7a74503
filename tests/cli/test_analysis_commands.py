import json
from pathlib import Path

import pytest

from vard.corpus.study import index


@pytest.fixture(autouse=True)
def _files(vard, monkeypatch, tmp_path):
    monkeypatch.setattr(index, "cache_folder", lambda: tmp_path / "cache")
    Path("pairs.tsv").write_text("anie\tany\nhaue\thave\n")
    Path("other.tsv").write_text("loue\tlove\n")
    Path("a.txt").write_text("de vader kumpt " * 6 + "de uader kumpt")
    Path("groups.tsv").write_text("uader\tvader\n")


def test_rules(vard):
    assert "ie>y" in vard("rules pairs.tsv").out
    assert json.loads(vard("rules pairs.tsv --json").out)["edit distance"] == {"1": 1, "2": 1}
    assert json.loads(vard("rules pairs.tsv --rule ie>y@end --json").out)["letter before"] == {"n": 1}
    assert "log-likelihood" in vard("rules pairs.tsv --compare other.tsv").out
    assert vard("rules pairs.tsv --add ie>y@end --profile mine").status == 0
    assert "ie\ty\tend" in Path("mine/rules.tsv").read_text()


def test_regularise_then_search_and_report(vard):
    assert "uader\tvader\t1" in vard("regularise a.txt").out
    assert vard("regularise a.txt --groups groups.tsv --teach low -o out").status == 0
    assert vard("search vader a.txt --profile low --cqp").out == '[word="vader|uader"%c]\n'
    assert len(vard("search vader a.txt --profile low --csv").out.splitlines()) == 8
    assert "de uader kumpt" in vard("search vader a.txt --profile low").out
    assert "no spelling" in vard("search moder a.txt --profile low").err
    assert vard("report out --profile low --csv tables").status == 0
    assert "uader" in Path("vard-report.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("rules pairs.tsv --add ie>y", 2),
        ("rules pairs.tsv --rule ie", 2),
        ("rules pairs.tsv --rule q>z", 1),
        ("report missing", 1),
        ("report a.txt -o no/folder.html", 1),
        ("search love missing", 1),
        ("search love a.txt --confidence 101", 1),
        ("regularise a.txt --likeness 0", 1),
        ("regularise a.txt --groups groups.tsv", 2),
    ],
)
def test_bad_input_gets_one_line(vard, line, status):
    ran = vard(line)
    assert (ran.status, ran.out, len(ran.err.splitlines())) == (status, "", 1)
