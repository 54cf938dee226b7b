/** Names in DSH that the plugin relies on and that the compiler cannot check. Probed without the plugin. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { resolveConfig } from "../../src/host/config.ts";
import { play, taskFor, write } from "../../scripts/support/cast.ts";
import { TOOLS } from "../../src/host/protocol.ts";
import { callRefusal, OTHER_DELEGATION } from "../../src/host/access/policy.ts";
import { withoutEscalationHint } from "../../src/host/harness/internals/escalation-hint.ts";
import { type Scene, sharedStage } from "../support/e2e/stage.ts";
import { needsBash } from "../support/windows.ts";

const probe = { id: "probe", name: new URL("../support/e2e/probe.ts", import.meta.url).href };
const start = sharedStage({ plugin: false, patch: [{ insert: [probe] }] });

const probed = ({ dsh, session }: Scene) =>
  JSON.parse(readFileSync(join(dsh.home, `${session}.json`), "utf8"));

async function argumentsIn(preset: string) {
  const { schemas } = await (await start(play(), { preset })).say();
  return Object.fromEntries(
    schemas.map(({ name, parameters }) => [name, Object.keys(parameters.properties ?? {})]),
  );
}

const including = (...names: string[]) => expect.arrayContaining(names);

test("the arguments that the guards read have the names that they expect", async (context) => {
  needsBash(context);
  const { facts } = await start();
  expect(await argumentsIn("standard")).toMatchObject({
    bash: including("run_in_background", "sandbox_permissions"),
    send_message: [facts.messageTarget, "message"],
    [resolveConfig({}).workflowToolName]: including("script", "meta", "args"),
  });
  expect(await argumentsIn("code")).toEqual({ run_code: including("code") });
  // A shell without sandbox_permissions is how the plugin tells that it cannot be confined.
  const { bash, ...others } = await argumentsIn("minimal");
  expect(bash).toEqual(["command"]);
  expect(Object.keys(others)).toEqual(facts.minimalTools);
});

test("every standard tool is known as harmless, as delegating, or as one that a read-only child loses", async (context) => {
  needsBash(context);
  const scene = await start();
  const names = (await scene.say()).tools;
  const { ownTools } = scene.facts;
  const config = resolveConfig({});
  const isRefused = (name: string) =>
    callRefusal(
      { name, argument: () => undefined, isSandboxed: () => true },
      { access: "read", isChild: true, config },
    );

  expect(
    Object.groupBy(names, (name) =>
      OTHER_DELEGATION.includes(name) ? "delegating" : isRefused(name) ? "lost" : "kept",
    ),
  ).toEqual({
    delegating: [...ownTools.delegating, "subagent", "subagent_fork"].toSorted(),
    lost: [
      "ask_user_question",
      "bash",
      "create_goal",
      "edit",
      "exit_plan_mode",
      "job_kill",
      "update_goal",
      "write",
      ...ownTools.lost,
    ].toSorted(),
    kept: [
      "get_goal",
      "glob",
      "grep",
      "interrupt_agent",
      "job_list",
      "job_output",
      "list_agents",
      "read",
      "read_image",
      "send_message",
      "skill",
      "todo_write",
      "web_search",
      "workflow",
      ...ownTools.kept,
    ].toSorted(),
  });
  expect(names.filter((name) => Object.values(TOOLS).includes(name))).toEqual([]);
});

test("a child hands back through its reporting tool, and a workflow agent through structured_output", async () => {
  const schema = { type: "object", properties: { ok: { type: "boolean" } } };
  const scene = await start(
    play(
      [
        () => ({
          calls: [
            ["subagent", { description: "A child", prompt: `${scene.goal} ${taskFor("child")}` }],
            [
              "workflow",
              {
                script: "return await agent(args.task, { schema: args.schema })",
                meta: { name: "one", description: "One agent" },
                args: { task: `${scene.goal} ${taskFor("agent")}`, schema },
              },
            ],
          ],
        }),
      ],
      ({ who }) => (who === "agent" ? { calls: [["structured_output", { ok: true }]] } : undefined),
    ),
  );

  await scene.say();
  await scene.asked("child", "agent");

  expect(scene.of("child")[0].tools).toContain(scene.facts.reportTool);
  expect(scene.of("agent")[0].tools).toContain("structured_output");
});

test("the prompt sections that the plugin hides, and the subagent providers, go by the expected names", async () => {
  const scene = await start();
  await scene.command("/plan");

  await scene.say();

  expect(probed(scene)).toMatchObject({
    sections: including("plan:policy", "tool:workflow", ...scene.facts.delegationSections),
    contexts: including("sandbox:policy"),
    providers: including(resolveConfig({}).spawnProvider, resolveConfig({}).forkProvider),
  });
});

test("the default store has the name by which a fork knows that its seed is saved", async () => {
  const scene = await start();
  await scene.say();
  expect(probed(scene).store).toBe("session-persistence-jsonl");
});

test("restrict reaches every standard tool, except subagent from 0.2 on", async () => {
  const scene = await start();
  await scene.say();
  expect(probed(scene).unrestrictable).toEqual(scene.dsh.isOld ? [] : ["subagent"]);
});

test("the advice after a denied write has the words by which the plugin removes it", async () => {
  const scene = await start(play([[write("denied.txt")]]));
  await scene.command("/permission read-only");

  const [text] = (await scene.say()).results;
  const { content } = withoutEscalationHint({ content: [{ type: "text", text }] }, { kind: "accept" });

  expect(text).toContain("sandbox_permissions");
  expect(content[0].text).toMatch(/denied/);
  expect(content[0].text).not.toContain("sandbox_permissions");
});
