// Generated from src/ by `npm run build`. Do not edit.
import { AsyncLocalStorage } from "node:async_hooks";
import { randomUUID } from "node:crypto";
import { addAbortListener, once } from "node:events";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, parse as parse$1, posix, resolve } from "node:path";
import z from "@deepseek-ai/schemastery";
import { writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { setTimeout as setTimeout$1 } from "node:timers/promises";
import jsTokens from "js-tokens";
import PQueue from "p-queue";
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
	noAnswer: {
		en: "it gave no answer, although it was asked twice",
		zh: "两次询问后仍未给出回答"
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
/** A code that a later version has stored is shown as it is. */
function describeCause({ code, detail }, language) {
	const words = Object.hasOwn(CAUSES, code) ? CAUSES[code][language] : code;
	if (detail === void 0) return words;
	return code === "error" ? detail : `${words}${language === "zh" ? "：" : ": "}${detail}`;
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
const SIGNS = {
	USD: "$",
	CNY: "¥"
};
/** Two decimals, or two significant digits where that shows more: `$5`, `$0.42`, `¥2.90`, `$0.0031`. */
function formatMoney({ amount, currency }) {
	const digits = amount > 0 && amount < .1 ? { maximumSignificantDigits: 2 } : {
		minimumFractionDigits: Number.isInteger(amount) ? 0 : 2,
		maximumFractionDigits: 2
	};
	return SIGNS[currency] + amount.toLocaleString("en-US", digits);
}
// src/host/protocol/json.ts
/** Narrows values that arrive as JSON. */
function isRecord(value) {
	return typeof value === "object" && value !== null && !Array.isArray(value);
}
// src/host/protocol/labels.ts
const STATE_LABELS = {
	en: {
		queued: "queued",
		running: "running",
		waiting: "waiting",
		done: "done",
		failed: "failed",
		stopped: "stopped",
		cut: "cut",
		interrupted: "interrupted"
	},
	zh: {
		queued: "排队中",
		running: "运行中",
		waiting: "等待中",
		done: "已完成",
		failed: "失败",
		stopped: "已停止",
		cut: "被截断",
		interrupted: "已中断"
	}
};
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
/** The report for people, in the run folder. */
const REPORT_FILE = "report.md";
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
/** A run is complete if every member is done, its last script has returned, and no limit was reached. */
function isComplete({ workflows = [], limits = [] }, members) {
	return (workflows.at(-1)?.state ?? "done") === "done" && limits.length === 0 && members.every(({ state }) => state === "done");
}
// src/host/protocol/setting-values.ts
const MAX_NAME_CHARS$2 = 200;
const MAX_PATH_CHARS = 1e3;
const MAX_AMOUNT = 1e9;
/** Folds letter case, and the full-width characters that a Chinese input method types. */
function plainText(value) {
	return [
		"string",
		"number",
		"boolean"
	].includes(typeof value) ? String(value).normalize("NFKC").trim().toLowerCase() : "";
}
/** Reads digits with their thousands separators. `1.000` is refused, since it is one or a thousand by country. */
function readNumber(text) {
	if (/^[1-9]\d{0,2}\.000$/.test(text)) return void 0;
	const isGrouped = /^\+?[1-9]\d{0,2}([, '’]\d{3})+(\.\d+)?$/.test(text);
	const digits = text.replace(isGrouped ? /[, '’]/g : /(?<=\d)_(?=\d)/g, "");
	return /^\+?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/.test(digits) ? Number(digits) : void 0;
}
const COUNT_UNITS = new Map(Object.entries({
	"": 1,
	k: 1e3,
	m: 1e6,
	万: 1e4,
	亿: 1e8
}));
const TIME_UNITS = new Map(Object.entries({
	"": 1,
	ms: 1,
	毫秒: 1,
	s: 1e3,
	秒: 1e3,
	m: 6e4,
	min: 6e4,
	分钟: 6e4,
	h: 36e5,
	小时: 36e5
}));
function wholeNumber(min, max, units) {
	return (value) => {
		const [, digits = "", unit = ""] = /^(.{1,40}?) ?(\p{L}*)$/u.exec(plainText(value)) ?? [];
		const number = Number(((readNumber(digits) ?? NaN) * (units.get(unit) ?? NaN)).toPrecision(15));
		return Number.isInteger(number) && number >= min && number <= max ? number : void 0;
	};
}
function count$2(min, max) {
	const [from, to] = [min, max].map((bound) => bound.toLocaleString("en"));
	return {
		read: wholeNumber(min, max, COUNT_UNITS),
		allows: {
			en: `a whole number from ${from} to ${to}`,
			zh: `${from} 到 ${to} 之间的整数`
		}
	};
}
function milliseconds(min, max) {
	const { en, zh } = count$2(min, max).allows;
	return {
		read: wholeNumber(min, max, TIME_UNITS),
		allows: {
			en: `${en}, in milliseconds`,
			zh: `${zh}（毫秒）`
		}
	};
}
function textUpTo(maxChars) {
	return {
		read: (value) => typeof value === "string" && value.trim().length <= maxChars ? value.trim() : void 0,
		allows: {
			en: `text of at most ${maxChars} characters`,
			zh: `不超过 ${maxChars} 个字符的文本`
		}
	};
}
const NAME = textUpTo(MAX_NAME_CHARS$2);
const PATH = textUpTo(MAX_PATH_CHARS);
const SWITCH = {
	read(value) {
		const word = plainText(value);
		if ([
			"true",
			"yes",
			"on",
			"1",
			"是",
			"开"
		].includes(word)) return true;
		return [
			"false",
			"no",
			"off",
			"0",
			"否",
			"关"
		].includes(word) ? false : void 0;
	},
	allows: {
		en: "true or false",
		zh: "true 或 false"
	}
};
const TOOL_NAMES = {
	read(value) {
		const items = [value].flat();
		if (!items.every((item) => typeof item === "string")) return void 0;
		const names = items.flatMap((item) => item.normalize("NFKC").split(/[\s,;、]+/)).filter(Boolean);
		return names.every((name) => /^[\w.:/@-]+$/.test(name) && NAME.read(name)) ? names : void 0;
	},
	allows: {
		en: "a tool's name, or a list of them",
		zh: "一个工具名或工具名的列表"
	}
};
function readCurrency(value) {
	const word = plainText(value);
	if ([
		"$",
		"us$",
		"usd",
		"dollar",
		"dollars",
		"美元"
	].includes(word)) return "USD";
	return [
		"¥",
		"cn¥",
		"cny",
		"rmb",
		"yuan",
		"元",
		"人民币"
	].includes(word) ? "CNY" : void 0;
}
/** Reads an amount with its sign before or after it. An amount with no sign is in the currency `bare`. */
function readMoney(value, bare) {
	const [, before = "", digits = "", after = ""] = /^([\p{L}$¥]*) ?(.{1,40}?) ?([\p{L}$¥]*)$/u.exec(plainText(value)) ?? [];
	const amount = readNumber(digits);
	const currencies = new Set([before, after].filter(Boolean).map(readCurrency));
	const [currency] = currencies.size === 0 ? [bare] : currencies;
	if (amount === void 0 || amount > MAX_AMOUNT || currencies.size > 1 || !currency) return void 0;
	return {
		amount,
		currency
	};
}
function readPrice(value) {
	if (!isRecord(value)) return void 0;
	const { cached, fresh, output, currency: stated, ...unknown } = value;
	const bare = readCurrency(stated ?? "USD");
	if (!bare || Object.keys(unknown).length > 0) return void 0;
	const [hit, miss, out] = [
		cached,
		fresh,
		output
	].map((price) => readMoney(price, bare));
	if (!hit || !miss || !out) return void 0;
	if ((/* @__PURE__ */ new Set([
		hit.currency,
		miss.currency,
		out.currency,
		stated ? bare : out.currency
	])).size > 1) return void 0;
	return {
		cached: hit.amount,
		fresh: miss.amount,
		output: out.amount,
		currency: out.currency
	};
}
// src/host/protocol/settings.ts
function setting(kind, fallback) {
	return {
		...kind,
		default: fallback
	};
}
/** A number whose range starts at 0 is a limit that 0 lifts. An empty text is unset. */
const SETTINGS = {
	/** The default depends on the language. See `DEFAULT_RUN_COST`. */
	maxRunCost: setting({
		read: (value) => readMoney(value, "USD"),
		allows: {
			en: "an amount such as $5 or ¥35, or 0 for no limit",
			zh: "$5 或 ¥35 这样的金额，0 表示不限"
		}
	}, void 0),
	maxRunTokens: setting(count$2(0, 1e12), 5e6),
	maxAgentSteps: setting(count$2(0, 1e5), 100),
	maxWorkflowAgents: setting(count$2(0, 1e5), 100),
	maxConcurrentWorkflowAgents: setting(count$2(1, 1e3), 16),
	maxConcurrentSubagents: setting(count$2(1, 1e3), 3),
	maxTotalSubagents: setting(count$2(1, 1e4), 12),
	maxDepth: setting(count$2(1, 16), 3),
	maxWaitMs: setting(milliseconds(10, 864e5), 3e5),
	maxBarrierSteps: setting(count$2(1, 1e3), 8),
	barrierDrainMs: setting(milliseconds(1, 6e5), 1e4),
	eventHistory: setting(count$2(1, 1e5), 512),
	prices: setting({
		read(value) {
			if (!isRecord(value)) return void 0;
			const prices = Object.entries(value).flatMap(([name, entry]) => {
				const [model, price] = [NAME.read(name), readPrice(entry)];
				return model && price ? [[model, price]] : [];
			});
			return prices.length === Object.keys(value).length ? Object.fromEntries(prices) : void 0;
		},
		badPart(value) {
			const entry = isRecord(value) && Object.entries(value).find(([, price]) => !readPrice(price));
			return entry ? Object.fromEntries([entry]) : value;
		},
		allows: {
			en: "a mapping from each model to its cached, fresh and output prices per million tokens, with an optional currency of USD or CNY",
			zh: "一个映射，为每个模型给出每百万 token 的 cached、fresh 和 output 价格，currency 可选 USD 或 CNY"
		}
	}, {}),
	childModel: setting(NAME, ""),
	singleWriter: setting(SWITCH, true),
	childAllowTools: setting(TOOL_NAMES, []),
	childDenyTools: setting(TOOL_NAMES, []),
	allowWorkflow: setting(SWITCH, false),
	spawnProvider: setting(NAME, "spawn"),
	forkProvider: setting(NAME, "fork"),
	language: setting(NAME, ""),
	runsDir: setting(PATH, ""),
	workflowToolName: setting(NAME, "workflow"),
	slashCommand: setting(SWITCH, true)
};
const DEFAULT_RUN_COST = {
	en: {
		amount: 5,
		currency: "USD"
	},
	zh: {
		amount: 35,
		currency: "CNY"
	}
};
function isSettingKey(key) {
	return Object.hasOwn(SETTINGS, key);
}
const SETTING_KEYS = Object.keys(SETTINGS).filter(isSettingKey);
/** YAML reads a key with nothing after it as null. */
function isBlank(value) {
	return value === void 0 || value === null || typeof value === "string" && value.trim() === "";
}
/** Reads the places where settings are saved. A later layer overrides an earlier one, key by key. Never throws. */
function readSettings(...layers) {
	const problems = [];
	const saved = /* @__PURE__ */ new Map();
	for (const layer of layers) {
		if (!isRecord(layer)) {
			if (!isBlank(layer)) problems.push({
				kind: "shape",
				value: layer
			});
			continue;
		}
		for (const [name, value] of Object.entries(layer)) {
			const key = name.trim();
			if (value === "" && isSettingKey(key) && SETTINGS[key].default === "" || !isBlank(value) || !isSettingKey(key)) saved.set(key, value);
		}
	}
	const values = /* @__PURE__ */ new Map();
	for (const [key, value] of saved) {
		if (!isSettingKey(key)) {
			problems.push({
				kind: "key",
				key
			});
			continue;
		}
		const read = SETTINGS[key].read(value);
		if (read === void 0) problems.push({
			kind: "value",
			key,
			value: SETTINGS[key].badPart?.(value) ?? value
		});
		else values.set(key, read);
	}
	const entries = SETTING_KEYS.map((key) => [key, values.get(key) ?? SETTINGS[key].default]);
	return {
		settings: Object.fromEntries(entries),
		given: new Set(values.keys()),
		problems
	};
}
/** `locale` is the language of DSH's page, else the system's. It counts only while `language` is unset. */
function resolveLanguage(language, locale) {
	if (language === "") return /^zh/i.test(locale) ? "zh" : "en";
	return /^(en($|[-_])|english$)/i.test(language.normalize("NFKC")) ? "en" : "zh";
}
const MAX_SHOWN_CHARS = 120;
const MAX_SHOWN_PROBLEMS = 5;
function shown(value) {
	const characters = Array.from(typeof value === "number" ? String(value) : JSON.stringify(value) ?? "");
	const opening = characters.slice(0, MAX_SHOWN_CHARS).join("");
	return characters.length > MAX_SHOWN_CHARS ? `${opening}…` : opening;
}
function describeSettingProblem(problem) {
	switch (problem.kind) {
		case "value": {
			const { en, zh } = SETTINGS[problem.key].allows;
			return {
				en: `${problem.key} must be ${en}, not ${shown(problem.value)}.`,
				zh: `${problem.key} 应为 ${zh}，现在是 ${shown(problem.value)}。`
			};
		}
		case "name": return {
			en: `DSH ignores the settings under ${shown(problem.name)}. Write that name as ${SETTINGS_NAMESPACE}.`,
			zh: `DSH 不会读取 ${shown(problem.name)} 下的设置。请把这个名字写成 ${SETTINGS_NAMESPACE}。`
		};
		case "shape": return {
			en: `The settings must be lines of the form "key: value", not ${shown(problem.value)}.`,
			zh: `设置应逐行写成“键: 值”（半角冒号加空格），现在是 ${shown(problem.value)}。`
		};
		case "key": {
			const letters = plainKey(problem.key);
			const meant = SETTING_KEYS.find((key) => plainKey(key) === letters);
			const [en, zh] = meant ? [`Write it as ${meant}`, `请写成 ${meant}`] : [`The settings are ${SETTING_KEYS.join(", ")}`, `可用的设置有 ${SETTING_KEYS.join("、")}`];
			return {
				en: `${shown(problem.key)} is not a setting. ${en}.`,
				zh: `${shown(problem.key)} 不是设置项。${zh}。`
			};
		}
	}
}
/** Whether a row's id or a section's name is a near miss of ours, such as `Ultracode` or the package's name. */
function isMisnamed(name) {
	return name !== "ultracode" && ["ultracode", "dsh-ultracode"].map(plainKey).includes(plainKey(name));
}
/** A key without its letter case, its separators or a plural ending. */
function plainKey(key) {
	return key.normalize("NFKC").toLowerCase().replace(/[^a-z]|s$/g, "");
}
/** Says that no run starts, and names each bad key with what it allows. Gives nothing if there is no problem. */
function describeSettingProblems(problems, language) {
	if (problems.length === 0) return void 0;
	const sentences = problems.slice(0, MAX_SHOWN_PROBLEMS).map((problem) => describeSettingProblem(problem)[language]);
	const more = problems.length - sentences.length;
	if (language === "zh") return `Ultracode 的设置有误，改正之前不会开始运行。${sentences.join("")}${more > 0 ? `另有 ${more} 处错误。` : ""}`;
	const rest = more > 0 ? [`Further problems: ${more}.`] : [];
	return [
		"No run starts until Ultracode's settings are corrected.",
		...sentences,
		...rest
	].join(" ");
}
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
// src/host/harness/tools.ts
/** Finds, adds and hides the tools of one agent. */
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
/** Gives one agent a toolset, all of it or none. Returns the undo. */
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
// src/host/text.ts
/** Shortens and compares text. */
/** The first `max` characters, or one fewer where the cut would fall inside a surrogate pair. */
function head(text, max) {
	return text.slice(0, (text.codePointAt(max - 1) ?? 0) > 65535 ? max - 1 : max);
}
/** Cuts to at most `max` characters and marks the cut. The result is always well-formed Unicode. */
function clip(text, max) {
	return (text.length <= max ? text : `${head(text, max - 1)}…`).toWellFormed();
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
// src/host/level/arguments.ts
/** Reads the arguments of `/ultracode`. */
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
// src/host/harness/types.ts
/** Feature detection: whether `service` has a method that only some versions declare. */
function offers(service, method) {
	return typeof service === "object" && service !== null && typeof Reflect.get(service, method) === "function";
}
// src/host/harness/log.ts
/** Reads a session's log, and keeps folds of it current. */
/** The newest log format whose rules for messages are known. */
const NEWEST_FORMAT = 5;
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
/** Keeps folds current in memory, for each session that they have been asked about. */
var Folds = class {
	#cells = /* @__PURE__ */ new WeakMap();
	/** Returns the way to read `fold`. The first reading for a session folds its whole log. */
	track(fold) {
		return ({ session }) => {
			const cells = this.#cells.get(session) ?? /* @__PURE__ */ new Map();
			this.#cells.set(session, cells);
			if (!cells.has(fold)) {
				const log = offers(session, "snapshotEvents") ? session.snapshotEvents() : session.events ?? [];
				cells.set(fold, {
					state: log.reduce((state, event) => fold.apply(state, event), fold.init()),
					seq: log.length - 1
				});
			}
			return cells.get(fold)?.state;
		};
	}
	observe(session, event) {
		for (const [fold, cell] of this.#cells.get(session) ?? []) {
			if (event.seq <= cell.seq) continue;
			cell.state = fold.apply(cell.state, event);
			cell.seq = event.seq;
		}
	}
};
// src/host/commands/answer.ts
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
// src/host/harness/messages.ts
/** Builds the plugin's messages, and recognises DSH's. */
const MAX_SUMMARY_CHARS = 120;
const OWN_KIND = `plugin:${PLUGIN}`;
/** Half of a surrogate pair in a history makes the provider refuse every later request, so none gets through here. */
const textBlock = (text) => ({
	type: "text",
	text: text.toWellFormed()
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
/** An empty settlement of our own making. It has DSH's source, so that every reader of the log takes it for one. */
function settlementOf(childId, summary, id = randomUUID()) {
	return {
		id,
		role: "user",
		content: [],
		source: {
			kind: "subagent-settled",
			form: "notice",
			summary: oneLine(summary, MAX_SUMMARY_CHARS),
			senderSessionId: childId
		}
	};
}
const POINTER = `${PLUGIN}/result/`;
/** Notes in a message's id which file of which run holds its body. A source may have no further field. */
function withBodyAt(message, { run, file }) {
	return {
		...message,
		id: `${POINTER}${run}/${encodeURIComponent(file)}/${message.id}`
	};
}
function placeOfBody({ id }) {
	const [run, file] = id.startsWith(POINTER) ? id.slice(POINTER.length).split("/") : [];
	return file === void 0 ? void 0 : {
		run: Number(run),
		file: decodeURIComponent(file)
	};
}
/** The id that a message had before `withBodyAt`. */
function firstIdOf({ id }) {
	return id.slice(id.lastIndexOf("/") + 1);
}
function isGoalRound({ source }) {
	return source.kind === "goal";
}
// src/host/harness/abort.ts
/** Reads and watches the signals by which DSH cancels a turn. */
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
/** Queues children in front of a host whose own pool refuses them when it is full. */
function isPoolFull(error) {
	return isRecord(error) && error.code === "ACTIVATION_LIMIT_REACHED";
}
/** The queue of one root. */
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
/** Starts and messages DSH's subagents, by whichever calls this host has. */
const DEFAULT_POOL = 8;
const REPORT_STAND_IN = {
	name: "report",
	description: "Children only: send your parent an early finding that cannot wait for your final message.",
	parameters: {
		type: "object",
		properties: { output: { type: "string" } },
		required: ["output"],
		additionalProperties: false
	},
	output: {
		schema: {
			type: "object",
			properties: { messageId: { type: "string" } },
			required: ["messageId"],
			additionalProperties: false
		},
		render: () => []
	},
	execute: () => Promise.reject(/* @__PURE__ */ new Error("You are the root and have no parent. Tell the user in your answer."))
};
/**
* Ends a child's turn and empties its inbox, whereupon every version of DSH releases it. The drain calls
* would do no more, and they are gone from later versions.
*/
function cancelChild(child) {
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
		if (unguarded) cancelChild(unguarded);
		throw new Error("this DSH did not announce the child before its first step, so it cannot be guarded");
	};
	return {
		poolSize,
		workflowWidth: () => activates() ? poolSize() : 1e400,
		standInsFor: (root) => offers(service(), "reportFrom") && !findTool(root, "report") ? [REPORT_STAND_IN] : [],
		takenName: (root, names) => names.find((name) => !(name === TOOLS.wait && activates()) && findTool(root, name)),
		admitWaiting: () => pools.forEach((pool) => pool.advance()),
		forget: (root) => void pools.delete(root),
		bindStarted(agent) {
			const ticket = starting.getStore();
			const start = ticket?.start;
			if (!ticket || !start || agent.session.header.parentSession !== start.parent.id) return;
			delete ticket.start;
			start.onCreated(agent);
		},
		lacks(provider) {
			const subagents = service();
			if (subagents === void 0) return "subagents";
			const has = (method) => offers(subagents, method);
			if (!activates() && !has("startContinuable")) return "subagents.startActivation";
			if (!has("sendMessage") && !has("followup")) return "subagents.sendMessage";
			if (has("getProvider") && !subagents.getProvider(provider)) return `subagent provider "${provider}"`;
		},
		async start(start) {
			let reserved = start.id;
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
/** Subscribes to DSH's events, so that a fault of ours is logged and never breaks a turn. */
/** Our folds must be current, and a typed command gone from the inbox, before another plugin hears of either. */
const HEARD_FIRST = /* @__PURE__ */ new Set(["session/event", "agent/inbox/inserted"]);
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
	const contain = (name, stage) => {
		const report = (error) => warn(`${name} listener failed`, error);
		return (...args) => {
			try {
				const result = stage(...args);
				if (result instanceof Promise) return result.then(() => {}, report);
			} catch (error) {
				report(error);
			}
		};
	};
	return {
		warn,
		contain,
		onUnload: (cleanup) => void cleanups.push(cleanup),
		wrapRequests: (wrapper) => add("llm/stream", wrapper),
		on(name, ...stages) {
			const contained = stages.map((stage) => contain(name, stage));
			const listener = (...args) => {
				const pending = contained.flatMap((stage) => stage(...args) ?? []);
				return pending.length > 0 ? Promise.all(pending).then(() => {}) : void 0;
			};
			add(name, listener, HEARD_FIRST.has(name) ? { prepend: true } : void 0);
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
/** Edits an agent's inbox, and holds an agent idle. */
const editing = /* @__PURE__ */ new WeakSet();
/** Edits an inbox without `currentMessage` taking the result for a new message. */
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
/** Hands a new message to `stage` as it now stands, unless we inserted it or an earlier stage has taken it out. */
function currentMessage(agent, { id }, stage) {
	if (editing.has(agent) || !hasInbox(agent)) return;
	const current = pendingOf(agent).find((message) => message.id === id);
	if (current !== void 0) stage(current);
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
// src/host/harness/settings-import.ts
/** Carries the settings that the card saved on DSH 0.1.0 into a profile of DSH 0.2.1. */
/** An empty file in the profile's folder. Without it, each start would undo the person's later edits. */
const DONE_MARKER = ".ultracode-settings-imported";
/**
* DSH imports `settings.yaml` itself and then renames it. That misses every profile but the first to start, a
* profile that had version 0.1 of this plugin at the time, and a headless task that is already running.
* This gives our section of that file, unless the profile has taken it over.
*/
function readOldSettings(home, profileDir) {
	if (existsSync(join(profileDir, DONE_MARKER))) return void 0;
	const path = ["settings.yaml", "settings.yaml.imported"].map((name) => join(home, name)).find(existsSync);
	const text = path && readFileSync(path, "utf8");
	if (!text?.includes("ultracode")) return void 0;
	const { parse } = createRequire(import.meta.url)("yaml");
	const document = parse(text);
	const section = isRecord(document) ? document[SETTINGS_NAMESPACE] : void 0;
	if (!isRecord(section)) return void 0;
	return Object.fromEntries(Object.entries(section).filter(([, value]) => value === "" || !isBlank(value)));
}
function markOldSettingsImported(profileDir) {
	return writeFile(join(profileDir, DONE_MARKER), "");
}
// src/host/harness/settings.ts
/** Finds the saved settings, DSH's language and DSH's home, wherever this version of DSH keeps them. */
/**
* The schema of the plugin's row lets everything through, so that we can name a bad value ourselves. DSH would
* refuse to start, or ignore it. DSH 0.2.1 edits a volatile row without a reload, and imports `settings.yaml` into it.
*/
const ROW_SCHEMA = z.any().default({}).volatile();
function liveSettings(ctx, events) {
	const service = () => ctx.get("settings");
	let described;
	const listeners = /* @__PURE__ */ new Set();
	const announce = async () => {
		await Promise.resolve();
		for (const listener of listeners) listener();
	};
	events.on("loader/volatile-update", announce);
	events.on("settings/document-updated", async (ns) => {
		if (ns === "locale") described = void 0;
		if (ns === "locale" || ns === "ultracode") await announce();
	});
	const storedLocale = () => {
		const settings = service();
		if (offers(settings, "get")) return settings.get("locale");
		if (!offers(settings, "describe")) return void 0;
		described ??= { value: settings.describe().find(({ ns }) => ns === "locale")?.value };
		return described.value;
	};
	const home = () => {
		const homePath = ctx.get("dshHomePath");
		if (typeof homePath === "function") return String(Reflect.apply(homePath, void 0, []));
		return process.env.DSH_HOME || join(homedir(), ".dsh");
	};
	let mayHaveMisnamedRow = true;
	const misnamedRow = () => {
		const patch = mayHaveMisnamedRow && ctx.baseUrl ? new URL("cordis.patch.yml", ctx.baseUrl) : void 0;
		const text = patch && existsSync(patch) ? readFileSync(patch, "utf8") : "";
		const ids = [...text.matchAll(/^-\s+id:\s*["']?([^"'#\s]+)/gm)].map(([, id = ""]) => id);
		const id = text.includes("insert:") ? void 0 : ids.find(isMisnamed);
		mayHaveMisnamedRow = id !== void 0;
		return id;
	};
	let registerAgain;
	const register = (settings, row) => {
		registerAgain = void 0;
		try {
			settings.register(SETTINGS_NAMESPACE, z.any().default({}), { base: row.get() });
		} catch {
			registerAgain = () => register(settings, row);
		}
	};
	/** Settings from DSH 0.1.0 apply from the start, and until they have been written to the row. */
	let notYetImported;
	const importOldSettings = async (settings, loaded) => {
		const profileDir = dirname(settings.documentPath);
		const old = notYetImported = readOldSettings(home(), profileDir);
		if (!old) return;
		await loaded;
		await settings.update(SETTINGS_NAMESPACE, old);
		notYetImported = void 0;
		await markOldSettingsImported(profileDir);
	};
	return {
		home,
		isLive: () => offers(service(), "describe"),
		onChange: (listener) => void listeners.add(listener),
		savedApart() {
			const settings = service();
			if (!offers(settings, "register")) return notYetImported;
			const section = settings.document?.[SETTINGS_NAMESPACE];
			if (section === void 0 || isRecord(section)) registerAgain?.();
			return settings.document ? section : settings.get(SETTINGS_NAMESPACE);
		},
		misnamed() {
			const settings = service();
			const sections = offers(settings, "register") ? settings.document : void 0;
			return Object.keys(sections ?? {}).find(isMisnamed) ?? misnamedRow();
		},
		locale() {
			const locale = storedLocale();
			return isRecord(locale) && typeof locale.preference === "string" ? locale.preference : navigator.language;
		},
		offer(row, loaded) {
			ctx.inject(["settings"], (inner) => {
				const settings = inner.settings;
				if (offers(settings, "register")) {
					register(settings, row);
					inner.effect(() => () => void (registerAgain = void 0));
				} else if (offers(settings, "update")) importOldSettings(settings, loaded).catch((error) => events.warn("the settings in settings.yaml could not be moved into the profile", error));
			});
		}
	};
}
// src/host/harness/index.ts
/** Joins the adapters into one view of DSH that is the same on every version. */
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
	const folds = new Folds();
	const planOf = folds.track(planFold);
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
		folds,
		loaded,
		children: offspring,
		commands: commands(ctx, events, loaded),
		project: (projection) => project(ctx, events, projection),
		lacks: (feature, agent) => needs[feature](agent),
		disable(seam) {
			if (broken === void 0) events.warn(`runs are off: this DSH lacks ${seam}`);
			broken = seam;
		},
		isPlanning(root) {
			const { active, asked } = planOf(root);
			return active || asked;
		},
		eachAgent(...stages) {
			const contained = stages.map((stage) => events.contain("agent/created", stage));
			const listener = (agent) => contained.forEach((stage) => void stage(agent));
			ctx.on("agent/created", ({ agent }) => {
				offspring.bindStarted(agent);
				listener(agent);
			});
			loaded().then(() => !missing("agents", "list") && ctx.get("agents")?.list().forEach(listener)).catch((error) => events.warn("open sessions could not be taken over", error));
		},
		guard(reason) {
			ctx.inject(["tools"], ({ tools }) => {
				if (!missing("tools", "guard")) tools.guard(reason);
			});
		}
	};
}
// src/host/store/run-view.ts
/** Chooses what the page is sent of a session's runs. Every change sends it again, so a live run's part is bounded. */
const MAX_LIVE_ROWS = 50;
/** The rows at work come first, then those in trouble, then the queue, and last the latest that are done. */
function rank({ state }) {
	if (state === "done") return 3;
	return state === "queued" ? 2 : isAtWork(state) ? 0 : 1;
}
function liveRows(members) {
	if (members.length <= MAX_LIVE_ROWS) return members;
	return members.toSorted((a, b) => rank(a) - rank(b) || (b.endedAt ?? 0) - (a.endedAt ?? 0)).slice(0, MAX_LIVE_ROWS).toSorted((a, b) => a.order - b.order);
}
/** The unfinished children of earlier runs that nobody has continued. Dismissing a receipt dismisses those before it. */
function leftOverOf({ earlier, members }) {
	const shown = earlier.slice(earlier.findLastIndex(({ run }) => run.dismissed) + 1);
	const last = new Map(shown.flatMap((stored) => stored.members.filter(({ kind }) => kind === "child")).map((row) => [row.name, row]));
	for (const { name } of last.size > 0 ? members : []) last.delete(name);
	return [...last.values()].filter(({ state }) => state !== "done");
}
function viewOfRun(state) {
	const { root, run, members, findings } = state;
	const ended = run?.endedAt !== void 0;
	return {
		root,
		run,
		members: ended ? members : liveRows(members),
		totals: totalsOf(members),
		complete: ended && isComplete(run, members),
		leftOver: leftOverOf(state).slice(-50),
		...ended && findings && { findings }
	};
}
const RECEIPT = {
	en: {
		comma: ", ",
		/** What stands between two sentences. */
		gap: " ",
		aside: (text) => ` (${text})`,
		labelled: (label, text) => `${label}: ${text}`,
		more: (count) => `and ${count} more`,
		run: (atWork, tally) => `${atWork ? "Current run" : "Last run"}: ${tally}.`,
		scriptFailed: (name, error) => `The workflow ${name} failed: ${error}`,
		limitReached: (cause) => `Limit reached: ${cause}.`,
		cost: (amount, limit, models) => `Cost: about ${amount}${limit ? ` of ${limit}` : ""}, main agent included${models && ` (${models})`}.`,
		unpriced: (tokens) => `${tokens} tokens, no price known`,
		tokens: (spent, allowance, { fresh, cached, output }) => `Agents' tokens: ${spent}${allowance ? ` of ${allowance}` : ""} (${fresh} fresh, ${output} output), plus ${cached} cached.`,
		time: (seconds) => `Time: ${seconds} s.`,
		paused: (seconds) => `Paused by the provider's rate limit for another ${seconds} s.`,
		leftOver: (names) => `Unfinished in earlier runs: ${names}.`,
		report: (path) => `Report: ${path}`,
		filesLost: (error) => `Some of this run's files could not be written (see runsDir): ${error}`,
		reportTitle: (number) => `Run ${number}`,
		workflow: (name) => `Workflow ${name}`,
		agents: "Agents"
	},
	zh: {
		comma: "，",
		gap: "",
		aside: (text) => `（${text}）`,
		labelled: (label, text) => `${label}：${text}`,
		more: (count) => `另有 ${count} 个`,
		run: (atWork, tally) => `${atWork ? "本次运行" : "上次运行"}：${tally}。`,
		scriptFailed: (name, error) => `工作流 ${name} 出错：${error}`,
		limitReached: (cause) => `已达上限：${cause}。`,
		cost: (amount, limit, models) => `费用：约 ${amount}${limit ? ` / ${limit}` : ""}，含主 Agent${models && `（${models}）`}。`,
		unpriced: (tokens) => `${tokens} token，价格未知`,
		tokens: (spent, allowance, { fresh, cached, output }) => `各 Agent 的 token：${spent}${allowance ? ` / ${allowance}` : ""}（未缓存输入 ${fresh}，输出 ${output}），另有缓存命中 ${cached}。`,
		time: (seconds) => `用时：${seconds} 秒。`,
		paused: (seconds) => `因模型服务限流暂停，还需等待 ${seconds} 秒。`,
		leftOver: (names) => `此前运行中尚未完成：${names}。`,
		report: (path) => `报告：${path}`,
		filesLost: (error) => `本次运行的部分文件未能写入（请检查 runsDir）：${error}`,
		reportTitle: (number) => `第 ${number} 次运行`,
		workflow: (name) => `工作流 ${name}`,
		agents: "各 Agent"
	}
};
// src/host/tree/receipt.ts
/** Words the receipt: what finished, what did not and why, and what it cost. */
/** A receipt names this many members for each cause, and gives this many causes. The report has them all. */
const MAX_NAMES = 5;
const MAX_CAUSES = 10;
/** This avoids `toLocaleString`, whose first call loads 8 MB of locale data into DSH's process. */
const count$1 = (value) => String(value).replaceAll(/\B(?=(\d{3})+$)/g, ",");
function listOf(items, max, language = "en", separator = RECEIPT[language].comma) {
	const more = items.length > max ? [RECEIPT[language].more(items.length - max)] : [];
	return [...items.slice(0, max), ...more].join(separator);
}
const namesOf = (rows, language) => listOf(rows.map(({ name }) => shortName(name)), MAX_NAMES, language);
/** For example `3 done, 1 failed`. */
function tally(rows, language) {
	const { counts } = totalsOf(rows);
	return Object.keys(counts).filter((state) => counts[state] > 0).map((state) => `${counts[state]} ${STATE_LABELS[language][state]}`).join(RECEIPT[language].comma) || "0";
}
/** One line for each outcome and cause, so that a cause that many share is given once. */
function shortfalls(rows, language) {
	const say = RECEIPT[language];
	const short = rows.filter(({ state }) => state !== "done" && !isAtWork(state));
	const lines = [...Map.groupBy(short, ({ state, cause }) => STATE_LABELS[language][state] + (cause ? say.aside(describeCause(cause, language)) : ""))].map(([what, group]) => `- ${say.labelled(what, namesOf(group, language))}`);
	return lines.length > MAX_CAUSES ? [...lines.slice(0, MAX_CAUSES), `- ${say.more(lines.length - MAX_CAUSES)}`] : lines;
}
function moneySentence({ cost, maxRunCost }, language) {
	if (cost === void 0) return "";
	const say = RECEIPT[language];
	const models = cost.models.map(({ model, tokens, amount }) => say.labelled(model, amount === void 0 ? say.unpriced(count$1(charged(tokens) + tokens.cached)) : formatMoney({
		...cost,
		amount
	})));
	return say.cost(formatMoney(cost), maxRunCost?.amount ? formatMoney(maxRunCost) : void 0, models.join(say.comma));
}
/** The cost and the time, and then where the report is. */
function costLines(run, rows, language, now) {
	const say = RECEIPT[language];
	const { tokens } = totalsOf(rows);
	const counts = {
		fresh: count$1(tokens.fresh),
		cached: count$1(tokens.cached),
		output: count$1(tokens.output)
	};
	const sentences = [
		moneySentence(run, language),
		say.tokens(count$1(charged(tokens)), run.maxRunTokens > 0 ? count$1(run.maxRunTokens) : void 0, counts),
		say.time((((run.endedAt ?? now) - run.startedAt) / 1e3).toFixed(1)),
		run.pausedUntil === void 0 ? "" : say.paused(Math.max(0, Math.ceil((run.pausedUntil - now) / 1e3)))
	];
	const files = run.folderError ? say.filesLost(run.folderError) : run.folder && say.report(join(run.folder, "report.md"));
	return [sentences.filter(Boolean).join(say.gap), ...files ? [files] : []];
}
/** `leftOver` are the unfinished children of earlier runs. */
function receiptOf(run, rows, language, now, leftOver = []) {
	const say = RECEIPT[language];
	const last = run.workflows?.at(-1);
	const limits = (run.limits ?? []).filter(({ code }) => !rows.some(({ cause }) => cause?.code === code));
	return [
		...last?.state === "failed" ? [say.scriptFailed(last.name, last.error ?? "")] : [],
		say.run(run.endedAt === void 0, tally(rows, language)),
		...shortfalls(rows, language),
		...limits.map((cause) => say.limitReached(describeCause(cause, language))),
		...leftOver.length > 0 ? [say.leftOver(namesOf(leftOver, language))] : [],
		...costLines(run, rows, language, now)
	];
}
/** Returns the receipt for the members below `reader`, which counts as told from now on. */
function takeReceipt(reader) {
	const { run, atWork } = reader.tree;
	reader.pay("receipt");
	if (run === void 0) return [];
	const rows = [...run.members].filter((member) => member.isBelow(reader)).map(({ row }) => row);
	const now = Date.now();
	return receiptOf(atWork ? run.row : {
		...run.row,
		endedAt: run.row.endedAt ?? now
	}, rows, "en", now);
}
// src/host/commands/status.ts
/** What both `status` commands put below the mode: the run as the log has it, and what is off on this host. */
function statusLines({ host, trees }, root) {
	trees.of(root)?.journal.flush();
	const state = host.stored.run(root);
	const { root: owner, run, members } = state;
	return [...run && owner === root.id ? receiptOf(run, members, host.language(), Date.now(), leftOverOf(state)) : [host.say().noRun], ...FEATURES.map((feature) => host.whyOff(feature, root))];
}
// src/host/commands/level.ts
/** The `/ultracode` command. */
const MAX_ECHO_CHARS = 1e5;
/** The handler only answers. The level changes when DSH logs its success, and the fold reads that. */
function addLevelCommand(plugin) {
	const { host, ultra, levelOf } = plugin;
	const tool = host.config().workflowToolName;
	const statusLine = (agent, level) => level !== "off" && ultra.hidesWorkflow(agent) ? host.say().levelSuspended(level, tool) : host.say().levelStatus(level, tool, findTool(agent, tool) !== void 0);
	const whyNotArm = (agent) => {
		if (ultra.hidesWorkflow(agent)) return host.say().armingUnderUltra(tool);
		return host.whyOff("banner", agent) ?? (findTool(agent, tool) ? void 0 : host.say().noWorkflowTool(tool));
	};
	const answer = (agent, args) => {
		const say = host.say();
		const { level } = levelOf(agent).view;
		const request = parseLevelArguments(args, level);
		if (request.kind === "unknown") return refusal(say.levelUnknown(clip(request.word, 80)), say.levelUsage);
		const ignored = request.ignored && say.wordsIgnored(clip(request.ignored, MAX_ECHO_CHARS));
		if (request.kind === "status") return success(statusLine(agent, level), ...statusLines(plugin, agent), ignored);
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
// src/host/tree/stop.ts
/** The one way to end members and to stop a run. */
/** Ends members at once, and returns how many were at work. Their requests close during this call. */
function endMembers(members, ending) {
	const atWork = [...members].filter((member) => member.atWork);
	for (const member of atWork) member.end(ending);
	for (const member of atWork) {
		member.abortSending();
		if (member.agent) cancelChild(member.agent);
	}
	return atWork.length;
}
/**
* Ends every member, and keeps the root from making a request until a person writes. Returns how many were at work.
* The root's turn is cancelled, unless DSH is `ending` it already.
*/
function stopRun(tree, cause, rootTurn = "cancel") {
	tree.markStopped(tree.busy.size > 0);
	const count = endMembers(tree.busy, {
		state: "stopped",
		cause
	});
	if (count > 0) tree.root.owe("roster");
	if (rootTurn === "ending") return count;
	tree.root.agent.cancel({ kind: "user" }, { keepInbox: true });
	holdRootIdle(tree);
	return count;
}
/** Resolves when DSH has released every member, when a person has written, or after `barrierDrainMs`. */
async function released(tree) {
	const { promise, resolve } = Promise.withResolvers();
	const timer = setTimeout(resolve, tree.config.barrierDrainMs);
	const check = () => {
		if (tree.busy.size === 0 || tree.phase === "open") resolve();
	};
	tree.listeners.add(check);
	check();
	await promise;
	tree.listeners.delete(check);
	clearTimeout(timer);
}
/** Once the root of a stopped run is idle, it stays so while the notices of the ended members arrive. */
function holdRootIdle(tree) {
	const { agent } = tree.root;
	if (tree.phase !== "stopping" || agent.status !== "idle") return;
	tree.markStopped(false);
	holdAsleep(agent, released(tree), () => tree.phase !== "open").catch(() => {});
}
/** Resolves when a stopped tree no longer needs its gates. */
async function drained(tree) {
	await released(tree);
	const giveUp = new AbortController();
	await Promise.race([tree.root.agent.whenIdle(), setTimeout$1(tree.config.barrierDrainMs, void 0, { signal: giveUp.signal })]);
	giveUp.abort();
}
// src/host/commands/run.ts
/** Stops the run and says so. It returns nothing if nothing was at work. */
function stopAll(tree) {
	if (tree === void 0 || tree.busy.size === 0 && tree.root.agent.status === "idle") return void 0;
	return tree.host.say().stopped(stopRun(tree, { code: "person" }));
}
function stopOne(host, tree, target) {
	const matches = [...tree?.busy ?? []].filter(({ atWork, id, name }) => atWork && [
		id,
		name,
		shortName(name)
	].map(plain).includes(plain(target)));
	const [member] = matches;
	if (!member) return refusal(host.say().memberUnknown(clip(target, 80)));
	if (matches.length > 1) return refusal(host.say().memberAmbiguous(clip(target, 80)));
	endMembers(matches, {
		state: "stopped",
		cause: { code: "person" }
	});
	return success(host.say().memberStopped(shortName(member.name)));
}
function addRunCommand({ host, trees }) {
	const answer = (root, args) => {
		const tree = trees.of(root);
		const [, action = "", target = ""] = /^(\S*)\s*(.*)$/su.exec(args.trim()) ?? [];
		if (plain(action) === "stop") return target ? stopOne(host, tree, target) : success(stopAll(tree) ?? host.say().nothingToStop);
		if (plain(action) !== "dismiss" || target) return refusal(host.say().runUsage);
		if (tree?.atWork) return refusal(host.say().stillAtWork);
		tree?.run?.update({ dismissed: true });
		return success(host.say().dismissed);
	};
	addRootCommand(host, {
		name: RUN_COMMAND,
		hint: "stop [agent] | dismiss",
		describe: () => host.say().runCommand,
		handler: ({ agent, rawInput }) => answer(agent, rawInput)
	});
}
// src/host/commands/ultra.ts
/** The `/ultra` command. */
/** A control word counts only as the whole argument: `stop the memory leak` is a goal. */
function controlWordOf(args) {
	return [
		"",
		"status",
		"stop",
		"off"
	].find((word) => word === plain(args));
}
function addUltraCommand(plugin) {
	const { host, trees, ultra } = plugin;
	const handler = ({ agent, rawInput, attachments }) => {
		const say = host.say();
		const word = controlWordOf(rawInput);
		if (word !== void 0 && attachments.length > 0) return refusal(say.goalMissing);
		switch (word) {
			case "":
			case "status": {
				const status = [
					say.ultraStatus(ultra.isOn(agent)),
					ultra.clash(agent),
					word ? "" : say.ultraUsage
				];
				return success(status.filter(Boolean).join(" "), ...statusLines(plugin, agent));
			}
			case "stop": return success(stopAll(trees.of(agent)) ?? say.nothingToStop);
			case "off": {
				const stopped = ultra.isOn(agent) && stopAll(trees.of(agent));
				ultra.turnOff(agent);
				return success(stopped ? `${say.ultraOff} ${stopped}` : say.ultraOff);
			}
			case void 0: {
				const goal = rawInput.trim();
				const why = ultra.turnOn(agent, goal);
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
// src/host/config.ts
/** Turns the saved settings into the configuration that the host runs on, with every default resolved. */
function resolveConfig(saved, { row, locale = "en", home = "", misnamed } = {}) {
	const { settings, given, problems } = readSettings(row, saved);
	const language = resolveLanguage(settings.language, locale);
	const runsDir = settings.runsDir || "ultracode";
	return {
		...settings,
		problems: misnamed === void 0 ? problems : [{
			kind: "name",
			name: misnamed
		}, ...problems],
		language,
		maxRunCost: settings.maxRunCost ?? DEFAULT_RUN_COST[language],
		runsDir: /^~($|[/\\])/.test(runsDir) ? join(homedir(), runsDir.slice(1)) : resolve(home, runsDir),
		maxWaitMsIsSet: given.has("maxWaitMs")
	};
}
/** Gives the configuration as it stands, as one object for as long as it holds. Each new problem goes to the console. */
function followConfig(harness, row) {
	const { settings } = harness;
	let last;
	const current = () => {
		const around = {
			row: row.get(),
			locale: settings.locale(),
			home: settings.home(),
			misnamed: settings.misnamed()
		};
		const saved = settings.savedApart();
		const inputs = [saved, ...Object.values(around)];
		if (!last?.inputs.every((input, at) => input === inputs[at])) return (last = {
			inputs,
			config: resolveConfig(saved, around)
		}).config;
		return last.config;
	};
	let reported;
	const report = () => {
		const { problems, language } = current();
		const text = describeSettingProblems(problems, language);
		if (text && text !== reported) console.error(`${PLUGIN}: ${text}`);
		reported = text;
	};
	const loaded = harness.loaded();
	settings.offer(row, loaded);
	settings.onChange(report);
	loaded.then(report).catch((error) => harness.warn("the settings could not be read", error));
	return current;
}
// src/host/commands/chat-command.ts
/**
* Runs a plain message that starts with one of our commands as that command, at no request. The headless profile
* has no commands, and the composer sends `/Ultra` as chat.
*/
/** The roots for which DSH is opening a turn only because of a message that we have taken out again. */
const woken = /* @__PURE__ */ new WeakSet();
/** The arguments of a line that starts with `/name`, in any letter case or width. Chinese may follow with no space. */
function argumentsOf(line, name) {
	const text = line.trimStart();
	const rest = text.slice(name.length + 1);
	if (plain(text.slice(0, name.length + 1)) !== `/${name}`) return void 0;
	return /^($|\s|\p{Script=Han})/u.test(rest) ? rest.trim() : void 0;
}
function runChatCommand({ host, ultra }, agent, message) {
	if (message.source.kind !== "user" || !isTopLevel(agent)) return;
	const { commands } = host.harness;
	for (const name of host.config().slashCommand ? [LEVEL_COMMAND, ULTRA_COMMAND] : [LEVEL_COMMAND]) {
		const args = commands.isTaken(name) ? void 0 : argumentsOf(textOf(message.content), name);
		if (args === void 0) continue;
		if (name === "ultra" && controlWordOf(args) === void 0 && !ultra.turnOn(agent, args)) {
			const content = [...message.content.filter(({ type }) => type !== "text"), textBlock(args)];
			editInbox(agent, (inbox) => inbox.replace(message.id, {
				...message,
				content
			}));
		} else if (commands.exist()) {
			editInbox(agent, (inbox) => inbox.remove(message.id));
			if (agent.status === "idle") woken.add(agent);
			commands.run(agent, `/${name} ${args}`);
		}
	}
}
/** Forgets that a command woke the agent, which is idle again. */
function forgetCommandWake(agent) {
	woken.delete(agent);
}
/**
* DSH opens a turn even for a message that is gone, and would fill it with context of its own. If this step is
* that turn's, the messages that it claimed go back to the inbox, and the result is true.
*/
function skipCommandTurn(agent, claimed) {
	const asked = claimed.some((message) => message.source.kind === "user" || isGoalRound(message));
	if (!woken.delete(agent) || asked) return false;
	putBack(agent, claimed, "next-step");
	return true;
}
// src/host/harness/records.ts
/** Carries the plugin's records in the root's log. */
const TAG = "records";
/** Names the format of the JSON. Format 2 only adds to format 1, so one fold reads both. */
const SECTION = "run-records-2";
const READABLE = /* @__PURE__ */ new Set(["run-records-1", SECTION]);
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
	const text = source && "sections" in source && source.sections.find(({ name }) => READABLE.has(name))?.text;
	if (!text) return [];
	try {
		return [JSON.parse(text)].flat();
	} catch {
		return [];
	}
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
// src/host/level/fold.ts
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
/** Runs the one fold twice: as the browser's projection, and in memory, which needs no projection registry. */
function trackLevel(harness) {
	harness.project({
		...levelFold,
		key: LEVEL_KEY,
		stateVersion: 2,
		view: ({ view }) => view
	});
	return harness.folds.track(levelFold);
}
// src/host/level/banner.ts
/** Adds the banner that tells the model about the level to a step of the root. */
const opens = (message) => message.source.kind !== "tool" && tagOf(message) === void 0;
/** Puts the due banner right after the message that opens a step. Only the log records that it was given. */
function withBanner(host, levelOf, { agent, messages: claimed }, step) {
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
		text: bannerText(banner, tool, host.harness.children.workflowWidth()),
		summary: "level" in banner ? host.say().bannerRow(banner.level) : host.say().disarmRow
	});
	return {
		...step,
		messages: messages.toSpliced(index + 1, 0, message)
	};
}
// src/host/access/run-code.ts
/** Finds the names by which a `run_code` program could get past the tools. */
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
// src/host/access/policy.ts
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
// src/host/harness/sandbox.ts
/** Sets and inspects an agent's file sandbox. */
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
// src/host/harness/context-room.ts
/** Measures how much more an agent's model can be given in one step. */
/** DSH counts four characters as a token, which is too few tokens for Chinese and for code. */
const BYTES_PER_TOKEN = 3;
/** The window that is assumed for a model that states none. */
const SMALL_WINDOW = 64e3;
/** DSH moves a tool result of about 50,000 characters to a file, and keeps only its ends. */
const BELOW_SPILL_BYTES = 45e3;
/** When the context is nearly full, DSH cuts the middle out of a tool result above 8,192 characters. */
const BELOW_PRUNING_BYTES = 7500;
/**
* The bytes that a message or a tool result may have. It is half of what is left of the context window, because
* the model needs the other half to read more and to answer, and always below the size at which DSH would cut it.
*/
function roomFor({ ctx, session }, carrier) {
	const meter = ctx.get("tokenMeter");
	const used = offers(meter, "measure") ? meter.measure(session).totalTokens : 0;
	const window = session.requestContext()?.contextWindow ?? SMALL_WINDOW;
	const reply = session.requestHeader()?.config.maxTokens ?? 0;
	const full = Math.min(.8 * window, window - Math.min(reply, window / 4));
	const room = Math.max(0, Math.floor((full - used) / 2 * BYTES_PER_TOKEN));
	if (carrier === "message") return room;
	const pressureAt = Math.min(.8 * window, window - reply - 65536);
	const underPressure = used + Math.min(room, BELOW_SPILL_BYTES) / BYTES_PER_TOKEN >= pressureAt;
	return Math.min(room, underPressure ? BELOW_PRUNING_BYTES : BELOW_SPILL_BYTES);
}
// src/host/store/fit.ts
/** Shortens results to the room that a model has for them. All sizes are in bytes of UTF-8. */
/** The room that is kept for the mark and the path after a shortened result. */
const MARK_BYTES = 300;
/** The room that is kept for the count of what was left out of a list or an object. */
const COUNT_BYTES = 60;
const sizeOf = (text) => Buffer.byteLength(text);
const sizeOfJson = (value) => sizeOf(JSON.stringify(value) ?? "null");
/** Shares `room` out. What needs less than an equal share gets all that it needs, and leaves the rest to the others. */
function shares(sizes, room) {
	let left = Math.max(0, room);
	let cap = 1e400;
	for (const [index, size] of sizes.toSorted((a, b) => a - b).entries()) {
		const equal = Math.floor(left / (sizes.length - index));
		if (size > equal) cap = equal;
		if (size > equal) break;
		left -= size;
	}
	return sizes.map((size) => Math.min(size, cap));
}
function mark(what, path) {
	return `[Shortened: ${what}. ${path ? `Read the whole of it in ${path}` : "The file with the whole of it is lost, so say that you saw only a part."}${path ? " " : ""}]`;
}
/** Returns the text as `show` renders it, or else its opening, a mark that says so, and the path of the whole. */
function fitText({ text, path }, room, show = (shown) => shown) {
	if (sizeOf(show(text)) <= Math.max(room, MARK_BYTES)) return show(text);
	const space = Math.max(0, room - MARK_BYTES);
	let opening = head(text, space);
	for (let size; opening !== "" && (size = sizeOf(show(opening))) > space;) opening = head(opening, Math.floor(opening.length * space / size));
	return `${show(opening)}\n${mark(`these are the first ${opening.length} of ${text.length} characters`, path())}`;
}
/** Keeps the leading items that fit whole. If not even the first does, that one is shortened in its turn. */
function shortenList(items, room) {
	let left = room - COUNT_BYTES;
	const count = items.findIndex((item) => (left -= sizeOfJson(item) + 1) < 0);
	const kept = count === 0 && typeof items[0] === "object" && room > 240 ? [shorten(items[0], room - COUNT_BYTES)] : items.slice(0, count);
	const missing = items.length - kept.length;
	return missing > 0 ? [...kept, `[${missing} of these ${items.length} items left out]`] : kept;
}
/** Every key stays for as long as it can, so that no item ever appears under another's heading. */
function shortenObject(value, room) {
	const all = Object.entries(value);
	let left = room - COUNT_BYTES;
	const count = all.findIndex(([key, item]) => (left -= sizeOfJson(key) + 2 + Math.min(sizeOfJson(item), COUNT_BYTES)) < 0);
	const entries = count < 0 ? all : all.slice(0, count);
	const extra = shares(entries.map(([, item]) => Math.max(0, sizeOfJson(item) - COUNT_BYTES)), left);
	const kept = entries.map(([key, item], index) => [key, shorten(item, COUNT_BYTES + (extra[index] ?? 0))]);
	const missing = count < 0 ? [] : [["…", `[${all.length - count} of these ${all.length} keys left out]`]];
	return Object.fromEntries([...kept, ...missing]);
}
function shorten(value, room) {
	if (sizeOfJson(value) <= room) return value;
	if (Array.isArray(value)) return shortenList(value, room);
	if (isRecord(value)) return shortenObject(value, room);
	return typeof value === "string" ? `[a text of ${value.length} characters left out]` : value;
}
/** Returns a JSON value as text. What does not fit is left out by whole items, and counted where it stood. */
function fitValue(value, path, room) {
	if (typeof value === "string") return fitText({
		text: value,
		path
	}, room, JSON.stringify);
	if (sizeOfJson(value) <= Math.max(room, MARK_BYTES)) return JSON.stringify(value) ?? "null";
	return `${JSON.stringify(shorten(value, Math.max(room - MARK_BYTES, COUNT_BYTES)))}\n${mark("whole items are left out, and counted where they stood", path())}`;
}
/**
* Lists results under a heading. They are quoted, so that nothing in one can pass for a line of ours.
* If there are too many even to name, the list ends with a count and with `report`, which links to them all.
*/
function quoteResults(heading, results, room, report) {
	if (results.length === 0) return [];
	const sizes = results.map(({ text }) => sizeOfJson(text));
	let left = room - sizeOf(heading) - MARK_BYTES;
	const listed = results.filter(({ name }, index) => {
		const least = sizeOf(name) + 5 + Math.min(sizes[index] ?? 0, MARK_BYTES);
		return least <= left && (left -= least) >= 0;
	});
	const extra = shares(listed.map(({ text }) => Math.max(0, sizeOfJson(text) - MARK_BYTES)), left);
	const lines = listed.map((result, index) => {
		const share = MARK_BYTES + (extra[index] ?? 0);
		const body = result.structured ? fitValue(JSON.parse(result.text), result.path, share) : fitText(result, share, JSON.stringify);
		return `- ${result.name}: ${body}`;
	});
	const missing = results.length - listed.length;
	return [
		heading,
		...lines,
		...missing > 0 ? [mark(`${missing} more results are left out of this list`, report)] : []
	];
}
// src/host/store/run-folder.ts
/** The folder that holds the bodies of one run: results, scripts, patches and reports. */
/** DSH's `read` tool cuts a line at 2,000 characters. */
const MAX_LINE_CHARS = 1900;
const MAX_NAME_CHARS$1 = 40;
/** Turns a label that a model chose into a harmless part of a file name. */
function fileNameOf(label) {
	return clip(label, MAX_NAME_CHARS$1).match(/[\p{L}\p{N}_]+/gu)?.join("-") ?? "unnamed";
}
function folderOfRun(runsDir, sessionId, number) {
	return join(runsDir, encodeURIComponent(sessionId).replaceAll(".", "%2E"), String(number));
}
/** Breaks each line that `read` would cut, after a space where there is one. */
function wrap(text) {
	const pieces = new RegExp(`[^]{${MAX_LINE_CHARS / 4},${MAX_LINE_CHARS / 2}}\\s|[^]{1,${MAX_LINE_CHARS / 2}}`, "gu");
	return text.replaceAll("\0", "�").split("\n").flatMap((line) => line.length > MAX_LINE_CHARS ? line.match(pieces) ?? [] : [line]).join("\n");
}
/** Writes are synchronous, because a result has to be on disk before its member counts as done. None of them throws. */
var RunFolder = class {
	path;
	#onError;
	constructor(path, onError) {
		this.path = path;
		this.#onError = onError;
	}
	/** Writes a file whole or not at all. Returns `file`, or undefined if it could not be written. */
	write(file, body) {
		const path = this.pathOf(file);
		try {
			mkdirSync(dirname(path), {
				recursive: true,
				mode: 448
			});
			writeFileSync(`${path}.part`, body, { mode: 384 });
			renameSync(`${path}.part`, path);
			return file;
		} catch (error) {
			this.#onError(messageOf(error));
			return;
		}
	}
	/** Like `write`, but it numbers the name rather than replace a file. */
	add(file, body) {
		const { ext } = parse$1(file);
		let free = file;
		for (let copy = 2; existsSync(this.pathOf(free)); copy += 1) free = `${file.slice(0, file.length - ext.length)}.${copy}${ext}`;
		return this.write(free, body);
	}
	/** Returns undefined for a file that is gone. The person may delete a run folder at any time. */
	read(file) {
		try {
			return file === void 0 ? void 0 : readFileSync(this.pathOf(file), "utf8");
		} catch {
			return;
		}
	}
	pathOf(file) {
		return join(this.path, file);
	}
	/** The path at which a model can read `file` to its end. A text with long lines gets a wrapped copy for that. */
	readablePath(file) {
		const text = this.read(file);
		if (file === void 0 || text === void 0) return void 0;
		const wrapped = wrap(text);
		const readable = wrapped === text ? file : this.write(`${file}.wrapped.txt`, wrapped);
		return readable && this.pathOf(readable);
	}
};
// src/host/tree/member-files.ts
/** Writes a member's texts to the run folder, and reads them back for delivery. */
const LOST = "[Its file has been deleted. Only the agent's own session has this text now.]";
function isStructured(text) {
	try {
		return /^[[{]/.test(text) && JSON.parse(text) !== null;
	} catch {
		return false;
	}
}
/** Writes a member's text to a new file of its run. Returns undefined if that fails. */
function saveText({ run, row }, text, folder) {
	const isJson = row.kind === "workflow" && isStructured(text);
	return run.folder.add(`${folder}/${row.order}-${fileNameOf(shortName(row.name))}.${isJson ? "json" : "md"}`, text);
}
/** Where the member's latest result is. */
function placeOfResult({ run, row: { file } }) {
	return file === void 0 ? void 0 : {
		run: run.row.number,
		file
	};
}
/** The result at a place. `known` is its text, if that is at hand. */
function storedResult(tree, at, known) {
	const folder = tree.runNumbered(at?.run)?.folder;
	const text = known ?? folder?.read(at?.file) ?? LOST;
	return {
		text,
		structured: at?.file.endsWith(".json") && isStructured(text),
		path: () => folder?.readablePath(at?.file)
	};
}
// src/host/harness/failures.ts
/** Describes a failure of the provider in one line that holds no credential. */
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
// src/host/tree/outcomes.ts
/** Decides a member's outcome from how its turn ended, and puts it into words. */
function endingOfAbort(member, reason) {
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
		state: member.spec.resultTo === "inbox" ? "interrupted" : "stopped",
		cause: { code: "caller" }
	};
}
function endingOfTurn(member, reason) {
	if (reason.kind === "aborted") return endingOfAbort(member, reason.reason);
	if (reason.kind === "error") return {
		state: "failed",
		cause: {
			code: "error",
			detail: describeFailure(reason.error)
		}
	};
	if (member.overSteps) return {
		state: "cut",
		cause: { code: "maxAgentSteps" }
	};
	if (reason.kind === "completed" || reason.kind === "max-tokens") {
		if (member.task?.truncated) return {
			state: "failed",
			cause: { code: "outputLimit" }
		};
		return member.task?.blank ? {
			state: "failed",
			cause: { code: "noAnswer" }
		} : { state: "done" };
	}
	return {
		state: "failed",
		cause: { code: reason.kind === "blocked" ? "blocked" : "noResult" }
	};
}
/** For the model, `/root/auth: failed (HTTP 500: …)`. For a person the name is short. */
function describeMember({ name, state, cause }, language) {
	const { aside, labelled } = RECEIPT[language ?? "en"];
	const why = cause ? aside(describeCause(cause, language ?? "en")) : "";
	return labelled(language ? shortName(name) : name, `${STATE_LABELS[language ?? "en"][state]}${why}`);
}
// src/host/tree/prompt.ts
/** What the models of both modes are told about limits and about the agents of the session. */
const MAX_ROSTER = 100;
const ASK_AGAIN = "Your reply had no text, so you have handed back nothing. Give your answer now, as text.";
const LAST_STEP = "You have reached the step limit for this task, and this is your last step. Call no further tool, except the one for your structured result if you have one. Hand back what you have found, and say that it is incomplete and what is left unchecked.";
/** Why a start or a wake is refused, and what to do instead. */
function refusalText(cause) {
	return `Refused: ${describeCause(cause, "en")}. Do not try again in this turn. Answer from the results that you have, and tell the user what is left undone.`;
}
function limitText(cause) {
	return `Some delegated work was cut or refused: ${describeCause(cause, "en")}. In your answer, tell the user this and what is left undone.`;
}
function rosterLine(member, ultra) {
	const { row, run } = member;
	const path = run.folder.readablePath(row.file);
	return `- ${describeMember({
		...row,
		cause: void 0
	})}${ultra ? "" : `, id ${row.id}`}${path ? `, result in ${path}` : ""}`;
}
/** Returns, once, the results of workflow agents that the root was never given, each with the task that it answers. */
function takeKeptResults(tree, heading, room) {
	const { root, host, journal } = tree;
	journal.flush();
	const kept = host.stored.kept(root.agent).filter((record) => record.root === root.id);
	if (kept.length > 0) journal.add({
		type: "handed",
		root: root.id
	});
	return quoteResults(heading, kept.map(({ name, task, at, text }) => ({
		...storedResult(tree, at, text),
		name: task === void 0 || task === name ? name : `${name}, asked ${JSON.stringify(task)}`
	})), room, tree.run?.reportPath);
}
/** Lists the session's agents, once, for a root whose context may no longer have them. It is empty if none is due. */
function takeRoster(tree, ultra) {
	const { root, named } = tree;
	if (!root.pay("roster")) return "";
	const children = [...named.values()].toReversed();
	const listed = children.map((member, index) => index < MAX_ROSTER ? rosterLine(member, ultra) : "");
	const advice = `Do not redo finished work. Nothing resumes by itself: if the user wants it, ${TOOLS.followup} continues a child by name, with its context.`;
	const heading = "These workflow agents had finished before their workflow was broken off. Do not redo their work:";
	return [
		...children.length > 0 ? ["Your agents, newest first:", listOf(listed, MAX_ROSTER, "en", "\n")] : [],
		...children.length > 0 && ultra ? [advice] : [],
		...root.isOwed("receipt") ? takeReceipt(root) : [],
		...takeKeptResults(tree, heading, roomFor(root.agent, "message"))
	].join("\n");
}
// src/host/tree/guard.ts
/** Holds members to one writer and to their limits on every tool call, those inside `run_code` too. */
const HANDING_BACK = /* @__PURE__ */ new Set([
	"structured_output",
	"report",
	"run_code"
]);
function isReadOnly({ config, host, root }, { mode }) {
	return mode === "ultra" && config.singleWriter || host.harness.isPlanning(root.agent);
}
/** The guard is what refuses a write. The sandbox is a second wall, and it stays if the plugin is removed. */
function confineMember({ agent, spec, tree }) {
	if (agent && spec.mode === "ultra" && tree.config.singleWriter) confine(agent);
}
/** Returns a refusal if nothing may be started or woken now, and notes the limit so that the root hears of it. */
function refuseIfSpent({ current }, kind) {
	const cause = kind === "workflow" ? current?.allowance.full : current?.allowance.spent;
	if (cause) current?.allowance.hit(cause);
	return cause && refusalText(cause);
}
/** The member below the caller that a native `send_message` call would wake. */
function wokenBy(caller, exec) {
	const member = caller.tree.members.get(wakeTargetOf(exec) ?? "");
	return member?.isBelow(caller) ? member : void 0;
}
function memberRefusal(member, agent, exec) {
	const { name } = exec;
	const { tree, spec } = member;
	const { config } = tree;
	const ultra = spec.mode === "ultra";
	if (!member.atWork) return "This agent has been ended.";
	if (member.overSteps && !HANDING_BACK.has(name)) return "The step limit is reached, so no further tool runs.";
	if (OTHER_DELEGATION.includes(name) || ultra && name === config.workflowToolName && !config.allowWorkflow) return `${name} is not available in this run. ${spec.resultTo === "inbox" ? `Use ${TOOLS.spawn}, or do` : "Do"} the work yourself.`;
	const readOnly = isReadOnly(tree, spec);
	if ((readOnly || ultra) && config.childDenyTools.includes(name)) return `${name} is denied to subagents. Do without it, and say so in your answer.`;
	const argument = (key) => argumentOf(exec, key);
	return readOnly ? writerRefusal({
		name,
		argument,
		isConfinable: () => canConfineShell(agent, name)
	}, config) : void 0;
}
/** Runs a member's tool call, and shows it in the member's row meanwhile. */
async function runMemberTool(member, { name, agent }, run) {
	let restore;
	try {
		if (agent && SHELLS.has(name) && isReadOnly(member.tree, member.spec)) restore = confine(agent);
	} catch (error) {
		const message = `The shell could not be made read-only: ${messageOf(error)}`;
		return {
			isError: true,
			error: { message },
			content: [textBlock(message)]
		};
	}
	member.apply({
		type: "toolStarted",
		name
	});
	try {
		return await run();
	} finally {
		restore?.();
		member.showLife();
		member.apply({
			type: "toolEnded",
			name
		});
	}
}
// src/host/tree/member-state.ts
/** A member's state, and the pure function that changes it. docs/architecture.md has the diagram. */
/** What a member has in one run does not go with it into the next. */
const NEW_IN_RUN = {
	tokens: NO_TOKENS,
	file: void 0,
	earlierFiles: void 0,
	brief: void 0,
	workflow: void 0
};
const newTask = (ticket) => ({
	phase: "queued",
	ticket,
	steps: 0,
	tools: []
});
function reservedState(details, ticket) {
	return {
		session: "absent",
		task: newTask(ticket),
		details,
		result: ""
	};
}
/** The state of a member that the log tells of. The fold has ended every task by then. */
function restoredState(row) {
	const { state, cause, startedAt, endedAt, absent, tool: _, ...details } = row;
	return {
		session: absent ? "absent" : "released",
		task: {
			phase: "ended",
			state,
			cause,
			startedAt,
			endedAt
		},
		details,
		result: ""
	};
}
function rowOf({ session, task, details }) {
	const shown = task.phase === "ended" ? {
		state: task.state,
		cause: task.cause,
		endedAt: task.endedAt
	} : {
		state: task.phase,
		tool: task.tools.at(-1)
	};
	return {
		...details,
		...shown,
		startedAt: task.startedAt,
		...session === "absent" && { absent: true }
	};
}
/** What an event changes in a task that is at work. */
function taskChange(task, event) {
	switch (event.type) {
		case "slotTaken": return task.phase === "running" ? void 0 : {
			phase: "running",
			startedAt: task.startedAt ?? event.at
		};
		case "slotRequested": return task.phase === "waiting" ? { phase: "queued" } : void 0;
		case "slotYielded": return { phase: "waiting" };
		case "stepAdmitted": return {
			opened: true,
			pendingOutcome: void 0,
			steps: event.newTask ? 0 : task.steps
		};
		case "stepStarted": return {
			steps: task.steps + 1,
			blank: false
		};
		case "answered": return { blank: event.blank };
		case "askedAgain": return { askedAgain: true };
		case "requestLeftGate": return { held: false };
		case "replyFinished": return { truncated: event.truncated };
		case "toolStarted": return { tools: [...task.tools, event.name] };
		case "toolEnded": return { tools: task.tools.filter((_, index) => index !== task.tools.lastIndexOf(event.name)) };
		case "turnEnded": return task.opened && { pendingOutcome: event.ending };
		default: return;
	}
}
/** Returns `state` itself for an event that does not apply to it. */
function transition(state, event) {
	const { session, task, details } = state;
	switch (event.type) {
		case "sessionCreated": return {
			...state,
			session: task.phase === "ended" ? "ending" : "live",
			details: {
				...details,
				id: event.id
			}
		};
		case "releaseOverdue": return session === "ending" ? {
			...state,
			session: "stuck"
		} : state;
		case "sessionReleased": {
			const next = session === "absent" ? "absent" : "released";
			return {
				...state,
				session: next,
				result: "",
				deliveredTo: void 0
			};
		}
		case "startUndone": return {
			...state,
			session: "absent",
			task: task.phase === "ended" ? task : {
				phase: "ended",
				state: "failed"
			}
		};
		case "described": return {
			...state,
			details: {
				...details,
				...event.details
			}
		};
		case "tokensUsed": return {
			...state,
			details: {
				...details,
				tokens: addTokens(details.tokens, event.tokens)
			}
		};
		case "taskBegan":
			if (task.phase !== "ended") return state;
			return {
				...state,
				session: session === "ending" || session === "stuck" ? "live" : session,
				task: newTask(event.ticket),
				details: event.newRun ? {
					...details,
					...NEW_IN_RUN
				} : details,
				result: ""
			};
	}
	if (task.phase === "ended") return state;
	switch (event.type) {
		case "taskEnded": return {
			...state,
			session: session === "live" ? "ending" : session,
			task: {
				phase: "ended",
				...event.ending,
				startedAt: task.startedAt,
				endedAt: event.at
			},
			lastOutcome: event.ending.state,
			deliveredTo: event.deliveredTo ?? state.deliveredTo
		};
		case "replied": return {
			...state,
			result: event.text,
			deliveredTo: void 0
		};
		case "requestHeld": return {
			...state,
			metered: true,
			task: {
				...task,
				held: true
			}
		};
		default: {
			const change = taskChange(task, event);
			return change ? {
				...state,
				task: {
					...task,
					...change
				}
			} : state;
		}
	}
}
// src/host/tree/tree-agent.ts
/** What the root and the members of a tree have in common: a place in it, a turn, and what they are owed. */
var TreeAgent = class {
	tree;
	parent;
	depth;
	#debts = /* @__PURE__ */ new Set();
	#turn = "working";
	#heardAt = 0;
	#retries = 0;
	constructor(tree, parent) {
		this.tree = tree;
		this.parent = parent;
		this.depth = parent ? parent.depth + 1 : 0;
	}
	get pending() {
		return this.agent ? pendingOf(this.agent) : [];
	}
	/** When it, or anything below it, last showed a sign of life. */
	get heardAt() {
		return this.#heardAt;
	}
	/** How many times in a row the provider has asked it to slow down. */
	get retries() {
		return this.#retries;
	}
	/** Whether DSH would send a request at this step only for a new message, because no tool result is unread. */
	needsMessage(step) {
		return step === 1 || this.#turn === "answered";
	}
	/** Returns false for a repeat. A cancel is reported both by its signal and by the log. */
	turnIs(phase) {
		if (this.#turn === phase || this.#turn === "aborted" && phase === "answered") return false;
		this.#turn = phase;
		return true;
	}
	owe(debt) {
		this.#debts.add(debt);
	}
	isOwed(debt) {
		return this.#debts.has(debt);
	}
	/** Clears the debt, and returns whether there was one. */
	pay(debt) {
		return this.#debts.delete(debt);
	}
	countRetry() {
		return this.#retries += 1;
	}
	resetRetries() {
		this.#retries = 0;
	}
	showLife(now = Date.now()) {
		this.#heardAt = now;
		this.parent?.showLife(now);
	}
	*ancestors() {
		for (let above = this.parent; above; above = above.parent) yield above;
	}
	isBelow(other) {
		return this.parent !== void 0 && (this.parent === other || this.parent.isBelow(other));
	}
};
/** The session that the person talks to. */
var Root = class extends TreeAgent {
	id;
	name = ROOT_NAME;
	agent;
	atWork = true;
	#inTurn;
	constructor(tree, agent) {
		super(tree);
		this.id = agent.id;
		this.agent = agent;
		this.#inTurn = agent.status !== "idle";
	}
	get inTurn() {
		return this.#inTurn;
	}
	/** The current run lasts for as long as the root's turn, which may start more members. */
	setInTurn(inTurn) {
		this.#inTurn = inTurn;
		if (!inTurn) this.tree.current?.refresh();
	}
};
// src/host/tree/member.ts
function specOf({ name, kind, mode, model }) {
	const isChild = kind === "child";
	return {
		name,
		model,
		resultTo: isChild ? "inbox" : "caller",
		mode: mode ?? (isChild ? "ultra" : "level")
	};
}
/** A parent that resumes gets a slot before all work that has yet to start. */
const RESUMED_PRIORITY = 1;
var Member = class extends TreeAgent {
	spec;
	#state;
	#run;
	#agent;
	#slot;
	#releaseTimer;
	#sending;
	#answeredTo;
	constructor(parent, spec, run, state) {
		super(parent.tree, parent);
		this.spec = spec;
		this.#state = state;
		this.#run = run;
		run.members.add(this);
	}
	/** The run of its present or last task. */
	get run() {
		return this.#run;
	}
	get state() {
		return this.#state;
	}
	get row() {
		return rowOf(this.#state);
	}
	/** Empty until DSH has created the session, or an id has been reserved for it. */
	get id() {
		return this.#state.details.id;
	}
	get name() {
		return this.#state.details.name;
	}
	get agent() {
		return this.#agent;
	}
	/** The task that it is at work on, if any. */
	get task() {
		const { task } = this.#state;
		return task.phase === "ended" ? void 0 : task;
	}
	get atWork() {
		return this.task !== void 0;
	}
	/** DSH has yet to announce its end. */
	get resident() {
		return this.#state.session !== "absent" && this.#state.session !== "released";
	}
	/** Something is still to come from it, if only DSH's notice. */
	get busy() {
		return this.atWork || this.#state.session === "ending";
	}
	/** It has had the last step that `maxAgentSteps` grants. */
	get overSteps() {
		const { maxAgentSteps } = this.tree.config;
		return maxAgentSteps > 0 && (this.task?.steps ?? 0) > maxAgentSteps;
	}
	/** The agent that waits for it: its parent, or else the nearest ancestor that is still at work. */
	get supervisor() {
		return (this.busy ? this.ancestors().find(({ atWork }) => atWork) : this.#answeredTo) ?? this.parent;
	}
	/** The signal of a start or a wake that is still on its way to DSH. */
	get sending() {
		return this.#sending?.signal;
	}
	apply(event) {
		const before = this.#state;
		const { session, task } = this.#state = transition(before, event);
		if (this.#state === before) return;
		if (task.phase !== before.task.phase && (task.phase === "ended" || task.phase === "waiting")) this.#slot?.release();
		if (session !== before.session) this.#watchRelease();
		this.tree.memberChanged(this, before);
	}
	/** Binds the member to the agent that DSH has created or resumed for it. */
	attach(agent) {
		this.#agent = agent;
		this.apply({
			type: "sessionCreated",
			id: agent.id
		});
	}
	detach() {
		this.#agent = void 0;
	}
	beginTask(run, ticket) {
		const newRun = run !== this.#run;
		if (newRun) this.#run.letGo(this);
		this.#run = run;
		run.members.add(this);
		this.apply({
			type: "taskBegan",
			ticket,
			newRun
		});
	}
	/**
	* Gives the present task its one outcome, after its result is on disk.
	* `deliveredTo` is the agent to which the caller gives the result.
	*/
	end(ending, deliveredTo) {
		if (!this.atWork) return;
		this.#answeredTo = this.supervisor;
		const { result, details } = this.#state;
		if (result !== "") {
			const earlierFiles = details.file ? [...details.earlierFiles ?? [], details.file] : details.earlierFiles;
			this.apply({
				type: "described",
				details: {
					file: saveText(this, result, "results"),
					earlierFiles
				}
			});
		}
		this.apply({
			type: "taskEnded",
			ending,
			at: Date.now(),
			deliveredTo: deliveredTo?.id
		});
	}
	/** Takes a slot or gets in line for one, unless it has done so. DSH sets the width of a workflow itself. */
	claimSlot() {
		const { task } = this;
		if (task === void 0 || this.#slot && !this.#slot.released) return this.#slot;
		const start = () => this.apply({
			type: "slotTaken",
			at: Date.now()
		});
		const priority = task.phase === "waiting" ? RESUMED_PRIORITY : -task.ticket;
		if (this.spec.resultTo === "caller") start();
		else this.#slot = this.#run.slots.take(priority, start);
		this.apply({ type: "slotRequested" });
		return this.#slot;
	}
	/** Runs a start or a wake, which `abortSending` can cut short. */
	async send(deliver) {
		const sending = this.#sending = new AbortController();
		try {
			await deliver(sending.signal);
		} finally {
			if (this.#sending === sending) this.#sending = void 0;
		}
	}
	abortSending() {
		this.#sending?.abort();
	}
	dispose() {
		clearTimeout(this.#releaseTimer);
	}
	/** A tool that ignores its signal can keep DSH from releasing a member. Nobody waits for that for ever. */
	#watchRelease() {
		clearTimeout(this.#releaseTimer);
		if (this.#state.session !== "ending") return;
		this.#releaseTimer = setTimeout(() => {
			if (this.tree.busyBelow(this).length > 0) this.#watchRelease();
			else this.apply({ type: "releaseOverdue" });
		}, this.tree.config.barrierDrainMs);
	}
};
/** An agent that waits for others gives up its slot. Otherwise parents could hold every slot and wait for ever. */
function yieldSlot(agent) {
	if (agent instanceof Member) agent.apply({ type: "slotYielded" });
}
// src/host/tree/messages.ts
/** Tells the messages in an agent's inbox apart: news from a member below it, or a task for it. */
/** The member below the reader that a notice or a report comes from. */
function sourceOf(reader, message) {
	const sender = reader.tree.members.get(senderOf(message) ?? "");
	return sender?.isBelow(reader) ? sender : void 0;
}
/** A task asks something of the reader. It comes from a person, or from an agent that is not below the reader. */
function isTask(reader, message) {
	if (message.source.kind === "user") return true;
	return senderOf(message) !== void 0 && !isSettlement(message) && sourceOf(reader, message) === void 0;
}
// src/host/tree/results.ts
/**
* Gets each child's result or report to the agent that waits for it: once, under its true outcome, and at a size
* that fits. While it waits in an inbox it is only a pointer to its file, because DSH sends the whole inbox to an
* open page at every change. It gets its text back in the step in which the model reads it.
*/
/** A text up to this long costs the page little, so it waits in the inbox as it is. */
const MAX_INLINE_CHARS = 1e3;
const titleOf = (row, hasBody) => `Agent ${describeMember(row)}.\n${hasBody ? "Its closing message:\n" : ""}`;
/** Gives `message` a title and a body. A long body that has a file is replaced by a pointer to it. */
function compose(member, message, title, text, file) {
	const { run, tree, row } = member;
	const points = file !== void 0 && text.length > MAX_INLINE_CHARS;
	const content = [title, points ? `It is in the file ${run.folder.pathOf(file)}` : text].filter(Boolean).map(textBlock);
	const composed = points ? withBodyAt({
		...message,
		content
	}, {
		run: run.row.number,
		file
	}) : {
		...message,
		content
	};
	tree.unread.set(composed.id, {
		row,
		text
	});
	return composed;
}
/** The message that says how a member's task ended. It has the result, unless `reader` has been given that before. */
function endMessage(member, id, repeated) {
	const { row, state, tree } = member;
	const text = repeated ? "" : state.result;
	return compose(member, settlementOf(row.id, describeMember(row, tree.host.language()), id), titleOf(row, text !== ""), text, row.file);
}
/**
* Ends a task whose result DSH would deliver late, to an agent that has ended, or not at all.
* The result goes into the inbox of the agent that waits for the member, and wakes nobody.
*/
function deliverResult(member, ending) {
	const { supervisor } = member;
	if (!member.atWork || member.spec.resultTo !== "inbox" || !supervisor.agent) return member.end(ending);
	member.end(ending, supervisor);
	editInbox(supervisor.agent, (inbox) => inbox.append("next-step", endMessage(member, void 0, false)));
}
/** Puts our own account in the place of DSH's notice, which may be wrong and names neither the member nor a cause. */
function replaceEndNotice(member, reader, notice) {
	const message = endMessage(member, notice.id, member.state.deliveredTo === reader.id);
	editInbox(reader, (inbox) => inbox.replace(notice.id, message));
}
/** Moves a long message, which a member has sent before its end, to a file. Returns the message's text. */
function storeReport(member, reader, report) {
	const text = textOf(report.content.slice(1));
	if (text.length <= MAX_INLINE_CHARS) return text;
	const message = compose(member, report, textOf(report.content.slice(0, 1)), text, saveText(member, text, "reports"));
	editInbox(reader, (inbox) => inbox.replace(report.id, message));
	return text;
}
/** Gives the results among a step's messages their texts, each whole or shortened so that all fit together. */
function fillInResults(reader, agent, messages) {
	const { tree } = reader;
	const results = /* @__PURE__ */ new Map();
	for (const message of messages.filter((candidate) => sourceOf(reader, candidate))) {
		const at = placeOfBody(message);
		const text = tree.unread.get(message.id)?.text ?? (at ? void 0 : textOf(message.content.slice(1)));
		results.set(message, storedResult(tree, at, text));
	}
	if (results.size === 0) return [...messages];
	const others = messages.map((message) => textOf(results.has(message) ? message.content.slice(0, 1) : message.content));
	const room = shares(messages.map((message) => sizeOf(results.get(message)?.text ?? "")), roomFor(agent, "message") - sizeOf(others.join("")));
	return messages.map((message, index) => {
		const result = results.get(message);
		if (result === void 0) return message;
		const row = isSettlement(message) ? tree.unread.get(message.id)?.row : void 0;
		const title = row && !reader.isOwed("receipt") ? titleOf({
			...row,
			cause: void 0
		}, result.text !== "") : others[index];
		return {
			...message,
			content: [textBlock(`${title}${fitText(result, room[index] ?? 0)}`)]
		};
	});
}
// src/host/tree/lifecycle.ts
/** Turns what DSH does to the agents of a tree into changes of their state. */
/** These arguments of `/goal` show a goal or end it, and ask for no work. */
const GOAL_CONTROLS = /* @__PURE__ */ new Set([
	"",
	"pause",
	"clear"
]);
/** The outcome of a task none of whose turns came to an end. */
const UNFINISHED = {
	state: "interrupted",
	cause: { code: "caller" }
};
function rootTurnBroke(root, cause) {
	root.owe("droppedMessages");
	if (root.tree.unsettled) stopRun(root.tree, cause, "ending");
}
/** DSH's notice goes to the parent, so a result whose parent has ended has to be taken further up. */
function endTask(member, ending) {
	if (member.supervisor === member.parent) member.end(ending);
	else deliverResult(member, ending);
}
function turnAborted(self, reason) {
	if (!self.turnIs("aborted")) return;
	if (self instanceof Member) self.apply({
		type: "turnEnded",
		ending: endingOfAbort(self, reason)
	});
	else rootTurnBroke(self, { code: cancellerOf(reason) === "disposed" ? "unload" : "person" });
}
function eventLogged(self, event) {
	const { tree } = self;
	const member = self instanceof Member ? self : void 0;
	switch (event.type) {
		case "turn/start":
			if (!member) tree.root.setInTurn(true);
			self.turnIs("working");
			return;
		case "step/start":
			self.turnIs("working");
			return member?.apply({ type: "stepStarted" });
		case "assistant/message": {
			const { content } = event.data.message;
			const final = content.every(({ type }) => type !== "tool-call");
			if (final) self.turnIs("answered");
			if (!member?.atWork) return;
			const text = textOf(content);
			const blank = text.trim() === "";
			if (!blank) member.apply({
				type: "replied",
				text
			});
			if (final) member.apply({
				type: "answered",
				blank
			});
			if (member.state.metered) return;
			tree.host.harness.disable("llm/stream");
			return queueMicrotask(() => stopRun(tree, {
				code: "error",
				detail: "this DSH lacks llm/stream"
			}));
		}
		case "turn/end": {
			const { reason } = event.data;
			if (member) member.apply({
				type: "turnEnded",
				ending: endingOfTurn(member, reason)
			});
			else if (reason.kind === "aborted") turnAborted(self, reason.reason);
			else if (reason.kind === "error") rootTurnBroke(self, { code: "rootError" });
			if (!member) tree.root.setInTurn(false);
			return;
		}
		case "user/message":
			tree.unread.delete(event.data.id);
			return;
		case "compaction/summary": return self.owe("roster");
		case "command/run":
			if (event.data.name === "goal" && !GOAL_CONTROLS.has(plain(event.data.args ?? ""))) tree.personWrote();
			return;
	}
}
function messageReceived(self, agent, message) {
	const { tree } = self;
	const fromPerson = isFromPerson(agent, message);
	if (fromPerson || tree.phase !== "open") unqueue(agent, (queued) => sourceOf(self, queued) !== void 0);
	if (fromPerson && self === tree.root) tree.personWrote();
	const sender = sourceOf(self, message);
	if (sender && !isSettlement(message)) return tree.notify({
		kind: "report",
		member: sender,
		body: storeReport(sender, agent, message)
	});
	if (sender) {
		endTask(sender, sender.task?.pendingOutcome ?? UNFINISHED);
		replaceEndNotice(sender, agent, message);
	}
	const asked = fromPerson || senderOf(message) !== void 0;
	if (self instanceof Member && (asked || self.spec.resultTo === "inbox") && isTask(self, message)) {
		if (!self.sending?.aborted) tree.beginTask(self, fromPerson ? "person" : "agent");
		if (self.task?.phase === "queued") self.claimSlot();
	}
	tree.notify();
}
async function wentIdle(self, agent) {
	if (!(self instanceof Member)) {
		self.tree.root.setInTurn(false);
		return holdRootIdle(self.tree);
	}
	await Promise.resolve();
	if (self.agent !== agent || agent.status !== "idle") return;
	if (self.pending.length > 0) {
		if (self.pending.some((message) => isTask(self, message)) && self.task?.pendingOutcome?.state === "done") self.apply({
			type: "turnEnded",
			ending: UNFINISHED
		});
		self.owe("droppedMessages");
		cancelChild(agent);
	}
	if (self.tree.run?.members.values().some((other) => (other.resident || other.atWork) && other.isBelow(self))) deliverResult(self, self.task?.pendingOutcome ?? UNFINISHED);
}
/** DSH has let go of the member, and any notice is in its parent's inbox. */
function memberReleased(member, ending) {
	member.detach();
	member.end(ending);
	member.apply({ type: "sessionReleased" });
}
function endAnnounced(member, stopReason) {
	const pending = member.task?.pendingOutcome ?? UNFINISHED;
	const ending = pending.state === "done" && stopReason === "error" ? {
		state: "failed",
		cause: { code: "noResult" }
	} : pending;
	endTask(member, ending);
	memberReleased(member, ending);
}
// src/host/budget/slots.ts
/** A semaphore whose waiters go by priority, and then in the order in which they came. */
var Slots = class {
	#queue;
	/** How many permits are held. */
	held = 0;
	constructor(size) {
		this.#queue = new PQueue({ concurrency: size });
	}
	/** Shrinking takes no permit away. */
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
	limited(pauseMs, permit) {
		if (!this.paused) {
			this.#pauses += 1;
			this.#pause = Promise.withResolvers();
		}
		this.#successes = 0;
		this.#width = Math.max(1, Math.min(this.#width, this.#gate.held - (permit?.held ? 1 : 0)));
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
// src/host/tree/requests.ts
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
function finished(run, self, reason, permit, isStep) {
	const member = self instanceof Member && isStep ? self : void 0;
	if (reason.kind === "aborted") return;
	if (reason.kind !== "error") {
		member?.apply({
			type: "replyFinished",
			truncated: reason.kind === "max-tokens"
		});
		self.resetRetries();
		return run.throttle.succeeded();
	}
	const kind = kindOf(reason.failure);
	if (kind === "pause") run.throttle.limited(pauseFor(reason.failure.providerRetryAfterMs, self.retries), permit);
	if (kind === "halt" && member) run.allowance.halt();
}
/** Throws if the member may not send the request. */
function admit({ allowance: { spent } }, member, signal) {
	if (spent) endMembers([member], {
		state: "cut",
		cause: spent
	});
	signal?.throwIfAborted();
	if (!member.atWork) throw new Error("the run has ended this agent");
}
/**
* The gate is here and not before the step, because by now the task is in the member's log. A member that is
* stopped or killed while it waits therefore still has its task when it is continued.
*/
async function* gateRequest(self, { signal, system, tools, messages, purpose }, send) {
	if (purpose === "session-title") return yield* send();
	const member = self instanceof Member ? self : void 0;
	const run = member?.run ?? self.tree.current;
	let permit;
	let usage;
	try {
		if (run && member) {
			member.apply({ type: "requestHeld" });
			admit(run, member, signal);
			await member.claimSlot()?.wait(signal);
			admit(run, member, signal);
			run.allowance.expect(() => JSON.stringify([
				system,
				tools,
				messages
			]).length / CHARS_PER_TOKEN);
			permit = run.throttle.enter(-(member.task?.ticket ?? 0));
			await permit.wait(signal);
			admit(run, member, signal);
			member.apply({ type: "requestLeftGate" });
			member.showLife();
		} else if (run?.throttle.narrowed) {
			permit = run.throttle.enter(0);
			const { promise, resolve } = Promise.withResolvers();
			await watching(signal, resolve, Promise.race([promise, run.throttle.unpaused]));
			signal?.throwIfAborted();
		}
		for await (const chunk of send()) {
			if (chunk.type === "usage") usage = chunk.usage;
			if (chunk.type !== "finish") member?.showLife();
			else if (run) finished(run, self, chunk.reason, permit, purpose === void 0);
			yield chunk;
		}
	} finally {
		member?.apply({ type: "requestLeftGate" });
		if (member && usage) {
			run?.allowance.charge(tokensOf(usage));
			member.apply({
				type: "tokensUsed",
				tokens: tokensOf(usage)
			});
		}
		permit?.release();
		mendAbortReason(signal);
	}
}
/**
* DSH's own retry gives up on a long Retry-After, so we decide whether a rate-limited request is sent again.
* The result is undefined for a failure that is left to DSH. The pause itself is served at the gate.
*/
function isRetried(self, failure) {
	if (!(self instanceof Member || self.tree.current) || kindOf(failure) !== "pause") return void 0;
	if (self.countRetry() <= 10) return true;
	self.resetRetries();
	return false;
}
// src/host/tree/steps.ts
/** Decides whether the root or a member may take a step, and what it has to be told in it. */
/** After a stop, what the root has claimed goes back to its inbox, for the turn that a person starts. */
function keepForLater({ agent, messages }) {
	const kept = messages.filter((message) => !isGoalRound(message) && tagOf(message) === void 0);
	const queued = kept.at(-1)?.source.kind === "user" ? kept.splice(-1) : [];
	putBack(agent, kept, "next-step");
	putBack(agent, queued, "next-turn");
}
/** DSH runs a member's queued tasks back to back and announces one end, so the task before ends here. */
function endPreviousTask(member, step) {
	const ending = step > 1 && member.needsMessage(step) ? endingOfTurn(member, { kind: "completed" }) : member.task?.pendingOutcome;
	if (ending === void 0 || member.tree.busyBelow(member).length > 0) return;
	deliverResult(member, ending);
	member.tree.beginTask(member);
}
/** The gate before every step. It refuses a member that has ended, and a root that has been stopped. */
function admitStep(self, step) {
	if (self instanceof Member) {
		if (!self.atWork) return false;
		const newTask = step.messages.some((message) => isTask(self, message));
		if (newTask) endPreviousTask(self, step.step);
		self.apply({
			type: "stepAdmitted",
			newTask
		});
		return true;
	}
	if (self.tree.phase !== "open") keepForLater(step);
	return self.tree.phase === "open";
}
/** Returns, once, the messages that a cancel or a restart took out of the inbox before the model read them. */
function takeDroppedMessages(self, agent, claimed) {
	if (!self.pay("droppedMessages")) return [];
	const present = new Set([...claimed, ...self.pending].map(firstIdOf));
	const wanted = (message) => sourceOf(self, message) !== void 0 || self instanceof Member && isTask(self, message);
	return self.tree.host.stored.unread(agent).filter((message) => !present.has(firstIdOf(message)) && wanted(message));
}
/** Returns the notes that are due: for a member its last step, and for the root the roster and any limit. */
function takeNotes(self, agent, ultra) {
	const { host, config, current } = self.tree;
	const { rows } = host.say();
	if (self instanceof Member) return config.maxAgentSteps > 0 && self.task?.steps === config.maxAgentSteps ? [noteMessage(agent, {
		tag: "last-step",
		text: LAST_STEP,
		summary: rows.lastStep
	})] : [];
	const roster = takeRoster(self.tree, ultra);
	const limits = (current?.allowance.takeUntold() ?? []).map((cause) => ({
		tag: "limit",
		text: limitText(cause),
		summary: `${rows.limit}: ${describeCause(cause, host.language())}`
	}));
	return (roster ? [{
		tag: "roster",
		text: roster,
		summary: rows.roster
	}, ...limits] : limits).map((note) => noteMessage(agent, note));
}
/** A member whose turn is about to end with a blank reply, or with reasoning alone, is asked once more. */
function askAgainIfBlank(self) {
	if (!(self instanceof Member) || !self.agent || self.pending.length > 0 || self.overSteps) return;
	if (!self.task?.blank || self.task.askedAgain || self.task.truncated) return;
	self.apply({ type: "askedAgain" });
	self.agent.steer(noteMessage(self.agent, {
		tag: "ask-again",
		text: ASK_AGAIN,
		summary: self.tree.host.say().rows.noAnswer
	}));
}
// src/host/ultra/prompt.ts
/** Every child is sent the goal and the latest message, so longer ones are shortened for them. */
const MAX_SHARED_CHARS = 2e4;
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
const ULTRA_ENDED = "Ultra mode is off: spawn_agent, followup_task and wait_agent are gone.";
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
// src/host/ultra/event-mirror.ts
const MAX_BODY_CHARS = 2e3;
var EventMirror = class {
	#capacity;
	#events = [];
	/** These outlast the events, which are dropped when the mirror is full. */
	#latest = /* @__PURE__ */ new WeakMap();
	#revision = 0;
	constructor(capacity) {
		this.#capacity = capacity;
	}
	get revision() {
		return this.#revision;
	}
	/** Returns the event's revision. */
	add(event) {
		const { member, kind, body = "" } = event;
		const revision = this.#revision += 1;
		this.#events.push({
			...event,
			revision,
			status: member.row.state,
			at: kind === "end" && body ? placeOfResult(member) : void 0,
			body: clip(body, MAX_BODY_CHARS)
		});
		if (this.#events.length > this.#capacity) this.#events.shift();
		this.#latest.set(member, {
			...this.#latest.get(member),
			[kind]: revision
		});
		return revision;
	}
	/** The revision of the member's latest event of this kind, or 0. */
	latest(kind, member) {
		return this.#latest.get(member)?.[kind] ?? 0;
	}
	/** `truncated` says that some events after `cursor` have been dropped. */
	after(cursor) {
		const dropped = this.#revision - this.#events.length;
		return {
			events: this.#events.slice(Math.max(0, cursor - dropped)),
			truncated: cursor < dropped
		};
	}
};
// src/host/ultra/session.ts
/** What Ultra keeps in memory for one tree: who has its tools, the latest events, and how far each agent has read. */
var UltraSession = class {
	mirror;
	/** The root's latest prompt, which its children share. */
	assembly;
	/** What the root was last told of its role. It is undefined for a brief from before the plugin was loaded. */
	brief;
	/** The person's latest words to the root. */
	request = "";
	#tree;
	/** For each agent that has the tools, the function that takes them away. */
	#equipped = /* @__PURE__ */ new Map();
	#readers = /* @__PURE__ */ new WeakMap();
	#toolset;
	constructor(tree) {
		this.#tree = tree;
		this.brief = tree.host.stored.run(tree.root.agent).briefed ? void 0 : "";
		this.mirror = new EventMirror(tree.config.eventHistory);
		tree.listeners.add((event) => {
			if (event?.member.spec.resultTo !== "inbox") return;
			const revision = this.mirror.add(event);
			if (event.kind === "start") this.#readers.set(event.member, {
				cursor: revision,
				seen: revision
			});
		});
	}
	/** Ultra is on exactly while the root has its tools. The log says whether it should have them. */
	get isOn() {
		return this.hasTools(this.#tree.root);
	}
	hasTools({ agent }) {
		return agent !== void 0 && this.#equipped.has(agent);
	}
	/** Gives the root its tools, and keeps `toolset` for the children. `standIns` are for the root alone. */
	equipRoot(toolset, standIns) {
		const { agent } = this.#tree.root;
		this.#equipped.set(agent, equip(agent, {
			...toolset,
			tools: [...toolset.tools, ...standIns]
		}));
		this.#toolset = toolset;
	}
	equipChild(agent) {
		if (this.#toolset && this.isOn && !this.#equipped.has(agent)) this.#equipped.set(agent, equip(agent, this.#toolset));
	}
	forget(agent) {
		this.#equipped.delete(agent);
	}
	unequipAll() {
		for (const unequip of this.#equipped.values()) unequip();
		this.#equipped.clear();
		this.assembly = void 0;
	}
	readerOf(agent) {
		const reader = this.#readers.get(agent) ?? {
			cursor: 0,
			seen: 0
		};
		this.#readers.set(agent, reader);
		return reader;
	}
	/** How much of `maxBarrierSteps` the agent has spent on the present allowance. */
	stallsOf(agent) {
		const { stalls } = this.readerOf(agent);
		return stalls?.renewal === this.#tree.renewals ? stalls.count : 0;
	}
};
const sessions = /* @__PURE__ */ new WeakMap();
function ultraOf(tree) {
	const session = sessions.get(tree) ?? new UltraSession(tree);
	sessions.set(tree, session);
	return session;
}
// src/host/ultra/wait-summary.ts
/** What an agent is told when its wait ends. */
const MAX_LISTED = 50;
function stallLine(self) {
	const { tree } = self;
	return `Silent: ${listOf(tree.busyBelow(self).filter(({ task }) => task?.phase === "running" && !task.held).map(({ name }) => name), MAX_LISTED) || "all of them"}. That is stall ${ultraOf(tree).stallsOf(self)} of ${tree.config.maxBarrierSteps}; after the last, they are ended.`;
}
/** Returns what has happened since `cursor`, or since the agent was last told. It counts as told from now on. */
function takeWaitSummary(self, reason, listed, cursor) {
	const session = ultraOf(self.tree);
	const reader = session.readerOf(self);
	const { revision } = session.mirror;
	const { events, truncated } = session.mirror.after(cursor ?? reader.cursor);
	reader.cursor = reader.seen = revision;
	const unseen = events.filter(({ member, body, deliveredTo }) => body && member.isBelow(self) && member.parent !== self && deliveredTo !== self.id).map(({ member, kind, status, body, at }) => ({
		name: `${member.name} (${kind === "end" ? status : kind})`,
		...storedResult(self.tree, at, at ? void 0 : body)
	}));
	const room = () => Math.min(unseen.length * 2700, self.agent ? roomFor(self.agent, "tool") / 2 : 0);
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
			reason === "stalled" ? stallLine(self) : "",
			listOf(agents, MAX_LISTED, "en", "; "),
			...takeReceipt(self),
			...unseen.length > 0 ? quoteResults("Results that reach you only here:", unseen, room(), self.tree.run?.reportPath) : [],
			truncated ? TRUNCATED : ""
		].filter(Boolean)
	};
}
// src/host/ultra/watch.ts
/** The one way in which an agent waits for its children, for `wait_agent` and the barrier alike. */
/** The members that the caller waits for by default, busy or not. */
function supervised(caller) {
	const { tree } = caller;
	return [.../* @__PURE__ */ new Set([...tree.run?.members ?? [], ...tree.busy])].filter((member) => member.spec.resultTo === "inbox" && member.supervisor === caller);
}
function hasOpenWork(caller) {
	return caller.tree.busy.values().some((member) => member.spec.resultTo === "inbox" && member.isBelow(caller));
}
/** A queued message can only be read in a new turn. The children go on, and that turn inherits them. */
function isOnlyQueued(caller) {
	return !caller.agent?.inbox.nextStep.some((message) => isTask(caller, message));
}
/** Why the wait is over, if it is. Time is not considered here. */
function reasonToWake(caller, { targets, until, after }) {
	const { tree } = caller;
	const watched = targets ?? supervised(caller);
	const isNew = (kind, member) => ultraOf(tree).mirror.latest(kind, member) > after;
	const ended = watched.filter((member) => isNew("end", member));
	const open = watched.filter((member) => member.busy);
	const failed = tree.run?.allowance.spent?.code !== "provider" && ended.some((member) => member.state.lastOutcome === "failed");
	if (open.length === 0) return failed ? "failed" : ended.length > 0 ? "all_done" : "nothing_to_wait_for";
	if (caller.pending.some((message) => isTask(caller, message))) return "message";
	if (open.some((member) => !member.atWork && tree.busyBelow(member).length === 0)) return void 0;
	if (failed) return "failed";
	if (until === "all") return void 0;
	if (ended.length > 0) return "one_done";
	return watched.some((member) => isNew("report", member)) ? "report" : void 0;
}
/** When the silence below the caller becomes a stall. */
function stallsAt(caller) {
	const { tree } = caller;
	const heardAt = (tree.busyBelow(caller).some(({ task }) => task?.held || task?.phase === "queued") ? tree.root : caller).heardAt;
	return Math.max(heardAt, ultraOf(tree).readerOf(caller).stalls?.at ?? 0, tree.run?.throttle.pausedUntil ?? 0) + tree.config.maxWaitMs;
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
	caller.tree.listeners.add(changed);
	try {
		tick();
		return await watching(signal, () => resolve(void 0), promise);
	} finally {
		clearTimeout(timer);
		caller.tree.listeners.delete(changed);
	}
}
/** Waits at no request and with no slot. A cancel ends the wait with no reason. */
async function watch(caller, what, signal) {
	const { tree } = caller;
	const atOnce = reasonToWake(caller, what);
	if (atOnce) return atOnce;
	yieldSlot(caller);
	const deadline = Date.now() + (what.timeoutMs ?? 1e400);
	const check = () => {
		const now = Date.now();
		return reasonToWake(caller, what) ?? (now >= stallsAt(caller) ? "stalled" : now >= deadline ? "timeout" : void 0);
	};
	const reason = await first(caller, check, () => Math.min(stallsAt(caller), deadline), signal);
	if (reason !== "stalled") return reason;
	const count = ultraOf(tree).stallsOf(caller) + 1;
	ultraOf(tree).readerOf(caller).stalls = {
		count,
		renewal: tree.renewals,
		at: Date.now()
	};
	if (count <= tree.config.maxBarrierSteps) return "stalled";
	endMembers(tree.busyBelow(caller), {
		state: "cut",
		cause: { code: "maxBarrierSteps" }
	});
	const released = () => tree.busyBelow(caller).length === 0 ? "drained" : void 0;
	return first(caller, released, () => Date.now() + tree.config.barrierDrainMs, signal);
}
// src/host/ultra/barrier.ts
/** Keeps an agent from finishing before its children, and keeps their notices from costing it a request each. */
const everyone = (self) => ({
	until: "all",
	after: ultraOf(self.tree).readerOf(self).seen
});
/** `prompted` says that the step has a message of its own to answer. */
function takeNote(self, agent, reason, prompted) {
	const open = hasOpenWork(self);
	const { lines } = takeWaitSummary(self, reason, supervised(self).filter((member) => member.atWork));
	const next = open ? [STILL_OPEN] : prompted || reason === "drained" ? [] : [ANSWER_NOW];
	const { rows } = self.tree.host.say();
	return noteMessage(agent, {
		tag: "barrier",
		text: [...next, ...lines].join("\n"),
		summary: open ? rows.open : rows.receipt
	});
}
/** Parks an agent that has answered while its children are at work. The note then gives it one more step. */
async function holdTurn(self, signal) {
	const { agent } = self;
	if (!agent || !hasOpenWork(self) || !self.atWork || self instanceof Member && self.overSteps) return void 0;
	const reason = await watch(self, everyone(self), signal);
	if (!reason || signal.aborted) return void 0;
	if (!(reason === "message" && isOnlyQueued(self)) && (self.isOwed("receipt") || hasOpenWork(self))) agent.inject(takeNote(self, agent, reason, false));
	return reason;
}
/** Whether a step that holds nothing but news of the agent's members is not worth a request yet. */
function canWait(self, news, step) {
	if (!self.needsMessage(step)) return false;
	if (!hasOpenWork(self)) return !self.isOwed("receipt") && news.every(isSettlement);
	return step > 1 || reasonToWake(self, everyone(self)) === void 0;
}
/**
* DSH skips `agent/turn-stopping` when a notice is waiting, so the barrier stands before the step as well.
* It returns undefined if the turn is to end without this step.
*/
async function holdStep(self, { agent, messages, step, signal }) {
	const news = messages.filter((message) => sourceOf(self, message) !== void 0);
	let late = [];
	if (news.length > 0 && news.length === messages.length && canWait(self, news, step)) {
		putBack(agent, news, "next-step");
		const reason = step > 1 ? await holdTurn(self, signal) : void 0;
		if (reason === void 0 || reason === "message") return void 0;
		late = takeNextStep(agent).filter(({ id }) => !news.some((claimed) => claimed.id === id));
	}
	const session = ultraOf(self.tree);
	const { revision } = session.mirror;
	const finished = !hasOpenWork(self) && news.length > 0;
	return { takeNews(entering) {
		const reader = session.readerOf(self);
		reader.seen = Math.max(reader.seen, revision);
		if (!finished || !self.isOwed("receipt") || entering.length + late.length === 0) return late;
		const prompted = messages.some((message) => isTask(self, message));
		return [...late, takeNote(self, agent, "all_done", prompted)];
	} };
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
// src/host/store/records.ts
/** The stored format. docs/architecture.md describes it, and test/fixtures holds logs that must keep folding. */
/** The tags of the notes that state and withdraw the root's role in an Ultra tree. */
const BRIEF_TAGS = {
	stated: "brief",
	withdrawn: "brief-withdrawn"
};
const isMemberRow = (row) => isRecord(row) && isRecord(row.tokens) && typeof row.name === "string";
function isRunRecord(value) {
	if (!isRecord(value)) return false;
	if (value.type === "run") return isRecord(value.run) && Array.isArray(value.members) && value.members.every(isMemberRow);
	if (value.type === "findings") return isRecord(value.findings);
	return value.type === "mode" || value.type === "result" || value.type === "handed";
}
/** The records that an event carries, less any that is damaged or of a type that this version does not know. */
function recordsOf(event) {
	return readRecords(event).filter(isRunRecord);
}
// src/host/ultra/brief.ts
/** Keeps the system text and the tools the same across a tree, and tells the root its role in a message. */
function shareAssembly(self, assembly) {
	const session = ultraOf(self.tree);
	if (!session.hasTools(self)) return assembly;
	if (self === self.tree.root) return session.assembly = assembly;
	return session.assembly ? sharePrefix(assembly, session.assembly) : assembly;
}
/** Returns the note that states or withdraws the root's role, if one is due. It also keeps the person's words. */
function takeBrief(self, entering) {
	const { root, config, host } = self.tree;
	if (self !== root) return [];
	const session = ultraOf(self.tree);
	const words = entering.findLast((message) => isFromPerson(root.agent, message));
	if (words) session.request = clip(textOf(words.content), MAX_SHARED_CHARS);
	const brief = session.isOn ? rootBrief(config) : "";
	if (brief === session.brief && !(session.isOn && root.isOwed("roster"))) return [];
	session.brief = brief;
	const { rows } = host.say();
	const note = brief ? {
		tag: BRIEF_TAGS.stated,
		text: brief,
		summary: rows.brief
	} : {
		tag: BRIEF_TAGS.withdrawn,
		text: ULTRA_ENDED,
		summary: rows.ultraOff
	};
	return [noteMessage(root.agent, note)];
}
// src/host/ultra/guard.ts
/** What an Ultra tree may not call. Hiding a tool does not stop a model that remembers it, so calls are refused too. */
/** The ways to delegate that an Ultra tree neither sees nor may call. */
function hiddenTools({ allowWorkflow, workflowToolName }) {
	return allowWorkflow ? OTHER_DELEGATION : [...OTHER_DELEGATION, workflowToolName];
}
/** Returns a refusal if the caller may neither start nor wake anyone. */
function refuseIfClosed(caller) {
	const { tree } = caller;
	const drained = ultraOf(tree).stallsOf(caller) > tree.config.maxBarrierSteps;
	return refuseIfSpent(tree, "child") ?? (drained ? refusalText({ code: "maxBarrierSteps" }) : void 0);
}
function ultraRefusal(caller, { name }) {
	return ultraOf(caller.tree).hasTools(caller) && hiddenTools(caller.tree.host.config()).includes(name) ? `${name} is not available in Ultra mode. Use ${TOOLS.spawn}.` : void 0;
}
/** Holds DSH's own `send_message` to the limits of `followup_task`. */
function wakeRefusal(caller, exec) {
	const woken = wokenBy(caller, exec);
	if (woken?.state.session === "stuck") return `DSH is still ending ${woken.name}. Give the task to another agent.`;
	return woken && refuseIfClosed(caller);
}
// src/host/hooks.ts
/** Subscribes once to each event of DSH's, and lists the stages that hear it in the order in which they run. */
/** A step with no message ends the turn, and costs no request. */
const NO_STEP = {
	kind: "enter",
	messages: []
};
/** The stages of one step of an agent in a tree: the gate, the barrier, DSH, the results, and the notes. */
async function treeStep(self, step, dsh) {
	const { agent } = step;
	if (!admitStep(self, step)) return { kind: "reject" };
	const barrier = await holdStep(self, step);
	if (barrier === void 0) return NO_STEP;
	const decision = await dsh();
	if (decision.kind === "reject" || step.signal.aborted) return decision;
	const entering = decision.messages.filter((message) => !isCarrier(message));
	const news = barrier.takeNews(entering);
	if (entering.length + news.length === 0 && self.needsMessage(step.step)) return {
		...decision,
		messages: []
	};
	if (self instanceof Member && self.overSteps) return { kind: "reject" };
	const brief = takeBrief(self, entering);
	const notes = takeNotes(self, agent, ultraOf(self.tree).isOn);
	const dropped = takeDroppedMessages(self, agent, [
		...step.messages,
		...entering,
		...news
	]);
	return {
		...decision,
		messages: fillInResults(self, agent, [
			...dropped,
			...entering,
			...brief,
			...news,
			...notes
		])
	};
}
function subscribe(plugin) {
	const { host, trees, ultra, workflows, levelOf } = plugin;
	const { harness } = host;
	/** Runs a stage for an agent only if it belongs to a tree. */
	const inTree = (id, stage) => {
		const self = trees.find(id);
		return self && stage(self);
	};
	harness.eachAgent((agent) => trees.restore(agent), (agent) => workflows.adopt(agent), (agent) => ultra.prepare(agent));
	harness.on("agent/disposed", ({ agent }) => harness.children.forget(agent), ({ agent }) => inTree(agent.id, ({ tree }) => ultraOf(tree).forget(agent)), ({ agent }) => trees.forget(agent));
	harness.on("subagent/end", () => harness.children.admitWaiting(), ({ id, stopReason }) => inTree(id, (self) => self instanceof Member && endAnnounced(self, stopReason)));
	harness.on("session/event", (session, event) => harness.folds.observe(session, event), ({ id }, event) => inTree(id, (self) => eventLogged(self, event)));
	harness.on("agent/inbox/inserted", ({ agent, message }) => currentMessage(agent, message, (current) => runChatCommand(plugin, agent, current)), ({ agent, message }) => inTree(agent.id, (self) => currentMessage(agent, message, (current) => messageReceived(self, agent, current))));
	harness.on("agent/status", ({ agent, status }) => status === "idle" && forgetCommandWake(agent), ({ agent, status }) => status === "idle" && inTree(agent.id, (self) => wentIdle(self, agent)));
	const watched = /* @__PURE__ */ new WeakSet();
	const watchForCancel = (agent, signal) => {
		if (watched.has(signal)) return;
		watched.add(signal);
		const aborted = harness.contain("abort", () => inTree(agent.id, (self) => turnAborted(self, signal.reason)));
		signal.addEventListener("abort", aborted, { once: true });
	};
	harness.intercept("agent/pre-step", async (step, next) => {
		watchForCancel(step.agent, step.signal);
		if (skipCommandTurn(step.agent, step.messages)) return NO_STEP;
		const decision = await (inTree(step.agent.id, (self) => treeStep(self, step, next)) ?? next());
		return withBanner(host, levelOf, step, decision);
	});
	harness.intercept("system-prompt/assemble", async (_, { agent }, next) => {
		const assembly = await next();
		return inTree(agent?.id, (self) => shareAssembly(self, assembly)) ?? assembly;
	});
	harness.on("agent/turn-stopping", ({ agent, signal }) => inTree(agent.id, async (self) => {
		await holdTurn(self, signal);
		if (!signal.aborted) askAgainIfBlank(self);
	}));
	harness.wrapRequests((options, next) => inTree(options.sessionId, (self) => gateRequest(self, options, next)) ?? next());
	harness.intercept("agent/request-error", async ({ agent, failure }, next) => {
		const retried = inTree(agent.id, (self) => isRetried(self, failure));
		return retried === void 0 ? next() : retried ? { kind: "retry" } : void 0;
	});
	harness.guard((exec) => inTree(exec.agent?.id, (self) => ultraRefusal(self, exec)) ?? inTree(exec.agent?.id, (self) => self instanceof Member ? memberRefusal(self, exec.agent, exec) : void 0) ?? workflows.refusal(exec) ?? inTree(exec.agent?.id, (self) => wakeRefusal(self, exec)));
	harness.intercept("tools/execute", (exec, next) => workflows.execute(exec, () => {
		const member = trees.findMember(exec.agent?.id);
		return member ? runMemberTool(member, exec, next) : next();
	}));
	harness.intercept("tools/post-execute", async (exec, result, next) => workflows.addReceipt(exec, result, await next()));
	harness.on("tools/result", ({ agent, name, arguments: output }, { isError }) => {
		if (name !== "structured_output" || isError) return;
		trees.findMember(agent?.id)?.apply({
			type: "replied",
			text: JSON.stringify(output)
		});
	});
	harness.on("workflow/agent-start", (_, { childId, label }) => workflows.label(childId, label));
	harness.onUnload(() => {
		for (const tree of trees.all) ultraOf(tree).unequipAll();
		return trees.unload();
	});
}
// src/host/store/run-fold.ts
const EMPTY = {
	ultra: false,
	goal: "",
	briefed: false,
	root: null,
	run: null,
	members: [],
	earlier: []
};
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
	if (record.type === "findings") return record.root === state.root ? {
		...state,
		findings: record.findings
	} : state;
	if (record.type !== "run") return state;
	const { root, run, members, at: aliveAt = 0 } = record;
	const { ultra, goal, briefed, run: latest } = state;
	const begun = {
		ultra,
		goal,
		briefed,
		root,
		run,
		members: upsert([], members),
		aliveAt
	};
	if (root !== state.root || latest === null) return {
		...begun,
		earlier: []
	};
	if (run.number > latest.number) return {
		...begun,
		earlier: [...state.earlier, {
			run: latest,
			members: state.members
		}]
	};
	if (run.number === latest.number) return {
		...state,
		run,
		members: upsert(state.members, members),
		aliveAt
	};
	const earlier = state.earlier.map((stored) => stored.run.number === run.number ? {
		run,
		members: upsert(stored.members, members)
	} : stored);
	return {
		...state,
		earlier,
		aliveAt
	};
}
/** Nothing survives the process, so whatever the log leaves at work was interrupted. */
function interrupted(stored, aliveAt = 0) {
	const { pausedUntil: _, ...run } = stored.run;
	if (run.endedAt !== void 0) return stored;
	const endedAt = stored.members.reduce((last, row) => Math.max(last, row.endedAt ?? row.startedAt ?? 0), Math.max(run.startedAt, aliveAt));
	const members = stored.members.map((row) => {
		const { tool: _tool, ...rest } = row;
		return isAtWork(row.state) ? {
			...rest,
			state: "interrupted",
			cause: { code: "restart" },
			endedAt
		} : row;
	});
	const workflows = run.workflows?.map((row) => row.state === "running" ? {
		...row,
		state: "interrupted"
	} : row);
	return {
		members,
		run: {
			...run,
			endedAt,
			...workflows && { workflows }
		}
	};
}
function afterRestart(state) {
	const { run, members, earlier, aliveAt } = state;
	if (run === null || [{ run }, ...earlier].every((stored) => stored.run.endedAt !== void 0)) return state;
	return {
		...state,
		...interrupted({
			run,
			members
		}, aliveAt),
		earlier: earlier.map((stored) => interrupted(stored, aliveAt))
	};
}
const runFold = {
	init: () => EMPTY,
	apply(state, event) {
		switch (event.type) {
			case "agent/inbox/spliced": return recordsOf(event).reduce(applyRecord, state);
			case "user/message": {
				const tag = tagOf(event.data);
				if (tag !== BRIEF_TAGS.stated && tag !== BRIEF_TAGS.withdrawn) return state;
				return {
					...state,
					briefed: tag === BRIEF_TAGS.stated && state.ultra
				};
			}
			case "session/end-seed": return afterRestart(state);
			case "turn/end": return event.data.reason.kind === "interrupted" ? afterRestart(state) : state;
			case "subagent/descriptor": return EMPTY;
			default: return state;
		}
	}
};
// src/host/store/unread-fold.ts
/** The messages from a person or an agent that reached the inbox, and never the model. */
const unreadFold = {
	init: () => [],
	apply(unread, event) {
		if (event.type === "subagent/descriptor") return [];
		if (event.type === "user/message") {
			const index = unread.findIndex((message) => firstIdOf(message) === firstIdOf(event.data));
			return index < 0 ? unread : unread.toSpliced(index, 1);
		}
		if (event.type !== "agent/inbox/spliced") return unread;
		const sent = event.data.inserted.filter((message) => message.source.kind === "user" || senderOf(message));
		return sent.length === 0 ? unread : [...new Map([...unread, ...sent].map((last) => [firstIdOf(last), last])).values()];
	}
};
/** The results of workflow agents that have not been handed to their root. */
const keptFold = {
	init: () => [],
	apply: (state, event) => recordsOf(event).reduce((kept, record) => {
		if (record.type === "result") return [...kept, record];
		return record.type === "handed" ? kept.filter(({ root }) => root !== record.root) : kept;
	}, state)
};
// src/host/store/index.ts
function trackStored(harness, config) {
	const view = (state) => {
		const { slashCommand, allowWorkflow } = config();
		const ultra = state.ultra && slashCommand && !harness.commands.isTaken("ultra");
		return {
			ultra,
			hidesWorkflow: ultra && !allowWorkflow,
			...viewOfRun(state)
		};
	};
	harness.project({
		...runFold,
		key: RUN_KEY,
		stateVersion: 3,
		view
	});
	return {
		run: harness.folds.track(runFold),
		unread: harness.folds.track(unreadFold),
		kept: harness.folds.track(keptFold)
	};
}
// src/host/strings.ts
const LEVELS_ZH = {
	off: "关闭",
	high: "高阶",
	ultra: "极致"
};
const STRINGS = {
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
		noRun: "No run yet.",
		rows: {
			brief: "Ultra's role and limits",
			ultraOff: "Ultra is off",
			roster: "The agents of this session",
			receipt: "The run's receipt",
			open: "Agents are still at work",
			lastStep: "Last step before the step limit",
			limit: "Limit reached",
			noAnswer: "Asked again for its answer"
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
		noRun: "还没有运行记录。",
		rows: {
			brief: "Ultra 的角色与限额",
			ultraOff: "Ultra 已关闭",
			roster: "本会话的 Agent 名单",
			receipt: "运行回执",
			open: "仍有 Agent 在工作",
			lastStep: "达到步数上限前的最后一步",
			limit: "已达上限",
			noAnswer: "再次请它给出回答"
		}
	}
};
// src/host/host.ts
/** What every part of the plugin is handed: DSH, what its logs hold, the settings, and the person's language. */
const COMMANDS = {
	banner: LEVEL_COMMAND,
	ultra: ULTRA_COMMAND
};
/** The features that lead to a run, and so are off while a setting is bad. */
const NEED_SETTINGS = /* @__PURE__ */ new Set([
	"banner",
	"runs",
	"ultra"
]);
function createHost(harness, row) {
	const config = followConfig(harness, row);
	const language = () => config().language;
	const say = () => STRINGS[language()];
	return {
		harness,
		stored: trackStored(harness, config),
		config,
		language,
		say,
		whyOff(feature, agent) {
			const { featureOff, features, commandTaken, hostLacks } = say();
			const command = COMMANDS[feature];
			if (command && harness.commands.isTaken(command)) return featureOff(features[feature], commandTaken(command));
			const seam = harness.lacks(feature, agent);
			if (seam) return featureOff(features[feature], hostLacks(seam));
			return NEED_SETTINGS.has(feature) ? describeSettingProblems(config().problems, language()) : void 0;
		}
	};
}
/** One line for each feature that this DSH cannot carry. */
function logWhatIsOff({ harness }) {
	const log = () => {
		for (const feature of FEATURES) {
			const seam = harness.lacks(feature);
			if (seam) harness.warn(STRINGS.en.featureOff(STRINGS.en.features[feature], STRINGS.en.hostLacks(seam)));
		}
	};
	harness.loaded().then(log).catch((error) => harness.warn("probing DSH failed", error));
}
// src/host/store/journal.ts
/** Tokens and the current tool change with every step, so they are written at most this often. */
const PROGRESS_MS = 500;
/** Every write sends the run's view to an open page, so a run with more members than this is written in batches. */
const SMALL_RUN$1 = 20;
const holdsResult = (record) => record.type === "run" && record.members.some(({ state }) => state === "done");
var Journal = class {
	#harness;
	#root;
	#records = [];
	#changed = /* @__PURE__ */ new Map();
	#timer;
	#due = false;
	#closed = false;
	constructor(harness, root) {
		this.#harness = harness;
		this.#root = root;
	}
	add(record) {
		this.#records.push(record);
		if (this.#timer === void 0 || record.type !== "result") this.#soon();
	}
	changed(run, member, when) {
		const members = this.#changed.get(run) ?? /* @__PURE__ */ new Set();
		this.#changed.set(run, member ? members.add(member) : members);
		if (when === "now" && (run.members.size <= SMALL_RUN$1 || run.row.endedAt !== void 0)) this.#soon();
		else if (!this.#closed) this.#timer ??= setTimeout(() => this.flush(), PROGRESS_MS);
	}
	flush() {
		clearTimeout(this.#timer);
		this.#timer = void 0;
		this.#due = false;
		const records = [];
		for (const [run, changed] of this.#changed) {
			const members = [...changed].map(({ row }) => row).filter(({ id }) => id !== "");
			records.push({
				type: "run",
				root: this.#root.id,
				at: Date.now(),
				run: run.row,
				members
			});
		}
		this.#changed.clear();
		records.push(...this.#records.splice(0));
		if (records.length === 0 || this.#closed) return;
		try {
			writeRecords(this.#root, records);
			if (records.some(holdsResult)) persist(this.#root).catch(() => {});
		} catch (error) {
			this.#harness.warn("a run record could not be stored", error);
		}
	}
	close() {
		this.#closed = true;
		this.flush();
	}
	/** The write is put off because a session refuses an append from inside one of its own listeners. */
	#soon() {
		if (this.#due) return;
		this.#due = true;
		queueMicrotask(() => this.flush());
	}
};
// src/host/budget/allowance.ts
var Allowance = class {
	#config;
	#throttle;
	/** The limits that were reached, each with whether the root has been told. */
	#reached = /* @__PURE__ */ new Map();
	#started = {
		child: 0,
		workflow: 0,
		stock: 0
	};
	#halted = false;
	#charged = 0;
	#requests = 0;
	constructor(config, throttle) {
		this.#config = config;
		this.#throttle = throttle;
	}
	/** Why no member may make another request. */
	get spent() {
		if (this.#halted) return { code: "provider" };
		const { maxRunTokens } = this.#config;
		return maxRunTokens > 0 && this.#charged >= maxRunTokens ? { code: "maxRunTokens" } : void 0;
	}
	/** Why no further workflow agent may start. */
	get full() {
		const { maxWorkflowAgents: max } = this.#config;
		return this.spent ?? (max > 0 && this.#started.workflow >= max ? { code: "maxWorkflowAgents" } : void 0);
	}
	/** Waking an earlier child does not count as a start. */
	get childrenStarted() {
		return this.#started.child;
	}
	countStart(kind, change) {
		this.#started[kind] += change;
	}
	/** The provider has refused for good: the key is bad, the balance is empty, or the pause is too long. */
	halt() {
		this.#halted = true;
	}
	hit({ code }) {
		if (!this.#reached.has(code)) this.#reached.set(code, false);
	}
	/** Returns the limits that the root has not heard of, which count as told from now on. */
	takeUntold() {
		const codes = [...this.#reached].flatMap(([code, told]) => told ? [] : [code]);
		for (const code of codes) this.#reached.set(code, true);
		return codes.map((code) => ({ code }));
	}
	charge(tokens) {
		this.#charged += charged(tokens);
		this.#requests += 1;
		this.#narrow(this.#charged / this.#requests);
	}
	/** Until the provider has reported what a request costs, its size is the only guide. */
	expect(size) {
		if (this.#requests === 0 && this.#config.maxRunTokens > 0) this.#narrow(size());
	}
	/** Near the end of the allowance fewer requests go out together, so that they do not overshoot it. */
	#narrow(perRequest) {
		const { maxRunTokens } = this.#config;
		if (maxRunTokens === 0) return;
		this.#throttle.afford(Math.max(1, Math.ceil((maxRunTokens - this.#charged) / Math.max(1, perRequest))));
	}
};
// src/host/store/markdown-text.ts
/** Puts text that a person or a model wrote into Markdown, so that it can make no heading, link, image or HTML. */
function backticksAround(text, atLeast) {
	const longest = text.match(/`+/gu)?.reduce((most, run) => Math.max(most, run.length), 0) ?? 0;
	return "`".repeat(Math.max(atLeast, longest + 1));
}
/** One line of prose. Only what would mean something is escaped, so that the file also reads well unrendered. */
function literal(text) {
	return oneLine(text, 1e400).replaceAll(/[\\`*[\]<~|$]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, "\\$&").replace(/^[#>+=-]|(?<=^\d{1,9})[.)]/u, "\\$&");
}
function codeSpan(text) {
	const line = oneLine(text, 1e400);
	const mark = backticksAround(line, 1);
	return line.includes("`") ? `${mark} ${line} ${mark}` : `${mark}${line}${mark}`;
}
/** Keeps line breaks and tabs. Other control characters could command the terminal that prints the file. */
function codeBlock(text) {
	const lines = text.replaceAll(/\r\n?|[\u2028\u2029]/gu, "\n").replaceAll(/[^\P{Cc}\n\t]/gu, " ");
	const fence = backticksAround(lines, 3);
	return `${fence}text\n${lines}\n${fence}`;
}
// src/host/store/review-strings.ts
/** The severities, and the fixed phrases that the review script gives as a `reason` or a `note`. */
const TERMS = /* @__PURE__ */ new Map([
	["critical", {
		en: "Critical",
		zh: "严重"
	}],
	["high", {
		en: "High",
		zh: "高"
	}],
	["medium", {
		en: "Medium",
		zh: "中"
	}],
	["low", {
		en: "Low",
		zh: "低"
	}],
	["agent failed", {
		en: "its agent failed",
		zh: "负责的 Agent 失败了"
	}],
	["agent cut", {
		en: "a limit ended its agent",
		zh: "负责的 Agent 因达到上限而中止"
	}],
	["agent stopped", {
		en: "its agent was stopped",
		zh: "负责的 Agent 被停止了"
	}],
	["no verdict", {
		en: "its agent gave no verdict",
		zh: "负责的 Agent 没有给出结论"
	}],
	["not settled", {
		en: "its agent could not settle it",
		zh: "负责的 Agent 无法下定论"
	}],
	["allowance spent", {
		en: "too little of the run's allowance was left",
		zh: "本次运行的额度不够"
	}],
	["round limit reached", {
		en: "the last round was reached",
		zh: "已达到轮数上限"
	}],
	["refuted", {
		en: "refuted",
		zh: "已被推翻"
	}],
	["not checked on its own", {
		en: "not checked on its own",
		zh: "未单独核实"
	}]
]);
const REVIEW_STRINGS = {
	en: {
		/** A phrase that a person's own script made up is given as it is. */
		term: (phrase) => TERMS.get(phrase)?.en ?? phrase,
		headings: {
			confirmed: "Confirmed",
			unchecked: "Unchecked",
			refuted: "Refuted"
		},
		summary: ({ confirmed, unchecked, refuted }) => `${confirmed} confirmed, ${unchecked} unchecked, ${refuted} refuted.`,
		uncheckedMeans: "What is unchecked may or may not be a problem. It is not a clean result.",
		noneConfirmed: "No finding was confirmed.",
		title: (severity, place) => place ? `${severity}: ${place}` : severity,
		evidence: "The finder's evidence:",
		checked: (access, link) => {
			const means = (/* @__PURE__ */ new Map([
				["copy", ", which could run code in a private copy"],
				["shell", ", which could run read-only commands"],
				["read", ", which could only read the code"]
			])).get(access ?? "");
			return `Checked by ${link ? `[a second agent](${link})` : "a second agent"}${means ?? ""}.`;
		},
		notChecked: (reason) => `Unchecked: ${reason}.`,
		alsoClaimed: "Also claimed at this place:",
		oneVerdict: "Where a place has several claims, at least one is true, and the check says which.",
		line: (line) => `line ${line}`,
		noted: (text, note) => note ? `${text} (${note})` : text,
		notCovered: "Not covered",
		angle: (text, round) => `Angle not searched to its end${round ? ` in round ${round}` : ""}: ${text}`,
		gap: (text) => `Gap: ${text}`
	},
	zh: {
		term: (phrase) => TERMS.get(phrase)?.zh ?? phrase,
		headings: {
			confirmed: "已确认",
			unchecked: "未核实",
			refuted: "已推翻"
		},
		summary: ({ confirmed, unchecked, refuted }) => `已确认 ${confirmed} 项，未核实 ${unchecked} 项，已推翻 ${refuted} 项。`,
		uncheckedMeans: "未核实的内容可能有问题，也可能没有，不能视为通过。",
		noneConfirmed: "没有得到确认的问题。",
		title: (severity, place) => place ? `${severity}：${place}` : severity,
		evidence: "发现者的证据：",
		checked: (access, link) => {
			const means = (/* @__PURE__ */ new Map([
				["copy", "，它可以在独立副本中运行代码"],
				["shell", "，它可以运行只读命令"],
				["read", "，它只能阅读代码"]
			])).get(access ?? "");
			return `由${link ? `[另一个 Agent](${link})` : "另一个 Agent"} 核查${means ?? ""}。`;
		},
		notChecked: (reason) => `未核实：${reason}。`,
		alsoClaimed: "同一位置的其他说法：",
		oneVerdict: "同一位置有多种说法时，其中至少一种成立，具体是哪一种见核查记录。",
		line: (line) => `第 ${line} 行`,
		noted: (text, note) => note ? `${text}（${note}）` : text,
		notCovered: "未覆盖的部分",
		angle: (text, round) => `${round ? `第 ${round} 轮` : ""}未查完的角度：${text}`,
		gap: (text) => `遗漏：${text}`
	}
};
// src/host/store/review.ts
/** Recognises the return value of a review, and gives its findings as the page shows them. */
/** In the order in which a person wants to read them. */
const VERDICTS = [
	"confirmed",
	"unchecked",
	"refuted"
];
const SEVERITIES = [
	"critical",
	"high",
	"medium",
	"low"
];
const MAX_FINDINGS = 50;
const MAX_CHARS = 1e3;
const textIn = (value) => typeof value === "string" && value !== "" ? value.toWellFormed() : void 0;
const countIn = (value) => typeof value === "number" && Number.isInteger(value) && value > 0 ? value : void 0;
const hasClaim = (item) => isRecord(item) && textIn(item.claim) !== void 0;
function readClaim(item) {
	return {
		claim: textIn(item.claim) ?? "",
		evidence: textIn(item.evidence) ?? "",
		line: countIn(item.line),
		note: textIn(item.note)
	};
}
function readCandidate(item) {
	const { check, otherClaims } = item;
	return {
		...readClaim(item),
		severity: SEVERITIES.find((severity) => severity === item.severity) ?? "medium",
		file: textIn(item.file),
		otherClaims: Array.isArray(otherClaims) ? otherClaims.filter(hasClaim).map(readClaim) : [],
		check: isRecord(check) ? {
			evidence: textIn(check.evidence) ?? "",
			agent: textIn(check.agent),
			access: textIn(check.access)
		} : void 0,
		reason: textIn(item.reason)
	};
}
function readOmission(item) {
	if (!isRecord(item) || textIn(item.claim) !== void 0) return void 0;
	const kind = textIn(item.angle) === void 0 ? "gap" : "angle";
	const text = textIn(item[kind]);
	return text ? {
		kind,
		text,
		round: countIn(item.round),
		reason: textIn(item.reason)
	} : void 0;
}
/**
* The review in a workflow's return value. It goes by shape, so that a person's own copy of the script
* counts too. A value with an item of any other shape is no review, since that item would go unreported.
*/
function readReview(value) {
	if (!isRecord(value)) return void 0;
	const { confirmed, refuted, unchecked } = value;
	if (!Array.isArray(confirmed) || !Array.isArray(refuted) || !Array.isArray(unchecked)) return void 0;
	const isKnown = (item) => hasClaim(item) || readOmission(item) !== void 0;
	if (!confirmed.every(hasClaim) || !refuted.every(hasClaim) || !unchecked.every(isKnown)) return void 0;
	const candidates = (items) => items.filter(hasClaim).map(readCandidate).sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
	return {
		confirmed: candidates(confirmed),
		refuted: candidates(refuted),
		unchecked: candidates(unchecked),
		omissions: unchecked.flatMap((item) => readOmission(item) ?? [])
	};
}
function countsOf(review) {
	const { confirmed, refuted, unchecked, omissions } = review;
	return {
		confirmed: confirmed.length,
		refuted: refuted.length,
		unchecked: unchecked.length + omissions.length
	};
}
function toFinding(verdict, candidate, language) {
	const say = REVIEW_STRINGS[language];
	const { severity, file, line, claim, evidence, otherClaims, check, reason } = candidate;
	const parts = [
		reason && say.notChecked(say.term(reason)),
		check?.evidence || evidence,
		otherClaims.length > 0 && say.alsoClaimed,
		...otherClaims.map((other) => `- ${say.noted(other.claim, other.note && say.term(other.note))}`)
	];
	return {
		verdict,
		severity,
		...file !== void 0 && { file: clip(file, MAX_CHARS) },
		...line !== void 0 && { line },
		claim: clip(claim, MAX_CHARS),
		evidence: clip(parts.filter(Boolean).join("\n"), MAX_CHARS),
		...check?.agent !== void 0 && { checkedBy: clip(check.agent, MAX_CHARS) }
	};
}
/** The counts of all findings, and the first of them: confirmed, then unchecked, then refuted. */
function findingsOf(review, language) {
	const say = REVIEW_STRINGS[language];
	const omitted = review.omissions.map(({ kind, text, round, reason }) => ({
		verdict: "unchecked",
		severity: "medium",
		claim: clip(say[kind](text, round), MAX_CHARS),
		evidence: reason ? clip(say.notChecked(say.term(reason)), MAX_CHARS) : ""
	}));
	const items = VERDICTS.flatMap((verdict) => [...review[verdict].slice(0, MAX_FINDINGS).map((candidate) => toFinding(verdict, candidate, language)), ...verdict === "unchecked" ? omitted : []]);
	return {
		counts: countsOf(review),
		items: items.slice(0, MAX_FINDINGS)
	};
}
// src/host/store/review-report.ts
function otherClaim({ claim, evidence, line, note }, say) {
	const placed = say.noted(literal(claim), line === void 0 ? void 0 : say.line(line));
	const item = `- ${say.noted(placed, note && literal(say.term(note)))}`;
	return evidence ? `${item}\n\n${codeBlock(evidence).replaceAll(/^/gmu, "  ")}` : item;
}
function candidateBlocks(candidate, number, say, fileOf) {
	const { severity, file, line, claim, evidence, otherClaims, check, reason } = candidate;
	const place = file && codeSpan(line === void 0 ? file : `${file}:${line}`);
	const checkFile = check?.agent && fileOf(check.agent);
	return [
		`### ${number}. ${say.title(say.term(severity), place)}`,
		literal(claim),
		evidence && `${say.evidence}\n\n${codeBlock(evidence)}`,
		reason && say.notChecked(literal(say.term(reason))),
		check && say.checked(check.access, checkFile && `<${encodeURI(checkFile)}>`),
		check?.evidence && codeBlock(check.evidence),
		otherClaims.length > 0 && say.alsoClaimed,
		...otherClaims.map((other) => otherClaim(other, say))
	];
}
/** Confirmed findings come first, by severity. The headings are of the second and third level. */
function reviewReport(review, language, fileOf) {
	const say = REVIEW_STRINGS[language];
	const counts = countsOf(review);
	const hasGroups = review.confirmed.some(({ otherClaims }) => otherClaims.length > 0);
	const remarks = {
		confirmed: counts.confirmed === 0 ? say.noneConfirmed : hasGroups && say.oneVerdict,
		unchecked: say.uncheckedMeans,
		refuted: void 0
	};
	const omissions = review.omissions.map(({ kind, text, round, reason }) => `- ${say.noted(say[kind](literal(text), round), reason && literal(say.term(reason)))}`);
	let number = 0;
	const blocks = [say.summary(counts)];
	for (const verdict of VERDICTS) {
		if (counts[verdict] === 0 && verdict !== "confirmed") continue;
		blocks.push(`## ${say.headings[verdict]}`, remarks[verdict]);
		for (const candidate of review[verdict]) blocks.push(...candidateBlocks(candidate, ++number, say, fileOf));
		if (verdict === "unchecked" && omissions.length > 0) blocks.push(`### ${say.notCovered}`, omissions.join("\n"));
	}
	return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
// src/host/tree/report-markdown.ts
const MAX_VALUE_CHARS = 2e4;
const MAX_RESULT_CHARS = 1e3;
const links = (files) => files.flatMap((file) => file ? `[${literal(file)}](${encodeURI(file)})` : []).join(", ");
const quote = (text, max) => text === void 0 ? "" : codeBlock(clip(text, max));
function workflowSection({ rows, language, read, valueOf }, workflow) {
	const { name, file } = workflow;
	const review = readReview(valueOf(workflow));
	if (review) return [reviewReport(review, language, (id) => rows.find((row) => row.id === id)?.file), links([file])];
	return file ? [
		`## ${literal(RECEIPT[language].workflow(name))}`,
		links([file]),
		quote(read(file), MAX_VALUE_CHARS)
	] : [];
}
/** A workflow's return value speaks for its agents, so their results are quoted only if there is none. */
function memberSection({ run, language, read }, row) {
	const { earlierFiles = [], file, patch } = row;
	const spokenFor = run.workflows?.some((workflow) => workflow.number === row.workflow && workflow.file);
	const title = literal(describeMember(row, language));
	const files = links([
		...earlierFiles,
		file,
		patch
	]);
	return spokenFor ? [`- ${title} ${files}`.trimEnd()] : [
		`### ${title}`,
		files,
		quote(read(file), MAX_RESULT_CHARS)
	];
}
function markdownOf(source) {
	const { run, rows, language } = source;
	const say = RECEIPT[language];
	const receipt = receiptOf({
		...run,
		folder: void 0
	}, rows, language, Date.now());
	return `${[
		`# ${say.reportTitle(run.number)}`,
		...receipt.map((line) => line.startsWith("- ") ? `- ${literal(line.slice(2))}` : literal(line)),
		...(run.workflows ?? []).flatMap((workflow) => workflowSection(source, workflow)),
		rows.length > 0 ? `## ${say.agents}` : "",
		...rows.flatMap((row) => memberSection(source, row))
	].filter(Boolean).join("\n\n")}\n`;
}
// src/host/tree/report.ts
/** Keeps `report.md` and `report.json` in the run folder up to date, so that both are whole after a kill. */
/** A report lists every member, so that of a large run is written at most this often. */
const INTERVAL_MS = 500;
const SMALL_RUN = 20;
const STILL_AT_WORK = "it was still at work when this report was written";
function agentOf({ name, state, cause, model, tokens, file, patch }) {
	return {
		name,
		...isAtWork(state) ? {
			outcome: "interrupted",
			cause: STILL_AT_WORK
		} : {
			outcome: state,
			cause: cause && describeCause(cause, "en")
		},
		model: model ?? null,
		tokens,
		file,
		patch
	};
}
var Report = class {
	#run;
	/** The files that the reports quote. They never change, so each is read once while the run is at work. */
	#bodies = /* @__PURE__ */ new Map();
	#timer;
	#due = false;
	constructor(run) {
		this.#run = run;
	}
	changed(when) {
		this.#due = true;
		if (when === "now" && this.#run.members.size <= SMALL_RUN) setImmediate(() => this.flush());
		else this.#timer ??= setTimeout(() => this.flush(), INTERVAL_MS).unref();
	}
	flush() {
		clearTimeout(this.#timer);
		this.#timer = void 0;
		if (!this.#due) return;
		this.#due = false;
		const { row, rows, folder, config } = this.#run;
		const read = (file) => {
			if (!this.#bodies.has(file)) this.#bodies.set(file, folder.read(file));
			return this.#bodies.get(file);
		};
		const valueOf = ({ file }) => parse(read(file));
		const json = {
			version: 1,
			complete: row.endedAt !== void 0 && isComplete(row, rows),
			cost: {
				amount: 0,
				currency: config.maxRunCost.currency,
				...row.cost
			},
			tokens: row.cost?.models.reduce((sum, { tokens }) => addTokens(sum, tokens), NO_TOKENS) ?? totalsOf(rows).tokens,
			agents: rows.map(agentOf),
			workflows: (row.workflows ?? []).map((workflow) => ({
				name: workflow.name,
				value: valueOf(workflow),
				error: workflow.error
			}))
		};
		folder.write("report.json", `${JSON.stringify(json, null, 2)}\n`);
		folder.write(REPORT_FILE, markdownOf({
			run: row,
			rows,
			read,
			valueOf,
			language: config.language
		}));
		if (row.endedAt !== void 0) this.#bodies.clear();
	}
};
/** A file that the person has edited or removed gives null. */
function parse(text = "null") {
	try {
		return JSON.parse(text);
	} catch {
		return null;
	}
}
// src/host/tree/run.ts
/** The work that is done on one allowance. A run keeps the settings that it began with, and records its own changes. */
/** The time of a crash is not logged, so a live run logs that it is alive: after this share of its age, or a second. */
const HEARTBEAT_SHARE = .05;
var Run = class {
	tree;
	config;
	slots;
	throttle;
	folder;
	report = new Report(this);
	members = /* @__PURE__ */ new Set();
	/** The last rows here of the members that have gone on to a later run. */
	#movedOn;
	#allowance;
	#row;
	#heartbeat;
	constructor(tree, row, movedOn = []) {
		const config = tree.host.config();
		const folder = row.folder ?? folderOfRun(config.runsDir, tree.root.id, row.number);
		this.tree = tree;
		this.config = config;
		this.#row = row;
		this.#movedOn = [...movedOn];
		this.slots = new Slots(config.maxConcurrentSubagents);
		this.throttle = new Throttle(() => {
			this.update({ pausedUntil: this.throttle.paused ? this.throttle.pausedUntil : void 0 });
			tree.notify();
		});
		this.#allowance = new Allowance(config, this.throttle);
		this.folder = new RunFolder(folder, (folderError) => {
			if (this.#row.folderError === void 0) this.update({ folderError });
		});
	}
	get row() {
		return this.#row;
	}
	get allowance() {
		return this.#allowance;
	}
	/** Every member's row, in spawn order. */
	get rows() {
		return [...this.#movedOn, ...this.members.values().map(({ row }) => row)].toSorted((a, b) => a.order - b.order);
	}
	get reportPath() {
		return this.folder.pathOf(REPORT_FILE);
	}
	get hasLiveWorkflow() {
		return this.#row.workflows?.some(({ state }) => state === "running") ?? false;
	}
	/** Gives a run that has ended the means to answer a person's question to one of its members. */
	renewAllowance() {
		this.#allowance = new Allowance(this.config, this.throttle);
	}
	/** Keeps the member's present row, because its next task belongs to another run. */
	letGo(member) {
		this.tree.journal.flush();
		if (this.members.delete(member)) this.#movedOn.push(member.row);
	}
	/** Changes the run's row. What changes with every step is recorded `later`. */
	update(patch, when = "now") {
		this.#row = {
			...this.#row,
			...patch
		};
		this.changed(void 0, when);
	}
	/** Records the run, and the member if one is given, in the log and in the report. */
	changed(member, when) {
		this.tree.journal.changed(this, member, when);
		this.report.changed(when);
	}
	/** Ends the run when nothing of it is at work any more, and opens it again when something is. */
	refresh() {
		const { busy, current, root } = this.tree;
		const atWork = this.hasLiveWorkflow || current === this && root.inTurn || busy.values().some((member) => member.run === this && member.atWork);
		const { startedAt, endedAt } = this.#row;
		if (atWork && endedAt !== void 0) this.update({
			startedAt: startedAt + Date.now() - endedAt,
			endedAt: void 0,
			dismissed: void 0
		});
		if (atWork) this.#heartbeat ??= this.#nextHeartbeat();
		if (atWork || endedAt !== void 0) return;
		this.update({
			endedAt: Date.now(),
			pausedUntil: void 0
		});
		this.close();
	}
	/** Stops the timers, and brings the report up to date. */
	close() {
		clearTimeout(this.#heartbeat);
		this.#heartbeat = void 0;
		this.report.flush();
	}
	#nextHeartbeat() {
		const beat = () => {
			this.changed(void 0, "now");
			this.#heartbeat = this.#nextHeartbeat();
		};
		return setTimeout(beat, Math.max(1e3, (Date.now() - this.#row.startedAt) * HEARTBEAT_SHARE)).unref();
	}
};
// src/host/tree/agent-tree.ts
var AgentTree = class {
	host;
	root;
	journal;
	/** Every member that the session has had, by session id. */
	members = /* @__PURE__ */ new Map();
	/** The children, by the `plain` form of their names. */
	named = /* @__PURE__ */ new Map();
	busy = /* @__PURE__ */ new Set();
	/** The text of each result that waits in an inbox, and its member's row at the time, by message id. */
	unread = /* @__PURE__ */ new Map();
	/** These are called after every change, with the event if there is one. */
	listeners = /* @__PURE__ */ new Set();
	/** The registry's index of the agents that DSH holds. The tree keeps its own members' entries current. */
	#residents;
	#runs = [];
	/** A root that is not `open` makes no request. While `stopping`, notices of the ended members are yet to come. */
	#phase = "open";
	#current;
	#renewals = 0;
	#order = 0;
	#tickets = 0;
	/** Takes over what the log knows of this root. */
	constructor(host, agent, residents, stored) {
		this.host = host;
		this.root = new Root(this, agent);
		this.journal = new Journal(host.harness, agent);
		this.#residents = residents.set(agent.id, this.root);
		const { root, run, members, earlier } = stored;
		if (root === agent.id && run !== null) this.#restore([...earlier, {
			run,
			members
		}]);
	}
	get phase() {
		return this.#phase;
	}
	/** The current or last run. */
	get run() {
		return this.#runs.at(-1);
	}
	/** The run on the present allowance. There is none until its first member or workflow starts. */
	get current() {
		return this.#current;
	}
	/** How many times the allowance has been renewed. */
	get renewals() {
		return this.#renewals;
	}
	get config() {
		return this.#current?.config ?? this.host.config();
	}
	/** A member or a workflow is at work. */
	get atWork() {
		return this.#current?.hasLiveWorkflow || this.busy.values().some((member) => member.atWork);
	}
	/** Something is still to come from a member or a workflow, if only DSH's notice. */
	get unsettled() {
		return this.#current?.hasLiveWorkflow || this.busy.size > 0;
	}
	runNumbered(number) {
		return this.#runs.findLast(({ row }) => row.number === number);
	}
	busyBelow(agent) {
		return [...this.busy].filter((member) => member.isBelow(agent));
	}
	markStopped(noticesDue) {
		this.#phase = noticesDue ? "stopping" : "stopped";
	}
	/** A person's message to the root lifts a Stop, and renews the allowance if nothing is at work. */
	personWrote() {
		this.#phase = "open";
		this.notify();
		if (this.atWork) return;
		const last = this.#current;
		this.#current = void 0;
		this.#renewals += 1;
		last?.throttle.resume();
		last?.refresh();
	}
	/** Adds a member whose session does not exist yet, and counts it against the run's limits. */
	reserve(parent, spec, details = {}) {
		const run = this.openRun();
		const kind = spec.resultTo === "inbox" ? "child" : "workflow";
		const { name, mode } = spec;
		const model = spec.model ?? parent.agent?.session.requestHeader()?.config.model;
		const member = new Member(parent, spec, run, reservedState({
			id: "",
			parent: parent.id,
			kind,
			mode,
			name,
			model,
			order: this.#order += 1,
			tokens: NO_TOKENS,
			...details
		}, this.#tickets += 1));
		run.allowance.countStart(member.row.kind, 1);
		this.memberChanged(member);
		return member;
	}
	/** Takes back a member whose start failed before anything was recorded. */
	rollBack(member) {
		member.run.members.delete(member);
		member.run.allowance.countStart(member.row.kind, -1);
		member.apply({ type: "startUndone" });
		this.named.delete(plain(member.name));
	}
	/**
	* Opens a task for a member that has none. A person's question belongs to the run that the member is in,
	* and is answered even if that run has spent its allowance. Any other task belongs to the current run.
	*/
	beginTask(member, askedBy = "agent") {
		if (member.atWork) return;
		if (askedBy === "person" && !this.atWork) member.run.renewAllowance();
		member.beginTask(askedBy === "person" ? member.run : this.openRun(), this.#tickets += 1);
	}
	/** Returns the current run, which begins now if there is none. */
	openRun() {
		if (this.#current) return this.#current;
		const { maxRunTokens, maxRunCost, runsDir } = this.host.config();
		const number = (this.run?.row.number ?? 0) + 1;
		const folder = folderOfRun(runsDir, this.root.id, number);
		this.#current = new Run(this, {
			number,
			startedAt: Date.now(),
			maxRunTokens,
			maxRunCost,
			folder
		});
		this.#runs.push(this.#current);
		return this.#current;
	}
	/** A member calls this after each change of its state. `before` is left out for a new member. */
	memberChanged(member, before) {
		const { run } = member;
		const { task, session, details, result, deliveredTo } = member.state;
		const listed = run.members.has(member);
		const sameName = details.id === before?.details.id && details.name === before.details.name;
		if (before && task.phase === before.task.phase && session === before.session && sameName) {
			if ((details !== before.details || member.row.tool !== rowOf(before).tool) && listed) run.changed(member, "later");
			return;
		}
		this.#index(member);
		const wasAtWork = before !== void 0 && before.task.phase !== "ended";
		const ended = wasAtWork && task.phase === "ended" && listed;
		const began = !wasAtWork && member.atWork;
		if (began || ended || task.phase === "running") member.showLife();
		if (ended) {
			if (task.state !== "done") member.owe("droppedMessages");
			if (task.state === "cut" && task.cause) run.allowance.hit(task.cause);
			if (member.spec.resultTo === "inbox") for (const above of member.ancestors()) above.owe("receipt");
		}
		if (member.atWork || wasAtWork || session === "absent") run.changed(listed ? member : void 0, "now");
		run.refresh();
		const event = ended ? {
			kind: "end",
			member,
			body: result,
			deliveredTo
		} : {
			kind: "start",
			member
		};
		this.notify(began || ended ? event : void 0);
	}
	notify(event) {
		for (const listener of this.listeners) listener(event);
	}
	dispose() {
		this.root.setInTurn(false);
		this.journal.close();
		this.#current?.throttle.resume();
		for (const run of this.#runs) run.close();
		for (const member of this.members.values()) member.dispose();
		this.listeners.clear();
		for (const [id, { tree }] of this.#residents) if (tree === this) this.#residents.delete(id);
	}
	#restore(runs) {
		const lastRows = new Map(runs.flatMap(({ members }) => members.map((row) => [row.id, row])));
		const isLast = (row) => lastRows.get(row.id) === row;
		const runOf = /* @__PURE__ */ new Map();
		for (const { run: row, members } of runs) {
			const run = new Run(this, row, members.filter((member) => !isLast(member)));
			this.#runs.push(run);
			for (const member of members) runOf.set(member, run);
		}
		for (const row of lastRows.values()) {
			const member = new Member(this.members.get(row.parent) ?? this.root, specOf(row), runOf.get(row), restoredState(row));
			member.owe("droppedMessages");
			this.#index(member);
			this.#order = Math.max(this.#order, row.order);
		}
		this.root.owe("droppedMessages");
		this.root.owe("roster");
		if (!this.run?.rows.some(({ state }) => state === "interrupted")) return;
		this.root.owe("receipt");
		if (this.run.folder.read("report.json") !== void 0) this.run.report.changed("now");
	}
	#index(member) {
		const { id, name, spec } = member;
		if (id !== "") this.members.set(id, member);
		if (spec.resultTo === "inbox") this.named.set(plain(name), member);
		if (member.resident) this.#residents.set(id, member);
		else this.#residents.delete(id);
		if (member.busy) this.busy.add(member);
		else this.busy.delete(member);
	}
};
// src/host/tree/registry.ts
/** The trees of all open sessions. A session that uses neither mode has none. */
var TreeRegistry = class {
	#host;
	#trees = /* @__PURE__ */ new Map();
	/** The roots, and the members that DSH holds, by session id. */
	#residents = /* @__PURE__ */ new Map();
	constructor(host) {
		this.#host = host;
	}
	get all() {
		return [...this.#trees.values()];
	}
	of(root) {
		return this.#trees.get(root.id);
	}
	find(id) {
		return this.#residents.get(id ?? "");
	}
	findMember(id) {
		const found = this.find(id);
		return found instanceof Member ? found : void 0;
	}
	open(root) {
		const tree = this.of(root) ?? new AgentTree(this.#host, root, this.#residents, this.#host.stored.run(root));
		this.#trees.set(root.id, tree);
		return tree;
	}
	/** The one way back from the log: opens the tree of a root that had one, or binds a child that DSH resumes. */
	restore(agent) {
		if (isTopLevel(agent)) {
			if (this.#host.harness.lacks("runs", agent)) return;
			const { root, briefed } = this.#host.stored.run(agent);
			if (root === agent.id || briefed) this.open(agent);
			return;
		}
		const member = this.all.find(({ members }) => members.has(agent.id))?.members.get(agent.id);
		if (member === void 0 || member.agent === agent) return;
		member.attach(agent);
		confineMember(member);
	}
	/** DSH has disposed of an agent. For a root, that stops its run and closes its tree. */
	async forget(agent) {
		const found = this.find(agent.id);
		if (found?.agent !== agent) return;
		if (found instanceof Member) return found.detach();
		found.tree.journal.close();
		this.#trees.delete(agent.id);
		stopRun(found.tree, { code: "unload" }, "ending");
		await drained(found.tree);
		found.tree.dispose();
	}
	async unload() {
		const close = async (tree) => {
			if (tree.unsettled) {
				stopRun(tree, { code: "unload" });
				await drained(tree);
			}
			tree.journal.flush();
			this.#trees.delete(tree.root.id);
			tree.dispose();
		};
		await Promise.all(this.all.map(close));
	}
};
// src/host/ultra/parameters.ts
/** The longest goal, and the longest message to a child. */
const MAX_TEXT_CHARS = 1e5;
const MAX_NAME_CHARS = 64;
const show = (value) => clip(JSON.stringify(value) ?? "nothing", 100);
function objectSchema(properties, required = Object.keys(properties)) {
	return {
		type: "object",
		properties,
		required,
		additionalProperties: false
	};
}
function schemaOf(parameters) {
	const required = Object.keys(parameters).filter((key) => parameters[key]?.required);
	return objectSchema(Object.fromEntries(Object.entries(parameters).map(([key, { schema }]) => [key, schema])), required);
}
function readArguments(parameters, input) {
	const known = Object.keys(parameters);
	if (!isRecord(input)) throw new Error(`Pass a JSON object with the keys ${known.join(", ")}.`);
	const stray = Object.keys(input).find((key) => !known.includes(key));
	if (stray !== void 0) throw new Error(`There is no parameter ${show(stray)}. Call again with ${known.join(", ")}.`);
	const values = Object.entries(parameters).map(([key, parameter]) => [key, parameter.read(input[key] ?? void 0, key)]);
	return Object.fromEntries(values);
}
const text = (description) => ({
	schema: {
		type: "string",
		...description && { description }
	},
	required: true,
	read(value, key) {
		if (typeof value !== "string" || value.trim() === "") throw new Error(`${key} must be text that is not blank. Call again with it.`);
		if (value.length <= 1e5) return value;
		throw new Error(`${key} is longer than ${MAX_TEXT_CHARS} characters. Name the files to read instead of pasting them.`);
	}
});
const name$1 = (description) => ({
	...text(description),
	read(value, key) {
		const word = text().read(value, key).normalize("NFKC").trim().replaceAll(/\s+/gu, "-");
		if (word.length <= MAX_NAME_CHARS && /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.-]*$/u.test(word)) return word;
		throw new Error(`${key} must be up to ${MAX_NAME_CHARS} letters, digits, "-", "_" or ".", not ${show(word)}. Call again with a name such as "auth-review".`);
	}
});
const choice = (description, options) => ({
	schema: {
		type: "string",
		description,
		enum: [...options]
	},
	read(value, key) {
		const chosen = options.find((option) => typeof value === "string" && plain(value) === option);
		if (chosen || value === void 0) return chosen;
		throw new Error(`${key} must be ${options.map(show).join(" or ")}, not ${show(value)}. Call again with one of them.`);
	}
});
const count = (description) => ({
	schema: {
		type: "integer",
		description
	},
	read(value, key) {
		if (value === void 0 || typeof value === "number" && Number.isInteger(value) && value >= 0) return value;
		throw new Error(`${key} must be a whole number, 0 or more, not ${show(value)}. Correct it or leave it out.`);
	}
});
const names = (description) => ({
	schema: {
		type: "array",
		items: { type: "string" },
		description
	},
	read(value = [], key) {
		if (Array.isArray(value) && value.every((item) => typeof item === "string")) return value;
		throw new Error(`${key} must be a list of names or ids, not ${show(value)}. Correct it or leave it out.`);
	}
});
// src/host/tree/launch.ts
/** The one way to start a member, and to give a further task to one that exists. */
/** A host's pool has to hold a whole chain of parents, so it bounds the depth too. */
function depthLimit({ config, host }) {
	return Math.min(config.maxDepth, host.harness.children.poolSize());
}
/** Returns when DSH has the task, or when its pool is full and the delivery goes on in the background. */
async function deliver(member, task, send) {
	const { tree, parent } = member;
	const queued = Promise.withResolvers();
	const sent = member.send((signal) => send({
		root: tree.root.agent,
		parent: parent.agent,
		text: task.text,
		levelsBelow: Math.max(0, depthLimit(tree) - member.depth),
		signal,
		onQueued(id) {
			tree.beginTask(member);
			member.apply({
				type: "described",
				details: { id }
			});
			queued.resolve();
		}
	}));
	await watching(task.signal, () => member.abortSending(), Promise.race([sent, queued.promise]));
}
/** DSH takes back a child whose delivery fails, and does not always announce its end. */
function fail(member, error) {
	memberReleased(member, {
		state: "failed",
		cause: {
			code: "error",
			detail: describeFailure({
				code: "Not started",
				message: messageOf(error)
			})
		}
	});
}
async function start(member, task) {
	const { tree, spec } = member;
	const { provider } = task;
	const onCreated = (agent) => {
		member.attach(agent);
		confineMember(member);
	};
	const options = {
		provider,
		label: spec.resultTo === "inbox" ? posix.basename(spec.name) : spec.name,
		model: spec.model,
		id: member.id || void 0,
		onCreated
	};
	await deliver(member, task, (delivery) => tree.host.harness.children.start({
		...delivery,
		...options
	}).catch((error) => {
		if (member.id === "") tree.rollBack(member);
		else fail(member, error);
		member.apply({ type: "startUndone" });
		throw error;
	}));
	if (member.state.session !== "absent" || spec.resultTo !== "inbox") return;
	const file = saveText(member, task.text, "briefs");
	if (file) member.apply({
		type: "described",
		details: { brief: {
			file,
			provider
		} }
	});
	member.run.changed(member, "now");
}
/** Reserves the member before its first `await`, so that parallel calls cannot pass a limit together. */
async function launch(parent, spec, task) {
	const member = parent.tree.reserve(parent, spec);
	await start(member, task);
	return member;
}
/** Starts a child that was ended before it got a session, with the brief that it was given then. */
function relaunch(member, brief, task) {
	member.tree.beginTask(member);
	return start(member, {
		...task,
		text: `${brief}\n\nYour parent adds:\n${task.text}`
	});
}
/** Sends a task to a member that has, or once had, a session. */
function wake(member, task) {
	return deliver(member, task, (delivery) => member.tree.host.harness.children.send(member.id, delivery).catch((error) => {
		if (!member.agent) fail(member, error);
		throw error;
	}));
}
// src/host/ultra/find-child.ts
/** Finds the child that a model names in a tool call. */
/** Takes the id of a child below the caller, or its path from the caller or from the root. */
function findChild(caller, reference) {
	const { members, named } = caller.tree;
	const key = plain(reference).replaceAll(/\s+/gu, "-");
	const paths = [
		`${plain(caller.name)}/${key}`,
		`${ROOT_NAME}/${key}`,
		key,
		`/${key}`
	];
	const member = [members.get(key), ...paths.map((path) => named.get(path))].find((found) => found?.spec.resultTo === "inbox" && found.isBelow(caller));
	if (member) return member;
	const known = [...named.values()].filter((child) => child.isBelow(caller)).map(({ name }) => name);
	const next = known.length > 0 ? `Yours are ${listOf(known.toReversed(), 50)}.` : `Start one with ${TOOLS.spawn}.`;
	throw new Error(`You have no agent ${show(reference)}. ${next}`);
}
// src/host/ultra/followup.ts
/** The `followup_task` tool. */
const FOLLOWUP_PARAMETERS = {
	agent_id: text("Its name or id."),
	message: text()
};
function refusalOf$1(caller, member) {
	const { name, state } = member;
	if (member.parent !== caller) return `Only its parent can continue ${name}. Ask ${member.parent.name} with ${TOOLS.followup}.`;
	if (member.atWork && !member.resident) return `${name} is still queued. Call ${TOOLS.wait} first.`;
	if (state.session === "stuck") return `DSH is still ending ${name}. Give the task to another agent, or do it yourself.`;
	return refuseIfClosed(caller);
}
async function startLate(member, task) {
	const { brief } = member.row;
	const text = member.run.folder.read(brief?.file);
	if (brief === void 0 || text === void 0) throw new Error("it never started, and its brief is lost");
	await relaunch(member, text, {
		...task,
		provider: brief.provider
	});
}
async function followup(caller, { agent_id, message }, { signal }) {
	const member = findChild(caller, agent_id);
	const refusal = refusalOf$1(caller, member);
	if (refusal) throw new Error(refusal);
	const task = {
		text: message,
		signal
	};
	await (member.state.session === "absent" ? startLate(member, task) : wake(member, task)).catch((error) => {
		throw new Error(`${member.name} did not get the message: ${messageOf(error)}. Start another agent, or do this part yourself.`);
	});
	return member;
}
// src/host/ultra/spawn.ts
/** The `spawn_agent` tool. */
const SPAWN_PARAMETERS = {
	task_name: name$1("A short name, unique among your children."),
	message: text("The whole brief."),
	fork_turns: choice("all: it also inherits your earlier turns. Default none.", ["none", "all"])
};
function refusalOf(caller, name, provider) {
	const { tree } = caller;
	const { maxTotalSubagents } = tree.config;
	const namesake = tree.named.get(plain(name));
	if (namesake && (namesake.atWork || namesake.state.session !== "absent")) return `${namesake.name} exists. Continue it with ${TOOLS.followup}, or choose another task_name.`;
	if (caller.depth >= depthLimit(tree)) return `The tree may be ${depthLimit(tree)} levels deep (maxDepth), so you cannot start children. Do this part yourself.`;
	if ((tree.current?.allowance.childrenStarted ?? 0) >= maxTotalSubagents) return `This run has started its ${maxTotalSubagents} children (maxTotalSubagents). Give the task to one of them with ${TOOLS.followup}, or do it yourself.`;
	const lacking = tree.host.harness.children.lacks(provider);
	return refuseIfClosed(caller) ?? (lacking && `This DSH lacks ${lacking}. Leave out fork_turns, or do this part yourself.`);
}
async function spawn(caller, { task_name: label, message: task, fork_turns }, { signal }) {
	const { tree } = caller;
	const { config } = tree;
	const provider = fork_turns === "all" ? config.forkProvider : config.spawnProvider;
	const name = `${caller.name}/${label}`;
	const refusal = refusalOf(caller, name, provider);
	if (refusal) throw new Error(refusal);
	const spec = {
		name,
		resultTo: "inbox",
		mode: "ultra",
		model: config.childModel || void 0
	};
	const { goal } = tree.host.stored.run(tree.root.agent);
	const { request } = ultraOf(tree);
	const levelsBelow = depthLimit(tree) - caller.depth - 1;
	const readOnly = isReadOnly(tree, spec);
	return launch(caller, spec, {
		text: childBrief({
			name,
			task,
			goal,
			request: request === goal ? "" : request,
			levelsBelow,
			readOnly
		}, config),
		signal,
		provider
	}).catch((error) => {
		throw new Error(`${name} could not be started: ${messageOf(error)}. Try once more, or do this part yourself.`);
	});
}
// src/host/ultra/wait.ts
const WAIT_PARAMETERS = {
	agent_ids: names("Names or ids. Default: all of yours."),
	until: choice("any: return at the first result or report. Default all.", ["all", "any"]),
	after_revision: count("Event cursor. Default: what you last saw."),
	timeout_ms: count("Rarely needed: each return costs a request.")
};
function handleOf({ id, name, row }) {
	return {
		agent_id: id,
		agent_name: name,
		status: row.state
	};
}
async function wait(caller, args, exec) {
	const { until = "all", after_revision } = args;
	const session = ultraOf(caller.tree);
	const named = [...new Set(args.agent_ids.map((reference) => findChild(caller, reference)))];
	const targets = named.length > 0 ? named : void 0;
	const outdated = after_revision !== void 0 && after_revision > session.mirror.revision;
	const cursor = outdated ? void 0 : after_revision;
	const { maxWaitMs } = caller.tree.config;
	const inProgram = exec.parent !== void 0;
	const asked = args.timeout_ms ?? (inProgram ? maxWaitMs : void 0);
	const timeoutMs = asked && Math.min(asked, maxWaitMs);
	const reader = session.readerOf(caller);
	const reason = await watch(caller, {
		targets,
		until,
		timeoutMs,
		after: cursor ?? reader.seen
	}, exec.signal);
	if (!reason || exec.signal.aborted) throw new Error("tool call aborted");
	if (reason === "message" && inProgram) {
		if (reader.calledAwayIn === exec.rootCallId) throw new Error("A message is waiting for you. End the program to read it.");
		reader.calledAwayIn = exec.rootCallId;
	}
	if (reason === "message" && isOnlyQueued(caller)) {
		exec.concludeTurn();
		caller.turnIs("answered");
	}
	const agents = targets ?? supervised(caller);
	const { revision, truncated, events, lines } = takeWaitSummary(caller, reason, agents, cursor);
	if (inProgram && events.length > 0) caller.owe("receipt");
	return {
		reason,
		revision,
		truncated: truncated || outdated,
		summary: lines.join("\n"),
		agents: agents.map((member) => {
			const { cause } = member.row;
			return {
				...handleOf(member),
				...cause && { cause: describeCause(cause, "en") }
			};
		}),
		events: events.map(({ revision: at, kind, member, status, body }) => ({
			revision: at,
			kind,
			agent_name: member.name,
			status,
			...body && { body }
		}))
	};
}
// src/host/ultra/tools.ts
/** The definitions of Ultra's three tools, as DSH takes them. */
const TEXT = { type: "string" };
const HANDLE = {
	agent_id: TEXT,
	agent_name: TEXT,
	status: TEXT
};
const EVENT = {
	revision: { type: "integer" },
	kind: TEXT,
	agent_name: TEXT,
	status: TEXT
};
const handleOutput = {
	schema: objectSchema(HANDLE),
	render: (_, value) => [textBlock(JSON.stringify(value))]
};
const waitOutput = {
	schema: objectSchema({
		reason: {
			...TEXT,
			enum: [...WAIT_REASONS]
		},
		revision: { type: "integer" },
		truncated: { type: "boolean" },
		summary: TEXT,
		agents: {
			type: "array",
			items: objectSchema({
				...HANDLE,
				cause: TEXT
			}, Object.keys(HANDLE))
		},
		events: {
			type: "array",
			items: objectSchema({
				...EVENT,
				body: TEXT
			}, Object.keys(EVENT))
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
function ultraTools(trees) {
	const taking = (parameters, run) => ({
		parameters: schemaOf(parameters),
		async execute(input, exec) {
			const caller = trees.find(exec.agent?.id);
			if (caller === void 0) throw new Error("Ultra is off. Do the work yourself.");
			return run(caller, readArguments(parameters, input), exec);
		}
	});
	return [
		{
			name: TOOLS.spawn,
			description: "Start a child agent on a task and return at once. Over the concurrency limit it queues. Its result comes to you as a message. Put several calls and one wait_agent call in the same reply.",
			...taking(SPAWN_PARAMETERS, (...call) => spawn(...call).then(handleOf)),
			output: handleOutput,
			isConcurrencySafe: () => true
		},
		{
			name: TOOLS.followup,
			description: "Give one of your children a further task, or continue one that was ended. It keeps its context.",
			...taking(FOLLOWUP_PARAMETERS, (...call) => followup(...call).then(handleOf)),
			output: handleOutput,
			isConcurrencySafe: () => true
		},
		{
			name: TOOLS.wait,
			description: "Wait, at no cost, until your agents have finished. Returns early if one fails, all fall silent, or someone writes to you.",
			...taking(WAIT_PARAMETERS, wait),
			output: waitOutput
		}
	];
}
// src/host/ultra/mode.ts
/** Turns Ultra on and off for a root, and gives the agents of its tree their tools. */
function record({ journal }, ultra, goal) {
	journal.add({
		type: "mode",
		ultra,
		goal
	});
	journal.flush();
}
var UltraMode = class {
	#host;
	#trees;
	#tools;
	constructor(host, trees) {
		this.#host = host;
		this.#trees = trees;
		this.#tools = ultraTools(trees);
	}
	isOn(root) {
		const tree = this.#trees.of(root);
		return tree !== void 0 && ultraOf(tree).isOn;
	}
	hidesWorkflow(root) {
		return this.isOn(root) && !this.#host.config().allowWorkflow;
	}
	/** Says so if another plugin has one of our tool names for this root. */
	clash(root) {
		const { featureOff, features, toolTaken } = this.#host.say();
		const taken = this.isOn(root) ? void 0 : this.#host.harness.children.takenName(root, Object.values(TOOLS));
		return taken && featureOff(features.ultra, toolTaken(taken));
	}
	/** Returns the reason if it cannot be done. */
	turnOn(root, goal) {
		const host = this.#host;
		if (goal && goal.length > 1e5) return host.say().goalTooLong(MAX_TEXT_CHARS);
		const why = host.whyOff("ultra", root) ?? this.clash(root);
		if (why) return why;
		const tree = this.#trees.open(root);
		const session = ultraOf(tree);
		try {
			const hidden = hiddenTools(host.config()).filter((name) => findTool(root, name));
			const toolset = {
				tools: this.#tools,
				hidden,
				guidance: GUIDANCE
			};
			if (!session.isOn) session.equipRoot(toolset, host.harness.children.standInsFor(root));
		} catch (error) {
			return host.say().featureOff(host.say().features.ultra, messageOf(error));
		}
		for (const { agent } of tree.busy) if (agent) this.prepare(agent);
		const steers = tree.atWork && host.stored.run(root).ultra;
		if (goal !== void 0 && !steers) record(tree, true, clip(goal, MAX_SHARED_CHARS));
	}
	turnOff(root) {
		if (!this.#host.stored.run(root).ultra || this.#host.harness.lacks("runs", root)) return;
		const tree = this.#trees.open(root);
		ultraOf(tree).unequipAll();
		record(tree, false, "");
	}
	/** Gives the tools to a child that DSH has created or resumed, and to a root whose log says that Ultra is on. */
	prepare(agent) {
		const member = this.#trees.findMember(agent.id);
		if (member?.spec.resultTo === "inbox") return ultraOf(member.tree).equipChild(agent);
		if (!isTopLevel(agent) || !this.#host.config().slashCommand || !this.#host.stored.run(agent).ultra) return;
		const why = this.turnOn(agent);
		if (why) this.#host.harness.warn(why);
	}
};
// src/host/tree/run-workflow.ts
var RunWorkflow = class {
	run;
	number;
	/** Its own folder, relative to the run's. */
	folder;
	/** The run stays at work from now until `end`. */
	constructor(run, { name, script, args }) {
		const { workflows = [] } = run.row;
		this.run = run;
		this.number = workflows.length + 1;
		this.folder = `workflows/${this.number}-${fileNameOf(name)}`;
		run.folder.write(`${this.folder}/script.js`, script);
		run.folder.write(`${this.folder}/args.json`, JSON.stringify(args ?? null, null, 2));
		run.update({ workflows: [...workflows, {
			number: this.number,
			name,
			state: "running",
			phases: []
		}] });
		run.refresh();
	}
	update(patch, when = "later") {
		const workflows = this.run.row.workflows?.map((row) => row.number === this.number ? {
			...row,
			...patch
		} : row);
		this.run.update({ workflows }, when);
	}
	/** Returns the file that holds the return value, if there is one and it could be written. */
	end(ending) {
		const { run } = this;
		const done = ending.state === "done";
		const file = done ? run.folder.write(`${this.folder}/result.json`, JSON.stringify(ending.value ?? null, null, 2)) : void 0;
		const review = done ? readReview(ending.value) : void 0;
		const { journal, root, host } = run.tree;
		if (review) journal.add({
			type: "findings",
			root: root.id,
			findings: findingsOf(review, host.language())
		});
		this.update(done ? {
			state: "done",
			file
		} : ending, "now");
		run.refresh();
		run.tree.notify();
		return file;
	}
};
// src/host/workflow/adopt.ts
/** Makes members of the agents that DSH's workflow engine starts, and adds the receipt to the workflow's result. */
const MAX_LABEL_CHARS = 80;
function receiptFor({ caller: { tree }, agents }, failed) {
	const rows = agents.map(({ row }) => row);
	const short = rows.filter(({ state }) => state !== "done").length;
	const all = [...tree.run?.members ?? []].map(({ row }) => row);
	return [
		short > 0 ? `INCOMPLETE: ${short} of this workflow's ${rows.length} agents did not finish (${tally(rows, "en")}).` : `Workflow agents: ${tally(rows, "en")}.`,
		...shortfalls(rows, "en"),
		"A null from an agent is not a clean finding: that part is unchecked, and your answer must say so.",
		...tree.run ? costLines(tree.run.row, all, "en", Date.now()) : [],
		...failed ? takeKeptResults(tree, "The script returned nothing, but these agents had finished:", roomFor(tree.root.agent, "tool") - 2e3) : []
	].join("\n");
}
var Workflows = class {
	#host;
	#trees;
	#modeOf;
	/** DSH runs a workflow call alone, so an agent that its caller gains meanwhile is the workflow's. */
	#running = /* @__PURE__ */ new Map();
	#calls = /* @__PURE__ */ new WeakMap();
	constructor(host, trees, modeOf) {
		this.#host = host;
		this.#trees = trees;
		this.#modeOf = modeOf;
	}
	refusal(exec) {
		const caller = this.#callerOf(exec);
		if (caller && argumentOf(exec, "run_in_background")) return "A background workflow could not be limited or stopped. Call it again without run_in_background.";
		return caller && refuseIfSpent(caller.tree, "workflow");
	}
	async execute(exec, next) {
		const caller = this.#callerOf(exec);
		if (caller === void 0) return next();
		const { tree } = caller;
		const call = {
			caller,
			startedAt: Date.now(),
			signal: exec.signal,
			agents: []
		};
		const keep = (event) => {
			if (event?.kind !== "end" || event.member.row.state !== "done" || !call.agents.includes(event.member)) return;
			const at = placeOfResult(event.member);
			const result = {
				name: event.member.name,
				...at ? { at } : { text: event.body }
			};
			if (caller === tree.root) tree.journal.add({
				type: "result",
				root: caller.id,
				...result
			});
		};
		const workflow = new RunWorkflow(tree.openRun(), {
			name: "workflow",
			script: String(argumentOf(exec, "script")),
			args: argumentOf(exec, "args")
		});
		let result;
		this.#calls.set(exec, call);
		this.#running.set(caller.id, call);
		tree.listeners.add(keep);
		yieldSlot(caller);
		try {
			return result = await next();
		} finally {
			this.#running.delete(caller.id);
			tree.listeners.delete(keep);
			endMembers(call.agents, {
				state: "stopped",
				cause: { code: "caller" }
			});
			workflow.end(result?.isError === false ? {
				state: "done",
				value: result.value
			} : exec.signal.aborted ? { state: "stopped" } : {
				state: "failed",
				error: result?.error.message
			});
		}
	}
	adopt(agent) {
		const { parentSession = "", createdAt } = agent.session.header;
		const call = this.#running.get(parentSession);
		if (!call || isTopLevel(agent) || createdAt < call.startedAt || this.#trees.find(agent.id)) return;
		const { caller } = call;
		const refusal = caller.tree.current?.allowance.full;
		const mode = caller instanceof Member ? caller.spec.mode : this.#modeOf(caller.tree.root.agent) ?? "level";
		const member = caller.tree.reserve(caller, {
			name: `agent ${call.agents.length + 1}`,
			resultTo: "caller",
			mode
		});
		call.agents.push(member);
		member.attach(agent);
		confineMember(member);
		if (call.signal.aborted) member.end({
			state: "stopped",
			cause: { code: "caller" }
		});
		else if (refusal) member.end({
			state: "cut",
			cause: refusal
		});
	}
	label(id, label) {
		const name = oneLine(label, MAX_LABEL_CHARS);
		for (const { members } of name ? this.#trees.all : []) members.get(id)?.apply({
			type: "described",
			details: { name }
		});
	}
	addReceipt(exec, result, decision) {
		const call = this.#calls.get(exec);
		if (!call || !exec.agent || call.agents.length === 0) return decision;
		const { root, journal } = call.caller.tree;
		const text = receiptFor(call, result.isError);
		if (call.caller === root) journal.add({
			type: "handed",
			root: root.id
		});
		if (decision.kind === "accept" && !("value" in decision) && exec.parent === void 0) return {
			...decision,
			content: [textBlock(`${text}\n\n`), ...decision.content ?? result.content]
		};
		const note = noteMessage(exec.agent, {
			tag: "workflow-receipt",
			text,
			summary: this.#host.say().rows.receipt
		});
		return {
			...decision,
			additionalContexts: [...decision.additionalContexts ?? [], note]
		};
	}
	/** The agent that makes this call, if it is a workflow call under either mode. */
	#callerOf({ agent, name }) {
		if (agent === void 0 || name !== this.#host.config().workflowToolName) return void 0;
		if (!isTopLevel(agent)) return this.#trees.find(agent.id);
		return this.#modeOf(agent) && !this.#host.harness.lacks("runs", agent) ? this.#trees.open(agent).root : void 0;
	}
};
// src/host/plugin.ts
function createPlugin(host) {
	const trees = new TreeRegistry(host);
	const levelOf = trackLevel(host.harness);
	const ultra = new UltraMode(host, trees);
	return {
		host,
		trees,
		levelOf,
		ultra,
		workflows: new Workflows(host, trees, (root) => ultra.isOn(root) ? "ultra" : levelOf(root).view.level === "off" ? void 0 : "level")
	};
}
// src/host/index.ts
/** The entry that DSH loads. It only joins the parts. */
const name = "ultracode";
/** No service is declared as required: a plugin that waits for one keeps DSH from starting. */
function apply(ctx, row) {
	const host = createHost(createHarness(ctx, resolveConfig(row.get()).spawnProvider), row);
	const plugin = createPlugin(host);
	subscribe(plugin);
	addLevelCommand(plugin);
	if (host.config().slashCommand) addUltraCommand(plugin);
	addRunCommand(plugin);
	logWhatIsOff(host);
}
export { ROW_SCHEMA as Config, apply, name };
