import runpy
from pathlib import Path

import pytest

edited = runpy.run_path(str(Path(__file__).parents[2] / "packaging/windows_path.py"))["edited"]
FOLDER = r"C:\Users\Zoë\AppData\Local\Programs\vard"


@pytest.mark.parametrize(
    "path", ["", r"%USERPROFILE%\bin;", rf"{FOLDER}2;;C:\a", ";".join([r"C:\tools"] * 900)], ids=len
)
def test_the_folder_is_added_once_and_removing_it_gives_the_path_back(path):
    added = edited(edited(path, FOLDER, wanted=True), FOLDER, wanted=True)
    assert added.split(";").count(FOLDER) == 1
    assert edited(added, FOLDER, wanted=False) == path


def test_the_folder_is_known_in_any_letter_case():
    assert edited(f"a;{FOLDER.upper()}\\;b", FOLDER, wanted=False) == "a;b"
