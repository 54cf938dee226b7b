/** Ends synchronous work that runs for too long, whether it is JavaScript, WebAssembly or a regular expression. */
import { createContext, Script } from "node:vm";
import { isRecord } from "../../protocol/json.ts";

export class TooSlow extends Error {}

/** The vm module is used for its timer alone. What it ends cannot catch the ending. */
export class Deadline {
  readonly #context = createContext({});
  readonly #caller = new Script("work()");

  run<Result>(timeout: number, work: () => Result): Result {
    this.#context.work = work;
    try {
      return this.#caller.runInContext(this.#context, { timeout }) as Result;
    } catch (error) {
      if (!isRecord(error) || error.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
      throw new TooSlow(`it took over ${timeout / 1000} seconds`);
    }
  }
}
