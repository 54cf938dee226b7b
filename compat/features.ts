/** One check for each feature, through the headless profile, which every listed version has. */
import assert from "node:assert/strict";
import { readdir } from "node:fs/promises";
import {
  agentsFor,
  followup,
  HANG,
  LOOK,
  nameOf,
  numbered,
  resultOf,
  resultsIn,
  spawn,
  spawnAndWait,
  taskFor,
  WAIT,
  write,
} from "../scripts/support/cast.ts";
import { Dsh, type DshOptions } from "../scripts/support/dsh.ts";
import { type ModelRequest, type Reply, startModel } from "../scripts/support/model.ts";
import { news, outlineIn, textsOf } from "../scripts/support/transcript.ts";
import type { Typing } from "./typist.ts";

const TIME_LIMIT_MS = 60_000;

interface Scene extends Pick<DshOptions, "config" | "plugin"> {
  readonly task?: string;
  readonly typing?: Typing;
  /** The root's replies, in order. After them it gives an answer. */
  readonly root?: readonly Reply[];
  /** Unless given, a member answers with its result. */
  readonly member?: (request: ModelRequest, name: string) => Reply;
}

const ANSWER = "The combined answer.";

async function play(
  bin: string,
  { task = "/ultra check this", typing, root = [], member, ...options }: Scene,
) {
  const replies = [...root];
  const model = await startModel((request) => {
    const name = nameOf(request);
    if (name === undefined) return replies.shift() ?? { text: ANSWER };
    return member?.(request, name) ?? { text: resultOf(name), delayMs: 200 };
  });
  try {
    const typist = { id: "typist", name: import.meta.resolve("./typist.ts"), config: typing };
    const patch = typing ? [{ insert: [typist] }] : [];
    const dsh = await Dsh.create({ bin, model, profile: "headless", patch, ...options });
    const limit = setTimeout(() => void dsh.stop("SIGKILL"), TIME_LIMIT_MS);
    try {
      const exit = await dsh.headless(task);
      assert.ok(exit.code !== null, `DSH had not finished after ${TIME_LIMIT_MS / 1000} s`);
      const roots = model.requests.filter((request) => nameOf(request) === undefined);
      const last = roots.at(-1);
      if (!last) throw new Error(`DSH made no model request: ${exit.stderr.trim()}`);
      // Only Stop may end the root's turn without an answer.
      if (typing?.when !== "midRun")
        assert.ok(exit.stdout.includes(ANSWER), `no answer: ${exit.stderr.trim()}`);
      const members = model.requests.filter((request) => nameOf(request) !== undefined);
      return { roots, last, members, files: await readdir(dsh.workspace), workspace: dsh.workspace };
    } finally {
      clearTimeout(limit);
      await dsh[Symbol.asyncDispose]();
    }
  } finally {
    await model[Symbol.asyncDispose]();
  }
}

