"""The long jobs of the Profile pane: sending and receiving profiles, and gathering names."""

from pathlib import Path

from vard.corpus.study.names import NameGroup, gather_names, names_in
from vard.corpus.study.texts import Corpus
from vard.files import write_atomically
from vard.gui.background.tasks import Setting
from vard.profile.exchange import exported, import_profile
from vard.profile.profile import Profile
from vard.progress import Progress
from vard.text.document import Document


def export(_progress: Progress, setting: Setting, *, file: Path, with_text: bool) -> None:
    write_atomically(file, exported(Profile.load(setting.profile), with_text=with_text))


def take_in(progress: Progress, _setting: Setting, *, file: Path, folder: Path) -> list[str]:
    """Gives the settings on which the two disagreed."""
    profile, notices = import_profile(file, folder)
    profile.fit(progress)
    profile.save()
    return notices


def names(progress: Progress, setting: Setting, *, source: Document | Path) -> tuple[list[NameGroup], list[str]]:
    """Also gives the files that could not be read."""
    pipeline, failures = setting.pipeline(), list[str]()
    if isinstance(source, Document):
        return names_in(pipeline, [source]), failures
    return gather_names(pipeline, Corpus((source,), progress=progress), failures), failures
