/** Replies that several browser tests share. */
import { HANG, spawnAndWait, taskFor } from "../../../scripts/support/cast.ts";
import type { Reply } from "../../../scripts/support/model.ts";
import { roles } from "./stage.ts";

/** Holds a reply until the test lets it go. */
export function gate() {
  const { promise: after, resolve: open } = Promise.withResolvers<void>();
  return { after, open };
}

/** Under a cap of 2 it comes to rest with a member done, failed, waiting, working and queued. */
export function mixedRun() {
  return roles({
    root: [spawnAndWait(["docs", "billing", "auth", "search"]), { text: "The root's answer." }],
    docs: [{ text: "Nothing here.", usage: { fresh: 1000, cached: 3000, output: 200 } }],
    billing: [{ status: 400, text: "the ledger is too long" }],
    auth: [
      { ...spawnAndWait(["tokens", "cookies"]), usage: { fresh: 1000, cached: 3000, output: 300 } },
      HANG,
    ],
    others: [HANG],
  });
}

/** A workflow of one agent for each label. An agent's role is `roleOf` its label. */
export function workflowOf(labels: readonly string[], roleOf = (label: string) => label): Reply {
  const script = `return parallel(args.agents.map(({ task, label }) => () => agent(task, { label })))`;
  const agents = labels.map((label) => ({ label, task: taskFor(roleOf(label)) }));
  const meta = { name: "check", description: "Check each part" };
  return { calls: [["workflow", { script, meta, args: { agents } }]] };
}
