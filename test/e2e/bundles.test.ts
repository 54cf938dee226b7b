import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { ROOT } from "../../scripts/support/install.ts";

const read = (file: string) => readFileSync(join(ROOT, "lib", file), "utf8");

/** Every module that the code loads by name. */
function loadedBy(code: string) {
  const pattern = /^(?:import|export)\b[^;"]*?(?:from )?"([^"]+)";$|\b(?:import|require)\("([^"]+)"\)/gm;
  return [
    ...new Set([...code.matchAll(pattern)].map(([, declared, called = ""]) => declared ?? called)),
  ].sort();
}

test("the host bundles import Node and their declared dependencies, and no part of the harness", () => {
  const code = ["index.js", "sandbox/script-worker.js", "fingerprint-worker.js"].map(read).join("\n");
  const packages = loadedBy(code)
    .filter((name) => !name.startsWith("node:"))
    .map((name) => name.replace(/\/dist\/.*/, ""));

  expect(new Set(packages)).toEqual(new Set(Object.keys(manifest.dependencies)));
  expect(packages.filter((name) => /dsh|cordis/.test(name))).toEqual([]);
});

test("the browser bundle requires only the React and the components that DSH's page provides", () => {
  expect(loadedBy(read("client.js"))).toEqual([
    "@deepseek-ai/dsh-client-ui-primitives",
    "react",
    "react-dom",
    "react/jsx-runtime",
  ]);
});

test("the browser bundle opens no connection of its own", () => {
  expect(read("client.js")).not.toMatch(/\b(fetch|XMLHttpRequest|WebSocket|EventSource)\b/);
});

describe.for(["index.js", "client.js"])("lib/%s", (file) => {
  test("is marked as generated", () => {
    expect(read(file)).toMatch(/^\/\/ Generated from src\/.*Do not edit\./);
  });

  test("holds only modules from src/", () => {
    // The bundler names each module that it inlines in a comment, its own helpers too.
    const modules = [...read(file).matchAll(/^\s*\/\/ (\S+\/\S+)$/gm)].map(([, path]) => path);

    expect(modules).toContain("src/host/protocol/names.ts");
    expect(modules.filter((path) => !path.startsWith("src/"))).toEqual([]);
  });

  test("holds no path of the machine that built it", () => {
    expect(read(file)).not.toContain(`${ROOT}/`);
    expect(read(file)).not.toMatch(/node_modules[/\\][\w.@]|file:\/\/\/|\/(home|Users|tmp)\/|[A-Z]:\\\\/);
  });
});
