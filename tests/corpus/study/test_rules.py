import pytest

from vard import VardError
from vard.corpus.study.rules import parse_rule
from vard.engine.fscore.rules import Position, Rule

PAIRS = "anie\tany\nanie\tany\ncitie\tcity\ndieing\tdying\nhaue\thave\nthe\tthe\n"


def test_the_rules_of_table_4_11(tiny, write):
    rules = tiny.rules(write("clapd\tclipped\n", "a.tsv")).rules
    assert [(rule.name, *rule.positions, *rule.before, *rule.after) for rule in rules] == [
        (">e", "penultimate", "p", "d"),
        ("a>i", "middle", "l", "p"),
        ("p>pp", "penultimate", "a", "d"),
    ]


def test_neighbouring_edits_are_merged_and_counted(tiny, write):
    analysis = tiny.rules(write(PAIRS, "a.tsv"))
    assert [(rule.name, rule.count, rule.share) for rule in analysis.rules] == [("ie>y", 4, 80), ("u>v", 1, 20)]
    assert analysis.by_type == {"substitution": 5}
    assert analysis.by_distance == {"1": 1, "2": 4}
    assert analysis.by_position["end"] == 3
    at_end = analysis.narrowed(parse_rule("IE>Y@end"))
    assert at_end.pairs == {("anie", "any"): 2, ("citie", "city"): 1}
    assert at_end.before == {"n": 2, "t": 1}
    assert analysis.lines["haue", "have"][0].word == "haue"


def test_counting_by_type(tiny, write):
    assert tiny.rules(write(PAIRS, "a.tsv"), by_type=True).rules[0].count == 3


def test_a_batch_can_be_analysed_and_compared(tiny, texts, out, write):
    tiny.batch(texts, out)
    first = tiny.rules(out).compare(tiny.rules(write(PAIRS, "a.tsv")))[0]
    assert (first.name, first.count, first.other_count) == ("ie>y", 0, 4)


def test_an_added_rule_is_used(tiny):
    tiny.add_rules("xx>v@penultimate")
    assert Rule("xx", "v", Position.PENULTIMATE) in tiny.explain("haxxe", "have").rules


@pytest.mark.parametrize("rule", ["ie", "a>a", "a>b>c", "a>b@top", "_>"])
def test_a_bad_rule_is_refused(tiny, rule):
    with pytest.raises(VardError):
        tiny.add_rules(rule)


def test_unnormalised_text_is_refused(tiny, texts):
    with pytest.raises(VardError, match="no word is normalised"):
        tiny.rules(texts)


def test_real_rules_resemble_the_thesis(tiny, corpora):
    rules = tiny.rules(corpora / "english/train/bacon-essays-1625.tsv.gz").rules
    assert (rules[0].name, rules[0].top_position) == ("e>", "end")
    assert {"u>v", "v>u", "ll>l", "ie>y"} <= {rule.name for rule in rules[:10]}
