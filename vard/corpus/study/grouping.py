"""From evidence about pairs of types to groups of spellings."""

import heapq
from collections import defaultdict
from pathlib import Path

import numpy as np

from vard.corpus.study.pair_evidence import PairEvidence, Stream, pair_evidence
from vard.numerics.arrays import Floats, Indices
from vard.numerics.network import load_network

WEIGHTS_FILE = Path(__file__).with_name("pair_weights.npz")
WEIGHTS_VERSION = 1
_CAUTION = 0.6
_UNCOMPARED = 0.4  # what a pair too unlike to be compared counts against a merger, beside one that was rejected


def pair_chances(stream: Stream, evidence: PairEvidence) -> Floats:
    """For each pair, the probability that it is two spellings of one word, lowered if both are common."""
    if not len(evidence.common):
        return np.zeros(0, np.float32)
    network = load_network(WEIGHTS_FILE, WEIGHTS_VERSION)
    chances = network.probabilities(evidence.features, np.ones(len(evidence.common), np.int64))
    # Wrongly merging two common words, such as to and too, would spoil many lines.
    caution = 1 + _CAUTION * np.log(np.bincount(stream.types)[evidence.rare].clip(1, 100))
    return np.asarray(chances**caution, np.float32)


def group_heads(stream: Stream, least: float) -> Indices:
    """For each type, its group's commonest member. Groups merge while the mean chance between them is `least`."""
    evidence, count = pair_evidence(stream), len(stream.words)
    chances = pair_chances(stream, evidence)
    links: dict[int, dict[int, tuple[float, int]]] = defaultdict(dict)  # the sum and the number of the chances
    queue = []
    for one, other, chance in zip(evidence.common.tolist(), evidence.rare.tolist(), chances.tolist(), strict=True):
        links[one][other] = links[other][one] = chance, 1
        if chance >= least:
            queue.append((-chance, one, other))
    heapq.heapify(queue)
    heads, sizes = list(range(count)), [1] * count

    def closeness(one: int, other: int) -> float:
        total, compared = links[one][other]
        return total / (compared + _UNCOMPARED * (sizes[one] * sizes[other] - compared))

    while queue:
        queued, head, member = heapq.heappop(queue)
        if member not in links.get(head, ()) or closeness(head, member) != -queued:
            continue  # one of the groups has changed since
        heads[member] = head
        sizes[head] += sizes[member]
        for other, (total, compared) in links.pop(member).items():
            del links[other][member]
            if other != head:
                before = links[head].get(other, (0, 0))
                links[head][other] = links[other][head] = before[0] + total, before[1] + compared
        for other in links[head]:
            if (mean := closeness(head, other)) >= least:
                heapq.heappush(queue, (-mean, min(head, other), max(head, other)))
    for number in range(count):
        heads[number] = heads[heads[number]]
    return np.array(heads, np.int64)
