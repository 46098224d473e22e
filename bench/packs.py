"""The packs that are made for the benchmark. They are the same on every run."""

import json
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

Json = dict[str, Any]
ROWS_PER_TABLE = 20


def write(folder: Path, files: dict[str, Json]) -> Path:
    (folder / "data").mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / "data" / name).write_text(json.dumps(content, separators=(",", ":")))
    return folder


def weights(rows: int) -> list[tuple[str, int]]:
    random = Random(rows)
    return [(f"item_{row}", random.randint(1, 100)) for row in range(rows)]


def one_table(folder: Path, rows: int) -> Path:
    items = [{"id": item} for item, _ in weights(rows)]
    table = {"rows": [{"item": item, "weight": weight} for item, weight in weights(rows)]}
    return write(folder, {"chest.json": {"items": items, "loot_tables": {"chest": table}}})


def sword(folder: Path, affixes: list[tuple[str, int]]) -> Path:
    """One sword with its damage and three different affixes, each with a number of its own."""
    rows = [{"properties": {affix: {"min": 1, "max": 5}}, "weight": weight} for affix, weight in affixes]
    chest = {"item": "sword", "properties": {"damage": {"min": 10, "max": 20}}, "with": {"table": "affixes"}}
    data = {
        "items": [{"id": "sword"}],
        "properties": {name: {"type": "int"} for name in ["damage", *dict(affixes)]},
        "loot_tables": {"chest": chest, "affixes": {"rolls": 3, "distinct": True, "rows": rows}},
    }
    return write(folder, {"sword.json": data})


def large(folder: Path, rows: int, files: int = 1, faults: int = 0) -> Path:
    """About 100 bytes a row. `faults` rows get a weight of the wrong type."""
    count = rows // ROWS_PER_TABLE
    items = [
        {"id": f"material_{index:06}", "name": f"Material {index}", "rarity": "common"}
        for index in range(count // 2)
    ]
    tables = list(enumerate(large_tables(count, [item["id"] for item in items])))
    for _, table in tables[:faults]:
        table["rows"][3]["weight"] = [1]
    parts: dict[str, Json] = {}
    for part in range(files):
        named = {f"table_{index}": table for index, table in tables[part::files]}
        parts[f"part_{part:03}.json"] = {"items": items[part::files], "loot_tables": named}
    parts["part_000.json"]["inputs"] = {"depth": {"type": "int", "default": 10, "min": 0, "max": 100}}
    return write(folder, parts)


def large_tables(count: int, items: list[str]) -> Iterator[Json]:
    """One table in five rolls another, and one in ten has a formula."""
    random = Random(count)
    for index in range(count):
        rows: list[Json] = [
            {
                "item": item,
                "weight": random.randint(1, 100),
                "count": {"min": 1, "max": random.randint(2, 16)},
                "luck_scale": random.randint(1, 20) / 100,
                "require_luck": -random.randint(0, 5),
            }
            for item in random.sample(items, ROWS_PER_TABLE)
        ]
        if index % 5 == 4:
            rows[0] = {"table": f"table_{index - 1}", "weight": 10}
        if index % 10 == 0:
            rows[1]["when"] = f"depth >= {random.randint(1, 90)}"
        yield {"rolls": random.randint(1, 3), "rows": rows}


def size(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.rglob("*.json"))
