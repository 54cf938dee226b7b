import { REVIEW } from "../../src/host/review/index.ts";
import { findWorkflow } from "../../src/host/workflow/library.ts";
import { type AgentCall, runScript, type ScriptHost } from "../../src/host/workflow/sandbox/index.ts";
import type { BuiltInWorkflow } from "../../src/host/workflow/sandbox/built-in.ts";
import type { ScriptBudget, ScriptLevel } from "../../src/host/workflow/sandbox/messages.ts";
import { readScript } from "../../src/host/workflow/script.ts";

/** The result of an agent that a limit cut, and that used its last step to hand back what it had. */
export class HandedBack {
  value: unknown;
  constructor(value: unknown) {
    this.value = value;
  }
}

export interface Play {
  args?: unknown;
  level?: ScriptLevel;
  access?: string[];
  /** Limits and what is spent of them. The agents that were asked for are counted here. */
  allowance?: Partial<ScriptBudget> | (() => Partial<ScriptBudget>);
  /** Gives an agent's result, or null for one that fails. */
  agent?: (call: AgentCall) => unknown;
  exec?: ScriptHost["exec"];
  /** The folder whose saved workflows can be called. */
  project?: string;
  builtIns?: BuiltInWorkflow[];
  signal?: AbortSignal;
}

/** Runs a script in the real sandbox, with made-up agents. */
export async function play(source: string, options: Play = {}) {
  const {
    args,
    level = "high",
    access = ["read", "shell", "copy", "shared"],
    project = "/nowhere",
    builtIns = [REVIEW],
  } = options;
  const calls: AgentCall[] = [];
  const progress = { log: [] as string[], phase: [] as string[], dropped: [] as string[] };
  const budget = (): ScriptBudget => {
    const given = typeof options.allowance === "function" ? options.allowance() : options.allowance;
    return {
      tokens: given?.tokens ?? { total: null, spent: 0 },
      cost: given?.cost ?? { total: null, spent: 0, currency: "USD" },
      agents: { total: given?.agents?.total ?? null, spent: (given?.agents?.spent ?? 0) + calls.length },
    };
  };
  const { meta, body } = await readScript(source, { name: "script", description: "" });
  const outcome = await runScript(
    { name: meta.name, body, args, level, access },
    {
      budget,
      builtIns,
      exec: options.exec ?? (() => Promise.reject(new Error("no command can run"))),
      onProgress: ({ type, text }) => void progress[type].push(text),
      async load(reference) {
        const entry =
          "name" in reference && (await findWorkflow(reference.name, { project, home: project, builtIns }));
        if (entry?.builtIn) return { name: entry.name, access };
        if (!entry || !("script" in entry)) throw new Error(`no workflow ${JSON.stringify(reference)}`);
        return { name: entry.name, body: entry.script.body, access };
      },
      async runAgent(call) {
        const { total, spent } = budget().agents;
        if (total !== null && spent >= total)
          return { outcome: "cut", value: null, text: "", cause: "no agents are left", refused: true };
        if (call.options.access && !access.includes(call.options.access))
          throw new Error("access is refused");
        const id = `agent-${calls.push(call)}`;
        const value = await (options.agent ? options.agent(call) : `re: ${call.prompt}`);
        if (value instanceof HandedBack)
          return { outcome: "cut", value: value.value, text: "", cause: "a limit was reached", id };
        const checked = value !== null && call.options.schema ? await call.check(value) : { value };
        const cause = value === null ? "it failed" : checked.problem;
        if (cause) return { outcome: "failed", value: null, text: "", cause, id };
        return { outcome: "done", value: checked.value, text: typeof value === "string" ? value : "", id };
      },
    },
    options.signal ?? new AbortController().signal,
  );
  return {
    type: outcome.type,
    value: outcome.type === "returned" ? (outcome.value as never) : undefined,
    error: outcome.type === "failed" ? outcome.error : undefined,
    calls,
    logs: progress.log,
    phases: progress.phase,
    notes: progress.dropped,
  };
}
