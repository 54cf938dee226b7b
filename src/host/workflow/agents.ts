/** The agents of one workflow: each is reused, refused, continued or launched, and its result is kept as soon as it ends. */
import { randomUUID } from "node:crypto";
import { relative } from "node:path";
import { setImmediate } from "node:timers/promises";
import PQueue from "p-queue";
import { mayWrite } from "../access/policy.ts";
import { removePatch } from "../git/stored-patch.ts";
import { persist } from "../harness/internals/records.ts";
import { limitTools } from "../harness/toolset.ts";
import { foldersOf } from "../harness/internals/move.ts";
import { modelFor } from "../harness/routes.ts";
import type { Agent, ToolExecution } from "../harness/types.ts";
import { describeCause, type MemberRow } from "../protocol.ts";
import { oneLine } from "../text/format.ts";
import type { InTree, TreeEvent } from "../agents/tree.ts";
import { continuableMember, unfinishedTasks } from "../agents/continuation.ts";
import { launch } from "../agents/launch.ts";
import { refuseAccess } from "../agents/member-access.ts";
import { locationOfResult } from "../run/results.ts";
import type { Member, SharedPrefix } from "../agents/member.ts";
import type { RunWorkflow } from "../run/workflow.ts";
import { endMembers } from "../agents/stop.ts";
import type { Attempt } from "./attempt.ts";
import type { BuiltInCalls } from "./built-in-calls.ts";
import { fileUseOf } from "./file-use.ts";
import { allowsTool } from "./definitions.ts";
import { continuationText } from "./continuation-text.ts";
import type { AgentPlan, CallResolver } from "./plan.ts";
import type { Call, Resumption } from "./resume.ts";
import type { AgentCall } from "./sandbox/index.ts";
import type { AgentResult } from "./sandbox/messages.ts";
import { watchForSilence } from "./silence.ts";
import { STRUCTURED_TOOL, StructuredAnswer } from "./structured.ts";

const MAX_TASK_CHARS = 200;
/** Enough of a call's key to tell the tasks of a session apart. */
const TASK_KEY_CHARS = 12;
/** A script can ask for thousands of agents at once. DSH's other work gets its turn after this many. */
const CALLS_PER_TURN = 25;

/** An agent that has ended, with the opening of its prompt. */
export interface EndedAgent {
  readonly member: Member;
  readonly task: string;
  readonly result: AgentResult;
}

interface Setting {
  readonly caller: InTree;
  readonly workflow: RunWorkflow;
  readonly resolver: CallResolver;
  readonly resumption: Resumption;
  readonly builtIns: BuiltInCalls;
  /** No agent of a built-in workflow goes on from an earlier attempt. */
  readonly isFresh: boolean;
}

/** An agent that has not ended. */
interface OpenAgent {
  readonly plan: AgentPlan;
  readonly resolve: (result: AgentResult) => void;
  answer?: StructuredAnswer;
  /** An agent of a built-in workflow has none, since its result is never reused and so rests on no scan. */
  readonly attempt?: Attempt;
  /** Settles when its row is on disk. */
  stored?: Promise<unknown>;
}

export class WorkflowAgents {
  readonly ended: EndedAgent[] = [];
  /** Calls that the run's allowance has yet to count. */
  unplanned = 0;
  /** How many got a session. */
  started = 0;
  /** The most agents that the script asked for at one time. */
  mostAtOnce = 0;
  readonly #setting: Setting;
  readonly #open = new Map<Member, OpenAgent>();
  readonly #closing = new AbortController();
  /** Calls are planned one after another, so that a limit lets the earliest through. */
  readonly #planning = new PQueue({ concurrency: 1 });
  readonly #unsubscribe: () => void;
  readonly #silenceWatch: NodeJS.Timeout;
  readonly #patches: Promise<void>[] = [];
  readonly #prefixes = new Map<string, SharedPrefix>();
  #unfinished: Map<string, MemberRow> | undefined;
  #calls = 0;

  constructor(setting: Setting) {
    this.#setting = setting;
    this.#unsubscribe = setting.caller.tree.changes.subscribe((event) => this.#hear(event));
    this.#silenceWatch = watchForSilence(setting.caller.tree, () => [...this.#open.keys()]);
  }

  run(call: AgentCall): Promise<AgentResult> {
    const { promise, resolve, reject } = Promise.withResolvers<AgentResult>();
    this.unplanned += 1;
    this.#planning
      .add(() => this.#begin(call, resolve))
      .catch(reject)
      .finally(() => (this.unplanned -= 1));
    return promise;
  }

  async turnStopping(member: Member): Promise<void> {
    await this.#open.get(member)?.answer?.turnStopping(this.#setting.caller.tree.host.say().rows.noAnswer);
  }

  /** Runs a tool call. If it is of one of these agents or of an agent below, what it names and changes is recorded. */
  async watchCall<T>(member: Member, exec: ToolExecution, run: () => Promise<T>): Promise<T> {
    const own = [member, ...member.ancestors()].find((agent) => this.#open.has(agent as Member));
    const open = this.#open.get(own as Member);
    if (!open) return run();
    // The journal does not know a built-in's agent, so only its row leads back to what it has read.
    const needsRow = open.attempt ? mayWrite(exec.name) : exec.name !== STRUCTURED_TOOL;
    if (needsRow) await (open.stored ??= this.#storeRows());
    if (!open.attempt) return run();
    const isShared = (member.spec.access ?? "shared") === "shared";
    const use = fileUseOf(exec, foldersOf(this.#setting.caller.self.agent!).current, isShared);
    // A write would outdate the earlier results of the calls that the script has already made.
    if (use.writes) await this.#planning.onIdle();
    return open.attempt.during(use, exec.signal, run);
  }

  /** Ends the agents that are still at work, and starts no more. */
  async close(): Promise<void> {
    clearInterval(this.#silenceWatch);
    const { tree } = this.#setting.caller;
    const below = tree
      .unsettledBelow()
      .filter((member) => member.ancestors().some((above) => this.#open.has(above as Member)));
    endMembers([...this.#open.keys(), ...below], { state: "stopped", cause: { code: "caller" } });
    this.#closing.abort();
    await Promise.all(this.#patches);
    this.#unsubscribe();
  }

  /** Removes the scratch work of the agents that are done. An unfinished one goes on with its own. */
  async removeScratch(): Promise<void> {
    const { harness } = this.#setting.caller.tree.host;
    for (const { member, result } of this.ended)
      if (member.spec.keepsPatch && result.outcome === "done" && result.patch)
        await removePatch(result.patch).catch((error: unknown) =>
          harness.warn("a patch could not be removed", error),
        );
  }

  /** Rows are logged in batches. After a kill, an agent with no row would start afresh and make its edits again. */
  #storeRows(): Promise<unknown> {
    const { records, root } = this.#setting.caller.tree;
    records.flush();
    // DSH reports a failure itself, at its own next write.
    return persist(root.agent).catch(() => {});
  }

  async #begin(call: AgentCall, resolve: OpenAgent["resolve"]): Promise<void> {
    const { caller, workflow, resolver, resumption } = this.#setting;
    const { tree } = caller;
    const { signal } = this.#closing;
    signal.throwIfAborted();
    if (++this.#calls % CALLS_PER_TURN === 0) await setImmediate();
    const { builtIn } = call.options;
    if (!builtIn) await resumption.ready();
    const plan = await resolver.resolve(call);
    const noAccess = refuseAccess(caller, plan.spec.mode, plan.spec.access);
    if (noAccess) throw new Error(noAccess);
    const model = modelFor(caller.self.agent!, plan.spec);
    const isModelFixed = model !== undefined && model === plan.spec.model && model !== tree.config.childModel;
    const asked = { key: plan.key, model, isModelFixed };
    const earlier = builtIn ? undefined : await resumption.take(asked);
    const reused = earlier?.type === "finished" ? earlier.result : undefined;
    const unfinished = earlier?.type === "unfinished" ? earlier : undefined;
    const session = builtIn ? this.#takeUnfinished(asked) : unfinished?.session;
    const continues = session ? await continuableMember(caller, plan.spec, session, signal) : undefined;
    signal.throwIfAborted();
    if (tree.phase !== "open" || !caller.self.atWork) throw new Error("The run has been stopped.");

    const { patches = [], isScratch } = plan.spec;
    const includes = isScratch ? [] : patches.map((path) => workflow.run.folder.relativePath(path));
    // The id stands in for that of the session, which the agent gets only when it starts.
    const details = {
      id: randomUUID(),
      workflow: workflow.number,
      phase: plan.phase,
      task: plan.key.slice(0, TASK_KEY_CHARS),
      ...(builtIn && { builtIn }),
      ...(includes.length > 0 && { includes }),
    };
    if (reused) {
      const patch = reused.patch && relative(workflow.run.folder.path, reused.patch);
      const member = tree.reserve(caller.self, plan.spec, {
        ...details,
        reused: true,
        ...(earlier?.model && { model: earlier.model }),
        patch,
        changed: reused.changed,
      });
      member.observe({ type: "replied", text: reused.text });
      member.end({ state: "done" });
      return resolve(this.#record(member, plan, { ...reused, id: member.id }));
    }
    const refusal = workflow.run.budget.mayStart("workflow");
    if (refusal !== true) {
      const member = tree.reserve(caller.self, plan.spec, details);
      member.end({ state: "cut", cause: refusal });
      return resolve(this.#record(member, plan, { ...resultOf(member, "", null), refused: true }));
    }
    // Within one run, a member's row goes on counting its tokens.
    const tokens = continues && continues.run !== workflow.run ? unfinished?.tokens : undefined;
    const attempt = builtIn
      ? undefined
      : resumption.begin(asked, {
          // An agent that starts afresh takes the unfinished one's place in the journal, and has seen nothing yet.
          earlier: unfinished && { ...unfinished, tokens, basis: continues && unfinished.basis },
          hasCopy: plan.spec.access === "copy",
        });
    const open: OpenAgent = { plan, resolve, attempt };
    launch(caller, plan.spec, {
      text: continues ? continuationText(plan) : plan.task,
      continues,
      signal,
      provider: tree.config.spawnProvider,
      details,
      onReserved: (member) => {
        member.shared = this.#sharedBy(call);
        this.#open.set(member, open);
      },
      onCreated: (member, agent) => this.#equip(member, agent, open),
    }).catch(() => {
      // A start that fails ends the member, and the script hears of it as of any other failure.
    });
    this.mostAtOnce = Math.max(this.mostAtOnce, this.#open.size);
  }

  /** The session of a built-in workflow's agent that did not finish this call. The call's key covers the code. */
  #takeUnfinished({ key, model }: Call): string | undefined {
    const { caller, isFresh } = this.#setting;
    const task = key.slice(0, TASK_KEY_CHARS);
    const row = (this.#unfinished ??= unfinishedTasks(caller.tree)).get(task);
    this.#unfinished.delete(task);
    return !isFresh && row && (model ?? row.model) === row.model ? row.id : undefined;
  }

  #sharedBy({ options: { snapshot, prefix: text } }: AgentCall): Member["shared"] {
    if (text && !this.#prefixes.has(text)) this.#prefixes.set(text, { text });
    return { snapshot: this.#setting.builtIns.copyOf(snapshot), prefix: this.#prefixes.get(text ?? "") };
  }

  #equip(member: Member, agent: Agent, open: OpenAgent): void {
    const { call, definition } = open.plan;
    if (definition.tools || definition.deniedTools?.length)
      limitTools(agent, (name) => name === STRUCTURED_TOOL || allowsTool(definition, name));
    if (call.options.schema) open.answer = new StructuredAnswer(member, agent, call);
    if (member.atWork) this.started += 1;
    open.attempt?.started(agent.id);
  }

  #hear(event?: TreeEvent): void {
    const open = event?.kind === "end" ? this.#open.get(event.member) : undefined;
    if (!event || !open) return;
    const { member, body = "" } = event;
    if (!member.isMakingPatch) return this.#finish(member, open, body);
    // The result names the patch, which is made once the agent's tools have stopped.
    const { answered } = member.state;
    this.#keep(member, open, body, answered);
    const made = this.#setting.caller.tree.changes.until(() => !member.isMakingPatch);
    this.#patches.push(made.then(() => this.#finish(member, open, body, answered)));
  }

  #finish(member: Member, open: OpenAgent, body: string, answered = member.state.answered): void {
    const result = this.#keep(member, open, body, answered);
    this.#open.delete(member);
    member.shared = {};
    open.resolve(this.#record(member, open.plan, result));
  }

  /** Puts the agent's ending in the journal. */
  #keep(member: Member, open: OpenAgent, body: string, answered: boolean | undefined): AgentResult {
    const value = open.plan.call.options.schema ? (open.answer?.value ?? null) : body || null;
    const result = resultOf(member, body, value, answered);
    const { file, tokens } = member.row;
    open.attempt?.ended(result, {
      tokens,
      file: file && member.run.folder.pathOf(file),
      awaitsPatch: member.isMakingPatch,
    });
    return result;
  }

  /** The log gets a pointer to each usable result, so that the root is given it even if DSH is killed. */
  #record(member: Member, { call }: AgentPlan, result: AgentResult): AgentResult {
    const { tree, self } = this.#setting.caller;
    const task = oneLine(call.prompt.slice(0, 4 * MAX_TASK_CHARS), MAX_TASK_CHARS);
    this.ended.push({ member, task, result });
    if (self === tree.root && result.outcome === "done") {
      const at = locationOfResult(member);
      tree.records.add({
        type: "result",
        root: self.id,
        name: member.name,
        // All briefs of a built-in workflow open alike, and the name says more.
        ...(!call.options.builtIn && { task }),
        ...(at ? { at } : { text: result.text }),
      });
    }
    return result;
  }
}

function resultOf({ row, run }: Member, text: string, value: unknown, answered?: boolean): AgentResult {
  const outcome =
    row.state === "done" || row.state === "failed" || row.state === "cut" ? row.state : "stopped";
  // What a cut agent said in passing, between two tool calls, is no answer.
  const handedBack = outcome === "cut" && answered === true;
  const { patch, changed } = row.scratch ?? row;
  return {
    outcome,
    value:
      outcome === "done" || handedBack || (outcome === "cut" && typeof value === "object") ? value : null,
    text,
    id: row.id,
    ...(row.cause && { cause: describeCause(row.cause, "en") }),
    ...(patch && { patch: run.folder.pathOf(patch) }),
    ...(changed && { changed }),
  };
}
