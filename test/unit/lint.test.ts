import { RuleTester } from "oxlint/plugins-dev";
import { describe, it } from "vitest";
import plugin from "../../scripts/lint-rules.ts";

RuleTester.describe = describe;
RuleTester.it = it;
const tester = new RuleTester({ languageOptions: { sourceType: "module", parserOptions: { lang: "ts" } } });
const inHost = (path, code) => ({ filename: `src/host/${path}`, code });
const refused = (one) => ({ ...(typeof one === "string" ? { code: one } : one), errors: 1 });

tester.run("imports follow the layers", plugin.rules.layers, {
  valid: [
    inHost("turn/a.ts", 'import { b } from "../agents/b.ts"; import "./c.ts"; import "node:fs";'),
    inHost("harness/internals/a.ts", 'import { b } from "../b.ts"; export * from "../../protocol.ts";'),
  ],
  invalid: [
    inHost("agents/a.ts", 'import type { B } from "../turn/b.ts";'),
    inHost("level/a.ts", 'export { b } from "../ultra/b.ts";'),
    inHost("log/a.ts", 'await import("../run/b.ts");'),
    inHost("run/a.ts", 'import "../../client/b.ts";'),
    inHost("utils/a.ts", "export {};"),
  ].map(refused),
});

tester.run("no value at module level is mutable", plugin.rules["no-module-state"], {
  valid: [
    'const NAMES: ReadonlySet<string> = new Set(["a"]); NAMES.has("a");',
    "const LIMITS = { a: 1 }; export function f() { let n = LIMITS.a; n += 1; return new Map().set(n, n); }",
  ],
  invalid: [
    "export let count = 0;",
    "const seen = new WeakSet();",
    "const state = { deep: { n: 0 } }; export const f = () => state.deep.n++;",
    "const list = []; export const f = () => list.push(1);",
    "export class A { static all = []; }",
  ].map(refused),
});
