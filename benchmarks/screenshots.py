"""Remakes the pictures of the window, from the sample texts alone.

    python -m benchmarks.screenshots [--all --out FOLDER]

`--all` takes every page in both themes, for looking over. Set QT_SCALE_FACTOR=2 to see them at 200%.
"""

import argparse
import contextlib
import shutil
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtTest import QTest

from benchmarks.driving import fresh_window, press, settle
from vard.files import resource
from vard.gui.preferences import Theme
from vard.gui.window import MainWindow

IN_THE_DOCS: dict[str, Theme] = {
    "interactive": "light",
    "review": "dark",
    "batch": "light",
    "training": "light",
    "accuracy": "light",
    "profile": "light",
}


def keys(window: MainWindow, *pressed: str) -> None:
    for key in pressed:
        press(window, key)
        settle(window)


def go_to(window: MainWindow, word: str) -> None:
    text = window.interactive.current.text
    assert text
    text.select_offset(text.document.text.index(word))


def interactive(window: MainWindow) -> Iterator[str]:
    pane = window.interactive
    yield "first-start"
    pane.guidance.dismiss.click()
    keys(window, *["Return"] * 9)
    go_to(window, "heare")
    yield "interactive"
    keys(window, "Shift+F9")
    pane.docks["Methods"].raise_()
    yield "preview"
    pane.docks["Candidates"].raise_()
    keys(window, "F9", "F8", "F5")
    window.banner.offer.click()
    settle(window)
    go_to(window, "of. The")
    pane.docks["Word Types"].hide()
    yield "review"


def other_panes(window: MainWindow) -> Iterator[str]:
    """Paths are relative to the working folder, so that no picture shows where it is."""
    batch, training, profile, analysis = window.batch, window.training, window.profile, window.analysis
    shutil.copytree(resource("samples"), "texts")
    window.panes.setCurrentWidget(batch)
    yield "batch-empty"
    batch.add([Path("texts")])
    batch.run.click()
    yield "batch-files"
    batch.results.tabs.setCurrentIndex(1)
    batch.results.changes.selectRow(2)
    yield "batch"

    window.panes.setCurrentWidget(training)
    training.learning.reviewed.setChecked(True)
    training.learning.add(sorted(Path("texts normalised").glob("*.xml")))
    settle(window)
    training.learning.train.click()
    yield "training"
    training.sections.turn_to("Samples")
    training.samples.corpus.line.setText("texts")
    training.samples.place.line.setText("samples")
    training.samples.length.setValue(60)
    training.samples.draw.click()
    yield "samples"

    window.banner.hide()
    window.panes.setCurrentWidget(profile)
    for name in ("Known variants", "Leave alone", "Context rules", "General", "History", "Edit rules", "Word pattern"):
        profile.sections.turn_to(name)
        yield "profile" if name == "Known variants" else name.lower().replace(" ", "-")

    window.panes.setCurrentWidget(analysis)
    yield "report-empty"
    analysis.report.use([Path("texts normalised")])
    analysis.report.run.click()
    settle(window)
    analysis.report.changes.selectRow(0)
    yield "report"
    analysis.report.lists.setCurrentWidget(analysis.report.files)
    yield "report-files"
    analysis.sections.turn_to("Search")
    yield "search-empty"
    analysis.search.query.setText("be")
    analysis.search.run.click()
    yield "search"
    analysis.sections.turn_to("Rules")
    yield "rules-empty"
    analysis.rules.run.click()
    settle(window)
    analysis.rules.rules.selectRow(1)
    yield "rules"

    # The bundled profile normalised these texts itself, so only a blank one has anything to learn from them.
    window.session.open_profile(Path("blank").resolve(), create=True, base="")
    settle(window)
    window.panes.setCurrentWidget(training)
    training.sections.turn_to("Accuracy")
    training.accuracy.wanted.setValue(60)
    training.accuracy.measure.click()
    yield "accuracy"

    window.panes.setCurrentWidget(window.interactive)
    for text in window.interactive.tabs.texts:
        window.interactive.tabs.remove(text)
    yield "empty"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", action="store_true")
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[1] / "docs/images")
    args = parser.parse_args()
    out = args.out.resolve()
    out.mkdir(parents=True, exist_ok=True)
    both: list[Theme] = ["light", "dark"]
    with fresh_window(first_start=True) as window, contextlib.chdir(window.session.home.folder):
        settle(window)
        for scenes in (interactive, other_panes):
            for name in scenes(window):
                for theme in both if args.all else [IN_THE_DOCS[name]] if name in IN_THE_DOCS else []:
                    settle(window)
                    window.set_theme(theme)
                    QTest.qWait(200)
                    window.grab().save(str(out / (f"{name}-{theme}.png" if args.all else f"window-{name}.png")))
                settle(window)


if __name__ == "__main__":
    main()
