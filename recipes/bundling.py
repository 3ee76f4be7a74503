"""Writing a trained profile as a bundled one."""

from pathlib import Path

from recipes.notices import LICENCE_PATTERN
from recipes.sources import Files
from vard.files import write_atomically
from vard.profile import models, tables
from vard.profile.profile import MODEL_FILE, Profile
from vard.profile.settings import SETTINGS_FILE, blank_settings, differences, header_text, layered, read_header
from vard.profile.tables import Table


def blank_profile(recipe: Path) -> Profile:
    """With the settings of the `profile.toml` in a recipe's folder."""
    profile = Profile.new(blank=True)
    profile.settings = layered(profile.settings, read_header(recipe).settings, recipe)
    return profile


def install(profile: Profile, target: Path) -> None:
    """Only counts and weights are kept: the lessons hold the corpora's text."""
    own = differences(profile.settings, blank_settings())
    files = {SETTINGS_FILE: header_text("", own)}
    if profile.model:
        files[MODEL_FILE] = models.encode(profile.model, "")
    for table in Table:
        if profile.table(table):
            files[table.file_name] = tables.encode(table, profile.table(table))
        else:
            (target / table.file_name).unlink(missing_ok=True)
    _write(files, target)


def install_notices(files: Files, target: Path) -> None:
    for path in target.glob(LICENCE_PATTERN):
        if path.name not in files:
            path.unlink()
    _write(files, target)


def _write(files: Files, target: Path) -> None:
    target.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        write_atomically(target / name, data)
