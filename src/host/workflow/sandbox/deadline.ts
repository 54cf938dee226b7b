/** Ends synchronous work that computes for too long, whether it is JavaScript or a regular expression. */
import { createContext, Script } from "node:vm";
import { isRecord } from "../../protocol/json.ts";
import { millisecondsOf } from "./cpu-time.ts";

export class TooSlow extends Error {}

/** Node has this from 22.19 and 23.9 on. */
const usedMs = (): number => millisecondsOf(process.threadCpuUsage());

/** The vm module is used for its timer alone. What it ends cannot catch the ending. */
export class Deadline {
  readonly #context = createContext({});
  readonly #caller = new Script("work()");

  /** The timer follows the clock. Work that it ends before `limitMs` of CPU time begins again, with more time. */
  run<Result>(limitMs: number, work: () => Result): Result {
    this.#context.work = work;
    for (let timeout = Math.ceil(limitMs * 1.25); ; timeout *= 2) {
      const before = usedMs();
      try {
        return this.#caller.runInContext(this.#context, { timeout }) as Result;
      } catch (error) {
        if (!isRecord(error) || error.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
        if (usedMs() - before >= limitMs) throw new TooSlow(`it took over ${limitMs / 1000} seconds`);
      }
    }
  }
}
