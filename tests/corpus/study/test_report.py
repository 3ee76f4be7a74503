import csv

import lxml.html

from vard.corpus.study import texts as reading


def test_changes_variants_and_rates(tiny, write):
    write("I haue loue and zzqk")
    report = tiny.report(write("Haue us", "texts/b.txt").parent)
    assert [(one.original, one.modern, one.count, one.files) for one in report.changes] == [
        ("haue", "have", 2, 2),
        ("loue", "love", 1, 1),
    ]
    assert [(one.original, one.lines[0].left) for one in report.left] == [("zzqk", "I haue loue and ")]
    assert report.files == [("a.txt", 5, 2, 60, 60, 20), ("b.txt", 2, 1, 50, 50, 0)]


def test_a_batch_is_described_as_it_stands(tiny, texts, out):
    tiny.batch(texts, out)
    before, after = tiny.report(texts).changes, tiny.report(out, threshold=100).changes
    assert [(one.count, round(one.confidence)) for one in after] == [
        (one.count, round(one.confidence)) for one in before
    ]


def test_only_unsure_automatic_changes_are_doubtful(tiny, write):
    tags = '<normalised orig="us" auto="true">love</normalised> <normalised orig="and" auto="false">i</normalised>'
    report = tiny.report(write(f"<p>{tags}</p>", "a.xml"))
    assert [(one.original, one.confidence) for one in report.doubtful] == [("us", 0)]


def test_text_stays_text(tiny, write, tmp_path):
    path = write("=1+1 </td><script>x</script>\x0b\x01 haue @SUM(1)", "texts/=a&lt;b.txt")
    tiny.report(path, html=tmp_path / "r.html", csv=tmp_path / "csv")
    page = lxml.html.parse(tmp_path / "r.html").getroot()
    assert not page.xpath("//script | //*[@src or @href]")
    assert "</td><script>x</script>" in page.text_content()
    assert "=a&lt;b.txt" in page.findtext(".//h1")
    with (tmp_path / "csv/changes.csv").open(encoding="utf-8-sig") as file:
        (row,) = csv.DictReader(file)
    assert [row[name][:2] for name in ("file", "left", "right")] == ["'=", "'=", "'@"]


def test_empty_and_bad_files_do_not_stop_it(tiny, write, tmp_path):
    write("")
    report = tiny.report(write("%PDF-1", "texts/b.txt").parent, html=tmp_path / "r.html")
    assert [file.words for file in report.files] == [0]
    assert "PDF" in report.failures[0]


def test_workers_give_the_same_report(tiny, texts, monkeypatch):
    monkeypatch.setattr(reading, "_BYTES_WORTH_A_WORKER", 1)
    assert tiny.report(texts, jobs=2) == tiny.report(texts)
