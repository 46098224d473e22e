"""Run with LOOTSMITH set to the binary, if that is not on the PATH."""

import os
import tempfile
import unittest
from pathlib import Path

from lootsmith_client import Game, Inputs, LootsmithError

BINARY = os.environ.get("LOOTSMITH", "lootsmith")
PACK = """{
  "items": [{"id": "gem"}],
  "properties": {"cut": {"type": "string"}},
  "inputs": {"biome": {"type": "string"}, "night": {"type": "bool"}},
  "loot_tables": {
    "cave": {"item": "gem", "count": "luck", "when": "night && biome == \\"dark wood\\""},
    "chest": {"item": "gem", "count": 3},
    "shop": {"item": "gem", "properties": {"cut": "oval"}}
  }
}"""


class ClientTest(unittest.TestCase):
    def setUp(self) -> None:
        self.pack = self.enterContext(tempfile.TemporaryDirectory())
        Path(self.pack, "loot.json").write_text(PACK, encoding="utf-8")

    def test_drops_are_saved_for_each_player(self) -> None:
        world = ("--world", str(Path(self.pack, "world.db")))
        with Game(self.pack, *world, binary=BINARY) as game:
            self.assertEqual(game.trigger("chest", "小明"), [("gem", 3)])
        with Game(self.pack, *world, binary=BINARY) as game:
            self.assertEqual(game.inventory("小明"), {"gem": 3})
            self.assertEqual(game.inventory("bob"), {})

    def test_stacks_have_their_properties(self) -> None:
        with Game(self.pack, binary=BINARY) as game:
            self.assertEqual(game.trigger_stacks("shop", "bob"), [("gem", 1, {"cut": "oval"})])
            self.assertEqual(game.trigger_stacks("chest", "bob"), [("gem", 3, {})])

    def test_inputs_hold_for_one_event_or_question(self) -> None:
        inputs: Inputs = {"luck": 4.0, "night": True, "biome": "dark wood"}
        with Game(self.pack, binary=BINARY) as game:
            self.assertEqual(game.trigger("cave", "bob", inputs), [("gem", 4)])
            self.assertEqual(game.odds("cave", "bob", inputs)["items"]["gem"]["mean"], 4)
            self.assertEqual(game.trigger("cave", "bob"), [])
            self.assertEqual(game.item("gem")["name"], "gem")

    def test_a_refusal_raises_and_the_game_goes_on(self) -> None:
        with Game(self.pack, binary=BINARY) as game:
            with self.assertRaisesRegex(LootsmithError, 'did you mean "chest"'):
                game.trigger("chset", "bob")
            with self.assertRaises(ValueError):
                game.trigger("chest", "bob\ngive gem 99")
            self.assertEqual(game.trigger("chest", "bob"), [("gem", 3)])
