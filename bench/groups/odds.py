"""Computing odds."""

import math
from collections.abc import Iterator

from bench import packs
from bench.groups.rolling import CHEST
from bench.harness import Bench, Row, agree, agree_with_odds, faster, race, slower, timed, within_memory
from bench.peers import counts


def exact(bench: Bench) -> Iterator[Row]:
    items = [{"id": name} for name in ("gold", "stick", "stone", "gem")]
    pack = packs.write(
        bench.scratch / "nested", {"chest.json": {"items": items, "loot_tables": counts.TABLES}}
    )
    ours, theirs = race(
        lambda: bench.job("counts", path=pack, table="chest", item=counts.ITEM), lambda: timed(counts.counts)
    )
    found = dict(ours.answer)
    same = all(
        math.isclose(found.get(count, 0), chance, rel_tol=1e-12) for count, chance in theirs.answer.items()
    )
    agree(same and found.keys() == theirs.answer.keys(), "the counts differ from icepool's")
    yield faster("an item's counts over ten nested rolls; icepool", (ours, theirs), 1000)

    odds, sample = race(
        lambda: bench.job("odds", **CHEST),
        lambda: bench.job("simulate", **CHEST, events=100_000, always_run_scripts=True),
        3,
    )
    agree_with_odds(sample.answer, 100_000, odds.answer)
    yield slower("exact odds of the Stardew chest; 100,000 chests through Rhai", (odds, sample), 1)
    yield within_memory("exact odds of the Stardew chest", odds, 100e6)
