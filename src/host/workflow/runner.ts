/** Runs one call of the `workflow` tool, from its script to its ending. */
import { randomUUID } from "node:crypto";
import { resolve } from "node:path";
import { foldersOf } from "../harness/internals/move.ts";
import { modelFor, type Route } from "../harness/routes.ts";
import { SETTINGS } from "../protocol.ts";
import type { Summary } from "../run/summary.ts";
import { WORKFLOW_NOTES, type WorkflowNote } from "../text/workflow.ts";
import { clip, messageOf, oneLine } from "../text/format.ts";
import { Member, type MemberSpec } from "../agents/member.ts";
import { listOf } from "../text/receipt.ts";
import { type BuiltInValue, RunWorkflow } from "../run/workflow.ts";
import { isHeldBack, offeredAccess } from "../agents/member-access.ts";
import type { InTree } from "../agents/tree.ts";
import { WorkflowAgents } from "./agents.ts";
import { BuiltInCalls, type WorkflowFacts } from "./built-in-calls.ts";
import { WorkflowCommands } from "./commands.ts";
import { workspaceOf } from "./fingerprint.ts";
import { type Invocation, lastIncomplete, type PastWorkflow } from "./history.ts";
import type { Journal, Journals } from "./journal.ts";
import { findWorkflow, isOnlyBuiltIn, type Library, listWorkflows, readScriptFile } from "./library.ts";
import { findPatches } from "./named-patches.ts";
import { CallResolver } from "./plan.ts";
import { type NotReused, type ResumeSetting, Resumption, type Reuse } from "./resume.ts";
import { runScript, type ScriptHost, type ScriptOutcome } from "./sandbox/index.ts";
import { SCRIPT_LIMITS } from "./sandbox/limits.ts";
import type {
  BuiltInCall,
  ExecOptions,
  ExecResult,
  Program,
  Progress,
  ScriptBudget,
  WorkflowReference,
} from "./sandbox/messages.ts";
import type { SpareThread } from "./sandbox/spare.ts";

const MAX_NAME_CHARS = 80;
const MAX_LINE_CHARS = 300;
const MAX_REFUSAL_CHARS = 4_000;
const MAX_FALLBACKS = 10;
const MAX_NAMES_OFFERED = 20;
const MAX_PATHS_NAMED = 5;

export interface WorkflowCall {
  readonly caller: InTree;
  readonly invocation: Invocation;
  readonly mode: MemberSpec["mode"];
  readonly roots: Library;
  readonly journals: Journals;
  readonly history: readonly PastWorkflow[];
  /** What the person chose to do with earlier results. Left out, those that still hold are reused. */
  readonly reuse?: Reuse;
  readonly signal: AbortSignal;
  readonly threads: SpareThread;
  /** The route that the person has picked, for a workflow that starts before its caller's request. */
  readonly picked?: Route;
  /** What the command has worked out for a typed built-in workflow. */
  readonly prepared?: unknown;
}

export interface WorkflowEnding {
  readonly outcome: ScriptOutcome;
  /** The return value's file in the run folder. */
  readonly file: string | undefined;
  readonly notReturned: readonly BuiltInValue[];
  readonly summary: Summary;
  readonly reused: number;
  readonly notes: readonly WorkflowNote[];
}

function noteOn(notReused: NotReused): WorkflowNote {
  switch (notReused.code) {
    case "changed": {
      const paths = notReused.paths.map((path) => oneLine(path, MAX_NAME_CHARS));
      return (say) => say.filesChanged(listOf(paths, MAX_PATHS_NAMED));
    }
    case "model":
      return (say) => say.otherModel(notReused.was, notReused.now);
    case "unknown":
      return (say) => say.filesUnknown(notReused.detail);
    case "noPatch":
      return (say) => say.patchMissing;
    case "fresh":
      return (say) => say.askedForFresh;
    case "different":
      return (say) => say.differentCalls;
  }
}

/** The patch that is made of the copy which a member had when DSH was killed. */
async function recoveredPatch({ tree }: InTree, id: string): ReturnType<Required<ResumeSetting>["patchOf"]> {
  const member = tree.member(id);
  if (!member) return undefined;
  await tree.changes.until(() => !member.isMakingPatch);
  const { patch, changed } = member.row;
  return changed && { changed, ...(patch && { patch: member.run.folder.pathOf(patch) }) };
}

function endingOf(outcome: ScriptOutcome, refusal?: string): Parameters<RunWorkflow["end"]>[0] {
  if (outcome.type === "returned") return { state: "done", value: outcome.value };
  if (outcome.type === "stopped") return { state: "stopped" };
  if (refusal && outcome.error.includes(refusal))
    return { state: "failed", error: clip(refusal, MAX_REFUSAL_CHARS), isRefused: true };
  return { state: "failed", error: oneLine(outcome.error, MAX_LINE_CHARS) };
}

