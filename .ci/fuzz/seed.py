#!/usr/bin/env python3
"""Writes the fuzzer's first corpus and its dictionary. Arguments are further folders of packs."""

import hashlib
import json
import re
import sys
from contextlib import suppress
from pathlib import Path

HERE = Path(__file__).resolve().parent
CRATES = HERE.parents[1] / "crates"
PAGES = CRATES / "lootsmith-diagnostics/pages"
SCHEMAS = CRATES / "lootsmith-format-native/schemas"
CORPUS = HERE / "corpus/load"
WORDS = """fn ctx drops let if else for in while loop switch return try catch true false chance( between(
binomial( pick( weighted( drop( roll( grant( owned( has_status( floor( .map(|s| .filter(|s| .count .item
#{ ${ // /* allow: == != <= >= && || ** .. => 1e308 -1 0.5 5% 1/512 9223372036854775807
2030-01-01T00:00:00Z ， ： “ 幸"""


def save(files: list[tuple[str, bytes]]) -> None:
    def of(ending: str) -> list[bytes]:
        return [body for path, body in files if path.endswith(ending)]

    data = [body for path, body in files if path.endswith(".json") and not path.endswith("pack.json")]
    # A file that is not JSON is a seed as it stands.
    with suppress(ValueError, AttributeError):
        data = [json.dumps({key: value for body in data for key, value in json.loads(body).items()}).encode()]
    for body in data:
        seed = b"\f".join([body, b"\n".join(of(".rhai")), (of("pack.json") or [b"{}"])[0]])
        (CORPUS / hashlib.sha1(seed).hexdigest()).write_bytes(seed)


CORPUS.mkdir(parents=True, exist_ok=True)
for folder in [HERE.parents[1] / "examples", *map(Path, sys.argv[1:])]:
    for pack in filter(Path.is_dir, folder.iterdir()):
        save([(str(path), path.read_bytes()) for path in sorted(pack.rglob("*")) if path.is_file()])
for page in PAGES.glob("*.md"):
    for section in page.read_text(encoding="utf-8").split("\n## "):
        save([(path, body.encode()) for path, body in re.findall(r"```\w+ (\S+)\n(.*?)```", section, re.S)])

schemas = "".join(path.read_text(encoding="utf-8") for path in SCHEMAS.glob("*.json"))
words = sorted(set(re.findall(r'"\w+":', schemas))) + WORDS.split()
escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in words)
(HERE / "corpus/load.dict").write_text("".join(f'"{word}"\n' for word in escaped))
