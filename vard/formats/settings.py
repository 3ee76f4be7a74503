"""What a profile may say about markup."""

import re
from dataclasses import dataclass, field

from vard.errors import VardError

_XML_NAME = re.compile(r"[A-Za-z_À-ÖØ-öø-˿][\w.-]*")


def names(listed: str) -> tuple[str, ...]:
    return tuple(listed.split())


# Keyed as in VARD 2's annotations.txt.
VARD_TAGS = {
    "annotator_id_attribute": "a_id",
    "normalised_tag": "normalised",
    "normalised_original_attribute": "orig",
    "normalised_auto_attribute": "auto",
    "variant_tag": "variant",
    "notvariant_tag": "notvariant",
    "foreign_tag": "foreign",
    "foreign_language_attribute": "lang",
    "join_tag": "join",
    "join_original_attribute": "original",
    "join_linebreak_marker": "[lb]",
    "partition_tag": "vard:partition",
    "partition_sequence_attribute": "seq",
    "partition_count_attribute": "words",
    "partition_state_attribute": "state",
}


def check_tag_name(key: str, name: str) -> None:
    """Partition tags are only read, and a marker is not a name."""
    if key.endswith(("_tag", "_attribute")) and not key.startswith("partition") and not _XML_NAME.fullmatch(name):
        raise VardError(f"the profile's {key} is {name!r}, which XML does not allow as a name")


@dataclass(frozen=True)
class MarkupSettings:
    """Element names are matched without their prefix, in any letter case.

    `skipped` and `editorial` may also name attributes, and exceptions that start with `!`. The last that fits decides.
    """

    soft: tuple[str, ...] = names(
        "hi emph seg g c m pc abbr expan ex am supplied unclear damage add subst mod restore retrace surplus "
        "choice orig reg sic corr app lem rdg anchor ptr handShift addSpan delSpan damageSpan "
        "sup sub b i u em strong span small"
    )
    jump: tuple[str, ...] = names("note fw stage figure")
    skipped: tuple[str, ...] = names(
        "teiHeader header idg facsimile standOff del desc figDesc metamark index idno formula code eg egXML "
        "script style"
    )
    editorial: tuple[str, ...] = names(
        "note[@type] !note[type=*marg*] !note[type=side*] !note[type=foot*] !note[type=end*] "
        "!note[type=gloss][place=*marg*] note[@resp] note[subtype=edit*] note[ana=edit*] note[mentioned] "
        "!note[@hand] !note[resp=aut] !note[resp=auth*] !note[resp=scrib*] !note[resp=orig*] !note[type=auth*] "
        "!note[type=scrib*] !note[type=orig*] !note[type=source] !note[type=print*] note[type=edit*] "
        "noteGrp[@resp] noteGrp[type=edit*] gloss[@resp] head[type=edit*] p[type=edit*] ab[type=edit*] "
        "seg[type=edit*] div[type=editorial*] div[type=apparatus] div[type=textual?notes] "
        "div1[type=editorial*] div1[type=apparatus] mentioned app[@from] listApp listWit wit witDetail "
        "listPerson listPlace listOrg msDesc editorial edNote comment"
    )
    languages: tuple[str, ...] = ()  # any other xml:lang is foreign; if there are none, the file's own is taken
    tags: dict[str, str] = field(default_factory=VARD_TAGS.copy)
    entities: dict[str, str] = field(default_factory=dict)  # such as "&yogh;": "ȝ"
    annotator: str = ""  # who signs the decisions made under this profile
    encoding: str = ""  # detected if empty
    columns: tuple[str, ...] = ()  # of a table, which hold its text; if there are none, the one of running text

    def all_tags(self) -> dict[str, str]:
        """`tags`, with VARD 2's name for each one that is missing."""
        return VARD_TAGS | self.tags
