import { globSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import {
  count,
  gate,
  HANG,
  play,
  read,
  resultOf,
  resultsIn,
  spawnAndWait,
  structured,
  taskFor,
  workflow,
} from "../../scripts/support/cast.ts";
import { writeFiles } from "../../scripts/support/repository.ts";
import { isLastStep } from "../support/cost.ts";
import { labelled, valueIn } from "../support/e2e/workflows.ts";
import { onEveryHost, stubbornGrep, until } from "../support/scenario/dsh.ts";

const CALL = [labelled(["a"])];

/** A session under a level, in a workspace that does not hold DSH's own logs. */
async function session(dsh, files = {}) {
  const cwd = mkdtempSync(join(tmpdir(), "workflow-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  writeFiles(cwd, files);
  const chat = await dsh.open({ meta: { cwd } });
  await chat.command("/ultracode high");
  return { ...chat, cwd };
}

/** Stops the workflow of `first` in its agent's second request. The next message runs `second`. */
async function stopped(boot, { first = CALL, second = first, files = {} } = {}) {
  const lines = [[read()], HANG];
  const dsh = await boot(play([first, second], () => lines.shift()));
  const chat = await session(dsh, files);
  chat.queue("go");
  await until(() => dsh.model.members.length === 2);
  chat.stop();
  await chat.rest();
  return { ...dsh, chat, lines };
}

onEveryHost((boot) => {
  test("a stopped agent goes on with its context, under its new label, and only the script gets its result", async () => {
    const second = [workflow(`return [await agent("${taskFor("a")}", { label: "renamed" })]`)];
    await using dsh = await stopped(boot, { second });

    await dsh.chat.say("go on");

    const [, before, after] = dsh.model.members;
    expect(after.wire.startsWith(before.wire)).toBe(true);
    expect(after.last).toContain("goes on now");
    expect(after.tools).not.toContain("report");
    expect(dsh.model.roots.map(resultsIn)).toEqual([[], [], ["a"]]);
    expect(JSON.stringify(dsh.chat.root.session.events)).not.toContain("subagent-settled");
    expect(dsh.chat.view("ultracodeRun").members).toMatchObject([
      { name: "renamed", state: "done", continued: true, id: before.sessionId },
    ]);
  });

  test("a step limit that cuts the agent each time lets it get further, with its schema and its definition's tools", async () => {
    const schema = { type: "object", properties: { reads: { type: "number" } }, required: ["reads"] };
    const call = [workflow(`return agent("${taskFor("a")}", args)`, { schema, agentType: "reader" })];
    const member = (request) => {
      const reads = count(request.text, "contents");
      return [reads < 5 && !isLastStep(request) ? read() : structured({ reads })];
    };
    await using dsh = await boot(play([call, call, call], member), { config: { maxAgentSteps: 2 } });
    const chat = await session(dsh, { ".dsh/agents/reader.md": "---\ntools: Read\n---\nYou read." });

    await chat.say("go");

    const { members, roots } = dsh.model;
    expect(roots.slice(1).map(valueIn)).toEqual([{ reads: 2 }, { reads: 4 }, { reads: 5 }]);
    expect(members.slice(1).every(({ wire }, index) => wire.startsWith(members[index].wire))).toBe(true);
    expect(members.at(-1).tools).toEqual(["read", "structured_output"]);
    expect(members[3].last).toMatch(/goes on now[^]*structured_output/);
    expect(chat.view("ultracodeRun").members).toMatchObject([{ state: "done" }]);
  });

  test("an agent starts afresh after a file has changed", async () => {
    await using dsh = await stopped(boot, { files: { "a.txt": "a" } });
    writeFiles(dsh.chat.cwd, { "a.txt": "b" });

    await dsh.chat.say("go on");

    expect(dsh.model.members.map(({ step }) => step)).toEqual([0, 1, 0]);
  });

  test("an agent whose session has been deleted starts afresh", async () => {
    await using dsh = await stopped(boot);
    const { sessionId } = dsh.model.members[0];
    const sessions = join(dsh.root.session.header.cwd, "sessions");
    rmSync(globSync(join(sessions, "*", sessionId))[0], { recursive: true });

    await dsh.chat.say("go on");

    expect(dsh.model.members.map(({ step }) => step)).toEqual([0, 1, 0]);
    expect(valueIn(dsh.model.roots.at(-1))).toEqual([resultOf("a")]);
  });

  test("the end of an agent that outlasts its workflow does not wake the root", async () => {
    const [called, late] = [gate(), gate()];
    const call = [workflow(`agent("${taskFor("a")}"); await agent("${taskFor("b")}")`)];
    const member = ({ who }) => (who === "a" ? [["grep", {}]] : called.after());
    await using dsh = await boot(play([call], member), { before: stubbornGrep(late) });
    const chat = await session(dsh);
    chat.queue("go");
    await until(() => chat.view("ultracodeRun").members.some(({ tool }) => tool === "grep"));
    called.open();
    await until(() => dsh.model.roots.length === 2 && chat.root.status === "idle");

    late.open();
    await chat.rest();

    expect(chat.root.session.events.filter(({ type }) => type === "turn/start")).toHaveLength(1);
  });

  test("a child that runs a workflow hears of its agents only from the script, and ends", async () => {
    const script = play([spawnAndWait(["c1"])], ({ who, step }) =>
      who === "c1" && !step ? CALL : undefined,
    );
    await using dsh = await boot(script, { config: { allowWorkflow: true } });

    await dsh.ultra();

    expect(dsh.model.of("c1").map(resultsIn)).toEqual([[], ["a"]]);
    expect(dsh.states()).toEqual({ c1: "done", a: "done" });
  });
});
