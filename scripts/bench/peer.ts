/** Alibaba's open-code-review, fetched from npm on first use and run against the scripted model. */
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text as readText } from "node:stream/consumers";
import { execa } from "execa";
import { lastingFolder } from "../support/hosts.ts";
import { prepareOnce, run } from "../support/install.ts";
import type { ModelRequest } from "../support/request.ts";
import { type ModelOptions, type Reply, type Script, ScriptedModel } from "../support/script.ts";
import { type Call, readPrompt } from "../support/wire.ts";
import { EACH_REPLY, fileToRead, type Problem, stepOf, wordingOf } from "./habits.ts";

const PACKAGE = `@alibaba-group/ocr-${process.platform}-${process.arch}`;
export const PEER_VERSION = "1.12.4";
/** The most files that it allows in a group. */
const GROUP_SIZE = 10;

async function peerBin(): Promise<string> {
  const target = join(await lastingFolder(), `ocr-${PEER_VERSION}`);
  await prepareOnce(join(target, ".installed"), async () => {
    console.error(`Fetching ${PACKAGE} ${PEER_VERSION} with npm into ${target}.`);
    await run("npm", ["install", "--ignore-scripts", "--prefix", target, `${PACKAGE}@${PEER_VERSION}`]);
  });
  return join(target, "node_modules", PACKAGE, "bin", "opencodereview");
}

/** As few groups as it allows, which is the cheapest answer for it. */
function groupsOf(brief: string): string {
  const indexes = [...brief.matchAll(/^\[(\d+)\] /gm)].map(([, index]) => Number(index));
  const groups = Object.values(Object.groupBy(indexes, (index) => Math.floor(index / GROUP_SIZE)));
  return JSON.stringify(groups.map((files, index) => ({ label: `Group ${index + 1}`, files })));
}

/** A group with findings gets a second pass. Its agent has nothing to add, and ends without reading a file. */
function groupCalls(request: ModelRequest, problems: readonly Problem[]): Call[] {
  const done: Call = ["task_done", { state: "DONE" }];
  if (request.text.includes("<confirmed_findings>")) return [done];
  const files = [...request.text.matchAll(/^<file path="(.*)">$/gm)].map(([, path]) => path);
  const seen = problems.filter(({ file }) => files.includes(file));
  if (stepOf(request) === 0) return [["file_read", { file_path: fileToRead(files, problems) }]];
  const comments = seen.map((problem) => ({
    path: problem.file,
    existing_code: problem.quote,
    content: Object.values(wordingOf(problem, 1)).join(" "),
    severity: "high",
    category: "bug",
  }));
  return comments.length > 0 ? [["code_comment", { comments }], done] : [done];
}

function peerScript(problems: readonly Problem[]): Script {
  return (request) => {
    const { tools, system, text } = request;
    if (tools.includes("task_done")) return { ...EACH_REPLY, calls: groupCalls(request, problems) };
    if (tools.includes("approve_all_comments"))
      return { ...EACH_REPLY, calls: [["approve_all_comments", {}]] };
    if (system.includes("grouping")) return { ...EACH_REPLY, text: groupsOf(text) };
    if (system.includes("planning")) return { ...EACH_REPLY, text: "Summary: a change.\nIssues\n(none)" };
    throw new Error(`open-code-review made a request that has no scripted answer:\n${system}`);
  };
}

/** It speaks chat completions without streaming. */
function completionOf({ text = "", calls = [] }: Reply, { model, usage }: ModelRequest): string {
  const tool_calls = calls.map(([name, args]) => ({
    id: randomUUID(),
    type: "function",
    function: { name, arguments: JSON.stringify(args) },
  }));
  const { fresh = 0, cached = 0, output = 0 } = usage ?? {};
  const finish_reason = calls.length > 0 ? "tool_calls" : "stop";
  return JSON.stringify({
    model,
    choices: [{ index: 0, message: { role: "assistant", content: text, tool_calls }, finish_reason }],
    usage: { prompt_tokens: fresh + cached, completion_tokens: output },
  });
}

/** Reviews the commit that `folder` has checked out, and gives the requests and what the peer printed. */
export async function peerReview(folder: string, problems: readonly Problem[], cache: ModelOptions["cache"]) {
  const bin = await peerBin();
  const model = new ScriptedModel(peerScript(problems), { cache });
  await using server = createServer(async (incoming, response) => {
    const prompt = readPrompt("chat", await readText(incoming));
    const request = model.receive(prompt, randomUUID(), new AbortController().signal);
    const reply = (await model.answer(request)) ?? {};
    response.writeHead(reply.status ?? 200, { "content-type": "application/json" });
    response.end(completionOf(reply, request));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  await using cleanUp = new AsyncDisposableStack();
  const home = cleanUp.adopt(await mkdtemp(join(tmpdir(), "ocr-")), (path) => rm(path, { recursive: true }));

  // It gets none of the person's environment, which may name a real provider.
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    OCR_ENABLE_TELEMETRY: "0",
    OCR_USE_ANTHROPIC: "false",
    OCR_LLM_TOKEN: "scripted",
    OCR_LLM_MODEL: "deepseek-flash",
    // A TCP server's address is always an object.
    OCR_LLM_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1/chat/completions`,
  };
  const args = ["review", "--from", "HEAD^", "--to", "HEAD", "--audience", "agent"];
  const { stdout } = await execa(bin, args, { cwd: folder, env, extendEnv: false, input: "" });
  if (model.faults.length > 0) throw model.faults[0];
  return { requests: model.requests, stdout };
}
