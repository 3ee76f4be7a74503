from hypothesis import given
from hypothesis import strategies as st

from vard.text.decisions import Decision
from vard.text.document import Document
from vard.text.tokens import TokenKind


def decided(text, **moderns):
    document = Document.from_text(text)
    for original, modern in moderns.items():
        start = text.index(original := original.replace("_", " "))
        document.decisions[start] = Decision(start, start + len(original), modern)
    return document


def test_numbers_and_signs_are_tokens_but_codes_are_not():
    document = Document.from_text("<P 23>Paid £1,200 & 4d... for wool")
    kinds = [TokenKind(kind).name[0] for kind in document.tokens.kinds]
    assert list(zip(document.tokens.forms(document.text), kinds, strict=True)) == [
        *(("Paid", "W"), ("£", "S"), ("1,200", "N"), ("&", "S"), ("4d", "W"), ("...", "P"), ("for", "W"), ("wool", "W"))
    ]


def test_modern_tokens_have_joins_and_splits_applied():
    document = decided("It shalbe my selfe, ouer-laid.", shalbe="shall be", my_selfe="myself", ouer="over", laid="lade")
    assert [(token.modern, document.text[token.start : token.end]) for token in document.modern_tokens()] == [
        *(("It", "It"), ("shall", "shalbe"), ("be", "shalbe"), ("myself", "my selfe")),
        *((",", ","), ("over-lade", "ouer-laid"), (".", ".")),
    ]


@given(st.text("ab '-,.&1\n", max_size=30), st.lists(st.integers(0, 30), max_size=6, unique=True))
def test_modern_tokens_spell_the_modern_text(text, cuts):
    document, cuts = Document.from_text(text), sorted(cut for cut in cuts if cut <= len(text))
    document.decisions = {start: Decision(start, end, "x y") for start, end in zip(cuts[::2], cuts[1::2], strict=False)}
    assert "".join(token.modern for token in document.modern_tokens()) == "".join(document.modern_text().split())
