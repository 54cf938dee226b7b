import { spawn } from "node:child_process";
import { appendFileSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { WebApi } from "../../scripts/support/api.ts";
import { ROOT, run } from "../../scripts/support/install.ts";
import { startModel } from "../../scripts/support/model.ts";
import { until } from "../../scripts/support/until.ts";

async function liveProcesses() {
  const table = await run("ps", ["-A", "-ww", "-o", "pid=,ppid=,stat=,args="]);
  const rows = [...table.matchAll(/^ *(\d+) +(\d+) +[^Z ]\S* +(.*)/gm)];
  return rows.map(([, pid, parent, command]) => ({ pid: Number(pid), parent: Number(parent), command }));
}

/** `npm start` in a process group of its own, as a terminal runs it. */
class Started extends WebApi {
  readonly dir = mkdtempSync(join(tmpdir(), "dsh-ultracode-start-"));
  readonly workspace = join(this.dir, "workspace");
  readonly personsHome = join(this.dir, "persons-home");
  printed = "";
  readonly #npm;

  constructor(env: object) {
    super();
    this.#npm = spawn("npm", ["start", "--", "--dir", this.dir, "--pace", "0"], {
      cwd: ROOT,
      env: { ...process.env, DSH_HOME: this.personsHome, ...env },
      detached: true,
    });
    for (const output of [this.#npm.stdout, this.#npm.stderr])
      output.on("data", (chunk) => (this.printed += chunk));
  }

  async ready() {
    await until(
      "the instructions",
      () => this.printed.includes("Ctrl-C") || this.#npm.exitCode !== null,
      150_000,
    );
    expect(this.printed).toMatch(/Open http:/);
    await this.connect(/Open (\S+)/.exec(this.printed)![1]);
  }

  async answer(session: string) {
    await this.turnsEnded(session, 1);
    const last = (await this.events(session)).findLast(({ type }) => type === "assistant/message");
    return last.data.message.content.map(({ text }) => text).join("");
  }

  /** npm and all below it. pnpm may start a process group of its own, so this follows parents. */
  async processes() {
    const all = await liveProcesses();
    const found = all.filter(({ pid }) => pid === this.#npm.pid);
    for (const { pid } of found) found.push(...all.filter(({ parent }) => parent === pid));
    return found;
  }

  async pressCtrlC() {
    const before = new Set((await this.processes()).map(({ pid }) => pid));
    process.kill(-this.#npm.pid!, "SIGINT");
    await until(
      "every process to end",
      async () => !(await liveProcesses()).some(({ pid }) => before.has(pid)),
    );
  }

  async [Symbol.asyncDispose]() {
    if ((await this.processes()).length > 0) await this.pressCtrlC();
    rmSync(this.dir, { recursive: true, force: true, maxRetries: 3 });
  }
}

const placesUnder = (title: string, answer: string) =>
  (
    answer
      .split(/^\*\*/m)
      .find((section) => section.startsWith(title))
      ?.match(/\w+\.py:\d+/g) ?? []
  ).sort();

test.concurrent("without a key, the demo model takes both modes through an audit, and Ctrl-C leaves nothing", async () => {
  await using dsh = new Started({ DEEPSEEK_API_KEY: "" });
  await dsh.ready();
  expect(dsh.printed).toContain("scripted demo model");
  expect(await dsh.rpc("workspace.create", { path: dsh.workspace })).toMatchObject({ created: false });
  // A flaw that no script could know of beforehand.
  appendFileSync(join(dsh.workspace, "shop", "added.py"), 'API_TOKEN = "made-up"\n');
  const [, ultraLine] = /^ +(\/ultra .*)/m.exec(dsh.printed)!;
  const [, levelLine, message] = /^ +(\/ultracode \w+) +and then +(.*)/m.exec(dsh.printed)!;

  const sessions = [await dsh.newSession(), await dsh.newSession(), await dsh.newSession()];
  await dsh.command(sessions[0], ultraLine);
  await dsh.command(sessions[1], levelLine);
  await dsh.command(sessions[2], "/ultracode ultra");
  for (const session of sessions.slice(1)) await dsh.prompt(session, message);

  for (const answer of await Promise.all(sessions.map((session) => dsh.answer(session)))) {
    expect(placesUnder("Confirmed", answer)).toEqual([
      "accounts.py:15",
      "accounts.py:6",
      "added.py:1",
      "invoices.py:5",
      "orders.py:13",
      "orders.py:2",
      "settings.py:4",
    ]);
    expect(placesUnder("Refuted", answer)).toEqual(["orders.py:7", "settings.py:6"]);
    expect(answer).not.toMatch(/Unchecked|Not searched/);
  }

  expect((await dsh.processes()).map(({ command }) => command).join()).toContain("web --no-open");
  await dsh.pressCtrlC();
  await expect(fetch(dsh.url)).rejects.toThrow("fetch failed");
  expect(existsSync(dsh.personsHome)).toBe(false);
});

test.concurrent("with a key, requests go to the provider that the environment names", async () => {
  await using provider = await startModel(() => ({ text: "From the provider." }));
  await using dsh = new Started({ DEEPSEEK_API_KEY: "sk-made-up", DEEPSEEK_BASE_URL: provider.url });
  await dsh.ready();
  const session = await dsh.newSession();

  await dsh.prompt(session, "Hello.");

  expect(await dsh.answer(session)).toBe("From the provider.");
  expect(dsh.printed).toContain("using the real model");
});
