"""One token a line, in and out."""

from dataclasses import dataclass, field

from vard.formats.decoding import decode
from vard.formats.plain.running_text import is_word, running_text, split_lines
from vard.formats.settings import MarkupSettings
from vard.text.decisions import Decision
from vard.text.document import Document
from vard.text.regions import Region, Role, Span
from vard.text.tokeniser import WordSettings
from vard.text.words import numbered


@dataclass(frozen=True)
class TokenLines:
    text: str
    spans: list[Span]  # one for each line; that of a blank line is empty
    editorial: dict[int, Decision] = field(default_factory=dict)
    has_markup = False

    def canonical(self) -> str:
        return self.text


def read_tokens(data: bytes, name: str, words: WordSettings, markup: MarkupSettings) -> Document:
    """Each line that holds a letter or digit is one word. Anything after a tab is dropped."""
    decoded = decode(data, name, markup.encoding)
    tokens, order = numbered([line.partition("\t")[0].strip() for line in split_lines(decoded.text)])
    text, starts, ends = running_text(tokens, order, "\n\n")
    spans = list(map(Span, starts.tolist(), ends.tolist()))
    regions = [Region(start, end, Role.WORD) for start, end in spans if is_word(text[start:end])]
    document = Document.from_text(text, WordSettings(ignore=(), language=words.language), regions)
    document.source, document.encoding = TokenLines(text, spans), decoded.encoding
    return document


def write_tokens(document: Document) -> bytes:
    """`token<TAB>modern<TAB>confidence` for each line that `read_tokens` read."""
    if not isinstance(document.source, TokenLines):
        raise ValueError("the document was not made by read_tokens")
    lines = []
    for start, end in document.source.spans:
        token = document.text[start:end]
        decision = document.decisions.get(start)
        modern = " ".join(decision.modern.split()) if decision and decision.modern != token else token
        confidence = 100 if decision is None or decision.confidence is None else round(decision.confidence, 1)
        lines.append(f"{token}\t{modern}\t{confidence:g}\n" if token else "\n")
    return "".join(lines).encode(errors="replace")
