import os
import re

import pytest

from vard import VardError
from vard.corpus.study import index
from vard.corpus.study.search import Search, Spelling
from vard.profile.tables import Table


def counts(found):
    return {one.spelling: one.count for one in found.spellings}


def test_spellings_counts_and_lines(english, write):
    found = english.search("Heaven", write("The Heauen is high, and heauen is farre. O heaven, the hauen of rest."))
    assert counts(found) == {"heauen": 2, "heaven": 1}
    assert found.spellings[0].lines[0][:4] == ("a.txt", 4, "The ", "Heauen")


def test_phrases_splits_and_joins(english, write):
    path = write("It shalbe done to morrow, and it shal bee well. So it shall. Be still.")
    assert counts(english.search("shall be", path)) == {"shalbe": 1, "shal bee": 1}
    assert counts(english.search("it shall be done", path)) == {"it shalbe done": 1}
    assert counts(english.search("tomorrow", path)) == {"to morrow": 1}


def test_a_persons_decision_is_followed(tiny, write):
    path = write('<p><normalised orig="loue" auto="false">loaf</normalised> and loue</p>', "a.xml")
    assert [one.lines[0].offset for word in ("loaf", "love") for one in tiny.search(word, path).spellings] == [0, 9]


def test_patterns():
    spellings = [
        Spelling("thee", 9, 1, 99, 9),
        Spelling("th[e]e", 1, 1, 50, 1),
        Spelling("the e", 1),
        Spelling("the", 1, 1, 3, 99),
    ]
    found = Search("thee", spellings, 0, [])
    assert re.findall(found.regex(), "Thee, the theeves, th[e]e the\ne") == ["Thee", "th[e]e", "the\ne"]
    assert found.cqp() == r'([word="thee|th\[e\]e"%c]) | ([word="the"%c] [word="e"%c])'


def test_a_repeated_search_reads_nothing_again_and_leaves_the_corpus_alone(tiny, texts, contents, monkeypatch):
    before, first = contents(texts), tiny.search("love", texts)
    monkeypatch.delattr(index, "postings_of")
    assert tiny.search("love", texts) == first
    assert counts(first) == {"loue": 3}
    assert contents(texts) == before


def test_the_index_is_never_stale(tiny, write):
    path = write("loue loue")
    assert counts(tiny.search("love", path.parent)) == {"loue": 2}
    times = path.stat()
    write("loue haue")
    os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))
    other = write("love qqq", "texts/b.txt")
    assert counts(tiny.search("love", path.parent)) == {"loue": 1, "love": 1}
    path.unlink()
    assert counts(tiny.search("love", other.parent)) == {"love": 1}
    tiny.pipeline.knowledge.add(Table.VARIANTS, "qqq", "love")
    assert counts(tiny.search("love", other.parent)) == {"love": 1, "qqq": 1}


def test_a_damaged_index_is_removed(tiny, texts, cache):
    tiny.search("love", texts)
    next(cache.glob("*.sqlite")).write_bytes(b"damaged" * 999)
    with pytest.raises(VardError, match="search again"):
        tiny.search("love", texts)
    assert tiny.search("love", texts).spellings


def test_search_works_with_nowhere_to_keep_an_index(tiny, texts, cache):
    cache.write_text("in the way")
    assert tiny.search("love", texts).spellings


def test_an_empty_file_and_an_empty_query(tiny, write):
    assert tiny.search("love", write("")).spellings == []
    with pytest.raises(VardError, match="give a modern word"):
        tiny.search("?!", write(""))
