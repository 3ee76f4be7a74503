"""Simulated handwriting.

No training work is a manuscript, and few are older than 1580. These habits, which are commonplaces of Tudor
spelling, respell training text so that the model meets them before a user's letters do.
"""

from dataclasses import replace
from random import Random

import regex

from benchmarks.bundled.lists import listed_spellings
from vard.text.labelled import JOINED, UNCONFIRMED, LabelledText
from vard.text.spelling import written_like
from vard.text.words import Gap

_C, _V = "[bcdfgklmnprstvwz]", "[aeiouy]"
# A pattern in the modern word, what a scribe may write for it, and how likely that is for an average scribe.
_HABITS = [
    (rf"(?<={_C}{_V})([bdglmnprt])'?s$", r"\1\1es \1\1es \1\1ys \1\1is", 0.3),
    (rf"(?<={_C})r([eiu])(?={_C})", r"\1r", 0.03),
    (rf"(?<={_C})([eiu])r(?={_C}|$)", r"r\1", 0.025),
    (rf"(?<=\w{_C}|ch|th)(?=[bfmw]\w\w)", "e", 0.07),
    (rf"(?<={_C})i(?=[sc]h|{_C}{_C})", "u e", 0.04),
    (rf"(?<={_V}{_C}){_C}(?={_C})|(?<={_C})[dt]$", "-", 0.03),
    (rf"(?<={_C})[aeiou](?={_C})", "a e i o u y", 0.015),
    (r"(?<=\w\w[^s'])'?s'?$|(?<=\w\w)e'?s$", "es es es ys is ez", 0.5),
    (r"(?<=\w\w)ies$", "yes is ys eis ees", 0.4),
    (r"'(?=s$)|(?<=s)'$", "-", 0.95),
    (r"(?<=\w\w)eth$", "yth ith ythe ithe ethe", 0.45),
    (r"(?<=\w\w\w)est$", "yst ist este", 0.25),
    (r"(?<=\w\w\w)ed$", "yd id yd d de ede ide yde", 0.3),
    (r"(?<=\w\w(?:[pk]|ss|sh|ch))ed$", "t te", 0.15),
    (r"(?<=\w\w\w)er(?=s?$)", "ar yr ir ur re or ere our", 0.17),
    (r"(?<=\w\w\w)ou?r(?=s?$)", "or er ar ur owr oure", 0.35),
    (r"(?<=\w\w\w)[eo]n$", "yn in on en yne", 0.17),
    (rf"(?<=\w{_C})le$", "ell yll ill ull el ul il", 0.3),
    (r"(?<=\w\w\w)[ae]l$", "all ell yll ill alle", 0.55),
    (r"ful$", "full fulle ffull", 0.6),
    (r"(?<=\w\w)ness$", "nes nesse nys nis", 0.7),
    (r"(?<=\w\w)ous$", "ouse us ows eus ose ius", 0.3),
    (r"(?<=\w\w)ure(?=s?$)", "ur er our or ewre uer", 0.35),
    (r"(?<=\w\w)ment(?=s?$)", "m^t mt m^te mēt", 0.07),
    (r"(?<=\w\w)(?:t|ss?)ion", "cion cyon con tyon cōn cioun sion syon", 0.55),
    (r"(?<=\w\w)ti(?=[ae]|ou)", "ci cy", 0.45),
    (r"(?<=\w\w)ing(?=s?$)", "yng ynge inge eng ing enge", 0.6),
    (rf"(?<=\w{_C}|th)ly$", "lie lye ely elie elye le ley li", 0.45),
    (r"(?<=\w[^aeiou])y$", "ie ye e ey i ee", 0.45),
    (r"a(?=n[cdtgs])", "au au aw", 0.25),
    (r"(?<=\w)e(?=n(?:ce|t))", "a au", 0.05),
    (r"(?<=\w)a(?=n(?:ce|t))", "e", 0.05),
    (r"ea", "e e e ee ei ey a ie ay", 0.35),
    (r"ee", "e e e ea ie ey y ei", 0.35),
    (r"ie(?=\w)", "e ee ei ey y ye ea", 0.4),
    (r"ei", "ey e ea ay ai ie", 0.5),
    (r"a[iy]", "ay ay ey ei ai a e", 0.4),
    (r"oa", "o o oo ou", 0.6),
    (r"oo", "o o ou u oe ow oy", 0.25),
    (r"oi", "oy oy oye y", 0.6),
    (r"ou", "ow ow ow o u oo", 0.27),
    (r"ow", "ou o oo aw owe", 0.15),
    (r"au", "aw aw a", 0.35),
    (r"aw", "au", 0.08),
    (r"ew|ue$", "ew ewe u ue eu", 0.3),
    (rf"(?<={_C})u(?={_C}[ei])", "ew ui uy eu", 0.08),
    (rf"a(?={_C}e)", "ai ay aa ea", 0.05),
    (rf"o(?={_C}e|$)", "oo oo oa ou oe", 0.1),
    (rf"(?<=\w)e(?={_C}e)", "ee ea ie ey", 0.1),
    (rf"(?<=\w)er(?={_C})", "ar ar ear ur yr", 0.14),
    (rf"[iu]r(?={_C})", "er ur yr or our ir", 0.16),
    (rf"(?<=\w)u(?=[mn]|{_C}{_C})", "o o ou oo", 0.1),
    (rf"(?<=\w)o(?=[mnl]{_C}|[mnv]e)", "u ou ow", 0.08),
    (rf"(?<=\w)i(?={_C})", "e", 0.07),
    (rf"(?<=\w)e(?={_C})", "i y y a", 0.045),
    (rf"(?<=\w\w)[aou](?={_C}{_V})", "e i y a o u", 0.03),
    (rf"(?<=\w{_V}{_C})[eio](?=[rnlt]{_V})", "-", 0.06),
    (rf"(?<={_V}{_C}{{1,2}})(?=(?:ly|ment|ness|ful|r[iy]))", "e", 0.12),
    (r"^e(?=[nm]\w\w)", "i y", 0.25),
    (r"^i(?=[nm]\w\w\w)", "e", 0.1),
    (r"(?<=^d)i(?=s)|(?<=^[db])e(?=\w\w\w)", "e i y", 0.15),
    (r"igh(?=t)", "ygh ygh y i iȝ yȝ eigh yg", 0.4),
    (r"(?<=[uw])gh", "ghe - ȝ g h", 0.12),
    (r"ght", "ghte gth t ht", 0.12),
    (r"ite$", "ight yght", 0.1),
    (r"i", "y", 0.33),
    (r"y(?=\w)", "i", 0.08),
    (r"dg", "g g gg", 0.45),
    (r"(?<=\w[aeio])g(?=e)", "dg", 0.12),
    (r"tch", "ch cch che", 0.35),
    (r"(?<=[aeiou])ch", "tch", 0.05),
    (r"sh", "sch ssh ssh ssch", 0.2),
    (r"ck", "k k kk c", 0.25),
    (r"(?<=[nrl])k", "ck", 0.16),
    (r"(?<=\w\wi)c$", "ck cke que k ke", 0.8),
    (r"c(?=[eiy])", "s s ss sc", 0.13),
    (r"(?<=\w)ss?(?=[eiy])", "c c z ss", 0.07),
    (r"^s(?=[eiy])", "c sc", 0.03),
    (r"sc(?=[aour])", "sk", 0.25),
    (r"c(?=[aourl])", "k", 0.02),
    (r"z", "s", 0.3),
    (r"x", "xx cks xc", 0.05),
    (r"qu", "qw cqu", 0.07),
    (r"cq", "q", 0.3),
    (r"ph", "f ff", 0.2),
    (r"^wh", "w", 0.08),
    (r"^w(?=[aeioy])", "wh", 0.025),
    (r"^h(?=[aeiou])", "-", 0.015),
    (r"^(?=[aeiou]\w\w\w)", "h", 0.008),
    (r"(?<=[aeiouy])th(?=[eiy]r)", "d dd", 0.05),
    (r"(?<=[aeiouyr])d(?=er)", "th", 0.04),
    (r"(?<=[uwe])b(?=t)|(?<=m)b$|(?<=[eyi])g(?=n)|(?<=[eiy])p(?=t$)|(?<=^a)d(?=v)|(?<=[ao][uw])l(?=[td])", "-", 0.25),
    (r"m(?=n)", "mp", 0.3),
    (r"([bcdfglmnprst])\1", r"\1", 0.17),
    (rf"(?<={_V})([bcdfglmnprst])(?={_V})", r"\1\1", 0.06),
    (rf"(?<={_V})([tlfsp])$", r"\1\1 \1\1 \1\1e", 0.2),
    (rf"(?<={_V})([mnrdg])$", r"\1\1e", 0.05),
    (rf"(?<=\w{_V})f(?=e$|$)|(?<=l)f$", "ff ff v", 0.15),
    (rf"(?<={_V})ve$", "ffe f ff fe", 0.05),
    (r"(?<=\w[^aeiouy'])$|(?<=\w[aeo]y)$", "e", 0.3),
    (rf"(?<=\w\w(?:{_C}|th))e$", "-", 0.13),
    (r"(?<=\w)v(?=[aeiouy])", "u u u u w", 0.35),
    (r"^u", "v v v w", 0.5),
    (r"j", "i i i g", 0.4),
    (r"w", "vv", 0.01),
    (r"s(?=\w)", "f", 0.004),  # a transcriber's misreading of long s
    (r"([aeiouy])[nm](?=[bcdgmnpst]|$)", "\\1\u0304 \\1\u0304 \\1~ \\1\u0303", 0.02),
    (r"^p[ae]r(?=\w\w)", "ꝑ p", 0.015),
    (r"^pro(?=\w\w)", "ꝓ", 0.01),
    (r"^th", "þ", 0.004),
    (r"^y(?=[aeio])", "ȝ", 0.01),
    (r"(?<=o)u(?=r$)", "^", 0.03),
]
_COMPILED = [
    (regex.compile(pattern), [form.strip("-") for form in forms.split()], rate) for pattern, forms, rate in _HABITS
]
_IRREGULAR = {modern.lower(): forms for modern, forms in listed_spellings("manuscript.txt").items()}
_CONTRACTED = listed_spellings("abbreviations.txt")
# Words that scribes run together, and the ways that they do it.
_RUN_ON = {
    ("shall", "be"): "shalbe shallbe schalbe shalbee",
    ("will", "be"): "wilbe wylbe willbe wolbe wilbee",
    ("as", "well"): "aswell aswel",
    ("as", "much"): "asmuch asmoche asmuche",
    ("as", "soon"): "assone assoone",
    ("at", "the"): "atte",
}


