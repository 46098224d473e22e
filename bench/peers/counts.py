"""One item's count distribution over ten rolls of a nested table, by icepool (PyPI)."""

from typing import Any

from icepool import Die

ITEM = "gold"
TABLES: dict[str, dict[str, Any]] = {
    "chest": {
        "rolls": 10,
        "rows": [
            {"table": "common", "weight": 70},
            {"table": "rare", "weight": 25},
            {"table": "hoard", "weight": 5},
        ],
    },
    "common": {
        "rows": [
            {"item": "gold", "weight": 40, "count": {"min": 1, "max": 10}},
            {"item": "stick", "weight": 35},
            {"item": "stone", "weight": 25},
        ]
    },
    "rare": {
        "rows": [
            {"item": "gold", "weight": 3, "count": {"min": 10, "max": 30}},
            {"item": "gem", "weight": 2},
            {"table": "common", "weight": 2, "rolls": 2},
        ]
    },
    "hoard": {
        "rolls": 3,
        "rows": [{"table": "rare", "weight": 2}, {"item": "gem", "weight": 1}],
    },
}


def die(row: dict[str, Any], tables: dict[str, Die]) -> Die:
    """How many of ITEM the row yields. Each table is worked out once, into `tables`."""
    if "item" in row:
        count = row.get("count", {"min": 1, "max": 1})
        once = Die(range(count["min"], count["max"] + 1) if row["item"] == ITEM else [0])
    elif "table" in row:
        if row["table"] not in tables:
            tables[row["table"]] = die(TABLES[row["table"]], tables)
        once = tables[row["table"]]
    else:
        children = row["rows"]
        once = Die([die(child, tables) for child in children], times=[child["weight"] for child in children])
    return row["rolls"] @ once.simplify() if "rolls" in row else once


def counts() -> dict[int, float]:
    total = die(TABLES["chest"], {})
    return {count: ways / total.denominator() for count, ways in total.items()}
