/** The demo model under `/ultra`: an audit by children that only read, and a change that a child makes in a copy. */
import { TOOLS } from "../../src/host/protocol.ts";
import { followup, read, spawn, wait } from "../support/cast.ts";
import { IS_WINDOWS } from "../support/install.ts";
import type { ModelRequest } from "../support/request.ts";
import type { Line } from "../support/script.ts";
import type { Call, Message } from "../support/wire.ts";
import {
  ANGLES,
  editOf,
  type Finding,
  findingsOfGrep,
  grepFor,
  judge,
  LIST_FILES,
  report,
  SHELL,
  shell,
} from "./audit.ts";
import { GUESSABLE_CODE } from "./flaws.ts";

export const MEND_TASK = "Make the reset codes unguessable";
const ACCOUNTS = GUESSABLE_CODE.file;

type Delegate = (name: string, message: string, options?: object) => Call;

const describe = ({ file, line, claim }: Omit<Finding, "severity" | "evidence">): string =>
  `${file}:${line} (${claim})`;

/** The inverse of `describe`, for each distinct finding that `text` mentions. */
function findingsIn(text: string): { file: string; line: number; claim: string }[] {
  const mentions = new Map(
    [...text.matchAll(/([\w/.-]+\.js):(\d+) \(([^)]+)\)/g)].map((match) => [match[0], match]),
  );
  return [...mentions.values()].map(([, file = "", line, claim = ""]) => ({
    file,
    line: Number(line),
    claim,
  }));
}

const isAnswer = ({ role, calls }: Message): boolean => role === "assistant" && calls.length === 0;

export function leadUltra(request: ModelRequest): Line {
  const unfinished = new RegExp(`Continue these children with ${TOOLS.followup}: ([^.]+)`).exec(
    request.last,
  )?.[1];
  if (unfinished) return [...unfinished.split(", ").map((name) => followup(name)), wait()];

  // A task name is unique under its parent, so the children of a later task are numbered.
  const answers = request.messages.filter(isAnswer).length;
  const delegate: Delegate = (name, message, options) =>
    spawn(answers > 0 ? `${name}_${answers + 1}` : name, { message, ...options });
  const current = request.messages.slice(request.messages.findLastIndex(isAnswer) + 1);
  const calls = current.flatMap((message) => message.calls);
  const heard = current.flatMap(({ role, text }) => (role === "assistant" ? [] : text)).join("\n");
  const lead = /reset codes?/i.test(heard) ? leadMending : leadAudit;
  return lead(calls, heard, request, delegate);
}

function leadAudit(calls: readonly Call[], heard: string, { last }: ModelRequest, delegate: Delegate): Line {
  if (calls.length === 0) return { text: "First, the layout.", calls: [LIST_FILES] };
  const spawned = calls.filter(([tool]) => tool === TOOLS.spawn).length;
  if (spawned === 0) {
    return {
      text: `${last.match(/\.js$/gm)?.length ?? 0} JavaScript files. I will have them searched from ${ANGLES.length} angles.`,
      calls: [
        ...ANGLES.map(({ name, looksFor }) => delegate(name, `Search the JavaScript files for ${looksFor}.`)),
        wait(),
      ],
    };
  }

  const found = findingsIn(heard).map(describe);
  if (spawned === ANGLES.length && found.length > 0) {
    const task = ["Read the code and try to refute each of these findings:", ...found].join("\n");
    return {
      text: `${found.length} findings so far. A fresh agent will try to refute them.`,
      calls: [delegate("verify", task), wait()],
    };
  }
  const judged = (verdict: string) => heard.match(new RegExp(`(?<=- ${verdict}: ).*`, "g")) ?? [];
  const unsearched = ANGLES.filter(({ name }) => !heard.includes(`Finished the ${name} search`));
  return report({
    Confirmed: judged("confirmed"),
    Refuted: judged("refuted"),
    Unchecked: found.filter((finding) => !heard.includes(`: ${finding}: `)),
    "Not searched": unsearched.map(({ looksFor }) => looksFor),
  });
}

function leadMending(
  calls: readonly Call[],
  heard: string,
  { last, results }: ModelRequest,
  delegate: Delegate,
): Line {
  if (calls.length === 0) {
    return {
      text: "A child will make the change in a copy of the project, and I will apply its patch.",
      calls: [
        delegate("mend", `In ${ACCOUNTS}, draw the reset code from a secure generator.`, { access: "copy" }),
        wait(),
      ],
    };
  }
  if (calls.at(-1)?.[0] === SHELL)
    return `I ran \`git apply\` and \`git diff\`:\n\n\`\`\`diff\n${results.join("\n").trim()}\n\`\`\``;
  const quoted = [...heard.matchAll(/run git apply on (".*")/g)].at(-1)?.[1];
  if (quoted === undefined) return `There is no patch to apply.\n\n${last}`;
  const path = String(JSON.parse(quoted)).replaceAll("'", IS_WINDOWS ? "''" : "'\\''");
  return [shell(`git apply '${path}'; git diff`, "Apply the child's patch")];
}

export function ultraChild({ who, messages, results }: ModelRequest): Line {
  if (who.startsWith("mend")) return mend(messages, results);
  const angle = ANGLES.find(({ name }) => who.startsWith(name));
  const isCutShort = results.length === 0 || messages.at(-1)?.text.endsWith("go on");
  if (angle) {
    if (isCutShort) return [grepFor(angle)];
    const rows = findingsOfGrep(angle, results.join("\n")).map((finding) => `- ${describe(finding)}`);
    return [`Finished the ${angle.name} search with ${rows.length} to check.`, ...rows].join("\n");
  }

  const findings = findingsIn(messages.find(({ role }) => role === "user")?.text ?? "");
  if (isCutShort) return findings.map(({ file }) => read(file));
  const rows = findings.map((finding, index) => {
    const { verdict, evidence } = judge(finding.line, results[index] ?? "");
    return `- ${verdict}: ${describe(finding)}: ${evidence}`;
  });
  return rows.join("\n");
}

function mend(messages: readonly Message[], results: readonly string[]): Line {
  const previous = messages.findLast(({ role }) => role === "assistant")?.calls[0]?.[0];
  if (previous === SHELL) return `The change in my copy:\n${results.join("\n")}`;
  if (previous === "edit") return [shell("git diff --stat", "Show the change")];
  if (previous === undefined) return [read(ACCOUNTS)];
  if (!results.join().includes("Math.random")) return `${ACCOUNTS} no longer uses Math.random.`;
  return [editOf(GUESSABLE_CODE)];
}
