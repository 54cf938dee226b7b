/** Joins the adapters into one view of DSH that is the same on every version. */
import { type PageHandlers, servePage } from "./internals/channel.ts";
import { children } from "./children.ts";
import { commands } from "./commands.ts";
import { EmptySteps } from "./internals/empty-step.ts";
import { listening } from "./events.ts";
import { headless } from "./internals/headless.ts";
import { hasInbox } from "./inbox.ts";
import { Mover } from "./internals/move.ts";
import { lacksForWriting } from "./log.ts";
import { planFold } from "./plan.ts";
import { Projections } from "./projections.ts";
import { confineCommand, sandboxFold, setSandbox } from "./sandbox.ts";
import { liveSettings, type RowSettings } from "./settings.ts";
import { type Agent, type Context, offers, type ToolExecution } from "./types.ts";

/** `banner` is the level's text, `runs` is limits, one writer and Stop, `display` is the chip and the panel. */
export const FEATURES = ["banner", "runs", "ultra", "commands", "display", "settings"] as const;
export type Feature = (typeof FEATURES)[number];

/** DSH as the rest of the plugin sees it, the same on every version. */
export type Harness = Readonly<ReturnType<typeof createHarness>>;

export function createHarness(ctx: Context, row: RowSettings, spawnProvider: () => string) {
  const events = listening(ctx);
  const folds = new Projections(ctx, events);
  const planOf = folds.addInHost("plan", planFold);
  const sandboxOf = folds.addInHost("sandbox", sandboxFold);
  const offspring = children(ctx, events);
  const settings = liveSettings(ctx, events, row);
  let broken: string | undefined;

  const missing = (service: string, ...methods: string[]): string | undefined => {
    const found: unknown = ctx.get(service);
    if (found === undefined) return service;
    const method = methods.find((name) => !offers<Record<string, unknown>>(found, name));
    return method && `${service}.${method}`;
  };
  const needs: Record<Feature, (agent?: Agent) => string | undefined> = {
    banner(agent) {
      if (agent && !folds.canRead(agent.session)) return "sessionProjections.stateOf";
      return (agent && lacksForWriting(agent.session)) ?? missing("tools", "get");
    },
    runs(agent) {
      if (agent && !hasInbox(agent)) return "agent.inbox";
      if (agent && !offers<Agent>(agent, "cancel")) return "agent.cancel";
      return (
        needs.banner(agent) ??
        missing("tools", "guard") ??
        missing("llm", "stream") ??
        missing("agents", "get", "list") ??
        broken
      );
    },
    ultra: (agent) =>
      needs.runs(agent) ??
      missing("tools", "register", "restrict") ??
      missing("systemPrompt", "section") ??
      offspring.lacks(spawnProvider()),
    commands: () => missing("commands", "register"),
    display: () => missing("sessionProjections", "register"),
    settings: () => missing("settings", "describe") && "settings.register",
  };

  return {
    ...events,
    settings,
    folds,
    emptySteps: new EmptySteps(ctx),
    mover: new Mover(),
    children: offspring,
    commands: commands(ctx, events, settings),
    servePage: (handlers: PageHandlers): void => servePage(ctx, handlers),
    headless: headless(ctx),
    confineCommand: (argv: string[], folder: string) => confineCommand(ctx, argv, folder),
    /** The one way to read a log. Returns the function that gives the state of the fold for an agent. */
    project: folds.add.bind(folds),
    /** The name of the first thing that a feature needs and that this host, or this agent of it, lacks. */
    lacks: (feature: Feature, agent?: Agent): string | undefined => needs[feature](agent),
    /** For a seam that cannot be probed, and has been seen not to work. */
    disable(seam: string): void {
      if (broken === undefined) events.warn(`runs are off: this DSH lacks ${seam}`);
      broken = seam;
    },
    /** Gives a member back the sandbox that it had before a shell call in plan mode, if DSH crashed during that call. */
    undoConfine(agent: Agent): void {
      const { confined } = sandboxOf(agent);
      const mode = confined && (confined.from ?? agent.ctx.get("sandboxPolicy")?.defaultMode);
      if (mode) setSandbox(agent, mode);
    },
    /** Whether the sandbox is read-only. It comes from our fold, because DSH 0.1.0 scans the whole log to tell. */
    isReadOnly: (root: Agent): boolean =>
      (sandboxOf(root).mode ?? root.ctx.get("sandboxPolicy")?.defaultMode) === "read-only",
    isPlanning(root: Agent): boolean {
      const { active, asked } = planOf(root);
      return active || asked;
    },
    /** Runs the stages in order for each agent that exists, and for each that DSH creates or resumes. */
    eachAgent(...stages: ((agent: Agent) => void)[]): void {
      const contained = stages.map((stage) => events.contain("agent/created", stage));
      const listener = (agent: Agent): void => contained.forEach((stage) => void stage(agent));
      // A fault in the binding is not contained: a child that cannot be guarded must not start.
      ctx.on("agent/created", ({ agent }) => {
        offspring.bindStarted(agent);
        listener(agent);
      });
      events
        .loaded()
        .then(() => folds.registered())
        .then(() => !missing("agents", "list") && ctx.get("agents")?.list().forEach(listener))
        .catch((error: unknown) => events.warn("open sessions could not be taken over", error));
    },
    /** `reason` may refuse any tool call, those made from `run_code` too. */
    guard(reason: (exec: ToolExecution) => string | undefined): void {
      ctx.inject(["tools"], ({ tools }) => {
        if (!missing("tools", "guard")) tools.guard(reason);
      });
    },
  };
}
