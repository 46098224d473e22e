"""Writes a pack that nests nearly as deeply as the limits allow. Each of its named tables drops one gem."""

import json
import sys
from pathlib import Path

Row = dict[str, object]

ROW_DEPTH = 250
# A level of rows takes an object and an array, and JSON may have 200 levels.
ROWS_IN_ONE_TABLE = 97
EXPRESSION_DEPTH = 120
GEM: Row = {"item": "gem"}


def chain(name: str, length: int, keys: Row, last: Row) -> dict[str, Row]:
    """Each table rolls the next one."""
    names = [name, *(f"{name}_{index}" for index in range(1, length))]
    tables = {table: {"table": inner, **keys} for table, inner in zip(names, names[1:], strict=False)}
    return {**tables, names[-1]: last}


def nested() -> Row:
    row = GEM
    for _ in range(ROWS_IN_ONE_TABLE):
        row = {"rows": [row]}
    return row


def main() -> None:
    tables = {
        **chain("chain", ROW_DEPTH, {"count": "1 + 0 * between(1, 1)"}, GEM),
        **chain("hooks", ROW_DEPTH, {"hook": "keep"}, GEM),
        **chain("affix", ROW_DEPTH - 1, {}, {"properties": {"icy": True}}),
        "affixes": {**GEM, "with": {"table": "affix"}},
        "nested": nested(),
        "sum": {**GEM, "count": "(0 + " * EXPRESSION_DEPTH + "1" + ")" * EXPRESSION_DEPTH},
    }
    data = {"items": [{"id": "gem"}], "properties": {"icy": {"type": "bool"}}, "loot_tables": tables}
    files = {"data/loot.json": json.dumps(data), "scripts/keep.rhai": "fn keep(ctx, drops) { drops }"}
    for name, text in files.items():
        path = Path(sys.argv[1], name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
