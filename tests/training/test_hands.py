import random

from vard import Normaliser

WORDS = ["with", "him", "will", "this", "time", "king", "might", "find"]


def passage(hand, length, chance):
    """Pairs by a scribe whose hem is them, or by one who writes y for i and whose hem is him."""
    pairs = []
    for word in chance.choices(WORDS, k=length):
        pairs.append((word.replace("i", "y") if hand == "him" else word, word))
        if chance.random() < 0.2:
            # The nearest words are the same for both, so only the hand can tell.
            pairs += [("and", "and"), ("for", "for"), ("hem", hand), ("to", "to"), ("go", "go")]
    return pairs


def test_a_spelling_is_read_as_the_scribes_like_this_one_meant_it(tmp_path):
    chance, normaliser = random.Random(0), Normaliser.blank()
    pairs = [pair for hand in ("them", "him") * 6 for pair in passage(hand, 500, chance)]
    (tmp_path / "pairs.tsv").write_text("".join(f"{old}\t{new}\n" for old, new in pairs))
    normaliser.train(tmp_path / "pairs.tsv")
    for hand in ("them", "him"):
        text = " ".join(old for old, _ in passage(hand, 100, chance))
        assert {change.modern for change in normaliser.normalise(text).changes if change.original == "hem"} == {hand}
