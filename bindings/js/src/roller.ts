import type * as wasm from "../wasm/engine.js";
import { parse } from "./answers.js";
import { inputValue, milliseconds, text, whole } from "./arguments.js";
import { guarded, Handle } from "./engine.js";
import { Player } from "./player.js";
import { OddsQuery } from "./query.js";
import type { Change, LootEvent, Status, TracedEvent, Value } from "./types.js";

/** A seed and the inputs. Keep it between events: it remembers the tables that it has prepared. */
export class Roller {
  readonly #handle: Handle<wasm.Roller>;

  /** @internal */
  constructor(roller: wasm.Roller) {
    this.#handle = new Handle("roller", roller);
  }

  /** Sets an input, such as `luck`, for all later calls. */
  setInput(name: string, value: Value): void {
    guarded(() => this.#handle.get().setInput(text(name, "the name"), inputValue(value, name)));
  }

  /**
   * Sets the time for statuses and timed patches. A number counts milliseconds, as `Date.now()` does.
   * Until it is first set, that is the system's clock.
   */
  setTime(time: Date | number): void {
    guarded(() => this.#handle.get().setTime(milliseconds(time)));
  }

  /** Rolls the player's next event on a table, and applies it to the player. */
  roll(table: string, player: Player): LootEvent {
    return parse(guarded(() => this.#handle.get().roll(text(table, "the table"), Player.inModule(player))));
  }

  /** As `roll`, with the same drops, and explains each step. The error of a failed event has the steps too. */
  trace(table: string, player: Player): TracedEvent {
    return parse(guarded(() => this.#handle.get().trace(text(table, "the table"), Player.inModule(player))));
  }

  /** Starts a question about the player's next event, at this roller's inputs and time. */
  odds(table: string, player: Player): OddsQuery {
    const id = text(table, "the table");
    return new OddsQuery(() => this.#handle.get().odds(id, Player.inModule(player)));
  }

  /** Crafts an item `times` times, or not at all. */
  craft(item: string, times: number | bigint, player: Player): Change[] {
    return this.#changeItems("craft", item, times, player);
  }

  /** Gives items that did not drop. */
  give(item: string, count: number | bigint, player: Player): Change[] {
    return this.#changeItems("give", item, count, player);
  }

  /** Takes items away. It throws if the player has fewer. */
  take(item: string, count: number | bigint, player: Player): Change[] {
    return this.#changeItems("take", item, count, player);
  }

  /** Grants a status, or one more stack of it. */
  grant(status: string, player: Player): Change[] {
    const id = text(status, "the status");
    return parse(guarded(() => this.#handle.get().grant(id, Player.inModule(player))));
  }

  /** The player's active statuses. */
  statuses(player: Player): Status[] {
    return parse(guarded(() => this.#handle.get().statuses(Player.inModule(player))));
  }

  /** Frees its memory now, instead of when it is collected. */
  free(): void {
    this.#handle.free();
  }

  #changeItems(action: "craft" | "give" | "take", item: string, count: unknown, player: Player): Change[] {
    const id = text(item, "the item");
    const amount = whole(count, "the count");
    return parse(guarded(() => this.#handle.get()[action](id, amount, Player.inModule(player))));
  }
}
