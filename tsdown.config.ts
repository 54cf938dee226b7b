import { readFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { defineConfig, type Rolldown } from "tsdown";

const GENERATED = "// Generated from src/ by `npm run build`. Do not edit.";
const shared = { outDir: "lib", clean: false, dts: false, logLevel: "warn" } as const;

/** Imports a style sheet as its text. The id gets another ending, because tsdown refuses one that ends in `.css`. */
const styleSheetsAsText: Rolldown.Plugin = {
  name: "style-sheets-as-text",
  resolveId: {
    filter: { id: /\.css$/ },
    handler: (source, importer = "") => `${resolve(dirname(importer), source)}.txt`,
  },
  load: { filter: { id: /\.css\.txt$/ }, handler: (id) => readFile(id.slice(0, -".txt".length), "utf8") },
};

/** The plugin and its worker threads. Each is built alone, so that no shared chunk with a changing name appears. */
const HOST_ENTRIES = {
  index: "src/host/index.ts",
  "sandbox/script-worker": "src/host/workflow/sandbox/script-worker.ts",
  "fingerprint-worker": "src/host/workflow/fingerprint-worker.ts",
};

export default defineConfig([
  ...Object.entries(HOST_ENTRIES).map(([name, source]) => ({
    ...shared,
    name,
    entry: { [name]: source },
    target: "node22",
    fixedExtension: false,
    banner: GENERATED,
    deps: { onlyBundle: [] },
  })),
  {
    ...shared,
    name: "client",
    entry: { client: "src/client/index.ts" },
    format: "cjs",
    target: "es2022",
    inputOptions: { platform: "browser" },
    plugins: [styleSheetsAsText],
    checks: { legacyCjs: false },
    deps: { neverBundle: [/^react/, /^@deepseek-ai\/dsh-client-/], onlyBundle: [] },
    outputOptions: {
      entryFileNames: "client.js",
      // A factory that throws would replace DSH's whole page with an error.
      banner: `${GENERATED}\nwindow.__ModuleLoader__.load({ id: "dsh-ultracode", factory(require) { try {\nconst exports = {};`,
      footer: `return exports;\n} catch (error) {\nconsole.error("dsh-ultracode: left out the browser part.", error);\nreturn { apply() {} };\n} } });`,
    },
  },
]);
