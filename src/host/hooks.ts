/** Subscribes once to each event of DSH's, and lists the stages that hear it in the order in which they run. */
import { runChatCommand, withCommandsExpanded } from "./commands/chat-command.ts";
import { printReceiptAtExit } from "./commands/headless.ts";
import { followOffers } from "./commands/offer.ts";
import { commandsLogged } from "./commands/pending.ts";
import { archivedIn } from "./harness/archive.ts";
import { assembleAgain } from "./harness/assembly.ts";
import { currentMessage, noteClaimed, noteInserted } from "./harness/inbox.ts";
import { isTopLevel } from "./harness/log.ts";
import { isCarrier } from "./harness/internals/records.ts";
import { withoutEscalationHint } from "./harness/sandbox.ts";
import type { Agent, PreStepDecision } from "./harness/types.ts";
import { withBanner } from "./level/banner.ts";
import type { Plugin } from "./commands/plugin.ts";
import { awaitHandBack, takeLastStepNote } from "./turn/closing.ts";
import { memberRefusal, runMemberTool } from "./agents/guard.ts";
import { endAnnounced, eventLogged, messageReceived, turnAborted, wentIdle } from "./turn/lifecycle.ts";
import { enterCopy, probeAccess, shapeAssembly } from "./agents/member-access.ts";
import { waitForPatches } from "./agents/member-copy.ts";
import { Member } from "./agents/member.ts";
import { withSenderName } from "./agents/messages.ts";
import { fillInResults } from "./turn/results.ts";
import { admitStep, askAgainIfBlank, type Step, takeDroppedMessages, takeNotes } from "./turn/steps.ts";
import type { TreeAgent } from "./agents/tree-agent.ts";
import { holdStep, holdTurn } from "./ultra/barrier.ts";
import { shareAssembly, takeBrief } from "./ultra/brief.ts";
import { ultraRefusal, wakeRefusal } from "./ultra/guard.ts";
import { ultraOf } from "./ultra/session.ts";
import { maySpawn } from "./ultra/spawn.ts";
import { withStructuredToolLast } from "./workflow/structured.ts";

/** The stages of one step of an agent in a tree: the gate, the barrier, DSH, the results, and the notes. */
async function treeStep(
  self: TreeAgent,
  step: Step,
  dsh: () => Promise<PreStepDecision>,
): Promise<PreStepDecision> {
  const { agent } = step;
  const { emptySteps } = self.tree.host.harness;
  if (!admitStep(self, step)) return { kind: "reject" };
  const handedBack = await awaitHandBack(self, step);
  await waitForPatches(self, step.signal);
  if (self === self.tree.root && step.step === 1 && ultraOf(self.tree).isOn) await probeAccess(self.tree);
  const barrier = await holdStep(self, { ...step, messages: [...step.messages, ...handedBack] });
  if (barrier === undefined) return emptySteps.skip(step.signal);

  const decision = await dsh();
  if (decision.kind === "reject" || step.signal.aborted) return decision;
  const entering = [...decision.messages.filter((message) => !isCarrier(message)), ...handedBack];
  const news = barrier.takeNews(entering);
  // With no message DSH makes no request here, and a note of ours would cause one.
  if (entering.length + news.length === 0 && self.needsMessage(step.step))
    return emptySteps.skip(step.signal);
  if (self instanceof Member && self.overSteps) return { kind: "reject" };

  // The brief asks whether the roster is due, so it comes before the notes, which give the roster.
  const brief = takeBrief(self, entering);
  const notes =
    self instanceof Member
      ? await takeLastStepNote(self, step)
      : takeNotes(self, agent, ultraOf(self.tree).isOn);
  const dropped = takeDroppedMessages(self, agent, [...step.messages, ...entering, ...news]);
  const messages = fillInResults(self, agent, [...dropped, ...entering, ...brief, ...news, ...notes]);
  return { ...decision, messages: messages.map((message) => withSenderName(self, message)) };
}

