/** A throw-away headless DSH, as every part of the evaluation starts it. */
import { readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Dsh, type DshOptions, type Exit } from "../support/dsh.ts";

export const disabled = (...ids: string[]): object[] => ids.map((id) => ({ id, disabled: true }));

/** DSH gets a made-up key. It is outside the temporary folder, where DSH's sandbox confines nothing. */
export function headlessDsh(url: string, options: Pick<DshOptions, "plugin"> = {}): Promise<Dsh> {
  const env = {
    DSH_PERMISSION_MODE: "workspace-write",
    // npm must not hand an agent a later release, from the registry or from the person's cache.
    npm_config_offline: "true",
    npm_config_cache: join(tmpdir(), "dsh-ultracode-empty-npm-cache"),
  };
  return Dsh.create({ model: { url }, profile: "headless", outsideTemp: true, env, ...options });
}

interface Report<T> {
  /** The settings whose limits the run reached. */
  readonly limits?: readonly string[];
  readonly workflows: readonly { readonly value: T | null }[];
}

/** The plugin's `report.json`, if there was a run. The receipt has the way to it. */
export function reportOf<T>({ stderr }: Exit): Report<T> | undefined {
  const folder = /^Report: (.*)report\.md$/m.exec(stderr)?.[1];
  return folder === undefined ? undefined : JSON.parse(readFileSync(`${folder}report.json`, "utf8"));
}

/** What the run's workflow returned. */
export function valueOf<T>(exit: Exit): T {
  const value = reportOf<T>(exit)?.workflows.at(-1)?.value;
  if (!value) throw new Error(`DSH ended with code ${exit.code} and no result:\n${exit.stderr}`);
  return value;
}
