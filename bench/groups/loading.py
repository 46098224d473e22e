"""Checking and reloading."""

import json
import shutil
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from bench import packs
from bench.harness import (
    ROOT,
    ROUNDS,
    Bench,
    Row,
    Run,
    agree,
    duration,
    faster,
    larger,
    process,
    race,
    slower,
)

# For each example: a file, and an edit to it that moves the odds.
EDITS = {
    "lucky_clover": ("data/loot_tables.json", '"weight": 40', '"weight": 41'),
    "action_rpg": ("data/loot_tables.json", '"weight": 700', '"weight": 701'),
    "gacha": ("data/loot_tables.json", '"weight": 0.6', '"weight": 0.7'),
    "stardew_fishing": ("scripts/treasure.rhai", "between(2, 6)", "between(2, 7)"),
    "combat": ("data/gear.json", '"weight": 20', '"weight": 21'),
    "minecraft_pack": ("data/cave/loot_table/chests/camp.json", '"weight": 6', '"weight": 7'),
}


def ajv(pack: Path) -> Run:
    return process(
        ["node", "bench/peers/validate.js", "schemas/data.schema.json", pack / "data/part_000.json"]
    )


def check(bench: Bench) -> Iterator[Row]:
    faulty = packs.large(bench.scratch / "faulty", 100_000, faults=1000)
    found = json.loads(
        bench.command("check", faulty, "--format=json", "--max-diagnostics=0", status=1).answer
    )
    agree(
        len(found["diagnostics"]) == int(ajv(faulty).answer) == 1000, "not the 1,000 faults that were planted"
    )

    pack = packs.large(bench.scratch / "large", 100_000)
    ours, theirs = race(lambda: bench.command("check", pack), lambda: ajv(pack))
    agree(int(theirs.answer) == 0, "ajv finds faults")
    yield faster("`check` of 100,000 rows; ajv's schema pass", (ours, theirs), 3)
    yield larger("`check` of 100,000 rows; the file's size", ours.peak_bytes, packs.size(pack), 10)

    huge = packs.large(bench.scratch / "huge", 1_000_000)
    tenfold, base = race(lambda: bench.command("check", huge), lambda: bench.command("check", pack), 3)
    yield slower("`check` of 1,000,000 rows; 100,000", (tenfold, base), 12)
    yield larger("`check` of 1,000,000 rows; 100,000", tenfold.peak_bytes, base.peak_bytes, 12)


def reload(bench: Bench) -> Iterator[Row]:
    pack = packs.large(bench.scratch / "split", 100_000, files=100)
    runs = [
        bench.job("reload", path=pack, item="data/part_050.json", table="table_50") for _ in range(ROUNDS)
    ]
    agree(all(run.answer["same"] for run in runs), "a reload differs from a cold load")
    run = sorted(runs, key=lambda run: run.seconds / run.answer["cold"])[ROUNDS // 2]
    cold = Run(run.answer["cold"], None)
    yield faster("a reload after 1 of 100 files changes; the cold load", (run, cold), 15)


def saves(bench: Bench) -> Iterator[Row]:
    for example, (file, old, new) in EDITS.items():
        pack = shutil.copytree(ROOT / "examples" / example, bench.scratch / example)
        whole, odds = time_saves(bench, pack, pack / file, old, new)
        yield Row(
            f"from a save in `{example}` to all of its result",
            f"{duration(odds)} to the odds",
            duration(whole),
            "≤ 100 ms",
            whole <= 0.1,
        )


def time_saves(bench: Bench, pack: Path, file: Path, old: str, new: str) -> tuple[float, float]:
    """The seconds until the tests' verdict, if there are tests, and until the first figure that moved."""
    texts = [file.read_text(), file.read_text().replace(old, new, 1)]
    agree(texts[0] != texts[1], f"{old} is not in {file}")
    has_tests = bool(json.loads(bench.command("test", pack, "--format=json").answer)["tests"])
    with subprocess.Popen(
        [bench.binary, "watch", pack], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as watch:
        lines = iter(watch.stdout or [])

        def wait_for(*signs: str) -> float:
            next(line for line in lines if any(sign in line for sign in signs))
            return time.perf_counter()

        def save() -> tuple[float, float]:
            time.sleep(0.1)
            texts.reverse()
            start = time.perf_counter()
            file.write_text(texts[0])
            wait_for("Loaded")
            odds = wait_for("▲", "▼")
            return (wait_for(" passed") if has_tests else odds) - start, odds - start

        try:
            wait_for(" passed" if has_tests else "Loaded")
            return sorted(save() for _ in range(ROUNDS))[ROUNDS // 2]
        finally:
            watch.kill()
