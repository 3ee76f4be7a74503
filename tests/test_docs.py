"""The examples in the README and the manual are run as they stand, and must give what their pages say."""

import doctest
import io
import json
import re
import shlex
import shutil
import tomllib
from pathlib import Path

import pytest

import vard
from vard.cli import main
from vard.corpus.study import index
from vard.pipeline.pipeline import Pipeline
from vard.profile.profile import Profile
from vard.profile.tables import Table
from vard.training.curves import as_reviewed

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NEEDS_A_CLUSTER = {"vard batch /data/corpus /data/normalised --scheduler tcp://head:8786"}
NEEDS_A_DISPLAY = {'vard "$(vard sample samples/ --next)"', "vard samples/sample-001.xml --profile letters"}

OLD = "I haue more loue then thou, and wee shall be gladde to heare of it.\n"
MODERN = "I have more love than thou, and we shall be glad to hear of it.\n"
PAIRS = "".join(f"{old}\t{modern}\n" for old, modern in zip(OLD.split(), MODERN.split(), strict=True))
FILES = {
    **dict.fromkeys(["letter.txt", "quarto.txt", "in/a.txt"], OLD),
    "transcripts/a.txt": "I met Master Throgmorton, and letters came from Throckmorton.\n",
    "texts/a.txt": OLD * 9 + OLD.replace("gladde", "gladd") * 3,  # two spellings to group
    "corpus/a.txt": OLD * 3,  # enough for a curve
    **dict.fromkeys(["modern-edition.txt", "modern-novels/a.txt"], MODERN),
    **dict.fromkeys(["corrected/a.tsv", "held-out/a.tsv", "other/a.tsv"], PAIRS),
    "reviewed/a.tsv": PAIRS * 3,
    **dict.fromkeys(["words.txt", "modern-words.txt"], "und\nist\n"),
    **dict.fromkeys(["setup/options.txt", "path/to/setup/options.txt"], "setup_name\tletters\n"),
    "lettre.txt": "Ie ne ſçay pas.\n",
    "corrigees/a.tsv": "ſçay\tsais\n",
    "pairs.tsv": "vnd\tund\niſt\tist\n",
}


def read(path):
    return Path(path).read_text(encoding="utf-8")


def blocks(page, language):
    fenced = re.findall(r"^```(\w*)\n(.*?)^```", read(page), re.DOTALL | re.MULTILINE)
    return [text for name, text in fenced if name == language]


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "pycon")], ids=lambda page: page.name)
def test_python_sessions(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    session = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, page.name, 0)
    assert doctest.DocTestRunner().run(session).failed == 0


def shell_examples(page):
    """Each line that runs vard, without its prompt and comment, and the output that the page shows for it."""
    typed = [(re.sub(r"\s+#.*", "", line), "") for line in "".join(blocks(page, "sh")).splitlines()]
    typed += re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks(page, "console")), re.MULTILINE)
    return [(line, shown) for line, shown in typed if re.search(r"(^|\| )vard ", line)]


def assert_shown(shown, given):
    """Figures and spacing are free, since they follow the bundled model, and ... stands for anything."""
    shown, given = (" ".join(re.sub(r"\d+(\.\d+)?", "0", text).split()) for text in (shown, given))
    assert doctest.OutputChecker().check_output(shown, given, doctest.ELLIPSIS), f"{shown}\n{given}"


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
        Path(name).write_bytes(text.encode())
    shutil.copytree(ROOT / "resources/samples", "resources/samples")
    # Training on the bundled base takes seconds each time, and the Python session covers it.
    for name in ("letters", "plays"):
        Profile.new(blank=True).save(Path(name))


def taught(profile, table=Table.VARIANTS):
    return Profile.load(Path(profile)).table(table)


def modern_text(path):
    return Pipeline(Profile.new()).read(Path(path)).modern_text()


def check_readme(_page, _said):
    assert modern_text("letter.xml") == MODERN
    assert json.loads(read("normalised/vard-batch.json"))["options"]["threshold"] == 75
    assert '<normalised orig="haue"' in read("normalised/a.txt.xml")
    assert ("haue", "have") in taught("letters")


def check_batch(page, _said):
    reports = re.findall(r"^\| `(vard-.*?)` \|", read(page), re.MULTILINE)
    assert {path.name for path in Path("normalised").iterdir()} == {"a.txt.xml", "a.txt", ".vard-batch", *reports}


def check_command_line(_page, said):
    assert (modern_text("letter.xml"), read("letter-again.txt")) == (MODERN, OLD)
    assert said["echo"] == "I have more love\n"
    assert all(name in said["vard train german"] for name in ("precision", "recall", "F-score", "->"))
    assert (Profile.load(Path("german")).base, taught("german")["vnd", "und"]) == (None, 1)
    assert ("haue", "have") in taught("plays")
    assert re.search(r"^all +15( +[\d.]+){3}$", said["vard evaluate"], re.MULTILINE)
    assert re.match(r"words learned .*^threshold .* use --threshold \d", said["vard curve"], re.DOTALL | re.MULTILINE)
    assert vard.Normaliser.load("letters").normalise("drunk, Ile").text == "drunk, I'll"
    assert taught("letters", Table.REMOVED_VARIANTS).keys() == {("drunk", "drank"), ("ile", "isle")}
    assert re.match(r"modern +confidence +kind .* frequency +rules\nclapped ", said["vard suggest"])
    assert re.search(r"sample-001.xml +45 +to do +a.txt", said["vard sample samples/"])
    assert said["vard train letters samples/"].startswith("Learned 45 words")


