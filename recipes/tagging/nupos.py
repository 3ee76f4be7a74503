"""How NUPOS tags, and the Penn tags of the treebanks, relate to universal parts of speech."""

from functools import cache

import regex

POSSESSIVE = "pos"  # our own tag for 's, which NUPOS does not part from its noun

# The first row that matches a tag and a word gives what it may be, the usual choice first.
_CHOICES = [
    (POSSESSIVE, ".*", "PART"),
    ("xx", "not|n't", "PART"),
    ("pc-acp", "there", "PRON"),
    ("pc-acp", ".*", "PART"),
    ("av-j|[acp]-acp", "like|unlike|near|nigh", "ADP ADV SCONJ"),
    ("c-acp|cs|p-acp|pp", "as|than", "SCONJ ADP"),
    ("c-acp", "for", "SCONJ ADP"),
    ("a-acp", "there|as|but|since|before|after|above|below|beneath|besides?|within|without|behind", "ADV"),
    ("a-acp|av", "up|out|off|down|on|in|over|through|about|by|to|for|upon|at|from|with|along", "ADV ADP"),
    ("av|av-d|d|dx|av-dx", "either|neither|both", "DET CCONJ ADV"),
    ("av|av-an|n1|n1-an", "to-?(?:day|morrow|night)|yesterday", "NOUN"),
    ("d|dx|pi|pix", "none|nothing|[an]ought|naught|(?:some|any|every)(?:thing|body|one)|somewhat", "PRON"),
    ("n1", "nothing|(?:some|any|every)(?:thing|body|one)", "PRON"),
    ("d|dc|ds", "such|much|many|more|moe?|most|few|fewer|less|least|same|own|enough|several|sundry|divers", "ADJ"),
    ("j-jn|n-jn|d", "another", "DET"),
    ("d|dx", "this|that|these|those", "DET PRON"),
    ("d|dx|dt|dg", ".*", "DET"),
    ("dc|ds", ".*", "ADJ"),
    (".-crq", "wh(?:at|ich)\\w*", "PRON DET"),
    (".-crq", "who\\w*", "PRON"),
    (".-crq", "whether", "SCONJ"),
    (".-crq", ".*", "ADV"),
    ("cst", ".*", "SCONJ PRON"),
    ("cs|c-acp", ".*", "SCONJ"),
    ("cc.*", ".*", "CCONJ"),
    ("p-acp|pp.*", ".*", "ADP"),
    ("a.*|xx", ".*", "ADV"),
    ("crd", ".*", "NUM"),
    ("ord", ".*", "ADJ ADV"),
    ("pi", "one", "PRON NOUN NUM"),
    ("pi2", "ones", "NOUN"),
    ("p.*", ".*", "PRON"),
    ("j-vv[gn]", ".*", "ADJ VERB"),
    ("j.*", ".*", "ADJ"),
    ("njp", ".*", "PROPN ADJ"),
    ("np-.*", ".*", "NOUN PROPN"),
    ("nj?p.*", ".*", "PROPN"),
    ("n-jn", ".*", "NOUN ADJ"),
    ("n.*", ".*", "NOUN"),
    ("uh.*", ".*", "INTJ"),
    ("vm.*", ".*", "AUX"),
    ("v[bdh].*", ".*", "AUX VERB"),
    ("v.*", ".*", "VERB"),
    ("fw.*|zz|sy", ".*", "X"),
    (".*", ".*", "PUNCT"),
]

# For a word of a treebank that has no fitting tag in the lexicon.
FROM_PENN = {
    "NN": "n1",
    "NNS": "n2",
    "NNP": "np1",
    "NNPS": "np2",
    "JJ": "j",
    "JJR": "jc",
    "JJS": "js",
    "CD": "crd",
    "VB": "vvi",
    "VBP": "vvb",
    "VBZ": "vvz",
    "VBD": "vvd",
    "VBN": "vvn",
    "VBG": "vvg",
    "MD": "vmb",
    "RB": "av-j",
    "UH": "uh",
    "POS": POSSESSIVE,
}


@cache
def _rows_for(tag: str) -> list[tuple[regex.Pattern[str], tuple[str, ...]]]:
    return [(regex.compile(words), tuple(upos.split())) for tags, words, upos in _CHOICES if regex.fullmatch(tags, tag)]


@cache
def choices(tag: str, word: str) -> tuple[str, ...]:
    return next(upos for words, upos in _rows_for(tag) if words.fullmatch(word.lower()))


@cache
def parts_of(tag: str) -> tuple[str, ...]:
    """The tags of a token's words, with the possessive ending and *not* as words of their own."""
    parts: list[str] = []
    for part in tag.split("|"):
        if (bare := regex.sub(r"(?<=^(?:np-)?n|^nj?p)g(?=[12])|(?<=^pi|^d)g$", "", part)) != part:
            parts += [bare.replace("n1-j", "n-j").replace("njp1", "njp"), POSSESSIVE]
        else:
            parts += [part[:-1], "xx"] if regex.fullmatch(r"v\w+x", part) else [part]
    return tuple(parts)


@cache
def as_in_treebanks(form: str, lemma: str, upos: str, tag: str) -> str:
    """NUPOS takes a derived word back to its root, as *writings* to *write*. The treebanks undo only inflections."""
    key = form.lower()
    if not lemma:
        return lemma
    if upos == "NOUN" and (gerund := regex.fullmatch(r"(.+)[iy]nge?s?", key)) and regex.search("v.g", tag):
        return f"{gerund[1]}ing"
    is_derived = (
        (upos == "ADJ" and tag in ("j-vvg", "j-vvn"))
        or (upos == "ADV" and key.endswith("ly"))
        or (tag == "n1" and key.endswith("er") and key in (f"{lemma}r", f"{lemma}er"))
    )
    return key if is_derived else lemma


def possessive_of(tag: str) -> str:
    return regex.sub(r"(?<=^(?:np-)?n|^nj?p)(?=[12])", "g", tag.replace("n-j", "n1-j"))