export const FEATURES: Readonly<Record<string, (bin: string) => Promise<void>>> = {
  async "unused, the plugin changes no request"(bin) {
    const sent = async (scene: Scene) => {
      const { last, workspace } = await play(bin, { task: "hello", ...scene });
      return JSON.stringify([last.system, last.tools, last.messages.length]).replaceAll(workspace, "");
    };
    assert.ok((await sent({})) === (await sent({ plugin: false })), "the request differs from stock DSH's");
  },

  async "/ultra: children run under the cap, and waiting is free"(bin) {
    const names = numbered("c", 9);
    const { roots, last, members } = await play(bin, { root: [spawnAndWait(names)] });
    assert.deepEqual(resultsIn(last), names, "the root did not get each result once");
    assert.ok(
      members.every(({ concurrent }) => concurrent <= 3),
      "more than 3 children ran at once",
    );
    assert.equal(roots.length, 2, `the root made ${roots.length} requests, not 2`);
  },

  async "/ultra: the answer waits for the children"(bin) {
    const { last } = await play(bin, { root: [{ calls: [spawn("a"), spawn("b")] }] });
    assert.deepEqual(resultsIn(last), ["a", "b"], "the root ended without its children's results");
  },

  async "/ultra: children start children"(bin) {
    const { members } = await play(bin, {
      config: { maxConcurrentSubagents: 1 },
      root: [spawnAndWait(["a"])],
      member: (request, name) =>
        name === "a" && textsOf(request, "assistant").length === 0
          ? spawnAndWait(["b"])
          : { text: resultOf(name) },
    });
    assert.deepEqual(members.map(resultsIn).at(-1), ["b"], "the child did not get its own child's result");
  },

  async "/ultra: followup_task continues a child"(bin) {
    const { last, members } = await play(bin, {
      root: [spawnAndWait(["a"]), { calls: [followup("a", "again"), WAIT] }],
    });
    assert.deepEqual(resultsIn(last), ["a", "again"], "the root did not get both results");
    assert.ok(members.at(-1)?.wire.includes(resultOf("a")), "the child lost its context");
  },

  async "/ultra: only the root writes"(bin) {
    const { files, members } = await play(bin, {
      root: [spawnAndWait(["a"]), { calls: [write("root.txt")] }],
      member: (request) =>
        textsOf(request, "tool").length === 0 ? { calls: [write("child.txt")] } : { text: "done" },
    });
    assert.equal(members.length, 2, "the child did not get to try");
    assert.deepEqual(files, ["root.txt"], `the workspace holds [${files.join()}], not root.txt alone`);
  },

  async "/ultra: root and children share a cache prefix"(bin) {
    const { last, members } = await play(bin, { root: [spawnAndWait(["a"])] });
    assert.ok(members[0]?.system === last.system, "the system texts differ");
    assert.deepEqual(members[0].tools, last.tools, "the tool lists differ");
  },

  async "/ultra stop ends every member"(bin) {
    const { roots, members } = await play(bin, {
      typing: { line: "/ultra stop", when: "midRun" },
      config: { maxConcurrentSubagents: 2 },
      root: [spawnAndWait(["hung", "busy", "queued"])],
      member: (request, name) =>
        name === "busy" && textsOf(request, "tool").length === 0 ? { ...LOOK, delayMs: 500 } : HANG,
    });
    assert.deepEqual(new Set(members.map(nameOf)), new Set(["hung", "busy"]), "the wrong children ran");
    assert.equal(roots.length, 1, "the root made a request after the stop");
  },

  async "a child that never ends is cut at the step limit"(bin) {
    const scene = { config: { maxAgentSteps: 3 }, root: [spawnAndWait(["a"])], member: () => LOOK };
    const { last, members } = await play(bin, scene);
    assert.ok(members.length <= 4, `the child made ${members.length} requests`);
    assert.ok(
      textsOf(news(last), "tool").join().includes("maxAgentSteps"),
      "the root was not told the limit",
    );
  },

  async "a failure reaches the root with its cause"(bin) {
    const member = () => ({ status: 400, text: "no such widget" });
    const { last } = await play(bin, { root: [spawnAndWait(["a"])], member });
    assert.ok(last.wire.includes("no such widget"), "the cause is not in the root's context");
  },

  async "/ultracode: the level is stated, and its workflows are capped"(bin) {
    const { last, members } = await play(bin, {
      task: "check this",
      typing: { line: "/ultracode high", when: "start" },
      config: { maxWorkflowAgents: 2 },
      root: [{ calls: [["workflow", agentsFor(numbered("w", 3).map(taskFor))]] }],
    });
    assert.ok(outlineIn(last), "the level's block is not in the request");
    assert.equal(members.length, 2, `${members.length} workflow agents ran under a cap of 2`);
    assert.ok(JSON.stringify(news(last)).includes("maxWorkflowAgents"), "the root was not told the limit");
  },
};
