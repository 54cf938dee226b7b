/** A fresh `dsh web` with a scripted model, on which one piece of work at a time is measured. */
import { join } from "node:path";
import { Prices } from "../../src/host/budget/prices.ts";
import { NO_TOKENS } from "../../src/host/protocol.ts";
import { Dsh } from "../support/dsh.ts";
import { type Model, startModel } from "../support/model.ts";
import { type ModelRequest, RequestLog } from "../support/request.ts";
import { isWarming } from "../support/reviewer.ts";
import { type Script, tokensIn } from "../support/script.ts";
import { until } from "../support/until.ts";
import type { Usage } from "../support/wire.ts";
import { type Figures, sum } from "./figures.ts";
import { SandboxedCpu } from "./sandboxed-cpu.ts";

export const ROOT_REPLY_MS = 100;
/** With no request for this long, the work is over. */
export const QUIET_MS = 300;
/** With no new request for this long, it never will be. */
const STUCK_MS = 90_000;
const PRICES = new Prices("USD");

export interface Setup {
  /** The plugin's settings. Without them, DSH runs without the plugin. */
  readonly config?: object;
  /** How many agents DSH keeps alive for one root. */
  readonly pool?: number;
  /** How many agents stock `workflow` runs at once, in place of what this machine's cores give. */
  readonly stockWidth?: number;
}

export interface Work {
  readonly script: Script;
  /** Does what the person does. The clock starts here. */
  act(log: RequestLog): Promise<unknown>;
  /** Whether the root answers this request with the end of the work. */
  isLast(request: ModelRequest): boolean;
}

export interface Measured {
  readonly log: RequestLog;
  /** The root's first request, and the one that it answered with the end of the work. */
  readonly opening: ModelRequest;
  readonly closing: ModelRequest;
  readonly figures: Figures;
}

export const closedAt = (request: ModelRequest): number => request.closedAt ?? Infinity;

/** A request that was cut off is charged for its input. */
const usageOf = ({ usage, signal, wire, cached }: ModelRequest): Usage =>
  usage ?? (signal.aborted ? { fresh: tokensIn(wire.length) - cached, cached, output: 0 } : NO_TOKENS);

export function centsFor(requests: readonly ModelRequest[]): number {
  return 100 * sum(requests.map((request) => PRICES.counted(request.model, usageOf(request))));
}

export const tokensOf = (requests: readonly ModelRequest[]): number =>
  sum(requests.map(usageOf).map(({ fresh, cached, output }) => fresh + cached + output));

export class Stage implements AsyncDisposable {
  readonly dsh: Dsh;
  readonly #model: Model;

  private constructor(dsh: Dsh, model: Model) {
    this.dsh = dsh;
    this.#model = model;
  }

  static async open({ config, pool, stockWidth }: Setup): Promise<Stage> {
    await using onFailure = new AsyncDisposableStack();
    const model = onFailure.use(await startModel(() => "Noted."));
    const dsh = await Dsh.create({
      model,
      pool,
      outsideTemp: true,
      preload: join(import.meta.dirname, "probe.cjs"),
      env: { BENCH_STOCK_WIDTH: stockWidth?.toString() },
      ...(config ? { config: { language: "en", ...config } } : { plugin: false }),
    });
    await onFailure.use(dsh).start();
    onFailure.move();
    return new Stage(dsh, model);
  }

  /** Types a line into the composer. A refused command throws. */
  async type(session: string, line: string): Promise<void> {
    if (!line.startsWith("/")) return this.dsh.prompt(session, line);
    const { kind, text } = await this.dsh.command(session, line);
    if (kind === "error") throw new Error(`${line} was refused: ${text}`);
  }

  /** A session's first turn, with no agents. */
  async chat(session: string, text: string): Promise<void> {
    this.cast(() => "Noted.");
    await this.dsh.prompt(session, text);
    await this.dsh.turnsEnded(session, 1);
  }

  /** Lets this script answer from now on. The log fills as its requests arrive. */
  cast(script: Script): RequestLog {
    const log = new RequestLog();
    this.#model.script = (request) => {
      log.requests.push(request);
      return script(request);
    };
    return log;
  }

  async measure(work: Work): Promise<Measured> {
    const before = await this.#hostUsage();
    using sandboxed = new SandboxedCpu(this.dsh.pid);
    const last: ModelRequest[] = [];
    const log = this.cast((request) => {
      if (request.who === "root" && work.isLast(request)) last.push(request);
      return work.script(request);
    });
    const startedAt = performance.now();
    await work.act(log);

    // Only the model is watched: asking the host would add to its CPU time.
    const answered = (): ModelRequest | undefined => {
      this.#check();
      if (performance.now() - (log.requests.at(-1)?.startedAt ?? startedAt) < STUCK_MS) return last[0];
      throw new Error(`The work is stuck after ${log.requests.length} requests:\n${this.dsh.log}`);
    };
    const closing = await until("the root's answer", answered, Infinity);
    await until(
      "the requests to end",
      () => performance.now() - Math.max(...log.requests.map(closedAt)) > QUIET_MS,
    );
    const after = await this.#hostUsage();
    await this.idle(closing.sessionId);

    // A request that only warms the cache belongs to no agent.
    const agents = new Set(
      log.members.filter((request) => !isWarming(request)).map(({ sessionId }) => sessionId),
    ).size;
    const figures: Figures = {
      cents: centsFor(log.requests),
      wallSeconds: (closedAt(closing) - startedAt) / 1000,
      agents,
      atOnce: log.peak,
      rootRequests: log.roots.length,
      cpuPerAgentMs: (after.cpuMs - before.cpuMs + sandboxed.ms) / agents,
      peakMb: after.peakMb,
      rootTokens: tokensOf(log.roots),
      totalTokens: tokensOf(log.requests),
    };
    return { log, opening: log.roots[0] ?? closing, closing, figures };
  }

  async idle(session: string): Promise<void> {
    await until("the root to be idle", async () => !(await this.dsh.isRunning(session)));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.dsh[Symbol.asyncDispose]();
    await this.#model[Symbol.asyncDispose]();
  }

  #check(): void {
    if (!this.dsh.running) throw new Error(`DSH has exited:\n${this.dsh.log}`);
    if (this.#model.faults.length > 0) throw this.#model.faults.splice(0)[0];
  }

  /** User and system time of the host's threads and ended child processes, and its peak memory. probe.cjs answers the signal. */
  async #hostUsage(): Promise<{ cpuMs: number; peakMb: number }> {
    const { dsh } = this;
    const from = dsh.log.length;
    this.#check();
    if (dsh.pid) process.kill(dsh.pid, "SIGUSR2");
    return JSON.parse(await until("the host's usage", () => /usage=(.*)\n/.exec(dsh.log.slice(from))?.[1]));
  }
}
