/** Runs a workflow script in a worker thread, and answers its requests through the functions that it is handed. */
import { setMaxListeners } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import { watching } from "../../harness/abort.ts";
import { isRecord } from "../../protocol.ts";
import { messageOf } from "../../text/format.ts";
import { type BuiltInWorkflow, runBuiltIn, type ScriptScope } from "./built-in.ts";
import { watchCpuTime } from "./cpu-time.ts";
import { SCRIPT_ERRORS, SCRIPT_LIMITS } from "./limits.ts";
import type {
  AgentOptions,
  AgentResult,
  BuiltInCall,
  Checked,
  ExecOptions,
  ExecResult,
  FromScript,
  FromWorker,
  Program,
  Progress,
  Request,
  ScriptBudget,
  ScriptEnd,
  ToWorker,
  WorkflowReference,
} from "./messages.ts";
import { SpareThread } from "./spare.ts";

export interface AgentCall {
  readonly prompt: string;
  readonly options: AgentOptions;
  /** Checks a structured result against `options.schema`. */
  check(value: unknown): Promise<Checked>;
}

/** What a script can ask of the host. A rejection is thrown in the script, as misuse of the dialect. */
export interface ScriptHost {
  readonly builtIns: readonly BuiltInWorkflow<ScriptScope>[];
  runAgent(call: AgentCall): Promise<AgentResult>;
  exec(command: string, options: ExecOptions): Promise<ExecResult>;
  load(reference: WorkflowReference): Promise<Program | BuiltInCall>;
  readonly budget: () => ScriptBudget;
  onProgress(progress: Progress): void;
}

export type ScriptOutcome = ScriptEnd | { readonly type: "stopped" };

const ENDED: Checked = { problem: "the workflow has ended" };

/** Never rejects. The caller ends any agents that are still at work when it settles. */
export async function runScript(
  program: Program,
  host: ScriptHost,
  signal: AbortSignal,
  threads = new SpareThread(),
): Promise<ScriptOutcome> {
  if (signal.aborted) return { type: "stopped" };
  const worker = threads.take();
  const unanswered: ToWorker[] = [];
  const post = (message: ToWorker): void => {
    worker.postMessage(message);
    unanswered.push(message);
  };
  const timers = new AbortController();
  setMaxListeners(0, timers.signal);
  const ending = Promise.withResolvers<ScriptOutcome>();
  let hasEnded = false;
  const end = (outcome: ScriptOutcome): void => {
    hasEnded = true;
    ending.resolve(outcome);
  };
  const fail = (error: unknown): void => {
    const isFull = isRecord(error) && error.code === "ERR_WORKER_OUT_OF_MEMORY";
    end({
      type: "failed",
      error: isFull ? SCRIPT_ERRORS.memory : `The script's thread failed: ${messageOf(error)}`,
    });
  };

  const checks: ((checked: Checked) => void)[] = [];
  async function check(schema: object, value: unknown): Promise<Checked> {
    if (hasEnded) return ENDED;
    post({ type: "check", schema, value });
    return new Promise((resolve) => checks.push(resolve));
  }

  let wasRefused = false;
  let callsAfterRefusal = 0;
  async function runAgent(prompt: string, options: AgentOptions): Promise<AgentResult> {
    if (hasEnded) throw new Error("The workflow has ended.");
    if (wasRefused && ++callsAfterRefusal > SCRIPT_LIMITS.callsAfterRefusal)
      throw new Error(SCRIPT_ERRORS.afterRefusal);
    const result = await host.runAgent({
      prompt,
      options,
      check: (value) => check(options.schema ?? {}, value),
    });
    wasRefused ||= result.refused === true;
    return result;
  }

  let counted = 0;
  async function fulfil(request: Request): Promise<unknown> {
    if (request.type === "timer") return delay(request.ms, undefined, { signal: timers.signal });
    if (request.type === "load") return host.load(request.reference);
    if (request.type === "exec") return host.exec(request.command, request.options);
    if (request.type === "builtIn") {
      const workflow = host.builtIns.find(({ name }) => name === request.call.name)!;
      return runBuiltIn(workflow, request.call, { runAgent, budget: host.budget, onProgress: handle });
    }
    counted += 1;
    return runAgent(request.prompt, request.options);
  }

  function handle(message: FromScript): void {
    if (hasEnded) return;
    if ("text" in message) return host.onProgress(message);
    if (!("id" in message)) return end(message);
    fulfil(message)
      .then((value) => ({ value }))
      .catch((error: unknown) => ({ error: messageOf(error) }))
      .then(
        (answer) =>
          hasEnded || post({ type: "reply", id: message.id, ...answer, budget: host.budget(), counted }),
      )
      .catch(fail);
  }

  worker.on("message", (answer: FromWorker) => {
    unanswered.shift();
    if (Array.isArray(answer)) answer.forEach(handle);
    else checks.shift()?.(answer);
  });
  // A check has a limit of its own, which fails that result alone.
  const cpuWatch = watchCpuTime(
    worker,
    () => (unanswered[0]?.type === "check" ? undefined : unanswered[0]),
    () => end({ type: "failed", error: SCRIPT_ERRORS.compute }),
  );
  worker.on("error", fail);
  try {
    post({ type: "start", program, budget: host.budget() });
    return await watching(signal, () => end({ type: "stopped" }), ending.promise);
  } finally {
    for (const settle of checks) settle(ENDED);
    clearInterval(cpuWatch);
    timers.abort();
    void worker.terminate();
  }
}
