/**
 * Prints and sets the exit code in the headless profile, which it recognises by the service `headlessStartup`.
 * A DSH without that service is recognised by its command line, so that an incomplete run still does not exit with 0.
 */
import { parseArgs } from "node:util";
import { isRecord } from "../../protocol.ts";
import type { Context } from "../types.ts";

interface Ending {
  /** Goes to standard error, after the model's answer. */
  readonly text?: string;
  readonly code?: number;
}

/** DSH's own codes are 0 and 1. A higher one comes from a signal, and stays. */
const HIGHEST_CODE_OF_DSH = 1;
const CODE_OF_SIGHUP = 129;

export function headless(ctx: Context) {
  const typed = parseArgs({ strict: false, options: { profile: { type: "string" } } }).values;
  const startup = (): unknown =>
    ctx.get("headlessStartup") ?? (typed.profile === "headless" ? typed : undefined);
  let last: (() => Ending) | undefined;
  let isHungUp = false;
  return {
    isActive: (): boolean => startup() !== undefined,
    print(text: string, to: "stdout" | "stderr"): void {
      const options = startup();
      // With `--json`, a program parses every line of standard output.
      process[isRecord(options) && options.json === true ? "stderr" : to].write(`${text}\n`);
    },
    /** Says how the process is to end. The last call counts, and its function runs only at that end. */
    endWith(ending: () => Ending): void {
      // DSH unloads its plugins and then sets the code itself, so only this event comes late enough.
      if (last === undefined) {
        process.once("exit", (codeOfDsh) => {
          const { text, code } = last?.() ?? {};
          if (text) process.stderr.write(`${text}\n`);
          if (isHungUp) process.exitCode = CODE_OF_SIGHUP;
          else if (code !== undefined && codeOfDsh <= HIGHEST_CODE_OF_DSH) process.exitCode = code;
        });
        // DSH does not handle this signal, which would end the process at once and leave the members' copies.
        process.on("SIGHUP", () => {
          if (!isHungUp) process.kill(process.pid, "SIGTERM");
          isHungUp = true;
        });
      }
      last = ending;
    },
  };
}