class Hand:
    """One imaginary scribe, who has some habits strongly and others not at all."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._age = age = random.choice([0.25, 0.4, 0.6, 0.8, 1.0, 1.0, 1.2, 1.4])
        self._habits = [
            (pattern, random.choices(forms, k=3), min(0.95, rate * age * random.gammavariate(0.8, 1.25)))
            for pattern, forms, rate in _COMPILED
        ]
        self._contracts, self._elides = (random.choice([0, 0, 0.15, 0.7]) for _ in range(2))
        self._forgets_stops = random.choice([0, 0.3, 0.7, 0.95])
        self._capitalises = random.choice([0, 0, 0.03, 0.15, 0.5])
        self._doubles_f = random.choice([0, 0, 0, 0.1, 0.5])
        self._spellings: dict[str, list[str]] = {}

    def spell(self, word: str) -> str:
        """A scribe has a way or two with each word, and mostly keeps to them."""
        random, known = self._random, self._spellings.setdefault(word, [])
        if not known or random.random() < 0.5 / len(known):
            known.append(self._invent(word))
            return known[-1]
        return random.choice(known)

    def _invent(self, word: str) -> str:
        random = self._random
        if word in _CONTRACTED and random.random() < self._contracts:
            return random.choice(_CONTRACTED[word] + {"the": ["ye"] * 8, "that": ["yt"] * 8}.get(word, []))
        if word in _IRREGULAR and random.random() < self._age * (0.12 if len(word) < 4 else 0.4):
            return random.choice(_IRREGULAR[word])
        # Short common words vary less, and no letter is respelled twice.
        restraint = {1: 0, 2: 0.15, 3: 0.4}.get(len(word), 1) * (0.25 if word in ("and", "the") else 1)
        taken, changes = set[int](), list[tuple[int, int, str]]()
        for pattern, forms, rate in self._habits:
            if random.random() < rate * restraint:
                for match in pattern.finditer(word):
                    letters = {*range(2 * match.start() + 1, 2 * match.end())} or {2 * match.start()}
                    if not letters & taken and (not changes or random.random() < 0.8):
                        taken |= letters | ({2 * match.end()} if match.end() == len(word) else set())
                        changes.append((match.start(), match.end(), match.expand(random.choice(forms))))
        for start, end, new in sorted(changes, reverse=True):
            word = word[:start] + new + word[end:]
        return word

    def copy(self, text: LabelledText) -> LabelledText:
        """The text as this scribe would write it, with the same labels."""
        forms, moderns, dropped = list(text.forms), list(text.moderns), set()
        for index, (form, modern, following) in enumerate(
            zip(text.forms, text.moderns, [*text.moderns[1:], UNCONFIRMED], strict=True)
        ):
            if JOINED in (modern, following) or modern == UNCONFIRMED or " " in modern or index in dropped:
                continue
            spelling = self.spell(modern) or modern
            adjacent = following != UNCONFIRMED and not text.gaps[index + 1]
            if (
                adjacent
                and JOINED not in text.moderns[index : index + 3]
                and (run_on := self._run_on(modern, following))
            ):
                spelling, moderns[index] = run_on, f"{modern} {following}"
                dropped.add(index + 1)
            if form.islower() and len(modern) > 3 and self._random.random() < self._capitalises:
                form = form.capitalize()
            forms[index] = written_like(form, spelling)
            # Secretary hand has no capital F but ff.
            if spelling[0] == "f" and self._random.random() < self._doubles_f * (2 if form[0] == "F" else 0.4):
                forms[index] = "f" + spelling
        gaps = bytes(self._punctuation(gap, opens) for gap, opens in zip(text.gaps, text.opens_line, strict=True))
        copy = replace(text, forms=forms, moderns=moderns, gaps=gaps)
        return copy.only([index for index in range(len(text)) if index not in dropped])

    def _punctuation(self, gap: int, opens_line: int) -> int:
        if Gap.COMMA <= gap <= Gap.QUESTION and self._random.random() < self._forgets_stops:
            return Gap.LINE if opens_line else Gap.SPACE
        return gap

    def _run_on(self, first: str, second: str) -> str:
        random = self._random
        if (first, second) in _RUN_ON and random.random() < self._age * (0.03 if first == "at" else 0.5):
            return random.choice(_RUN_ON[first, second].split())
        if (
            first in ("the", "to")
            and second[0] in "aeiou"
            and len(second) > 2
            and random.random() < self._elides / (2 if first == "the" else 20)
        ):
            return first[:-1] + random.choice(["", "", "'"]) + self.spell(second)
        return ""
