"""Worlds and duels."""

import json
from collections.abc import Iterator

from bench.harness import Bench, Row, Run, agree, agree_with_odds, faster, larger, race, slower, timed
from bench.peers import duel


def world(bench: Bench) -> Iterator[Row]:
    file = bench.scratch / "world.db"

    def trigger(events: int) -> Run:
        file.unlink(missing_ok=True)
        arguments = ["play", "--pack=examples/lucky_clover", "--seed=7", "--format=json", "--world", file]
        return bench.command(*arguments, typed=f"trigger grass_break {events}\n").per(events)

    ours, bare = race(lambda: trigger(100_000), lambda: bench.job("sqlite", path=file).per(100_000))
    agree(bare.answer == 100_000, f"{bare.answer} events were stored")
    yield slower("an event of `trigger 100000`, whole process; a bare SQLite insert", (ours, bare), 2)

    many, few = race(lambda: trigger(1_000_000), lambda: trigger(100_000), 3)
    yield slower("a logged event among 1,000,000; among 100,000", (many, few), 1.2)
    yield larger("logging 1,000,000 events; 100,000", many.peak_bytes, few.peak_bytes, 1.2)


def duels(bench: Bench) -> Iterator[Row]:
    standard = json.loads(bench.command("balance", "examples/combat", "--format=json").answer)["standard"]
    health, rates = standard["attributes"]["health"], standard["rates"]

    def ours(count: int) -> Run:
        return bench.command(
            "balance", "examples/combat", "--duel", "-n", count, "--seed=7", "--format=json"
        ).per(count)

    def python() -> Run:
        return timed(lambda: duel.draws(health, standard["dps"] * (1 - rates["armor"]), rates, 50_000)).per(
            50_000
        )

    pair = race(lambda: ours(3_000_000), python)
    agree_with_odds({"draws": pair[1].answer}, 50_000, {"draws": json.loads(pair[0].answer)["duel"]["draws"]})
    yield faster("a duel; a Python loop", pair, 50)
    yield larger("30 million duels; 3 million", ours(30_000_000).peak_bytes, pair[0].peak_bytes, 1.2)
