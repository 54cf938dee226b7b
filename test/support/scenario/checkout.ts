/** A session under a level on the real loop, whose agents really change a checkout, and whose DSH can be killed. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, cpSync, existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { commitFiles, writeFiles } from "../../../scripts/support/repository.ts";
import { boot, textTool } from "./dsh.ts";

/** The scenario's `edit` adds a line to the file. */
export const append = (file_path, line) => ["edit", { file_path, line }];

/** A kill is dated to a quarter of a second, so a person's edit has to come later than that. */
const RESTART_MS = 400;

function toolsIn(cwd) {
  const bash = async ({ command }, { signal }) => {
    const child = spawn("bash", ["-c", command], { cwd, signal, stdio: ["ignore", "pipe", "ignore"] });
    const [output] = await Promise.all([child.stdout.toArray(), once(child, "close")]);
    return output.join("");
  };
  const edit = ({ file_path, line }) => (appendFileSync(join(cwd, file_path), `${line}\n`), "edited");
  return (ctx) => {
    ctx.tools.register(textTool("bash", bash));
    ctx.tools.register(textTool("edit", edit));
  };
}

export async function inCheckout(script, { files = {}, hasGit = true, config = {}, ...options } = {}) {
  const top = mkdtempSync(join(tmpdir(), "resume-"));
  const [cwd, runsDir, saved] = ["project", "runs", "saved"].map((name) => join(top, name));
  (hasGit ? commitFiles : writeFiles)(cwd, { ".gitignore": "*.log\n*.swp\n.env\n", "a.js": "old", ...files });
  const tools = toolsIn(cwd);
  const first = await boot(script, { ...options, config: { ...config, runsDir }, before: tools, cwd });
  await first.command("/ultracode high");

  const session = {
    dsh: first,
    cwd,
    runsDir,
    write: (changes) => writeFiles(cwd, changes),
    read: (name) => (existsSync(join(cwd, name)) ? readFileSync(join(cwd, name), "utf8") : ""),
    async stop() {
      session.dsh.stop();
      await session.dsh.rest();
    },
    /** What the old DSH still writes to the run folders while it is taken down is undone. */
    async kill() {
      cpSync(runsDir, saved, { recursive: true });
      const before = (ctx) => {
        rmSync(runsDir, { recursive: true, maxRetries: 5 });
        cpSync(saved, runsDir, { recursive: true });
        rmSync(saved, { recursive: true });
        tools(ctx);
      };
      session.dsh = await session.dsh.crash(script, { before });
      await sleep(RESTART_MS);
    },
    async [Symbol.asyncDispose]() {
      await session.dsh[Symbol.asyncDispose]();
      rmSync(top, { recursive: true, force: true, maxRetries: 5 });
    },
  };
  return session;
}
