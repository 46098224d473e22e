"""Prints one Markdown table. The exit status is 1 if two answers disagree; a missed target is only marked."""

import sys
import tempfile
from pathlib import Path

from bench.groups import (
    bindings,
    designing,
    endurance,
    export,
    growth,
    loading,
    minecraft,
    odds,
    playing,
    report,
    rolling,
    survivalcraft,
    weight,
)
from bench.harness import Bench, Disagreement, Group

GROUPS: dict[str, Group] = {
    "tables": rolling.tables,
    "library": rolling.library,
    "c": bindings.c,
    "dotnet": bindings.dotnet,
    "js": bindings.js,
    "properties": rolling.properties,
    "scripts": rolling.scripts,
    "odds": odds.exact,
    "until": designing.until,
    "tune": designing.tune,
    "minecraft": minecraft.vanilla,
    "mods": minecraft.mods,
    "survivalcraft": survivalcraft.largest_mod,
    "export": export.data_packs,
    "check": loading.check,
    "growth": growth.tenfold,
    "hard": growth.hard_questions,
    "reload": loading.reload,
    "saves": loading.saves,
    "guide": report.guide,
    "playground": report.playground,
    "world": playing.world,
    "duels": playing.duels,
    "endurance": endurance.reloads,
    "interrupts": endurance.interrupts,
    "size": weight.binary,
}


def main() -> None:
    names = sys.argv[1:] or list(GROUPS)
    if unknown := set(names) - set(GROUPS):
        sys.exit(f"no group is called {min(unknown)}; there are {', '.join(GROUPS)}")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench.build(Path(scratch))
        print("| Work | Measured | Result | Target | Met |\n|---|---|---|---|---|")
        try:
            for name in names:
                for row in GROUPS[name](bench):
                    print(row, flush=True)
        except Disagreement as disagreement:
            sys.exit(f"the answers disagree: {disagreement}")


main()
