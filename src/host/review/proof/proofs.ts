/** Runs reproductions, with no model. Each run has a fresh copy of the snapshot, with the reproduction's files laid over it. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Proof } from "../../protocol.ts";
import type { BuiltInScope, CommandNotRun, CommandOptions } from "../../workflow/sandbox/built-in.ts";
import type { Snapshot } from "../../workflow/sandbox/messages.ts";
import type { Change } from "../change.ts";
import { failureOf, filesNamedBy, type Flaw, flawOf } from "./failure.ts";
import { guessesFor, patchOf, textOf } from "./files.ts";
import { CopyPaths } from "./paths.ts";
import type { NewFile, Offer, Reproduction, StoredProof } from "./stored.ts";

/** The patch has each file whole. */
const MAX_SHOWN_CHARS = 20_000;
const MAX_SHOWN_FILES = 20;

/** It ends with a whole line, since half of a credential would not be recognised. */
const startOf = (text: string): string =>
  text.length > MAX_SHOWN_CHARS ? `${text.slice(0, text.lastIndexOf("\n", MAX_SHOWN_CHARS) + 1)}…` : text;

export type ProofRun =
  | { readonly result: "fails"; readonly output: string; readonly proof: StoredProof }
  | { readonly result: Flaw | "no expect"; readonly output: string }
  /** `output` says why. */
  | { readonly result: "not run"; readonly output: string; readonly type: CommandNotRun["type"] };

type Scope = Pick<BuiltInScope, "exec" | "whyNoCommand" | "workspace">;
type Code = Pick<CommandOptions, "patches" | "commit">;

export class Proofs {
  readonly #scope: Scope;
  readonly #snapshot: Snapshot | undefined;
  readonly #paths: CopyPaths | undefined;
  /** The patch in the run folder of each proof that has been shown. */
  readonly #patches = new WeakMap<readonly NewFile[], string | undefined>();

  constructor(scope: Scope, { snapshot }: Pick<Change, "snapshot">) {
    this.#scope = scope;
    this.#snapshot = snapshot;
    this.#paths = snapshot && new CopyPaths(snapshot, scope.workspace.folder);
  }

  /** Why nothing can be run now, in the person's words or as a code of `text/review.ts`. */
  whyNone(): string | undefined {
    return this.#scope.whyNoCommand() ?? (this.#snapshot ? undefined : "no copy");
  }

  /** The command with no path of an agent's copy in it. */
  portableCommand(command: string): string {
    const isInCopy = (path: string): boolean => existsSync(join(this.#snapshot!.top, path));
    return this.#paths?.inCommand(command, isInCopy) ?? command;
  }

  portable(offer: Offer): Offer {
    const expect = this.#paths?.inOutput(offer.expect) ?? offer.expect;
    return { ...offer, command: this.portableCommand(offer.command), expect };
  }

  /**
   * Runs an offer for the first time. Its proof has the fewest files with which it fails as it does with all of them,
   * since a missing helper could also make it fail.
   */
  async first(offer: Offer): Promise<ProofRun> {
    const { command, expect, files } = offer;
    if (expect === "") return { result: "no expect", output: "" };
    const { narrow, wide } = guessesFor(offer);
    let best = await this.#attempt({ command, expect, files });
    // Another claim's test may keep this one from running, as when the two are compiled together.
    if (best.result === "other failure" && wide.length < files.length)
      best = await this.#attempt({ command, expect, files: wide });
    if (best.result !== "fails") return best;
    const { proof } = best;
    for (const fewer of narrow.length < wide.length ? [narrow, wide] : [wide]) {
      const run = fewer.length < proof.files.length && (await this.run({ ...proof, files: fewer }));
      if (run && run.result === "fails") return run;
    }
    return best;
  }

  /** Runs a proof again, on the snapshot with `patches` or on a commit. It "fails" only in the way that it did before. */
  async run(proof: StoredProof, code: Code = {}): Promise<ProofRun> {
    const run = await this.#attempt(proof, code);
    const isOther = run.result === "fails" && run.proof.failure !== proof.failure;
    return isOther ? { result: "other failure", output: run.output } : run;
  }

  /** The proof as a return value has it. Its patch is written to this run's folder. */
  shown(id: string, { command, expect, output, files }: StoredProof): Proof {
    if (files.length === 0) return { command, expect, output };
    if (!this.#patches.has(files)) this.#patches.set(files, this.#keep(id, files));
    const patch = this.#patches.get(files);
    const shown = files.slice(0, MAX_SHOWN_FILES).map((file) => {
      const text = textOf(file);
      return { path: file.path, ...(text !== undefined && { text: startOf(text) }) };
    });
    const rest = files.slice(MAX_SHOWN_FILES).map(({ path }) => ({ path }));
    return { command, expect, output, ...(patch && { patch }), files: [...shown, ...rest] };
  }

  #keep(id: string, files: readonly NewFile[]): string | undefined {
    try {
      return this.#scope.workspace.keep(`proofs/${id}.patch`, patchOf(files));
    } catch {
      // The receipt says that the run folder cannot be written.
      return undefined;
    }
  }

  async #attempt({ command, expect, files }: Reproduction, code: Code = {}): Promise<ProofRun> {
    const [snapshot, paths] = [this.#snapshot, this.#paths];
    if (!snapshot || !paths) return { result: "not run", type: "refused", output: this.whyNone()! };
    const overlay = files.length > 0 ? patchOf(files) : undefined;
    const options = {
      ...code,
      ...(!code.commit && { snapshot }),
      overlay,
      lookFor: expect,
      watched: filesNamedBy(command),
    };
    const ran = await this.#scope.exec(command, options);
    if (ran.type !== "ran") return { result: "not run", type: ran.type, output: ran.reason };
    const output = paths.inOutput(ran.output);
    const exists = (name: string): boolean =>
      files.some(({ path }) => `/${path}`.endsWith(`/${name}`)) || existsSync(join(snapshot.cwd, name));
    const reproduction = { command, expect, files };
    const flaw = flawOf(reproduction, { ...ran, output }, exists);
    if (flaw) return { result: flaw, output };
    return {
      result: "fails",
      output,
      proof: { ...reproduction, output, failure: failureOf(reproduction, output) },
    };
  }
}
