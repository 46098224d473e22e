"""Survivalcraft's own data, with a published mod."""

import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from bench.harness import ROOT, Bench, Row, agree, process, race, slower


def largest_mod(bench: Bench) -> Iterator[Row]:
    folder = os.environ.get("LOOTSMITH_SURVIVALCRAFT")
    if not folder:
        yield Row("Survivalcraft", "", "skipped, since LOOTSMITH_SURVIVALCRAFT is not set")
        return
    archives = [Path(folder).resolve() / name for name in ["base-2.4.zip", "infecteds.zip"]]
    packs = [f"--pack={archive}" for archive in archives]
    peer = [sys.executable, "-I", "-S", ROOT / "bench/peers/survivalcraft.py", *archives]
    ours, theirs = race(lambda: bench.command("check", *packs, "--format=json"), lambda: process(peer))
    codes = [found["code"] for found in json.loads(ours.answer)["diagnostics"]]
    agree(codes.count("shadowed-recipe") == 2 and int(theirs.answer) == 10, (codes, theirs.answer))
    yield slower("`check` of Survivalcraft 2.4 with a mod; Python's unzip and parse", (ours, theirs), 1)
