"""A small network that chooses among options, given hashed clues. It serves for letters and for words."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from vard.engine.analysis import Floats
from vard.engine.context.arrays import Ints, compiled
from vard.text.words import Indices

_STEPS = 64  # to a weight of one, so that each weight fits in a byte
_FIRST_EFFORT = 0.1
_SPREAD = 0.04  # of the weights before training
_COMMON_CLUE = 20


class Chooser(NamedTuple):
    """A row of weights for each clue, and for each half of an option."""

    clues: NDArray[np.int8]
    options: NDArray[np.int8]

    @classmethod
    def untrained(cls, clues: int, options: int, width: int) -> "Chooser":
        return cls(np.zeros((clues, width), np.int8), np.zeros((options, width), np.int8))


class Questions(NamedTuple):
    clues: Ints  # a row for each question; 0 is no clue
    firsts: Indices  # where its options begin; questions may share them
    counts: Indices
    options: Ints  # two rows of weights for each option


class Schedule(NamedTuple):
    epochs: int
    rate: float
    dropout: float  # hiding some clues stops the network from leaning on the rarest
    clue_decay: float
    option_decay: float


class _Table(NamedTuple):
    weights: Floats
    effort: Floats  # AdaGrad's sum of squares, one for each row


@compiled
def _gather(weights: NDArray[Any], clues: Ints, question: int, hidden: Floats) -> None:
    """The first hidden unit is left as it is given, which gives each option a bias."""
    bias = hidden[0]
    for unit in range(len(hidden)):
        hidden[unit] = 0
    for clue in range(clues.shape[1]):
        row = clues[question, clue]
        if row:
            for unit in range(len(hidden)):
                hidden[unit] += np.float32(weights[row, unit])
    for unit in range(len(hidden)):
        hidden[unit] = max(hidden[unit], np.float32(0))
    hidden[0] = bias


@compiled
def _weigh(clues: NDArray[np.int8], vectors: Floats, questions: Questions, hidden: Floats, scores: Floats) -> None:
    at = 0
    for question in range(len(questions.firsts)):
        _gather(clues, questions.clues, question, hidden)
        for option in range(questions.firsts[question], questions.firsts[question] + questions.counts[question]):
            total = np.float32(0)
            for unit in range(len(hidden)):
                total += hidden[unit] * vectors[option, unit]
            scores[at] = total
            at += 1


def score(chooser: Chooser, questions: Questions) -> Floats:
    """Each question's options' scores, end to end."""
    one, other = (chooser.options.take(rows, axis=0) for rows in questions.options.T)
    scores, hidden = np.empty(questions.counts.sum(), np.float32), np.full(one.shape[1], _STEPS, np.float32)
    _weigh(chooser.clues, np.add(one, other, dtype=np.float32), questions, hidden, scores)
    scores /= _STEPS**2
    return scores


@compiled
def _nudge(
    table: _Table, row: int, direction: Floats, size: float, square: np.float32, rate: float, decay: float
) -> None:
    weights, effort = table
    effort[row] += size * size * square
    pace = rate / np.sqrt(effort[row])
    amount, kept = np.float32(pace * size), np.float32(1 - pace * decay)
    for unit in range(len(direction)):
        weights[row, unit] = kept * weights[row, unit] - amount * direction[unit]


@compiled
def _descend(
    clues: _Table,
    options: _Table,
    questions: Questions,
    offsets: Floats,
    answers: Indices,
    order: Indices,
    rates: Floats,
    schedule: Schedule,
    scratch: tuple[Floats, Floats, Floats],
) -> None:
    hidden, blame, scores = scratch
    width = len(hidden)
    for step in range(len(order)):
        question = order[step]
        first, count = questions.firsts[question], questions.counts[question]
        _gather(clues.weights, questions.clues, question, hidden)
        top, total = -1e30, 0.0
        for place in range(count):
            one, other = questions.options[first + place, 0], questions.options[first + place, 1]
            fit = offsets[first + place]
            for unit in range(width):
                fit += hidden[unit] * (options.weights[one, unit] + options.weights[other, unit])
            scores[place] = fit
            top = max(top, scores[place])
        for place in range(count):
            scores[place] = np.exp(scores[place] - top)
            total += scores[place]
        if scores[answers[question]] > 0.998 * total:
            continue
        square = np.float32(0)
        for unit in range(width):
            blame[unit] = 0
            square += hidden[unit] * hidden[unit] / width
        for place in range(count):
            error = scores[place] / total - (place == answers[question])
            if abs(error) > 0.002:
                for half in range(2):
                    row = questions.options[first + place, half]
                    for unit in range(width):
                        blame[unit] += np.float32(error) * options.weights[row, unit]
                    _nudge(options, row, hidden, error, square, rates[step], schedule.option_decay * abs(error))
        square = np.float32(0)
        for unit in range(width):
            if unit == 0 or hidden[unit] == 0:
                blame[unit] = 0
            square += blame[unit] * blame[unit] / width
        for clue in range(questions.clues.shape[1]):
            row = questions.clues[question, clue]
            if row:
                _nudge(clues, row, blame, 1.0, square, rates[step], schedule.clue_decay)


def fit_chooser(start: Chooser, questions: Questions, answers: Indices, offsets: Floats, schedule: Schedule) -> Chooser:
    """Train from `start` by softmax. `offsets` are added to the options' scores in training only."""
    random, shown = np.random.default_rng(0), 1 - schedule.dropout
    # With every clue shown, each must count for less than it did in training.
    scales = (_STEPS * shown, _STEPS)
    clues, options = tables = [
        _Table(np.divide(weights, scale, dtype=np.float32), np.full(len(weights), _FIRST_EFFORT, np.float32))
        for weights, scale in zip(start, scales, strict=True)
    ]
    width, most = start.clues.shape[1], questions.counts.max(initial=0)
    if not start.options.any():
        # A rare clue starts from nothing, so that it adds no noise and its row compresses well.
        common = np.flatnonzero(np.bincount(questions.clues.ravel()) > _COMMON_CLUE)
        for table, rows in ((options, np.unique(questions.options)), (clues, common)):
            table.weights[rows] = random.normal(0, _SPREAD, (len(rows), width))
    scratch = np.ones(width, np.float32), np.empty(width, np.float32), np.empty(most, np.float32)
    paces = np.linspace(schedule.rate, 0, schedule.epochs + 1)
    for epoch in range(schedule.epochs if len(answers) else 0):
        some = questions._replace(clues=questions.clues * (random.random(questions.clues.shape, np.float32) < shown))
        rates = np.linspace(paces[epoch], paces[epoch + 1], len(answers), dtype=np.float32)
        _descend(clues, options, some, offsets, answers, random.permutation(len(answers)), rates, schedule, scratch)
    return Chooser._make(
        np.round(table.weights * scale).clip(-127, 127).astype(np.int8)
        for table, scale in zip(tables, scales, strict=True)
    )
