"""A plain Python simulation of Stardew Valley's fishing treasure chest.

It shares nothing with examples/stardew_fishing but the rules, so it serves both
as a check on that pack's odds and as a baseline for speed.
"""

from collections import Counter
from dataclasses import dataclass
from random import choice, choices, randint, random

Stack = tuple[str, int]

FOSSILS = ["skeletal_tail", "nautilus_fossil", "amphibian_fossil"]
RELICS = [
    "ancient_doll",
    "elvish_jewelry",
    "chewing_stick",
    "ornamental_fan",
    "dinosaur_egg",
    "rare_disc",
    "ancient_sword",
    "rusty_spoon",
    "rusty_spur",
    "rusty_cog",
    "chicken_statue",
    "ancient_seed",
    "prehistoric_tool",
    "dried_starfish",
    "anchor",
    "glass_shards",
    "bone_flute",
]
GEM_RINGS = [
    "amethyst_ring",
    "topaz_ring",
    "aquamarine_ring",
    "jade_ring",
    "emerald_ring",
    "ruby_ring",
]
BOOTS = [
    "sneakers",
    "rubber_boots",
    "leather_boots",
    "work_boots",
    "combat_boots",
    "tundra_boots",
    "thermal_boots",
    "dark_boots",
    "firewalker_boots",
    "genie_shoes",
]


@dataclass
class Inputs:
    """The player's situation. The defaults are the reference inputs."""

    luck: int = 0
    daily_luck: float = 0.0
    fishing_level: int = 10
    distance: int = 5
    # These three change whether a chest appears, not what it holds.
    magnet: bool = False
    treasure_hunter: bool = False
    pirate: bool = False
    special_charm: bool = False
    has_artifact: bool = True
    has_lost_book: bool = True
    all_books_found: bool = False
    has_neptunes_glaive: bool = False
    has_broken_trident: bool = False


def resources(inputs: Inputs) -> list[Stack]:
    if inputs.distance == 5 and random() < 0.03:
        return [("iridium_ore", randint(1, 2))]
    shortlist = []
    if inputs.distance >= 4:
        shortlist.append("gold_ore")
    if inputs.distance == 3 or random() < 0.6:
        shortlist.append("iron_ore")
    if not shortlist or random() < 0.6:
        shortlist.append("copper_ore")
    if random() < 0.6:
        shortlist.append("wood")
    if random() < 0.6:
        shortlist.append("stone")
    shortlist.append("coal")
    count = randint(2, 6)
    if random() < 0.05 + 0.015 * inputs.luck:
        count *= 2
    if random() < 0.05 + 0.03 * inputs.luck:
        count *= 2
    return [(choice(shortlist), count)]


def bait_and_tackle(inputs: Inputs) -> list[Stack]:
    if inputs.fishing_level < 6:
        return [("bait", 10)]
    if inputs.distance >= 4 and random() < 0.1:
        return [("dressed_spinner", 1)]
    return [("bait", 1)]


def archaeology(inputs: Inputs) -> list[Stack]:
    if not inputs.has_artifact:
        return [("coal", randint(1, 2))]
    if inputs.has_lost_book and not inputs.all_books_found and random() < 0.1:
        return [("lost_book", 1)]
    if inputs.fishing_level < 2:
        return [("geode", 1)]
    draw = random()
    if draw < 0.25:
        return [(choice(FOSSILS), 1)]
    if draw < 0.625:
        return [(choice(RELICS), 1)]
    return [("geode", 1)]


def geodes(inputs: Inputs) -> list[Stack]:
    if inputs.distance <= 2:
        kind = "geode"
    elif inputs.distance == 3:
        kind = "frozen_geode" if random() < 0.6 else "geode"
    else:
        kind = choices(["magma_geode", "frozen_geode", "geode"], [60, 20, 20])[0]
    count = randint(1, 3)
    if random() < 0.05 + 0.03 * inputs.luck:
        count *= 2
    return [(kind, count)]


def gems(inputs: Inputs) -> list[Stack]:
    if inputs.fishing_level < 2:
        return [("coal", randint(1, 3))]
    if inputs.distance <= 2:
        kinds = ["earth_crystal", "amethyst", "topaz"]
    elif inputs.distance == 3:
        kinds = ["frozen_tear", "jade", "aquamarine"]
    else:
        kinds = ["fire_quartz", "ruby", "emerald"]
    stacks = [(choices(kinds, [30, 35, 35])[0], randint(1, 2))]
    if random() < 0.028 * inputs.distance / 5:
        stacks.append(("diamond", 1))
    if random() < 0.05:
        item, count = stacks[-1]
        stacks[-1] = (item, count * 2)
    return stacks


def ring(inputs: Inputs) -> str:
    kind = randint(1, 3)
    if kind == 1:
        return "glow_ring" if random() < inputs.luck / 11 else "small_glow_ring"
    if kind == 2:
        return "magnet_ring" if random() < inputs.luck / 11 else "small_magnet_ring"
    return choice(GEM_RINGS)


def jackpot(inputs: Inputs, chest: dict[str, int]) -> list[Stack]:
    if inputs.fishing_level < 2:
        return [("mixed_seeds", randint(1, 3))]
    day_luck = min(0.1, inputs.daily_luck + (0.025 if inputs.special_charm else 0))
    modifier = 1 + day_luck * inputs.distance / 5
    has_glaive = inputs.has_neptunes_glaive or "neptunes_glaive" in chest
    has_trident = inputs.has_broken_trident or "broken_trident" in chest
    prizes = []
    if not has_glaive and random() < 0.05 * modifier:
        prizes.append("neptunes_glaive")
    if not has_trident and random() < 0.05 * modifier:
        prizes.append("broken_trident")
    if random() < 0.07 * modifier:
        prizes.append(ring(inputs))
    if random() < 0.02 * modifier:
        prizes.append("treasure_chest")
    if inputs.fishing_level >= 6 and random() < 0.001 * modifier:
        prizes.append("prismatic_shard")
    for item in ("strange_doll_red", "strange_doll_green", "iridium_band"):
        if random() < 0.01 * modifier:
            prizes.append(item)
    if random() < 0.01 * modifier:
        prizes.append(choice(BOOTS))
    if len(prizes) == 1:
        prizes.append("diamond")
    return [(item, 1) for item in prizes]


def treasure_slot(inputs: Inputs, chest: dict[str, int]) -> list[Stack]:
    category = random()
    if category < 0.25:
        return resources(inputs)
    if category < 0.5:
        return bait_and_tackle(inputs)
    if category < 0.75:
        return archaeology(inputs)
    special = randint(1, 3)
    if special == 1:
        return geodes(inputs)
    if special == 2:
        return gems(inputs)
    return jackpot(inputs, chest)


def treasure_chest(inputs: Inputs) -> dict[str, int]:
    chest: dict[str, int] = {}
    while True:
        for item, count in treasure_slot(inputs, chest):
            chest[item] = chest.get(item, 0) + count
        if random() >= 0.4:
            return chest or {"bait": choice([5, 10, 15])}


def hits(inputs: Inputs, chests: int) -> Counter[str]:
    """How many of the chests hold each item."""
    tally: Counter[str] = Counter()
    for _ in range(chests):
        for item in treasure_chest(inputs):
            tally[item] += 1
    return tally
