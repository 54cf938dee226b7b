/** The scripted model as a provider on loopback, for an installed `dsh`. */
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";
import { isRoot } from "./request.ts";
import { type ModelOptions, type Reply, type Script, ScriptedModel, tokensIn } from "./script.ts";
import { protocolOf, readPrompt, writeAnswer } from "./wire.ts";

export type Model = ScriptedModel & AsyncDisposable & { readonly url: string };

export async function startModel(script: Script, options?: ModelOptions): Promise<Model> {
  const model = new ScriptedModel(script, options);
  const server = createServer((incoming, response) => {
    serve(model, incoming, response).catch((error: unknown) => {
      if (!incoming.readableAborted) model.faults.push(error);
      response.destroy();
    });
  });
  // Idle connections stay open: one closed just as DSH reuses it would look like a provider fault.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, "127.0.0.1"), "listening");

  return Object.assign(model, {
    // A TCP server's address is always an object.
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async [Symbol.asyncDispose]() {
      const closed = server[Symbol.asyncDispose]();
      server.closeAllConnections();
      await closed;
      if (model.faults.length > 0) throw model.faults[0];
    },
  });
}

async function serve(
  model: ScriptedModel,
  incoming: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const protocol = protocolOf(new URL(incoming.url ?? "", "http://model").pathname);
  if (protocol === undefined) return void response.writeHead(404).end();
  const hangUp = new AbortController();
  response.once("close", () => response.writableEnded || hangUp.abort());
  const body = await readText(incoming);
  if (hangUp.signal.aborted) return;
  const prompt = readPrompt(protocol, body);
  const sessionId = String(incoming.headers["x-deepseek-harness-session-id"]);
  const stream = () => response.writeHead(200, { "content-type": "text/event-stream" });

  const compacts = incoming.headers["x-deepseek-harness-compact"] !== undefined;
  const wantsTitle = prompt.tools.length === 0 && (isRoot(sessionId) || /\btitle\b/.test(prompt.system));
  if (compacts || wantsTitle) {
    const text = compacts ? "The earlier conversation, summarised." : "Scripted session";
    const usage = { fresh: tokensIn(body.length), cached: 0, output: tokensIn(text.length) };
    return void stream().end(writeAnswer(protocol, { text }, usage, prompt.model));
  }

  const request = model.receive(prompt, sessionId, hangUp.signal);
  request.body = body;
  const reply = await model.answer(request, ({ status, holdHeaders }) => {
    if (status === undefined && !holdHeaders) stream().flushHeaders();
  });
  if (reply === undefined) return;
  if (request.usage === undefined) return fail(response, reply);
  if (!response.headersSent) stream();
  response.end(writeAnswer(protocol, reply, request.usage, prompt.model));
}

function fail(
  response: ServerResponse,
  { status = 500, text = "scripted failure", retryAfterMs }: Reply,
): void {
  const retry = retryAfterMs === undefined ? {} : { "retry-after": String(retryAfterMs / 1000) };
  response.writeHead(status, { "content-type": "application/json", ...retry });
  response.end(JSON.stringify({ type: "error", error: { type: "api_error", message: text } }));
}
