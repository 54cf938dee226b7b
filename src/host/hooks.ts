/** Subscribes once to each event of DSH's, and lists the stages that hear it in the order in which they run. */
import { memberRefusal, runMemberTool } from "./agents/guard.ts";
import { enterCopy, shapeAssembly } from "./agents/member-access.ts";
import { Member } from "./agents/member.ts";
import { withSenderName } from "./agents/messages.ts";
import { runChatCommand, withCommandsExpanded } from "./commands/chat-command.ts";
import { printReceiptAtExit } from "./commands/headless.ts";
import type { Plugin } from "./commands/plugin.ts";
import { archivedIn } from "./harness/internals/archive.ts";
import { findPending } from "./harness/inbox.ts";
import { assembleAgain } from "./harness/internals/assembly.ts";
import { withoutEscalationHint } from "./harness/internals/escalation-hint.ts";
import { isCarrier } from "./harness/internals/records.ts";
import { isChunk, isTopLevel } from "./harness/log.ts";
import { noteMessage } from "./harness/messages.ts";
import type { Agent, PreStepDecision } from "./harness/types.ts";
import { withBanner } from "./level/banner.ts";
import { awaitHandBack, countStep } from "./turn/closing.ts";
import { endAnnounced, eventLogged, messageReceived, turnAborted, wentIdle } from "./turn/lifecycle.ts";
import { droppedMessages, rootNotes } from "./turn/notes.ts";
import { fillInResults } from "./turn/results.ts";
import { withPrefix } from "./turn/shared-prefix.ts";
import { admitStep, askAgainIfBlank, awaitPatches, type Step } from "./turn/steps.ts";
import { holdStep, holdTurn } from "./ultra/barrier.ts";
import { shareAssembly, takeBrief } from "./ultra/brief.ts";
import { ultraRefusal, wakeRefusal } from "./ultra/guard.ts";
import type { InUltra } from "./ultra/session.ts";
import { maySpawn } from "./ultra/spawn.ts";
import { withStructuredToolLast } from "./workflow/structured.ts";

/** The stages of one step of an agent in a tree: the gate, the barrier, DSH, the notes, and the results. */
async function treeStep(
  at: InUltra,
  step: Step,
  dsh: () => Promise<PreStepDecision>,
): Promise<PreStepDecision> {
  const { tree, self, session } = at;
  const { agent, signal } = step;
  const { emptySteps } = tree.host.harness;
  const isRoot = self === tree.root;
  if (!admitStep(at, step)) return { kind: "reject" };
  const handedBack = await awaitHandBack(at, step);
  await awaitPatches(at, signal);
  if (isRoot && step.step === 1 && session.isOn) await tree.probe.refresh("files");
  const barrier = await holdStep(at, { ...step, messages: [...step.messages, ...handedBack] });
  if (barrier === undefined) return emptySteps.skip(signal);

  const decision = await dsh();
  // A workflow may have run just now, or the root may have applied a patch in its last step.
  if (isRoot) await tree.patches.refresh();
  if (decision.kind === "reject" || signal.aborted) return decision;
  const entering = [...decision.messages.filter((message) => !isCarrier(message)), ...handedBack];
  const news = barrier.takeNews(entering);
  // With no message DSH makes no request here, and a note of ours would cause one.
  if (entering.length + news.length === 0 && self.needsMessage(step.step)) return emptySteps.skip(signal);
  if (self instanceof Member && self.overSteps) return { kind: "reject" };

  const closing = await countStep(at, signal);
  const due = self.takeNotes();
  const claimed = [...step.messages, ...entering, ...news];
  const dropped = due.has("messagesDropped") ? droppedMessages(at, agent, claimed) : [];
  const brief = isRoot ? takeBrief(at, step.step, entering, due.has("contextLost")) : [];
  const notes = [...(isRoot ? rootNotes(tree, due, session.isOn) : []), ...closing];
  const all = [...dropped, ...entering, ...brief, ...news, ...notes.map((note) => noteMessage(agent, note))];
  return {
    ...decision,
    messages: fillInResults(
      at,
      agent,
      self instanceof Member ? withPrefix({ tree, self }, agent, all) : all,
    ).map((message) => withSenderName(at, message)),
  };
}

