"""One roll from each other language. The programs are in bench/callers, and use the packages."""

import gzip
import json
import os
import shutil
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

from bench.groups.rolling import CLOVER_WEIGHTS, chances_of, clover_alone, side
from bench.harness import ROOT, Bench, Row, Run, faster, megabytes, process, race, slower

CALLERS = ROOT / "bench/callers"
CHANCES = chances_of(CLOVER_WEIGHTS)
LARGEST_MODULE = 1.5e6


def build(binding: str) -> Path:
    printed = subprocess.check_output([ROOT / "bindings/build", binding], text=True)
    return Path(printed.splitlines()[0])


def caller(bench: Bench, command: list[object], events: int, *pipe: str) -> Callable[[], Run]:
    def run(count: int) -> Run:
        return Run(**json.loads(process([*command, clover_alone(bench), count, *pipe]).answer))

    return side(CHANCES, events, run)


def rust(bench: Bench) -> Callable[[], Run]:
    pack = clover_alone(bench)
    return side(CHANCES, 5_000_000, lambda count: bench.job("roll", path=pack, table="grass", events=count))


def c(bench: Bench) -> Iterator[Row]:
    package = str(build("c")).removesuffix(".tar.gz")
    program = bench.scratch / "roll"
    linking = [f"-L{package}/lib", "-llootsmith_c", f"-Wl,-rpath,{package}/lib"]
    subprocess.check_call(["cc", "-O2", CALLERS / "roll.c", f"-I{package}/include", *linking, "-o", program])
    pair = race(caller(bench, [program], 5_000_000), rust(bench))
    yield slower("one roll of the clover table from C; from Rust", pair, 1.5)


def dotnet(bench: Bench) -> Iterator[Row]:
    if not shutil.which("dotnet"):
        yield Row("C#", "", "skipped, since dotnet is not installed")
        return
    project = Path(shutil.copytree(CALLERS / "dotnet", bench.scratch / "dotnet"))
    shutil.copy(ROOT / "bindings/dotnet/Directory.Build.props", project)
    subprocess.check_output(
        ["dotnet", "build", project, "--configuration=Release", "--source", build("dotnet").parent],
        env={**os.environ, "NUGET_PACKAGES": str(bench.scratch / "nuget")},
    )
    program: list[object] = ["dotnet", project / "bin/Release/net8.0/Roll.dll"]
    ours = caller(bench, program, 5_000_000)
    yield slower("one roll of the clover table from C#; from Rust", race(ours, rust(bench)), 4)
    pipe = caller(bench, program, 10_000, bench.binary)
    yield faster("one roll of the clover table from C#; the pipe from C#", race(ours, pipe), 30)


def js(bench: Bench) -> Iterator[Row]:
    if not shutil.which("wasm-bindgen"):
        yield Row("JavaScript", "", "skipped, since wasm-bindgen is not installed")
        return
    project = bench.scratch / "js"
    subprocess.check_output(["npm", "install", "--no-audit", "--no-fund", "--prefix", project, build("js")])
    program: list[object] = ["node", shutil.copy(CALLERS / "roll.js", project / "roll.mjs")]
    pair = race(caller(bench, program, 1_000_000), caller(bench, program, 10_000, bench.binary))
    yield faster("one roll of the clover table from Node; the pipe from Node", pair, 30)

    size = len(gzip.compress((project / "node_modules/lootsmith/wasm/engine_bg.wasm").read_bytes()))
    target = f"≤ {megabytes(LARGEST_MODULE)}"
    yield Row("the WebAssembly module, with gzip", "", megabytes(size), target, size <= LARGEST_MODULE)
