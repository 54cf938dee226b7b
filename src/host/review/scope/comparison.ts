/** Decides which two states of the code a review compares, or says what must be fetched first. */
import {
  commitOf,
  commitsOf,
  distance,
  firstParentOf,
  isShallow,
  mergeBaseOf,
  remotesOf,
} from "../../git/history.ts";
import type { ScopeStrings } from "../../text/scope.ts";
import type { Change } from "../change.ts";
import { Refusal } from "../refusal.ts";
import type { ScopeRequest } from "../request.ts";

/** Where each CI service names the branch that a pull request is to be merged into. */
const TARGET_VARIABLES = [
  "GITHUB_BASE_REF",
  "CI_MERGE_REQUEST_TARGET_BRANCH_NAME",
  "CI_EXTERNAL_PULL_REQUEST_TARGET_BRANCH_NAME",
  "BITBUCKET_PR_DESTINATION_BRANCH",
  "SYSTEM_PULLREQUEST_TARGETBRANCH",
  "BUILDKITE_PULL_REQUEST_BASE_BRANCH",
  "CHANGE_TARGET",
];

/** With no base, every file is new. With no head, there is no commit yet. */
export type Comparison = Pick<Change, "base" | "head">;
type Base = NonNullable<Change["base"]>;

/** A command for the person to paste, in which every argument stays text. */
export const commandLine = (...words: string[]): string =>
  words.map((word) => (/^[\w+:/.@=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(" ");

class Bases {
  readonly #top: string;
  readonly #remotes: readonly string[];
  readonly #remote: string;

  constructor(top: string, remotes: readonly string[]) {
    this.#top = top;
    this.#remote = remotes.includes("origin") ? "origin" : (remotes[0] ?? "origin");
    this.#remotes = remotes;
  }

  /** The remote and the refspec that bring `ref` to where `#find` looks for it. */
  #source(ref: string): string[] {
    const name = ref.replace(/^refs\/(?:heads|remotes|tags)\/|(?:[~^]|@\{).*$/g, "");
    if (/^(?:[\da-f]{40}|[\da-f]{64})$/.test(name)) return [this.#remote, name];
    // A remote cannot be asked for a short id, so all of its branches are fetched.
    if (/^[\da-f]{7,}$/.test(name)) return [this.#remote, `+refs/heads/*:refs/remotes/${this.#remote}/*`];
    if (/^(?:HEAD|@|)$/.test(name)) return [this.#remote];
    if (ref.startsWith("refs/") && !ref.startsWith("refs/remotes/")) {
      const full = ref.replace(/[~^].*/, "");
      return [this.#remote, `${full}:${full}`];
    }
    const remote = this.#remotes.find((each) => name.startsWith(`${each}/`));
    const branch = remote === undefined ? name : name.slice(remote.length + 1);
    return [remote ?? this.#remote, `+${branch}:refs/remotes/${remote ?? this.#remote}/${branch}`];
  }

  async #toFetch(cause: (say: ScopeStrings) => string, ref = "HEAD"): Promise<Refusal> {
    const depth = (await isShallow(this.#top)) ? ["--unshallow"] : [];
    const command = commandLine("git", "fetch", ...depth, ...this.#source(ref));
    const hasRemote = this.#remotes.length > 0;
    return new Refusal((say) => [
      cause(say),
      !hasRemote && say.noRemote,
      say.fetchWith(command),
      say.otherScopes,
    ]);
  }

  /** A CI checkout often has `origin/main` and no `main`. */
  async #find(ref: string, names = [ref, `${this.#remote}/${ref}`]): Promise<Base> {
    for (const name of names) {
      const commit = await commitOf(this.#top, name);
      if (commit) return { name, commit };
    }
    throw await this.#toFetch((say) => say.noRef(ref), ref);
  }

  async #lost(name: string): Promise<Refusal> {
    if (await isShallow(this.#top)) return this.#toFetch((say) => say.lostInShallow(name));
    return new Refusal((say) => [say.unrelated(name), say.otherScopes]);
  }

  async named(ref: string, head: string | undefined, names?: string[]): Promise<Base> {
    const { name, commit: tip } = await this.#find(ref, names);
    const commit = head && (await mergeBaseOf(this.#top, tip, head));
    if (!commit) throw await this.#lost(name);
    return { name, commit };
  }

  async byDefault(head: string): Promise<Base> {
    const target = TARGET_VARIABLES.map((name) => process.env[name]?.trim())
      .find(Boolean)
      ?.replace(/^refs\/heads\//, "");
    if (target) return this.named(target, head, [`${this.#remote}/${target}`, target]);

    const places = [...new Set([this.#remote, ...this.#remotes])].map((remote) => `${remote}/`);
    const usual = [...places, ""].flatMap((place) => [`${place}main`, `${place}master`]);
    const names = [...usual, `${this.#remote}/HEAD`];
    const tips = await commitsOf(this.#top, names);
    if (!tips.some(Boolean)) throw await this.#toFetch((say) => say.noDefaultBase, `${this.#remote}/HEAD`);
    let latest: Base | undefined;
    let lost: string | undefined;
    const behind = (commit: string): Promise<number> => distance(this.#top, commit, head);
    // Of those with the same merge base, the first is named.
    for (const tip of new Set(tips.filter((each) => each !== undefined))) {
      const name = names[tips.indexOf(tip)]!;
      const commit = await mergeBaseOf(this.#top, tip, head);
      if (commit === undefined) lost ??= name;
      else if (
        !latest ||
        (commit !== latest.commit && (await behind(commit)) < (await behind(latest.commit)))
      )
        latest = { name, commit };
    }
    // In a shallow clone, the merge base that is lost may be the latest.
    if (!latest || (lost && latest.commit !== head && (await isShallow(this.#top))))
      throw await this.#lost(lost!);
    return latest;
  }

  /** A range is read from the merge base of its ends, and a merge from its first parent. */
  async ofCommit(rev: string): Promise<Comparison> {
    const [, from, to = rev] = /^(.*?)\.{2,3}(.*)$/s.exec(rev) ?? [];
    const { name, commit: head } = await this.#find(to || "HEAD");
    if (from !== undefined) return { head, base: await this.named(from || "HEAD", head) };
    const parent = await firstParentOf(this.#top, head);
    if (parent === undefined) return { head };
    if (!(await commitOf(this.#top, parent))) throw await this.#toFetch((say) => say.lostParent(name));
    return { head, base: { name: `${name}^`, commit: parent } };
  }
}

/** `head` is the commit that is checked out. */
export async function comparisonOf(
  top: string,
  head: string | undefined,
  scope: ScopeRequest,
): Promise<Comparison> {
  const bases = new Bases(top, await remotesOf(top));
  if (scope.commit) return bases.ofCommit(scope.commit);
  if (scope.base) return { head, base: await bases.named(scope.base, head) };
  if (scope.all || head === undefined) return { head };
  return { head, base: scope.uncommitted ? { name: "HEAD", commit: head } : await bases.byDefault(head) };
}
