/** A fresh `dsh web` with a scripted model, on which jobs are played by one route. */
import { nameOf, numbered, resultOf, resultsIn } from "../support/cast.ts";
import { Dsh } from "../support/dsh.ts";
import { type Model, startModel } from "../support/model.ts";
import { type ModelRequest, peak } from "../support/request.ts";
import type { Reply, Script } from "../support/script.ts";
import { until } from "../support/until.ts";
import { type Figures, sum } from "./figures.ts";
import { delegation, type Route } from "./routes.ts";
import { USAGE_ENV, usageOf } from "./usage.ts";

const ROOT_REPLY_MS = 100;
/** With no request for this long, a job is over. */
export const QUIET_MS = 300;
const JOB_TIMEOUT_MS = 180_000;

export interface Job {
  readonly names: readonly string[];
  readonly fork?: boolean;
  /** A new session unless given. */
  readonly session?: string;
  child(name: string, request: ModelRequest): Reply;
}

export interface Traffic {
  readonly session: string;
  readonly root: readonly ModelRequest[];
  readonly children: readonly ModelRequest[];
}

export interface Played extends Traffic {
  /** The root's request that asked for the children, and the first one that held all of their results. */
  readonly opening: ModelRequest;
  readonly closing: ModelRequest;
  readonly figures: Figures;
}

export interface StageOptions {
  /** The plugin's settings. A stock route runs without the plugin. */
  readonly config?: object;
  /** Runs before the warm-up. */
  readonly prepare?: (stage: Stage) => Promise<void>;
}

export const closedAt = (request: ModelRequest): number => request.closedAt ?? Infinity;

function tokensOf(requests: readonly ModelRequest[]): number {
  return sum(requests.map(({ usage }) => (usage ? usage.fresh + usage.cached + usage.output : 0)));
}

export class Stage implements AsyncDisposable {
  readonly dsh: Dsh;
  readonly #route: Route;
  readonly #model: Model;
  readonly #current: { script: Script };

  private constructor(route: Route, dsh: Dsh, model: Model, current: { script: Script }) {
    this.dsh = dsh;
    this.#route = route;
    this.#model = model;
    this.#current = current;
  }

  static async open(route: Route, { config, prepare }: StageOptions = {}): Promise<Stage> {
    await using onFailure = new AsyncDisposableStack();
    const current: { script: Script } = { script: () => ({}) };
    const model = onFailure.use(await startModel((request) => current.script(request)));
    const plugin = route === "ours" ? { config: { language: "en", ...config } } : { plugin: false as const };
    const dsh = onFailure.use(await Dsh.create({ model, env: USAGE_ENV, ...plugin }));
    const stage = new Stage(route, await dsh.start(), model, current);
    await prepare?.(stage);
    // Loads the route's code, and puts the system text and tools into the provider's cache.
    await stage.play({ names: numbered("warm", 3), child: (name) => ({ text: resultOf(name) }) });
    onFailure.move();
    return stage;
  }

  /** A session's first turn, with no children. */
  async chat(session: string, text: string): Promise<void> {
    this.#current.script = () => ({ text: "Noted." });
    await this.dsh.prompt(session, text);
    await this.dsh.turnsEnded(session, 1);
  }

  /** Gives the root the job. The lists fill as requests arrive. */
  async begin(job: Job, session: string, onComplete?: (request: ModelRequest) => void): Promise<Traffic> {
    const root: ModelRequest[] = [];
    const children: ModelRequest[] = [];
    this.#current.script = (request) => {
      if (request.sessionId !== session) {
        children.push(request);
        const name = nameOf(request) ?? "";
        if (!job.names.includes(name)) throw new Error(`A child has no task of this job: "${name}".`);
        return job.child(name, request);
      }
      const delayMs = ROOT_REPLY_MS;
      if (root.push(request) === 1) return { calls: delegation(this.#route, job.names, job.fork), delayMs };
      const heard = new Set(resultsIn(request));
      if (!job.names.every((name) => heard.has(name))) return { text: "Some are still at work.", delayMs };
      onComplete?.(request);
      return { text: "The combined answer.", delayMs };
    };

    const goal = `Audit ${job.names.length} parts of the project, starting with ${job.names[0]}.`;
    if (this.#route !== "ours") await this.dsh.prompt(session, goal);
    else {
      const { kind, text } = await this.dsh.command(session, `/ultra ${goal}`);
      if (kind === "error") throw new Error(`/ultra was refused: ${text}`);
    }
    return { session, root, children };
  }

  /** Plays a job to its end, and throws unless every child did its task and the root got every result. */
  async play(job: Job): Promise<Played> {
    const session = job.session ?? (await this.dsh.newSession());
    const before = await usageOf(this.dsh);
    const startedAt = performance.now();
    const complete: ModelRequest[] = [];
    const { root, children } = await this.begin(job, session, (request) => complete.push(request));

    // Only the model is watched: asking the host would add to its CPU time.
    const closing = await until(
      `the root to get all ${job.names.length} results by the ${this.#route} route`,
      () => complete[0],
      JOB_TIMEOUT_MS,
    );
    await this.#quiet();
    const after = await usageOf(this.dsh);

    const [opening] = root;
    const all = [...root, ...children];
    const workers = new Set(children.map(({ sessionId }) => sessionId)).size;
    if (!opening || workers !== job.names.length) {
      throw new Error(`${workers} children worked on ${job.names.length} tasks.`);
    }
    if (all.some(({ status }) => status !== 200) || (await this.dsh.isRunning(session))) {
      throw new Error(`The ${this.#route} route did not come to a clean end.`);
    }
    const figures: Figures = {
      requests: all.length,
      rootRequests: root.length,
      rootTokens: tokensOf(root),
      totalTokens: tokensOf(all),
      uncachedTokens: sum(all.map(({ usage }) => (usage ? usage.fresh + usage.output : 0))),
      wallSeconds: (closedAt(closing) - startedAt) / 1000,
      cpuPerChildMs: (after.cpuMs - before.cpuMs) / job.names.length,
      peakMb: after.peakMb,
      atOnce: peak(children),
    };
    return { session, root, children, opening, closing, figures };
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.dsh[Symbol.asyncDispose]();
    await this.#model[Symbol.asyncDispose]();
  }

  async #quiet(): Promise<void> {
    const { requests } = this.#model;
    await until(
      "the requests to end",
      () => performance.now() - Math.max(...requests.map(closedAt)) > QUIET_MS,
    );
  }
}
