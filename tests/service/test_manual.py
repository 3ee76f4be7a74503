import doctest
import json
import re
import shlex
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
def test_the_examples_give_what_the_page_shows(serve, tmp_path):
    page, client, job = (Path(__file__).parents[2] / "docs/service.md").read_text("utf-8"), serve(), "ID"
    (tmp_path / "letter.txt").write_text("I haue it")
    for line, shown in re.findall(r"^\$ curl (.*)\n(\{.*)?", page, re.MULTILINE):
        line = line.replace("http://127.0.0.1:8273", str(client.base_url)).replace("/ID", f"/{job}")
        command = ["curl", "--noproxy", "*", *shlex.split(line)]
        given = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True, timeout=60).stdout
        assert doctest.OutputChecker().check_output(shown, given, doctest.ELLIPSIS), given
        if "-F" in command:
            job = json.loads(given)["id"]
            client.until(lambda job=job: client.get(f"/v1/jobs/{job}").json()["state"] == "done")
    with zipfile.ZipFile(tmp_path / "normalised.zip") as archive:
        assert archive.read("letter.txt") == b"I have it"
