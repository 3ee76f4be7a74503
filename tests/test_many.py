"""Tables through the Python interface."""

import pytest

from vard import Normaliser
from vard.errors import VardError

TEXTS = ["I haue sent the booke to", "morrow wee shall come vnto you", "", "  shee is sicke\n"]
TABLE = "no,text\n1,I haue sent the booke\n2,shee is verie sicke\n"


@pytest.fixture(scope="module")
def normaliser():
    return Normaliser.load()


def test_each_text_has_its_own_result(normaliser):
    results = normaliser.normalise_many(iter(TEXTS))
    assert [one.text for one in results] == [
        *("I have sent the book to", "morrow we shall come unto you", "", "  she is sick\n")
    ]
    for text, result in zip(TEXTS, results, strict=True):
        assert all(text[change.start : change.end] == change.original for change in result.changes)
        assert (result.document.text, result.to_format("text")) == (text, result.text)
    assert normaliser.normalise_many([]) == []


def test_missing_values_keep_their_places(normaliser):
    results = normaliser.normalise_many([None, "I haue", float("nan"), 1603, "nan"])
    assert [one.text for one in results] == ["", "I have", "", "1603", "nan"]


@pytest.mark.parametrize("texts", ["I haue", {"a": "I haue"}, [b"I haue"], [["I", "haue"]]])
def test_what_is_not_a_column_of_texts_is_refused(normaliser, texts):
    with pytest.raises(TypeError, match="must be a"):
        normaliser.normalise_many(texts)


def test_a_table_is_searched_and_rewritten_but_never_replaced(normaliser, tmp_path):
    (path := tmp_path / "a.csv").write_text(TABLE)
    result = normaliser.normalise_file(path, columns="text")
    assert result.to_format("unmarked").split()[-3:] == ["is", "very", "sick"]
    assert "booke" in repr(normaliser.search("book", path))
    with pytest.raises(VardError, match="this is the input"):
        result.save(path)
    assert path.read_text() == TABLE
