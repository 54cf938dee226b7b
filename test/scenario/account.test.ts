import { existsSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import {
  count,
  failure,
  followup,
  gate,
  names,
  play,
  read,
  silence,
  spawn,
  wait,
} from "../../scripts/support/cast.ts";
import { folderOf } from "../support/run-folder.ts";
import { boot, until } from "../support/scenario/dsh.ts";
import { IS_WINDOWS } from "../../scripts/support/install.ts";

const LONG = `${"A finding.\n".repeat(500)}THE END`;
const rootRead = ({ model }) => model.of("root").at(-1).text;
const folder = (dsh) => folderOf(dsh.view("ultracodeRun"));
function temporaryFolder() {
  const path = mkdtempSync(join(tmpdir(), "runs-"));
  onTestFinished(() => rmSync(path, { recursive: true, force: true }));
  return path;
}

test("a turn that starts no member has no folder and no receipt", async () => {
  const runsDir = temporaryFolder();
  await using dsh = await boot(play(), { config: { runsDir } });
  await dsh.ultra();
  expect([readdirSync(runsDir), dsh.view("ultracodeRun").run]).toEqual([[], null]);
});

test("the run folder is private, and has each result of each task and both reports", async () => {
  const runsDir = temporaryFolder();
  const member = ({ who, step }) => (who === "bad" ? failure(400, "no good") : `# answer ${step} <b>`);
  await using dsh = await boot(
    play([[spawn("a"), spawn("bad"), wait(), wait(), followup("a"), wait()]], member),
    { config: { runsDir } },
  );
  await dsh.ultra();

  const { path, json, read: readFile, resultOf } = folder(dsh);
  expect(path).toBe(join(runsDir, dsh.root.id, "1"));
  // Windows has no file modes, and Node reports every file there as open to all.
  const othersMay = [path, join(path, "report.md")].map((file) => (statSync(file).mode & 0o077) !== 0);
  expect(othersMay).toEqual([IS_WINDOWS, IS_WINDOWS]);
  expect(json()).toMatchObject({
    version: 1,
    complete: false,
    agents: [
      { name: "/root/a", outcome: "done", model: "small", tokens: { fresh: 200, cached: 100, output: 20 } },
      { name: "/root/bad", outcome: "failed", cause: "HTTP 400: no good" },
    ],
    workflows: [],
  });
  expect(resultOf("a")).toBe("# answer 1 <b>");
  const linked = [...readFile("report.md").matchAll(/\]\((.*?)\)/g)].map(([, file]) => readFile(file));
  expect(linked).toEqual(["# answer 0 <b>", "# answer 1 <b>"]);
  expect(readFile("report.md")).toMatch(
    /^# Run 1\n\nLast run: 1 done, 1 failed\.[^]*```text\n# answer 1 <b>\n```/,
  );
  expect(await dsh.status()).toContain(`Report: ${join(path, "report.md")}`);
});

test("a folder that cannot be written loses the files, says so, and breaks nothing else", async () => {
  const runsDir = join(temporaryFolder(), "a-file");
  writeFileSync(runsDir, "");
  await using dsh = await boot(
    play([[spawn("a"), wait()]], () => LONG),
    { config: { runsDir } },
  );
  await dsh.ultra();
  expect([count(rootRead(dsh), LONG), dsh.states()]).toEqual([1, { a: "done" }]);
  expect(await dsh.status()).toMatch(/files could not be written \(see runsDir\): ENOTDIR/);
});

test("a folder that the person deletes in mid-run costs the model no result", async () => {
  const finish = gate();
  await using dsh = await boot(
    play([[spawn("a"), spawn("b"), wait()]], ({ who }) => (who === "a" ? LONG : finish.after("ok"))),
  );
  await dsh.command("/ultra audit");
  await until(() => dsh.states().a === "done" && existsSync(join(folder(dsh).path, "report.json")));
  rmSync(folder(dsh).path, { recursive: true });
  finish.open();
  await dsh.rest();
  expect([count(rootRead(dsh), LONG), folder(dsh).resultOf("b")]).toEqual([1, "ok"]);
});

test.each(["crash", "restart"])(
  "a long result that was waiting at a %s arrives whole and once",
  async (how) => {
    await using before = await boot(
      play([[spawn("a"), spawn("b"), wait()]], ({ who }) => (who === "a" ? LONG : silence())),
    );
    await before.command("/ultra audit");
    await until(() => before.root.inbox.hasPending && before.states().a === "done");
    await using dsh = await before[how](() => "ok");
    await dsh.say("what did you get?");
    await dsh.say("thanks");
    expect(count(rootRead(dsh), LONG)).toBe(1);
  },
);

