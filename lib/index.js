// Generated from src/ by `npm run build`. Do not edit.
import { setImmediate as setImmediate$1, setTimeout as setTimeout$1 } from "node:timers/promises";
import { createHash, randomUUID } from "node:crypto";
import { addAbortListener, once } from "node:events";
import { appendFileSync, constants, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { basename, dirname, extname, isAbsolute, join, parse as parse$2, posix, relative, resolve, sep } from "node:path";
import { AsyncLocalStorage } from "node:async_hooks";
import { subscribe as subscribe$1, unsubscribe } from "node:diagnostics_channel";
import { devNull, homedir, hostname, tmpdir, uptime } from "node:os";
import z from "@deepseek-ai/schemastery";
import { chmod, copyFile, lstat, mkdir, readFile, readdir, readlink, realpath, rename, rm, rmdir, stat, symlink, unlink, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import jsTokens from "js-tokens";
import PQueue from "p-queue";
import { execFile } from "node:child_process";
import { Worker } from "node:worker_threads";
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
// src/host/control-words.ts
/** Recognises a command's control words in the ways that people type them, in English and Chinese. */
/**
* The ways to say each control. If a line has several controls, the first in this table counts.
* A stored `/ultracode` command is read again with this table, so a level's words may be added but not changed.
*/
const CONTROLS = {
	off: "off, none, close, disable, deactivate, exit, quit, leave, 关闭, 关掉, 关上, 关, 退出, 禁用, 停用, 關閉, 關",
	stop: `stop, cancel, abort, halt, kill, end, terminate, interrupt, pause, cease, break, enough, nevermind,
    never mind, forget it, hold on, shutdown, shut down, shut it down, ctrl c, esc, 停止, 停下来, 停下, 停掉, 停住, 停手,
    停, 取消, 中止, 终止, 中断, 暂停, 结束, 打住, 住手, 算了, 够了, 不要了, 不用了, 别跑了, 别做了, 不跑了, 不做了, 不要继续,
    别继续, 不用继续, 别再继续, 不要再继续, 别跑, 别再跑, 不要跑, 不要再跑, 不用跑, 别再做, 不要做, 不要再做, 不用做, 别干, 别弄,
    别搞, don t continue, dont continue, do not continue, don t go on, do not go on, no more, 終止, 中斷, 暫停, 結束`,
	help: "help, h, usage, man, 帮助, 用法, 说明, 怎么用, 幫助",
	status: "status, state, stat, stats, progress, info, cost, receipt, 状态, 进度, 进展, 情况, 费用, 狀態, 進度",
	list: "list, ls, history, 列表, 列出, 历史",
	dismiss: "dismiss, hide, clear, 收起, 隐藏, 清除",
	resume: "resume, 恢复, 恢復",
	save: "save, 保存",
	high: "high, 高阶, 高级, 高, 高階",
	on: "on, enable, start, activate, 开启, 打开, 启用, 启动, 开始, 开, 開啟",
	ultra: "ultra, 极致, 極致",
	unknownLevel: "low, medium, max, maximum, xhigh, 低, 中等, 最高"
};
/** Words that ask for nothing, even on their own. */
const COURTESIES = `please, pls, plz, thanks, thank you, ok, okay, now, mode, level, 请, 請, 麻烦, 谢谢, 现在, 模式, 档位, 档,
  一下, 了, 吧, 啊, 呀`;
/** Words that people put around a control without changing what it means. Without one, they may be a task: `check it`. */
const FILLERS = `${COURTESIES}, no, wait, just, right, immediately, at once, force, and, all, everything, everyone, it,
  them, that, this, the, my, me, of, to, current, run, runs, running, work, working, task, tasks, job, jobs, agent,
  agents, subagent, subagents, children, workflow, workflows, code, ultracode, turn, switch, set, show, get, check,
  what, is, s, what you re doing, what you are doing, spending, for now, here, there, already, everybody, 花钱, 帮我, 给我, 把, 快, 赶紧, 先, 立即, 立刻, 马上, 强制, 全部, 所有, 一切,
  都, 当前, 本次, 这个, 它, 任务, 运行, 执行, 工作流, 工作, 子, 代理, 智能体, 切换到, 设为, 查看, 看看, 显示, 的`;
/** The controls whose misspellings are recognised. The others are too close to ordinary words. */
const CORRECTED = {
	stop: "stop",
	cancel: "stop",
	abort: "stop",
	off: "off",
	status: "status",
	help: "help",
	high: "high",
	ultra: "ultra",
	resume: "resume",
	dismiss: "dismiss"
};
/** A longer line is never a control, which also keeps a pasted document cheap to read. */
const MAX_CONTROL_CHARS = 200;
const phrasesOf = (list) => list.split(/,\s+/u);
const PRIORITY = Object.keys(CONTROLS);
const MEANINGS = new Map([...phrasesOf(FILLERS).map((phrase) => [phrase, "filler"]), ...PRIORITY.flatMap((control) => phrasesOf(CONTROLS[control]).map((phrase) => [phrase, control]))]);
/** Matches the longest known phrase, else a word or a character. Chinese has no spaces to split at. */
const TOKEN = new RegExp([...MEANINGS.keys()].sort((a, b) => b.length - a.length).map((phrase) => /^[a-z]/u.test(phrase) ? `${phrase}\\b` : phrase).concat("[a-z0-9]+", "\\S").join("|"), "gu");
function tokensOf$1(text) {
	return plain(text).replaceAll(/\p{Cf}|\p{Variation_Selector}/gu, "").replaceAll(/[^\p{L}\p{N}]+/gu, " ").match(TOKEN) ?? [];
}
/** A key that was held down, as in `stoppp`, does not change a word. */
function meaningOf(token) {
	return MEANINGS.get(token) ?? MEANINGS.get(token.replaceAll(/(.)\1{2,}/gu, "$1$1")) ?? MEANINGS.get(token.replaceAll(/(.)\1{2,}/gu, "$1"));
}
/** Whether one letter was added, left out or replaced, or two neighbours were swapped. */
function isOneSlipFrom(typed, word) {
	let same = 0;
	while (same < word.length && typed[same] === word[same]) same += 1;
	const [a, b] = [typed.slice(same), word.slice(same)];
	const swapped = `${a.slice(1, 2)}${a.slice(0, 1)}${a.slice(2)}`;
	return a.slice(1) === b.slice(1) || a.slice(1) === b || a === b.slice(1) || swapped === b;
}
/**
* The control that the whole text stands for. One word that is neither a control nor a filler makes
* it ordinary text, as in `stop the memory leak`. Bare punctuation, such as `?`, asks for help.
*/
function controlOf(text) {
	if (text.trim().length > MAX_CONTROL_CHARS) return void 0;
	const meanings = tokensOf$1(text).map(meaningOf);
	if (meanings.length === 0) return "help";
	return meanings.includes(void 0) ? void 0 : PRIORITY.find((control) => meanings.includes(control));
}
/** The control that the text would stand for, but for a slip in its one word. */
function misspeltControlOf(text) {
	if (text.trim().length > MAX_CONTROL_CHARS) return void 0;
	const tokens = tokensOf$1(text);
	const words = tokens.length === 1 ? tokens : tokens.filter((token) => meaningOf(token) !== "filler");
	const [typed] = words;
	if (typed === void 0 || words.length > 1 || Object.hasOwn(CORRECTED, typed)) return void 0;
	return Object.entries(CORRECTED).find(([word]) => isOneSlipFrom(typed, word))?.[1];
}
function holdsOnly(list, text) {
	return text.length <= MAX_CONTROL_CHARS && tokensOf$1(text).every((token) => phrasesOf(list).includes(token));
}
/** Whether the text adds nothing to a control, as `all agents` after `stop`. */
const isFiller = (text) => holdsOnly(FILLERS, text);
/** Whether the text cannot be a task, as `please` or `!` after a level. */
const isCourtesy = (text) => holdsOnly(COURTESIES, text);
/** Splits off the first word, and drops the punctuation that parts it from the rest. The rest stays as typed. */
function splitFirstWord(text) {
	const line = text.replace(/^[\s\p{Cf}]+/u, "");
	const [word = ""] = line.split(/[\s,:;，、：；。！？]/u, 1);
	return {
		word,
		rest: line.slice(word.length).replace(/^[^\S\n]*(?:[,:;，、：；。！？]+|[-–—]+(?=\s))/u, "").trim()
	};
}
// src/host/protocol/answer.ts
/** The answer to the last command that the person typed, which the page shows above the composer. */
const ANSWER_KEY = "ultracodeAnswer";
// src/host/protocol/causes.ts
const CAUSES = {
	error: {
		en: "error",
		zh: "出错"
	},
	childModel: {
		en: "its first request to the model that childModel names was refused",
		zh: "对 childModel 指定的模型发出的第一个请求被拒绝"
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
	invalidResult: {
		en: "five results in a row did not match the schema",
		zh: "连续五次给出的结果都不符合 schema"
	},
	maxWaitMs: {
		en: "silent for too long (raise maxWaitMs)",
		zh: "长时间没有动静（可调高 maxWaitMs）"
	},
	provider: {
		en: "the provider refuses further requests",
		zh: "模型服务拒绝继续处理请求"
	},
	maxRunCost: {
		en: "the run's cost limit was reached (raise maxRunCost)",
		zh: "已达到本次运行的费用上限（可调高 maxRunCost）"
	},
	maxTotalSubagents: {
		en: "the run's limit on children was reached (raise maxTotalSubagents)",
		zh: "已达到本次运行的子 Agent 数量上限（可调高 maxTotalSubagents）"
	},
	maxDepth: {
		en: "the limit on the tree's depth was reached (raise maxDepth)",
		zh: "已达到子 Agent 的层数上限（可调高 maxDepth）"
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
	archived: {
		en: "the session was archived",
		zh: "会话已归档"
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
/**
* Two decimals, or two significant digits where that shows more: `$5`, `$0.42`, `¥2.90`, `$0.0031`.
* This avoids `toLocaleString`, whose first call loads 8 MB of locale data into DSH's process.
*/
function formatMoney({ amount, currency }) {
	const decimals = Number.isInteger(amount) ? 0 : Math.min(8, Math.max(2, 1 - Math.floor(Math.log10(amount))));
	return SIGNS[currency] + amount.toFixed(decimals).replace(/(?<=\.\d\d+?)0+$/, "");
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
// src/host/protocol/offer.ts
/**
* What a session offers right now. It travels in the hints of DSH's own command list, which the page can ask for
* at any time without a route of ours and without a trace in the session's log.
*/
const RUN_ACTIONS = [
	"resume",
	"list",
	"save <name>",
	"stop [agent]",
	"dismiss"
];
const BETWEEN_CHOICES = " | ";
/** The hint of `/ultracode`. Where no level can be set it lists none, and the command's description says why. */
function levelHint(canArm) {
	return canArm ? `[${LEVELS.join("|")}|status] [task]` : "[off|status]";
}
/** The hint of `/ultracode-run`: the workflows that can be run, then the actions. */
function runHint(workflows) {
	return [...workflows, ...RUN_ACTIONS].join(BETWEEN_CHOICES);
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
const MAX_NAME_CHARS$5 = 200;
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
const NAME$1 = textUpTo(MAX_NAME_CHARS$5);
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
const TOOL_NAMES$1 = {
	read(value) {
		const items = [value].flat();
		if (!items.every((item) => typeof item === "string")) return void 0;
		const names = items.flatMap((item) => item.normalize("NFKC").split(/[\s,;、]+/)).filter(Boolean);
		return names.every((name) => /^[\w.:/@-]+$/.test(name) && NAME$1.read(name)) ? names : void 0;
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
const SETTINGS$1 = {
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
				const [model, price] = [NAME$1.read(name), readPrice(entry)];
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
	childModel: setting(NAME$1, ""),
	singleWriter: setting(SWITCH, true),
	childAllowTools: setting(TOOL_NAMES$1, []),
	childDenyTools: setting(TOOL_NAMES$1, []),
	allowWorkflow: setting(SWITCH, false),
	spawnProvider: setting(NAME$1, "spawn"),
	forkProvider: setting(NAME$1, "fork"),
	language: setting(NAME$1, ""),
	runsDir: setting(PATH, ""),
	workflowToolName: setting(NAME$1, "workflow"),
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
	return Object.hasOwn(SETTINGS$1, key);
}
const SETTING_KEYS = Object.keys(SETTINGS$1).filter(isSettingKey);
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
			if (value === "" && isSettingKey(key) && SETTINGS$1[key].default === "" || !isBlank(value) || !isSettingKey(key)) saved.set(key, value);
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
		const read = SETTINGS$1[key].read(value);
		if (read === void 0) problems.push({
			kind: "value",
			key,
			value: SETTINGS$1[key].badPart?.(value) ?? value
		});
		else values.set(key, read);
	}
	const entries = SETTING_KEYS.map((key) => [key, values.get(key) ?? SETTINGS$1[key].default]);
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
			const { en, zh } = SETTINGS$1[problem.key].allows;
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
// src/host/harness/log.ts
/** The newest log format whose rules for messages are known. */
const NEWEST_FORMAT = 5;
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
// src/host/harness/messages.ts
/** Builds the plugin's messages, and recognises DSH's. */
const MAX_SUMMARY_CHARS = 120;
const OWN_KIND = `plugin:${PLUGIN}`;
/** Half of a surrogate pair in a history makes the provider refuse every later request, so none gets through here. */
const textBlock = (text) => ({
	type: "text",
	text: text.toWellFormed()
});
function textOf$1(content) {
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
/** The kinds of source that DSH uses with no `form`, and that are not a person's words. */
const MACHINE_KINDS = /^(goal|tool|model|schedule|plugin(:.*)?)$/;
/**
* A child's first task has the source `user` too, but only the browser adds an `rpcId`. A person reaches the root in
* more ways: after 0.2.1, Continue sends `retry` and a chat app sends `im`. So there an unknown kind counts as a
* person's, unless it has a `form`, as every notice and every piece of context does.
*/
function isFromPerson(agent, { source }) {
	if (!isTopLevel(agent)) return source.kind === "user" && "rpcId" in source;
	return source.kind === "user" || !("form" in source || "senderSessionId" in source || MACHINE_KINDS.test(source.kind));
}
/** A reminder that has come due. DSH 0.1.0 gives it the source of a plugin. */
function isReminder({ source }) {
	return (source.kind === "plugin" ? source.plugin : source.kind) === "schedule";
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
// src/host/harness/types.ts
/** Feature detection: whether `service` has a method that only some versions declare. */
function offers(service, method) {
	return typeof service === "object" && service !== null && typeof Reflect.get(service, method) === "function";
}
// src/host/harness/tools.ts
/** Finds, adds and hides the tools of one agent. */
function findTool(agent, name) {
	const tools = agent.ctx.get("tools");
	try {
		const found = tools?.get(name, agent);
		if (found) return found;
	} catch {}
	const lister = tools;
	if (!offers(lister, "definitions")) return void 0;
	return lister.definitions(agent).find((tool) => tool.name === name);
}
/** The tool that a call is about to run. Versions after 0.2.1 hand it over with the call. */
function toolOf(exec) {
	return exec.definition ?? (exec.agent && findTool(exec.agent, exec.name));
}
function argumentOf({ arguments: args }, name) {
	return isRecord(args) ? args[name] : void 0;
}
/** The names that the agent argument of DSH's `send_message` and `interrupt_agent` has had. */
const TARGET_ARGUMENTS = [
	"subagent_id",
	"agent_id",
	"agent"
];
/** Whom a native `send_message` call addresses. */
function wakeTargetOf(exec) {
	if (exec.name !== "send_message") return void 0;
	return TARGET_ARGUMENTS.map((name) => argumentOf(exec, name)).find((target) => typeof target === "string");
}
/** DSH's `send_message` reaches only the caller's parent and its own children, until the version that takes `agent`. */
function reachesOnlyNextOfKin(exec) {
	return argumentOf(exec, "agent") === void 0;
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
		const present = hidden.filter((name) => findTool(agent, name));
		const candidates = findTool(agent, "run_code") ? hidden : present;
		const left = present.length > 0 && hide(present) ? candidates.filter((name) => !present.includes(name)) : candidates;
		for (const name of left) hide([name]);
	} catch (error) {
		unequip();
		throw error;
	}
	return unequip;
}
const limits = /* @__PURE__ */ new WeakMap();
/** The tools of an agent's own scope that `limitTools` refuses. They have to be taken out of each prompt. */
function refusedOwnTools(agent) {
	const isRefused = limits.get(agent);
	return isRefused ? agent.ctx.tools.schemas(agent).map(({ name }) => name).filter(isRefused) : [];
}
/** Hides an agent's other tools with their guidance, and refuses a call of one. `run_code` stays: it only carries calls. */
function limitTools(agent, isAllowed, refusal) {
	const { tools, systemPrompt } = agent.ctx;
	const isRefused = (name) => name !== "run_code" && !isAllowed(name);
	const earlier = limits.get(agent);
	limits.set(agent, (name) => isRefused(name) || earlier?.(name) === true);
	tools.guard(({ name }) => isRefused(name) ? `${name} ${refusal}` : void 0);
	for (const { name } of tools.schemas(agent).filter((tool) => isRefused(tool.name))) try {
		tools.restrict({ deny: [name] });
		systemPrompt.section({
			name: `tool:${name}`,
			order: 116,
			text: ""
		});
	} catch {}
}
/** Whether DSH's Agent Teams bundle is on for the agent. It has its own `wait_agent` and `send_message`. */
function hasAgentTeams(agent) {
	return findTool(agent, "spawn_teammate") !== void 0;
}
// src/host/level/request.ts
/** Reads the arguments of `/ultracode`. The command and the fold both read them here, so a replay means the same. */
/**
* As the first word, these name a level whatever follows. Sessions of format 1 rely on that, since
* their commands set the level and ignored the rest.
*/
const LEVEL_WORDS = /* @__PURE__ */ new Map([
	["off", "off"],
	["none", "off"],
	["close", "off"],
	["关闭", "off"],
	["high", "high"],
	["高阶", "high"],
	["ultra", "ultra"],
	["极致", "ultra"]
]);
function parseLevelRequest(args, current) {
	if (args.trim() === "") return {
		kind: "set",
		level: nextLevel(current),
		task: ""
	};
	const { word, rest } = splitFirstWord(args.replace(/^\s*(?:高阶|极致|high|ultra)(?=\p{Script=Han})/iu, "$& "));
	const bareWord = plain(word).replaceAll(/^["'`“‘「[(<]+|["'`”’」\])>.!?]+$/gu, "");
	const level = LEVEL_WORDS.get(bareWord);
	if (level !== void 0) return withTask(level, bareWord, rest);
	if (bareWord === "status") return {
		kind: "status",
		ignored: isCourtesy(rest) ? "" : rest
	};
	const control = controlOf(args);
	switch (control) {
		case void 0: return {
			kind: "unknown",
			meant: misspeltControlOf(args) ?? misspeltControlOf(word)
		};
		case "unknownLevel": return { kind: "unknown" };
		case "on": return {
			kind: "set",
			level: current === "off" ? "high" : current,
			task: ""
		};
		case "off":
		case "high":
		case "ultra": return {
			kind: "set",
			level: control,
			task: ""
		};
		case "status": return {
			kind: "status",
			ignored: ""
		};
		default: return {
			kind: "control",
			control
		};
	}
}
function withTask(level, word, rest) {
	if (isCourtesy(rest)) return {
		kind: "set",
		level,
		task: ""
	};
	const isUnclear = level === "off" && word !== "off" || (controlOf(rest) ?? misspeltControlOf(rest)) !== void 0;
	return {
		kind: "set",
		level,
		task: rest,
		...isUnclear && { isUnclear }
	};
}
// src/host/level/fold.ts
/** The tag of the note with which `/ultracode-run` asks for a workflow. */
const REQUEST_TAG = "workflow-request";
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
function afterCommand(state, level) {
	const wasAllowed = state.view.level !== "off" || state.thisTurn !== null;
	const thisTurn = level === "off" && wasAllowed ? "withdrawn" : null;
	return {
		...withLevel(state, level),
		commanded: true,
		thisTurn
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
function apply$2(state, event) {
	switch (event.type) {
		case "command/run": {
			if (event.data.name !== "ultracode") return state;
			const request = parseLevelRequest(event.data.args ?? "", state.view.level);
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
				...afterCommand(state, level),
				pending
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
			const tag = tagOf(event.data);
			if (tag === "workflow-request") return {
				...state,
				thisTurn: "requested"
			};
			const banner = bannerOfTag(tag);
			return banner ? afterBanner(state, banner, event.seq) : state;
		}
		case "turn/start":
		case "turn/end": return state.thisTurn === null ? state : {
			...state,
			thisTurn: null
		};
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
		authorised: false,
		thisTurn: null
	}),
	apply: apply$2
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
/**
* Who answers the workflow tool in the present turn: our runner, DSH's own engine, or nobody, because the level
* was turned off after the turn began.
*/
function workflowRunnerOf({ view, thisTurn }) {
	if (view.level !== "off" || thisTurn === "requested") return "ours";
	return thisTurn === "withdrawn" ? "refused" : "dsh";
}
function trackLevel(harness) {
	return harness.project({
		...levelFold,
		key: LEVEL_KEY,
		stateVersion: 3,
		view: ({ view }) => view
	});
}
// src/host/strings/commands.ts
const LEVELS_ZH = {
	off: "关闭",
	high: "高阶",
	ultra: "极致"
};
const COMMAND_STRINGS = {
	en: {
		/** Joins sentences. Chinese puts no space between them. */
		join: (...sentences) => sentences.join(" "),
		topLevelOnly: "This command works only in the session that you talk to, not in a subagent's.",
		didYouMean: (line) => `Nothing was started. Did you mean ${line}?`,
		textNotSent: (text) => `This was not sent to the model: ${text}`,
		taskSent: "The task has been sent.",
		attachmentsNeedTask: (line) => `Attachments need words to go with them: ${line}.`,
		attachmentsNotSent: "The attachments were not sent.",
		noAttachments: "/ultracode-run takes no attachments. Send them with /ultracode high <task>.",
		levelCommand: "Let the model run multi-agent workflows: off, high or ultra",
		levelSet: (level) => ({
			off: "Ultracode is off.",
			high: "Ultracode is at high: a few parallel perspectives, then an attempt to refute each finding.",
			ultra: "Ultracode is at ultra: wide rounds until nothing new turns up, refutation and a completeness check. It can cost many tokens."
		})[level],
		offInMidTurn: (atWork) => atWork ? "The present workflow goes on, and further ones in this turn are refused. /ultracode-run stop stops it." : "Further workflows in this turn are refused.",
		levelStatus: (level, tool, visible) => `Ultracode level: ${level}. The ${tool} tool is ${visible ? "visible" : "not visible"} in this session.`,
		levelSuspended: (level, tool) => `Ultracode level: ${level}, suspended while Ultra hides the ${tool} tool. /ultra off brings it back.`,
		bannerRow: (level) => `Ultracode is at ${level} for this turn`,
		disarmRow: "Ultracode no longer applies",
		levelUnknown: (word) => `Unknown level ${JSON.stringify(word)}.`,
		levelUnclear: "The level is unchanged, because the words after it may not be meant as a task.",
		levelUsage: "Usage: /ultracode [off | high | ultra] [task], or /ultracode status. With no word it moves to the next level.",
		levelAndTask: "/ultracode high <task>",
		noWorkflowTool: (tool) => `Ultracode needs the ${tool} tool, which this session does not have. Start a new session in Standard mode, or set workflowToolName.`,
		armingUnderUltra: (tool) => `Ultra is on and hides the ${tool} tool. Type /ultra off first.`,
		ultraCommand: "Let the model delegate a goal to subagents as it goes",
		ultraUsage: "Usage: /ultra <goal>, or /ultra status | stop | off.",
		ultraAndGoal: "/ultra <goal>",
		ultraStatus: (on) => `Ultra is ${on ? "on" : "off"}.`,
		ultraStarted: "Ultra is on. The goal has been sent.",
		ultraOff: "Ultra is off.",
		runCommand: "Run, resume, save or list workflows, or stop the run",
		runUsage: "Usage: /ultracode-run <workflow> [words] | resume | save <name> | list | stop [agent] | dismiss.",
		stopped: (count) => `Stopped${count === 0 ? "" : count === 1 ? " 1 agent" : ` ${count} agents`}. Nothing runs until you write again.`,
		nothingToStop: "No run is at work.",
		memberStopped: (name) => `Stopped ${name}.`,
		memberUnknown: (name) => `No agent named ${JSON.stringify(name)} is at work. /ultracode-run stop stops the whole run.`,
		memberAmbiguous: (name) => `Several agents are named ${JSON.stringify(name)}. Stop one from the run panel.`,
		dismissed: "Receipt dismissed.",
		stillAtWork: "The run is still at work.",
		workflowAsked: (name) => `The model has been asked to run ${name}.`,
		workflowRow: (name) => `Run the workflow ${name}`,
		workflowUnknown: (name) => `There is no workflow named ${JSON.stringify(name)}. /ultracode-run list shows those that there are.`,
		workflowBroken: (path, line, cause) => `${path} cannot be run${line === void 0 ? "" : ` (line ${line})`}: ${cause}`,
		resumeAsked: "The model has been asked to finish the last incomplete run.",
		resumeRow: "Finish the last incomplete run",
		nothingToResume: "This session has no incomplete run.",
		saved: (path, name) => `Saved as ${path}. Run it with /ultracode-run ${name}.`,
		nothingToSave: "This session has run no workflow script yet.",
		saveName: "Usage: /ultracode-run save <name>. A name has up to 64 letters, digits, dots, hyphens and underscores, and starts with a letter or a digit.",
		saveReserved: (name) => `${JSON.stringify(name)} is taken by a built-in workflow or a word of this command. Choose another name.`,
		saveExists: (path) => `${path} exists, and was left as it is. Choose another name.`,
		saveFailed: (cause) => `The script could not be saved: ${cause}`,
		workflowsTitle: "Workflows:",
		workflowLine: (name, source, description) => `- ${name} (${source})${description && `: ${description}`}`,
		builtIn: "built in",
		shadowed: "not used, because an earlier one has this name",
		runsTitle: "Runs of this session:",
		runLine: (number, facts, report) => `- Run ${number} (${facts.join(", ")}): ${report}`,
		runStates: {
			atWork: "at work",
			complete: "complete",
			incomplete: "incomplete"
		},
		onDisk: (size) => `${size} on disk`,
		about: (money) => `about ${money}`,
		noFolder: "it has no folder",
		noRun: "No run yet."
	},
	zh: {
		join: (...sentences) => sentences.join(""),
		topLevelOnly: "此命令只能在你对话的主会话中使用，不能用于子 Agent 的会话。",
		didYouMean: (line) => `没有启动任何运行。你是想输入 ${line} 吗？`,
		textNotSent: (text) => `以下文字没有发给模型：${text}`,
		taskSent: "任务已发送。",
		attachmentsNeedTask: (line) => `附件需要和文字一起发送：${line}。`,
		attachmentsNotSent: "附件没有发送。",
		noAttachments: "/ultracode-run 不接受附件。请用 /ultracode high <任务> 发送附件。",
		levelCommand: "允许模型运行多 Agent 工作流：off、high 或 ultra",
		levelSet: (level) => ({
			off: "Ultracode 已关闭。",
			high: "Ultracode 已设为高阶：先从几个角度并行调查，再逐条尝试反驳。",
			ultra: "Ultracode 已设为极致：多轮广泛调查直到没有新发现，再反驳并检查是否有遗漏。可能消耗大量 token。"
		})[level],
		offInMidTurn: (atWork) => atWork ? "当前的工作流会继续运行，本回合后续的工作流将被拒绝。输入 /ultracode-run stop 可以停止它。" : "本回合后续的工作流将被拒绝。",
		levelStatus: (level, tool, visible) => `Ultracode 档位：${LEVELS_ZH[level]}。本会话${visible ? "可以" : "无法"}使用 ${tool} 工具。`,
		levelSuspended: (level, tool) => `Ultracode 档位：${LEVELS_ZH[level]}，因 Ultra 隐藏了 ${tool} 工具而暂停。输入 /ultra off 即可恢复。`,
		bannerRow: (level) => `本回合 Ultracode 档位：${LEVELS_ZH[level]}`,
		disarmRow: "Ultracode 不再生效",
		levelUnknown: (word) => `没有“${word}”这个档位。`,
		levelUnclear: "档位没有改变，因为档位后面的文字不像是一项任务。",
		levelUsage: "用法：/ultracode [off | high | ultra] [任务]，或 /ultracode status。不带参数时切换到下一档。",
		levelAndTask: "/ultracode high <任务>",
		noWorkflowTool: (tool) => `Ultracode 需要 ${tool} 工具，但本会话没有。请用标准模式新建会话，或设置 workflowToolName。`,
		armingUnderUltra: (tool) => `Ultra 已开启并隐藏了 ${tool} 工具。请先输入 /ultra off。`,
		ultraCommand: "让模型边做边把目标分派给子 Agent",
		ultraUsage: "用法：/ultra <目标>，或 /ultra status | stop | off。",
		ultraAndGoal: "/ultra <目标>",
		ultraStatus: (on) => `Ultra ${on ? "已开启" : "未开启"}。`,
		ultraStarted: "Ultra 已开启，目标已发送。",
		ultraOff: "Ultra 已关闭。",
		runCommand: "运行、恢复、保存或列出工作流，或停止本次运行",
		runUsage: "用法：/ultracode-run <工作流> [文字] | resume | save <名称> | list | stop [Agent 名称] | dismiss。",
		stopped: (count) => `已停止${count === 0 ? "" : ` ${count} 个 Agent`}。在你再次发消息之前不会有任何运行。`,
		nothingToStop: "当前没有进行中的运行。",
		memberStopped: (name) => `已停止 ${name}。`,
		memberUnknown: (name) => `没有名为“${name}”的 Agent 正在工作。输入 /ultracode-run stop 可以停止整个运行。`,
		memberAmbiguous: (name) => `有多个 Agent 名为“${name}”，请在运行面板中选择要停止的那个。`,
		dismissed: "回执已收起。",
		stillAtWork: "本次运行尚未结束。",
		workflowAsked: (name) => `已请模型运行 ${name}。`,
		workflowRow: (name) => `运行工作流 ${name}`,
		workflowUnknown: (name) => `没有名为“${name}”的工作流。输入 /ultracode-run list 可以查看现有的工作流。`,
		workflowBroken: (path, line, cause) => `${path} 无法运行${line === void 0 ? "" : `（第 ${line} 行）`}：${cause}`,
		resumeAsked: "已请模型完成上一次未完成的运行。",
		resumeRow: "完成上一次未完成的运行",
		nothingToResume: "本会话没有未完成的运行。",
		saved: (path, name) => `已保存为 ${path}。输入 /ultracode-run ${name} 即可运行。`,
		nothingToSave: "本会话还没有运行过工作流脚本。",
		saveName: "用法：/ultracode-run save <名称>。名称最多 64 个字符，可以包含文字、数字、点、连字符和下划线，并以文字或数字开头。",
		saveReserved: (name) => `“${name}”已被内置工作流或本命令的关键字占用，请换一个名称。`,
		saveExists: (path) => `${path} 已存在，未作改动。请换一个名称。`,
		saveFailed: (cause) => `脚本保存失败：${cause}`,
		workflowsTitle: "工作流：",
		workflowLine: (name, source, description) => `- ${name}（${source}）${description && `：${description}`}`,
		builtIn: "内置",
		shadowed: "未启用，因为前面已有同名的工作流",
		runsTitle: "本会话的运行：",
		runLine: (number, facts, report) => `- 第 ${number} 次运行（${facts.join("，")}）：${report}`,
		runStates: {
			atWork: "进行中",
			complete: "已完成",
			incomplete: "未完成"
		},
		onDisk: (size) => `占用磁盘 ${size}`,
		about: (money) => `约 ${money}`,
		noFolder: "没有运行目录",
		noRun: "还没有运行记录。"
	}
};
const stringsOf = (host) => COMMAND_STRINGS[host.language()];
// src/host/commands/answer.ts
const textOf = (lines) => lines.filter(Boolean).join("\n").toWellFormed();
const success = (...lines) => ({
	kind: "success",
	text: textOf(lines)
});
const refusal = (...lines) => ({
	kind: "error",
	text: textOf(lines)
});
/** Puts sentences on one line, for DSH shows only an answer's first line until it is opened. */
function oneParagraph(host, ...sentences) {
	return stringsOf(host).join(...sentences.filter((sentence) => Boolean(sentence)));
}
/** Gives back words that were meant for the model, so that none is lost. */
function notSent(host, text) {
	return text !== "" && stringsOf(host).textNotSent(text);
}
/** Suggests the line that does `control`, to someone who has just typed the command `name`. */
function didYouMean(host, name, control) {
	const say = stringsOf(host);
	const own = `/${name} ${control}`;
	const lines = {
		help: own,
		status: own,
		stop: own,
		off: name === "ultracode-run" ? `/${LEVEL_COMMAND} off` : own,
		high: `/${LEVEL_COMMAND} high`,
		unknownLevel: `/${LEVEL_COMMAND} high`,
		ultra: `/${LEVEL_COMMAND} ultra`,
		on: name === "ultracode-run" ? `/${LEVEL_COMMAND} high` : say.ultraAndGoal
	};
	return say.didYouMean(lines[control] ?? `/ultracode-run ${control}`);
}
function addRootCommand(host, command) {
	host.harness.commands.add({
		...command,
		handler: (invocation) => isTopLevel(invocation.agent) ? command.handler(invocation) : refusal(stringsOf(host).topLevelOnly)
	});
}
// src/host/harness/inbox.ts
/** Edits an agent's inbox, and holds an agent idle. */
const editing = /* @__PURE__ */ new WeakSet();
/** For each agent, the ids of the messages that DSH has last claimed for a step. */
const claimed = /* @__PURE__ */ new WeakMap();
/** After 0.2.1, a cancel before the step puts the claimed messages back. They must not count as new, and lift a Stop. */
function noteClaimed(agent, { id }) {
	claimed.set(agent, new Set([...claimed.get(agent) ?? [], id].slice(-100)));
}
/** Forgets a claimed message that is back in the inbox, so that it is new if the person sends it again. */
function noteInserted(agent, { id }) {
	claimed.get(agent)?.delete(id);
}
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
/** Hands a new message to `stage` as it now stands, unless we inserted it, DSH put it back, or an earlier stage has taken it out. */
function currentMessage(agent, { id }, stage) {
	if (editing.has(agent) || claimed.get(agent)?.has(id) || !hasInbox(agent)) return;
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
// src/host/commands/pending.ts
/** Keeps the root from taking a step until DSH has logged a command that the step depends on. */
const running = /* @__PURE__ */ new WeakMap();
/**
* An idle root stays asleep until `command` is over, and then opens a turn only if a person's message has come for it.
* DSH would otherwise open one for a plain-message command that has left the inbox, and fill it with context of its own.
*/
function holdRootFor(root, command, keepsMessage = false) {
	const over = Promise.allSettled([running.get(root), command]).then(() => {});
	running.set(root, over);
	const before = new Set(pendingOf(root).map(({ id }) => id));
	const isWokenForNothing = () => {
		const pending = pendingOf(root);
		return !keepsMessage && pending.length > 0 && pending.every(({ id }) => before.has(id));
	};
	if (root.status === "idle") holdAsleep(root, over, isWokenForNothing).catch(() => {});
}
/** Settles when the commands that are under way for this root have been logged. */
function commandsLogged(root) {
	return running.get(root);
}
// src/host/harness/fork.ts
/** Starts a fork with all that its parent has read. DSH's own fork stops at the end of the last whole turn. */
const STOCK_PROVIDER = "fork";
const OWN_PROVIDER = `${PLUGIN}-fork`;
const NO_IMAGES = "[There were images here, which your model cannot read. Say so if your task depends on them.]";
/** Whether the fork that a parent is starting runs on a model that takes no images. Its starts come one at a time. */
const textOnly = /* @__PURE__ */ new WeakMap();
function replaceImages(content) {
	return content.map((block) => block.type === "image" ? textBlock(NO_IMAGES) : block);
}
function withoutImages(event) {
	if (event.type === "user/message") return {
		...event,
		data: {
			...event.data,
			content: replaceImages(event.data.content)
		}
	};
	if (event.type !== "tool/result") return event;
	const { message } = event.data;
	const [result] = message.content;
	return {
		...event,
		data: {
			...event.data,
			message: {
				...message,
				content: [{
					...result,
					content: replaceImages(result.content)
				}]
			}
		}
	};
}
/** The parent's log up to the reply that it is acting on, with that step and its turn closed. */
function seedOf(session, log) {
	const last = log.findLast(({ type }) => type === "step/start" || type === "step/end" || type === "turn/end");
	if (last?.type !== "step/start" && last?.type !== "step/end") return log.slice(0, (last?.seq ?? -1) + 1);
	const { turn, step } = last.data;
	const isOpen = last.type === "step/start";
	const reply = isOpen ? log.slice(last.seq).find(({ type }) => type.startsWith("assistant/")) : log[last.seq + 1];
	const seed = log.slice(0, reply?.seq);
	const reason = { kind: session.header.version >= 4 ? "forked" : "interrupted" };
	const closers = [...isOpen ? [{
		type: "step/end",
		data: {
			turn,
			step
		}
	}] : [], {
		type: "turn/end",
		data: {
			turn,
			reason
		}
	}];
	const { time } = seed.at(-1) ?? last;
	return [...seed, ...closers.map((event, index) => ({
		...event,
		time,
		seq: seed.length + index
	}))];
}
/**
* The provider that serves `name`: ours in the place of DSH's fork, and else `name` itself. Ours is registered
* when it is first needed. DSH does not use it to resume a child, so a fork outlives the plugin.
*/
async function providerFor(subagents, name, parent, takesImages) {
	if (name !== STOCK_PROVIDER || !offers(subagents, "registerProvider")) return name;
	const stock = subagents.getProvider(name);
	if (stock === void 0) return name;
	textOnly.set(parent, parent.session.header.version < 4 && !await takesImages());
	if (subagents.getProvider(OWN_PROVIDER)) return OWN_PROVIDER;
	subagents.registerProvider({
		name: OWN_PROVIDER,
		capabilities: stock.capabilities,
		inheritsParentContext: true,
		start: (request) => stock.start(request),
		async prepareContinuable(request) {
			const { session } = request.parent;
			const log = offers(session, "snapshotEvents") ? session.snapshotEvents() : session.events;
			if (!Array.isArray(log)) return await stock.prepareContinuable?.(request) ?? {};
			const seed = seedOf(session, textOnly.get(request.parent) ? log.map(withoutImages) : log);
			return seed.length > 0 ? { seed } : {};
		}
	});
	return OWN_PROVIDER;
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
	#residents;
	#known = /* @__PURE__ */ new Set();
	#waiting = [];
	#entering = 0;
	/** `residents` lists the host's live agents, which are few however many this root has started. */
	constructor(limit, residents) {
		this.#limit = limit;
		this.#residents = residents;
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
		const free = this.#limit() - this.#residents().filter(({ id }) => this.#known.has(id)).length;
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
// src/host/harness/routes.ts
/** Works out the provider, model and effort that a child runs on, from what DSH says it offers. */
function llmOf({ ctx }, method) {
	const llm = ctx.get("llm");
	return offers(llm, method) ? llm : void 0;
}
async function effortsOf(parent, { provider, model }) {
	if (provider === void 0 || model === void 0) return [];
	return (await llmOf(parent, "resolveModelInfo")?.resolveModelInfo(provider, model))?.reasoning?.efforts.map(({ id }) => id) ?? [];
}
/** Without this a child runs on the model that its parent was created with. */
async function agentOptionsFor(parent, wanted) {
	const header = parent.session.requestHeader();
	const provider = wanted.provider ?? header?.config.provider;
	const model = wanted.model ?? header?.config.model;
	const route = {
		...provider && { provider },
		...model && { model }
	};
	if (wanted.effort) return {
		...route,
		reasoningEffort: wanted.effort
	};
	const reasoningEffort = header?.config.reasoningEffort;
	if (!header || reasoningEffort === void 0 || header.adapterDefaults?.reasoningEffort) return route;
	return provider === header.config.provider && model === header.config.model || (await effortsOf(parent, route)).includes(reasoningEffort) ? {
		...route,
		reasoningEffort
	} : route;
}
/** Hosts without `startActivation` ignore the effort among a child's options, so it is set on each request. */
function keepEffort(child, { reasoningEffort }) {
	if (reasoningEffort === void 0) return;
	child.ctx.on("agent/request", async (_, next) => ({
		...await next(),
		reasoningEffort
	}));
}
/** The parts of `wanted` that DSH offers, in DSH's spelling. `defaultModel` stands in for a model that it does not. */
async function offeredRoute(parent, wanted, defaultModel) {
	const present = parent.session.requestHeader()?.config;
	const among = (names, name) => name === void 0 ? void 0 : names.find((known) => known !== void 0 && plain(known) === plain(name));
	const provider = among([...(llmOf(parent, "listProviders")?.listProviders() ?? []).map(({ id }) => id), present?.provider], wanted.provider);
	const actual = provider ?? present?.provider;
	const ids = ((wanted.model && actual ? await llmOf(parent, "listModels")?.listModels(actual).catch(() => []) : []) ?? []).map(({ id }) => id);
	const unlisted = ids.length === 0 && !among([
		"haiku",
		"sonnet",
		"opus",
		"inherit"
	], wanted.model) ? wanted.model : void 0;
	const model = among([
		...ids,
		present?.model,
		defaultModel,
		unlisted
	], wanted.model);
	return {
		provider,
		model,
		effort: among(wanted.effort ? await effortsOf(parent, {
			provider: actual,
			model: model ?? defaultModel ?? present?.model
		}).catch(() => []) : [], wanted.effort)
	};
}
/** DSH fails a child that is sent an image if its model takes none. */
async function takesImages(parent, { provider, model }) {
	if (provider === void 0 || model === void 0) return false;
	return (await llmOf(parent, "resolveModelInfo")?.resolveModelInfo(provider, model))?.inputModalities?.includes("image") ?? true;
}
// src/host/harness/children.ts
/** Starts and messages DSH's subagents, by whichever calls this host has. */
const DEFAULT_POOL = 8;
const MAX_NAME_CHARS$4 = 32;
/**
* After 0.2.1 DSH shows a child under a name of a-z, digits and hyphens, which starts with a letter and is not
* `lead`. It must be unique among all siblings that the parent ever had, hence the random ending.
*/
function hostNameOf(label) {
	const ending = randomUUID().slice(0, 6);
	return `${(label.toLowerCase().match(/[a-z][a-z\d]*(?:[^a-z\d]+[a-z\d]+)*/)?.[0] ?? "agent").replaceAll(/[^a-z\d]+/g, "-").slice(0, MAX_NAME_CHARS$4 - ending.length - 1)}-${ending}`;
}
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
/** DSH would make a child's title from the opening of its brief, which is the same for all. */
function setTitle({ ctx, session }, title) {
	const titles = ctx.get("sessionTitle");
	if (!offers(titles, "rename")) return;
	try {
		titles.rename(session, title);
	} catch {}
}
/**
* Ends a child's turn and empties its inbox, whereupon every version of DSH releases it. The drain calls
* would do no more, and they are gone from later versions.
*/
function cancelChild(child) {
	child.cancel({ kind: "parent" });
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
	const lastDelivery = /* @__PURE__ */ new WeakMap();
	const admit = async (delivery, onQueued, deliver) => {
		const enter = () => {
			const entered = Promise.allSettled([lastDelivery.get(delivery.parent)]).then(deliver);
			lastDelivery.set(delivery.parent, entered);
			return entered;
		};
		if (poolSize() === 1e400) return enter();
		const pool = pools.get(delivery.root) ?? new Pool(poolSize, () => ctx.get("agents")?.list() ?? []);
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
		const { label, parent, signal } = start;
		const agentOptions = await agentOptionsFor(parent, start.route);
		const subagents = required();
		const seesImages = () => takesImages(parent, agentOptions);
		const images = start.images.length === 0 || await seesImages() ? start.images : [textBlock(NO_IMAGES)];
		const request = {
			parent,
			prompt: [textBlock(start.text), ...images],
			agentOptions
		};
		const provider = await providerFor(subagents, start.provider, parent, seesImages);
		const spec = {
			provider,
			label,
			signal,
			request,
			...childId && { childId }
		};
		const forCaller = start.resultTo === "caller";
		const onCreated = (child) => {
			if (forCaller && !activates()) keepEffort(child, request.agentOptions);
			start.onCreated(child);
		};
		const ticket = { start: {
			...start,
			onCreated
		} };
		const id = await starting.run(ticket, async () => {
			if (offers(subagents, "startActivation")) {
				const activation = {
					...spec,
					...request,
					name: hostNameOf(label),
					delivery: forCaller ? "caller" : "parent"
				};
				return (await subagents.startActivation(activation)).childId;
			}
			if (!forCaller) return (await subagents.startContinuable(spec)).childId;
			const run = await subagents.start(provider, {
				...request,
				label,
				signal
			});
			Promise.allSettled([run.result]).then(() => run.dispose()).catch((error) => events.warn("a workflow agent could not be released", error));
			return run.id;
		});
		if (ticket.start === void 0) return id;
		const unguarded = ctx.get("agents")?.get(id);
		if (unguarded) cancelChild(unguarded);
		throw new Error("this DSH did not announce the child before its first step, so it cannot be guarded");
	};
	return {
		poolSize,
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
// src/host/harness/page.ts
/**
* Learns two things that DSH does not pass on from its page: the browser's language, and that the list of commands
* is being read. It listens to Node's notices of HTTP requests, so it adds no route and cannot affect one.
*/
const REQUESTS = "http.server.request.start";
/** The page's load and the person's input. Requests that a page makes by itself would set two pages against each other. */
const BY_THE_PERSON = /^\/(\?|$)|\/api\/(commands\/execute|session[./]prompt)$/;
const COMMAND_LIST = /\/api\/commands\/list$/;
function onRequest(events, listener) {
	const contained = events.contain("HTTP request", listener);
	const heard = (notice) => void contained(notice.request);
	subscribe$1(REQUESTS, heard);
	events.onUnload(() => void unsubscribe(REQUESTS, heard));
}
function onCommandList(events, listener) {
	onRequest(events, ({ url = "" }) => COMMAND_LIST.test(url) && listener());
}
/** As DSH's page chooses: the first of the browser's languages that it has, else English. */
function languageIn(accepted) {
	if (accepted === void 0 || accepted === "*") return void 0;
	return /(?:^|,)\s*(zh|en)\b/i.exec(accepted)?.[1]?.toLowerCase() === "zh" ? "zh" : "en";
}
/** Returns the way to read the language of the page that the person used last. */
function watchPageLanguage(events, onChange) {
	let language;
	onRequest(events, ({ url = "", headers }) => {
		const asked = BY_THE_PERSON.test(url) ? languageIn(headers["accept-language"]) : void 0;
		if (asked === void 0 || asked === language) return;
		language = asked;
		onChange();
	});
	return () => language;
}
// src/host/harness/command-list.ts
const isSame = (a, b) => a?.hint === b.hint && a.description === b.description;
function enter(registry, command, wording) {
	const { name, handler, takesAttachments } = command;
	const input = {
		hint: wording.hint,
		...takesAttachments && {
			images: true,
			attachments: true
		}
	};
	return {
		...wording,
		remove: registry.register({
			name,
			input,
			description: wording.description,
			handler
		})
	};
}
var CommandList = class {
	#ctx;
	#events;
	/** The entries that every session has, by name. */
	#shared = /* @__PURE__ */ new Map();
	/** The entries that stand in for those in one session. DSH removes them with the agent. */
	#own = /* @__PURE__ */ new WeakMap();
	constructor(ctx, events) {
		this.#ctx = ctx;
		this.#events = events;
		events.onUnload(() => {
			for (const root of this.roots()) this.#own.get(root)?.forEach(({ remove }) => remove());
		});
	}
	/** The open sessions that a person talks to. */
	roots() {
		const agents = this.#ctx.get("agents");
		return offers(agents, "list") ? agents.list().filter(isTopLevel) : [];
	}
	/** Calls `listener` whenever a page asks for the list. */
	onRead(listener) {
		onCommandList(this.#events, listener);
	}
	/** Throws if another plugin has the name. */
	add(scope, command) {
		const entry = enter(scope.commands, command, {
			hint: command.hint,
			description: command.describe()
		});
		this.#shared.set(command.name, {
			command,
			scope,
			entry
		});
	}
	/** Asks each command for its description again, which follows the person's language. */
	describeAgain() {
		for (const { command, scope, entry } of this.#shared.values()) {
			if (scope.fiber.uid === null || entry.description === command.describe()) continue;
			entry.remove();
			this.add(scope, command);
		}
	}
	/** Words a command differently in one session. What `change` leaves out is as in every other. */
	reword(root, name, change) {
		const shared = this.#shared.get(name);
		const registry = root.ctx.get("commands");
		if (!shared || !registry || shared.scope.fiber.uid === null || root.ctx.fiber.uid === null) return;
		if (registry.find(root, name)?.handler !== shared.command.handler) return;
		const { hint = shared.entry.hint, description = shared.entry.description } = change;
		const wording = {
			hint,
			description
		};
		const own = this.#own.get(root) ?? /* @__PURE__ */ new Map();
		this.#own.set(root, own);
		if (isSame(own.get(name), wording)) return;
		own.get(name)?.remove();
		own.delete(name);
		if (!isSame(shared.entry, wording)) own.set(name, enter(registry, shared.command, wording));
	}
};
// src/host/harness/commands.ts
/** Registers commands with DSH, and runs them on the person's behalf. */
function commands(ctx, events, loaded) {
	const taken = /* @__PURE__ */ new Set();
	/** DSH takes attachments only as uploads, so those of a plain message reach the handler beside it. */
	const attached = /* @__PURE__ */ new WeakMap();
	const list = new CommandList(ctx, events);
	return {
		list,
		isTaken: (name) => taken.has(name),
		exist: () => offers(ctx.get("commands"), "execute"),
		add(command) {
			const { name } = command;
			const handler = (invocation) => command.handler({
				...invocation,
				attachments: attached.get(invocation.signal) ?? invocation.attachments
			});
			ctx.inject(["commands"], (scope) => {
				const register = () => {
					if (scope.fiber.uid === null) return;
					list.add(scope, {
						...command,
						handler
					});
					taken.delete(name);
				};
				loaded().then(register).catch((error) => {
					taken.add(name);
					events.warn(`/${name} is off`, error);
				});
			});
		},
		async run(agent, line, attachments) {
			const { signal } = new AbortController();
			attached.set(signal, attachments);
			try {
				await loaded();
				return (await ctx.get("commands")?.execute(agent, line, [], signal))?.result;
			} catch (error) {
				events.warn("a typed command failed", error);
				return {
					kind: "error",
					text: messageOf(error)
				};
			}
		}
	};
}
// src/host/harness/empty-step.ts
/**
* DSH makes no request for a step that has no message. But DSH 0.2.1's clock adds the time to every step, from a
* listener that it puts in front of ours, and the model would be paid to read nothing else.
*/
var EmptySteps = class {
	#ctx;
	/** The signals of the turns whose present step is to stay empty. */
	#skipped = /* @__PURE__ */ new WeakSet();
	#remove;
	constructor(ctx) {
		this.#ctx = ctx;
	}
	/** The decision that ends the turn of `signal` here. */
	skip(signal) {
		this.#skipped.add(signal);
		return {
			kind: "enter",
			messages: []
		};
	}
	/** Puts our listener in front of all others. Call this when an agent starts to run, since presets load late. */
	moveToFront() {
		if (this.#ctx.fiber.uid === null) return;
		this.#remove?.();
		this.#remove = this.#ctx.on("agent/pre-step", async ({ signal }, next) => {
			const decision = await next();
			if (!this.#skipped.delete(signal) || decision.kind === "reject") return decision;
			return {
				...decision,
				messages: []
			};
		}, { prepend: true });
	}
};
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
// src/host/harness/headless.ts
/** Writes to the terminal and sets the exit code in DSH's headless profile, which prints only what the model says. */
/** DSH's own codes are 0 and 1. A higher one comes from a signal, and stays. */
const HIGHEST_CODE_OF_DSH = 1;
function headless(ctx) {
	const startup = () => ctx.get("headlessStartup");
	let last;
	return {
		isActive: () => startup() !== void 0,
		print(text, to) {
			const options = startup();
			process[isRecord(options) && options.json === true ? "stderr" : to].write(`${text}\n`);
		},
		endWith(ending) {
			if (last === void 0) process.once("exit", (code) => {
				if (last?.text) process.stderr.write(`${last.text}\n`);
				if (last?.code !== void 0 && code <= HIGHEST_CODE_OF_DSH) process.exitCode = last.code;
			});
			last = ending;
		}
	};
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
var Projections = class {
	#ctx;
	#events;
	#cells = /* @__PURE__ */ new WeakMap();
	#registrations = [];
	constructor(ctx, events) {
		this.#ctx = ctx;
		this.#events = events;
	}
	canRead(session) {
		return offers(this.#ctx.get("sessionProjections"), "stateOf") || "events" in session;
	}
	/** Settles once DSH has taken every projection, or is known to have no registry yet. */
	registered() {
		return Promise.allSettled(this.#registrations);
	}
	/** Registers the fold with DSH, and returns the way to read its state for an agent. */
	add(projection) {
		let readFromDsh;
		const registering = this.#ctx.inject(["sessionProjections"], async ({ sessionProjections: registry }) => {
			const states = registry;
			if (offers(states, "stateOf")) readFromDsh = (session) => states.stateOf(session, projection.key);
			else if (!projection.view) return;
			const register = async () => {
				const handle = await Promise.resolve(registry.register(definitionOf(projection)));
				if (offers(handle, "stateOf")) readFromDsh = (session) => handle.stateOf(session);
			};
			await register().catch((error) => this.#events.warn(`${projection.key} could not be registered`, error));
		});
		this.#registrations.push(registering);
		const lastRead = /* @__PURE__ */ new WeakMap();
		return ({ session }) => {
			const state = readFromDsh?.(session) ?? lastRead.get(session) ?? this.#foldInMemory(projection, session);
			if (readFromDsh) lastRead.set(session, state);
			return state;
		};
	}
	/** Brings the folds that we keep ourselves up to date. */
	observe(session, event) {
		for (const [fold, cell] of this.#cells.get(session) ?? []) {
			if (event.seq <= cell.seq) continue;
			cell.state = fold.apply(cell.state, event);
			cell.seq = event.seq;
		}
	}
	/** The first reading for a session folds its whole log. */
	#foldInMemory(fold, session) {
		if (!("events" in session)) return fold.init();
		const cells = this.#cells.get(session) ?? /* @__PURE__ */ new Map();
		this.#cells.set(session, cells);
		if (!cells.has(fold)) {
			const { events } = session;
			const state = events.reduce((before, event) => fold.apply(before, event), fold.init());
			cells.set(fold, {
				state,
				seq: events.length - 1
			});
		}
		return cells.get(fold)?.state;
	}
};
/** One definition in both shapes that hosts read. Both values come from our own fold, so they parse as they are. */
function definitionOf(projection) {
	const schema = { parse: (value) => value };
	const { view } = projection;
	return {
		...projection,
		schema,
		stateSchema: schema,
		wire: view && {
			viewSchema: schema,
			view,
			summary: false
		}
	};
}
// src/host/harness/sandbox.ts
/** Sets and inspects an agent's file sandbox. */
function sandboxOf({ ctx, session }) {
	return ctx.get("sandboxPolicy")?.resolve({ session });
}
/** Sets the mode in the agent's own log. Returns the mode that it had, if that was another. */
function setSandbox(agent, mode) {
	const before = sandboxOf(agent)?.mode;
	if (before === void 0 || before === mode) return void 0;
	agent.session.append("sandbox/mode", {
		mode,
		source: "delegation"
	});
	return before;
}
/** Makes the agent's sandbox read-only for one tool call. Returns the undo. */
function confine(agent) {
	const before = setSandbox(agent, "read-only");
	return () => {
		if (before) setSandbox(agent, before);
	};
}
const sandboxFold = {
	init: () => ({
		inStep: false,
		mode: null
	}),
	apply(state, event) {
		if (event.type === "step/start") return {
			...state,
			inStep: true
		};
		if (event.type === "step/end") return {
			...state,
			inStep: false
		};
		if (event.type !== "sandbox/mode") return state;
		const { inStep, mode: from } = state;
		const { mode, source } = event.data;
		return {
			inStep,
			mode,
			...inStep && mode === "read-only" && source === "delegation" && { confined: { from } }
		};
	}
};
/** Undoes a `confine` whose own undo was lost in a crash. */
function undoConfine(agent, { confined }) {
	const mode = confined && (confined.from ?? agent.ctx.get("sandboxPolicy")?.defaultMode);
	if (mode) setSandbox(agent, mode);
}
/** A tool offers `sandbox_permissions` only when it works inside DSH's sandbox. */
function isSandboxed(agent, name, tool = findTool(agent, name)) {
	const properties = tool?.parameters.properties;
	return isRecord(properties) && "sandbox_permissions" in properties && agent.ctx.get("sandboxPolicy") !== void 0;
}
const ESCALATION_HINT = /\n\[sandbox: escalation available — retry this exact [^\]\n]*\]/g;
/** After a denied write, DSH advises a retry with `sandbox_permissions`, which it grants to no subagent. */
function withoutEscalationHint(result, decision) {
	if (decision.kind !== "accept" || "value" in decision) return decision;
	const before = decision.content ?? result.content;
	const content = before.map((block) => block.type === "text" && block.text.search(ESCALATION_HINT) >= 0 ? {
		...block,
		text: block.text.replaceAll(ESCALATION_HINT, "")
	} : block);
	return content.every((block, index) => block === before[index]) ? decision : {
		...decision,
		content
	};
}
/** Without a backend, such as bubblewrap, DSH refuses every confined command. This asks it, and runs nothing. */
async function hasSandboxBackend(agent) {
	const service = agent.ctx.get("sandbox");
	if (!offers(service, "confine")) return true;
	try {
		await service.confine(["true"], {
			...sandboxOf(agent),
			mode: "read-only"
		});
		return true;
	} catch {
		return false;
	}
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
	const pageLanguage = watchPageLanguage(events, () => void events.contain("language", announce)());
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
			return isRecord(locale) && typeof locale.preference === "string" ? locale.preference : pageLanguage() ?? navigator.language;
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
	const folds = new Projections(ctx, events);
	const planOf = folds.add({
		...planFold,
		key: "ultracodePlan",
		stateVersion: 1
	});
	const sandboxOf = folds.add({
		...sandboxFold,
		key: "ultracodeSandbox",
		stateVersion: 1
	});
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
			if (agent && !folds.canRead(agent.session)) return "sessionProjections.stateOf";
			if (agent && !canWrite(agent.session)) return `a known log format (it has ${agent.session.header.version})`;
			return missing("tools", "get");
		},
		runs(agent) {
			if (agent && !hasInbox(agent)) return "agent.inbox";
			if (agent && !offers(agent, "cancel")) return "agent.cancel";
			return needs.banner(agent) ?? missing("tools", "guard") ?? missing("llm", "stream") ?? missing("agents", "get", "list") ?? broken;
		},
		ultra: (agent) => needs.runs(agent) ?? missing("tools", "register", "restrict") ?? missing("systemPrompt", "section") ?? offspring.lacks(spawnProvider()),
		commands: () => missing("commands", "register"),
		display: () => missing("sessionProjections", "register"),
		settings: () => settings.isLive() ? void 0 : "settings.register"
	};
	return {
		...events,
		settings,
		folds,
		emptySteps: new EmptySteps(ctx),
		loaded,
		children: offspring,
		commands: commands(ctx, events, loaded),
		headless: headless(ctx),
		project: (projection) => folds.add(projection),
		lacks: (feature, agent) => needs[feature](agent),
		disable(seam) {
			if (broken === void 0) events.warn(`runs are off: this DSH lacks ${seam}`);
			broken = seam;
		},
		undoConfine: (agent) => undoConfine(agent, sandboxOf(agent)),
		isReadOnly: (root) => (sandboxOf(root).mode ?? root.ctx.get("sandboxPolicy")?.defaultMode) === "read-only",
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
			loaded().then(() => folds.registered()).then(() => !missing("agents", "list") && ctx.get("agents")?.list().forEach(listener)).catch((error) => events.warn("open sessions could not be taken over", error));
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
		counted: (amount) => `With the models that have no price, ${amount} counts toward the limit.`,
		unpriced: (tokens) => `${tokens} tokens, no price known`,
		tokens: (spent, allowance, { fresh, cached, output }) => `Agents' tokens: ${spent}${allowance ? ` of ${allowance}` : ""} (${fresh} fresh, ${output} output), plus ${cached} cached.`,
		time: (seconds) => `Time: ${seconds} s.`,
		paused: (seconds) => `Paused by the provider's rate limit for another ${seconds} s.`,
		leftOver: (names) => `Unfinished in earlier runs: ${names}.`,
		report: (path) => `Report: ${path}`,
		filesLost: (error) => `Some of this run's files could not be written (see runsDir): ${error}`,
		reportGone: (path) => `The report is no longer at ${path}`,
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
		counted: (amount) => `加上价格未知的模型，计入上限的是 ${amount}。`,
		unpriced: (tokens) => `${tokens} token，价格未知`,
		tokens: (spent, allowance, { fresh, cached, output }) => `各 Agent 的 token：${spent}${allowance ? ` / ${allowance}` : ""}（未缓存输入 ${fresh}，输出 ${output}），另有缓存命中 ${cached}。`,
		time: (seconds) => `用时：${seconds} 秒。`,
		paused: (seconds) => `因模型服务限流暂停，还需等待 ${seconds} 秒。`,
		leftOver: (names) => `此前运行中尚未完成：${names}。`,
		report: (path) => `报告：${path}`,
		filesLost: (error) => `本次运行的部分文件未能写入（请检查 runsDir）：${error}`,
		reportGone: (path) => `报告已不在原处：${path}`,
		reportTitle: (number) => `第 ${number} 次运行`,
		workflow: (name) => `工作流 ${name}`,
		agents: "各 Agent"
	}
};
// src/host/tree/receipt.ts
/** Words the receipt: what finished, what did not and why, and what it cost. */
/** A receipt names this many members for each cause, and gives this many causes. The report has them all. */
const MAX_NAMES$1 = 5;
const MAX_CAUSES = 10;
/** This avoids `toLocaleString`, whose first call loads 8 MB of locale data into DSH's process. */
const count$1 = (value) => String(value).replaceAll(/\B(?=(\d{3})+$)/g, ",");
function listOf(items, max, language = "en", separator = RECEIPT[language].comma) {
	const more = items.length > max ? [RECEIPT[language].more(items.length - max)] : [];
	return [...items.slice(0, max), ...more].join(separator);
}
const namesOf = (rows, language) => listOf(rows.map(({ name }) => shortName(name)), MAX_NAMES$1, language);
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
	const limit = maxRunCost?.amount ? formatMoney(maxRunCost) : void 0;
	const sentence = say.cost(formatMoney(cost), limit, models.join(say.comma));
	if (limit === void 0 || cost.counted <= cost.amount) return sentence;
	return sentence + say.gap + say.counted(formatMoney({
		...cost,
		amount: cost.counted
	}));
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
// src/host/strings/width.ts
const WIDTH = {
	en: {
		children: (real, asked) => `Children at once: ${real}, not the ${asked} of maxConcurrentSubagents.`,
		held: (places) => `Places held back for deeper levels (maxDepth): ${places}.`,
		workflow: (real, asked) => `Workflow agents at once: ${real}, not the ${asked} of maxConcurrentWorkflowAgents.`,
		pool: (size) => `DSH keeps at most ${size} subagents alive. Raise maxActiveSubagents under Plugins > Subagent.`,
		space: " "
	},
	zh: {
		children: (real, asked) => `同时运行的子 Agent 为 ${real} 个，少于 maxConcurrentSubagents 的 ${asked} 个。`,
		held: (places) => `另有 ${places} 个名额留给更深的层级（maxDepth）。`,
		workflow: (real, asked) => `同时运行的工作流 Agent 为 ${real} 个，少于 maxConcurrentWorkflowAgents 的 ${asked} 个。`,
		pool: (size) => `DSH 最多同时保留 ${size} 个子智能体，可在“插件 > 子智能体”中调高 maxActiveSubagents。`,
		space: ""
	}
};
// src/host/tree/width.ts
/** The host's pool holds back one place for each deeper level, so that parents cannot fill it and wait for ever. */
function childWidth({ maxConcurrentSubagents, maxDepth }, poolSize) {
	return Math.min(maxConcurrentSubagents, Math.max(1, poolSize - (maxDepth - 1)));
}
// src/host/commands/width.ts
/** `armed` says whether a level is set. Without one, the width of workflows is of no interest. */
function widthLine(host, armed) {
	const words = WIDTH[host.language()];
	const config = host.config();
	const pool = host.harness.children.poolSize();
	const children = childWidth(config, pool);
	const sentences = [];
	if (children < config.maxConcurrentSubagents) {
		sentences.push(words.children(children, config.maxConcurrentSubagents));
		if (children < pool) sentences.push(words.held(pool - children));
	}
	if (armed && pool < config.maxConcurrentWorkflowAgents) sentences.push(words.workflow(pool, config.maxConcurrentWorkflowAgents));
	return sentences.length > 0 ? [...sentences, words.pool(pool)].join(words.space) : void 0;
}
// src/host/commands/status.ts
/** Reads a session's runs for the commands, and words what `status` puts below the mode. */
/** The root's own runs as the log has them, oldest first. A fork's log also holds those of the session that it came from. */
function runsOf({ host, trees }, root) {
	trees.of(root)?.journal.flush();
	const { root: owner, run, members, earlier } = host.stored.run(root);
	return run && owner === root.id ? [...earlier, {
		run,
		members
	}] : [];
}
const lastRunOf = (plugin, root) => runsOf(plugin, root).at(-1);
function receiptLines$1(plugin, root) {
	const { host } = plugin;
	const last = lastRunOf(plugin, root);
	if (last === void 0) return [stringsOf(host).noRun];
	const { run, members } = last;
	const report = run.folder && join(run.folder, "report.md");
	const isGone = report && run.endedAt !== void 0 && !run.folderError && !existsSync(report);
	return [...receiptOf(isGone ? {
		...run,
		folder: void 0
	} : run, members, host.language(), Date.now(), leftOverOf(host.stored.run(root))), ...isGone ? [RECEIPT[host.language()].reportGone(report)] : []];
}
/** The current or last run, and what is off on this host. */
function statusLines(plugin, root) {
	const { host, levelOf } = plugin;
	return [
		...receiptLines$1(plugin, root),
		widthLine(host, levelOf(root).view.level !== "off"),
		...new Set(FEATURES.map((feature) => host.whyOff(feature, root)))
	];
}
// src/host/tree/stop.ts
/** The one way to end members and to stop a run. */
const MAX_UNREAD_CHARS = 500;
/** A cancel empties DSH's queue. The messages are delivered later, so the row keeps them in the person's view. */
function noteUnread(member) {
	const { agent, pending } = member;
	const written = pending.filter((message) => agent && isFromPerson(agent, message));
	if (written.length === 0) return;
	const text = written.map(({ content }) => textOf$1(content)).join("\n");
	member.apply({
		type: "described",
		details: { unread: clip(text, MAX_UNREAD_CHARS) }
	});
}
/** Ends members at once, and returns how many were at work. Their requests close during this call. */
function endMembers(members, ending) {
	const atWork = [...members].filter((member) => member.atWork);
	for (const member of atWork) {
		noteUnread(member);
		member.end(ending);
	}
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
// src/host/commands/stop.ts
/** The commands' ways to stop the run, or one of its members. */
/** Stops the run and says so. It returns nothing if nothing was at work. */
function stopAll({ host, trees, ultra, levelOf }, root) {
	const tree = trees.of(root);
	const isOurTurn = ultra.isOn(root) || workflowRunnerOf(levelOf(root)) !== "dsh";
	if (!(tree?.unsettled || isOurTurn && root.status !== "idle") || !tree && host.harness.lacks("runs", root)) return void 0;
	return stringsOf(host).stopped(stopRun(trees.open(root), { code: "person" }));
}
/** The members at work that have `target` as their name or id. */
function membersNamed({ trees }, root, target) {
	return [...trees.of(root)?.busy ?? []].filter(({ atWork, id, name }) => target !== "" && atWork && [
		id,
		name,
		shortName(name)
	].map(plain).includes(plain(target)));
}
/** Stops the member that `target` names, or the whole run if `target` is no more than a word such as `all`. */
function answerStop(plugin, root, target = "") {
	const say = stringsOf(plugin.host);
	const matches = membersNamed(plugin, root, target);
	const [member] = matches;
	if (member === void 0) {
		if (isFiller(target) || [
			"stop",
			"off",
			"ultra"
		].includes(controlOf(target) ?? "")) return success(stopAll(plugin, root) ?? say.nothingToStop);
		return refusal(say.memberUnknown(clip(target, 80)));
	}
	if (matches.length > 1) return refusal(say.memberAmbiguous(clip(target, 80)));
	endMembers(matches, {
		state: "stopped",
		cause: { code: "person" }
	});
	return success(say.memberStopped(shortName(member.name)));
}
// src/host/commands/level.ts
/** The `/ultracode` command. */
/** A sentence on why no workflow of ours can run in this session, or nothing if one can. */
function whyNotArm({ host, ultra }, root) {
	const say = stringsOf(host);
	const tool = host.config().workflowToolName;
	if (ultra.hidesWorkflow(root)) return say.armingUnderUltra(tool);
	return host.whyOff("banner", root) ?? (findTool(root, tool) ? void 0 : say.noWorkflowTool(tool));
}
function whyNotSet(plugin, root, { level, isUnclear }) {
	const say = stringsOf(plugin.host);
	if (isUnclear) return say.join(say.levelUnclear, say.levelUsage);
	return level === "off" ? void 0 : whyNotArm(plugin, root);
}
function statusLine({ host, ultra }, root, level) {
	const tool = host.config().workflowToolName;
	return level !== "off" && ultra.hidesWorkflow(root) ? stringsOf(host).levelSuspended(level, tool) : stringsOf(host).levelStatus(level, tool, findTool(root, tool) !== void 0);
}
/** The level changes when DSH logs this answer's success, and the fold reads that. */
function answerSet(plugin, invocation, request) {
	const { host, trees, levelOf } = plugin;
	const { agent, attachments } = invocation;
	const { level, task } = request;
	const say = stringsOf(host);
	const why = whyNotSet(plugin, agent, request);
	if (why) return refusal(why, notSent(host, task));
	if (task === "" && attachments.length > 0) return refusal(say.attachmentsNeedTask(say.levelAndTask));
	const state = levelOf(agent);
	const endsInMidTurn = level === "off" && agent.status !== "idle" && workflowRunnerOf(state) === "ours";
	if (task !== "") {
		holdRootFor(agent, setImmediate$1());
		agent.followup(personMessage([...attachments, textBlock(task)]));
	}
	return success(oneParagraph(host, level === state.view.level && !endsInMidTurn ? statusLine(plugin, agent, level) : say.levelSet(level), endsInMidTurn && say.offInMidTurn(trees.of(agent)?.atWork ?? false), level !== "off" && host.whyOff("runs", agent), task !== "" && say.taskSent));
}
function answer$2(plugin, invocation) {
	const { host, levelOf } = plugin;
	const { agent, rawInput, attachments } = invocation;
	const say = stringsOf(host);
	const { level } = levelOf(agent).view;
	const request = parseLevelRequest(rawInput, level);
	if (request.kind === "set") return answerSet(plugin, invocation, request);
	if (request.kind === "unknown") {
		const { word, rest } = splitFirstWord(rawInput);
		const hint = request.meant ? didYouMean(host, LEVEL_COMMAND, request.meant) : say.levelUsage;
		const task = rest === "" && /^[a-z]{1,12}$/iu.test(word) ? "" : rawInput.trim();
		return refusal(say.join(say.levelUnknown(clip(word, 80)), hint), notSent(host, task));
	}
	if (request.kind === "control" && request.control === "stop") return success(answerStop(plugin, agent).text, attachments.length > 0 && say.attachmentsNotSent);
	if (attachments.length > 0) return refusal(say.attachmentsNeedTask(say.levelAndTask));
	if (request.kind === "status") return success(statusLine(plugin, agent, level), ...statusLines(plugin, agent), notSent(host, request.ignored));
	if (request.control === "help") return success(statusLine(plugin, agent, level), say.levelUsage);
	return refusal(didYouMean(host, LEVEL_COMMAND, request.control));
}
function addLevelCommand(plugin) {
	addRootCommand(plugin.host, {
		name: LEVEL_COMMAND,
		hint: levelHint(true),
		takesAttachments: true,
		describe: () => stringsOf(plugin.host).levelCommand,
		handler: (invocation) => answer$2(plugin, invocation)
	});
}
// src/host/workflow/sandbox/limits.ts
/** The fixed limits on a workflow script, and the errors that name them. docs/workflows.md lists the same figures. */
const SCRIPT_LIMITS = {
	/** The size of one script or agent definition. */
	sourceBytes: 2 ** 20,
	memoryMb: 256,
	/** How long a script may compute without waiting for an agent. */
	computeMs: 5e3,
	/** How long it may take to compile a schema, or to check one result against it. */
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
	phases: 100
};
const NO_NODE = "A workflow script has no Node.js, modules, files, network or timers. Let an agent do that work.";
const SCRIPT_ERRORS = {
	compute: `The script computed for ${SCRIPT_LIMITS.computeMs / 1e3} seconds without waiting for an agent, which is the limit. Look for an endless loop.`,
	memory: `The script ran out of memory. Its limit is ${SCRIPT_LIMITS.memoryMb} MB.`,
	stuck: "The script can never finish: it waits for a promise that nothing will settle, and no agent is at work."
};
// src/host/workflow/script.ts
/** Why a script cannot be run. */
var ScriptProblem = class extends Error {
	line;
	reason;
	constructor(reason, line) {
		super(line === void 0 ? reason : `line ${line}: ${reason}`);
		this.line = line;
		this.reason = reason;
	}
};
function checkSize(bytes) {
	if (bytes > SCRIPT_LIMITS.sourceBytes) throw new ScriptProblem(`it has ${bytes} bytes, and the limit is ${SCRIPT_LIMITS.sourceBytes}`);
}
function problemAt(node, reason) {
	return new ScriptProblem(reason, node.loc?.start.line);
}
function literal$1(node) {
	if (node.type === "Literal" && !node.regex && !node.bigint) return node.value;
	if (node.type === "Identifier" && node.name === "undefined") return void 0;
	if (node.type === "TemplateLiteral" && node.expressions.length === 0) return node.quasis[0]?.value.cooked;
	if (node.type === "UnaryExpression" && node.operator === "-") return -Number(literal$1(node.argument));
	if (node.type === "BinaryExpression" && node.operator === "+") return [literal$1(node.left), literal$1(node.right)].map(String).join("");
	if (node.type === "ArrayExpression") return node.elements.map((item) => item && literal$1(item));
	if (node.type === "ObjectExpression") return Object.fromEntries(node.properties.map(literal$1));
	if (node.type === "Property" && !node.computed) return [node.key.type === "Identifier" ? node.key.name : literal$1(node.key), literal$1(node.value)];
	throw problemAt(node, "meta must be a plain literal, with no variables, calls or spreads");
}
/** Keeps the fields that we use. A field that is missing or of another type is left to `fallback`. */
function readMeta(value, fallback) {
	if (!isRecord(value)) return fallback;
	const text = (field) => typeof field === "string" && field.trim() !== "" ? field : void 0;
	const whenToUse = text(value.whenToUse) ?? fallback.whenToUse;
	const phases = Array.isArray(value.phases) ? value.phases.flatMap((phase) => {
		const title = text(isRecord(phase) ? phase.title : phase);
		return title ? [{
			...isRecord(phase) && phase,
			title
		}] : [];
	}) : fallback.phases;
	return {
		name: text(value.name) ?? fallback.name,
		description: text(value.description) ?? fallback.description,
		...whenToUse && { whenToUse },
		...phases && { phases }
	};
}
async function parse$1(text) {
	const acorn = await import("acorn");
	let recent = [];
	let resumes = false;
	try {
		return {
			program: acorn.parse(text, {
				ecmaVersion: "latest",
				locations: true,
				allowAwaitOutsideFunction: true,
				allowReturnOutsideFunction: true,
				allowImportExportEverywhere: true,
				onToken({ start, end }) {
					recent = [...recent.slice(-3), text.slice(start, end)];
					resumes ||= recent[0] === "workflow" && /^workflow\(\{["']?resume["']?$/.test(recent.join(""));
				}
			}),
			resumes
		};
	} catch (error) {
		const line = isRecord(error) && isRecord(error.loc) ? Number(error.loc.line) : void 0;
		throw new ScriptProblem(messageOf(error).replace(/ \(\d+:\d+\)$/, ""), line);
	}
}
/** Throws a `ScriptProblem`. `fallback` is the meta of a script that declares none. */
async function readScript(source, fallback) {
	checkSize(Buffer.byteLength(source));
	let body = source.replace(/^\uFEFF/, "").replace(/^#!/, "//");
	const { program, resumes } = await parse$1(body);
	let declared;
	for (const node of program.body) {
		if (node.type === "ImportDeclaration") throw problemAt(node, `"import" cannot be used. ${NO_NODE}`);
		if (!node.type.startsWith("Export")) continue;
		if (node.type !== "ExportNamedDeclaration" || !node.declaration) throw problemAt(node, "a script exports only `const meta`. Write the work at the top level, and end with `return`");
		body = `${body.slice(0, node.start)}      ${body.slice(node.start + 6)}`;
		if (node.declaration.type !== "VariableDeclaration") continue;
		const meta = node.declaration.declarations.find(({ id }) => id.type === "Identifier" && id.name === "meta");
		if (!meta) continue;
		declared = meta.init && literal$1(meta.init);
		if (!isRecord(declared)) throw problemAt(meta, "meta must be an object with a name and a description");
	}
	return {
		meta: readMeta(declared, fallback),
		source,
		body,
		declaresMeta: declared !== void 0,
		resumes
	};
}
/** The script, with a line that gives it these arguments whenever it is run with none. */
async function withDefaultArgs(source, args) {
	const json = JSON.stringify(args ?? {}, null, 2);
	if (json === "{}" || !/\bargs\b/.test(source)) return source;
	const text = source.replace(/^\uFEFF?#!/, "//");
	const { body } = (await parse$1(text)).program;
	if (body.some((node) => node.type === "VariableDeclaration" && node.declarations.some(({ id }) => id.type === "Identifier" && id.name === "args"))) return source;
	const line = `// The input of the run that was saved. Words given to /ultracode-run replace it, as text.\nargs ??= ${json};\n`;
	const [first] = body;
	return first?.type === "ExportNamedDeclaration" && /^export\s+const\s+meta\b/.test(text.slice(first.start)) ? `${text.slice(0, first.end)}\n\n${line}${text.slice(first.end)}` : `${line}\n${text}`;
}
/** The script as a file of its own, which declares its meta and keeps the arguments that it was given. */
async function fileText({ meta, declaresMeta, ...script }, args) {
	const source = await withDefaultArgs(script.source, args);
	if (declaresMeta) return source;
	const header = `export const meta = ${JSON.stringify(meta, null, 2)};`;
	return /(?<![.\w$-])meta\b(?![\w$-])/.test(source) ? `${header}\n\n{\n${source}\n}\n` : `${header}\n\n${source.trimEnd()}\n`;
}
// src/host/workflow/files.ts
/** Says where workflows and agent definitions are kept, and reads those files. */
/** The folders to look in, in order. */
function foldersFor(kind, { project, home }) {
	return [
		join(project, ".dsh", kind),
		join(project, ".claude", kind),
		join(home, kind)
	];
}
function codeOf(error) {
	return isRecord(error) ? error.code : void 0;
}
/** The files with an extension, sorted. A folder that is missing or cannot be read has none. */
async function filesIn(folder, extension, recursive = false) {
	return (await readdir(folder, {
		recursive,
		withFileTypes: true
	}).catch(() => [])).filter((entry) => !entry.isDirectory() && !entry.name.startsWith(".")).filter(({ name }) => extname(name).toLowerCase() === extension).map(({ parentPath, name }) => join(parentPath, name)).sort();
}
async function readSource(path) {
	const stats = await stat(path);
	if (!stats.isFile()) throw new Error("it is not a regular file");
	checkSize(stats.size);
	return new TextDecoder().decode(await readFile(path));
}
// src/host/workflow/library.ts
/** Finds, lists and saves workflows: the built-in ones, then the project's, then the person's own. */
const NAME = /^[\p{L}\p{N}][\p{L}\p{N}._-]{0,63}$/u;
const nameOf = (path) => basename(path, extname(path));
const typedName = (name) => plain(name).replace(/\.js$/, "");
function builtInFolder() {
	const manifest = createRequire(import.meta.url).resolve("dsh-ultracode/package.json");
	return join(dirname(manifest), "src", "workflows");
}
async function libraryFiles(places) {
	const folders = [builtInFolder(), ...foldersFor("workflows", places)];
	const found = await Promise.all(folders.map((folder) => filesIn(folder, ".js")));
	const seen = /* @__PURE__ */ new Set();
	return found.flatMap((paths, index) => paths.map((path) => {
		const name = nameOf(path);
		const shadowed = seen.has(plain(name));
		seen.add(plain(name));
		return {
			name,
			path,
			builtIn: index === 0,
			shadowed
		};
	}));
}
/** Throws if the file cannot be read or is no script. */
async function readScriptFile(path) {
	return readScript(await readSource(path), {
		name: nameOf(path),
		description: ""
	});
}
async function open(file) {
	try {
		return {
			...file,
			script: await readScriptFile(file.path)
		};
	} catch (error) {
		const isSyntax = error instanceof ScriptProblem;
		return {
			...file,
			problem: isSyntax ? {
				line: error.line,
				cause: error.reason
			} : { cause: messageOf(error) }
		};
	}
}
/** Every workflow file, in the order in which names are looked up. A broken file is listed with its problem. */
async function listWorkflows(places) {
	const entries = [];
	for (const file of await libraryFiles(places)) entries.push(await open(file));
	return entries;
}
/** The first file with this name, else the first script whose `meta` has it. */
async function findWorkflow(name, places) {
	const wanted = typedName(name);
	const file = (await libraryFiles(places)).find((each) => plain(each.name) === wanted);
	if (file) return open(file);
	return (await listWorkflows(places)).find((entry) => !entry.shadowed && "script" in entry && plain(entry.script.meta.name) === wanted);
}
/** Writes the script to the project's `.dsh/workflows/`. It never replaces or hides a workflow of the project. */
async function saveWorkflow(typed, script, places, args) {
	const name = typedName(typed);
	if (!NAME.test(name)) return { refused: "name" };
	const [folder, otherFolder] = foldersFor("workflows", places);
	const taken = (await libraryFiles(places)).find((file) => plain(file.name) === name);
	if (taken?.builtIn) return { refused: "builtIn" };
	if (taken && [folder, otherFolder].includes(dirname(taken.path))) return {
		refused: "exists",
		path: taken.path
	};
	const path = join(folder, `${name}.js`);
	await mkdir(folder, { recursive: true });
	try {
		await writeFile(path, await fileText(script, args), { flag: "wx" });
		return { path };
	} catch (error) {
		if (codeOf(error) === "EEXIST") return {
			refused: "exists",
			path
		};
		throw error;
	}
}
// src/host/commands/parse.ts
/** Reads what a person typed: a plain message that is one of our commands, and the arguments of `/ultracode-run`. */
/** What may follow a command's name. `/ultra.js` and `/ultra/path` are not commands, and Chinese needs no space. */
const AFTER_NAME = /^(?:[,:;.!?]*(?=\s|$)|[，、：；。！？]+|(?=[\p{Script=Han}\p{Cf}]))/u;
/** The command that a message starts with, in any letter case or width. A Chinese keyboard types `、` for `/`. */
function parseTypedCommand(message) {
	const text = message.replace(/^[\s\p{Cf}]+/u, "");
	if (!/^[/／、]/u.test(text)) return void 0;
	for (const name of [
		RUN_COMMAND,
		LEVEL_COMMAND,
		ULTRA_COMMAND
	]) {
		const typedName = plain(text.slice(1, name.length + 1)).replace(/[_–—]/u, "-");
		const rest = text.slice(name.length + 1);
		if (typedName !== name || !AFTER_NAME.test(rest)) continue;
		const args = rest.replace(AFTER_NAME, "").trim();
		return {
			name,
			args: args === "" && /[?？]/u.test(rest) ? "help" : args
		};
	}
}
/** The words of `/ultracode-run` itself. */
const ACTIONS = /* @__PURE__ */ new Set([
	"stop",
	"dismiss",
	"resume",
	"list",
	"save",
	"status",
	"help"
]);
/** An action's own word and every way to say stop are reserved. Another synonym, or `stop-all`, may be a name. */
function parseRunRequest(args) {
	const { word, rest: words } = splitFirstWord(args);
	const name = word.replaceAll(/^["'`“‘「<]+|["'`”’」>.!?]+$/gu, "").replace(/\.js$/iu, "");
	const meaning = ["continue", "继续"].includes(plain(name)) ? "resume" : controlOf(name);
	const isOneWord = !/\w[-_.]\w/u.test(name);
	const stops = meaning === "stop" || meaning === "off";
	return {
		name,
		words,
		isReserved: name === "" || ACTIONS.has(plain(name)) || stops && isOneWord,
		control: (isOneWord ? meaning : void 0) ?? controlOf(args)
	};
}
// src/host/commands/library.ts
/** `/ultracode-run list` and `/ultracode-run save`. */
const MAX_DESCRIPTION_CHARS = 200;
/** Returns nothing for a folder that the person has deleted. */
async function bytesIn(folder) {
	const entries = await readdir(folder, {
		recursive: true,
		withFileTypes: true
	}).catch(() => void 0);
	if (entries === void 0) return void 0;
	const files = entries.filter((entry) => entry.isFile());
	return (await Promise.allSettled(files.map(({ parentPath, name }) => stat(join(parentPath, name))))).reduce((sum, file) => sum + (file.status === "fulfilled" ? file.value.size : 0), 0);
}
const formatBytes = (bytes) => bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
function workflowLine(entry, say) {
	const { name, path, builtIn, shadowed } = entry;
	if ("problem" in entry) return `- ${oneLine(say.workflowBroken(path, entry.problem.line, entry.problem.cause), 1e400)}`;
	const description = shadowed ? say.shadowed : oneLine(entry.script.meta.description, MAX_DESCRIPTION_CHARS);
	return oneLine(say.workflowLine(name, builtIn ? say.builtIn : path, description), 1e400);
}
async function runLine({ run, members }, say) {
	const { number, endedAt, cost, folder } = run;
	const bytes = folder === void 0 ? void 0 : await bytesIn(folder);
	const state = endedAt === void 0 ? "atWork" : isComplete(run, members) ? "complete" : "incomplete";
	const facts = [
		say.runStates[state],
		...cost ? [say.about(formatMoney(cost))] : [],
		...bytes === void 0 ? [] : [say.onDisk(formatBytes(bytes))]
	];
	return say.runLine(number, facts, folder && bytes !== void 0 ? join(folder, REPORT_FILE) : say.noFolder);
}
async function answerList(plugin, root) {
	const say = stringsOf(plugin.host);
	const entries = await listWorkflows(plugin.workflows.places(root));
	const runs = await Promise.all(runsOf(plugin, root).map((run) => runLine(run, say)));
	return success(say.workflowsTitle, ...entries.map((entry) => workflowLine(entry, say)), runs.length > 0 ? say.runsTitle : say.noRun, ...runs);
}
async function answerSave({ host, workflows }, root, typed) {
	const say = stringsOf(host);
	const { name, words, isReserved } = parseRunRequest(typed);
	if (name === "" || words !== "") return refusal(say.saveName);
	if (isReserved) return refusal(say.saveReserved(name));
	const last = await workflows.lastScript(root);
	if (last === void 0) return refusal(say.nothingToSave);
	try {
		const saved = await saveWorkflow(name, last.script, workflows.places(root), last.args);
		if (!("refused" in saved)) return success(say.saved(saved.path, name));
		const causes = {
			name: say.saveName,
			builtIn: say.saveReserved(name),
			exists: say.saveExists(saved.path ?? name)
		};
		return refusal(causes[saved.refused]);
	} catch (error) {
		return refusal(say.saveFailed(messageOf(error)));
	}
}
// src/host/commands/request.ts
/** `/ultracode-run <name>` and `/ultracode-run resume`, which ask the model for a run. */
const RESUME = "resume";
const MAX_NAMES = 100;
/** The goal that new children are given if `resume` has to turn Ultra on again. */
const RESUME_GOAL = "Finish the last incomplete run.";
const sending = /* @__PURE__ */ new WeakSet();
/** Whether the message that is entering the inbox is the one that `send` has made, and no new command. */
const isSendingRequest = (root) => sending.has(root);
/** The line goes to the model as the person's message. It gets its note when its turn begins, so it can wait in the queue. */
function send(root, name, words) {
	sending.add(root);
	try {
		root.followup(personMessage([textBlock(`/${RUN_COMMAND} ${name} ${words}`.trimEnd())]));
	} finally {
		sending.delete(root);
	}
}
function askForWorkflow(plugin, root, entry, request) {
	const { host } = plugin;
	const say = stringsOf(host);
	const { name, words } = request;
	const control = /[\p{L}?？]/u.test(words) ? controlOf(words) : void 0;
	if (control !== void 0 && (entry.builtIn || control === "stop" || control === "help")) return refusal(didYouMean(host, RUN_COMMAND, control), notSent(host, words));
	const why = "problem" in entry ? say.workflowBroken(entry.path, entry.problem.line, entry.problem.cause) : whyNotArm(plugin, root) ?? host.whyOff("runs", root);
	if (why) return refusal(why, notSent(host, words));
	send(root, name, words);
	return success(say.workflowAsked(entry.name));
}
/** What the last incomplete run left: a script, children, or both. */
async function unfinishedWork(plugin, root) {
	const last = lastRunOf(plugin, root);
	const script = await plugin.workflows.resumable(root);
	const isUnfinished = ({ kind, state }) => kind === "child" && state !== "done";
	const latest = last?.members.filter(isUnfinished) ?? [];
	const rows = latest.length > 0 || script || !last ? latest : leftOverOf(plugin.host.stored.run(root));
	const children = new Set(rows.map(({ name }) => `${ROOT_NAME}/${shortName(name).split("/")[0]}`));
	return {
		script: script !== void 0 && (latest.length === 0 || script.run === last?.run.number),
		children: [...children]
	};
}
async function askToResume(plugin, root, words) {
	const { host, trees, ultra } = plugin;
	const say = stringsOf(host);
	const { script, children } = await unfinishedWork(plugin, root);
	const whyNot = () => {
		if (trees.of(root)?.atWork) return say.stillAtWork;
		if (children.length > 0) return ultra.turnOn(root, ultra.isOn(root) ? void 0 : RESUME_GOAL);
		return script ? whyNotArm(plugin, root) ?? host.whyOff("runs", root) : say.nothingToResume;
	};
	const why = whyNot();
	if (why) return refusal(why, notSent(host, words));
	send(root, RESUME, words);
	return success(say.resumeAsked);
}
async function resumeText(plugin, root, tool) {
	const { script, children } = await unfinishedWork(plugin, root);
	const steps = [script && !plugin.ultra.hidesWorkflow(root) && `Call the ${tool} tool with the script \`return workflow({ resume: true })\`. It reuses the finished results.`, children.length > 0 && `Continue these children with ${TOOLS.followup}: ${listOf(children, MAX_NAMES)}. Each still has its task, and continues its own unfinished children. Do not redo what is done.`].filter(Boolean);
	if (steps.length === 0) return "The user asked you to finish the last incomplete run, and none is left. Say so.";
	return `The user explicitly asks you to finish the last incomplete run. ${steps.join(" ")} Then answer the request that began the run.`;
}
function workflowText({ name, words }, tool) {
	const call = words ? `\`return workflow(${JSON.stringify(name)}, args.input ?? args)\` and args ${JSON.stringify({ input: words })}` : `\`return workflow(${JSON.stringify(name)})\``;
	return `The user explicitly asks you to run the workflow ${JSON.stringify(name)} in this turn. Call the ${tool} tool with the script ${call}. Its workflow() hook is available, whatever the tool's description says. Then report the result, and say what failed or is unchecked. Do not redo its work.`;
}
/** Tells the model what a `/ultracode-run` message asks for. In the log, the note gives the turn to our runner. */
async function requestNote(plugin, root, args) {
	const say = stringsOf(plugin.host);
	const tool = plugin.host.config().workflowToolName;
	const request = parseRunRequest(args);
	const resumes = request.name === RESUME;
	return noteMessage(root, {
		tag: REQUEST_TAG,
		text: `[ultracode] ${resumes ? await resumeText(plugin, root, tool) : workflowText(request, tool)}`,
		summary: resumes ? say.resumeRow : say.workflowRow(request.name)
	});
}
// src/host/commands/run.ts
/** The `/ultracode-run` command, which the run panel's buttons send too. */
function answerDismiss({ host, trees }, root) {
	const tree = trees.of(root);
	if (tree?.atWork) return refusal(stringsOf(host).stillAtWork);
	tree?.run?.update({ dismissed: true });
	return success(stringsOf(host).dismissed);
}
async function answer$1(plugin, { agent: root, rawInput, attachments }) {
	const { host, workflows } = plugin;
	const say = stringsOf(host);
	const request = parseRunRequest(rawInput);
	const { name, words, control, isReserved } = request;
	const entry = isReserved ? void 0 : await findWorkflow(name, workflows.places(root));
	const stops = entry === void 0 && (control === "stop" || control === "off");
	if (attachments.length > 0 && !stops) return refusal(say.noAttachments, notSent(host, words));
	if (entry) return askForWorkflow(plugin, root, entry, request);
	const rest = isFiller(name) ? "" : words;
	switch (control) {
		case void 0: {
			const meant = misspeltControlOf(name);
			const hint = meant && didYouMean(host, "ultracode-run", meant);
			return refusal(oneParagraph(host, say.workflowUnknown(clip(name, 80)), hint), notSent(host, words));
		}
		case "stop":
		case "off": return answerStop(plugin, root, rest);
		case "save": return answerSave(plugin, root, rest);
		case "resume": {
			const other = isFiller(rest) ? void 0 : controlOf(rest);
			return other ? refusal(didYouMean(host, RUN_COMMAND, other)) : askToResume(plugin, root, rest);
		}
		case "list":
		case "status":
		case "dismiss":
			if (!isFiller(rest)) return refusal(say.runUsage, notSent(host, rest));
			if (control === "list") return answerList(plugin, root);
			return control === "status" ? success(...statusLines(plugin, root)) : answerDismiss(plugin, root);
		case "help": return success(say.runUsage);
		default: return refusal(didYouMean(host, RUN_COMMAND, control), notSent(host, rest));
	}
}
function addRunCommand(plugin) {
	addRootCommand(plugin.host, {
		name: RUN_COMMAND,
		hint: runHint(["review"]),
		describe: () => stringsOf(plugin.host).runCommand,
		handler: (invocation) => answer$1(plugin, invocation)
	});
}
// src/host/commands/ultra.ts
/** The `/ultra` command. */
/** The name in `stop <name>`, if a member of that name is at work. */
function memberToStop(plugin, root, args) {
	const { word, rest } = splitFirstWord(args);
	return controlOf(word) === "stop" && membersNamed(plugin, root, rest).length > 0 ? rest : void 0;
}
/** A control counts only as the whole argument: `stop the memory leak` is a goal. */
function isGoal(plugin, root, args) {
	return (controlOf(args) ?? misspeltControlOf(args) ?? memberToStop(plugin, root, args)) === void 0;
}
function answerGoal({ host, ultra }, { agent, rawInput, attachments }) {
	const goal = rawInput.trim();
	const why = ultra.turnOn(agent, goal);
	if (why) return refusal(why);
	agent.steer(personMessage([...attachments, textBlock(goal)]));
	return success(stringsOf(host).ultraStarted);
}
function answer(plugin, invocation) {
	const { host, ultra } = plugin;
	const { agent, rawInput, attachments } = invocation;
	const say = stringsOf(host);
	const control = controlOf(rawInput);
	const leftOut = attachments.length > 0 && say.attachmentsNotSent;
	switch (control) {
		case void 0: {
			const member = memberToStop(plugin, agent, rawInput);
			if (member !== void 0) return answerStop(plugin, agent, member);
			const meant = misspeltControlOf(rawInput);
			if (meant === void 0) return answerGoal(plugin, invocation);
			return refusal(didYouMean(host, ULTRA_COMMAND, meant), notSent(host, rawInput.trim()));
		}
		case "stop": return success(stopAll(plugin, agent) ?? say.nothingToStop, leftOut);
		case "off": {
			const stopped = stopAll(plugin, agent);
			ultra.turnOff(agent);
			return success(oneParagraph(host, say.ultraOff, stopped), leftOut);
		}
		case "help":
		case "status": {
			if (leftOut) return refusal(say.attachmentsNeedTask(say.ultraAndGoal));
			const usage = control === "help" && say.ultraUsage;
			const status = oneParagraph(host, say.ultraStatus(ultra.isOn(agent)), ultra.clash(agent), usage);
			return success(status, ...statusLines(plugin, agent));
		}
		default: return refusal(didYouMean(host, ULTRA_COMMAND, control), notSent(host, rawInput.trim()));
	}
}
function addUltraCommand(plugin) {
	addRootCommand(plugin.host, {
		name: ULTRA_COMMAND,
		hint: "<goal> | status | stop | off",
		takesAttachments: true,
		describe: () => stringsOf(plugin.host).ultraCommand,
		handler: (invocation) => answer(plugin, invocation)
	});
}
// src/host/commands/headless.ts
/** What a headless DSH prints beside the model's answer, and the code with which it exits. */
const EXIT = {
	done: 0,
	refused: 1,
	incomplete: 2
};
/** `list` and `save` answer in the model's place. Any other command's answer is a remark, for standard error. */
function printAnswer({ host }, { name, args }, result) {
	const { headless } = host.harness;
	if (!headless.isActive()) return;
	const succeeded = result?.kind === "success";
	const control = name === "ultracode-run" ? parseRunRequest(args).control : void 0;
	const isOutput = succeeded && (control === "list" || control === "save");
	if (result?.text) headless.print(result.text, isOutput ? "stdout" : "stderr");
	headless.endWith({ code: succeeded ? EXIT.done : EXIT.refused });
}
/** After a turn, DSH's own exit code stands unless the run is incomplete. */
function printReceiptAtExit(plugin, agent) {
	const { headless } = plugin.host.harness;
	if (!headless.isActive() || !isTopLevel(agent)) return;
	const last = lastRunOf(plugin, agent);
	if (last === void 0 || last.run.startedAt < performance.timeOrigin) return headless.endWith({});
	headless.endWith({
		text: receiptLines$1(plugin, agent).join("\n"),
		code: isComplete(last.run, last.members) ? void 0 : EXIT.incomplete
	});
}
// src/host/commands/chat-command.ts
/**
* Runs a plain message that starts with one of our commands as that command, at no request. The headless profile
* has no commands, and the composer sends `/Ultra` as chat.
*/
const attachmentsOf = ({ content }) => content.filter(({ type }) => type !== "text");
function commandIn({ host }, agent, message) {
	if (message.source.kind !== "user" || !isTopLevel(agent)) return void 0;
	const typed = parseTypedCommand(textOf$1(message.content));
	if (typed === void 0 || host.harness.commands.isTaken(typed.name)) return void 0;
	return (typed.name === "ultra" ? host.config().slashCommand : host.harness.commands.exist()) ? typed : void 0;
}
/**
* A message with a task keeps its place in the inbox, untouched. If it were taken out or replaced, the page would
* count it as not sent, and put its attachments back in the composer. Any other leaves the inbox.
*/
function runChatCommand(plugin, agent, message) {
	const typed = isSendingRequest(agent) ? void 0 : commandIn(plugin, agent, message);
	if (typed === void 0) return;
	const { name, args } = typed;
	const { commands } = plugin.host.harness;
	const run = async (words, attachments = []) => printAnswer(plugin, {
		name,
		args: words
	}, await commands.run(agent, `/${name} ${words}`, attachments));
	if (name === "ultra" && isGoal(plugin, agent, args) && plugin.ultra.turnOn(agent, args) === void 0) return;
	if (name === "ultracode") {
		const request = parseLevelRequest(args, "off");
		if (request.kind === "set" && request.task !== "" && whyNotSet(plugin, agent, request) === void 0) return holdRootFor(agent, run(request.level), true);
	}
	if (!commands.exist()) return;
	editInbox(agent, (inbox) => inbox.remove(message.id));
	holdRootFor(agent, run(args, attachmentsOf(message)));
}
/** What the model reads in place of a message that starts with a command. */
async function expand(plugin, agent, message) {
	const withText = (text) => ({
		...message,
		content: [...attachmentsOf(message), textBlock(text)]
	});
	const typed = commandIn(plugin, agent, message);
	switch (typed?.name) {
		case void 0: return [message];
		case ULTRA_COMMAND: return [plugin.ultra.isOn(agent) && isGoal(plugin, agent, typed.args) ? withText(typed.args) : message];
		case LEVEL_COMMAND: {
			const request = parseLevelRequest(typed.args, "off");
			return [request.kind === "set" && request.task !== "" ? withText(request.task) : message];
		}
		case RUN_COMMAND: return [message, await requestNote(plugin, agent, typed.args)];
	}
}
/** Takes the command off a task, and explains `/ultracode-run`, as the message enters its step. */
async function withCommandsExpanded(plugin, agent, step) {
	if (step.kind === "reject" || !step.messages.some((message) => commandIn(plugin, agent, message))) return step;
	const expanded = await Promise.all(step.messages.map((message) => expand(plugin, agent, message)));
	return {
		...step,
		messages: expanded.flat()
	};
}
// src/host/commands/offer.ts
/** The workflows that `/ultracode-run` would run if their name were typed. */
async function runnableIn(places) {
	return (await listWorkflows(places)).filter((entry) => "script" in entry && !entry.shadowed).map(({ name }) => name).filter((name) => {
		const typed = parseRunRequest(name);
		return !typed.isReserved && typed.words === "";
	});
}
async function reword(plugin) {
	const { list } = plugin.host.harness.commands;
	list.describeAgain();
	const hints = /* @__PURE__ */ new Map();
	for (const root of list.roots()) {
		const places = plugin.workflows.places(root);
		const hint = hints.get(places.project) ?? runHint(await runnableIn(places));
		hints.set(places.project, hint);
		list.reword(root, RUN_COMMAND, { hint });
		const description = plugin.ultra.hidesWorkflow(root) ? void 0 : whyNotArm(plugin, root);
		list.reword(root, LEVEL_COMMAND, description ? {
			hint: levelHint(false),
			description
		} : {});
	}
}
/**
* Returns the way to bring the offers up to date. It is called when a page reads the list or the settings change.
* A change makes DSH tell the pages, which read the list again and then find nothing new.
*/
function followOffers(plugin) {
	const { harness } = plugin.host;
	let last = harness.loaded();
	let isDue = false;
	const refresh = () => {
		if (isDue) return;
		isDue = true;
		const next = () => {
			isDue = false;
			return reword(plugin);
		};
		last = last.then(next).catch((error) => harness.warn("the commands' hints are out of date", error));
	};
	harness.commands.list.onRead(refresh);
	harness.settings.onChange(refresh);
	return refresh;
}
// src/host/harness/archive.ts
/** Recognises the archiving of a session. DSH 0.1.0 has no event for it, but every version stores it in the same way. */
/** The ids of all archived sessions, if this change to DSH's storage lists them. */
function archivedIn({ domain, value }) {
	const ids = domain === "workspace" && isRecord(value) ? value.archivedSessionIds : void 0;
	return Array.isArray(ids) ? ids : [];
}
// src/host/harness/assembly.ts
/** Edits the prompt that DSH has assembled for a member, by the names that DSH gives to its parts. */
/** These speak of the page and of DSH's own source, or name tools outside a `tool:` section. */
const FOR_THE_ROOT = /^(ui:|app:|harness:source$|mcp-resource-servers$|plan:policy$)/;
/** The parameters that the guard refuses to a confined member. */
const REFUSED_PARAMETERS = /* @__PURE__ */ new Set([
	"sandbox_permissions",
	"justification",
	"run_in_background"
]);
/** On old hosts the description of a shell ends with advice to use them. */
const ON_REFUSED_PARAMETERS = / Set `run_in_background: true`[^]*/;
function withoutRefusedParameters(tool) {
	const entries = Object.entries(tool.parameters.properties ?? {});
	if (!entries.some(([name]) => name === "sandbox_permissions")) return tool;
	const properties = Object.fromEntries(entries.filter(([name]) => !REFUSED_PARAMETERS.has(name)));
	return {
		...tool,
		description: tool.description.replace(ON_REFUSED_PARAMETERS, ""),
		parameters: {
			...tool.parameters,
			properties
		}
	};
}
/** Keeps these tools, their sections, and the general parts of the prompt. */
function withOnlyTools(assembly, names) {
	const isKept = ({ name }) => name.startsWith("tool:") ? names.includes(name.split(":")[1] ?? "") : !FOR_THE_ROOT.test(name);
	const parts = {
		sections: assembly.sections.filter(isKept),
		contexts: assembly.contexts.filter(isKept)
	};
	if (!("tools" in assembly)) return Object.assign({}, assembly, parts);
	const tools = assembly.tools.filter(({ name }) => names.includes(name)).map(withoutRefusedParameters);
	return {
		...assembly,
		...parts,
		tools
	};
}
/** Whether the agent is sent DSH's runtime context. The `minimal` preset turns that off. */
function hasRuntimeContext({ contexts }) {
	return contexts.some(({ name }) => name === "sandbox:policy");
}
/**
* Adds `text` to the runtime context, which DSH sends as a message at the start, when it changes, and after a
* compaction. So it is always true, and costs no cache.
*/
function withAccessContext(assembly, context) {
	const { text, isConfined, isInCopy } = context;
	const contexts = assembly.contexts.filter(({ name }) => !name.startsWith("tool:subagent") && !(isConfined && name === "sandbox:policy"));
	const cwd = isInCopy && "cwd" in assembly.variables && "the copy that the runtime context names";
	return {
		...assembly,
		contexts: [...contexts, {
			name: `${PLUGIN}:access`,
			text: "{{ultracode_access}}"
		}],
		variables: {
			...assembly.variables,
			ultracode_access: text,
			...cwd && { cwd }
		}
	};
}
/** Assembles the prompt anew, after something that it states has changed. */
function assembleAgain({ ctx }, context) {
	return ctx.systemPrompt.assemble(context);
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
// src/host/level/banner-text.ts
const METHODS = {
	high: "It searches from 3-5 angles and tries to refute each finding.",
	ultra: "It searches from 6-10 angles in rounds, tries to refute each finding and checks completeness."
};
/** The answer to a workflow call in a turn in which the person has turned the level off. */
const LEVEL_WITHDRAWN = "The user has turned Ultracode off, so no further workflow may run in this turn. Answer with what you have.";
function block(level, tool) {
	return `[ultracode: ${level}] By setting this level the user has explicitly asked you to use the ${tool} tool. Effort: ${level.toUpperCase()}.
- To find problems (a review, an audit, a bug hunt), the whole script is \`return workflow("review", args)\`, with args {task} and optionally angles. Put the scope in task: agents do not see this chat. ${METHODS[level]} Do not repeat its checks. Tell the user what is unchecked.
- For other work with many independent parts, write a script. A failed agent returns null, which is never a clean result.
- Use no workflow if the turn is trivial, or if one command or a few steps will do.
Whatever the tool's description says, args may be text, a workflow always runs in the foreground, and agent() takes any JSON Schema for an object, effort, agentType, isolation and access: "read", "shell" (read-only commands), "copy" (a private copy; you apply its patch) or "shared" (the checkout). \`return workflow({ resume: true })\` finishes the last incomplete script and reuses its results.`;
}
function bannerText(banner, tool) {
	switch (banner.form) {
		case "block": return block(banner.level, tool);
		case "reminder": return `[ultracode: ${banner.level}] Still on: the user asks for a workflow as described earlier, unless this turn is trivial or a few steps will do.`;
		case "ended": return "Ultracode mode has ended. Its earlier authorisation is withdrawn, and this turn authorises no workflow run.";
		case "suspended": return "Ultracode mode is suspended. Its earlier instructions do not apply until they are stated again.";
	}
}
// src/host/level/banner.ts
/** Adds the banner that tells the model about the level to a step of the root. */
const opens = (message) => message.source.kind !== "tool" && tagOf(message) === void 0;
/** Puts the due banner right after the message that opens a step. Only the log records that it was given. */
function withBanner(host, levelOf, { agent, messages: claimed }, step, ultraRefusesWorkflow) {
	const opening = claimed.findLast(opens);
	if (step.kind === "reject" || opening === void 0 || !isTopLevel(agent)) return step;
	const state = levelOf(agent);
	if (state.view.level === "off" && !state.authorised || host.whyOff("banner", agent)) return step;
	const tool = host.config().workflowToolName;
	const banner = dueBanner(state, !ultraRefusesWorkflow && findTool(agent, tool) !== void 0);
	const messages = step.messages.filter((message) => !bannerOfTag(tagOf(message)));
	const index = messages.findIndex(({ id }) => id === opening.id);
	if (banner === void 0 || index < 0) return step;
	if ((state.thisTurn === "requested" || messages.some((one) => tagOf(one) === "workflow-request")) && !("level" in banner)) return step;
	const message = noteMessage(agent, {
		tag: tagOfBanner(banner),
		text: bannerText(banner, tool),
		summary: "level" in banner ? stringsOf(host).bannerRow(banner.level) : stringsOf(host).disarmRow
	});
	return {
		...step,
		messages: messages.toSpliced(index + 1, 0, message)
	};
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
/** DSH opens a message between agents with the sender's session id. The model knows the sender by its name. */
function withSenderName({ tree }, message) {
	const id = senderOf(message) ?? "";
	const sender = id === tree.root.id ? tree.root : tree.members.get(id);
	const [opening, ...rest] = message.content;
	if (!sender || isSettlement(message) || opening?.type !== "text") return message;
	const text = opening.text.replace(new RegExp(`^((?:Agent|Background subagent) )${id}`), (_, lead) => lead + sender.name);
	return text === opening.text ? message : {
		...message,
		content: [textBlock(text), ...rest]
	};
}
// src/host/tree/silence.ts
/** DeepSeek may keep a request in its queue this long, and DSH passes on none of its keep-alives. */
const FIRST_ANSWER_MS = 6e5;
const excuses = /* @__PURE__ */ new WeakMap();
/** A member that waits at the throttle is silent only if the requests ahead of it are, in whichever session. */
function awaitingPlace(member, throttle) {
	excuses.set(member, () => throttle.busyUntil);
}
function awaitingAnswer(member) {
	const { maxWaitMs, maxWaitMsIsSet } = member.run.config;
	const until = maxWaitMsIsSet ? 0 : Date.now() + FIRST_ANSWER_MS - maxWaitMs;
	excuses.set(member, () => until);
	member.showLife();
}
function heardFrom(member) {
	excuses.delete(member);
	member.showLife();
}
/** The time from which the silence of these members counts toward `maxWaitMs`, at the earliest. */
function excusedUntil(members) {
	let until = 0;
	for (const member of members) until = Math.max(until, excuses.get(member)?.() ?? 0);
	return until;
}
// src/host/tree/closing.ts
/** Ends work at a limit: each member gets a last step, and at `maxRunCost` the root gets its closing steps. */
const MAX_RUN_COST = { code: "maxRunCost" };
function lastStepText({ code }) {
	return `You have reached ${code === "maxAgentSteps" ? "the step limit for this task" : "the end of this run's allowance"}, and this is your last step. Call no further tool, except the one for your structured result if you have one. Hand back what you have found, and say that it is incomplete and what is left unchecked. If a further task is sent to you after this note, you may use your tools again.`;
}
function closingText(stepsLeft) {
	const steps = stepsLeft === 1 ? "This is your last step" : `You have ${stepsLeft} steps left, this one included`;
	return `Limit reached: ${describeCause(MAX_RUN_COST, "en")}. ${steps}, and then you are held until the user writes. Start no further work. Answer from the results that you have, and tell the user this and what is left undone.`;
}
async function limitOfStep(member, signal) {
	const { task, run } = member;
	const { maxAgentSteps } = run.config;
	if (task === void 0 || task.steps === 0) return void 0;
	if (maxAgentSteps > 0 && task.steps >= maxAgentSteps) return { code: "maxAgentSteps" };
	member.apply({ type: "stepHeld" });
	const limit = await run.allowance.planStep(task.ticket, task.phase === "running", signal);
	member.apply({ type: "requestLeftGate" });
	return limit;
}
/** Call this when a member's step is certain. If that is its last, the result is the note that says so. */
async function takeLastStepNote(member, { agent, signal }) {
	const cause = await limitOfStep(member, signal);
	if (cause === void 0) return [];
	member.apply({
		type: "lastStepGranted",
		cause
	});
	const summary = member.tree.host.say().rows.lastStep;
	return [noteMessage(agent, {
		tag: "last-step",
		text: lastStepText(cause),
		summary
	})];
}
/** Call this when a step of the root is certain. If that is a closing step, the result is the note that says so. */
function takeClosingNote({ current, host }, agent) {
	const stepsLeft = current?.allowance.rootStepsLeft;
	if (stepsLeft === void 0) return [];
	current?.allowance.countClosingStep();
	const summary = `${host.say().rows.limit}: ${describeCause(MAX_RUN_COST, host.language())}`;
	return [noteMessage(agent, {
		tag: "limit",
		text: closingText(stepsLeft),
		summary
	})];
}
/** Resolves when no member is busy, when they have all been silent for `maxWaitMs`, or on abort. */
async function membersEnded(tree, signal) {
	const { promise, resolve } = Promise.withResolvers();
	let timer;
	const check = () => {
		const leftMs = Math.max(tree.root.heardAt, excusedUntil(tree.busy)) + tree.config.maxWaitMs - Date.now();
		clearTimeout(timer);
		if (tree.busy.size === 0 || leftMs <= 0) resolve();
		else timer = setTimeout(check, leftMs);
	};
	tree.listeners.add(check);
	check();
	await watching(signal, resolve, promise);
	tree.listeners.delete(check);
	clearTimeout(timer);
}
/**
* The root's closing steps are for reading what the members hand back, so it waits for that. Only a person's
* message is answered at once, and not with the last step. Returns the members' messages that came meanwhile.
*/
async function awaitHandBack(self, { agent, messages, signal }) {
	const { tree } = self;
	const stepsLeft = self === tree.root ? tree.current?.allowance.rootStepsLeft : void 0;
	if (stepsLeft === void 0 || tree.busy.size === 0) return [];
	if (stepsLeft > 1 && messages.some((message) => isFromPerson(agent, message))) return [];
	await membersEnded(tree, signal);
	if (signal.aborted) return [];
	return self.pending.filter((message) => sourceOf(self, message) && agent.inbox.remove(message.id));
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
/** Whether a call of this tool can change the workspace. A `run_code` program can do so by itself. */
function mayWrite(tool) {
	return tool === "run_code" || !HARMLESS.has(tool);
}
/** False for the tools that start, message or look up agents and sessions. */
function worksOnFiles(tool, { workflowToolName }) {
	return !COORDINATION.includes(tool) && !tool.startsWith("session_") && tool !== workflowToolName;
}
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
/** Of no use to a workflow agent, which has no goal, jobs or children, and answers to a script. */
const FOR_CHILDREN = /* @__PURE__ */ new Set([
	...Object.values(TOOLS),
	"report",
	"send_message",
	"interrupt_agent",
	"list_agents",
	"todo_write",
	"get_goal",
	"job_list",
	"job_output"
]);
/** Later hosts turn a command that outlasts its timeout into a job, which only its own agent can see or kill. */
const JOB_TOOLS = ["job_output", "job_kill"];
const EDITORS = /* @__PURE__ */ new Set([
	"write",
	"edit",
	"str_replace_editor"
]);
const isShell = (name) => SHELLS.has(name) || name.startsWith("terminal_");
/** A terminal is a shell too, so it goes with the others. */
function isDenied(name, { childDenyTools }) {
	const noShells = [...SHELLS].every((shell) => childDenyTools.includes(shell));
	return childDenyTools.includes(name) || noShells && isShell(name);
}
/** Whether the member may call the tool at all. `callRefusal` may still refuse one call of it. */
function mayCall(name, { access, config }) {
	if (isDenied(name, config)) return false;
	if (access === "shared" || HARMLESS.has(name) || name === config.workflowToolName) return true;
	if (config.childAllowTools.includes(name)) return true;
	return access !== "read" && (SHELLS.has(name) || JOB_TOOLS.includes(name)) || access === "copy" && EDITORS.has(name);
}
/** The tools that a confined workflow agent is sent, of those that DSH has. */
function toolsToSend(permissions, isSandboxed) {
	const usual = [
		...HARMLESS,
		...SHELLS,
		...EDITORS
	].filter((name) => !FOR_CHILDREN.has(name));
	const sent = [.../* @__PURE__ */ new Set([...usual, ...permissions.config.childAllowTools])].filter((name) => mayCall(name, permissions) && (!needsSandbox(name, permissions) || isSandboxed(name)));
	return sent.some(isShell) ? [...sent, ...JOB_TOOLS.filter((name) => mayCall(name, permissions))] : sent;
}
function needsSandbox(name, { access }) {
	return isShell(name) || access === "copy" && EDITORS.has(name);
}
/** Why a member may not make this call. */
function callRefusal(call, permissions) {
	const { name } = call;
	const { access, config } = permissions;
	if (name === "ask_user_question") return "You cannot ask the user. Decide for yourself, or put the question in your answer.";
	if (isDenied(name, config)) return `${name} is denied to subagents. Do without it, and say so in your answer.`;
	if (access === "shared") return void 0;
	const inCopy = access === "copy";
	const bound = inCopy ? "You are confined to your copy" : "You are read-only";
	const instead = inCopy ? "Do without it, and say so in your answer." : "Read and search instead, and describe any change in your answer so that the main agent can make it.";
	if (name === "run_code") {
		const word = wayOut(String(call.argument("code")));
		return word && `${bound}, so your program may not use the name \`${word}\`. Work through \`tools\` alone.`;
	}
	if (name === "str_replace_editor" && call.argument("command") === "view") return void 0;
	if (!mayCall(name, permissions)) return `${bound} and may not call ${name}. ${instead}`;
	if (!needsSandbox(name, permissions)) return void 0;
	if (name.startsWith("terminal_") || !call.isSandboxed()) return `${bound}, and DSH cannot hold ${name} to that here. ${instead}`;
	if (call.argument("run_in_background") || call.argument("sandbox_permissions") !== void 0) return `You may run ${name} only in the foreground and ${inCopy ? "inside your copy" : "read-only"}. Leave out run_in_background and sandbox_permissions.`;
}
// src/host/harness/move.ts
/**
* Makes a folder the one that an agent works in and may write in. DSH has no call for that: its sandbox takes
* the folder from the session's header. The header has to stay as it was stored, or DSH can no longer list
* or search sessions. So what is changed is the sandbox's answer, in memory and for this agent's life.
*/
const folders = /* @__PURE__ */ new WeakMap();
/** The number of live agents that have been moved, and the way to give DSH its own sandbox policy back. */
const override = {
	agents: 0,
	undo: () => {}
};
const moved = /* @__PURE__ */ new WeakSet();
/** The tool call under way, on a host whose tools read the header. */
const calls = new AsyncLocalStorage();
function workingDirectoryOf({ ctx, session }) {
	const service = ctx.get("workingDirectory");
	return offers(service, "get") ? service.get(session) : void 0;
}
function foldersOf(agent) {
	const workspace = agent.session.header.cwd ?? sandboxOf(agent)?.workspaceRoot ?? process.cwd();
	return {
		workspace,
		current: workingDirectoryOf(agent) ?? workspace
	};
}
function overrideSandbox(policy) {
	const own = policy.resolve.bind(policy);
	const resolve = (request) => {
		const workspaceRoot = request?.session && folders.get(request.session);
		return {
			...own(request),
			...workspaceRoot && { workspaceRoot }
		};
	};
	Object.defineProperty(policy, "resolve", {
		value: resolve,
		configurable: true,
		writable: true
	});
	return () => void Reflect.deleteProperty(policy, "resolve");
}
/** The session's own tool calls read the folder from its header. Everyone else reads the stored header. */
function overrideHeader(session) {
	const { header } = session;
	const get = () => {
		const cwd = calls.getStore()?.session === session && folders.get(session);
		return cwd ? {
			...header,
			cwd
		} : header;
	};
	Object.defineProperty(session, "header", {
		get,
		configurable: true
	});
}
function beginOverride(agent) {
	const policy = agent.ctx.get("sandboxPolicy");
	if (policy === void 0) throw new Error("this DSH has no sandbox");
	if (workingDirectoryOf(agent) === void 0) overrideHeader(agent.session);
	moved.add(agent);
	agent.ctx.effect(() => {
		if (override.agents++ === 0) override.undo = overrideSandbox(policy);
		return () => {
			if (--override.agents > 0) return;
			override.undo();
			calls.disable();
		};
	});
}
/** Moves the agent to `cwd`, or back with none. Returns whether that changed anything. */
function moveTo(agent, cwd) {
	const { session } = agent;
	if (cwd === void 0) return folders.delete(session);
	const isElsewhere = (workingDirectoryOf(agent) ?? cwd) !== cwd;
	if (moved.has(agent) && folders.get(session) === cwd && !isElsewhere) return false;
	if (!moved.has(agent)) beginOverride(agent);
	folders.set(session, cwd);
	if (isElsewhere) session.append("working-directory/change", { cwd });
	return true;
}
/** Runs a tool call that works on files, in the folder that the agent has been moved to. */
async function inOwnFolder(agent, run) {
	if (!moved.has(agent) || workingDirectoryOf(agent) !== void 0) return run();
	const call = { session: agent.session };
	return calls.run(call, run).finally(() => delete call.session);
}
// src/host/access/git.ts
/** Runs Git for the copies, in a way that starts no program which a repository's own files name. */
const TIMEOUT_MS = 6e5;
const SETTINGS = [
	"core.fsmonitor=false",
	`core.hooksPath=${devNull}`,
	"core.untrackedCache=false"
];
/** Git ran, and ended with an error. */
var GitError = class extends Error {};
function environment() {
	const inherited = Object.entries(process.env).filter(([name]) => !/^GIT_(?!CONFIG_|EXEC_PATH)/.test(name));
	return {
		...Object.fromEntries(inherited),
		GIT_ALLOW_PROTOCOL: "none",
		GIT_DEFAULT_REF_FORMAT: "files",
		GIT_OPTIONAL_LOCKS: "0",
		LC_ALL: "C"
	};
}
/**
* Gives Git's standard output. With a plain folder Git finds the repository itself, which suits only
* commands that look up names: any command that reads files could run a filter from that repository's config.
*/
function git(where, args, input) {
	const line = [
		...typeof where === "string" ? ["-C", where] : [
			"-C",
			where.workTree,
			"--git-dir",
			where.gitDir,
			"--work-tree",
			where.workTree
		],
		...SETTINGS.flatMap((setting) => ["-c", setting]),
		...args
	];
	const options = {
		env: environment(),
		maxBuffer: 1e400,
		timeout: TIMEOUT_MS,
		windowsHide: true
	};
	return new Promise((resolve, reject) => {
		execFile("git", line, {
			...options,
			encoding: "buffer"
		}, (error, stdout, stderr) => {
			if (!error) resolve(stdout);
			else if (error.code === "ENOENT") reject(/* @__PURE__ */ new Error("Git is not installed"));
			else reject(new GitError(stderr.toString().trim().split("\n")[0] || `git ${args[0]} failed`));
		}).stdin?.on("error", () => {}).end(input);
	});
}
/** For a command whose failure is an answer, such as "there is no such key". */
function gitOrNothing(...args) {
	return git(...args).catch((error) => error instanceof GitError ? void 0 : Promise.reject(error));
}
const splitNames = (output) => output.toString("latin1").split("\0").slice(0, -1);
const joinNames = (names) => Buffer.from(names.map((name) => `${name}\0`).join(""), "latin1");
const decodeName = (name) => Buffer.from(name, "latin1").toString();
const encodeName = (text) => Buffer.from(text).toString("latin1");
/** Makes an empty `.git` with no hooks, which reads the objects of another and keeps new ones to itself. */
async function initBorrowing({ workTree, gitDir }, objects) {
	await mkdir(workTree, { recursive: true });
	await git({
		workTree,
		gitDir
	}, [
		"init",
		"--quiet",
		"--template=",
		`--object-format=${objects.format}`
	]);
	await mkdir(join(gitDir, "info"), { recursive: true });
	await writeFile(join(gitDir, "objects", "info", "alternates"), `${objects.folder}\n`);
}
// src/host/access/checkout.ts
/** Copies a Git checkout as it is on disk, with its history, its index and its uncommitted work. */
/** Enough to keep Node's four file threads busy, and few enough that DSH's own file calls get their turn. */
const FILES_AT_ONCE = 8;
/** The settings that decide how Git reads the files, and who commits. None of them names a program. */
const CARRIED_SETTINGS = String.raw`^(core\.(autocrlf|eol|filemode|symlinks|excludesfile)|user\.(name|email))$`;
async function findCheckout(folder) {
	const [top = "", prefix = "", gitDir = "", common = "", format = ""] = (await git(folder, ["rev-parse", ...[
		"--show-toplevel",
		"--show-prefix",
		"--git-dir",
		"--git-common-dir",
		"--show-object-format"
	]])).toString().split("\n");
	const commonDir = resolve(top, prefix, common);
	const objects = {
		folder: join(commonDir, "objects"),
		format
	};
	return {
		top: resolve(top),
		prefix,
		gitDir: resolve(top, prefix, gitDir),
		commonDir,
		objects
	};
}
/** For a `catch` on a file that need not exist. */
function unlessMissing(error) {
	if (error.code !== "ENOENT" && error.code !== "ENOTDIR") throw error;
}
async function forEachFile(items, work) {
	const waiting = items.values();
	const errors = [];
	const worker = async () => {
		for (const item of waiting) if (errors.length === 0) await work(item).catch((error) => errors.push(error));
	};
	await Promise.all(Array.from({ length: FILES_AT_ONCE }, worker));
	if (errors.length > 0) throw errors[0];
}
/** Gives the copy a `.git` of its own with the same branches, tags, HEAD and index. It has no remote. */
async function copyGitDir(from, to) {
	const [refs, head, settings, excludes = "", names] = await Promise.all([
		git(from.top, ["for-each-ref", "--format=%(objectname) %(refname)"]),
		gitOrNothing(from.top, [
			"symbolic-ref",
			"--quiet",
			"HEAD"
		]).then(async (branch) => branch ? Buffer.concat([Buffer.from("ref: "), branch]) : git(from.top, ["rev-parse", "HEAD"])),
		gitOrNothing(from.top, [
			"config",
			"--local",
			"--null",
			"--get-regexp",
			CARRIED_SETTINGS
		]),
		readFile(join(from.commonDir, "info", "exclude"), "utf8").catch(unlessMissing),
		readdir(from.gitDir),
		initBorrowing(to, from.objects)
	]);
	const allExcludes = `${excludes}\nnode_modules/\n`;
	await Promise.all([
		writeFile(join(to.gitDir, "packed-refs"), refs),
		writeFile(join(to.gitDir, "HEAD"), head),
		writeFile(join(to.gitDir, "info", "exclude"), allExcludes),
		copyFile(join(from.commonDir, "shallow"), join(to.gitDir, "shallow")).catch(unlessMissing),
		...names.filter((name) => name === "index" || name.startsWith("sharedindex.")).map((name) => copyFile(join(from.gitDir, name), join(to.gitDir, name)))
	]);
	for (const setting of settings ? splitNames(settings) : []) {
		const [key = "", value = "true"] = decodeName(setting).split("\n");
		await git(to, [
			"config",
			"--",
			key,
			value
		]);
	}
	return allExcludes;
}
/** Files are copied byte for byte and not checked out, so no filter runs and line ends stay as they are. */
async function copyCheckout(from, target, options) {
	const gitDir = join(target, ".git");
	const excludes = await copyGitDir(from, {
		workTree: target,
		gitDir
	});
	const list = async (...which) => {
		const names = splitNames(await git({
			workTree: from.top,
			gitDir
		}, [
			"ls-files",
			"-z",
			"--others",
			"--exclude-standard",
			...which
		]));
		const except = join(options.except, "/");
		if (!except.startsWith(join(from.top, "/"))) return names;
		return names.filter((name) => !join(from.top, decodeName(name)).startsWith(except));
	};
	const [listed, ignored] = await Promise.all([list("--cached"), list("--ignored", "--directory")]);
	const at = (root, name) => Buffer.concat([Buffer.from(`${root}/`), Buffer.from(name, "latin1")]);
	const folders = /* @__PURE__ */ new Map([[".", Promise.resolve(true)]]);
	/** False if a folder that the index lists has since been deleted, or replaced by a file or a link. */
	const makeFolder = (name) => {
		const make = async () => {
			if (!await makeFolder(posix.dirname(name))) return false;
			if (!(await lstat(at(from.top, name)).catch(unlessMissing))?.isDirectory()) return false;
			await mkdir(at(target, name), { recursive: true });
			return true;
		};
		if (!folders.has(name)) folders.set(name, make());
		return folders.get(name);
	};
	const files = [];
	const nested = /* @__PURE__ */ new Set();
	const copyOne = async (name) => {
		options.signal.throwIfAborted();
		if (!await makeFolder(posix.dirname(name))) return;
		const [source, copy] = [at(from.top, name), at(target, name)];
		const kind = await lstat(source);
		if (kind.isDirectory()) return void nested.add(name.replace(/\/$/, ""));
		if (kind.isSymbolicLink()) await symlink(await readlink(source, "buffer"), copy);
		else if (kind.isFile()) await copyFile(source, copy, constants.COPYFILE_FICLONE);
		else return;
		files.push(name);
	};
	await forEachFile([...new Set(listed)], (name) => copyOne(name).catch(unlessMissing));
	const parts = [{
		files,
		ignored
	}];
	for (const name of nested) {
		await makeFolder(name);
		const folder = join(from.top, decodeName(name));
		if (!await lstat(join(folder, ".git")).catch(unlessMissing)) continue;
		const checkout = await findCheckout(folder);
		if (checkout.top !== folder) continue;
		const inner = await copyCheckout(checkout, join(target, decodeName(name)), options);
		const below = (names) => names.map((each) => `${name}/${each}`);
		parts.push({
			files: below(inner.files),
			ignored: below(inner.ignored)
		});
	}
	return {
		files: parts.flatMap((part) => part.files),
		ignored: parts.flatMap((part) => part.ignored),
		excludes
	};
}
// src/host/access/paths.ts
/** Answers where a path really is. */
/** The way from `folder` down to `path`, or nothing if `path` is elsewhere. */
function pathInside(folder, path) {
	const way = relative(folder, path);
	return way === ".." || way.startsWith(`..${sep}`) || isAbsolute(way) ? void 0 : way;
}
/** Resolves the links in a path whose last parts may not exist yet. */
function realLocation(path) {
	return realpath(path).catch(async () => dirname(path) === path ? path : join(await realLocation(dirname(path)), basename(path)));
}
// src/host/access/dependencies.ts
/** Gives a copy the checkout's installed dependencies, as links, so that their size costs nothing. */
/** Where package managers install. These count only if Git ignores them: tracked ones are copied. */
const INSTALLS = /(^|\/)(node_modules|bower_components|vendor|vendor\/bundle|\.bundle|Pods|deps|__pypackages__|\.yarn|\.yarn\/(cache|unplugged|install-state\.gz)|\.pnp\.[\w.]+)$/;
/** A Python environment can have any name. */
const PYTHON_MARKS = ["pyvenv.cfg", "conda-meta"];
/** Tools write to these while tests run, so the copy starts without them and makes its own. */
const CACHES = /^\.(cache|tmp|vite|vite-temp|vitest)$/;
async function isPython(folder) {
	const marks = PYTHON_MARKS.map((mark) => lstat(join(folder, mark)).catch(() => void 0));
	return (await Promise.all(marks)).some(Boolean);
}
async function findInstalls(top, ignored) {
	const names = ignored.map((name) => name.replace(/\/$/, ""));
	const python = /* @__PURE__ */ new Set();
	await forEachFile(names, async (name) => {
		if (await isPython(join(top, name))) python.add(name);
	});
	const installs = new Set(names.filter((name) => python.has(name) || INSTALLS.test(name)));
	const isInInstall = (name) => name.includes("/") && (installs.has(dirname(name)) || isInInstall(dirname(name)));
	const outermost = names.filter((name) => !isInInstall(name));
	const linked = outermost.filter((name) => installs.has(name));
	return {
		linked,
		python: linked.filter((name) => python.has(name)),
		leftOut: outermost.filter((name) => !installs.has(name))
	};
}
/**
* Each installation becomes a real folder of links. One link for the whole would lead the project's own
* packages back to the checkout, and a pattern such as `node_modules/` would not match it.
*/
async function linkDependencies(top, target, ignored) {
	const dependencies = await findInstalls(top, ignored);
	const installs = new Set(dependencies.linked.map((name) => join(top, name)));
	const isInstalled = (path) => path !== top && (installs.has(path) || isInstalled(dirname(path)));
	const link = async (source, copy) => {
		const real = await realpath(source).catch(() => void 0);
		if (real === void 0) return;
		const inside = pathInside(top, real);
		const isOwn = inside !== void 0 && !isInstalled(real);
		const type = (await stat(real)).isDirectory() ? "junction" : "file";
		await symlink(isOwn ? join(target, inside) : real, copy, type);
	};
	const mirror = async (folder) => {
		const into = join(target, relative(top, folder));
		await mkdir(into, { recursive: true });
		await forEachFile(await readdir(folder, { withFileTypes: true }), async (entry) => {
			const [source, copy] = [join(folder, entry.name), join(into, entry.name)];
			const holdsPackages = basename(folder) === "node_modules" && /^(@|\.bin$)/.test(entry.name);
			if (CACHES.test(entry.name)) return;
			if (entry.isFile()) await copyFile(source, copy);
			else if (entry.isSymbolicLink()) await link(source, copy);
			else if (entry.isDirectory()) await (holdsPackages ? mirror(source) : symlink(source, copy, "junction"));
		});
	};
	await forEachFile([...installs], async (source) => {
		const copy = join(target, relative(top, source));
		await mkdir(dirname(copy), { recursive: true });
		const kind = await stat(source).catch(unlessMissing);
		if (kind?.isDirectory()) await mirror(source);
		else if (kind?.isFile()) await copyFile(source, copy);
	});
	return dependencies;
}
// src/host/access/owners.ts
/**
* Says which DSH process a copy belongs to. Beside each copy lies an empty file named `<key>.<pid>@<machine>`,
* made before the copy and removed after it. Renaming that file takes the copy over, and only one can succeed.
*/
/** Allows for a clock that is set some time after the machine starts. */
const CLOCK_SLACK_MS = 6e4;
const thisMachine = () => encodeURIComponent(hostname());
const ownerFile = (root, key) => join(root, `${key}.${process.pid}@${thisMachine()}`);
async function listOwners(root) {
	return (await readdir(root).catch(unlessMissing) ?? []).flatMap((name) => {
		const [, key, pid, machine] = /^([\w-]+)\.(\d+)@(.*)$/.exec(name) ?? [];
		return key && machine ? [{
			key,
			pid: Number(pid),
			machine,
			file: join(root, name)
		}] : [];
	});
}
/** Whether the owner is another process that may be running. One on another machine always may be. */
async function isAnotherLiveProcess({ pid, machine, file }) {
	if (machine !== thisMachine()) return true;
	if (pid === process.pid) return false;
	if (((await stat(file).catch(unlessMissing))?.ctimeMs ?? 1e400) < Date.now() - uptime() * 1e3 - CLOCK_SLACK_MS) return false;
	try {
		return process.kill(pid, 0);
	} catch (error) {
		return error.code !== "ESRCH";
	}
}
/** False if another process took the copy over first. */
async function takeOver(root, { key, file }) {
	return await rename(file, ownerFile(root, key)).then(() => true, unlessMissing) ?? false;
}
// src/host/access/patch.ts
/**
* Tracks what changes in a copy, through a Git folder that lies outside it. The member can write the copy's
* own `.git`, so that one is never used once the member has started.
*/
/** Outranks every `.gitattributes`, so that the patch is between the files' bytes. */
const RAW_BYTES = "* -text -eol -filter -ident -working-tree-encoding !diff\n";
const PLACEHOLDER = ".ultracode-placeholder";
const addFiles = (tracker, names) => git(tracker, [
	"-c",
	"core.looseCompression=0",
	"update-index",
	"--add",
	"--remove",
	"--replace",
	"-z",
	"--stdin"
], joinNames(names));
/** Records the copy as it is now, and gives the id of that state. */
async function startTracking(tracker, objects, copied) {
	await initBorrowing(tracker, objects);
	await writeFile(join(tracker.gitDir, "info", "attributes"), RAW_BYTES);
	await writeFile(join(tracker.gitDir, "info", "exclude"), copied.excludes);
	await addFiles(tracker, copied.files.toSorted());
	return (await git(tracker, ["write-tree"])).toString().trim();
}
/** New files that Git does not ignore, also those in a repository that the member made inside its copy. */
async function newFiles(tracker, linked) {
	const installs = linked.map((name) => `${encodeName(name)}/`);
	const names = splitNames(await git(tracker, [
		"ls-files",
		"-z",
		"--others",
		"--exclude-standard"
	])).filter((name) => !installs.some((install) => `${name}/`.startsWith(install)));
	const placeholders = names.filter((name) => name.endsWith("/")).map((folder) => folder + PLACEHOLDER);
	if (placeholders.length === 0) return names;
	const blob = (await git(tracker, [
		"hash-object",
		"-w",
		"--stdin"
	])).toString().trim();
	const entries = placeholders.map((name) => `100644 ${blob}\t${name}`);
	await git(tracker, [
		"update-index",
		"-z",
		"--index-info"
	], joinNames(entries));
	return [...placeholders, ...await newFiles(tracker, linked)];
}
/** Writes what has changed since `base` to `file`, whole or not at all. With no change it writes nothing. */
async function savePatch(tracker, { base, linked, file }) {
	await git(tracker, ["add", "--update"]);
	await addFiles(tracker, await newFiles(tracker, linked));
	const patch = await git(tracker, [
		"diff-index",
		"--cached",
		"--binary",
		"--full-index",
		"--no-renames",
		base
	]);
	if (patch.length === 0) return;
	await mkdir(dirname(file), {
		recursive: true,
		mode: 448
	});
	await writeFile(`${file}.part`, patch, { mode: 384 });
	await rename(`${file}.part`, file);
}
/** The files that a patch changes, from the top of the repository. */
async function filesOf(patch) {
	const rows = splitNames(await git("/", [
		"apply",
		"--numstat",
		"-z",
		"--whitespace=nowarn"
	], patch));
	return [...new Set(rows.map((row) => decodeName(row).replace(/^\S+\t\S+\t/, "")))];
}
/**
* Applies a member's earlier patch to its new copy, and gives the files that it no longer fits. The checkout
* may have taken all or part of the patch since, and that part is skipped.
*/
async function applyPatch(tracker, file) {
	const apply = async (patch, ...how) => await gitOrNothing(tracker, [
		"apply",
		"--whitespace=nowarn",
		...how
	], patch) !== void 0;
	const fits = async (patch) => await apply(patch, "--reverse", "--check") || apply(patch);
	const whole = await readFile(file);
	if (await fits(whole)) return [];
	const sections = whole.toString("latin1").split(/(?<=\n)(?=diff --git )/);
	const misfits = [];
	for (const ofFile of Map.groupBy(sections, (section) => section.split("\n", 1)[0]).values()) {
		const patch = Buffer.from(ofFile.join(""), "latin1");
		if (!await fits(patch)) misfits.push(...await filesOf(patch));
	}
	return misfits;
}
// src/host/access/copies.ts
const MAX_COPIES = 4;
/** The name has no leading dot, because some test runners skip every file below such a folder. */
const copiesFolderIn = (runsDir) => join(runsDir, "copies");
const manifestFile = (folder) => join(folder, "copy.json");
/** The copy keeps the name of the checkout's folder, which some build tools read. */
const trackerOf = (folder, name) => ({
	workTree: join(folder, "files", name),
	gitDir: join(folder, "tracker")
});
/** The checkout that holds the workspace. Throws the reason if no copy of it could be made and confined. */
async function copyableCheckout(workspace, root) {
	const checkout = await findCheckout(workspace).catch((error) => {
		throw error instanceof GitError && error.message.includes("not a git repository") ? /* @__PURE__ */ new Error("the workspace is not in a Git repository") : error;
	});
	const temporary = await Promise.all(["/tmp", tmpdir()].map(realLocation));
	const places = {
		"the workspace": checkout.top,
		"the folder for copies (runsDir)": await realLocation(root)
	};
	for (const [what, path] of Object.entries(places)) if (temporary.some((folder) => pathInside(folder, path) !== void 0)) throw new Error(`${what} is in the temporary folder, where DSH's sandbox lets every agent write`);
	return checkout;
}
/** The files that a stored patch changes. A copy with no changes leaves no patch, and so none. */
async function changedFiles(patchFile) {
	const patch = await readFile(patchFile).catch(unlessMissing);
	return patch ? filesOf(patch) : [];
}
/** Node's recursive `rm` would start on every file at once, and hold up DSH's own file calls for seconds. */
async function removeFolder(folder) {
	await chmod(folder, 448);
	const entries = await readdir(folder, {
		withFileTypes: true,
		encoding: "buffer"
	});
	const pathOf = ({ name }) => Buffer.concat([
		folder,
		Buffer.from("/"),
		name
	]);
	await forEachFile(entries.filter((entry) => !entry.isDirectory()), (file) => unlink(pathOf(file)));
	for (const entry of entries) if (entry.isDirectory()) await removeFolder(pathOf(entry));
	await rmdir(folder);
}
async function remove(root, key) {
	const folder = join(root, key);
	await rm(manifestFile(folder), { force: true });
	await removeFolder(Buffer.from(folder)).catch(() => rm(folder, {
		recursive: true,
		force: true,
		maxRetries: 3
	}));
	await rm(ownerFile(root, key), { force: true });
}
async function patchAndRemove(root, key) {
	const folder = join(root, key);
	const stored = await readFile(manifestFile(folder), "utf8").catch(unlessMissing);
	if (stored !== void 0) {
		const manifest = JSON.parse(stored);
		const tracker = trackerOf(folder, manifest.name);
		await rm(join(tracker.gitDir, "index.lock"), { force: true });
		await savePatch(tracker, manifest).catch((error) => {
			throw new Error(`no patch could be made (${messageOf(error)}), so the copy is kept in ${tracker.workTree}`);
		});
	}
	await remove(root, key);
}
async function make(request) {
	const { root, key, earlierPatch, signal } = request;
	const checkout = await copyableCheckout(request.workspace, root);
	const folder = join(root, key);
	const name = basename(checkout.top) || "root";
	const tracker = trackerOf(folder, name);
	await mkdir(root, {
		recursive: true,
		mode: 448
	});
	await writeFile(ownerFile(root, key), "");
	try {
		const copied = await copyCheckout(checkout, tracker.workTree, {
			except: root,
			signal
		});
		const ignored = copied.ignored.map(decodeName);
		if (!copied.files.some((file) => decodeName(file).startsWith(checkout.prefix)) && ignored.some((each) => checkout.prefix.startsWith(each))) throw new Error(`the repository in ${checkout.top} ignores the workspace`);
		const base = await startTracking(tracker, checkout.objects, copied);
		const dependencies = await linkDependencies(checkout.top, tracker.workTree, ignored);
		const misfits = earlierPatch ? await applyPatch(tracker, earlierPatch).catch(unlessMissing) ?? "missing" : [];
		const cwd = join(tracker.workTree, checkout.prefix.slice(0, -1));
		await mkdir(cwd, { recursive: true });
		signal.throwIfAborted();
		const manifest = {
			name,
			base,
			linked: dependencies.linked,
			file: request.patchFile
		};
		await writeFile(`${manifestFile(folder)}.part`, JSON.stringify(manifest));
		await rename(`${manifestFile(folder)}.part`, manifestFile(folder));
		return {
			...dependencies,
			cwd,
			workspace: request.workspace,
			checkout: checkout.top,
			isSubfolder: checkout.prefix !== "",
			misfits
		};
	} catch (error) {
		await remove(root, key);
		throw error;
	}
}
var Copies = class {
	#places = new PQueue({ concurrency: MAX_COPIES });
	/** For each key in use here, the end of the last work on it. Work on one key runs in order. */
	#busy = /* @__PURE__ */ new Map();
	/** Waits for a place, and makes the copy. */
	open(request) {
		const { key, signal } = request;
		const opened = Promise.withResolvers();
		const closing = Promise.withResolvers();
		const waiting = new AbortController();
		const giveUp = () => waiting.abort(signal.reason);
		signal.addEventListener("abort", giveUp);
		if (signal.aborted) giveUp();
		const hold = async () => {
			signal.removeEventListener("abort", giveUp);
			const root = await realLocation(request.root);
			for (const owner of await listOwners(root)) if (owner.key === key) await this.#recover(root, owner);
			const copy = await make({
				...request,
				root
			});
			opened.resolve({
				...copy,
				close: () => (closing.resolve(), ended)
			});
			await closing.promise;
			await patchAndRemove(root, key);
		};
		const ended = this.#inOrder(key, () => this.#places.add(hold, { signal: waiting.signal }));
		ended.catch(opened.reject);
		return opened.promise;
	}
	/** Turns the copies that dead processes left into patches, and removes them. Gives what went wrong. */
	async recover(root) {
		const problems = [];
		for (const owner of await listOwners(root)) {
			if (await isAnotherLiveProcess(owner) || this.#busy.has(owner.key)) continue;
			await this.#inOrder(owner.key, () => this.#recover(root, owner)).catch((error) => problems.push(messageOf(error)));
		}
		return problems;
	}
	/** Resolves when the copy of this key is a patch. It rejects if that fails, or a live process has the copy. */
	recoverOne(root, key) {
		return this.#inOrder(key, async () => {
			for (const owner of (await listOwners(root)).filter((each) => each.key === key)) {
				if (await isAnotherLiveProcess(owner)) throw new Error(`another DSH has the copy in ${join(root, key)}`);
				await this.#recover(root, owner);
			}
		});
	}
	async #recover(root, owner) {
		if (await takeOver(root, owner)) await patchAndRemove(root, owner.key);
	}
	#inOrder(key, work) {
		const result = this.#busy.get(key)?.then(work) ?? work();
		const settled = Promise.allSettled([result]).then(() => {
			if (this.#busy.get(key) === settled) this.#busy.delete(key);
		});
		this.#busy.set(key, settled);
		return result;
	}
};
// src/host/access/grant.ts
const ACCESS_LEVELS = [
	"read",
	"shell",
	"copy",
	"shared"
];
const isOneWriter = (mode, config) => mode === "ultra" && config.singleWriter;
/** Plan mode does not count here: it ends, and the member then has what it would have had without it. */
function defaultAccess(oneWriter, parent) {
	return oneWriter || (parent ?? "shared") !== "shared" ? "read" : "shared";
}
/** What a member has now, of the access that it was started with. */
function presentAccess(granted, { oneWriter, planning, readOnlyRoot }) {
	if (granted === "shared" && (oneWriter || planning)) return "read";
	if (granted === "copy" && (planning || readOnlyRoot)) return "shell";
	return granted;
}
/** A clause that says why a new member cannot have this access, or nothing if it can. */
function whyNot(access, situation) {
	const { parent, oneWriter, planning, readOnlyRoot, noShell, noCopy } = situation;
	if (access === "read") return void 0;
	if (access !== "shell" && planning) return "plan mode is on";
	if (parent === "read" || parent === "shell" && access !== "shell") return `no agent has more than its parent, which has ${parent}`;
	if (access === "shell") return noShell;
	if (parent === "copy") return "the children of an agent with a copy only read that copy";
	if (readOnlyRoot) return "the session is read-only";
	if (access === "copy") return noCopy;
	return oneWriter ? "only the root writes in the checkout (singleWriter)" : void 0;
}
function availableAccess(situation) {
	return ACCESS_LEVELS.filter((access) => whyNot(access, situation) === void 0);
}
// src/host/access/sentences.ts
/** Tells the models about access, in sentences that are made from the policy. */
const MAX_LISTED$1 = 10;
const MAX_PATCHES = 20;
const MAX_FILES_OF_PATCH = 5;
/** Paths are quoted, so that no file's name can read as a sentence of ours. */
function quoted(paths, count = paths.length, max = MAX_LISTED$1) {
	const shown = paths.slice(0, max).map((path) => JSON.stringify(path));
	return [...shown, ...count > shown.length ? [`and ${count - shown.length} more`] : []].join(", ");
}
function accessRefusal(access, situation) {
	const why = whyNot(access, situation);
	const others = availableAccess(situation).join(" or ");
	return why && `Access "${access}" is refused, because ${why}. Ask for ${others} instead.`;
}
const READING = {
	files: "reads and searches. It cannot run a command, not even git diff.",
	filesAndShell: "reads, searches and runs commands that write nothing.",
	nothing: "has no tool that reads files here, so put all that it needs into your message."
};
/** What an agent can give to the children that it starts. Only the root is told why not the rest. */
function describeOffer(situation, reading) {
	const meanings = {
		read: READING[reading],
		shell: "also runs commands that write nothing, such as git diff or git log. Most test runners fail there.",
		copy: `edits${situation.noShell ? "" : " and runs tests"} in a private copy of the workspace. Its changes come back as a patch for you to apply.`,
		shared: "writes in the checkout, so give each its own files."
	};
	const usual = presentAccess(defaultAccess(situation.oneWriter, situation.parent), situation);
	const available = availableAccess(situation);
	const refused = Map.groupBy(ACCESS_LEVELS.filter((access) => situation.parent === void 0 && !available.includes(access)), (access) => whyNot(access, situation));
	return [
		"The `access` that you can give a child:",
		...available.map((access) => `- ${access}${access === usual ? " (default)" : ""}: ${meanings[access]}`),
		...[...refused].map(([why, levels]) => `You cannot give ${levels.join(" or ")}, because ${why}.`)
	].join("\n");
}
/** What a member may do. `shell` is the shell tool that it may call, if any. */
function describeAccess({ access, isChild, config }, shell) {
	const { childAllowTools, childDenyTools } = config;
	const extra = childAllowTools.filter((tool) => !childDenyTools.includes(tool) && tool !== shell);
	const noCommands = "You cannot run commands.";
	const readOnly = ["You are read-only: you cannot change files, so describe any change in your answer.", shell ? `You may run ${shell} in the foreground, for commands that write nothing, such as git diff. Even temporary files are refused, so most test runners fail.` : noCommands];
	const sentences = {
		read: readOnly,
		shell: readOnly,
		copy: ["You may edit files in your private copy of the workspace, and nowhere else.", shell ? `You may run ${shell} there, in the foreground.` : noCommands],
		shared: []
	};
	const confined = access !== "shared";
	return [
		...sentences[access],
		confined && extra.length > 0 && `You may also call: ${extra.join(", ")}.`,
		confined && isChild && "The tool list is the root's: any other tool that changes something is refused.",
		(isChild || !confined) && childDenyTools.length > 0 && `You may not call: ${childDenyTools.join(", ")}.`,
		!isChild && !confined && "Whatever the system text says, subagent and its like are refused to you.",
		"You cannot ask the user: if something is unclear, say so in your answer."
	].filter(Boolean).join(" ");
}
/** Where a member is, if that is in a copy: its own, or that of an agent above it. */
function describeCopy(copy, isOwn) {
	const { cwd, checkout, workspace, linked, python, leftOut, misfits } = copy;
	const place = `Your working directory is ${quoted([cwd])}, ${isOwn ? "your" : "your parent's"} copy of ${quoted([workspace])} with its uncommitted work. Where your task names a path in the original, use the same path in the copy.`;
	if (!isOwn) return place;
	return [
		place,
		"When you finish, your changes to files that Git does not ignore go back as a patch, so remove any scratch files. You need not commit.",
		copy.isSubfolder && "The rest of the repository and its .git are in the copy too, but are read-only, so git add and git commit fail.",
		linked.length > 0 && `The installed dependencies (${quoted(linked)}) are read-only links to the original's. The project's own packages in node_modules lead to the copy, unless a dependency imports them.`,
		python.length > 0 && `An editable install in ${quoted(python)} still imports the original's code, not yours. Put the copy's source folder first in PYTHONPATH, and check a module's __file__ before you trust a test.`,
		leftOut.length > 0 && `The copy lacks the other files that Git ignores (${quoted(leftOut)}). Build what you need, or copy it from ${quoted([checkout])}.`,
		misfits === "missing" ? "The patch of your earlier changes has been deleted, so they are not in this copy." : misfits.length > 0 && `Your earlier changes to ${quoted(misfits)} are not in this copy, because those files have changed since.`
	].filter(Boolean).join(" ");
}
/** What became of a member's copy. `folder` is that of its run. */
function describePatch({ patch, changed }, folder) {
	if (patch === void 0) return changed ? "It changed no file in its copy." : "";
	const path = quoted([join(folder, patch)]);
	if (changed === void 0) return `Its copy has not been turned into a patch yet. That will be ${path}.`;
	return `It changed ${quoted(changed.files, changed.count, 1e400)} in its copy, not in the checkout. To take the changes, run git apply on ${path}.`;
}
/** Lists the patches of workflow agents. */
function listPatches(patches, reportPath) {
	if (patches.length === 0) return [];
	const lines = patches.slice(0, MAX_PATCHES).map(({ name, path, changed, state }) => {
		const files = changed ? ` changes ${quoted(changed.files, changed.count, MAX_FILES_OF_PATCH)}` : "";
		const partial = state === "done" ? "" : ` (${state}, so its work may be half done)`;
		return `- ${name}: ${quoted([path])}${files}${partial}`;
	});
	const more = patches.length - lines.length;
	return [
		"These agents changed files in their own copies, not in the checkout. If the user's task calls for those changes, run git apply on each patch. A reviewer's holds experiments, not fixes:",
		...lines,
		...more > 0 ? [`- ${more} more are listed in ${reportPath}`] : []
	];
}
// src/host/harness/hide.ts
/** From this log format on, DSH appends a new tool to the history, and rewrites the list only to take one away. */
const APPENDING_FORMAT = 4;
/**
* Those of `names` that can be hidden without losing the provider's cache. DSH 0.1.0 loses it with any change of
* tools, so there all can. Elsewhere a tool that the session's last request offered has to stay.
*/
function freeToHide({ session }, names) {
	const offered = session.header.version >= APPENDING_FORMAT ? session.requestHeader()?.tools : void 0;
	return names.filter((name) => !offered?.some((tool) => tool.name === name));
}
/** Removes a tool's members, with their comments, from the TypeScript interfaces that Code mode shows the model. */
function withoutBinding(sdk, name) {
	if (!/^\w+$/.test(name) || !sdk.includes(`\n  ${name}: `)) return sdk;
	const comment = String.raw`(?:  /\*\*.*\n(?:   \*.*\n)*)?`;
	const member = String.raw`  ${name}: (?:.*;|[^]*?\n  \S.*;)\n`;
	return sdk.replaceAll(new RegExp(`^${comment}${member}`, "gm"), "");
}
/**
* Takes tools and their guidance out of an assembled prompt. `tools.restrict` misses a tool in the agent's own
* scope, which is where DSH 0.2.1 puts `subagent`.
*/
function withoutTools(assembly, names) {
	if (names.length === 0) return assembly;
	const isKept = ({ name }) => !(name.startsWith("tool:") && names.includes(name.split(":")[1] ?? ""));
	const sections = assembly.sections.filter(isKept).map((it) => it.name === "tools:sdk" ? {
		...it,
		text: names.reduce(withoutBinding, it.text)
	} : it);
	const tools = "tools" in assembly && { tools: assembly.tools.filter(({ name }) => !names.includes(name)) };
	return {
		...assembly,
		...tools,
		sections,
		contexts: assembly.contexts.filter(isKept)
	};
}
// src/host/store/run-folder.ts
/** The folder that holds the bodies of one run: results, scripts, patches and reports. */
/** DSH's `read` tool cuts a line at 2,000 characters. */
const MAX_LINE_CHARS$1 = 1900;
const MAX_NAME_CHARS$3 = 40;
/** Turns a label that a model chose into a harmless part of a file name. */
function fileNameOf(label) {
	return clip(label, MAX_NAME_CHARS$3).match(/[\p{L}\p{N}_]+/gu)?.join("-") ?? "unnamed";
}
function folderOfRun(runsDir, sessionId, number) {
	return join(runsDir, encodeURIComponent(sessionId).replaceAll(".", "%2E"), String(number));
}
/** Breaks each line that `read` would cut, after a space where there is one. */
function wrap(text) {
	const pieces = new RegExp(`[^]{${MAX_LINE_CHARS$1 / 4},${MAX_LINE_CHARS$1 / 2}}\\s|[^]{1,${MAX_LINE_CHARS$1 / 2}}`, "gu");
	return text.replaceAll("\0", "�").split("\n").flatMap((line) => line.length > MAX_LINE_CHARS$1 ? line.match(pieces) ?? [] : [line]).join("\n");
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
		return this.write(this.freeName(file), body);
	}
	/** `file`, with a number before its extension if that name is taken. */
	freeName(file) {
		const { ext } = parse$2(file);
		let free = file;
		for (let copy = 2; existsSync(this.pathOf(free)); copy += 1) free = `${file.slice(0, file.length - ext.length)}.${copy}${ext}`;
		return free;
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
	relativePath(path) {
		return relative(this.path, path).replaceAll(sep, "/");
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
// src/host/tree/member-copy.ts
/** Gives a member with `copy` access a copy for as long as it is at work, and records the patch that this leaves. */
const MAX_CHANGED_FILES = 20;
/** The copies lie beside the sessions' folders, under the `runsDir` that the run began with. */
const copiesFolder = ({ folder }) => copiesFolderIn(join(folder.path, "..", ".."));
/** A workflow agent's session id is not known before it starts, so the copy is named by root and spawn order. */
const keyOf$1 = ({ tree, row }) => `${createHash("sha256").update(tree.root.id).digest("hex").slice(0, 12)}-${row.order}`;
/** The folder to copy: the session's workspace, unless the root has moved on to another repository. */
async function workspaceOf$1({ root }) {
	const { workspace, current } = foldersOf(root.agent);
	if (current === workspace) return workspace;
	const [first, now] = await Promise.all([workspace, current].map((path) => findCheckout(path).catch(() => {})));
	return first?.top === now?.top ? workspace : current;
}
/** The member in whose copy this one works: itself, or one above it. */
function copyOwnerOf(member) {
	const parent = member.tree.members.get(member.parent.id);
	return member.copy ? member : parent && copyOwnerOf(parent);
}
/** The patch of the member's last copy, which may be in an earlier run. */
function latestPatch({ tree, run, id }) {
	for (let number = run.row.number; number > 0; number -= 1) {
		const earlier = tree.runNumbered(number);
		const row = earlier?.rows.find((each) => each.id === id);
		if (row?.patch ?? row?.changed) return row.patch && earlier?.folder.pathOf(row.patch);
	}
}
var MemberCopy = class {
	#member;
	#present;
	/** The run whose folder gets the patch of the present copy. */
	#run;
	/** The end of the last opening or closing. These never overlap. */
	#settled = Promise.resolve();
	constructor(member) {
		this.#member = member;
		this.#run = member.run;
	}
	get present() {
		return this.#present;
	}
	/** Makes the copy, unless there is one. It may have to wait for another member's copy to end. */
	open(signal) {
		return this.#next(async () => {
			const member = this.#member;
			const { tree, run, row } = member;
			if (this.#present) return this.#present;
			const nextPatch = run.folder.freeName(`patches/${row.order}-${fileNameOf(shortName(row.name))}.patch`);
			const copy = await tree.host.copies.open({
				root: copiesFolder(run),
				key: keyOf$1(member),
				workspace: await workspaceOf$1(tree),
				patchFile: run.folder.pathOf(nextPatch),
				earlierPatch: latestPatch(member),
				signal
			});
			[this.#present, this.#run] = [copy, run];
			member.showLife();
			member.apply({
				type: "described",
				details: { nextPatch }
			});
			run.changed(member, "now");
			return copy;
		});
	}
	/** Called after each change of the member's state. The copy ends with the task, once no tool can be writing in it. */
	follow() {
		const { atWork, agent, state } = this.#member;
		const copy = this.#present;
		if (copy === void 0 || atWork || state.session === "ending" && agent?.status === "running") return;
		this.#present = void 0;
		this.#finish(() => copy.close());
	}
	/** Takes up the patch of a copy that was open when DSH was killed. */
	recover() {
		const { tree, run, row } = this.#member;
		if (row.nextPatch === void 0) return;
		this.#finish(() => tree.host.copies.recoverOne(copiesFolder(run), keyOf$1(this.#member)));
	}
	#finish(makePatch) {
		const member = this.#member;
		const run = this.#run;
		const file = member.row.nextPatch ?? "";
		const finish = async () => {
			const files = await makePatch().then(() => changedFiles(run.folder.pathOf(file))).catch((error) => {
				run.update({ folderError: messageOf(error) });
			});
			const changed = files && {
				count: files.length,
				files: files.slice(0, MAX_CHANGED_FILES)
			};
			const patch = changed?.count === 0 ? void 0 : member.run.folder.relativePath(run.folder.pathOf(file));
			member.apply({
				type: "described",
				details: {
					patch,
					changed,
					nextPatch: void 0
				}
			});
			member.run.changed(member, "now");
		};
		this.#next(async () => member.tree.host.harness.contain("patch", finish)());
	}
	#next(work) {
		const result = this.#settled.then(work);
		this.#settled = Promise.allSettled([result]);
		return result;
	}
};
/**
* Holds a delivery back until the member has its copy. It shows as queued meanwhile, and takes no place in DSH's
* pool, which the children of those who have a copy may need.
*/
async function afterCopy(member, delivery, send) {
	if (member.copy && !member.copy.present) {
		delivery.onQueued(member.id || randomUUID());
		await member.copy.open(delivery.signal);
	}
	return send();
}
const isMakingPatch = (member) => !member.atWork && member.row.nextPatch !== void 0;
/** Resolves when each of these members that has ended has its patch, so that its result can name it. */
async function patchesMade(tree, members, signal) {
	const { promise, resolve } = Promise.withResolvers();
	const check = () => {
		if (!members.some(isMakingPatch)) resolve();
	};
	tree.listeners.add(check);
	check();
	await watching(signal, resolve, promise);
	tree.listeners.delete(check);
}
/** Holds a step back while a patch that it would have to name is being made. */
async function waitForPatches(reader, signal) {
	const ending = reader.tree.busyBelow(reader).filter(isMakingPatch);
	if (ending.length === 0) return;
	await patchesMade(reader.tree, ending, signal);
	if (signal.aborted) reader.owe("droppedMessages");
}
/** A sentence on the patch of a member that has ended. It is empty for one that had no copy. */
function patchText({ row, run }) {
	return row.nextPatch === void 0 ? describePatch(row, run.folder.path) : "";
}
/** At start, turns the copies that a killed DSH left into patches, whether or not their sessions are opened again. */
function removeLeftCopies(host) {
	const { harness, copies } = host;
	harness.loaded().then(() => copies.recover(copiesFolderIn(host.config().runsDir))).then((problems) => problems.forEach((problem) => harness.warn(problem))).catch((error) => harness.warn("the copies of an earlier DSH could not be removed", error));
}
// src/host/tree/member-state.ts
/** A member's state, and the pure function that changes it. docs/architecture.md has the diagram. */
/** What a member has in one run does not go with it into the next. */
const NEW_IN_RUN = {
	tokens: NO_TOKENS,
	file: void 0,
	earlierFiles: void 0,
	patch: void 0,
	changed: void 0,
	brief: void 0,
	workflow: void 0
};
const newTask = (ticket, steps = 0) => ({
	phase: "queued",
	ticket,
	steps,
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
			...event.resetsSteps && {
				steps: 0,
				lastStep: void 0
			}
		};
		case "lastStepGranted": return { lastStep: {
			cause: event.cause,
			step: task.steps + 1
		} };
		case "stepHeld": return { held: true };
		case "stepStarted": return {
			steps: task.steps + 1,
			blank: false
		};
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
				task: newTask(event.ticket, task.steps),
				details: {
					...details,
					...event.newRun && NEW_IN_RUN,
					unread: void 0
				},
				askedByPerson: event.askedByPerson,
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
				endedAt: event.at,
				steps: task.steps
			},
			lastOutcome: event.ending.state,
			deliveredTo: event.deliveredTo ?? state.deliveredTo
		};
		case "replied": return {
			...state,
			result: event.text,
			answered: false,
			deliveredTo: void 0
		};
		case "answered": return {
			...state,
			answered: !event.blank,
			task: {
				...task,
				blank: event.blank
			}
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
	/** How often the provider has turned away the request of its present step. */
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
function specOf({ name, kind, mode, model, access }) {
	const isChild = kind === "child";
	return {
		name,
		model,
		access,
		resultTo: isChild ? "inbox" : "caller",
		mode: mode ?? (isChild ? "ultra" : "level")
	};
}
/** A parent that resumes gets a slot before all work that has yet to start. */
const RESUMED_PRIORITY = 1;
var Member = class extends TreeAgent {
	spec;
	/** Only a member with `copy` access has this. */
	copy;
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
		this.copy = spec.access === "copy" ? new MemberCopy(this) : void 0;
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
	/** Something is still to come from it, if only DSH's notice or its patch. */
	get busy() {
		return this.atWork || this.#state.session === "ending" || this.#state.details.nextPatch !== void 0;
	}
	/** It has begun the last step that a limit grants. */
	get overSteps() {
		const { steps = 0, lastStep } = this.task ?? {};
		return lastStep !== void 0 && steps >= lastStep.step;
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
		this.copy?.follow();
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
	beginTask(run, ticket, askedByPerson) {
		const newRun = run !== this.#run;
		if (newRun) this.#run.letGo(this);
		this.#run = run;
		run.members.add(this);
		this.apply({
			type: "taskBegan",
			ticket,
			newRun,
			askedByPerson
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
	/** Takes a slot or gets in line for one, unless it has done so. */
	claimSlot() {
		const { task } = this;
		if (task === void 0 || this.#slot && !this.#slot.released) return this.#slot;
		const start = () => this.apply({
			type: "slotTaken",
			at: Date.now()
		});
		const priority = task.phase === "waiting" ? RESUMED_PRIORITY : -task.ticket;
		const slots = this.spec.resultTo === "caller" ? this.#run.workflowSlots : this.#run.slots;
		this.#slot = slots.take(priority, start);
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
// src/host/tree/member-access.ts
/** Applies the access policy to a tree: what a new member may be given, and what a member has and is told. */
/** What the last probe of a tree's machine and workspace found. */
const probes = /* @__PURE__ */ new WeakMap();
function boundsOf({ config, host, root }, mode) {
	return {
		oneWriter: isOneWriter(mode, config),
		planning: host.harness.isPlanning(root.agent),
		readOnlyRoot: host.harness.isReadOnly(root.agent)
	};
}
/** What the member may do now. A member from format 1 has no stored access, and the bounds decide alone. */
function permissionsOf({ tree, spec }) {
	return {
		access: presentAccess(spec.access ?? "shared", boundsOf(tree, spec.mode)),
		isChild: spec.resultTo === "inbox",
		config: tree.config
	};
}
/** Whether plan mode or a read-only session now keeps a member with this access from writing. */
function isHeldBack(tree, mode, access) {
	const { oneWriter, planning, readOnlyRoot } = boundsOf(tree, mode);
	return (access === "copy" || (access ?? "shared") === "shared" && !oneWriter) && (planning || readOnlyRoot);
}
function whyNoShell(tree) {
	const { agent } = tree.root;
	const shells = [...SHELLS].filter((name) => findTool(agent, name));
	const allowed = shells.filter((name) => !tree.config.childDenyTools.includes(name));
	if (shells.length === 0) return "this session has no shell";
	if (allowed.length === 0) return "childDenyTools forbids the shell";
	if (!allowed.some((name) => isSandboxed(agent, name))) return "DSH does not confine this preset's shell";
	return probes.get(tree)?.noBackend ? "DSH has no working sandbox on this machine" : void 0;
}
const canConfineWrites = ({ root }) => isSandboxed(root.agent, "write");
function situationOf(parent, mode) {
	const { tree } = parent;
	return {
		...boundsOf(tree, mode),
		parent: parent instanceof Member ? permissionsOf(parent).access : void 0,
		noShell: whyNoShell(tree),
		noCopy: canConfineWrites(tree) ? probes.get(tree)?.noCopy : "DSH does not confine this preset's file tools"
	};
}
/** Looks again at what takes time to find out: whether DSH's sandbox works, and whether a copy can be made. */
async function probeAccess(tree) {
	const whyNoCopy = () => workspaceOf$1(tree).then((workspace) => copyableCheckout(workspace, copiesFolderIn(tree.config.runsDir))).then(() => void 0, messageOf);
	const [hasBackend, noCopy] = await Promise.all([hasSandboxBackend(tree.root.agent), canConfineWrites(tree) ? whyNoCopy() : void 0]);
	probes.set(tree, {
		noBackend: !hasBackend,
		noCopy
	});
}
/** The access levels that `parent` can give to a new member now. */
async function offeredAccess(parent, mode) {
	await probeAccess(parent.tree);
	return availableAccess(situationOf(parent, mode));
}
/** Why `parent` cannot give a new member this access, as of the last probe. */
function refuseAccess(parent, mode, access) {
	return access && accessRefusal(access, situationOf(parent, mode));
}
/** The spec with its default access filled in, so that this is stored with the member. */
function withAccess(parent, spec) {
	const above = parent instanceof Member ? parent.spec.access : void 0;
	return {
		...spec,
		access: spec.access ?? defaultAccess(isOneWriter(spec.mode, parent.tree.config), above)
	};
}
/** The shell tool that these permissions let a member of the tree call, if any. */
function shellOf({ root }, permissions) {
	return [...SHELLS].find((name) => mayCall(name, permissions) && isSandboxed(root.agent, name));
}
/** Tells an agent of an Ultra tree which access it can give. */
function offerText(parent) {
	const { tree } = parent;
	const readerShell = shellOf(tree, {
		access: "read",
		isChild: true,
		config: tree.config
	});
	const canRead = [
		"read",
		"str_replace_editor",
		"run_code"
	].some((name) => findTool(tree.root.agent, name));
	return describeOffer(situationOf(parent, "ultra"), readerShell ? "filesAndShell" : canRead ? "files" : "nothing");
}
function accessText(tree, spec) {
	const permissions = permissionsOf({
		tree,
		spec
	});
	return describeAccess(permissions, shellOf(tree, permissions));
}
/** A workflow agent's tools follow its access. A child keeps the root's, for the cache. */
function toolsOf$1({ spec, tree }, access = "shared") {
	if (spec.resultTo === "inbox" || access === "shared") return void 0;
	return toolsToSend({
		access,
		isChild: false,
		config: tree.config
	}, (name) => isSandboxed(tree.root.agent, name));
}
/**
* Runs when DSH has created or resumed a member. The guard is what refuses a write. The sandbox is a second wall,
* and it stays if the plugin is removed. A member with a copy is read-only too, until it has entered the copy.
*/
function confineMember(member) {
	const { agent, spec, tree } = member;
	if (agent === void 0) return;
	if ((spec.access ?? "shared") !== "shared" || isOneWriter(spec.mode, tree.config)) setSandbox(agent, "read-only");
	else tree.host.harness.undoConfine(agent);
	const tools = toolsOf$1(member, spec.access);
	if (tools && findTool(agent, "run_code")) limitTools(agent, (name) => tools.includes(name), "is not among this agent's tools.");
}
/**
* Before each step, puts a member into the copy that it works in. One that a person or `send_message` has woken
* gets its copy only now. Returns whether anything changed that its prompt states.
*/
async function enterCopy(member, signal) {
	const { agent } = member;
	const owner = copyOwnerOf(member);
	if (agent === void 0 || owner === void 0 || !member.atWork) return false;
	try {
		const moved = moveTo(agent, (member.copy ? await member.copy.open(signal ?? new AbortController().signal) : owner.copy?.present)?.cwd);
		return setSandbox(agent, permissionsOf(member).access === "copy" ? "workspace-write" : "read-only") !== void 0 || moved;
	} catch (error) {
		const detail = `no copy of the workspace: ${messageOf(error)}`;
		if (!signal?.aborted) endMembers([member], {
			state: "failed",
			cause: {
				code: "error",
				detail
			}
		});
		return false;
	}
}
/** Adds what the member is told about its access to its prompt, and takes out what it cannot use. */
function shapeAssembly(member, assembly, mayDelegate) {
	const permissions = permissionsOf(member);
	const owner = copyOwnerOf(member);
	const copy = owner?.copy?.present;
	const text = [
		accessText(member.tree, member.spec),
		copy && describeCopy(copy, owner === member),
		mayDelegate && offerText(member)
	];
	const tools = toolsOf$1(member, permissions.access);
	const usable = withoutTools(assembly, member.agent ? refusedOwnTools(member.agent) : []);
	return withAccessContext(tools ? withOnlyTools(usable, tools) : usable, {
		text: text.filter(Boolean).join("\n"),
		isConfined: permissions.access !== "shared",
		isInCopy: copy !== void 0
	});
}
// src/host/harness/context-room.ts
/** Measures how much more an agent's model can be given in one step. */
/** DSH counts four characters as a token, which is too few tokens for Chinese and for code. */
const BYTES_PER_TOKEN$1 = 3;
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
	const least = Math.min(BELOW_PRUNING_BYTES, (window - used) / 16 * BYTES_PER_TOKEN$1);
	const room = Math.floor(Math.max(0, least, (full - used) / 2 * BYTES_PER_TOKEN$1));
	if (carrier === "message") return room;
	const pressureAt = Math.min(.8 * window, window - reply - 65536);
	const underPressure = used + Math.min(room, BELOW_SPILL_BYTES) / BYTES_PER_TOKEN$1 >= pressureAt;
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
/** A provider refuses a model that it lacks as a bad request, before the member has had any answer. */
function mayBeWrongModel({ spec, run, row }, { status, code }) {
	return (status === 400 || status === 404 || code === "UNKNOWN_MODEL") && spec.model === run.config.childModel && row.tokens.output === 0;
}
function endingOfTurn(member, reason) {
	if (reason.kind === "aborted") return endingOfAbort(member, reason.reason);
	if (reason.kind === "error") return {
		state: "failed",
		cause: {
			code: mayBeWrongModel(member, reason.error) ? "childModel" : "error",
			detail: describeFailure(reason.error)
		}
	};
	if (member.overSteps) return {
		state: "cut",
		cause: member.task?.lastStep?.cause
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
const MAX_EARLIER_RESULTS = 5;
const ASK_AGAIN = "Your reply had no text, so you have handed back nothing. Give your answer now, as text.";
/** Why a start or a wake is refused, and what to do instead. */
function refusalText(cause) {
	return `Refused: ${describeCause(cause, "en")}. Do not try again in this turn. Answer from the results that you have, and tell the user what is left undone.`;
}
function limitText(cause) {
	return `Some delegated work was cut or refused: ${describeCause(cause, "en")}. In your answer, tell the user this and what is left undone.`;
}
/** The paths of each child's results for the tasks before its latest, in any run, oldest first. */
function earlierResults({ runs, members }) {
	const paths = /* @__PURE__ */ new Map();
	for (const run of runs) for (const { id, kind, earlierFiles = [], file } of run.rows) {
		const files = members.get(id)?.run === run ? earlierFiles : [...earlierFiles, file];
		const readable = kind === "child" ? files.flatMap((name) => run.folder.readablePath(name) ?? []) : [];
		paths.set(id, [...paths.get(id) ?? [], ...readable]);
	}
	return paths;
}
function rosterLine(member, ultra, earlier = []) {
	const { row, run } = member;
	const path = run.folder.readablePath(row.file);
	const before = earlier.length > 0 ? `\n  Its earlier results: ${listOf(earlier, MAX_EARLIER_RESULTS, "en", " , ")}` : "";
	return `- ${describeMember({
		...row,
		cause: void 0
	})}${ultra ? "" : `, id ${row.id}`}${path ? `, result in ${path}` : ""}${row.patch ? `. ${patchText(member)}` : ""}${before}`;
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
/** The patches that the last run's workflow agents left, if a workflow was broken off before it could name them. */
function patchesLeft({ run }) {
	if (!run?.row.workflows?.some(({ state }) => state === "interrupted")) return [];
	return listPatches(run.rows.flatMap(({ kind, name, patch, changed, state }) => kind === "workflow" && patch ? [{
		name,
		path: run.folder.pathOf(patch),
		changed,
		state
	}] : []), run.reportPath);
}
/** A fork inherits neither agents nor unread results, so it is told where an incomplete run's results are. */
function resultsBeforeFork({ root, host }) {
	const { root: owner, run, members } = host.stored.run(root.agent);
	if (owner === root.id || !run?.folder || isComplete(run, members)) return [];
	return [`This session is a fork. The agents from before it belong to the original session, and cannot be continued or reused here. Before you redo their work, read their finished results, which this report links to: ${join(run.folder, REPORT_FILE)}`];
}
/** Lists the session's agents, once, for a root whose context may no longer have them. It is empty if none is due. */
function takeRoster(tree, ultra) {
	const { root, named } = tree;
	if (!root.pay("roster")) return "";
	const children = [...named.values()].toReversed();
	const earlier = earlierResults(tree);
	const listed = children.map((member, index) => index < MAX_ROSTER ? rosterLine(member, ultra, earlier.get(member.id)) : "");
	const advice = `Do not redo finished work. Nothing resumes by itself: if the user wants it, ${TOOLS.followup} continues a child by name, with its context.`;
	const heading = "These workflow agents had finished before their workflow was broken off. Do not redo their work:";
	return [
		...children.length > 0 ? ["Your agents, newest first:", listOf(listed, MAX_ROSTER, "en", "\n")] : [],
		...children.length > 0 && ultra ? [advice] : [],
		...root.isOwed("receipt") ? takeReceipt(root) : [],
		...resultsBeforeFork(tree),
		...patchesLeft(tree),
		...takeKeptResults(tree, heading, roomFor(root.agent, "message"))
	].join("\n");
}
// src/host/tree/guard.ts
/** Holds members to their access and to their limits on every tool call, those inside `run_code` too. */
const HANDING_BACK = /* @__PURE__ */ new Set([
	"structured_output",
	"report",
	"run_code"
]);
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
	if (member.overSteps && !HANDING_BACK.has(name)) return "This is your last step, so no further tool runs.";
	if (OTHER_DELEGATION.includes(name) || ultra && name === config.workflowToolName && !config.allowWorkflow) return `${name} is not available in this run. ${spec.resultTo === "inbox" ? `Use ${TOOLS.spawn}, or do` : "Do"} the work yourself.`;
	if (member.copy && sandboxOf(agent)?.workspaceRoot !== member.copy.present?.cwd) return "DSH cannot confine you to your copy here, so no tool runs. Say so in your answer.";
	const argument = (key) => argumentOf(exec, key);
	return callRefusal({
		name,
		argument,
		isSandboxed: () => isSandboxed(agent, name, toolOf(exec))
	}, permissionsOf(member));
}
/** Runs a member's tool call, and shows it in the member's row meanwhile. */
async function runMemberTool(member, { name, agent }, run) {
	let restore;
	try {
		const { access } = permissionsOf(member);
		if (agent && SHELLS.has(name) && (access === "read" || access === "shell")) restore = confine(agent);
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
		return await (agent && worksOnFiles(name, member.tree.config) ? inOwnFolder(agent, run) : run());
	} finally {
		restore?.();
		member.showLife();
		member.apply({
			type: "toolEnded",
			name
		});
	}
}
// src/host/tree/renewal.ts
/** Decides what lifts a Stop and renews the allowance: a person's message, their reminder, or a `/goal` that succeeds. */
/** These arguments of `/goal` show a goal or end it, and ask for no work. */
const GOAL_CONTROLS = /* @__PURE__ */ new Set([
	"",
	"pause",
	"clear"
]);
/** The trees whose root DSH is running a `/goal` for that asks for work. */
const askingForGoal = /* @__PURE__ */ new WeakSet();
/** The trees whose next turn has a new allowance, because such a command has succeeded. */
const renewalDue = /* @__PURE__ */ new WeakSet();
function asksForWork(root, message) {
	return isFromPerson(root, message) || isReminder(message);
}
/** DSH logs `goal/change` only for a command that succeeds, and does so before the goal's first round can begin. */
function followGoalCommand(tree, { type, data }) {
	if (type === "command/run" && data.name === "goal" && !GOAL_CONTROLS.has(plain(data.args ?? ""))) askingForGoal.add(tree);
	else if (type === "command/done") askingForGoal.delete(tree);
	else if (type === "goal/change" && askingForGoal.delete(tree)) {
		if (!tree.atWork) renewalDue.add(tree);
		tree.liftStop();
	}
}
/** The allowance is renewed only between turns, so that each of the root's requests is in one run's ledger. */
function renewAtTurnStart(tree, { agent, messages, step }) {
	if (step > 1) return;
	if (renewalDue.delete(tree) || messages.some((message) => asksForWork(agent, message))) tree.renew();
}
// src/host/tree/results.ts
/**
* Gets each child's result or report to the agent that waits for it: once, under its true outcome, and at a size
* that fits. While it waits in an inbox it is only a pointer to its file, because DSH sends the whole inbox to an
* open page at every change. It gets its text back in the step in which the model reads it.
*/
/** A text up to this long costs the page little, so it waits in the inbox as it is. */
const MAX_INLINE_CHARS = 1e3;
function titleOf(row, hasBody, askedByPerson = false, patch = "") {
	const lead = askedByPerson ? "The user wrote to it directly, and it answered:" : "Its closing message:";
	return `Agent ${describeMember(row)}.${patch && ` ${patch}`}\n${hasBody ? `${lead}\n` : ""}`;
}
/** Gives `message` a title and a body. A long body that has a file is replaced by a pointer to it. */
function compose(member, message, title, text, file) {
	const { run, tree, row } = member;
	const points = file !== void 0 && text.length > MAX_INLINE_CHARS;
	const content = [title, points ? `It is in the file ${run.folder.readablePath(file) ?? run.folder.pathOf(file)}` : text].filter(Boolean).map(textBlock);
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
		text,
		askedByPerson: member.state.askedByPerson
	});
	return composed;
}
/** The message that says how a member's task ended. It has the result, unless `reader` has been given that before. */
function endMessage(member, id, repeated) {
	const { row, state, tree } = member;
	const text = repeated ? "" : state.result;
	return compose(member, settlementOf(row.id, describeMember(row, tree.host.language()), id), titleOf(row, text !== "", state.askedByPerson), text, row.file);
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
	const text = textOf$1(report.content.slice(1));
	if (text.length <= MAX_INLINE_CHARS) return text;
	const message = compose(member, report, textOf$1(report.content.slice(0, 1)), text, saveText(member, text, "reports"));
	editInbox(reader, (inbox) => inbox.replace(report.id, message));
	return text;
}
/** Gives the results among a step's messages their texts, each whole or shortened so that all fit together. */
function fillInResults(reader, agent, messages) {
	const { tree } = reader;
	const results = /* @__PURE__ */ new Map();
	for (const message of messages.filter((candidate) => sourceOf(reader, candidate))) {
		const at = placeOfBody(message);
		const text = tree.unread.get(message.id)?.text ?? (at ? void 0 : textOf$1(message.content.slice(1)));
		results.set(message, storedResult(tree, at, text));
	}
	if (results.size === 0) return [...messages];
	const others = messages.map((message) => textOf$1(results.has(message) ? message.content.slice(0, 1) : message.content));
	const patches = messages.map((message) => {
		const sender = isSettlement(message) && sourceOf(reader, message);
		return sender ? patchText(sender) : "";
	});
	const room = shares(messages.map((message) => sizeOf(results.get(message)?.text ?? "")), roomFor(agent, "message") - sizeOf([...others, ...patches].join("")));
	return messages.map((message, index) => {
		const result = results.get(message);
		if (result === void 0) return message;
		const { row, askedByPerson } = isSettlement(message) && tree.unread.get(message.id) || {};
		const cause = reader.isOwed("receipt") ? row?.cause : void 0;
		const title = row ? titleOf({
			...row,
			cause
		}, result.text !== "", askedByPerson, patches[index]) : others[index];
		return {
			...message,
			content: [textBlock(`${title}${fitText(result, room[index] ?? 0)}`)]
		};
	});
}
// src/host/tree/lifecycle.ts
/** Turns what DSH does to the agents of a tree into changes of their state. */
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
			self.resetRetries();
			return member?.apply({ type: "stepStarted" });
		case "assistant/message": {
			const { content } = event.data.message;
			const final = content.every(({ type }) => type !== "tool-call");
			if (final) self.turnIs("answered");
			if (!member?.atWork) return;
			const text = textOf$1(content);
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
		default: if (!member) followGoalCommand(tree, event);
	}
}
function messageReceived(self, agent, message) {
	const { tree } = self;
	const fromPerson = isFromPerson(agent, message);
	if (fromPerson || tree.phase !== "open") unqueue(agent, (queued) => sourceOf(self, queued) !== void 0);
	if (self === tree.root && asksForWork(agent, message)) tree.liftStop();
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
	const isHeld = self.tree.run?.members.values().some((other) => (other.resident || other.atWork) && other.isBelow(self));
	self.copy?.follow();
	if (isHeld) deliverResult(self, self.task?.pendingOutcome ?? UNFINISHED);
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
function endPreviousTask(member, { agent, step }, next) {
	const ending = step > 1 && member.needsMessage(step) ? endingOfTurn(member, { kind: "completed" }) : member.task?.pendingOutcome;
	if (ending === void 0 || member.tree.busyBelow(member).length > 0) return;
	deliverResult(member, ending);
	member.tree.beginTask(member, next.every((message) => isFromPerson(agent, message)) ? "person" : "agent");
}
function isFromAbove(member, message) {
	return message.source.kind === "user" || member.ancestors().some(({ id }) => id === senderOf(message));
}
/** The gate before every step. It refuses a member that has ended, and a root that is stopped or out of steps. */
function admitStep(self, step) {
	if (self instanceof Member) {
		if (!self.atWork) return false;
		const tasks = step.messages.filter((message) => isTask(self, message));
		if (tasks.length > 0) endPreviousTask(self, step, tasks);
		self.apply({
			type: "stepAdmitted",
			resetsSteps: tasks.some((message) => isFromAbove(self, message))
		});
		return true;
	}
	const { tree } = self;
	if (tree.phase === "open") renewAtTurnStart(tree, step);
	const isOut = tree.current?.allowance.rootStepsLeft === 0;
	if (tree.phase === "open" && isOut) stopRun(tree, { code: "maxRunCost" }, "ending");
	if (tree.phase !== "open") keepForLater(step);
	return tree.phase === "open";
}
/** Returns, once, the messages that a cancel or a restart took out of the inbox before the model read them. */
function takeDroppedMessages(self, agent, claimed) {
	if (!self.pay("droppedMessages")) return [];
	const present = new Set([...claimed, ...self.pending].map(firstIdOf));
	const wanted = (message) => sourceOf(self, message) !== void 0 || self instanceof Member && isTask(self, message);
	return self.tree.host.stored.unread(agent).filter((message) => !present.has(firstIdOf(message)) && wanted(message));
}
/** Returns the notes that are due for the root: the roster, and any limit. */
function takeNotes(self, agent, ultra) {
	const { host, current } = self.tree;
	const { rows } = host.say();
	const closing = takeClosingNote(self.tree, agent);
	const roster = takeRoster(self.tree, ultra);
	const limits = (current?.allowance.takeUntold() ?? []).map((cause) => ({
		tag: "limit",
		text: limitText(cause),
		summary: `${rows.limit}: ${describeCause(cause, host.language())}`
	}));
	return [...(roster ? [{
		tag: "roster",
		text: roster,
		summary: rows.roster
	}, ...limits] : limits).map((note) => noteMessage(agent, note)), ...closing];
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
Delegate independent work that can run side by side, and the checking of a finding by a fresh agent. Give each child the access that its task needs. Do small or serial work yourself.
A child sees the user's goal and your message, nothing more, unless you fork. Brief it fully: the question, where to look, what is already known, and the form of the answer, with evidence.
The cheap path is one reply with all your spawn_agent calls and then one wait_agent call. Waiting is free; never poll. Results arrive as messages. Ask a child more with followup_task instead of starting another.
The root checks results that conflict or matter, applies the patches that it wants, and gives one combined answer. Work that failed or was cut is unchecked, never clean: say so.
A child's final message is its result, so make it self-contained and do not also send it another way. Send an earlier message only for a finding that cannot wait. Wherever a tool takes an agent's id, its name works too, and so does "parent".`;
function rootBrief({ maxTotalSubagents, maxDepth }, { width, refused, offer }) {
	return `You are the root of this Ultra tree. Per run: ${maxTotalSubagents} children, ${width} at once (the rest queue), ${maxDepth} levels deep.${refused.length > 0 ? ` Delegate with spawn_agent only: calls to ${refused.join(", ")} are now refused.` : ""}\n${offer}`;
}
const ULTRA_ENDED = "Ultra mode is off: spawn_agent, followup_task and wait_agent are gone.";
function childBrief(briefing) {
	const { name, levelsBelow, isFork, rules, goal, request, task } = briefing;
	return [
		[
			`You are ${name}, a child agent. Do only your task; your final message goes to your parent.`,
			isFork ? "Everything above is your parent's conversation: it is background, and its role and its access are not yours." : "",
			levelsBelow > 0 ? "" : "You may not start children.",
			rules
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
	stalled: "Your agents have shown no sign of life for a long time.",
	drained: "Your unfinished agents stayed silent and have been ended, and you may start or wake no more. Answer now from what you have, and say which work did not finish."
};
/** Later versions of DSH have no `interrupt_agent` in the standard preset. */
function stallAdvice(canInterrupt) {
	return canInterrupt ? "Wait again, or interrupt them and go on without." : "Wait again, or do their part yourself.";
}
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
	/** The tools that are kept out of the tree's prompts. */
	get hidden() {
		return this.#toolset?.hidden ?? [];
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
	const names = tree.busyBelow(self).filter(({ task }) => task?.phase === "running" && !task.held).map(({ name }) => name);
	return `${stallAdvice(findTool(tree.root.agent, "interrupt_agent") !== void 0)} Silent: ${listOf(names, MAX_LISTED) || "all of them"}. That is stall ${ultraOf(tree).stallsOf(self)} of ${tree.config.maxBarrierSteps}; after the last, they are ended.`;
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
	const failed = !tree.run?.allowance.isHalted && ended.some((member) => member.state.lastOutcome === "failed");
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
	const inLine = tree.busyBelow(caller).some(({ task }) => task?.held || task?.phase === "queued");
	const heardAt = (inLine ? tree.root : caller).heardAt;
	return Math.max(heardAt, ultraOf(tree).readerOf(caller).stalls?.at ?? 0, excusedUntil(inLine ? tree.busy : tree.busyBelow(caller))) + tree.config.maxWaitMs;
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
	const nextCheckAt = () => Math.min(stallsAt(caller), deadline, Date.now() + tree.config.maxWaitMs);
	const reason = await first(caller, check, nextCheckAt, signal);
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
	if (step === 1 && news.every((message) => sourceOf(self, message)?.state.askedByPerson)) return true;
	if (!hasOpenWork(self)) return !self.isOwed("receipt") && news.every(isSettlement);
	return step > 1 || reasonToWake(self, everyone(self)) === void 0;
}
/**
* DSH skips `agent/turn-stopping` when a notice is waiting, so the barrier stands before the step as well.
* It returns undefined if the turn is to end without this step.
*/
async function holdStep(self, { agent, messages, step, signal }) {
	const news = messages.filter((message) => (sourceOf(self, message)?.row.kind ?? "stock") !== "stock");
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
// src/host/ultra/guard.ts
/** What an Ultra tree may not call. Hiding a tool does not stop a model that remembers it, so calls are refused too. */
/** The ways to delegate that an Ultra tree may not call, and does not see wherever hiding them is free. */
function hiddenTools({ allowWorkflow, workflowToolName }) {
	return allowWorkflow ? OTHER_DELEGATION : [...OTHER_DELEGATION, workflowToolName];
}
/** Returns a refusal if the caller may neither start nor wake anyone. */
function refuseIfClosed(caller) {
	const { tree } = caller;
	const badSettings = describeSettingProblems(tree.config.problems, "en");
	if (badSettings) return `${badSettings} Do not try again in this turn. Tell the user this.`;
	const drained = ultraOf(tree).stallsOf(caller) > tree.config.maxBarrierSteps;
	return refuseIfSpent(tree, "child") ?? (drained ? refusalText({ code: "maxBarrierSteps" }) : void 0);
}
function ultraRefusal(caller, { name }) {
	return ultraOf(caller.tree).hasTools(caller) && hiddenTools(caller.tree.host.config()).includes(name) ? `${name} is not available in Ultra mode. Use ${TOOLS.spawn}.` : void 0;
}
/** DSH refuses such a message too, but then keeps the sender alive as if the other were its child, so it never ends. */
function isOutOfReach(caller, exec) {
	const target = caller.tree.members.get(wakeTargetOf(exec) ?? "");
	if (target === void 0 || caller.parent === void 0 || !reachesOnlyNextOfKin(exec)) return false;
	return target !== caller.parent && target.parent !== caller;
}
/** Holds DSH's own `send_message` to the limits of `followup_task`. */
function wakeRefusal(caller, exec) {
	if (isOutOfReach(caller, exec)) return "You can message only your parent and your own children. Put this in your answer instead.";
	const woken = wokenBy(caller, exec);
	if (woken?.state.session === "stuck") return `DSH is still ending ${woken.name}. Give the task to another agent.`;
	return woken && refuseIfClosed(caller);
}
// src/host/ultra/brief.ts
/** Keeps the system text and the tools the same across a tree, and tells the root its role in a message. */
function shareAssembly(self, assembly) {
	const session = ultraOf(self.tree);
	if (!session.hasTools(self)) return assembly;
	const own = withoutTools(assembly, session.hidden);
	if (self === self.tree.root) return session.assembly = own;
	return session.assembly ? sharePrefix(own, session.assembly) : own;
}
/** Returns the note that states or withdraws the root's role, if one is due. It also keeps the person's words. */
function takeBrief(self, entering) {
	const { root, config, host } = self.tree;
	if (self !== root) return [];
	const session = ultraOf(self.tree);
	const words = entering.findLast((message) => isFromPerson(root.agent, message));
	if (words) session.request = clip(textOf$1(words.content), MAX_SHARED_CHARS);
	const width = childWidth(config, host.harness.children.poolSize());
	const refused = hiddenTools(config).filter((name) => !session.hidden.includes(name));
	const brief = session.isOn ? rootBrief(config, {
		width,
		refused,
		offer: offerText(root)
	}) : "";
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
// src/host/tree/launch.ts
/** The one way to start a member, and to give a further task to one that exists. */
/** A host's pool has to hold a whole chain of parents, so it bounds the depth too. */
function depthLimit({ config, host }) {
	return Math.min(config.maxDepth, host.harness.children.poolSize());
}
/** Returns when DSH has the task, or when its pool is full and the delivery goes on in the background. */
async function deliver(member, task, send) {
	const { tree, parent } = member;
	const isChild = member.spec.resultTo === "inbox";
	const queued = Promise.withResolvers();
	const sent = member.send((signal) => send({
		root: tree.root.agent,
		parent: parent.agent,
		text: task.text,
		levelsBelow: isChild ? Math.max(0, depthLimit(tree) - member.depth) : 0,
		signal,
		onQueued(id) {
			if (!isChild && member.state.session === "absent") return;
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
		if (task.title) setTitle(agent, task.title);
		task.onCreated?.(member, agent);
	};
	const { resultTo } = spec;
	const label = resultTo === "inbox" ? posix.basename(spec.name) : spec.name;
	const { goal, latest } = tree.host.stored.images(tree.root.agent);
	const options = {
		provider,
		label,
		route: spec,
		resultTo,
		images: resultTo === "inbox" && provider !== tree.config.forkProvider ? [...goal, ...latest] : [],
		onCreated
	};
	await deliver(member, task, (delivery) => afterCopy(member, delivery, () => tree.host.harness.children.start({
		...delivery,
		...options,
		id: member.id || void 0
	})).catch((error) => {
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
	const member = parent.tree.reserve(parent, withAccess(parent, spec), task.details);
	task.onReserved?.(member);
	if (spec.resultTo === "caller") {
		await member.claimSlot()?.wait(void 0);
		const { spent } = member.run.allowance;
		if (spent) member.end({
			state: "cut",
			cause: spent
		});
		if (!member.atWork) return member;
	}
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
	return deliver(member, task, (delivery) => afterCopy(member, delivery, () => member.tree.host.harness.children.send(member.id, delivery)).catch((error) => {
		if (!member.agent) fail(member, error);
		throw error;
	}));
}
// src/host/ultra/parameters.ts
/** The longest goal, and the longest message to a child. */
const MAX_TEXT_CHARS = 1e5;
const MAX_NAME_CHARS$2 = 64;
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
		if (word.length <= MAX_NAME_CHARS$2 && /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.-]*$/u.test(word)) return word;
		throw new Error(`${key} must be up to ${MAX_NAME_CHARS$2} letters, digits, "-", "_" or ".", not ${show(word)}. Call again with a name such as "auth-review".`);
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
// src/host/ultra/spawn.ts
/** The `spawn_agent` tool. */
const SPAWN_PARAMETERS = {
	task_name: name$1("A short name, unique among your children."),
	message: text("The whole brief."),
	fork_turns: choice("all: it also inherits all that you have read so far. Default none.", ["none", "all"]),
	access: choice("What it may do. You are told which of these you can give.", ACCESS_LEVELS)
};
function maySpawn(member) {
	return ultraOf(member.tree).hasTools(member) && member.depth < depthLimit(member.tree);
}
function refusalOf$1(caller, name, provider) {
	const { tree } = caller;
	const { maxTotalSubagents } = tree.config;
	const namesake = tree.named.get(plain(name));
	if (namesake && (namesake.atWork || namesake.state.session !== "absent")) return `${namesake.name} exists. Continue it with ${TOOLS.followup}, or choose another task_name.`;
	if (caller.depth >= depthLimit(tree)) {
		tree.current?.allowance.hit({ code: "maxDepth" }, true);
		return `The tree may be ${depthLimit(tree)} levels deep (maxDepth), so you cannot start children. Do this part yourself.`;
	}
	if ((tree.current?.allowance.childrenStarted ?? 0) >= maxTotalSubagents) {
		tree.current?.allowance.hit({ code: "maxTotalSubagents" }, true);
		return `This run has started its ${maxTotalSubagents} children (maxTotalSubagents). Give the task to one of them with ${TOOLS.followup}, or do it yourself.`;
	}
	const lacking = tree.host.harness.children.lacks(provider);
	return refuseIfClosed(caller) ?? (lacking && `This DSH lacks ${lacking}. Leave out fork_turns, or do this part yourself.`);
}
async function spawn(caller, { task_name: label, message: task, fork_turns, access }, { signal }) {
	const { tree } = caller;
	const { config } = tree;
	const provider = fork_turns === "all" ? config.forkProvider : config.spawnProvider;
	const name = `${caller.name}/${label}`;
	if (refuseAccess(caller, "ultra", access)) await probeAccess(tree);
	const refusal = refusalOf$1(caller, name, provider) ?? refuseAccess(caller, "ultra", access);
	if (refusal) throw new Error(refusal);
	const spec = {
		name,
		resultTo: "inbox",
		mode: "ultra",
		access,
		model: config.childModel || void 0
	};
	const { goal } = tree.host.stored.run(tree.root.agent);
	const { request, assembly } = ultraOf(tree);
	const levelsBelow = depthLimit(tree) - caller.depth - 1;
	const rules = assembly && !hasRuntimeContext(assembly) ? accessText(tree, withAccess(caller, spec)) : "";
	return launch(caller, spec, {
		text: childBrief({
			name,
			task,
			goal,
			request: request === goal ? "" : request,
			levelsBelow,
			isFork: fork_turns === "all",
			rules
		}),
		title: task,
		signal,
		provider
	}).catch((error) => {
		throw new Error(`${name} could not be started: ${messageOf(error)}. Try once more, or do this part yourself.`);
	});
}
// src/host/workflow/structured.ts
/** Gets a structured result from an agent: its `structured_output` tool, the reminders, and the limit on attempts. */
const STRUCTURED_TOOL = "structured_output";
const MAX_REMINDERS = 2;
const MAX_INVALID = 5;
const MAX_DETAIL_CHARS = 200;
const REMINDER = `The script that started you cannot use a text answer. Call ${STRUCTURED_TOOL} now, with your result as its arguments.`;
/**
* The end of the agent's task. It is not in the system text, where it would come before the tools and spoil the cache.
* Where tools are called from a program, DSH shows only the schemas that are in its own subset.
*/
function structuredInstruction(schema, showsSchema) {
	const instruction = `Hand back your result by calling the ${STRUCTURED_TOOL} tool once, when you are finished. A text answer does not count.`;
	return showsSchema ? `${instruction} Its arguments must match this JSON Schema: ${JSON.stringify(schema)}` : instruction;
}
/** Siblings with different schemas share the provider's cache up to this tool, so it goes last. */
function withStructuredToolLast(assembly) {
	if (!("tools" in assembly)) return assembly;
	const rank = ({ name }) => Number(name === STRUCTURED_TOOL);
	return {
		...assembly,
		tools: assembly.tools.toSorted((a, b) => rank(a) - rank(b))
	};
}
var StructuredAnswer = class {
	#member;
	#call;
	/** What the agent wrote in the place of a valid result. It was paid for, so it is kept if none comes. */
	#rejected = /* @__PURE__ */ new Set();
	#accepted;
	#reminders = 0;
	#invalid = 0;
	constructor(member, agent, call) {
		this.#member = member;
		this.#call = call;
		agent.ctx.tools.register({
			name: STRUCTURED_TOOL,
			description: "Hand back your final result, once. The arguments are the result, and must match this schema.",
			parameters: {
				...call.options.schema,
				type: "object"
			},
			output: {
				schema: { type: "boolean" },
				render: () => [textBlock("Your result is recorded.")]
			},
			execute: (value, exec) => this.#offer(value, exec)
		});
	}
	/** Null until a valid result has come. */
	get value() {
		return this.#accepted ? this.#accepted.value : null;
	}
	/** The agent's turn is about to end. */
	turnStopping() {
		const member = this.#member;
		const { agent, task } = member;
		if (this.#accepted) return this.#show(this.#accepted.value);
		if (!agent || !task || task.truncated || member.overSteps || member.pending.length > 0) return;
		if (this.#reminders === MAX_REMINDERS) return this.#fail({ code: "noResult" });
		this.#reminders += 1;
		this.#rejected.add(member.state.result);
		const summary = member.tree.host.say().rows.noAnswer;
		agent.steer(noteMessage(agent, {
			tag: "ask-again",
			text: REMINDER,
			summary
		}));
	}
	async #offer(value, exec) {
		const problem = this.#accepted ? void 0 : await this.#call.check(value);
		if (problem === void 0) {
			this.#accepted ??= { value };
			this.#show(this.#accepted.value);
			exec.concludeTurn();
			return true;
		}
		this.#rejected.add(this.#member.state.result).add(JSON.stringify(value));
		if (++this.#invalid === MAX_INVALID) this.#fail({
			code: "invalidResult",
			detail: clip(problem, MAX_DETAIL_CHARS)
		});
		throw new Error(`The result does not match the schema: ${problem}. Call ${STRUCTURED_TOOL} again with the whole result.`);
	}
	#show(value) {
		this.#member.apply({
			type: "replied",
			text: JSON.stringify(value)
		});
	}
	#fail(cause) {
		const texts = [...this.#rejected.add(this.#member.state.result)].filter(Boolean);
		this.#member.apply({
			type: "replied",
			text: texts.join("\n\n")
		});
		endMembers([this.#member], {
			state: "failed",
			cause
		});
	}
};
// src/host/hooks.ts
/** Subscribes once to each event of DSH's, and lists the stages that hear it in the order in which they run. */
/** The stages of one step of an agent in a tree: the gate, the barrier, DSH, the results, and the notes. */
async function treeStep(self, step, dsh) {
	const { agent } = step;
	const { emptySteps } = self.tree.host.harness;
	if (!admitStep(self, step)) return { kind: "reject" };
	const handedBack = await awaitHandBack(self, step);
	await waitForPatches(self, step.signal);
	if (self === self.tree.root && step.step === 1 && ultraOf(self.tree).isOn) await probeAccess(self.tree);
	const barrier = await holdStep(self, {
		...step,
		messages: [...step.messages, ...handedBack]
	});
	if (barrier === void 0) return emptySteps.skip(step.signal);
	const decision = await dsh();
	if (decision.kind === "reject" || step.signal.aborted) return decision;
	const entering = [...decision.messages.filter((message) => !isCarrier(message)), ...handedBack];
	const news = barrier.takeNews(entering);
	if (entering.length + news.length === 0 && self.needsMessage(step.step)) return emptySteps.skip(step.signal);
	if (self instanceof Member && self.overSteps) return { kind: "reject" };
	const brief = takeBrief(self, entering);
	const notes = self instanceof Member ? await takeLastStepNote(self, step) : takeNotes(self, agent, ultraOf(self.tree).isOn);
	const messages = fillInResults(self, agent, [
		...takeDroppedMessages(self, agent, [
			...step.messages,
			...entering,
			...news
		]),
		...entering,
		...brief,
		...news,
		...notes
	]);
	return {
		...decision,
		messages: messages.map((message) => withSenderName(self, message))
	};
}
function subscribe(plugin) {
	const { host, trees, ultra, workflows, levelOf, requests, stock, modeOf } = plugin;
	const { harness } = host;
	const refreshOffers = followOffers(plugin);
	/** Runs a stage for an agent only if it belongs to a tree. */
	const inTree = (id, stage) => {
		const self = trees.find(id);
		return self && stage(self);
	};
	harness.eachAgent((agent) => trees.restore(agent), (agent) => stock.adopt(agent), (agent) => ultra.prepare(agent), (agent) => isTopLevel(agent) && refreshOffers());
	harness.on("agent/disposed", ({ agent }) => harness.children.forget(agent), () => harness.children.admitWaiting(), ({ agent }) => inTree(agent.id, ({ tree }) => ultraOf(tree).forget(agent)), ({ agent }) => trees.forget(agent));
	harness.on("subagent/end", () => harness.children.admitWaiting(), ({ id, stopReason }) => inTree(id, (self) => self instanceof Member && endAnnounced(self, stopReason)));
	harness.on("session/event", (session, event) => harness.folds.observe(session, event), ({ id }, event) => inTree(id, (self) => eventLogged(self, event)));
	harness.on("agent/inbox/inserted", ({ agent, message }) => currentMessage(agent, message, (current) => runChatCommand(plugin, agent, current)), ({ agent, message }) => inTree(agent.id, (self) => currentMessage(agent, message, (current) => messageReceived(self, agent, current))), ({ agent, message }) => noteInserted(agent, message));
	harness.on("agent/inbox/claimed", ({ agent, message }) => noteClaimed(agent, message));
	harness.on("agent/status", ({ status }) => status === "running" && harness.emptySteps.moveToFront(), ({ agent, status }) => status === "running" && workflows.prepare(agent), ({ agent, status }) => status === "idle" && inTree(agent.id, (self) => wentIdle(self, agent)), ({ agent, status }) => status === "idle" && printReceiptAtExit(plugin, agent));
	harness.on("domain/changed", (change) => trees.stopArchived(archivedIn(change)));
	const watched = /* @__PURE__ */ new WeakSet();
	const watchForCancel = (agent, signal) => {
		if (watched.has(signal)) return;
		watched.add(signal);
		const aborted = harness.contain("abort", () => inTree(agent.id, (self) => turnAborted(self, signal.reason)));
		signal.addEventListener("abort", aborted, { once: true });
	};
	harness.intercept("agent/pre-step", async (step, next) => {
		watchForCancel(step.agent, step.signal);
		await commandsLogged(step.agent);
		const dsh = async () => withCommandsExpanded(plugin, step.agent, await next());
		if (modeOf(step.agent)) trees.open(step.agent);
		const decision = await (inTree(step.agent.id, (self) => treeStep(self, step, dsh)) ?? dsh());
		return withBanner(host, levelOf, step, decision, ultra.hidesWorkflow(step.agent));
	});
	harness.intercept("system-prompt/assemble", async (_, context, next) => {
		const { agent, signal } = context;
		const member = trees.findMember(agent?.id);
		if (agent && member && await enterCopy(member, signal)) return assembleAgain(agent, context);
		const assembly = await next();
		const shared = inTree(agent?.id, (self) => withStructuredToolLast(shareAssembly(self, assembly))) ?? assembly;
		return member ? shapeAssembly(member, shared, maySpawn(member)) : shared;
	});
	harness.on("agent/turn-stopping", ({ agent, signal }) => inTree(agent.id, async (self) => {
		await holdTurn(self, signal);
		if (signal.aborted) return;
		workflows.turnStopping(self);
		askAgainIfBlank(self);
	}));
	harness.wrapRequests((options, next) => requests.stream(trees.find(options.sessionId), options, next));
	harness.intercept("agent/request-error", async (failed, next) => {
		const retried = inTree(failed.agent.id, (self) => requests.isRetried(self, failed));
		return retried === void 0 ? next() : retried ? { kind: "retry" } : void 0;
	});
	harness.guard((exec) => inTree(exec.agent?.id, (self) => ultraRefusal(self, exec)) ?? inTree(exec.agent?.id, (self) => self instanceof Member ? memberRefusal(self, exec.agent, exec) : void 0) ?? workflows.refusal(exec) ?? stock.refusal(exec) ?? inTree(exec.agent?.id, (self) => wakeRefusal(self, exec)));
	harness.intercept("tools/execute", (exec, next) => stock.execute(exec, () => workflows.execute(exec, () => {
		const member = trees.findMember(exec.agent?.id);
		return member ? runMemberTool(member, exec, next) : next();
	})));
	harness.intercept("tools/post-execute", async (exec, result, next) => {
		const decision = workflows.withAnswer(exec, await next());
		return trees.findMember(exec.agent?.id) ? withoutEscalationHint(result, decision) : decision;
	});
	harness.onUnload(() => {
		for (const tree of trees.all) ultraOf(tree).unequipAll();
		stock.dispose();
		return trees.unload().finally(() => requests.dispose());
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
// src/host/store/images-fold.ts
const OPENING_CHARS = 100;
const imagesFold = {
	init: () => ({
		goal: [],
		latest: []
	}),
	apply(state, event) {
		if (event.type === "agent/inbox/spliced") {
			const mode = recordsOf(event).findLast((record) => record.type === "mode");
			return mode ? {
				awaited: mode.goal.slice(0, OPENING_CHARS),
				goal: [],
				latest: []
			} : state;
		}
		if (event.type !== "user/message" || event.data.source.kind !== "user") return state;
		const { content } = event.data;
		const images = content.filter(({ type }) => type === "image");
		if (state.awaited && textOf$1(content).includes(state.awaited)) return {
			goal: images,
			latest: []
		};
		return images.length + state.latest.length > 0 ? {
			...state,
			latest: images
		} : state;
	}
};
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
		const isWorkflow = row.workflow !== void 0;
		const index = next.findLastIndex(({ id, order }) => id === row.id || isWorkflow && order === row.order);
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
// src/host/harness/usage.ts
/** By bytes and not characters, this comes close for Chinese text too. */
const BYTES_PER_TOKEN = 4;
/** DSH's counts do not overlap. */
function tokensOf(usage) {
	const { inputTokens, cacheWriteTokens = 0, cacheReadTokens = 0, outputTokens } = usage;
	return {
		fresh: inputTokens + cacheWriteTokens,
		cached: cacheReadTokens,
		output: outputTokens
	};
}
function roughTokensOf({ system, tools, messages }) {
	const parts = [
		system,
		tools,
		messages.map(({ content }) => content)
	];
	return Buffer.byteLength(JSON.stringify(parts)) / BYTES_PER_TOKEN;
}
// src/host/store/usage-fold.ts
function usageOf({ type, data }) {
	if (type === "assistant/message" && data.usage) return {
		model: data.message.source.model,
		tokens: tokensOf(data.usage),
		isStep: true
	};
	if (type !== "compaction/summary" || !data.usage) return void 0;
	return {
		model: data.model,
		tokens: tokensOf(data.usage),
		isStep: false
	};
}
function sumByModel(usages) {
	return [...Map.groupBy(usages, ({ model }) => model)].map(([model, group]) => ({
		model,
		tokens: group.map(({ tokens }) => tokens).reduce(addTokens),
		isStep: false
	}));
}
const turnUsageFold = {
	init: () => [],
	apply(state, event) {
		if (event.type === "turn/start" || event.type === "turn/end") return state.length === 0 ? state : [];
		const usage = usageOf(event);
		if (usage === void 0) return state;
		const all = [...state, usage];
		return [...sumByModel(all.slice(0, -2)), ...all.slice(-2)];
	}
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
	return {
		run: harness.project({
			...runFold,
			key: RUN_KEY,
			stateVersion: 3,
			view
		}),
		unread: harness.project({
			...unreadFold,
			key: "ultracodeUnread",
			stateVersion: 1
		}),
		images: harness.project({
			...imagesFold,
			key: "ultracodeImages",
			stateVersion: 1
		}),
		turnUsage: harness.project({
			...turnUsageFold,
			key: "ultracodeUsage",
			stateVersion: 1
		}),
		kept: harness.project({
			...keptFold,
			key: "ultracodeKept",
			stateVersion: 1
		})
	};
}
const STRINGS = {
	en: {
		goalTooLong: (max) => `The goal is longer than ${max} characters. Put the details in a file and name it in the goal.`,
		agentTeamsOn: "DSH's Agent Teams bundle uses the same tool names. Turn it off under Plugins to use /ultra",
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
		rows: {
			brief: "Ultra's role and limits",
			ultraOff: "Ultra is off",
			roster: "The agents of this session",
			receipt: "The run's receipt",
			open: "Agents are still at work",
			lastStep: "Last step before a limit",
			limit: "Limit reached",
			noAnswer: "Asked again for its answer"
		}
	},
	zh: {
		goalTooLong: (max) => `目标超过了 ${max} 个字符。请把细节写进文件，并在目标里提到该文件。`,
		agentTeamsOn: "DSH 的 Agent Teams 插件使用了相同的工具名。请先在“插件”中关闭它",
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
		rows: {
			brief: "Ultra 的角色与限额",
			ultraOff: "Ultra 已关闭",
			roster: "本会话的 Agent 名单",
			receipt: "运行回执",
			open: "仍有 Agent 在工作",
			lastStep: "达到上限前的最后一步",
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
		copies: new Copies(),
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
/** The view grows with the run up to its limit of rows, so batches of a run with more members than this wait twice as long. */
const LARGE_RUN = 40;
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
		const { size } = run.members;
		const isBatched = size > (run.row.workflows?.some(({ state }) => state === "running") ? 0 : SMALL_RUN$1);
		const delay = size > LARGE_RUN ? 2 * PROGRESS_MS : PROGRESS_MS;
		if (when === "now" && (!isBatched || run.row.endedAt !== void 0)) this.#soon();
		else if (!this.#closed) this.#timer ??= setTimeout(() => this.flush(), delay);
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
// src/host/budget/forecast.ts
/** Assumed until the run has shown better, and scaled down for a conversation shorter than `SHORT_CONTEXT`. */
const ASSUMED = {
	growth: 2e3,
	output: 500,
	answer: 2e3
};
const SHORT_CONTEXT = 8e3;
/** The weight of the latest request in a running average. */
const LATEST_WEIGHT = .3;
const inputOf = ({ fresh, cached }) => fresh + cached;
function split(input, miss, output) {
	return {
		fresh: input * miss,
		cached: input * (1 - miss),
		output
	};
}
function blend(average, latest) {
	return average === void 0 ? latest : average + (latest - average) * LATEST_WEIGHT;
}
function blendPace(average, latest) {
	return {
		growth: blend(average?.growth, latest.growth),
		miss: blend(average?.miss, latest.miss),
		output: blend(average?.output, latest.output)
	};
}
function assumed(kind, context) {
	return ASSUMED[kind] * Math.min(1, context / SHORT_CONTEXT);
}
var Forecast = class {
	/** By model: reported input tokens per unit of `size`, and how much of a first request missed the cache. */
	#openings = /* @__PURE__ */ new Map();
	#pace;
	#output;
	#answer;
	/** Whether the run has seen how long an agent's closing answer is. */
	get knowsAnswers() {
		return this.#answer !== void 0;
	}
	/** `assumedMiss` applies until a first request on this model has been reported. */
	opening({ model, size }, assumedMiss) {
		const { scale = 1, miss = assumedMiss } = this.#openings.get(model) ?? {};
		return split(size * scale, miss, this.#output ?? assumed("output", size));
	}
	step({ context, pace = this.#pace }) {
		const { growth = assumed("growth", context), miss = 0, output = this.#output ?? assumed("output", context) } = pace ?? {};
		const earlier = split(context, miss, output);
		return {
			...earlier,
			fresh: earlier.fresh + growth
		};
	}
	/** A step in which the agent writes its closing answer. */
	lastStep(conversation) {
		const step = this.step(conversation);
		const answer = this.#answer ?? assumed("answer", conversation.context);
		return {
			...step,
			output: Math.max(step.output, answer)
		};
	}
	learnOpening({ model, size }, tokens) {
		const input = inputOf(tokens);
		if (input > 0) this.#openings.set(model, {
			scale: input / Math.max(1, size),
			miss: tokens.fresh / input
		});
	}
	learnAnswer({ output }) {
		this.#answer = blend(this.#answer, output);
	}
	/** Takes in one reported request, and gives the conversation as it now stands. */
	learn(before, model, tokens) {
		const context = inputOf(tokens);
		this.#output = blend(this.#output, tokens.output);
		if (before?.model !== model || before.context === 0 || context < before.context) return {
			model,
			context
		};
		const growth = Math.min(context - before.context, tokens.fresh);
		const pace = {
			growth,
			miss: Math.min(1, (tokens.fresh - growth) / before.context),
			output: tokens.output
		};
		this.#pace = blendPace(this.#pace, pace);
		return {
			model,
			context,
			pace: blendPace(before.pace, pace)
		};
	}
};
/** The share of a limit by which a forecast may exceed it, so that a small error turns no member away. */
const TOLERANCE = .04;
/** The share of a limit that further steps leave free, for last steps that cost more than their forecast. */
const MARGIN = .01;
/** The largest share of a limit that is kept back for tasks that have yet to start. */
const MAX_QUEUE_SHARE = .5;
var Planner$1 = class {
	/** The limit that first cost a member a step. From then on only tasks that were promised a start get one. */
	reached;
	#cost;
	#tokens;
	#meters;
	/** The tasks that have started. */
	#tasks = /* @__PURE__ */ new Set();
	/** The tasks that were promised a start and have yet to get it. */
	#promised = /* @__PURE__ */ new Set();
	#forecast = new Forecast();
	/** The root's steps say little about those of the members. */
	#rootForecast = new Forecast();
	#root;
	/** The latest first request stands for those of the tasks in the queue. */
	#latestOpening;
	/** A limit of 0 is none. `maxRunCost` is in the currency of `prices`. */
	constructor(limits, prices) {
		const meter = (limit, measure) => ({
			limit,
			max: limits[limit] || 1e400,
			measure,
			spent: 0
		});
		this.#cost = meter("maxRunCost", (model, tokens) => prices.counted(model, tokens));
		this.#tokens = meter("maxRunTokens", (_, tokens) => charged(tokens));
		this.#meters = [this.#cost, this.#tokens].filter(({ max }) => max < 1e400);
	}
	/** Why no further task may join. */
	get spent() {
		return this.reached ?? this.#meters.find(({ spent, max }) => spent >= max)?.limit;
	}
	/** Whether the root has to begin its closing steps. */
	get isRootOut() {
		const { spent, max } = this.#cost;
		return this.reached === "maxRunCost" || spent + this.#keptForRoot(this.#cost) >= max;
	}
	join(isPromised) {
		const task = {
			isPromised,
			phase: "queued",
			isSent: false
		};
		if (isPromised) this.#promised.add(task);
		return task;
	}
	leave(task) {
		this.#promised.delete(task);
		this.#tasks.delete(task);
	}
	/** Decides on the first request of a task, which is ready to be sent. */
	start(task, opening) {
		if (this.reached && !task.isPromised) return {
			kind: "refuse",
			limit: this.reached
		};
		this.#latestOpening = opening;
		const { model } = opening;
		const likely = this.#likelyOpening(opening);
		const cold = {
			fresh: inputOf(likely),
			cached: 0,
			output: likely.output
		};
		if (this.#tightest((meter) => this.#withLastStep(meter, model, cold))) {
			if (this.#tasks.values().some(({ isSent }) => isSent)) return { kind: "wait" };
			const limit = this.#tightest(({ measure, max, spent }) => spent >= max && !task.isPromised ? 1e400 : measure(model, likely) - max * TOLERANCE);
			if (limit) return {
				kind: "refuse",
				limit: this.#reach(limit)
			};
		}
		this.#book(task, "working", cold, true);
		task.opening = opening;
		this.#promised.delete(task);
		this.#tasks.add(task);
		return { kind: "go" };
	}
	/** Decides on a further step. `isReady` says that the member has its slot, so the request leaves at once. */
	step(task, isReady) {
		const { conversation } = task;
		if (conversation === void 0) return { kind: "go" };
		const next = this.#forecast.step(conversation);
		const limit = this.#tightest((meter) => this.#withLastStep(meter, conversation.model, next) + this.#keptForQueue(meter) + meter.max * MARGIN, task);
		if (limit === void 0) {
			this.#book(task, "working", next, isReady);
			return { kind: "go" };
		}
		if (this.#tasks.values().some((other) => other !== task && this.#mayFreeRoom(other))) return { kind: "wait" };
		this.#book(task, "last", this.#forecast.lastStep(conversation), isReady);
		return {
			kind: "last",
			limit: this.#reach(limit)
		};
	}
	/** A request of the task has left, or has ended with nothing reported. */
	markSent(task, isSent) {
		task.isSent = isSent;
	}
	/** A step's request has been reported. `isAnswer` says that the reply ends the task, so nothing more is kept back for it. */
	settle(task, model, tokens, isAnswer) {
		this.chargeMember(model, tokens);
		if (task.opening) this.#forecast.learnOpening(task.opening, tokens);
		if (isAnswer || task.phase === "last") this.#forecast.learnAnswer(tokens);
		task.conversation = this.#forecast.learn(task.conversation, model, tokens);
		task.opening = void 0;
		this.#book(task, isAnswer ? "last" : task.phase, void 0, false);
	}
	/** Counts a member's request that was not planned, such as a compaction. */
	chargeMember(model, tokens) {
		for (const meter of [this.#cost, this.#tokens]) meter.spent += meter.measure(model, tokens);
	}
	/** The root's requests count against `maxRunCost` only. */
	chargeRoot(model, tokens, isStep) {
		this.#cost.spent += this.#cost.measure(model, tokens);
		if (isStep) this.#root = this.#rootForecast.learn(this.#root, model, tokens);
	}
	#book(task, phase, tokens, isSent) {
		task.phase = phase;
		task.booked = tokens;
		task.isSent = isSent;
	}
	#reach(limit) {
		if (this.reached !== "maxRunCost") this.reached = limit;
		return limit;
	}
	/** These forecasts err on the dear side, so the report is worth waiting for. */
	#mayFreeRoom({ isSent, opening, phase }) {
		return isSent && (opening !== void 0 || phase === "last" && !this.#forecast.knowsAnswers);
	}
	/** On the root's model, a first request is taken to find the cache as the root does. */
	#likelyOpening(opening) {
		const root = this.#root;
		return this.#forecast.opening(opening, root?.model === opening.model ? root.pace?.miss ?? 0 : 1);
	}
	/** The first limit that has no room for `need`, beside what is spent and what the other tasks hold. */
	#tightest(need, except) {
		return this.#meters.find((meter) => {
			let taken = meter.spent + this.#keptForRoot(meter);
			for (const task of this.#tasks) if (task !== except) taken += this.#heldBy(meter, task);
			return taken + need(meter) > meter.max;
		})?.limit;
	}
	#withLastStep({ measure }, model, request, pace) {
		const last = this.#forecast.lastStep({
			model,
			context: inputOf(request),
			pace
		});
		return measure(model, request) + measure(model, last);
	}
	#heldBy(meter, { phase, booked, opening, conversation }) {
		const model = (opening ?? conversation)?.model;
		if (model === void 0) return 0;
		if (phase === "last") return booked ? meter.measure(model, booked) : 0;
		if (booked) return this.#withLastStep(meter, model, booked, conversation?.pace);
		return conversation ? meter.measure(model, this.#forecast.lastStep(conversation)) : 0;
	}
	#keptForQueue(meter) {
		const opening = this.#latestOpening;
		if (opening === void 0) return 0;
		const each = this.#withLastStep(meter, opening.model, this.#likelyOpening(opening));
		return Math.min(this.#promised.size * each, meter.max * MAX_QUEUE_SHARE);
	}
	/** The root takes one to three closing steps. Where they are dear, keeping two errs least either way. */
	#keptForRoot(meter) {
		if (meter !== this.#cost || this.#root === void 0) return 0;
		const step = meter.measure(this.#root.model, this.#rootForecast.step(this.#root));
		return Math.min(3 * step, step + Math.max(step, meter.max * TOLERANCE));
	}
};
// src/host/budget/prices.ts
/** Peak-hour prices as of 2026-11-15. DeepSeek lists both currencies, and they do not follow one exchange rate. */
const LISTED = {
	"deepseek-flash": {
		USD: {
			cached: .006,
			fresh: .3,
			output: 1.2
		},
		CNY: {
			cached: .04,
			fresh: 2,
			output: 8
		}
	},
	"deepseek-v4-pro": {
		USD: {
			cached: .044,
			fresh: 1.32,
			output: 3.96
		},
		CNY: {
			cached: .3,
			fresh: 9,
			output: 27
		}
	}
};
/** Each of these sets of names stands for one model. */
const ALIASES = [["deepseek-flash", "deepseek-v4-flash"]];
const PER_DOLLAR = {
	USD: 1,
	CNY: 7
};
function ratesFrom(rate) {
	return {
		cached: rate("cached"),
		fresh: rate("fresh"),
		output: rate("output")
	};
}
function amountAt(rates, { cached, fresh, output }) {
	return (cached * rates.cached + fresh * rates.fresh + output * rates.output) / 1e6;
}
var Prices = class {
	currency;
	#rates = /* @__PURE__ */ new Map();
	#dearest;
	constructor(currency, own = {}) {
		this.currency = currency;
		const listed = Object.entries(LISTED).map(([model, rates]) => [model, rates[currency]]);
		const set = Object.entries(own).map(([model, rates]) => {
			const factor = PER_DOLLAR[currency] / PER_DOLLAR[rates.currency ?? "USD"];
			return [plain(model), ratesFrom((kind) => rates[kind] * factor)];
		});
		for (const [model, rates] of [...listed, ...set]) for (const name of ALIASES.find((names) => names.includes(model)) ?? [model]) this.#rates.set(name, rates);
		for (const [model, rates] of set) this.#rates.set(model, rates);
		this.#dearest = ratesFrom((kind) => Math.max(...this.#rates.values().map((rates) => rates[kind])));
	}
	/** Undefined if the model has no price. */
	amount(model, tokens) {
		const rates = this.#rates.get(plain(model));
		return rates && amountAt(rates, tokens);
	}
	/** What counts against `maxRunCost`. A model with no price counts at the dearest one known. */
	counted(model, tokens) {
		return this.amount(model, tokens) ?? amountAt(this.#dearest, tokens);
	}
};
// src/host/budget/allowance.ts
var Allowance = class {
	#config;
	#onLimit;
	#planner;
	#tasks = /* @__PURE__ */ new Map();
	/** Each of these asks the planner again, in the order in which they began to wait. */
	#waiting = /* @__PURE__ */ new Set();
	/** The limits that were reached, each with whether the root has been told. */
	#reached = /* @__PURE__ */ new Map();
	#started = {
		child: 0,
		workflow: 0,
		stock: 0
	};
	#halted = false;
	#closingSteps = 0;
	/** `onLimit` hears of each limit once. */
	constructor(config, onLimit) {
		const { maxRunCost, maxRunTokens, prices } = config;
		this.#config = config;
		this.#onLimit = onLimit;
		this.#planner = new Planner$1({
			maxRunCost: maxRunCost.amount,
			maxRunTokens
		}, new Prices(maxRunCost.currency, prices));
	}
	/** The provider has refused for good, so not even a last step is possible. */
	get isHalted() {
		return this.#halted;
	}
	/** Why no member may be started or woken. */
	get spent() {
		if (this.#halted) return { code: "provider" };
		const code = this.#closingSteps > 0 ? "maxRunCost" : this.#planner.spent;
		return code && { code };
	}
	/** Why no further workflow agent may start. */
	get full() {
		const { maxWorkflowAgents: max } = this.#config;
		return this.spent ?? (max > 0 && this.#started.workflow >= max ? { code: "maxWorkflowAgents" } : void 0);
	}
	/** What counts against `maxTotalSubagents`. Waking an earlier child does not count as a start. */
	get childrenStarted() {
		return this.#started.child + this.#started.stock;
	}
	get workflowAgentsStarted() {
		return this.#started.workflow;
	}
	/** How many steps the root has left. It is undefined until `maxRunCost` is reached. */
	get rootStepsLeft() {
		return this.#closingSteps > 0 || this.#planner.isRootOut ? 3 - this.#closingSteps : void 0;
	}
	countStart(kind, change) {
		this.#started[kind] += change;
	}
	countClosingStep() {
		this.#closingSteps += 1;
		this.hit({ code: "maxRunCost" }, true);
	}
	/** The key is bad, the balance is empty, or the provider stays away for too long. */
	halt() {
		this.#halted = true;
	}
	/** `isTold` says that the root hears of it another way. */
	hit({ code }, isTold = false) {
		const wasTold = this.#reached.get(code);
		this.#reached.set(code, wasTold || isTold);
		if (wasTold === void 0) this.#onLimit({ code });
	}
	/** Returns the limits that the root has not heard of, which count as told from now on. */
	takeUntold() {
		const codes = [...this.#reached].flatMap(([code, told]) => told ? [] : [code]);
		for (const code of codes) this.#reached.set(code, true);
		return codes.map((code) => ({ code }));
	}
	/** With `isPromised`, enough is kept back for the task to start even if those ahead of it would use everything. */
	join(ticket, isPromised) {
		this.#tasks.set(ticket, this.#planner.join(isPromised && !this.spent));
	}
	leave(ticket) {
		const task = this.#tasks.get(ticket);
		if (task) this.#planner.leave(task);
		this.#tasks.delete(ticket);
		this.#askAgain();
	}
	/** Before a step. Returns the limit that makes it the task's last. */
	async planStep(ticket, isReady, signal) {
		return this.#decide(ticket, (task) => this.#planner.step(task, isReady), signal);
	}
	/** Before a request leaves. Only a task's first request can be refused, because it has no paid work to lose. */
	async admit(ticket, measure, signal) {
		const task = this.#tasks.get(ticket);
		if (task?.phase !== "queued") {
			if (task) this.#planner.markSent(task, true);
			return;
		}
		const opening = measure();
		return this.#decide(ticket, () => this.#planner.start(task, opening), signal);
	}
	/** A member's request has ended. `ticket` is left out for a request that is no step, such as a compaction. */
	settle(ticket, model, tokens, isAnswer) {
		const task = ticket === void 0 ? void 0 : this.#tasks.get(ticket);
		if (task && tokens) this.#planner.settle(task, model, tokens, isAnswer);
		else if (task) this.#planner.markSent(task, false);
		else if (tokens) this.#planner.chargeMember(model, tokens);
		this.#askAgain();
	}
	/** `isStep` says that these are the tokens of one step, from which the next can be forecast. */
	chargeRoot(model, tokens, isStep) {
		this.#planner.chargeRoot(model, tokens, isStep);
	}
	/** Resolves with no cause if the task ends, or `signal` aborts, during the wait. */
	async #decide(ticket, decide, signal) {
		const { promise, resolve } = Promise.withResolvers();
		const end = (cause) => {
			this.#waiting.delete(ask);
			resolve(cause);
		};
		const ask = () => {
			const task = this.#tasks.get(ticket);
			const decision = task && decide(task);
			if (decision?.kind !== "wait") end(decision && "limit" in decision ? { code: decision.limit } : void 0);
		};
		this.#waiting.add(ask);
		ask();
		return watching(signal, () => end(), promise);
	}
	#askAgain() {
		for (const ask of this.#waiting) ask();
	}
};
// src/host/budget/ledger.ts
/** Adds up what the provider reported for one run, by model. */
var Ledger = class {
	#prices;
	#tokens = /* @__PURE__ */ new Map();
	/** `earlier` is what a stored run had cost when DSH last ran. */
	constructor(prices, earlier) {
		this.#prices = prices;
		for (const { model, tokens } of earlier?.models ?? []) this.add(model, tokens);
	}
	add(model, tokens) {
		this.#tokens.set(model, addTokens(this.#tokens.get(model) ?? NO_TOKENS, tokens));
	}
	/** The models are in the order of their first use. */
	get cost() {
		const prices = this.#prices;
		const models = [...this.#tokens].map(([model, tokens]) => {
			const amount = prices.amount(model, tokens);
			return amount === void 0 ? {
				model,
				tokens
			} : {
				model,
				tokens,
				amount
			};
		});
		return {
			currency: prices.currency,
			amount: models.reduce((sum, { amount = 0 }) => sum + amount, 0),
			counted: models.reduce((sum, { model, tokens }) => sum + prices.counted(model, tokens), 0),
			models
		};
	}
};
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
const quote$1 = (text, max) => text === void 0 ? "" : codeBlock(clip(text, max));
function workflowSection({ rows, language, read, valueOf }, workflow) {
	const { name, file } = workflow;
	const review = readReview(valueOf(workflow));
	if (review) return [reviewReport(review, language, (id) => rows.find((row) => row.id === id)?.file), links([file])];
	return file ? [
		`## ${literal(RECEIPT[language].workflow(name))}`,
		links([file]),
		quote$1(read(file), MAX_VALUE_CHARS)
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
		quote$1(read(file), MAX_RESULT_CHARS)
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
function agentOf({ name, state, cause, model, tokens, file, earlierFiles, patch }) {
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
		earlierFiles,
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
	folder;
	report = new Report(this);
	members = /* @__PURE__ */ new Set();
	/** The last rows here of the members that have gone on to a later run. */
	#movedOn;
	#workflowSlots = new Slots(1);
	#ledger;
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
		this.#ledger = new Ledger(new Prices((row.maxRunCost ?? config.maxRunCost).currency, config.prices), row.cost);
		this.#allowance = this.#newAllowance();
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
	/** Workflow agents have slots of their own: no more than DSH's pool holds, which the person can change at any time. */
	get workflowSlots() {
		const pool = this.tree.host.harness.children.poolSize();
		this.#workflowSlots.resize(Math.min(this.config.maxConcurrentWorkflowAgents, pool));
		return this.#workflowSlots;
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
		this.#allowance = this.#newAllowance();
	}
	/** `ticket` is that of the member's task, and is left out for a request that is no step. */
	chargeMember(ticket, model, tokens, isAnswer) {
		if (tokens) this.#book(model, tokens);
		this.#allowance.settle(ticket, model, tokens, isAnswer);
	}
	chargeRoot({ model, tokens, isStep }) {
		this.#book(model, tokens);
		this.#allowance.chargeRoot(model, tokens, isStep);
	}
	showPause(pausedUntil) {
		if (pausedUntil !== this.#row.pausedUntil && this.#row.endedAt === void 0) this.update({ pausedUntil });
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
	#newAllowance() {
		return new Allowance(this.config, (cause) => {
			const { limits = [] } = this.#row;
			if (!limits.some(({ code }) => code === cause.code)) this.update({ limits: [...limits, cause] });
		});
	}
	/** A run from format 1 has no account of its root, so it never gets a cost. */
	#book(model, tokens) {
		if (this.#row.maxRunCost === void 0) return;
		this.#ledger.add(model, tokens);
		this.update({ cost: this.#ledger.cost }, this.#row.endedAt === void 0 ? "later" : "now");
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
		else if (run !== null) this.root.owe("roster");
	}
	get phase() {
		return this.#phase;
	}
	/** Every run of the session, oldest first. */
	get runs() {
		return this.#runs;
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
	liftStop() {
		this.#phase = "open";
		this.notify();
	}
	/** Closes the current run, unless something of it is at work. The next member or workflow then opens a new one. */
	renew() {
		if (this.atWork) return;
		const last = this.#current;
		this.#current = void 0;
		this.#renewals += 1;
		last?.refresh();
	}
	/** Adds a member whose session does not exist yet, and counts it against the run's limits. */
	reserve(parent, spec, details = {}) {
		const run = this.openRun();
		const kind = spec.resultTo === "inbox" ? "child" : "workflow";
		const { name, mode, access } = spec;
		const model = spec.model ?? parent.agent?.session.requestHeader()?.config.model;
		const member = new Member(parent, spec, run, reservedState({
			id: "",
			parent: parent.id,
			kind,
			mode,
			name,
			model,
			access,
			order: this.#order += 1,
			tokens: NO_TOKENS,
			...details
		}, this.#tickets += 1));
		if (!details.reused) run.allowance.countStart(member.row.kind, 1);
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
		const isRunAtWork = member.run === this.#current ? this.atWork : member.run.row.endedAt === void 0;
		const isQuestion = askedBy === "person";
		if (isQuestion && !isRunAtWork) member.run.renewAllowance();
		member.beginTask(isQuestion ? member.run : this.openRun(), this.#tickets += 1, isQuestion);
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
		for (const usage of this.host.stored.turnUsage(this.root.agent)) this.#current.chargeRoot(usage);
		return this.#current;
	}
	/** A member calls this after each change of its state. `before` is left out for a new member. */
	memberChanged(member, before) {
		const { run } = member;
		const { task, session, details, result, deliveredTo } = member.state;
		const listed = run.members.has(member);
		const sameName = details.id === before?.details.id && details.name === before.details.name;
		const sameCopy = details.nextPatch === before?.details.nextPatch;
		if (before && task.phase === before.task.phase && session === before.session && sameName && sameCopy) {
			if ((details !== before.details || member.row.tool !== rowOf(before).tool) && listed) run.changed(member, "later");
			return;
		}
		if (before && !sameName) this.members.delete(before.details.id);
		this.#index(member);
		const wasAtWork = before !== void 0 && before.task.phase !== "ended";
		const ended = wasAtWork && task.phase === "ended" && listed;
		const began = !wasAtWork && member.atWork;
		if (before && before.task.phase !== "ended" && task.phase === "ended") run.allowance.leave(before.task.ticket);
		if (began && task.phase !== "ended") run.allowance.join(task.ticket, details.kind !== "workflow");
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
			member.copy?.recover();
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
	stopArchived(sessionIds) {
		for (const tree of this.all) if ((tree.unsettled || tree.current !== void 0) && tree.phase === "open" && sessionIds.includes(tree.root.id)) stopRun(tree, { code: "archived" });
	}
	/** DSH has disposed of an agent. For a root, that stops its run and closes its tree. */
	async forget(agent) {
		const found = this.find(agent.id);
		if (found?.agent !== agent) return;
		if (found instanceof Member) return found.detach();
		this.#trees.delete(agent.id);
		stopRun(found.tree, { code: "unload" }, "ending");
		found.tree.root.setInTurn(false);
		found.tree.journal.flush();
		found.tree.journal.close();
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
// src/host/budget/throttle.ts
/** Decides how many requests may be in flight at one provider, for all sessions together. */
/** The longest Retry-After that is sat out. */
const MAX_PAUSE_MS = 12e4;
const FIRST_PAUSE_MS = 1e3;
const MAX_BACKOFF_MS = 3e4;
/** How long a root waits for a place at first. It doubles each time that the root is turned away. */
const ROOT_PATIENCE_MS = 2e3;
/** After this long with no request, what was learned of the provider is forgotten. */
const FORGET_MS = 6e4;
/** After a refusal, each open place serves this many requests before one more is opened. */
const ROUNDS_BEFORE_WIDENING = 3;
/** `pause` is worth sitting out, `halt` would meet every other request too, and `own` is this request's alone. */
function kindOfFailure({ status, code, providerRetryAfterMs = 0 }) {
	if (status === 401 || status === 402 || code === "QUOTA" || code === "ACCOUNT_QUOTA") return "halt";
	if (status !== 429 && status !== 503 && code !== "RATE_LIMIT") return "own";
	return providerRetryAfterMs > MAX_PAUSE_MS ? "halt" : "pause";
}
var Throttle = class {
	/** When the latest pause ends or ended. */
	pausedUntil = 0;
	#slots = new Slots(1e400);
	#waiting = /* @__PURE__ */ new Set();
	#pause;
	#width = 1e400;
	#inFlight = 0;
	#heardAt = 0;
	/** Pauses since the provider last answered anyone. */
	#streak = 0;
	#answers = 0;
	#answersToWiden = 0;
	get isPaused() {
		return this.#pause !== void 0;
	}
	/** The provider has answered nobody through as many pauses as one request sits out. */
	get isDown() {
		return this.#streak > 10;
	}
	/** Up to this time the queue has been moving or paused, so a request in it was not silent by its own fault. */
	get busyUntil() {
		return Math.max(this.#heardAt, this.pausedUntil);
	}
	enter(sender) {
		if (this.#inFlight + this.#waiting.size === 0 && Date.now() - this.busyUntil > FORGET_MS) {
			this.#streak = 0;
			this.#resize(1e400);
		}
		const permit = this.#slots.take(sender.role === "member" ? sender.retries : 11);
		let phase = "waiting";
		const land = () => {
			if (phase === "sent" || phase === "answered") this.#inFlight -= 1;
			phase = "over";
		};
		return {
			wait: async (signal) => {
				if (sender.role !== "outsider") await this.#wait(sender, permit.wait(signal), signal);
				if (phase !== "waiting" || signal?.aborted) return;
				phase = "sent";
				this.#inFlight += 1;
			},
			heard: () => {
				this.#heardAt = Date.now();
				if (phase !== "sent") return;
				phase = "answered";
				this.#answered();
			},
			refused: (retryAfterMs) => {
				land();
				this.#refused(retryAfterMs, sender.retries);
			},
			release: () => {
				land();
				permit.release();
			}
		};
	}
	/** Ends the pause, if there is one. */
	resume() {
		if (this.#pause === void 0) return;
		clearTimeout(this.#pause.timer);
		this.#pause.over.resolve();
		this.#pause = void 0;
		for (const { onPause } of this.#waiting) onPause?.();
		this.#slots.resume();
	}
	async #wait(sender, place, signal) {
		this.#waiting.add(sender);
		if (this.isPaused) sender.onPause?.();
		const patience = Promise.withResolvers();
		const timer = sender.role === "root" ? setTimeout(patience.resolve, ROOT_PATIENCE_MS * 2 ** sender.retries) : void 0;
		try {
			await Promise.race([place, patience.promise]);
			while (this.#pause && !signal?.aborted) {
				const aborted = Promise.withResolvers();
				await watching(signal, aborted.resolve, Promise.race([aborted.promise, this.#pause.over.promise]));
			}
		} finally {
			clearTimeout(timer);
			this.#waiting.delete(sender);
		}
	}
	/** Each widening that the provider accepts brings the next one closer. */
	#answered() {
		this.#streak = 0;
		this.#answers += 1;
		if (this.#answers < this.#answersToWiden) return;
		this.#answers = 0;
		this.#answersToWiden /= 2;
		this.#resize(this.#width + 1);
	}
	/** The others in flight are the best guess at the provider's limit. With none, it is down and has shown no limit. */
	#refused(retryAfterMs, retries) {
		this.#slots.pause();
		this.#resize(Math.max(1, Math.min(this.#width, this.#inFlight)));
		this.#answers = 0;
		this.#answersToWiden = ROUNDS_BEFORE_WIDENING * this.#inFlight;
		if (!this.isPaused) this.#streak += 1;
		const first = retryAfterMs ?? FIRST_PAUSE_MS;
		const doublings = Math.min(Math.max(this.#streak - 1, retries), 9);
		const pauseMs = Math.max(first, Math.min(first * 2 ** doublings, MAX_BACKOFF_MS));
		this.pausedUntil = Math.max(this.pausedUntil, Date.now() + pauseMs);
		clearTimeout(this.#pause?.timer);
		this.#pause = {
			over: this.#pause?.over ?? Promise.withResolvers(),
			timer: setTimeout(() => this.resume(), this.pausedUntil - Date.now())
		};
		for (const { onPause } of this.#waiting) onPause?.();
	}
	#resize(width) {
		this.#width = width;
		this.#slots.resize(width);
	}
};
// src/host/harness/retries.ts
/** Logs a retry of ours as DSH logs its own, so that the page shows the wait in the conversation. */
const chainsOfStep = /* @__PURE__ */ new WeakMap();
const scheduled = /* @__PURE__ */ new WeakMap();
function append({ session }, type, data) {
	session.append.call(session, type, data);
}
function logRetry(failed, delayMs, maxRetries) {
	const { agent, turn, step, provider, failure } = failed;
	const earlier = (chainsOfStep.get(agent) ?? []).filter((chain) => chain.turn === turn && chain.step === step);
	const { retryId = randomUUID(), retry = 0 } = earlier.findLast((chain) => chain.provider === provider) ?? {};
	const chain = {
		retryId,
		turn,
		step,
		provider,
		retry: retry + 1
	};
	chainsOfStep.set(agent, [...earlier, chain]);
	scheduled.set(agent, chain);
	append(agent, "llm/retry", {
		...chain,
		mode: "normal",
		policyKey: PLUGIN,
		maxRetries,
		delayMs,
		failure
	});
}
/** Call this when the wait of a request that is sent again is over, also if it was cancelled. */
function logRetryStart(agent, isCancelled) {
	const chain = scheduled.get(agent);
	scheduled.delete(agent);
	if (chain === void 0 || isCancelled) return;
	const { provider: _, ...started } = chain;
	append(agent, "llm/retry-started", started);
}
// src/host/tree/requests.ts
/** Makes every model request of a tree wait for its slot, its allowance and its provider, and counts it. */
/** Throws if the member may not send its request. */
function checkAtWork(member, signal) {
	if (member.run.allowance.isHalted) endMembers([member], {
		state: "cut",
		cause: { code: "provider" }
	});
	signal?.throwIfAborted();
	if (!member.atWork) throw new Error("the run has ended this agent");
}
/** Waits for the member's slot, and then for room in the allowance. */
async function admit(member, ticket, options) {
	const { model, signal } = options;
	member.apply({ type: "requestHeld" });
	checkAtWork(member, signal);
	await member.claimSlot()?.wait(signal);
	checkAtWork(member, signal);
	if (ticket === void 0) return;
	const refusal = await member.run.allowance.admit(ticket, () => ({
		model,
		size: roughTokensOf(options)
	}), signal);
	if (refusal) endMembers([member], {
		state: "cut",
		cause: refusal
	});
	checkAtWork(member, signal);
}
/** Tells the throttle how the provider answers, before the request gives up its place. */
function observe(place, chunk) {
	if (chunk.type !== "finish") return place.heard();
	const { reason } = chunk;
	if (reason.kind === "error" && kindOfFailure(reason.failure) === "pause") place.refused(reason.failure.providerRetryAfterMs);
}
var RequestGate = class {
	#throttles = /* @__PURE__ */ new Map();
	#isInMode;
	constructor(isInMode) {
		this.#isInMode = isInMode;
	}
	/** `self` is undefined for a session that has no tree. */
	stream(self, options, send) {
		if (self && this.#holds(self) && options.purpose !== "session-title") return this.#gated(self, options, send);
		const throttle = this.#throttles.get(options.provider);
		return throttle ? this.#counted(throttle, options, send) : send();
	}
	/**
	* DSH's own retry gives up after a few seconds, so we decide whether a request that was turned away is sent
	* again. The result is undefined for a failure that is left to DSH. The pause itself is served at the gate.
	*/
	isRetried(self, failed) {
		const kind = this.#holds(self) ? kindOfFailure(failed.failure) : "own";
		const throttle = this.#throttleOf(failed.provider);
		const isHopeless = kind === "halt" || kind === "pause" && throttle.isDown;
		if (isHopeless && self instanceof Member) self.run.allowance.halt();
		if (kind !== "pause") return void 0;
		if (isHopeless || self.countRetry() > 10) return false;
		if (self === self.tree.root) logRetry(failed, Math.max(0, throttle.pausedUntil - Date.now()), 10);
		return true;
	}
	dispose() {
		for (const throttle of this.#throttles.values()) throttle.resume();
	}
	#holds(self) {
		return self instanceof Member || self.tree.current !== void 0 || this.#isInMode(self);
	}
	#throttleOf(provider) {
		const throttle = this.#throttles.get(provider) ?? new Throttle();
		this.#throttles.set(provider, throttle);
		return throttle;
	}
	/** A request that is none of ours is never held. It does use a place, so the members make room for it. */
	async *#counted(throttle, { signal }, send) {
		const place = throttle.enter({
			role: "outsider",
			retries: 0
		});
		try {
			await place.wait(signal);
			for await (const chunk of send()) {
				observe(place, chunk);
				yield chunk;
			}
		} finally {
			place.release();
			mendAbortReason(signal);
		}
	}
	/**
	* The gate is here and not before the step, because by now the task is in the member's log. A member that is
	* stopped or killed while it waits therefore still has its task when it is continued.
	*/
	async *#gated(self, options, send) {
		const { provider, model, purpose, signal } = options;
		const member = self instanceof Member ? self : void 0;
		const run = member?.run ?? self.tree.current;
		const isStep = purpose === void 0;
		const ticket = isStep ? member?.task?.ticket : void 0;
		const throttle = this.#throttleOf(provider);
		const onPause = () => run?.showPause(throttle.isPaused ? throttle.pausedUntil : void 0);
		const sender = {
			role: member ? "member" : "root",
			retries: self.retries,
			onPause
		};
		let place;
		let tokens;
		let isAnswer = false;
		try {
			if (member) await admit(member, ticket, options);
			place = throttle.enter(sender);
			if (member) awaitingPlace(member, throttle);
			await place.wait(signal);
			onPause();
			if (member) {
				checkAtWork(member, signal);
				member.apply({ type: "requestLeftGate" });
				awaitingAnswer(member);
			} else {
				logRetryStart(self.tree.root.agent, signal?.aborted === true);
				signal?.throwIfAborted();
			}
			for await (const chunk of send()) {
				observe(place, chunk);
				if (member) heardFrom(member);
				if (chunk.type === "usage") tokens = tokensOf(chunk.usage);
				if (chunk.type === "finish" && isStep) {
					isAnswer = chunk.reason.kind === "stop" && self.tree.busyBelow(self).length === 0;
					member?.apply({
						type: "replyFinished",
						truncated: chunk.reason.kind === "max-tokens"
					});
				}
				yield chunk;
			}
		} finally {
			place?.release();
			if (member) {
				heardFrom(member);
				member.apply({ type: "requestLeftGate" });
				if (tokens) member.apply({
					type: "tokensUsed",
					tokens
				});
				run?.chargeMember(ticket, model, tokens, isAnswer);
			} else if (tokens && self.tree.root.inTurn) self.tree.current?.chargeRoot({
				model,
				tokens,
				isStep
			});
			mendAbortReason(signal);
		}
	}
};
// src/host/tree/stock.ts
/** Makes members of the subagents that a root starts or wakes with DSH's own tools while a mode is on. */
const MAX_NAME_CHARS$1 = 80;
function limitOn({ tree: { current }, exec }) {
	if (current === void 0) return void 0;
	const { spent, childrenStarted } = current.allowance;
	const isFull = wakeTargetOf(exec) === void 0 && childrenStarted >= current.config.maxTotalSubagents;
	return spent ?? (isFull ? { code: "maxTotalSubagents" } : void 0);
}
var StockAgents = class {
	#trees;
	#modeOf;
	/** DSH may create the subagent only after the call has returned, so the call is found by its async context. */
	#calls = new AsyncLocalStorage();
	constructor(trees, modeOf) {
		this.#trees = trees;
		this.#modeOf = modeOf;
	}
	refusal(exec) {
		const call = OTHER_DELEGATION.includes(exec.name) ? this.#callOf(exec) : void 0;
		const limit = call && limitOn(call);
		if (limit) call.tree.current?.allowance.hit(limit, true);
		return limit && refusalText(limit);
	}
	/** Runs any tool call. One that delegates nothing must not inherit the context of an earlier one that did. */
	execute(exec, next) {
		const call = OTHER_DELEGATION.includes(exec.name) || wakeTargetOf(exec) !== void 0 ? this.#callOf(exec) : void 0;
		return call || this.#calls.getStore() ? this.#calls.run(call, next) : next();
	}
	/** DSH has created or resumed an agent. */
	adopt(agent) {
		const call = this.#calls.getStore();
		if (call === void 0 || isTopLevel(agent) || this.#trees.find(agent.id)) return;
		const { tree, mode, exec } = call;
		if (agent.session.header.parentSession !== tree.root.id) return;
		const limit = limitOn(call);
		const label = argumentOf(exec, "description");
		const name = typeof label === "string" && oneLine(label, MAX_NAME_CHARS$1) || exec.name;
		const spec = withAccess(tree.root, {
			name,
			mode,
			resultTo: "caller",
			model: agent.options.model
		});
		const member = tree.reserve(tree.root, spec, { kind: "stock" });
		member.attach(agent);
		confineMember(member);
		if (tree.phase !== "open") member.end({
			state: "stopped",
			cause: { code: "person" }
		});
		else if (limit) member.end({
			state: "cut",
			cause: limit
		});
	}
	dispose() {
		this.#calls.disable();
	}
	/** A turn keeps its limits, so a level that is turned off during a run does not free the rest of that run. */
	#callOf(exec) {
		const { agent } = exec;
		const mode = agent && (this.#modeOf(agent) ?? (this.#trees.of(agent)?.current && "level"));
		return agent && mode && {
			tree: this.#trees.open(agent),
			mode,
			exec
		};
	}
};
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
// src/host/ultra/native-tools.ts
/** Lets DSH's own `send_message` and `interrupt_agent` take the names by which the model knows its agents. */
/** A session id, or a name that DSH has given. Such an agent need not be one of ours, so DSH looks it up. */
const HOST_REFERENCE = /[\da-f]{8}-[\da-f]{4}-|^(agent-\d+|lead)$/;
/** Throws, with the names that there are, for a name that is nobody's. DSH would report success. */
function idOf(caller, reference) {
	const { parent } = caller;
	const name = plain(reference);
	if (parent && [
		"parent",
		plain(parent.name),
		plain(parent.name).slice(1)
	].includes(name)) return parent.id;
	try {
		return findChild(caller, reference).id;
	} catch (error) {
		if (HOST_REFERENCE.test(reference)) return reference;
		throw error;
	}
}
/**
* Copies of the two tools with the same schemas, so that no request changes. A child with such a copy is also spared
* DSH's order to send its result with `send_message`, which would cost a request and deliver the result twice.
*/
function nativeToolsWithNames(trees, root) {
	return ["send_message", "interrupt_agent"].flatMap((name) => findTool(root, name) ?? []).map((native) => ({
		...native,
		async execute(input, exec) {
			const caller = trees.find(exec.agent?.id);
			const given = isRecord(input) ? input : {};
			const key = TARGET_ARGUMENTS.find((candidate) => typeof given[candidate] === "string");
			if (!caller || !key) return native.execute(input, exec);
			const resolved = {
				...given,
				[key]: idOf(caller, String(given[key]))
			};
			const refusal = wakeRefusal(caller, {
				...exec,
				name: native.name,
				arguments: resolved
			});
			if (refusal) throw new Error(refusal);
			return native.execute(resolved, exec);
		}
	}));
}
// src/host/ultra/followup.ts
/** The `followup_task` tool. */
const FOLLOWUP_PARAMETERS = {
	agent_id: text("Its name or id."),
	message: text()
};
function refusalOf(caller, member) {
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
	const refusal = refusalOf(caller, member);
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
// src/host/ultra/wait.ts
/** Each return costs a request, and a model that asks for less has often meant seconds. */
const MIN_TIMEOUT_MS = 1e4;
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
	const timeoutMs = asked === void 0 ? void 0 : Math.min(Math.max(asked, MIN_TIMEOUT_MS), maxWaitMs);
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
		const { featureOff, features, toolTaken, agentTeamsOn } = this.#host.say();
		if (this.isOn(root)) return void 0;
		if (hasAgentTeams(root)) return featureOff(features.ultra, agentTeamsOn);
		const taken = this.#host.harness.children.takenName(root, Object.values(TOOLS));
		return taken && featureOff(features.ultra, toolTaken(taken));
	}
	/** Returns the reason if it cannot be done. */
	turnOn(root, goal) {
		const host = this.#host;
		if (goal && goal.length > 1e5) return host.say().goalTooLong(MAX_TEXT_CHARS);
		return host.whyOff("ultra", root) ?? this.clash(root) ?? this.#equip(root, goal);
	}
	#equip(root, goal) {
		const host = this.#host;
		const tree = this.#trees.open(root);
		const session = ultraOf(tree);
		try {
			if (!session.isOn) {
				const tools = [...this.#tools, ...nativeToolsWithNames(this.#trees, root)];
				const hidden = freeToHide(root, hiddenTools(host.config()));
				session.equipRoot({
					tools,
					hidden,
					guidance: GUIDANCE
				}, host.harness.children.standInsFor(root));
			}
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
		const { harness } = this.#host;
		const why = !harness.lacks("ultra", agent) && !harness.commands.isTaken("ultra") ? this.clash(agent) ?? this.#equip(agent) : this.#host.whyOff("ultra", agent);
		if (why) this.#host.harness.warn(why);
	}
};
// src/host/harness/workflow-tool.ts
/** Answers a call of DSH's `workflow` tool in DSH's place, and feeds the card that DSH draws for a workflow. */
function toolError(message) {
	return {
		isError: true,
		error: { message },
		content: [textBlock(`Error: ${message}`)]
	};
}
/** DSH checks this against the tool's own output schema, and renders it with the name in the call's `meta`. */
function workflowResult(exec, run) {
	const args = isRecord(exec.arguments) ? exec.arguments : {};
	if (!isRecord(args.meta)) Object.assign(exec, { arguments: {
		...args,
		meta: { name: "workflow" }
	} });
	const schema = exec.agent && findTool(exec.agent, exec.name)?.output.schema;
	return {
		isError: false,
		content: [],
		value: isRecord(schema) && "oneOf" in schema ? {
			kind: "foreground",
			...run
		} : run
	};
}
const OUTCOMES = {
	done: "completed",
	failed: "failed",
	cut: "failed",
	stopped: "cancelled",
	interrupted: "cancelled"
};
const STOP_REASONS = {
	done: "completed",
	failed: "error",
	stopped: "cancelled"
};
/** DSH draws no card for a call from `run_code`. */
function openCard({ agent, parent }, name, onError) {
	const runId = randomUUID();
	let session = parent === void 0 ? agent?.session : void 0;
	let agents = 0;
	const append = (type, data) => {
		try {
			session?.append(`tool-workflow/${type}`, {
				runId,
				...data
			});
		} catch (error) {
			session = void 0;
			onError(error);
		}
	};
	append("run-start", { name });
	return {
		runId,
		agentStarted({ label, phase, childId }) {
			const seq = agents += 1;
			append("agent-start", {
				seq,
				label,
				childId,
				...phase && { phase }
			});
			return (outcome) => append("agent-end", {
				seq,
				outcome: OUTCOMES[outcome]
			});
		},
		end: (state) => append("run-end", { stopReason: STOP_REASONS[state] })
	};
}
const WORKFLOW_NOTES = {
	en: {
		fallback: (option, value) => `${option} "${value}" is not available here, so the default was used.`,
		poolLimited: (pool) => `Agents ran ${pool} at a time, which is DSH's limit. Raise maxActiveSubagents in DSH's settings to run more.`,
		dropped: (count, first) => `${count} ${count === 1 ? "item" : "items"} of parallel() or pipeline() threw, and became null. The first: ${first}`,
		reused: (count) => `${count} ${count === 1 ? "result was" : "results were"} reused from an earlier workflow.`,
		filesChanged: (path) => `Earlier results were not reused, because the workspace's files have changed since${path ? ` (${path})` : ""}.`,
		filesUnknown: (detail) => `Earlier results were not reused, because it is not known whether the workspace's files have changed: ${detail}.`,
		patchMissing: "An earlier result was not reused, because its patch is missing.",
		differentCalls: "No earlier result was reused, because no call has the same prompt, options, folder and access."
	},
	zh: {
		fallback: (option, value) => `此处无法使用 ${option}“${value}”，已改用默认值。`,
		poolLimited: (pool) => `受 DSH 的限制，同时只运行了 ${pool} 个 Agent。可在 DSH 的设置中调高 maxActiveSubagents。`,
		dropped: (count, first) => `parallel() 或 pipeline() 中有 ${count} 项抛出错误，结果为 null。第一个错误：${first}`,
		reused: (count) => `复用了先前工作流的 ${count} 个结果。`,
		filesChanged: (path) => `工作区的文件已有改动${path ? `（${path}）` : ""}，因此未复用先前的结果。`,
		filesUnknown: (detail) => `无法确定工作区的文件是否有改动，因此未复用先前的结果：${detail}。`,
		patchMissing: "先前某个结果的补丁已不存在，因此未复用该结果。",
		differentCalls: "没有提示词、选项、目录和权限都相同的调用，因此未复用先前的结果。"
	}
};
// src/host/workflow/answer.ts
/** Words what the caller of a workflow reads: any error, the receipt, and as much of the results as fits. */
/** The most of the room that goes to the texts of agents that gave the script nothing. */
const UNUSED_TEXT_SHARE = .25;
const NULL_WARNING = "A null from an agent is not a clean finding: that part is unchecked, and your answer must say so.";
const HOW_TO_RESUME = "Finished agents are not run again: a later script gets their results wherever its prompt and options are the same. To run this one again unchanged, use the script `return workflow({ resume: true })`.";
function receiptLines({ agents, workflow }, { isComplete, reused, notes }) {
	const { run } = workflow;
	const rows = agents.ended.map(({ member }) => member.row).toSorted((a, b) => a.order - b.order);
	const short = rows.filter(({ state }) => state !== "done").length;
	const handedBack = agents.ended.some(({ result }) => result.outcome === "cut" && result.value !== null);
	const patches = agents.ended.flatMap(({ member: { name, row }, result: { patch: path } }) => path ? [{
		name,
		path,
		changed: row.changed,
		state: row.state
	}] : []);
	const say = WORKFLOW_NOTES.en;
	return [
		short > 0 ? `INCOMPLETE: ${short} of this workflow's ${rows.length} agents did not finish (${tally(rows, "en")}).` : `Workflow agents: ${tally(rows, "en")}.`,
		...shortfalls(rows, "en"),
		...short > 0 ? [NULL_WARNING] : [],
		...handedBack ? ["The script got what each cut agent handed back. Those results are partial."] : [],
		...listPatches(patches, run.reportPath),
		...reused > 0 ? [say.reused(reused)] : [],
		...notes.map((note) => note(say)),
		...isComplete || rows.length === short ? [] : [HOW_TO_RESUME],
		...costLines(run.row, run.rows, "en", Date.now())
	];
}
function quote({ workflow: { run } }, heading, agents, room) {
	return quoteResults(heading, agents.map(({ member, task, result }) => {
		const name = task === member.name ? task : `${member.name}, asked ${JSON.stringify(task)}`;
		const partial = result.outcome === "done" ? "" : ` (${result.outcome}, so it may be partial)`;
		return {
			...storedResult(run.tree, placeOfResult(member), result.text),
			name: name + partial
		};
	}), room, run.reportPath);
}
/** `listsFinished` is false where the reader is given the finished agents' results in its next step anyway. */
function answerFor(runner, ending, reader, listsFinished) {
	const { outcome, file } = ending;
	const { name, agents, workflow } = runner;
	const lines = receiptLines(runner, ending);
	const withText = agents.ended.filter(({ result }) => result.text !== "");
	const room = roomFor(reader, "tool") - sizeOf(lines.join("\n"));
	if (outcome.type !== "returned") {
		const error = outcome.type === "failed" ? `workflow "${name}" failed: ${outcome.error}` : `workflow "${name}" was stopped.`;
		const quoted = quote(runner, "The script returned nothing, but its agents left these results:", withText.filter(({ result }) => listsFinished || result.outcome !== "done"), room - sizeOf(error));
		const receipt = [...lines, ...quoted].join("\n");
		return {
			error,
			receipt,
			whole: `Error: ${error}\n${receipt}`
		};
	}
	const quoted = quote(runner, "The script got null from these agents, which had written:", withText.filter(({ result }) => result.value === null), room * UNUSED_TEXT_SHARE);
	const receipt = [...lines, ...quoted].join("\n");
	const count = agents.ended.length;
	const heading = `${receipt}\n\nworkflow "${name}" completed (${count} ${count === 1 ? "agent" : "agents"}).\nReturn value:\n`;
	const left = room + sizeOf(lines.join("\n")) - sizeOf(heading);
	return {
		error: void 0,
		receipt,
		whole: heading + fitValue(outcome.value, () => workflow.run.folder.readablePath(file), left)
	};
}
// src/host/workflow/history.ts
/** Decides, from a session's earlier workflows, which results may be reused and which script can be resumed. */
const NOT_RECORDED = { unknown: "the earlier workflow ended before it could record them" };
function entriesOf({ entries }, type) {
	return entries.filter((entry) => entry.type === type);
}
const invocationOf = (past) => entriesOf(past, "script").at(-1)?.invocation;
const hasCompleted = (past) => past.entries.at(-1)?.type === "completed";
const settledBy = (all) => new Set(all.flatMap((past) => entriesOf(past, "completed").flatMap(({ settled }) => settled)));
/** A digest that does not depend on the order of an object's keys. */
function keyOf(value) {
	const sorted = (_, part) => isRecord(part) ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => a < b ? -1 : 1)) : part;
	return createHash("sha256").update(JSON.stringify(value, sorted)).digest("base64url");
}
/** The results of incomplete workflows that no complete one has settled, oldest first. */
function candidatesIn(all) {
	const settled = settledBy(all);
	return all.filter((past) => !hasCompleted(past)).flatMap((past) => {
		const files = entriesOf(past, "files").at(-1);
		return entriesOf(past, "result").filter(({ kept }) => !settled.has(kept.id)).map(({ kept }) => ({
			kept,
			fingerprint: files && files.writes >= kept.writes ? files.fingerprint : NOT_RECORDED
		}));
	});
}
function lastInvocation(all) {
	return all.map(invocationOf).findLast((invocation) => invocation !== void 0);
}
/** The last script that ended incomplete, unless a later workflow has finished its work. */
function lastIncomplete(all) {
	const settled = settledBy(all);
	const finished = /* @__PURE__ */ new Set();
	for (const past of all.toReversed()) {
		const invocation = invocationOf(past);
		if (!invocation) continue;
		const key = keyOf([invocation.script.body, invocation.args]);
		const wasCarriedOn = entriesOf(past, "result").some(({ kept }) => settled.has(kept.id));
		if (hasCompleted(past) || wasCarriedOn) finished.add(key);
		else if (!finished.has(key)) return {
			...invocation,
			run: past.run
		};
	}
}
/** Whether the latest workflow left results behind, so that the next one owes a word on them. */
function leftResults(all) {
	return candidatesIn(all.slice(-1)).length > 0;
}
// src/host/workflow/journal.ts
/**
* Keeps what resuming needs: one file of JSON lines for each workflow, in its run's folder, appended as the
* workflow goes. A copy in memory serves while DSH runs, so a folder that cannot be written costs only that.
*/
const FOLDER = "resume";
const PRIVATE = { mode: 384 };
/** A kill can cut the last line short. */
function parseLine(line) {
	try {
		const entry = JSON.parse(line);
		return isRecord(entry) ? [entry] : [];
	} catch {
		return [];
	}
}
async function readJournals(sessionFolder) {
	const inOrder = (names) => names.sort(new Intl.Collator("en", { numeric: true }).compare);
	const all = [];
	for (const run of inOrder(await readdir(sessionFolder).catch(() => []))) for (const path of inOrder(await filesIn(join(sessionFolder, run, FOLDER), ".jsonl"))) {
		const text = await readFile(path, "utf8").catch(() => "");
		all.push({
			run: Number(run),
			entries: text.split("\n").flatMap(parseLine)
		});
	}
	return all;
}
/** The workflows of one session. */
var Journals = class {
	#stored;
	#recent = [];
	constructor(sessionFolder) {
		this.#stored = readJournals(sessionFolder);
	}
	/** The workflows that have ended, oldest first. Await it once before `open`, so that no journal is read twice. */
	async history() {
		return [...await this.#stored, ...this.#recent];
	}
	/** Writes are synchronous, so that a result is on disk before anything reports it as done. */
	open(run, workflow, onError) {
		const path = join(run.folder, FOLDER, `${workflow}.jsonl`);
		const lineOf = (entry) => `${JSON.stringify(entry)}\n`;
		let entries = [];
		let isOnDisk = false;
		return {
			add(entry) {
				if (entry.type === "completed") entries = entries.filter(({ type }) => type === "script");
				entries.push(entry);
				try {
					if (isOnDisk && entry.type !== "completed" && existsSync(path)) return appendFileSync(path, lineOf(entry), PRIVATE);
					mkdirSync(dirname(path), {
						recursive: true,
						mode: 448
					});
					writeFileSync(`${path}.new`, entries.map(lineOf).join(""), PRIVATE);
					renameSync(`${path}.new`, path);
					isOnDisk = true;
				} catch (error) {
					isOnDisk = false;
					onError(error);
				}
			},
			close: () => void this.#recent.push({
				run: run.number,
				entries
			})
		};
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
// src/host/workflow/agents.ts
/** The agents of one workflow: each is reused, refused or launched, and its result is kept as soon as it ends. */
const MAX_TASK_CHARS = 200;
/** A script can ask for thousands of agents at once. DSH's other work gets its turn after this many. */
const CALLS_PER_TURN = 25;
var WorkflowAgents = class {
	ended = [];
	#setting;
	#open = /* @__PURE__ */ new Map();
	#closing = new AbortController();
	/** Calls are planned one after another, so that a limit lets the earliest through. */
	#planning;
	#patches = [];
	#calls = 0;
	#unplanned = 0;
	#started = 0;
	#mostAtOnce = 0;
	constructor(setting) {
		this.#setting = setting;
		this.#planning = setting.resumption.ready();
		setting.caller.tree.listeners.add(this.#hear);
	}
	get atWork() {
		return [...this.#open.keys()];
	}
	/** Calls that the run's allowance has yet to count. */
	get unplanned() {
		return this.#unplanned;
	}
	/** How many got a session. */
	get started() {
		return this.#started;
	}
	/** The most agents that the script asked for at one time. */
	get mostAtOnce() {
		return this.#mostAtOnce;
	}
	run(call) {
		const { promise, resolve, reject } = Promise.withResolvers();
		this.#unplanned += 1;
		this.#planning = this.#planning.then(() => this.#begin(call, resolve)).catch(reject).finally(() => this.#unplanned -= 1);
		return promise;
	}
	turnStopping(member) {
		this.#open.get(member)?.answer?.turnStopping();
	}
	/** The member, or an agent below it, makes a call that may change the workspace. */
	noteWrite(member) {
		for (const agent of [member, ...member.ancestors()]) {
			const open = this.#open.get(agent);
			if (open) open.writes = this.#setting.resumption.noteWrite();
		}
	}
	/** Ends the agents that are still at work, and starts no more. */
	async close() {
		const { tree } = this.#setting.caller;
		const below = [...tree.busy].filter((member) => member.ancestors().some((above) => this.#open.has(above)));
		endMembers([...this.atWork, ...below], {
			state: "stopped",
			cause: { code: "caller" }
		});
		this.#closing.abort();
		await Promise.all(this.#patches);
		tree.listeners.delete(this.#hear);
	}
	async #begin(call, resolve) {
		const { caller, workflow, planner, resumption } = this.#setting;
		const { tree } = caller;
		const { signal } = this.#closing;
		signal.throwIfAborted();
		if (++this.#calls % CALLS_PER_TURN === 0) await setImmediate$1();
		const plan = await planner.plan(call);
		if (plan.spec.access !== void 0) await this.#setting.probeAccess();
		const noAccess = refuseAccess(caller, plan.spec.mode, plan.spec.access);
		if (noAccess) throw new Error(noAccess);
		const reused = await resumption.take(plan.key);
		signal.throwIfAborted();
		if (tree.phase !== "open" || !caller.atWork) throw new Error("The run has been stopped.");
		const details = {
			id: randomUUID(),
			workflow: workflow.number,
			phase: plan.phase
		};
		if (reused) {
			const patch = reused.patch && relative(workflow.run.folder.path, reused.patch);
			const member = tree.reserve(caller, plan.spec, {
				...details,
				reused: true,
				patch,
				changed: reused.changed
			});
			member.apply({
				type: "replied",
				text: reused.text
			});
			member.end({ state: "done" });
			return resolve(this.#record(member, plan, {
				...reused,
				id: member.id
			}));
		}
		const refusal = workflow.run.allowance.full;
		if (refusal) {
			const member = tree.reserve(caller, plan.spec, details);
			member.end({
				state: "cut",
				cause: refusal
			});
			return resolve(this.#record(member, plan, {
				...resultOf(member, "", null),
				refused: true
			}));
		}
		const open = {
			plan,
			resolve,
			writes: 0
		};
		launch(caller, plan.spec, {
			text: plan.task,
			signal,
			provider: tree.config.spawnProvider,
			details,
			onReserved: (member) => this.#open.set(member, open),
			onCreated: (member, agent) => this.#equip(member, agent, open)
		}).catch(() => {});
		this.#mostAtOnce = Math.max(this.#mostAtOnce, this.#open.size);
	}
	#equip(member, agent, open) {
		const { call, definition, phase } = open.plan;
		const { tools, deniedTools = [] } = definition;
		if (tools || deniedTools.length > 0) {
			const isListed = (name) => (tools?.includes(name) ?? true) && !deniedTools.includes(name);
			limitTools(agent, (name) => name === "structured_output" || isListed(name), "is not among this agent's tools.");
		}
		if (call.options.schema) open.answer = new StructuredAnswer(member, agent, call);
		if (!member.atWork) return;
		this.#started += 1;
		open.endOnCard = this.#setting.card.agentStarted({
			label: member.name,
			phase,
			childId: agent.id
		});
	}
	#hear = (event) => {
		const open = event?.kind === "end" ? this.#open.get(event.member) : void 0;
		if (!event || !open) return;
		const { member, body = "" } = event;
		if (!isMakingPatch(member)) return this.#finish(member, open, body);
		const { answered } = member.state;
		this.#patches.push(patchesMade(member.tree, [member]).then(() => this.#finish(member, open, body, answered)));
	};
	#finish(member, open, body, answered = member.state.answered) {
		const result = resultOf(member, body, open.plan.call.options.schema ? open.answer?.value ?? null : body || null, answered);
		this.#open.delete(member);
		this.#setting.resumption.keep(open.plan.key, result, open.writes);
		queueMicrotask(() => open.endOnCard?.(result.outcome));
		open.resolve(this.#record(member, open.plan, result));
	}
	/** The log gets a pointer to each usable result, so that the root is given it even if DSH is killed. */
	#record(member, { call }, result) {
		const { caller } = this.#setting;
		const task = oneLine(call.prompt.slice(0, 800), MAX_TASK_CHARS);
		this.ended.push({
			member,
			task,
			result
		});
		if (caller === caller.tree.root && result.outcome === "done") {
			const at = placeOfResult(member);
			caller.tree.journal.add({
				type: "result",
				root: caller.id,
				name: member.name,
				task,
				...at ? { at } : { text: result.text }
			});
		}
		return result;
	}
};
function resultOf({ row, run }, text, value, answered) {
	const outcome = row.state === "done" || row.state === "failed" || row.state === "cut" ? row.state : "stopped";
	return {
		outcome,
		value: outcome === "done" || outcome === "cut" && answered === true || outcome === "cut" && typeof value === "object" ? value : null,
		text,
		id: row.id,
		...row.cause && { cause: describeCause(row.cause, "en") },
		...row.patch && { patch: run.folder.pathOf(row.patch) },
		...row.changed && { changed: row.changed }
	};
}
// src/host/workflow/threads.ts
/** Starts the plugin's worker threads. Each is a bundle beside this code in lib/, and a source file under test. */
/** `entry` is the path from this folder, without its extension. The build keeps the same paths in lib/. */
function startThread(entry, options) {
	const file = new URL(`./${entry}${extname(new URL(import.meta.url).pathname)}`, import.meta.url);
	return new Worker(file, {
		execArgv: [],
		...options
	});
}
// src/host/workflow/fingerprint.ts
/**
* Tells whether a workspace's files have changed. Every file counts, ignored ones and those of nested
* repositories too, so the answer is the same with and without Git. The walk is done in a worker thread.
*/
/** Leaves out what DSH and the plugin write as a run goes, and saved scripts, which may be edited before a resume. */
function workspaceOf(places, runsDir, current) {
	return {
		root: places.project,
		current,
		skip: [
			places.home,
			runsDir,
			...foldersFor("workflows", places)
		]
	};
}
/** Never rejects. */
async function takeFingerprint(workspace, signal) {
	let worker;
	try {
		signal?.throwIfAborted();
		worker = startThread("fingerprint-worker", { workerData: workspace });
		const [fingerprint] = await once(worker, "message", { signal });
		return fingerprint;
	} catch (error) {
		worker?.terminate();
		return { unknown: signal?.aborted ? "the workspace takes too long to list" : messageOf(error) };
	}
}
// src/host/workflow/definitions.ts
/** Resolves an `agentType`: a Markdown file with front matter and a role prompt, or one of three built-in types. */
const BUILT_IN = /* @__PURE__ */ new Map([
	["general-purpose", {}],
	["explore", { onlyReads: true }],
	["plan", { onlyReads: true }]
]);
/** Claude Code's tools whose names in DSH are not just the same word in lower case. */
const TOOL_NAMES = /* @__PURE__ */ new Map([
	["read", ["read", "read_image"]],
	["ls", ["glob"]],
	["bash", [
		"bash",
		"pwsh",
		"job_list",
		"job_output",
		"job_kill"
	]],
	["powershell", ["pwsh"]],
	["multiedit", ["edit"]],
	["notebookedit", ["edit"]],
	["notebookread", ["read"]],
	["webfetch", ["web_fetch"]],
	["websearch", ["web_search"]],
	["todowrite", ["todo_write"]],
	["task", ["subagent"]],
	["agent", ["subagent"]]
]);
const FRONT_MATTER = /^\s*---[ \t]*\n(.*?\n)??---[ \t]*(?:\n|$)/s;
const FIELDS = [
	"name",
	"model",
	"effort",
	"tools",
	"disallowedTools",
	"isolation"
];
/** A rule such as `Bash(git diff:*)` stands for its whole tool. */
function toolsOf(value) {
	if (typeof value !== "string" && !Array.isArray(value)) return void 0;
	const names = [value].flat().join(",").normalize("NFKC").replaceAll(/\([^)]*\)/g, "").split(/[\s,、]+/).filter(Boolean);
	if (names.includes("*")) return void 0;
	return [...new Set(names.flatMap((name) => TOOL_NAMES.get(plain(name)) ?? (name.includes("_") ? name : plain(name))))];
}
/**
* Parses only the fields that we use. Published definitions often have a description that is not valid YAML,
* and that must not cost them their list of tools.
*/
async function readFields(frontMatter) {
	const { parse } = await import("yaml");
	const fields = parse(frontMatter.split(/^(?=[\w-]+[ \t]*:)/m).filter((entry) => FIELDS.includes(entry.split(":")[0].trim())).join("").replace(/^(tools:\s*)\*[ \t]*$/m, "$1\"*\""), { logLevel: "error" });
	return isRecord(fields) ? fields : {};
}
async function readDefinition(path) {
	const text = (await readSource(path)).replaceAll(/\r\n?/g, "\n");
	const [whole = "", frontMatter = ""] = FRONT_MATTER.exec(text) ?? [];
	const fields = await readFields(frontMatter);
	const word = (value) => typeof value === "string" && plain(value) !== "inherit" ? value.trim() : void 0;
	return {
		name: word(fields.name),
		role: text.slice(whole.length).trim(),
		model: word(fields.model),
		effort: word(fields.effort),
		isolation: word(fields.isolation),
		tools: toolsOf(fields.tools),
		deniedTools: toolsOf(fields.disallowedTools)
	};
}
async function find(wanted, places) {
	const paths = (await Promise.all(foldersFor("agents", places).map((folder) => filesIn(folder, ".md", true)))).flat();
	const named = paths.find((path) => plain(basename(path, extname(path))) === wanted);
	if (named) return readDefinition(named).catch((error) => {
		throw new Error(`The agent definition ${named} cannot be used: ${messageOf(error).split("\n")[0]}`);
	});
	for (const path of paths) {
		const definition = await readDefinition(path).catch(() => void 0);
		if (definition?.name !== void 0 && plain(definition.name) === wanted) return definition;
	}
	return BUILT_IN.get(wanted);
}
/** Each type is read once, so that all the agents of one workflow get the same definition. */
function definitionsIn(places) {
	const known = /* @__PURE__ */ new Map();
	return (agentType) => {
		const wanted = plain(agentType);
		const definition = known.get(wanted) ?? find(wanted, places);
		known.set(wanted, definition);
		return definition;
	};
}
// src/host/workflow/plan.ts
/** Turns one call of `agent()` into what `launch` needs: the member's spec, its task and its tools. */
const MAX_LABEL_CHARS = 80;
const MAX_DEFAULT_LABEL_CHARS = 48;
/** An agent whose definition lists none of these has no way to change anything. */
const WRITING_TOOLS = [
	"write",
	"edit",
	"bash",
	"pwsh",
	"str_replace_editor"
];
function accessOf({ options }, definition) {
	const isolation = options.isolation ?? definition.isolation;
	if (isolation !== void 0 && plain(isolation) !== "worktree") throw new Error(`The option isolation of agent() can only be "worktree", not "${isolation}".`);
	const asked = ACCESS_LEVELS.find((access) => access === plain(options.access ?? ""));
	if (options.access !== void 0 && asked === void 0) throw new Error(`The option access of agent() is one of ${ACCESS_LEVELS.join(", ")}, not "${options.access}".`);
	if (isolation && asked === "shared") throw new Error("An agent cannot have both isolation and access \"shared\".");
	if (definition.onlyReads) return asked === "shell" ? asked : "read";
	const cannotWrite = definition.tools?.every((tool) => !WRITING_TOOLS.includes(tool) && !tool.startsWith("mcp_"));
	return asked ?? (isolation ? "copy" : cannotWrite ? "read" : void 0);
}
var Planner = class {
	#setting;
	#definitions;
	#routes = /* @__PURE__ */ new Map();
	constructor(setting) {
		this.#setting = setting;
		this.#definitions = definitionsIn(setting.places);
	}
	/** Throws for an option that is wrong. One that is only not available falls back to the default. */
	async plan(call) {
		const { caller, mode, childModel } = this.#setting;
		const { label, phase, ...options } = call.options;
		const definition = await this.#definition(options.agentType);
		const route = await this.#route({
			provider: options.provider,
			model: options.model ?? definition.model,
			effort: options.effort ?? definition.effort
		});
		const name = oneLine(label ?? "", MAX_LABEL_CHARS) || oneLine(call.prompt.trim().split("\n", 1)[0], MAX_DEFAULT_LABEL_CHARS);
		const model = route.model ?? (route.provider === void 0 ? childModel : void 0);
		const parts = [
			call.prompt,
			definition.role && `Your role:\n${definition.role}`,
			options.schema && structuredInstruction(options.schema, findTool(caller, "run_code") !== void 0)
		];
		const access = accessOf(call, definition);
		return {
			call,
			definition,
			spec: {
				...route,
				name: name || "agent",
				resultTo: "caller",
				mode,
				model,
				access
			},
			phase: phase && oneLine(phase, MAX_LABEL_CHARS),
			task: parts.filter(Boolean).join("\n\n").toWellFormed(),
			key: keyOf([
				call.prompt,
				options,
				definition,
				this.#setting.circumstances(access)
			])
		};
	}
	async #definition(agentType) {
		const definition = agentType === void 0 ? {} : await this.#definitions(agentType);
		if (definition === void 0) this.#setting.onFallback("agentType", agentType ?? "");
		return definition ?? {};
	}
	async #route(wanted) {
		const { caller, childModel } = this.#setting;
		const key = JSON.stringify(wanted);
		if (!this.#routes.has(key)) this.#routes.set(key, offeredRoute(caller, wanted, childModel));
		const route = await this.#routes.get(key);
		for (const option of [
			"provider",
			"model",
			"effort"
		]) {
			const value = wanted[option];
			if (value !== void 0 && route[option] === void 0 && value !== "inherit") this.#setting.onFallback(option, value);
		}
		return route;
	}
};
// src/host/workflow/resume.ts
/** For one running workflow: hands out earlier results that still hold, and keeps its own for a later workflow. */
/** While agents write, walks of the workspace are spaced by this many times their own length. */
const REST_FACTOR = 2;
/** How long the end of an incomplete workflow, and so a Stop, waits for the last walk. */
const LAST_WALK_MS = 5e3;
function difference(then, now) {
	if ("unknown" in then) return {
		code: "unknown",
		detail: then.unknown
	};
	if ("unknown" in now) return {
		code: "unknown",
		detail: now.unknown
	};
	if (then.hash === now.hash) return void 0;
	return {
		code: "changed",
		...now.newest.changedAt > then.newest.changedAt && { path: now.newest.path }
	};
}
/** The work of an agent with a copy is its patch, and the person may have deleted that run's folder. */
function missingPatch({ patch }) {
	return patch === void 0 || existsSync(patch) ? void 0 : { code: "noPatch" };
}
var Resumption = class {
	#journal;
	#workspace;
	#candidates;
	#reused = /* @__PURE__ */ new Set();
	#passedOver = /* @__PURE__ */ new Set();
	#ending = new AbortController();
	#givingUp = new AbortController();
	#owesWord;
	/** Why a call that had an earlier result was run again all the same. */
	#missed;
	/** Counts the moments at which one of this workflow's agents may have written. */
	#writes = 0;
	#recordedWrites = -1;
	#recording;
	/** The fingerprint that reuse is judged by. It is dropped whenever time or an agent may have outdated it. */
	#present;
	constructor(history, journal, workspace) {
		this.#journal = journal;
		this.#workspace = workspace;
		this.#candidates = Map.groupBy(candidatesIn(history), ({ kept }) => kept.key);
		this.#owesWord = leftResults(history);
		this.#record();
	}
	/** If there are earlier results, no agent may start until the files have been seen as they were. */
	async ready() {
		if (this.#candidates.size > 0) await this.#fingerprint();
	}
	/** An earlier result of the same call. Each is handed out once, so identical calls stay distinct. */
	async take(key) {
		const unused = () => this.#candidates.get(key)?.filter(({ kept }) => !this.#reused.has(kept.id)) ?? [];
		if (unused().length === 0) return void 0;
		const now = await this.#fingerprint();
		if (this.#ending.signal.aborted) return void 0;
		let change;
		for (const { kept, fingerprint } of unused()) {
			change = difference(fingerprint, now) ?? missingPatch(kept.result);
			if (change) {
				this.#passedOver.add(kept.id);
				continue;
			}
			this.#reused.add(kept.id);
			this.#journal.add({
				type: "result",
				kept: {
					...kept,
					writes: 0
				}
			});
			return {
				...kept.result,
				reused: true
			};
		}
		this.#missed = change ?? this.#missed;
	}
	/** An agent may have changed the workspace. Returns the count to pass to `keep` with its result. */
	noteWrite() {
		this.#writes += 1;
		this.#present = void 0;
		this.#record();
		return this.#writes;
	}
	/** An agent has ended. Only a finished result is kept. */
	keep(key, result, writes) {
		this.#present = void 0;
		if (result.outcome !== "done") return;
		this.#journal.add({
			type: "result",
			kept: {
				id: randomUUID(),
				key,
				writes,
				result
			}
		});
	}
	/** Call it once every agent has ended. */
	async end(isComplete) {
		this.#ending.abort();
		if (isComplete) {
			this.#recordedWrites = 1e400;
			this.#journal.add({
				type: "completed",
				settled: [...this.#reused, ...this.#passedOver]
			});
		} else {
			if (this.#writes > 0) this.noteWrite();
			const timer = setTimeout(() => this.#givingUp.abort(), LAST_WALK_MS);
			await this.#recording;
			clearTimeout(timer);
		}
		this.#givingUp.abort();
		this.#journal.close();
		const reused = this.#reused.size;
		const notReused = this.#missed ?? (reused === 0 && this.#owesWord && { code: "different" });
		return {
			reused,
			...notReused && { notReused }
		};
	}
	#fingerprint() {
		return this.#present ??= takeFingerprint(this.#workspace, this.#givingUp.signal);
	}
	/**
	* Records the files at the start and after each write, so that a kill leaves a recent record. If no agent
	* writes, the first record stands, and an edit that the person makes during the run counts as a change.
	*/
	#record() {
		const catchUp = async () => {
			let restUntil = 0;
			do {
				const rest = restUntil - Date.now();
				if (rest > 0) await setTimeout$1(rest, void 0, { signal: this.#ending.signal }).catch(() => {});
				const [writes, startedAt] = [this.#writes, Date.now()];
				const fingerprint = await this.#fingerprint();
				if (this.#recordedWrites > writes) break;
				this.#recordedWrites = writes;
				this.#journal.add({
					type: "files",
					fingerprint,
					writes
				});
				restUntil = Date.now() + REST_FACTOR * (Date.now() - startedAt);
			} while (this.#recordedWrites < this.#writes);
			this.#recording = void 0;
		};
		this.#recording ??= catchUp();
	}
};
// src/host/workflow/sandbox/spare.ts
/** A thread that nobody has taken by then is ended, to give its memory back. */
const KEEP_MS = 3e5;
function startScriptThread(workerData) {
	return startThread("sandbox/script-worker", {
		env: {},
		resourceLimits: {
			maxOldGenerationSizeMb: 512,
			stackSizeMb: 32
		},
		workerData
	});
}
var SpareThread = class {
	#spare;
	prepare() {
		if (this.#spare) return void this.#spare.expiry.refresh();
		const worker = startScriptThread({ isSpare: true });
		worker.on("error", () => this.#spare?.worker === worker && this.drop()).unref();
		this.#spare = {
			worker,
			expiry: setTimeout(() => this.drop(), KEEP_MS).unref()
		};
	}
	/** The spare thread if there is one, and else a new one. */
	take() {
		const worker = this.#remove() ?? startScriptThread({ isSpare: false });
		worker.ref();
		return worker;
	}
	drop() {
		this.#remove()?.terminate();
	}
	#remove() {
		const spare = this.#spare;
		clearTimeout(spare?.expiry);
		this.#spare = void 0;
		return spare?.worker;
	}
};
// src/host/workflow/sandbox/index.ts
/** Runs a workflow script in a worker thread, and answers its requests through the functions that it is handed. */
/** Never rejects. The caller ends any agents that are still at work when it settles. */
async function runScript(program, host, signal, threads = new SpareThread()) {
	if (signal.aborted) return { type: "stopped" };
	const worker = threads.take();
	const post = (message) => worker.postMessage(message);
	const ending = Promise.withResolvers();
	let hasEnded = false;
	const end = (outcome) => {
		hasEnded = true;
		ending.resolve(outcome);
	};
	const fail = (error) => {
		const isFull = isRecord(error) && error.code === "ERR_WORKER_OUT_OF_MEMORY";
		end({
			type: "failed",
			error: isFull ? SCRIPT_ERRORS.memory : `The script's thread failed: ${messageOf(error)}`
		});
	};
	const checks = /* @__PURE__ */ new Map();
	let lastCheck = 0;
	async function check(schema, value) {
		if (hasEnded) return "the workflow has ended";
		const id = ++lastCheck;
		post({
			type: "check",
			id,
			schema,
			value
		});
		return new Promise((resolve) => checks.set(id, resolve));
	}
	let counted = 0;
	async function fulfil(request) {
		if (request.type === "load") return host.load(request.reference);
		const { prompt, options } = request;
		counted += 1;
		return host.runAgent({
			prompt,
			options,
			check: (value) => check(options.schema ?? {}, value)
		});
	}
	function handle(message) {
		if (hasEnded) return;
		if ("text" in message) return host.onProgress(message);
		if (!("id" in message)) return end(message);
		fulfil(message).then((value) => ({ value })).catch((error) => ({ error: messageOf(error) })).then((answer) => hasEnded || post({
			type: "reply",
			id: message.id,
			...answer,
			budget: host.budget(),
			counted
		})).catch(fail);
	}
	worker.on("message", (message) => {
		if (message.type === "script") message.messages.forEach(handle);
		else {
			checks.get(message.id)?.(message.problem);
			checks.delete(message.id);
		}
	});
	worker.on("error", fail);
	const stop = () => end({ type: "stopped" });
	signal.addEventListener("abort", stop);
	try {
		post({
			type: "start",
			program,
			budget: host.budget()
		});
		return await ending.promise;
	} finally {
		signal.removeEventListener("abort", stop);
		for (const settle of checks.values()) settle("the workflow has ended");
		worker.terminate();
	}
}
// src/host/workflow/silence.ts
/** Silence is looked for this many times within the limit, and at least once a second. */
const LOOKS = 10;
/** When the member's silence becomes too long. One that waits in line, or for agents of its own, is not silent. */
function silentAt(member) {
	const { task, run, resident } = member;
	if (!resident || task?.phase !== "running" || task.held) return 1e400;
	return Math.max(member.heardAt, excusedUntil([member])) + run.config.maxWaitMs;
}
/** Returns the function that ends the watch. */
function watchForSilence({ config }, members) {
	const look = () => {
		endMembers(members().filter((member) => silentAt(member) <= Date.now()), {
			state: "cut",
			cause: { code: "maxWaitMs" }
		});
	};
	const timer = setInterval(look, Math.min(1e3, config.maxWaitMs / LOOKS));
	return () => clearInterval(timer);
}
// src/host/workflow/runner.ts
/** Runs one call of the `workflow` tool, from its script to its ending. */
const MAX_NAME_CHARS = 80;
const MAX_LINE_CHARS = 300;
const MAX_FALLBACKS = 10;
const MAX_NAMES_OFFERED = 20;
function noteOn(notReused) {
	if (notReused.code === "changed") return (say) => say.filesChanged(notReused.path && oneLine(notReused.path, MAX_LINE_CHARS));
	if (notReused.code === "noPatch") return (say) => say.patchMissing;
	return (say) => notReused.code === "unknown" ? say.filesUnknown(notReused.detail) : say.differentCalls;
}
/** A script that cannot be read is still the run's last workflow, and a failed one. */
function recordUnreadable({ tree }, call, error) {
	new RunWorkflow(tree.openRun(), {
		...call,
		name: oneLine(call.name, MAX_NAME_CHARS)
	}).end({
		state: "failed",
		error: oneLine(error, MAX_LINE_CHARS)
	});
}
const programOf = ({ script, args, level, isRequested }) => ({
	level,
	isRequested,
	name: oneLine(script.meta.name, MAX_NAME_CHARS),
	body: script.body,
	args
});
var Runner = class {
	name;
	caller;
	workflow;
	card;
	agents;
	#call;
	#journal;
	#resumption;
	#phases = /* @__PURE__ */ new Set();
	#fallbacks = /* @__PURE__ */ new Map();
	#dropped = {
		count: 0,
		first: ""
	};
	#access;
	constructor(call) {
		const { caller, invocation, mode, places } = call;
		const { script, args } = invocation;
		const { tree } = caller;
		const run = tree.openRun();
		this.#call = call;
		this.caller = caller;
		this.name = programOf(invocation).name;
		this.workflow = new RunWorkflow(run, {
			name: this.name,
			script: script.source,
			args
		});
		this.card = call.openCard(this.name);
		this.#journal = call.journals.open({
			number: run.row.number,
			folder: run.folder.path
		}, this.workflow.number, (error) => {
			if (run.row.folderError === void 0) run.update({ folderError: messageOf(error) });
		});
		this.#journal.add({
			type: "script",
			...!script.resumes && caller === tree.root && { invocation }
		});
		const { current } = foldersOf(caller.agent);
		const workspace = workspaceOf(places, run.config.runsDir, current);
		this.#resumption = new Resumption(call.history, this.#journal, workspace);
		const planner = new Planner({
			caller: caller.agent,
			mode,
			places,
			circumstances: (access) => [current, isHeldBack(tree, mode, access)],
			childModel: run.config.childModel || void 0,
			onFallback: (option, given) => {
				const value = oneLine(given, MAX_NAME_CHARS);
				if (this.#fallbacks.size < MAX_FALLBACKS) this.#fallbacks.set(option + value, (say) => say.fallback(option, value));
			}
		});
		this.agents = new WorkflowAgents({
			caller,
			workflow: this.workflow,
			planner,
			resumption: this.#resumption,
			card: this.card,
			probeAccess: () => this.#offeredAccess()
		});
	}
	async run() {
		const { agents, workflow, caller } = this;
		yieldSlot(caller);
		const outcome = await this.#runScript().catch((error) => ({
			type: "failed",
			error: messageOf(error)
		}));
		await agents.close();
		const isComplete = outcome.type === "returned" && agents.ended.every(({ result }) => result.outcome === "done");
		const { reused, notReused } = await this.#resumption.end(isComplete);
		const notes = [...notReused ? [noteOn(notReused)] : [], ...this.#notes()];
		const say = WORKFLOW_NOTES[caller.tree.host.language()];
		workflow.update({
			...reused > 0 && { reused },
			...notes.length > 0 && { notes: notes.map((note) => note(say)) }
		});
		const ending = outcome.type === "returned" ? {
			state: "done",
			value: outcome.value
		} : {
			state: outcome.type,
			...outcome.type === "failed" && { error: oneLine(outcome.error, MAX_LINE_CHARS) }
		};
		this.card.end(ending.state);
		return {
			outcome,
			file: workflow.end(ending),
			isComplete,
			reused,
			notes
		};
	}
	async #runScript() {
		const { invocation } = this.#call;
		const { tree } = this.caller;
		const stop = new AbortController();
		const stopWithRun = () => {
			if (tree.phase !== "open") stop.abort();
		};
		tree.listeners.add(stopWithRun);
		const stopWatching = watchForSilence(this.workflow.run, () => this.agents.atWork);
		try {
			return await runScript(await this.#withAccess(programOf(invocation)), {
				runAgent: (call) => this.agents.run(call),
				load: async (reference) => this.#withAccess(await this.#load(reference)),
				budget: () => this.#budget(),
				onProgress: (progress) => this.#progress(progress)
			}, AbortSignal.any([this.#call.signal, stop.signal]), this.#call.threads);
		} finally {
			stopWatching();
			tree.listeners.delete(stopWithRun);
		}
	}
	/** Finding out takes a run of Git and of DSH's sandbox, so it is done only for a workflow that needs to know. */
	#offeredAccess() {
		return this.#access ??= offeredAccess(this.caller, this.#call.mode);
	}
	async #withAccess(program) {
		return program.body.includes("access") ? {
			...program,
			access: await this.#offeredAccess()
		} : program;
	}
	async #load(reference) {
		const { places, history } = this.#call;
		if ("resume" in reference) {
			const invocation = lastIncomplete(history);
			this.#journal.add({
				type: "script",
				invocation
			});
			if (!invocation) throw new Error("This session has no incomplete workflow to resume.");
			return programOf(invocation);
		}
		if ("scriptPath" in reference) {
			const path = resolve(places.project, reference.scriptPath);
			const script = await readScriptFile(path).catch((error) => {
				throw new Error(`The workflow ${path} cannot be run: ${messageOf(error)}`);
			});
			return programOf({ script });
		}
		const entry = await findWorkflow(reference.name, places);
		if (entry === void 0) {
			const names = (await listWorkflows(places)).filter(({ shadowed }) => !shadowed).map(({ name }) => name);
			throw new Error(`There is no workflow named "${reference.name}". There are: ${listOf(names, MAX_NAMES_OFFERED)}.`);
		}
		if ("script" in entry) return programOf(entry);
		const { line, cause } = entry.problem;
		throw new Error(`The workflow ${entry.path} cannot be run: ${line ? `line ${line}: ` : ""}${cause}`);
	}
	#budget() {
		const { config, allowance, row, members } = this.workflow.run;
		const { maxRunTokens, maxRunCost, maxWorkflowAgents } = config;
		return {
			tokens: {
				total: maxRunTokens || null,
				spent: members.values().reduce((sum, { state }) => sum + charged(state.details.tokens), 0)
			},
			cost: {
				total: maxRunCost.amount || null,
				spent: row.cost?.counted ?? 0,
				currency: maxRunCost.currency
			},
			agents: {
				total: maxWorkflowAgents || null,
				spent: allowance.workflowAgentsStarted + this.agents.unplanned
			},
			isSpent: allowance.spent !== void 0
		};
	}
	#progress({ type, text }) {
		const line = oneLine(text, type === "phase" ? MAX_NAME_CHARS : MAX_LINE_CHARS);
		if (type === "log") this.workflow.update({ log: line });
		else if (type === "dropped") {
			this.#dropped.count += 1;
			this.#dropped.first ||= line;
		} else if (!this.#phases.has(line) && this.#phases.size < SCRIPT_LIMITS.phases) this.workflow.update({ phases: [...this.#phases.add(line)] });
	}
	#notes() {
		const { config, tree } = this.workflow.run;
		const pool = tree.host.harness.children.poolSize();
		const { count, first } = this.#dropped;
		const notes = [...this.#fallbacks.values()];
		if (pool < Math.min(config.maxConcurrentWorkflowAgents, this.agents.mostAtOnce)) notes.push((say) => say.poolLimited(pool));
		if (count > 0) notes.push((say) => say.dropped(count, first));
		return notes;
	}
};
// src/host/workflow/index.ts
/** Answers the `workflow` tool while a mode is on, and tells the commands which scripts a session has run. */
/** Our answer skips DSH's check of the arguments, so they are checked here. */
async function readInvocation(caller, exec) {
	const [source, args] = [argumentOf(exec, "script"), argumentOf(exec, "args")];
	if (typeof source !== "string" || source.trim() === "") throw new Error("the argument `script` must be the script's text");
	const meta = readMeta(argumentOf(exec, "meta"), {
		name: "workflow",
		description: ""
	});
	try {
		return {
			script: await readScript(source, meta),
			args
		};
	} catch (error) {
		recordUnreadable(caller, {
			name: meta.name,
			script: source,
			args
		}, messageOf(error));
		throw error;
	}
}
var Workflows = class {
	#host;
	#trees;
	#armingOf;
	#journals = /* @__PURE__ */ new WeakMap();
	#threads = new SpareThread();
	#running = /* @__PURE__ */ new Set();
	#answers = /* @__PURE__ */ new WeakMap();
	constructor(host, trees, armingOf) {
		this.#host = host;
		this.#trees = trees;
		this.#armingOf = armingOf;
		host.harness.onUnload(() => this.#threads.drop());
	}
	/** An agent's turn begins. Under a level a workflow is likely to follow. */
	async prepare(agent) {
		const arming = isTopLevel(agent) ? this.#armingOf(agent) : void 0;
		if (!arming || "refusal" in arming || arming.mode !== "level") return;
		this.#threads.prepare();
		await Promise.all([import("acorn"), this.#journalsOf(agent).history()]);
	}
	places({ session }) {
		return {
			project: session.header.cwd ?? process.cwd(),
			home: this.#host.harness.settings.home()
		};
	}
	/** The last script that the root ran, with its arguments, other than one that only resumed another. */
	async lastScript(root) {
		return lastInvocation(await this.#journalsOf(root).history());
	}
	/** What `workflow({ resume: true })` would run, and the number of the run that left it incomplete. */
	async resumable(root) {
		const last = lastIncomplete(await this.#journalsOf(root).history());
		return last && {
			name: last.script.meta.name,
			run: last.run
		};
	}
	refusal(exec) {
		const arming = this.#armingFor(exec);
		if (arming === void 0 || "refusal" in arming) return arming?.refusal;
		const caller = this.#trees.find(exec.agent?.id);
		return this.#host.whyOff("runs", exec.agent) ?? (caller && (refuseIfSpent(caller.tree, "workflow") ?? this.#refuseIfNoRoom(caller)));
	}
	/** Answers a workflow call that is ours. Any other call goes to `next`, and is watched for writes. */
	async execute(exec, next) {
		const arming = this.#armingFor(exec);
		if (arming && exec.agent) {
			if ("refusal" in arming) return toolError(arming.refusal);
			return this.#answer(exec, exec.agent, arming).catch((error) => toolError(`The workflow cannot be run: ${messageOf(error)}`));
		}
		const member = this.#trees.findMember(exec.agent?.id);
		if (!member || !mayWrite(exec.name) || (member.spec.access ?? "shared") !== "shared") return next();
		const noteWrite = () => this.#running.forEach(({ agents }) => agents.noteWrite(member));
		noteWrite();
		return next().finally(noteWrite);
	}
	turnStopping(self) {
		if (self instanceof Member) for (const { agents } of this.#running) agents.turnStopping(self);
	}
	/** Puts our own text in the place of DSH's rendering, which cuts a long value in the middle. */
	withAnswer(exec, decision) {
		const answer = this.#answers.get(exec);
		if (!answer || !exec.agent) return decision;
		if (decision.kind === "accept" && !("value" in decision) && exec.parent === void 0) return {
			...decision,
			content: [textBlock(answer.whole)]
		};
		const text = [answer.error, answer.receipt].filter(Boolean).join("\n");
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
	async #answer(exec, agent, { mode, level, isRequested }) {
		const caller = this.#trees.find(agent.id) ?? this.#trees.open(agent).root;
		const invocation = {
			...await readInvocation(caller, exec),
			level,
			isRequested
		};
		const { root, journal } = caller.tree;
		const journals = this.#journalsOf(root.agent);
		const history = await journals.history();
		exec.signal.throwIfAborted();
		const runner = new Runner({
			caller,
			invocation,
			mode,
			journals,
			history,
			places: this.places(agent),
			signal: exec.signal,
			threads: this.#threads,
			openCard: (name) => openCard(exec, name, (error) => this.#host.harness.warn("a workflow's card could not be updated", error))
		});
		this.#running.add(runner);
		const ending = await runner.run().finally(() => this.#running.delete(runner));
		const isDeferred = caller === root && (ending.outcome.type === "stopped" || exec.signal.aborted);
		if (isDeferred) root.owe("roster");
		else if (caller === root) journal.add({
			type: "handed",
			root: root.id
		});
		const answer = answerFor(runner, ending, agent, !isDeferred);
		this.#answers.set(exec, answer);
		if (ending.outcome.type !== "returned") return toolError(answer.error ?? "");
		return workflowResult(exec, {
			runId: runner.card.runId,
			agentsStarted: runner.agents.started,
			result: ending.outcome.value
		});
	}
	#armingFor({ agent, name }) {
		if (agent === void 0 || name !== this.#host.config().workflowToolName || !findTool(agent, name)) return void 0;
		if (isTopLevel(agent)) return this.#host.harness.lacks("runs", agent) ? void 0 : this.#armingOf(agent);
		const member = this.#trees.findMember(agent.id);
		return member && {
			mode: member.spec.mode,
			level: null
		};
	}
	/** A member keeps its place in DSH's pool while its workflow runs. If all did, no agent could start again. */
	#refuseIfNoRoom(caller) {
		if (!(caller instanceof Member)) return void 0;
		const waiting = [...caller.tree.busy].filter(({ resident, task }) => resident && task?.phase === "waiting");
		const callers = [...this.#running].map((runner) => runner.caller).filter((other) => other instanceof Member && other.tree === caller.tree);
		return (/* @__PURE__ */ new Set([
			caller,
			...waiting,
			...callers
		])).size < this.#host.harness.children.poolSize() ? void 0 : "DSH has no room for the agents of one more workflow. Do the work yourself.";
	}
	#journalsOf(root) {
		const journals = this.#journals.get(root) ?? new Journals(dirname(folderOfRun(this.#host.config().runsDir, root.id, 1)));
		this.#journals.set(root, journals);
		return journals;
	}
};
// src/host/plugin.ts
/** The parts of a loaded plugin, which the hooks and the commands are handed. */
function createPlugin(host) {
	const trees = new TreeRegistry(host);
	const levelOf = trackLevel(host.harness);
	const ultra = new UltraMode(host, trees);
	const workflows = new Workflows(host, trees, (root) => {
		const state = levelOf(root);
		const { level } = state.view;
		const isRequested = state.thisTurn === "requested";
		if (ultra.isOn(root)) return {
			mode: "ultra",
			level: null,
			isRequested
		};
		const runner = workflowRunnerOf(state);
		if (runner === "refused") return { refusal: LEVEL_WITHDRAWN };
		return runner === "ours" ? {
			mode: "level",
			level: level === "off" ? null : level,
			isRequested
		} : void 0;
	});
	const modeOf = (agent) => {
		if (!isTopLevel(agent)) return void 0;
		if (ultra.isOn(agent)) return "ultra";
		return workflowRunnerOf(levelOf(agent)) === "dsh" || host.harness.lacks("runs", agent) ? void 0 : "level";
	};
	return {
		host,
		trees,
		levelOf,
		ultra,
		workflows,
		requests: new RequestGate(({ tree }) => modeOf(tree.root.agent) !== void 0),
		stock: new StockAgents(trees, modeOf),
		modeOf
	};
}
// src/host/store/answer-fold.ts
const OUR_COMMANDS = /* @__PURE__ */ new Set([
	LEVEL_COMMAND,
	ULTRA_COMMAND,
	RUN_COMMAND
]);
/** A command that succeeded has used its words, so its line is only a heading. */
const MAX_HEADING_CHARS = 200;
const NONE = {
	asked: null,
	answer: null
};
function apply$1(state, event) {
	switch (event.type) {
		case "command/run": {
			const { commandId: id, name, args = "" } = event.data;
			if (!OUR_COMMANDS.has(name)) return state;
			if (args.endsWith("	")) return NONE;
			return {
				asked: {
					id,
					line: `/${name} ${args.trim()}`.trimEnd(),
					at: event.time
				},
				answer: null
			};
		}
		case "command/done": {
			const { asked } = state;
			if (asked?.id !== event.data.commandId) return state;
			const refused = event.data.kind === "error";
			const line = refused ? asked.line : oneLine(asked.line, MAX_HEADING_CHARS);
			return {
				asked: null,
				answer: {
					...asked,
					line,
					refused,
					text: event.data.text ?? ""
				}
			};
		}
		case "agent/inbox/spliced": return event.data.inserted.some(({ source }) => source.kind === "user") && state.answer ? NONE : state;
		default: return state;
	}
}
const answerProjection = {
	key: ANSWER_KEY,
	stateVersion: 1,
	init: () => NONE,
	apply: apply$1,
	view: ({ answer }) => answer
};
// src/host/index.ts
/** The entry that DSH loads. It only joins the parts. */
const name = "ultracode";
/** No service is declared as required: a plugin that waits for one keeps DSH from starting. */
function apply(ctx, row) {
	const host = createHost(createHarness(ctx, () => host.config().spawnProvider), row);
	const plugin = createPlugin(host);
	subscribe(plugin);
	addLevelCommand(plugin);
	if (host.config().slashCommand) addUltraCommand(plugin);
	addRunCommand(plugin);
	host.harness.project(answerProjection);
	logWhatIsOff(host);
	removeLeftCopies(host);
}
export { ROW_SCHEMA as Config, apply, name };
