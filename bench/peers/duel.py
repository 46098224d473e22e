"""Two equal fighters on a single-roll attack table."""

from random import Random


def draws(health: float, damage: float, rates: dict[str, float], duels: int) -> int:
    """How many duels end with both dead. A crit doubles a swing, and a parry stops it."""
    random, count = Random(7).random, 0
    avoided = 1 - rates["hit"] + rates["dodge"] + rates["parry"]
    critical = avoided + rates["crit"]

    def swing() -> float:
        roll = random()
        return 0 if roll < avoided else 2 * damage if roll < critical else damage

    for _ in range(duels):
        first = second = health * (1 - 1e-9)
        while first > 0 and second > 0:
            first -= swing()
            second -= swing()
        count += first <= 0 and second <= 0
    return count
