"""The examples in the README and the manual are run as they stand."""

import doctest
import io
import re
import shlex
import shutil
import tomllib
from pathlib import Path

import pytest

from vard.cli import main
from vard.corpus.study import index
from vard.profile.pipeline import Pipeline
from vard.profile.profile import Profile
from vard.training.curves import as_reviewed

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NEEDS_A_CLUSTER = {"vard batch /data/corpus /data/normalised --scheduler tcp://head:8786"}
NEEDS_A_DISPLAY = {'vard "$(vard sample samples/ --next)"', "vard samples/sample-001.xml --profile letters"}

OLD = "I haue more loue then thou, and wee shall be gladde to heare of it.\n"
MODERN = "I have more love than thou, and we shall be glad to hear of it.\n"
PAIRS = "".join(f"{old}\t{modern}\n" for old, modern in zip(OLD.split(), MODERN.split(), strict=True))
FILES = {
    **dict.fromkeys(["letter.txt", "quarto.txt", "texts/a.txt", "in/a.txt"], OLD),
    "corpus/a.txt": OLD * 3,  # enough for a curve
    **dict.fromkeys(["modern-edition.txt", "modern-novels/a.txt"], MODERN),
    **dict.fromkeys(["corrected/a.tsv", "held-out/a.tsv"], PAIRS),
    "reviewed/a.tsv": PAIRS * 3,
    **dict.fromkeys(["words.txt", "modern-words.txt"], "und\nist\n"),
    **dict.fromkeys(["setup/options.txt", "path/to/setup/options.txt"], "setup_name\tletters\n"),
    "pairs.tsv": "vnd\tund\niſt\tist\n",
}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "pycon")], ids=lambda page: page.name)
def test_python_sessions(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    session = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, page.name, 0)
    assert doctest.DocTestRunner().run(session).failed == 0


def shell_examples(page):
    """The lines that run vard, without their prompts and comments."""
    typed = "".join(blocks(page, "sh")) + "".join(re.findall(r"^\$ (.*\n)", "".join(blocks(page, "console")), re.M))
    lines = (re.sub(r"\s+#.*", "", line) for line in typed.splitlines())
    return [line for line in lines if re.search(r"(^|\| )vard ", line)]


def review_samples():
    """What the reader does in the window."""
    pipeline = Pipeline(Profile.new())
    for path in Path("samples").glob("*.xml"):
        pipeline.apply(document := pipeline.read(path))
        path.write_bytes(pipeline.write(as_reviewed(document)))


@pytest.fixture
def readers_folder(tmp_path, monkeypatch):
    """Holds the files that the examples name."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(index, "cache_folder", lambda: tmp_path / "cache")
    for name, text in FILES.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")
    shutil.copytree(ROOT / "resources/samples", "resources/samples")
    # Training on the bundled base takes seconds each time, and the Python session covers it.
    for name in ("letters", "plays"):
        Profile.new(blank=True).save(Path(name))


@pytest.mark.usefixtures("readers_folder")
@pytest.mark.parametrize("page", [page for page in PAGES if shell_examples(page)], ids=lambda page: page.name)
def test_shell_examples(page, monkeypatch, capsys):
    for line in shell_examples(page):
        if line in NEEDS_A_DISPLAY:
            review_samples()
        elif line not in NEEDS_A_CLUSTER:
            piped, arguments, output = re.fullmatch(r'(?:echo "(.*)" \| )?vard (.*?)(?: > (\S+))?', line).groups("")
            monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(f"{piped}\n".encode())))
            status, printed = main(shlex.split(arguments)), capsys.readouterr()
            assert status == 0, f"{line}\n{printed.err}"
            if output:
                Path(output).write_text(printed.out, encoding="utf-8")


def test_every_exempt_example_is_in_the_manual():
    assert {line for page in PAGES for line in shell_examples(page)} >= NEEDS_A_CLUSTER | NEEDS_A_DISPLAY


def test_the_sample_settings_load(tmp_path):
    (settings,) = blocks(ROOT / "docs/profiles.md", "toml")
    (tmp_path / "profile.toml").write_text(settings, encoding="utf-8")
    assert list(Profile.load(tmp_path).settings.words.ignore) == tomllib.loads(settings)["words"]["ignore"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
