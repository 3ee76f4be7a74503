import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings

sys.path.append(str(Path(__file__).parents[1]))  # the recipes are not installed with the package
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")


class Corpora(type(Path())):
    def __truediv__(self, name):
        path = Path(self, name)
        if not path.exists():
            pytest.skip(f"needs {name} in the folder of corpora; see docs/building.md")
        return Corpora(path) if path.is_dir() else path


@pytest.fixture(scope="session")
def corpora():
    """The folder of real texts, which is not part of the project. A test that asks for one it lacks is skipped."""
    from recipes.folders import data_folder

    if not data_folder().is_dir():
        pytest.skip("needs the folder of corpora; see docs/building.md")
    return Corpora(data_folder())
