"""What a Document keeps of its XML, so that it can be written back."""

from dataclasses import dataclass, field
from typing import NamedTuple

from lxml import etree

from vard.formats.xml.layout import Layout
from vard.formats.xml.syntax import local_name, root_tag
from vard.text.decisions import Decision
from vard.text.regions import Foreign


class Token(NamedTuple):
    """A `w` element: the end of its word in the reading text, and where its start tag lies in the source."""

    end: int
    tag_start: int
    tag_end: int


class Unread(NamedTuple):
    """What one of our tags said in an element that is skipped. Its offsets count the source."""

    said: Decision | Foreign
    part: str


@dataclass(frozen=True, eq=False)
class XmlSource:
    layout: Layout  # its source has none of our markup in it
    editorial: dict[int, Decision] = field(default_factory=dict)  # what the source's own markup decides, by start
    tokens: dict[int, Token] = field(default_factory=dict)  # by the start of the word
    token_attribute: str = "norm"  # or "reg", in a file that already uses that
    newline: str = "\n"
    unread: list[Unread] = field(default_factory=list)
    has_markup = True

    @property
    def text(self) -> str:
        return self.layout.source

    def canonical(self) -> str | None:
        """An XML editor respells tags when it saves."""
        try:
            return str(etree.canonicalize(self.text, with_comments=True))
        except (etree.LxmlError, ValueError):
            return None


class Dialect(NamedTuple):
    """What the root element says about the markup that may be added."""

    prefix: str  # with its colon
    is_tei: bool
    is_p4: bool

    @classmethod
    def of(cls, source: str) -> "Dialect":
        name, found = root_tag(source)
        local = local_name(name)
        is_p4 = local in ("tei.2", "teicorpus.2", "ets")
        is_tei = is_p4 or local in ("tei", "teicorpus") or "tei-c.org" in found.get("xmlns", "")
        return cls(name[: name.rfind(":") + 1], is_tei, is_p4)
