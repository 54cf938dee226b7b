import { readFileSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { followup, gate, play, read, silence, spawn, wait } from "../../scripts/support/cast.ts";
import { folderOf } from "../support/run-folder.ts";
import { boot, until } from "../support/scenario/dsh.ts";

const rootRead = ({ model }) => model.of("root").at(-1).text;
const folder = (dsh) => folderOf(dsh.view("ultracodeRun"));
const numbered = ({ step }) => `answer ${step}`;

test("the answer to a person's question costs the root no request, and reaches it in its next turn", async () => {
  await using dsh = await boot(play([[spawn("a"), wait()]], numbered));
  await dsh.ultra();
  await dsh.tell("a", "why?");
  await dsh.rest();
  expect([dsh.model.of("a").length, dsh.model.of("root").length]).toEqual([2, 2]);
  expect(folder(dsh).agent("a").earlierFiles).toEqual(["results/1-a.md"]);

  await dsh.say("and now?");
  expect(rootRead(dsh)).toContain("The user wrote to it directly, and it answered:\nanswer 1");
});

test("two questions in a row stay in the member's run", async () => {
  const asked = gate();
  await using dsh = await boot(
    play([[spawn("a"), wait()]], (request) =>
      request.step === 1 ? asked.after("first") : numbered(request),
    ),
  );
  await dsh.ultra();
  await dsh.say("thanks");
  await dsh.tell("a", "why?");
  await until(() => dsh.model.of("a").length === 2);
  await dsh.tell("a", "and how?");
  asked.open();
  await dsh.rest();

  expect([dsh.view("ultracodeRun").run.number, folder(dsh).resultOf("a")]).toEqual([1, "answer 2"]);
  expect(dsh.model.of("root")).toHaveLength(3);
});

test("after a reload the root can read the results of a child's earlier tasks, in whichever run", async () => {
  await using before = await boot(
    play([[spawn("a"), wait(), followup("a"), wait()], "one", [followup("a"), wait()]], numbered),
  );
  await before.ultra();
  await before.say("more");
  const runs = folder(before).path.replace(/2$/, "");
  await before.unload();
  await before.reload();
  await before.say("what did you get?");

  const [, latest, earlier] = /a: done, result in (.*)\n {2}Its earlier results: (.*)/.exec(rootRead(before));
  const paths = [...earlier.split(" , "), latest];
  expect(paths.every((path) => path.startsWith(runs))).toBe(true);
  expect(paths.map((path) => readFileSync(path, "utf8"))).toEqual(["answer 0", "answer 1", "answer 2"]);
});

test("a child that is continued after its last step has been told that it may use its tools again", async () => {
  const member = ({ step }) => (step % 2 ? "so far" : [read()]);
  await using dsh = await boot(
    play(
      [
        [spawn("a"), wait()],
        [followup("a"), wait()],
      ],
      member,
    ),
    {
      config: { maxAgentSteps: 1 },
    },
  );
  await dsh.ultra();
  expect(dsh.model.of("a")[2].text).toMatch(/your last step[^\n]*you may use your tools again/);
});

test("a result that waits names a file that `read` shows whole, also to a DSH without the plugin", async () => {
  const line = "word ".repeat(1_000);
  await using dsh = await boot(
    play([[spawn("a"), spawn("b"), wait()]], ({ who }) => (who === "a" ? line : silence())),
  );
  await dsh.command("/ultra audit");
  await until(() => dsh.states().a === "done" && dsh.model.of("b").length);
  await dsh.command("/ultra stop");
  await dsh.rest();
  await dsh.unload();
  await dsh.say("what did you get?");

  const [, path] = /It is in the file (\S+)/.exec(rootRead(dsh));
  const lines = readFileSync(path, "utf8").split("\n");
  expect([lines.join(""), lines.every(({ length }) => length < 2_000)]).toEqual([line, true]);
});

test("a root whose context is nearly full still gets a short result whole", async () => {
  const result = `${"A finding.\n".repeat(200)}THE END`;
  const full = { calls: [spawn("a"), wait()], usage: { fresh: 1_000, cached: 798_000 } };
  await using dsh = await boot(play([full], () => result));
  await dsh.ultra();
  expect(rootRead(dsh)).toContain(result);
});

test("status says so when the run folder has been deleted", async () => {
  await using dsh = await boot(play([[spawn("a"), wait()]]));
  await dsh.ultra();
  expect(await dsh.status()).toContain("Report: ");
  rmSync(folder(dsh).path, { recursive: true });
  expect(await dsh.status()).toMatch(/1 done[^]*The report is no longer at /);
});

test("a fork of a session whose run was stopped is told, once, where the finished results are", async () => {
  const script = play([[spawn("a"), spawn("b"), wait()]], ({ who }) => (who === "a" ? "found" : silence()));
  await using dsh = await boot((request) => (request.text.includes("and now?") ? "this" : script(request)));
  await dsh.command("/ultra audit");
  await until(() => dsh.states().a === "done" && dsh.model.of("b").length);
  await dsh.command("/ultra stop");
  await dsh.rest();
  const fork = await dsh.fork();
  await fork.say("and now?");
  await fork.say("and then?");

  const told = [...dsh.model.roots.at(-1).text.matchAll(/This session is a fork\..*links to: (.*)/g)];
  expect(told.map(([, path]) => readFileSync(path, "utf8"))).toEqual([expect.stringContaining("found")]);
});