def check_editions(_page, said):
    assert read("names.tsv").startswith("spelling\tstandard\tcount")
    assert "colleague now has" in said["vard import-profile"]


def check_from_vard2(page, said):
    assert re.match(r"Carried over:\n.*\nNot carried over:\n", said["vard import-setup"], re.DOTALL)
    assert "use --threshold" in said["vard curve"]
    assert "haue" in read("vard-report.html")
    assert "1 written" in said["vard batch"], "the correction makes the first batch stale"
    (listed,) = blocks(page, "text")
    assert sorted(Path("out").glob("varded*")) == sorted(map(Path, listed.splitlines()))
    assert read("out/varded(50%) - Changes Tagged/a.txt").startswith('I <normalised orig="haue"')


def check_handouts(_page, _said):
    assert modern_text("letter.docx") == modern_text("handouts/a.txt.docx") == MODERN
    assert all(part in read("letter.html") for part in ("<table>", "Note on the text"))


def check_languages(_page, said):
    assert '<normalised orig="ſçay" auto="true">sais</normalised>' in said["vard normalise"]
    assert Profile.load(Path("lettres")).base_name == "french-17c"
    assert taught("german")["vnd", "und"] == 1


def check_profiles(_page, said):
    assert (taught("german")["vnd", "und"], taught("letters")["haue", "have"]) == (1, 1)
    assert '<normalised orig="haue" auto="true">have</normalised>' in said["vard normalise"]


def check_regularise(page, _said):
    heading, *rows = map(str.split, read("groups.tsv").splitlines())
    assert heading == blocks(page, "")[0].split()[:3]
    assert ["gladd", "gladde", "3"] in rows
    assert '<normalised orig="gladd" auto="true">gladde</normalised>' in read("regular/a.txt.xml")
    assert (Profile.load(Path("my-language")).base, taught("my-language")["gladd", "gladde"]) == (None, 3)


def check_report(page, _said):
    assert {path.name for path in Path("tables").iterdir()} == set(re.findall(r"`([\w-]+\.csv)`", read(page)))
    (shown,), given = blocks(page, ""), Path("tables/files.csv").read_text(encoding="utf-8-sig")
    assert_shown(shown, given)
    assert [row.split(",")[:2] for row in given.split()] == [row.split(",")[:2] for row in shown.split()]
    assert not re.search("<script|<link|src=", read("report.html"))


# What each page says of its examples, where it does not show their output.
def check_annotate(_page, said):
    assert "\tloue\tlove\tNOUN\tn1\t" in read("letter.conllu")
    assert {"a.txt.annotated.xml", "a.txt.vrt"} <= {path.name for path in Path("annotated").iterdir()}
    assert "loue" in said["vard search"]
    assert "Learned the tags" in said["vard train"]


CHECKS = {
    "annotate.md": check_annotate,
    "README.md": check_readme,
    "batch.md": check_batch,
    "command-line.md": check_command_line,
    "editions.md": check_editions,
    "from-vard2.md": check_from_vard2,
    "handouts.md": check_handouts,
    "languages.md": check_languages,
    "profiles.md": check_profiles,
    "regularise.md": check_regularise,
    "report.md": check_report,
}


class Said(dict):
    """What each line printed. The start of a line gives the last that begins so."""

    def __missing__(self, start):
        return next(self[line] for line in reversed(self) if line.startswith(start))


@pytest.mark.usefixtures("readers_folder")
@pytest.mark.parametrize("page", [page for page in PAGES if shell_examples(page)], ids=lambda page: page.name)
def test_shell_examples(page, monkeypatch, capsys):
    said = Said()
    for line, shown in shell_examples(page):
        if line in NEEDS_A_DISPLAY:
            review_samples()
        elif line not in NEEDS_A_CLUSTER:
            piped, arguments, output = re.fullmatch(r'(?:echo "(.*)" \| )?vard (.*?)(?: > (\S+))?', line).groups("")
            monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(f"{piped}\n".encode())))
            status, printed = main(shlex.split(arguments)), capsys.readouterr()
            assert status == 0, f"{line}\n{printed.err}"
            said[line] = printed.out or printed.err
            if output:
                Path(output).write_text(printed.out, encoding="utf-8")
            if shown:
                assert_shown(shown, printed.out)
    if page.name in CHECKS or not blocks(page, "console"):
        CHECKS[page.name](page, said)


@pytest.mark.usefixtures("readers_folder")
@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name)
def test_python_snippets(page):
    shutil.copytree("corrected", "normalised")
    names = {"vard": vard, "normaliser": vard.Normaliser.load()}
    exec("".join(blocks(page, "python")), names)
    results = [names[name] for name in ("result", "report", "analysis", "found", "groups") if name in names]
    assert [result.failures for result in results] == [[]]


def test_every_exempt_example_is_in_the_manual():
    assert {line for page in PAGES for line, _ in shell_examples(page)} >= NEEDS_A_CLUSTER | NEEDS_A_DISPLAY


def test_the_sample_settings_load(tmp_path):
    (settings,) = blocks(ROOT / "docs/profiles.md", "toml")
    (tmp_path / "profile.toml").write_text(settings, encoding="utf-8")
    assert list(Profile.load(tmp_path).settings.words.ignore) == tomllib.loads(settings)["words"]["ignore"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", read(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []
