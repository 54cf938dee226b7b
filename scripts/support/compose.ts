/** DSH's own packages as one agent loop in this process, for the scenario tests and the benchmark. */
import { join } from "node:path";
import type { Context, Plugin } from "@deepseek-ai/cordis";
import type { ToolDefinition } from "@deepseek-ai/dsh-tools";

export interface Composition {
  /** A stand-in for a later DSH, which brings its own messaging tools. */
  readonly host?: object;
  readonly code?: boolean;
  /** How many agents DSH's own workflow engine runs at once. */
  readonly width?: number;
  readonly projections?: boolean;
}

export async function compose(ctx: Context, dir: string, options: Composition = {}): Promise<void> {
  const { host, code, width = 16, projections = true } = options;
  const rows: object[][] = [
    [import("@deepseek-ai/dsh-llm")],
    [import("@deepseek-ai/dsh-session")],
    [import("@deepseek-ai/dsh-system-prompt")],
    ...(code ? [[import("@deepseek-ai/dsh-code-runtime-worker-thread")]] : []),
    [import("@deepseek-ai/dsh-tools"), { mode: code ? "code" : "native" }],
    [import("@deepseek-ai/dsh-agent")],
    [import("@deepseek-ai/dsh-session-persistence-jsonl"), { root: join(dir, "sessions") }],
    [import("@deepseek-ai/dsh-session-checkpoint-policy")],
    ...(projections ? [[import("@deepseek-ai/dsh-session-projection")]] : []),
    [import("@deepseek-ai/dsh-settings-file"), { path: join(dir, "settings.yaml"), watch: false }],
    [import("@deepseek-ai/dsh-sandbox-policy"), { mode: "danger-full-access" }],
    [import("@deepseek-ai/dsh-commands")],
    [import("@deepseek-ai/dsh-llm-retry")],
    [import("@deepseek-ai/dsh-agent-loop"), { agents: [] }],
    [import("@deepseek-ai/dsh-goal")],
    [import("@deepseek-ai/dsh-goal-round-driver")],
    [import("@deepseek-ai/dsh-command-goal")],
    [import("@deepseek-ai/dsh-plan-mode"), { section: "You are in plan mode." }],
    [import("@deepseek-ai/dsh-token-meter")],
    [import("@deepseek-ai/dsh-compaction-basic")],
    [import("@deepseek-ai/dsh-command-compact")],
    [import("@deepseek-ai/dsh-subagent")],
    [import("@deepseek-ai/dsh-subagent-spawn-in-process"), { providerName: "spawn" }],
    [import("@deepseek-ai/dsh-subagent-fork-in-process"), { providerName: "fork" }],
    ...(host
      ? []
      : [
          [import("@deepseek-ai/dsh-tool-subagent-control")],
          [import("@deepseek-ai/dsh-tool-subagent-report")],
        ]),
    [
      import("@deepseek-ai/dsh-tool-subagent"),
      { provider: "spawn", toolName: "subagent", backgroundMode: "continuable" },
    ],
    [import("@deepseek-ai/dsh-workflow-worker-thread"), { maxConcurrentAgents: width }],
    [import("@deepseek-ai/dsh-tool-workflow")],
  ];
  for (const [loading, config] of rows) {
    // Each package is a plugin, or has one as its default export.
    const module = await (loading as Promise<Plugin<unknown> & { default?: Plugin<unknown> }>);
    await ctx.plugin(module.default ?? module, config);
  }
}

/** A tool that takes any arguments and gives text. */
export function textTool(
  name: string,
  execute: (...args: Parameters<ToolDefinition["execute"]>) => unknown,
): ToolDefinition {
  return {
    name,
    description: name,
    parameters: { type: "object" },
    output: {
      schema: { type: "string" },
      render: (_, text) => [{ type: "text", text: typeof text === "string" ? text : "" }],
    },
    execute: async (...args) => execute(...args),
  };
}
