#!/usr/bin/env python3
"""Writes the data pack targets' first corpus and dictionary. Arguments are further zips of data packs."""

import gzip
import hashlib
import io
import json
import random
import re
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
FORMATS = [6, 15, 41, 48, 61, 88, 107, 121]
# In the order of the parts of an input of the `tables` target.
FOLDERS = ["loot_table", "predicate", "item_modifier", "recipe", "enchantment", "loot_modifiers"]
LARGEST_SEED = 6000
SEEDS_FROM_EACH_PACK = 150
FUNCTION = b"""execute as @a at @s run loot spawn ~ ~ ~ loot demo:chest
setblock 0 0 0 chest[facing=north]{LootTable:"demo:chest"}
loot give @s loot {pools:[{rolls:1,entries:[{type:"item",name:"stone"}]}]}
$summon zombie ~ ~ ~ {DeathLootTable:'demo:$(name)'}
"""
STRUCTURE = b"\x0a\0\0\x09\0\x06blocks\x0a\0\0\0\x01\x08\0\x09LootTable\0\x0ademo:chest\0\0"

Files = dict[str, bytes]


def save(target: str, seed: bytes) -> None:
    folder = HERE / "corpus" / target
    folder.mkdir(parents=True, exist_ok=True)
    if len(seed) <= LARGEST_SEED:
        (folder / hashlib.sha1(seed).hexdigest()).write_bytes(seed)


def packs() -> Iterator[Files]:
    example = ROOT / "examples/minecraft_pack"
    paths = filter(Path.is_file, example.rglob("*"))
    yield {path.relative_to(example).as_posix(): path.read_bytes() for path in paths}
    for name in sys.argv[1:]:
        with zipfile.ZipFile(name) as archive:
            yield {path: archive.read(path) for path in archive.namelist() if not path.endswith("/")}


def table_seed(files: Files, by_folder: list[list[bytes]]) -> bytes:
    manifest = json.loads(files.get("pack.mcmeta", "{}"))
    pack_format = manifest.get("pack", {}).get("pack_format", random.choice(FORMATS))
    parts = [random.choice(found) if found and random.random() < 0.5 else b"" for found in by_folder]
    parts[0] = random.choice(by_folder[0] or [b"{}"])
    return b"\f".join([str(pack_format).encode(), *(re.sub(rb"\n\s*", b"", part) for part in parts)])


def archive_seed(files: Files) -> bytes:
    content = io.BytesIO()
    method = random.choice([zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
    with zipfile.ZipFile(content, "w", method) as archive:
        for path in {"pack.mcmeta", *random.sample(sorted(files), 2)}:
            archive.writestr(path, files.get(path, b"{}"))
    return content.getvalue()


def write_dictionary() -> None:
    sources = (ROOT / "crates/lootsmith-format-minecraft/src").rglob("*.rs")
    text = "".join(path.read_text(encoding="utf-8") for path in sources)
    words = sorted(set(re.findall(r'"([\w:/#]{2,40})"', text, re.ASCII)))
    (HERE / "corpus/data_pack.dict").write_text("".join(f'"\\"{word}\\""\n' for word in words))


random.seed(1)
save("function", FUNCTION)
save("structure", STRUCTURE)
for files in packs():
    by_folder = [[body for path, body in files.items() if f"/{folder}" in path] for folder in FOLDERS]
    for _ in range(SEEDS_FROM_EACH_PACK):
        save("tables", table_seed(files, by_folder))
        save("archive", archive_seed(files))
    for path, body in files.items():
        if path.endswith(".mcfunction") and b"oot" in body:
            save("function", body)
        if path.endswith(".nbt"):
            save("structure", gzip.decompress(body))
write_dictionary()
