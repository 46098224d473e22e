"""The size of the command."""

from collections.abc import Iterator
from pathlib import Path

from bench.harness import Bench, Row, megabytes

LARGEST_BINARY = 15e6


def binary(bench: Bench) -> Iterator[Row]:
    size = Path(bench.binary).stat().st_size
    limit = f"≤ {megabytes(LARGEST_BINARY)}"
    yield Row("the size of the `lootsmith` command", "", megabytes(size), limit, size <= LARGEST_BINARY)
