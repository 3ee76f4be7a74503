"""A reading text as blocks and runs, in both spellings and in no particular format."""

from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum, StrEnum
from itertools import groupby
from typing import NamedTuple

# How a run looks. They are plain numbers, to be combined with `|` and kept in arrays.
ITALIC, BOLD, UNDERLINED, RAISED = 1, 2, 4, 8
ELEMENT_LOOKS = {"i": ITALIC, "em": ITALIC, "emph": ITALIC, "b": BOLD, "strong": BOLD, "sup": RAISED}

DEEPEST_HEADING = 4
NOTE_ON_THE_TEXT = "Note on the text"


class Spelling(IntEnum):
    BOTH = 0
    ORIGINAL = 1
    MODERN = 2


COLUMNS = {Spelling.ORIGINAL: "Original", Spelling.MODERN: "Modern"}


class BlockKind(StrEnum):
    PARAGRAPH = "paragraph"
    HEADING = "heading"
    VERSE = "verse"  # one line
    LINE = "line"  # of an address, a list or a table
    SPEAKER = "speaker"
    STAGE = "stage"
    QUOTATION = "quotation"


class Run(NamedTuple):
    """A line feed in its text breaks the line, and a tab parts the cells of a table."""

    text: str
    look: int = 0
    spelling: Spelling = Spelling.BOTH


class Note(NamedTuple):
    """It stands among the runs, where its mark belongs."""

    blocks: Sequence["Block"]
    is_query: bool = False
    author: str = ""


class Block(NamedTuple):
    kind: BlockKind
    content: Sequence[Run | Note]
    level: int = 0  # of a heading, from 1
    is_close: bool = False  # set under the block before it with no space between


class Handout(NamedTuple):
    title: str
    language: str  # its code
    blocks: Iterable[Block]
    parallel: bool = False
    note_on_text: Sequence[str] = ()  # paragraphs

    def printed(self) -> Iterator[Block]:
        """The blocks, less any that an editor deleted and that would be an empty line without its original."""
        return (one for one in self.blocks if self.parallel or any(in_spelling(one.content, Spelling.MODERN)))

    def closing(self) -> list[Block]:
        """The note on the text, under its heading."""
        paragraphs = [Block(BlockKind.PARAGRAPH, [Run(text)]) for text in self.note_on_text]
        return [Block(BlockKind.HEADING, [Run(NOTE_ON_THE_TEXT)], 1), *paragraphs] if paragraphs else []


def in_spelling(content: Iterable[Run | Note], spelling: Spelling) -> Iterator[Run | Note]:
    """One reading, in as few runs as can be. Notes are marked in the modern one only."""
    is_modern = spelling is Spelling.MODERN
    shown = (one for one in content if (is_modern if isinstance(one, Note) else one.spelling in (0, spelling)))
    for look, group in groupby(shown, lambda one: one.look if isinstance(one, Run) else None):
        alike = list(group)
        yield from alike if look is None else [Run("".join(one.text for one in alike if isinstance(one, Run)), look)]


def note_paragraphs(note: Note, *, parallel: bool) -> list[list[Run]]:
    """Beside a parallel text, a note is followed by its original if that differs."""
    modern, original = (
        [[one for one in in_spelling(block.content, spelling) if isinstance(one, Run)] for block in note.blocks]
        for spelling in (Spelling.MODERN, Spelling.ORIGINAL)
    )
    if not parallel or modern == original:
        return modern
    return [*modern, [Run(f"{COLUMNS[Spelling.ORIGINAL]}: ", ITALIC), *original[0]], *original[1:]]
