// Does what `npm run -s pnpm -- run <script> [arguments]` does, and tells the script where the person typed the command.
// Each npm or pnpm in the chain overwrites INIT_CWD, and no syntax copies a variable in both sh and cmd.exe.
// This runs before anything is installed, on any Node from 20. npm runs in this process, so that signals reach it.
import { pathToFileURL } from "node:url";

const npm = process.env.npm_execpath;
process.env.CALLER_CWD = process.env.INIT_CWD;
process.argv.splice(1, 1, npm, "run", "-s", "pnpm", "--", "run");
await import(pathToFileURL(npm).href);
