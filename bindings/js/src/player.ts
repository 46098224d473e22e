import * as wasm from "../wasm/engine.js";
import { parse, toNumber } from "./answers.js";
import { invalid, text } from "./arguments.js";
import { guarded, Handle } from "./engine.js";
import type { Drop } from "./types.js";

/** One player's inventory, pity, decks, statuses and achievements. It belongs to no pack. */
export class Player {
  /** It picks the player's own stream of draws. */
  readonly name: string;
  /** It is made on first use, so that a game can have its players before the module has started. */
  #handle: Handle<wasm.Player> | null = null;

  /** A player who has nothing yet. */
  constructor(name: string) {
    this.name = text(name, "the name");
  }

  /** Restores what `toJSON` gave, in this release or an earlier one, and in any language. */
  static fromJSON(json: string): Player {
    const restored = guarded(() => wasm.Player.restore(text(json, "a saved player")));
    const player = new Player(guarded(() => restored.name()));
    player.#handle = new Handle("player", restored);
    return player;
  }

  /** @internal Call it inside `guarded`. */
  static inModule(player: unknown): wasm.Player {
    if (typeof player !== "object" || player === null || !(#handle in player)) {
      throw invalid("the player must be a Player, and not a proxy or a copy of one");
    }
    player.#handle ??= new Handle("player", new wasm.Player(player.name));
    return player.#handle.get();
  }

  /** The whole state, for the game's own save file. It is a string, since parsing it could round a count. */
  toJSON(): string {
    return guarded(() => Player.inModule(this).save());
  }

  /** How many of an item the player has. It is 0 for any other text, since a player knows no pack. */
  owned(item: string): number {
    return toNumber(guarded(() => Player.inModule(this).owned(text(item, "the item"))));
  }

  /** How many of an item the player ever got, spent or not. */
  gained(item: string): number {
    return toNumber(guarded(() => Player.inModule(this).gained(text(item, "the item"))));
  }

  /** The failed tries so far on the rows with this pity id, such as `ore_mine/diamond`. It is 0 for any other text. */
  pity(id: string): number {
    return toNumber(guarded(() => Player.inModule(this).pity(text(id, "the id"))));
  }

  /** Each item that the player has, in the order of ids. */
  inventory(): Drop[] {
    return parse(guarded(() => Player.inModule(this).inventory()));
  }

  /** The ids of the unlocked achievements. */
  achievements(): string[] {
    return guarded(() => Player.inModule(this).achievements());
  }

  /** Frees its memory now, instead of when it is collected. */
  free(): void {
    this.#handle?.free();
  }
}