export function subscribe(plugin: Plugin): void {
  const { host, trees, ultra, workflows, levelOf, levelTool, requests, stock, modeOf } = plugin;
  const { harness, inboxes } = host;
  /** Runs a stage for an agent only if it belongs to a tree. */
  const inTree = <T>(id: string | undefined, stage: (at: InUltra) => T): T | undefined => {
    const at = ultra.find(id);
    return at && stage(at);
  };

  // A child that `launch` has started is bound to its member before these stages.
  harness.eachAgent(
    (agent) => trees.restore(agent),
    (agent) => stock.adopt(agent),
    (agent) => ultra.prepare(agent),
  );
  harness.on(
    "agent/disposed",
    ({ agent }) => harness.children.forget(agent),
    () => harness.children.admitWaiting(),
    ({ agent }) => inTree(agent.id, ({ session }) => session.forget(agent)),
    ({ agent }) => levelTool.takeFrom(agent),
    ({ agent }) => trees.forget(agent),
  );
  harness.on(
    "subagent/end",
    () => harness.children.admitWaiting(),
    ({ id, stopReason }) => inTree(id, (at) => endAnnounced(at, stopReason)),
  );
  harness.on(
    "session/event",
    (session, event) => isChunk(event) || harness.folds.observe(session, event),
    ({ id }, event) => isChunk(event) || inTree(id, (at) => eventLogged(at, event)),
  );
  harness.on("agent/inbox/inserted", ({ agent, message }) => {
    const arrived = inboxes.isNew(agent, message) && findPending(agent, message.id);
    if (!arrived) return;
    // A typed command leaves the inbox first. Otherwise `/ultra status` would be a message that renews the allowance.
    if (isTopLevel(agent)) {
      void harness.contain("typed command", runChatCommand)(plugin, agent, arrived);
      if (!findPending(agent, message.id)) return;
    }
    inTree(agent.id, (at) => messageReceived(at, agent, arrived));
  });
  harness.on(
    "agent/inbox/claimed",
    ({ agent, message }) => inboxes.noteClaimed(agent, message),
    ({ agent }) => levelTool.follow(agent, () => ultra.hidesWorkflow(agent)),
  );
  harness.on(
    "agent/status",
    ({ agent, status }) =>
      status === "running" && (trees.find(agent.id) ?? modeOf(agent)) && harness.emptySteps.moveToFront(),
    ({ agent, status }) => status === "running" && workflows.prepare(agent),
    ({ agent, status }) => status === "idle" && inTree(agent.id, (at) => wentIdle(at, agent)),
    ({ agent, status }) => status === "idle" && printReceiptAtExit(plugin, agent),
  );
  harness.on("domain/changed", (change) => trees.stopArchived(archivedIn(change)));

  // DSH does not always log a cancel, so the turn's signal is watched. A root may get its tree later in the turn.
  const watched = new WeakSet<AbortSignal>();
  const watchForCancel = (agent: Agent, signal: AbortSignal): void => {
    if (watched.has(signal)) return;
    watched.add(signal);
    const aborted = harness.contain("abort", () => inTree(agent.id, (at) => turnAborted(at, signal.reason)));
    signal.addEventListener("abort", aborted, { once: true });
  };
  harness.intercept("agent/pre-step", async (step, next) => {
    watchForCancel(step.agent, step.signal);
    await plugin.pendingCommands.logged(step.agent);
    const dsh = async (): Promise<PreStepDecision> => withCommandsExpanded(plugin, step, await next());
    if (modeOf(step.agent)) trees.open(step.agent);
    printReceiptAtExit(plugin, step.agent);
    const decision = await (inTree(step.agent.id, (at) => treeStep(at, step, dsh)) ?? dsh());
    return withBanner(host, levelOf, step, decision, ultra.hidesWorkflow(step.agent));
  });
  // A prompt is assembled a second time at most, whatever DSH has made of the move into the copy.
  const assemblingAgain = new WeakSet<Agent>();
  harness.intercept("system-prompt/assemble", async (_, context, next) => {
    const { agent, signal } = context;
    const member = trees.findMember(agent?.id);
    if (agent && member && !assemblingAgain.has(agent) && (await enterCopy(member, signal))) {
      assemblingAgain.add(agent);
      return assembleAgain(agent, context).finally(() => assemblingAgain.delete(agent));
    }
    const assembly = await next();
    const shared = inTree(agent?.id, (at) => withStructuredToolLast(shareAssembly(at, assembly))) ?? assembly;
    return member ? shapeAssembly(member, shared, inTree(agent?.id, maySpawn) ?? false) : shared;
  });
  harness.on("agent/turn-stopping", ({ agent, signal }) =>
    inTree(agent.id, async (at) => {
      await holdTurn(at, signal);
      if (signal.aborted) return;
      // An agent that owes a structured result is reminded of that, and not asked for text.
      await workflows.turnStopping(at.self);
      askAgainIfBlank(at);
    }),
  );

  harness.wrapRequests((options, next) => requests.stream(trees.find(options.sessionId), options, next));
  for (const event of ["agent/request-error", "agent/request-finish"] as const) {
    harness.intercept(event, async ({ agent }, next) => {
      const retried = inTree(agent.id, (at) => requests.isRetried(at));
      return retried === undefined ? next() : retried ? { kind: "retry" } : undefined;
    });
  }

  harness.guard((exec) => {
    const at = ultra.find(exec.agent?.id);
    const member = trees.findMember(exec.agent?.id);
    return (
      (at && ultraRefusal(at, exec)) ??
      (member && memberRefusal(member, exec.agent!, exec)) ??
      workflows.refusal(exec) ??
      stock.refusal(exec) ??
      (at && wakeRefusal(at, exec))
    );
  });
  harness.intercept("tools/execute", async (exec, next) => {
    const result = await stock.execute(exec, () =>
      workflows.execute(exec, () => {
        const member = trees.findMember(exec.agent?.id);
        return member ? runMemberTool(member, exec, next) : next();
      }),
    );
    return ultra.withLimitCode(exec, result);
  });
  harness.intercept("tools/post-execute", async (exec, result, next) => {
    const decision = workflows.withReply(exec, await next());
    return trees.findMember(exec.agent?.id) ? withoutEscalationHint(result, decision) : decision;
  });

  harness.onUnload(() => {
    for (const { root } of trees.all) ultra.find(root.id)?.session.unequipAll();
    stock.dispose();
    return trees.unload().finally(() => requests.dispose());
  });
}
