/**
 * Prints and sets the exit code in the headless profile, which it recognises by the service `headlessStartup`.
 * A DSH without that service is recognised by its command line, so that an incomplete run still does not exit with 0.
 */
import { parseArgs } from "node:util";
import { isRecord } from "../../protocol.ts";
import { withoutLogCommands } from "../../text/ci-log.ts";
import type { Context } from "../types.ts";

interface Ending {
  /** Goes to standard error, after the model's answer. */
  readonly text?: string;
  /** Workflow commands for a CI runner. All other text is kept from being one. */
  readonly commands?: readonly string[];
  readonly code?: number;
}

/** DSH's own codes are 0 and 1. A higher one comes from a signal, and stays. */
const HIGHEST_CODE_OF_DSH = 1;
const CODE_OF_SIGHUP = 129;

export function headless(ctx: Context) {
  const typed = parseArgs({ strict: false, options: { profile: { type: "string" } } }).values;
  const startup = (): unknown =>
    ctx.get("headlessStartup") ?? (typed.profile === "headless" ? typed : undefined);
  const streamFor = (to: "stdout" | "stderr"): NodeJS.WriteStream => {
    const options = startup();
    // With `--json`, a program parses every line of standard output.
    return process[isRecord(options) && options.json === true ? "stderr" : to];
  };
  let last: (() => Ending) | undefined;
  let isHungUp = false;
  return {
    isActive: (): boolean => startup() !== undefined,
    /** Settles when the text is written. What is still on its way to a pipe when the process exits is lost. */
    print: (text: string, to: "stdout" | "stderr"): Promise<unknown> =>
      new Promise((resolve) => streamFor(to).write(`${withoutLogCommands(text)}\n`, resolve)),
    /** Says how the process is to end. The last call counts, and its function runs only at that end. */
    endWith(ending: () => Ending): void {
      // DSH unloads its plugins and then sets the code itself, so only this event comes late enough.
      if (last === undefined) {
        const output = streamFor("stdout");
        process.once("exit", (codeOfDsh) => {
          const { text, commands = [], code } = last?.() ?? {};
          if (commands.length > 0) output.write(`${commands.join("\n")}\n`);
          if (text) process.stderr.write(`${withoutLogCommands(text)}\n`);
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
