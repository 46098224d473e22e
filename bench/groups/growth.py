"""How the time grows with the size of a pack, and small packs whose questions are hard."""

import json
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bench import growth_packs
from bench.harness import ROOT, Bench, Row, Run, agree, race, slower, within_cpu_time


@dataclass(frozen=True)
class Shape:
    name: str
    # It may have `{size}` in it.
    command: str
    subject: str
    build: Callable[[Path, int], Path]
    small_size: int
    # Gets the command's JSON and the size.
    is_right: Callable[[Any, int], bool]


@dataclass(frozen=True)
class HardQuestion:
    # A folder in tests/packs.
    pack: str
    command: str
    cpu_limit: float = 10


def is_clean(answer: Any, _size: int) -> bool:
    return not answer["diagnostics"]


def costs_one_event(answer: Any, _size: int) -> bool:
    [route] = answer["routes"]
    return bool(route["open"]) and math.isclose(route["events"], 1, rel_tol=1e-6)


def has_pity_rates(answer: Any, size: int) -> bool:
    """A drop takes (1 - (1 - p)^n) / p tries on average, if it is certain at try n."""

    def rate(chance: float) -> float:
        return chance / (1 - (1 - chance) ** growth_packs.PITY_TRIES)

    return answer["method"] == "exact" and all(
        math.isclose(
            answer["items"][f"gem_{row}"]["chance"], rate(growth_packs.pity_chance(row)), rel_tol=1e-9
        )
        for row in range(size)
    )


SHAPES = [
    Shape("check", "check", "script files", growth_packs.script_files, 500, is_clean),
    Shape("check", "check", "chained values", growth_packs.chained_values, 200, is_clean),
    Shape("why", "why part_{size}", "recipes in a chain", growth_packs.recipe_chain, 5000, costs_one_event),
    Shape("why", "why part_{size}", "recipes in a web", growth_packs.recipe_web, 5000, costs_one_event),
    Shape(
        "odds --long-run",
        "odds chest --long-run",
        "independent pity rows",
        growth_packs.pity_rows,
        70,
        has_pity_rates,
    ),
]

HARD_QUESTIONS = [
    HardQuestion("pity-each-70", "odds t0 --long-run"),
    HardQuestion("pity-weighted-20", "odds t0 --within 100"),
    HardQuestion("once-100", "why i0"),
    HardQuestion("why-once-runs-out", "why prize"),
    HardQuestion("slow-bag", "diff old new", cpu_limit=1),
    HardQuestion("binomial", "odds t", cpu_limit=1),
]


def tenfold(bench: Bench) -> Iterator[Row]:
    for shape in SHAPES:
        large_size = 10 * shape.small_size
        pair = race(prepare(bench, shape, large_size), prepare(bench, shape, shape.small_size), 3)
        yield slower(f"`{shape.name}` on {large_size:,} {shape.subject}; {shape.small_size:,}", pair, 12)


def prepare(bench: Bench, shape: Shape, size: int) -> Callable[[], Run]:
    """Writes the pack, and gives a function that runs the command and checks its answer."""
    pack = shape.build(bench.scratch / f"{shape.build.__name__}_{size}", size)

    def run() -> Run:
        done = bench.command(*shape.command.format(size=size).split(), "--format=json", folder=pack)
        agree(shape.is_right(json.loads(done.answer), size), f"`{shape.command}` on {size} {shape.subject}")
        return done

    return run


def hard_questions(bench: Bench) -> Iterator[Row]:
    """The tests check the answers."""
    for question in HARD_QUESTIONS:
        run = bench.command(*question.command.split(), folder=ROOT / "tests/packs" / question.pack)
        yield within_cpu_time(
            f"`{question.command}` in `tests/packs/{question.pack}`", run, question.cpu_limit
        )
