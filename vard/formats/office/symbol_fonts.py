"""Fonts that draw something other than the character that is stored."""

import re

# Adobe's Symbol encoding, from 0x20 and from 0xA0.
_LOW = " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"
_HIGH = "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪ ⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭"
_PRIVATE = 0xF000  # Windows also gives each sign of such a font this code point plus its byte
_SYMBOL = dict(enumerate(_LOW, 0x20)) | dict(enumerate(_HIGH, 0xA0))
# Pictures keep their private code points, so that they are not taken for letters.
_PICTURES = {byte: chr(_PRIVATE + byte) for byte in range(0x21, 0x100)}
_WINGDINGS = _PICTURES | dict(zip(b"EFJLX\xdf\xe0\xfb\xfc", "☜☞☺☹✠←→✗✓", strict=True))
_FONTS = {
    font: signs | {_PRIVATE + byte: sign for byte, sign in signs.items()}
    for font, signs in [
        ("symbol", _SYMBOL),
        ("wingdings", _WINGDINGS),
        *((font, _PICTURES) for font in ("wingdings 2", "wingdings 3", "webdings", "zapf dingbats")),
    ]
}
_FIELD = re.compile(r'\s*SYMBOL\s+(0x[0-9a-f]{1,4}|[1-9][0-9]{0,4})\b(?:.*\\f\s*"([^"]*)")?', re.IGNORECASE)


def is_symbol_font(font: str) -> bool:
    return font.lower() in _FONTS


def in_unicode(text: str, font: str) -> str:
    """What a reader sees: `in_unicode("a", "Symbol") == "α"`."""
    return text.translate(signs) if (signs := _FONTS.get(font.lower())) else text


def field_symbol(instruction: str, font: str) -> str:
    """The sign that one of Word's SYMBOL fields stands for, or nothing if it is another field."""
    field = _FIELD.match(instruction)
    return in_unicode(chr(int(field[1], 0)), field[2] or font) if field else ""
