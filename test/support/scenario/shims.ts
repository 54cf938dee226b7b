/**
 * The DSH versions after 0.2.1, which have been read and not run, as one shim in front of the real 0.1.0-rc.8.
 * The plugin is handed a context that has the later names only, and that enforces the later rules. Changes to
 * DSH's tools, prompts, sandbox and store are imitated on the real 0.2.1 instead, in ../e2e/later-host.ts.
 */
import { createUserMessage } from "@deepseek-ai/dsh-llm";

/** Pass this as `host`, with `without`, `silent` or another `format` for a host that is stranger still. */
export const LATER = { format: 4 };

export const HOSTS = { "0.1.0-rc.8": undefined, "after 0.2.1": LATER };

const hide = (...names) => Object.fromEntries(names.map((name) => [name, undefined]));

/** `real` with `changes` laid over it. A change to undefined removes the member. */
function overlay(real, changes, adapt = (value) => value) {
  return new Proxy(
    {},
    {
      has: (_, key) => (Object.hasOwn(changes, key) ? changes[key] !== undefined : key in real),
      // These two let the plugin spread a payload, as it can on a real host.
      ownKeys: () => Object.keys(real),
      getOwnPropertyDescriptor: (_, key) =>
        Object.hasOwn(real, key) ? { enumerable: true, configurable: true } : undefined,
      set: (_, key, value) => Reflect.set(real, key, value),
      get(_, key) {
        if (Object.hasOwn(changes, key)) return changes[key];
        const value = real[key];
        return adapt(typeof value === "function" ? value.bind(real) : value);
      },
    },
  );
}

/** The later subagent service. DSH's native tools use it too. */
export function laterSubagents(ctx, pool = 8) {
  const real = ctx.get("subagents");
  const residents = new Set();
  let starting = 0;
  const pooled = async (enter) => {
    // A child that is starting is live for a moment before its start returns, and must count once.
    const live = ctx.agents.list().filter(({ session }) => session.header.origin === "subagent");
    const taken = Math.max(live.length, live.filter(({ id }) => residents.has(id)).length + starting);
    if (taken >= pool) {
      throw Object.assign(new Error("subagent limit reached"), { code: "ACTIVATION_LIMIT_REACHED" });
    }
    starting += 1;
    try {
      const entered = await enter();
      residents.add(entered.childId ?? entered.id);
      return entered;
    } finally {
      starting -= 1;
    }
  };
  const start = (spec) => pooled(() => real.startContinuable(spec));
  // The notice of a child that has messaged its parent leaves out the child's answer.
  const reported = new Set();
  // A child that is started for its caller sends no notice, until it is continued.
  const forCaller = new Set();
  ctx.on("agent/created", ({ agent }) => {
    for (const way of ["steer", "followup", "inject"]) {
      const deliver = agent[way].bind(agent);
      agent[way] = (message) => {
        const { kind, senderSessionId } = message.source;
        if (kind === "subagent-settled" && forCaller.delete(senderSessionId)) {
          // The real host waits for the message to leave the inbox of a parent that is a subagent itself.
          return agent.ctx.emit(agent, "agent/inbox/discarded", { agent, message });
        }
        const isCut = kind === "subagent-settled" && reported.delete(senderSessionId);
        return deliver(isCut ? { ...message, content: message.content.slice(0, 1) } : message);
      };
    }
  });
  const sendMessage = async (sender, id, content, { signal }) => {
    if (id === sender.session.header.parentSession) reported.add(sender.id);
    const source = { kind: "agent-message", form: "relay", senderSessionId: sender.id };
    const blocks = [{ type: "text", text: `Agent ${sender.id} sent a message: ` }, ...content];
    const target = ctx.agents.get(id);
    if (target?.status === "running" || id === sender.session.header.parentSession) {
      return target.steer(createUserMessage({ content: blocks, source }));
    }
    const send = async () => ({ id, messageId: await real.followup(sender, id, blocks, { source, signal }) });
    return target ? send() : pooled(send);
  };
  const startActivation = async ({
    provider,
    label,
    childId,
    signal,
    delivery,
    parent,
    prompt,
    agentOptions,
  }) => {
    if (!parent || !prompt) throw new Error("startActivation takes a flat spec");
    const started = await start({
      provider,
      label,
      childId,
      signal,
      request: { parent, prompt, agentOptions },
    });
    if (delivery === "caller") forCaller.add(started.childId);
    return started;
  };
  // The agents of DSH's own workflows share the pool.
  const startOnce = real.start.bind(real);
  real.start = (...args) => pooled(() => startOnce(...args));
  return overlay(real, {
    ...hide("followup", "reportFrom", "registerContinuableSetup", "startContinuable"),
    ...hide("drainContinuableChildren", "drainContinuableDescendants"),
    sendMessage,
    startActivation,
    resolveMaxDepth: () => 1,
    maxActiveSubagents: pool,
  });
}