export function subscribe(plugin: Plugin): void {
  const { host, trees, ultra, workflows, levelOf, requests, stock, modeOf } = plugin;
  const { harness } = host;
  const refreshOffers = followOffers(plugin);
  /** Runs a stage for an agent only if it belongs to a tree. */
  const inTree = <T>(id: string | undefined, stage: (self: TreeAgent) => T): T | undefined => {
    const self = trees.find(id);
    return self && stage(self);
  };

  // A child that `launch` has started is bound to its member before these stages.
  harness.eachAgent(
    (agent) => trees.restore(agent),
    (agent) => stock.adopt(agent),
    (agent) => ultra.prepare(agent),
    (agent) => isTopLevel(agent) && refreshOffers(),
  );
  harness.on(
    "agent/disposed",
    ({ agent }) => harness.children.forget(agent),
    () => harness.children.admitWaiting(),
    ({ agent }) => inTree(agent.id, ({ tree }) => ultraOf(tree).forget(agent)),
    ({ agent }) => trees.forget(agent),
  );
  harness.on(
    "subagent/end",
    () => harness.children.admitWaiting(),
    ({ id, stopReason }) => inTree(id, (self) => self instanceof Member && endAnnounced(self, stopReason)),
  );
  harness.on(
    "session/event",
    (session, event) => harness.folds.observe(session, event),
    ({ id }, event) => inTree(id, (self) => eventLogged(self, event)),
  );
  // A typed command leaves the inbox first. Otherwise `/ultra status` would be a message that renews the allowance.
  harness.on(
    "agent/inbox/inserted",
    ({ agent, message }) =>
      currentMessage(agent, message, (current) => runChatCommand(plugin, agent, current)),
    ({ agent, message }) =>
      inTree(agent.id, (self) =>
        currentMessage(agent, message, (current) => messageReceived(self, agent, current)),
      ),
    ({ agent, message }) => noteInserted(agent, message),
  );
  harness.on("agent/inbox/claimed", ({ agent, message }) => noteClaimed(agent, message));
  harness.on(
    "agent/status",
    ({ status }) => status === "running" && harness.emptySteps.moveToFront(),
    ({ agent, status }) => status === "running" && workflows.prepare(agent),
    ({ agent, status }) => status === "idle" && inTree(agent.id, (self) => wentIdle(self, agent)),
    ({ agent, status }) => status === "idle" && printReceiptAtExit(plugin, agent),
  );
  harness.on("domain/changed", (change) => trees.stopArchived(archivedIn(change)));

  // DSH does not always log a cancel, so the turn's signal is watched. A root may get its tree later in the turn.
  const watched = new WeakSet<AbortSignal>();
  const watchForCancel = (agent: Agent, signal: AbortSignal): void => {
    if (watched.has(signal)) return;
    watched.add(signal);
    const aborted = harness.contain("abort", () =>
      inTree(agent.id, (self) => turnAborted(self, signal.reason)),
    );
    signal.addEventListener("abort", aborted, { once: true });
  };
  harness.intercept("agent/pre-step", async (step, next) => {
    watchForCancel(step.agent, step.signal);
    await commandsLogged(step.agent);
    const dsh = async (): Promise<PreStepDecision> => withCommandsExpanded(plugin, step.agent, await next());
    if (modeOf(step.agent)) trees.open(step.agent);
    const decision = await (inTree(step.agent.id, (self) => treeStep(self, step, dsh)) ?? dsh());
    return withBanner(host, levelOf, step, decision, ultra.hidesWorkflow(step.agent));
  });
  harness.intercept("system-prompt/assemble", async (_, context, next) => {
    const { agent, signal } = context;
    const member = trees.findMember(agent?.id);
    if (agent && member && (await enterCopy(member, signal))) return assembleAgain(agent, context);
    const assembly = await next();
    const shared =
      inTree(agent?.id, (self) => withStructuredToolLast(shareAssembly(self, assembly))) ?? assembly;
    return member ? shapeAssembly(member, shared, maySpawn(member)) : shared;
  });
  harness.on("agent/turn-stopping", ({ agent, signal }) =>
    inTree(agent.id, async (self) => {
      await holdTurn(self, signal);
      if (signal.aborted) return;
      // An agent that owes a structured result is reminded of that, and not asked for text.
      workflows.turnStopping(self);
      askAgainIfBlank(self);
    }),
  );

  harness.wrapRequests((options, next) => requests.stream(trees.find(options.sessionId), options, next));
  harness.intercept("agent/request-error", async (failed, next) => {
    const retried = inTree(failed.agent.id, (self) => requests.isRetried(self, failed));
    return retried === undefined ? next() : retried ? { kind: "retry" } : undefined;
  });

  harness.guard(
    (exec) =>
      inTree(exec.agent?.id, (self) => ultraRefusal(self, exec)) ??
      inTree(exec.agent?.id, (self) =>
        self instanceof Member ? memberRefusal(self, exec.agent!, exec) : undefined,
      ) ??
      workflows.refusal(exec) ??
      stock.refusal(exec) ??
      inTree(exec.agent?.id, (self) => wakeRefusal(self, exec)),
  );
  harness.intercept("tools/execute", (exec, next) =>
    stock.execute(exec, () =>
      workflows.execute(exec, () => {
        const member = trees.findMember(exec.agent?.id);
        return member ? runMemberTool(member, exec, next) : next();
      }),
    ),
  );
  harness.intercept("tools/post-execute", async (exec, result, next) => {
    const decision = workflows.withReply(exec, await next());
    return trees.findMember(exec.agent?.id) ? withoutEscalationHint(result, decision) : decision;
  });

  harness.onUnload(() => {
    for (const tree of trees.all) ultraOf(tree).unequipAll();
    stock.dispose();
    return trees.unload().finally(() => requests.dispose());
  });
}
