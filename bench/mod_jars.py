"""Jars of the size of a large mod, for Minecraft 1.21.1."""

import json
import zipfile
from collections.abc import Iterator
from pathlib import Path

from bench.packs import Json

ITEMS = 300
TABLES = 200
TAGS = 100
MODIFIERS = 10


def folder_of_mods(folder: Path, count: int) -> Path:
    folder.mkdir()
    for number in range(count):
        mod = f"mod{number}"
        with zipfile.ZipFile(folder / f"{mod}.jar", "w", zipfile.ZIP_DEFLATED) as jar:
            jar.writestr("META-INF/neoforge.mods.toml", f'[[mods]]\nmodId = "{mod}"\n')
            for path, content in files(mod):
                jar.writestr(path, json.dumps(content, indent=2))
    return folder


def files(mod: str) -> Iterator[tuple[str, Json]]:
    yield "pack.mcmeta", {"pack": {"pack_format": 48, "description": mod}}
    for item in range(ITEMS):
        yield f"assets/{mod}/models/item/item{item}.json", {"parent": "item/generated"}
        yield f"data/{mod}/recipe/item{item}.json", recipe(mod, item)
        advancement = {"criteria": {"got": {"trigger": "tick"}}, "rewards": {"loot": [f"{mod}:table0"]}}
        yield f"data/{mod}/advancement/item{item}.json", advancement
    for tag in range(TAGS):
        # Mods add to the same common tags.
        yield f"data/c/tags/item/tag{tag}.json", {"values": [f"{mod}:item{tag}"]}
    for number in range(TABLES):
        yield f"data/{mod}/loot_table/table{number}.json", table(mod, number)
    for number in range(MODIFIERS):
        yield f"data/{mod}/loot_modifiers/modifier{number}.json", modifier(mod, number)
    entries = [f"{mod}:modifier{number}" for number in range(MODIFIERS)]
    yield "data/neoforge/loot_modifiers/global_loot_modifiers.json", {"replace": False, "entries": entries}


def recipe(mod: str, item: int) -> Json:
    ingredients = [{"tag": f"c:tag{item % TAGS}"}, {"item": f"{mod}:item{(item + 1) % ITEMS}"}]
    return {"type": "crafting_shapeless", "ingredients": ingredients, "result": {"id": f"{mod}:item{item}"}}


def table(mod: str, number: int) -> Json:
    count = [{"function": "set_count", "count": {"min": 1, "max": 3}}]
    entries = [
        {"type": "item", "name": f"{mod}:item{number + row}", "weight": row + 1, "functions": count}
        for row in range(5)
    ]
    return {"type": "chest", "pools": [{"rolls": {"min": 1, "max": 4}, "entries": entries}]}


def modifier(mod: str, number: int) -> Json:
    only_one = [{"condition": "neoforge:loot_table_id", "loot_table_id": f"{mod}:table{number}"}]
    return {"type": "neoforge:add_table", "conditions": only_one, "table": f"{mod}:table{TABLES - 1}"}
