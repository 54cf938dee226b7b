/** What the scripts that a person runs have in common. */
import { resolve } from "node:path";

/** Checks for a Node that DSH runs on, runs `main`, and exits. An error is printed without its stack. */
export async function runCli(main: () => Promise<void>): Promise<never> {
  try {
    const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
    if (major < 24 && !(major === 22 && minor >= 19)) {
      throw new Error(
        `DSH needs Node 22.19, or 24 and later, and this is ${process.version}. ` +
          "The npm scripts fetch Node 24 themselves, unless npm's ignore-scripts setting is on.",
      );
    }
    await main();
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exitCode = 1;
  }
  process.exit();
}

/** Resolves a path argument from where the person typed the command, which `keep-cwd.mjs` passes on. */
export function fromCaller(path: string): string {
  return resolve(process.env.CALLER_CWD ?? "", path);
}
