"""Exports to Minecraft."""

import json
import shutil
import subprocess
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bench.harness import ROOT, ROUNDS, Bench, Row, agree, duration, figure

EXPERT_ANGLER = {
    "luck": 0,
    "daily_luck": 0,
    "fishing_level": 10,
    "distance": 5,
    "magnet": False,
    "treasure_hunter": False,
    "pirate": False,
    "special_charm": False,
    "has_artifact": True,
    "has_lost_book": True,
    "all_books_found": False,
    "has_neptunes_glaive": False,
    "has_broken_trident": False,
}


@dataclass(frozen=True)
class Exported:
    files: int
    size: int
    seconds: float

    def __str__(self) -> str:
        return f"{figure(self.size / 1e3)} kB"


def data_packs(bench: Bench) -> Iterator[Row]:
    seconds = time_saves(bench)
    work = "from a save in `sunken_chest` to its proven export"
    yield Row(work, "", duration(seconds), "≤ 200 ms", seconds <= 0.2)

    many = export(bench, independent_draws(bench, 14))
    few = export(bench, independent_draws(bench, 7))
    ratio = many.size / few.size
    work = "the export of a script with 14 draws and 16,384 paths; 7 draws and 128 paths"
    yield Row(work, f"{many}, {few}", f"{ratio:.2f}× the size", "≤ 2×", ratio <= 2)

    flags = [f"--set={name}={json.dumps(value)}" for name, value in EXPERT_ANGLER.items()]
    chest = export(bench, mapped_stardew(bench), *flags)
    work = "the export of the Stardew chest at fixed inputs"
    yield Row(work, duration(chest.seconds), f"{chest} in {chest.files} files")


def arguments(pack: Path) -> list[str]:
    return ["export", "minecraft", str(pack), f"--out={pack}-out", "--game=1.21.1", "--format=json"]


def export(bench: Bench, pack: Path, *flags: str) -> Exported:
    run = bench.command(*arguments(pack), *flags)
    files = json.loads(run.answer)["files"]
    size = sum(Path(f"{pack}-out", file).stat().st_size for file in files)
    return Exported(len(files), size, run.seconds)


def time_saves(bench: Bench) -> float:
    pack = shutil.copytree(ROOT / "examples/sunken_chest", bench.scratch / "exported-chest")
    script = pack / "scripts/hoard.rhai"
    texts = [script.read_text(), script.read_text().replace("0.3 +", "0.4 +")]
    record = Path(f"{pack}-out", "lootsmith-export.json")
    with subprocess.Popen([bench.binary, *arguments(pack), "--watch"], stdout=subprocess.PIPE) as watch:
        lines = iter(watch.stdout or [])

        def save() -> float:
            before = record.read_text()
            time.sleep(0.1)
            texts.reverse()
            start = time.perf_counter()
            script.write_text(texts[0])
            next(lines)
            seconds = time.perf_counter() - start
            agree(record.read_text() != before, "a save did not change the export")
            return seconds

        try:
            next(lines)
            return sorted(save() for _ in range(ROUNDS))[ROUNDS // 2]
        finally:
            watch.kill()


def independent_draws(bench: Bench, draws: int) -> Path:
    pack = bench.scratch / f"draws-{draws}"
    (pack / "scripts").mkdir(parents=True)
    data = {"items": [{"id": "minecraft:coal"}], "loot_tables": {"chest": {"script": "chest"}}}
    (pack / "loot.json").write_text(json.dumps(data))
    loop = f'for n in 1..={draws} {{ if chance(0.5) {{ drop("minecraft:coal", n); }} }}'
    (pack / "scripts/chest.rhai").write_text(f"fn chest(ctx) {{ {loop} }}")
    return pack


def mapped_stardew(bench: Bench) -> Path:
    """Every item is based on paper."""
    pack = shutil.copytree(ROOT / "examples/stardew_fishing", bench.scratch / "exported-stardew")
    file = pack / "data/items.json"
    data = json.loads(file.read_text(encoding="utf-8"))
    for item in data["items"]:
        item["minecraft"] = {"id": "minecraft:paper"}
    file.write_text(json.dumps(data))
    return pack
