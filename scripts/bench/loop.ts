/** DSH's agent loop and the plugin's source in this process, for what cannot be seen from outside. */
import { randomUUID } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Context, type Fiber } from "@deepseek-ai/cordis";
import type { Agent } from "@deepseek-ai/dsh-agent";
import { SessionId } from "@deepseek-ai/dsh-session";
import * as ultracode from "../../src/host/index.ts";
import { ScriptedAdapter } from "../support/adapter.ts";
import { names, read, resultOf, spawn, wait } from "../support/cast.ts";
import { compose } from "../support/compose.ts";
import { ScriptedModel } from "../support/script.ts";
import type { Call } from "../support/wire.ts";

/** How the plugin's frames begin in a stack. */
export const SOURCE = new URL("../../src/host/", import.meta.url).href;

const CHILDREN = 3;
/** The root delegates, reads while the children work, waits, and answers. */
const READS = 7;
const ROOT_STEPS = READS + 3;
export const STEPS_PER_RUN = ROOT_STEPS + CHILDREN;
/** DSH logs each streamed piece as an event. */
const WORDS = "word ".repeat(50);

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
  const plans = new Map<string, Call[][]>();
  const model = new ScriptedModel(
    ({ who, sessionId }) =>
      who === "root" ? { text: WORDS, calls: plans.get(sessionId)?.shift() } : resultOf(who),
    { usage: { fresh: 100, cached: 0, output: 50 } },
  );
  await compose(ctx, dir);
  ctx.tools.register({
    name: "read",
    description: "Reads a file.",
    parameters: { type: "object" },
    output: { schema: { type: "string" }, render: () => [{ type: "text", text: "Contents." }] },
    execute: async () => "Contents.",
  });
  ctx.llm.registerAdapter(["scripted"], new ScriptedAdapter(model));
  const plugin = await ctx.plugin(ultracode, { language: "en" });

  async function run(root: Agent, number: number): Promise<void> {
    const children = names(CHILDREN, `run${number}_`);
    const reads = Array.from({ length: READS }, (): Call[] => [read()]);
    plans.set(root.id, [children.map((name) => spawn(name)), ...reads, [wait()]]);
    const from = root.session.seq;
    await ctx.commands.execute(root, "/ultra Audit the project.", [], new AbortController().signal);
    await root.whenIdle();
    plans.delete(root.id);
    // A request holds on to its agent.
    model.requests.length = 0;

    const logged = root.session.events.slice(from);
    const steps = logged.filter(({ type }) => type === "assistant/message").length;
    const heard = JSON.stringify(logged.filter(({ type }) => type === "user/message"));
    const results = children.filter((name) => heard.includes(resultOf(name))).length;
    if (results !== CHILDREN || steps !== ROOT_STEPS) {
      throw new Error(`Run ${number} brought ${results} of ${CHILDREN} results in ${steps} steps.`);
    }
  }

  return {
    ctx,
    plugin,
    async open() {
      const handle = await ctx.agents.create({
        sessionId: SessionId(`session-${randomUUID()}`),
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
