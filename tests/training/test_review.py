import numpy as np

from vard.engine.analysis import Analysis
from vard.text.decisions import Decision, Scope
from vard.text.document import Document
from vard.training.review import MOST_TOGETHER, review_queue

SPELLINGS = ["council", "counsel", "councell"]


def analysed(*chances):
    """A text of *councell*, with each instance's chance of each of the spellings."""
    document, chances = Document.from_text("councell " * len(chances)), np.array(chances, np.float32)
    size, order = len(chances), np.argsort(-chances, axis=1)
    ranked, no = np.take_along_axis(chances, order, axis=1).ravel(), np.zeros(size, np.bool_)
    keys = ["councell"], np.zeros(size, np.int64), np.array([False])
    rows = 3 * np.arange(size), np.full(size, 3), SPELLINGS, order.ravel(), ranked, ranked
    return document, Analysis(document.words, *keys, *rows, no, no)


def items(document, analysis):
    queue = review_queue(document, analysis)
    return sorted(queue.item(place).tolist() for place in range(len(queue)))


def test_instances_that_read_alike_come_a_few_at_a_time():
    found = items(*analysed(*[(0.7, 0, 0.3)] * (MOST_TOGETHER + 2)))
    assert [len(item) for item in found] == [MOST_TOGETHER, 2]


def test_instances_with_rival_readings_come_singly():
    assert items(*analysed((0.95, 0.05, 0), (0.95, 0.05, 0), (0.1, 0.9, 0))) == [[0], [1], [2]]
    assert items(*analysed((0.6, 0.4, 0), (0.9, 0.1, 0))) == [[0], [1]]


def test_an_unseen_instance_comes_back_if_it_seems_to_be_the_rival():
    document, analysis = analysed((0.9, 0.1, 0), (0.9, 0.1, 0), (0.1, 0.9, 0), (0.1, 0.9, 0))
    for start, scope in zip(range(0, 36, 9), [Scope.WORD, Scope.UNSEEN, Scope.UNSEEN, Scope.WORD], strict=True):
        document.decisions[start] = Decision(start, start + 8, "council", scope=scope)
    assert items(document, analysis) == [[2]]
