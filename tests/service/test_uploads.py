import gzip
import io
import stat
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vard import VardError
from vard.service.limits import Limits
from vard.service.uploads import TooLargeError, unpack


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data.getvalue()


def unpacked(folder, uploads, **limits):
    unpack([(name, io.BytesIO(data)) for name, data in uploads.items()], folder / "job/texts", Limits(**limits))
    return sorted(path.relative_to(folder / "job/texts").as_posix() for path in folder.rglob("*") if path.is_file())


def test_a_zip_keeps_its_folders_and_loses_the_systems_files(tmp_path):
    names = ["a/", "a/b.txt", "a\\c.txt", "./d.txt", "é.txt", "__MACOSX/a/._b.txt", ".DS_Store", ".vard-batch/lock"]
    assert unpacked(tmp_path, {"T.ZIP": zipped(dict.fromkeys(names, ""))}) == ["a/b.txt", "a/c.txt", "d.txt", "é.txt"]


def test_among_several_files_a_zip_is_a_folder_and_a_word_file_is_not(tmp_path):
    one = zipped({"a.txt": ""})
    assert unpacked(tmp_path, {"one.zip": one, "a.txt": b"", "b.docx": one}) == ["a.txt", "b.docx", "one/a.txt"]


@pytest.mark.parametrize(
    "name", ["../a.txt", "b/../../a.txt", "..\\a.txt", "{}/a.txt", "C:a.txt", "a.txt:b", "NUL.txt", "a. ", "a" * 300]
)
def test_unsafe_names_are_refused(tmp_path, name):
    name = name.format(tmp_path)
    for uploads in ({name: b"a"}, {"a.zip": zipped({name: "a"})}):
        with pytest.raises(VardError, match="name"):
            unpacked(tmp_path, uploads)
    assert not list(tmp_path.iterdir())


def test_a_zips_own_name_cannot_lead_outside(tmp_path):
    with pytest.raises(VardError, match="outside"):
        unpacked(tmp_path, {"...zip": zipped({"a.txt": ""}), "b.txt": b""})


def test_links_and_clashes_are_refused(tmp_path):
    link = zipfile.ZipInfo("link")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    with pytest.raises(VardError, match="this is a link"):
        unpacked(tmp_path, {"a.zip": zipped({link: ".."})})
    for names in (["a.txt", "./a.txt"], ["b", "b/c/d.txt"], ["e/f.txt", "e"]):
        with pytest.raises(VardError, match="two files have this name"):
            unpacked(tmp_path, {"a.zip": zipped(dict.fromkeys(names, ""))})


@pytest.mark.parametrize(
    "uploads",
    [
        {"a.zip": zipped({"a.txt": "a" * 2000})},
        {"a.txt": b"a" * 600, "b.txt": b"a" * 600},
        {"a.txt": gzip.compress(b"a" * 2000)},
        {"a.docx": zipped({"word/document.xml": "a" * 2000})},
        {"a.zip": zipped({"a.docx.gz": gzip.compress(zipped({"word/document.xml": "a" * 2000}))})},
        {"a.zip": zipped(dict.fromkeys("abcd", ""))},
    ],
    ids=["zip", "files", "gzip", "docx", "nested", "count"],
)
def test_limits_apply_to_what_is_unpacked(tmp_path, uploads):
    with pytest.raises(TooLargeError, match="limit of"):
        unpacked(tmp_path, uploads, unpacked_bytes=1000, files=3)


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"haue", "not a zip"), (zipped({}), "no files"), (zipped({"a": "a"}, zipfile.ZIP_BZIP2), "usual compression")],
    ids=["text", "empty", "bzip2"],
)
def test_zips_that_cannot_be_used(tmp_path, data, cause):
    with pytest.raises(VardError, match=cause):
        unpacked(tmp_path, {"a.zip": data})


@given(st.integers(0, 140), st.integers(0, 255))
def test_a_damaged_zip_is_refused_or_read_whole(tmp_path_factory, place, byte):
    data, folder = (
        bytearray(zipped({zipfile.ZipInfo("a.txt"): "I haue more loue then thou"})),
        tmp_path_factory.mktemp("z"),
    )
    data[place % len(data)] = byte
    with suppress(VardError):
        (name,) = unpacked(folder, {"a.zip": bytes(data)})
        assert (folder / "job/texts" / name).read_text() == "I haue more loue then thou"
