"""Drives `lootsmith play` from Python. It needs only the standard library, so copy it into your game."""

import json
import subprocess
from collections.abc import Mapping, Sequence
from typing import Any, Self

Inputs = Mapping[str, bool | int | float | str]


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

    def trigger(self, event: str, player: str, inputs: Inputs | None = None) -> Sequence[tuple[str, int]]:
        """Rolls one event for a player, and gives its drops. The inputs hold for this event only."""
        return [(drop["item"], drop["count"]) for drop in self._roll(event, player, inputs)["drops"]]

    def trigger_stacks(
        self, event: str, player: str, inputs: Inputs | None = None
    ) -> Sequence[tuple[str, int, dict[str, Any]]]:
        """As `trigger`, but gives each stack with its properties."""
        rolled = self._roll(event, player, inputs)
        stacks = rolled.get("stacks", rolled["drops"])
        return [(stack["item"], stack["count"], stack.get("properties", {})) for stack in stacks]

    def inventory(self, player: str) -> dict[str, int]:
        self.ask("player", player)
        return dict(self.ask("state")["inventory"])

    def item(self, item: str) -> dict[str, Any]:
        """An item's definition."""
        return dict(self.ask("item", item)["item"])

    def odds(self, event: str, player: str, inputs: Inputs | None = None) -> dict[str, Any]:
        """The odds of a player's next event, with their method and caveats."""
        self.ask("player", player)
        return dict(self.ask("odds", event, *_settings(inputs))["odds"])

    def _roll(self, event: str, player: str, inputs: Inputs | None) -> dict[str, Any]:
        self.ask("player", player)
        [rolled] = self.ask("trigger", event, *_settings(inputs))["events"]
        return dict(rolled)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.communicate()


def _settings(inputs: Inputs | None) -> list[str]:
    settings = []
    for name, value in (inputs or {}).items():
        text = str(value).lower() if isinstance(value, bool) else str(value)
        if '"' in text:
            raise ValueError(f'{name} has a double quote, so send it with ask("set", ...)')
        settings.append(f'{name}="{text}"')
    return settings
