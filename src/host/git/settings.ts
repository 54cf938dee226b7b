/** Carries over the few settings of a checkout that its copy needs. None of them names a program. */
import { appendFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { decodeName, gitOrNothing, type Repository, splitNames } from "./git.ts";

/** How Git reads the files, who commits, and where a partial clone gets the objects that it lacks. */
const WANTED = String.raw`^(core\.(autocrlf|eol|filemode|symlinks|excludesfile)|user\.(name|email)|remote\..*\.(url|promisor|partialclonefilter))$`;
export const EXCLUDES_FILE = "core.excludesfile";

export type Settings = ReadonlyMap<string, string>;

/** The values that hold in the checkout, whichever file gives them. */
export async function readSettings(top: string): Promise<Settings> {
  const output = await gitOrNothing(top, ["config", "--null", "--get-regexp", WANTED]);
  const found = new Map(
    (output ? splitNames(output) : []).map((setting) => {
      const [key = "", value = "true"] = decodeName(setting).split("\n");
      return [key, value];
    }),
  );
  const settings = new Map([["core.longpaths", "true"]]);
  for (const [key, value] of found) {
    const remote = /^(remote\..*)\.\w+$/.exec(key)?.[1];
    if (remote && found.get(`${remote}.promisor`) !== "true") continue;
    const isRelativePath = key === EXCLUDES_FILE ? /^[^~%]/.test(value) : remote && value.startsWith(".");
    settings.set(key, isRelativePath ? resolve(top, value) : value);
    if (remote) settings.set(`${remote}.pushurl`, "a-copy-cannot-push");
  }
  return settings;
}

/** Appends to the file, since `git config` would take one process for each setting. */
export function writeSettings({ gitDir }: Repository, settings: Iterable<[string, string]>): Promise<void> {
  const quoted = (text: string): string => `"${text.replaceAll(/["\\]/g, "\\$&")}"`;
  const lines = Array.from(settings, ([key, value]) => {
    const [, section, subsection, name] = /^(\w+)\.(?:(.*)\.)?(\w+)$/.exec(key)!;
    return `[${section}${subsection ? ` ${quoted(subsection)}` : ""}]\n\t${name} = ${quoted(value)}\n`;
  });
  return appendFile(join(gitDir, "config"), lines.join(""));
}
