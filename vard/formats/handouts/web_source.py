"""The outline of a source in HTML: its lines, with the headings and italics that its elements give."""

from bisect import bisect_right
from itertools import accumulate

from vard.formats.handouts.lines import parts_of_lines
from vard.formats.handouts.model import DEEPEST_HEADING, ELEMENT_LOOKS, UNDERLINED, BlockKind
from vard.formats.handouts.outline import Outline
from vard.formats.trees import TreeSource

_LOOKS = ELEMENT_LOOKS | {"u": UNDERLINED, "sup": 0}  # the reader has already written raised letters as such
_LEVELS = {f"h{level}": min(level, DEEPEST_HEADING) for level in range(1, 7)}
_SLACK = 200  # characters that the reader may have respelt before the next stretch is found as it stands


def outline_of_html(source: TreeSource) -> Outline:
    root, text = source.format.parse(source.markup, ""), source.text
    sheet, outline, levels = source.format.transcribe(root), Outline.blank(text), dict[int, int]()
    runs, done = sheet.runs, 0
    typed, run_ends = "".join(run.text for run in runs), list(accumulate(len(run.text) for run in runs))
    for element, start, end, is_tail in sheet.places:
        stretch, style = typed[start:end].strip(), runs[bisect_right(run_ends, start)].style
        if not stretch or not style.is_read or style.raised or style.note_mark:
            continue
        if (at := text.find(stretch, done, done + len(stretch) + _SLACK)) >= 0:
            done = at + len(stretch)
            around = {one.tag for one in element.iterancestors()} | (set() if is_tail else {element.tag})
            outline.looks[at:done] = sum({_LOOKS.get(name, 0) for name in around})
            levels[at] = max((_LEVELS.get(name, 0) for name in around), default=0)
    for part in parts_of_lines(text, 0, len(text)):
        level = levels.get(part.start)
        outline.parts.append(part._replace(kind=BlockKind.HEADING, level=level) if level else part)
    outline.title = root.findtext("head/title", "").strip()
    return outline
