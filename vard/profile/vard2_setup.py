"""Carrying a VARD 2 setup folder over into a profile."""

import hashlib
import math
from collections import defaultdict
from datetime import date
from pathlib import Path, PurePosixPath

from vard.engine.fscore.rules import Position
from vard.engine.fscore.scoring import OUTCOMES, Method
from vard.errors import VardError
from vard.profile.lessons import Lesson, LessonRecord
from vard.profile.profile import Profile
from vard.profile.tables import Counts, Table
from vard.profile.vard2_files import Line, Setup, SetupReport
from vard.profile.vard2_settings import read_options, with_settings
from vard.text.labelled import UNCONFIRMED
from vard.text.spelling import fold

__all__ = ["SetupReport", "import_setup"]

_METHODS = {"KV": Method.KNOWN_VARIANTS, "LR": Method.RULES, "PM": Method.PHONETIC, "ED": Method.EDIT_DISTANCE}
_MOST_DECISIONS = 500  # the base's cumulative scores stand for about 1,000


def import_setup(folder: Path, profile: Profile) -> SetupReport:
    """Teach the profile, which is not saved, all that the setup holds. Importing it again replaces that lesson.

    On the bundled base, only what the setup's user added counts as teaching. In a blank profile every entry does.
    """
    if not ((folder / "options.txt").is_file() or (folder / "training/words.txt").is_file()):
        raise VardError(f"{folder}: not a VARD 2 setup folder, as it has no options.txt")
    setup = Setup(folder)
    options = read_options(setup)
    settings = with_settings(profile.settings, setup, options)
    lists = _Lists(setup, _training_folder(setup, options.get("training_folder")), profile.base)
    lists.read_variants()
    lists.read_words()
    lists.read_rules()
    lists.read_weights()

    place = hashlib.sha256(bytes(folder.resolve())).hexdigest()[:16]
    name = options["setup_name"].pair[1] if "setup_name" in options else folder.resolve().name
    changed = round(sum(lists.rows[Table.VARIANTS].values()))
    confirmed = changed + len(lists.rows[Table.WORDS])
    source = LessonRecord(f"setup{place}", f"VARD 2 setup {name}", place, date.today().isoformat(), confirmed, changed)
    profile.teach(Lesson(source, {table: list(counts.items()) for table, counts in lists.rows.items()}))
    profile.settings = settings
    return setup.finish()


def _training_folder(setup: Setup, option: Line | None) -> str:
    """It lies inside the setup, despite its leading slash."""
    named = PurePosixPath(option.pair[1].replace("\\", "/").strip("/") if option else "training")
    for folder in (named, PurePosixPath(named.name), PurePosixPath("training")):
        path = setup.folder / folder
        if ".." not in folder.parts and path.is_relative_to(setup.folder) and path.is_dir():
            return str(folder)
    setup.report.not_carried.append(f"the lists and weights: the setup has no folder called {named}")
    return "training"


def _number(text: str) -> float | None:
    try:
        number = float(text)
    except ValueError:
        return None
    return number if 0 <= number < math.inf else None


class _Lists:
    def __init__(self, setup: Setup, folder: str, base: Profile | None) -> None:
        self._setup, self._folder, self._base = setup, folder, base
        self.rows: dict[Table, Counts] = defaultdict(dict)

    def _entry(self, line: Line, fields: list[str], expected: str) -> tuple[str, float] | None:
        """A word and its count. VARD 2 gives a count of 0 to what has not been used yet."""
        count = _number(fields[1] or "1") if len(fields) == 2 else 1 if len(fields) == 1 else None
        if count is None or not fold(fields[0]) or any(sign in fields[0] for sign in ",;"):
            self._setup.refuse(line, f"expected {expected}, with tabs between")
            return None
        return fold(fields[0]), max(count, 1)

    def read_variants(self) -> None:
        variant = ""
        for line in self._setup.lines(f"{self._folder}/variants.txt"):
            first, *rest = line.fields or [""]
            if first != "*":
                variant = "" if rest or first.startswith("* ") else fold(first)
                if not variant:
                    self._setup.refuse(line, "expected a variant alone, or * and a replacement with a tab between")
            elif entry := self._entry(line, rest if variant else [], "a variant above, then *, a word and a count"):
                counts = self.rows[Table.VARIANTS if line.is_users or not self._base else Table.STOCK_VARIANTS]
                counts[variant, entry[0]] = counts.get((variant, entry[0]), 0) + entry[1]
        self._setup.carry(len(self.rows[Table.VARIANTS]), "known variants")
        self._setup.carry(len(self.rows[Table.STOCK_VARIANTS]), "stock variants, for words that vard does not know")

    def read_words(self) -> None:
        words, stock = self.rows[Table.WORDS], set()
        for line in self._setup.lines(f"{self._folder}/words.txt"):
            if entry := self._entry(line, line.fields, "a word and its frequency"):
                if line.is_users or not self._base:
                    words[entry[0],] = entry[1]
                else:
                    stock.add(entry[0])
        self._setup.carry(len(words), "words")
        if stock and self._base:
            pairs = [*self._base.table(Table.VARIANTS), *self.rows[Table.VARIANTS]]
            variants = {old for old, new in pairs if new not in (old, UNCONFIRMED)}
            known = self._base.table(Table.WORDS) | words
            unknown = {word for word in stock if (word,) not in known}
            words |= {(word,): 1 for word in sorted(unknown - variants)}
            self._setup.carry(len(unknown - variants), "stock words that vard lacked")
            if hiding := sorted(unknown & variants):
                self._setup.report.not_carried.append(
                    f"stock words that are known as old spellings ({', '.join(hiding[:5])}): {len(hiding):,}"
                )

    def read_rules(self) -> None:
        for line in self._setup.lines(f"{self._folder}/rules.txt"):
            row = tuple(map(fold, line.fields))
            if len(row) == 3 and row[0] != row[1] and row[2] in tuple(Position):
                self.rows[Table.RULES][row] = 1
            else:
                self._setup.refuse(line, f"expected from, to and one of {', '.join(Position)}, with tabs between")
        self._setup.carry(len(self.rows[Table.RULES]), "edit rules")

    def read_weights(self) -> None:
        totals: dict[Method, list[float]] = {}
        for line in self._setup.lines(f"{self._folder}/weights.txt"):
            label, *cells = line.text.split()
            numbers = [number for cell in cells if (number := _number(cell)) is not None]
            if (method := _METHODS.get(label.upper().rstrip(":"))) and len(numbers) == len(cells) == len(OUTCOMES):
                totals[method] = numbers
            else:
                self._setup.refuse(line, "expected KV:, LR:, PM: or ED: and three numbers")
        decisions = max((right + missed for right, _, missed in totals.values()), default=0)
        scale = _MOST_DECISIONS / decisions if self._base and decisions > _MOST_DECISIONS else 1
        for method, numbers in totals.items():
            for outcome, number in zip(OUTCOMES, numbers, strict=True):
                self.rows[Table.SCORES][str(method), outcome] = round(number * scale, 6)
        if totals:
            scaled = f", scaled down to {_MOST_DECISIONS}" if scale < 1 else ""
            self._setup.report.carried.append(f"method weights: {decisions:,.0f} decisions{scaled}")
