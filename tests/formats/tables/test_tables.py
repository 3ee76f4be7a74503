"""CSV, TSV and JSON lines."""

import csv
import io
import json
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vard.errors import VardError
from vard.formats.tables.columns import ColumnError

FIRST, SECOND = "I haue sent the booke", "shee is sicke, and lieth still"
TABLE = f'id,writer,text,place\n1,Adam Browne,{FIRST},Deale\n2,Joan Greene,"{SECOND}",Rye\n'


def unmarked(desk, text, name="a.csv", **settings):
    return desk.write(desk.decide(desk.read(text, name, **settings), "haue", "have"), "unmarked")


def test_the_column_of_running_text_is_read_and_gains_a_neighbour(desk):
    document = desk.read(TABLE, "a.csv")
    assert document.text == f"{FIRST}\n\n{SECOND}"
    assert document.notices == ["read the column “text” as the text"]
    assert unmarked(desk, TABLE) == (
        "id,writer,text,text_normalised,place\n"
        f"1,Adam Browne,{FIRST},I have sent the booke,Deale\n"
        f'2,Joan Greene,"{SECOND}","{SECOND}",Rye\n'
    )


@pytest.mark.parametrize(
    "text",
    [
        f"Letters of 1601\n\nno;Letter;paid\r\n1;{FIRST};1,5\r\n;;\r\n2;{SECOND};2,5\r\n",
        f'sep=|\n"no"|"Letter"\n1|"{FIRST}"\n2|{SECOND}',
        f'Letters,,\nSource:,record office,\nwriter,Letter,place\nAdam,{FIRST},\nEve,,Rye\nJoan,"{SECOND}",Rye\n',
        f'Kept at,Maidstone\n,\nwriter,Letter\nAdam,{FIRST}\nJoan,"{SECOND}"\n',
        f',writer,Letter\r0,Adam,{FIRST}\r1,Joan,"{SECOND}"\r',
        f'no, Letter\n1, {FIRST}\n2, "{SECOND}"\n',
        f"Letter\n{FIRST}\n{SECOND}\n",
        f"no\tLetter\n1\t{FIRST}\n2\t{SECOND}\n".encode("utf-16"),
    ],
)
@pytest.mark.parametrize("columns", [(), ("letter",)])
def test_tables_as_they_are_saved_and_typed(desk, text, columns):
    assert desk.read(text, "a.csv", columns=columns).text == f"{FIRST}\n\n{SECOND}"
    again = desk.read(written := unmarked(desk, text, columns=columns), "a.csv")
    assert (again.source.names, desk.pairs(again)) == (("Letter",), [("haue", "have")])
    assert desk.write(again, "unmarked") == written


@pytest.mark.parametrize("columns", [(), ("2",)])
def test_a_table_without_headings_loses_no_row(desk, columns):
    assert unmarked(desk, f"1,{FIRST}\n2,so it is\n", columns=columns) == (
        f"1,{FIRST},I have sent the booke\n2,so it is,so it is\n"
    )


def test_excel_can_read_the_accents_that_it_saved(desk):
    text = f"writer,text\nRenée,{FIRST}\n"
    marks = [unmarked(desk, text.encode(codec)).startswith("\ufeff") for codec in ("utf-8", "utf-8-sig", "cp1252")]
    assert marks == [False, True, True]


def test_several_columns(desk):
    text = f"Text,no,answer\n{FIRST},1,we thanke you for it\n"
    with pytest.raises(ColumnError, match=r"several columns.*“Text”, “no”, “answer”") as refusal:
        desk.read(text, "a.csv")
    assert pickle.loads(pickle.dumps(refusal.value)).columns[2] == ("answer", "we thanke you for it", True)
    assert unmarked(desk, text, columns=("answer", "text")).startswith("Text,Text_normalised,no,answer,answer_norm")


@pytest.mark.parametrize(
    ("name", "text", "columns", "cause"),
    [
        ("a.csv", TABLE, ("txet",), "no column called “txet”.*“writer”, “text”"),
        ("a.csv", "id,writer\n1,Adam Browne\n", (), "no column holds running text"),
        ("a.csv", f"id,text\n1,{FIRST}\n2,{SECOND}\n", (), "line 3: this row has 3 cells under 2 headings"),
        ("a.csv", f'id,text\n1,"{FIRST}\n2,so\n', (), "line 2: a quotation mark"),
        ("a.csv", ",,\n", (), "empty"),
        ("a.jsonl", '{"text": "so"}\n{"text": "s', (), "line 2: each line must be one JSON object"),
        ("a.jsonl", '{"a":' * 100_000, (), "line 1"),
    ],
    ids=range(7),
)
def test_refusals(desk, name, text, columns, cause):
    with pytest.raises(VardError, match=cause):
        desk.read(text, name, columns=columns)


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [
        (TABLE, "id", "only numbers"),
        (TABLE, "id", "seems to be in “text”"),
        ("id,text\n", "text", "no text under"),
        ("id,text\n1,{I haue it}\n", "text", "in brackets"),
    ],
)
def test_a_column_without_words_says_why(desk, text, column, cause):
    assert cause in " ".join(desk.read(text, "a.csv", columns=(column,)).notices)


