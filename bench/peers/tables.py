"""One weighted table, rolled in Python."""

from random import Random

import numpy

Weights = list[tuple[str, int]]


def with_numpy(weights: Weights, events: int) -> dict[str, int]:
    chances = numpy.array([weight for _, weight in weights], dtype=float)
    rows = numpy.random.default_rng(7).choice(len(weights), size=events, p=chances / chances.sum())
    return dict(zip((item for item, _ in weights), map(int, numpy.bincount(rows)), strict=True))


def with_a_loop(weights: Weights, events: int) -> dict[str, int]:
    """As a game would write it: each roll sums the weights, draws a number and scans the rows."""
    random, hits = Random(7), {item: 0 for item, _ in weights}
    for _ in range(events):
        left = random.uniform(0, sum(weight for _, weight in weights))
        for item, weight in weights:
            left -= weight
            if left <= 0:
                hits[item] += 1
                break
    return hits
