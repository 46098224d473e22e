"""Minecraft's own data, and many mods."""

import json
import os
import zipfile
from collections.abc import Iterator
from pathlib import Path

from bench import mod_jars
from bench.harness import (
    Bench,
    Row,
    Run,
    agree,
    larger,
    median_run,
    race,
    slower,
    timed,
    within_memory,
    within_time,
)


def parse_all(archive: Path) -> int:
    """Gives the number of loot tables."""
    with zipfile.ZipFile(archive) as files:
        parsed = [
            name
            for name in files.namelist()
            if name.endswith(".json") and json.loads(files.read(name)) is not None
        ]
    return sum("/loot_table" in name for name in parsed)


def vanilla(bench: Bench) -> Iterator[Row]:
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
    yield within_memory("load, check and odds of Minecraft 26.2", ours, 200e6)
    yield mending(bench, [archive, archive.with_name("vanilla-26.2-extras.zip")])


def mending(bench: Bench, archives: list[Path]) -> Row:
    question = ["odds", "gameplay/fishing", "--item=enchanted_book[mending]", "--format=json"]
    run = median_run(lambda: bench.command(*question, *(f"--pack={path}" for path in archives)))
    agree(json.loads(run.answer)["method"] == "exact", "the chance of Mending is not exact")
    return within_time("the exact chance to fish a Mending book in 26.2, whole process", run, 1)


def mods(bench: Bench) -> Iterator[Row]:
    def check(folder: Path) -> Run:
        run = bench.command("check", folder, "--format=json")
        agree(not json.loads(run.answer)["diagnostics"], f"{folder.name} has diagnostics")
        return run

    hundred = mod_jars.folder_of_mods(bench.scratch / "hundred_mods", 100)
    ten = mod_jars.folder_of_mods(bench.scratch / "ten_mods", 10)
    tenfold, base = race(lambda: check(hundred), lambda: check(ten), 3)
    yield slower(f"`check` of 100 mod jars with {mod_jars.TABLES} tables each; 10", (tenfold, base), 12)
    yield larger("`check` of 100 mod jars; 10", tenfold.peak_bytes, base.peak_bytes, 12)
