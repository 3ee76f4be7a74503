"""The strip above a sample in Interactive, which finishes it and serves the next."""

from PySide6.QtWidgets import QFrame

from vard.gui.interactive.pane import InteractivePane
from vard.gui.interactive.passages import mark_reviewed
from vard.gui.training.samples_page import SamplesPage
from vard.gui.widgets import button, label, row, styled


class SampleBar(QFrame):
    def __init__(self, samples: SamplesPage, interactive: InteractivePane) -> None:
        super().__init__()
        self._samples, self._interactive = samples, interactive
        self._about = label(wrap=True)
        tip = "Marks the whole sample as reviewed, saves it and opens the next (Ctrl+N)"
        self.finish = button("Done, Next Sample", self._finish, tip=tip)
        self.finish.setShortcut("Ctrl+N")
        self.setLayout(row(8, self._about, self.finish, margin=6, grow=self._about))
        styled(self, "notice").hide()
        interactive.current.switched.connect(self._follow)
        samples.listed.connect(self._refresh)

    def _follow(self) -> None:
        if text := self._interactive.current.text:
            self._samples.follow(text.path)
        self._refresh()

    def _refresh(self) -> None:
        text = self._interactive.current.with_words
        sample = self._samples.sample_at(text.path) if text else None
        self.setVisible(sample is not None and not sample.done)
        if sample:
            self._about.setText(f"A sample from {sample.source}; {self._samples.progress.text()}. Check every word.")

    def _finish(self) -> None:
        text, saver = self._interactive.current.with_words, self._interactive.saver
        if not (text and (sample := self._samples.sample_at(text.path))):
            return
        if mark_reviewed(self, text, range(len(text.words))) and saver.save_now(text):
            saver.close([text])
            self._samples.mark([sample], done=True)
            self._samples.serve_next()
