// Generated from src/ by `npm run build`. Do not edit.
import { parentPort, workerData } from "node:worker_threads";
import { newQuickJSWASMModuleFromVariant, newVariant } from "quickjs-emscripten-core";
import { createRequire } from "node:module";
import { Script, createContext } from "node:vm";
// src/host/text/format.ts
/** Shortens and compares text. */
/** The first `max` characters, or one fewer where the cut would fall inside a surrogate pair. */
function head(text, max) {
	return text.slice(0, (text.codePointAt(max - 1) ?? 0) > 65535 ? max - 1 : max);
}
/** Cuts to at most `max` characters and marks the cut. The result is always well-formed Unicode. */
function clip(text, max) {
	return (text.length <= max ? text : `${head(text, max - 1)}…`).toWellFormed();
}
function messageOf(error) {
	return error instanceof Error ? error.message : String(error);
}
// src/host/workflow/sandbox/dialect.ts
/** Returns the function that takes each message from the host. */
function installDialect(bridge, limits) {
	const { parse, stringify } = JSON;
	const TEXT_OPTIONS = [
		"label",
		"phase",
		"provider",
		"model",
		"effort",
		"agentType",
		"isolation",
		"access"
	];
	/** Misuse of the dialect. Unlike other errors, it passes through `parallel` and `pipeline`. */
	class WorkflowError extends Error {
		name = "WorkflowError";
	}
	function misuse(message) {
		throw new WorkflowError(message);
	}
	const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
	function toJson(value, what) {
		try {
			return stringify(value) ?? "null";
		} catch (error) {
			return misuse(`${what} cannot be written as JSON: ${String(error)}`);
		}
	}
	function show(value) {
		try {
			if (value instanceof Error) return value.toString();
			return typeof value === "object" ? stringify(value) : String(value);
		} catch {
			return "[a value that cannot be shown]";
		}
	}
	/** An error with the innermost place in a script that its stack names. */
	function describe(error) {
		const place = error instanceof Error ? /workflow:(.*?):(\d+)/.exec(String(error.stack)) : null;
		const text = show(error).slice(0, 2e3);
		return place ? `${text} (${place[1]}, line ${place[2]})` : text;
	}
	const report = (type, text) => bridge.send(stringify({
		type,
		text: text.slice(0, 1e3)
	}));
	const fail = (error) => bridge.send(stringify({
		type: "failed",
		error: describe(error)
	}));
	const open = /* @__PURE__ */ new Map();
	let lastId = 0;
	let pendingChars = 0;
	let rejections = 0;
	async function request(message) {
		if (rejections >= limits.callsAfterRefusal) misuse(`${rejections} calls of this script have been rejected.`);
		const id = ++lastId;
		const json = stringify({
			...message,
			id
		});
		const size = json.length;
		if (pendingChars + size > limits.pendingChars) misuse(`The agents that are waiting to run have over ${limits.pendingChars} characters of prompts.`);
		const refusal = new WorkflowError();
		pendingChars += size;
		bridge.send(json);
		const { value, error } = await new Promise((resolve) => open.set(id, resolve));
		pendingChars -= size;
		if (error === void 0) return value;
		rejections += 1;
		throw Object.assign(refusal, { message: error });
	}
	let figures;
	const calls = {
		made: 0,
		counted: 0,
		nested: 0,
		commands: 0
	};
	const meter = (read, more) => ({
		get total() {
			return read().total;
		},
		spent: () => read().spent,
		remaining: () => figures.isSpent ? 0 : Math.max(0, (read().total ?? 1e400) - read().spent),
		...more
	});
	/** An option that is null counts as left out. */
	function entriesOf(given, hook) {
		const copy = parse(toJson(given ?? {}, `The options of ${hook}`));
		if (!isObject(copy)) misuse(`The options of ${hook} must be an object.`);
		return Object.entries(copy).filter(([, value]) => value !== null);
	}
	function readPatches(value, hook) {
		const paths = [value].flat();
		if (paths.every((path) => typeof path === "string" && path !== "")) return paths;
		return misuse(`The option "patches" of ${hook} must list paths, such as the \`patch\` of agent.settled(). An agent that changed nothing has none.`);
	}
	function readDuration(value, key, hook) {
		return Number(value) > 0 ? Number(value) : misuse(`The option "${key}" of ${hook} must be a number above 0.`);
	}
	function readOptions(given) {
		const options = {};
		for (const [key, value] of entriesOf(given, "agent()")) if (key === "schema") {
			const problem = bridge.schemaProblem(stringify(value));
			if (problem) misuse(`The schema of agent() cannot be used: ${problem}`);
			options.schema = value;
		} else if (key === "stallMs") options.stallMs = readDuration(value, key, "agent()");
		else if (key === "patches") options.patches = readPatches(value, "agent()");
		else if (!TEXT_OPTIONS.includes(key)) misuse(`agent() has no option "${key}". It has schema, stallMs, patches, ${TEXT_OPTIONS.join(", ")}.`);
		else if (typeof value === "string" || typeof value === "number") {
			if (value !== "") options[key] = String(value);
		} else if (value !== false) misuse(`The option "${key}" of agent() must be a string.`);
		return options;
	}
	async function runAgent(prompt, given, phase) {
		if (typeof prompt !== "string" || prompt === "") misuse("agent() needs a prompt, as a string.");
		const options = {
			phase,
			...readOptions(given)
		};
		calls.made += 1;
		idleTimers = 0;
		return request({
			type: "agent",
			prompt,
			options
		});
	}
	async function exec(command, given) {
		const hook = "workflow.exec()";
		if (typeof command !== "string" || command.trim() === "") misuse(`${hook} needs a command, as a string.`);
		const options = {};
		for (const [key, value] of entriesOf(given, hook)) if (key === "patches") options.patches = readPatches(value, hook);
		else if (key === "timeoutMs") options.timeoutMs = readDuration(value, key, hook);
		else misuse(`${hook} has no option "${key}". It has patches and timeoutMs.`);
		if (++calls.commands > limits.commands) misuse(`The script called ${hook} over ${limits.commands} times.`);
		idleTimers = 0;
		return request({
			type: "exec",
			command,
			options
		});
	}
	const timers = /* @__PURE__ */ new Set();
	let lastTimer = 0;
	let openTimers = 0;
	let idleTimers = 0;
	function setTimeout(callback, ms, ...input) {
		if (typeof callback !== "function") misuse("setTimeout() needs a function.");
		if (open.size === openTimers && ++idleTimers > limits.idleTimers) misuse(`The script set over ${limits.idleTimers} timers with no agent at work. Look for an endless loop.`);
		const id = ++lastTimer;
		timers.add(id);
		openTimers += 1;
		request({
			type: "timer",
			ms: Math.min(Math.max(Number(ms) || 0, 0), 2 ** 31 - 1)
		}).finally(() => openTimers -= 1).then(() => timers.delete(id) && callback(...input)).catch(fail);
		return id;
	}
	const clearTimeout = (id) => void timers.delete(id);
	function listOf(value, hook, what) {
		if (!Array.isArray(value)) misuse(`${hook} needs an array of ${what}.`);
		if (value.length > limits.items) misuse(`${hook} got ${value.length} items, and takes ${limits.items} at most. Split the work.`);
		return value;
	}
	function functionsOf(values, what) {
		const index = values.findIndex((value) => typeof value !== "function");
		if (index >= 0) misuse(`${what} ${index} is not a function. Write () => agent(...).`);
		return values;
	}
	async function orNull(work) {
		try {
			return await work();
		} catch (error) {
			if (error instanceof WorkflowError) throw error;
			report("dropped", describe(error));
			return null;
		}
	}
	async function parallel(thunks) {
		return Promise.all(functionsOf(listOf(thunks, "parallel()", "functions"), "parallel() item").map(orNull));
	}
	async function pipeline(items, ...given) {
		const list = listOf(items, "pipeline()", "items");
		if (given.length === 0) misuse("pipeline() needs at least one stage.");
		const stages = functionsOf(given, "pipeline() stage");
		return Promise.all(list.map((item, index) => orNull(async () => {
			let value = item;
			for (const stage of stages) value = await stage(value, item, index);
			return value;
		})));
	}
	function readReference(target) {
		const { name, scriptPath, resume } = isObject(target) ? target : { name: target };
		if (resume === true) return { resume };
		if (typeof scriptPath === "string") return { scriptPath };
		if (typeof name === "string") return { name };
		return misuse("workflow() needs a name, { scriptPath } or { resume: true }.");
	}
	/** All scripts share one global object, so each gets a view of it in which the names of its scope are its own. */
	function runProgram({ name, body }, scope) {
		const ownerOf = (key) => Object.hasOwn(scope, key) ? scope : globalThis;
		const view = new Proxy(globalThis, {
			get: (_, key) => Reflect.get(ownerOf(key), key),
			set: (_, key, value) => Reflect.set(ownerOf(key), key, value)
		});
		return bridge.compile(name, body).call(view, Object.assign(scope, { globalThis: view }));
	}
	/** Each script has its own arguments and its own present phase, since nested ones may run side by side. */
	function scopeFor({ args, level, access, isRequested }, within) {
		let present = within.phase;
		const settled = (prompt, options) => runAgent(prompt, options, present);
		const agent = async (prompt, options) => (await settled(prompt, options)).value;
		function phase(title) {
			if (typeof title !== "string" || title === "") misuse("phase() needs a title, as a string.");
			present = title;
			report("phase", title);
		}
		async function workflow(target, input) {
			const reference = readReference(target);
			const resumes = "resume" in reference;
			if (resumes && within.resumed) misuse("A resumed script cannot resume another.");
			if (!resumes && within.nested) misuse("workflow() goes one level deep: a nested workflow cannot call it. Start that one with /ultracode-run.");
			if (++calls.nested > limits.nestedCalls) misuse(`The script called workflow() over ${limits.nestedCalls} times.`);
			const copy = input === void 0 ? void 0 : parse(toJson(input, "The args of workflow()"));
			const inner = {
				nested: within.nested || !(resumes || isRequested),
				resumed: within.resumed || resumes,
				phase: present
			};
			const program = await request({
				type: "load",
				reference
			});
			if (!("body" in program)) {
				const end = await request({
					type: "builtIn",
					call: {
						...program,
						args: copy,
						level: hook.level,
						phase: present
					}
				});
				if (end.type === "failed") throw new Error(end.error);
				return end.value;
			}
			return runProgram(program, scopeFor(resumes ? program : {
				...program,
				args: copy,
				level: hook.level
			}, inner));
		}
		const hook = Object.assign(workflow, {
			level,
			access,
			exec
		});
		return {
			args,
			phase,
			agent: Object.assign(agent, { settled }),
			workflow: hook
		};
	}
	async function run(start) {
		const log = (...values) => report("log", values.map(show).join(" "));
		const scope = scopeFor(start.program, {
			nested: false,
			resumed: false
		});
		const budget = meter(() => figures.tokens, {
			cost: meter(() => figures.cost, { currency: figures.cost.currency }),
			agents: meter(() => ({
				...figures.agents,
				spent: figures.agents.spent + calls.made - calls.counted
			}))
		});
		const console = new Proxy({}, { get: () => log });
		Object.assign(globalThis, scope, {
			parallel,
			pipeline,
			log,
			budget,
			console,
			setTimeout,
			clearTimeout
		});
		try {
			const json = toJson(await runProgram(start.program, scope), "The return value");
			if (json.length > limits.valueChars) misuse(`The return value has ${json.length} characters as JSON. The limit is ${limits.valueChars}.`);
			bridge.send(`{"type":"returned","value":${json}}`);
		} catch (error) {
			fail(error);
		}
	}
	return (json) => {
		const message = parse(json);
		figures = message.budget;
		if (message.type === "start") return void run(message);
		calls.counted = message.counted;
		open.get(message.id)?.(message);
		open.delete(message.id);
	};
}
// src/host/workflow/sandbox/extras.ts
/** Gives scripts the other standard functions that they tend to use and QuickJS lacks. None of them reaches outside. */
/** Runs in the worker. It gives the parts of a URL as JSON, or nothing for one that is not valid. */
function answerUrl(json) {
	const [input, base] = JSON.parse(json);
	const url = URL.parse(input, base ?? void 0);
	if (url === null) return void 0;
	const { href, origin, protocol, username, password, host, hostname, port, pathname, search, hash } = url;
	return JSON.stringify({
		parts: {
			href,
			origin,
			protocol,
			username,
			password,
			host,
			hostname,
			port,
			pathname,
			search,
			hash
		},
		query: [...url.searchParams]
	});
}
/** Runs inside QuickJS from its source text, so it may use nothing from outside itself. */
function installExtras(parseUrl) {
	const define = (target, name, value) => void Object.defineProperty(target, name, {
		value,
		writable: true,
		configurable: true
	});
	/** It can be read but not changed, and its `searchParams` is a Map. */
	function URL(input, base) {
		const json = parseUrl(JSON.stringify([String(input), base && String(base)]));
		if (json === void 0) throw new TypeError("Invalid URL");
		const { parts, query } = JSON.parse(json);
		const href = () => parts.href;
		return Object.freeze({
			...parts,
			searchParams: new Map(query),
			toString: href,
			toJSON: href
		});
	}
	function clone(value, seen) {
		if (typeof value !== "object" || value === null) return value;
		if (seen.has(value)) return seen.get(value);
		if (value instanceof Date) return new Date(value);
		if (value instanceof RegExp) return new RegExp(value);
		if (value instanceof Set) return new Set([...value].map((item) => clone(item, seen)));
		if (value instanceof Map) return new Map(clone([...value], seen));
		const copy = Array.isArray(value) ? [] : {};
		seen.set(value, copy);
		for (const [key, item] of Object.entries(value)) Reflect.set(copy, key, clone(item, seen));
		return copy;
	}
	async function fromAsync(items, map = (item, _index) => item) {
		const all = [];
		for await (const item of Symbol.asyncIterator in Object(items) ? items : Array.from(items)) all.push(await map(item, all.length));
		return all;
	}
	define(globalThis, "URL", URL);
	define(globalThis, "structuredClone", (value) => clone(value, /* @__PURE__ */ new Map()));
	define(Array, "fromAsync", fromAsync);
	define(Error, "captureStackTrace", () => {});
}
// src/host/workflow/sandbox/intl.ts
/** The services and methods that a script may use. */
const INTL_METHODS = {
	Collator: ["compare"],
	DateTimeFormat: [
		"format",
		"formatToParts",
		"formatRange"
	],
	DisplayNames: ["of"],
	ListFormat: ["format", "formatToParts"],
	NumberFormat: [
		"format",
		"formatToParts",
		"formatRange"
	],
	PluralRules: ["select"],
	RelativeTimeFormat: ["format", "formatToParts"],
	Segmenter: ["segment"]
};
const DATE_METHODS = [
	"toLocaleString",
	"toLocaleDateString",
	"toLocaleTimeString"
];
/** Runs in the worker, and answers one call. */
function answerIntl(json, cache) {
	const [service, given, method, input] = JSON.parse(json);
	const settings = given.map((value) => value ?? void 0);
	const dateMethod = service === "Date" && DATE_METHODS.find((name) => name === method);
	if (dateMethod) return JSON.stringify(new Date(Number(input[0] ?? NaN))[dateMethod](...settings));
	if (!Object.hasOwn(INTL_METHODS, service) || ![...INTL_METHODS[service], "resolvedOptions"].includes(method)) throw new TypeError(`Intl.${service} has no ${method}`);
	const key = JSON.stringify([service, settings]);
	if (cache.last?.key !== key) cache.last = {
		key,
		instance: Reflect.construct(Reflect.get(Intl, service), settings)
	};
	const result = cache.last.instance[method](...input.map((value) => value ?? NaN));
	const segments = method === "segment" && [...result];
	return JSON.stringify(segments ? segments.map((part) => ({
		...part,
		input: void 0
	})) : result ?? null);
}
/** Runs inside QuickJS from its source text, so it may use nothing from outside itself. */
function installIntl(ask, methods) {
	const call = (...[service, settings, method, input]) => {
		const values = input.map((value) => value instanceof Date || typeof value === "bigint" ? Number(value) : value);
		const now = service === "DateTimeFormat" && values[0] === void 0;
		return JSON.parse(ask(JSON.stringify([
			service,
			settings,
			method,
			now ? [Date.now()] : values
		])));
	};
	const define = (target, name, value) => void Object.defineProperty(target, name, {
		value,
		writable: true,
		configurable: true
	});
	const services = {};
	for (const [service, names] of Object.entries(methods)) define(services, service, function(...settings) {
		const bound = (name) => [name, (...input) => call(service, settings, name, input)];
		return Object.fromEntries([...names, "resolvedOptions"].map(bound));
	});
	define(globalThis, "Intl", services);
	define(String.prototype, "localeCompare", function(other, ...settings) {
		return call("Collator", settings, "compare", [String(this), String(other)]);
	});
	define(Number.prototype, "toLocaleString", function(...settings) {
		return call("NumberFormat", settings, "format", [String(this)]);
	});
	for (const name of [
		"toLocaleString",
		"toLocaleDateString",
		"toLocaleTimeString"
	]) define(Date.prototype, name, function(...settings) {
		return call("Date", settings, name, [this]);
	});
}
// src/host/workflow/sandbox/limits.ts
/** The fixed limits on a workflow script, and the errors that name them. docs/reference/scripts.md lists the same figures. */
const SCRIPT_LIMITS = {
	/** The size of one script or agent definition. */
	sourceBytes: 2 ** 20,
	memoryMb: 256,
	/** The CPU time that a script may use without waiting for an agent or a timer. */
	computeMs: 5e3,
	/** The CPU time for compiling a schema, or for checking one result against it. */
	schemaMs: 3e3,
	/** Items in one call of `parallel` or `pipeline`. It is DSH's own limit. */
	items: 4096,
	/** The return value as JSON. */
	valueChars: 16e6,
	/** The prompts and options of all the agents that have been asked for and have not ended. */
	pendingChars: 64e6,
	/** Calls of `agent` after a limit of the run has refused one, and calls that the host rejects. More mean a loop that cannot end. */
	callsAfterRefusal: 1e3,
	nestedCalls: 1e4,
	/** Calls of `workflow.exec`. No allowance counts them, since they cost no request. */
	commands: 1e3,
	/** Timers that are set one after another while no agent is at work. */
	idleTimers: 1e4,
	phases: 100
};
const NO_NODE = "A workflow script has no Node.js, modules, files or network, and no timer but setTimeout. Let an agent do that work.";
const SCRIPT_ERRORS = {
	compute: `The script computed for ${SCRIPT_LIMITS.computeMs / 1e3} seconds without waiting for an agent, which is the limit. Look for an endless loop.`,
	memory: `The script ran out of memory. Its limit is ${SCRIPT_LIMITS.memoryMb} MB.`,
	pendingChars: `The agents that are waiting to run have over ${SCRIPT_LIMITS.pendingChars} characters of prompts.`,
	afterRefusal: `The script asked for ${SCRIPT_LIMITS.callsAfterRefusal} more agents after the run had reached a limit.`,
	stuck: "The script can never finish: it waits for a promise that nothing will settle, and no agent is at work."
};
// src/host/workflow/sandbox/engine.ts
/** Runs one script in QuickJS, within its limit of memory. It is used only inside the worker thread. */
const PAGES_PER_MB = 16;
const STACK_BYTES = 2 ** 20;
/** The most progress that one stretch of computing may report. A loop that logs must not flood the host. */
const MAX_PROGRESS = 1e3;
const NODE_GLOBAL = /^ReferenceError: '?(require|process|Buffer|global|module|exports|__dirname|__filename|fs|fetch|XMLHttpRequest|WebSocket|setInterval|setImmediate|Deno|Bun)\b/;
/** QuickJS's own memory limit does not hold in this build, so it gets a memory that cannot grow. */
function fixedMemory(onFull) {
	const pages = SCRIPT_LIMITS.memoryMb * PAGES_PER_MB;
	const memory = new WebAssembly.Memory({
		initial: pages,
		maximum: pages
	});
	memory.grow = () => {
		onFull();
		throw new RangeError(SCRIPT_ERRORS.memory);
	};
	return memory;
}
function explain(error) {
	if (NODE_GLOBAL.test(error)) return `${error}. ${NO_NODE}`;
	return /^InternalError: (string too long|out of memory)/.test(error) ? `${error}. ${SCRIPT_ERRORS.memory}` : error;
}
async function createEngine(schemas) {
	let isFull = false;
	const wasmMemory = fixedMemory(() => isFull = true);
	const build = (await import("@jitl/quickjs-wasmfile-release-sync")).default;
	const runtime = (await newQuickJSWASMModuleFromVariant(newVariant(build, { wasmMemory }))).newRuntime();
	runtime.setMaxStackSize(STACK_BYTES);
	runtime.setInterruptHandler(() => isFull);
	runtime.setModuleLoader((name) => ({ error: /* @__PURE__ */ new Error(`"${name}" cannot be imported. ${NO_NODE}`) }));
	const context = runtime.newContext();
	let outbox = [];
	let progressCount = 0;
	let openRequests = 0;
	function collect(json) {
		const message = JSON.parse(json);
		if ("id" in message) openRequests += 1;
		if (message.type === "failed") outbox.push({
			...message,
			error: explain(message.error)
		});
		else if (!("text" in message)) outbox.push(message);
		else if (++progressCount <= MAX_PROGRESS) outbox.push({
			...message,
			text: explain(message.text)
		});
	}
	const lend = (answer) => context.newFunction("", (text) => {
		const result = answer(context.getString(text));
		return result === void 0 ? void 0 : context.newString(result);
	});
	const install = (source, lent, data) => {
		const installer = context.evalCode(`(lent) => (${source})(lent, ${JSON.stringify(data)})`, "dialect").unwrap();
		return context.callFunction(installer, context.undefined, lent).unwrap();
	};
	const bridge = context.newObject();
	const compile = context.newFunction("compile", (name, body) => {
		const code = `(function () { with (arguments[0]) return (async () => {${context.getString(body)}\n})() })`;
		return context.evalCode(code, `workflow:${context.getString(name)}`, { type: "global" });
	});
	context.setProp(bridge, "compile", compile);
	context.setProp(bridge, "send", lend(collect));
	const schemaProblem = lend((json) => schemas.schemaProblem(json));
	context.setProp(bridge, "schemaProblem", schemaProblem);
	install(installExtras.toString(), lend(answerUrl), {});
	const intlCache = {};
	const intl = lend((json) => answerIntl(json, intlCache));
	install(installIntl.toString(), intl, INTL_METHODS);
	const receive = install(installDialect.toString(), bridge, SCRIPT_LIMITS);
	const hasEnded = () => outbox.some(({ type }) => type === "returned" || type === "failed");
	function compute(message) {
		if (message.type === "reply") openRequests -= 1;
		context.newString(JSON.stringify(message)).consume((text) => context.callFunction(receive, context.undefined, text).unwrap().dispose());
		while (runtime.hasPendingJob() && !isFull && !hasEnded()) runtime.executePendingJobs(1e3).unwrap();
		return hasEnded() || openRequests > 0 ? void 0 : SCRIPT_ERRORS.stuck;
	}
	return (message) => {
		outbox = [];
		progressCount = 0;
		let error;
		try {
			error = compute(message);
		} catch (thrown) {
			error = messageOf(thrown);
		}
		if (isFull) error = SCRIPT_ERRORS.memory;
		if (error !== void 0) return [...outbox.filter((sent) => "text" in sent), {
			type: "failed",
			error
		}];
		return hasEnded() ? outbox.filter((sent) => !("id" in sent)) : outbox;
	};
}
// src/host/protocol/json.ts
/** Narrows values that arrive as JSON. */
function isRecord(value) {
	return typeof value === "object" && value !== null && !Array.isArray(value);
}
/** Gives nothing for a text that is no JSON. */
function parseJson(text) {
	try {
		return JSON.parse(text ?? "");
	} catch {
		return;
	}
}
// src/host/workflow/sandbox/cpu-time.ts
const millisecondsOf = ({ user, system }) => (user + system) / 1e3;
// src/host/workflow/sandbox/deadline.ts
/** Ends synchronous work that computes for too long, whether it is JavaScript or a regular expression. */
var TooSlow = class extends Error {};
/** Node has this from 22.19 and 23.9 on. */
const usedMs = () => millisecondsOf(process.threadCpuUsage());
/** The vm module is used for its timer alone. What it ends cannot catch the ending. */
var Deadline = class {
	#context = createContext({});
	#caller = new Script("work()");
	/** The timer follows the clock. Work that it ends before `limitMs` of CPU time begins again, with more time. */
	run(limitMs, work) {
		this.#context.work = work;
		for (let timeout = Math.ceil(limitMs * 1.25);; timeout *= 2) {
			const before = usedMs();
			try {
				return this.#caller.runInContext(this.#context, { timeout });
			} catch (error) {
				if (!isRecord(error) || error.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
				if (usedMs() - before >= limitMs) throw new TooSlow(`it took over ${limitMs / 1e3} seconds`);
			}
		}
	}
};
// src/host/workflow/sandbox/mend.ts
/** Each round can uncover faults inside what it has decoded. */
const MAX_ROUNDS = 8;
/** The object or list that holds the value at a JSON pointer, and the value's key in it. */
function placeOf(root, pointer) {
	const keys = pointer.split("/").slice(1).map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
	const last = keys.pop();
	const parent = keys.reduce((value, key) => value?.[key], root);
	return parent && last !== void 0 ? [parent, last] : void 0;
}
/** What a text stands for where the schema wants a list, an object or one of some words. */
function meaningOf(text, { keyword, params }) {
	if (keyword === "type") {
		const value = parseJson(text);
		const type = Array.isArray(value) ? "array" : isRecord(value) && "object";
		return [params.type].flat().includes(type) ? value : void 0;
	}
	const words = [params.allowedValues ?? params.allowedValue].flat().filter((word) => typeof word === "string" && word.toLowerCase() === text.toLowerCase());
	return words.length === 1 ? words[0] : void 0;
}
/** Changes the value that an error is about, if its meaning is plain. Returns the change, to be undone and redone. */
function mendAt(root, error) {
	const [parent, key] = placeOf(root, error.instancePath) ?? [];
	if (parent === void 0 || key === void 0) return void 0;
	const given = parent[key];
	const meant = typeof given === "string" ? meaningOf(given, error) : void 0;
	const isLeftOut = given === null && !Array.isArray(parent);
	if (!isLeftOut && (meant === void 0 || meant === given)) return void 0;
	const redo = () => isLeftOut ? delete parent[key] : parent[key] = meant;
	redo();
	return {
		redo,
		undo: () => parent[key] = given
	};
}
function withFieldsMended(given, validate) {
	const value = typeof given === "string" ? parseJson(given) : structuredClone(given);
	if (!isRecord(value)) return void 0;
	const doubtful = [];
	for (let round = 0; !validate(value); round += 1) {
		const errors = validate.errors ?? [];
		const changes = errors.flatMap((error) => mendAt(value, error) ?? []);
		if (changes.length === 0 || round === MAX_ROUNDS) return void 0;
		if (errors.some(({ keyword }) => keyword === "anyOf" || keyword === "oneOf")) doubtful.push(...changes);
	}
	for (const { undo, redo } of doubtful) {
		undo();
		if (!validate(value)) redo();
	}
	return value;
}
/** What is inside the only key of an object, unless that key is a field which the schema asks for. */
function unwrapped(given, { schema }) {
	const [only, ...others] = isRecord(given) ? Object.entries(given) : [];
	if (only === void 0 || others.length > 0) return void 0;
	const [key, wrapped] = only;
	const inner = typeof wrapped === "string" ? parseJson(wrapped) : wrapped;
	if (!isRecord(inner) || Object.keys(inner).length === 0) return void 0;
	return isRecord(schema) && isRecord(schema.properties) && Object.hasOwn(schema.properties, key) && !Object.hasOwn(inner, key) ? void 0 : inner;
}
/** A valid object, or nothing. `given` is left as it is. */
function mended(given, validate) {
	return withFieldsMended(given, validate) ?? withFieldsMended(unwrapped(given, validate), validate);
}
// src/host/workflow/sandbox/schemas.ts
/** Checks structured results against any JSON Schema. It runs in the worker, where a slow pattern cannot freeze DSH. */
const MAX_PROBLEMS = 10;
const require = createRequire(import.meta.url);
/** Most schemas name no draft, so the newest one that can compile a schema is used. */
const DRAFTS = [
	() => require("ajv/dist/2020.js"),
	() => require("ajv/dist/2019.js"),
	() => require("ajv-draft-04")
];
/** Patterns such as `\_` are common in schemas, and are errors only in Unicode mode. */
function regExp(pattern, flags) {
	try {
		return new RegExp(pattern, flags);
	} catch {
		return new RegExp(pattern);
	}
}
const OPTIONS = {
	allErrors: true,
	strict: false,
	logger: false,
	meta: false,
	validateSchema: false,
	validateFormats: false,
	ownProperties: true,
	multipleOfPrecision: 9,
	code: {
		optimize: false,
		regExp: Object.assign(regExp, { code: "regExp" })
	}
};
function describe({ instancePath, message, params }) {
	const detail = params.allowedValues ?? params.allowedValue ?? params.additionalProperty;
	const suffix = detail === void 0 ? "" : `: ${JSON.stringify(detail)}`;
	return clip(`${instancePath || "the result"} ${message}${suffix}`, 500);
}
function listProblems(validate) {
	const errors = validate.errors ?? [];
	const more = errors.length > MAX_PROBLEMS ? [`and ${errors.length - MAX_PROBLEMS} more`] : [];
	return [...errors.slice(0, MAX_PROBLEMS).map(describe), ...more].join("; ");
}
var SchemaChecker = class {
	#compiled = /* @__PURE__ */ new Map();
	#deadline = new Deadline();
	/** Why a schema cannot be used, or nothing if it can. */
	schemaProblem(json) {
		try {
			this.#compile(json);
			return;
		} catch (error) {
			return messageOf(error);
		}
	}
	/** A result that is valid as it came is never changed. */
	check(schema, given) {
		try {
			const validate = this.#compile(JSON.stringify(schema));
			return this.#deadline.run(SCRIPT_LIMITS.schemaMs, () => {
				if (isRecord(given) && validate(given)) return { value: given };
				const problem = isRecord(given) ? listProblems(validate) : "the result must be one valid JSON object";
				const value = mended(given, validate);
				return value ? { value } : { problem };
			});
		} catch (error) {
			return { problem: `the result could not be checked against the schema: ${messageOf(error)}` };
		}
	}
	#compile(json) {
		const known = this.#compiled.get(json);
		if (known) return known;
		const schema = JSON.parse(json);
		if (!isRecord(schema) || ![schema.type ?? "object"].flat().includes("object")) throw new Error("its root must be { type: \"object\" }. Put a list or a single value in a property.");
		let firstError;
		for (const draft of DRAFTS) {
			const Validator = draft();
			try {
				const build = () => new Validator(OPTIONS).compile({
					...schema,
					$async: void 0
				});
				const validate = this.#deadline.run(SCRIPT_LIMITS.schemaMs, build);
				this.#compiled.set(json, validate);
				return validate;
			} catch (error) {
				if (error instanceof TooSlow) throw error;
				firstError ??= error;
			}
		}
		throw firstError;
	}
};
// src/host/workflow/sandbox/script-worker.ts
/** The entry of the worker thread that runs one script and checks its agents' results. */
async function serve(schemas) {
	const engine = await createEngine(schemas);
	if (workerData.isSpare) schemas.check({ required: ["any"] }, {});
	const answer = (message) => message.type === "check" ? schemas.check(message.schema, message.value) : engine(message);
	parentPort?.on("message", (message) => parentPort?.postMessage(answer(message)));
}
await serve(new SchemaChecker());
export {};
