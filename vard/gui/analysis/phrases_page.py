"""The multi-word units of a corpus."""

from functools import partial
from pathlib import Path

from vard.corpus.single import save_data
from vard.corpus.study.phrases import Phrase, Phrases
from vard.gui.analysis import tasks
from vard.gui.analysis.page import COUNT, FILES, Page
from vard.gui.job_bar import JobBar
from vard.gui.session import Session
from vard.gui.tables import Column, RecordTable
from vard.gui.widgets import button, check_box, column
from vard.wording import counted

_PHRASES_QUOTED = 100
_SPELLINGS_SHOWN = 8
_COLUMNS: list[Column[Phrase]] = [
    Column("Phrase", lambda one: one.phrase, width=30),
    COUNT,
    FILES,
    Column("Glue", lambda one: one.glue, ".3f", 8),
    Column("Spellings", lambda one: one.listed_spellings(_SPELLINGS_SHOWN)),
]


class PhrasesPage(Page):
    def __init__(self, session: Session, job: JobBar) -> None:
        super().__init__(session, job, "A folder or a text, normalised or not", "Find Phrases")
        self._found = Phrases([], 0, 0, [])
        self.phrases = RecordTable.of(_COLUMNS, "Name a folder or a text, and press Find Phrases")
        self.phrases.on_selection(self._show_examples)
        self.save = button("Save as CSV…", self._save)
        self.save.setEnabled(False)
        self.lemmas = check_box("Count lemmas")
        self.arrange([self.lemmas], [self.save], column(self.phrases))

    def study(self, corpus: Path) -> None:
        self.work(corpus, partial(tasks.phrases, corpus=corpus, lemmas=self.lemmas.isChecked()), self._present)

    def _present(self, found: Phrases) -> list[str]:
        self._found = found
        self.phrases.empty = "No phrase was found"
        self.phrases.rows.show(found.phrases)
        listed = f" The first {len(found.phrases):,} are listed." if len(found.phrases) < found.total else ""
        self.summary.setText(f"{counted(found.total, 'phrase')} among {counted(found.words, 'word')}.{listed}")
        self.save.setEnabled(bool(found.phrases))
        self._show_examples()
        return found.failures

    def _show_examples(self) -> None:
        self.examples.rows.show(line for one in self.phrases.selected()[:_PHRASES_QUOTED] for line in one.lines)

    def _save(self) -> None:
        if path := self.chooser.new_name("Save the Phrases", Path("vard-phrases.csv")):
            self.session.files.submit(save_data, self._studied, path, self._found.to_csv()).then(
                lambda kept: self.session.tell("; ".join([f"Saved {path.name}", *kept]) + ".")
            )
