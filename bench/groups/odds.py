"""Computing odds."""

import json
import math
import os
import zipfile
from collections.abc import Iterator
from pathlib import Path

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
    yield faster("an item's counts over ten nested rolls; icepool", (ours, theirs), 100)

    odds, sample = race(
        lambda: bench.job("odds", **CHEST),
        lambda: bench.job("simulate", **CHEST, events=100_000, always_run_scripts=True),
        3,
    )
    agree_with_odds(sample.answer, 100_000, odds.answer)
    yield slower("exact odds of the Stardew chest; 100,000 chests through Rhai", (odds, sample), 1)
    yield within_memory("the same", odds, 100e6)


def parse_all(archive: Path) -> int:
    """Gives the number of loot tables."""
    with zipfile.ZipFile(archive) as files:
        parsed = [
            name
            for name in files.namelist()
            if name.endswith(".json") and json.loads(files.read(name)) is not None
        ]
    return sum("/loot_table" in name for name in parsed)


def minecraft(bench: Bench) -> Iterator[Row]:
    folder = os.environ.get("LOOTSMITH_MINECRAFT")
    if not folder:
        yield Row("vanilla Minecraft", "", "skipped, since LOOTSMITH_MINECRAFT is not set")
        return
    archive = Path(folder).resolve() / "vanilla-26.2.zip"
    ours, theirs = race(
        lambda: bench.job("all_odds", path=archive), lambda: timed(lambda: parse_all(archive))
    )
    agree(ours.answer["tables"] == theirs.answer, f"{ours.answer} against {theirs.answer} tables")
    yield slower(
        f"load, check and odds of Minecraft 26.2's {theirs.answer:,} tables; Python's unzip and parse",
        (ours, theirs),
        2,
    )
    yield within_memory("the same", ours, 200e6)
