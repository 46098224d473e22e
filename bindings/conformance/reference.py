"""Computes the seeded answers in cases.txt from docs/seeds.md, with none of Lootsmith's code.

It fails if the file has other answers. With --write, it puts its own into the file.
"""

import sys
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal, getcontext
from pathlib import Path

MASK = 2**64 - 1
G = 0x9E3779B97F4A7C15
P = 0x50524F5045525459

# Far more digits than a double has, so that the result rounds correctly.
getcontext().prec = 60


def mix(x: int) -> int:
    x &= MASK
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 & MASK
    x = (x ^ x >> 27) * 0x94D049BB133111EB & MASK
    return x ^ x >> 31


@dataclass
class Draws:
    start: int
    count: int = 0

    def next(self) -> int:
        self.count += 1
        return mix(self.start + self.count * G)

    def chance(self, chance: float) -> bool:
        return self.next() < int(chance * 2**64)

    def between(self, low: int, high: int) -> int:
        return low + (self.next() * (high - low + 1) >> 64)

    def by_weight(self, weights: Sequence[float]) -> int:
        possible = [index for index, weight in enumerate(weights) if weight > 0]
        if len(possible) == 1:
            return possible[0]
        draw = self.next()
        for index in possible:
            if draw < int(sum(weights[: index + 1]) / sum(weights) * 2**64):
                return index
        return possible[-1]


@dataclass
class Player:
    name: str = ""
    events: int = 0
    failed_tries: int = 0
    drawn_cards: Counter[str] = field(default_factory=Counter)


@dataclass
class Event:
    player: Player
    luck: float
    draws: Draws


def grass(event: Event) -> str:
    return ["clover*1", "stone*1", ""][event.draws.by_weight([1 + 0.2 * event.luck, 7, 2.5])]


def mine(event: Event) -> str:
    stones = f"stone*{event.draws.between(1, 3)}"
    if event.player.failed_tries == 3 or event.draws.chance(0.1):
        event.player.failed_tries = 0
        return f"{stones} gem*1"
    event.player.failed_tries += 1
    return stones


def wheel(event: Event) -> str:
    drawn = event.player.drawn_cards
    if drawn.total() == 4:
        drawn.clear()
    card = ["gem", "stone"][event.draws.by_weight([1 - drawn["gem"], 3 - drawn["stone"]])]
    drawn[card] += 1
    return f"{card}*1"


def boss(event: Event) -> str:
    if event.draws.chance(0.2 + 0.05 * event.luck):
        return f"gem*{event.draws.between(1, 3)}"
    return grass(event)


def bits(event: Event) -> str:
    def last_bits(number: Decimal) -> int:
        return int(float(number) * 2**56) % 1000003 + 1

    x = Decimal(event.draws.between(1100, 3000) / 1000)
    return f"gem*{last_bits(x.exp())} stone*{last_bits(x.ln())} clover*{last_bits(x ** Decimal(0.37))}"


def forge(event: Event) -> str:
    draws = Draws(mix(event.draws.start ^ P))
    damage = draws.between(-5, 20)
    speed = draws.between(50, 150) / 100
    affix = ["icy=true", "maker=精灵"][draws.by_weight([1, 2])]
    return f"sword*1 sword*1,damage={damage},speed={speed:.9f},{affix}"


TABLES: dict[str, Callable[[Event], str]] = {
    table.__name__: table for table in [grass, mine, wheel, boss, bits, forge]
}


@dataclass
class Game:
    seed: int = 0
    luck: float = 0
    player: Player = field(default_factory=Player)

    def roll(self, table: str) -> str:
        key = mix(self.seed + G)
        for byte in self.player.name.encode():
            key = mix((key + G) ^ byte)
        self.player.events += 1
        draws = Draws(mix(key + self.player.events * G))
        return TABLES[table](Event(self.player, self.luck, draws))

    def run(self, words: list[str]) -> str | None:
        """Gives an answer only for a roll."""
        match words:
            case ["roller", seed]:
                self.seed = int(seed)
                self.luck = 0
            case ["player", name]:
                self.player = Player(name)
            case ["set", "float", "luck", luck]:
                self.luck = float(luck)
            case ["roll", table]:
                return self.roll(table)
            case ["rolls", table, count]:
                digest = 0
                for byte in "".join(self.roll(table) + "\n" for _ in range(int(count))).encode():
                    digest = (31 * digest + byte) % 2**32
                return str(digest)
        return None


def main() -> None:
    path = Path(__file__).with_name("cases.txt")
    written = path.read_text(encoding="utf-8").splitlines()
    computed = written.copy()
    game = Game()
    for index, line in enumerate(written[: written.index("forget")]):
        command = line.partition(" =>")[0]
        answer = game.run(command.split())
        if answer is not None:
            computed[index] = f"{command} => {answer}".strip()
    if "--write" in sys.argv:
        path.write_text("\n".join(computed) + "\n", encoding="utf-8")
    elif computed != written:
        sys.exit("\n".join(["cases.txt should have:", *(line for line in computed if line not in written)]))


if __name__ == "__main__":
    main()
