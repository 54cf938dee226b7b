// Generated from src/ by `npm run build`. Do not edit.
import { AsyncLocalStorage } from "node:async_hooks";
import { randomUUID } from "node:crypto";
import { addAbortListener, once } from "node:events";
import z from "@deepseek-ai/schemastery";
import PQueue from "p-queue";
import { setTimeout as setTimeout$1 } from "node:timers/promises";
import jsTokens from "js-tokens";
// src/host/protocol/causes.ts
const CAUSES = {
	error: {
		en: "error",
		zh: "出错"
	},
	outputLimit: {
		en: "its reply hit the model's output limit",
		zh: "回复达到了模型的输出上限"
	},
	blocked: {
		en: "a hook or another plugin refused its step",
		zh: "某个钩子或插件拒绝了它的步骤"
	},
	noResult: {
		en: "it ended without a usable result",
		zh: "结束时没有给出可用的结果"
	},
	provider: {
		en: "the provider refuses further requests",
		zh: "模型服务拒绝继续处理请求"
	},
	maxRunTokens: {
		en: "the run's token allowance is spent (raise maxRunTokens)",
		zh: "本次运行的 token 额度已用完（可调高 maxRunTokens）"
	},
	maxAgentSteps: {
		en: "the step limit for one task was reached (raise maxAgentSteps)",
		zh: "已达到单个任务的步数上限（可调高 maxAgentSteps）"
	},
	maxWorkflowAgents: {
		en: "the run's limit on workflow agents was reached (raise maxWorkflowAgents)",
		zh: "已达到本次运行的工作流 Agent 上限（可调高 maxWorkflowAgents）"
	},
	maxBarrierSteps: {
		en: "silent for too long (raise maxWaitMs or maxBarrierSteps)",
		zh: "长时间没有动静（可调高 maxWaitMs 或 maxBarrierSteps）"
	},
	person: {
		en: "stopped by the user",
		zh: "被用户停止"
	},
	caller: {
		en: "ended by the agent or script that started it",
		zh: "被启动它的 Agent 或脚本中止"
	},
	rootError: {
		en: "the main agent's turn ended in an error",
		zh: "主 Agent 的回合因错误结束"
	},
	unload: {
		en: "the plugin or the session was closed",
		zh: "插件或会话已关闭"
	},
	restart: {
		en: "DSH was restarted",
		zh: "DSH 已重启"
	}
};
function describeCause({ code, detail }, language) {
	if (detail === void 0) return CAUSES[code][language];
	return code === "error" ? detail : `${CAUSES[code][language]}: ${detail}`;
}
// src/host/protocol/cost.ts
const NO_TOKENS = {
	fresh: 0,
	cached: 0,
	output: 0
};
function addTokens(a, b) {
	return {
		fresh: a.fresh + b.fresh,
		cached: a.cached + b.cached,
		output: a.output + b.output
	};
}
/** What counts against `maxRunTokens`. */
function charged({ fresh, output }) {
	return fresh + output;
}
// src/host/protocol/json.ts
/** Narrows values that arrive as JSON. */
function isRecord(value) {
	return typeof value === "object" && value !== null && !Array.isArray(value);
}
// src/host/protocol/level.ts
const LEVELS = [
	"off",
	"high",
	"ultra"
];
function nextLevel(level) {
	return LEVELS[LEVELS.indexOf(level) + 1] ?? "off";
}
// src/host/protocol/names.ts
/** The public names of the plugin, its commands, its projections and its tools. */
const PLUGIN = "dsh-ultracode";
const LEVEL_COMMAND = "ultracode";
const ULTRA_COMMAND = "ultra";
/** The panel's actions: `stop`, `stop <member>` and `dismiss`. */
const RUN_COMMAND = "ultracode-run";
const LEVEL_KEY = "ultracode";
const RUN_KEY = "ultracodeRun";
const SETTINGS_NAMESPACE = "ultracode";
const TOOLS = {
	spawn: "spawn_agent",
	followup: "followup_task",
	wait: "wait_agent"
};
/** The root's name. A child's name is its parent's, a slash, and its `task_name`. */
const ROOT_NAME = "/root";
/** A member's name as a person reads it: `auth/tokens` for `/root/auth/tokens`. */
function shortName(name) {
	return name.startsWith(`/root/`) ? name.slice(6) : name;
}
// src/host/protocol/run.ts
function isAtWork(state) {
	return state === "queued" || state === "running" || state === "waiting";
}
function totalsOf(members) {
	const counts = {
		queued: 0,
		running: 0,
		waiting: 0,
		done: 0,
		failed: 0,
		stopped: 0,
		cut: 0,
		interrupted: 0
	};
	for (const { state } of members) counts[state] += 1;
	return {
		counts,
		tokens: members.reduce((sum, { tokens }) => addTokens(sum, tokens), NO_TOKENS)
	};
}
// src/host/protocol/settings.ts
/** The settings that the card edits. */
/** The limits that the settings card edits. Each is a whole number; a `min` of 0 means that 0 lifts it. */
const LIMITS = {
	maxConcurrentSubagents: {
		default: 3,
		min: 1,
		max: 1e3
	},
	maxTotalSubagents: {
		default: 12,
		min: 1,
		max: 1e4
	},
	maxDepth: {
		default: 3,
		min: 1,
		max: 16
	},
	maxWorkflowAgents: {
		default: 100,
		min: 0,
		max: 1e5
	},
	maxAgentSteps: {
		default: 100,
		min: 0,
		max: 1e5
	},
	maxRunTokens: {
		default: 5e6,
		min: 0,
		max: 1e12
	},
	maxWaitMs: {
		default: 3e5,
		min: 10,
		max: 864e5
	},
	maxBarrierSteps: {
		default: 8,
		min: 1,
		max: 1e3
	}
};
// src/host/protocol/tools.ts
const WAIT_REASONS = [
	"all_done",
	"one_done",
	"nothing_to_wait_for",
	"report",
	"failed",
	"message",
	"timeout",
	"stalled",
	"drained"
];
// src/host/config.ts
const NUMBERS = {
	...LIMITS,
	barrierDrainMs: {
		default: 1e4,
		min: 1,
		max: 6e5
	},
	eventHistory: {
		default: 512,
		min: 1,
		max: 1e5
	}
};
/** An empty default means that the key may be left unset. */
const TEXTS = {
	workflowToolName: "workflow",
	spawnProvider: "spawn",
	forkProvider: "fork",
	childModel: "",
	language: ""
};
const SWITCHES = {
	singleWriter: true,
	allowWorkflow: false,
	slashCommand: true
};
const LISTS = {
	childAllowTools: [],
	childDenyTools: []
};
function mapValues(table, map) {
	const entries = Object.entries(table);
	return Object.fromEntries(entries.map(([key, value]) => [key, map(value, key)]));
}
const isName = (value, mayBeBlank = false) => typeof value === "string" && value.length <= 200 && (mayBeBlank || value.trim() !== "");
/** Fills in the defaults. Throws one error that names every bad key and what it allows. */
function resolveConfig(input) {
	const given = input ?? {};
	if (!isRecord(given)) throw new Error(`${PLUGIN}: config must be a mapping of keys to values`);
	const problems = [];
	const read = (key, fallback, allowed, accept) => {
		const value = accept(given[key] ?? fallback);
		if (value === void 0) problems.push(`${key} must be ${allowed}, not ${JSON.stringify(given[key])}`);
		return value ?? fallback;
	};
	const config = {
		...mapValues(NUMBERS, ({ default: fallback, min, max }, key) => read(key, fallback, `a whole number from ${min} to ${max}`, (value) => typeof value === "number" && Number.isInteger(value) && value >= min && value <= max ? value : void 0)),
		...mapValues(TEXTS, (fallback, key) => read(key, fallback, `text of ${fallback ? 1 : 0} to 200 characters`, (value) => isName(value, fallback === "") ? value.trim() : void 0)),
		...mapValues(SWITCHES, (fallback, key) => read(key, fallback, "true or false", (value) => typeof value === "boolean" ? value : void 0)),
		...mapValues(LISTS, (fallback, key) => read(key, fallback, "a list of tool names", (value) => Array.isArray(value) && value.every((name) => isName(name)) ? value.map((name) => name.trim()) : void 0))
	};
	const unknown = Object.keys(given).filter((key) => !Object.hasOwn(config, key));
	if (unknown.length > 0) problems.push(`unknown key ${unknown.join(", ")} (the keys are ${Object.keys(config).join(", ")})`);
	if (problems.length > 0) throw new Error(`${PLUGIN}: ${problems.join("; ")}`);
	return config;
}
/** `locale` is DSH's stored language, else the system's. It counts only while `language` is unset. */
function resolveLanguage(language, locale) {
	if (language === "") return /^zh/i.test(locale) ? "zh" : "en";
	return /^en($|[-_])/i.test(language.normalize("NFKC")) ? "en" : "zh";
}
// src/host/text.ts
/** Cuts to at most `max` characters and marks the cut. Never leaves half of a surrogate pair. */
function clip(text, max) {
	return text.length <= max ? text : `${text.slice(0, max - 1).toWellFormed()}…`;
}
function oneLine(text, max) {
	return clip(text.replaceAll(/[\s\p{Cc}]+/gu, " ").trim(), max);
}
/** The form in which typed words are compared: full-width letters, letter case and outer spaces do not count. */
function plain(text) {
	return text.normalize("NFKC").trim().toLowerCase();
}
function messageOf(error) {
	return error instanceof Error ? error.message : String(error);
}
// src/host/harness/types.ts
/** Feature detection: whether `service` has a method that only some versions declare. */
function offers(service, method) {
	return typeof service === "object" && service !== null && typeof Reflect.get(service, method) === "function";
}
// src/host/harness/log.ts
/** The newest log format whose rules for messages are known. */
const NEWEST_FORMAT = 5;
/** Copies the whole log, so it is never called once a step. */
function readLog(session) {
	return offers(session, "snapshotEvents") ? session.snapshotEvents() : session.events;
}
/** The log less what a fork inherited. */
function readOwnLog(session) {
	const inherited = offers(session, "snapshotEvents") ? session.inheritedEventCount : session.header.seedLength;
	return readLog(session).slice(inherited ?? 0);
}
function canRead(session) {
	return offers(session, "snapshotEvents") || "events" in session;
}
function canWrite({ header }) {
	return header.version <= NEWEST_FORMAT;
}
/** A person's fork has a parent session too, so only these two fields tell a child. */
function isTopLevel({ session: { header } }) {
	return header.origin !== "subagent" && !header.delegationDepth;
}
/** Whether `event` takes the message logged at `seq` out of the model's context. */
function shadows(event, seq) {
	return event.type === "user/message" && event.surfaceOp !== "append" && !!event.sourceEventSeqs?.includes(seq);
}
/** Keeps `fold` current in memory for each session that has been asked about. */
function mirror(events, fold) {
	const cells = /* @__PURE__ */ new WeakMap();
	events.on("session/event", (session, event) => {
		const cell = cells.get(session);
		if (cell === void 0 || event.seq <= cell.seq) return;
		cell.state = fold.apply(cell.state, event);
		cell.seq = event.seq;
	}, { prepend: true });
	return (session) => {
		let cell = cells.get(session);
		if (cell === void 0) {
			const log = canRead(session) ? readLog(session) : [];
			cell = {
				state: log.reduce((state, event) => fold.apply(state, event), fold.init()),
				seq: log.length - 1
			};
			cells.set(session, cell);
		}
		return cell.state;
	};
}
// src/host/harness/messages.ts
const MAX_SUMMARY_CHARS = 120;
const OWN_KIND = `plugin:${PLUGIN}`;
const textBlock = (text) => ({
	type: "text",
	text
});
function textOf(content) {
	return content.flatMap((block) => block.type === "text" ? [block.text] : []).join("\n");
}
/**
* Format 4 refuses the kind `plugin`, and the migrations up to it refuse any other kind and any further
* field in a source. So the kind follows the log's format, and the tag travels in the id.
*/
function ownMessage(session, tag, text, form) {
	const kind = session.header.version >= 4 ? { kind: OWN_KIND } : {
		kind: "plugin",
		plugin: PLUGIN
	};
	return {
		id: `${PLUGIN}/${tag}/${randomUUID()}`,
		role: "user",
		content: [textBlock(text)],
		source: {
			...kind,
			...form
		}
	};
}
function noteMessage({ session }, { tag, text, summary }) {
	return ownMessage(session, tag, text, {
		form: "notice",
		summary: oneLine(summary, MAX_SUMMARY_CHARS)
	});
}
/** The tag of a message of ours, in either source shape. */
function tagOf({ id, source }) {
	const kind = source.kind;
	return (source.kind === "plugin" ? source.plugin === "dsh-ultracode" : kind === OWN_KIND) ? id.split("/")[1] : void 0;
}
function personMessage(content) {
	return {
		id: randomUUID(),
		role: "user",
		content,
		source: { kind: "user" }
	};
}
/** A child's first task has the source `user` too, but only the browser adds an `rpcId`. */
function isFromPerson(agent, { source }) {
	return source.kind === "user" && (isTopLevel(agent) || "rpcId" in source);
}
/** The agent that sent a message or that DSH reports on, whichever kind this version gives it. */
function senderOf({ source }) {
	return "senderSessionId" in source ? source.senderSessionId : void 0;
}
/** DSH's notice that a child has ended, with its closing message. */
function isSettlement({ source }) {
	return source.kind === "subagent-settled";
}
const HANDOVER = `${PLUGIN}/handover/`;
/** A settlement of our own making. It has DSH's source, so that every reader of the log takes it for one. */
function settlementOf(childId, text, summary) {
	const source = {
		kind: "subagent-settled",
		form: "notice",
		summary: oneLine(summary, MAX_SUMMARY_CHARS),
		senderSessionId: childId
	};
	return {
		id: HANDOVER + randomUUID(),
		role: "user",
		content: [textBlock(text)],
		source
	};
}
function isHandover({ id }) {
	return id.startsWith(HANDOVER);
}
function isGoalRound({ source }) {
	return source.kind === "goal";
}
/** Puts `headline` where a settlement has DSH's own first line, which may be wrong and names no cause. */
function retitle(notice, headline, summary) {
	const { source, content } = notice;
	if (source.kind !== "subagent-settled") return notice;
	const titled = textOf(content.slice(0, 1)).trim() === source.summary;
	return {
		...notice,
		content: [textBlock(`${headline}\n`), ...content.slice(titled ? 1 : 0)],
		source: {
			...source,
			summary: oneLine(summary, MAX_SUMMARY_CHARS)
		}
	};
}
// src/host/harness/abort.ts
/** Who cancelled a turn: `user`, `parent`, `hook` or `disposed`. */
function cancellerOf(reason) {
	return isRecord(reason) ? reason.kind : void 0;
}
/**
* Cancelled before the response headers, Node's fetch adds a `stack` to the abort reason. Up to 0.1.5 DSH
* logs that very object, refuses it as not JSON, and leaves the turn without an end.
*/
function mendAbortReason(signal) {
	const reason = signal?.reason;
	if (isRecord(reason) && !(reason instanceof Error)) Reflect.deleteProperty(reason, "stack");
}
/** Awaits `work`, and calls `onAbort` if `signal` is or gets aborted meanwhile. */
async function watching(signal, onAbort, work) {
	const listener = signal && addAbortListener(signal, onAbort);
	try {
		return await work;
	} finally {
		listener?.[Symbol.dispose]();
	}
}
// src/host/harness/pool.ts
function isPoolFull(error) {
	return isRecord(error) && error.code === "ACTIVATION_LIMIT_REACHED";
}
/** Queues one root's children in front of a host that refuses them when its own pool is full. */
var Pool = class {
	#limit;
	#isResident;
	#known = /* @__PURE__ */ new Set();
	#waiting = [];
	#entering = 0;
	constructor(limit, isResident) {
		this.#limit = limit;
		this.#isResident = isResident;
	}
	/** Runs `enter`, which gives the child's id, once there is room, and again if the host finds none. */
	async admit(admission, enter) {
		for (let refused = false;; refused = true) {
			await this.#turn(admission, refused);
			try {
				this.#known.add(await enter());
				this.#entering -= 1;
				return this.advance();
			} catch (error) {
				this.#entering -= 1;
				if (isPoolFull(error)) continue;
				this.advance();
				throw error;
			}
		}
	}
	/** Lets in whoever fits. Called when any child of the host has ended. */
	advance() {
		if (this.#waiting.length === 0) return;
		const free = this.#limit() - [...this.#known].filter(this.#isResident).length;
		for (const waiter of this.#waiting.slice()) if (this.#entering + waiter.reserve < free) waiter.admit();
	}
	async #turn({ reserve, signal, onQueued }, refused) {
		const { promise, resolve, reject } = Promise.withResolvers();
		const leave = () => {
			const index = this.#waiting.indexOf(waiter);
			return index >= 0 && this.#waiting.splice(index, 1).length > 0;
		};
		const waiter = {
			reserve,
			admit: () => {
				leave();
				this.#entering += 1;
				resolve();
			}
		};
		signal.throwIfAborted();
		if (refused) this.#waiting.unshift(waiter);
		else {
			this.#waiting.push(waiter);
			this.advance();
		}
		if (this.#waiting.includes(waiter)) onQueued();
		await watching(signal, () => leave() && reject(signal.reason), promise);
	}
};
// src/host/harness/children.ts
const DEFAULT_POOL = 8;
/**
* Ends a child's turn and empties its inbox, whereupon every version of DSH releases it. The drain calls
* would do no more, and they are gone from later versions.
*/
function release(child) {
	child.cancel({ kind: "parent" });
}
/** Without this a child runs on the model that its parent was created with. Old hosts ignore the effort. */
async function routeOf(parent, childModel) {
	const header = parent.session.requestHeader();
	if (header === void 0) return childModel ? { model: childModel } : {};
	const { provider, model, reasoningEffort } = header.config;
	const route = {
		provider,
		model: childModel || model
	};
	if (reasoningEffort === void 0 || header.adapterDefaults?.reasoningEffort) return route;
	return route.model === model || (await effortsOf(parent, route)).includes(reasoningEffort) ? {
		...route,
		reasoningEffort
	} : route;
}
async function effortsOf({ ctx }, { provider, model }) {
	const llm = ctx.get("llm");
	if (!offers(llm, "resolveModelInfo")) return [];
	return (await llm.resolveModelInfo(provider, model)).reasoning?.efforts.map(({ id }) => id) ?? [];
}
function children(ctx, events) {
	const service = () => ctx.get("subagents");
	const required = () => {
		const subagents = service();
		if (subagents === void 0) throw new Error("DSH's subagents service is gone");
		return subagents;
	};
	const isResident = (id) => ctx.get("agents")?.get(id) !== void 0;
	const activates = () => offers(service(), "startActivation");
	const poolSize = () => {
		const subagents = service();
		if (!offers(subagents, "resolveMaxDepth")) return 1e400;
		return subagents.maxActiveSubagents ?? subagents.config?.maxActiveSubagents?.get() ?? DEFAULT_POOL;
	};
	const pools = /* @__PURE__ */ new Map();
	events.on("subagent/end", () => pools.forEach((pool) => pool.advance()));
	events.on("agent/disposed", ({ agent }) => void pools.delete(agent));
	const admit = async (delivery, onQueued, enter) => {
		if (poolSize() === 1e400) return enter();
		const pool = pools.get(delivery.root) ?? new Pool(poolSize, isResident);
		pools.set(delivery.root, pool);
		return pool.admit({
			reserve: delivery.levelsBelow,
			signal: delivery.signal,
			onQueued
		}, enter);
	};
	const starting = new AsyncLocalStorage();
	events.onUnload(() => starting.disable());
	ctx.on("agent/created", ({ agent }) => {
		const ticket = starting.getStore();
		const start = ticket?.start;
		if (!ticket || !start || agent.session.header.parentSession !== start.parent.id) return;
		delete ticket.start;
		start.onCreated(agent);
	});
	const create = async (start, childId) => {
		const { provider, label, parent, signal } = start;
		const request = {
			parent,
			prompt: [textBlock(start.text)],
			agentOptions: await routeOf(parent, start.model)
		};
		const spec = {
			provider,
			label,
			signal,
			request,
			...childId && { childId }
		};
		const subagents = required();
		const ticket = { start };
		const { childId: id } = await starting.run(ticket, () => offers(subagents, "startActivation") ? subagents.startActivation({
			...spec,
			...request,
			delivery: "parent"
		}) : subagents.startContinuable(spec));
		if (ticket.start === void 0) return id;
		const unguarded = ctx.get("agents")?.get(id);
		if (unguarded) release(unguarded);
		throw new Error("this DSH did not announce the child before its first step, so it cannot be guarded");
	};
	return {
		poolSize,
		workflowWidth: () => activates() ? poolSize() : 1e400,
		haveReport: () => offers(service(), "reportFrom"),
		haveNativeWait: activates,
		lacks(provider) {
			const subagents = service();
			if (subagents === void 0) return "subagents";
			const has = (method) => offers(subagents, method);
			if (!activates() && !has("startContinuable")) return "subagents.startActivation";
			if (!has("sendMessage") && !has("followup")) return "subagents.sendMessage";
			if (has("getProvider") && !subagents.getProvider(provider)) return `subagent provider "${provider}"`;
		},
		async start(start) {
			let reserved;
			const onQueued = () => start.onQueued(reserved ??= randomUUID());
			await admit(start, onQueued, () => create(start, reserved));
		},
		async send(id, delivery) {
			const { parent, signal } = delivery;
			const content = [textBlock(delivery.text)];
			const send = async () => {
				const subagents = required();
				const source = {
					kind: "coordinator",
					form: "relay",
					senderSessionId: parent.id
				};
				await (offers(subagents, "sendMessage") ? subagents.sendMessage(parent, id, content, { signal }) : subagents.followup(parent, id, content, {
					source,
					signal
				}));
				return id;
			};
			const resume = () => admit(delivery, () => delivery.onQueued(id), send);
			await (isResident(id) ? send().catch((error) => isPoolFull(error) ? resume() : Promise.reject(error)) : resume());
		}
	};
}
// src/host/harness/commands.ts
function commands(ctx, events, loaded) {
	const taken = /* @__PURE__ */ new Set();
	return {
		isTaken: (name) => taken.has(name),
		exist: () => offers(ctx.get("commands"), "execute"),
		add(command) {
			const { name, hint, takesAttachments: files } = command;
			const input = {
				hint,
				...files && {
					images: true,
					attachments: true
				}
			};
			ctx.inject(["commands"], (scope) => {
				const register = () => {
					if (scope.fiber.uid === null) return;
					scope.commands.register({
						name,
						input,
						description: command.describe(),
						handler: command.handler
					});
					taken.delete(name);
				};
				loaded().then(register).catch((error) => {
					taken.add(name);
					events.warn(`/${name} is off`, error);
				});
			});
		},
		run(agent, line) {
			const run = async () => {
				await loaded();
				const execution = await ctx.get("commands")?.execute(agent, line, [], new AbortController().signal);
				if (ctx.get("headlessStartup")) process.stderr.write(`${execution?.result.text ?? ""}\n`);
			};
			run().catch((error) => events.warn("a typed command failed", error));
		}
	};
}
// src/host/harness/events.ts
function listening(ctx) {
	const cleanups = [];
	const warn = (what, error) => {
		ctx.logger.warn("%s", `${PLUGIN}: ${what}${error === void 0 ? "" : `: ${messageOf(error)}`}`);
	};
	let unloading;
	const unload = async () => {
		for (const cleanup of cleanups.toReversed()) await Promise.resolve().then(cleanup).catch((error) => warn("unloading failed", error));
	};
	const add = (name, listener, options) => {
		ctx.effect(function* () {
			yield ctx.on(name, listener, options);
			yield () => unloading ??= unload();
		});
	};
	return {
		warn,
		onUnload: (cleanup) => void cleanups.push(cleanup),
		on(name, listener, options) {
			const report = (error) => warn(`${name} listener failed`, error);
			const contained = (...args) => {
				try {
					const result = Reflect.apply(listener, void 0, args);
					return result instanceof Promise ? result.catch(report) : result;
				} catch (error) {
					return report(error);
				}
			};
			add(name, contained, options);
		},
		intercept(name, listener) {
			const contained = async (...args) => {
				const rest = args.pop();
				let downstream;
				const next = () => downstream ??= (async () => rest())();
				try {
					return await Reflect.apply(listener, void 0, [...args, next]);
				} catch (error) {
					const decision = await next();
					warn(`${name} listener failed`, error);
					return decision;
				}
			};
			add(name, contained, { prepend: true });
		}
	};
}
// src/host/harness/inbox.ts
const editing = /* @__PURE__ */ new WeakSet();
/** Edits an inbox without `onMessage` taking the result for new mail. */
function editInbox(agent, edit) {
	editing.add(agent);
	try {
		edit(agent.inbox);
	} finally {
		editing.delete(agent);
	}
}
function hasInbox({ inbox }) {
	return [
		"append",
		"prepend",
		"replace",
		"remove"
	].every((name) => offers(inbox, name));
}
function pendingOf({ inbox }) {
	return [...inbox.nextStep, ...inbox.nextTurn];
}
/** Hears each new message, unless an earlier listener has taken it out again. */
function onMessage(events, listener, options) {
	events.on("agent/inbox/inserted", ({ agent, message }) => {
		if (editing.has(agent) || !hasInbox(agent)) return;
		const current = pendingOf(agent).find(({ id }) => id === message.id);
		if (current !== void 0) listener(agent, current);
	}, options);
}
/** Returns claimed messages to the head of the inbox. Nothing is woken. */
function putBack(agent, messages, to) {
	editInbox(agent, (inbox) => {
		for (const message of messages.toReversed()) inbox.prepend(to, message);
	});
}
/** Takes what has arrived for the next step since DSH claimed its batch. */
function takeNextStep({ inbox }) {
	return [...inbox.nextStep].filter(({ id }) => inbox.remove(id));
}
/** A queued message costs a turn of its own. Moved to the next step, any number share one request. */
function unqueue(agent, matches) {
	editInbox(agent, (inbox) => {
		for (const message of inbox.nextTurn.filter(matches)) {
			inbox.remove(message.id);
			inbox.append("next-step", message);
		}
	});
}
/** Messages that reached the inbox and never the model, because a cancel or a shutdown dropped them. */
function droppedMessages(agent, claimed) {
	const dropped = /* @__PURE__ */ new Map();
	for (const event of readOwnLog(agent.session)) {
		if (event.type === "user/message") dropped.delete(event.data.id);
		if (event.type !== "agent/inbox/spliced") continue;
		for (const message of event.data.inserted) dropped.set(message.id, message);
	}
	for (const { id } of [...claimed, ...pendingOf(agent)]) dropped.delete(id);
	return [...dropped.values()];
}
/**
* Keeps an idle agent from waking until `over` settles. Each notice would otherwise open an empty turn,
* which the page shows. If `forget` then holds, the messages stay in the inbox and their wake is dropped.
*/
async function holdAsleep(agent, over, forget) {
	if (!offers(agent, "runMaintenance")) return;
	await agent.runMaintenance(async (signal) => {
		await Promise.race([over, once(signal, "abort")]);
		if (signal.aborted || !forget()) return;
		const [step, turn] = [[...agent.inbox.nextStep], agent.inbox.nextTurn.filter((message) => !isGoalRound(message))];
		agent.cancel({ kind: "user" });
		putBack(agent, step, "next-step");
		putBack(agent, turn, "next-turn");
	});
}
// src/host/harness/plan.ts
const planFold = {
	init: () => ({
		active: false,
		asked: false
	}),
	apply(state, event) {
		if (event.type === "plan/mode") return {
			active: event.data.active,
			asked: false
		};
		if (event.type === "session/end-seed") return {
			...state,
			asked: false
		};
		if (event.type !== "command/run" || event.data.name !== "plan") return state;
		return {
			...state,
			asked: event.data.args?.trim() !== "off"
		};
	}
};
// src/host/harness/projections.ts
/** One definition in both shapes that hosts read. Both values come from our own fold, so they parse as they are. */
function project(ctx, events, projection) {
	const schema = { parse: (value) => value };
	const view = (state) => projection.view(state);
	const definition = {
		...projection,
		schema,
		stateSchema: schema,
		wire: {
			viewSchema: schema,
			view
		}
	};
	ctx.inject(["sessionProjections"], ({ sessionProjections }) => {
		const register = async () => sessionProjections.register(definition);
		register().catch((error) => events.warn(`the browser cannot show ${projection.key}`, error));
	});
}
// src/host/harness/settings.ts
function liveSettings(ctx, events) {
	let scope;
	let described;
	events.on("settings/document-updated", () => void (described = void 0));
	const stored = () => {
		const settings = ctx.get("settings");
		if (offers(settings, "get")) return settings.get("locale");
		if (!offers(settings, "describe")) return void 0;
		described ??= { value: settings.describe().find(({ ns }) => ns === "locale")?.value };
		return described.value;
	};
	return {
		isLive: () => scope !== void 0,
		locale() {
			const locale = stored();
			return isRecord(locale) && typeof locale.preference === "string" ? locale.preference : navigator.language;
		},
		offer(schema, base, validate) {
			ctx.inject(["settings"], (inner) => {
				const settings = inner.settings;
				if (!offers(settings, "register")) return;
				try {
					scope = settings.register(SETTINGS_NAMESPACE, schema, {
						base,
						validate
					});
					inner.effect(() => () => void (scope = void 0));
				} catch (error) {
					events.warn("the stored settings are refused, so the loader row's apply", error);
				}
			});
			return () => scope?.get() ?? base;
		}
	};
}
// src/host/harness/index.ts
/** `banner` is the level's text, `runs` is limits, one writer and Stop, `display` is the chip and the panel. */
const FEATURES = [
	"banner",
	"runs",
	"ultra",
	"commands",
	"display",
	"settings"
];
function createHarness(ctx, spawnProvider) {
	const events = listening(ctx);
	const loaded = async () => {
		const loader = ctx.get("loader");
		return offers(loader, "await") && loader.await().catch(() => {});
	};
	const planOf = mirror(events, planFold);
	const offspring = children(ctx, events);
	const settings = liveSettings(ctx, events);
	let broken;
	const missing = (service, ...methods) => {
		const found = ctx.get(service);
		if (found === void 0) return service;
		const method = methods.find((name) => !offers(found, name));
		return method && `${service}.${method}`;
	};
	const needs = {
		banner(agent) {
			if (agent && !canRead(agent.session)) return "session.snapshotEvents";
			if (agent && !canWrite(agent.session)) return `a known log format (it has ${agent.session.header.version})`;
			return missing("tools", "get");
		},
		runs(agent) {
			if (agent && !hasInbox(agent)) return "agent.inbox";
			if (agent && !offers(agent, "cancel")) return "agent.cancel";
			return needs.banner(agent) ?? missing("tools", "guard") ?? missing("llm", "stream") ?? missing("agents", "get", "list") ?? broken;
		},
		ultra: (agent) => needs.runs(agent) ?? missing("tools", "register", "restrict") ?? missing("systemPrompt", "section") ?? offspring.lacks(spawnProvider),
		commands: () => missing("commands", "register"),
		display: () => missing("sessionProjections", "register"),
		settings: () => settings.isLive() ? void 0 : "settings.register"
	};
	return {
		...events,
		settings,
		loaded,
		children: offspring,
		commands: commands(ctx, events, loaded),
		project: (projection) => project(ctx, events, projection),
		lacks: (feature, agent) => needs[feature](agent),
		disable(seam) {
			if (broken === void 0) events.warn(`runs are off: this DSH lacks ${seam}`);
			broken = seam;
		},
		isPlanning({ session }) {
			const { active, asked } = planOf(session);
			return active || asked;
		},
		eachAgent(listener) {
			events.on("agent/created", ({ agent }) => listener(agent));
			loaded().then(() => !missing("agents", "list") && ctx.get("agents")?.list().forEach(listener)).catch((error) => events.warn("open sessions could not be taken over", error));
		},
		guard(reason) {
			ctx.inject(["tools"], ({ tools }) => {
				if (!missing("tools", "guard")) tools.guard(reason);
			});
		}
	};
}
// src/host/notices.ts
const LEVELS_ZH = {
	off: "关闭",
	high: "高阶",
	ultra: "极致"
};
const NOTICES = {
	en: {
		levelCommand: "Let the model run multi-agent workflows: off, high or ultra",
		levelSet: (level) => ({
			off: "Ultracode is off.",
			high: "Ultracode is at high: a few parallel perspectives, then an attempt to refute each finding.",
			ultra: "Ultracode is at ultra: wide rounds until nothing new turns up, refutation and a completeness check. It can cost many tokens."
		})[level],
		levelStatus: (level, tool, visible) => `Ultracode level: ${level}. The ${tool} tool is ${visible ? "visible" : "not visible"} in this session.`,
		levelSuspended: (level, tool) => `Ultracode level: ${level}, suspended while Ultra hides the ${tool} tool. /ultra off brings it back.`,
		levelUnknown: (word) => `Unknown level ${JSON.stringify(word)}.`,
		levelUsage: "Usage: /ultracode [off | high | ultra | status]. With no word it moves to the next level.",
		wordsIgnored: (words) => `The words after it were not sent to the model. Send them as a message: ${words}`,
		noWorkflowTool: (tool) => `Ultracode needs the ${tool} tool, which this session does not have. Choose a preset with it, or set workflowToolName.`,
		armingUnderUltra: (tool) => `Ultra is on and hides the ${tool} tool. Type /ultra off first.`,
		bannerRow: (level) => `Ultracode is at ${level} for this turn`,
		disarmRow: "Ultracode no longer applies",
		ultraCommand: "Let the model delegate a goal to subagents as it goes",
		ultraUsage: "Usage: /ultra <goal>, or /ultra status | stop | off.",
		ultraStatus: (on) => `Ultra is ${on ? "on" : "off"}.`,
		ultraStarted: "Ultra is on. The goal has been sent.",
		ultraOff: "Ultra is off.",
		goalTooLong: (max) => `The goal is longer than ${max} characters. Put the details in a file and name it in the goal.`,
		goalMissing: "Attachments need a goal to go with them: /ultra <goal>.",
		toolTaken: (tool) => `another plugin has the tool name ${tool}`,
		commandTaken: (name) => `another plugin has the command /${name}`,
		hostLacks: (seam) => `this DSH lacks ${seam}`,
		featureOff: (feature, why) => `${feature} is off: ${why}.`,
		features: {
			banner: "/ultracode",
			runs: "Run control (limits, Stop, one writer)",
			ultra: "/ultra",
			commands: "Every command",
			display: "The live view",
			settings: "The settings card"
		},
		topLevelOnly: "This command works only in the session that you talk to, not in a subagent's.",
		runCommand: "Stop the run or one of its agents, or dismiss its receipt",
		runUsage: "Usage: /ultracode-run stop [agent name] | dismiss.",
		stopped: (count) => `Stopped${count === 0 ? "" : count === 1 ? " 1 agent" : ` ${count} agents`}. Nothing runs until you write again.`,
		nothingToStop: "No run is at work.",
		memberStopped: (name) => `Stopped ${name}.`,
		memberUnknown: (name) => `No agent named ${JSON.stringify(name)} is at work.`,
		memberAmbiguous: (name) => `Several agents are named ${JSON.stringify(name)}. Stop one from the run panel.`,
		dismissed: "Receipt dismissed.",
		stillAtWork: "The run is still at work.",
		states: {
			queued: "queued",
			running: "running",
			waiting: "waiting",
			done: "done",
			failed: "failed",
			stopped: "stopped",
			cut: "cut",
			interrupted: "interrupted"
		},
		noRun: "No run yet.",
		runTitle: (atWork) => atWork ? "Current run" : "Last run",
		more: (count) => `and ${count} more`,
		tokens: (spent, allowance, fresh, cached, output) => `Agents' tokens: ${spent}${allowance ? ` of ${allowance}` : ""} (${fresh} fresh, ${output} output), plus ${cached} cached.`,
		time: (seconds) => `Time: ${seconds} s.`,
		paused: (seconds) => `Paused by the provider's rate limit for another ${seconds} s.`,
		rows: {
			brief: "Ultra's role and limits",
			ultraOff: "Ultra is off",
			roster: "The agents of this session",
			receipt: "The run's receipt",
			open: "Agents are still at work",
			lastStep: "Last step before the step limit",
			limit: "Limit reached"
		}
	},
	zh: {
		levelCommand: "允许模型运行多 Agent 工作流：off、high 或 ultra",
		levelSet: (level) => ({
			off: "Ultracode 已关闭。",
			high: "Ultracode 已设为高阶：先从几个角度并行调查，再逐条尝试反驳。",
			ultra: "Ultracode 已设为极致：多轮广泛调查直到没有新发现，再反驳并检查是否有遗漏。可能消耗大量 token。"
		})[level],
		levelStatus: (level, tool, visible) => `Ultracode 档位：${LEVELS_ZH[level]}。本会话${visible ? "可以" : "无法"}使用 ${tool} 工具。`,
		levelSuspended: (level, tool) => `Ultracode 档位：${LEVELS_ZH[level]}，因 Ultra 隐藏了 ${tool} 工具而暂停。输入 /ultra off 即可恢复。`,
		levelUnknown: (word) => `没有 ${JSON.stringify(word)} 这个档位。`,
		levelUsage: "用法：/ultracode [off | high | ultra | status]。不带参数时切换到下一档。",
		wordsIgnored: (words) => `后面的文字没有发给模型，请另作一条消息发送：${words}`,
		noWorkflowTool: (tool) => `Ultracode 需要 ${tool} 工具，但本会话没有。请换用带该工具的预设，或设置 workflowToolName。`,
		armingUnderUltra: (tool) => `Ultra 已开启并隐藏了 ${tool} 工具。请先输入 /ultra off。`,
		bannerRow: (level) => `本回合 Ultracode 档位：${LEVELS_ZH[level]}`,
		disarmRow: "Ultracode 不再生效",
		ultraCommand: "让模型边做边把目标分派给子 Agent",
		ultraUsage: "用法：/ultra <目标>，或 /ultra status | stop | off。",
		ultraStatus: (on) => `Ultra ${on ? "已开启" : "未开启"}。`,
		ultraStarted: "Ultra 已开启，目标已发送。",
		ultraOff: "Ultra 已关闭。",
		goalTooLong: (max) => `目标超过了 ${max} 个字符。请把细节写进文件，并在目标里提到该文件。`,
		goalMissing: "附件需要和目标一起发送：/ultra <目标>。",
		toolTaken: (tool) => `工具名 ${tool} 已被其他插件占用`,
		commandTaken: (name) => `命令 /${name} 已被其他插件占用`,
		hostLacks: (seam) => `当前 DSH 缺少 ${seam}`,
		featureOff: (feature, why) => `${feature} 不可用：${why}。`,
		features: {
			banner: "/ultracode",
			runs: "运行管控（限额、停止、单写者）",
			ultra: "/ultra",
			commands: "所有命令",
			display: "实时视图",
			settings: "设置卡片"
		},
		topLevelOnly: "此命令只能在你对话的主会话中使用，不能用于子 Agent 的会话。",
		runCommand: "停止本次运行或其中一个 Agent，或收起运行回执",
		runUsage: "用法：/ultracode-run stop [Agent 名称] | dismiss。",
		stopped: (count) => `已停止${count === 0 ? "" : ` ${count} 个 Agent`}。在你再次发消息之前不会有任何运行。`,
		nothingToStop: "当前没有进行中的运行。",
		memberStopped: (name) => `已停止 ${name}。`,
		memberUnknown: (name) => `没有名为 ${JSON.stringify(name)} 的 Agent 正在工作。`,
		memberAmbiguous: (name) => `有多个 Agent 名为 ${JSON.stringify(name)}，请在运行面板中选择要停止的那个。`,
		dismissed: "回执已收起。",
		stillAtWork: "本次运行尚未结束。",
		states: {
			queued: "排队中",
			running: "运行中",
			waiting: "等待中",
			done: "已完成",
			failed: "失败",
			stopped: "已停止",
			cut: "被截断",
			interrupted: "已中断"
		},
		noRun: "还没有运行记录。",
		runTitle: (atWork) => atWork ? "本次运行" : "上次运行",
		more: (count) => `等另外 ${count} 个`,
		tokens: (spent, allowance, fresh, cached, output) => `各 Agent 的 token：${spent}${allowance ? ` / ${allowance}` : ""}（未缓存输入 ${fresh}，输出 ${output}），另有缓存命中 ${cached}。`,
		time: (seconds) => `用时：${seconds} 秒。`,
		paused: (seconds) => `因模型服务限流暂停，还需等待 ${seconds} 秒。`,
		rows: {
			brief: "Ultra 的角色与限额",
			ultraOff: "Ultra 已关闭",
			roster: "本会话的 Agent 名单",
			receipt: "运行回执",
			open: "仍有 Agent 在工作",
			lastStep: "达到步数上限前的最后一步",
			limit: "已达上限"
		}
	}
};
// src/host/schema.ts
const numbers = mapValues(NUMBERS, ({ default: fallback, min, max }) => z.number().step(1).min(min).max(max).default(fallback));
const texts = mapValues(TEXTS, (fallback) => z.string().max(200).default(fallback));
const row = z.object({
	...numbers,
	...texts,
	...mapValues(SWITCHES, (fallback) => z.boolean().default(fallback)),
	...mapValues(LISTS, () => z.array(z.string()).default([]))
});
/** The loader validates through `~standard`. Schemastery's own lets unknown keys pass and names one bound only. */
const configSchema = Object.defineProperty(row, "~standard", { value: {
	...row["~standard"],
	validate: (input) => ({ value: resolveConfig(input) })
} });
const settingsSchema = z.object({
	...mapValues(LIMITS, (_, key) => numbers[key]),
	childModel: texts.childModel,
	language: texts.language
});
// src/host/host.ts
const COMMANDS = {
	banner: LEVEL_COMMAND,
	ultra: ULTRA_COMMAND
};
function createHost(harness, row) {
	const merge = (settings) => resolveConfig({
		...row,
		...settings
	});
	const base = {
		...mapValues(LIMITS, (_, key) => row[key]),
		childModel: row.childModel,
		language: row.language
	};
	const settings = harness.settings.offer(settingsSchema, base, merge);
	let current = {
		from: base,
		config: row
	};
	const config = () => {
		const from = settings();
		if (from !== current.from) current = {
			from,
			config: merge(from)
		};
		return current.config;
	};
	const language = () => resolveLanguage(config().language, harness.settings.locale());
	const say = () => NOTICES[language()];
	return {
		harness,
		config,
		language,
		say,
		whyOff(feature, agent) {
			const { featureOff, features, commandTaken, hostLacks } = say();
			const command = COMMANDS[feature];
			if (command && harness.commands.isTaken(command)) return featureOff(features[feature], commandTaken(command));
			const seam = harness.lacks(feature, agent);
			return seam && featureOff(features[feature], hostLacks(seam));
		}
	};
}
/** One line for each feature that this DSH cannot carry. */
function logWhatIsOff({ harness }) {
	const log = () => {
		for (const feature of FEATURES) {
			const seam = harness.lacks(feature);
			if (seam) harness.warn(NOTICES.en.featureOff(NOTICES.en.features[feature], NOTICES.en.hostLacks(seam)));
		}
	};
	harness.loaded().then(log).catch((error) => harness.warn("probing DSH failed", error));
}
// src/host/run/typed.ts
/** The arguments of a line that starts with `/name`, in any letter case or width. Chinese may follow with no space. */
function argumentsOf(line, name) {
	const text = line.trimStart();
	const rest = text.slice(name.length + 1);
	if (plain(text.slice(0, name.length + 1)) !== `/${name}`) return void 0;
	return /^($|\s|\p{Script=Han})/u.test(rest) ? rest : void 0;
}
/**
* The headless profile has no commands, and the composer sends `/Ultra` as chat. Such a message from the
* person is run as the command and costs no request, unless `handle` says that it has dealt with it.
*/
function onTypedCommand({ harness }, name, handle) {
	const woken = /* @__PURE__ */ new WeakSet();
	harness.intercept("agent/pre-step", async ({ agent, messages }, next) => {
		const asked = messages.some((message) => message.source.kind === "user" || isGoalRound(message));
		if (!woken.delete(agent) || asked) return next();
		putBack(agent, messages, "next-step");
		return {
			kind: "enter",
			messages: []
		};
	});
	harness.on("agent/status", ({ agent, status }) => status === "idle" && woken.delete(agent));
	const listener = (agent, message) => {
		if (message.source.kind !== "user" || !isTopLevel(agent) || harness.commands.isTaken(name)) return;
		const args = argumentsOf(textOf(message.content), name);
		if (args === void 0 || handle?.(agent, message, args) || !harness.commands.exist()) return;
		editInbox(agent, (inbox) => inbox.remove(message.id));
		if (agent.status === "idle") woken.add(agent);
		harness.commands.run(agent, `/${name} ${args.trim()}`);
	};
	onMessage(harness, listener, { prepend: true });
}
// src/host/harness/tools.ts
function findTool(agent, name) {
	return agent.ctx.get("tools")?.get(name, agent);
}
function argumentOf({ arguments: args }, name) {
	return isRecord(args) ? args[name] : void 0;
}
/** Whom a native `send_message` call addresses. The argument has had three names. */
function wakeTargetOf(exec) {
	if (exec.name !== "send_message") return void 0;
	const target = argumentOf(exec, "subagent_id") ?? argumentOf(exec, "agent_id") ?? argumentOf(exec, "agent");
	return typeof target === "string" ? target : void 0;
}
/** Gives one agent a kit, all of it or none. Returns the undo. */
function equip(agent, { tools, hidden, guidance }) {
	const undo = [];
	const unequip = () => undo.splice(0).forEach((dispose) => dispose());
	const section = (name, text) => {
		undo.push(agent.ctx.systemPrompt.section({
			name,
			order: 116,
			text
		}));
	};
	const hide = (deny) => {
		try {
			undo.push(agent.ctx.tools.restrict({ deny }));
			for (const name of deny) section(`tool:${name}`, "");
			return true;
		} catch {
			return false;
		}
	};
	try {
		for (const tool of tools) undo.push(agent.ctx.tools.register(tool));
		section("ultracode:ultra", guidance);
		if (hidden.length > 0 && !hide(hidden)) for (const name of hidden) hide([name]);
	} catch (error) {
		unequip();
		throw error;
	}
	return unequip;
}
// src/host/level/prompt.ts
/** A host whose pool is smaller than the fan-out fails the whole script, so there the outline goes in batches. */
function fanOut(width) {
	if (width === 1e400) return "const all=(xs,f)=>parallel(xs.map(x=>()=>f(x)))";
	return `const all=async(xs,f)=>{const r=[];for(let i=0;i<xs.length;i+=${width})r.push(...await parallel(xs.slice(i,i+${width}).map(x=>()=>f(x))));return r}`;
}
const HELPERS = `const out={confirmed:[],refuted:[],unchecked:[]},seen=new Set(),S={type:'string'}
const ask=(label,q,properties)=>agent(args.task+'\\n'+q,{label,schema:{type:'object',properties,required:Object.keys(properties)}})
const list=(label,q)=>ask(label,q,{items:{type:'array',items:S},complete:{type:'boolean'}})
const find=async a=>{const r=await list(a,'List findings on: '+a+'. Skip: '+JSON.stringify([...seen]))
 for(const f of r?.items??[])seen.add(f)
 if(!r?.complete)out.unchecked.push({angle:a});return r?.complete}
const refute=async f=>{const r=await ask('refute: '+f,'Try to refute: '+f,{verdict:{...S,enum:Object.keys(out)},why:S})
 out[r?.verdict??'unchecked'].push({finding:f,why:r?.why??'agent failed'})}`;
const METHODS = {
	high: {
		method: "Effort: HIGH. Take 3-5 independent angles, then try to refute each finding.",
		script: `await all(args.angles,find)
await all([...seen],refute)
return out`
	},
	ultra: {
		method: "Effort: ULTRA. Search 6-10 angles in rounds until two in a row find nothing new, try to refute each finding, then check completeness.",
		script: `let quiet=0
for(let round=0;quiet<2&&round<6;round++){const n=seen.size,ok=await all(args.angles,find)
 if(!ok.some(Boolean))break
 quiet=ok.every(Boolean)&&seen.size==n?quiet+1:0}
if(quiet<2)out.unchecked.push({gap:'rounds did not converge'})
await all([...seen],refute)
const c=await list('completeness','List what this result misses: '+JSON.stringify(out))
for(const gap of [...c?.items??[],...c?.complete?[]:['completeness check failed']])out.unchecked.push({gap})
return out`
	}
};
function block(level, tool, width) {
	const { method, script } = METHODS[level];
	return `[ultracode: ${level}] By setting this level the user has explicitly asked you to use the ${tool} tool. If the turn is trivial, just answer.
${method}${width === 1e400 ? "" : ` Run at most ${width} agents at once.`}
A failed agent returns null: that is unchecked, never "nothing found" or "confirmed". Tell the user what is unchecked.
Adapt this outline, with args {task, angles}:
\`\`\`js
${fanOut(width)}
${HELPERS}
${script}
\`\`\``;
}
/** `width` is how many workflow agents the host can run at once without failing. */
function bannerText(banner, tool, width) {
	switch (banner.form) {
		case "block": return block(banner.level, tool, width);
		case "reminder": return `[ultracode: ${banner.level}] Still on: the user asks for a workflow by the method given earlier, unless this turn is trivial.`;
		case "ended": return "Ultracode mode has ended. Its earlier authorisation is withdrawn, and this turn authorises no workflow run.";
		case "suspended": return "Ultracode mode is suspended. Its earlier instructions do not apply until they are stated again.";
	}
}
// src/host/level/arguments.ts
const ALIASES = /* @__PURE__ */ new Map([
	["off", "off"],
	["none", "off"],
	["close", "off"],
	["关闭", "off"],
	["high", "high"],
	["高阶", "high"],
	["ultra", "ultra"],
	["极致", "ultra"]
]);
/** The command and the fold both read arguments here, so a replay cannot mean something else. */
function parseLevelArguments(args, current) {
	const [word = ""] = args.trim().split(/\s/u, 1);
	const ignored = args.trim().slice(word.length).trim();
	if (plain(word) === "status") return {
		kind: "status",
		ignored
	};
	const level = word === "" ? nextLevel(current) : ALIASES.get(plain(word));
	return level ? {
		kind: "set",
		level,
		ignored
	} : {
		kind: "unknown",
		word,
		ignored
	};
}
// src/host/level/reducer.ts
function tagOfBanner(banner) {
	return "level" in banner ? `level-${banner.form}-${banner.level}` : `level-${banner.form}`;
}
const BANNERS = new Map([
	{
		form: "block",
		level: "high"
	},
	{
		form: "block",
		level: "ultra"
	},
	{
		form: "reminder",
		level: "high"
	},
	{
		form: "reminder",
		level: "ultra"
	},
	{ form: "ended" },
	{ form: "suspended" }
].map((banner) => [tagOfBanner(banner), banner]));
const bannerOfTag = (tag) => BANNERS.get(tag);
function withLevel(state, level) {
	return level === state.view.level ? state : {
		...state,
		view: { level },
		blockSeq: null
	};
}
function afterBanner(state, banner, seq) {
	if (!("level" in banner)) return {
		...banner.form === "ended" && !state.commanded ? withLevel(state, "off") : state,
		authorised: false,
		blockSeq: null
	};
	const next = state.commanded ? state : withLevel(state, banner.level);
	if (banner.form === "block" && banner.level === next.view.level) return {
		...next,
		authorised: true,
		blockSeq: seq
	};
	return next.authorised ? next : {
		...next,
		authorised: true
	};
}
function apply$1(state, event) {
	switch (event.type) {
		case "command/run": {
			if (event.data.name !== "ultracode") return state;
			const request = parseLevelArguments(event.data.args ?? "", state.view.level);
			if (request.kind !== "set") return state;
			return {
				...state,
				pending: {
					...state.pending,
					[event.data.commandId]: request.level
				}
			};
		}
		case "command/done": {
			const { [event.data.commandId]: level, ...pending } = state.pending;
			if (level === void 0) return state;
			return event.data.kind === "success" ? {
				...withLevel(state, level),
				pending,
				commanded: true
			} : {
				...state,
				pending
			};
		}
		case "user/message": {
			if (state.blockSeq !== null && shadows(event, state.blockSeq)) return {
				...state,
				blockSeq: null
			};
			const banner = bannerOfTag(tagOf(event.data));
			return banner ? afterBanner(state, banner, event.seq) : state;
		}
		case "session/end-seed": return state.blockSeq === null ? state : {
			...state,
			blockSeq: null
		};
		default: return state;
	}
}
const levelFold = {
	init: () => ({
		view: { level: "off" },
		commanded: false,
		pending: {},
		blockSeq: null,
		authorised: false
	}),
	apply: apply$1
};
/** What the next opening message carries. `usable` is whether the model has the workflow tool. */
function dueBanner({ view: { level }, blockSeq, authorised }, usable) {
	if (level !== "off" && usable) return {
		form: blockSeq === null ? "block" : "reminder",
		level
	};
	if (!authorised) return void 0;
	return { form: level === "off" ? "ended" : "suspended" };
}
// src/host/level/banner.ts
const opens = (message) => message.source.kind !== "tool" && tagOf(message) === void 0;
/** Puts the due banner right after the message that opens a step. Only the log records that it was given. */
function injectBanners(host, levelOf) {
	const { harness } = host;
	harness.intercept("agent/pre-step", async ({ agent, messages: claimed }, next) => {
		const step = await next();
		const opening = claimed.findLast(opens);
		if (step.kind === "reject" || opening === void 0 || !isTopLevel(agent)) return step;
		const state = levelOf(agent);
		if (state.view.level === "off" && !state.authorised || host.whyOff("banner", agent)) return step;
		const tool = host.config().workflowToolName;
		const banner = dueBanner(state, findTool(agent, tool) !== void 0);
		const messages = step.messages.filter((message) => !bannerOfTag(tagOf(message)));
		const index = messages.findIndex(({ id }) => id === opening.id);
		if (banner === void 0 || index < 0) return step;
		const message = noteMessage(agent, {
			tag: tagOfBanner(banner),
			text: bannerText(banner, tool, harness.children.workflowWidth()),
			summary: "level" in banner ? host.say().bannerRow(banner.level) : host.say().disarmRow
		});
		return {
			...step,
			messages: messages.toSpliced(index + 1, 0, message)
		};
	});
}
// src/host/run/answer.ts
const success = (...lines) => ({
	kind: "success",
	text: lines.filter(Boolean).join("\n")
});
const refusal = (...sentences) => ({
	kind: "error",
	text: sentences.filter(Boolean).join(" ")
});
function addRootCommand(host, command) {
	host.harness.commands.add({
		...command,
		handler: (invocation) => isTopLevel(invocation.agent) ? command.handler(invocation) : refusal(host.say().topLevelOnly)
	});
}
// src/host/run/receipt.ts
const MAX_NAMES = 200;
/** All the results that one message hands back, in characters. */
const MAX_KEPT_CHARS = 4e4;
/** Not `toLocaleString`, whose first call loads 8 MB of locale data into DSH's process. */
const count = (value) => String(value).replaceAll(/\B(?=(\d{3})+$)/g, ",");
function listOf(items, max, language = "en", separator = ", ") {
	const more = items.length > max ? [NOTICES[language].more(items.length - max)] : [];
	return [...items.slice(0, max), ...more].join(separator);
}
/** `3 done, 1 failed`. */
function tally(rows, language) {
	const { counts } = totalsOf(rows);
	return Object.keys(counts).filter((state) => counts[state] > 0).map((state) => `${counts[state]} ${NOTICES[language].states[state]}`).join(", ") || "0";
}
/** One line for each outcome and cause, so that a cause that many share is given once. */
function shortfalls(rows, language) {
	const short = rows.filter(({ state }) => state !== "done" && !isAtWork(state));
	const groups = Map.groupBy(short, ({ state, cause }) => {
		const why = cause ? ` (${describeCause(cause, language)})` : "";
		return `${NOTICES[language].states[state]}${why}`;
	});
	const names = (group) => group.map(({ name }) => shortName(name));
	return [...groups].map(([what, group]) => `- ${what}: ${listOf(names(group), MAX_NAMES, language)}`);
}
function costLine(run, rows, language, now) {
	const say = NOTICES[language];
	const { tokens } = totalsOf(rows);
	const allowance = run.maxRunTokens > 0 ? count(run.maxRunTokens) : void 0;
	return [
		say.tokens(count(charged(tokens)), allowance, count(tokens.fresh), count(tokens.cached), count(tokens.output)),
		say.time((((run.endedAt ?? now) - run.startedAt) / 1e3).toFixed(1)),
		...run.pausedUntil === void 0 ? [] : [say.paused(Math.max(0, Math.ceil((run.pausedUntil - now) / 1e3)))]
	].join(" ");
}
function receiptOf(run, rows, language, now) {
	return [
		`${NOTICES[language].runTitle(run.endedAt === void 0)}: ${tally(rows, language)}.`,
		...shortfalls(rows, language),
		costLine(run, rows, language, now)
	];
}
/** The receipt for the members below `reader`, who counts as told from here on. */
function tell(crew, reader) {
	reader.untold = false;
	if (crew.run === void 0) return [];
	const rows = [...crew.run.members].filter((member) => member.isBelow(reader)).map(({ row }) => row);
	return receiptOf(crew.run.row, rows, "en", Date.now());
}
/** Quoted, so that nothing in a result can pass for a line of ours. */
function quoteResults(heading, results) {
	if (results.length === 0) return [];
	const share = Math.floor(MAX_KEPT_CHARS / results.length);
	const quote = (text) => text.length > share ? `${JSON.stringify(text.slice(0, share))} (shortened)` : JSON.stringify(text);
	return [heading, ...results.map(({ name, text }) => `- ${name}: ${quote(text)}`)];
}
// src/host/run/status.ts
/** What both `status` commands put below the mode: the run as the log has it, and what is off on this host. */
function statusLines(host, crews, root) {
	crews.all.get(root.id)?.journal.flush();
	const { root: owner, run, members } = crews.stateOf(root);
	return [...run && owner === root.id ? receiptOf(run, members, host.language(), Date.now()) : [host.say().noRun], ...FEATURES.map((feature) => host.whyOff(feature, root))];
}
// src/host/level/command.ts
const MAX_ECHO_CHARS = 1e5;
/** The handler only answers. The level changes when DSH logs its success, and the fold reads that. */
function addLevelCommand(host, crews, levelOf) {
	const tool = host.config().workflowToolName;
	const statusLine = (agent, level) => level !== "off" && crews.hidesWorkflow(agent) ? host.say().levelSuspended(level, tool) : host.say().levelStatus(level, tool, findTool(agent, tool) !== void 0);
	const whyNotArm = (agent) => {
		if (crews.hidesWorkflow(agent)) return host.say().armingUnderUltra(tool);
		return host.whyOff("banner", agent) ?? (findTool(agent, tool) ? void 0 : host.say().noWorkflowTool(tool));
	};
	const answer = (agent, args) => {
		const say = host.say();
		const { level } = levelOf(agent).view;
		const request = parseLevelArguments(args, level);
		if (request.kind === "unknown") return refusal(say.levelUnknown(clip(request.word, 80)), say.levelUsage);
		const ignored = request.ignored && say.wordsIgnored(clip(request.ignored, MAX_ECHO_CHARS));
		if (request.kind === "status") return success(statusLine(agent, level), ...statusLines(host, crews, agent), ignored);
		const why = request.level === "off" ? void 0 : whyNotArm(agent);
		if (why) return refusal(why, ignored);
		const notice = request.level === level ? statusLine(agent, level) : say.levelSet(request.level);
		const unguarded = request.level === "off" ? void 0 : host.whyOff("runs", agent);
		return success([
			notice,
			unguarded,
			ignored
		].filter(Boolean).join(" "));
	};
	addRootCommand(host, {
		name: LEVEL_COMMAND,
		hint: "[off|high|ultra|status]",
		describe: () => host.say().levelCommand,
		handler: ({ agent, rawInput }) => answer(agent, rawInput)
	});
}
// src/host/level/index.ts
function addLevel(host, crews, levelOf) {
	injectBanners(host, levelOf);
	addLevelCommand(host, crews, levelOf);
	onTypedCommand(host, LEVEL_COMMAND);
}
// src/host/level/state.ts
/** Runs the one fold twice: as the browser's projection, and in memory, which needs no projection registry. */
function trackLevel({ harness }) {
	harness.project({
		...levelFold,
		key: LEVEL_KEY,
		stateVersion: 2,
		view: ({ view }) => view
	});
	const stateOf = mirror(harness, levelFold);
	return ({ session }) => stateOf(session);
}
// src/host/harness/records.ts
const TAG = "records";
/** Names the format of the JSON. A later format takes a new name and goes on reading this one. */
const SECTION = "run-records-1";
/**
* Stores data in the root's log. DSH refuses to open a log with an event type it does not know, but it
* logs every inbox change, and a message that leaves the inbox at once never reaches the model.
*/
function writeRecords(root, records) {
	const sections = [{
		name: SECTION,
		text: JSON.stringify(records)
	}];
	const message = ownMessage(root.session, TAG, "Run records.", {
		form: "snapshot",
		sections
	});
	editInbox(root, (inbox) => {
		inbox.append("next-step", message);
		inbox.remove(message.id);
	});
}
/** DSH writes its log in batches, and a root that is waiting makes no request that would force one. */
async function persist({ ctx, session }) {
	await ctx.get("sessions")?.flush(session);
}
/** True of a carrier that a crash left in the inbox, between the two writes. */
function isCarrier(message) {
	return tagOf(message) === TAG;
}
function readRecords(event) {
	if (event.type !== "agent/inbox/spliced") return [];
	const source = event.data.inserted.find(isCarrier)?.source;
	const text = source && "sections" in source && source.sections.find(({ name }) => name === SECTION)?.text;
	if (!text) return [];
	try {
		return [JSON.parse(text)].flat();
	} catch {
		return [];
	}
}
// src/host/harness/sandbox.ts
function modeOf({ ctx, session }) {
	return ctx.get("sandboxPolicy")?.resolve({ session }).mode;
}
/** Makes the agent's sandbox read-only, in its own log. Returns the undo. */
function confine(agent) {
	const before = modeOf(agent);
	if (before === void 0 || before === "read-only") return () => {};
	agent.session.append("sandbox/mode", {
		mode: "read-only",
		source: "delegation"
	});
	return () => void agent.session.append("sandbox/mode", {
		mode: before,
		source: "delegation"
	});
}
/** A shell tool offers `sandbox_permissions` only when its commands run in DSH's sandbox. */
function canConfineShell(agent, name) {
	const properties = findTool(agent, name)?.parameters.properties;
	return isRecord(properties) && "sandbox_permissions" in properties && modeOf(agent) !== void 0;
}
// src/host/run/member.ts
/** What the root and the members have in common. */
var Node = class {
	/** Absent while DSH has no live agent for it. */
	agent;
	parent;
	depth;
	/** Its last reply ended the turn, so a further step would be a request that it did not ask for. */
	answered = false;
	/** The cancel of its current turn has been dealt with. */
	aborted = false;
	/** A member below it has ended since it last had a receipt. */
	untold = false;
	/** A cancel or a restart may have dropped messages that it never read. */
	mayHaveDropped = false;
	/** When anything below it last showed a sign of life. */
	heardAt = 0;
	/** 429s in a row. */
	retries = 0;
	constructor(parent) {
		this.parent = parent;
		this.depth = parent ? parent.depth + 1 : 0;
	}
	/** Whether only a message would make DSH send a request at this step, as no tool result is to be read. */
	needsMessage(step) {
		return step === 1 || this.answered;
	}
	*ancestors() {
		for (let node = this.parent; node; node = node.parent) yield node;
	}
	isBelow(node) {
		return this.parent !== void 0 && (this.parent === node || this.parent.isBelow(node));
	}
};
var Member = class Member extends Node {
	/** Its `id` is empty until DSH has created the session, or one has been reserved. */
	row;
	/** It belongs to an Ultra tree, whose rules outlast the mode. */
	ultra;
	/** DSH has yet to announce its end, and with that to deliver its result. */
	live = false;
	/** It was ended, and DSH did not release it within `barrierDrainMs`. */
	stuck = false;
	releaseTimer;
	seat;
	/** Its task's place in the queue. Parallel spawns ask for their slots in any order. */
	ticket = 0;
	/** Its request waits for a slot or for the throttle, so its silence is not its own. */
	held = false;
	/** The calls that it has under way. */
	tools = [];
	/** A request of its has passed the gate. */
	metered = false;
	/** Aborts a start or a wake that is still on its way. */
	delivery;
	/** The model has been given the current task. Until then, a turn that ends belongs to the task before. */
	opened = false;
	steps = 0;
	/** How its latest turn ended. This becomes the outcome when DSH releases it. */
	verdict;
	/** Its row when its last task ended. */
	ended;
	/** Its supervisor when its last task ended. */
	answeredTo;
	/** Its latest text or structured output. */
	result = "";
	/** Its latest text has been handed over, so DSH's notice would repeat it. */
	handed = false;
	/** Its latest reply hit the model's output limit. */
	truncated = false;
	/** The id of DSH's notice, which comes just before the end is announced. */
	notice;
	constructor(parent, row, ultra) {
		super(parent);
		this.row = row;
		this.ultra = ultra;
	}
	get atWork() {
		return isAtWork(this.row.state);
	}
	/** Something is still to come from it, if only DSH's notice. */
	get busy() {
		return this.atWork || this.live && !this.stuck;
	}
	/** Who waits for it: its parent, or the nearest ancestor that is still at work. */
	get supervisor() {
		if (!this.busy) return this.answeredTo ?? this.parent;
		return this.ancestors().find((node) => !(node instanceof Member) || node.atWork) ?? this.parent;
	}
	showLife() {
		const now = Date.now();
		this.heardAt = now;
		for (const node of this.ancestors()) node.heardAt = now;
	}
};
// src/host/run/slots.ts
/** A semaphore whose waiters go by priority, then in order. */
var Slots = class {
	#queue;
	/** How many seats are held. */
	held = 0;
	constructor(size) {
		this.#queue = new PQueue({ concurrency: size });
	}
	/** Shrinking takes no seat away. */
	resize(size) {
		if (size !== this.#queue.concurrency) this.#queue.concurrency = size;
	}
	pause() {
		this.#queue.pause();
	}
	resume() {
		this.#queue.start();
	}
	/** `onHeld` may run before this returns. */
	take(priority, onHeld) {
		const decided = Promise.withResolvers();
		const released = Promise.withResolvers();
		const leaving = new AbortController();
		let phase = "waiting";
		const hold = () => {
			phase = "held";
			this.held += 1;
			onHeld?.();
			decided.resolve();
			return released.promise;
		};
		const release = () => {
			if (phase === "waiting") leaving.abort("left the queue");
			if (phase === "held") this.held -= 1;
			phase = "released";
			decided.resolve();
			released.resolve();
		};
		this.#queue.add(hold, {
			priority,
			signal: leaving.signal
		}).catch(() => {});
		return {
			release,
			get released() {
				return phase === "released";
			},
			get held() {
				return phase === "held";
			},
			wait: (signal) => watching(signal, release, decided.promise)
		};
	}
};
function pauseFor(retryAfterMs, retries) {
	return retryAfterMs ?? Math.min(1e3 * 2 ** retries, 3e4);
}
/** Decides how many of a run's model requests may be in flight. */
var Throttle = class {
	#gate = new Slots(1e400);
	#onPause;
	#width = 1e400;
	#affordable = 1e400;
	#pause = {
		promise: Promise.resolve(),
		resolve() {}
	};
	#pauses = 0;
	#successes = 0;
	#timer;
	/** When the latest pause ends or ended. */
	pausedUntil = 0;
	/** `onPause` hears each pause begin and end. */
	constructor(onPause) {
		this.#onPause = onPause;
	}
	get paused() {
		return this.#timer !== void 0;
	}
	get narrowed() {
		return this.#width !== 1e400;
	}
	enter(priority) {
		return this.#gate.take(priority);
	}
	/** How many more requests the token allowance is likely to cover. */
	afford(requests) {
		this.#affordable = requests;
		this.#resize();
	}
	/** Resolves when the present pause is over, if there is one. */
	get unpaused() {
		return this.#pause.promise;
	}
	/** A request got a 429. The others in flight are the best guess at the provider's limit. */
	limited(pauseMs, seat) {
		if (!this.paused) {
			this.#pauses += 1;
			this.#pause = Promise.withResolvers();
		}
		this.#successes = 0;
		this.#width = Math.max(1, Math.min(this.#width, this.#gate.held - (seat?.held ? 1 : 0)));
		this.#gate.pause();
		this.#resize();
		this.pausedUntil = Math.max(this.pausedUntil, Date.now() + pauseMs);
		clearTimeout(this.#timer);
		this.#timer = setTimeout(() => this.resume(), this.pausedUntil - Date.now());
		this.#onPause();
	}
	/** Each try at a greater width risks another pause, so the tries get rarer. */
	succeeded() {
		this.#successes += 1;
		if (!this.narrowed || this.#successes < 2 * this.#width * Math.min(this.#pauses, 4)) return;
		this.#successes = 0;
		this.#width += 1;
		this.#resize();
	}
	resume() {
		if (!this.paused) return;
		clearTimeout(this.#timer);
		this.#timer = void 0;
		this.#pause.resolve();
		this.#gate.resume();
		this.#onPause();
	}
	#resize() {
		this.#gate.resize(Math.min(this.#width, this.#affordable));
	}
};
// src/host/run/run.ts
/** The work done on one allowance. It keeps the settings that it began with. */
var Run = class {
	config;
	slots;
	throttle;
	members = /* @__PURE__ */ new Set();
	/** The limits that were hit, and whether the root has been told. */
	limitsHit = /* @__PURE__ */ new Map();
	row;
	/** How many of each kind were started. Waking an earlier child is no start. */
	started = {
		child: 0,
		workflow: 0
	};
	/** The provider has refused for good: a bad key, no balance, or a pause beyond the bound. */
	halted = false;
	#tokens = NO_TOKENS;
	#requests = 0;
	constructor(row, config, onPause) {
		this.row = row;
		this.config = config;
		this.slots = new Slots(config.maxConcurrentSubagents);
		this.throttle = new Throttle(onPause);
	}
	/** Why no member may make another request. */
	get spent() {
		if (this.halted) return { code: "provider" };
		const { maxRunTokens } = this.config;
		return maxRunTokens > 0 && charged(this.#tokens) >= maxRunTokens ? { code: "maxRunTokens" } : void 0;
	}
	/** Why no further workflow agent may start. */
	get full() {
		const { maxWorkflowAgents: max } = this.config;
		return this.spent ?? (max > 0 && this.started.workflow >= max ? { code: "maxWorkflowAgents" } : void 0);
	}
	setAtWork(atWork) {
		const { number, startedAt, maxRunTokens, endedAt } = this.row;
		const { paused, pausedUntil } = this.throttle;
		if (atWork) this.row = {
			number,
			startedAt,
			maxRunTokens,
			...paused && { pausedUntil }
		};
		else if (endedAt === void 0) this.row = {
			number,
			startedAt,
			maxRunTokens,
			endedAt: Date.now()
		};
	}
	hit({ code }) {
		if (!this.limitsHit.has(code)) this.limitsHit.set(code, false);
	}
	charge(tokens) {
		this.#tokens = addTokens(this.#tokens, tokens);
		this.#requests += 1;
		this.#budget(charged(this.#tokens) / this.#requests);
	}
	/** Until the provider has reported a request's cost, its size is the only guide. */
	expect(size) {
		if (this.#requests === 0 && this.config.maxRunTokens > 0) this.#budget(size());
	}
	/** Near the end of the allowance fewer requests go out together, so that they do not overshoot it. */
	#budget(perRequest) {
		const { maxRunTokens } = this.config;
		if (maxRunTokens === 0) return;
		this.throttle.afford(Math.max(1, Math.ceil((maxRunTokens - charged(this.#tokens)) / Math.max(1, perRequest))));
	}
};
// src/host/run/crew.ts
/** Parents that resume go before all work that has yet to start. */
const RESUMED = 1;
/** One root's members and the account of their work. Every change of a member's state goes through here. */
var Crew = class {
	root = new Node();
	agent;
	journal;
	/** Every child of the session, and the workflow agents of the latest run. */
	members = /* @__PURE__ */ new Map();
	/** Children by `plain` name. */
	named = /* @__PURE__ */ new Map();
	busy = /* @__PURE__ */ new Set();
	/** What each unread notice of DSH's is about, by message id. Its member may have a new task by then. */
	notices = /* @__PURE__ */ new Map();
	/** Called after every change, with the event if there is one. */
	listeners = /* @__PURE__ */ new Set();
	/** The current or last run. */
	run;
	/** Counts the allowances. */
	allowance = 0;
	/** The root makes no request until a person writes to it. */
	stopped = false;
	/** A stop has ended members whose notices must not wake the root. */
	hushDue = false;
	rosterDue = false;
	/** Workflow results that a restart kept from the root. */
	kept = [];
	#settings;
	#current;
	#workflows = 0;
	#order = 0;
	#tickets = 0;
	constructor(agent, journal, settings) {
		this.agent = this.root.agent = agent;
		this.journal = journal;
		this.#settings = settings;
	}
	/** The run on the present allowance. There is none until its first member starts. */
	get current() {
		return this.#current;
	}
	get config() {
		return this.#current?.config ?? this.#settings();
	}
	get atWork() {
		return this.#workflows > 0 || this.busy.values().some((member) => member.atWork);
	}
	/** Something is still to come from a member or a workflow, if only DSH's notice. */
	get unsettled() {
		return this.#workflows > 0 || this.busy.size > 0;
	}
	busyBelow(node) {
		return [...this.busy].filter((member) => member.isBelow(node));
	}
	/** Takes over what the log knows. Nobody is at work: the fold has seen to that. */
	restore({ run, members, earlier }) {
		if (run === null) return;
		this.run = new Run(run, this.#settings(), () => {});
		for (const row of [...earlier.flat(), ...members]) {
			const member = this.members.get(row.id) ?? new Member(this.members.get(row.parent) ?? this.root, row, true);
			member.row = row;
			member.mayHaveDropped = true;
			this.#index(member);
			this.#order = Math.max(this.#order, row.order);
		}
		for (const { id } of members) this.run.members.add(this.members.get(id));
		this.root.mayHaveDropped = true;
		this.root.untold = members.some(({ state }) => state === "interrupted");
		this.rosterDue = true;
	}
	/** A word to a child is no leave for the root, which can write, to go on after a stop. */
	personWrote(to) {
		if (to === this.root) this.stopped = this.hushDue = false;
		this.notify();
		if (this.atWork) return;
		this.#current?.throttle.resume();
		this.#current = void 0;
		this.allowance += 1;
	}
	/** A workflow call keeps the run at work between its agents. Returns the end of that. */
	holdOpen() {
		this.#workflows += 1;
		return () => {
			this.#workflows -= 1;
			this.#changed();
		};
	}
	/** Adds a member whose session does not exist yet. */
	enlist(parent, kind, name, ultra) {
		const order = this.#order += 1;
		const member = new Member(parent, {
			id: "",
			parent: parent.agent?.id ?? "",
			kind,
			name,
			order,
			tokens: NO_TOKENS,
			state: "interrupted",
			absent: true
		}, ultra);
		this.#index(member);
		this.begin(member);
		this.#open().started[kind] += 1;
		return member;
	}
	/** Takes back a child whose start failed before anything was recorded. */
	strike(member) {
		const { run } = this;
		if (run?.members.delete(member)) run.started.child -= 1;
		member.row = {
			...member.row,
			state: "failed"
		};
		member.live = false;
		this.named.delete(plain(member.row.name));
		this.#changed(member);
	}
	reserve(member, id) {
		this.update(member, { id });
		this.#index(member);
	}
	attach(member, agent) {
		Object.assign(member, {
			agent,
			live: true,
			stuck: false
		});
		const { absent: _, ...row } = member.row;
		member.row = row;
		this.reserve(member, agent.id);
		if (!member.atWork) this.#awaitRelease(member);
	}
	/** Opens a task for a member that has none. */
	begin(member) {
		const run = this.#open();
		const { cause: _cause, startedAt: _start, endedAt: _end, ...row } = member.row;
		member.row = {
			...row,
			state: "queued",
			tokens: run.members.has(member) ? row.tokens : NO_TOKENS
		};
		run.members.add(member);
		this.#disarm(member);
		Object.assign(member, {
			opened: false,
			steps: 0,
			verdict: void 0,
			result: "",
			retries: 0
		});
		member.ticket = this.#tickets += 1;
		member.showLife();
		this.#changed(member, {
			kind: "start",
			member
		});
	}
	/** Makes sure that a child holds a slot or is in line for one. Workflow agents keep DSH's own width. */
	claimSlot(member) {
		if (member.seat && !member.seat.released || !member.atWork) return;
		const start = () => {
			member.showLife();
			this.update(member, {
				state: "running",
				startedAt: member.row.startedAt ?? Date.now()
			});
		};
		if (member.row.kind === "workflow") return member.row.state === "running" ? void 0 : start();
		const resumed = member.row.state === "waiting";
		member.seat = this.#open().slots.take(resumed ? RESUMED : -member.ticket, start);
		if (resumed && !member.seat.held) this.update(member, { state: "queued" });
	}
	/** A member that waits for others gives up its slot, or a full house of parents would wait for ever. */
	standBy(node) {
		if (!(node instanceof Member) || !node.atWork) return;
		this.#vacate(node);
		this.update(node, { state: "waiting" });
	}
	#vacate(member) {
		member.seat?.release();
		member.seat = void 0;
	}
	update(member, patch) {
		member.row = {
			...member.row,
			...patch
		};
		this.#changed(member);
	}
	progress(member, patch) {
		member.row = {
			...member.row,
			...patch
		};
		if (this.run?.members.has(member)) this.journal.changed(this.run, member, "later");
	}
	/** Gives the current task its one outcome. */
	settle(member, verdict, handed = false) {
		if (!member.atWork) return;
		const { tool: _, ...row } = member.row;
		member.answeredTo = member.supervisor;
		member.row = member.ended = {
			...row,
			...verdict,
			endedAt: Date.now()
		};
		member.mayHaveDropped ||= verdict.state !== "done";
		this.#vacate(member);
		if (verdict.state === "cut" && verdict.cause) this.run?.hit(verdict.cause);
		if (member.row.kind === "child") for (const node of member.ancestors()) node.untold = true;
		member.showLife();
		if (member.live) this.#awaitRelease(member);
		this.#changed(member, {
			kind: "end",
			member,
			body: member.result,
			handedTo: handed ? member.answeredTo : void 0
		});
	}
	/** DSH has let go of the member, and any notice is in its parent's inbox. */
	released(member, verdict) {
		Object.assign(member, {
			live: false,
			stuck: false,
			agent: void 0
		});
		this.#disarm(member);
		if (member.atWork) this.settle(member, verdict);
		else this.#changed(member);
		if (member.notice) this.notices.set(member.notice, {
			row: member.row,
			handed: member.handed
		});
		Object.assign(member, {
			result: "",
			handed: false,
			notice: void 0
		});
	}
	reported(member, body) {
		this.notify({
			kind: "report",
			member,
			body
		});
	}
	dismiss() {
		if (this.run === void 0) return;
		this.run.row = {
			...this.run.row,
			dismissed: true
		};
		this.journal.changed(this.run, void 0, "now");
	}
	notify(event) {
		for (const listener of this.listeners) listener(event);
	}
	dispose() {
		this.journal.close();
		this.#current?.throttle.resume();
		for (const member of this.members.values()) this.#disarm(member);
		this.listeners.clear();
	}
	#index(member) {
		const { id, kind, name } = member.row;
		if (id !== "") this.members.set(id, member);
		if (kind === "child") this.named.set(plain(name), member);
	}
	#open() {
		if (this.#current) return this.#current;
		for (const member of this.run?.members ?? []) if (member.row.kind === "workflow" && !member.live) this.members.delete(member.row.id);
		const config = this.#settings();
		const row = {
			number: (this.run?.row.number ?? 0) + 1,
			startedAt: Date.now(),
			maxRunTokens: config.maxRunTokens
		};
		this.journal.flush();
		return this.run = this.#current = new Run(row, config, () => this.#changed());
	}
	/** A tool that ignores its signal can keep DSH from releasing a member. Nobody waits longer than this for it. */
	#awaitRelease(member) {
		this.#disarm(member);
		member.releaseTimer = setTimeout(() => {
			if (this.busyBelow(member).length > 0) return this.#awaitRelease(member);
			member.stuck = true;
			this.#changed(member);
		}, this.config.barrierDrainMs);
	}
	#disarm(member) {
		clearTimeout(member.releaseTimer);
		member.releaseTimer = void 0;
	}
	#changed(member, event) {
		if (member?.busy) this.busy.add(member);
		else if (member) this.busy.delete(member);
		const { run } = this;
		if (run && (run === this.#current || member && run.members.has(member))) {
			if (run === this.#current) run.setAtWork(this.atWork);
			this.journal.changed(run, member && run.members.has(member) ? member : void 0, "now");
		}
		this.notify(event);
	}
};
// src/host/run/fold.ts
const EMPTY = {
	ultra: false,
	goal: "",
	root: null,
	run: null,
	members: [],
	earlier: []
};
function isRunRecord(value) {
	if (!isRecord(value)) return false;
	if (value.type === "run") return isRecord(value.run) && Array.isArray(value.members) && value.members.every(isRecord);
	return value.type === "mode" || value.type === "result" || value.type === "handed";
}
function recordsOf(event) {
	return readRecords(event).filter(isRunRecord);
}
function upsert(rows, changed) {
	const next = [...rows];
	for (const row of changed) {
		const index = next.findLastIndex(({ id }) => id === row.id);
		if (index >= 0) next[index] = row;
		else next.splice(next.findLastIndex(({ order }) => order < row.order) + 1, 0, row);
	}
	return next;
}
function applyRecord(state, record) {
	if (record.type === "mode") return {
		...state,
		ultra: record.ultra,
		goal: record.goal
	};
	if (record.type !== "run") return state;
	const { root, run, members } = record;
	if (root !== state.root) return {
		...state,
		root,
		run,
		members: upsert([], members),
		earlier: []
	};
	if (run.number === state.run?.number) return {
		...state,
		run,
		members: upsert(state.members, members)
	};
	const children = state.members.filter(({ kind }) => kind === "child");
	const earlier = children.length > 0 ? [...state.earlier, children] : state.earlier;
	return {
		...state,
		run,
		members: upsert([], members),
		earlier
	};
}
/** Nothing survives the process, so whoever the log leaves at work was interrupted. */
function afterRestart(state) {
	const { run } = state;
	if (run === null || run.endedAt !== void 0) return state;
	const endedAt = state.members.reduce((last, row) => Math.max(last, row.endedAt ?? row.startedAt ?? 0), run.startedAt);
	const members = state.members.map((row) => {
		const { tool: _, ...rest } = row;
		return isAtWork(row.state) ? {
			...rest,
			state: "interrupted",
			cause: { code: "restart" },
			endedAt
		} : row;
	});
	const { pausedUntil: _, ...rest } = run;
	return {
		...state,
		members,
		run: {
			...rest,
			endedAt
		}
	};
}
const runFold = {
	init: () => EMPTY,
	apply(state, event) {
		switch (event.type) {
			case "agent/inbox/spliced": return recordsOf(event).reduce(applyRecord, state);
			case "session/end-seed": return afterRestart(state);
			case "turn/end": return event.data.reason.kind === "interrupted" ? afterRestart(state) : state;
			case "subagent/descriptor": return EMPTY;
			default: return state;
		}
	}
};
/** The workflow results that `root` has never been given. Too large for a projection, they are read on demand. */
function unhandedResults(log, root) {
	const results = [];
	for (const record of log.filter(({ type }) => type === "agent/inbox/spliced").flatMap(recordsOf)) {
		if (record.type === "handed" && record.root === root) results.length = 0;
		if (record.type === "result" && record.root === root) results.push({
			name: record.name,
			text: record.text
		});
	}
	return results;
}
// src/host/run/journal.ts
/** Tokens and the current tool change with every step, so they are written at most this often. */
const PROGRESS_MS = 500;
/** Gathers changes, and writes them to the root's log in batches. */
var Journal = class {
	#root;
	#write;
	#records = [];
	#changed = /* @__PURE__ */ new Map();
	#timer;
	#due = false;
	#closed = false;
	constructor(root, write) {
		this.#root = root;
		this.#write = write;
	}
	add(record) {
		this.#records.push(record);
		this.#soon();
	}
	changed(run, member, when) {
		const members = this.#changed.get(run) ?? /* @__PURE__ */ new Set();
		this.#changed.set(run, member ? members.add(member) : members);
		if (when === "now") this.#soon();
		else if (!this.#closed) this.#timer ??= setTimeout(() => this.flush(), PROGRESS_MS);
	}
	flush() {
		clearTimeout(this.#timer);
		this.#timer = void 0;
		this.#due = false;
		const records = this.#records.splice(0);
		for (const [run, changed] of this.#changed) {
			const members = [...changed].map(({ row }) => row).filter(({ id }) => id !== "");
			records.push({
				type: "run",
				root: this.#root,
				run: run.row,
				members
			});
		}
		this.#changed.clear();
		if (records.length > 0 && !this.#closed) this.#write(records);
	}
	close() {
		this.#closed = true;
		this.flush();
	}
	/** Not at once: a session refuses an append from inside one of its own listeners. */
	#soon() {
		if (this.#due) return;
		this.#due = true;
		queueMicrotask(() => this.flush());
	}
};
// src/host/run/crews.ts
const holdsResult = (record) => record.type === "run" && record.members.some(({ state }) => state === "done");
/** The crews of all open sessions. A session that uses neither mode has none. */
var Crews = class {
	all = /* @__PURE__ */ new Map();
	/** The roots that have Ultra's tools now. The log says who should. */
	ultra = /* @__PURE__ */ new WeakSet();
	stateOf;
	/** The roots and the live members, by session id. */
	#places = /* @__PURE__ */ new Map();
	#host;
	constructor(host) {
		const { harness } = host;
		const stateOf = mirror(harness, runFold);
		this.#host = host;
		this.stateOf = ({ session }) => stateOf(session);
		const view = ({ ultra: asked, root, run, members }) => {
			const { slashCommand, allowWorkflow } = host.config();
			const ultra = asked && slashCommand && !harness.commands.isTaken("ultra");
			return {
				ultra,
				hidesWorkflow: ultra && !allowWorkflow,
				root,
				run,
				members
			};
		};
		harness.project({
			...runFold,
			key: RUN_KEY,
			stateVersion: 1,
			view
		});
	}
	find(id) {
		return id === void 0 ? void 0 : this.#places.get(id);
	}
	findMember(id) {
		const place = this.find(id);
		return place?.node instanceof Member ? {
			crew: place.crew,
			node: place.node
		} : void 0;
	}
	/** The crew that knows a child which DSH is resuming. Its parent need not be live. */
	crewOfChild(id) {
		return this.all.values().find((crew) => crew.members.has(id));
	}
	hidesWorkflow(root) {
		return this.ultra.has(root) && !this.#host.config().allowWorkflow;
	}
	/** The root's crew, if it has one or its log tells of one. */
	resume(root) {
		if (!isTopLevel(root) || this.#host.harness.lacks("runs", root)) return this.all.get(root.id);
		return this.all.get(root.id) ?? (this.stateOf(root).root === root.id ? this.open(root) : void 0);
	}
	open(root) {
		const known = this.all.get(root.id);
		if (known) return known;
		const write = (records) => {
			try {
				writeRecords(root, records);
				if (records.some(holdsResult)) persist(root).catch(() => {});
			} catch (error) {
				this.#host.harness.warn("a run record could not be stored", error);
			}
		};
		const crew = new Crew(root, new Journal(root.id, write), () => this.#host.config());
		const state = this.stateOf(root);
		if (state.root === root.id) {
			crew.restore(state);
			crew.kept = unhandedResults(readLog(root.session), root.id);
		}
		this.all.set(root.id, crew);
		this.#places.set(root.id, {
			crew,
			node: crew.root
		});
		return crew;
	}
	attach(crew, member, agent) {
		this.#places.set(agent.id, {
			crew,
			node: member
		});
		crew.attach(member, agent);
		if (member.ultra && crew.config.singleWriter) confine(agent);
	}
	detach(id) {
		this.#places.delete(id);
	}
	close(crew) {
		for (const [id, place] of this.#places) if (place.crew === crew) this.#places.delete(id);
		crew.dispose();
	}
};
// src/host/run/stop.ts
/** Ends members at once. Their requests close in this very call, and none of them takes another step. */
function endMembers(crew, members, verdict) {
	const ending = members.filter((member) => member.atWork);
	for (const member of ending) crew.settle(member, verdict);
	for (const { agent, delivery } of ending) {
		delivery?.abort();
		if (agent) release(agent);
	}
}
/** Ends every member, and keeps the root from making a request until a person writes. Returns how many. */
function stopCrew(crew, cause) {
	const members = [...crew.busy].filter((member) => member.atWork);
	crew.stopped = true;
	crew.hushDue = crew.busy.size > 0;
	crew.rosterDue ||= members.length > 0;
	endMembers(crew, members, {
		state: "stopped",
		cause
	});
	return members.length;
}
/** A stop that does not come from DSH's own button has to end the root's turn as well. */
function stopRun(crew, cause) {
	const count = stopCrew(crew, cause);
	crew.agent.cancel({ kind: "user" }, { keepInbox: true });
	hush(crew);
	return count;
}
/** Resolves when DSH has released every member or a person has written, or after `barrierDrainMs`. */
async function released(crew) {
	const { promise, resolve } = Promise.withResolvers();
	const timer = setTimeout(resolve, crew.config.barrierDrainMs);
	const check = () => {
		if (crew.busy.size === 0 || !crew.stopped) resolve();
	};
	crew.listeners.add(check);
	check();
	await promise;
	crew.listeners.delete(check);
	clearTimeout(timer);
}
/** Once the root of a stopped run is idle, it sleeps through the notices of the members that were ended. */
function hush(crew) {
	if (!crew.hushDue || crew.agent.status !== "idle") return;
	crew.hushDue = false;
	holdAsleep(crew.agent, released(crew), () => crew.stopped).catch(() => {});
}
/** Resolves when a stopped crew needs its gates no longer. */
async function drained(crew) {
	await released(crew);
	const giveUp = new AbortController();
	await Promise.race([crew.agent.whenIdle(), setTimeout$1(crew.config.barrierDrainMs, void 0, { signal: giveUp.signal })]);
	giveUp.abort();
}
// src/host/run/command.ts
/** Says what was stopped, or nothing if nothing was at work. */
function stopAll(host, crew) {
	if (crew === void 0 || crew.busy.size === 0 && crew.agent.status === "idle") return void 0;
	return host.say().stopped(stopRun(crew, { code: "person" }));
}
function stopOne(host, crew, target) {
	const matches = [...crew?.busy ?? []].filter(({ atWork, row: { id, name } }) => atWork && [
		id,
		name,
		shortName(name)
	].map(plain).includes(plain(target)));
	const [member] = matches;
	if (!crew || !member) return refusal(host.say().memberUnknown(clip(target, 80)));
	if (matches.length > 1) return refusal(host.say().memberAmbiguous(clip(target, 80)));
	endMembers(crew, matches, {
		state: "stopped",
		cause: { code: "person" }
	});
	return success(host.say().memberStopped(shortName(member.row.name)));
}
/** The run panel's actions. They need a command of their own, since `/ultra stop <words>` is a goal. */
function addRunCommand(host, crews) {
	const answer = (root, args) => {
		const crew = crews.all.get(root.id);
		const [, action = "", target = ""] = /^(\S*)\s*(.*)$/su.exec(args.trim()) ?? [];
		if (plain(action) === "stop") return target ? stopOne(host, crew, target) : success(stopAll(host, crew) ?? host.say().nothingToStop);
		if (plain(action) !== "dismiss" || target) return refusal(host.say().runUsage);
		if (crew?.atWork) return refusal(host.say().stillAtWork);
		crew?.dismiss();
		return success(host.say().dismissed);
	};
	addRootCommand(host, {
		name: RUN_COMMAND,
		hint: "stop [agent] | dismiss",
		describe: () => host.say().runCommand,
		handler: ({ agent, rawInput }) => answer(agent, rawInput)
	});
}
// src/host/run/mail.ts
/** The member below the reader that a notice or a report comes from. */
function sourceOf({ crew, node }, message) {
	const sender = crew.members.get(senderOf(message) ?? "");
	return sender?.isBelow(node) ? sender : void 0;
}
/** A message that asks something of the reader: from a person, or from an agent that is not below it. */
function isTask(place, message) {
	if (message.source.kind === "user") return true;
	return senderOf(message) !== void 0 && !isSettlement(message) && sourceOf(place, message) === void 0;
}
// src/host/run/outcomes.ts
const MAX_CAUSE_CHARS = 300;
const HIDDEN = "[hidden]";
/** Providers and gateways quote the key that they refuse. `secrets` are known values; the rest goes by shape. */
function redact(text, secrets) {
	return secrets.reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), text).replaceAll(/(?<=:\/\/)[^\s/@]+(?=@)/g, HIDDEN).replaceAll(/(?<=\b(?:Bearer|Basic) )[\w.+/=~-]{6,}/gi, HIDDEN).replaceAll(/(?<=(?:key|token|secret|password)(?: provided)?["']? ?[:=] ?["']?)[^\s"',;&]{4,}/gi, HIDDEN).replaceAll(/\bsk-[\w*-]{4,}|\b(?=[\w-]*\d)\w{24,}\b/g, HIDDEN);
}
function describeFailure({ status, code, message }) {
	const secrets = Object.entries(process.env).flatMap(([name, value = ""]) => /KEY|TOKEN|SECRET|PASSWORD/i.test(name) && value.length >= 6 ? [value] : []);
	const safe = redact(message.slice(0, 10 * MAX_CAUSE_CHARS), secrets);
	return oneLine(`${status === void 0 ? code : `HTTP ${status}`}: ${safe}`, MAX_CAUSE_CHARS);
}
function verdictOfAbort(member, reason) {
	const canceller = cancellerOf(reason);
	if (canceller === "user") return {
		state: "stopped",
		cause: { code: "person" }
	};
	if (canceller === "disposed") return {
		state: "stopped",
		cause: { code: "unload" }
	};
	return {
		state: member.row.kind === "child" ? "interrupted" : "stopped",
		cause: { code: "caller" }
	};
}
/** `overSteps` is whether the member has had the last step that the limit grants. */
function verdictOfTurn(member, reason, overSteps) {
	if (reason.kind === "aborted") return verdictOfAbort(member, reason.reason);
	if (reason.kind === "error") return {
		state: "failed",
		cause: {
			code: "error",
			detail: describeFailure(reason.error)
		}
	};
	if (overSteps) return {
		state: "cut",
		cause: { code: "maxAgentSteps" }
	};
	if (reason.kind === "completed" || reason.kind === "max-tokens") return member.truncated ? {
		state: "failed",
		cause: { code: "outputLimit" }
	} : { state: "done" };
	return {
		state: "failed",
		cause: { code: reason.kind === "blocked" ? "blocked" : "noResult" }
	};
}
/** For the model, `/root/auth: failed (HTTP 500: …)`. For a person the name is short. */
function describeMember({ name, state, cause }, language) {
	const why = cause ? ` (${describeCause(cause, language ?? "en")})` : "";
	return `${language ? shortName(name) : name}: ${NOTICES[language ?? "en"].states[state]}${why}`;
}
// src/host/run/handover.ts
const headline = (row) => `Agent ${describeMember(row)}.`;
/**
* Ends a task whose result DSH would deliver late, to an agent that has ended, or not at all.
* It goes whole into the inbox of whoever waits for the member, and wakes nobody.
*/
function handOver({ crew, node: member }, verdict, language) {
	const { agent } = member.supervisor;
	if (!member.atWork || member.row.kind !== "child" || !agent) return crew.settle(member, verdict);
	crew.settle(member, verdict, true);
	const { row, result } = member;
	const text = result ? `${headline(row)}\nIts closing message:\n${result}` : headline(row);
	editInbox(agent, (inbox) => inbox.append("next-step", settlementOf(row.id, text, describeMember(row, language))));
	member.handed = true;
}
/** Gives DSH's notice the member's name and true outcome, and drops a result that has been handed over. */
function entitle(place, message, language) {
	const member = isSettlement(message) && !isHandover(message) ? sourceOf(place, message) : void 0;
	if (member === void 0) return message;
	const { row, handed } = place.crew.notices.get(message.id) ?? {
		row: member.row,
		handed: false
	};
	const titled = retitle(message, headline(place.node.untold ? row : {
		...row,
		cause: void 0
	}), describeMember(row, language));
	return handed ? {
		...titled,
		content: titled.content.slice(0, 1)
	} : titled;
}
// src/host/run/lifecycle.ts
/** These look at a goal or end it, and ask for no work. */
const GOAL_CONTROLS = /* @__PURE__ */ new Set([
	"",
	"pause",
	"clear"
]);
/** No turn of the task came to an end. */
const UNFINISHED = {
	state: "interrupted",
	cause: { code: "caller" }
};
function isOverSteps({ crew, node }) {
	const { maxAgentSteps } = crew.config;
	return maxAgentSteps > 0 && node.steps > maxAgentSteps;
}
function rootEnded({ crew, node }, cause) {
	node.mayHaveDropped = true;
	if (crew.unsettled) stopCrew(crew, cause);
}
function turnAborted({ crew, node }, reason) {
	if (node.aborted) return;
	node.aborted = true;
	if (node instanceof Member) node.verdict = node.opened ? verdictOfAbort(node, reason) : void 0;
	else rootEnded({
		crew,
		node
	}, { code: cancellerOf(reason) === "disposed" ? "unload" : "person" });
}
function logged(host, place, event) {
	const { crew, node } = place;
	const member = node instanceof Member ? node : void 0;
	switch (event.type) {
		case "turn/start":
			node.aborted = false;
			return;
		case "step/start":
			node.answered = false;
			if (member) member.steps += 1;
			return;
		case "assistant/message": {
			const { content } = event.data.message;
			node.answered = content.every(({ type }) => type !== "tool-call");
			if (!member?.atWork) return;
			const text = textOf(content);
			if (text) Object.assign(member, {
				result: text,
				handed: false
			});
			if (member.metered) return;
			host.harness.disable("llm/stream");
			return queueMicrotask(() => stopRun(crew, {
				code: "error",
				detail: "this DSH lacks llm/stream"
			}));
		}
		case "turn/end": {
			const { reason } = event.data;
			if (member?.opened) member.verdict = verdictOfTurn(member, reason, isOverSteps({
				crew,
				node: member
			}));
			else if (!member && reason.kind === "aborted") turnAborted(place, reason.reason);
			else if (!member && reason.kind === "error") rootEnded(place, { code: "rootError" });
			return;
		}
		case "user/message":
			crew.notices.delete(event.data.id);
			return;
		case "compaction/summary":
			crew.rosterDue ||= !member;
			return;
		case "command/run":
			if (event.data.name === "goal" && !GOAL_CONTROLS.has(plain(event.data.args ?? ""))) crew.personWrote(node);
			return;
	}
}
function received(place, agent, message) {
	const { crew, node } = place;
	const fromPerson = isFromPerson(agent, message);
	if (fromPerson || crew.stopped) unqueue(agent, (queued) => sourceOf(place, queued) !== void 0);
	if (fromPerson) crew.personWrote(node);
	const sender = sourceOf(place, message);
	if (sender && !isSettlement(message)) return crew.reported(sender, textOf(message.content.slice(1)));
	if (sender) sender.notice = message.id;
	if (node instanceof Member && node.row.kind === "child" && isTask(place, message)) {
		if (!node.atWork && !node.delivery?.signal.aborted) crew.begin(node);
		if (node.row.state === "queued") crew.claimSlot(node);
	}
	crew.notify();
}
function wentIdle(host, place, agent) {
	const { crew, node: member } = place;
	const pending = pendingOf(agent);
	if (pending.length > 0) {
		if (pending.some((message) => isTask(place, message)) && member.verdict?.state === "done") member.verdict = UNFINISHED;
		member.mayHaveDropped = true;
		release(agent);
	}
	if (crew.run?.members.values().some((other) => (other.live || other.atWork) && other.isBelow(member))) handOver(place, member.verdict ?? UNFINISHED, host.language());
}
/** Keeps each crew's account in step with what DSH does to its agents. */
function followAgents(host, crews) {
	const { harness } = host;
	harness.eachAgent((agent) => {
		if (crews.resume(agent) || crews.find(agent.id)?.node.agent === agent) return;
		const crew = crews.crewOfChild(agent.id);
		const member = crew?.members.get(agent.id);
		if (crew && member) crews.attach(crew, member, agent);
	});
	harness.on("session/event", ({ id }, event) => {
		const place = crews.find(id);
		if (place) logged(host, place, event);
	});
	onMessage(harness, (agent, message) => {
		const place = crews.find(agent.id);
		if (place) received(place, agent, message);
	});
	harness.on("agent/status", async ({ agent, status }) => {
		const found = status === "idle" ? crews.find(agent.id) : void 0;
		if (found === void 0) return;
		if (found.node === found.crew.root) return hush(found.crew);
		await Promise.resolve();
		const place = crews.findMember(agent.id);
		if (place?.node.agent === agent && agent.status === "idle") wentIdle(host, place, agent);
	});
	harness.on("subagent/end", ({ id, stopReason }) => {
		const place = crews.findMember(id);
		if (place === void 0) return;
		const { crew, node: member } = place;
		const verdict = member.verdict?.state === "done" && stopReason === "error" ? {
			state: "failed",
			cause: { code: "noResult" }
		} : member.verdict ?? UNFINISHED;
		if (member.supervisor !== member.parent) {
			handOver(place, verdict, host.language());
			member.handed = false;
		}
		crews.detach(id);
		crew.released(member, verdict);
	});
	harness.on("agent/disposed", async ({ agent }) => {
		const place = crews.find(agent.id);
		if (place?.node.agent !== agent) return;
		const { crew, node } = place;
		if (node instanceof Member) return void (node.agent = void 0);
		crew.journal.close();
		crews.all.delete(agent.id);
		stopCrew(crew, { code: "unload" });
		await drained(crew);
		crews.close(crew);
	});
	harness.onUnload(async () => {
		const unload = async (crew) => {
			if (crew.unsettled) {
				stopRun(crew, { code: "unload" });
				await drained(crew);
			}
			crew.journal.flush();
			crews.all.delete(crew.agent.id);
			crews.close(crew);
		};
		await Promise.all([...crews.all.values()].map(unload));
	});
}
// src/host/run/prompt.ts
const MAX_ROSTER = 100;
const LAST_STEP = "You have reached the step limit for this task, and this is your last step. Call no further tool, except the one for your structured result if you have one. Hand back what you have found, and say that it is incomplete and what is left unchecked.";
/** Why a start or a wake is refused, and what to do instead. */
function refusalText(cause) {
	return `Refused: ${describeCause(cause, "en")}. Do not try again in this turn. Answer from the results that you have, and tell the user what is left undone.`;
}
function limitText(cause) {
	return `Some delegated work was cut or refused: ${describeCause(cause, "en")}. In your answer, tell the user this and what is left undone.`;
}
/** Who there is, for a root whose context may no longer say. Empty when there is nothing to tell. */
function rosterLines(crew, ultra) {
	const children = [...crew.named.values()].toReversed().map(({ row }) => `- ${describeMember({
		...row,
		cause: void 0
	})}${ultra ? "" : `, id ${row.id}`}`);
	const advice = `Do not redo finished work. Nothing resumes by itself: if the user wants it, ${TOOLS.followup} continues a child by name, with its context.`;
	return [
		...children.length > 0 ? ["Your agents, newest first:", listOf(children, MAX_ROSTER, "en", "\n")] : [],
		...children.length > 0 && ultra ? [advice] : [],
		...crew.root.untold ? tell(crew, crew.root) : [],
		...quoteResults("These workflow agents had finished before DSH was restarted. Do not redo their work:", crew.kept)
	];
}
// src/host/run/writer.ts
const READERS = [
	"read",
	"read_image",
	"glob",
	"grep",
	"lsp",
	"web_search",
	"web_fetch",
	"skill",
	"get_goal",
	"job_list",
	"job_output",
	"session_search",
	"session_trace",
	"session_event_read",
	"session_event_search",
	"session_event_trace"
];
/** These change nothing outside the agents' own sessions. `run_code` is judged by its program and its calls. */
const COORDINATION = [
	...Object.values(TOOLS),
	"report",
	"structured_output",
	"send_message",
	"interrupt_agent",
	"list_agents",
	"todo_write",
	"run_code"
];
const HARMLESS = /* @__PURE__ */ new Set([...READERS, ...COORDINATION]);
const SHELLS = /* @__PURE__ */ new Set(["bash", "pwsh"]);
/** Ways to start agents that no run would count or stop. */
const OTHER_DELEGATION = [
	"subagent",
	"subagent_fork",
	"subagent_codex",
	"subagent_claude_code",
	"subagent_oar",
	"ralph",
	"spawn_teammate"
];
/** A `run_code` program runs in a plain Node worker, where these names lead past the tools. */
const WAYS_OUT = /* @__PURE__ */ new Set([
	"import",
	"require",
	"process",
	"globalThis",
	"global",
	"eval",
	"Function",
	"fetch"
]);
function wayOut(program) {
	let previous = "";
	for (const { type, value } of jsTokens(program)) {
		if (type === "WhiteSpace" || type === "LineTerminatorSequence") continue;
		const isProperty = previous === "." || previous === "?.";
		const suspect = value === "constructor" || value.includes("\\") || WAYS_OUT.has(value) && !isProperty;
		if (type === "IdentifierName" && suspect) return value;
		previous = value;
	}
}
const INSTEAD = "Read and search instead, and describe any change in your answer so that the main agent can make it.";
/** Why a read-only member may not make this call. */
function writerRefusal(call, config) {
	const { name } = call;
	if (name === "run_code") {
		const word = wayOut(String(call.argument("code")));
		return word && `You are read-only, so your program may not use the name \`${word}\`. Work through \`tools\` alone.`;
	}
	if (HARMLESS.has(name) || name === config.workflowToolName) return void 0;
	if (name === "str_replace_editor" && call.argument("command") === "view") return void 0;
	const isShell = SHELLS.has(name) || name.startsWith("terminal_");
	if (!config.childAllowTools.includes(name)) return `You are read-only and may not call ${name}. ${INSTEAD}`;
	if (!isShell) return void 0;
	if (!SHELLS.has(name) || !call.isConfinable()) return `You are read-only, and DSH cannot hold ${name} to that here. ${INSTEAD}`;
	if (call.argument("run_in_background") || call.argument("sandbox_permissions") !== void 0) return `You may run ${name} only in the foreground and read-only. Leave out run_in_background and sandbox_permissions.`;
}
// src/host/run/guard.ts
const HANDING_BACK = /* @__PURE__ */ new Set([
	"structured_output",
	"report",
	"run_code"
]);
function isReadOnly({ harness }, { crew, node }) {
	return node.ultra && crew.config.singleWriter || harness.isPlanning(crew.agent);
}
/** Why nothing may be started or woken now. The root hears of the limit once. */
function whySpent({ crew: { current: run } }, kind) {
	const cause = kind === "workflow" ? run?.full : run?.spent;
	if (cause) run?.hit(cause);
	return cause && refusalText(cause);
}
/** The member below the caller that a native `send_message` call would wake. */
function wokenBy({ crew, node }, exec) {
	const member = crew.members.get(wakeTargetOf(exec) ?? "");
	return member?.isBelow(node) ? member : void 0;
}
function memberRefusal(host, place, agent, exec) {
	const { name } = exec;
	const { config } = place.crew;
	if (!place.node.atWork) return "This agent has been ended.";
	if (isOverSteps(place) && !HANDING_BACK.has(name)) return "The step limit is reached, so no further tool runs.";
	if (OTHER_DELEGATION.includes(name) || place.node.ultra && name === config.workflowToolName && !config.allowWorkflow) return `${name} is not available in this run. ${place.node.row.kind === "child" ? `Use ${TOOLS.spawn}, or do` : "Do"} the work yourself.`;
	const readOnly = isReadOnly(host, place);
	if ((readOnly || place.node.ultra) && config.childDenyTools.includes(name)) return `${name} is denied to subagents. Do without it, and say so in your answer.`;
	const argument = (key) => argumentOf(exec, key);
	return readOnly ? writerRefusal({
		name,
		argument,
		isConfinable: () => canConfineShell(agent, name)
	}, config) : void 0;
}
/** Holds members to one writer and to their limits, on every tool call, those inside `run_code` too. */
function guardTools(host, crews, workflowPlace) {
	const { harness } = host;
	harness.guard((exec) => {
		const { agent } = exec;
		if (agent === void 0) return void 0;
		const member = crews.findMember(agent.id);
		const refusal = member && memberRefusal(host, member, agent, exec);
		if (refusal) return refusal;
		const caller = exec.name === host.config().workflowToolName ? workflowPlace(agent) : void 0;
		if (caller && argumentOf(exec, "run_in_background")) return "A background workflow could not be limited or stopped. Call it again without run_in_background.";
		if (caller) return whySpent(caller, "workflow");
		const sender = crews.find(agent.id);
		return sender && wokenBy(sender, exec) ? whySpent(sender, "child") : void 0;
	});
	harness.intercept("tools/execute", async (exec, next) => {
		const place = crews.findMember(exec.agent?.id);
		if (!place || !exec.agent) return next();
		const { crew, node: member } = place;
		let restore;
		try {
			if (SHELLS.has(exec.name) && isReadOnly(host, place)) restore = confine(exec.agent);
		} catch (error) {
			const message = `The shell could not be made read-only: ${messageOf(error)}`;
			return {
				isError: true,
				error: { message },
				content: [textBlock(message)]
			};
		}
		member.tools.push(exec.name);
		crew.progress(member, { tool: exec.name });
		try {
			return await next();
		} finally {
			restore?.();
			member.tools.splice(member.tools.lastIndexOf(exec.name), 1);
			member.showLife();
			if (member.atWork) crew.progress(member, { tool: member.tools.at(-1) });
		}
	});
}
// src/host/run/requests.ts
const CHARS_PER_TOKEN = 4;
function tokensOf({ inputTokens, cacheWriteTokens = 0, cacheReadTokens = 0, outputTokens }) {
	return {
		fresh: inputTokens + cacheWriteTokens,
		cached: cacheReadTokens,
		output: outputTokens
	};
}
/** `pause` is worth sitting out, `halt` would meet every other member too, and `own` is this request's alone. */
function kindOf({ status, code, providerRetryAfterMs = 0 }) {
	if (status === 401 || status === 402 || code === "QUOTA") return "halt";
	if (status !== 429 && code !== "RATE_LIMIT") return "own";
	return providerRetryAfterMs > 12e4 ? "halt" : "pause";
}
/** Runs while the request still holds its permit, so that nobody slips through before a pause. */
function finished(run, node, reason, permit, isStep) {
	const member = node instanceof Member && isStep ? node : void 0;
	if (reason.kind === "aborted") return;
	if (reason.kind !== "error") {
		if (member) member.truncated = reason.kind === "max-tokens";
		node.retries = 0;
		return run.throttle.succeeded();
	}
	const kind = kindOf(reason.failure);
	if (kind === "pause") run.throttle.limited(pauseFor(reason.failure.providerRetryAfterMs, node.retries), permit);
	if (kind === "halt" && member) run.halted = true;
}
/** Throws if the member may not send the request. */
function admit(crew, run, member, signal) {
	const { spent } = run;
	if (spent) endMembers(crew, [member], {
		state: "cut",
		cause: spent
	});
	signal?.throwIfAborted();
	if (!member.atWork) throw new Error("the run has ended this agent");
}
/**
* The gate is here and not before the step, because by now the task is in the member's log: a member
* that is stopped or killed while it waits still has its task when it is continued.
*/
async function* gated({ crew, node }, run, options, send) {
	const { signal, system, tools, messages } = options;
	const member = node instanceof Member ? node : void 0;
	let permit;
	let usage;
	try {
		if (member) {
			member.held = member.metered = true;
			admit(crew, run, member, signal);
			crew.claimSlot(member);
			await member.seat?.wait(signal);
			admit(crew, run, member, signal);
			run.expect(() => JSON.stringify([
				system,
				tools,
				messages
			]).length / CHARS_PER_TOKEN);
			permit = run.throttle.enter(-member.ticket);
			await permit.wait(signal);
			admit(crew, run, member, signal);
			member.held = false;
			member.showLife();
		} else if (run.throttle.narrowed) {
			permit = run.throttle.enter(0);
			const { promise, resolve } = Promise.withResolvers();
			await watching(signal, resolve, Promise.race([promise, run.throttle.unpaused]));
			signal?.throwIfAborted();
		}
		for await (const chunk of send()) {
			if (chunk.type === "usage") usage = chunk.usage;
			if (chunk.type === "finish") finished(run, node, chunk.reason, permit, options.purpose === void 0);
			else member?.showLife();
			yield chunk;
		}
	} finally {
		if (member) member.held = false;
		if (member && usage) {
			run.charge(tokensOf(usage));
			crew.progress(member, { tokens: addTokens(member.row.tokens, tokensOf(usage)) });
		}
		permit?.release();
		mendAbortReason(signal);
	}
}
async function* ungated(stream, signal) {
	try {
		yield* stream;
	} finally {
		mendAbortReason(signal);
	}
}
/** Every model request of a run waits here for its slot, its allowance and any pause, and is counted. */
function gateRequests({ harness }, crews) {
	harness.on("llm/stream", (options, next) => {
		const place = crews.find(options.sessionId);
		if (place === void 0 || options.purpose === "session-title") return next();
		const run = place.node instanceof Member ? place.crew.run : place.crew.current;
		return run ? gated(place, run, options, next) : ungated(next(), options.signal);
	});
	harness.intercept("agent/request-error", async ({ agent, failure }, next) => {
		const place = crews.find(agent.id);
		if (!place?.crew.current || kindOf(failure) !== "pause") return next();
		place.node.retries += 1;
		if (place.node.retries <= 10) return { kind: "retry" };
		place.node.retries = 0;
	});
}
// src/host/run/steps.ts
/** After a stop, what the root has claimed goes back to its inbox, for the turn that a person starts. */
function keepForLater(root, claimed) {
	const kept = claimed.filter((message) => !isGoalRound(message) && tagOf(message) === void 0);
	const queued = kept.at(-1)?.source.kind === "user" ? kept.splice(-1) : [];
	putBack(root, kept, "next-step");
	putBack(root, queued, "next-turn");
}
/** DSH runs a member's queued tasks back to back and announces one end, so the task before ends here. */
function openTask(host, place, step) {
	const { crew, node: member } = place;
	const verdict = step > 1 && member.answered ? verdictOfTurn(member, { kind: "completed" }, isOverSteps(place)) : member.verdict;
	if (verdict && crew.busyBelow(member).length === 0) {
		handOver(place, verdict, host.language());
		crew.begin(member);
	}
	member.steps = 0;
}
function recovered(place, agent, claimed) {
	if (!place.node.mayHaveDropped) return [];
	place.node.mayHaveDropped = false;
	const wanted = (message) => sourceOf(place, message) !== void 0 || place.node instanceof Member && isTask(place, message);
	return droppedMessages(agent, claimed).filter(wanted);
}
function notesForRoot(host, crews, { crew }, root) {
	const notes = [];
	const roster = crew.rosterDue ? rosterLines(crew, crews.ultra.has(root)) : [];
	if (roster.length > 0) notes.push(noteMessage(root, {
		tag: "roster",
		text: roster.join("\n"),
		summary: host.say().rows.roster
	}));
	if (crew.kept.length > 0) crew.journal.add({
		type: "handed",
		root: root.id
	});
	crew.rosterDue = false;
	crew.kept = [];
	for (const [code, told] of crew.current?.limitsHit ?? []) {
		if (told) continue;
		crew.current?.limitsHit.set(code, true);
		const summary = `${host.say().rows.limit}: ${describeCause({ code }, host.language())}`;
		notes.push(noteMessage(root, {
			tag: "limit",
			text: limitText({ code }),
			summary
		}));
	}
	return notes;
}
/** Decides whether the root or a member may take a step, and adds what it has to be told. */
function superviseSteps(host, crews) {
	const { harness } = host;
	const watched = /* @__PURE__ */ new WeakSet();
	const watch = (agent, signal) => {
		if (watched.has(signal)) return;
		watched.add(signal);
		const aborted = () => {
			const place = crews.find(agent.id);
			try {
				if (place) turnAborted(place, signal.reason);
			} catch (error) {
				harness.warn("stopping failed", error);
			}
		};
		signal.addEventListener("abort", aborted, { once: true });
	};
	harness.intercept("agent/pre-step", async ({ agent, messages: claimed, step, signal }, next) => {
		watch(agent, signal);
		const place = crews.find(agent.id);
		if (place === void 0) return next();
		const { crew, node } = place;
		const member = node instanceof Member ? {
			crew,
			node
		} : void 0;
		if (member) {
			if (!member.node.atWork) return { kind: "reject" };
			if (claimed.some((message) => isTask(place, message))) openTask(host, member, step);
			Object.assign(node, {
				opened: true,
				verdict: void 0
			});
		} else if (crew.stopped) {
			keepForLater(agent, claimed);
			return { kind: "reject" };
		}
		const decision = await next();
		if (decision.kind === "reject" || signal.aborted) return decision;
		const entering = decision.messages.filter((message) => !isCarrier(message));
		if (entering.length === 0 && node.needsMessage(step)) return {
			...decision,
			messages: []
		};
		if (member && isOverSteps(member)) return { kind: "reject" };
		const notes = member ? [] : notesForRoot(host, crews, place, agent);
		if (member && member.node.steps > 0 && member.node.steps === crew.config.maxAgentSteps) notes.push(noteMessage(agent, {
			tag: "last-step",
			text: LAST_STEP,
			summary: host.say().rows.lastStep
		}));
		const mail = [...recovered(place, agent, [...claimed, ...entering]), ...entering].map((message) => entitle(place, message, host.language()));
		return {
			...decision,
			messages: [...mail, ...notes]
		};
	});
}
// src/host/run/workflow.ts
const MAX_LABEL_CHARS = 80;
/** The most of an agent's result that is kept for handing back. */
const MAX_RESULT_CHARS = 1e4;
function receiptFor({ crew, agents, results }, failed) {
	const rows = agents.map(({ row }) => row);
	const short = rows.filter(({ state }) => state !== "done").length;
	const all = [...crew.run?.members ?? []].map(({ row }) => row);
	return [
		short > 0 ? `INCOMPLETE: ${short} of this workflow's ${rows.length} agents did not finish (${tally(rows, "en")}).` : `Workflow agents: ${tally(rows, "en")}.`,
		...shortfalls(rows, "en"),
		"A null from an agent is not a clean finding: that part is unchecked, and your answer must say so.",
		...crew.run ? [costLine(crew.run.row, all, "en", Date.now())] : [],
		...failed ? quoteResults("The script returned nothing, but these agents had finished:", results) : []
	].join("\n");
}
function workflowPlace(host, crews, isArmed) {
	return (caller) => {
		if (!isTopLevel(caller)) return crews.find(caller.id);
		if (!(crews.ultra.has(caller) || isArmed(caller)) || host.harness.lacks("runs", caller)) return void 0;
		const crew = crews.open(caller);
		return {
			crew,
			node: crew.root
		};
	};
}
/** Makes members of the agents that a workflow starts, and adds the receipt to its result. */
function accountForWorkflows(host, crews, placeOf) {
	const { harness } = host;
	const running = /* @__PURE__ */ new Map();
	const calls = /* @__PURE__ */ new WeakMap();
	harness.intercept("tools/execute", async (exec, next) => {
		const place = exec.agent && exec.name === host.config().workflowToolName ? placeOf(exec.agent) : void 0;
		if (!place || !exec.agent) return next();
		const { crew, node } = place;
		const call = {
			crew,
			node,
			startedAt: Date.now(),
			signal: exec.signal,
			agents: [],
			results: []
		};
		const keep = (event) => {
			if (event?.kind !== "end" || event.member.row.state !== "done" || !call.agents.includes(event.member)) return;
			const result = {
				name: event.member.row.name,
				text: clip(event.body ?? "", MAX_RESULT_CHARS)
			};
			call.results.push(result);
			if (node === crew.root) crew.journal.add({
				type: "result",
				root: crew.agent.id,
				...result
			});
		};
		const close = crew.holdOpen();
		calls.set(exec, call);
		running.set(exec.agent.id, call);
		crew.listeners.add(keep);
		crew.standBy(node);
		try {
			return await next();
		} finally {
			running.delete(exec.agent.id);
			crew.listeners.delete(keep);
			endMembers(crew, call.agents, {
				state: "stopped",
				cause: { code: "caller" }
			});
			close();
		}
	});
	harness.on("agent/created", ({ agent }) => {
		const { parentSession = "", createdAt } = agent.session.header;
		const call = running.get(parentSession);
		if (!call || isTopLevel(agent) || createdAt < call.startedAt || crews.find(agent.id)) return;
		const { crew, node: parent } = call;
		const refusal = crew.current?.full;
		const ultra = parent instanceof Member ? parent.ultra : crews.ultra.has(crew.agent);
		const member = crew.enlist(parent, "workflow", `agent ${call.agents.length + 1}`, ultra);
		call.agents.push(member);
		crews.attach(crew, member, agent);
		if (call.signal.aborted) crew.settle(member, {
			state: "stopped",
			cause: { code: "caller" }
		});
		else if (refusal) crew.settle(member, {
			state: "cut",
			cause: refusal
		});
	});
	harness.on("workflow/agent-start", (_, { childId, label }) => {
		const crew = crews.crewOfChild(childId);
		const member = crew?.members.get(childId);
		const name = oneLine(label, MAX_LABEL_CHARS);
		if (member && name) crew?.update(member, { name });
	});
	harness.on("tools/result", ({ agent, name, arguments: output }, { isError }) => {
		const member = name === "structured_output" && !isError ? crews.findMember(agent?.id)?.node : void 0;
		if (member) member.result = JSON.stringify(output);
	});
	harness.intercept("tools/post-execute", async (exec, result, next) => {
		const decision = await next();
		const call = calls.get(exec);
		if (!call || !exec.agent || call.agents.length === 0) return decision;
		const { crew, node } = call;
		const text = receiptFor(call, result.isError);
		if (node === crew.root && call.results.length > 0) crew.journal.add({
			type: "handed",
			root: crew.agent.id
		});
		if (decision.kind === "accept" && !("value" in decision) && exec.parent === void 0) return {
			...decision,
			content: [textBlock(`${text}\n\n`), ...decision.content ?? result.content]
		};
		const note = noteMessage(exec.agent, {
			tag: "workflow-receipt",
			text,
			summary: host.say().rows.receipt
		});
		return {
			...decision,
			additionalContexts: [...decision.additionalContexts ?? [], note]
		};
	});
}
// src/host/run/index.ts
/** Bounds, stops and accounts for the runs of both modes. `isArmed` is whether a root's level is on. */
function superviseRuns(host, crews, isArmed) {
	const placeOf = workflowPlace(host, crews, isArmed);
	superviseSteps(host, crews);
	gateRequests(host, crews);
	guardTools(host, crews, placeOf);
	accountForWorkflows(host, crews, placeOf);
	addRunCommand(host, crews);
}
// src/host/ultra/prompt.ts
/** The same for the root and every child, so that they share the provider's cache. */
const GUIDANCE = `Ultra mode: you may delegate to child agents, and the user pays for each one.
Delegate independent reading or research that can run side by side, and the checking of a finding by a fresh agent. Do small, serial or write-heavy work yourself.
A child sees the user's goal and your message, nothing more, unless you fork. Brief it fully: the question, where to look, what is already known, and the form of the answer, with evidence.
The cheap path is one reply with all your spawn_agent calls and then one wait_agent call. Waiting is free; never poll. Results arrive as messages. Ask a child more with followup_task instead of starting another.
The root checks results that conflict or matter, does all the writing, and gives one combined answer. Work that failed or was cut is unchecked, never clean: say so.
A child's final message is its result, so make it self-contained and do not also send it another way. Send an earlier message only for a finding that cannot wait.`;
function rootBrief({ maxConcurrentSubagents, maxTotalSubagents, maxDepth, singleWriter }) {
	return `You are the root of this Ultra tree. Per run: ${maxTotalSubagents} children, ${maxConcurrentSubagents} at once (the rest queue), ${maxDepth} levels deep. ${singleWriter ? "Children are read-only, so all changes are yours to make." : "Children may write: give each its own files."}`;
}
function childBrief(briefing, { childAllowTools, childDenyTools }) {
	const { name, levelsBelow, readOnly, goal, request, task } = briefing;
	const allowed = childAllowTools.filter((tool) => !childDenyTools.includes(tool));
	return [
		[
			`You are ${name}, a child agent. Do only your task; your final message goes to your parent.`,
			levelsBelow > 0 ? "" : "You may not start children.",
			readOnly ? "You are read-only: tools that write or run commands are refused, so describe changes instead." : "",
			readOnly && allowed.length > 0 ? `You may also call: ${allowed.join(", ")}.` : "",
			childDenyTools.length > 0 ? `You may not call: ${childDenyTools.join(", ")}.` : ""
		].filter(Boolean).join(" "),
		goal && `The user's goal, for context:\n${goal}`,
		request && `The user's latest message, for context:\n${request}`,
		`Your task:\n${task}`
	].filter(Boolean).join("\n\n");
}
const ADVICE = {
	all_done: "",
	one_done: "",
	nothing_to_wait_for: "No watched agent is at work.",
	report: "",
	failed: "An agent has failed. Its part is unchecked unless you retry it or do it yourself.",
	message: "A message for you has arrived. Your agents go on working.",
	timeout: "The time is up, and agents are still at work.",
	stalled: "Your agents have shown no sign of life for a long time. Wait again, or interrupt them and go on without.",
	drained: "Your unfinished agents stayed silent and have been ended, and you may start or wake no more. Answer now from what you have, and say which work did not finish."
};
const ANSWER_NOW = "No agent of yours is at work any more. Once nothing is left to do, give the combined answer, and say what did not finish.";
const STILL_OPEN = "Agents are still at work. If you end your reply, you are woken when they have finished.";
const TRUNCATED = "Older events were dropped from this summary. The agents' own sessions have everything.";
// src/host/ultra/news.ts
const MAX_LISTED = 50;
/** What has happened since `cursor`. The caller counts as told. */
function takeNews(caller, reason, cursor, listed) {
	const { tree, crew, node } = caller;
	const reader = tree.readerOf(node);
	const { revision } = tree.mirror;
	const { events, truncated } = tree.mirror.after(cursor);
	reader.cursor = reader.seen = revision;
	const unseen = events.filter(({ member, body, handedTo }) => body && member.isBelow(node) && member.parent !== node && handedTo !== node).map(({ member, kind, status, body }) => ({
		name: `${member.row.name} (${kind === "end" ? status : kind})`,
		text: body
	}));
	const stall = `Silent: ${listOf(crew.busyBelow(node).filter(({ row, held }) => row.state === "running" && !held).map(({ row }) => row.name), MAX_LISTED) || "all of them"}. That is stall ${reader.stalls} of ${crew.config.maxBarrierSteps}; after the last, they are ended.`;
	const agents = listed.map(({ row }) => describeMember({
		...row,
		cause: void 0
	}));
	return {
		revision,
		truncated,
		events,
		lines: [
			ADVICE[reason],
			reason === "stalled" ? stall : "",
			listOf(agents, MAX_LISTED, "en", "; "),
			...tell(crew, node),
			...quoteResults("Results that reach you only here:", unseen),
			truncated ? TRUNCATED : ""
		].filter(Boolean)
	};
}
// src/host/ultra/arguments.ts
/** For a goal and for a message to a child. */
const MAX_TEXT_CHARS = 1e5;
const MAX_NAME_CHARS = 64;
const show = (value) => clip(JSON.stringify(value) ?? "nothing", 100);
function pathOf(node) {
	return node instanceof Member ? node.row.name : ROOT_NAME;
}
/** Each reader throws an error that tells the model how to call again. A null counts as left out. */
var Arguments = class {
	#values;
	constructor(values, known) {
		if (!isRecord(values)) throw new Error(`Pass a JSON object with the keys ${known.join(", ")}.`);
		const stray = Object.keys(values).find((key) => !known.includes(key));
		if (stray !== void 0) throw new Error(`There is no parameter ${show(stray)}. Call again with ${known.join(", ")}.`);
		this.#values = values;
	}
	text(key) {
		const value = this.#values[key];
		if (typeof value !== "string" || value.trim() === "") throw new Error(`${key} must be text that is not blank. Call again with it.`);
		if (value.length > 1e5) throw new Error(`${key} is longer than ${MAX_TEXT_CHARS} characters. Name the files to read instead of pasting them.`);
		return value;
	}
	name(key) {
		const name = this.text(key).normalize("NFKC").trim().replaceAll(/\s+/gu, "-");
		if (name.length <= MAX_NAME_CHARS && /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.-]*$/u.test(name)) return name;
		throw new Error(`${key} must be up to ${MAX_NAME_CHARS} letters, digits, "-", "_" or ".", not ${show(name)}. Call again with a name such as "auth-review".`);
	}
	/** The first option is the default. */
	choice(key, options) {
		const value = this.#values[key] ?? options[0];
		const chosen = options.find((option) => typeof value === "string" && plain(value) === option);
		if (chosen) return chosen;
		throw new Error(`${key} must be ${options.map(show).join(" or ")}, not ${show(value)}. Call again with one of them.`);
	}
	count(key, max = 1e400) {
		const value = this.#values[key] ?? void 0;
		if (value === void 0 || typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= max) return value;
		const range = max === 1e400 ? "0 or more" : `from 0 to ${max}`;
		throw new Error(`${key} must be a whole number, ${range}, not ${show(value)}. Correct it or leave it out.`);
	}
	texts(key) {
		const value = this.#values[key] ?? [];
		if (Array.isArray(value) && value.every((item) => typeof item === "string")) return value;
		throw new Error(`${key} must be a list of names or ids, not ${show(value)}. Correct it or leave it out.`);
	}
};
/** Finds a child below the caller by id, by name, or by path from the caller or from the root. */
function findChild({ crew, node }, reference) {
	const key = plain(reference).replaceAll(/\s+/gu, "-");
	const paths = [
		`${plain(pathOf(node))}/${key}`,
		`${ROOT_NAME}/${key}`,
		key,
		`/${key}`
	];
	const member = [crew.members.get(key), ...paths.map((path) => crew.named.get(path))].find((found) => found?.row.kind === "child" && found.isBelow(node));
	if (member) return member;
	const known = [...crew.named.values()].filter((child) => child.isBelow(node)).map(({ row }) => row.name);
	const next = known.length > 0 ? `Yours are ${listOf(known.toReversed(), 50)}.` : `Start one with ${TOOLS.spawn}.`;
	throw new Error(`You have no agent ${show(reference)}. ${next}`);
}
// src/host/ultra/watch.ts
/** The members that the caller waits for by default, busy or not. */
function supervised({ crew, node }) {
	return [.../* @__PURE__ */ new Set([...crew.run?.members ?? [], ...crew.busy])].filter((member) => member.row.kind === "child" && member.supervisor === node);
}
function hasOpenWork({ crew, node }) {
	return crew.busy.values().some((member) => member.row.kind === "child" && member.isBelow(node));
}
/** Why the wait is over, if it is. Time is not considered here. */
function reasonToWake(caller, { targets, until, after }) {
	const { tree, crew, agent } = caller;
	const watched = targets ?? supervised(caller);
	const isNew = (kind, member) => (tree.latest[kind].get(member) ?? 0) > after;
	const ended = watched.filter((member) => isNew("end", member));
	const open = watched.filter((member) => member.busy);
	const failed = !crew.run?.halted && ended.some((member) => member.ended?.state === "failed");
	if (open.length === 0) return failed ? "failed" : ended.length > 0 ? "all_done" : "nothing_to_wait_for";
	if (pendingOf(agent).some((message) => isTask(caller, message))) return "message";
	if (open.some((member) => !member.atWork && crew.busyBelow(member).length === 0)) return void 0;
	if (failed) return "failed";
	if (until === "all") return void 0;
	if (ended.length > 0) return "one_done";
	return watched.some((member) => isNew("report", member)) ? "report" : void 0;
}
/** When the silence below the caller becomes a stall. */
function stallsAt({ tree, crew, node }) {
	const heardAt = (crew.busyBelow(node).some((member) => member.held || member.row.state === "queued") ? crew.root : node).heardAt;
	return Math.max(heardAt, tree.readerOf(node).stalledAt, crew.run?.throttle.pausedUntil ?? 0) + crew.config.maxWaitMs;
}
/** Resolves on the first reason that `check` gives, or with none on abort. Leaves no listener or timer. */
async function first(caller, check, nextCheckAt, signal) {
	const { promise, resolve } = Promise.withResolvers();
	let timer;
	let due = false;
	const look = () => {
		due = false;
		const reason = check();
		if (reason) resolve(reason);
	};
	const changed = () => {
		if (!due) queueMicrotask(look);
		due = true;
	};
	const tick = () => {
		look();
		timer = setTimeout(tick, Math.max(1, nextCheckAt() - Date.now()));
	};
	caller.crew.listeners.add(changed);
	try {
		tick();
		return await watching(signal, () => resolve(void 0), promise);
	} finally {
		clearTimeout(timer);
		caller.crew.listeners.delete(changed);
	}
}
/**
* The one way to wait, for `wait_agent` and the barrier alike. It costs no request and holds no slot.
* A cancel ends it with no reason.
*/
async function watch(caller, what, signal) {
	const { tree, crew, node } = caller;
	const atOnce = reasonToWake(caller, what);
	if (atOnce) return atOnce;
	crew.standBy(node);
	const deadline = Date.now() + (what.timeoutMs ?? 1e400);
	const check = () => {
		const now = Date.now();
		return reasonToWake(caller, what) ?? (now >= stallsAt(caller) ? "stalled" : now >= deadline ? "timeout" : void 0);
	};
	const reason = await first(caller, check, () => Math.min(stallsAt(caller), deadline), signal);
	if (reason !== "stalled") return reason;
	const reader = tree.readerOf(node);
	reader.stalledAt = Date.now();
	reader.stalls += 1;
	if (reader.stalls <= crew.config.maxBarrierSteps) return "stalled";
	endMembers(crew, crew.busyBelow(node), {
		state: "cut",
		cause: { code: "maxBarrierSteps" }
	});
	const released = () => crew.busyBelow(node).length === 0 ? "drained" : void 0;
	return first(caller, released, () => Date.now() + crew.config.barrierDrainMs, signal);
}
// src/host/ultra/wait.ts
const CANCELLED = {
	reason: "message",
	revision: 0,
	truncated: false,
	summary: "",
	agents: [],
	events: []
};
/** A queued message can only be read in a new turn. The children go on, and that turn inherits them. */
function isOnlyQueued(caller) {
	return !caller.agent.inbox.nextStep.some((message) => isTask(caller, message));
}
async function wait(caller, input, exec) {
	const { tree, crew, node } = caller;
	const args = new Arguments(input, [
		"agent_ids",
		"until",
		"after_revision",
		"timeout_ms"
	]);
	const named = [...new Set(args.texts("agent_ids").map((reference) => findChild(caller, reference)))];
	const targets = named.length > 0 ? named : void 0;
	const until = args.choice("until", ["all", "any"]);
	const cursor = args.count("after_revision", tree.mirror.revision);
	const { maxWaitMs } = crew.config;
	const asked = args.count("timeout_ms") ?? (exec.parent === void 0 ? void 0 : maxWaitMs);
	const timeoutMs = asked === void 0 ? void 0 : Math.min(asked, maxWaitMs);
	const reader = tree.readerOf(node);
	const reason = await watch(caller, {
		targets,
		until,
		timeoutMs,
		after: cursor ?? reader.seen
	}, exec.signal);
	if (!reason || exec.signal.aborted) return CANCELLED;
	if (reason === "message" && exec.parent !== void 0) {
		if (reader.calledAwayIn === exec.rootCallId) throw new Error("A message is waiting for you. End the program to read it.");
		reader.calledAwayIn = exec.rootCallId;
	}
	if (reason === "message" && isOnlyQueued(caller)) {
		exec.concludeTurn();
		node.answered = true;
	}
	const agents = targets ?? supervised(caller);
	const { revision, truncated, events, lines } = takeNews(caller, reason, cursor ?? reader.cursor, agents);
	node.untold ||= exec.parent !== void 0 && events.length > 0;
	return {
		reason,
		revision,
		truncated,
		summary: lines.join("\n"),
		agents: agents.map(({ row: { id, name, state, cause } }) => ({
			agent_id: id,
			agent_name: name,
			status: state,
			...cause && { cause: describeCause(cause, "en") }
		})),
		events: events.map(({ revision: at, kind, member, status, body }) => ({
			revision: at,
			kind,
			agent_name: member.row.name,
			status,
			...body && { body }
		}))
	};
}
// src/host/ultra/barrier.ts
const everyone = ({ tree, node }) => ({
	until: "all",
	after: tree.readerOf(node).seen
});
/** `prompted` is whether the step has a message of its own to answer. */
function note(host, caller, reason, prompted) {
	const open = hasOpenWork(caller);
	const listed = supervised(caller).filter((member) => member.atWork);
	const { lines } = takeNews(caller, reason, caller.tree.readerOf(caller.node).cursor, listed);
	const next = open ? [STILL_OPEN] : prompted || reason === "drained" ? [] : [ANSWER_NOW];
	const { rows } = host.say();
	const text = [...next, ...lines].join("\n");
	return noteMessage(caller.agent, {
		tag: "barrier",
		text,
		summary: open ? rows.open : rows.receipt
	});
}
/** Holds an agent that has answered while its children are at work. The note earns it one more step. */
async function park(host, caller, signal) {
	const { crew, node, agent } = caller;
	if (node instanceof Member && (!node.atWork || isOverSteps({
		crew,
		node
	}))) return void 0;
	const reason = await watch(caller, everyone(caller), signal);
	if (!reason || signal.aborted) return void 0;
	if (!(reason === "message" && isOnlyQueued(caller)) && (node.untold || hasOpenWork(caller))) agent.inject(note(host, caller, reason, false));
	return reason;
}
/** Whether a batch that holds nothing but news of the caller's members is not worth a request yet. */
function canWait(caller, news, step) {
	if (!caller.node.needsMessage(step)) return false;
	if (!hasOpenWork(caller)) return !caller.node.untold && news.every(isSettlement);
	return step > 1 || reasonToWake(caller, everyone(caller)) === void 0;
}
/** Keeps an agent from finishing before its children, and keeps their notices from stepping it meanwhile. */
function holdBarrier(host, trees) {
	const { harness } = host;
	harness.on("agent/turn-stopping", async ({ agent, signal }) => {
		const caller = trees.find(agent);
		if (caller && hasOpenWork(caller)) await park(host, caller, signal);
	});
	harness.intercept("agent/pre-step", async ({ agent, messages, step, signal }, next) => {
		const caller = trees.find(agent);
		if (caller === void 0) return next();
		const { tree, node } = caller;
		const news = messages.filter((message) => sourceOf(caller, message) !== void 0);
		let late = [];
		if (news.length > 0 && news.length === messages.length && canWait(caller, news, step)) {
			putBack(agent, news, "next-step");
			const reason = step > 1 && hasOpenWork(caller) ? await park(host, caller, signal) : void 0;
			if (reason === void 0 || reason === "message") return {
				kind: "enter",
				messages: []
			};
			late = takeNextStep(agent).filter(({ id }) => !news.some((claimed) => claimed.id === id));
		}
		const { revision } = tree.mirror;
		const open = hasOpenWork(caller);
		const decision = await next();
		if (decision.kind === "reject" || signal.aborted) return decision;
		const reader = tree.readerOf(node);
		reader.seen = Math.max(reader.seen, revision);
		const entering = [...decision.messages, ...late];
		if (!open && news.length > 0 && node.untold && entering.length > 0) entering.push(note(host, caller, "all_done", messages.some((message) => isTask(caller, message))));
		return {
			...decision,
			messages: entering
		};
	});
}
// src/host/ultra/command.ts
/** A control word counts only as the whole argument: `stop the memory leak` is a goal. */
function controlWordOf(args) {
	return [
		"",
		"status",
		"stop",
		"off"
	].find((word) => word === plain(args));
}
function addUltraCommand(host, crews, mode) {
	const handler = ({ agent, rawInput, attachments }) => {
		const say = host.say();
		const word = controlWordOf(rawInput);
		if (word !== void 0 && attachments.length > 0) return refusal(say.goalMissing);
		switch (word) {
			case "":
			case "status": {
				const status = [
					say.ultraStatus(crews.ultra.has(agent)),
					mode.clash(agent),
					word ? "" : say.ultraUsage
				];
				return success(status.filter(Boolean).join(" "), ...statusLines(host, crews, agent));
			}
			case "stop": return success(stopAll(host, crews.all.get(agent.id)) ?? say.nothingToStop);
			case "off": {
				const stopped = crews.ultra.has(agent) && stopAll(host, crews.all.get(agent.id));
				mode.turnOff(agent);
				return success(stopped ? `${say.ultraOff} ${stopped}` : say.ultraOff);
			}
			case void 0: {
				const goal = rawInput.trim();
				const why = mode.turnOn(agent, goal);
				if (why) return refusal(why);
				agent.steer(personMessage([...attachments, textBlock(goal)]));
				return success(say.ultraStarted);
			}
		}
	};
	addRootCommand(host, {
		name: ULTRA_COMMAND,
		hint: "<goal> | status | stop | off",
		takesAttachments: true,
		describe: () => host.say().ultraCommand,
		handler
	});
}
// src/host/harness/prefix.ts
/**
* Gives a child the root's system text and tool list, so that both share the provider's cache. Left alone,
* a child has guidance for `report` that the root lacks, and a fork keeps plan mode after the root has left it.
* Hosts whose assembly has no tools send prompt changes as messages, and need nothing.
*/
function sharePrefix(child, root) {
	if (!("tools" in root)) return child;
	return {
		...child,
		tools: root.tools,
		sections: root.sections.filter(({ name }) => name !== "plan:policy")
	};
}
// src/host/ultra/delivery.ts
const handleOf = ({ row }) => ({
	agent_id: row.id,
	agent_name: row.name,
	status: row.state
});
/** A host's pool has to hold a whole chain of parents, so it bounds the depth too. */
function depthLimit(host, { crew }) {
	return Math.min(crew.config.maxDepth, host.harness.children.poolSize());
}
/** Why the caller may neither start nor wake anyone. */
function whyClosed(caller) {
	const { tree, crew, node } = caller;
	const drained = tree.readerOf(node).stalls > crew.config.maxBarrierSteps;
	return whySpent(caller, "child") ?? (drained ? refusalText({ code: "maxBarrierSteps" }) : void 0);
}
/** Returns when DSH has the message, or when its pool is full and the delivery goes on in the background. */
async function deliver(host, caller, member, call, send) {
	const { crew, agent } = caller;
	const delivery = member.delivery = new AbortController();
	const queued = Promise.withResolvers();
	const sent = send({
		root: crew.agent,
		parent: agent,
		text: call.text,
		levelsBelow: Math.max(0, depthLimit(host, caller) - member.depth),
		signal: delivery.signal,
		onQueued(id) {
			if (!member.atWork) crew.begin(member);
			crew.reserve(member, id);
			queued.resolve();
		}
	}).catch((error) => {
		call.onFailure(error);
		throw error;
	}).finally(() => member.delivery === delivery && delete member.delivery);
	await watching(call.signal, () => delivery.abort(), Promise.race([sent, queued.promise]));
}
/** DSH takes back a child whose delivery fails, and does not always announce its end. */
function fail(crews, { crew }, member, error) {
	const detail = describeFailure({
		code: "Not started",
		message: messageOf(error)
	});
	crews.detach(member.row.id);
	crew.released(member, {
		state: "failed",
		cause: {
			code: "error",
			detail
		}
	});
}
// src/host/ultra/followup.ts
function whyNoFollowup(caller, member) {
	const { name, absent } = member.row;
	if (member.parent !== caller.node) return `Only its parent can continue ${name}. Ask ${pathOf(member.parent)} with ${TOOLS.followup}.`;
	if (member.atWork && (absent || member.delivery && !member.live)) return `${name} is still queued. Call ${TOOLS.wait} first.`;
	if (absent) return `${name} never started. Start it again with ${TOOLS.spawn}.`;
	if (member.stuck) return `DSH is still ending ${name}. Give the task to another agent, or do it yourself.`;
	return whyClosed(caller);
}
async function followup({ host, crews }, caller, input, signal) {
	const args = new Arguments(input, ["agent_id", "message"]);
	const member = findChild(caller, args.text("agent_id"));
	const text = args.text("message");
	const refusal = whyNoFollowup(caller, member);
	if (refusal) throw new Error(refusal);
	const onFailure = (error) => {
		if (!member.agent) fail(crews, caller, member, error);
	};
	await deliver(host, caller, member, {
		text,
		signal,
		onFailure
	}, (delivery) => host.harness.children.send(member.row.id, delivery)).catch((error) => {
		throw new Error(`${member.row.name} did not get the message: ${messageOf(error)}. Start another agent, or do this part yourself.`);
	});
	return handleOf(member);
}
// src/host/ultra/spawn.ts
function whyNoSpawn(host, caller, name, provider) {
	const { crew, node } = caller;
	const { maxTotalSubagents } = crew.config;
	const namesake = crew.named.get(plain(name));
	if (namesake && (namesake.atWork || !namesake.row.absent)) return `${namesake.row.name} exists. Continue it with ${TOOLS.followup}, or choose another task_name.`;
	if (node.depth >= depthLimit(host, caller)) return `The tree may be ${depthLimit(host, caller)} levels deep (maxDepth), so you cannot start children. Do this part yourself.`;
	if ((crew.current?.started.child ?? 0) >= maxTotalSubagents) return `This run has started its ${maxTotalSubagents} children (maxTotalSubagents). Give the task to one of them with ${TOOLS.followup}, or do it yourself.`;
	const lacking = host.harness.children.lacks(provider);
	return whyClosed(caller) ?? (lacking && `This DSH lacks ${lacking}. Leave out fork_turns, or do this part yourself.`);
}
async function spawn({ host, crews, join }, caller, input, signal) {
	const { tree, crew, node } = caller;
	const { config } = crew;
	const args = new Arguments(input, [
		"task_name",
		"message",
		"fork_turns"
	]);
	const label = args.name("task_name");
	const task = args.text("message");
	const provider = args.choice("fork_turns", ["none", "all"]) === "all" ? config.forkProvider : config.spawnProvider;
	const name = `${pathOf(node)}/${label}`;
	const refusal = whyNoSpawn(host, caller, name, provider);
	if (refusal) throw new Error(refusal);
	const member = crew.enlist(node, "child", name, true);
	const { goal } = crews.stateOf(crew.agent);
	const text = childBrief({
		name,
		task,
		goal,
		request: tree.request === goal ? "" : tree.request,
		levelsBelow: depthLimit(host, caller) - member.depth,
		readOnly: isReadOnly(host, {
			crew,
			node: member
		})
	}, config);
	const onFailure = (error) => {
		if (member.row.id === "") return crew.strike(member);
		fail(crews, caller, member, error);
		crew.update(member, { absent: true });
	};
	const onCreated = (child) => join(caller, member, child);
	await deliver(host, caller, member, {
		text,
		signal,
		onFailure
	}, (delivery) => host.harness.children.start({
		...delivery,
		provider,
		label,
		onCreated,
		model: config.childModel
	})).catch((error) => {
		throw new Error(`${name} could not be started: ${messageOf(error)}. Try once more, or do this part yourself.`);
	});
	return handleOf(member);
}
// src/host/ultra/tools.ts
const TEXT = { type: "string" };
const text = (description) => ({
	...TEXT,
	description
});
const object = (properties, required = Object.keys(properties)) => ({
	type: "object",
	properties,
	required,
	additionalProperties: false
});
const HANDLE = {
	agent_id: TEXT,
	agent_name: TEXT,
	status: TEXT
};
const handleOutput = {
	schema: object(HANDLE),
	render: (_, value) => [textBlock(JSON.stringify(value))]
};
const waitOutput = {
	schema: object({
		reason: {
			...TEXT,
			enum: [...WAIT_REASONS]
		},
		revision: { type: "integer" },
		truncated: { type: "boolean" },
		summary: TEXT,
		agents: {
			type: "array",
			items: object({
				...HANDLE,
				cause: TEXT
			}, Object.keys(HANDLE))
		},
		events: {
			type: "array",
			items: object({
				revision: { type: "integer" },
				kind: TEXT,
				agent_name: TEXT,
				status: TEXT,
				body: TEXT
			}, [
				"revision",
				"kind",
				"agent_name",
				"status"
			])
		}
	}),
	render(_, value) {
		const { reason, revision, truncated, summary } = value;
		return [textBlock(`${JSON.stringify({
			reason,
			revision,
			truncated
		})}\n${summary}`)];
	}
};
/** Children have DSH's own `report`. The root lists this one, so that both send the same tool list. */
const REPORT_STAND_IN = {
	name: "report",
	description: "Children only: send your parent an early finding that cannot wait for your final message.",
	parameters: object({ output: TEXT }),
	output: {
		schema: object({ messageId: TEXT }),
		render: () => []
	},
	execute: () => Promise.reject(/* @__PURE__ */ new Error("You are the root and have no parent. Tell the user in your answer."))
};
function ultraTools(delegation, trees) {
	const callerOf = ({ agent }) => {
		const caller = trees.find(agent);
		if (caller) return caller;
		throw new Error("Ultra is off. Do the work yourself.");
	};
	return [
		{
			name: TOOLS.spawn,
			description: "Start a child agent on a task and return at once. Over the concurrency limit it queues. Its result comes to you as a message. Put several calls and one wait_agent call in the same reply.",
			parameters: object({
				task_name: text("A short name, unique among your children."),
				message: text("The whole brief."),
				fork_turns: {
					...text("all: it also inherits your earlier turns. Default none."),
					enum: ["none", "all"]
				}
			}, ["task_name", "message"]),
			output: handleOutput,
			isConcurrencySafe: () => true,
			execute: async (args, exec) => spawn(delegation, callerOf(exec), args, exec.signal)
		},
		{
			name: TOOLS.followup,
			description: "Give one of your children a further task, or continue one that was ended. It keeps its context.",
			parameters: object({
				agent_id: text("Its name or id."),
				message: TEXT
			}),
			output: handleOutput,
			isConcurrencySafe: () => true,
			execute: async (args, exec) => followup(delegation, callerOf(exec), args, exec.signal)
		},
		{
			name: TOOLS.wait,
			description: "Wait, at no cost, until your agents have finished. Returns early if one fails, all fall silent, or someone writes to you.",
			parameters: object({
				agent_ids: {
					type: "array",
					items: TEXT,
					description: "Names or ids. Default: all of yours."
				},
				until: {
					...text("any: return at the first result or report. Default all."),
					enum: ["all", "any"]
				},
				after_revision: {
					type: "integer",
					description: "Event cursor. Default: what you last saw."
				},
				timeout_ms: {
					type: "integer",
					description: "Rarely needed: each return costs a request."
				}
			}, []),
			output: waitOutput,
			execute: async (args, exec) => wait(callerOf(exec), args, exec)
		}
	];
}
// src/host/ultra/mode.ts
/** Every child is sent the goal, so a longer one is shortened for them. */
const MAX_SHARED_CHARS = 2e4;
/** Turns Ultra on and off for a root, and gives the agents of its tree their tools. */
var Mode = class {
	#host;
	#crews;
	#trees;
	#tools;
	constructor(host, crews, trees) {
		this.#host = host;
		this.#crews = crews;
		this.#trees = trees;
		this.#tools = ultraTools({
			host,
			crews,
			join: ({ crew, tree }, member, child) => {
				crews.attach(crew, member, child);
				this.#prepare(tree, child);
			}
		}, trees);
	}
	/** The ways to delegate that an Ultra tree neither sees nor may call. */
	get hidden() {
		const { allowWorkflow, workflowToolName } = this.#host.config();
		return allowWorkflow ? OTHER_DELEGATION : [...OTHER_DELEGATION, workflowToolName];
	}
	/** Says so if another plugin has one of our tool names for this root. A host's own `wait_agent` is shadowed. */
	clash(root) {
		if (this.#crews.ultra.has(root)) return void 0;
		const { featureOff, features, toolTaken } = this.#host.say();
		const shadowed = this.#host.harness.children.haveNativeWait() ? TOOLS.wait : void 0;
		const taken = Object.values(TOOLS).find((name) => name !== shadowed && findTool(root, name));
		return taken && featureOff(features.ultra, toolTaken(taken));
	}
	/** Returns why not, if it cannot be done. */
	turnOn(root, goal) {
		if (goal && goal.length > 1e5) return this.#host.say().goalTooLong(MAX_TEXT_CHARS);
		const why = this.#host.whyOff("ultra", root) ?? this.clash(root);
		if (why) return why;
		const crew = this.#crews.open(root);
		const tree = this.#trees.of(crew);
		const standIn = this.#host.harness.children.haveReport() && !findTool(root, REPORT_STAND_IN.name);
		if (!tree.kits.has(root)) tree.hidden = this.hidden.filter((name) => findTool(root, name));
		try {
			this.#equip(tree, root, standIn ? [REPORT_STAND_IN] : []);
		} catch (error) {
			return this.#host.say().featureOff(this.#host.say().features.ultra, messageOf(error));
		}
		this.#crews.ultra.add(root);
		for (const { row, agent } of crew.busy) if (agent && row.kind === "child") this.#equip(tree, agent);
		const steers = crew.atWork && this.#crews.stateOf(root).ultra;
		if (goal !== void 0 && !steers) this.#record(tree, true, clip(goal, MAX_SHARED_CHARS));
	}
	turnOff(root) {
		if (!this.#crews.stateOf(root).ultra || this.#host.harness.lacks("runs", root)) return;
		const tree = this.#trees.of(this.#crews.open(root));
		this.#strip(tree);
		this.#record(tree, false, "");
	}
	/** Brings the mode back for a resumed or forked root, and prepares a member that DSH has created or resumed. */
	welcome(agent) {
		const place = this.#trees.find(agent);
		if (place?.node instanceof Member) return this.#prepare(place.tree, agent);
		if (!isTopLevel(agent) || !this.#host.config().slashCommand || !this.#crews.stateOf(agent).ultra) return;
		const why = this.turnOn(agent);
		if (why) this.#host.harness.warn(why);
	}
	forget(agent) {
		this.#trees.find(agent)?.tree.kits.delete(agent);
	}
	unload() {
		for (const crew of this.#crews.all.values()) this.#strip(this.#trees.of(crew));
	}
	#prepare(tree, agent) {
		if (tree.crew.members.get(agent.id)?.row.kind === "child" && this.#crews.ultra.has(tree.crew.agent)) this.#equip(tree, agent);
	}
	#equip(tree, agent, extra = []) {
		if (tree.kits.has(agent)) return;
		tree.kits.set(agent, equip(agent, {
			tools: [...this.#tools, ...extra],
			hidden: tree.hidden,
			guidance: GUIDANCE
		}));
	}
	#strip(tree) {
		for (const unequip of tree.kits.values()) unequip();
		tree.kits.clear();
		tree.assembly = void 0;
		this.#crews.ultra.delete(tree.crew.agent);
	}
	#record({ crew: { journal } }, ultra, goal) {
		journal.add({
			type: "mode",
			ultra,
			goal
		});
		journal.flush();
	}
};
// src/host/ultra/context.ts
const BRIEF = "brief";
/** Whether the log's last word to the model is that it leads an Ultra tree. */
function wasBriefed({ session }) {
	const last = readLog(session).findLast((event) => event.type === "user/message" && tagOf(event.data) === BRIEF);
	return last?.type === "user/message" && textOf(last.data.content) !== "Ultra mode is off: spawn_agent, followup_task and wait_agent are gone.";
}
/** Keeps the system text and tools the same across a tree, and puts what differs into messages. */
function shapeContext(host, crews, trees) {
	const { harness } = host;
	harness.eachAgent((agent) => {
		if (isTopLevel(agent) && !harness.lacks("runs", agent) && wasBriefed(agent)) trees.of(crews.open(agent)).brief = void 0;
	});
	harness.intercept("system-prompt/assemble", async (_, { agent }, next) => {
		const assembly = await next();
		const caller = trees.find(agent);
		if (!caller?.tree.kits.has(caller.agent)) return assembly;
		const { tree, crew, node } = caller;
		if (node === crew.root) return tree.assembly = assembly;
		return tree.assembly ? sharePrefix(assembly, tree.assembly) : assembly;
	});
	harness.intercept("agent/pre-step", async ({ agent, step, signal }, next) => {
		const decision = await next();
		const caller = trees.find(agent);
		if (!caller || caller.node !== caller.crew.root || decision.kind === "reject" || signal.aborted) return decision;
		const { tree, crew, node } = caller;
		if (decision.messages.length === 0 && node.needsMessage(step)) return decision;
		const words = decision.messages.findLast((message) => isFromPerson(agent, message));
		if (words) tree.request = clip(textOf(words.content), MAX_SHARED_CHARS);
		const on = tree.kits.has(agent);
		const brief = on ? rootBrief(crew.config) : "";
		if (brief === tree.brief && !(on && crew.rosterDue)) return decision;
		tree.brief = brief;
		const { rows } = host.say();
		const note = noteMessage(agent, {
			tag: BRIEF,
			text: brief || "Ultra mode is off: spawn_agent, followup_task and wait_agent are gone.",
			summary: on ? rows.brief : rows.ultraOff
		});
		return {
			...decision,
			messages: [...decision.messages, note]
		};
	});
}
// src/host/ultra/gesture.ts
/** A goal keeps its place in the inbox, and its attachments. Anything else is the command's to answer. */
function acceptGesture(host, mode) {
	onTypedCommand(host, ULTRA_COMMAND, (agent, message, args) => {
		const goal = args.trim();
		if (controlWordOf(args) !== void 0 || mode.turnOn(agent, goal)) return false;
		const content = [...message.content.filter(({ type }) => type !== "text"), textBlock(goal)];
		editInbox(agent, (inbox) => inbox.replace(message.id, {
			...message,
			content
		}));
		return true;
	});
}
// src/host/ultra/policy.ts
/** Hiding a tool does not stop a model that remembers it, so the tree's rules are also a guard. */
function guardTree({ harness }, trees, mode) {
	harness.guard((exec) => {
		const caller = trees.find(exec.agent);
		if (!caller?.tree.kits.has(caller.agent)) return void 0;
		if (mode.hidden.includes(exec.name)) return `${exec.name} is not available in Ultra mode. Use ${TOOLS.spawn}.`;
		const woken = wokenBy(caller, exec);
		if (woken === void 0) return void 0;
		return woken.stuck ? `DSH is still ending ${woken.row.name}. Give the task to another agent.` : whyClosed(caller);
	});
}
// src/host/ultra/event-mirror.ts
const MAX_BODY_CHARS = 2e3;
/** The latest events of one tree. The sessions' own logs remain the full record. */
var EventMirror = class {
	#capacity;
	#events = [];
	revision = 0;
	constructor(capacity) {
		this.#capacity = capacity;
	}
	add({ kind, member, body = "", handedTo }) {
		const revision = this.revision += 1;
		this.#events.push({
			revision,
			kind,
			member,
			handedTo,
			status: member.row.state,
			body: clip(body, MAX_BODY_CHARS)
		});
		if (this.#events.length > this.#capacity) this.#events.shift();
	}
	/** `truncated` says that some events after `cursor` have been dropped. */
	after(cursor) {
		const dropped = this.revision - this.#events.length;
		return {
			events: this.#events.slice(Math.max(0, cursor - dropped)),
			truncated: cursor < dropped
		};
	}
};
// src/host/ultra/tree.ts
/** What Ultra keeps in memory for one root, beside its crew. */
var Tree = class {
	crew;
	mirror;
	/** The undo of the tools that each agent has been given. */
	kits = /* @__PURE__ */ new Map();
	/** The revision of each member's latest report and latest end. The mirror may have dropped the events. */
	latest = {
		report: /* @__PURE__ */ new WeakMap(),
		end: /* @__PURE__ */ new WeakMap()
	};
	/** The other ways to delegate that the root had. Its children have the same. */
	hidden = [];
	/** The root's latest prompt, which its children share. */
	assembly;
	/** What the root was last told of its role. `undefined` is a brief from before the load, to be restated or withdrawn. */
	brief = "";
	/** The person's latest words to the root. */
	request = "";
	#readers = /* @__PURE__ */ new WeakMap();
	constructor(crew) {
		this.crew = crew;
		this.mirror = new EventMirror(crew.config.eventHistory);
		crew.listeners.add((event) => {
			if (event?.member.row.kind !== "child") return;
			this.mirror.add(event);
			if (event.kind !== "start") return void this.latest[event.kind].set(event.member, this.mirror.revision);
			this.#readers.delete(event.member);
			this.readerOf(event.member, this.mirror.revision);
		});
	}
	readerOf(node, from = 0) {
		const { allowance } = this.crew;
		const reader = this.#readers.get(node) ?? {
			cursor: from,
			seen: from,
			stalls: 0,
			allowance,
			stalledAt: 0
		};
		this.#readers.set(node, reader);
		if (reader.allowance !== allowance) Object.assign(reader, {
			allowance,
			stalls: 0
		});
		return reader;
	}
};
/** A tree lives as long as its crew. */
var Trees = class {
	#crews;
	#trees = /* @__PURE__ */ new WeakMap();
	constructor(crews) {
		this.#crews = crews;
	}
	of(crew) {
		const tree = this.#trees.get(crew) ?? new Tree(crew);
		this.#trees.set(crew, tree);
		return tree;
	}
	find(agent) {
		const place = this.#crews.find(agent?.id);
		return agent && place && {
			...place,
			agent,
			tree: this.of(place.crew)
		};
	}
};
// src/host/ultra/index.ts
function addUltra(host, crews) {
	const { harness } = host;
	const trees = new Trees(crews);
	const mode = new Mode(host, crews, trees);
	harness.eachAgent((agent) => mode.welcome(agent));
	harness.on("agent/disposed", ({ agent }) => mode.forget(agent));
	harness.onUnload(() => mode.unload());
	shapeContext(host, crews, trees);
	holdBarrier(host, trees);
	guardTree(host, trees, mode);
	if (!host.config().slashCommand) return;
	addUltraCommand(host, crews, mode);
	acceptGesture(host, mode);
}
// src/host/index.ts
const name = "ultracode";
/** No service is declared as required: a plugin that waits for one keeps DSH from starting. */
function apply(ctx, row) {
	const config = resolveConfig(row);
	const host = createHost(createHarness(ctx, config.spawnProvider), config);
	const crews = new Crews(host);
	const levelOf = trackLevel(host);
	followAgents(host, crews);
	addUltra(host, crews);
	superviseRuns(host, crews, (root) => levelOf(root).view.level !== "off");
	addLevel(host, crews, levelOf);
	logWhatIsOff(host);
}
export { configSchema as Config, apply, name };
