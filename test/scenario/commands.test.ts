import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createUserMessage } from "@deepseek-ai/dsh-llm";
import { expect, test } from "vitest";
import {
  agentsFor,
  failure,
  followup,
  gate,
  HANG,
  play,
  silence,
  spawn,
  taskFor,
  wait,
  workflow,
} from "../../scripts/support/cast.ts";
import { boot, until } from "../support/scenario/dsh.ts";

const IMAGE = {
  type: "image",
  attachment: { id: "one", mediaType: "image/png", width: 1, height: 1, bytes: 1 },
};
const refused = (text) => ({ kind: "error", text: expect.stringContaining(text) });
const logged = (dsh, type) =>
  dsh.root.session.events.filter((event) => event.type === type).map(({ data }) => data);

function saved(dsh, name, source) {
  const folder = join(dsh.root.session.header.cwd, ".dsh", "workflows");
  mkdirSync(folder, { recursive: true });
  if (source) writeFileSync(join(folder, `${name}.js`), source);
  return join(folder, `${name}.js`);
}

/** A root that makes the call which the person spells out, and else repeats what it heard. */
function obedient({ last, results }) {
  const [, script] = /^Use the script `(.*?)`/.exec(last) ?? [];
  return script && results.length === 0 ? [workflow(script)] : `Heard: ${last}`;
}

test("no control word starts a run, however it is typed", async () => {
  await using dsh = await boot(() => "ok");
  const answers = {
    "/ultra stop.": "No run is at work.",
    "/ultra stop all": "No run is at work.",
    "/ultra 关闭": "Ultra is off.",
    "/ultra help": "Usage: /ultra <goal>",
    "/ultra high": "Did you mean /ultracode high?",
    "/ultra stpo": "Did you mean /ultra stop?",
    "/ultra resume": "Did you mean /ultracode-run resume?",
    "/ultra on": "Did you mean /ultra <goal>?",
    "/ultracode hgih": "Did you mean /ultracode high?",
    "/ultracode high status": "The level is unchanged",
    "/ultracode ?": "Usage: /ultracode",
    "/ultracode-run": "Usage: /ultracode-run",
    "/ultracode-run 状态": "No run yet.",
    "/ultracode-run review --help": "Did you mean /ultracode-run help?",
    "/ultracode-run resum": "Did you mean /ultracode-run resume?",
  };
  for (const [line, answer] of Object.entries(answers)) {
    expect((await dsh.command(line)).text, line).toContain(answer);
    const before = logged(dsh, "command/done").length;
    await dsh.say(line.replace("/u", "/U"));
    await until(() => logged(dsh, "command/done").length > before);
    expect(logged(dsh, "command/done").at(-1).text, line).toContain(answer);
  }
  expect([dsh.model.requests, logged(dsh, "turn/start")]).toEqual([[], []]);
  expect([dsh.view("ultracode").level, dsh.view("ultracodeRun").ultra]).toEqual(["off", false]);
});

test.each([
  "/ultra cancel",
  "/Ultra 停止！",
  "/ultra please stop everything",
  "/Ultracode-run stop",
  "/ultracode-run stop all",
  "/ultracode-run stop-all",
  "/ultracode-run 取消",
  "/ultracode stop",
])("the message %j stops the run", async (line) => {
  await using dsh = await boot(play([[spawn("a"), wait()]], silence));
  await dsh.command("/ultra audit");
  await until(() => dsh.model.of("a").length);
  await dsh.say(line);
  expect([dsh.states(), dsh.model.requests.length]).toEqual([{ a: "stopped" }, 2]);
});

test("stop also ends a turn under a level that has started no agent yet, and leaves an ordinary turn alone", async () => {
  await using dsh = await boot(silence);
  dsh.queue("hello");
  await until(() => dsh.model.requests.length);
  expect((await dsh.command("/ultra stop")).text).toBe("No run is at work.");
  await dsh.command("/ultracode high");
  expect((await dsh.command("/ultra stop")).text).toContain("Stopped");
  await dsh.rest();
  expect(dsh.model.inFlight.size).toBe(0);
});