@pytest.mark.parametrize("opening", ["=", "+", "-", "@", " =", "\t="])
def test_an_added_cell_is_no_formula(desk, opening):
    written = unmarked(desk, f'id,text\n1,"{opening}I haue sent it"\n')
    assert list(csv.reader(io.StringIO(written)))[1][1:] == [f"{opening}I haue sent it", f"'{opening}I have sent it"]


def test_a_quoted_tsv_cell_may_hold_a_tab_or_a_line_end(desk, labelled):
    text = 'id\ttext\n1\t"I haue\tsent ""it""\nto you"\n2\t"Come," quoth he\n'
    assert desk.read(text.replace('"Come," ', ""), "a.tsv").text == 'I haue\tsent "it"\nto you\n\nquoth he'
    with pytest.raises(VardError, match="line 2: a quotation mark"):
        desk.read(text.replace("haue\t", "haue "), "a.tsv")
    pairs = labelled("b.tsv", 'haue\thave\t"a\tb\nvn\tun"\nvp\tup\t\n')
    assert desk.pairs(pairs) == [("haue", "have"), ("vp", "up")]


def test_a_quotation_mark_in_a_tsv_may_be_just_that(desk, labelled):
    assert desk.read('id\ttext\n1\t"Come in," quoth he\n', "a.tsv").text == '"Come in," quoth he'
    assert labelled("a.tsv", '"\t“\nvp\tup\n"\t”\n').text == '" vp "\n'


def test_a_bracket_left_open_hides_nothing_in_the_next_row(desk):
    document = desk.read("id,text\n1,it was sent [torn\n2,and I haue it] still\n", "a.csv")
    assert "haue" in desk.words(document)


def test_a_column_of_tokens_is_running_text(desk):
    document = desk.read("n,word,tag\n1,I,PRON\n2,haue,VERB\n3,.,PUNCT\n", "a.csv", columns=("word",))
    assert document.text == "I haue."


def test_normalised_cells_are_decisions_and_are_kept(desk, labelled):
    text = 'text,text_normalised\nye man shalbe by him selfe,"the man shall be, by himself"\nI haue it too,\n'
    document = labelled("a.csv", text)
    assert desk.pairs(document) == [("ye", "the"), ("shalbe", "shall be"), ("him selfe", "himself")]
    assert desk.stretches(document, document.reviewed) == ["ye man shalbe by him selfe"]
    assert unmarked(desk, text) == text[:-1] + "I have it too\n"
    assert "ye man" not in desk.write(desk.decide(document, "ye", "that"), "unmarked").split(",", 2)[2]


def test_training_tells_pairs_from_texts(desk, labelled):
    assert labelled("a.csv", f"from,to,text\nAdam,Joan,{FIRST}\n").text == FIRST
    assert desk.pairs(labelled("a.csv", "from,to,note\nhaue,have,as it is in the first letter\n")) == [("haue", "have")]


def test_another_name_is_a_table_only_with_the_column(desk):
    assert desk.read(TABLE, "a.txt").text == TABLE
    assert desk.read(FIRST, "a.txt", columns=("text",)).text == FIRST
    assert desk.read(TABLE, "a.txt", columns=("text",)).text.startswith(FIRST)


def test_json_lines_keep_all_but_the_new_member(desk):
    text = '{"n":1.10,"a":{"text":"I haue\\nit \\u00e9"},"z":[1]}\r\n\n{"a": {"text": null}}\n{"n": 2}'
    assert unmarked(desk, text, "a.jsonl") == (
        '{"n":1.10,"a":{"text":"I haue\\nit \\u00e9","text_normalised":"I have\\nit \\u00e9"},"z":[1]}\r\n\n'
        '{"a": {"text": null, "text_normalised": null}}\n{"n": 2}'
    )
    assert desk.read(text, "standard input").text == "I haue\nit é"


PIECES = ["haue", "to", " ", " ", ",", ";", '"', "\n", "\r\n", "\t", "é", "\u2028", "<b>", "&", "[", "]", "\\", "|"]
CELLS = st.lists(st.sampled_from(PIECES), max_size=6).map("".join)


@given(st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=5), st.sampled_from([",", ";", "\t", "json"]))
def test_any_table_comes_back_and_its_tagged_text_reopens(desk, cells, kind):
    rows = [["id", "text", "note"], *([str(n), f"so {text}", f"a{note}b"] for n, (text, note) in enumerate(cells))]
    if kind == "json":
        name, text = "a.jsonl", "\n".join(json.dumps(dict(zip(rows[0], row, strict=True))) for row in rows[1:])
    else:
        csv.writer(out := io.StringIO(), delimiter=kind).writerows(rows)
        name, text = "a.csv", out.getvalue()
    document = desk.decide(desk.read(text, name, columns=("text",)), "so", "lo")
    written = desk.write(document, "unmarked")
    if kind == "json":
        found = [list(json.loads(line).values()) for line in written.split("\n")]
    else:
        found = list(csv.reader(io.StringIO(written, newline=""), delimiter=kind))[1:]
    assert found == [[n, old, "l" + old[1:] if n == "0" else old, note] for n, old, note in rows[1:]]
    for format in ("vard", "tei"):
        again = desk.read(tagged := desk.write(document, format), name, columns=("text",))
        assert (again.text, desk.pairs(again)) == (document.text, [("so", "lo")])
        assert desk.restore(tagged) == document.text
