import { randomUUID } from "node:crypto";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Context } from "@deepseek-ai/cordis";
import { installModelSelection } from "@deepseek-ai/dsh-agent";
import { createUserMessage } from "@deepseek-ai/dsh-llm";
import { describe, expect, vi } from "vitest";
import { ScriptedAdapter } from "../../../scripts/support/adapter.ts";
import { compose, textTool } from "../../../scripts/support/compose.ts";
import { isRoot } from "../../../scripts/support/request.ts";
import { ScriptedModel } from "../../../scripts/support/script.ts";
import * as ultracode from "../../../src/host/index.ts";
import { HOSTS, laterSubagents, laterTools, shimContext, sourceViolation } from "./shims.ts";

export const until = (check) => vi.waitUntil(check, { timeout: 20_000, interval: 2 });

/** Gives a session a `grep` that ignores its cancel and returns when the gate opens. */
export const stubbornGrep = (gate) => (ctx) => ctx.tools.register(textTool("grep", () => gate.after("late")));

export { textTool };

/** Boots the real agent loop with the plugin and one session. Disposing fails the test on any fault that was logged. */
export async function boot(script, options = {}) {
  const {
    host,
    config = {},
    before,
    plugin = true,
    dir = mkdtempSync(join(tmpdir(), "ultracode-")),
  } = options;
  const ctx = new Context();
  const warnings = [];
  const violations = [];
  ctx.logger.exporter({
    levels: { default: 3 },
    export: ({ type, args }) =>
      ["warn", "error"].includes(type) && warnings.push(args.join(" ").replace(/^%s /, "")),
  });
  await compose(ctx, dir, options);

  const model = new ScriptedModel(script, {
    usage: { fresh: 100, cached: 50, output: 10 },
    ...options.model,
  });
  const written = [];
  ctx.llm.registerAdapter(["scripted"], new ScriptedAdapter(model));
  ctx.tools.register(textTool("read", () => "contents"));
  ctx.tools.register(textTool("write", ({ path }) => (written.push(path), "written")));
  const subagents = host && laterSubagents(ctx, options.pool);
  if (host) for (const tool of laterTools(subagents, host)) ctx.tools.register(tool);
  ctx.on("session/event", (_, { type, data }) => {
    const messages = type === "user/message" ? [data] : type === "agent/inbox/spliced" ? data.inserted : [];
    const ours = messages.filter(
      ({ id, source }) => id.startsWith("dsh-ultracode/") && source.kind !== "subagent-settled",
    );
    violations.push(...ours.flatMap((message) => sourceViolation(message, host?.format ?? 0) ?? []));
  });
  await before?.(ctx);

  const apply = (inner, row) => ultracode.apply(host ? shimContext(inner, host, subagents) : inner, row);
  const load = () =>
    ctx.plugin({ name: ultracode.name, Config: ultracode.Config, apply }, { language: "en", ...config });
  let fiber = plugin ? await load() : undefined;

  const selection = { current: { provider: "scripted", model: "small" }, assembled: undefined };
  const setup = {
    agentOptions: { provider: "scripted", model: "small" },
    setup: (agentCtx) => void installModelSelection(agentCtx, selection),
  };
  const chatWith = ({ agent, dispose }) => {
    const message = (text) =>
      createUserMessage({ content: [{ type: "text", text }], source: { kind: "user" } });
    const view = (key) => ctx.sessionProjections.snapshot(agent.session).values[key];
    const row = (name) =>
      view("ultracodeRun").members.find((member) => [name, `/root/${name}`].includes(member.name));
    const command = async (line) =>
      (await ctx.commands.execute(agent, line, [], new AbortController().signal))?.result;
    const isResting = () => ctx.agents.list().every((live) => live.status === "idle" && isRoot(live.id));
    // A root that is held asleep for a command counts as idle, and may have a turn to come.
    const rest = () => until(async () => isResting() && (await agent.whenIdle(), isResting()));
    return {
      root: agent,
      close: dispose,
      view,
      command,
      /** Waits until every member is gone and the root is idle. */
      rest,
      queue: (text) => agent.followup(message(text)),
      steer: (text) => agent.steer(message(text)),
      /** A message typed in a child's own view. */
      tell: (name, text) =>
        ctx.subagents.followup(agent, row(name).id, message(text).content, {
          source: { kind: "user", rpcId: "rpc" },
          signal: new AbortController().signal,
        }),
      /** DSH's Stop button. */
      stop: () => agent.cancel({ kind: "user" }, { keepInbox: true }),
      async say(text) {
        agent.followup(message(text));
        await rest();
      },
      async ultra(goal = "audit the project") {
        expect(await command(`/ultra ${goal}`)).toMatchObject({ kind: "success" });
        await rest();
      },
      status: async () => (await command("/ultracode status")).text,
      /** What the run panel shows: each member's state by its short name. */
      states: () =>
        Object.fromEntries(
          view("ultracodeRun").members.map(({ name, state }) => [name.replace("/root/", ""), state]),
        ),
      row,
      /** The rows of injected messages that the person sees. */
      rows: () =>
        agent.session.events.flatMap(
          ({ type, data }) => (type === "user/message" && data.source.summary) || [],
        ),
    };
  };
  const open = async (extra = {}) =>
    chatWith(
      await ctx.agents.create({ sessionId: `root-${randomUUID()}`, meta: { cwd: dir }, ...setup, ...extra }),
    );
  const chat = options.resume
    ? chatWith(await ctx.agents.resume({ resumeSessionId: options.resume, ...setup }))
    : await open(options.cwd && { meta: { cwd: options.cwd } });

  let disposed;
  const dispose = () =>
    (disposed ??= (async () => {
      await fiber?.dispose();
      await ctx.fiber.dispose();
      rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
    })());
  const reboot = async (nextScript, changes) => {
    const copy = mkdtempSync(join(tmpdir(), "ultracode-"));
    cpSync(dir, copy, { recursive: true, filter: (path) => !path.endsWith(".tmp") });
    await dispose();
    return boot(nextScript, { ...options, ...changes, dir: copy, resume: chat.root.id });
  };
  return {
    ...chat,
    ctx,
    model,
    written,
    warnings,
    selection,
    open,
    /** A person's fork of the session. */
    fork: (seed = chat.root.session.events) =>
      open({ seed, meta: { cwd: dir, parentSession: chat.root.id, seedLength: seed.length } }),
    unload: () => fiber.dispose(),
    async reload() {
      fiber = await load();
      // The plugin takes over the open sessions once its projections are registered.
      await new Promise(setImmediate);
    },
    /** A native tool call, with the argument name that this host uses. */
    native: (name, id, rest = {}) => [
      name,
      { [host ? "agent" : name === "send_message" ? "subagent_id" : "agent_id"]: id, ...rest },
    ],
    /** How a child tells its parent something before it has finished. */
    report: (parent, text) =>
      host ? ["send_message", { agent: parent, message: text }] : ["report", { output: text }],
    /** A new DSH on the logs as they are on disk now: nothing gets to say goodbye. */
    async crash(nextScript, changes = {}) {
      await Promise.allSettled(ctx.sessions.list().map((session) => ctx.sessions.flush(session)));
      return reboot(nextScript, changes);
    },
    /** A new DSH after an orderly close of the session. */
    async restart(nextScript, changes = {}) {
      await chat.close();
      await until(
        async () =>
          (await ctx.sessionPersistence.inspect(chat.root.id)).events.length === chat.root.session.seq,
      );
      return reboot(nextScript, changes);
    },
    async [Symbol.asyncDispose]() {
      await dispose();
      expect([...violations, ...model.faults]).toEqual([]);
      expect(
        warnings.filter((line) => line.includes("dsh-ultracode") && !/ (is|are) off/.test(line)),
      ).toEqual([]);
    },
  };
}

/** Declares the same scenarios for the real rc.8 and for the shim of later versions. */
export function onEveryHost(declare) {
  describe.each(Object.entries(HOSTS))("DSH %s", (_, host) => {
    declare((script, options) => boot(script, { host, ...options }), host);
  });
}