test.each([
  ["two newlines", "\n\n"],
  ["only reasoning", { reasoning: "Let me think." }],
])("a child that answers with %s is asked once more, and then fails", async (_, blank) => {
  const member = ({ who, step }) =>
    step === 0
      ? { text: "Let me look.", calls: [read()] }
      : who === "late" && step === 2
        ? "At last."
        : blank;
  await using dsh = await boot(play([[spawn("late"), spawn("never"), wait(), wait()]], member));
  await dsh.ultra();
  expect([dsh.states(), dsh.model.of("never").length]).toEqual([{ late: "done", never: "failed" }, 3]);
  expect(dsh.model.of("never")[2].last).toContain("Give your answer now");
  expect(rootRead(dsh)).toMatch(/it gave no answer[^]*At last\./);
});

test.each(["at work", "idle"])(
  "closing a session whose root is %s stops its children, and it reopens saying so",
  async (root) => {
    await using before = await boot(
      play([[spawn("a"), wait()]], ({ step }) => (root === "idle" && step === 0 ? "ok" : silence())),
    );
    await before.command("/ultra audit");
    await (root === "idle" ? before.rest().then(() => before.tell("a", "why?")) : undefined);
    await until(() => before.model.of("a").length === (root === "idle" ? 2 : 1));
    await using dsh = await before.restart(play());
    expect(await dsh.status()).toContain("- stopped (the plugin or the session was closed): a");
  },
);

test("a run that a crash ends has lasted until about then", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date"], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  await using before = await boot(play([[spawn("a"), wait()]], silence));
  await before.command("/ultra audit");
  await until(() => before.model.of("a").length);
  await vi.advanceTimersByTimeAsync(18_000);
  const lasted = Date.now() - before.view("ultracodeRun").run.startedAt;
  await using dsh = await before.crash(play());
  const { startedAt, endedAt } = dsh.view("ultracodeRun").run;
  expect(endedAt - startedAt).toBeGreaterThan(lasted * 0.9);
});

test("a run goes on between two waves of one turn", async () => {
  const between = () => ((seen = dsh.view("ultracodeRun")), [spawn("b"), wait()]);
  let seen;
  await using dsh = await boot(play([[spawn("a"), wait()], between]));
  await dsh.ultra();
  expect([seen.run.endedAt, seen.totals.counts.done, seen.complete]).toEqual([undefined, 1, false]);
  expect([dsh.view("ultracodeRun").complete, folder(dsh).json().complete]).toEqual([true, true]);
});

test("children that a later run does not continue stay in view", async () => {
  const member = ({ who, step }) => (who === "c1" || step > 0 ? "ok" : silence());
  await using dsh = await boot(
    play(
      [
        [...names(4).map((name) => spawn(name)), wait()],
        [followup("c2"), wait()],
      ],
      member,
    ),
  );
  await dsh.command("/ultra audit");
  await until(() => dsh.model.members.length === 4);
  dsh.stop();
  await dsh.rest();
  const first = folder(dsh);
  await dsh.say("continue");

  expect(await dsh.status()).toContain("Last run: 1 done.\nUnfinished in earlier runs: c3, c4.");
  expect(dsh.view("ultracodeRun").leftOver.map(({ name }) => name)).toEqual(["/root/c3", "/root/c4"]);
  expect(first.agent("c2").outcome).toBe("stopped");
});

test("a question to a child of an earlier run updates that run, and leaves the latest receipt alone", async () => {
  await using dsh = await boot(
    play([[spawn("a"), wait()], "one", [spawn("b"), wait()]], ({ step }) => `answer ${step}`),
  );
  await dsh.ultra();
  const first = folder(dsh);
  const { id } = dsh.row("a");
  await dsh.say("more");
  await dsh.ctx.subagents.followup(dsh.root, id, [{ type: "text", text: "why?" }], {
    source: { kind: "user", rpcId: "rpc" },
    signal: new AbortController().signal,
  });
  await dsh.rest();

  expect([first.resultOf("a"), first.agent("a").tokens.fresh, first.json().complete]).toEqual([
    "answer 1",
    200,
    true,
  ]);
  expect([dsh.view("ultracodeRun").run.number, dsh.states()]).toEqual([2, { b: "done" }]);
});

test("a receipt names five members for a cause, and a live view has 50 rows with those in trouble", async () => {
  const member = ({ who }) => (who === "c60" ? failure(400) : silence());
  const config = { maxTotalSubagents: 60, maxConcurrentSubagents: 1 };
  await using dsh = await boot(
    play([[spawn("c60"), ...names(59).map((name) => spawn(name)), wait()], [wait()]], member),
    { config },
  );
  await dsh.command("/ultra audit");
  await until(() => dsh.view("ultracodeRun").totals.counts.queued === 58 && dsh.states().c60 === "failed");
  expect([dsh.view("ultracodeRun").members.length, dsh.states().c1]).toEqual([50, "running"]);
  dsh.stop();
  await dsh.rest();
  expect(await dsh.status()).toContain("- stopped (stopped by the user): c1, c2, c3, c4, c5, and 54 more\n");
  expect(dsh.view("ultracodeRun").members).toHaveLength(60);
});

test("half of an emoji from a child never reaches the root", async () => {
  await using dsh = await boot(play([[spawn("a"), wait()]], () => "broken \ud83d end"));
  await dsh.ultra();
  expect(rootRead(dsh)).toContain("broken \ufffd end");
});
