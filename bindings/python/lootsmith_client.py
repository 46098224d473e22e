"""Drives `lootsmith play` from Python. It needs only the standard library, so copy it into your game."""

import json
import subprocess
from collections.abc import Sequence
from typing import Any, Self


class LootsmithError(Exception):
    """A command was refused, and nothing has changed."""


class Game:
    """One running `lootsmith play`. A method returns only once its change is saved."""

    def __init__(self, pack: str, *flags: str, binary: str = "lootsmith") -> None:
        self._process = subprocess.Popen(
            [binary, "play", "--format", "json", "--pack", pack, *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )

    def ask(self, *words: object) -> dict[str, Any]:
        """Sends any command, and gives its answer."""
        line = " ".join(map(str, words))
        if not line.strip() or "\n" in line or "\r" in line:
            raise ValueError("a command is one line that is not blank")
        commands, answers = self._process.stdin, self._process.stdout
        assert commands is not None and answers is not None
        commands.write(line + "\n")
        commands.flush()
        answer: dict[str, Any] = json.loads(answers.readline() or "{}")
        if not answer.get("ok"):
            raise LootsmithError(answer.get("error", "lootsmith has stopped; run lootsmith check"))
        return answer

    def trigger(self, event: str, player: str) -> Sequence[tuple[str, int]]:
        """Rolls one event for a player, and gives its drops."""
        return [(drop["item"], drop["count"]) for drop in self._roll(event, player)["drops"]]

    def trigger_stacks(self, event: str, player: str) -> Sequence[tuple[str, int, dict[str, Any]]]:
        """As `trigger`, but gives each stack with its properties."""
        rolled = self._roll(event, player)
        stacks = rolled.get("stacks", rolled["drops"])
        return [(stack["item"], stack["count"], stack.get("properties", {})) for stack in stacks]

    def inventory(self, player: str) -> dict[str, int]:
        self.ask("player", player)
        return dict(self.ask("state")["inventory"])

    def _roll(self, event: str, player: str) -> dict[str, Any]:
        self.ask("player", player)
        [rolled] = self.ask("trigger", event)["events"]
        return dict(rolled)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.communicate()
