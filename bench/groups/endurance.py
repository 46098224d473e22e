"""Running for long, and being stopped."""

import signal
import subprocess
import time
from collections.abc import Iterator

from bench.harness import ROOT, Bench, Row, agree, duration, larger

LONG_COMMANDS = [
    "simulate grass_break -n 1e15",
    "roll grass_break -n 1e15",
    "odds ore_mine --within 100000 --item diamond --sweep luck=0..200:1",
    "watch",
    "report --serve --port 0",
    "play",
]


def reloads(bench: Bench) -> Iterator[Row]:
    answer = bench.job("endurance", path=bench.scratch / "endurance", events=10_000).answer
    agree(answer["torn"] == answer["misjudged"] == 0 < answer["rolls"], answer)
    first, *_, last = (1024 * size for size in answer["kilobytes"])
    yield larger(
        f"after 10,000 reloads under {answer['rolls'] / 1e6:.0f} million rolls; after 1,000", last, first, 1.2
    )


def interrupts(bench: Bench) -> Iterator[Row]:
    def stop(command: str) -> float:
        quiet, pack = subprocess.DEVNULL, ROOT / "examples/lucky_clover"
        with subprocess.Popen(
            [bench.binary, *command.split()],
            cwd=pack,
            stdin=subprocess.PIPE,
            stdout=quiet,
            stderr=quiet,
            # A shell starts a background job with this signal ignored.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as running:
            time.sleep(0.1)
            start = time.perf_counter()
            running.send_signal(signal.SIGINT)
            agree(running.wait() == -signal.SIGINT, f"{command} was not ended by Ctrl-C")
            return time.perf_counter() - start

    seconds = max(map(stop, LONG_COMMANDS))
    yield Row(
        f"Ctrl-C in the slowest of {len(LONG_COMMANDS)} long commands",
        "",
        duration(seconds),
        "≤ 100 ms",
        seconds <= 0.1,
    )
