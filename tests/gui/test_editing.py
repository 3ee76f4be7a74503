from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from vard.text.decisions import Decision, Status
from vard.text.document import Document
from vard.text.editing import Edit, Editor
from vard.text.regions import Span

TEXT = "ab " * 8
STEPS = st.tuples(
    st.sampled_from(["decide", "keep", "revert", "foreign", "review", "unreview"]), st.integers(0, 5), st.integers(1, 3)
)


def edit_for(editor, what, first, length):
    span = Span(3 * first, 3 * (first + length) - 1)
    return {
        "decide": editor.deciding([Decision(*span, "x", auto=first % 2 == 0)]),
        "keep": editor.deciding([Decision(*span, TEXT[slice(*span)], Status.NOT_VARIANT)]),
        "revert": Edit(editor.within([span])),
        "foreign": editor.marking_foreign(span, "Latin"),
        "review": editor.marking_reviewed(span),
        "unreview": editor.marking_reviewed(span, False),
    }[what]


@given(st.lists(STEPS, max_size=12))
def test_edits_never_overlap_and_undoing_them_restores_each_state(steps):
    editor = Editor(document := Document.from_text(TEXT))

    def state():
        return document.in_order(), list(document.foreign), list(document.reviewed), editor.verdicts.tolist()

    history = []
    for step in steps:
        edit = edit_for(editor, *step)
        history.append((state(), edit.packed))
        editor.apply(edit)
        assert editor.verdicts.tolist() == Editor(document.snapshot()).verdicts.tolist()
        for spans in state()[:3]:
            assert all(one.end <= other.start for one, other in pairwise(spans))
    for before, packed in reversed(history):
        editor.apply(Edit.unpack(packed, undone=True))
        assert state() == before
