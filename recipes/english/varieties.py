"""The varieties of writing that archives hold, and what a writer of each may do."""

from dataclasses import dataclass

from recipes.english import habits
from recipes.english.habits import Rules
from recipes.english.lists import FORENAMES, PLACES

PRINT, MODERN = "print", "modern"  # the varieties of the real works
Choices = tuple[float, ...]  # in order; each writer draws one


@dataclass(frozen=True)
class Variety:
    name: str
    words: int  # to simulate
    rules: tuple[tuple[Rules, Choices], ...]  # each with how strongly it is followed
    spellings: tuple[tuple[str, Choices], ...] = ()  # lists, each with how often a word on it is spelt from it
    abbreviates: Choices = (0,)
    by_ear: Choices = (0,)
    slips: Choices = (0,)
    misreadings: tuple[tuple[Rules, Choices], ...] = ()  # made afterwards, and afresh at each word
    records: float = 0  # the share of its texts that are records, or are as full of names
    early: float = 0.7  # the share of the others that are copied from works before 1700
    infinitives: Choices = (0,)  # how often they end in -en


_TUDOR = (0.25, 0.4, 0.6, 0.8, 1.0, 1.0, 1.2, 1.4)
_EAR, _SLIPS = (0, 0, 0.1, 0.35), (0, 0.003, 0.01, 0.02)
_TRADES = (("kinds/trades.txt", (0.05, 0.2, 0.4)), ("kinds/trades-homographs.txt", (0, 0.1, 0.3)))
_NAMES = ((FORENAMES, (0.3, 0.7)), (PLACES, (0.2, 0.5)))
VARIETIES = (
    Variety(
        "handwriting",
        380_000,
        ((habits.MIDDLE, (0, 0, 0, 0.15, 0.3)), (habits.TUDOR, _TUDOR), (habits.UNSCHOOLED, (0, 0, 0.15, 0.4))),
        (("manuscript.txt", (0.06, 0.15, 0.25, 0.35)), ("kinds/records*.txt", (0, 0.05, 0.15)), *_TRADES, *_NAMES),
        abbreviates=(0, 0, 0.15, 0.5),
        by_ear=_EAR,
        slips=_SLIPS,
        records=0.2,
    ),
    Variety(
        "records",
        170_000,
        (
            (habits.CONTRACTIONS, (0.2, 0.5, 1, 1.5)),
            (habits.TUDOR, (0.02, 0.05, 0.1, 0.25, 0.5, 0.9)),
            (habits.UNSCHOOLED, (0.05, 0.15, 0.4)),
        ),
        (("kinds/records*.txt", (0.02, 0.1, 0.25)), *_TRADES, *_NAMES),
        abbreviates=(0.15, 0.4, 0.7),
        by_ear=(0, 0, 0.1),
        slips=_SLIPS,
        records=0.6,
        early=0.3,
    ),
    Variety(
        "Middle English",
        130_000,
        ((habits.MIDDLE, (0.3, 0.6, 1, 1.3)), (habits.TUDOR, (0.6, 0.9, 1.2))),
        (
            ("kinds/middle.txt", (0.15, 0.35, 0.6)),
            ("kinds/middle-homographs.txt", (0.03, 0.1, 0.25, 0.5)),
            ("manuscript.txt", (0.15, 0.3)),
            *_NAMES,
        ),
        abbreviates=(0, 0, 0.15),
        by_ear=(0, 0.1),
        slips=_SLIPS,
        records=0.25,
        early=0.95,
        infinitives=(0, 0.05, 0.3),
    ),
    Variety(
        "Scots",
        130_000,
        ((habits.SCOTS, (0.25, 0.5, 0.9, 1.2)), (habits.TUDOR, (0.2, 0.4, 0.6))),
        (("kinds/scots.txt", (0.2, 0.5, 0.8, 0.9)), ("kinds/scots-homographs.txt", (0.1, 0.25, 0.5)), *_NAMES),
        abbreviates=(0, 0, 0.1),
        slips=(0, 0.003),
        records=0.2,
    ),
    Variety(
        "late spelling",
        220_000,
        ((habits.UNSCHOOLED, (0.06, 0.15, 0.3, 0.5, 0.8, 1.3)), (habits.CONTRACTIONS, (0, 0, 0.1, 0.3))),
        (
            ("kinds/late.txt", (0.03, 0.1, 0.25, 0.5)),
            ("kinds/late-homographs.txt", (0, 0.01, 0.04, 0.12)),
            (FORENAMES, (0, 0.2, 0.5)),
        ),
        abbreviates=(0, 0, 0.05, 0.2),
        by_ear=(0, 0.05, 0.15, 0.35),
        slips=(0, 0.01, 0.02, 0.04),
        records=0.1,
        early=0,
    ),
    Variety(
        "OCR",
        130_000,
        ((habits.TUDOR, (0, 0, 0, 0.02, 0.02, 0.3)),),
        misreadings=((habits.LONG_S, (0, 0.5, 1, 1, 1.1, 1.1)), (habits.MISREADINGS, (0.1, 0.3, 0.6, 1.2))),
        records=0.05,
        early=0.15,
    ),
)
