/** The patches that a fix works with. Each is named by its content, so equal patches have one path, also in a resume. */
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { mergePatches } from "../git/apply.ts";
import { unlessMissing } from "../git/checkout.ts";
import {
  fileOf,
  keepFiles,
  type PatchedFile,
  readPatch,
  removePatch,
  sectionsOf,
  type StoredPatch,
  writePatch,
} from "../git/stored-patch.ts";
import { digestOf } from "../review/digest.ts";
import { isTest } from "../review/parts.ts";
import { patchOf } from "../review/proof/files.ts";
import type { NewFile } from "../review/proof/stored.ts";

/** The path of a patch. One that changes nothing has none. */
export type Patch = string | undefined;

interface Merge {
  readonly patch: Patch;
  readonly fits: boolean;
}

const RUNNER_SETTINGS = /(?:^|\/)(?:conftest\.py|pytest\.ini|\.mocharc\.\w+|(?:jest|vitest)\.config\.\w+)$/;
const TEST_SCRIPT = /^-.*"test[^"]*"\s*:/m;
const EMPTY: StoredPatch = { raw: Buffer.alloc(0) };

export class Patches {
  readonly #folder: string;
  readonly #top: string;
  readonly #prefix: string;
  /** By the patches that were merged. A merge takes over a dozen Git processes, and the judge repeats some. */
  readonly #merges = new Map<string, Merge>();

  /** `top` is that of the snapshot, and `prefix` the way from there to the workspace. */
  constructor(folder: string, top: string, prefix: string) {
    this.#folder = folder;
    this.#top = top;
    this.#prefix = prefix;
  }

  adding(files: readonly NewFile[]): Promise<Patch> {
    return this.#store({ raw: patchOf(files) });
  }

  async without(patch: Patch, paths: readonly string[]): Promise<Patch> {
    if (patch === undefined) return undefined;
    return this.#made((target) => keepFiles(patch, target, ({ path }) => !paths.includes(path)));
  }

  /** Merges three-way, in this order. A patch that does not fit is left out. */
  async merge(...given: Patch[]): Promise<Merge> {
    const patches = given.filter((patch) => patch !== undefined);
    const known = this.#merges.get(patches.join("\0"));
    if (known) return known;
    let fits = true;
    const patch = await this.#made(async (target) => {
      const results = await mergePatches(this.#top, patches, target);
      fits = results.every(({ result }) => result === "applied" || result === "present");
    });
    if (fits) this.#merges.set(patches.join("\0"), { patch, fits });
    return { patch, fits };
  }

  async textOf(patch: Patch): Promise<string> {
    return patch === undefined ? "" : (await readPatch(patch)).raw.toString();
  }

  /** How many lines it adds and removes. Their length decides between equal numbers. */
  async sizeOf(patch: Patch): Promise<number> {
    const text = await this.textOf(patch);
    return (text.match(/^(?!\+\+\+ |--- )[+-]/gm)?.length ?? 0) + text.length / (text.length + 1);
  }

  /** Its files that are tests, or that say how tests are run. */
  async testsIn(patch: Patch): Promise<PatchedFile[]> {
    if (patch === undefined) return [];
    const sections = await sectionsOf((await readPatch(patch)).raw);
    return sections.flatMap((section) => {
      const file = fileOf(section);
      const isScript = file.path.endsWith("package.json") && TEST_SCRIPT.test(section.text);
      return isTest(this.fromWorkspace(file.path)) || RUNNER_SETTINGS.test(file.path) || isScript ? file : [];
    });
  }

  fromWorkspace(path: string): string {
    return path.startsWith(this.#prefix) ? path.slice(this.#prefix.length) : path;
  }

  async #made(write: (target: string) => Promise<unknown>): Promise<Patch> {
    const target = join(this.#folder, `${randomUUID()}.tmp`);
    try {
      await write(target);
      return await this.#store((await readPatch(target).catch(unlessMissing)) ?? EMPTY);
    } finally {
      await removePatch(target);
    }
  }

  async #store(patch: StoredPatch): Promise<Patch> {
    if (patch.raw.length === 0) return undefined;
    const path = join(this.#folder, `${digestOf(patch.raw.toString("latin1"))}.patch`);
    await writePatch(path, patch);
    return path;
  }
}
