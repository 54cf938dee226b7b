/** A repository with the means to copy it. */
import * as fs from "node:fs";
import { join } from "node:path";
import { afterAll } from "vitest";
import { lastingFolder } from "../../scripts/support/hosts.ts";
import { commitFiles } from "../../scripts/support/repository.ts";
import { Copies } from "../../src/host/git/copies.ts";

// Copies are refused in the temporary folder, and this project's own repository must not lie above them.
const base = fs.realpathSync(fs.mkdtempSync(join(await lastingFolder(), "copies-")));
afterAll(() => fs.rmSync(base, { recursive: true, force: true }));

export const read = (...path) => fs.readFileSync(join(...path), "utf8");
const noSandbox = () => Promise.reject(new Error("no sandbox"));

export function project(files = { "a.txt": "one\n" }, confine = noSandbox) {
  const dir = fs.mkdtempSync(join(base, "case-"));
  const [top, root] = [join(dir, "my project"), join(dir, "copies")];
  fs.mkdirSync(top);
  if (files) commitFiles(top, files);
  const copies = new Copies(confine);
  const patch = (name = "a") => join(dir, "run", `${name}.patch`);
  const request = (key = "a") => ({ root, key, workspace: top, patchFile: patch(key) });
  const open = (key = "a", more = {}) => {
    const whole = { ...request(key), signal: new AbortController().signal, ...more };
    return copies.open({ locate: async () => whole, ...whole });
  };
  return { dir, top, root, copies, patch, request, open, left: () => fs.readdirSync(root) };
}
