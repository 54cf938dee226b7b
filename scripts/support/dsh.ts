/** A real `dsh`, in a home and a workspace of its own. */
import { once } from "node:events";
import { rmSync } from "node:fs";
import { cp, mkdir, mkdtemp, realpath, rename, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { execa, type ResultPromise } from "execa";
import { WebApi } from "./api.ts";
import { dshBin, lastingFolder, versionOf } from "./hosts.ts";
import { digest, IS_WINDOWS, prepareOnce, ROOT, run } from "./install.ts";
import { until } from "./until.ts";

/** This working tree, as `dsh plugin add` takes it. */
const THIS_PLUGIN = `link:${ROOT}`;
const WHEEL_PRELOAD = join(import.meta.dirname, "wheel-preload.cjs");

const SPAWNING = {
  buffer: false,
  reject: false,
  forceKillAfterDelay: false,
  // On Windows a dsh from npm runs under cmd.exe, which passes no signal on. It shares our console, for Ctrl-C.
  killDescendants: IS_WINDOWS,
  windowsHide: false,
} as const;

type DshProcess = ResultPromise<typeof SPAWNING>;

export interface DshOptions {
  /** The provider to talk to. `"real"` keeps the address and key that the environment gives. */
  readonly model: { readonly url: string } | "real";
  readonly profile?: "web" | "headless";
  /** What `dsh plugin add` installs: this working tree unless given, and nothing if `false`. */
  readonly plugin?: string | false;
  /** The plugin's settings. */
  readonly config?: object;
  /** Further rows for the profile's cordis.patch.yml. */
  readonly patch?: readonly object[];
  /** How many agents DSH keeps alive for one root. It is 8 unless given, and DSH 0.1.0 has no such limit. */
  readonly pool?: number;
  /** A CommonJS file that the `dsh` process loads first. */
  readonly preload?: string;
  readonly env?: NodeJS.ProcessEnv;
  /** Holds `home` and `workspace`, and is kept. Without it, a temporary folder that disposal removes. */
  readonly dir?: string;
  /** DSH's sandbox leaves the temporary folder writable, so a test of confinement needs a home elsewhere. */
  readonly outsideTemp?: boolean;
  readonly bin?: string;
}

export interface Exit {
  readonly code: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

async function throwAwayFolder({ outsideTemp }: DshOptions): Promise<string> {
  const parent = outsideTemp ? await lastingFolder() : tmpdir();
  return realpath(await mkdtemp(join(parent, "dsh-ultracode-")));
}

export class Dsh extends WebApi implements AsyncDisposable {
  readonly home: string;
  readonly workspace: string;
  /** What `dsh --version` prints. */
  readonly version: string;
  /** All that `dsh web` has printed since its last start. */
  log = "";
  readonly #bin: string;
  readonly #dir: string;
  readonly #options: DshOptions;
  #process: DshProcess | undefined;

  private constructor(bin: string, version: string, dir: string, options: DshOptions) {
    super();
    this.version = version;
    this.#bin = bin;
    this.#dir = dir;
    this.#options = options;
    this.home = join(dir, "home");
    this.workspace = join(dir, "workspace");
  }

  /** Sets up the home. Follow it with `start` or `headless`. */
  static async create(options: DshOptions): Promise<Dsh> {
    const bin = options.bin ?? (await dshBin());
    const version = await versionOf(bin);
    const dsh = new Dsh(bin, version, options.dir ?? (await throwAwayFolder(options)), options);
    try {
      await mkdir(dsh.workspace, { recursive: true });
      await dsh.#install();
      if (options.config || options.patch || options.pool) await dsh.configure(options.config, options.patch);
      return dsh;
    } catch (error) {
      await dsh[Symbol.asyncDispose]();
      throw error;
    }
  }

  /** Whether this is a DSH from before 0.2, for the few facts in which the hosts differ. */
  get isOld(): boolean {
    return this.version.startsWith("0.1.");
  }

  get profileDir(): string {
    return join(this.home, "profiles", this.#profile);
  }

  /** Of the `dsh` that was started last. */
  get pid(): number | undefined {
    return this.#process?.pid;
  }

  get running(): boolean {
    const child = this.#process?.nodeChildProcess;
    return child?.exitCode === null && child.signalCode === null;
  }

  /** Runs `dsh` with these arguments to its end. */
  cli(...args: string[]): Promise<string> {
    return run(this.#bin, args, { cwd: this.workspace, env: this.#env });
  }

  plugin(action: "add" | "remove", spec: string): Promise<string> {
    return this.cli("plugin", "--profile", this.#profile, action, spec);
  }

  /** Replaces the profile's patch. JSON is YAML. */
  async configure(config?: object, patch: readonly object[] = []): Promise<void> {
    const { pool } = this.#options;
    const rows = [
      ...(config ? [{ id: "ultracode", config }] : []),
      ...(pool && !this.isOld ? [{ id: "subagent", config: { maxActiveSubagents: pool } }] : []),
      ...patch,
    ];
    // A running DSH watches this file, and misses the content if it first sees the file empty.
    const path = join(this.profileDir, "cordis.patch.yml");
    await writeFile(`${path}.new`, JSON.stringify(rows, null, 2));
    await rename(`${path}.new`, path);
  }

  /** Starts `dsh web` on a free port, and rejects with its output if it exits instead. */
  async start(): Promise<this> {
    const child = this.#spawn("web", "--no-open", "--port", "0");
    let closed = false;
    this.log = "";
    child.nodeChildProcess.once("close", () => (closed = true));
    for (const output of [child.stdout, child.stderr]) {
      output.setEncoding("utf8").on("data", (chunk: string) => (this.log += chunk));
    }
    const link = await until("dsh web to listen", () => {
      if (closed) throw new Error(`dsh web exited:\n${this.log}`);
      return /(http:\/\/127\.0\.0\.1:\d+\S*)\s/.exec(this.log)?.[1];
    });
    await this.connect(link);
    return this;
  }

  async exited(): Promise<undefined> {
    if (this.#process && this.running) await once(this.#process.nodeChildProcess, "exit");
  }

  async stop(signal: NodeJS.Signals = "SIGTERM"): Promise<void> {
    this.#process?.kill(signal);
    await this.exited();
  }

  async restart(signal?: NodeJS.Signals): Promise<void> {
    await this.stop(signal);
    await this.start();
  }

  async headless(task: string, ...options: string[]): Promise<Exit> {
    const child = this.#spawn("--profile", this.#profile, ...options, task);
    child.stdin.end();
    const [stdout, stderr, { exitCode }] = await Promise.all([text(child.stdout), text(child.stderr), child]);
    return { code: exitCode ?? null, stdout, stderr };
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.stop("SIGKILL");
    if (this.#options.dir === undefined) await rm(this.#dir, { recursive: true, force: true, maxRetries: 3 });
  }

  get #profile(): string {
    return this.#options.profile ?? "web";
  }

  get #env(): NodeJS.ProcessEnv {
    const { model, env, preload } = this.#options;
    const preloads = [this.version === "0.2.1-rc.2" && WHEEL_PRELOAD, preload];
    const required = preloads.flatMap((path) => (path ? `--require ${JSON.stringify(path)}` : []));
    const scripted = model !== "real" && {
      DEEPSEEK_BASE_URL: model.url,
      DEEPSEEK_API_KEY: "sk-scripted-model-key",
      DSH_TELEMETRY_MODE: "DISABLED",
      // Keeps the person's own skills out of the requests.
      DSH_AGENTS_HOME: join(this.home, "agents"),
    };
    return {
      ...process.env,
      NODE_COMPILE_CACHE: join(ROOT, ".cache", "compiled"),
      DSH_HOME: this.home,
      // A hard link from another home would touch the installed files, and DSH would reload the plugin.
      pnpm_config_package_import_method: "copy",
      ...(required.length > 0 && { NODE_OPTIONS: required.join(" ") }),
      ...scripted,
      ...env,
    };
  }

  #spawn(...args: string[]): DshProcess {
    const child = execa(this.#bin, args, { ...SPAWNING, cwd: this.workspace, env: this.#env });
    const kill = (): void => {
      child.kill("SIGKILL");
      if (this.#options.dir === undefined) rmSync(this.#dir, { recursive: true, force: true, maxRetries: 3 });
    };
    process.once("exit", kill);
    child.nodeChildProcess.once("exit", () => process.off("exit", kill));
    this.#process = child;
    return child;
  }

  async #install(): Promise<void> {
    const { plugin = THIS_PLUGIN, dir } = this.#options;
    if (plugin === false) await this.cli("--profile", this.#profile, "--dump-config");
    // The copy would hold a symbolic link, which takes a privilege on Windows.
    else if (plugin === THIS_PLUGIN && dir === undefined && !IS_WINDOWS) await this.#copyProfile();
    else await this.plugin("add", plugin);
  }

  /** A profile that only links to this tree is always the same, and a copy saves a run of pnpm. */
  async #copyProfile(): Promise<void> {
    const key = digest([await realpath(this.#bin), ROOT, this.#profile, this.version].join());
    const template = join(ROOT, ".cache", "profiles", key);
    await prepareOnce(`${template}.ready`, async () => {
      await this.plugin("add", THIS_PLUGIN);
      await rm(template, { recursive: true, force: true });
      await cp(this.profileDir, template, { recursive: true });
      await rm(this.profileDir, { recursive: true });
    });
    await cp(template, this.profileDir, { recursive: true });
  }
}
