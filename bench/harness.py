"""Building, timing and comparing."""

import json
import math
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
ROUNDS = 7


class Disagreement(Exception):
    pass


@dataclass(frozen=True)
class Run:
    seconds: float
    answer: Any
    peak_bytes: int = 0
    cpu_seconds: float = 0

    def per(self, events: int) -> "Run":
        return replace(self, seconds=self.seconds / events)


@dataclass(frozen=True)
class Row:
    work: str
    measured: str
    result: str
    target: str = ""
    met: bool | None = None

    def __str__(self) -> str:
        verdict = {None: "", True: "yes", False: "**no**"}[self.met]
        return f"| {self.work} | {self.measured} | {self.result} | {self.target} | {verdict} |"


@dataclass(frozen=True)
class Bench:
    binary: str
    worker: str
    scratch: Path

    @staticmethod
    def build(scratch: Path) -> "Bench":
        """The command is built as it ships, and the worker as the library is built for a game."""
        binary = executable("--release --package lootsmith-cli")
        worker = executable("--profile native --package lootsmith-bench --bench worker")
        return Bench(binary, worker, scratch)

    def command(self, *arguments: object, typed: str = "", status: int = 0, folder: Path = ROOT) -> Run:
        """The whole process. The answer is its output."""
        return process([self.binary, *arguments], typed, status, folder)

    def job(self, name: str, **fields: object) -> Run:
        """Timed inside the worker, around the work alone."""
        run = process([self.worker, json.dumps({"name": name, **fields}, default=str)])
        return replace(run, **json.loads(run.answer))


Group = Callable[[Bench], Iterator[Row]]


def executable(flags: str) -> str:
    command = ["cargo", "build", *flags.split(), "--message-format=json-render-diagnostics"]
    messages = [json.loads(line) for line in subprocess.check_output(command, cwd=ROOT).splitlines()]
    return str(next(found["executable"] for found in messages if found.get("executable")))


def process(command: Sequence[object], typed: str = "", status: int = 0, folder: Path = ROOT) -> Run:
    launcher = [sys.executable, "-I", "-S", str(ROOT / "bench/launch.py")]
    done = subprocess.run(
        [*launcher, *map(str, command)], input=typed, capture_output=True, text=True, cwd=folder
    )
    if done.returncode != status:
        raise RuntimeError(f"{command} ended with {done.returncode}:\n{done.stdout[:2000]}{done.stderr}")
    seconds, cpu_seconds, peak = done.stderr.split()[-3:]
    return Run(float(seconds), done.stdout, int(peak), float(cpu_seconds))


def timed(work: Callable[[], object]) -> Run:
    start = time.perf_counter()
    answer = work()
    return Run(time.perf_counter() - start, answer)


def race(first: Callable[[], Run], second: Callable[[], Run], rounds: int = ROUNDS) -> tuple[Run, Run]:
    """The round with the median ratio. A machine's speed drifts, so the two take turns."""
    pairs = sorted(
        ((first(), second()) for _ in range(rounds)), key=lambda pair: pair[0].seconds / pair[1].seconds
    )
    return pairs[rounds // 2]


def median_run(work: Callable[[], Run]) -> Run:
    return sorted((work() for _ in range(ROUNDS)), key=lambda run: run.seconds)[ROUNDS // 2]


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 99.5 else f"{value:.3g}"


def duration(seconds: float) -> str:
    scale, unit = next(
        (s, u) for s, u in [(1, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns")] if seconds >= s or u == "ns"
    )
    return f"{figure(seconds / scale)} {unit}"


def megabytes(size: float) -> str:
    return f"{figure(size / 1e6)} MB"


def faster(work: str, pair: tuple[Run, Run], at_least: float | None) -> Row:
    ours, theirs = (run.seconds for run in pair)
    measured, result = f"{duration(ours)}, {duration(theirs)}", f"{figure(theirs / ours)}× as fast"
    if at_least is None:
        return Row(work, measured, result)
    return Row(work, measured, result, f"≥ {at_least:g}×", theirs / ours >= at_least)


def slower(work: str, pair: tuple[Run, Run], at_most: float) -> Row:
    ours, theirs = (run.seconds for run in pair)
    measured, result = f"{duration(ours)}, {duration(theirs)}", f"{ours / theirs:.2f}× the time"
    return Row(work, measured, result, f"≤ {at_most:g}×", ours / theirs <= at_most)


def larger(work: str, ours: float, theirs: float, at_most: float) -> Row:
    measured = f"{megabytes(ours)}, {megabytes(theirs)}"
    return Row(
        work, measured, f"{ours / theirs:.2f}× the memory", f"≤ {at_most:g}×", ours / theirs <= at_most
    )


def within_memory(work: str, run: Run, limit: float) -> Row:
    return Row(work, "", megabytes(run.peak_bytes), f"< {megabytes(limit)}", run.peak_bytes < limit)


def within_time(work: str, run: Run, limit: float) -> Row:
    return Row(work, "", duration(run.seconds), f"< {duration(limit)}", run.seconds < limit)


def within_cpu_time(work: str, run: Run, limit: float) -> Row:
    result = f"{duration(run.cpu_seconds)} of CPU"
    return Row(work, "", result, f"≤ {duration(limit)}", run.cpu_seconds <= limit)


def agree(holds: bool, what: object) -> None:
    if not holds:
        raise Disagreement(what)


def agree_with_odds(hits: Mapping[str, int], events: int, chances: Mapping[str, float]) -> None:
    """Within six standard deviations, and a little more for items that hardly ever drop."""
    for item in (hits.keys() | chances.keys()) - {"nothing"}:
        chance = chances.get(item, 0.0)
        gap = abs(hits.get(item, 0) - events * chance)
        slack = 6 * math.sqrt(events * chance * max(0.0, 1 - chance)) + (6 if chance else 0)
        agree(gap <= slack, f"{item}: {hits.get(item, 0)} in {events}, at a chance of {chance}")
