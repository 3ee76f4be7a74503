"""The pane's long work, which is done in another process. Nothing here imports Qt."""

from pathlib import Path

from vard.corpus.study.phrases import Phrases, find_phrases
from vard.corpus.study.report import Report, make_report
from vard.corpus.study.rules import RuleAnalysis, analyse_rules
from vard.corpus.study.search import Search, search
from vard.corpus.study.texts import Corpus
from vard.gui.background.tasks import Setting
from vard.progress import Progress

_LINES_A_SPELLING = 200
_PHRASES, _LINES_A_PHRASE = 2000, 20


def _corpus(path: Path, progress: Progress) -> Corpus:
    return Corpus((path,), jobs=0, progress=progress)


def report(progress: Progress, setting: Setting, *, corpus: Path) -> Report:
    return make_report(setting.pipeline(), _corpus(corpus, progress))


def find(progress: Progress, setting: Setting, *, corpus: Path, query: str) -> Search:
    return search(setting.pipeline(), query, _corpus(corpus, progress), lines=_LINES_A_SPELLING)


def phrases(progress: Progress, setting: Setting, *, corpus: Path, lemmas: bool) -> Phrases:
    return find_phrases(
        setting.pipeline(), _corpus(corpus, progress), lemmas=lemmas, top=_PHRASES, lines=_LINES_A_PHRASE
    )


def rules(progress: Progress, setting: Setting, *, corpus: Path, by_type: bool) -> RuleAnalysis:
    analysis = analyse_rules(setting.pipeline(), _corpus(corpus, progress), by_type=by_type)
    _ = analysis.rules  # counted here and sent along, to spare the window
    return analysis
