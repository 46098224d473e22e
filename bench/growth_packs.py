"""Packs of one shape at any size, to see how a command's time grows. They are the same on every run."""

from pathlib import Path
from random import Random

from bench.packs import Json, write

# Of ten lines, so that 5,000 of them stay under the limit on the lines of all scripts.
SCRIPT = """\
// The reward of quest {index}.
fn reward_{index}(ctx) {{
    let count = between(1, 3);
    if chance(0.25) {{
        drop("gem", count);
    }} else {{
        drop("coin", count + {index});
    }}
}}

"""
PITY_TRIES = 90


def script_files(folder: Path, count: int) -> Path:
    """Each file has one function, and a table that names it."""
    (folder / "scripts").mkdir(parents=True, exist_ok=True)
    for index in range(count):
        (folder / "scripts" / f"quest_{index}.rhai").write_text(SCRIPT.format(index=index))
    tables = {f"quest_{index}": {"script": f"reward_{index}"} for index in range(count)}
    return write(folder, {"quests.json": {"items": [{"id": "gem"}, {"id": "coin"}], "loot_tables": tables}})


def chained_values(folder: Path, count: int) -> Path:
    """Each value is the one before it plus 1, and the table `chest` drops as many gems as the last."""
    values: Json = {"v0": 1} | {f"v{index}": f"v{index - 1} + 1" for index in range(1, count)}
    chest = {"item": "gem", "count": f"v{count - 1}"}
    return write(
        folder, {"values.json": {"items": [{"id": "gem"}], "values": values, "loot_tables": {"chest": chest}}}
    )


def recipe_chain(folder: Path, count: int) -> Path:
    """Each part is made of the one before it."""
    return recipes(folder, [[index] for index in range(count)])


def recipe_web(folder: Path, count: int) -> Path:
    """Each part is made of the one before it, and of another from the later half of the earlier ones."""
    random = Random(count)
    return recipes(folder, [sorted({index, random.randint(index // 2, index)}) for index in range(count)])


def recipes(folder: Path, ingredients: list[list[int]]) -> Path:
    """The table `mine` drops `part_0`, and `ingredients[n]` make `part_{n + 1}`.

    A recipe makes as many parts as it takes, so every part costs one event.
    """
    data = {
        "items": [{"id": f"part_{index}"} for index in range(len(ingredients) + 1)],
        "loot_tables": {"mine": {"item": "part_0"}},
        "recipes": [
            {
                "ingredients": {f"part_{part}": 1 for part in parts},
                "output": f"part_{index + 1}",
                "output_amount": len(parts),
            }
            for index, parts in enumerate(ingredients)
        ],
    }
    return write(folder, {"parts.json": data})


def pity_chance(row: int) -> float:
    """No two rows are alike."""
    return 0.01 + row * 1e-6


def pity_rows(folder: Path, count: int) -> Path:
    """The table `chest` rolls every row, and each has a pity counter of its own."""
    rows = [
        {"item": f"gem_{index}", "chance": pity_chance(index), "pity": {"certain_at": PITY_TRIES}}
        for index in range(count)
    ]
    items = [{"id": row["item"]} for row in rows]
    return write(
        folder, {"chest.json": {"items": items, "loot_tables": {"chest": {"mode": "each", "rows": rows}}}}
    )
