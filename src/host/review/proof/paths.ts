/** Takes the paths of our copies out of a command and its output, since each run has a copy at another path. */
import { basename, posix, relative, resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { escapeRegExp } from "../../text/format.ts";
import type { Snapshot } from "../../workflow/sandbox/messages.ts";

const CD = String.raw`(?<![\w-])cd\s+["']?([^\s"';&|]+)`;

/** Matches the folder as a native path, with forward slashes, or in a `file:` URL. */
function spellings(folder: string): string {
  const forms = [folder, folder.replaceAll(sep, "/"), encodeURI(folder), folder.replaceAll(" ", "\\ ")];
  return `(?:${[...new Set(forms)].map(escapeRegExp).join("|")})`;
}

export class CopyPaths {
  /** The top of any copy, and the slash after it. */
  readonly #top: string;
  readonly #checkout: string;
  /** From the top to the workspace. */
  readonly #inner: string;

  constructor({ top, cwd }: Snapshot, workspace: string) {
    const root = resolve(top, "../../..");
    const roots = `(?:${escapeRegExp(pathToFileURL(root).href)}|${spellings(root)})`;
    this.#top = String.raw`${roots}[\\/][\w-]+[\\/]\w+[\\/]${spellings(basename(top))}`;
    this.#inner = relative(top, cwd).replaceAll(sep, "/");
    this.#checkout = spellings(resolve(workspace, relative(cwd, top)));
  }

  /** Each path is made relative to the workspace. */
  inOutput(text: string): string {
    return text.replaceAll(this.#paths(this.#top), (_, rest: string = "") => this.#from(this.#inner, rest));
  }

  /**
   * Each path is made relative to where the command is by then. So is one in the checkout, whose code may not be the
   * reviewed code, if `isInCopy` says that a copy has it.
   */
  inCommand(command: string, isInCopy: (pathFromTop: string) => boolean): string {
    const paths = this.#paths(`(?:${this.#top}|(${this.#checkout}))`);
    let [done, folder] = ["", this.#inner];
    for (const step of command.split(/(?<=&&|;|\n)/)) {
      const own = step.replaceAll(paths, (path, checkout: string | undefined, rest: string = "") => {
        if (checkout && !isInCopy(rest)) return path;
        return this.#from(folder, rest).replace(/^(?!\.\.?(?:\/|$))/, "./");
      });
      const target = new RegExp(CD).exec(own)?.[1];
      if (target) folder = posix.join(folder, target);
      done += own;
    }
    return done;
  }

  #paths(top: string): RegExp {
    return new RegExp(String.raw`(?<![\w.-])${top}(?![\w.-])([\\/][^\s"'():;&|]*)?`, "g");
  }

  #from(folder: string, rest: string): string {
    return posix.relative(posix.join("/", folder), posix.join("/", rest.replace(/^\\/, "/"))) || ".";
  }
}
