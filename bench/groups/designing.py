"""`until` and `tune`."""

import json
import math
import statistics
from collections.abc import Iterator

from bench.harness import Bench, Row, Run, agree, faster, median_run, race, timed, within_time
from bench.peers import dawnblade

RPG = "--pack=examples/action_rpg"
PYTHON_PLAYERS = 10_000
TUNINGS = [
    ("action_rpg", "boss --item=ashbringer --chance=1/40 --long-run"),
    ("action_rpg", "monster --item=gold --mean=8"),
    ("gacha", "wish --item=featured_hero --chance=1.2% --long-run --vary=five_star"),
    ("gacha", "attack --item=critical_hit --chance=15% --long-run --vary=chance --vary=ramp"),
    ("lucky_clover", "ore_mine --item=diamond --chance=1/20 --long-run"),
    ("stardew_fishing", "treasure_chest --item=coal --mean=2 --vary=repeat_chance"),
    ("minecraft_pack", "cave:chests/camp --item=spyglass --chance=40%"),
]


def until(bench: Bench) -> Iterator[Row]:
    run = median_run(
        lambda: bench.command("until", "--each=#frost_set", "--play=monster", RPG, "--format=json")
    )
    answer = json.loads(run.answer)
    agree(answer["method"] == "exact" and math.isclose(answer["events"]["mean"], 6 / 0.0045), answer)
    yield within_time("`until` for the six-piece set of `action_rpg`, exact, whole process", run, 0.1)

    goal = ["dawnblade", "gold=500", "--play=monster=60", "--play=vein=75"]
    ours, theirs = race(
        lambda: bench.command("until", *goal, RPG, "--format=json"),
        lambda: timed(lambda: dawnblade.waits(PYTHON_PLAYERS)),
    )
    answer = json.loads(ours.answer)
    gap = abs(answer["events"]["mean"] - statistics.mean(theirs.answer))
    agree(gap <= 6 * statistics.stdev(theirs.answer) / math.sqrt(PYTHON_PLAYERS), answer)
    pair = (ours.per(answer["sampled_players"]), theirs.per(PYTHON_PLAYERS))
    yield faster("a sampled player of `until dawnblade`, whole process on two cores; a Python loop", pair, 30)


def tune(bench: Bench) -> Iterator[Row]:
    def run(example: str, question: str) -> Run:
        return median_run(lambda: bench.command("tune", *question.split(), f"--pack=examples/{example}"))

    slowest = max((run(*tuning) for tuning in TUNINGS), key=lambda found: found.seconds)
    yield within_time(f"the slowest of {len(TUNINGS)} `tune` commands on the examples", slowest, 1)
