/** The model of a run with no key. It is told the answers, and gives some of them wrongly on purpose. */
import { play, read, spawnAndWait, write } from "../support/cast.ts";
import { type Cast, reviewer } from "../support/reviewer.ts";
import type { Script } from "../support/script.ts";
import { type Case, hiddenTest } from "./cases.ts";
import { changedFiles, type Releases } from "./releases.ts";
import { FINDINGS_FILE, type Route } from "./routes.ts";
import type { Score } from "./score.ts";

/** With `misplaced` the finding, its test and its fix are all wrong. With `unproven` only the place is right. */
export const PARTS = ["right", "misplaced", "unproven"] as const;
type Part = (typeof PARTS)[number];

interface Answer {
  readonly finding: { file: string; line: number; quote: string; claim: string; severity: string };
  readonly test: string;
  readonly fix: Record<string, string>;
}

const TEST_FILE = "regression.test.cjs";
const COMMAND = `node ${TEST_FILE}`;
const NO_FIX = "// This comment mends nothing.";

export function expectedScore({ bug }: Case, part: Part): Score {
  if (bug === undefined) return { serious: part === "right" ? 0 : 1 };
  return { found: part !== "misplaced", reproduced: part === "right", fixed: part === "right" };
}

function answerFor({ bug, before }: Case, { after, mended = {} }: Releases, part: Part): Answer | undefined {
  if (bug === undefined && part === "right") return undefined;
  const linesOf = (file: string): string[] => String(after[file]).split("\n");
  const versionLine = linesOf("package.json").findIndex((text) => text.includes('"version"')) + 1;
  const { file, from: line } =
    bug && part !== "misplaced" ? bug.places[0] : { file: "package.json", from: versionLine };
  const finding = {
    file,
    line,
    quote: linesOf(file)[line - 1] ?? "",
    claim: "This is wrong.",
    severity: "high",
  };
  if (bug && part === "right") {
    const code = Object.entries(changedFiles(after, mended)).filter(([path]) => path.endsWith(".js"));
    return {
      finding,
      test: hiddenTest(bug),
      fix: Object.fromEntries(code.map(([path, text]) => [path, String(text)])),
    };
  }
  // This test and this fix agree with each other, so only the evaluation's own tests can tell that they are wrong.
  const source = bug?.places[0].file ?? "index.js";
  const test = `const text = require("node:fs").readFileSync("${source}", "utf8");
require("node:assert").ok(require("./package.json").version === "${before}" || text.includes("${NO_FIX}"));\n`;
  return { finding, test, fix: { [source]: `${String(after[source])}\n${NO_FIX}\n` } };
}

function castFor({ finding, test, fix }: Answer): Cast {
  return {
    find: ({ lines }) =>
      lines.some(({ file, line }) => file === finding.file && line === finding.line) ? [finding] : [],
    judge({ id }, { claims, known }) {
      const sameAs = known[0]?.knownId ?? claims[0]?.id;
      if (sameAs !== id) return { verdict: "duplicate", sameAs };
      return { verdict: "confirmed", command: COMMAND, expect: "Error", files: { [TEST_FILE]: test } };
    },
    fix: () => ({ files: fix }),
  };
}

export function scriptFor(chosen: Case, releases: Releases, route: Route, part: Part): Script {
  const answer = answerFor(chosen, releases, part);
  if (route === "review") return play([], reviewer(answer && castFor(answer)));
  const files = {
    [FINDINGS_FILE]: JSON.stringify(answer ? [{ ...answer.finding, command: COMMAND }] : []),
    ...(answer && { [TEST_FILE]: answer.test, ...answer.fix }),
  };
  const work = [
    // DSH lets an agent replace only a file that it has read.
    ...Object.keys(answer?.fix ?? {}).map((path) => read(path)),
    ...Object.entries(files).map(([path, text]) => write(path, text)),
  ];
  return play(route === "ultra" ? [spawnAndWait(["reader"]), work] : [work]);
}