test("a refused command does not lift a Stop, or send what is queued", async () => {
  await using dsh = await boot(play([[spawn("a"), wait()]], silence));
  await dsh.command("/ultra audit");
  await until(() => dsh.model.of("a").length);
  await dsh.command("/ultra stop");
  await dsh.rest();
  await dsh.say("/Ultracode-run nothing here");
  await until(() => logged(dsh, "command/done").length === 3);
  await dsh.root.whenIdle();
  expect(dsh.model.requests).toHaveLength(2);
});

test.each(["command", "say"])(
  "/ultracode <level> <task> sets the level and sends the task, by %s",
  async (way) => {
    await using dsh = await boot(() => "ok");
    await dsh[way]("/ultracode high, audit the login");
    await until(() => dsh.model.requests.length);
    await dsh.rest();
    expect(dsh.model.requests.map(({ news }) => news.slice(0, 2))).toEqual([
      ["audit the login", expect.stringContaining("Effort: HIGH")],
    ]);
    expect(dsh.view("ultracode").level).toBe("high");
  },
);

test("a task that cannot be sent is given back", async () => {
  await using dsh = await boot(() => "ok");
  expect(await dsh.command("/ultracode Audit the login flow")).toEqual(refused(": Audit the login flow"));
  expect(await dsh.command("/ultracode close the stale issues")).toEqual(refused("the stale issues"));
  expect(await dsh.command("/ultracode-run reveiw the login flow")).toEqual(refused(": the login flow"));
  expect(dsh.model.requests).toEqual([]);

  await dsh.ultra();
  expect(await dsh.command("/ultracode high audit it")).toEqual(refused(": audit it"));
  expect(await dsh.command("/ultracode-run review it again")).toEqual(refused("/ultra off first"));
});

test.each(["/Ultra look", "/Ultracode high look"])(
  "the plain message %j is sent with its image, and never taken out of the inbox",
  async (text) => {
    await using dsh = await boot(() => "ok");
    dsh.root.followup(
      createUserMessage({ content: [IMAGE, { type: "text", text }], source: { kind: "user" } }),
    );
    await until(() => dsh.model.requests.length);
    await dsh.rest();

    const sent = logged(dsh, "user/message").filter(({ source }) => source.kind === "user");
    expect(sent.map(({ content }) => content)).toEqual([[IMAGE, { type: "text", text: "look" }]]);
    const inserted = logged(dsh, "agent/inbox/spliced").flatMap((splice) => splice.inserted);
    expect(inserted.filter(({ source }) => source.kind === "user")).toHaveLength(1);
  },
);

test("a plain /ultracode-run with an image is refused whole, so that sending it again pays once", async () => {
  await using dsh = await boot(() => "ok");
  const content = [IMAGE, { type: "text", text: "/Ultracode-run review ." }];
  dsh.root.followup(createUserMessage({ content, source: { kind: "user" } }));
  await dsh.rest();
  expect([logged(dsh, "command/done"), dsh.model.requests]).toMatchObject([[refused("no attachments")], []]);
  expect((await dsh.command("/ultracode-run review .")).kind).toBe("success");
});

test("/ultracode-run <name> gives one turn to our runner, with the words as they were typed", async () => {
  await using dsh = await boot(obedient);
  saved(
    dsh,
    "echo",
    'export const meta = { name: "echo", description: "Repeats" };\nreturn [args, workflow.level];',
  );
  const words = 'a "quoted" `word`\nand ${two} lines';
  expect((await dsh.command(`/ultracode-run Echo ${words}`)).kind).toBe("success");
  await dsh.rest();
  expect(dsh.model.roots[0].last).toContain(JSON.stringify(words));
  expect([dsh.view("ultracode").level, dsh.view("ultracodeRun").run.number]).toEqual(["off", 1]);
  expect(dsh.view("ultracodeRun").run.cost.models).toMatchObject([{ tokens: { output: 10 } }]);

  await dsh.say('Use the script `return workflow("echo")`. It is not ours to run.');
  expect(dsh.model.roots.at(-1).last).toContain("workflow is not defined");
});

