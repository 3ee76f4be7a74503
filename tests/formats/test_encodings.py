import codecs

import pytest

from vard.errors import VardError
from vard.formats.decoding import decode

LETTER = "Good brother, I haue receiued your letter,\nand he that lou’d you is “gone” to Cæsar.\n"
POLISH = "Król przyjechał do miasta późnym wieczorem, a mieszczanie wyszli mu naprzeciw ze świecami i śpiewem."


MISREAD = pytest.mark.xfail(reason="chardet has too little to go on", strict=True)
SIGNS = ["£5", "lou’d", "“so”", "café", "—", "þe", "vñ", "40°"]
RARE_SIGNS = ["œconomy", "iij¾d", "frõ", "à"]


@pytest.mark.parametrize(
    ("sign", "padding"),
    [
        pytest.param(
            sign, padding, marks=[MISREAD] if sign in RARE_SIGNS and padding < (2 if sign == "à" else 1) else []
        )
        for sign in SIGNS + RARE_SIGNS
        for padding in (0, 1, 10_000)
    ],
)
def test_windows_1252_with_a_single_sign(sign, padding):
    text = "And so I commit you to God.\n" * padding + f"I haue {sign} here."
    assert decode(text.encode("cp1252"), "a.txt")[:2] == (text, "cp1252")


@pytest.mark.parametrize(
    "text",
    [
        "I owe him £20 for the horse.",
        "Rent £4",
        "the King’s men",
        "a café",
        "Paid £5 to Mr Pepys",
        "Item, for a gowne, £3 6s 8d",
        "It’s",
    ],
)
def test_a_few_words_in_windows_1252(text):
    assert decode(text.encode("cp1252"), "a.txt").text == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (LETTER, "mac-roman"),
        ("he lou’d her", "mac-roman"),
        ("Tell my brother that I’ll come to him on the morrow.", "mac-roman"),
        ("And so I commit you to God.\n" * 10_000 + LETTER, "mac-roman"),
        (POLISH, "iso8859-2"),
        (POLISH, "cp1250"),
        ("Царь приехал в город поздно вечером, и жители вышли ему навстречу.", "cp1251"),
        (LETTER, "utf-16-le"),
        (LETTER, "utf-16-be"),
        ("I haue receiued your letter", "utf-16-le"),
        (LETTER, "utf-32"),
        (LETTER, "utf-8"),
    ],
    ids=lambda value: value[:12],
)
def test_other_encodings_are_read_and_named(text, encoding):
    assert decode(text.encode(encoding), "a.txt")[:2] == (text, encoding)


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("the naïve reader of this booke", marks=MISREAD),
        pytest.param("’Tis true that I haue receiued your letter", marks=MISREAD),
        pytest.param("And so I commit you to God.\n" * 9 + "Commend me to your fiancée.", marks=MISREAD),
    ],
    ids=lambda text: text[:12],
)
def test_mac_roman_with_one_sign(text):
    assert decode(text.encode("mac-roman"), "a.txt").text == text


@pytest.mark.parametrize("mark", [b"", codecs.BOM_UTF8])
@pytest.mark.parametrize("stray", [b"\xa3", b"\x92 \x93 \x94 \xe9 \xe9 \xe9", b"\xe2\x80"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_utf8_with_stray_bytes_is_refused_by_line(mark, stray, line_end):
    with pytest.raises(VardError, match=r"a\.txt: line 3: this is not utf-8"):
        decode(mark + LETTER.replace("\n", line_end).encode() + b"paid " + stray, "a.txt")


@pytest.mark.xfail(reason="chardet rules out an encoding that lacks one of the bytes", strict=True)
def test_a_stray_byte_does_not_turn_windows_1252_into_another_encoding():
    with pytest.raises(VardError, match="line 3: this is not cp1252"):
        decode(LETTER.encode("cp1252") + b"farewell \x9d", "a.txt")


def test_a_byte_order_mark_outranks_a_named_encoding():
    assert decode(LETTER.encode("utf-8-sig"), "a.txt", "windows-1252")[:2] == (LETTER, "utf-8")


def test_an_encoding_has_one_name():
    assert decode(b"caf\xe9", "a.txt", "Windows-1252").encoding == "cp1252"
