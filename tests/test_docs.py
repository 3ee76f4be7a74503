"""The examples in the README and the manual are run as they stand."""

import doctest
import re
import tomllib
from pathlib import Path

import pytest

from vard.profile.profile import Profile

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "pycon")], ids=lambda page: page.name)
def test_python_sessions(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    session = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, page.name, 0)
    assert doctest.DocTestRunner().run(session).failed == 0


def test_the_sample_settings_load(tmp_path):
    (settings,) = blocks(ROOT / "docs/profiles.md", "toml")
    (tmp_path / "profile.toml").write_text(settings, encoding="utf-8")
    assert list(Profile.load(tmp_path).settings.words.ignore) == tomllib.loads(settings)["words"]["ignore"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