test("a request that waits in the queue does not give away the turn before it", async () => {
  const first = gate();
  await using dsh = await boot((request) =>
    request.step === 0 ? first.after([workflow("return typeof workflow")]) : obedient(request),
  );
  saved(dsh, "echo", "return 'from the file';");
  dsh.queue("hello");
  await until(() => dsh.model.requests.length);
  await dsh.command("/ultracode-run echo");
  first.open();
  await until(() => dsh.model.roots.length === 3);
  expect(dsh.model.roots[1].last).toContain('"undefined"');
  expect(dsh.model.roots[2].last).toContain("from the file");
});

test("the turn of /ultracode-run is not told that no workflow is authorised", async () => {
  await using dsh = await boot(() => "ok");
  await dsh.say("/ultracode high hello");
  await dsh.command("/ultracode off");
  await dsh.command("/ultracode-run review");
  await dsh.rest();
  await dsh.say("thanks");
  expect(dsh.model.roots.map(({ last }) => last.includes("authorises no workflow"))).toEqual([
    false,
    false,
    true,
  ]);
});

test("turning the level off in mid-turn says so, lets the workflow finish, and refuses the next", async () => {
  const reply = gate();
  await using dsh = await boot(
    play([[agentsFor([taskFor("a")])], [agentsFor([taskFor("b")])]], () => reply.after()),
  );
  await dsh.command("/ultracode high audit");
  await until(() => dsh.model.of("a").length);
  expect((await dsh.command("/ultracode off")).text).toContain("The present workflow goes on");
  reply.open();
  await dsh.rest();
  expect(dsh.model.roots[1].last).toContain("result of a.");
  expect([dsh.model.of("b"), dsh.model.roots[2].last]).toEqual([[], expect.stringContaining("turned")]);
});

test("/ultra off stops a level's workflow", async () => {
  await using dsh = await boot(play([[agentsFor([taskFor("a")])]], silence));
  await dsh.command("/ultracode high audit");
  await until(() => dsh.model.of("a").length);
  expect((await dsh.command("/ultra off")).text).toContain("Stopped 1 agent");
  await dsh.rest();
  expect([Object.values(dsh.states()), dsh.model.inFlight.size]).toEqual([["stopped"], 0]);
});

test("resume finishes a workflow, also with the level off, and starts only what had not finished", async () => {
  let broken = true;
  await using host = await boot((request) => {
    if (request.who !== "root")
      return broken && request.who === "b" ? failure(400) : `result of ${request.who}.`;
    return request.step === 0 ? [agentsFor([taskFor("a"), taskFor("b")])] : obedient(request);
  });
  // The session logs must stay out of the workspace, whose files decide whether a result is reused.
  const cwd = join(host.root.session.header.cwd, "workspace");
  mkdirSync(cwd);
  const dsh = await host.open({ meta: { cwd } });
  expect(await dsh.command("/ultracode-run resume")).toEqual(refused("no incomplete run"));
  await dsh.say("/ultracode high audit");
  await dsh.command("/ultracode off");
  broken = false;
  await dsh.command("/ultracode-run resume");
  await dsh.rest();

  expect(host.model.members.map(({ who }) => who).sort()).toEqual(["a", "b", "b"]);
  expect(host.model.roots.at(-1).last).toMatch(/result of a[^]*result of b/);
  expect(await dsh.command("/ultracode-run resume")).toEqual(refused("no incomplete run"));
});

