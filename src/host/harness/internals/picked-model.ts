/**
 * Finds the model and effort that the person has picked, before the step's request has logged them. DSH applies them
 * in the `agent/request` waterfall, so that is run through the agent's own dispatcher, with nothing sent.
 * Without the dispatcher, agents follow the session's last request, or DSH's default before the first.
 */
import { routeOfLastRequest, type Route } from "../routes.ts";
import { type Agent, offers } from "../types.ts";
import { assembleAgain } from "./assembly.ts";

interface RequestConfig {
  readonly provider?: string;
  readonly model?: string;
  readonly reasoningEffort?: string;
}

interface Dispatcher {
  waterfall(event: "agent/request", step: object, seed: () => Promise<RequestConfig>): Promise<RequestConfig>;
}

/** The model of an idle agent's next turn, which DSH states in each prompt that it assembles. */
export async function pickedModel(agent: Agent): Promise<string | undefined> {
  // To assemble a prompt during a turn could change the model of the present step.
  if (agent.status !== "idle") return undefined;
  const assembly = await assembleAgain(agent, { agent, scope: agent }).catch(() => undefined);
  return assembly?.variables.model;
}

/** Call it in `agent/pre-step`, with that event's payload. Versions after 0.2.1 put the answer there. */
export async function pickedRoute(step: {
  readonly agent: Agent;
  readonly modelSelection?: RequestConfig;
}): Promise<Route> {
  const { agent, modelSelection } = step;
  const last = routeOfLastRequest(agent);
  const seed: RequestConfig = last.model ? { ...last, reasoningEffort: last.effort } : { ...agent.options };
  const dispatch: unknown = Reflect.get(agent, "dispatch");
  const { provider, model, reasoningEffort } = modelSelection?.model
    ? modelSelection
    : offers<Dispatcher>(dispatch, "waterfall")
      ? await dispatch.waterfall("agent/request", step, () => Promise.resolve(seed))
      : seed;
  return { provider, model, effort: reasoningEffort };
}
