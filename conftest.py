"""No test may read or fill the cache of the person who runs it."""

import os

import pytest


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    os.environ["VARD_CACHE"] = str(tmp_path_factory.mktemp("cache"))