test("resume names Ultra's unfinished children, and turns the mode on again", async () => {
  const lines = [
    [spawn("a"), spawn("b"), wait()],
    [followup("b"), wait()],
  ];
  await using dsh = await boot(
    play(lines, ({ who, step }) => (who === "b" && step === 0 ? HANG : undefined)),
  );
  await dsh.command("/ultra audit");
  await until(() => dsh.states().a === "done" && dsh.model.of("b").length);
  expect(await dsh.command("/ultracode-run resume")).toEqual(refused("still at work"));
  await dsh.command("/ultra off");
  await dsh.rest();
  await dsh.command("/ultracode-run resume");
  await until(() => dsh.states().b === "done");
  expect(dsh.model.roots[1].last).toContain("Continue these children with followup_task: /root/b.");
});

test("save keeps the last script and never overwrites, and list shows workflows and runs", async () => {
  await using dsh = await boot(play([[agentsFor([taskFor("a")])]]));
  expect(await dsh.command("/ultracode-run save nightly")).toEqual(refused("no workflow script yet"));
  await dsh.say("/ultracode high audit");
  const path = saved(dsh, "nightly");
  expect((await dsh.command("/ultracode-run save Nightly.js")).text).toContain(path);
  expect(readFileSync(path, "utf8")).toContain("args.tasks.map");
  for (const [name, cause] of [
    ["nightly", "was left as it is"],
    ["review", "is taken"],
    ["cancel", "is taken"],
    ["../x", "A name has"],
    ["two words", "A name has"],
    ["", "A name has"],
  ])
    expect(await dsh.command(`/ultracode-run save ${name}`), name).toEqual(refused(cause));

  const broken = saved(dsh, "broken", "\nreturn (");
  expect(await dsh.command("/ultracode-run broken")).toEqual(refused(`${broken} cannot be run (line 2)`));
  const { folder } = dsh.view("ultracodeRun").run;
  expect((await dsh.command("/ultracode-run list")).text.split("\n")).toEqual([
    "Workflows:",
    expect.stringMatching(/^- review \(built in\): Find/),
    expect.stringMatching(/^- fix \(built in\): Fix/),
    expect.stringContaining(`- ${broken} cannot be run`),
    `- nightly (${path}): test`,
    "Runs of this session:",
    expect.stringMatching(new RegExp(`^- Run 1 \\(complete, .*\\d kB on disk\\): ${folder}/report.md$`)),
  ]);
  rmSync(folder, { recursive: true });
  expect((await dsh.command("/ultracode-run list")).text).toContain("it has no folder");
});

test.each([
  ["command", "off", "on close the stale issues", "high", "close the stale issues"],
  ["command", "ultra", "on audit the login", "ultra", "audit the login"],
  ["command", "off", "高阶Audit the login", "high", "Audit the login"],
  ["say", "ultra", "on audit the login", "ultra", "audit the login"],
])(
  "by %s at %s, /ultracode %s sets a level that outlives a restart",
  async (way, before, words, level, task) => {
    await using dsh = await boot(() => "ok");
    await dsh.command(`/ultracode ${before}`);
    await dsh[way](`/ultracode ${words}`);
    await until(() => dsh.model.requests.length);
    await dsh.rest();
    expect(dsh.model.requests[0].news.slice(0, 2)).toEqual([
      task,
      expect.stringContaining(`[ultracode: ${level}]`),
    ]);

    await using again = await dsh.restart(() => "ok");
    expect(again.view("ultracode").level).toBe(level);
  },
);

test("/ultra off and status name a level of ultra, and words about the project are a goal", async () => {
  await using dsh = await boot(() => "ok");
  await dsh.command("/ultracode ultra");
  for (const control of ["off", "status"])
    expect((await dsh.command(`/ultra ${control}`)).text).toMatch(/level is still ultra.*\/ultracode off/);

  await dsh.ultra("check the state of the code");
  await dsh.say("/Ultra close all my tasks");
  expect(dsh.model.roots.map(({ news }) => news[0])).toEqual([
    "check the state of the code",
    "close all my tasks",
  ]);
});
