/** DSH's agent loop and the plugin's source in this process, for what cannot be seen from outside. */
import { randomUUID } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Context, type Fiber } from "@deepseek-ai/cordis";
import type { Agent } from "@deepseek-ai/dsh-agent";
import { CallId, type GenerateOptions, LlmAdapter, type StreamChunk } from "@deepseek-ai/dsh-llm";
import { SessionId } from "@deepseek-ai/dsh-session";
import * as ultracode from "../../src/host/index.ts";
import { numbered, resultOf, spawn, WAIT } from "../support/cast.ts";
import type { Call } from "../support/wire.ts";

/** How the plugin's frames begin in a stack. */
export const SOURCE = new URL("../../src/host/", import.meta.url).href;

const CHILDREN = 3;
/** The root delegates, reads while the children work, waits, and answers. */
const READS = 7;
const ROOT_STEPS = READS + 3;
export const STEPS_PER_RUN = ROOT_STEPS + CHILDREN;
/** DSH logs each streamed piece as an event. */
const PIECES_PER_REPLY = 50;

/** The root's steps are given to it. A child's task is to give its result. */
class ScriptedAdapter extends LlmAdapter {
  readonly plans = new Map<string, Call[][]>();

  override async resolveModel(provider: string, id: string) {
    return { provider, id, name: id, context: { contextWindow: 1_000_000 } };
  }

  override async *stream({
    sessionId = SessionId(""),
    messages,
  }: GenerateOptions): AsyncIterable<StreamChunk> {
    const plan = this.plans.get(sessionId);
    const name = plan ? undefined : /<<(\w+)>>/.exec(JSON.stringify(messages))?.[1];
    const pieces = name ? [resultOf(name)] : Array<string>(PIECES_PER_REPLY).fill("word ");
    yield { type: "block-start", index: 0, blockType: "text" };
    for (const text of pieces) yield { type: "text-delta", index: 0, text };
    yield { type: "block-end", index: 0, block: { type: "text", text: pieces.join("") } };

    const calls = plan?.shift() ?? [];
    for (const [position, [tool, args]] of calls.entries()) {
      const index = position + 1;
      const call = { id: CallId(randomUUID()), name: tool, arguments: JSON.stringify(args) };
      yield { type: "block-start", index, blockType: "tool-call" };
      yield { type: "block-end", index, block: { type: "tool-call", ...call } };
    }
    yield { type: "usage", usage: { inputTokens: 100, outputTokens: pieces.length } };
    yield { type: "finish", reason: { kind: calls.length > 0 ? "tool-calls" : "stop" } };
  }
}

async function compose(ctx: Context, dir: string): Promise<void> {
  const packages = {
    llm: undefined,
    session: undefined,
    "system-prompt": undefined,
    tools: { mode: "native" },
    agent: undefined,
    "session-persistence-jsonl": { root: dir },
    "session-checkpoint-policy": undefined,
    "session-projection": undefined,
    "sandbox-policy": { mode: "read-only" },
    commands: undefined,
    "agent-loop": { agents: [] },
    subagent: undefined,
    "subagent-spawn-in-process": { providerName: "spawn" },
    "tool-subagent-control": undefined,
    "tool-subagent-report": undefined,
  };
  for (const [name, config] of Object.entries(packages)) {
    const module = await import(`@deepseek-ai/dsh-${name}`);
    await ctx.plugin(module.default ?? module, config);
  }
  ctx.tools.register({
    name: "read",
    description: "Reads a file.",
    parameters: { type: "object" },
    output: { schema: { type: "string" }, render: () => [{ type: "text", text: "Contents." }] },
    execute: async () => "Contents.",
  });
}

export interface Chat extends AsyncDisposable {
  readonly root: Agent;
  /** How many runs it has had. */
  readonly runs: number;
  /** One `/ultra` run, to its end. Throws unless the root got every result in the steps planned. */
  run(): Promise<void>;
}

export interface Loop extends AsyncDisposable {
  readonly ctx: Context;
  readonly plugin: Fiber;
  open(): Promise<Chat>;
}

export async function startLoop(): Promise<Loop> {
  const dir = await mkdtemp(join(tmpdir(), "dsh-ultracode-"));
  const ctx = new Context();
  const model = new ScriptedAdapter();
  await compose(ctx, dir);
  ctx.llm.registerAdapter(["scripted"], model);
  const plugin = await ctx.plugin(ultracode, { language: "en" });

  async function run(root: Agent, number: number): Promise<void> {
    const names = numbered(`run${number}_`, CHILDREN);
    const reads = Array.from({ length: READS }, (): Call[] => [["read", {}]]);
    model.plans.set(root.id, [names.map((name) => spawn(name)), ...reads, [WAIT]]);
    const from = root.session.seq;
    await ctx.commands.execute(root, "/ultra Audit the project.", [], new AbortController().signal);
    await root.whenIdle();
    model.plans.delete(root.id);

    const logged = root.session.events.slice(from);
    const steps = logged.filter(({ type }) => type === "assistant/message").length;
    const heard = JSON.stringify(logged.filter(({ type }) => type === "user/message"));
    const results = names.filter((name) => heard.includes(resultOf(name))).length;
    if (results !== CHILDREN || steps !== ROOT_STEPS) {
      throw new Error(`Run ${number} brought ${results} of ${CHILDREN} results in ${steps} steps.`);
    }
  }

  return {
    ctx,
    plugin,
    async open() {
      const handle = await ctx.agents.create({
        sessionId: SessionId(randomUUID()),
        meta: { cwd: dir },
        agentOptions: { provider: "scripted", model: "scripted" },
      });
      const chat = {
        root: handle.agent,
        runs: 0,
        run: (): Promise<void> => run(handle.agent, (chat.runs += 1)),
        [Symbol.asyncDispose]: () => handle.dispose(),
      };
      return chat;
    },
    async [Symbol.asyncDispose]() {
      await plugin.dispose();
      await ctx.fiber.dispose();
      await rm(dir, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}
