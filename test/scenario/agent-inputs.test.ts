import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { HANG, play, read, resultOf, structured, taskFor, workflow } from "../../scripts/support/cast.ts";
import { writeFiles } from "../../scripts/support/repository.ts";
import { valueIn } from "../support/e2e/workflows.ts";
import { boot, onEveryHost } from "../support/scenario/dsh.ts";

/** Runs the root's lines under a level, in a workspace with these files. */
async function run(dsh, files = {}) {
  const cwd = mkdtempSync(join(tmpdir(), "inputs-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  writeFiles(cwd, files);
  const chat = await dsh.open({ meta: { cwd } });
  await chat.command("/ultracode high");
  await chat.say("go");
  return { chat, last: dsh.model.roots.at(-1) };
}

/** A workflow with one agent for each name, which has these options. */
const agents = (options) =>
  workflow("return parallel(args.calls.map(([task, options]) => () => agent(task, options)))", {
    calls: Object.entries(options).map(([label, own]) => [taskFor(label), { label, ...own }]),
  });
const schema = { type: "object", properties: { found: { type: "array", items: { enum: ["bug"] } } } };
const typed = (replies) => agents(Object.fromEntries(Object.keys(replies).map((who) => [who, { schema }])));
const fenced = (json) => `\`\`\`json\n${json}\n\`\`\``;

onEveryHost((boot) => {
  test("what is plainly the asked value is taken at no further request", async () => {
    const replies = {
      tool: [structured({ found: '["Bug"]' })],
      bare: '{"found":["bug"]}',
      fence: `I read \`f() { }\`.\n${fenced('{"found":["BUG"]}')}\nThat is all.`,
      sentence: 'Here is my result: {"found":["bug"]}',
    };
    await using dsh = await boot(play([[typed(replies)]], ({ who }) => replies[who]));

    const { last } = await run(dsh);

    expect(valueIn(last)).toEqual(Object.keys(replies).map(() => ({ found: ["bug"] })));
    expect(dsh.model.members).toHaveLength(4);
  });
});

test("JSON that a text only mentions is not its result", async () => {
  const replies = {
    mentioned: 'I would answer {"found":[]} if I had been able to read it.',
    two: `${fenced('{"found":[]}')}\nor\n${fenced('{"found":["bug"]}')}`,
    quoted: `The package file has:\n${fenced('{"name":"app"}')}`,
    invalid: fenced('{"found":["other"]}'),
    truncated: { text: '{"found":[]}', finish: "max-tokens" },
  };
  await using dsh = await boot(play([[typed(replies)]], ({ who }) => replies[who]));

  expect(valueIn((await run(dsh)).last)).toEqual([null, null, null, null, null]);
});

test("only a definition that was found and can write, or the script, lets an agent write", async () => {
  const call = agents({
    plugin: { agentType: "some-plugin:reader" },
    missing: { agentType: "nobody" },
    asked: { agentType: "nobody", access: "shared" },
    patcher: { agentType: "patcher" },
  });
  await using dsh = await boot(play([[call]]));

  const { chat, last } = await run(dsh, {
    ".claude/agents/reader.md": "---\nallowed-tools: Read\n---\nYou read.",
    ".claude/agents/patcher.md": "---\ntools: apply_patch\n---\nYou patch.",
  });

  expect(["plugin", "missing", "asked", "patcher"].map((who) => chat.row(who).access)).toEqual([
    "read",
    "read",
    "shared",
    "shared",
  ]);
  expect(dsh.model.of("plugin")[0].text).toContain("You read.");
  expect(dsh.model.of("missing")[0].tools).not.toContain("write");
  expect(last.last).toContain('agentType "nobody" was not found');
});

test("a definition that cannot be read starts no agent", async () => {
  await using dsh = await boot(play([[agents({ a: { agentType: "reader" } })]]));

  const { last } = await run(dsh, { ".dsh/agents/reader.md": "---\ntools:\n  write: false\n---\nYou read." });

  expect(last.last).toMatch(/reader\.md cannot be used: "tools" must be a list of names/);
  expect(dsh.model.members).toEqual([]);
});

test("maxTurns and stallMs cut their own agent, and the cause names them", async () => {
  const call = agents({ busy: { agentType: "brief" }, silent: { stallMs: 200 }, slow: {} });
  const member = ({ who, step }) =>
    ({ busy: step < 2 ? [read()] : "half", silent: HANG, slow: { text: "late", delayMs: 1_500 } })[who];
  await using dsh = await boot(play([[call]], member));

  const { last } = await run(dsh, { ".dsh/agents/brief.md": "---\nmaxTurns: 2\n---\nBe brief." });

  expect(valueIn(last)).toEqual(["half", null, "late"]);
  expect(dsh.model.of("busy")[2].text).toContain("this is your last step");
  expect(last.last).toContain("raise maxTurns");
  expect(last.last).toContain("raise stallMs");
});

test("a saved script may be an .mjs file", async () => {
  await using dsh = await boot(
    play([[workflow('return [await workflow("job"), await workflow("job.mjs")]')]]),
  );

  const { last } = await run(dsh, { ".claude/workflows/job.mjs": `return agent("${taskFor("a")}")` });

  expect(valueIn(last)).toEqual([resultOf("a"), resultOf("a")]);
});
