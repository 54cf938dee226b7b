/**
 * A DSH plugin that makes 0.2.1 behave as later versions do. Its `config.changes` names the changes to make.
 * Where DSH itself still needs what a later version has dropped, it is taken away from dsh-ultracode alone.
 */
import { join } from "node:path";

const LIB = join(import.meta.dirname, "..", "..", "..", "lib");

/** Whether the nearest caller outside this file and cordis is dsh-ultracode. */
function isCalledByPlugin() {
  const frames = new Error().stack.split("\n").slice(1);
  const caller = frames.find((frame) => !/later-host\.ts|[\\/]cordis[\\/]|<anonymous>\)$/.test(frame));
  return caller?.replaceAll("\\", "/").includes(LIB.replaceAll("\\", "/")) ?? false;
}

/** Replaces a method for all instances. `replacement` gets the original first. */
function wrap(instance, name, replacement) {
  const prototype = Object.getPrototypeOf(instance);
  const original = prototype[name];
  prototype[name] = function (...args) {
    return replacement.call(this, original.bind(this), ...args);
  };
}

function hideFromPlugin(owner, name) {
  const value = owner[name];
  Object.defineProperty(owner, name, {
    configurable: true,
    get: () => (isCalledByPlugin() ? undefined : value),
  });
}

const eachAgent = (ctx, listener) => ctx.on("agent/created", ({ agent }) => void listener(agent), true);

/** Drops the events of this type that dsh-ultracode appends. */
const ignoreEvents = (ctx, type) =>
  eachAgent(ctx, ({ session }) => {
    const append = session.append.bind(session);
    session.append = (...args) => (args[0] === type && isCalledByPlugin() ? undefined : append(...args));
  });

export const CHANGES = {
  /** Only the `workingDirectory` service moves an agent, and the folder that it may write in follows. */
  workingDirectory(ctx) {
    ignoreEvents(ctx, "working-directory/change");
    wrap(ctx.sandboxPolicy, "resolve", (resolve, request) => ({
      ...resolve(request),
      ...(request?.session && { workspaceRoot: ctx.workingDirectory.get(request.session) }),
    }));
  },

  /** The checkout's `.git` is a further writable folder. The `write` tool of 0.2.1 takes one folder, so it is given that. */
  writableRoots(ctx) {
    wrap(ctx.sandboxPolicy, "resolve", (resolve, request) => ({
      ...resolve(request),
      ...(request?.session && { additionalWritableRoots: [join(request.session.header.cwd, ".git")] }),
    }));
    wrap(ctx.fs, "writeText", (writeText, target, ...rest) => {
      const policy = rest.at(-1);
      const root = policy?.additionalWritableRoots?.find((folder) => target.displayPath.startsWith(folder));
      return writeText(target, ...(root ? rest.with(-1, { ...policy, workspaceRoot: root }) : rest));
    });
  },

  /** Listeners of the assembly neither see nor change the tools. */
  toollessAssembly(ctx) {
    const toolsOf = new WeakMap();
    ctx.on("system-prompt/assemble", (assembly, context, next) => {
      toolsOf.set(context, assembly.tools);
      delete assembly.tools;
      return next();
    });
    wrap(ctx.systemPrompt, "assemble", async (assemble, context) => ({
      ...(await assemble(context)),
      tools: toolsOf.get(context),
    }));
  },

  /** A further editor, which here takes the arguments of `write`. */
  applyPatch(ctx) {
    eachAgent(ctx, (agent) => {
      const write = ctx.tools.get("write", agent);
      if (write && !ctx.tools.get("apply_patch")) ctx.tools.register({ ...write, name: "apply_patch" });
    });
  },

  /** `getAll` replaces `schemas`. In Code mode it and `get` know only `run_code`, and a call carries its tool. */
  toolRegistry(ctx) {
    const prototype = Object.getPrototypeOf(ctx.tools);
    const { get, schemas } = prototype;
    const visible = (tools, agent) =>
      get.call(tools, "run_code", agent) ? [{ name: "run_code" }] : schemas.call(tools, agent);
    hideFromPlugin(prototype, "schemas");
    prototype.getAll = function (agent) {
      return visible(this, agent).map(({ name }) => get.call(this, name, agent));
    };
    prototype.get = function (name, agent) {
      const isUnlisted = name !== "run_code" && get.call(this, "run_code", agent) && isCalledByPlugin();
      return isUnlisted ? undefined : get.call(this, name, agent);
    };
    wrap(ctx.tools, "guardReason", function (guardReason, exec) {
      return guardReason({ ...exec, definition: get.call(this, exec.name, exec.agent) });
    });
  },

  /** The store keeps the parent's own events in the place of a fork's seed. */
  sharedSeed(ctx) {
    ctx.sessionPersistence.name = "sessionPersistence";
    wrap(ctx.sessionPersistence, "create", async (create, header, options) => {
      const handle = await create(header, options);
      const shared = ctx.sessions
        .get(header.parentSession)
        ?.snapshotEvents()
        .slice(0, options.inheritedEventCount);
      const append = handle.append.bind(handle);
      handle.append = (events) => append(events.map((event) => shared?.[event.seq] ?? event));
      return handle;
    });
  },

  /** A child has the name that its start gave it, and its parent reads that name in `list_agents`. */
  childNames(ctx) {
    const ids = new Map();
    wrap(ctx.subagents, "startActivation", async (startActivation, spec) => {
      const isValid = /^[a-z][a-z\d-]{0,31}$/.test(spec.name) && spec.name !== "lead" && !ids.has(spec.name);
      if (!isValid) throw new Error(`invalid name ${spec.name}`);
      const activation = await startActivation(spec);
      ids.set(spec.name, activation.childId);
      return activation;
    });
    Object.getPrototypeOf(ctx.subagents).resolveName = async (_, name) => ids.get(name) ?? name;
    ctx.on("tools/post-execute", (exec, _, next) =>
      exec.name === "list_agents"
        ? { kind: "accept", content: [{ type: "text", text: [...ids.keys()].join("\n") }] }
        : next(),
    );
  },

  /** `agent/request-finish` comes in the place of `agent/request-error`. Only its name has been reported. */
  requestFinish(ctx) {
    eachAgent(ctx, (agent) => {
      const { dispatch } = agent;
      const waterfall = (name, ...rest) =>
        dispatch.waterfall(name === "agent/request-error" ? "agent/request-finish" : name, ...rest);
      agent.dispatch = { ...dispatch, waterfall };
    });
  },

  /** A session does not tell of its last request. */
  noRequestHeader(ctx) {
    eachAgent(ctx, ({ session }) =>
      ["requestHeader", "requestContext"].map((name) => hideFromPlugin(session, name)),
    );
  },
};

