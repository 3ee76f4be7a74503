"""A small network that chooses among options, given hashed clues. It serves for letters and for words."""

from typing import NamedTuple

import numpy as np

from vard.engine.analysis import Floats
from vard.engine.context.arrays import Ints, compiled, starts_of
from vard.text.words import Indices

_STEP = 1 / 64  # weights are rounded to this, so that each is stored in a byte


class Questions(NamedTuple):
    """Clues and options are rows of one table of weights."""

    clues: Ints  # a row for each question; 0 is no clue
    firsts: Indices  # where its options begin; questions may share them
    counts: Indices
    options: Ints  # two rows of the table for each option


@compiled
def _weigh(weights: Floats, questions: Questions, question: int, hidden: Floats, scores: Floats, at: int) -> None:
    width = len(hidden)
    for unit in range(width):
        hidden[unit] = 0
    for clue in range(questions.clues.shape[1]):
        row = questions.clues[question, clue]
        if row:
            for unit in range(width):
                hidden[unit] += weights[row, unit]
    for unit in range(width):
        hidden[unit] = max(hidden[unit], np.float32(0))
    hidden[0] = 1  # gives each option a bias
    for place in range(questions.counts[question]):
        option = questions.firsts[question] + place
        one, other = questions.options[option, 0], questions.options[option, 1]
        total = np.float32(0)
        for unit in range(width):
            total += hidden[unit] * (weights[one, unit] + weights[other, unit])
        scores[at + place] = total


@compiled
def _weigh_all(weights: Floats, questions: Questions, starts: Indices, hidden: Floats, scores: Floats) -> None:
    for question in range(len(questions.firsts)):
        _weigh(weights, questions, question, hidden, scores, starts[question])


def score(weights: Floats, questions: Questions) -> Floats:
    """Each question's options' scores, end to end."""
    starts = starts_of(questions.counts)
    scores = np.empty(starts[-1], np.float32)
    _weigh_all(weights, questions, starts, np.empty(weights.shape[1], np.float32), scores)
    return scores


@compiled
def _nudge(
    weights: Floats, effort: Floats, row: int, direction: Floats, size: float, square: float, rate: float
) -> None:
    """One AdaGrad step, with a single accumulator for the row."""
    effort[row] += size * size * square
    amount = np.float32(rate * size / np.sqrt(effort[row]))
    for unit in range(len(direction)):
        weights[row, unit] -= amount * direction[unit]


@compiled
def _descend(
    weights: Floats,
    effort: Floats,
    questions: Questions,
    offsets: Floats,
    answers: Indices,
    order: Indices,
    rate: float,
) -> None:
    width = weights.shape[1]
    hidden, blame = np.empty(width, np.float32), np.empty(width, np.float32)
    scores = np.empty(questions.counts.max(), np.float32)
    for question in order:
        first, count = questions.firsts[question], questions.counts[question]
        _weigh(weights, questions, question, hidden, scores, first - first)  # a literal 0 would be compiled anew
        top, total = -1e30, 0.0
        for place in range(count):
            scores[place] += offsets[first + place]
            top = max(top, scores[place])
        for place in range(count):
            scores[place] = np.exp(scores[place] - top)
            total += scores[place]
        if scores[answers[question]] > 0.998 * total:
            continue
        blame[:] = 0
        square = (hidden * hidden).mean()
        for place in range(count):
            error = scores[place] / total - (place == answers[question])
            if abs(error) > 0.002:
                for row in questions.options[first + place]:
                    for unit in range(width):
                        blame[unit] += np.float32(error) * weights[row, unit]
                    _nudge(weights, effort, row, hidden, error, square, rate)
        for unit in range(width):
            if unit == 0 or hidden[unit] == 0:
                blame[unit] = 0
        square = (blame * blame).mean()
        for row in questions.clues[question]:
            if row:
                _nudge(weights, effort, row, blame, 1.0, square, rate)


def untrained(rows: int, width: int) -> Floats:
    return np.random.default_rng(0).normal(0, 0.04, (rows, width)).astype(np.float32)


def fit_chooser(
    start: Floats, questions: Questions, answers: Indices, offsets: Floats, *, epochs: int, rate: float, dropout: float
) -> Floats:
    """Train from `start` by softmax. `offsets` are added to the options' scores in training only."""
    weights, random = start.copy(), np.random.default_rng(0)
    effort = np.full(len(weights), 0.3, np.float32)
    for epoch in range(epochs if len(answers) else 0):
        # Hiding some clues stops the network from leaning on the rarest.
        clues = questions.clues * (random.random(questions.clues.shape, np.float32) > dropout)
        order = random.permutation(len(answers))
        _descend(
            weights, effort, questions._replace(clues=clues), offsets, answers, order, rate * (1 - epoch / (epochs + 1))
        )
    weights[(effort == np.float32(0.3)) & (np.abs(start).max(axis=1) < 0.2)] = 0  # unused rows compress to nothing
    rounded: Floats = (np.round(weights / _STEP).clip(-127, 127) * _STEP).astype(np.float32)
    return rounded
