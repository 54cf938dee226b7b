/** The write path: every action is a command that a person could have typed. */
import { isRecord, type Level, LEVEL_COMMAND, LEVELS, RUN_COMMAND, ULTRA_COMMAND } from "../host/protocol.ts";
import { lend } from "./cell.ts";
import type { ClientContext } from "./contract.ts";
import type { Translate } from "./locales.ts";
import type { Page } from "./page.ts";
import { injectRemote } from "./remote.ts";

export const LINES = {
  level: (level: Level) => `/${LEVEL_COMMAND} ${level}`,
  ultraOff: `/${ULTRA_COMMAND} off`,
  stopAll: `/${RUN_COMMAND} stop`,
  stop: (memberId: string) => `/${RUN_COMMAND} stop ${memberId}`,
  dismiss: `/${RUN_COMMAND} dismiss`,
  resume: `/${RUN_COMMAND} resume`,
  resumeKeep: `/${RUN_COMMAND} resume keep`,
  resumeFresh: `/${RUN_COMMAND} resume fresh`,
  /** With `--reason`, a reason that begins like an id is not taken for one. */
  dismissFinding: (id: string, reason = "") =>
    `/${RUN_COMMAND} dismiss ${id}${reason && ` --reason ${reason}`}`,
  review: (options = "") => `/${RUN_COMMAND} review ${options}`.trim(),
  fix: (ids: readonly string[] = []) => `/${RUN_COMMAND} fix ${ids.join(" ")}`.trim(),
  apply: (id = "") => `/${RUN_COMMAND} apply ${id}`.trim(),
  list: `/${RUN_COMMAND} list`,
  workflow: (name: string, words: string) => `/${RUN_COMMAND} ${name} ${words}`,
  /** The opening of a draft that is a command, with the workflow or the level that it names. */
  commandPattern: new RegExp(
    `^\\s*/(?:${RUN_COMMAND}\\s+\\S+|${LEVEL_COMMAND}\\s+(?:${LEVELS.join("|")})|[a-z][\\w-]*)(?:\\s+|$)`,
    "i",
  ),
} as const;

export function connectCommands(ctx: ClientContext, { commands, hostChanges }: Page): void {
  injectRemote(ctx, "commands", (ctx, service) => ctx.effect(() => lend(commands, service)));
  ctx.inject(["remote"], (ctx) => {
    const changed = () => hostChanges.set(hostChanges.get() + 1);
    ctx.on("connection/reset", changed);
    // Our host half registers its commands again when it loads and when a setting changes.
    ctx.effect(() => ctx.remote.$on("commands/change", changed));
    ctx.effect(() => ctx.remote.$on("agent-preset/selected", changed));
  });
}

const textOf = (value: unknown): string | undefined =>
  typeof value === "string" && value.trim() !== "" ? value : undefined;

/** Why a command did not succeed, or nothing if it did. A refusal by its handler arrives as `ok: true`. */
export function readFailure(reply: unknown, t: Translate): string | undefined {
  if (!isRecord(reply)) return t("error.failed");
  if (reply.ok !== true) {
    const reason = isRecord(reply.error) ? textOf(reply.error.message) : undefined;
    return reason === undefined ? t("error.failed") : t("error.because", { reason });
  }
  if (!isRecord(reply.value)) return t("error.unknownCommand");
  const { result } = reply.value;
  if (!isRecord(result)) return t("error.failed");
  return result.kind === "success" ? undefined : (textOf(result.text) ?? t("error.failed"));
}

/** The id of the answer, if the command's handler ran, whatever it said. */
export function answerIdOf(reply: unknown): string | undefined {
  return isRecord(reply) && isRecord(reply.value) ? textOf(reply.value.commandId) : undefined;
}
