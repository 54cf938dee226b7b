/** Runs a command in DSH's sandbox, with no agent and no request. */
import { readFile, rm } from "node:fs/promises";
import { type Agent, offers } from "./types.ts";

/** DSH keeps this much of the output in memory. Of more it keeps the end, and up to a limit all of it in a file. */
const BYTES_IN_MEMORY = 1024 * 1024;
/** DSH must be the first to end a command that takes too long, or it would not count as timed out. */
const WATCHER_SLACK_SECONDS = 10;
const IS_POWERSHELL = process.platform === "win32";

const quote = (text: string): string => `'${text.replaceAll("'", IS_POWERSHELL ? "''" : "'\\''")}'`;

/** The opening of a command line that sets these variables, for an agent's own shell. */
export const settingVariables = (variables: Readonly<Record<string, string>>): string =>
  Object.entries(variables)
    .map(([name, value]) => `${IS_POWERSHELL ? "$env:" : "export "}${name}=${quote(value)};`)
    .join(" ");

/**
 * Runs the command in a process group of its own. A watcher ends that group when the pipe between them closes, as it
 * does when the command has ended or DSH ends this script. DSH alone would leave a background job running.
 * If DSH is killed, the pipe may stay open, so the watcher also keeps the time limit.
 */
const inOwnGroup = ({ command, timeoutMs }: ShellRequest): string => `exec 3>&1 2>/dev/null
{
  set -m
  bash -c 'echo $$; exec bash -c "$0" >&3 2>&3 3>&-' ${quote(command)} &
  set +m
  wait $!
} | {
  set -m
  (read -r group; read -r -t ${Math.ceil(timeoutMs / 1000) + WATCHER_SLACK_SECONDS}; kill -TERM -- "-$group" && sleep 0.3 && kill -KILL -- "-$group") <&0 &
  set +m
  wait
}
exit "\${PIPESTATUS[0]}"`;

export interface ShellRequest {
  readonly command: string;
  /** The command starts in this folder, and can write only there and in the temporary folder. */
  readonly workdir: string;
  readonly env: Readonly<Record<string, string>>;
  readonly timeoutMs: number;
  readonly signal: AbortSignal;
}

interface Stream {
  readonly text: string;
  readonly truncated: boolean;
  readonly spillPath?: string;
}

interface Ending {
  readonly exitCode: number | null;
  readonly timedOut: boolean;
}

type Result = Ending & { readonly stdout: Stream; readonly stderr: Stream };

interface Shell {
  /** An executor without this ignores the sandbox's policy. */
  readonly sandboxMode?: string;
  resolve(request: object): unknown;
  /** DSH 0.1.0 has `run` in its place. */
  execute?(spec: unknown): Promise<{ result(): Promise<Result> }>;
  run(spec: unknown): Promise<Result>;
}

function confinedShell({ ctx }: Agent): Shell | undefined {
  const shell: unknown = ctx.get("shell");
  return offers<Shell>(shell, "resolve") && shell.sandboxMode !== undefined ? shell : undefined;
}

export const hasConfinedShell = (agent: Agent): boolean => confinedShell(agent) !== undefined;

async function textOf({ text, truncated, spillPath }: Stream): Promise<string> {
  if (spillPath) return readFile(spillPath, "utf8").finally(() => rm(spillPath, { force: true }));
  return truncated ? `[The start of the output is lost.]\n${text}` : text;
}

/** DSH passes on no variable that is named like a secret. It does not look at the session's permission or plan mode. */
export async function runConfined(agent: Agent, request: ShellRequest): Promise<Ending & { output: string }> {
  const shell = confinedShell(agent);
  if (!shell) throw new Error("DSH does not confine its shell");
  const spec = shell.resolve({
    ...request,
    command: IS_POWERSHELL ? request.command : inOwnGroup(request),
    stdoutMaxBytes: BYTES_IN_MEMORY,
    // The session's own policy may let it write in further folders.
    sandboxPolicy: { mode: "workspace-write", workspaceRoot: request.workdir },
  });
  const result = shell.execute ? (await shell.execute(spec)).result() : shell.run(spec);
  const { exitCode, timedOut, stdout, stderr } = await result;
  const output = (await Promise.all([stdout, stderr].map(textOf))).join("");
  return { exitCode: timedOut ? null : exitCode, timedOut, output };
}
