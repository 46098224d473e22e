import type * as wasm from "../wasm/engine.js";
import { parse } from "./answers.js";
import { inputValue, milliseconds, number, text, whole } from "./arguments.js";
import { guarded } from "./engine.js";
import type { Odds, Rate, Tries, Value } from "./types.js";

/**
 * A question about one table. It never changes: each setting gives a new question.
 * The pack, the roller and the player are read when you ask for an answer, and names are checked then.
 */
export class OddsQuery {
  readonly #build: () => wasm.Query;

  /** @internal */
  constructor(build: () => wasm.Query) {
    this.#build = build;
  }

  /** Sets an input, such as `luck`. */
  input(name: string, value: Value): OddsQuery {
    return new OddsQuery(() => this.#build().input(text(name, "the name"), inputValue(value, name)));
  }

  /** Starts with a status just granted. Repeat it to stack. */
  status(id: string): OddsQuery {
    return new OddsQuery(() => this.#build().status(text(id, "the status")));
  }

  /** Sets the time, for timed patches and the player's statuses. A number counts milliseconds. */
  at(time: Date | number): OddsQuery {
    return new OddsQuery(() => this.#build().at(milliseconds(time)));
  }

  /** Asks about this many events in a row, one second apart. */
  within(events: number | bigint): OddsQuery {
    return new OddsQuery(() => this.#build().within(whole(events, "the number of events")));
  }

  /** Asks about an average event of a very long game, with the effects of pity and statuses. It replaces `within`. */
  longRun(): OddsQuery {
    return new OddsQuery(() => this.#build().longRun());
  }

  /** Every item's chance and mean. */
  compute(): Odds {
    return parse(guarded(() => this.#build().odds()));
  }

  /** The odds of an item, or of a pattern such as `#weapon[damage>=14]`. */
  rate(pattern: string): Rate {
    return parse(guarded(() => this.#build().rate(text(pattern, "the pattern"))));
  }

  /** The fewest events that give an item or a pattern with at least this chance. */
  tries(pattern: string, chance: number): Tries {
    return parse(
      guarded(() => this.#build().tries(text(pattern, "the pattern"), number(chance, "the chance"))),
    );
  }
}
