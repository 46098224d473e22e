// One worker, and the calls to it.

import type { Requests, Response, Results } from "./messages";

/** The worker was ended on purpose. */
export class Ended extends Error {}

export class Connection {
  readonly #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #reject: (reason: Error) => void = () => {};
  isEnded = false;

  /** The last call must have finished. */
  call<Kind extends keyof Requests>(kind: Kind, request: Requests[Kind]): Promise<Results[Kind]> {
    return new Promise((resolve, reject) => {
      if (this.isEnded) return reject(new Ended());
      this.#reject = reject;
      this.#worker.onerror = () => this.end(new Error("its worker could not be started"));
      this.#worker.onmessage = ({ data }: MessageEvent<Response>) => {
        if ("crash" in data) this.end(new Error(data.crash));
        else resolve(data.result as Results[Kind]);
      };
      this.#worker.postMessage({ kind, ...request });
    });
  }

  end(reason: Error = new Ended()): void {
    this.isEnded = true;
    this.#worker.terminate();
    this.#reject(reason);
  }
}
