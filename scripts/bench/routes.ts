/** The ways in which a root can hand the same tasks to agents, with the plugin and without it. */
import { agentsFor, names, resultOf, resultsIn, spawn, taskFor, wait } from "../support/cast.ts";
import type { ModelRequest } from "../support/request.ts";
import type { Line, Script } from "../support/script.ts";
import type { Call } from "../support/wire.ts";
import { type Measured, ROOT_REPLY_MS, type Setup, Stage } from "./stage.ts";

export type Route = "subagent" | "workflow" | "/ultra" | "/ultracode";

export interface Job {
  readonly names: readonly string[];
  readonly fork?: boolean;
  /** A new session unless given. */
  readonly session?: string;
  agent(request: ModelRequest, root: string): Line;
}

/** The root's one reply that starts every agent. */
function delegation(route: Route, { names: tasks, fork }: Job): Call[] {
  switch (route) {
    case "subagent":
      return tasks.map((name) => [
        fork ? "subagent_fork" : "subagent",
        { description: name, prompt: taskFor(name) },
      ]);
    case "workflow":
    case "/ultracode":
      return [agentsFor(tasks.map(taskFor))];
    case "/ultra":
      return [
        ...tasks.map((name) => spawn(name, { message: taskFor(name), ...(fork && { fork_turns: "all" }) })),
        wait(),
      ];
  }
}

export function goalFor(route: Route, { names: tasks }: Job): string {
  const command = { subagent: "", workflow: "", "/ultra": "/ultra ", "/ultracode": "/ultracode high " }[
    route
  ];
  return `${command}Audit ${tasks.length} parts of the project, starting with ${tasks[0]}.`;
}

function hasEveryResult(request: ModelRequest, job: Job): boolean {
  const heard = new Set(resultsIn(request));
  return job.names.every((name) => heard.has(name));
}

export function scriptFor(route: Route, job: Job, session: string): Script {
  let hasDelegated = false;
  return (request) => {
    if (request.who !== "root") return job.agent(request, session);
    const delayMs = ROOT_REPLY_MS;
    if (!hasDelegated) {
      hasDelegated = true;
      return { calls: delegation(route, job), delayMs };
    }
    if (hasEveryResult(request, job)) return { text: "The combined answer.", delayMs };
    if (route === "subagent") return { text: "Some are still at work.", delayMs };
    throw new Error(`By ${route}, the root did not get every result:\n${request.last.slice(0, 2000)}`);
  };
}

/** Plays a job to its end, and throws unless each task had an agent and the root got every result. */
export async function playJob(stage: Stage, route: Route, job: Job): Promise<Measured & { session: string }> {
  const session = job.session ?? (await stage.dsh.newSession());
  const measured = await stage.measure({
    script: scriptFor(route, job, session),
    act: () => stage.type(session, goalFor(route, job)),
    isLast: (request) => hasEveryResult(request, job),
  });
  const { figures, log } = measured;
  if (figures.agents !== job.names.length || log.requests.some(({ status }) => status !== 200)) {
    throw new Error(
      `By ${route}, ${figures.agents} agents worked on ${job.names.length} tasks, or a request failed.`,
    );
  }
  return { ...measured, session };
}

/** Loads the route's code, and puts its system text and tools into the provider's cache. */
export async function warmUp(stage: Stage, route: Route): Promise<void> {
  await playJob(stage, route, { names: names(3, "warm"), agent: ({ who }) => resultOf(who) });
}

/** A host for this route. Stock routes run without the plugin, whatever settings are given. */
export async function stageFor(route: Route, { config = {}, ...setup }: Setup = {}): Promise<Stage> {
  await using onFailure = new AsyncDisposableStack();
  const stage = onFailure.use(await Stage.open({ ...setup, ...(route.startsWith("/") && { config }) }));
  await warmUp(stage, route);
  onFailure.move();
  return stage;
}
