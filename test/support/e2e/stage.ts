/** One `dsh web` and one scripted model, shared by tests that each play a scene in a session of their own. */
import { afterAll, beforeAll } from "vitest";
import { nameOf, resultOf } from "../../../scripts/support/cast.ts";
import { Dsh, type DshOptions } from "../../../scripts/support/dsh.ts";
import {
  type ModelOptions,
  type ModelRequest,
  type Reply,
  startModel,
} from "../../../scripts/support/model.ts";
import { until } from "../../../scripts/support/until.ts";
import { RUN_KEY, type RunView, shortName } from "../../../src/host/protocol.ts";

const ANSWER = "The combined answer.";

interface Parts {
  /** The root's replies, in order. After them it answers. */
  root?: (Reply | ((request: ModelRequest) => Reply | Promise<Reply>))[];
  /** A member's reply. `step` counts its requests under that name. With nothing returned, it gives its result. */
  member?: (
    name: string,
    step: number,
    request: ModelRequest,
  ) => Reply | undefined | Promise<Reply | undefined>;
  preset?: string;
  /** A folder for this scene alone, in place of the stage's workspace. */
  workspace?: string;
}

export class Scene {
  readonly dsh;
  readonly session;
  /** Every agent of the scene is told the goal, which is how a request finds its scene. */
  readonly goal;
  readonly roots: ModelRequest[] = [];
  readonly members: ModelRequest[] = [];
  readonly #root;
  readonly #member;

  constructor(dsh: Dsh, session: string, { root = [], member }: Parts) {
    this.dsh = dsh;
    this.session = session;
    this.goal = `Look into case ${crypto.randomUUID()}.`;
    this.#root = [...root];
    this.#member = member;
  }

  async reply(request: ModelRequest): Promise<Reply> {
    const name = nameOf(request);
    if (name === undefined) {
      this.roots.push(request);
      const next = this.#root.shift() ?? { text: ANSWER };
      return typeof next === "function" ? next(request) : next;
    }
    const step = this.of(name).length;
    this.members.push(request);
    return (await this.#member?.(name, step, request)) ?? { text: resultOf(name) };
  }

  /** Lines up further replies for the root. */
  next(...replies: NonNullable<Parts["root"]>) {
    this.#root.push(...replies);
  }

  of(name: string) {
    return this.members.filter((request) => nameOf(request) === name);
  }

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

type StageOptions = Partial<DshOptions> & ModelOptions;

export async function openStage(options: StageOptions = {}) {
  const scenes: Scene[] = [];
  const model = await startModel((request) => {
    const scene = scenes.find(
      ({ session, goal }) => session === request.sessionId || request.wire.includes(goal),
    );
    if (!scene) throw new Error(`No scene has this request: ${JSON.stringify(request.messages)}`);
    return scene.reply(request);
  }, options);
  const config = options.plugin === false ? undefined : { language: "en", ...options.config };
  const dsh = await Dsh.create({ model, ...options, config });
  await dsh.start();
  return {
    dsh,
    model,
    async scene(parts: Parts = {}) {
      const scene = new Scene(
        dsh,
        await dsh.newSession({ agentPreset: parts.preset, workspace: parts.workspace }),
        parts,
      );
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
  return (parts?: Parts) => stage!.scene(parts);
}
