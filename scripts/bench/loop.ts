/** DSH's agent loop and the plugin's source in this process, for what cannot be seen from outside. */
import { randomUUID } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { join } from "node:path";
import { Context, type Fiber } from "@deepseek-ai/cordis";
import type { Agent } from "@deepseek-ai/dsh-agent";
import { SessionId } from "@deepseek-ai/dsh-session";
import * as ultracode from "../../src/host/index.ts";
import { ScriptedAdapter } from "../support/adapter.ts";
import { play } from "../support/cast.ts";
import { compose, textTool } from "../support/compose.ts";
import { lastingFolder } from "../support/hosts.ts";
import { commitFiles } from "../support/repository.ts";
import { ScriptedModel } from "../support/script.ts";

/** How the plugin's frames begin in a stack. */
export const SOURCE = new URL("../../src/host/", import.meta.url).href;

export interface Chat extends AsyncDisposable {
  readonly root: Agent;
  /** Types a command. A refusal throws. */
  type(line: string): Promise<void>;
}

export interface Loop extends AsyncDisposable {
  readonly ctx: Context;
  readonly plugin: Fiber;
  readonly model: ScriptedModel;
  /** DSH's home, which holds the run folders and the copies. */
  readonly home: string;
  open(): Promise<Chat>;
}

export async function startLoop(): Promise<Loop> {
  const dir = await mkdtemp(join(await lastingFolder(), "loop-"));
  const [cwd, home] = [join(dir, "workspace"), join(dir, "home")];
  commitFiles(cwd, { "README.md": "A project.\n" });
  const ctx = new Context();
  const model = new ScriptedModel(play(), { usage: { fresh: 100, cached: 0, output: 50 } });
  await compose(ctx, dir);
  ctx.provide("dshHomePath", () => home);
  ctx.tools.register(textTool("read", () => "Contents."));
  // A copy is given only where these two tools are in DSH's sandbox, which the plugin sees by this parameter.
  const parameters = { type: "object", properties: { sandbox_permissions: { type: "string" } } };
  for (const name of ["bash", "write"])
    ctx.tools.register({ ...textTool(name, () => "Unused."), parameters });
  ctx.llm.registerAdapter(["scripted"], new ScriptedAdapter(model));
  const plugin = await ctx.plugin(ultracode, { language: "en" });

  return {
    ctx,
    plugin,
    model,
    home,
    async open() {
      const handle = await ctx.agents.create({
        sessionId: SessionId(`session-${randomUUID()}`),
        meta: { cwd },
        agentOptions: { provider: "scripted", model: "scripted" },
      });
      return {
        root: handle.agent,
        async type(line) {
          const executed = await ctx.commands.execute(handle.agent, line, [], new AbortController().signal);
          if (executed?.result.kind !== "success")
            throw new Error(`${line} was refused: ${executed?.result.text}`);
        },
        [Symbol.asyncDispose]: () => handle.dispose(),
      };
    },
    async [Symbol.asyncDispose]() {
      await plugin.dispose();
      await ctx.fiber.dispose();
      await rm(dir, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}
