import { expect, test } from "vitest";
import { startModel } from "../../scripts/support/model.ts";
import { PrefixCache } from "../../scripts/support/prefix-cache.ts";

const asked = {
  model: "small",
  system: [{ type: "text", text: "Be brief." }],
  tools: [{ name: "read", description: "Reads", input_schema: { properties: {} } }],
  messages: [
    { role: "user", content: "Look." },
    { role: "assistant", content: [{ type: "tool_use", id: "one", name: "read", input: { path: "a" } }] },
    {
      role: "user",
      content: [
        { type: "tool_result", tool_use_id: "one", content: [{ type: "text", text: "contents" }] },
        { type: "text", text: "Go on." },
      ],
    },
  ],
};

test("it reads a Messages request, and answers with that protocol's events", async () => {
  const usage = { fresh: 5, cached: 7, output: 3 };
  await using model = await startModel(() => ({ text: "Next.", calls: [["read", { path: "b" }]], usage }));

  const response = await fetch(`${model.url}/v1/messages`, { method: "POST", body: JSON.stringify(asked) });
  const events = [...(await response.text()).matchAll(/^data: (.*)/gm)].map(([, json]) => JSON.parse(json));

  expect(model.requests).toMatchObject([
    {
      system: "Be brief.",
      schemas: [{ name: "read", parameters: { properties: {} } }],
      messages: [
        { role: "user", text: "Look." },
        { role: "assistant", calls: [["read", { path: "a" }]] },
        { role: "tool", text: "contents" },
        { role: "user", text: "Go on." },
      ],
    },
  ]);
  expect(events).toMatchObject([
    { type: "message_start", message: { usage: { input_tokens: 5, cache_read_input_tokens: 7 } } },
    { type: "content_block_start", index: 0, content_block: { type: "text" } },
    { type: "content_block_delta", index: 0, delta: { text: "Next." } },
    { type: "content_block_stop", index: 0 },
    { type: "content_block_start", index: 1, content_block: { type: "tool_use", name: "read" } },
    { type: "content_block_delta", index: 1, delta: { partial_json: '{"path":"b"}' } },
    { type: "content_block_stop", index: 1 },
    { type: "message_delta", delta: { stop_reason: "tool_use" }, usage: { output_tokens: 3 } },
    { type: "message_stop" },
  ]);
});

test("the cache hits only whole units, so a shared opening is first hit by the third request", () => {
  const cache = new PrefixCache();
  cache.store("AAAbb", "xx");
  expect(["AAAbb", "AAAbbxxy", "AAAbbz", "AAAcc", "AAAb"].map((text) => cache.hit(text))).toEqual([
    5, 7, 5, 0, 0,
  ]);
  cache.store("AAAcc", "yy");
  expect(["AAAdd", "AAAbz", "AAz", ""].map((text) => cache.hit(text))).toEqual([3, 3, 0, 0]);
});
