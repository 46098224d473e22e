"""A sword with three different affixes, rolled in Python."""

from random import Random

from bench.peers.tables import Weights


def with_a_loop(affixes: Weights, wanted: str, events: int) -> dict[str, int]:
    """Each pick sums the weights that are left, draws a number and scans the rows."""
    random, hits = Random(7), 0
    for _ in range(events):
        sword: dict[str, int] = {"damage": random.randint(10, 20)}
        left_over = list(affixes)
        for _ in range(3):
            left = random.uniform(0, sum(weight for _, weight in left_over))
            for index, (affix, weight) in enumerate(left_over):
                left -= weight
                if left <= 0:
                    sword[affix] = random.randint(1, 5)
                    del left_over[index]
                    break
        hits += wanted in sword
    return {wanted: hits}


def chance_of(affixes: Weights, wanted: str) -> float:
    """The affix is picked first, or after one other, or after two others."""
    total = sum(weight for _, weight in affixes)
    own = dict(affixes)[wanted]
    others = [weight for affix, weight in affixes if affix != wanted]
    chance = own / total
    for first_index, first in enumerate(others):
        after_one = first / total
        chance += after_one * own / (total - first)
        for second_index, second in enumerate(others):
            if second_index != first_index:
                chance += after_one * second / (total - first) * own / (total - first - second)
    return chance
