"""The way to a Dawnblade and 500 gold in examples/action_rpg, simulated in Python."""

from random import Random

MONSTERS_AN_HOUR = 60
VEINS_AN_HOUR = 75


def events_of_one_player(random: Random) -> int:
    """It rolls only what the goal can use, and has the recipes worked out by hand."""
    monsters = veins = gold = blades = ore = sunstones = 0
    while gold < 700 or blades < 1 or ore < 120 or sunstones < 2:
        if (monsters + 1) * VEINS_AN_HOUR <= (veins + 1) * MONSTERS_AN_HOUR:
            monsters += 1
            if random.random() < 0.6:
                gold += random.randint(5, 15)
            if random.random() < 0.25 and random.random() < 0.08 and random.random() < 0.5:
                blades += 1
        else:
            veins += 1
            ore += random.randint(1, 3)
            if random.random() < 0.02:
                sunstones += 1
    return monsters + veins


def waits(players: int) -> list[int]:
    random = Random(7)
    return [events_of_one_player(random) for _ in range(players)]
