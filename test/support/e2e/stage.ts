/** One `dsh web` and one scripted model, shared by tests that each play a scene in a session of their own. */
import { afterAll, beforeAll } from "vitest";
import { play } from "../../../scripts/support/cast.ts";
import { Dsh, type DshOptions } from "../../../scripts/support/dsh.ts";
import { startModel } from "../../../scripts/support/model.ts";
import { type ModelRequest, RequestLog } from "../../../scripts/support/request.ts";
import type { Line, ModelOptions, Script } from "../../../scripts/support/script.ts";
import { until } from "../../../scripts/support/until.ts";
import { RUN_KEY, type RunView, shortName } from "../../../src/host/protocol.ts";
import { factsOf } from "./facts.ts";

interface SceneOptions {
  preset?: string;
  /** A folder for this scene alone, in place of the stage's workspace. */
  workspace?: string;
}

export class Scene extends RequestLog {
  readonly dsh;
  readonly session;
  /** A member's request finds its scene by this text. Without it, it goes to the newest scene. */
  readonly goal = `Look into case ${crypto.randomUUID()}.`;
  readonly #script;
  readonly #next: (Line | Script)[] = [];

  constructor(dsh: Dsh, session: string, script: Script) {
    super();
    this.dsh = dsh;
    this.session = session;
    this.#script = script;
  }

  reply(request: ModelRequest) {
    this.requests.push(request);
    const line = (request.who === "root" && this.#next.shift()) || this.#script;
    return typeof line === "function" ? line(request) : line;
  }

  /** Lines up the root's next replies, ahead of the script's. */
  next(...lines: (Line | Script)[]) {
    this.#next.push(...lines);
  }

  get facts() {
    return factsOf(this.dsh);
  }

  /** The root's latest request. */
  get last() {
    return this.roots.at(-1)!;
  }

  /** Types a command and gives its answer. A refusal fails the test. */
  async command(line: string, session = this.session) {
    const { kind, text = "" } = await this.dsh.command(session, line);
    if (kind === "error") throw new Error(`${line} was refused: ${text}`);
    return text;
  }

  begin() {
    return this.command(`/ultra ${this.goal}`);
  }

  /** `/ultra <goal>`, up to the end of the root's turn. */
  ultra() {
    return this.#turn(() => this.begin(), this.session);
  }

  /** A message, up to the end of the root's turn. */
  say(text = this.goal, session = this.session) {
    return this.#turn(() => this.dsh.prompt(session, text), session);
  }

  /** Each member's state by its short name, as the page is told. */
  async states(session = this.session) {
    const view = await this.dsh.view<RunView>(session, RUN_KEY);
    return Object.fromEntries((view?.members ?? []).map(({ name, state }) => [shortName(name), state]));
  }

  async reaches(expected: Record<string, string>) {
    let seen = {} as Record<string, string>;
    const matches = async () => {
      seen = await this.states();
      return Object.entries(expected).every(([name, state]) => seen[name] === state);
    };
    await until(JSON.stringify(expected), matches).catch((error: Error) => {
      throw new Error(`${error.message} Last seen: ${JSON.stringify(seen)}`);
    });
  }

  asked(...names: string[]) {
    return until(`requests from ${names.join()}`, () => names.every((name) => this.of(name).length > 0));
  }

  idle(session = this.session) {
    return until("the root to be idle", async () => !(await this.dsh.isRunning(session)));
  }

  async #turn(send: () => Promise<unknown>, session: string) {
    const before = this.roots.length;
    await send();
    await until("a request from the root", () => this.roots.length > before);
    await this.idle(session);
    return this.last;
  }
}

type StageOptions = Omit<DshOptions, "model"> & { model?: ModelOptions };

export async function openStage(options: StageOptions = {}) {
  const scenes: Scene[] = [];
  const model = await startModel((request) => {
    const own = scenes.find(({ session }) => session === request.sessionId);
    return (own ?? scenes.find(({ goal }) => request.wire.includes(goal)) ?? scenes.at(-1)!).reply(request);
  }, options.model);
  const config = options.plugin === false ? undefined : { language: "en", ...options.config };
  const dsh = await Dsh.create({ ...options, model, config });
  await dsh.start();
  return {
    dsh,
    model,
    async scene(script = play(), { preset, workspace }: SceneOptions = {}) {
      const scene = new Scene(dsh, await dsh.newSession({ agentPreset: preset, workspace }), script);
      scenes.push(scene);
      return scene;
    },
    async [Symbol.asyncDispose]() {
      await dsh[Symbol.asyncDispose]();
      await model[Symbol.asyncDispose]();
    },
  };
}

/** A stage for all tests of the enclosing file or suite. Returns the way to start a scene on it. */
export function sharedStage(options?: StageOptions) {
  let stage: Awaited<ReturnType<typeof openStage>> | undefined;
  beforeAll(async () => {
    stage = await openStage(options);
  });
  afterAll(() => stage?.[Symbol.asyncDispose]());
  return (script?: Script, sceneOptions?: SceneOptions) => stage!.scene(script, sceneOptions);
}
