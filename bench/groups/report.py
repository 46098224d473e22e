"""The written guide and the playground."""

import json
import os
import shutil
import statistics
import subprocess
from collections.abc import Iterator
from pathlib import Path

from bench.harness import ROOT, Bench, Row, Run, figure, larger, megabytes, within_time


def write_mobs(folder: Path, mobs: int, items: int) -> None:
    """Each mob has a drop of its own, and its own chance to roll one shared table."""
    rows = [{"item": f"i{index}", "weight": 1 + index, "luck_scale": index % 2} for index in range(items)]
    tables: dict[str, object] = {"shared": {"rows": rows}}
    for index in range(mobs):
        own = {"item": f"own{index % 10}", "chance": 0.5}
        shared = {"table": "shared", "chance": round(0.01 + 0.5 * index / mobs, 6)}
        tables[f"mob{index}"] = {"mode": "each", "rows": [own, shared]}
    ids = [f"i{index}" for index in range(items)] + [f"own{index}" for index in range(10)]
    folder.mkdir()
    pack = {"items": [{"id": item} for item in ids], "loot_tables": tables}
    (folder / "loot.json").write_text(json.dumps(pack))


def guide(bench: Bench) -> Iterator[Row]:
    def write(mobs: int, items: int) -> tuple[Run, int]:
        folder = bench.scratch / f"mobs-{mobs}"
        write_mobs(folder, mobs, items)
        page = folder.with_suffix(".html")
        return bench.command("report", folder, "--out", page), page.stat().st_size

    large_run, large_size = write(5000, 500)
    small_run, small_size = write(500, 50)
    work = "the guide for 5,000 mobs that share 500 items; 500 that share 50"
    measured = f"{megabytes(large_size)}, {megabytes(small_size)}"
    ratio = large_size / small_size
    yield Row(work, measured, f"{figure(ratio)}× the size", "≤ 12×", ratio <= 12)
    yield larger("writing the guide for 5,000 mobs; 500", large_run.peak_bytes, small_run.peak_bytes, 12)
    yield Row("writing the guide for 5,000 mobs, on two cores", "", f"{figure(large_run.seconds)} s")


def playground(_: Bench) -> Iterator[Row]:
    browser = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    if not browser or not shutil.which("wasm-bindgen"):
        yield Row("the playground", "", "skipped: it needs Chromium and wasm-bindgen")
        return
    subprocess.run([ROOT / "playground/run", "build"], check=True, capture_output=True)
    environment = {**os.environ, "CHROMIUM": browser}
    seconds = json.loads(subprocess.check_output(["node", ROOT / "playground/latency.js"], env=environment))
    work = f"from a key press in the playground to the clover's new odds, median of {len(seconds)}"
    yield within_time(work, Run(statistics.median(seconds), None), 0.15)
    yield within_time("the slowest of 41 key presses in the playground", Run(max(seconds), None), 0.15)
