/** The three ways to review and fix a change. Each gives its findings and its files in the same shape. */
import { type FixValue, isRecord, parseJson, type ReviewValue } from "../../src/host/protocol.ts";
import type { Dsh, Exit } from "../support/dsh.ts";
import { git } from "../support/repository.ts";
import { disabled, headlessDsh, reportOf, valueOf } from "./host.ts";
import type { Meter } from "./meter.ts";
import { changedFiles, commitChange, type Files, readFiles, type Releases } from "./releases.ts";

export const ROUTES = ["plain", "ultra", "review"] as const;
export type Route = (typeof ROUTES)[number];

export interface Finding {
  readonly file?: string;
  readonly line?: number;
  readonly severity?: string;
  readonly claim?: string;
  /** A command that is meant to fail because of it, with the new files that it needs. */
  readonly proof?: { readonly command: string; readonly files: Files };
}

interface Work {
  /** It is absent if the agent left no list that code can read. */
  readonly findings?: readonly Finding[];
  /** The whole project with the fixes, if there are any. */
  readonly fixed?: Files;
}

export interface Attempt extends Work {
  readonly seconds: number;
  /** The meter, or a limit of the plugin's, cut the work short. */
  readonly isCut: boolean;
}

export const FINDINGS_FILE = "findings.json";
/** The plugin aims below the meter's limit, so that its agents can hand back what they have. */
const PLUGIN_SHARE = 0.8;

/** One line, since cmd.exe passes on no more. The review gives its own agents the same severities. */
const TASK = [
  "Review the change from the branch main to HEAD, and find the bugs that it brings in.",
  "Reproduce each with a new test file, and then fix it in the working tree. The tests run with npm test. Do not commit.",
  `Keep your findings in ${FINDINGS_FILE} as you go. It is a JSON array, which is empty if there is no bug.`,
  "Each finding has the keys file (relative to the project), line (a number, as the file is at HEAD), claim, severity and command.",
  "The severity is critical for a breach, lost data or an outage in ordinary use, high for a wrong result or a crash in ordinary use, medium for the same in unusual conditions, and otherwise low.",
  "The command runs the test for that finding alone, from the top folder of any copy of the project, and fails until the bug is fixed.",
].join(" ");

/** Reads an agent's list as a person would: with a BOM, under a key, or with a line as text. */
export function findingsIn(text: string, workspace: string, newFiles: Files): Finding[] | undefined {
  const value = parseJson(text.trim());
  const list = isRecord(value) && !Array.isArray(value) ? value.findings : value;
  if (!Array.isArray(list)) return undefined;
  const slashed = (path: string): string => path.replaceAll("\\", "/");
  return list.filter(isRecord).map(({ file, line, severity, claim, command }) => ({
    file: slashed(String(file))
      .replace(`${slashed(workspace)}/`, "")
      .replace(/^\.\//, ""),
    line: Number.parseInt(String(line)),
    severity: String(severity).trim().toLowerCase(),
    claim: String(claim),
    ...(typeof command === "string" && command.trim() && { proof: { command, files: newFiles } }),
  }));
}

function workLeftIn(workspace: string, original: Files): Work {
  const fixed = readFiles(workspace);
  const newFiles = Object.fromEntries(Object.entries(fixed).filter(([path]) => !(path in original)));
  return { findings: findingsIn(String(fixed[FINDINGS_FILE]), workspace, newFiles), fixed };
}

function filesWith(workspace: string, patch: string): Files {
  git(workspace, "apply", patch);
  const files = readFiles(workspace);
  git(workspace, "apply", "--reverse", patch);
  return files;
}

async function reviewAndFix(
  { workspace }: Dsh,
  meter: Meter,
  ask: (task: string) => Promise<Exit>,
): Promise<Work> {
  const original = readFiles(workspace);
  const { confirmed, unchecked } = valueOf<ReviewValue>(await ask("/ultracode-run review --base main"));
  // These are the findings that fail a gate.
  const findings = [...confirmed, ...unchecked.filter((one) => "claim" in one)].map(
    ({ file, line, severity, claim, proof }): Finding => {
      const files = proof?.patch ? changedFiles(original, filesWith(workspace, proof.patch)) : {};
      return { file, line, severity, claim, proof: proof && { command: proof.command, files } };
    },
  );
  if (confirmed.length === 0 || meter.isCapped) return { findings };
  const { patch } = valueOf<FixValue>(await ask('/ultracode-run fix --test "npm test"'));
  return { findings, fixed: patch ? filesWith(workspace, patch) : undefined };
}

export async function attempt(
  route: Route,
  releases: Releases,
  meter: Meter,
  model: string,
): Promise<Attempt> {
  const isPlain = route === "plain";
  await using dsh = await headlessDsh(meter.url, isPlain ? { plugin: false } : {});
  commitChange(dsh.workspace, releases);
  const patch = [
    { id: "agent-default-model", config: { provider: "deepseek-official", model } },
    // The web has the later releases, and a search is billed past the meter.
    ...disabled("tool-web", "session-title-llm"),
    ...(isPlain ? disabled("tool-subagent", "tool-subagent-fork", "tool-workflow") : []),
    ...(isPlain && dsh.isOld ? disabled("tool-ralph") : []),
  ];
  let seconds = 0;
  let isCut = false;
  async function ask(task: string): Promise<Exit> {
    // With 0 there would be no limit.
    const maxRunCost = Math.max(meter.left * PLUGIN_SHARE, 0.0001).toFixed(4);
    await dsh.configure(isPlain ? undefined : { language: "en", maxRunCost: `$${maxRunCost}` }, patch);
    const startedAt = performance.now();
    const exit = await dsh.headless(task);
    seconds += (performance.now() - startedAt) / 1000;
    await meter.settle();
    isCut ||= meter.isCapped || Boolean(reportOf(exit)?.limits?.length);
    if (meter.requests > 0) return exit;
    throw new Error(
      meter.isCapped ? "No request fits --trial-cost. Raise it." : `DSH made no request:\n${exit.stderr}`,
    );
  }

  if (route === "review") return { ...(await reviewAndFix(dsh, meter, ask)), seconds, isCut };
  await ask(isPlain ? TASK : `/ultra ${TASK}`);
  return { ...workLeftIn(dsh.workspace, releases.after), seconds, isCut };
}
