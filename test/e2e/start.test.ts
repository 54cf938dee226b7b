import { appendFileSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import psList from "ps-list";
import { expect, test } from "vitest";
import { WebApi } from "../../scripts/support/api.ts";
import { dshBin, lastingFolder } from "../../scripts/support/hosts.ts";
import { IS_WINDOWS, ROOT } from "../../scripts/support/install.ts";
import { startModel } from "../../scripts/support/model.ts";
import { writeFiles } from "../../scripts/support/repository.ts";
import { until } from "../../scripts/support/until.ts";
import { needsBash } from "../support/windows.ts";

const [parent, bin] = [await lastingFolder(), await dshBin()];

const liveProcesses = async () => (await psList()).filter(({ cmd }) => !cmd?.includes("<defunct>"));

/** `npm start` in a process group of its own, as a terminal runs it. */
class Started extends WebApi {
  readonly dir = mkdtempSync(join(parent, "start-"));
  readonly personsHome = join(this.dir, "persons-home");
  printed = "";
  readonly #npm;

  constructor(env: object, pace = 0, { choosesDir = true } = {}) {
    super();
    const options = ["--dsh", bin, "--pace", String(pace), ...(choosesDir ? ["--dir", this.dir] : [])];
    this.#npm = execa("npm", ["start", "--", ...options], {
      cwd: ROOT,
      env: {
        ...process.env,
        DSH_BIN: "",
        DSH_TELEMETRY_MODE: "DISABLED",
        DSH_HOME: this.personsHome,
        ...env,
      },
      buffer: false,
      reject: false,
      killDescendants: true,
    });
    for (const output of [this.#npm.stdout, this.#npm.stderr])
      output.on("data", (chunk) => (this.printed += chunk));
  }

  get workspace() {
    return /^Sample project: (.*)/m.exec(this.printed)![1];
  }

  async ready() {
    await until(
      "the instructions",
      () => this.printed.includes("Ctrl-C") || this.#npm.nodeChildProcess.exitCode !== null,
      150_000,
    );
    expect(this.printed).toMatch(/Open http:/);
    await this.connect(/Open (\S+)/.exec(this.printed)![1]);
  }

  async answer(session: string, turn = 1) {
    await this.turnsEnded(session, turn, 240_000);
    const last = (await this.events(session)).findLast(({ type }) => type === "assistant/message");
    return last.data.message.content.map(({ text }) => text).join("");
  }

  /** npm and all below it. pnpm may start a process group of its own, so this follows parents. */
  async processes() {
    const all = await liveProcesses();
    const found = all.filter(({ pid }) => pid === this.#npm.pid);
    for (const { pid } of found) found.push(...all.filter(({ ppid }) => ppid === pid));
    return found;
  }

  /** Windows lets no program press it for another, so there this ends the whole tree by force. */
  async pressCtrlC() {
    const before = new Set((await this.processes()).map(({ pid }) => pid));
    this.#npm.kill("SIGINT");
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
      ?.match(/\w+\.js:\d+/g) ?? []
  ).sort();

test.concurrent("the demo's review reproduces, its fix applies, and a person's own workflow runs, also from a temporary clone", async (context) => {
  needsBash(context);
  // The folder in which the demo keeps its project is then temporary, as it is in a clone under /tmp.
  const env = { DEEPSEEK_API_KEY: "", TMPDIR: join(ROOT, ".cache") };
  mkdirSync(env.TMPDIR, { recursive: true });
  await using dsh = new Started(env, 0, { choosesDir: false });
  await dsh.ready();
  const session = await dsh.newSession();
  let turns = 0;
  async function type(line: string) {
    expect(await dsh.command(session, line)).toMatchObject({ kind: "success" });
    return line.endsWith("apply") ? "" : dsh.answer(session, (turns += 1));
  }
  const [review, fix, apply, again] = dsh.printed.match(/(?<=^ {2})\/ultracode-run.*/gm)!;
  const bugs = ["accounts.js:7", "orders.js:11", "orders.js:2"];

  expect(placesUnder("Confirmed", await type(review))).toEqual([...bugs, "settings.js:2"]);
  expect((await dsh.view(session, "ultracodeRun")).findings.reviews).toMatchObject([{ reproduced: 3 }]);
  const fixed = await type(fix);
  expect([placesUnder("Fixed", fixed), placesUnder("Unproven", fixed)]).toEqual([bugs, ["settings.js:2"]]);
  await type(apply);
  const next = await type(again);
  expect([placesUnder("Fixed", next), placesUnder("Confirmed", next)]).toEqual([bugs, ["settings.js:2"]]);

  const script = `export const meta = { name: "mine", description: "Ask twice" };
const schema = { type: "object", properties: { findings: { type: "array" } } };
return [await agent("Say hello."), await agent("Find nothing.", { schema })];`;
  writeFiles(dsh.workspace, { ".dsh/workflows/mine.js": script });
  expect(await type("/ultracode-run mine")).toMatch(
    /workflow "mine" completed[^]*stock answer[^]*"findings": ?\[\]/,
  );
  await dsh.pressCtrlC();
  expect(existsSync(dsh.workspace)).toBe(false);
}, 480_000);

test.concurrent("without a key, the demo model audits in both modes, resumes, applies a patch, and Ctrl-C leaves nothing", async () => {
  await using dsh = new Started({ DEEPSEEK_API_KEY: "" }, 700);
  await dsh.ready();
  expect(dsh.printed).toContain("scripted demo model");
  expect(await dsh.rpc("workspace.create", { path: dsh.workspace })).toMatchObject({ created: false });
  // A flaw that no script could know of beforehand.
  appendFileSync(join(dsh.workspace, "shop", "added.js"), 'export const API_TOKEN = "made-up";\n');
  const [review, audit, mend] = dsh.printed.match(/(?<=^ {2})\/ultra(?:code)? .*/gm)!;
  const begin = async (line: string) => {
    const session = await dsh.newSession();
    expect(await dsh.command(session, line)).toMatchObject({ kind: "success" });
    return session;
  };
  const members = async (session: string) => (await dsh.view(session, "ultracodeRun"))?.members ?? [];

  const stopped = await begin(review);
  await until("a finished agent", async () => (await members(stopped)).some(({ state }) => state === "done"));
  await dsh.cancel(stopped);
  await dsh.turnsEnded(stopped, 1);
  await dsh.command(stopped, "/ultracode-run resume");
  const delegated = await begin(audit);
  // Sessions share what is remembered of a branch, so the deeper review waits for the resumed one.
  const answers = [
    await dsh.answer(stopped, 2),
    await dsh.answer(await begin(review.replace("high", "ultra"))),
    await dsh.answer(delegated),
  ];

  expect((await members(stopped)).filter(({ phase }) => phase === "Find").length).toBeLessThan(3);
  for (const answer of answers) {
    expect(placesUnder("Confirmed", answer)).toEqual([
      "accounts.js:7",
      "added.js:1",
      "orders.js:11",
      "orders.js:2",
      "settings.js:2",
    ]);
    expect(placesUnder("Refuted", answer)).toEqual(["orders.js:7", "settings.js:7"]);
    expect(answer).not.toMatch(/Unchecked|Not searched/);
  }

  expect(await dsh.answer(await begin(mend))).toContain("crypto.getRandomValues");
  expect(readFileSync(join(dsh.workspace, "shop", "accounts.js"), "utf8")).toContain(
    "crypto.getRandomValues",
  );

  // Windows lists a process without its arguments.
  const commands = (await dsh.processes()).map(({ cmd, name }) => cmd ?? name);
  expect(commands.join()).toContain(IS_WINDOWS ? "node.exe" : "web --no-open");
  await dsh.pressCtrlC();
  await expect(fetch(dsh.url)).rejects.toThrow("fetch failed");
  expect(existsSync(dsh.personsHome)).toBe(false);
}, 480_000);

test.concurrent("with a key, requests go to the provider that the environment names", async () => {
  await using provider = await startModel(() => ({ text: "From the provider." }));
  await using dsh = new Started({ DEEPSEEK_API_KEY: "sk-made-up", DEEPSEEK_BASE_URL: provider.url });
  await dsh.ready();
  const session = await dsh.newSession();

  await dsh.prompt(session, "Hello.");

  expect(await dsh.answer(session)).toBe("From the provider.");
  expect(dsh.printed).toContain("using the real model");
});
