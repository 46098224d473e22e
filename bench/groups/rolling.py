"""Rolling tables and scripts."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from bench import packs
from bench.harness import Bench, Row, Run, agree, agree_with_odds, faster, larger, race, slower, timed
from bench.peers import affixes, stardew
from bench.peers.tables import Weights, with_a_loop, with_numpy

CLOVER = {"path": "examples/lucky_clover", "table": "grass_break"}
CLOVER_WEIGHTS = [("lucky_clover", 1), ("wheat_seed", 40), ("stick", 30), ("nothing", 29)]
BOSS = {"path": "bench/boss", "table": "boss"}
EXPERT = {"fishing_level": "10", "distance": "5", "has_artifact": "true", "has_lost_book": "true"}
CHEST = {"path": "examples/stardew_fishing", "table": "treasure_chest", "inputs": list(EXPERT.items())}


def chances_of(weights: Weights) -> dict[str, float]:
    total = sum(weight for _, weight in weights)
    return {item: weight / total for item, weight in weights}


def side(chances: Mapping[str, float], events: int, work: Callable[[int], Run]) -> Callable[[], Run]:
    """Gives the time per event, once the tally is found to fit the chances."""

    def run() -> Run:
        done = work(events)
        agree_with_odds(done.answer, events, chances)
        return done.per(events)

    return run


def simulate(bench: Bench, events: int, path: object, table: str, *flags: str) -> Run:
    """The whole command, on one thread. The answer is the hits of each item."""
    flags = (f"--events={events}", "--threads=1", "--seed=7", "--format=json", *flags)
    run = bench.command("simulate", table, "--pack", path, *flags)
    items = json.loads(run.answer)["items"]
    return replace(run, answer={item: tally["hits"] for item, tally in items.items()})


def tables(bench: Bench) -> Iterator[Row]:
    clover = chances_of(CLOVER_WEIGHTS)

    def ours(events: int, threads: int = 1) -> Callable[[], Run]:
        return side(clover, events, lambda n: bench.job("simulate", **CLOVER, events=n, threads=threads))

    def rust(name: str, events: int, threads: int = 1) -> Callable[[], Run]:
        return side(
            clover, events, lambda n: bench.job(name, weights=CLOVER_WEIGHTS, events=n, threads=threads)
        )

    def python(roll: Callable[[Weights, int], object], events: int) -> Callable[[], Run]:
        return side(clover, events, lambda n: timed(lambda: roll(CLOVER_WEIGHTS, n)))

    def rows(count: int) -> Callable[[], Run]:
        pack = packs.one_table(bench.scratch / f"rows_{count}", count)
        return side(
            chances_of(packs.weights(count)),
            50_000_000,
            lambda n: bench.job("simulate", path=pack, table="chest", events=n),
        )

    command = side(clover, 200_000_000, lambda n: simulate(bench, n, CLOVER["path"], CLOVER["table"]))
    work = "`simulate` the clover"
    yield faster(f"{work}; numpy", race(command, python(with_numpy, 5_000_000)), 7)
    yield slower(f"{work}; `WeightedIndex`", race(command, rust("weighted_index", 50_000_000)), 1.5)
    yield faster(f"{work}; lootr", race(command, rust("lootr", 3_000_000)), 10)
    yield faster(f"{work}; a Python loop", race(command, python(with_a_loop, 200_000)), 200)
    yield slower("an event of a table of 10,000 rows; of 4 rows", race(rows(10_000), rows(4)), 4)
    yield slower("an event of a table of 100,000 rows; of 10,000", race(rows(100_000), rows(10_000), 3), 10)

    two, one = race(ours(200_000_000, 2), ours(200_000_000))
    agree(two.answer == one.answer, "the totals depend on the threads")
    yield faster("`simulate` the clover on two threads; on one", (two, one), 1.8)
    bare = race(rust("weighted_index", 200_000_000, 2), rust("weighted_index", 200_000_000), 3)
    yield faster("what the machine allows: `WeightedIndex` on two threads; one", bare, None)


def clover_alone(bench: Bench) -> Path:
    """A pack with only the clover table, which it calls `grass`."""
    rows = [{"item": item, "weight": weight} for item, weight in CLOVER_WEIGHTS]
    items = [{"id": item} for item, _ in CLOVER_WEIGHTS[:3]]
    data = {"items": items, "loot_tables": {"grass": {"rows": rows}}}
    return packs.write(bench.scratch / "clover", {"grass.json": data})


def library(bench: Bench) -> Iterator[Row]:
    def against_lootr(work: str, chances: Mapping[str, float], **job: object) -> Row:
        ours = side(chances, 3_000_000, lambda n: bench.job("roll", **job, events=n))
        lootr = side(
            chances_of(CLOVER_WEIGHTS),
            3_000_000,
            lambda n: bench.job("lootr", weights=CLOVER_WEIGHTS, events=n),
        )
        return slower(work, race(ours, lootr), 1)

    pack = clover_alone(bench)
    yield against_lootr(
        "one `roll` of the clover table; lootr", chances_of(CLOVER_WEIGHTS), path=pack, table="grass"
    )
    # In the example a clover grants luck 5, for longer than this takes.
    lucky = chances_of([("lucky_clover", 2), *CLOVER_WEIGHTS[1:]])
    yield against_lootr(
        "one `roll` in the full clover example, with its statuses, charm and patch; lootr",
        lucky,
        **CLOVER,
        sets_time=True,
    )
    yield against_lootr(
        "one `roll` in the full clover example that reads the system's clock; lootr", lucky, **CLOVER
    )


def properties(bench: Bench) -> Iterator[Row]:
    weights = [(f"affix_{index}", weight) for index, (_, weight) in enumerate(packs.weights(200))]
    pack = packs.sword(bench.scratch / "sword", weights)
    wanted = weights[0][0]
    pattern = f"sword[{wanted}]"
    chance = affixes.chance_of(weights, wanted)

    # With a pattern that tests a property, every sword gets all of its properties.
    ours = side(
        {pattern: chance},
        2_000_000,
        lambda n: bench.job("simulate_matches", path=pack, table="chest", item=pattern, events=n),
    )
    python = side({wanted: chance}, 20_000, lambda n: timed(lambda: affixes.with_a_loop(weights, wanted, n)))
    yield faster("`simulate` a sword with 3 of 200 affixes; a Python loop", race(ours, python), 30)


def scripts(bench: Bench) -> Iterator[Row]:
    def ours(table: Mapping[str, object], events: int, rhai: bool = False) -> Callable[[], Run]:
        chances = bench.job("odds", **table).answer
        return side(
            chances, events, lambda n: bench.job("simulate", **table, events=n, always_run_scripts=rhai)
        )

    agree(ours(BOSS, 50_000)().answer == ours(BOSS, 50_000, rhai=True)().answer, "the tree changes the drops")
    yield faster(
        "a 40-line script; Rhai on every event", race(ours(BOSS, 5_000_000), ours(BOSS, 50_000, True)), 50
    )

    chances = bench.job("odds", **CHEST).answer
    python = side(chances, 100_000, lambda n: timed(lambda: stardew.hits(stardew.Inputs(), n)))
    flags = [f"--set={name}={value}" for name, value in EXPERT.items()]
    command = side(chances, 30_000_000, lambda n: simulate(bench, n, CHEST["path"], "treasure_chest", *flags))
    work = "`simulate` the Stardew chest"
    yield faster(f"{work} on one thread; a Python simulation", race(command, python), 50)
    two_threads = ours({**CHEST, "threads": 2}, 20_000_000)
    yield faster(f"{work} on two threads; a Python simulation", race(two_threads, python), 50)

    many, few = race(ours(CHEST, 50_000_000), ours(CHEST, 5_000_000), 3)
    yield slower("a chest among 50 million; among 5 million", (many, few), 1.2)
    yield larger("50 million chests; 5 million", many.peak_bytes, few.peak_bytes, 1.2)