/** A script that cannot be read is still the run's last workflow, and a failed one. */
export function recordUnreadable(
  { tree }: InTree,
  call: { name: string; script: string; args: unknown },
  error: string,
): void {
  const workflow = new RunWorkflow(tree.openRun(), { ...call, name: oneLine(call.name, MAX_NAME_CHARS) });
  workflow.end(endingOf({ type: "failed", error }));
}

const programOf = ({ script, args, level, isRequested }: Invocation): Program => ({
  level,
  isRequested,
  name: oneLine(script.meta.name, MAX_NAME_CHARS),
  body: script.body,
  args,
});

export class Runner {
  readonly name: string;
  readonly caller: InTree;
  readonly workflow: RunWorkflow;
  readonly agents: WorkflowAgents;
  readonly #call: WorkflowCall;
  readonly #journal: Journal;
  readonly #resumption: Resumption;
  readonly #builtIns: BuiltInCalls;
  readonly #commands: WorkflowCommands;
  readonly #facts: WorkflowFacts;
  readonly #phases = new Set<string>();
  readonly #fallbacks = new Map<string, WorkflowNote>();
  readonly #dropped = { count: 0, first: "" };

  constructor(call: WorkflowCall) {
    const { caller, invocation, mode, roots } = call;
    const { script, args } = invocation;
    const { tree } = caller;
    const run = tree.openRun();
    this.#call = call;
    this.caller = caller;
    this.name = programOf(invocation).name;
    this.workflow = new RunWorkflow(run, { name: this.name, script: script.source, args });
    this.#journal = call.journals.open(
      { number: run.row.number, folder: run.folder.path },
      this.workflow.number,
      (error) => {
        if (run.row.folderError === undefined) run.update({ folderError: messageOf(error) });
      },
    );
    const original = (script.resumes && lastIncomplete(call.history)) || invocation;
    const isFresh = call.reuse === "fresh";
    const childModel = run.config.childModel || undefined;
    this.#commands = new WorkflowCommands(caller, mode);
    this.#builtIns = new BuiltInCalls(caller, this.workflow, this.#commands);
    this.#facts = {
      isFresh,
      prepared: call.prepared,
      isTyped: original.isTyped === true,
      taskId: (!isFresh && original.taskId) || randomUUID(),
      model: modelFor(caller.self.agent!, { model: childModel, inherited: call.picked }),
    };
    // Only the root's scripts can be saved or resumed.
    this.#journal.add({
      type: "script",
      ...(!script.resumes && caller.self === tree.root && { invocation: this.#withTaskId(invocation) }),
    });
    const { current } = foldersOf(caller.self.agent!);
    const workspace = workspaceOf(roots, run.config.runsDir, current);
    this.#resumption = new Resumption({
      history: call.history,
      journal: this.#journal,
      workspace,
      reuse: call.reuse,
      isLazy: isOnlyBuiltIn(original.script, roots),
      patchOf: (id) => recoveredPatch(caller, id),
    });
    const resolver = new CallResolver({
      caller: caller.self.agent!,
      mode,
      roots,
      circumstances: (access) => [current, isHeldBack(tree, mode, access)],
      childModel,
      picked: call.picked,
      findPatches: (names) => findPatches(caller, names),
      onFallback: (option, given) => {
        const value = oneLine(given, MAX_NAME_CHARS);
        if (this.#fallbacks.size < MAX_FALLBACKS)
          this.#fallbacks.set(option + value, (say) => say.fallback(option, value));
      },
    });
    this.agents = new WorkflowAgents({
      caller,
      workflow: this.workflow,
      resolver,
      resumption: this.#resumption,
      builtIns: this.#builtIns,
      isFresh,
    });
  }

  async run(): Promise<WorkflowEnding> {
    const { agents, workflow, caller } = this;
    const { tree } = caller;
    if (caller.self instanceof Member) caller.self.yieldSlot();
    // A stop that DSH has no part in, such as the closing of the session, does not abort the tool call.
    const stop = new AbortController();
    const unsubscribe = tree.changes.subscribe(() => tree.phase !== "open" && stop.abort());
    const outcome = await this.#runScript(AbortSignal.any([this.#call.signal, stop.signal]))
      .catch((error: unknown): ScriptOutcome => ({ type: "failed", error: messageOf(error) }))
      .finally(unsubscribe);
    await Promise.all([agents.close(), this.#builtIns.close(), this.#commands.close()]);
    await agents.removeScratch();

    const ending = endingOf(outcome, this.#builtIns.refusal);
    if (this.#dropped.count > 0) workflow.update({ swallowed: { ...this.#dropped } });
    const summary = workflow.summaryAs(ending.state);
    const { reused, notReused } = await this.#resumption.end(summary.isComplete);
    const notes = [...(notReused ? [noteOn(notReused)] : []), ...this.#notes()];
    const say = WORKFLOW_NOTES[tree.host.language()];
    workflow.update({
      ...(reused > 0 && { reused }),
      ...(notes.length > 0 && { notes: notes.map((note) => note(say)) }),
    });
    return { outcome, ...workflow.end(ending), summary, reused, notes };
  }

  async #runScript(signal: AbortSignal): Promise<ScriptOutcome> {
    const { invocation, mode, roots, threads } = this.#call;
    const access = await offeredAccess(this.caller, mode);
    const host: ScriptHost = {
      builtIns: roots.builtIns.map((builtIn) => ({
        ...builtIn,
        run: (scope) => this.#builtIns.run(builtIn, scope, this.#facts),
      })),
      runAgent: (call) => this.agents.run(call),
      exec: (command, options) => this.#exec(command, options),
      load: async (reference) => ({ ...(await this.#load(reference)), access }),
      budget: () => this.#budget(),
      onProgress: (progress) => this.#progress(progress),
    };
    return runScript({ ...programOf(invocation), access }, host, signal, threads);
  }

  async #exec(command: string, { patches: named = [], timeoutMs }: ExecOptions): Promise<ExecResult> {
    const patches = await findPatches(this.caller, named);
    const result = await this.#commands.run(command, { patches, timeoutMs, language: "en" });
    if (result.type !== "ran") throw new Error(`workflow.exec() ran nothing, because ${result.reason}.`);
    const { exitCode, output, timedOut } = result;
    return { exitCode, output, timedOut };
  }

  #withTaskId(invocation: Invocation): Invocation {
    return { ...invocation, taskId: this.#facts.taskId };
  }

  async #load(reference: WorkflowReference): Promise<Program | BuiltInCall> {
    const { roots, history } = this.#call;
    if ("resume" in reference) {
      const invocation = lastIncomplete(history);
      this.#journal.add({ type: "script", invocation: invocation && this.#withTaskId(invocation) });
      if (!invocation) throw new Error("This session has no incomplete workflow to resume.");
      return programOf(invocation);
    }
    if ("scriptPath" in reference) {
      const path = resolve(roots.project, reference.scriptPath);
      const script = await readScriptFile(path).catch((error: unknown) => {
        throw new Error(`The workflow ${path} cannot be run: ${messageOf(error)}`);
      });
      return programOf({ script });
    }
    const entry = await findWorkflow(reference.name, roots);
    if (entry === undefined) {
      const names = (await listWorkflows(roots)).filter(({ shadowed }) => !shadowed).map(({ name }) => name);
      throw new Error(
        `There is no workflow named "${reference.name}". There are: ${listOf(names, MAX_NAMES_OFFERED)}.`,
      );
    }
    if ("builtIn" in entry) return { name: entry.name };
    if ("script" in entry) return programOf(entry);
    const { line, cause } = entry.problem;
    throw new Error(`The workflow ${entry.path} cannot be run: ${line ? `line ${line}: ` : ""}${cause}`);
  }

  #budget(): ScriptBudget {
    const { config, budget } = this.workflow.run;
    const { maxRunTokens, maxRunCost, maxWorkflowAgents } = config;
    const { used } = budget;
    return {
      tokens: { total: maxRunTokens || null, spent: used.maxRunTokens },
      cost: { total: maxRunCost.amount || null, spent: used.maxRunCost, currency: maxRunCost.currency },
      agents: { total: maxWorkflowAgents || null, spent: used.maxWorkflowAgents + this.agents.unplanned },
      isSpent: budget.mayStart("task") !== true,
    };
  }

  #progress({ type, text }: Progress): void {
    const line = oneLine(text, type === "phase" ? MAX_NAME_CHARS : MAX_LINE_CHARS);
    if (type === "log") this.workflow.update({ log: line });
    else if (type === "dropped") {
      this.#dropped.count += 1;
      this.#dropped.first ||= line;
    } else if (!this.#phases.has(line) && this.#phases.size < SCRIPT_LIMITS.phases) {
      this.workflow.update({ phases: [...this.#phases.add(line)] });
    }
  }

  #notes(): WorkflowNote[] {
    const { config } = this.workflow.run;
    const pool = this.caller.tree.host.harness.children.poolSize();
    const notes = [...this.#fallbacks.values(), ...this.#builtIns.notes];
    const width = config.maxConcurrentWorkflowAgents;
    // Agents that queue lose nothing, so only a person who has asked for a width is told that it was not reached.
    if (
      width !== SETTINGS.maxConcurrentWorkflowAgents.default &&
      pool < Math.min(width, this.agents.mostAtOnce)
    )
      notes.push((say) => say.poolLimited(pool));
    return notes;
  }
}
