/** Works out the provider, model and effort that a child runs on, from what DSH says it offers. */
import { plain } from "../text/format.ts";
import { lastRequestOf } from "./log.ts";
import { type Agent, type Context, type GenerateOptions, offers, type StreamChunk } from "./types.ts";

/** What is left out follows the parent. */
export interface Route {
  readonly provider?: string;
  readonly model?: string;
  readonly effort?: string;
  /** The parent's own route, where that may not be the one of its last request. */
  readonly inherited?: Route;
}

/** A route in the form that DSH takes. */
interface AgentOptions {
  readonly provider?: string;
  readonly model?: string;
  readonly reasoningEffort?: string;
}

function llmOf({ ctx }: Agent, method: keyof Context["llm"] & string): Context["llm"] | undefined {
  const llm = ctx.get("llm");
  return offers<Context["llm"]>(llm, method) ? llm : undefined;
}

async function modelsOf(parent: Agent, provider: string): Promise<string[]> {
  return (await llmOf(parent, "listModels")?.listModels(provider))?.map(({ id }) => id) ?? [];
}

async function effortsOf(parent: Agent, { provider, model }: Route): Promise<string[]> {
  if (provider === undefined || model === undefined) return [];
  const info = await llmOf(parent, "resolveModelInfo")?.resolveModelInfo(provider, model);
  return info?.reasoning?.efforts.map(({ id }) => id) ?? [];
}

/** An effort that is only the model's default is left out. */
export function routeOfLastRequest({ session }: Agent): Route {
  const { config, adapterDefaults } = lastRequestOf(session) ?? {};
  const effort = adapterDefaults?.reasoningEffort ? undefined : config?.reasoningEffort;
  return { provider: config?.provider, model: config?.model, effort };
}

/** The model that a child of `parent` is started on. */
export function modelFor(parent: Agent, wanted: Route): string | undefined {
  return wanted.model ?? (wanted.inherited ?? routeOfLastRequest(parent)).model;
}

/** Without this a child runs on the model that its parent was created with. */
export async function agentOptionsFor(parent: Agent, wanted: Route): Promise<AgentOptions> {
  const present = wanted.inherited ?? routeOfLastRequest(parent);
  const provider = wanted.provider ?? present.provider;
  const model = modelFor(parent, wanted);
  const route = { ...(provider && { provider }), ...(model && { model }) };
  if (wanted.effort) return { ...route, reasoningEffort: wanted.effort };
  const reasoningEffort = present.effort;
  if (reasoningEffort === undefined) return route;
  // An effort that another model lacks would fail every child.
  const isSame = provider === present.provider && model === present.model;
  return isSame || (await effortsOf(parent, route)).includes(reasoningEffort)
    ? { ...route, reasoningEffort }
    : route;
}

/** Hosts without `startActivation` ignore the effort among a child's options, so it is set on each request. */
export function keepEffort(child: Agent, { reasoningEffort }: AgentOptions): void {
  if (reasoningEffort === undefined) return;
  // The listener belongs to the child's scope, and goes with it. The effort's type is branded.
  child.ctx.on("agent/request", async (_, next) => ({
    ...(await next()),
    reasoningEffort: reasoningEffort as never,
  }));
}

/** The parts of `wanted` that DSH offers, in DSH's spelling. `defaultModel` stands in for a model that it does not. */
export async function offeredRoute(
  parent: Agent,
  wanted: Route,
  defaultModel: string | undefined,
): Promise<Route> {
  const present = wanted.inherited ?? routeOfLastRequest(parent);
  const among = (names: readonly (string | undefined)[], name: string | undefined) =>
    name === undefined
      ? undefined
      : names.find((known) => known !== undefined && plain(known) === plain(name));

  const providers = llmOf(parent, "listProviders")?.listProviders() ?? [];
  const provider = among([...providers.map(({ id }) => id), present.provider], wanted.provider);
  const actual = provider ?? present.provider;
  const ids = wanted.model && actual ? await modelsOf(parent, actual).catch(() => []) : [];
  // A provider that lists no models may serve any, but not under one of Claude Code's short names.
  const unlisted =
    ids.length === 0 && !among(["haiku", "sonnet", "opus", "inherit"], wanted.model)
      ? wanted.model
      : undefined;
  const model = among([...ids, present.model, defaultModel, unlisted], wanted.model);
  const route = { provider: actual, model: model ?? defaultModel ?? present.model };
  const efforts = wanted.effort ? await effortsOf(parent, route).catch(() => []) : [];
  return { provider, model, effort: among(efforts, wanted.effort), inherited: wanted.inherited };
}

/** Sends a request of our own making through DSH, with the credentials and the wrappers that any request gets. */
export function sendRequest({ ctx }: Agent, options: GenerateOptions): AsyncIterable<StreamChunk> {
  return ctx.get("llm")!.stream(options);
}

/** DSH fails a child that is sent an image if its model takes none. */
export async function takesImages(parent: Agent, { provider, model }: Route): Promise<boolean> {
  if (provider === undefined || model === undefined) return false;
  const info = await llmOf(parent, "resolveModelInfo")?.resolveModelInfo(provider, model);
  return info?.inputModalities?.includes("image") ?? true;
}