/** On top of `toolRegistry`, this is 0.2.3: `definitions` lists all tools, and in Code mode `get` throws. */
function toolDefinitions(ctx) {
  wrap(ctx.tools, "get", (get, name, agent) => {
    if (name !== "run_code" && get("run_code", agent) && isCalledByPlugin()) throw new Error("no such tool");
    return get(name, agent);
  });
  Object.getPrototypeOf(ctx.tools).definitions = function (agent) {
    return [...this.view(agent).visible.values()];
  };
}

/** No version is known to do these. The plugin has to give up a feature, and say why. */
const FAULTS = {
  noSessionHeader: (ctx) => eachAgent(ctx, ({ session }) => hideFromPlugin(session, "header")),

  fixedSandboxMode: (ctx) => ignoreEvents(ctx, "sandbox/mode"),

  /** The sandbox's policy cannot be overridden. */
  sealedSandbox({ sandboxPolicy }) {
    const prototype = Object.getPrototypeOf(sandboxPolicy);
    Object.defineProperty(sandboxPolicy, "resolve", { value: prototype.resolve, writable: true });
  },

  /** Neither the start's `cwd` nor `set` moves an agent. */
  fixedFolder(ctx) {
    wrap(ctx.workingDirectory, "set", async (_, __, path) => path);
  },

  /** An agent is back in its first folder whenever a prompt is assembled. */
  restlessFolder(ctx) {
    wrap(ctx.systemPrompt, "assemble", (assemble, context) => {
      const { session } = context.agent;
      const { append } = Object.getPrototypeOf(session);
      append.call(session, "working-directory/change", { cwd: session.header.cwd });
      return assemble(context);
    });
  },
};

export const inject = [
  "fs",
  "sandboxPolicy",
  "sessionPersistence",
  "sessions",
  "subagents",
  "systemPrompt",
  "tools",
  "workingDirectory",
];

export function apply(ctx, { changes }) {
  for (const name of changes) ({ ...CHANGES, toolDefinitions, ...FAULTS })[name](ctx);
}
