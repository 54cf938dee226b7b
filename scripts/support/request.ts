/** One request to the scripted model, as a script and a test read it. Both transports give this shape. */
import type { Message, Prompt, Tool, Usage } from "./wire.ts";

/** A tag in a task, or the line with which the plugin tells a child its path. */
const NAME = /<<([\w/]+)>>|You are \/root\/(\S+), a child agent/g;

/** DSH gives this prefix to a person's sessions and a bare UUID to their agents. The stored fixtures use `root-`. */
export const isRoot = (sessionId: string): boolean => /^(session|root)-/.test(sessionId);

function whoAsks(sessionId: string, messages: readonly Message[]): string {
  if (isRoot(sessionId)) return "root";
  const told = messages.filter(({ role }) => role === "user").map(({ text }) => text);
  const [, tag, path] = [...told.join("\n").matchAll(NAME)].at(-1) ?? [];
  return tag ?? path ?? "workflow";
}

export class ModelRequest {
  /** `root`; else the tag of the agent's latest task; else a child's path below the root; else `workflow`. */
  readonly who: string;
  readonly sessionId: string;
  /** How many requests this session made before, failed ones included. */
  readonly step: number;
  readonly model: string;
  readonly effort: string | undefined;
  readonly maxTokens: number | undefined;
  readonly system: string;
  readonly schemas: readonly Tool[];
  readonly messages: readonly Message[];
  /** Aborts when DSH hangs up before the reply is complete. */
  readonly signal: AbortSignal;
  /** On the clock of `performance.now()`. */
  readonly startedAt = performance.now();
  closedAt?: number;
  /** The HTTP status, once the reply is complete. */
  status?: number;
  /** What was reported to DSH. It is absent unless the request was answered. */
  usage?: Usage;
  /** How many of its tokens the provider's cache held when it arrived. */
  cached = 0;
  /** Over HTTP: the body as it arrived. */
  body?: string;
  /** In process: what DSH gave its adapter. */
  options?: object;
  #wire: string | undefined;

  constructor(prompt: Prompt, sessionId: string, step: number, signal: AbortSignal) {
    this.who = whoAsks(sessionId, prompt.messages);
    this.sessionId = sessionId;
    this.step = step;
    this.model = prompt.model;
    this.effort = prompt.effort;
    this.maxTokens = prompt.maxTokens;
    this.system = prompt.system;
    this.schemas = prompt.tools;
    this.messages = prompt.messages;
    this.signal = signal;
  }

  /** The names of the tools on offer. */
  get tools(): string[] {
    return this.schemas.map(({ name }) => name);
  }

  /** Each message as text, with the arguments of its tool calls. */
  get texts(): string[] {
    return this.messages.map(({ text, calls }) =>
      [...(text ? [text] : []), ...calls.map(([, args]) => JSON.stringify(args))].join("\n"),
    );
  }

  /** The whole conversation. */
  get text(): string {
    return this.texts.join("\n");
  }

  /** The messages that have come in since the model last spoke. */
  get news(): string[] {
    return this.#unanswered.map(({ text }) => text);
  }

  /** The same as one text. */
  get last(): string {
    return this.news.join("\n");
  }

  /** The results of the tool calls in the model's previous reply. */
  get results(): string[] {
    return this.#unanswered.filter(({ role }) => role === "tool").map(({ text }) => text);
  }

  /** System text, tools and messages, in the order in which a provider caches them. */
  get wire(): string {
    const upFront = this.schemas.filter(({ deferred }) => !deferred);
    return (this.#wire ??= [this.system, upFront, ...this.messages]
      .map((part) => JSON.stringify(part))
      .join(""));
  }

  get #unanswered(): readonly Message[] {
    return this.messages.slice(this.messages.findLastIndex(({ role }) => role === "assistant") + 1);
  }
}

/** Requests in their order of arrival. */
export class RequestLog {
  readonly requests: ModelRequest[] = [];

  of(who: string): ModelRequest[] {
    return this.requests.filter((request) => request.who === who);
  }

  get roots(): ModelRequest[] {
    return this.of("root");
  }

  get members(): ModelRequest[] {
    return this.requests.filter(({ who }) => who !== "root");
  }

  get inFlight(): Set<ModelRequest> {
    return new Set(this.requests.filter(({ closedAt }) => closedAt === undefined));
  }

  /** The most requests of members that were open at one time. */
  get peak(): number {
    const { members } = this;
    const openAt = (time: number): number =>
      members.filter(({ startedAt, closedAt = Infinity }) => startedAt <= time && time < closedAt).length;
    return Math.max(0, ...members.map(({ startedAt }) => openAt(startedAt)));
  }
}
