import gzip
import zipfile

import pytest

from vard import Normaliser, VardError
from vard.cli import main
from vard.formats import Format
from vard.text.decisions import Decision

LETTER = "I haue bought the bere for your sonne, and the here to my cosen at the parke."


@pytest.fixture(scope="module")
def normaliser():
    return Normaliser.load()


def decided(normaliser, path, text=LETTER, output_format=Format.VARD, **choices):
    document = normaliser.normalise(text).document
    for original, modern in choices.items():
        start = text.index(f" {original}") + 1
        document.decisions[start] = Decision(start, start + len(original), modern)
    path.write_bytes(normaliser.pipeline.write(document, output_format))
    return path


def test_merging_keeps_everyone_s_work_and_chooses_nothing(normaliser, tmp_path):
    first = decided(normaliser, tmp_path / "a.xml", bere="beer", sonne="son", here="hare")
    second = decided(normaliser, tmp_path / "b.xml", LETTER, Format.TEI, bere="bear", sonne="son", cosen="cozen")
    merged = normaliser.merge(first, second, output=(output := tmp_path / "both.xml"))
    assert [(one.original, list(one.readings.values())) for one in merged.conflicts] == [("bere", ["beer", "bear"])]
    assert (merged.compared, merged.agreement) == (2, 50)
    result = normaliser.normalise_file(output)
    assert result.text == "I have bought the bere for your son, and the hare to my cozen at the park."
    assert [note.is_query for note in result.notes] == [True]


def test_a_copy_that_was_wrapped_anew_merges(normaliser, tmp_path):
    first = decided(normaliser, tmp_path / "a.xml", bere="beer")
    second = decided(normaliser, tmp_path / "b.xml", "Sir,\n" + LETTER.replace(" and", "\nand"), here="hare")
    merged = normaliser.merge(first, second, output=tmp_path / "both.xml")
    assert "the beer for your son, and the hare" in merged.document.modern_text()


def test_another_text_is_refused(normaliser, tmp_path):
    first, other = decided(normaliser, tmp_path / "a.xml"), decided(normaliser, tmp_path / "b.xml", "Quite vnlike it.")
    with pytest.raises(VardError, match="not the same text"):
        normaliser.merge(first, other, output=tmp_path / "both.xml")
    assert not (tmp_path / "both.xml").exists()


def test_the_command_lists_conflicts_and_agreement(normaliser, tmp_path, capsys):
    copies = [str(decided(normaliser, tmp_path / f"{modern}.xml", bere=modern)) for modern in ("beer", "bear")]
    assert main(["merge", *copies, "-o", str(tmp_path / "both.xml")]) == 0
    said = "".join(capsys.readouterr())
    assert "beer.xml: beer; bear.xml: bear" in said
    assert "1 conflict. Agreement is 0.0%" in said


def contents(file):
    with zipfile.ZipFile(file) as archive:
        return b"".join(
            (gzip.decompress if name.endswith("gz") else bytes)(archive.read(name)) for name in archive.namelist()
        )


@pytest.fixture(scope="module")
def taught(normaliser, tmp_path_factory):
    lesson = decided(
        normaliser, tmp_path_factory.mktemp("private") / "a.xml", "Burn the zwarpe when read.", zwarpe="wrap"
    )
    (taught := Normaliser.load()).train(lesson, reviewed=True)
    return taught


def test_an_export_holds_running_text_only_when_asked(taught, tmp_path):
    for with_text in (False, True):
        taught.export_profile(file := tmp_path / f"{with_text}.vard-profile", with_text=with_text)
        assert (b'"Burn","the","zwarpe","when","read"' in contents(file).replace(b" ", b"")) is with_text
        assert b"private" not in contents(file)


def test_an_import_merges_with_what_a_profile_has_been_taught(normaliser, taught, tmp_path):
    taught.export_profile(file := tmp_path / "theirs.vard-profile")
    (own := Normaliser.load()).train(decided(normaliser, tmp_path / "b.xml", "a fine qwoate", qwoate="coat"))
    own.save(tmp_path / "own")
    for _ in range(2):
        Normaliser.import_profile(file, tmp_path / "own")
    merged = Normaliser.load(tmp_path / "own")
    assert merged.normalise("the zwarpe and the qwoate").text == "the wrap and the coat"
    assert len(merged.pipeline.profile.sources) == 2


def test_a_file_that_is_no_export_is_refused_and_makes_no_profile(tmp_path):
    (file := tmp_path / "x.vard-profile").write_text("hello")
    with pytest.raises(VardError, match="not an exported profile"):
        Normaliser.import_profile(file, tmp_path / "new")
    assert not (tmp_path / "new").exists()