export function laterTools(subagents, { without = [] }) {
  const output = { schema: { type: "string" }, render: (_, text) => [{ type: "text", text }] };
  const tool = (name, execute) => ({
    name,
    description: `native ${name}`,
    parameters: { type: "object" },
    output,
    execute,
  });
  return [
    tool("send_message", async (args, { agent, signal }) => {
      await subagents.sendMessage(agent, args.agent, [{ type: "text", text: args.message }], {
        signal,
      });
      return "sent";
    }),
    tool("interrupt_agent", async (args, { agent }) => {
      subagents.interrupt(args.agent, { kind: "ancestor", agent });
      return "interrupted";
    }),
    tool("wait_agent", async () => "the host's own wait"),
  ].filter(({ name }) => !without.includes(name));
}

/** Why a log of this format, or a migration that it has yet to pass, would refuse one of the plugin's messages. */
export function sourceViolation({ source }, format) {
  if (format >= 4) return source.kind === "plugin" ? "format 4 refuses kind: 'plugin'" : undefined;
  if (source.kind !== "plugin") return `the migration to format 3 refuses kind: '${source.kind}'`;
  const extra = Object.keys(source).find(
    (key) => !["kind", "plugin", "form", "sections", "summary"].includes(key),
  );
  return extra && `the migration to format 1 refuses the source field ${extra}`;
}

/** The context that the plugin gets. `host.without` names services, or `service.method`s, to leave out. */
export function shimContext(ctx, host, subagents) {
  const facades = new WeakMap();
  const reals = new WeakMap();
  const facade = (real, make) => {
    if (!facades.has(real)) {
      facades.set(real, make());
      reals.set(facades.get(real), real);
    }
    return facades.get(real);
  };
  const session = (real) =>
    facade(real, () => {
      const { seedLength, ...header } = real.header;
      return overlay(real, {
        header: { ...header, version: host.format, isSeeded: !!seedLength },
        events: undefined,
        inheritedEventCount: seedLength ?? 0,
      });
    });
  const wrap = (value) => {
    if (Array.isArray(value)) return value.map(wrap);
    if (typeof value !== "object" || value === null) return value;
    if (typeof value.deriveMessages === "function") return session(value);
    if (typeof value.whenIdle === "function") {
      return facade(value, () =>
        overlay(value, { session: session(value.session), ctx: context(value.ctx) }),
      );
    }
    return typeof value.agent === "object"
      ? facade(value, () => overlay(value, { agent: wrap(value.agent) }))
      : value;
  };
  const unwrap = (value) => {
    if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
    if (reals.has(value)) return reals.get(value);
    if (!["parent", "request", "session"].some((key) => key in value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, unwrap(inner)]));
  };
  const outward = (value) =>
    typeof value === "function" ? (...args) => wrap(value(...args.map(unwrap))) : value;
  const inward =
    (listener) =>
    (...args) =>
      listener(...args.map(wrap));

  const definition = (tool) => tool && { ...tool, execute: outward(tool.execute) };
  const changes = {
    tools: (real) => ({
      guard: (guard) => real.guard(inward(guard)),
      register: (tool) => real.register({ ...tool, execute: inward(tool.execute) }),
      get: (name, scope) => definition(real.get(name, unwrap(scope))),
    }),
    commands: (real) => ({
      register({ input: { hint, attachments }, handler, ...command }) {
        const input = { hint, images: attachments };
        return real.register({ ...command, input, handler: inward(handler) });
      },
    }),
    sessionProjections: (real) => ({
      stateOf: () => undefined,
      async register({ key, init, apply, stateVersion, stateSchema, wire }) {
        if (wire && wire.summary !== false) throw new Error(`${key} would ride in every session's summary`);
        if (wire) real.register({ key, init, apply, stateVersion, schema: wire.viewSchema, view: wire.view });
        const cells = new WeakMap();
        const stateOf = (shimmed) => {
          const { events } = unwrap(shimmed);
          const { state, length } = cells.get(shimmed) ?? { state: stateSchema.parse(init()), length: 0 };
          const next = events.slice(length).reduce((before, event) => apply(before, event), state);
          cells.set(shimmed, { state: next, length: events.length });
          return next;
        };
        return { stateOf };
      },
    }),
    settings: () => hide("register", "get", "update"),
  };
  const service = (real, name) => {
    const found = name === "subagents" ? subagents : real.get(name);
    if (found === undefined || host.without?.includes(name)) return undefined;
    const gone = (host.without ?? [])
      .filter((path) => path.startsWith(`${name}.`))
      .map((path) => path.split(".")[1]);
    return overlay(found, { ...changes[name]?.(found), ...hide(...gone) }, outward);
  };
  const context = (real) =>
    new Proxy(
      {
        get: (name) => service(real, name),
        effect: (...args) => real.effect(...args),
        inject: (needs, apply) =>
          needs.some((name) => host.without?.includes(name)) ||
          real.inject(needs, (inner) => apply(context(inner))),
        on(name, listener, options) {
          if (host.silent?.includes(name)) return () => {};
          return real.on(name, inward(listener), options);
        },
        logger: real.logger,
        fiber: real.fiber,
      },
      {
        get: (own, key) => (key in own ? own[key] : typeof key === "string" ? service(real, key) : undefined),
      },
    );
  return context(ctx);
}
