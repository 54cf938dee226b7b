// Generated from src/ by `npm run build`. Do not edit.
window.__ModuleLoader__.load({
	id: "dsh-ultracode",
	factory(require) {
		try {
			const exports = {};
			Object.defineProperty(exports, Symbol.toStringTag, { value: "Module" });
			let react = require("react");
			let react_jsx_runtime = require("react/jsx-runtime");
			let react_dom = require("react-dom");
			// src/host/protocol/advice.ts
			/** What a person can do about an incomplete run, in both languages. Receipts and the page say the same. */
			const ADVICE = {
				key: {
					en: "Check the API key in DSH's settings first.",
					zh: "请先在 DSH 的设置中检查 API 密钥。"
				},
				balance: {
					en: "Top up your balance with the provider first.",
					zh: "请先为模型服务的账户充值。"
				},
				wait: {
					en: "The trouble is at the provider. Wait a while first.",
					zh: "问题出在模型服务一方，请稍等片刻。"
				},
				childModel: {
					en: "Choose another model for agents in Ultracode's settings first.",
					zh: "请先在 Ultracode 的设置中为 Agent 另选一个模型。"
				},
				allowance: {
					en: "Resume gets a new allowance. Ultracode's settings can raise it.",
					zh: "继续时会获得新的额度，也可在 Ultracode 的设置中调高。"
				},
				tooSmall: {
					en: "This limit left no room for an agent's first request. Raise it in Ultracode's settings first.",
					zh: "这项上限不够 Agent 发出第一个请求，请先在 Ultracode 的设置中调高。"
				},
				limit: {
					en: "Ultracode's settings can raise this limit.",
					zh: "可在 Ultracode 的设置中调高这项上限。"
				},
				silence: {
					en: "If the work is just slow, allow a longer silence in Ultracode's settings.",
					zh: "如果只是任务较慢，可在 Ultracode 的设置中延长静默时间。"
				},
				smaller: {
					en: "If it happens again, ask for the work in smaller parts.",
					zh: "如果再次出现，请把任务拆得更小。"
				},
				blocked: {
					en: "Check your hooks and your other plugins first.",
					zh: "请先检查你的钩子和其他插件。"
				},
				heldBack: {
					en: "The limit was not spent in full: what is left would not have covered the next requests and the final answers.",
					zh: "额度并未全部用完：剩余部分不足以支付接下来的请求和最后的回答。"
				},
				correctScript: {
					en: "Unchanged, the script would end the same way. Correct it and run it again; finished results are reused.",
					zh: "脚本不作修改，结果仍会相同。请修正后重新运行，已完成的结果会被复用。"
				},
				fixAgain: {
					en: "To try again, send /ultracode-run fix with the problem's id and a hint, or with --depth ultra.",
					zh: "如需重试，请发送 /ultracode-run fix，并附上问题的 id 和提示，或加上 --depth ultra。"
				},
				askAgain: {
					en: "Ask for the rest in a new message, which gets a new allowance.",
					zh: "请发送新消息要求完成其余部分，新消息会获得新的额度。"
				}
			};
			// src/host/protocol/answer.ts
			/** The answer to the last command of ours, which the page shows above the composer. */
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
				noPatch: {
					en: "its changes could not be turned into a patch",
					zh: "未能把它的改动生成补丁"
				},
				invalidResult: {
					en: "five results in a row did not match the schema",
					zh: "连续五次给出的结果都不符合 schema"
				},
				maxWaitMs: {
					en: "silent for too long (raise maxWaitMs)",
					zh: "长时间没有动静（可调高 maxWaitMs）"
				},
				stallMs: {
					en: "silent for too long (raise stallMs in the script)",
					zh: "长时间没有动静（可调高脚本中的 stallMs）"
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
				maxTurns: {
					en: "the step limit of its definition was reached (raise maxTurns there)",
					zh: "已达到其定义文件中的步数上限（可调高其中的 maxTurns）"
				},
				maxWorkflowAgents: {
					en: "the run's limit on workflow agents was reached (raise maxWorkflowAgents)",
					zh: "已达到本次运行的工作流 Agent 上限（可调高 maxWorkflowAgents）"
				},
				maxBarrierSteps: {
					en: "silent for too long (raise maxWaitMs or maxBarrierSteps)",
					zh: "长时间没有动静（可调高 maxWaitMs 或 maxBarrierSteps）"
				},
				unread: {
					en: "some files were not read",
					zh: "有些文件尚未读取"
				},
				unchecked: {
					en: "some claims got no verdict",
					zh: "有些问题尚未得出结论"
				},
				codeMoved: {
					en: "the code changed during the review",
					zh: "审查期间代码发生了变化"
				},
				notFixed: {
					en: "some problems were not fixed",
					zh: "有些问题未能修复"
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
			/** A code that a later version has stored is shown as it is. `labelOf` may give a setting another name than its key. */
			function describeCause({ code, detail }, language, labelOf) {
				const named = (text) => text.replace(/\b[a-z]+[A-Z]\w+/g, (key) => labelOf?.(key) ?? key);
				const words = Object.hasOwn(CAUSES, code) ? named(CAUSES[code][language]) : code;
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
			const SIGNS$1 = {
				USD: "$",
				CNY: "¥"
			};
			/** `1,200,000`. The first call of `toLocaleString` would load 8 MB of locale data into DSH's process. */
			const formatCount$1 = (value) => String(value).replaceAll(/\B(?=(\d{3})+$)/g, ",");
			/** Two decimals, or two significant digits where that shows more: `$5`, `$0.42`, `¥2.90`, `$0.0031`. */
			function formatMoney({ amount, currency }) {
				const decimals = Number.isInteger(amount) ? 0 : Math.min(8, Math.max(2, 1 - Math.floor(Math.log10(amount))));
				return SIGNS$1[currency] + amount.toFixed(decimals).replace(/(?<=\.\d\d+?)0+$/, "");
			}
			// src/host/protocol/review.ts
			/** The value that the built-in review returns, as docs/reference/review.md describes it. A field that does not apply is left out. */
			/** The most severe first. */
			const SEVERITIES = [
				"critical",
				"high",
				"medium",
				"low"
			];
			// src/host/protocol/findings.ts
			/** A review's findings, as the page shows them. */
			/** `open` is what is confirmed or unchecked, and not low. The page folds the others away. */
			const FINDING_GROUPS = [
				"open",
				"low",
				"older",
				"dismissed",
				"fixed",
				"refuted",
				"gaps"
			];
			function groupOf({ verdict, severity }) {
				if (verdict !== "confirmed" && verdict !== "unchecked") return verdict;
				return severity === "low" ? "low" : "open";
			}
			/** By group, then the most severe first, and then the confirmed ones. */
			function sortFindings(findings) {
				return findings.toSorted((a, b) => FINDING_GROUPS.indexOf(groupOf(a)) - FINDING_GROUPS.indexOf(groupOf(b)) || SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) || Number(a.verdict === "unchecked") - Number(b.verdict === "unchecked"));
			}
			/** Counts all findings, and gives some of one group. `dismissedIds` have been dismissed since the review. */
			function sliceFindings(all, { group, from, count }, dismissedIds = []) {
				const rows = all.rows.map((row) => dismissedIds.includes(row.id) ? {
					...row,
					verdict: "dismissed"
				} : row);
				const inGroup = (name) => rows.filter((row) => groupOf(row) === name);
				const inList = (name) => rows.filter(({ verdict }) => verdict === name).length;
				return {
					counts: {
						...Object.fromEntries(FINDING_GROUPS.map((name) => [name, inGroup(name).length])),
						gaps: all.gaps.length,
						confirmed: inList("confirmed"),
						unchecked: inList("unchecked")
					},
					rows: sortFindings(inGroup(group)).slice(from, from + count),
					gaps: group === "gaps" ? all.gaps.slice(from, from + count) : []
				};
			}
			// src/host/protocol/fix.ts
			const FIX_LISTS = [
				"fixed",
				"unproven",
				"failed"
			];
			// src/host/protocol/json.ts
			/** Narrows values that arrive as JSON. */
			function isRecord(value) {
				return typeof value === "object" && value !== null && !Array.isArray(value);
			}
			// src/host/protocol/level.ts
			/** The levels of `/ultracode`, and the view of them that the page gets. */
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
			/** A member's name as a person reads it: `auth/tokens` for `/root/auth/tokens`. */
			function shortName(name) {
				return name.startsWith(`/root/`) ? name.slice(6) : name;
			}
			// src/host/protocol/patches.ts
			/** What a person reads for each state of a patch, in receipts and on the page alike. */
			const PATCH_LABELS = {
				present: {
					en: "in the checkout",
					zh: "已在工作区中"
				},
				pending: {
					en: "not in the checkout",
					zh: "尚未应用"
				},
				conflict: {
					en: "in conflict with the checkout",
					zh: "与工作区冲突"
				},
				missing: {
					en: "deleted or unreadable",
					zh: "已删除或无法读取"
				}
			};
			// src/host/protocol/review-tally.ts
			const filesInScope = (scope) => scope.reviewed + scope.unchanged + scope.skipped + scope.unread;
			const SCOPE_LINES = {
				en({ base, reviewed, unchanged, skipped, unread }, total) {
					if (total === 0 && base === void 0) return "No file is in scope, so nothing was read.";
					if (total === 0) return `Nothing differs from ${base}, so nothing was read. --all reviews whole files.`;
					return [
						`Read ${reviewed + unchanged} of ${total} ${total === 1 ? "file" : "files"}${base ? ` against ${base}` : ""}`,
						skipped > 0 && `skipped ${skipped}`,
						unread > 0 && `${unread} unread`,
						unchanged > 0 && `${unchanged} unchanged since the last review`
					].filter(Boolean).join("; ");
				},
				zh({ base, reviewed, unchanged, skipped, unread }, total) {
					if (total === 0 && base === void 0) return "范围内没有文件，未读取任何内容。";
					if (total === 0) return `与 ${base} 相比没有改动，未读取任何内容。可用 --all 审查完整文件。`;
					return [
						`${base ? `对比 ${base}，` : ""}已读 ${total} 个文件中的 ${reviewed + unchanged} 个`,
						skipped > 0 && `跳过 ${skipped} 个`,
						unread > 0 && `${unread} 个未读`,
						unchanged > 0 && `${unchanged} 个自上次审查后未变`
					].filter(Boolean).join("；");
				}
			};
			/** For example `Read 96 of 100 files against origin/main; skipped 4`. */
			function describeScope(scope, language) {
				return SCOPE_LINES[language](scope, filesInScope(scope));
			}
			/** The scope line, and after it any edit to the review's own rules. */
			function scopeLines({ scope, ruleEdits = [] }, language) {
				const edits = {
					en: `The change edits what steers the review: ${ruleEdits.join(", ")}`,
					zh: `本次改动修改了影响审查的文件：${ruleEdits.join("，")}`
				};
				return [...scope ? [describeScope(scope, language)] : [], ...ruleEdits.length > 0 ? [edits[language]] : []];
			}
			/** Whether a lack of findings means that nothing is wrong. */
			function isClean({ scope, counts }) {
				return (!scope || scope.unread === 0 && scope.reviewed + scope.unchanged > 0) && Object.values(counts).every((count) => count === 0);
			}
			// src/host/protocol/run.ts
			/** The states of a member, with what a person reads for each, in receipts and on the page alike. */
			const STATE_LABELS = {
				queued: {
					en: "queued",
					zh: "排队中"
				},
				running: {
					en: "running",
					zh: "运行中"
				},
				waiting: {
					en: "waiting",
					zh: "等待中"
				},
				done: {
					en: "done",
					zh: "已完成"
				},
				failed: {
					en: "failed",
					zh: "失败"
				},
				stopped: {
					en: "stopped",
					zh: "已停止"
				},
				cut: {
					en: "cut",
					zh: "被截断"
				},
				interrupted: {
					en: "interrupted",
					zh: "已中断"
				}
			};
			function isAtWork(state) {
				return state === "queued" || state === "running" || state === "waiting";
			}
			/** The report for people, in the run folder. */
			const REPORT_FILE = "report.md";
			// src/host/protocol/setting-values.ts
			/** The kinds of value that a setting can hold, and how each is read from what people really type or save. */
			const MAX_NAME_CHARS = 200;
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
			function count(min, max) {
				const [from, to] = [min, max].map(formatCount$1);
				return {
					read: wholeNumber(min, max, COUNT_UNITS),
					allows: {
						en: `a whole number from ${from} to ${to}`,
						zh: `${from} 到 ${to} 之间的整数`
					}
				};
			}
			function milliseconds(min, max) {
				const { en, zh } = count(min, max).allows;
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
			const NAME = textUpTo(MAX_NAME_CHARS);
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
			const MONEY = {
				read: (value) => readMoney(value, "USD"),
				allows: {
					en: "an amount such as $5 or ¥35, or 0 for no limit",
					zh: "$5 或 ¥35 这样的金额，0 表示不限"
				}
			};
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
			const PRICES = {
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
			};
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
				maxRunCost: setting(MONEY, void 0),
				maxRunTokens: setting(count(0, 1e12), 5e6),
				maxAgentSteps: setting(count(0, 1e5), 100),
				maxWorkflowAgents: setting(count(0, 1e5), 100),
				maxConcurrentWorkflowAgents: setting(count(1, 1e3), 16),
				maxConcurrentSubagents: setting(count(1, 1e3), 3),
				maxTotalSubagents: setting(count(1, 1e4), 12),
				maxDepth: setting(count(1, 16), 3),
				maxWaitMs: setting(milliseconds(10, 864e5), 3e5),
				maxBarrierSteps: setting(count(1, 1e3), 8),
				barrierDrainMs: setting(milliseconds(1, 6e5), 1e4),
				eventHistory: setting(count(1, 1e5), 512),
				prices: setting(PRICES, {}),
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
			/** A key without its letter case, its separators or a plural ending. */
			function plainKey(key) {
				return key.normalize("NFKC").toLowerCase().replace(/[^a-z]|s$/g, "");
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
			// src/client/cell.ts
			function cell(value) {
				const listeners = /* @__PURE__ */ new Set();
				return {
					get: () => value,
					set(next) {
						value = next;
						for (const listener of listeners) listener();
					},
					subscribe(listener) {
						listeners.add(listener);
						return () => listeners.delete(listener);
					}
				};
			}
			function useCell({ subscribe, get }) {
				return (0, react.useSyncExternalStore)(subscribe, get, get);
			}
			/** Fills the cell until the returned function is called. */
			function lend(target, value) {
				target.set(value);
				return () => target.set(void 0);
			}
			// src/client/attempt.ts
			/** What `read` returns, or nothing if it throws, as a hook that DSH lacks or a storage that the browser refuses does. */
			function attempt(read) {
				try {
					return read();
				} catch {
					return;
				}
			}
			// src/client/answers/hidden.ts
			/**
			* The answers that get no card: those that the person has closed, and those to a button, which shows its own outcome.
			* The log does not say who sent a command, so the browser remembers their ids, also across a reload.
			*/
			/** A session shows one answer, but the replies to several presses can arrive in any order. */
			const KEPT = 10;
			const keyOf = (sessionId) => `${PLUGIN}.hidden-answers.${sessionId}`;
			const storedIn = (sessionId) => attempt(() => localStorage.getItem(keyOf(sessionId)))?.split(" ") ?? [];
			var HiddenAnswers = class {
				/** Rises whenever `has` may give another result. */
				revision = cell(0);
				/** A browser may refuse its storage. An answer then stays hidden until the next reload. */
				#ids = /* @__PURE__ */ new Set();
				#presses = /* @__PURE__ */ new Set();
				has(sessionId, id) {
					return [...this.#presses].some((press) => press.sessionId === sessionId) || this.#ids.has(id) || storedIn(sessionId).includes(id);
				}
				add(sessionId, id) {
					this.#ids.add(id);
					const ids = [id, ...storedIn(sessionId)].slice(0, KEPT);
					attempt(() => localStorage.setItem(keyOf(sessionId), ids.join(" ")));
					this.#changed();
				}
				/**
				* An answer can be published before the reply that gives its id. So this hides every answer of the session,
				* until the returned function is called.
				*/
				holdBack(sessionId) {
					const press = { sessionId };
					this.#presses.add(press);
					this.#changed();
					return () => {
						this.#presses.delete(press);
						this.#changed();
					};
				}
				/** Follows what the browser's other tabs hide, until the returned function is called. */
				followOtherTabs() {
					const onStorage = ({ key }) => key?.startsWith(keyOf("")) && this.#changed();
					window.addEventListener("storage", onStorage);
					return () => window.removeEventListener("storage", onStorage);
				}
				#changed() {
					this.revision.set(this.revision.get() + 1);
				}
			};
			// src/client/page.ts
			/** What the views share while the plugin is loaded in a page. `apply` makes one, and every view gets it as a context. */
			var Page = class {
				/** Each of these is empty while DSH's page lacks the service behind it. */
				commands = cell(void 0);
				callHost = cell(void 0);
				sessions = cell(void 0);
				openTranscript = cell(void 0);
				/** Whether the page has lost DSH. What it shows then is the last that it heard. */
				disconnected = cell(false);
				hiddenAnswers = new HiddenAnswers();
				/** Counts the times that the host may have restarted, or changed what a session offers. */
				hostChanges = cell(0);
				/** The panels that are laid out, each with its session. */
				docked = cell(/* @__PURE__ */ new Map());
				/** By session. What the person chose lasts until another run starts. */
				places = /* @__PURE__ */ new Map();
				/** The member whose transcript was opened by keyboard, until the focus is back on what opened it. */
				visited = cell(void 0);
				/** The blank session that the New Session screen showed last. */
				lastBlank = cell(void 0);
			};
			const PageContext = (0, react.createContext)(void 0);
			function usePage() {
				const page = (0, react.useContext)(PageContext);
				if (page === void 0) throw new Error("A view was rendered without `mount`.");
				return page;
			}
			// src/client/ask.ts
			/** Asks the host for what no projection holds. */
			const UNANSWERED = { hasFailed: false };
			/** Asks when `params` or `revision` change, and when the host may have restarted. Without `params` it asks nothing. */
			function useAnswer(method, params, revision) {
				const page = usePage();
				const callHost = useCell(page.callHost);
				const commands = useCell(page.commands);
				const changes = useCell(page.hostChanges);
				const question = params && JSON.stringify(params);
				const [known, setKnown] = (0, react.useState)(UNANSWERED);
				const lastCall = (0, react.useRef)();
				(0, react.useEffect)(() => {
					if (callHost === void 0 || question === void 0) return void 0;
					const sent = JSON.parse(question);
					let isWanted = true;
					const ask = async () => {
						const value = await callHost(method, sent);
						if (value !== null || sent.sessionId === void 0) return value ?? void 0;
						await commands?.list(sent.sessionId);
						return await callHost(method, sent) ?? void 0;
					};
					const askAfter = async (earlier) => {
						await earlier;
						const value = isWanted ? await ask().catch(() => void 0) : void 0;
						if (!isWanted) return;
						setKnown((last) => value === void 0 && last.question === question && !last.hasFailed ? last : {
							question,
							value,
							hasFailed: value === void 0
						});
					};
					lastCall.current = askAfter(lastCall.current);
					return () => void (isWanted = false);
				}, [
					callHost,
					commands,
					method,
					question,
					revision,
					changes
				]);
				if (question !== void 0 && callHost === void 0) return { hasFailed: true };
				return known.question === question ? known : UNANSWERED;
			}
			// src/client/published.ts
			/** The read path: what the host's projections say about the slot's session. */
			function usePublishedLevel(props) {
				const value = attempt(() => props.useProjection(LEVEL_KEY));
				return isRecord(value) ? LEVELS.find((level) => level === value.level) ?? "off" : void 0;
			}
			/** Host and browser ship together, so the outline is enough to tell the view from something else. */
			function isRunView(value) {
				return isRecord(value) && Array.isArray(value.members) && (value.run === null || isRecord(value.run));
			}
			function usePublishedRun(props) {
				const value = attempt(() => props.useProjection(RUN_KEY));
				return isRunView(value) ? value : void 0;
			}
			/** In a member's view, the `unread` of its row. The row is in its root's projection, which DSH's list of sessions has. */
			function usePublishedUnread({ sessionId, useSessions }) {
				return attempt(() => useSessions(({ byId }) => {
					return Object.values(byId).map(({ projectionValues }) => projectionValues?.[RUN_KEY]).filter(isRunView).flatMap(({ members, leftOver }) => [...members, ...leftOver]).find(({ id }) => id === sessionId)?.unread;
				}));
			}
			/** True in a child's view and in a removed session, where no command can run. */
			function useUnattended(props) {
				return attempt(() => props.useSession(({ subagent, removed }) => Boolean(subagent || removed))) ?? false;
			}
			function isAnswer(value) {
				return isRecord(value) && typeof value.line === "string" && typeof value.text === "string";
			}
			function usePublishedAnswer(props) {
				const value = attempt(() => props.useProjection(ANSWER_KEY));
				return isAnswer(value) ? value : void 0;
			}
			/** A blank session is what the New Session screen shows. DSH calls every session blank until it has loaded. */
			function useStage(props) {
				return attempt(() => props.useSession(({ blank, openState }) => openState !== "open" ? "loading" : blank ? "blank" : "begun")) ?? "loading";
			}
			function connectProjections(ctx, page) {
				ctx.inject(["sessions"], (ctx) => ctx.effect(() => lend(page.sessions, ctx.sessions)));
			}
			/** DSH pushes a projection only when it changes, so a page that was open before the plugin was enabled has to ask. */
			function useCatchUp(props, missing) {
				const { sessionId } = props;
				const sessions = useCell(usePage().sessions);
				const due = useStage(props) !== "loading" && missing;
				(0, react.useEffect)(() => {
					if (due && sessionId !== void 0) sessions?.refreshProjections?.(sessionId);
				}, [
					due,
					sessionId,
					sessions
				]);
			}
			// src/client/run/model.ts
			/** Which run the panel shows, and how it counts its agents. */
			/** A run that the main agent's wait for its provider has opened, and in which nothing was started or refused. */
			function isEmpty({ members, leftOver }, { workflows = [], limits = [] }) {
				return [
					members,
					leftOver,
					workflows,
					limits
				].every(({ length }) => length === 0);
			}
			/** The run to show in this session, if any. A fork inherits its parent's records, but not its run. */
			function shownRun(view, sessionId) {
				if (view?.run == null || view.root !== sessionId) return void 0;
				const { run } = view;
				if (isEmpty(view, run)) return run.pausedUntil !== void 0 && run.endedAt === void 0 ? run : void 0;
				return run.endedAt !== void 0 && run.dismissed ? void 0 : run;
			}
			/** A new run is recorded a moment before it has anything to show. The last receipt stays for that moment. */
			function isBetweenRuns(last, next) {
				if (last?.run?.endedAt === void 0 || next?.run == null) return false;
				return next.run.endedAt === void 0 && shownRun(next, next.root ?? void 0) === void 0;
			}
			function endedEarly(state) {
				return !isAtWork(state) && state !== "done";
			}
			const FILTERS = {
				all: () => true,
				atWork: isAtWork,
				unfinished: endedEarly
			};
			/** The counts that are not zero. An agent that waits for its own children counts as running. */
			function countsOf({ counts }) {
				const merged = {
					...counts,
					running: counts.running + counts.waiting
				};
				return [
					"running",
					"queued",
					"done",
					"failed",
					"cut",
					"stopped",
					"interrupted"
				].filter((state) => merged[state] > 0).map((state) => [state, merged[state]]);
			}
			/** Counted from the totals, because a live run lists only some of its members. */
			function countOf(totals, filter) {
				return countsOf(totals).reduce((sum, [state, count]) => sum + (FILTERS[filter](state) ? count : 0), 0);
			}
			/** An agent that never started has no session to open, or one with nothing in it. */
			function hasTranscript({ absent, startedAt }) {
				return !absent && startedAt !== void 0;
			}
			// src/client/ui/composer.ts
			const FIELD = "textarea, [contenteditable=\"true\"][role=\"textbox\"]";
			const isComposer = (target) => target instanceof Element && target.matches(FIELD);
			const fieldNear = (from) => from?.closest(`:has(${FIELD})`)?.querySelector(FIELD);
			/** Hands the focus to the composer nearest to a control that is about to vanish. */
			function focusComposer(from) {
				if (matchMedia("(pointer: coarse)").matches) return;
				fieldNear(from)?.focus();
			}
			/** Focuses the composer with the caret after its text. DSH 0.2.1 leaves it before a draft that was set for the person. */
			function typeOn(from) {
				const field = fieldNear(from);
				field?.focus();
				if (field instanceof HTMLTextAreaElement) field.setSelectionRange(field.value.length, field.value.length);
				else if (field) {
					getSelection()?.selectAllChildren(field);
					getSelection()?.collapseToEnd();
				}
			}
			function useDraft(props) {
				const text = attempt(() => props.useInput(({ draft }) => draft)) ?? "";
				const phase = attempt(() => props.useInput((input) => input.phase));
				return {
					text,
					sending: phase === "adjudicating" || phase === "submitting",
					set: (next) => props.inputActions.setDraft(next)
				};
			}
			// src/client/ui/icons.tsx
			const RING = /* @__PURE__ */ (0, react_jsx_runtime.jsx)("circle", {
				cx: "7",
				cy: "7",
				r: "6.2"
			});
			const ringed = (d) => /* @__PURE__ */ (0, react_jsx_runtime.jsxs)(react_jsx_runtime.Fragment, { children: [RING, /* @__PURE__ */ (0, react_jsx_runtime.jsx)("path", { d })] });
			const GLYPHS = {
				chevron: /* @__PURE__ */ (0, react_jsx_runtime.jsx)("path", { d: "M3.5 5.5 7 9l3.5-3.5" }),
				close: /* @__PURE__ */ (0, react_jsx_runtime.jsx)("path", { d: "m3.5 3.5 7 7m0-7-7 7" }),
				check: /* @__PURE__ */ (0, react_jsx_runtime.jsx)("path", { d: "m2.5 7.5 3 3 6-7" }),
				stop: /* @__PURE__ */ (0, react_jsx_runtime.jsx)("rect", {
					x: "3",
					y: "3",
					width: "8",
					height: "8",
					rx: "2",
					fill: "currentColor",
					stroke: "none"
				}),
				message: /* @__PURE__ */ (0, react_jsx_runtime.jsx)("path", { d: "M3.5 2h7a2 2 0 0 1 2 2v4a2 2 0 0 1-2 2H7l-3 2.3V10h-.5a2 2 0 0 1-2-2V4a2 2 0 0 1 2-2Z" }),
				copy: /* @__PURE__ */ (0, react_jsx_runtime.jsxs)(react_jsx_runtime.Fragment, { children: [/* @__PURE__ */ (0, react_jsx_runtime.jsx)("rect", {
					x: "1.5",
					y: "4.5",
					width: "8",
					height: "8",
					rx: "2"
				}), /* @__PURE__ */ (0, react_jsx_runtime.jsx)("path", { d: "M4.5 2.2a2 2 0 0 1 1.5-.7h3.5a3 3 0 0 1 3 3V8a2 2 0 0 1-.7 1.5" })] }),
				file: /* @__PURE__ */ (0, react_jsx_runtime.jsx)("path", { d: "M8 1.5H4.5a2 2 0 0 0-2 2v7a2 2 0 0 0 2 2h5a2 2 0 0 0 2-2V5L8 1.5ZM5 7h4M5 9.5h4" }),
				queued: /* @__PURE__ */ (0, react_jsx_runtime.jsx)("circle", {
					cx: "7",
					cy: "7",
					r: "6.2",
					strokeDasharray: "1.7 3.17"
				}),
				running: /* @__PURE__ */ (0, react_jsx_runtime.jsxs)(react_jsx_runtime.Fragment, { children: [/* @__PURE__ */ (0, react_jsx_runtime.jsx)("g", {
					opacity: "0.2",
					children: RING
				}), /* @__PURE__ */ (0, react_jsx_runtime.jsx)("path", { d: "M7 .8A6.2 6.2 0 0 1 13.2 7" })] }),
				waiting: ringed("M7 3.8V7l2.1 1.4"),
				done: ringed("m4.4 7.2 1.8 1.8 3.4-3.8"),
				failed: ringed("m5 5 4 4m0-4L5 9"),
				stopped: ringed("M5.3 5.3h3.4v3.4H5.3Z"),
				cut: ringed("M4.4 7h5.2"),
				interrupted: ringed("M5.6 4.8v4.4m2.8-4.4v4.4")
			};
			function Svg({ name, size, children }) {
				return /* @__PURE__ */ (0, react_jsx_runtime.jsx)("svg", {
					className: "uc-icon",
					"data-icon": name,
					width: size,
					height: size,
					viewBox: "0 0 14 14",
					"aria-hidden": true,
					children
				});
			}
			function Icon({ name, size = 14 }) {
				return /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Svg, {
					name,
					size,
					children: GLYPHS[name]
				});
			}
			/** One agent fanning out to three. Filled branches tell the level where there is no room for its name. */
			function FanIcon({ lit = 0 }) {
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)(Svg, {
					name: "fan",
					size: 14,
					children: [
						/* @__PURE__ */ (0, react_jsx_runtime.jsx)("circle", {
							cx: "2.4",
							cy: "7",
							r: "1.6",
							fill: lit > 0 ? "currentColor" : "none"
						}),
						/* @__PURE__ */ (0, react_jsx_runtime.jsx)("path", { d: "M4 7h6m0-4.8H9A2 2 0 0 0 7 4.2v5.6a2 2 0 0 0 2 2h1" }),
						[
							11.8,
							7,
							2.2
						].map((y, index) => /* @__PURE__ */ (0, react_jsx_runtime.jsx)("circle", {
							cx: "11.6",
							cy: y,
							r: "1.5",
							fill: index < lit ? "currentColor" : "none"
						}, y))
					]
				});
			}
			// src/client/answers/AnswerCard.tsx
			/** DSH empties the composer even when a command is refused. This puts the line back, once, in the tab that sent it. */
			function useGiveBack(answer, draft) {
				const typedHere = (0, react.useRef)(false);
				const handled = (0, react.useRef)(answer?.id);
				(0, react.useEffect)(() => {
					if (draft.text !== "") typedHere.current = true;
					if (answer === void 0 || answer.id === handled.current || draft.sending) return;
					handled.current = answer.id;
					if (answer.refused && typedHere.current && draft.text === "") draft.set(answer.line);
					typedHere.current = false;
				}, [answer, draft]);
			}
			/**
			* The answer to the last typed command, above the composer. DSH shows none on the New Session screen,
			* cuts it to one line elsewhere, and from 0.2.1 folds it away with its turn.
			*/
			function AnswerCard(props) {
				const { sessionId = "", t } = props;
				const { hiddenAnswers } = usePage();
				useCell(hiddenAnswers.revision);
				const latest = usePublishedAnswer(props);
				const answer = latest && !hiddenAnswers.has(sessionId, latest.id) ? latest : void 0;
				const runStart = shownRun(usePublishedRun(props), sessionId)?.startedAt;
				const unattended = useUnattended(props);
				useGiveBack(answer, useDraft(props));
				const settingsChangedAt = useAnswer("settingsChangedAt", answer?.refused ? {} : void 0).value ?? 0;
				if (answer === void 0 || unattended || settingsChangedAt > answer.at) return null;
				const { id, line, text, refused, at } = answer;
				if (!refused && !text.includes("\n") && runStart !== void 0 && runStart >= at) return null;
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("section", {
					className: "uc-dock uc-answer",
					"data-refused": refused,
					"aria-label": t("answer.label"),
					children: [
						/* @__PURE__ */ (0, react_jsx_runtime.jsx)(Icon, { name: refused ? "failed" : "done" }),
						/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("div", {
							className: "uc-answer-body",
							children: [/* @__PURE__ */ (0, react_jsx_runtime.jsx)("code", {
								className: "uc-answer-line",
								children: line
							}), /* @__PURE__ */ (0, react_jsx_runtime.jsx)("p", {
								role: refused ? "alert" : "status",
								children: text
							})]
						}),
						/* @__PURE__ */ (0, react_jsx_runtime.jsx)("button", {
							type: "button",
							className: "uc-button uc-icon-button",
							"aria-label": t("answer.close"),
							onClick: ({ currentTarget }) => {
								focusComposer(currentTarget);
								hiddenAnswers.add(sessionId, id);
							},
							children: /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Icon, { name: "close" })
						})
					]
				}, id);
			}
			// src/client/ui/ChatRow.tsx
			/** A line in the chat that opens to its whole text, drawn like DSH's own. */
			function ChatRow({ icon, title, summary, body, failed, children }) {
				const [open, setOpen] = (0, react.useState)(false);
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("div", {
					className: "uc-row",
					"data-failed": failed,
					children: [
						/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("button", {
							type: "button",
							className: "uc-button uc-row-line",
							"aria-expanded": open,
							onClick: () => setOpen(!open),
							children: [
								/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", {
									className: "uc-row-lead",
									children: [icon, /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Icon, { name: "chevron" })]
								}),
								/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", {
									className: "uc-row-title",
									children: [title, " "]
								}),
								summary && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("span", {
									className: "uc-row-summary",
									children: summary.split("\n", 1)[0]
								})
							]
						}),
						open && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("p", {
							className: "uc-row-body",
							children: body
						}),
						open && children
					]
				});
			}
			// src/client/answers/CommandRow.tsx
			/** One of our commands in the chat. Unlike DSH's own row it always opens, to the line as typed and the whole answer. */
			function CommandRow({ node }) {
				const { name, args, outcome } = node;
				const failed = outcome?.kind === "error";
				const text = outcome?.text ?? "";
				return /* @__PURE__ */ (0, react_jsx_runtime.jsx)(ChatRow, {
					icon: failed ? /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Icon, { name: "failed" }) : /* @__PURE__ */ (0, react_jsx_runtime.jsx)(FanIcon, {}),
					title: name ?? "",
					summary: text,
					body: `/${name} ${args?.trim() ?? ""}\n\n${text}`,
					failed
				});
			}
			// src/client/remote.ts
			/** DSH names such a service `remote.commands`, and 0.4 is reported to name it `remote:commands`. */
			function injectRemote(ctx, group, use) {
				for (const name of [`remote.${group}`, `remote:${group}`]) ctx.inject(["remote", name], (ctx) => use(ctx, Reflect.get(ctx, name)));
			}
			// src/client/service.ts
			/** The write path: every action is a command that a person could have typed. */
			const LINES = {
				level: (level) => `/${LEVEL_COMMAND} ${level}`,
				ultraOff: `/${ULTRA_COMMAND} off`,
				stopAll: `/${RUN_COMMAND} stop`,
				stop: (memberId) => `/${RUN_COMMAND} stop ${memberId}`,
				dismiss: `/${RUN_COMMAND} dismiss`,
				resume: `/${RUN_COMMAND} resume`,
				resumeKeep: `/${RUN_COMMAND} resume keep`,
				resumeFresh: `/${RUN_COMMAND} resume fresh`,
				/** With `--reason`, a reason that begins like an id is not taken for one. */
				dismissFinding: (id, reason = "") => `/${RUN_COMMAND} dismiss ${id}${reason && ` --reason ${reason}`}`,
				review: (options = "") => `/${RUN_COMMAND} review ${options}`.trim(),
				fix: (ids = []) => `/${RUN_COMMAND} fix ${ids.join(" ")}`.trim(),
				apply: (id = "") => `/${RUN_COMMAND} apply ${id}`.trim(),
				list: `/${RUN_COMMAND} list`,
				workflow: (name, words) => `/${RUN_COMMAND} ${name} ${words}`,
				/** The opening of a draft that is a command, with the workflow or the level that it names. */
				commandPattern: new RegExp(`^\\s*/(?:${RUN_COMMAND}\\s+\\S+|${LEVEL_COMMAND}\\s+(?:${LEVELS.join("|")})|[a-z][\\w-]*)(?:\\s+|$)`, "i")
			};
			function connectCommands(ctx, { commands, hostChanges }) {
				injectRemote(ctx, "commands", (ctx, service) => ctx.effect(() => lend(commands, service)));
				ctx.inject(["remote"], (ctx) => {
					const changed = () => hostChanges.set(hostChanges.get() + 1);
					ctx.on("connection/reset", changed);
					ctx.effect(() => ctx.remote.$on("commands/change", changed));
					ctx.effect(() => ctx.remote.$on("agent-preset/selected", changed));
				});
			}
			const textOf$1 = (value) => typeof value === "string" && value.trim() !== "" ? value : void 0;
			/** Why a command did not succeed, or nothing if it did. A refusal by its handler arrives as `ok: true`. */
			function readFailure(reply, t) {
				if (!isRecord(reply)) return t("error.failed");
				if (reply.ok !== true) {
					const reason = isRecord(reply.error) ? textOf$1(reply.error.message) : void 0;
					return reason === void 0 ? t("error.failed") : t("error.because", { reason });
				}
				if (!isRecord(reply.value)) return t("error.unknownCommand");
				const { result } = reply.value;
				if (!isRecord(result)) return t("error.failed");
				return result.kind === "success" ? void 0 : textOf$1(result.text) ?? t("error.failed");
			}
			/** The id of the answer, if the command's handler ran, whatever it said. */
			function answerIdOf(reply) {
				return isRecord(reply) && isRecord(reply.value) ? textOf$1(reply.value.commandId) : void 0;
			}
			// src/client/ui/Popover.tsx
			const GAP = 8;
			/** DSH's tool row wraps when it is full, which puts other controls right above ours. */
			function wrappingRow(element) {
				if (element === null || getComputedStyle(element).flexWrap === "wrap") return element;
				return wrappingRow(element.parentElement);
			}
			/** Above the anchor's row where it fits, else below the anchor, and always inside the window. */
			function place(box, anchor) {
				const { right, bottom, width } = anchor.getBoundingClientRect();
				const { top } = (wrappingRow(anchor) ?? anchor).getBoundingClientRect();
				const within = (at, size, room) => Math.max(GAP, Math.min(at, room - size - GAP));
				const above = top - GAP - box.offsetHeight;
				box.style.left = `${within(right - box.offsetWidth, box.offsetWidth, window.innerWidth)}px`;
				box.style.top = `${within(above >= GAP ? above : bottom + GAP, box.offsetHeight, window.innerHeight)}px`;
				box.style.visibility = width === 0 ? "hidden" : "";
			}
			/** A portal, because the composer clips what overflows it. */
			function Popover({ anchor, onClose, children }) {
				const box = (0, react.useRef)(null);
				(0, react.useLayoutEffect)(() => {
					let frame = 0;
					const follow = () => {
						if (box.current && anchor.current) place(box.current, anchor.current);
						frame = requestAnimationFrame(follow);
					};
					follow();
					return () => cancelAnimationFrame(frame);
				}, [anchor]);
				(0, react.useEffect)(() => {
					const listening = new AbortController();
					const options = {
						signal: listening.signal,
						capture: true
					};
					const onPointerDown = (event) => {
						if (!event.composedPath().some((node) => node === box.current || node === anchor.current)) onClose(false);
					};
					document.addEventListener("pointerdown", onPointerDown, options);
					document.addEventListener("keydown", ({ key }) => key === "Escape" && onClose(true), options);
					return () => listening.abort();
				}, [anchor, onClose]);
				return (0, react_dom.createPortal)(/* @__PURE__ */ (0, react_jsx_runtime.jsx)("div", {
					ref: box,
					className: "uc-popover",
					children
				}), document.body);
			}
			// src/client/ui/Failure.tsx
			/** Why the last action failed, until the person closes it or tries again. */
			function ErrorLine({ command, t }) {
				if (command.error === void 0) return null;
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("div", {
					className: "uc-error",
					children: [/* @__PURE__ */ (0, react_jsx_runtime.jsx)("span", {
						role: "alert",
						children: command.error
					}), /* @__PURE__ */ (0, react_jsx_runtime.jsx)("button", {
						type: "button",
						className: "uc-button uc-icon-button",
						"aria-label": t("error.close"),
						onClick: () => command.setError(void 0),
						children: /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Icon, {
							name: "close",
							size: 12
						})
					})]
				});
			}
			/** The same, floating by a control that has no room beside it. */
			function ErrorBubble({ anchor, command, t }) {
				if (command.error === void 0) return null;
				return /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Popover, {
					anchor,
					onClose: () => command.setError(void 0),
					children: /* @__PURE__ */ (0, react_jsx_runtime.jsx)(ErrorLine, {
						command,
						t
					})
				});
			}
			// src/client/ui/press.ts
			/** Ignores the second half of a double click, which would land on whatever the first half put under the pointer. */
			function onSingleClick(act) {
				return (event) => {
					if (event.detail <= 1) act(event);
				};
			}
			// src/client/useCommand.ts
			/** `standingId` is that of the published answer. A refusal goes with it, or when a setting changes. */
			function useCommand(sessionId, t, standingId) {
				const { commands, hiddenAnswers, hostChanges } = usePage();
				const service = useCell(commands);
				const inFlight = (0, react.useRef)(/* @__PURE__ */ new Set());
				const [pending, setPending] = (0, react.useState)([]);
				const [error, setError] = (0, react.useState)();
				const refusalId = (0, react.useRef)();
				(0, react.useEffect)(() => hostChanges.subscribe(() => setError(void 0)), [hostChanges]);
				(0, react.useEffect)(() => () => {
					if (standingId !== void 0 && standingId === refusalId.current) setError(void 0);
				}, [standingId]);
				async function send(line, showAnswer) {
					if (service === void 0 || sessionId === void 0 || inFlight.current.has(line)) return;
					setPending([...inFlight.current.add(line)]);
					setError(void 0);
					const release = showAnswer ? void 0 : hiddenAnswers.holdBack(sessionId);
					try {
						const reply = await service.execute(sessionId, line, []);
						const answerId = answerIdOf(reply);
						if (answerId !== void 0 && !showAnswer) hiddenAnswers.add(sessionId, answerId);
						refusalId.current = answerId;
						const failure = readFailure(reply, t);
						if (failure !== void 0 && !(showAnswer && answerId !== void 0)) setError(failure);
					} catch (thrown) {
						setError(t("error.because", { reason: thrown instanceof Error ? thrown.message : String(thrown) }));
					}
					release?.();
					inFlight.current.delete(line);
					setPending([...inFlight.current]);
				}
				return {
					writable: service !== void 0 && sessionId !== void 0,
					pending,
					error,
					send: (line, options) => void send(line, options?.showAnswer ?? false),
					setError
				};
			}
			// src/client/chip/carry.ts
			/** On the New Session screen each workspace has its own blank session. DSH carries the draft across, and we the level. */
			function useCarriedLevel(props, level, set) {
				const { sessionId } = props;
				const { lastBlank } = usePage();
				const stage = useStage(props);
				(0, react.useEffect)(() => {
					if (stage === "begun") lastBlank.set(void 0);
					if (stage !== "blank" || sessionId === void 0 || level === void 0) return;
					const before = lastBlank.get();
					lastBlank.set({
						sessionId,
						level
					});
					if (before !== void 0 && before.sessionId !== sessionId && before.level !== level) set(before.level);
				}, [
					lastBlank,
					stage,
					sessionId,
					level,
					set
				]);
			}
			// src/client/ui/keys.ts
			function indexAfterKey(key, at, length) {
				switch (key) {
					case "ArrowDown": return (at + 1) % length;
					case "ArrowUp": return (at > 0 ? at : length) - 1;
					case "Home": return 0;
					case "End": return length - 1;
					default: return;
				}
			}
			/** `selector` finds the list's items, and `at` is the index of the one that has the focus. */
			function moveFocus(event, list, selector, at) {
				const items = list?.querySelectorAll(selector) ?? [];
				const next = indexAfterKey(event.key, at, items.length);
				if (next === void 0) return;
				event.preventDefault();
				items[next]?.focus();
			}
			// src/client/chip/LevelMenu.tsx
			function Item({ label, detail, checked, disabled = false, onPick }) {
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("button", {
					type: "button",
					className: "uc-button uc-menu-item",
					role: checked === void 0 ? "menuitem" : "menuitemradio",
					tabIndex: -1,
					"aria-checked": checked,
					"aria-disabled": disabled,
					onClick: () => disabled || onPick(),
					children: [/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", {
						className: "uc-menu-text",
						children: [/* @__PURE__ */ (0, react_jsx_runtime.jsx)("span", { children: label }), detail && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("span", {
							className: "uc-menu-detail",
							children: detail
						})]
					}), checked && /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Icon, {
						name: "check",
						size: 16
					})]
				});
			}
			function LevelMenu(props) {
				const { anchor, opener, level, hidesWorkflow, offer, onSend, onWorkflow, onClose, t } = props;
				const menu = (0, react.useRef)(null);
				const blocked = hidesWorkflow || offer.obstacle !== void 0;
				(0, react.useEffect)(() => {
					(menu.current?.querySelector("[aria-checked=\"true\"]") ?? menu.current?.querySelector("button"))?.focus();
				}, []);
				function leave(line) {
					opener.current?.focus();
					if (line === void 0) onClose();
					else onSend(line);
				}
				function onKeyDown(event) {
					if (event.key === "Tab") return leave();
					const at = [...event.currentTarget.querySelectorAll("button")].findIndex((item) => item === event.target);
					moveFocus(event, menu.current, "button", at);
				}
				return /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Popover, {
					anchor,
					onClose: (byKey) => byKey ? leave() : onClose(),
					children: /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("div", {
						ref: menu,
						className: "uc-menu",
						role: "menu",
						tabIndex: -1,
						"aria-label": t("menu.title"),
						onKeyDown,
						children: [
							/* @__PURE__ */ (0, react_jsx_runtime.jsx)("div", {
								className: "uc-menu-title",
								"aria-hidden": true,
								children: t("menu.title")
							}),
							!hidesWorkflow && offer.obstacle && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("p", {
								className: "uc-menu-obstacle",
								children: offer.obstacle
							}),
							LEVELS.map((option) => /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Item, {
								label: t(`chip.${option}`),
								detail: t(`menu.${option}`),
								checked: option === level,
								disabled: blocked && option !== "off",
								onPick: () => leave(option === level ? void 0 : LINES.level(option))
							}, option)),
							/* @__PURE__ */ (0, react_jsx_runtime.jsx)("hr", {}),
							hidesWorkflow && /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Item, {
								label: t("menu.ultraOff"),
								detail: t("menu.ultraOff.detail"),
								onPick: () => leave(LINES.ultraOff)
							}),
							!blocked && offer.workflows.length > 0 && /* @__PURE__ */ (0, react_jsx_runtime.jsxs)(react_jsx_runtime.Fragment, { children: [
								/* @__PURE__ */ (0, react_jsx_runtime.jsx)("div", {
									className: "uc-menu-title",
									"aria-hidden": true,
									children: t("menu.workflows")
								}),
								offer.workflows.map((name) => /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Item, {
									label: name,
									onPick: () => onWorkflow(name)
								}, name)),
								/* @__PURE__ */ (0, react_jsx_runtime.jsx)("hr", {})
							] }),
							/* @__PURE__ */ (0, react_jsx_runtime.jsx)(Item, {
								label: t("menu.list"),
								onPick: () => leave(LINES.list)
							})
						]
					})
				});
			}
			// src/client/chip/offer.ts
			/** Asks the host what the session offers: its workflows, and whether a level can be set. */
			/** What every session has. It stands until the host answers, and for good on a host that cannot. */
			const BUILT_IN = { workflows: ["review", "fix"] };
			/** Asks once, again whenever the offer may have changed, and when `refresh` is called. */
			function useOffer(sessionId, hidesWorkflow) {
				const [refreshes, refresh] = (0, react.useReducer)((count) => count + 1, 0);
				const { value = BUILT_IN } = useAnswer("offer", sessionId === void 0 ? void 0 : { sessionId }, `${hidesWorkflow}/${refreshes}`);
				return {
					...value,
					refresh
				};
			}
			// src/client/chip/view.ts
			/** What the chip says, and what a press on it does. */
			function standingOf({ level, hidesWorkflow, obstacle }) {
				const armed = level !== void 0 && level !== "off";
				if (hidesWorkflow) return {
					state: armed ? "suspended" : level ?? "connecting",
					next: void 0
				};
				if (obstacle !== void 0) return {
					state: "unavailable",
					next: armed ? "off" : void 0
				};
				return {
					state: level ?? "connecting",
					next: nextLevel(level ?? "off")
				};
			}
			function chipView(input, t) {
				const { level = "off", hidesWorkflow, obstacle, busy, writable } = input;
				const { state, next } = standingOf(input);
				const label = t(`chip.${state}`);
				const standing = state === "suspended" ? t("chip.standing.suspended", { level: t(`chip.${level}`) }) : t("chip.standing", { level: label });
				let action = next === void 0 ? t("chip.press.menu") : t("chip.press", { level: t(`chip.${next}`) });
				if (busy) action = t("chip.busy");
				if (!writable) action = t("chip.readOnly");
				const why = hidesWorkflow ? t("chip.blocked") : obstacle;
				return {
					state,
					label,
					description: t("chip.description", {
						standing,
						action: why === void 0 ? action : t("sentences", {
							first: why,
							second: action
						})
					}),
					next,
					pressable: writable && !busy
				};
			}
			// src/client/chip/Chip.tsx
			const LIT_BRANCHES = {
				connecting: 0,
				off: 0,
				suspended: 0,
				unavailable: 0,
				high: 2,
				ultra: 3
			};
			/** The chip in the composer's tool row, and the button beside it that opens the menu of levels and workflows. */
			function Chip(props) {
				return useUnattended(props) ? null : /* @__PURE__ */ (0, react_jsx_runtime.jsx)(AttendedChip, { ...props });
			}
			function AttendedChip(props) {
				const { sessionId, t } = props;
				const level = usePublishedLevel(props);
				const { ultra = false, hidesWorkflow = false, run } = usePublishedRun(props) ?? {};
				const offer = useOffer(sessionId, hidesWorkflow);
				const command = useCommand(sessionId, t);
				const draft = useDraft(props);
				const [open, setOpen] = (0, react.useState)(false);
				const anchor = (0, react.useRef)(null);
				const menuButton = (0, react.useRef)(null);
				useCarriedLevel(props, level, (carried) => command.send(LINES.level(carried)));
				useCatchUp(props, level === void 0);
				const busy = command.pending.length > 0;
				const { obstacle } = offer;
				const view = chipView({
					level,
					hidesWorkflow,
					obstacle,
					busy,
					writable: command.writable
				}, t);
				const armed = level !== void 0 && level !== "off";
				function send(line) {
					setOpen(false);
					const midRun = run != null && run.endedAt === void 0;
					if (view.pressable) command.send(line, { showAnswer: line === LINES.list || midRun });
				}
				/** A workflow takes words as its input, so it is begun in the composer and not run at once. */
				function beginWorkflow(name) {
					setOpen(false);
					draft.set(LINES.workflow(name, draft.text.replace(LINES.commandPattern, "")));
					requestAnimationFrame(() => typeOn(anchor.current));
				}
				function showMenu(show) {
					command.setError(void 0);
					if (show) offer.refresh();
					setOpen(show && command.writable);
				}
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", {
					ref: anchor,
					className: "uc-chip",
					"data-state": view.state,
					"data-armed": armed,
					"data-ultra": ultra,
					children: [
						/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("button", {
							type: "button",
							className: "uc-button uc-chip-press",
							title: view.description,
							"aria-label": view.description,
							"aria-disabled": !view.pressable,
							"aria-busy": busy,
							onMouseDown: (event) => event.preventDefault(),
							onClick: onSingleClick(() => view.next ? send(LINES.level(view.next)) : showMenu(!open)),
							children: [
								/* @__PURE__ */ (0, react_jsx_runtime.jsx)(FanIcon, { lit: LIT_BRANCHES[view.state] }),
								/* @__PURE__ */ (0, react_jsx_runtime.jsx)("span", {
									className: "uc-chip-name",
									children: "Ultracode"
								}),
								/* @__PURE__ */ (0, react_jsx_runtime.jsx)("span", {
									className: "uc-chip-level",
									children: view.label
								})
							]
						}),
						/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("button", {
							ref: menuButton,
							type: "button",
							className: "uc-button uc-chip-more",
							"aria-label": t("menu.open", { level: view.label }),
							"aria-haspopup": "menu",
							"aria-expanded": open,
							"aria-disabled": !command.writable,
							onClick: onSingleClick(() => showMenu(!open)),
							onKeyDown: (event) => {
								if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
								event.preventDefault();
								showMenu(true);
							},
							children: [/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", {
								className: "uc-chip-compact",
								children: [/* @__PURE__ */ (0, react_jsx_runtime.jsx)(FanIcon, { lit: LIT_BRANCHES[view.state] }), armed && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("span", {
									className: "uc-chip-level",
									children: view.label
								})]
							}), /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Icon, { name: "chevron" })]
						}),
						open && /* @__PURE__ */ (0, react_jsx_runtime.jsx)(LevelMenu, {
							anchor,
							opener: menuButton,
							level,
							hidesWorkflow,
							offer,
							onSend: send,
							onWorkflow: beginWorkflow,
							onClose: () => setOpen(false),
							t
						}),
						/* @__PURE__ */ (0, react_jsx_runtime.jsx)(ErrorBubble, {
							anchor,
							command,
							t
						})
					]
				});
			}
			// src/client/chip/UltraPill.tsx
			/** Shows that `/ultra` is on, beside DSH's pill for plan mode. As with that one, a press turns it off. */
			function UltraPill(props) {
				const { t } = props;
				const on = usePublishedRun(props)?.ultra;
				const unattended = useUnattended(props);
				const command = useCommand(props.sessionId, t);
				const anchor = (0, react.useRef)(null);
				if (!on || unattended) return null;
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)(react_jsx_runtime.Fragment, { children: [/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("button", {
					ref: anchor,
					type: "button",
					className: "uc-button uc-pill",
					title: t("ultra.description"),
					"aria-label": t("ultra.description"),
					"aria-disabled": !command.writable || command.pending.length > 0,
					onClick: () => {
						command.send(LINES.ultraOff);
						focusComposer(anchor.current);
					},
					children: [t("ultra.label"), /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Icon, {
						name: "close",
						size: 12
					})]
				}), /* @__PURE__ */ (0, react_jsx_runtime.jsx)(ErrorBubble, {
					anchor,
					command,
					t
				})] });
			}
			// src/client/host.ts
			/** Calls the methods that our host half serves, over DSH's own connection. */
			function hostCaller({ rpc, hostDescription }) {
				if (rpc === void 0) return void 0;
				return async (method, params) => {
					const reply = await (hostDescription ? rpc.call(`/${PLUGIN}`, method, params) : rpc.call("/api", `${PLUGIN}/${method}`, params));
					if (!reply.ok) throw new Error(`The host refused ${method}.`);
					return reply.value;
				};
			}
			// src/client/connection.ts
			/** Gives the page its way to call the host, and follows whether it has lost DSH. */
			function watchConnection(ctx, { callHost, disconnected }) {
				ctx.inject(["connection"], (ctx) => {
					ctx.effect(() => lend(callHost, hostCaller(ctx.connection)));
					const link = ctx.connection.generation ?? ctx.connection.hostDescription;
					if (link === void 0) return;
					ctx.effect(() => link.subscribe(() => disconnected.set(link.getSnapshot() === void 0)));
				});
			}
			// src/client/language.ts
			function tellLanguage(ctx, { callHost, hostChanges }) {
				const active = () => ctx.locale.getSnapshot().active;
				let told;
				const tell = (inUse) => {
					told = active();
					const language = told.startsWith("zh") ? "zh" : "en";
					callHost.get()?.("language", {
						language,
						inUse
					}).catch(() => {});
				};
				const onUse = () => tell(true);
				onUse();
				ctx.effect(() => callHost.subscribe(onUse));
				ctx.effect(() => ctx.locale.subscribe(() => active() !== told && onUse()));
				ctx.effect(() => {
					window.addEventListener("focus", onUse);
					return () => window.removeEventListener("focus", onUse);
				});
				ctx.effect(() => hostChanges.subscribe(() => tell(false)));
			}
			// src/client/patches/locales.ts
			/** The words for patches and for a fix's receipt. */
			const patchesZh = {
				"patch.state": "补丁{state}",
				"patch.conflicts": "{state}：{files}",
				"patch.overlap": "与 {names} 的补丁在 {files} 中重叠",
				"patch.apply": "应用",
				"patch.apply.label": "应用 {name} 的补丁",
				"patch.applyAll": "全部应用",
				"patch.pending.one": "1 个补丁尚未应用。",
				"patch.pending.many": "{count} 个补丁尚未应用。",
				"patch.present": "补丁已在工作区中。",
				"diff.toggle": "改动",
				"diff.toggle.label": "{name} 的改动",
				"diff.loading": "正在读取…",
				"diff.failed": "无法读取。运行的文件夹可能已被删除，或者无法连接 DSH。",
				"diff.added": "新文件",
				"diff.deleted": "已删除",
				"diff.binary": "二进制文件，不显示内容。",
				"diff.cut": "内容过长，未全部显示。",
				"diff.moreFiles": "另有 {count} 个文件未显示。",
				"diff.whole": "完整的补丁位于 {path}",
				"fix.title": "修复",
				"fix.count.fixed": "已修复 {count}",
				"fix.count.unproven": "未经证实 {count}",
				"fix.count.failed": "失败 {count}",
				"fix.fixed": "已修复",
				"fix.unproven": "未经证实",
				"fix.failed": "失败",
				"fix.more": "再显示 {count} 条",
				"fix.whole": "已证实的修复及其回归测试的改动",
				"fix.whole.pending": "补丁尚未应用到工作区。",
				"fix.whole.present": "补丁已在工作区中，没有暂存或提交。",
				"fix.again": "重新修复",
				"fix.review": "再次审查",
				"fix.proofs": "已修复问题的复现在修复前失败，现在通过。",
				"fix.proof.passes": "复现在修复前失败，现在通过",
				"fix.proof": "复现",
				"fix.rejected": "最后一个补丁未能通过",
				"fix.tests.passed": "打上补丁后，项目的测试通过：",
				"fix.tests.judged": "用于检验补丁的测试：",
				"fix.tests.failedAlready": "项目的测试原本就失败，因此未用于检验：",
				"fix.tests.timedOut": "项目的测试在没有补丁时就已超时，因此未用于检验：",
				"fix.tests.none": "没有测试命令，因此未运行项目的测试。可用 --test 指定。",
				"fix.tests.ignored": "以下命令在没有补丁时就无法通过，因此未用于检验：",
				"fix.tests.changed": "已有的测试被改动，请留意："
			};
			const patchesEn = {
				"patch.state": "Patch {state}",
				"patch.conflicts": "{state}: {files}",
				"patch.overlap": "Overlaps with the patch of {names} in {files}",
				"patch.apply": "Apply",
				"patch.apply.label": "Apply the patch of {name}",
				"patch.applyAll": "Apply all",
				"patch.pending.one": "1 patch is not in the checkout.",
				"patch.pending.many": "{count} patches are not in the checkout.",
				"patch.present": "The patches are in the checkout.",
				"diff.toggle": "Diff",
				"diff.toggle.label": "Diff of {name}",
				"diff.loading": "Loading…",
				"diff.failed": "This could not be read. The run's folder may be gone, or DSH cannot be reached.",
				"diff.added": "new file",
				"diff.deleted": "deleted",
				"diff.binary": "A binary file, which is not shown.",
				"diff.cut": "This is too long to show in full.",
				"diff.moreFiles": "Files that are not shown: {count}.",
				"diff.whole": "The whole patch is at {path}",
				"fix.title": "Fix",
				"fix.count.fixed": "{count} fixed",
				"fix.count.unproven": "{count} unproven",
				"fix.count.failed": "{count} failed",
				"fix.fixed": "Fixed",
				"fix.unproven": "Unproven",
				"fix.failed": "Failed",
				"fix.more": "Show {count} more",
				"fix.whole": "Diff of the proven fixes, with their regression tests",
				"fix.whole.pending": "The patch is not in the checkout yet.",
				"fix.whole.present": "The patch is in the checkout. Nothing is staged or committed.",
				"fix.again": "Fix again",
				"fix.review": "Review again",
				"fix.proofs": "Each fixed problem has a proof that failed before, and passes now.",
				"fix.proof.passes": "The proof failed before, and passes now",
				"fix.proof": "Proof",
				"fix.rejected": "The last patch did not pass",
				"fix.tests.passed": "The project's tests pass with the patch: ",
				"fix.tests.judged": "The tests that judged each patch: ",
				"fix.tests.failedAlready": "The project's tests failed already, and so judged nothing: ",
				"fix.tests.timedOut": "The project's tests timed out with no patch, and so judged nothing: ",
				"fix.tests.none": "There was no test command, so the project's tests were not run. Name one with --test.",
				"fix.tests.ignored": "These do not pass with no patch, and so judged nothing: ",
				"fix.tests.changed": "Existing tests are changed, so look at them: "
			};
			// src/client/review/locales.ts
			/** The words of a review's receipt. */
			const reviewZh = {
				"review.parts": "已读 {total} 个部分中的 {read} 个",
				"review.parts.against": "对比 {base}，已读 {total} 个部分中的 {read} 个",
				"review.parts.one": "已读 1 个部分中的 {read} 个",
				"review.parts.one.against": "对比 {base}，已读 1 个部分中的 {read} 个",
				"review.files": "没有读的文件",
				"review.skipped": "已跳过",
				"review.unread": "未读",
				"review.gone": "读不到本次运行的文件，无法显示列表。",
				"review.again": "再次审查",
				"findings.title": "发现",
				"findings.none": "审查没有发现问题。",
				"findings.noneOpen": "没有待处理的",
				"findings.confirmed": "已确认 {count}",
				"findings.unchecked": "未核实 {count}",
				"findings.more": "另有 {count} 项",
				"findings.gaps": "审查未覆盖的部分",
				"findings.cut": "读不到本次运行的文件，只能显示最前面的发现。",
				"findings.fixAll": "全部修复",
				"group.open": "中及以上 {count}",
				"group.low": "低 {count}",
				"group.older": "改动前已存在 {count}",
				"group.dismissed": "已忽略 {count}",
				"group.fixed": "已修复 {count}",
				"group.refuted": "已推翻 {count}",
				"group.gaps": "未覆盖 {count}",
				"pager.label": "页",
				"pager.range": "{first}–{last}，共 {total} 项",
				"pager.previous": "上一页",
				"pager.next": "下一页",
				"severity.critical": "严重",
				"severity.high": "高",
				"severity.medium": "中",
				"severity.low": "低",
				"verdict.reproduced": "已复现",
				"verdict.byReading": "经阅读确认",
				"verdict.confirmed": "已确认",
				"verdict.unchecked": "未核实",
				"verdict.refuted": "已推翻",
				"verdict.older": "已确认",
				"verdict.dismissed": "已忽略",
				"verdict.fixed": "已修复",
				"finding.new": "新发现",
				"finding.known": "此前已有",
				"finding.loading": "加载中…",
				"finding.cut": "读不到本次运行的文件，这里只有会话中保留的内容。",
				"finding.removed": "本次改动在该处删除了以下代码",
				"finding.quote": "引用的代码",
				"finding.evidence": "证据",
				"finding.noEvidence": "没有给出证据。",
				"finding.check": "核查",
				"finding.otherClaims": "其他说法",
				"finding.dismissedFor": "忽略的原因",
				"finding.checker": "打开核实它的 Agent：{name}",
				"finding.fix": "修复",
				"finding.dismiss": "忽略",
				"finding.dismiss.hint": "写入 .dsh/review-dismissed.json，之后的审查会把它收起。",
				"finding.reason": "原因（可不填）",
				"finding.cancel": "取消",
				"proof.title": "复现",
				"proof.fails": "这条命令已在全新副本中运行，未使用模型，并如预期那样失败。",
				"proof.passes": "这条命令曾这样失败，现已通过。",
				"proof.attempt.title": "未能复现的命令",
				"proof.attempt": "预期的失败输出：{expect}",
				"proof.files": "以下文件由核查者编写。运行结果无法说明它们测的就是这个问题，请过目。",
				"proof.noText": "（空文件或二进制文件）"
			};
			const reviewEn = {
				"review.parts": "Read {read} of {total} parts",
				"review.parts.against": "Read {read} of {total} parts against {base}",
				"review.parts.one": "Read {read} of 1 part",
				"review.parts.one.against": "Read {read} of 1 part against {base}",
				"review.files": "Files that were not read",
				"review.skipped": "Skipped",
				"review.unread": "Unread",
				"review.gone": "The run's files cannot be read, so the list cannot be shown.",
				"review.again": "Review again",
				"findings.title": "Findings",
				"findings.none": "The review found nothing.",
				"findings.noneOpen": "none open",
				"findings.confirmed": "{count} confirmed",
				"findings.unchecked": "{count} unchecked",
				"findings.more": "{count} more",
				"findings.gaps": "What the review has not covered",
				"findings.cut": "The run's files cannot be read, so only the first findings are shown.",
				"findings.fixAll": "Fix all",
				"group.open": "Medium and above {count}",
				"group.low": "Low {count}",
				"group.older": "Older than the change {count}",
				"group.dismissed": "Dismissed {count}",
				"group.fixed": "Fixed {count}",
				"group.refuted": "Refuted {count}",
				"group.gaps": "Not covered {count}",
				"pager.label": "Page",
				"pager.range": "{first}–{last} of {total}",
				"pager.previous": "Previous page",
				"pager.next": "Next page",
				"severity.critical": "Critical",
				"severity.high": "High",
				"severity.medium": "Medium",
				"severity.low": "Low",
				"verdict.reproduced": "Reproduced",
				"verdict.byReading": "By reading",
				"verdict.confirmed": "Confirmed",
				"verdict.unchecked": "Unchecked",
				"verdict.refuted": "Refuted",
				"verdict.older": "Confirmed",
				"verdict.dismissed": "Dismissed",
				"verdict.fixed": "Fixed",
				"finding.new": "New",
				"finding.known": "Seen before",
				"finding.loading": "Loading…",
				"finding.cut": "The run's files cannot be read, so this is only what the session has kept.",
				"finding.removed": "The change removed this code there",
				"finding.quote": "Quoted code",
				"finding.evidence": "Evidence",
				"finding.noEvidence": "No evidence was given.",
				"finding.check": "Check",
				"finding.otherClaims": "Also claimed",
				"finding.dismissedFor": "Why it was dismissed",
				"finding.checker": "Open the agent that checked it: {name}",
				"finding.fix": "Fix",
				"finding.dismiss": "Dismiss",
				"finding.dismiss.hint": "Adds it to .dsh/review-dismissed.json, so that later reviews fold it away.",
				"finding.reason": "Reason (optional)",
				"finding.cancel": "Cancel",
				"proof.title": "Proof",
				"proof.fails": "This command was run with no model, in a fresh copy, and failed as expected.",
				"proof.passes": "This command failed like this, and now passes.",
				"proof.attempt.title": "The command that proved nothing",
				"proof.attempt": "It was meant to fail with: {expect}",
				"proof.files": "The checker wrote its files. Read them, since a run cannot show that they test the claim.",
				"proof.noText": "(empty or binary)"
			};
			// src/client/settings/locales.ts
			/** The words of the settings card. */
			const settingsZh = {
				"settings.description": "/ultra 与 /ultracode 的各项上限。修改从下一轮起生效。",
				"settings.unsaved": "未保存",
				"settings.save": "保存",
				"settings.saving": "保存中…",
				"settings.discard": "放弃修改",
				"settings.saved": "已保存，下一次运行将使用这些值。",
				"settings.correct": "请先修正标出的值再保存。",
				"settings.readOnly": "无法从此页面修改 DSH 的设置。",
				"settings.namesFile": "这个路径是一个文件，或位于某个文件之下。请填写一个文件夹。",
				"settings.refused": "DSH 没有保存这个值，原来的值仍然有效。",
				"settings.reset": "恢复默认",
				"settings.reset.label": "恢复默认：{label}",
				"settings.followDsh": "跟随 DSH",
				"settings.parentModel": "与上级相同",
				"settings.kept": "尚未保存。在你保存或放弃之前，修改会留在这里。",
				"settings.failed": "DSH 没能保存。请确认它仍在运行且可以连接，然后再保存一次。",
				"settings.allows": "此项应为 {allows}。",
				"settings.blocked": "改正以下设置之前不会开始运行。",
				"settings.remove": "删除",
				"settings.remove.label": "删除 {name}",
				"settings.inProfile": "请在 profile 的 cordis.patch.yml 中修改 ultracode 这一行。",
				"settings.unlisted": "{model}（不在 DSH 的列表中）",
				"settings.underHome": "DSH 主目录下的 ultracode/",
				"settings.group.spending": "花费",
				"settings.group.agents": "Agent",
				"settings.group.other": "等待、语言与文件",
				"setting.maxConcurrentSubagents": "同时运行的子 Agent 数",
				"setting.maxConcurrentSubagents.hint": "Ultra 模式下，超出的子 Agent 会排队等待。",
				"setting.maxTotalSubagents": "每次运行的子 Agent 总数",
				"setting.maxTotalSubagents.hint": "Ultra 模式在一次运行中最多启动多少个子 Agent，各层合计。",
				"setting.maxDepth": "委派层数",
				"setting.maxDepth.hint": "设为 1 时，子 Agent 不能再启动下级。",
				"setting.maxWorkflowAgents": "每次运行的工作流 Agent 数",
				"setting.maxWorkflowAgents.hint": "一次运行中所有工作流合计。0 表示不限。",
				"setting.maxAgentSteps": "每个任务的步数",
				"setting.maxAgentSteps.hint": "用完这些步数仍未完成的 Agent 还有一步可以交回已有结果，随后被中止。0 表示不限。",
				"setting.maxRunTokens": "每次运行的 token 额度",
				"setting.maxRunTokens.hint": "各 Agent 的未缓存输入与输出之和。0 表示不限。",
				"setting.maxWaitMs": "最长静默时间（毫秒）",
				"setting.maxWaitMs.hint": "Agent 这么久没有动静，就算一次停滞。",
				"setting.maxBarrierSteps": "允许的停滞次数",
				"setting.maxBarrierSteps.hint": "停滞达到这个次数后，没有动静的子 Agent 会被终止。",
				"setting.childModel": "Agent 使用的模型",
				"setting.childModel.hint": "用于子 Agent 和工作流 Agent。请选择与会话同一模型服务下的模型。",
				"setting.language": "通知语言",
				"setting.language.hint": "用于对话中的命令回复和运行回执。界面控件始终跟随 DSH 的语言。",
				"setting.maxRunCost": "每次运行的费用上限",
				"setting.maxRunCost.hint": "按官方标价估算，含主 Agent。费用以这里的货币（¥ 或 $）显示。0 表示不限。",
				"setting.maxConcurrentWorkflowAgents": "同时运行的工作流 Agent 数",
				"setting.maxConcurrentWorkflowAgents.hint": "超出的 Agent 会排队等待。DSH 自己的子 Agent 上限可能更低。",
				"setting.runsDir": "运行记录的文件夹",
				"setting.runsDir.hint": "每次运行的结果和报告保存在这里。相对路径从 DSH 主目录算起。",
				"setting.prices": "模型价格",
				"setting.prices.hint": "单位为每百万 token。DeepSeek 的价格已内置；可在这里添加其他模型或修正价格。",
				"prices.model": "模型",
				"prices.cached": "缓存命中",
				"prices.fresh": "未命中",
				"prices.output": "输出",
				"prices.add": "添加价格",
				"prices.invalid": "每个模型只写一次，并用同一种货币填写三个价格，例如 ¥2 或 $0.30。"
			};
			const settingsEn = {
				"settings.description": "Limits for /ultra and /ultracode. A change applies from the next turn.",
				"settings.unsaved": "Unsaved",
				"settings.save": "Save",
				"settings.saving": "Saving…",
				"settings.discard": "Discard",
				"settings.saved": "Saved. The next run uses these values.",
				"settings.correct": "Correct the marked values to save them.",
				"settings.readOnly": "DSH's settings cannot be changed from this page.",
				"settings.namesFile": "This path is a file, or leads through one. Name a folder.",
				"settings.refused": "DSH did not store this value. The earlier one still applies.",
				"settings.reset": "Reset to default",
				"settings.reset.label": "Reset to default: {label}",
				"settings.followDsh": "Same as DSH",
				"settings.parentModel": "Same as the parent",
				"settings.kept": "Not saved yet. Your edits stay here until you save or discard them.",
				"settings.failed": "DSH could not save. Check that it is running and reachable, then save again.",
				"settings.allows": "This must be {allows}.",
				"settings.blocked": "No run starts until these settings are corrected.",
				"settings.remove": "Remove",
				"settings.remove.label": "Remove {name}",
				"settings.inProfile": "Correct it on the row ultracode in the profile's cordis.patch.yml.",
				"settings.unlisted": "{model} (not in DSH's list)",
				"settings.underHome": "ultracode/ under DSH's home",
				"settings.group.spending": "Spending",
				"settings.group.agents": "Agents",
				"settings.group.other": "Waiting, language and files",
				"setting.maxConcurrentSubagents": "Children at once",
				"setting.maxConcurrentSubagents.hint": "In Ultra mode, further children wait in a queue.",
				"setting.maxTotalSubagents": "Children per run",
				"setting.maxTotalSubagents.hint": "How many children Ultra mode may start in one run, at any depth.",
				"setting.maxDepth": "Depth of delegation",
				"setting.maxDepth.hint": "At 1, children cannot start children of their own.",
				"setting.maxWorkflowAgents": "Workflow agents per run",
				"setting.maxWorkflowAgents.hint": "Counted over all of a run's workflows. 0 lifts the limit.",
				"setting.maxAgentSteps": "Steps per task",
				"setting.maxAgentSteps.hint": "An agent still at work after this many steps gets one more to hand back what it has, and is cut. 0 lifts the limit.",
				"setting.maxRunTokens": "Token allowance per run",
				"setting.maxRunTokens.hint": "The agents' fresh input plus output. 0 lifts the limit.",
				"setting.maxWaitMs": "Longest silence (ms)",
				"setting.maxWaitMs.hint": "An agent that shows no activity for this long counts as stalled.",
				"setting.maxBarrierSteps": "Stalls before giving up",
				"setting.maxBarrierSteps.hint": "After this many stalls, the silent children are ended.",
				"setting.childModel": "Model for agents",
				"setting.childModel.hint": "For children and workflow agents. Pick a model of the provider that the session uses.",
				"setting.language": "Language of notices",
				"setting.language.hint": "For command answers and receipts in the chat. The controls follow DSH's language.",
				"setting.maxRunCost": "Cost limit per run",
				"setting.maxRunCost.hint": "An estimate at list prices, the main agent included. Costs are shown in this currency, $ or ¥. 0 lifts the limit.",
				"setting.maxConcurrentWorkflowAgents": "Workflow agents at once",
				"setting.maxConcurrentWorkflowAgents.hint": "Further agents wait in a queue. DSH's own limit on subagents may allow fewer.",
				"setting.runsDir": "Folder for runs",
				"setting.runsDir.hint": "Each run keeps its results and its report here. A relative path starts at DSH's home.",
				"setting.prices": "Prices of models",
				"setting.prices.hint": "Per million tokens. DeepSeek's prices are built in; add a model here to price it or to correct its price.",
				"prices.model": "Model",
				"prices.cached": "Cached input",
				"prices.fresh": "Fresh input",
				"prices.output": "Output",
				"prices.add": "Add a price",
				"prices.invalid": "Name each model once, and give it three prices in one currency, such as $0.30 or ¥2."
			};
			// src/client/locales/en.ts
			const en = {
				language: "en",
				sentences: "{first} {second}",
				"list.comma": ", ",
				"list.names": ", ",
				"list.more": "{names} and {count} more",
				"time.seconds": "{seconds}s",
				"time.minutes": "{minutes}m {seconds}s",
				"time.hours": "{hours}h {minutes}m",
				"error.failed": "The command failed, and DSH gave no reason.",
				"error.unknownCommand": "DSH does not know this command. Check that the plugin is loaded and the command is enabled.",
				"error.because": "The command failed ({reason}).",
				"error.close": "Close this message",
				"chip.off": "Off",
				"chip.high": "High",
				"chip.ultra": "Ultra",
				"chip.connecting": "Connecting…",
				"chip.suspended": "Suspended",
				"chip.unavailable": "Unavailable",
				"chip.description": "{standing}. {action}",
				"chip.standing": "Ultracode: {level}",
				"chip.standing.suspended": "Ultracode: {level}, suspended while Ultra mode is on",
				"chip.press": "Press for {level}.",
				"chip.press.menu": "Press for the menu.",
				"chip.blocked": "Turn Ultra mode off to use a level.",
				"chip.busy": "Switching…",
				"chip.readOnly": "It cannot be changed from here.",
				"menu.open": "Choose the Ultracode level or a workflow (now: {level})",
				"menu.title": "Ultracode level",
				"menu.off": "No workflow unless you ask. No extra cost.",
				"menu.high": "A review reads the whole change, and checks each claim. Several times the tokens.",
				"menu.ultra": "Wide rounds until nothing new turns up. Can use the whole allowance.",
				"menu.workflows": "Run a workflow",
				"menu.list": "List workflows and earlier runs",
				"menu.ultraOff": "Turn Ultra mode off",
				"menu.ultraOff.detail": "Levels are suspended while it is on. This also stops its agents.",
				"ultra.label": "Ultra",
				"ultra.description": "Ultra mode is on. Press to turn it off and stop its agents.",
				"answer.label": "Answer to your command",
				"answer.close": "Close the answer",
				"run.label": "Agent run",
				"run.workflow": "Workflow: {name}",
				"run.members": "Agents",
				"run.members.other": "Other agents",
				"run.noAgents": "none started",
				"run.notices": "What needs your attention",
				"run.atWork": "Running",
				"run.finished": "Run finished",
				"run.stopped": "Run stopped",
				"run.failed": "Run failed",
				"run.unfinished": "Run unfinished",
				"run.ended.spoken": "{title}: {counts}.",
				"run.count": "{count} {state}",
				"run.stopAll": "Stop all",
				"run.stopAll.hint": "Stop every agent of this run. Finished results are kept.",
				"run.dismiss": "Dismiss the receipt",
				"run.resume": "Resume",
				"run.resumeKeep": "Keep results",
				"run.resumeFresh": "Start over",
				"run.paused": "Paused, because the provider is busy or limits the rate.",
				"run.resumes": "Resumes in {time}.",
				"run.resumes.at": "Resumes at {clock}, in {time}.",
				"run.disconnected": "DSH cannot be reached, so this is the last that the page heard.",
				"run.allowance": "Allowance used",
				"run.cost.of": "{spent} of {limit}",
				"run.cost.hint": "An estimate at list price in peak hours, the main agent included.",
				"run.cost.task": "whole task ≈{spent}",
				"run.cost.task.hint": "This run and the runs that it resumes.",
				"run.reused.one": "1 result was reused at no cost.",
				"run.reused.many": "{count} results were reused at no cost.",
				"run.cost.unpriced": "no price known",
				"run.tokens": "{spent} tokens",
				"run.tokens.of": "Token allowance: {spent} of {limit}",
				"run.tokens.hint": "The agents' fresh input and output. Cached input and the main agent do not count.",
				"run.tokens.parts": "Input {fresh} fresh, {cached} cached · Output {output}",
				"run.cache": "{percent}% cached",
				"report.copy": "Copy report path",
				"report.copied": "Path copied",
				"report.copyFailed": "The browser did not allow copying. The report is at {path}",
				"filter.all": "All {count}",
				"filter.atWork": "At work {count}",
				"filter.unfinished": "Ended early {count}",
				"filter.listed": "{count} are listed until the run ends",
				"filter.unreachable": "{count} are listed. The report has all of them.",
				"why.cause": "{who}: {reason}",
				"why.limit": "Limit reached",
				"why.refused": "{names} not started",
				"why.answer": "No answer from the main agent",
				"why.person": "stopped by you",
				"why.script.failed": "The workflow {name} failed: {error}",
				"why.script.swallowed": "The workflow {name} lost {count} of its items to an error. The first: {error}",
				"why.script.stopped": "The workflow {name} was stopped.",
				"why.script.interrupted": "The workflow {name} was interrupted.",
				"why.leftOver": "Still unfinished from earlier runs: {names}",
				"why.folder": "The run's files could not be written: {error}",
				"kept.none": "No agent finished.",
				"kept.one": "1 finished result is kept.",
				"kept.many": "{count} finished results are kept.",
				"kept.partial": "Partial work is in the report.",
				"next.resume": "Resume does the rest.",
				"next.choice": "Keep the finished results and do the rest, or start over.",
				"next.choice.cost": "Keep the finished results, which cost about {cost}, or start over.",
				"next.answer": "Resume asks for the answer.",
				"next.folder": "Free some space, or choose another folder for runs in Ultracode's settings.",
				"next.disconnected": "If DSH has quit, start it again. The run can then be resumed.",
				"mark.reused": "reused",
				"mark.reused.hint": "Its result comes from an earlier workflow, and was not paid for again.",
				"mark.read": "read-only",
				"mark.read.hint": "It can only read.",
				"mark.shell": "shell",
				"mark.shell.hint": "It can read and run commands, but not write.",
				"mark.copy": "own copy",
				"mark.copy.hint": "It works in a private copy. Its changes come back as a patch.",
				"mark.shared": "can write",
				"mark.shared.hint": "It can write in your checkout.",
				"member.unread": "Your message is kept, and this agent reads it when it goes on: {text}",
				"member.changed": "Changed {files}",
				"member.unnamed": "Unnamed agent",
				"member.facts": "{facts}.",
				"member.open": "{facts}. Open its transcript.",
				"member.openFailed": "DSH could not open the transcript of {name}.",
				"member.stop": "Stop {name}",
				"tool.spawn.running": "Delegating to {name}",
				"tool.spawn.done": "Delegated to {name}",
				"tool.spawn.stopped": "Stopped while delegating to {name}",
				"tool.spawn.failed": "Could not delegate to {name}",
				"tool.followup.running": "Following up with {name}",
				"tool.followup.done": "Followed up with {name}",
				"tool.followup.stopped": "Stopped while following up with {name}",
				"tool.followup.failed": "Could not follow up with {name}",
				"tool.wait.running": "Waiting for {name}",
				"tool.wait.done": "Waited for {name}",
				"tool.wait.stopped": "Stopped waiting for {name}",
				"tool.wait.failed": "Could not wait for {name}",
				"tool.wait.other": "Waited for agents",
				"tool.anAgent": "an agent",
				"tool.agents": "{count} agents",
				"tool.allAgents": "all agents",
				"tool.anyAgent": "any agent",
				"tool.oneOf": "one of {names}",
				"tool.failed": "The model was told why",
				"tool.toModel": "The model was told: {text}",
				"tool.inspect": "Inspect",
				"wait.all_done": "All have ended, finished or not",
				"wait.one_done": "One has ended",
				"wait.nothing_to_wait_for": "None was at work",
				"wait.report": "A report came in",
				"wait.failed": "One did not finish",
				"wait.message": "A message came in",
				"wait.timeout": "The time was up",
				"wait.stalled": "They have gone silent",
				"wait.drained": "They stayed silent and were ended",
				...patchesEn,
				...reviewEn,
				...settingsEn
			};
			// src/client/locales.ts
			const DICTIONARIES = {
				zh: {
					language: "zh",
					sentences: "{first}{second}",
					"list.comma": "，",
					"list.names": "、",
					"list.more": "{names} 及另外 {count} 个",
					"time.seconds": "{seconds}秒",
					"time.minutes": "{minutes}分{seconds}秒",
					"time.hours": "{hours}小时{minutes}分",
					"error.failed": "命令执行失败，DSH 没有给出原因。",
					"error.unknownCommand": "DSH 不认识这条命令。请确认插件已加载，且该命令已启用。",
					"error.because": "命令执行失败（{reason}）。",
					"error.close": "关闭这条消息",
					"chip.off": "关闭",
					"chip.high": "高阶",
					"chip.ultra": "极致",
					"chip.connecting": "连接中…",
					"chip.suspended": "已暂停",
					"chip.unavailable": "不可用",
					"chip.description": "{standing}。{action}",
					"chip.standing": "Ultracode：{level}",
					"chip.standing.suspended": "Ultracode：{level}，Ultra 模式开启期间暂停",
					"chip.press": "点按切换到“{level}”。",
					"chip.press.menu": "点按打开菜单。",
					"chip.blocked": "关闭 Ultra 模式后才能使用档位。",
					"chip.busy": "正在切换…",
					"chip.readOnly": "无法在此处更改。",
					"menu.open": "选择 Ultracode 档位或工作流（当前：{level}）",
					"menu.title": "Ultracode 档位",
					"menu.off": "不主动运行工作流，没有额外开销。",
					"menu.high": "审查时通读全部改动，再逐条核实。token 用量为平时的数倍。",
					"menu.ultra": "多轮大范围排查，直到没有新发现。可能用完全部额度。",
					"menu.workflows": "运行工作流",
					"menu.list": "列出工作流和以往的运行",
					"menu.ultraOff": "关闭 Ultra 模式",
					"menu.ultraOff.detail": "它开启期间档位不生效。关闭时会一并停止它的 Agent。",
					"ultra.label": "Ultra",
					"ultra.description": "Ultra 模式已开启。点按可关闭，并停止它的 Agent。",
					"answer.label": "命令的回复",
					"answer.close": "关闭回复",
					"run.label": "Agent 运行",
					"run.workflow": "工作流：{name}",
					"run.members": "Agent",
					"run.members.other": "其他 Agent",
					"run.noAgents": "没有启动",
					"run.notices": "需要留意的事项",
					"run.atWork": "正在运行",
					"run.finished": "运行完成",
					"run.stopped": "运行已停止",
					"run.failed": "运行失败",
					"run.unfinished": "运行未完成",
					"run.ended.spoken": "{title}：{counts}。",
					"run.count": "{state} {count}",
					"run.stopAll": "全部停止",
					"run.stopAll.hint": "停止本次运行的所有 Agent，已完成的结果会保留。",
					"run.dismiss": "收起运行回执",
					"run.resume": "继续",
					"run.resumeKeep": "保留结果",
					"run.resumeFresh": "全部重来",
					"run.paused": "模型服务繁忙或限流，运行已暂停。",
					"run.resumes": "{time}后继续。",
					"run.resumes.at": "将在 {clock}（{time}后）继续。",
					"run.disconnected": "无法连接 DSH，这里显示的是断开前的状态。",
					"run.allowance": "已用额度",
					"run.cost.of": "{spent} / {limit}",
					"run.cost.hint": "按高峰时段的标价估算，包含主 Agent。",
					"run.cost.task": "整个任务 ≈{spent}",
					"run.cost.task.hint": "本次运行与此前被接续的运行的合计。",
					"run.reused.one": "复用了 1 个结果，未再计费。",
					"run.reused.many": "复用了 {count} 个结果，未再计费。",
					"run.cost.unpriced": "价格未知",
					"run.tokens": "{spent} token",
					"run.tokens.of": "token 额度：{spent} / {limit}",
					"run.tokens.hint": "各 Agent 的未缓存输入与输出。缓存命中的输入和主 Agent 不计入。",
					"run.tokens.parts": "输入 {fresh} 未缓存、{cached} 已缓存 · 输出 {output}",
					"run.cache": "缓存命中 {percent}%",
					"report.copy": "复制报告路径",
					"report.copied": "已复制路径",
					"report.copyFailed": "浏览器不允许复制。报告位于 {path}",
					"filter.all": "全部 {count}",
					"filter.atWork": "进行中 {count}",
					"filter.unfinished": "提前结束 {count}",
					"filter.listed": "运行结束前只列出 {count} 个",
					"filter.unreachable": "只列出 {count} 个，全部 Agent 见报告。",
					"why.cause": "{who}：{reason}",
					"why.limit": "已达上限",
					"why.refused": "{names} 未能启动",
					"why.answer": "主 Agent 没有给出回答",
					"why.person": "已被你停止",
					"why.script.failed": "工作流 {name} 失败：{error}",
					"why.script.swallowed": "工作流 {name} 有 {count} 项因出错而没有结果。第一个错误：{error}",
					"why.script.stopped": "工作流 {name} 已停止。",
					"why.script.interrupted": "工作流 {name} 已中断。",
					"why.leftOver": "以往的运行中仍未完成：{names}",
					"why.folder": "无法写入本次运行的文件：{error}",
					"kept.none": "没有 Agent 完成任务。",
					"kept.one": "已保留 1 份完成的结果。",
					"kept.many": "已保留 {count} 份完成的结果。",
					"kept.partial": "做了一部分的工作见报告。",
					"next.resume": "点按“继续”可完成其余部分。",
					"next.choice": "可以保留已完成的结果、只做其余部分，也可以全部重来。",
					"next.choice.cost": "可以保留已完成的结果（当时花费约 {cost}），也可以全部重来。",
					"next.answer": "点按“继续”可让主 Agent 给出回答。",
					"next.folder": "请腾出磁盘空间，或在 Ultracode 的设置中另选存放运行的文件夹。",
					"next.disconnected": "如果 DSH 已退出，请重新启动，之后可以继续本次运行。",
					"mark.reused": "已复用",
					"mark.reused.hint": "结果来自之前的工作流，没有再次计费。",
					"mark.read": "只读",
					"mark.read.hint": "它只能读取。",
					"mark.shell": "可运行命令",
					"mark.shell.hint": "它可以读取和运行命令，但不能写入。",
					"mark.copy": "独立副本",
					"mark.copy.hint": "它在独立的副本中工作，改动以补丁的形式交回。",
					"mark.shared": "可写入",
					"mark.shared.hint": "它可以写入你的工作区。",
					"member.unread": "你的消息已保留，这个 Agent 继续时会读到：{text}",
					"member.changed": "改动了 {files}",
					"member.unnamed": "未命名 Agent",
					"member.facts": "{facts}。",
					"member.open": "{facts}。打开它的会话记录。",
					"member.openFailed": "DSH 无法打开 {name} 的会话记录。",
					"member.stop": "停止 {name}",
					"tool.spawn.running": "正在委派给 {name}",
					"tool.spawn.done": "已委派给 {name}",
					"tool.spawn.stopped": "已停止委派给 {name}",
					"tool.spawn.failed": "未能委派给 {name}",
					"tool.followup.running": "正在追问 {name}",
					"tool.followup.done": "已追问 {name}",
					"tool.followup.stopped": "已停止追问 {name}",
					"tool.followup.failed": "未能追问 {name}",
					"tool.wait.running": "正在等待 {name}",
					"tool.wait.done": "已等待 {name}",
					"tool.wait.stopped": "已停止等待 {name}",
					"tool.wait.failed": "未能等待 {name}",
					"tool.wait.other": "已等待 Agent",
					"tool.anAgent": "1 个 Agent",
					"tool.agents": "{count} 个 Agent",
					"tool.allAgents": "全部 Agent",
					"tool.anyAgent": "任一 Agent",
					"tool.oneOf": "{names} 中的任一个",
					"tool.failed": "原因已告知模型",
					"tool.toModel": "给模型的说明：{text}",
					"tool.inspect": "查看调用详情",
					"wait.all_done": "均已结束（不一定都完成）",
					"wait.one_done": "其中一个已结束",
					"wait.nothing_to_wait_for": "没有进行中的 Agent",
					"wait.report": "收到一份汇报",
					"wait.failed": "其中一个未能完成",
					"wait.message": "收到一条新消息",
					"wait.timeout": "等待时间已到",
					"wait.stalled": "它们长时间没有动静",
					"wait.drained": "它们一直没有动静，已被终止",
					...patchesZh,
					...reviewZh,
					...settingsZh
				},
				en
			};
			function translator(language) {
				return (key, values = {}) => DICTIONARIES[language][key].replace(/\{(\w+)\}/g, (hole, name) => String(values[name] ?? hole));
			}
			const FALLBACK = {
				zh: translator("zh"),
				en: translator("en")
			};
			function languageOf(t) {
				return t("language") === "zh" ? "zh" : "en";
			}
			/** DSH's `t` gives back the key when it lacks our dictionaries. The page's own language decides then. */
			function withFallback(t) {
				if (t !== void 0 && t("language") in DICTIONARIES) return t;
				return FALLBACK[document.documentElement.lang.startsWith("zh") ? "zh" : "en"];
			}
			// src/client/mount.tsx
			/** Puts our components into DSH's slots so that a fault costs only the part that has it. */
			function report(what, error) {
				console.error(`${PLUGIN}: left out ${what}.`, error);
			}
			function contained(what, act) {
				try {
					return act();
				} catch (error) {
					report(what, error);
					return;
				}
			}
			/** DSH's own boundary retires an entry for every session until a reload. This one is per session. */
			var Boundary = class extends react.Component {
				state = { failed: false };
				static getDerivedStateFromError() {
					return { failed: true };
				}
				componentDidCatch(error) {
					report(this.props.what, error);
				}
				render() {
					return this.state.failed ? null : this.props.children;
				}
			};
			/** Every view that the returned function mounts can read `page`. */
			function mountWith(page) {
				return (...entry) => mount(page, ...entry);
			}
			function mount(page, ctx, seat, View, own) {
				const what = `its entry in ${seat.name}`;
				function Entry(props) {
					return /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Boundary, {
						what,
						children: /* @__PURE__ */ (0, react_jsx_runtime.jsx)(PageContext.Provider, {
							value: page,
							children: /* @__PURE__ */ (0, react_jsx_runtime.jsx)(View, {
								...props,
								...own,
								t: withFallback(props.t)
							})
						})
					}, props.sessionId);
				}
				const register = () => contained(what, () => ctx.slots.register({
					...seat,
					locale: "dsh-ultracode"
				}, Entry)) ?? (() => {});
				contained(what, () => ctx.slots.inject(seat.name, register));
			}
			// src/client/run/docked.ts
			/** Which sessions have their panel laid out. DSH hides the dock with the composer, and tells no slot. */
			function useReportDocked(panel, sessionId) {
				const { docked } = usePage();
				(0, react.useLayoutEffect)(() => {
					const element = panel.current;
					if (element === null) return void 0;
					const report = (shown) => {
						if (docked.get().has(element) === shown) return;
						const others = [...docked.get()].filter(([other]) => other !== element);
						docked.set(new Map(shown ? [...others, [element, sessionId]] : others));
					};
					const measure = () => report(element.offsetWidth > 0);
					const observer = new ResizeObserver(measure);
					observer.observe(element);
					measure();
					return () => {
						observer.disconnect();
						report(false);
					};
				}, [
					docked,
					panel,
					sessionId
				]);
			}
			function useDocked(sessionId) {
				return [...useCell(usePage().docked).values()].some((id) => id === sessionId);
			}
			// src/client/run/StopAll.tsx
			function StopAll({ command, t }) {
				if (!command.writable) return null;
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("button", {
					type: "button",
					className: "uc-button uc-stop-all",
					title: t("run.stopAll.hint"),
					"aria-label": t("run.stopAll"),
					"aria-disabled": command.pending.includes(LINES.stopAll),
					onClick: onSingleClick(() => command.send(LINES.stopAll)),
					children: [/* @__PURE__ */ (0, react_jsx_runtime.jsx)(Icon, { name: "stop" }), /* @__PURE__ */ (0, react_jsx_runtime.jsx)("span", { children: t("run.stopAll") })]
				});
			}
			// src/client/run/HeaderStop.tsx
			/** Stop all in the session's header, while a run is at work and its panel is out of sight. */
			function HeaderStop(props) {
				const { sessionId, t } = props;
				const run = shownRun(usePublishedRun(props), sessionId);
				const unattended = useUnattended(props);
				const docked = useDocked(sessionId);
				const command = useCommand(sessionId, t);
				const anchor = (0, react.useRef)(null);
				if (run === void 0 || run.endedAt !== void 0 || unattended || docked) return null;
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", {
					ref: anchor,
					className: "uc-header-stop",
					children: [/* @__PURE__ */ (0, react_jsx_runtime.jsx)(StopAll, {
						command,
						t
					}), /* @__PURE__ */ (0, react_jsx_runtime.jsx)(ErrorBubble, {
						anchor,
						command,
						t
					})]
				});
			}
			// src/client/run/NextStep.tsx
			function ActionButton({ label, line, hint, startsRun, isMain, command }) {
				if (!command.writable) return null;
				return /* @__PURE__ */ (0, react_jsx_runtime.jsx)("button", {
					type: "button",
					className: "uc-button uc-run-action",
					"data-main": isMain,
					title: hint,
					"aria-disabled": line === void 0 || command.pending.includes(line),
					onKeyDown: (event) => event.repeat && event.key === "Enter" && event.preventDefault(),
					onClick: onSingleClick(({ currentTarget }) => {
						if (line === void 0) return;
						command.send(line);
						if (startsRun) focusComposer(currentTarget);
					}),
					children: label
				});
			}
			/** A sentence of the receipt, with the buttons that act on it. */
			function NextStep({ text, tone, actions, command }) {
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("div", {
					className: "uc-run-next",
					"data-tone": tone,
					children: [/* @__PURE__ */ (0, react_jsx_runtime.jsx)("p", {
						"aria-live": "polite",
						children: text
					}), actions.map((action, index) => /* @__PURE__ */ (0, react_jsx_runtime.jsx)(ActionButton, {
						...action,
						isMain: index === actions.length - 1,
						command
					}, `${index}/${actions.length}`))]
				});
			}
			// src/client/review/ReviewAgain.tsx
			/** The command that repeats one of a run's reviews, by default the session's last. If its options are lost, it has none. */
			function useReviewLine(address, review) {
				const { value, hasFailed } = useAnswer("reviewLine", {
					...address,
					review
				});
				if (value === void 0 && !hasFailed) return { isLost: false };
				return {
					line: LINES.review(value?.line),
					isLost: value?.line === void 0
				};
			}
			function ReviewAgain({ address, review, command, t }) {
				const { line, isLost } = useReviewLine(address, review);
				return !isLost && /* @__PURE__ */ (0, react_jsx_runtime.jsx)(ActionButton, {
					label: t("review.again"),
					line,
					hint: line,
					startsRun: true,
					command
				});
			}
			// src/client/run/place.ts
			/** Where the person was in a run's panel. It outlives the panel, which DSH unmounts while a transcript is open. */
			/** On a phone the list of agents would leave no room for the conversation. */
			const SMALL_SCREEN = "(max-width: 640px), (max-height: 600px)";
			function recall({ places }, sessionId, { number, endedAt }) {
				const last = places.get(sessionId);
				const visit = last?.run === number ? last : {
					run: number,
					wasLive: false,
					scrollTops: /* @__PURE__ */ new Map()
				};
				visit.wasLive ||= endedAt === void 0;
				places.set(sessionId, visit);
				return visit;
			}
			/** The list of agents outlasts the run's end, unless the receipt needs the room for a fix or for findings. */
			function openByDefault({ endedAt, workflows = [] }, { findings }, wasLive) {
				if (endedAt !== void 0 && workflows.some(({ fixes }) => fixes)) return "fix";
				return wasLive && !findings?.items.length && !matchMedia(SMALL_SCREEN).matches ? "agents" : void 0;
			}
			function useBookmark(sessionId, run, view) {
				const known = recall(usePage(), sessionId, run);
				const [, show] = (0, react.useState)(known.place);
				const place = known.place ?? {
					open: openByDefault(run, view, known.wasLive),
					filter: "all"
				};
				function move(change) {
					known.place = {
						...known.place ?? place,
						...change
					};
					show(known.place);
				}
				const filter = run.endedAt !== void 0 && place.filter === "atWork" ? "all" : place.filter;
				return {
					...place,
					filter,
					move,
					scrollTops: known.scrollTops
				};
			}
			/** The ref for a list that opens where it was last scrolled to. */
			function useKeptScroll({ scrollTops }, list) {
				const ref = (0, react.useRef)(null);
				(0, react.useLayoutEffect)(() => {
					const element = ref.current;
					if (element === null) return void 0;
					const observer = new ResizeObserver(() => {
						if (element.clientHeight === 0) return;
						element.scrollTop = scrollTops.get(list) ?? 0;
						observer.disconnect();
					});
					observer.observe(element);
					return () => {
						observer.disconnect();
						if (element.clientHeight > 0) scrollTops.set(list, element.scrollTop);
					};
				}, [scrollTops, list]);
				return ref;
			}
			// src/client/patches/Diff.tsx
			const SIGNS = {
				added: "+",
				removed: "-",
				context: " ",
				hunk: "",
				note: ""
			};
			const File = (0, react.memo)(function File({ file, t }) {
				const { path, kind, isBinary, added, removed, lines, isCut } = file;
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("figure", {
					className: "uc-code uc-diff-file",
					children: [
						/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("figcaption", { children: [
							/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("code", { children: [path, " "] }),
							kind !== "modified" && /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", {
								className: "uc-tag",
								children: [t(`diff.${kind}`), " "]
							}),
							added > 0 && /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", {
								"data-kind": "added",
								children: [
									"+",
									added,
									" "
								]
							}),
							removed > 0 && /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", {
								"data-kind": "removed",
								children: ["-", removed]
							})
						] }),
						lines.map((line, index) => /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("div", {
							className: "uc-diff-line",
							"data-kind": line.kind,
							"data-number": line.number,
							children: [/* @__PURE__ */ (0, react_jsx_runtime.jsx)("span", { children: SIGNS[line.kind] }), /* @__PURE__ */ (0, react_jsx_runtime.jsx)("code", { children: line.text })]
						}, index)),
						(isBinary || isCut) && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("p", { children: t(isBinary ? "diff.binary" : "diff.cut") })
					]
				});
			});
			/** Stands in for a body that the host has not sent. */
			function Unanswered({ hasFailed, t }) {
				return /* @__PURE__ */ (0, react_jsx_runtime.jsx)("output", { children: t(hasFailed ? "diff.failed" : "diff.loading") });
			}
			/** DSH's own diff block has no context lines or line numbers, and on 0.1.0 its labels are Chinese only. */
			function Diff({ address, id, t }) {
				const { value, hasFailed } = useAnswer("diff", {
					...address,
					id
				});
				if (value === void 0) return /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Unanswered, {
					hasFailed,
					t
				});
				const { path, files, moreFiles } = value;
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("div", {
					className: "uc-diff",
					children: [
						files.map((file, index) => /* @__PURE__ */ (0, react_jsx_runtime.jsx)(File, {
							file,
							t
						}, index)),
						moreFiles > 0 && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("p", { children: t("diff.moreFiles", { count: moreFiles }) }),
						(moreFiles > 0 || files.some(({ isCut }) => isCut)) && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("p", { children: t("diff.whole", { path }) })
					]
				});
			}
			// src/client/ui/Code.tsx
			/** Code and the output of commands. Both are always text. */
			/** DSH 0.2.1 asks for the words of the block's banner, which code.css hides. On 0.1.0 they are always Chinese. */
			const NO_LABELS = {};
			function Figure({ caption, children }) {
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("figure", {
					className: "uc-code",
					children: [/* @__PURE__ */ (0, react_jsx_runtime.jsx)("figcaption", { children: caption }), children]
				});
			}
			function Output({ caption, text }) {
				const shown = text?.trimEnd();
				return /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Figure, {
					caption,
					children: shown && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("pre", { children: shown })
				});
			}
			/** Numbered lines, in the block with which DSH shows a file that was read. */
			function Code({ path, caption = path, first, lines, marked: [from, to] = [0, 0] }) {
				const block = attempt(() => require("@deepseek-ai/dsh-client-ui-primitives").ReadBlock);
				const numbered = (0, react.useMemo)(() => lines.map((text, at) => ({
					number: first + at,
					text
				})), [first, lines]);
				const frame = (0, react.useRef)(null);
				(0, react.useLayoutEffect)(() => {
					frame.current?.querySelectorAll("[data-read] > :last-child > div").forEach((row, at) => {
						row.ariaCurrent = first + at >= from && first + at <= to ? "true" : null;
					});
				});
				if (block === void 0) return /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Output, {
					caption,
					text: lines.join("\n")
				});
				return /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Figure, {
					caption: /* @__PURE__ */ (0, react_jsx_runtime.jsx)("div", {
						className: "uc-code-path",
						children: /* @__PURE__ */ (0, react_jsx_runtime.jsx)("bdi", { children: caption })
					}),
					children: /* @__PURE__ */ (0, react_jsx_runtime.jsx)("div", {
						ref: frame,
						children: (0, react.createElement)(block, {
							lines: numbered,
							totalLines: lines.length,
							maxLines: lines.length,
							lang: /\.(\w+)$/.exec(path)?.[1]?.toLowerCase(),
							labels: NO_LABELS
						})
					})
				});
			}
			// src/client/run/format.ts
			const COMPACT = new Intl.NumberFormat("en", {
				notation: "compact",
				maximumSignificantDigits: 3
			});
			function formatTokens(count) {
				return COMPACT.format(count);
			}
			/** A state's label where it stands alone, and so begins with a capital. */
			function formatState(state, t) {
				return STATE_LABELS[state][languageOf(t)].replace(/^./, (first) => first.toUpperCase());
			}
			/** The page calls a setting what its card calls it. */
			function formatCause(cause, t) {
				const labels = DICTIONARIES[languageOf(t)];
				return describeCause(cause, languageOf(t), (key) => {
					const label = labels[`setting.${key}`];
					return label && `“${label}”`;
				});
			}
			function formatCount(state, count, t) {
				return t("run.count", {
					count,
					state: STATE_LABELS[state][languageOf(t)]
				});
			}
			/** A browser whose clock is behind the host's gets zero, not a negative time. */
			function formatDuration(ms, t) {
				const total = Math.max(0, Math.floor(ms / 1e3));
				const parts = {
					hours: Math.floor(total / 3600),
					minutes: Math.floor(total / 60) % 60,
					seconds: total % 60
				};
				if (parts.hours > 0) return t("time.hours", parts);
				return t(parts.minutes > 0 ? "time.minutes" : "time.seconds", parts);
			}
			/** The percentage of input that came from the cache, rounded down so that 100 means all of it. */
			function cacheShare({ fresh, cached }) {
				return fresh + cached === 0 ? void 0 : Math.floor(100 * cached / (fresh + cached));
			}
			// src/client/run/troubles.ts
			/** Puts the account of an unfinished run into the person's words: why, what is kept, and what they can do. */
			const MAX_NAMES$1 = 3;
			/** `count` is how many there are, if `names` are only the first. */
			function listNames(names, t, count = names.length) {
				const shown = names.slice(0, MAX_NAMES$1).map((name) => shortName(name) || t("member.unnamed")).join(t("list.names"));
				return count > MAX_NAMES$1 ? t("list.more", {
					names: shown,
					count: count - MAX_NAMES$1
				}) : shown;
			}
			function tell({ about, cause, names, count, tone, advice }, t) {
				const language = languageOf(t);
				const reason = cause.code === "person" ? t("why.person") : formatCause(cause, t);
				const listed = listNames(names, t, count);
				return {
					tone,
					why: t("why.cause", {
						who: {
							agents: listed,
							builtIn: listed,
							limit: count > 0 ? t("why.refused", { names: listed }) : t("why.limit"),
							answer: t("why.answer")
						}[about],
						reason
					}),
					advice: advice && ADVICE[advice][language]
				};
			}
			function scriptError(script, t) {
				const { name, state, error = "", isRefused, swallowed } = script;
				if (isRefused) return error;
				if (state === "failed") return t("why.script.failed", {
					name,
					error
				});
				return swallowed && t("why.script.swallowed", {
					name,
					count: swallowed.count,
					error: swallowed.first
				});
			}
			/** The scripts' own errors come first. */
			function troublesOf({ brokenScripts, troubles }, t) {
				return [...brokenScripts.flatMap((script) => {
					const { name, state } = script;
					const why = scriptError(script, t);
					if (why) return [{
						tone: "error",
						why
					}];
					return troubles.length === 0 && (state === "stopped" || state === "interrupted") ? [{
						tone: "plain",
						why: t(`why.script.${state}`, { name })
					}] : [];
				}), ...troubles.map((trouble) => tell(trouble, t))];
			}
			function describeStep(next, t) {
				return next === "resume" || next === "answer" ? t(`next.${next}`) : ADVICE[next][languageOf(t)];
			}
			function whatIsKept({ totals, members }, t) {
				const partial = members.some(({ state, file, patch }) => endedEarly(state) && (file ?? patch) !== void 0);
				const count = totals.counts.done;
				const finished = t(count === 0 ? "kept.none" : count === 1 ? "kept.one" : "kept.many", { count });
				return partial ? t("sentences", {
					first: finished,
					second: t("kept.partial")
				}) : finished;
			}
			// src/client/patches/Patch.tsx
			function describePatch({ state, conflicts }, t) {
				const words = t("patch.state", { state: PATCH_LABELS[state][languageOf(t)] });
				return conflicts?.length ? t("patch.conflicts", {
					state: words,
					files: listNames(conflicts, t)
				}) : words;
			}
			function PatchStanding({ patch, canApply = true, tabIndex, children, command, t }) {
				const line = LINES.apply(patch.id);
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("div", {
					className: "uc-patch",
					"data-patch": patch.state,
					children: [
						/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", {
							"aria-live": "polite",
							children: [describePatch(patch, t), " "]
						}),
						children,
						patch.state === "pending" && canApply && command.writable && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("button", {
							type: "button",
							className: "uc-button uc-patch-action",
							tabIndex,
							"aria-label": t("patch.apply.label", { name: patch.name }),
							"aria-disabled": command.pending.includes(line),
							onClick: onSingleClick(({ currentTarget }) => {
								currentTarget.closest("li")?.querySelector("button")?.focus();
								command.send(line);
							}),
							children: t("patch.apply")
						})
					]
				});
			}
			/** Under the row of a member that left a patch. */
			function MemberPatch({ memberId, patches, hasEnded, tabIndex, ...shared }) {
				const { address, bookmark, t } = shared;
				const patch = patches?.rows.find(({ id }) => id === memberId);
				if (patches === void 0 || patch === void 0) return null;
				const isOpen = bookmark.patchId === memberId;
				const overlaps = patches.overlaps.filter(({ ids }) => ids.includes(memberId));
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("div", {
					className: "uc-member-patch",
					children: [
						overlaps.map(({ ids, files }) => {
							const names = listNames(patches.rows.filter(({ id }) => id !== memberId && ids.includes(id)).map(({ name }) => name), t);
							return /* @__PURE__ */ (0, react_jsx_runtime.jsx)("p", { children: t("patch.overlap", {
								names,
								files: listNames(files, t)
							}) }, ids.join());
						}),
						/* @__PURE__ */ (0, react_jsx_runtime.jsx)(PatchStanding, {
							patch,
							canApply: hasEnded,
							tabIndex,
							...shared,
							children: patch.state !== "missing" && /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("button", {
								type: "button",
								className: "uc-button uc-patch-action",
								tabIndex,
								"aria-label": t("diff.toggle.label", { name: patch.name }),
								"aria-expanded": isOpen,
								onClick: () => bookmark.move({ patchId: isOpen ? void 0 : memberId }),
								children: [t("diff.toggle"), /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Icon, {
									name: "chevron",
									size: 12
								})]
							})
						}),
						isOpen && /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Diff, {
							address,
							id: memberId,
							t
						})
					]
				});
			}
			/** The members' patches that `apply` takes with no argument, which a receipt shows without a click. */
			function MemberPatches({ patches, command, t }) {
				const rows = patches?.rows.filter(({ kind, isDefault }) => kind === "member" && isDefault) ?? [];
				if (rows.length === 0) return null;
				const count = rows.filter(({ state }) => state !== "present").length;
				const canApply = rows.some(({ state }) => state === "pending");
				return /* @__PURE__ */ (0, react_jsx_runtime.jsx)(NextStep, {
					text: t(count === 0 ? "patch.present" : count === 1 ? "patch.pending.one" : "patch.pending.many", { count }),
					actions: canApply ? [{
						label: t(count === 1 ? "patch.apply" : "patch.applyAll"),
						line: LINES.apply()
					}] : [],
					command
				});
			}
			// src/client/patches/FixBody.tsx
			function Command({ title, command, output }) {
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)(react_jsx_runtime.Fragment, { children: [/* @__PURE__ */ (0, react_jsx_runtime.jsx)("h4", { children: title }), /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Output, {
					caption: `$ ${command}`,
					text: output
				})] });
			}
			/** What one row of a fix opens to: the fixer's account, what code ran, and its own patch. */
			function FixBody({ row, patch, ...shared }) {
				const { address, t } = shared;
				const { value, hasFailed } = useAnswer("fixBody", {
					...address,
					id: row.id
				});
				if (value === void 0) return /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Unanswered, {
					hasFailed,
					t
				});
				const { summary, proof, command, output } = value;
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)(react_jsx_runtime.Fragment, { children: [
					summary && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("p", { children: summary }),
					command ? /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Command, {
						title: t("fix.rejected"),
						command,
						output
					}) : output && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("p", { children: output }),
					patch && /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Diff, {
						address,
						id: patch.id,
						t
					}),
					proof && /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Command, {
						title: t(row.list === "fixed" && patch ? "fix.proof.passes" : "fix.proof"),
						...proof
					}),
					patch && /* @__PURE__ */ (0, react_jsx_runtime.jsx)(PatchStanding, {
						patch,
						...shared
					})
				] });
			}
			// src/client/patches/FixChecks.tsx
			function Check({ holds, text, code }) {
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("li", {
					className: "uc-notice",
					"data-tone": holds ? void 0 : "warn",
					"data-state": holds ? "done" : void 0,
					children: [/* @__PURE__ */ (0, react_jsx_runtime.jsx)(Icon, { name: holds ? "done" : "cut" }), /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("p", {
						className: "uc-notice-why",
						children: [text, code && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("code", { children: code })]
					})]
				});
			}
			/** What code has checked of a fix's patches, and what it could not. */
			function FixChecks({ fix: { patch, patches, tests }, t }) {
				const { result, command, ignored = [], changed, changedCount } = tests;
				const names = changed.join(t("list.names"));
				const count = changedCount - changed.length;
				if (patch === null && patches.length === 0) return null;
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)(react_jsx_runtime.Fragment, { children: [
					patch !== null && /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Check, {
						holds: true,
						text: t("fix.proofs")
					}),
					/* @__PURE__ */ (0, react_jsx_runtime.jsx)(Check, {
						holds: result === "passed",
						text: t(`fix.tests.${result === "passed" && patch === null ? "judged" : result}`),
						code: command
					}),
					ignored.length > 0 && /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Check, {
						holds: false,
						text: t("fix.tests.ignored"),
						code: ignored.join("; ")
					}),
					changedCount > 0 && /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Check, {
						holds: false,
						text: t("fix.tests.changed"),
						code: count > 0 ? t("list.more", {
							names,
							count
						}) : names
					})
				] });
			}
			// src/client/patches/Fix.tsx
			/** The receipt of a fix: what code has checked, a row for each problem, and the step that follows. */
			const ROWS_AT_ONCE = 50;
			const STATES = {
				fixed: "done",
				unproven: "cut",
				failed: "failed"
			};
			function FixList({ fix, patches, ...shared }) {
				const { address, bookmark, t } = shared;
				const list = useKeptScroll(bookmark, "fix");
				const { value: rows, hasFailed } = useAnswer("fixRows", address);
				const [limit, setLimit] = (0, react.useState)(ROWS_AT_ONCE);
				const shown = rows?.slice(0, limit) ?? [];
				const rest = (rows?.length ?? 0) - shown.length;
				const hasWhole = patches.some(({ id }) => id === "fix");
				const ids = [...hasWhole ? ["fix"] : [], ...shown.map(({ id }) => id)];
				const [focused, setFocused] = (0, react.useState)(bookmark.patchId);
				const current = ids.find((id) => id === focused) ?? ids[0];
				const item = (id, state, line, body) => /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("li", {
					className: "uc-fix",
					"data-state": state,
					children: [/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("button", {
						type: "button",
						className: "uc-button uc-fix-line",
						"aria-expanded": id === bookmark.patchId,
						tabIndex: id === current ? 0 : -1,
						onClick: () => bookmark.move({ patchId: id === bookmark.patchId ? void 0 : id }),
						onFocus: () => setFocused(id),
						onKeyDown: (event) => moveFocus(event, list.current, ".uc-fix-line", ids.indexOf(id)),
						children: [/* @__PURE__ */ (0, react_jsx_runtime.jsx)(Icon, { name: "chevron" }), line]
					}), id === bookmark.patchId && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("div", {
						className: "uc-fix-body",
						children: body
					})]
				}, id);
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("ul", {
					className: "uc-fixes",
					"aria-label": t("fix.title"),
					ref: list,
					children: [
						/* @__PURE__ */ (0, react_jsx_runtime.jsx)(FixChecks, {
							fix,
							t
						}),
						hasWhole && item("fix", void 0, /* @__PURE__ */ (0, react_jsx_runtime.jsx)("span", {
							className: "uc-fix-claim",
							children: t("fix.whole")
						}), /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Diff, {
							address,
							id: "fix",
							t
						})),
						shown.map((row) => item(row.id, STATES[row.list], /* @__PURE__ */ (0, react_jsx_runtime.jsxs)(react_jsx_runtime.Fragment, { children: [
							/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", {
								className: "uc-fix-claim",
								children: [row.claim, " "]
							}),
							/* @__PURE__ */ (0, react_jsx_runtime.jsx)("code", {
								className: "uc-fix-place",
								children: /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("bdi", { children: [row.file && [row.file, row.line].filter(Boolean).join(":"), " "] })
							}),
							/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", {
								className: "uc-fix-outcome",
								children: [t(`fix.${row.list}`), " "]
							}),
							row.reason && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("span", {
								className: "uc-fix-reason",
								children: row.reason[languageOf(t)]
							})
						] }), /* @__PURE__ */ (0, react_jsx_runtime.jsx)(FixBody, {
							row,
							patch: patches.find(({ id }) => id === row.id),
							...shared
						}))),
						(rows === void 0 || rest > 0) && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("li", {
							className: "uc-fix-body",
							children: rows === void 0 ? /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Unanswered, {
								hasFailed,
								t
							}) : /* @__PURE__ */ (0, react_jsx_runtime.jsx)("button", {
								type: "button",
								className: "uc-button uc-link",
								onClick: () => setLimit(limit + ROWS_AT_ONCE),
								children: t("fix.more", { count: Math.min(rest, ROWS_AT_ONCE) })
							})
						})
					]
				});
			}
			/** Apply while the judged whole is pending, and the next review once a patch is in the checkout. */
			function FixStep({ address, patches, command, t }) {
				const review = useReviewLine(address);
				const patch = patches.find(({ id }) => id === "fix") ?? patches.find(({ state }) => state === "present");
				if (patch === void 0) return null;
				const { state } = patch;
				const again = {
					label: t("fix.again"),
					line: LINES.fix(),
					startsRun: true
				};
				const action = {
					pending: {
						label: t("patch.apply"),
						line: LINES.apply()
					},
					present: {
						label: t("fix.review"),
						line: review.line,
						startsRun: true
					},
					conflict: again,
					missing: again
				}[state];
				return state === "pending" || state === "present" ? /* @__PURE__ */ (0, react_jsx_runtime.jsx)(NextStep, {
					text: t(`fix.whole.${state}`),
					actions: [action],
					command
				}) : /* @__PURE__ */ (0, react_jsx_runtime.jsx)(NextStep, {
					text: describePatch(patch, t),
					tone: "warn",
					actions: [action],
					command
				});
			}
			function Fix({ run, ...shared }) {
				const { bookmark, t } = shared;
				const fix = run.workflows?.flatMap(({ fixes = [] }) => fixes).at(-1);
				const lists = FIX_LISTS.filter((list) => fix?.counts[list]);
				if (fix === void 0 || lists.length === 0 || run.endedAt === void 0) return null;
				const props = {
					...shared,
					fix,
					patches: run.patches?.rows.filter(({ kind }) => kind !== "member") ?? []
				};
				const isOpen = bookmark.open === "fix";
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)(react_jsx_runtime.Fragment, { children: [
					/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("button", {
						type: "button",
						className: "uc-button uc-run-toggle",
						"aria-expanded": isOpen,
						onClick: () => bookmark.move({ open: isOpen ? void 0 : "fix" }),
						children: [
							/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", {
								className: "uc-run-label",
								children: [t("fix.title"), " "]
							}),
							/* @__PURE__ */ (0, react_jsx_runtime.jsx)("span", {
								className: "uc-facts",
								children: lists.map((list) => /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", {
									"data-state": STATES[list],
									children: [t(`fix.count.${list}`, { count: fix.counts[list] }), " "]
								}, list))
							}),
							/* @__PURE__ */ (0, react_jsx_runtime.jsx)(Icon, { name: "chevron" })
						]
					}),
					isOpen && /* @__PURE__ */ (0, react_jsx_runtime.jsx)(FixList, { ...props }),
					/* @__PURE__ */ (0, react_jsx_runtime.jsx)(FixStep, { ...props })
				] });
			}
			// src/client/run/transcript.ts
			/** Opens a member's own session, by whichever service this DSH navigates with. */
			function addressOf$1({ id, parent }, mode) {
				return {
					parentSessionId: parent,
					childSessionId: id,
					mode
				};
			}
			function connectTranscripts(ctx, { openTranscript }) {
				ctx.inject(["sessions"], (ctx) => {
					const { sessions } = ctx;
					if (sessions.openSubagent !== void 0) {
						const open = async (member) => {
							await sessions.refreshSubagents?.(member.parent);
							try {
								sessions.openSubagent?.(addressOf$1(member, "continuable"));
							} catch {
								sessions.openSubagent?.(addressOf$1(member, "one-shot"));
							}
						};
						ctx.effect(() => lend(openTranscript, open));
						return;
					}
					ctx.inject(["uiWorkspace"], (ctx) => {
						const { uiWorkspace } = ctx;
						if (uiWorkspace.openSession === void 0) return;
						const open = async (member) => uiWorkspace.openSession?.(addressOf$1(member, member.kind === "child" ? "continuable" : "unknown"));
						ctx.effect(() => lend(openTranscript, open));
					});
				});
			}
			/** A function that opens this member's transcript, or nothing if it has none that can be opened. */
			function useTranscript(member, command, t) {
				const { openTranscript, visited } = usePage();
				const open = useCell(openTranscript);
				if (open === void 0 || member === void 0 || !hasTranscript(member)) return void 0;
				return () => {
					command.setError(void 0);
					visited.set(document.activeElement?.matches(":focus-visible") ? member.id : void 0);
					open(member).catch(() => {
						visited.set(void 0);
						command.setError(t("member.openFailed", { name: shortName(member.name) }));
					});
				};
			}
			/** The ref for a button that opens this member's transcript. A person who left by keyboard comes back to it. */
			function useFocusOnReturn(memberId) {
				const { visited } = usePage();
				const ref = (0, react.useRef)(null);
				(0, react.useEffect)(() => {
					const button = ref.current;
					if (button === null || memberId === void 0 || visited.get() !== memberId) return void 0;
					const take = () => button.focus();
					const observer = new ResizeObserver(take);
					const listening = new AbortController();
					const options = {
						signal: listening.signal,
						capture: true
					};
					const stop = () => {
						observer.disconnect();
						listening.abort();
					};
					const yieldToPerson = () => {
						visited.set(void 0);
						stop();
					};
					observer.observe(button);
					document.addEventListener("focusin", ({ target }) => isComposer(target) && take(), options);
					for (const type of ["keydown", "pointerdown"]) document.addEventListener(type, yieldToPerson, options);
					return stop;
				}, [visited, memberId]);
				return ref;
			}
			// src/client/run/useMembers.ts
			/** A live run keeps to the rows of its view, since the others would be out of date at once. */
			function useMembers(address, { run, members, totals }) {
				const isWanted = run?.endedAt !== void 0 && members.length < countOf(totals, "all");
				const revision = JSON.stringify([run?.endedAt, totals]);
				const { value, hasFailed } = useAnswer("members", isWanted ? address : void 0, revision);
				return {
					members: value ?? members,
					isLoading: isWanted && value === void 0 && !hasFailed
				};
			}
			function useMember(address, view, id) {
				const sent = view.members.find((row) => row.id === id);
				const { value } = useAnswer("members", id === void 0 || sent ? void 0 : {
					...address,
					id
				});
				return sent ?? value?.[0];
			}
			// src/client/review/FindingActions.tsx
			const MAX_REASON_CHARS = 500;
			/** Fix, and Dismiss, which first asks for a reason. */
			function FindingActions({ id, command, t }) {
				const [reason, setReason] = (0, react.useState)();
				const dismissButton = (0, react.useRef)(null);
				const isAsking = reason !== void 0;
				const line = LINES.dismissFinding(id, reason?.trim());
				function cancel() {
					setReason(void 0);
					dismissButton.current?.focus();
				}
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("div", {
					className: "uc-finding-actions",
					children: [
						isAsking ? /* @__PURE__ */ (0, react_jsx_runtime.jsx)("input", {
							autoFocus: true,
							"aria-label": t("finding.reason"),
							placeholder: t("finding.reason"),
							maxLength: MAX_REASON_CHARS,
							value: reason,
							onChange: ({ target }) => setReason(target.value),
							onKeyDown: ({ key, repeat, nativeEvent }) => {
								if (repeat || nativeEvent.isComposing) return;
								if (key === "Enter") command.send(line);
								if (key === "Escape") cancel();
							}
						}) : /* @__PURE__ */ (0, react_jsx_runtime.jsx)(ActionButton, {
							label: t("finding.fix"),
							line: LINES.fix([id]),
							startsRun: true,
							command
						}),
						/* @__PURE__ */ (0, react_jsx_runtime.jsx)("button", {
							type: "button",
							className: "uc-button uc-run-action",
							ref: dismissButton,
							"data-main": isAsking,
							title: t("finding.dismiss.hint"),
							"aria-disabled": command.pending.includes(line),
							onClick: onSingleClick(() => isAsking ? command.send(line) : setReason("")),
							children: t("finding.dismiss")
						}),
						isAsking ? /* @__PURE__ */ (0, react_jsx_runtime.jsx)("button", {
							type: "button",
							className: "uc-button uc-run-action",
							onClick: cancel,
							children: t("finding.cancel")
						}) : /* @__PURE__ */ (0, react_jsx_runtime.jsx)("code", { children: id })
					]
				});
			}
			// src/client/review/Proof.tsx
			function Proof({ proof: { command, output, expect, files = [] }, kind, t }) {
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)(react_jsx_runtime.Fragment, { children: [
					/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("div", { children: [/* @__PURE__ */ (0, react_jsx_runtime.jsx)("h4", { children: t(kind === "attempt" ? "proof.attempt.title" : "proof.title") }), (kind !== "attempt" || expect) && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("p", { children: t(`proof.${kind}`, { expect: expect ?? "" }) })] }),
					/* @__PURE__ */ (0, react_jsx_runtime.jsx)(Output, {
						caption: `$ ${command}`,
						text: output
					}),
					files.length > 0 && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("p", { children: t("proof.files") }),
					files.map(({ path, text }) => text === void 0 ? /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Output, {
						caption: path,
						text: t("proof.noText")
					}, path) : /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Code, {
						path,
						first: 1,
						lines: text.split(/\r?\n/)
					}, path))
				] });
			}
			// src/client/review/shared.ts
			const addressOf = ({ address, t }) => ({
				...address,
				language: languageOf(t)
			});
			const isLive = ({ run }) => run?.endedAt === void 0;
			/** It changes whenever the host would answer differently. */
			const revisionOf = ({ run, reviews }) => JSON.stringify([
				reviews,
				run?.endedAt,
				run?.dismissedIds
			]);
			const keptRows = (findings) => findings?.items.map((item, index) => ({
				...item,
				key: item.id ?? `kept/${index}`
			})) ?? [];
			/** How many findings of a list the log has only counted. */
			function notKept({ counts, items }, list) {
				const kept = items.filter(({ verdict }) => verdict === list).length;
				return items.length < 50 ? 0 : counts[list] - kept;
			}
			function keptSlice({ view, bookmark: { group = "open" } }) {
				const { findings, run } = view;
				if (findings === void 0) return void 0;
				const slice = sliceFindings({
					rows: keptRows(findings),
					gaps: findings.gaps ?? []
				}, {
					group,
					from: 0,
					count: 50
				}, run?.dismissedIds);
				const confirmed = slice.counts.confirmed + notKept(findings, "confirmed");
				const unchecked = slice.counts.unchecked + notKept(findings, "unchecked");
				return {
					...slice,
					counts: {
						...slice.counts,
						confirmed,
						unchecked
					}
				};
			}
			/** `isCut` says that there are more findings than can be shown. */
			function useFindings(shared) {
				const { view, bookmark } = shared;
				const { group = "open", from = 0, open } = bookmark;
				const count = isLive(view) && open !== "findings" ? 3 : 50;
				const { value, hasFailed } = useAnswer("findings", {
					...addressOf(shared),
					group,
					from,
					count
				}, revisionOf(view));
				const [last, setLast] = (0, react.useState)();
				if (typeof value === "object" && value !== last) setLast(value);
				if (isLive(view) || value !== "gone" && !hasFailed) return {
					slice: last ?? keptSlice(shared),
					isCut: false
				};
				return {
					slice: keptSlice(shared),
					isCut: (view.findings?.items.length ?? 50) >= 50
				};
			}
			/** There is no body until the host has answered. */
			function useBody(shared, { key, claim }) {
				const { value, hasFailed } = useAnswer("finding", {
					...addressOf(shared),
					key
				}, revisionOf(shared.view));
				if (value !== "gone" && !hasFailed) return {
					body: value,
					isCut: false
				};
				const kept = keptRows(shared.view.findings).find((one) => one.key === key);
				return {
					body: {
						claim,
						evidence: kept?.evidence ?? "",
						check: { agent: kept?.checkedBy }
					},
					isCut: true
				};
			}
			// src/client/review/FindingItem.tsx
			const placeOf = ({ file = "", line }) => file && line !== void 0 ? `${file}:${line}` : file;
			/** Only the built-in review, which gives ids, says what a confirmation rests on. */
			function markOf({ id, verdict, hasProof }) {
				if (id === void 0 || verdict !== "confirmed" && verdict !== "older") return verdict;
				return hasProof ? "reproduced" : "byReading";
			}
			function Source({ row, body, t }) {
				const { file = "", line = 0 } = row;
				const { quote, isRemoved } = body;
				const quoted = quote?.split("\n");
				const code = body.code ?? (quoted && line > 0 && !isRemoved ? {
					first: line,
					lines: quoted
				} : void 0);
				const last = line + (isRemoved ? 0 : (quoted?.length ?? 1) - 1);
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)(react_jsx_runtime.Fragment, { children: [
					code && /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Code, {
						path: file,
						caption: placeOf(row),
						marked: [line, last],
						...code
					}),
					!code && file && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("code", { children: placeOf(row) }),
					quote && (isRemoved || !code) && /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Output, {
						caption: t(isRemoved ? "finding.removed" : "finding.quote"),
						text: quote
					})
				] });
			}
			function Section({ title, texts }) {
				if (!texts.some(Boolean)) return null;
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("div", { children: [/* @__PURE__ */ (0, react_jsx_runtime.jsx)("h4", { children: title }), texts.map((text, index) => /* @__PURE__ */ (0, react_jsx_runtime.jsx)("p", { children: text }, index))] });
			}
			function Body({ row, ...shared }) {
				const { address, view, command, t } = shared;
				const { body, isCut } = useBody(shared, row);
				const checker = useMember(address, view, body?.check?.agent);
				const openChecker = useTranscript(checker, command, t);
				const link = useFocusOnReturn(checker?.id);
				const element = (0, react.useRef)(null);
				(0, react.useLayoutEffect)(() => {
					const item = element.current?.parentElement;
					if (item?.contains(document.activeElement)) item.parentElement?.scrollTo(0, item.offsetTop);
				}, [body !== void 0]);
				if (body === void 0) return /* @__PURE__ */ (0, react_jsx_runtime.jsx)("p", {
					className: "uc-finding-body",
					children: t("finding.loading")
				});
				const { claim, notes = [], evidence, check, otherClaims = [], proof, attempt, dismissedFor } = body;
				const isActionable = !isLive(view) && [
					"confirmed",
					"unchecked",
					"older"
				].includes(row.verdict);
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("div", {
					className: "uc-finding-body",
					ref: element,
					children: [
						claim !== row.claim && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("p", {
							className: "uc-finding-claim",
							children: claim
						}),
						[...notes, ...isCut ? [t("finding.cut")] : []].map((note) => /* @__PURE__ */ (0, react_jsx_runtime.jsx)("p", {
							"data-tone": "warn",
							children: note
						}, note)),
						/* @__PURE__ */ (0, react_jsx_runtime.jsx)(Source, {
							row,
							body,
							t
						}),
						/* @__PURE__ */ (0, react_jsx_runtime.jsx)(Section, {
							title: t("finding.dismissedFor"),
							texts: [dismissedFor]
						}),
						/* @__PURE__ */ (0, react_jsx_runtime.jsx)(Section, {
							title: t("finding.evidence"),
							texts: [evidence || (!check?.evidence ? t("finding.noEvidence") : "")]
						}),
						/* @__PURE__ */ (0, react_jsx_runtime.jsx)(Section, {
							title: t("finding.check"),
							texts: [check?.evidence]
						}),
						/* @__PURE__ */ (0, react_jsx_runtime.jsx)(Section, {
							title: t("finding.otherClaims"),
							texts: otherClaims
						}),
						proof && /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Proof, {
							proof,
							kind: row.verdict === "fixed" ? "passes" : "fails",
							t
						}),
						attempt && /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Proof, {
							proof: attempt,
							kind: "attempt",
							t
						}),
						checker && openChecker && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("button", {
							type: "button",
							className: "uc-button uc-link",
							ref: link,
							onClick: openChecker,
							children: t("finding.checker", { name: checker.name })
						}),
						isActionable && row.id !== void 0 && command.writable && /* @__PURE__ */ (0, react_jsx_runtime.jsx)(FindingActions, {
							id: row.id,
							command,
							t
						})
					]
				});
			}
			function FindingItem({ row, isOpen, line, ...shared }) {
				const { t } = shared;
				const { severity, verdict, claim, isNew } = row;
				const mark = markOf(row);
				const isDated = isNew !== void 0 && verdict !== "fixed" && verdict !== "dismissed";
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("li", {
					className: "uc-finding",
					"data-mark": mark,
					"data-severity": severity,
					children: [/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("button", {
						type: "button",
						className: "uc-button uc-finding-line",
						"aria-expanded": isOpen,
						...line,
						children: [
							/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", {
								className: "uc-tag",
								children: [t(`severity.${severity}`), " "]
							}),
							/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", {
								className: "uc-finding-claim",
								children: [claim, " "]
							}),
							/* @__PURE__ */ (0, react_jsx_runtime.jsx)("code", {
								className: "uc-finding-place",
								children: /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("bdi", { children: [placeOf(row), " "] })
							}),
							/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", {
								className: "uc-finding-age",
								"data-new": isNew,
								children: [isDated && t(isNew ? "finding.new" : "finding.known"), " "]
							}),
							/* @__PURE__ */ (0, react_jsx_runtime.jsx)("span", {
								className: "uc-finding-mark",
								children: t(`verdict.${mark}`)
							})
						]
					}), isOpen && /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Body, {
						row,
						...shared
					})]
				});
			}
			// src/client/review/Pager.tsx
			/** Turns the pages of a long list. Its menu goes straight to any of them. */
			function Pager({ from, total, onMove, t }) {
				if (total <= 50) return null;
				const starts = Array.from({ length: Math.ceil(total / 50) }, (_, page) => page * 50);
				const turn = (way, to) => /* @__PURE__ */ (0, react_jsx_runtime.jsx)("button", {
					type: "button",
					className: "uc-button uc-icon-button",
					"data-way": way,
					"aria-label": t(`pager.${way}`),
					"aria-disabled": !starts.includes(to),
					onClick: () => starts.includes(to) && onMove(to),
					children: /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Icon, { name: "chevron" })
				});
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("div", {
					className: "uc-pager",
					children: [
						turn("previous", from - 50),
						/* @__PURE__ */ (0, react_jsx_runtime.jsx)("select", {
							className: "uc-button",
							"aria-label": t("pager.label"),
							value: from,
							onChange: ({ target }) => onMove(Number(target.value)),
							children: starts.map((start) => /* @__PURE__ */ (0, react_jsx_runtime.jsx)("option", {
								value: start,
								children: t("pager.range", {
									first: start + 1,
									last: Math.min(start + 50, total),
									total
								})
							}, start))
						}),
						turn("next", from + 50)
					]
				});
			}
			// src/client/review/Findings.tsx
			const LINE = ".uc-finding-line";
			const FOLDED = {
				open: void 0,
				group: void 0,
				from: void 0,
				finding: void 0
			};
			/** A bare `fix` takes the last review's findings, so those of several reviews are named. */
			function FixAll(shared) {
				const { view, command, t } = shared;
				const isAlone = view.reviews?.length === 1;
				const { value: ids } = useAnswer("confirmedIds", isAlone ? void 0 : addressOf(shared), revisionOf(view));
				if (!isAlone && (typeof ids !== "object" || ids.length === 0)) return null;
				const line = LINES.fix(typeof ids === "object" ? ids : []);
				return /* @__PURE__ */ (0, react_jsx_runtime.jsx)(ActionButton, {
					label: t("findings.fixAll"),
					line,
					startsRun: true,
					isMain: true,
					command
				});
			}
			function List$1({ slice: { rows, gaps }, ...shared }) {
				const { view, bookmark, t } = shared;
				const { open, group, from, finding } = bookmark;
				const list = useKeptScroll(bookmark, "findings");
				const [focused, setFocused] = (0, react.useState)(0);
				const count = open === "findings" ? 50 : open && !isLive(view) ? 0 : 3;
				const shown = rows.slice(0, count);
				const current = Math.min(focused, shown.length - 1);
				(0, react.useLayoutEffect)(() => {
					list.current?.scrollTo(0, 0);
				}, [
					list,
					group,
					from
				]);
				const lastFocus = (0, react.useRef)();
				(0, react.useLayoutEffect)(() => {
					if (lastFocus.current?.isConnected !== false) return;
					lastFocus.current = void 0;
					if (document.activeElement !== document.body) return;
					(list.current?.querySelectorAll(LINE)[current] ?? list.current?.previousElementSibling?.querySelector("button"))?.focus();
				});
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("ul", {
					className: "uc-findings",
					"aria-label": t(group === "gaps" ? "findings.gaps" : "findings.title"),
					ref: list,
					onFocusCapture: ({ target }) => lastFocus.current = target,
					children: [shown.map((row, index) => /* @__PURE__ */ (0, react_jsx_runtime.jsx)(FindingItem, {
						row,
						isOpen: row.key === finding,
						line: {
							tabIndex: index === current || row.key === finding ? 0 : -1,
							onClick: () => bookmark.move({
								open: open === "findings" ? open : void 0,
								finding: row.key === finding ? void 0 : row.key
							}),
							onFocus: () => setFocused(index),
							onKeyDown: (event) => moveFocus(event, list.current, LINE, index)
						},
						...shared
					}, row.key)), gaps.slice(0, count).map((gap, index) => /* @__PURE__ */ (0, react_jsx_runtime.jsx)("li", {
						className: "uc-findings-note",
						children: gap
					}, index))]
				});
			}
			/** The groups that are folded away, with their counts. Each takes the list's place when it is pressed. */
			function Groups({ slice: { counts }, bookmark, t }) {
				const { open, group = "open", from = 0 } = bookmark;
				const isUnfolded = open === "findings";
				const others = FINDING_GROUPS.filter((name) => name !== "open" && counts[name] > 0);
				const more = counts.open - 3;
				const hasOpen = isUnfolded ? counts.open > 0 && others.length > 0 : more > 0;
				if (others.length === 0 && counts.open <= (isUnfolded ? 50 : 3)) return null;
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("div", {
					className: "uc-finding-groups",
					children: [[...hasOpen ? ["open"] : [], ...others].map((name) => /* @__PURE__ */ (0, react_jsx_runtime.jsx)("button", {
						type: "button",
						className: "uc-button uc-run-filter",
						"data-tone": name === "gaps" ? "warn" : void 0,
						"aria-pressed": isUnfolded && name === group,
						onClick: () => bookmark.move(isUnfolded && name === group ? FOLDED : {
							...FOLDED,
							open: "findings",
							group: name
						}),
						children: name === "open" && !isUnfolded ? t("findings.more", { count: more }) : t(`group.${name}`, { count: counts[name] })
					}, name)), isUnfolded && /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Pager, {
						from,
						total: counts[group],
						onMove: (to) => bookmark.move({ from: to }),
						t
					})]
				});
			}
			/** The findings of all of a run's reviews. Only a review that read everything can have found nothing. */
			function Findings(given) {
				const { view, t } = given;
				const isUnfolded = given.bookmark.open === "findings";
				const bookmark = isUnfolded ? given.bookmark : {
					...given.bookmark,
					group: void 0,
					from: void 0
				};
				const shared = {
					...given,
					bookmark
				};
				const { slice, isCut } = useFindings(shared);
				const { reviews = [] } = view;
				const { group = "open", from = 0, move } = bookmark;
				const isPastEnd = from > 0 && slice !== void 0 && from >= slice.counts[group];
				(0, react.useLayoutEffect)(() => {
					if (isPastEnd) move({ from: from - 50 });
				});
				const note = isCut && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("p", {
					className: "uc-findings-note",
					children: t(slice ? "findings.cut" : "review.gone")
				});
				if (slice === void 0) return note;
				const { counts } = slice;
				const first = FINDING_GROUPS.find((name) => counts[name] > 0);
				if (first === void 0) return !isLive(view) && reviews.every(isClean) && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("p", {
					className: "uc-findings-note",
					children: t("findings.none")
				});
				const verdicts = ["confirmed", "unchecked"].filter((verdict) => counts[verdict] > 0);
				const canFix = !isLive(view) && counts.confirmed > 0 && reviews.some(({ parts }) => parts);
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)(react_jsx_runtime.Fragment, { children: [
					/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("div", {
						className: "uc-review-row",
						children: [/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("button", {
							type: "button",
							className: "uc-button uc-run-toggle",
							"aria-expanded": isUnfolded,
							onClick: () => move(isUnfolded ? FOLDED : {
								...FOLDED,
								open: "findings",
								group: first
							}),
							children: [
								/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", {
									className: "uc-run-label",
									children: [t("findings.title"), " "]
								}),
								/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", {
									className: "uc-facts",
									children: [verdicts.length === 0 && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("span", { children: t("findings.noneOpen") }), verdicts.map((verdict) => /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", { children: [t(`findings.${verdict}`, { count: counts[verdict] }), " "] }, verdict))]
								}),
								/* @__PURE__ */ (0, react_jsx_runtime.jsx)(Icon, { name: "chevron" })
							]
						}), canFix && /* @__PURE__ */ (0, react_jsx_runtime.jsx)(FixAll, { ...shared })]
					}),
					/* @__PURE__ */ (0, react_jsx_runtime.jsx)(List$1, {
						slice,
						...shared
					}),
					(isUnfolded || bookmark.open === void 0) && /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Groups, {
						slice,
						...shared
					}),
					note
				] });
			}
			// src/client/review/Scopes.tsx
			function UnreadFiles({ index, total, ...shared }) {
				const { t } = shared;
				const [from, setFrom] = (0, react.useState)(0);
				const { value, hasFailed } = useAnswer("unreadFiles", {
					...addressOf(shared),
					review: index,
					from,
					count: 50
				});
				if (value === "gone" || hasFailed) return /* @__PURE__ */ (0, react_jsx_runtime.jsx)("p", {
					className: "uc-findings-note",
					children: t("review.gone")
				});
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)(react_jsx_runtime.Fragment, { children: [/* @__PURE__ */ (0, react_jsx_runtime.jsx)("ul", {
					className: "uc-findings uc-files",
					"aria-label": t("review.files"),
					children: value?.map(({ path, status, reason }, at) => /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("li", {
						"data-status": status,
						children: [
							/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", {
								className: "uc-tag",
								children: [t(`review.${status}`), " "]
							}),
							/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("code", { children: [path, " "] }),
							/* @__PURE__ */ (0, react_jsx_runtime.jsx)("span", { children: reason })
						]
					}, at))
				}, from), /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Pager, {
					from,
					total,
					onMove: setFrom,
					t
				})] });
			}
			function Scope({ review, index, ...shared }) {
				const { view, bookmark, t } = shared;
				const { scope, parts } = review;
				if (scope === void 0) return null;
				if (isLive(view) && parts !== void 0 && parts.total > 0) {
					const key = `review.parts${parts.total === 1 ? ".one" : ""}${scope.base ? ".against" : ""}`;
					return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("p", {
						className: "uc-scope-line",
						children: [
							/* @__PURE__ */ (0, react_jsx_runtime.jsx)(Icon, { name: "file" }),
							/* @__PURE__ */ (0, react_jsx_runtime.jsx)("span", { children: t(key, {
								...parts,
								base: scope.base ?? ""
							}) }),
							/* @__PURE__ */ (0, react_jsx_runtime.jsx)("progress", {
								className: "uc-bar",
								value: parts.read,
								max: parts.total,
								"aria-hidden": true
							})
						]
					});
				}
				const text = /* @__PURE__ */ (0, react_jsx_runtime.jsx)("span", { children: scopeLines(review, languageOf(t)).join(" · ") });
				const total = isLive(view) ? 0 : scope.skipped + scope.unread;
				const isOpen = total > 0 && bookmark.open === "files" && bookmark.review === index;
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)(react_jsx_runtime.Fragment, { children: [/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("div", {
					className: "uc-review-row",
					"data-tone": total > 0 && scope.unread > 0 ? "warn" : void 0,
					children: [total === 0 ? /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("p", {
						className: "uc-scope-line",
						children: [/* @__PURE__ */ (0, react_jsx_runtime.jsx)(Icon, { name: "file" }), text]
					}) : /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("button", {
						type: "button",
						className: "uc-button uc-run-toggle uc-scope-line",
						"aria-expanded": isOpen,
						onClick: () => bookmark.move({
							open: isOpen ? void 0 : "files",
							review: index
						}),
						children: [text, /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Icon, { name: "chevron" })]
					}), !isLive(view) && review.annex !== void 0 && /* @__PURE__ */ (0, react_jsx_runtime.jsx)(ReviewAgain, {
						review: index,
						...shared
					})]
				}), isOpen && /* @__PURE__ */ (0, react_jsx_runtime.jsx)(UnreadFiles, {
					index,
					total,
					...shared
				})] });
			}
			/** What each review has read, and against which base. It unfolds to the files that it has not. */
			function Scopes(shared) {
				return shared.view.reviews?.map((review, index) => /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Scope, {
					review,
					index,
					...shared
				}, index));
			}
			// src/client/run/CopyReport.tsx
			function CopyReport({ folder, onError, t }) {
				const [copied, setCopied] = (0, react.useState)(false);
				const path = `${folder}${folder.startsWith("/") ? "/" : "\\"}${REPORT_FILE}`;
				async function copy() {
					try {
						await navigator.clipboard.writeText(path);
						setCopied(true);
					} catch {
						onError(t("report.copyFailed", { path }));
					}
				}
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("button", {
					type: "button",
					className: "uc-button uc-run-report",
					title: path,
					onClick: () => void copy(),
					onBlur: () => setCopied(false),
					children: [/* @__PURE__ */ (0, react_jsx_runtime.jsx)(Icon, { name: copied ? "check" : "copy" }), /* @__PURE__ */ (0, react_jsx_runtime.jsx)("span", {
						"aria-live": "polite",
						children: t(copied ? "report.copied" : "report.copy")
					})]
				});
			}
			// src/client/run/groups.ts
			/** The order of the panel's rows: by phase, each member under its parent, and those at work or in trouble first. */
			const RANKS = {
				running: 0,
				waiting: 0,
				failed: 1,
				cut: 1,
				interrupted: 1,
				queued: 2,
				stopped: 3,
				done: 4
			};
			/** The lowest rank comes first. */
			function rankOf({ state }) {
				return RANKS[state];
			}
			const byRank = (a, b) => a.rank - b.rank;
			/** The top-level branches in spawn order. A member whose parent is not listed is top-level. */
			function branchesOf(members, rank) {
				const ids = new Set(members.map(({ id }) => id));
				const sorted = members.toSorted((a, b) => a.order - b.order);
				const children = Map.groupBy(sorted, ({ parent }) => ids.has(parent) ? parent : void 0);
				const below = (parent, depth) => (children.get(parent?.id) ?? []).map((member) => {
					const label = parent !== void 0 && member.name.startsWith(`${parent.name}/`) ? member.name.slice(parent.name.length + 1) : shortName(member.name);
					const inner = below(member, depth + 1).toSorted(byRank);
					return {
						top: member,
						rows: [{
							member,
							depth,
							label
						}, ...inner.flatMap((branch) => branch.rows)],
						rank: Math.min(rank(member), inner[0]?.rank ?? 1e400)
					};
				});
				return below(void 0, 0);
			}
			function groupsOf(members, workflows, rank = rankOf) {
				const titleOf = (member) => {
					const name = workflows.find(({ number }) => number === member?.workflow)?.name;
					return workflows.length > 1 ? [name, member?.phase].filter(Boolean).join(" · ") : member?.phase ?? "";
				};
				return [...Map.groupBy(branchesOf(members, rank), ({ top }) => `${top.workflow}/${top.phase}`)].map(([key, branches]) => {
					const sorted = branches.toSorted(byRank);
					const rows = sorted.flatMap((branch) => branch.rows);
					return {
						key,
						title: titleOf(sorted[0]?.top),
						rows,
						rank: sorted[0]?.rank ?? 0
					};
				}).toSorted(byRank);
			}
			// src/client/run/Summary.tsx
			/** From this share of the allowance on, the bar is amber. */
			const NEARLY_SPENT = .8;
			function describeTokens({ fresh, cached, output }, t) {
				return t("run.tokens.parts", {
					fresh: formatTokens(fresh),
					cached: formatTokens(cached),
					output: formatTokens(output)
				});
			}
			function Counts({ totals, t }) {
				const counts = countsOf(totals);
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", {
					className: "uc-facts",
					children: [counts.length === 0 && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("span", { children: t("run.noAgents") }), counts.map(([state, count]) => /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", {
						"data-state": state,
						children: [formatCount(state, count, t), " "]
					}, state))]
				});
			}
			/** A model with no price adds nothing to the amount, which is then only a lower bound. */
			function describeCost(cost, { maxRunCost }, t) {
				const spent = `${cost.models.every(({ amount }) => amount !== void 0) ? "≈" : "≥"}${formatMoney(cost)}`;
				return maxRunCost?.amount ? t("run.cost.of", {
					spent,
					limit: formatMoney(maxRunCost)
				}) : spent;
			}
			/** The share of whichever limit is nearer, money or tokens. A run with neither limit has none. */
			function shareSpent({ cost, maxRunCost, maxRunTokens }, tokens) {
				const shares = [...cost && maxRunCost?.amount ? [cost.counted / maxRunCost.amount] : [], ...maxRunTokens > 0 ? [charged(tokens) / maxRunTokens] : []];
				return shares.length === 0 ? void 0 : Math.min(1, Math.max(...shares));
			}
			/** Money against its limit, with tokens and time behind it. */
			function Usage({ run, tokens, taskCost, now, t }) {
				const { cost } = run;
				const share = shareSpent(run, tokens);
				const level = share === 1 ? "spent" : (share ?? 0) >= NEARLY_SPENT ? "low" : "ample";
				const all = cost?.models.reduce((sum, model) => addTokens(sum, model.tokens), NO_TOKENS) ?? tokens;
				const cached = cacheShare(all);
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("div", {
					className: "uc-run-usage",
					children: [
						cost && /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", {
							className: "uc-run-cost",
							title: t("run.cost.hint"),
							children: [describeCost(cost, run, t), " "]
						}),
						share !== void 0 && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("progress", {
							className: "uc-bar",
							"data-level": level,
							value: share,
							"aria-label": t("run.allowance")
						}),
						/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", {
							className: "uc-facts",
							children: [
								taskCost && /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", {
									title: t("run.cost.task.hint"),
									children: [t("run.cost.task", { spent: formatMoney(taskCost) }), " "]
								}),
								/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", {
									title: describeTokens(all, t),
									children: [t("run.tokens", { spent: formatTokens(charged(all) + all.cached) }), " "]
								}),
								cached !== void 0 && /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", {
									className: "uc-run-cached",
									children: [t("run.cache", { percent: cached }), " "]
								}),
								/* @__PURE__ */ (0, react_jsx_runtime.jsx)("span", { children: formatDuration(now - run.startedAt, t) })
							]
						})
					]
				});
			}
			/** What the sum is made of: each model's share, and the members' tokens against their own allowance. */
			function Breakdown({ run: { cost, maxRunTokens }, tokens, t }) {
				const amounts = {
					spent: formatTokens(charged(tokens)),
					limit: formatTokens(maxRunTokens)
				};
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("ul", {
					className: "uc-run-parts",
					children: [
						cost?.models.map(({ model, amount, tokens: used }) => {
							const price = amount === void 0 ? t("run.cost.unpriced") : formatMoney({
								amount,
								currency: cost.currency
							});
							return /* @__PURE__ */ (0, react_jsx_runtime.jsx)("li", { children: [
								model,
								price,
								describeTokens(used, t)
							].join(" · ") }, model);
						}),
						cost === void 0 && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("li", { children: describeTokens(tokens, t) }),
						maxRunTokens > 0 && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("li", {
							title: t("run.tokens.hint"),
							children: t("run.tokens.of", amounts)
						})
					]
				});
			}
			// src/client/run/MemberItem.tsx
			/** Deeper members share this indent, so that their names keep some room. */
			const MAX_INDENT = 5;
			const MAX_FILES = 3;
			function describeChanges({ count, files }, t) {
				const names = files.slice(0, MAX_FILES).join(t("list.names"));
				return t("member.changed", { files: count > MAX_FILES ? t("list.more", {
					names,
					count: count - MAX_FILES
				}) : names });
			}
			/** One agent's row. It opens the agent's transcript, and its button stops that agent alone. */
			function MemberItem({ member, depth, label, now, command, t, children, ...focus }) {
				const { state, startedAt, changed, access, reused } = member;
				const cause = member.cause?.code === "person" ? void 0 : member.cause;
				const open = useTranscript(member, command, t);
				const opener = useFocusOnReturn(member.id);
				const notesId = (0, react.useId)();
				const name = shortName(member.name) || t("member.unnamed");
				const tool = isAtWork(state) ? member.tool : void 0;
				const mark = reused ? "reused" : access;
				const tokens = formatTokens(charged(member.tokens) + member.tokens.cached);
				const time = startedAt === void 0 ? "" : formatDuration((member.endedAt ?? now) - startedAt, t);
				const facts = [
					name,
					formatState(state, t),
					tool,
					mark && t(`mark.${mark}`),
					t("run.tokens", { spent: tokens }),
					time
				].filter(Boolean).join(t("list.comma"));
				function stop({ currentTarget }) {
					currentTarget.parentElement?.querySelector("button")?.focus();
					command.send(LINES.stop(member.id));
				}
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("li", {
					className: "uc-member",
					"data-state": state,
					"aria-level": depth + 1,
					children: [
						/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("div", {
							style: { paddingInlineStart: Math.min(depth, MAX_INDENT) * 16 },
							children: [/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("button", {
								ref: opener,
								type: "button",
								className: "uc-button uc-member-open",
								"aria-label": t(open ? "member.open" : "member.facts", { facts }),
								"aria-describedby": notesId,
								"aria-disabled": !open,
								onClick: open,
								...focus,
								children: [
									/* @__PURE__ */ (0, react_jsx_runtime.jsx)(Icon, { name: state }),
									/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", {
										className: "uc-member-name",
										title: name,
										children: [
											label || name,
											" ",
											mark && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("span", {
												className: "uc-tag",
												title: t(`mark.${mark}.hint`),
												children: t(`mark.${mark}`)
											})
										]
									}),
									/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", {
										className: "uc-member-doing",
										children: [/* @__PURE__ */ (0, react_jsx_runtime.jsx)("span", {
											className: "uc-member-state",
											children: formatState(state, t)
										}), tool && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("span", {
											className: "uc-member-tool",
											children: tool
										})]
									}),
									/* @__PURE__ */ (0, react_jsx_runtime.jsx)("span", {
										className: "uc-member-tokens",
										title: describeTokens(member.tokens, t),
										children: startedAt !== void 0 && tokens
									}),
									/* @__PURE__ */ (0, react_jsx_runtime.jsx)("span", {
										className: "uc-member-time",
										children: time
									})
								]
							}), /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("div", {
								id: notesId,
								className: "uc-member-notes",
								children: [
									cause && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("p", {
										className: "uc-member-cause",
										children: formatCause(cause, t)
									}),
									member.unread !== void 0 && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("p", { children: t("member.unread", { text: member.unread }) }),
									changed && changed.count > 0 && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("p", {
										title: changed.files.join("\n"),
										children: describeChanges(changed, t)
									})
								]
							})]
						}),
						isAtWork(state) && command.writable && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("button", {
							type: "button",
							className: "uc-button uc-icon-button uc-member-stop",
							title: t("member.stop", { name }),
							"aria-label": t("member.stop", { name }),
							"aria-disabled": command.pending.includes(LINES.stop(member.id)),
							onClick: onSingleClick(stop),
							...focus,
							children: /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Icon, { name: "stop" })
						}),
						children
					]
				});
			}
			// src/client/run/useSteadyRanks.ts
			/** A pointer that has been still for this long is no longer aiming at anything. */
			const AIMING_MS = 2e3;
			/** While the pointer moves over the list, rows keep their order, so that a press cannot stop the wrong agent. */
			function useSteadyRanks(members) {
				const [held, hold] = (0, react.useState)();
				const release = (0, react.useRef)();
				return {
					rank: (0, react.useCallback)((member) => held ? held.get(member.id) ?? Number.MAX_SAFE_INTEGER : rankOf(member), [held]),
					onPointerMove() {
						if (held === void 0) hold(new Map(members.map((member) => [member.id, rankOf(member)])));
						clearTimeout(release.current);
						release.current = setTimeout(() => hold(void 0), AIMING_MS);
					}
				};
			}
			// src/client/run/MemberList.tsx
			/** Only one row is in the tab order, so that a long list is no trap. The arrow keys move between rows. */
			function MemberList({ members, isLoading, address, run, bookmark, children, ...shared }) {
				const { workflows, patches, endedAt } = run;
				const { filter, memberId, move } = bookmark;
				const list = useKeptScroll(bookmark, isLoading ? "agents" : `agents/${filter}`);
				const { rank, ...aiming } = useSteadyRanks(members);
				const groups = (0, react.useMemo)(() => {
					return groupsOf(members.filter(({ state }) => FILTERS[filter](state)), workflows ?? [], rank);
				}, [
					members,
					workflows,
					filter,
					rank
				]);
				const rows = groups.flatMap((group) => group.rows);
				const current = rows.find(({ member }) => member.id === memberId) ?? rows[0];
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("div", {
					className: "uc-members",
					ref: list,
					onWheel: () => move({}),
					...aiming,
					children: [groups.map((group) => {
						const title = group.title || (groups.length > 1 ? shared.t("run.members.other") : "");
						return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("div", { children: [title && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("h4", {
							className: "uc-phase",
							children: title
						}), /* @__PURE__ */ (0, react_jsx_runtime.jsx)("ul", {
							"aria-label": title || shared.t("run.members"),
							children: group.rows.map((row) => /* @__PURE__ */ (0, react_jsx_runtime.jsx)(MemberItem, {
								...row,
								...shared,
								tabIndex: row === current ? 0 : -1,
								onFocus: () => move({ memberId: row.member.id }),
								onKeyDown: (event) => moveFocus(event, list.current, ".uc-member-open", rows.indexOf(row)),
								children: /* @__PURE__ */ (0, react_jsx_runtime.jsx)(MemberPatch, {
									memberId: row.member.id,
									patches,
									hasEnded: endedAt !== void 0,
									tabIndex: row === current ? 0 : -1,
									address,
									bookmark,
									...shared
								})
							}, row.member.id))
						})] }, group.key);
					}), children]
				});
			}
			// src/client/run/Agents.tsx
			/** A list longer than this gets filters. */
			const SHORT_LIST = 8;
			function Filters({ view: { totals }, members, isLoading, run, bookmark, t }) {
				const total = countOf(totals, "all");
				if (total <= SHORT_LIST && bookmark.filter === "all") return null;
				const isLive = run.endedAt === void 0;
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("div", {
					className: "uc-run-filters",
					children: [(isLive ? [
						"all",
						"atWork",
						"unfinished"
					] : ["all", "unfinished"]).map((name) => /* @__PURE__ */ (0, react_jsx_runtime.jsx)("button", {
						type: "button",
						className: "uc-button uc-run-filter",
						"aria-pressed": name === bookmark.filter,
						onClick: () => bookmark.move({ filter: name }),
						children: t(`filter.${name}`, { count: countOf(totals, name) })
					}, name)), members.length < total && !isLoading && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("span", { children: t(isLive ? "filter.listed" : "filter.unreachable", { count: members.length }) })]
				});
			}
			function List({ view, ...shared }) {
				const { address, run, t } = shared;
				const listed = useMembers(address, view);
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)(react_jsx_runtime.Fragment, { children: [/* @__PURE__ */ (0, react_jsx_runtime.jsx)(MemberList, {
					...listed,
					...shared,
					children: run.endedAt !== void 0 && /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Breakdown, {
						run,
						tokens: view.totals.tokens,
						t
					})
				}), /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Filters, {
					view,
					...listed,
					...shared
				})] });
			}
			/** The counts of a run's agents, which unfold to their rows. */
			function Agents(props) {
				const { view, run, bookmark, command, t } = props;
				const open = bookmark.open === "agents";
				const ended = run.endedAt !== void 0;
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)(react_jsx_runtime.Fragment, { children: [/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("div", {
					className: "uc-run-agents",
					children: [/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("button", {
						type: "button",
						className: "uc-button uc-run-toggle",
						"aria-expanded": open,
						onClick: () => bookmark.move({ open: open ? void 0 : "agents" }),
						children: [
							/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", {
								className: "uc-run-label",
								children: [t("run.members"), " "]
							}),
							/* @__PURE__ */ (0, react_jsx_runtime.jsx)(Counts, {
								totals: view.totals,
								t
							}),
							/* @__PURE__ */ (0, react_jsx_runtime.jsx)(Icon, { name: "chevron" })
						]
					}), ended && run.folder !== void 0 && run.folderError === void 0 && /* @__PURE__ */ (0, react_jsx_runtime.jsx)(CopyReport, {
						folder: run.folder,
						onError: command.setError,
						t
					})]
				}), open && /* @__PURE__ */ (0, react_jsx_runtime.jsx)(List, { ...props })] });
			}
			// src/client/run/Notices.tsx
			/** From this length on, a pause also gives the time of day at which it ends. */
			const LONG_PAUSE_MS = 6e4;
			const ICONS$1 = {
				error: "failed",
				warn: "cut",
				plain: "stopped"
			};
			function Notice({ tone, why, advice, icon }) {
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("li", {
					className: "uc-notice",
					"data-tone": tone,
					children: [/* @__PURE__ */ (0, react_jsx_runtime.jsx)(Icon, { name: icon ?? ICONS$1[tone] }), /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("div", { children: [/* @__PURE__ */ (0, react_jsx_runtime.jsx)("p", {
						className: "uc-notice-why",
						title: why,
						children: why
					}), advice && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("p", { children: advice })] })]
				});
			}
			function describePause(until, now, t) {
				const left = Math.ceil((until - now) / 1e3) * 1e3;
				if (left <= 0) return t("run.paused");
				const clock = new Date(until).toLocaleTimeString(languageOf(t), { timeStyle: "short" });
				const second = t(left < LONG_PAUSE_MS ? "run.resumes" : "run.resumes.at", {
					time: formatDuration(left, t),
					clock
				});
				return t("sentences", {
					first: t("run.paused"),
					second
				});
			}
			/** Everything about a run that the person must see without a click. */
			function Notices({ view, run, account, now, disconnected, t }) {
				const { endedAt, pausedUntil, folderError } = run;
				const atWork = endedAt === void 0;
				const { isHeldBack, reused } = account;
				const notes = [
					...isHeldBack ? [ADVICE.heldBack[languageOf(t)]] : [],
					...atWork || reused === 0 ? [] : [t(reused === 1 ? "run.reused.one" : "run.reused.many", { count: reused })],
					...atWork ? [] : account.notes
				];
				const leftOver = view.leftOver.map(({ name }) => name);
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("ul", {
					className: "uc-notices",
					"aria-label": t("run.notices"),
					children: [
						atWork && disconnected && /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Notice, {
							tone: "warn",
							why: t("run.disconnected"),
							advice: t("next.disconnected")
						}),
						atWork && pausedUntil !== void 0 && !disconnected && /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Notice, {
							tone: "warn",
							icon: "interrupted",
							why: describePause(pausedUntil, now, t)
						}),
						troublesOf(account, t).map((trouble, index) => /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Notice, { ...trouble }, index)),
						!atWork && leftOver.length > 0 && /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Notice, {
							tone: "warn",
							icon: "queued",
							why: t("why.leftOver", { names: listNames(leftOver, t) })
						}),
						folderError !== void 0 && /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Notice, {
							tone: "warn",
							why: t("why.folder", { error: folderError }),
							advice: t("next.folder")
						}),
						notes.map((note) => /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Notice, {
							tone: "plain",
							icon: "message",
							why: note
						}, note))
					]
				});
			}
			// src/client/run/Resume.tsx
			/** What an incomplete run has kept, and the step that gets it further. */
			function Resume({ address, view, next, looks, command, t }) {
				const revision = `${looks}/${command.error}`;
				const warning = useAnswer("resumeWarning", next === "resume" ? address : void 0, revision).value;
				const action = (name) => ({
					label: t(`run.${name}`),
					line: LINES[name],
					startsRun: true
				});
				if (warning?.text) {
					const { costOfAll } = warning;
					const second = costOfAll ? t("next.choice.cost", { cost: costOfAll }) : t("next.choice");
					return /* @__PURE__ */ (0, react_jsx_runtime.jsx)(NextStep, {
						text: t("sentences", {
							first: warning.text[languageOf(t)],
							second
						}),
						tone: "warn",
						actions: [action("resumeFresh"), action("resumeKeep")],
						command
					});
				}
				return /* @__PURE__ */ (0, react_jsx_runtime.jsx)(NextStep, {
					text: t("sentences", {
						first: whatIsKept(view, t),
						second: describeStep(next, t)
					}),
					actions: next === "resume" || next === "answer" ? [action("resume")] : [],
					command
				});
			}
			// src/client/run/useLooks.ts
			/** Counts the times that the person has turned to the panel, and so may have edited files or picked a model since. */
			function useLooks(panel, isWanted) {
				const [looks, look] = (0, react.useReducer)((count) => count + 1, 0);
				(0, react.useEffect)(() => {
					const element = panel.current;
					if (element === null || !isWanted) return void 0;
					const listening = new AbortController();
					const { signal } = listening;
					const isInside = (target) => target instanceof Node && element.contains(target);
					window.addEventListener("focus", look, { signal });
					document.addEventListener("visibilitychange", () => document.hidden || look(), { signal });
					element.addEventListener("pointerenter", look, { signal });
					element.addEventListener("focusin", ({ relatedTarget }) => isInside(relatedTarget) || look(), { signal });
					return () => listening.abort();
				}, [panel, isWanted]);
				return looks;
			}
			// src/client/run/useNow.ts
			/** The time, renewed each second while `ticking`. Nothing is asked of the host. */
			function useNow(ticking) {
				const [now, setNow] = (0, react.useState)(Date.now);
				(0, react.useEffect)(() => {
					if (!ticking) return void 0;
					const tick = () => setNow(Date.now());
					const first = setTimeout(tick);
					const later = setInterval(tick, 1e3);
					return () => {
						clearTimeout(first);
						clearInterval(later);
					};
				}, [ticking]);
				return now;
			}
			// src/client/run/RunPanel.tsx
			const ICONS = {
				finished: "done",
				stopped: "stopped",
				failed: "failed",
				unfinished: "cut"
			};
			/** The workflow at work, with the latest line that its script logged. A receipt names all of the run's workflows. */
			function Workflows({ run: { workflows = [], endedAt }, t }) {
				const running = endedAt === void 0 ? workflows.findLast(({ state }) => state === "running") : void 0;
				const names = new Set((running ? [running] : workflows).map(({ name }) => name));
				if (workflows.every(({ name, reviews }) => name === "review" && reviews) && !running?.log) return null;
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("p", {
					className: "uc-run-log",
					title: running?.log,
					children: [
						/* @__PURE__ */ (0, react_jsx_runtime.jsx)("span", {
							className: "uc-run-label",
							children: t("run.workflow", { name: [...names].join(t("list.names")) })
						}),
						" ",
						running?.log
					]
				});
			}
			const Panel = (0, react.memo)(function Panel({ sessionId, view, run, account, answerId, t }) {
				const { standing, next, taskCost } = account;
				const atWork = standing === "atWork";
				const lost = useCell(usePage().disconnected);
				const command = useCommand(sessionId, t, answerId);
				const clock = useNow(atWork && !lost);
				const now = run.endedAt ?? clock;
				const bookmark = useBookmark(sessionId, run, view);
				const panel = (0, react.useRef)(null);
				useReportDocked(panel, sessionId);
				const looks = useLooks(panel, !atWork);
				useAnswer("checkPatches", !atWork && run.patches ? { sessionId } : void 0, looks);
				const shared = {
					address: {
						sessionId,
						run: run.number
					},
					bookmark,
					command,
					t
				};
				const focused = (0, react.useRef)(null);
				(0, react.useLayoutEffect)(() => {
					if (focused.current?.isConnected === false && document.activeElement === document.body) panel.current?.querySelector(".uc-run-agents > button")?.focus();
				}, [atWork]);
				const counts = countsOf(view.totals).map(([state, count]) => formatCount(state, count, t));
				const title = t(`run.${standing}`);
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("section", {
					ref: panel,
					className: "uc-dock uc-run",
					"data-standing": standing,
					"data-lost": lost,
					"aria-label": t("run.label"),
					onFocusCapture: ({ target }) => focused.current = target,
					children: [
						/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("div", {
							className: "uc-run-head",
							children: [
								/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("h3", {
									className: "uc-run-title",
									children: [atWork ? /* @__PURE__ */ (0, react_jsx_runtime.jsx)(FanIcon, { lit: 3 }) : /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Icon, { name: ICONS[standing] }), title]
								}),
								/* @__PURE__ */ (0, react_jsx_runtime.jsx)(Usage, {
									run,
									taskCost,
									tokens: view.totals.tokens,
									now,
									t
								}),
								atWork && /* @__PURE__ */ (0, react_jsx_runtime.jsx)(StopAll, {
									command,
									t
								}),
								!atWork && command.writable && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("button", {
									type: "button",
									className: "uc-button uc-icon-button",
									title: t("run.dismiss"),
									"aria-label": t("run.dismiss"),
									"aria-disabled": command.pending.includes(LINES.dismiss),
									onClick: onSingleClick(({ currentTarget }) => {
										command.send(LINES.dismiss);
										focusComposer(currentTarget);
									}),
									children: /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Icon, { name: "close" })
								})
							]
						}),
						/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("output", {
							className: "uc-unseen",
							children: [!atWork && t("run.ended.spoken", {
								title,
								counts: counts.join(t("list.comma"))
							}), atWork && run.pausedUntil !== void 0 && t("run.paused")]
						}),
						/* @__PURE__ */ (0, react_jsx_runtime.jsx)(Scopes, {
							view,
							...shared
						}),
						/* @__PURE__ */ (0, react_jsx_runtime.jsx)(ErrorLine, {
							command,
							t
						}),
						/* @__PURE__ */ (0, react_jsx_runtime.jsx)(Notices, {
							account,
							view,
							run,
							now,
							disconnected: lost,
							t
						}),
						next && /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Resume, {
							view,
							next,
							looks,
							...shared
						}),
						(view.reviews ?? view.findings) && /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Findings, {
							view,
							...shared
						}),
						/* @__PURE__ */ (0, react_jsx_runtime.jsx)(Workflows, {
							run,
							t
						}),
						/* @__PURE__ */ (0, react_jsx_runtime.jsx)(Fix, {
							run,
							...shared
						}),
						!atWork && /* @__PURE__ */ (0, react_jsx_runtime.jsx)(MemberPatches, {
							patches: run.patches,
							...shared
						}),
						!isEmpty(view, run) && /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Agents, {
							view,
							run,
							now,
							...shared
						})
					]
				});
			});
			/** The live run above the composer, and its receipt afterwards. */
			function RunPanel(props) {
				const { sessionId, t } = props;
				const published = usePublishedRun(props);
				const [last, setLast] = (0, react.useState)(published);
				const view = isBetweenRuns(last, published) ? last : published;
				if (view !== last) setLast(view);
				const answerId = usePublishedAnswer(props)?.id;
				const unattended = useUnattended(props);
				const run = shownRun(view, sessionId);
				if (view?.account === void 0 || run === void 0 || sessionId === void 0 || unattended) return null;
				return /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Panel, {
					sessionId,
					view,
					run,
					account: view.account,
					answerId,
					t
				}, run.number);
			}
			// src/client/run/UnreadMessage.tsx
			/** In a member's own view, what the person had queued for it when it was ended. DSH's queue is empty by then. */
			function UnreadMessage(props) {
				return useUnattended(props) ? /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Message, { ...props }) : null;
			}
			function Message(props) {
				const text = usePublishedUnread(props);
				if (text === void 0) return null;
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("div", {
					className: "uc-dock uc-answer",
					children: [/* @__PURE__ */ (0, react_jsx_runtime.jsx)(Icon, { name: "message" }), /* @__PURE__ */ (0, react_jsx_runtime.jsx)("output", {
						className: "uc-answer-body",
						children: props.t("member.unread", { text })
					})]
				});
			}
			// src/client/settings/form.ts
			/** Works out what the card shows for each setting, and what saving the person's edits would write. */
			const GROUPS = {
				spending: [
					"maxRunCost",
					"maxRunTokens",
					"maxAgentSteps",
					"childModel",
					"prices"
				],
				agents: [
					"maxConcurrentWorkflowAgents",
					"maxWorkflowAgents",
					"maxConcurrentSubagents",
					"maxTotalSubagents",
					"maxDepth"
				],
				other: [
					"maxWaitMs",
					"maxBarrierSteps",
					"language",
					"runsDir"
				]
			};
			const FIELD_KEYS = Object.values(GROUPS).flat();
			const PRICE_COLUMNS = [
				"model",
				"cached",
				"fresh",
				"output"
			];
			/** Unlike `formatMoney`, this never rounds, since the text is saved. */
			function signed({ amount, currency }) {
				return `${currency === "CNY" ? "¥" : "$"}${amount}`;
			}
			function typedOf(key, settings) {
				if (key === "maxRunCost") return signed(settings.maxRunCost);
				if (key !== "prices") return settings[key].toLocaleString("en");
				return Object.entries(settings.prices).map(([model, { cached, fresh, output, currency = "USD" }]) => {
					const price = (amount) => signed({
						amount,
						currency
					});
					return {
						model,
						cached: price(cached),
						fresh: price(fresh),
						output: price(output)
					};
				});
			}
			function readPriceRows(rows, bare) {
				const filled = rows.filter((row) => PRICE_COLUMNS.some((column) => row[column].trim() !== ""));
				const entries = filled.map(({ model, ...prices }) => {
					const stated = Object.values(prices).map((price) => readMoney(price, bare)?.currency);
					return [model.trim(), {
						...prices,
						currency: stated.find((it) => it !== bare) ?? bare
					}];
				});
				const prices = SETTINGS.prices.read(Object.fromEntries(entries));
				return prices && Object.keys(prices).length === filled.length ? prices : void 0;
			}
			/** The value to save, null for the default, or undefined if the text is invalid. A bare amount is in `bare`. */
			function readTyped(key, typed, bare) {
				if (typed === null) return null;
				if (typeof typed !== "string") return readPriceRows(typed, bare);
				if (typed.trim() === "" && SETTINGS[key].default !== "") return null;
				if (key !== "maxRunCost") return SETTINGS[key].read(typed);
				const money = readMoney(typed, bare);
				return money && signed(money);
			}
			function readForm({ layers, base, own }, drafts, t) {
				const language = languageOf(t);
				const { settings, problems } = readSettings(...layers);
				const defaultCost = DEFAULT_RUN_COST[resolveLanguage(settings.language, language)];
				const withCost = (it) => ({
					...it,
					maxRunCost: it.maxRunCost ?? defaultCost
				});
				const [inForce, afterReset] = [withCost(settings), withCost(readSettings(base).settings)];
				const { currency } = inForce.maxRunCost;
				const rows = FIELD_KEYS.map((key) => {
					const draft = drafts[key];
					const bad = problems.find((problem) => problem.kind === "value" && problem.key === key);
					const good = typedOf(key, inForce);
					const fallback = typedOf(key, afterReset);
					const isOwn = Object.hasOwn(own, key);
					const value = draft === void 0 ? void 0 : readTyped(key, draft, currency);
					const differs = bad !== void 0 || JSON.stringify(value) !== JSON.stringify(readTyped(key, good, currency));
					const isInvalid = draft !== void 0 && value === void 0;
					const allows = t("settings.allows", { allows: SETTINGS[key].allows[language] });
					let problem = bad && draft === void 0 ? describeSettingProblem(bad)[language] : void 0;
					if (isInvalid) problem = key === "prices" ? t("prices.invalid") : allows;
					const stored = bad?.kind === "value" && key !== "prices" ? asText(bad.value) : good;
					return {
						field: {
							key,
							typed: draft === null ? fallback : draft ?? stored,
							fallback,
							problem,
							canReset: isOwn && value !== null
						},
						changes: value !== void 0 && (value === null ? isOwn : differs) ? [{
							key,
							value
						}] : [],
						isInvalid
					};
				});
				const strays = problems.flatMap((problem) => {
					const key = "key" in problem ? problem.key : void 0;
					if (FIELD_KEYS.some((shown) => shown === key)) return [];
					const removable = key !== void 0 && Object.hasOwn(own, key) ? key : void 0;
					return [{
						text: describeSettingProblem(problem)[language],
						removable
					}];
				});
				const removals = strays.flatMap(({ removable: key }) => key && drafts[key] === null ? [{
					key,
					value: null
				}] : []);
				return {
					fields: rows.map(({ field }) => field),
					strays: strays.filter(({ removable }) => !removals.some(({ key }) => key === removable)),
					changes: [...rows.flatMap(({ changes }) => changes), ...removals],
					isInvalid: rows.some(({ isInvalid }) => isInvalid),
					blocksRuns: problems.length > 0,
					badKeys: FIELD_KEYS.filter((key) => problems.some((problem) => "key" in problem && problem.key === key))
				};
			}
			function asText(value) {
				return typeof value === "string" ? value : JSON.stringify(value);
			}
			// src/client/settings/editor.ts
			/** Holds the card's unsaved edits and saves them. It outlives the card, so leaving the page loses no edit. */
			function createEditor(scope, layersOf, listModels, isFile) {
				const edits = cell({
					drafts: {},
					status: "editing",
					failed: []
				});
				return {
					scope,
					edits,
					layersOf,
					listModels,
					edit(drafts) {
						edits.set({
							drafts,
							status: edits.get().status === "saving" ? "saving" : "editing",
							failed: []
						});
					},
					async save(changes) {
						const sent = edits.get().drafts;
						edits.set({
							drafts: sent,
							status: "saving",
							failed: []
						});
						const runsDir = changes.find(({ key }) => key === "runsDir")?.value;
						if (typeof runsDir === "string" && await isFile(runsDir)) return edits.set({
							drafts: edits.get().drafts,
							status: "editing",
							failed: ["runsDir"],
							namesFile: true
						});
						await Promise.allSettled(changes.map(async ({ key, value }) => value === null ? scope.unset(key) : scope.set(key, value)));
						const { user } = scope.getSnapshot();
						const failed = changes.filter(({ key, value }) => JSON.stringify(user?.[key] ?? null) !== JSON.stringify(value)).map(({ key }) => key);
						const kept = Object.entries(edits.get().drafts).filter(([key, draft]) => failed.includes(key) || draft !== sent[key]);
						edits.set({
							drafts: Object.fromEntries(kept),
							status: kept.length > 0 ? "editing" : "saved",
							failed
						});
					},
					warnBeforeUnload() {
						const warn = (event) => event.preventDefault();
						let isWarning = false;
						const setWarning = (wanted) => {
							if (wanted !== isWarning) window[wanted ? "addEventListener" : "removeEventListener"]("beforeunload", warn);
							isWarning = wanted;
						};
						const unsubscribe = edits.subscribe(() => setWarning(Object.keys(edits.get().drafts).length > 0));
						return () => {
							unsubscribe();
							setWarning(false);
						};
					}
				};
			}
			/** The form as it stands, or nothing while DSH has no settings for us. */
			function useForm({ scope, edits, layersOf }, t) {
				const subscribe = (0, react.useCallback)((listener) => scope.subscribe(listener), [scope]);
				const read = () => scope.getSnapshot();
				const snapshot = (0, react.useSyncExternalStore)(subscribe, read, read);
				const state = useCell(edits);
				if (snapshot.value === void 0) return void 0;
				return {
					...readForm({
						layers: layersOf(snapshot),
						base: snapshot.base,
						own: snapshot.user ?? {}
					}, state.drafts, t),
					...state,
					writable: snapshot.writable
				};
			}
			// src/client/settings/models.ts
			function connectModels(ctx) {
				let catalog = async () => ({});
				ctx.inject(["settingsScope", "connection"], ({ connection: { api } }) => {
					if (api) catalog = async () => (await api.llm.models({})).result;
				});
				injectRemote(ctx, "session", (_, session) => {
					catalog = session.modelCatalog?.bind(session) ?? catalog;
				});
				injectRemote(ctx, "models", (_, models) => {
					catalog = models.catalog?.bind(models) ?? catalog;
				});
				return async () => (await catalog()).value?.groups ?? [];
			}
			// src/client/settings/PriceRows.tsx
			const EMPTY_ROW = {
				model: "",
				cached: "",
				fresh: "",
				output: ""
			};
			function PriceRows({ id, rows, onEdit, t }) {
				const type = (row, change) => onEdit(rows.map((other) => other === row ? {
					...row,
					...change
				} : other));
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)(react_jsx_runtime.Fragment, { children: [rows.map((row, at) => /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("div", {
					className: "uc-price",
					children: [PRICE_COLUMNS.map((column) => /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("label", { children: [t(`prices.${column}`), /* @__PURE__ */ (0, react_jsx_runtime.jsx)("input", {
						className: "uc-input",
						value: row[column],
						"aria-describedby": `${id}-note`,
						autoComplete: "off",
						spellCheck: false,
						onChange: ({ target }) => type(row, { [column]: target.value })
					})] }, column)), /* @__PURE__ */ (0, react_jsx_runtime.jsx)("button", {
						type: "button",
						className: "uc-button uc-settings-link",
						"aria-label": t("settings.remove.label", { name: row.model }),
						onClick: () => {
							onEdit(rows.filter((other) => other !== row));
							document.getElementById(id)?.focus();
						},
						children: t("settings.remove")
					})]
				}, at)), /* @__PURE__ */ (0, react_jsx_runtime.jsx)("button", {
					id,
					type: "button",
					className: "uc-button uc-settings-link",
					"aria-label": t("prices.add"),
					onClick: () => onEdit([...rows, { ...EMPTY_ROW }]),
					children: t("prices.add")
				})] });
			}
			// src/client/settings/SettingField.tsx
			/** One setting in the form: its label and key, the control that suits it, and its hint or its problem. */
			function Control({ id, field, models, onEdit, t }) {
				const { key, typed, fallback, problem } = field;
				if (typeof typed !== "string") return /* @__PURE__ */ (0, react_jsx_runtime.jsx)(PriceRows, {
					id,
					rows: typed,
					onEdit,
					t
				});
				const control = {
					id,
					className: "uc-input",
					value: typed,
					"aria-invalid": problem !== void 0,
					"aria-describedby": `${id}-note`,
					onChange: ({ target }) => onEdit(target.value)
				};
				if (key === "language") return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("select", {
					...control,
					children: [
						/* @__PURE__ */ (0, react_jsx_runtime.jsx)("option", {
							value: "",
							children: t("settings.followDsh")
						}),
						/* @__PURE__ */ (0, react_jsx_runtime.jsx)("option", {
							value: "en",
							children: "English"
						}),
						/* @__PURE__ */ (0, react_jsx_runtime.jsx)("option", {
							value: "zh",
							children: "中文"
						}),
						![
							"",
							"en",
							"zh"
						].includes(typed) && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("option", { children: typed })
					]
				});
				if (key === "childModel" && models.length > 0) {
					const isListed = typed === "" || models.some((group) => group.models.some((model) => model.id === typed));
					return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("select", {
						...control,
						children: [
							/* @__PURE__ */ (0, react_jsx_runtime.jsx)("option", {
								value: "",
								children: t("settings.parentModel")
							}),
							!isListed && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("option", {
								value: typed,
								children: t("settings.unlisted", { model: typed })
							}),
							models.map((group) => /* @__PURE__ */ (0, react_jsx_runtime.jsx)("optgroup", {
								label: group.name,
								children: group.models.map((model) => /* @__PURE__ */ (0, react_jsx_runtime.jsx)("option", {
									value: model.id,
									children: model.name
								}, model.id))
							}, group.id))
						]
					});
				}
				let placeholder = typeof fallback === "string" ? fallback : "";
				if (key === "childModel") placeholder = t("settings.parentModel");
				if (key === "runsDir") placeholder = t("settings.underHome");
				return /* @__PURE__ */ (0, react_jsx_runtime.jsx)("input", {
					...control,
					inputMode: typeof SETTINGS[key].default === "number" ? "numeric" : "text",
					placeholder,
					autoComplete: "off",
					spellCheck: false
				});
			}
			function SettingField(props) {
				const { field, onEdit, t } = props;
				const { key, problem } = field;
				const id = (0, react.useId)();
				const label = t(`setting.${key}`);
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("div", {
					className: "uc-field",
					"data-field": key,
					children: [
						/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("div", {
							className: "uc-field-head",
							children: [/* @__PURE__ */ (0, react_jsx_runtime.jsx)("label", {
								htmlFor: id,
								children: label
							}), field.canReset && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("button", {
								type: "button",
								className: "uc-button uc-settings-link uc-field-reset",
								"aria-label": t("settings.reset.label", { label }),
								onClick: () => {
									onEdit(null);
									document.getElementById(id)?.focus();
								},
								children: t("settings.reset")
							})]
						}),
						/* @__PURE__ */ (0, react_jsx_runtime.jsx)(Control, {
							id,
							...props
						}),
						/* @__PURE__ */ (0, react_jsx_runtime.jsx)("p", {
							id: `${id}-note`,
							className: "uc-field-note",
							role: problem && "alert",
							children: problem ?? /* @__PURE__ */ (0, react_jsx_runtime.jsxs)(react_jsx_runtime.Fragment, { children: [
								/* @__PURE__ */ (0, react_jsx_runtime.jsx)("code", { children: key }),
								" · ",
								t(`setting.${key}.hint`)
							] })
						}, problem)
					]
				});
			}
			// src/client/settings/SettingsForm.tsx
			/** The settings form: what is wrong with the saved settings, the fields by group, and a Save bar that stays in view. */
			const GROUP_NAMES = [
				"spending",
				"agents",
				"other"
			];
			function noteOn(form, t) {
				if (!form.writable) return t("settings.readOnly");
				if (form.isInvalid || form.namesFile) return t("settings.correct");
				if (form.failed.length > 0) return t("settings.failed");
				if (form.status === "editing" && form.changes.length > 0) return t("settings.kept");
				return form.status === "saved" && !form.blocksRuns ? t("settings.saved") : "";
			}
			/** DSH's models. The list stays empty if DSH cannot give it, and the model is then typed by hand. */
			function useModels({ listModels }) {
				const [groups, setGroups] = (0, react.useState)([]);
				(0, react.useEffect)(() => void listModels().then(setGroups, () => {}), [listModels]);
				return groups;
			}
			/** DSH 0.2.1 opens a plugin's page as far down as its list of plugins was scrolled, which on a phone hides the first fields. */
			function showFromTop(form) {
				for (let above = form?.parentElement; form && above; above = above.parentElement) if (form.getBoundingClientRect().top < above.getBoundingClientRect().top) above.scrollTop = 0;
			}
			function Problems({ strays, badKeys, onRemove, t }) {
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("div", {
					className: "uc-settings-problems",
					role: "alert",
					children: [/* @__PURE__ */ (0, react_jsx_runtime.jsx)("strong", { children: t("settings.blocked") }), /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("ul", { children: [badKeys.map((key) => /* @__PURE__ */ (0, react_jsx_runtime.jsx)("li", { children: t(`setting.${key}`) }, key)), strays.map(({ text, removable }) => /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("li", { children: [
						text,
						" ",
						removable === void 0 ? t("settings.inProfile") : /* @__PURE__ */ (0, react_jsx_runtime.jsx)("button", {
							type: "button",
							className: "uc-button uc-settings-link",
							"aria-label": t("settings.remove.label", { name: removable }),
							onClick: () => onRemove(removable),
							children: t("settings.remove")
						})
					] }, text))] })]
				});
			}
			function SettingsForm({ editor, t }) {
				const form = useForm(editor, t);
				const models = useModels(editor);
				if (!form) return null;
				const { fields, changes, isInvalid, failed, writable } = form;
				const isSaving = form.status === "saving";
				const canSave = changes.length > 0 && !isInvalid && !isSaving;
				const edit = (key, draft) => editor.edit({
					...form.drafts,
					[key]: draft
				});
				const fieldsOf = (keys) => fields.filter(({ key }) => keys.includes(key));
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("form", {
					ref: showFromTop,
					className: "uc-settings",
					"aria-label": "Ultracode",
					onSubmit: (event) => {
						event.preventDefault();
						if (canSave) editor.save(changes);
					},
					children: [
						form.blocksRuns && /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Problems, {
							strays: form.strays,
							badKeys: form.badKeys,
							onRemove: (key) => edit(key, null),
							t
						}),
						GROUP_NAMES.map((group) => /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("fieldset", {
							className: "uc-settings-group",
							disabled: !writable,
							children: [/* @__PURE__ */ (0, react_jsx_runtime.jsx)("legend", { children: t(`settings.group.${group}`) }), fieldsOf(GROUPS[group]).map((field) => /* @__PURE__ */ (0, react_jsx_runtime.jsx)(SettingField, {
								field: failed.includes(field.key) ? {
									...field,
									problem: t(form.namesFile ? "settings.namesFile" : "settings.refused")
								} : field,
								models,
								onEdit: (draft) => edit(field.key, draft),
								t
							}, field.key))]
						}, group)),
						/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("div", {
							className: "uc-card-foot",
							children: [
								/* @__PURE__ */ (0, react_jsx_runtime.jsx)("output", { children: noteOn(form, t) }),
								/* @__PURE__ */ (0, react_jsx_runtime.jsx)("button", {
									type: "button",
									className: "uc-button uc-card-discard",
									"aria-disabled": isSaving || Object.keys(form.drafts).length === 0,
									onClick: () => isSaving || editor.edit({}),
									children: t("settings.discard")
								}),
								/* @__PURE__ */ (0, react_jsx_runtime.jsx)("button", {
									type: "submit",
									className: "uc-button uc-card-save",
									"aria-disabled": !canSave,
									children: t(isSaving ? "settings.saving" : "settings.save")
								})
							]
						})
					]
				});
			}
			// src/client/settings/SettingsCard.tsx
			/** The folding card that holds the form in DSH 0.1.0's list of plugins. */
			function SettingsCard({ editor, t }) {
				const form = useForm(editor, t);
				const isDirty = form !== void 0 && (form.changes.length > 0 || form.isInvalid);
				const [open, setOpen] = (0, react.useState)(isDirty || form?.blocksRuns === true);
				if (!form) return null;
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("li", {
					className: "uc-card",
					"data-open": open,
					children: [/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("button", {
						type: "button",
						className: "uc-button uc-card-head",
						"aria-expanded": open,
						onClick: () => setOpen(!open),
						children: [
							/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", {
								className: "uc-card-text",
								children: [/* @__PURE__ */ (0, react_jsx_runtime.jsx)("strong", { children: "Ultracode" }), t("settings.description")]
							}),
							isDirty && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("span", {
								className: "uc-badge",
								children: t("settings.unsaved")
							}),
							/* @__PURE__ */ (0, react_jsx_runtime.jsx)(Icon, { name: "chevron" })
						]
					}), open && /* @__PURE__ */ (0, react_jsx_runtime.jsx)(SettingsForm, {
						editor,
						t
					})]
				});
			}
			// src/client/settings/index.ts
			/** Puts the settings card where this version of DSH shows a plugin's settings, and connects it to DSH. */
			function addSettingsCard(ctx, mount, page) {
				const inject = (names, use) => void ctx.inject(names, (ctx) => use(ctx, ctx));
				const listModels = connectModels(ctx);
				const isFile = async (runsDir) => await page.callHost.get()?.("isFile", { runsDir }).catch(() => false) === true;
				inject(["configForms"], (ctx, { configForms }) => {
					const editor = createEditor(configForms.get(SETTINGS_NAMESPACE), ({ value }) => [value], listModels, isFile);
					ctx.effect(editor.warnBeforeUnload);
					mount(ctx, {
						name: "plugins.bundle.config",
						key: PLUGIN
					}, SettingsForm, { editor });
				});
				inject(["settingsScope"], (ctx, { settingsScope }) => {
					const editor = createEditor(settingsScope.bind({ namespace: SETTINGS_NAMESPACE }), ({ base, user }) => [base, user], listModels, isFile);
					ctx.effect(editor.warnBeforeUnload);
					mount(ctx, {
						name: "settings.plugin.item",
						key: SETTINGS_NAMESPACE
					}, SettingsCard, { editor });
				});
			}
			// src/client/answers/answers.css.txt
			var answers_css_default = ".uc-answer {\n  display: flex;\n  align-items: flex-start;\n  gap: 10px;\n  padding: 4px 4px 4px 12px;\n}\n\n.uc-answer > .uc-icon {\n  margin-top: 7px;\n}\n\n.uc-answer-body {\n  flex: 1;\n  min-width: 0;\n  max-height: min(280px, 26dvh);\n  margin-block: 4px;\n  overflow-y: auto;\n  overflow-wrap: anywhere;\n  white-space: pre-wrap;\n}\n\n.uc-answer-line {\n  display: block;\n  max-height: 60px;\n  overflow-y: auto;\n  font-family: var(--ds-font-family-code, monospace);\n  font-size: 12px;\n}\n\n.uc-answer-body > p {\n  margin: 0;\n  color: var(--dsw-alias-label-primary);\n}\n\n.uc-answer[data-refused=\"true\"] :is(p, [data-icon=\"failed\"]) {\n  color: var(--uc-error);\n}\n";
			// src/client/chip/chip.css.txt
			var chip_css_default = ".uc-chip {\n  display: inline-flex;\n  flex: none;\n  margin-inline-end: -4px;\n  color: var(--dsw-alias-label-secondary);\n  font-size: 13px;\n  line-height: 20px;\n  white-space: nowrap;\n}\n\n.uc-chip > .uc-button,\n.uc-pill {\n  height: 28px;\n  border-radius: var(--dsw-radius-sm, 14px);\n}\n\n.uc-chip > .uc-button:hover {\n  background: var(--dsw-alias-interactive-bg-hover);\n}\n\n.uc-chip[data-armed=\"true\"] {\n  --uc-level: var(--uc-warn);\n}\n\n.uc-chip:is([data-state=\"high\"], [data-state=\"ultra\"]) {\n  --uc-level: var(--dsw-alias-state-business-primary);\n}\n\n.uc-chip-press {\n  gap: 4px;\n  padding-inline: 8px 4px;\n}\n\n.uc-chip-level {\n  color: var(--uc-level, var(--dsw-alias-label-tertiary));\n}\n\n.uc-chip [data-icon=\"fan\"] {\n  color: var(--uc-level, var(--dsw-alias-label-secondary));\n}\n\n.uc-chip-more {\n  justify-content: center;\n  min-width: 24px;\n  color: var(--dsw-alias-label-caption);\n}\n\n.uc-chip-more[aria-expanded=\"true\"] > .uc-icon {\n  rotate: 180deg;\n}\n\n.uc-chip-compact {\n  display: none;\n  align-items: center;\n  gap: 4px;\n}\n\n/* The container is DSH's tool row. When it is full DSH drops the model's name, so we give up words first. */\n@container (max-width: 760px) {\n  .uc-chip[data-ultra=\"true\"] .uc-chip-name {\n    display: none;\n  }\n}\n\n@container (max-width: 660px) {\n  .uc-chip-name {\n    display: none;\n  }\n}\n\n@container (max-width: 420px) {\n  .uc-chip {\n    margin-inline: -4px;\n  }\n\n  .uc-chip > .uc-chip-press,\n  .uc-chip-more > [data-icon=\"chevron\"] {\n    display: none;\n  }\n\n  .uc-chip > .uc-chip-more {\n    min-width: 32px;\n    height: 32px;\n    padding-inline: 4px;\n  }\n\n  .uc-chip-compact {\n    display: inline-flex;\n  }\n\n  /* This word is long. With the icon beside it, it would push Send out of DSH 0.1.0's composer. */\n  .uc-chip[data-state=\"suspended\"] > .uc-chip-more {\n    padding-inline: 0;\n    font-size: 12px;\n\n    & [data-icon=\"fan\"] {\n      display: none;\n    }\n  }\n}\n\n.uc-pill {\n  flex: none;\n  gap: 4px;\n  padding-inline: 8px;\n  background: var(--dsw-alias-state-business-tertiary);\n  color: var(--dsw-alias-state-business-primary);\n  font-size: 13px;\n  font-weight: 500;\n  line-height: 20px;\n  white-space: nowrap;\n}\n\n/* DSH 0.1.0, which has no radius variables, draws its controls bolder and its pills lower. */\n@container not style(--dsw-radius-sm) {\n  .uc-chip {\n    font-weight: 500;\n  }\n\n  .uc-pill {\n    height: 24px;\n  }\n}\n\n.uc-menu {\n  display: grid;\n  padding: 4px;\n  outline: none;\n}\n\n.uc-menu hr {\n  margin: 4px 2px;\n  border: 0;\n  border-top: 1px solid var(--dsw-alias-border-l2);\n}\n\n.uc-menu-title,\n.uc-menu-detail,\n.uc-menu-obstacle {\n  color: var(--dsw-alias-label-secondary);\n  font-size: 12px;\n  line-height: 18px;\n}\n\n.uc-menu-title {\n  padding: 5px 8px 3px;\n}\n\n.uc-menu-obstacle {\n  margin: 0;\n  padding: 2px 8px 6px;\n  color: var(--uc-warn);\n  overflow-wrap: anywhere;\n  white-space: pre-line;\n}\n\n.uc-menu-item {\n  display: grid;\n  grid-template-columns: minmax(0, 1fr) 16px;\n  gap: 8px;\n  padding: 6px 8px;\n  border-radius: var(--dsw-radius-md, 10px);\n}\n\n.uc-menu-item:is(:hover, :focus-visible) {\n  background: var(--dsw-alias-interactive-bg-hover);\n}\n\n.uc-menu-text {\n  display: grid;\n  font-size: var(--dsh-content-font-size-secondary, 14px);\n  line-height: 20px;\n  overflow-wrap: anywhere;\n}\n";
			// src/client/patches/patches.css.txt
			var patches_css_default = ".uc-run {\n  --uc-added: color-mix(in srgb, var(--dsw-alias-state-success-primary) 50%, var(--dsw-alias-label-primary));\n}\n\n.uc-diff,\n.uc-fix-body {\n  display: grid;\n  grid-template-columns: minmax(0, 1fr);\n  gap: 6px;\n  font-size: 12px;\n  line-height: 18px;\n  overflow-wrap: anywhere;\n}\n\n.uc-diff code,\n.uc-fixes code,\n.uc-diff-line {\n  font-family: var(--ds-font-family-code, monospace);\n  font-size: 12px;\n}\n\n.uc-diff-file > p {\n  padding: 4px 10px;\n  color: var(--dsw-alias-label-secondary);\n}\n\n.uc-diff-file > figcaption {\n  display: flex;\n  align-items: baseline;\n  gap: 8px;\n}\n\n.uc-diff-file > figcaption > code {\n  margin-inline-end: auto;\n}\n\n.uc-diff-file > figcaption > span {\n  flex: none;\n  color: var(--uc-sign, var(--dsw-alias-label-secondary));\n}\n\n.uc-diff [data-kind=\"added\"] {\n  --uc-sign: var(--uc-added);\n  --uc-tint: color-mix(in srgb, var(--dsw-alias-state-success-primary) 12%, var(--dsw-alias-bg-base));\n}\n\n.uc-diff [data-kind=\"removed\"] {\n  --uc-sign: var(--uc-error);\n  --uc-tint: color-mix(in srgb, var(--dsw-alias-state-error-primary) 10%, var(--dsw-alias-bg-base));\n}\n\n/* Long lines wrap, so that no part of a change lies out of sight. */\n.uc-diff-line {\n  display: grid;\n  grid-template-columns: 40px 16px minmax(0, 1fr);\n  padding-inline-end: 8px;\n  background: var(--uc-tint, none);\n  color: var(--dsw-alias-label-primary);\n  white-space: pre-wrap;\n  tab-size: 4;\n}\n\n.uc-diff-line::before {\n  content: attr(data-number) / \"\";\n  padding-inline-end: 6px;\n  color: var(--dsw-alias-label-tertiary);\n  text-align: end;\n  white-space: nowrap;\n}\n\n.uc-diff-line > span {\n  color: var(--uc-sign);\n}\n\n.uc-diff-line:is([data-kind=\"hunk\"], [data-kind=\"note\"]) {\n  color: var(--dsw-alias-label-secondary);\n}\n\n.uc-fix-body > h4 {\n  color: var(--dsw-alias-label-primary);\n  font-weight: 500;\n}\n\n.uc-run > .uc-members:has(.uc-diff) {\n  max-height: none;\n}\n\n.uc-member-patch {\n  grid-column: 1 / -1;\n  margin: -4px 8px 4px 32px;\n  font-size: 12px;\n  line-height: 18px;\n  overflow-wrap: anywhere;\n}\n\n.uc-member-patch > p,\n.uc-patch:is([data-patch=\"conflict\"], [data-patch=\"missing\"]) > span {\n  color: var(--uc-warn);\n}\n\n.uc-patch {\n  display: flex;\n  align-items: center;\n  gap: 6px;\n  min-height: 28px;\n}\n\n.uc-patch > span {\n  flex: 1;\n}\n\n.uc-patch-action {\n  flex: none;\n  gap: 2px;\n  height: 24px;\n  padding-inline: 8px;\n  border: 1px solid var(--dsw-alias-border-l2);\n  border-radius: var(--dsw-radius-sm, 12px);\n  color: var(--dsw-alias-label-primary);\n}\n\n.uc-patch-action[aria-expanded=\"true\"] > .uc-icon {\n  rotate: 180deg;\n}\n\n.uc-patch-action:hover,\n.uc-fix-line:hover {\n  background: var(--dsw-alias-interactive-bg-hover);\n}\n\n.uc-fixes > .uc-notice,\n.uc-fix-line {\n  padding-inline-start: 32px;\n}\n\n.uc-fix-line {\n  display: grid;\n  grid-template-columns: 14px minmax(0, 1fr) fit-content(28cqw) auto;\n  align-items: start;\n  gap: 0 10px;\n  width: 100%;\n  padding-block: 4px;\n  padding-inline-end: 8px;\n  border-radius: 8px;\n}\n\n.uc-fix-line > .uc-icon {\n  margin-top: 3px;\n  color: var(--dsw-alias-label-tertiary);\n}\n\n.uc-fix-line[aria-expanded=\"false\"] > .uc-icon {\n  rotate: -90deg;\n}\n\n.uc-fix-claim {\n  color: var(--dsw-alias-label-primary);\n  overflow-wrap: anywhere;\n}\n\n.uc-fix-claim:last-child,\n.uc-fix-reason {\n  grid-column: 2 / -1;\n}\n\n.uc-fix-line[aria-expanded=\"false\"] .uc-fix-claim {\n  display: -webkit-box;\n  overflow: hidden;\n  -webkit-box-orient: vertical;\n  -webkit-line-clamp: 2;\n}\n\n/* A long path is cut at its start, because its end names the file and the line. */\n.uc-fixes .uc-fix-place {\n  overflow: hidden;\n  direction: rtl;\n  font-size: 11px;\n  text-align: left;\n  text-overflow: ellipsis;\n  white-space: nowrap;\n}\n\n.uc-fix-outcome,\n.uc-fix-reason {\n  color: var(--uc-text, inherit);\n  font-size: 12px;\n}\n\n.uc-fix-reason::first-letter {\n  text-transform: uppercase;\n}\n\n.uc-fix-body {\n  margin: 0 8px 6px 56px;\n}\n\n.uc-fix-body > p {\n  white-space: pre-wrap;\n}\n\n@container uc-run (max-width: 480px) {\n  .uc-fixes > .uc-notice,\n  .uc-fix-line {\n    padding-inline-start: 8px;\n  }\n\n  .uc-fix-line {\n    grid-template-columns: 14px minmax(0, 1fr) auto;\n  }\n\n  .uc-fix-claim {\n    grid-column: 2 / -1;\n  }\n\n  .uc-fix-place {\n    grid-column: 2;\n  }\n\n  .uc-fix-body,\n  .uc-member-patch > .uc-diff {\n    margin-inline-start: 8px;\n  }\n\n  .uc-member-patch > .uc-diff {\n    margin-inline-start: -24px;\n  }\n\n  .uc-diff-line {\n    grid-template-columns: 30px 12px minmax(0, 1fr);\n  }\n}\n";
			// src/client/review/review.css.txt
			var review_css_default = "/* An open finding needs room for its code. */\n.uc-run:has(.uc-finding-body) {\n  max-height: min(680px, 62dvh);\n}\n\n@media (max-width: 640px), (max-height: 600px) {\n  .uc-run:has(.uc-review-row > [aria-expanded=\"true\"]) {\n    max-height: 62dvh;\n  }\n}\n\n/* An answer below it shares that room. */\n[data-slot=\"conversation.input.dock\"]:has(.uc-answer):has(\n    .uc-finding-body,\n    .uc-review-row > [aria-expanded=\"true\"]\n  ) {\n  & .uc-run {\n    max-height: 46dvh;\n  }\n\n  & .uc-answer-body {\n    max-height: 12dvh;\n  }\n}\n\n.uc-run:has(.uc-finding-body, .uc-files) > .uc-notices {\n  max-height: 10dvh;\n}\n\n.uc-run:has(.uc-finding-body) > .uc-run-log {\n  display: none;\n}\n\n.uc-review-row {\n  display: flex;\n  align-items: flex-start;\n  gap: 8px;\n}\n\n.uc-review-row > .uc-run-action {\n  height: 24px;\n  margin: 2px 4px 0 0;\n  padding-inline: 10px;\n}\n\n.uc-review-row > :first-child {\n  flex: 1;\n  min-width: 0;\n}\n\n.uc-scope-line {\n  color: var(--uc-text, var(--dsw-alias-label-primary));\n  overflow-wrap: anywhere;\n}\n\np.uc-scope-line {\n  display: flex;\n  gap: 10px;\n  padding: 4px 8px;\n}\n\np.uc-scope-line > .uc-icon {\n  margin-top: 3px;\n  color: var(--dsw-alias-label-tertiary);\n}\n\n.uc-scope-line > .uc-bar {\n  flex: none;\n  width: 48px;\n  margin-top: 8px;\n}\n\n.uc-run > .uc-findings {\n  position: relative;\n  scroll-padding-bottom: 52px;\n}\n\n.uc-run > .uc-findings:not(:empty) {\n  min-height: 28px;\n}\n\n/* In a live run, the list of agents gives way first. */\n.uc-run:has(> .uc-members) > .uc-findings:not(:has(.uc-finding-body)) {\n  flex-shrink: 1;\n}\n\n.uc-files > li,\n.uc-finding-line {\n  display: grid;\n  align-items: start;\n  gap: 0 10px;\n  padding: 4px 8px 4px 32px;\n}\n\n.uc-files > li {\n  grid-template-columns: 54px minmax(0, 1fr) fit-content(45cqw);\n  font-size: 12px;\n  overflow-wrap: anywhere;\n}\n\n.uc-files code {\n  color: var(--dsw-alias-label-primary);\n}\n\n.uc-finding-line {\n  grid-template-columns: 54px minmax(0, 1fr) fit-content(24cqw) auto 70px;\n  width: 100%;\n  border-radius: 8px;\n}\n\n.uc-finding-line:hover {\n  background: var(--dsw-alias-interactive-bg-hover);\n}\n\n.uc-findings .uc-tag {\n  margin-top: 1px;\n  padding: 0;\n  text-align: center;\n}\n\n.uc-finding:not([data-mark=\"refuted\"], [data-mark=\"dismissed\"], [data-mark=\"fixed\"]) {\n  &:is([data-severity=\"critical\"], [data-severity=\"high\"]) .uc-tag {\n    background: color-mix(in srgb, var(--dsw-alias-state-error-primary) 12%, var(--dsw-alias-bg-base));\n    color: var(--uc-error);\n  }\n\n  &[data-severity=\"medium\"] .uc-tag {\n    background: var(--dsw-alias-state-warn-tertiary);\n    color: var(--uc-warn);\n  }\n\n  & .uc-finding-claim {\n    color: var(--dsw-alias-label-primary);\n  }\n}\n\n.uc-files > [data-status=\"unread\"] > .uc-tag {\n  background: var(--dsw-alias-state-warn-tertiary);\n  color: var(--uc-warn);\n}\n\n.uc-finding[data-severity=\"critical\"] .uc-tag {\n  font-weight: 600;\n}\n\n.uc-finding-line > .uc-finding-claim {\n  overflow-wrap: anywhere;\n}\n\n.uc-finding-line[aria-expanded=\"false\"] > .uc-finding-claim,\n.uc-finding:has(.uc-finding-body > .uc-finding-claim) > .uc-finding-line > .uc-finding-claim {\n  display: -webkit-box;\n  overflow: hidden;\n  -webkit-box-orient: vertical;\n  -webkit-line-clamp: 2;\n}\n\n.uc-finding-place,\n.uc-finding-actions > code,\n.uc-finding-body > code,\n.uc-files code {\n  font-family: var(--ds-font-family-code, monospace);\n  font-size: 11px;\n}\n\n/* A long path is cut at its start, because its end names the file and the line. The open finding has it whole. */\n.uc-finding-place {\n  overflow: hidden;\n  direction: rtl;\n  text-align: left;\n  text-overflow: ellipsis;\n  white-space: nowrap;\n}\n\n.uc-finding-age,\n.uc-finding-mark {\n  justify-self: end;\n  font-size: 12px;\n  white-space: nowrap;\n}\n\n.uc-finding-age[data-new=\"true\"] {\n  color: color-mix(in srgb, var(--dsw-alias-state-business-primary) 65%, var(--dsw-alias-label-primary));\n}\n\n.uc-finding[data-mark=\"reproduced\"] .uc-finding-mark {\n  color: var(--dsw-alias-label-primary);\n  font-weight: 500;\n}\n\n.uc-finding[data-mark=\"unchecked\"] .uc-finding-mark {\n  color: var(--uc-warn);\n}\n\n.uc-finding-body {\n  display: grid;\n  grid-template-columns: minmax(0, 1fr);\n  gap: 8px;\n  margin: 2px 8px 4px 32px;\n  font-size: 12px;\n  line-height: 18px;\n  overflow-wrap: anywhere;\n}\n\n.uc-finding-body p {\n  color: var(--uc-text, inherit);\n  white-space: pre-wrap;\n}\n\n.uc-finding-body h4 {\n  float: inline-start;\n  margin-inline-end: 8px;\n  color: var(--dsw-alias-label-primary);\n  font-weight: 500;\n}\n\n.uc-link {\n  justify-self: start;\n  min-height: 24px;\n  color: var(--dsw-alias-label-primary);\n  text-decoration: underline;\n  text-underline-offset: 3px;\n}\n\n/* The buttons stay in view while a long finding scrolls. */\n.uc-finding-actions {\n  position: sticky;\n  bottom: -1px;\n  display: flex;\n  align-items: center;\n  gap: 8px;\n  margin-top: -8px;\n  padding-block: 16px 6px;\n  background: linear-gradient(var(--uc-fill) 0 0), var(--dsw-alias-bg-base);\n  mask-image: linear-gradient(transparent, black 14px);\n}\n\n.uc-finding-actions > code {\n  margin-inline-start: auto;\n}\n\n.uc-finding-actions > input {\n  flex: 1;\n  box-sizing: border-box;\n  min-width: 0;\n  height: 28px;\n  padding-inline: 10px;\n  border: 1px solid var(--dsw-alias-border-l2);\n  border-radius: 8px;\n  outline: none;\n  background: var(--dsw-alias-bg-base);\n  color: var(--dsw-alias-label-primary);\n  font: inherit;\n}\n\n.uc-finding-actions > input:focus {\n  border-color: var(--dsw-alias-state-business-primary);\n}\n\n.uc-findings-note {\n  padding: 4px 8px 4px 32px;\n  overflow-wrap: anywhere;\n}\n\n.uc-finding-groups {\n  display: flex;\n  flex-wrap: wrap;\n  align-items: center;\n  gap: 2px 4px;\n  padding: 2px 0 4px 32px;\n  font-size: 12px;\n}\n\n.uc-findings:has(.uc-finding-body, > :nth-child(4)) + .uc-finding-groups {\n  padding-top: 6px;\n  border-top: 1px solid var(--dsw-alias-border-l1);\n}\n\n.uc-finding-groups > .uc-run-filter {\n  box-shadow: inset 0 0 0 1px var(--dsw-alias-border-l2);\n  color: var(--uc-text, inherit);\n}\n\n.uc-finding-groups > [aria-pressed=\"true\"] {\n  color: var(--uc-text, var(--dsw-alias-label-primary));\n}\n\n.uc-pager {\n  display: flex;\n  align-items: center;\n  margin-inline-start: auto;\n  font-size: 12px;\n}\n\n.uc-pager > select {\n  height: 24px;\n  padding-inline: 6px;\n  border-radius: 6px;\n  appearance: none;\n  field-sizing: content;\n}\n\n.uc-pager > select:hover {\n  background: var(--dsw-alias-interactive-bg-hover);\n}\n\n.uc-pager option {\n  background: var(--dsw-alias-bg-base);\n  color: var(--dsw-alias-label-primary);\n}\n\n.uc-pager > [data-way=\"previous\"] > .uc-icon {\n  rotate: 90deg;\n}\n\n.uc-pager > [data-way=\"next\"] > .uc-icon {\n  rotate: -90deg;\n}\n\n@container uc-run (max-width: 560px) {\n  .uc-files > li,\n  .uc-finding-line {\n    grid-template-columns: 54px minmax(0, 1fr) auto auto;\n    gap: 0 6px;\n  }\n\n  .uc-files > li > :last-child {\n    grid-area: 2 / 2;\n  }\n\n  .uc-finding-line > .uc-finding-claim {\n    grid-area: 2 / 1 / auto / -1;\n  }\n\n  .uc-files > li,\n  .uc-finding-line,\n  .uc-findings-note,\n  .uc-finding-groups {\n    padding-inline-start: 8px;\n  }\n\n  .uc-finding-body {\n    margin-inline-start: 8px;\n  }\n\n  .uc-run > .uc-findings:not(:empty) {\n    min-height: 48px;\n  }\n\n  .uc-review-row {\n    gap: 0;\n    font-size: 12px;\n  }\n\n  .uc-review-row > .uc-run-action {\n    padding-inline: 8px;\n  }\n\n  /* An open finding gets the room of what was spent and read. */\n  .uc-run:has(.uc-finding-body) :is(.uc-run-usage, .uc-review-row:has(> .uc-scope-line)) {\n    display: none;\n  }\n}\n";
			// src/client/run/members.css.txt
			var members_css_default = ".uc-run > .uc-members {\n  max-height: 224px;\n}\n\n.uc-phase {\n  padding: 4px 8px 0 32px;\n  font-size: 12px;\n  font-weight: 500;\n  overflow-wrap: anywhere;\n}\n\n.uc-member {\n  display: grid;\n  grid-template-columns: minmax(0, 1fr) 28px;\n  border-radius: 8px;\n}\n\n.uc-member:has(.uc-member-open[aria-disabled=\"false\"]:hover) {\n  background: var(--dsw-alias-interactive-bg-hover);\n}\n\n.uc-member .uc-member-open {\n  display: grid;\n  grid-template-columns: 14px minmax(0, 1fr) 22cqw 44px 56px;\n  align-items: start;\n  gap: 0 10px;\n  width: 100%;\n  padding: 4px 4px 4px 8px;\n  border-radius: 8px;\n  opacity: 1;\n}\n\n.uc-member-open > .uc-icon {\n  margin-top: 3px;\n}\n\n/* Names wrap, because siblings often differ only at their ends. */\n.uc-member-name {\n  color: var(--dsw-alias-label-primary);\n  overflow-wrap: anywhere;\n}\n\n.uc-member-doing {\n  overflow: hidden;\n  text-overflow: ellipsis;\n}\n\n.uc-member-state,\n.uc-member-cause {\n  color: var(--uc-text, inherit);\n}\n\n/* The notices above the list have the whole text. */\n.uc-member-cause {\n  display: -webkit-box;\n  overflow: hidden;\n  -webkit-box-orient: vertical;\n  -webkit-line-clamp: 3;\n}\n\n.uc-member-tool::before {\n  content: \" · \";\n}\n\n.uc-member-doing,\n.uc-member-tokens,\n.uc-member-time {\n  font-size: 12px;\n  white-space: nowrap;\n}\n\n.uc-member-tokens,\n.uc-member-time {\n  justify-self: end;\n}\n\n.uc-member-notes:not(:empty) {\n  margin: -2px 4px 4px 32px;\n  font-size: 12px;\n  line-height: 18px;\n  overflow-wrap: anywhere;\n}\n\n@container uc-run (max-width: 480px) {\n  .uc-member .uc-member-open {\n    grid-template-columns: 14px minmax(0, 1fr) auto auto;\n  }\n\n  .uc-member-name {\n    grid-column: 2 / -1;\n  }\n\n  .uc-member-doing {\n    grid-column: 2;\n  }\n}\n";
			// src/client/run/run.css.txt
			var run_css_default = "/* A column in which only the lists give way, so that the conversation keeps half of the window. */\n.uc-run {\n  display: flex;\n  flex-direction: column;\n  max-height: min(460px, 45dvh);\n  padding: 4px;\n  overflow-y: auto;\n  font-variant-numeric: tabular-nums;\n  container: uc-run / inline-size;\n}\n\n/* An answer below the panel takes its room from it. */\n[data-slot=\"conversation.input.dock\"]:has(.uc-answer) .uc-run {\n  max-height: 24dvh;\n}\n\n/* A diff needs more, and so does a list that was unfolded on a phone. */\n.uc-run:has(.uc-diff, .uc-fix > .uc-fix-body) {\n  max-height: min(680px, 62dvh);\n}\n\n@media (max-width: 640px), (max-height: 600px) {\n  .uc-run:has(> :is(.uc-fixes, .uc-members)) {\n    max-height: 60dvh;\n  }\n}\n\n.uc-run > * {\n  flex: none;\n}\n\n:where(.uc-run) :where(p, ul, h3, h4) {\n  margin: 0;\n  padding: 0;\n  font: inherit;\n  list-style: none;\n}\n\n.uc-run > :is(.uc-notices, .uc-findings, .uc-fixes, .uc-members) {\n  flex: 0 1 auto;\n  min-height: 44px;\n  overflow-y: auto;\n  overscroll-behavior: contain;\n}\n\n.uc-run > :is(.uc-findings, .uc-fixes, .uc-members) {\n  flex-shrink: 100;\n  min-height: 28px;\n}\n\n/* A long error does not take the room of a list that the person has unfolded. */\n.uc-run:has(> :is(.uc-fixes, .uc-members)) > .uc-notices {\n  max-height: 10dvh;\n}\n\n.uc-run > :is(.uc-notices, .uc-findings):not(:has(> :nth-child(2))) {\n  min-height: 0;\n}\n\n.uc-run[data-standing=\"finished\"] .uc-run-title,\n.uc-run [data-state=\"done\"] {\n  --uc-tone: var(--dsw-alias-state-success-primary);\n}\n\n.uc-run [data-state=\"waiting\"] {\n  --uc-tone: var(--dsw-alias-state-business-primary);\n}\n\n.uc-run[data-standing=\"failed\"] .uc-run-title,\n.uc-run :is([data-state=\"failed\"], [data-tone=\"error\"]) {\n  --uc-tone: var(--dsw-alias-state-error-primary);\n  --uc-text: var(--uc-error);\n}\n\n.uc-run[data-standing=\"unfinished\"] .uc-run-title,\n.uc-run :is([data-state=\"cut\"], [data-state=\"interrupted\"], [data-tone=\"warn\"]) {\n  --uc-tone: var(--dsw-alias-state-warn-label);\n  --uc-text: var(--uc-warn);\n}\n\n:is(.uc-run-title, .uc-notice, .uc-member-open) > .uc-icon:not([data-icon=\"running\"]) {\n  color: var(--uc-tone, var(--dsw-alias-label-tertiary));\n}\n\n.uc-run[data-lost=\"true\"] .uc-icon {\n  animation: none;\n}\n\n.uc-run-head {\n  display: grid;\n  grid-template-columns: auto minmax(0, 1fr) auto;\n  align-items: center;\n  gap: 0 12px;\n  min-height: 28px;\n}\n\n.uc-run-title {\n  display: flex;\n  align-items: center;\n  gap: 10px;\n  padding-inline-start: 8px;\n  color: var(--uc-text, var(--dsw-alias-label-primary));\n  font-weight: 500;\n}\n\n.uc-run-usage {\n  display: flex;\n  flex-wrap: wrap;\n  align-items: center;\n  gap: 0 8px;\n}\n\n.uc-run-cost {\n  color: var(--dsw-alias-label-primary);\n  white-space: nowrap;\n}\n\n.uc-facts {\n  display: flex;\n  flex-wrap: wrap;\n  min-width: 0;\n}\n\n.uc-run-usage > .uc-facts {\n  font-size: 12px;\n}\n\n.uc-facts > span {\n  color: var(--uc-text, inherit);\n  white-space: nowrap;\n}\n\n.uc-facts > span:not(:last-child)::after {\n  content: \"·\" / \"\";\n  margin-inline-end: 4px;\n  color: var(--dsw-alias-label-caption);\n}\n\n.uc-bar {\n  --uc-tone: var(--dsw-alias-state-business-primary);\n  flex: none;\n  width: 48px;\n  height: 4px;\n  overflow: hidden;\n  border: 0;\n  border-radius: 2px;\n  background: var(--dsw-alias-border-l3);\n  appearance: none;\n}\n\n.uc-bar[data-level=\"low\"] {\n  --uc-tone: var(--dsw-alias-state-warn-primary);\n}\n\n.uc-bar[data-level=\"spent\"] {\n  --uc-tone: var(--dsw-alias-state-error-primary);\n}\n\n.uc-bar::-webkit-progress-bar {\n  background: none;\n}\n\n.uc-bar::-webkit-progress-value {\n  min-width: 2px;\n  background: var(--uc-tone);\n}\n\n.uc-bar::-moz-progress-bar {\n  background: var(--uc-tone);\n}\n\n.uc-stop-all,\n.uc-run-action,\n.uc-run-report {\n  flex: none;\n  gap: 4px;\n  height: 28px;\n  padding-inline: 8px 10px;\n  border-radius: var(--dsw-radius-sm, 14px);\n  font-size: 12px;\n  line-height: 18px;\n  white-space: nowrap;\n}\n\n.uc-stop-all {\n  border: 1px solid var(--dsw-alias-border-l2);\n  color: var(--dsw-alias-label-primary);\n}\n\n.uc-stop-all:hover,\n.uc-member-stop:hover {\n  background: var(--dsw-alias-interactive-bg-hover-danger);\n  color: var(--dsw-alias-state-error-primary);\n}\n\n/* On a phone DSH's header controls overlap, and this one must stay on top. */\n.uc-header-stop {\n  position: relative;\n  z-index: 1;\n  display: inline-flex;\n  border-radius: var(--dsw-radius-sm, 16px);\n  background: var(--dsw-alias-bg-base);\n}\n\n.uc-header-stop > .uc-stop-all {\n  height: 32px;\n  border-radius: inherit;\n  font-size: 13px;\n}\n\n@media (max-width: 640px) {\n  @container not style(--dsw-radius-sm) {\n    .uc-header-stop {\n      margin-inline: -4px -24px;\n    }\n  }\n\n  .uc-header-stop > .uc-stop-all {\n    padding-inline: 8px;\n    color: var(--dsw-alias-state-error-primary);\n  }\n\n  .uc-header-stop > .uc-stop-all > span {\n    display: none;\n  }\n}\n\n.uc-notice {\n  display: grid;\n  grid-template-columns: 14px minmax(0, 1fr);\n  gap: 10px;\n  padding: 2px 8px;\n  overflow-wrap: anywhere;\n}\n\n.uc-notice > .uc-icon {\n  margin-top: 3px;\n}\n\n.uc-notice-why {\n  color: var(--uc-text, inherit);\n  white-space: pre-line;\n}\n\n.uc-run-next {\n  display: flex;\n  flex-wrap: wrap;\n  align-items: center;\n  justify-content: flex-end;\n  gap: 4px 8px;\n  padding: 2px 0 2px 32px;\n}\n\n.uc-run-next > p {\n  flex: 1 1 50%;\n  max-height: 16dvh;\n  overflow-y: auto;\n  color: var(--uc-text, inherit);\n  overflow-wrap: anywhere;\n}\n\n.uc-run-action {\n  padding-inline: 12px;\n  border: 1px solid var(--dsw-alias-border-l2);\n  color: var(--dsw-alias-label-primary);\n  font-weight: 500;\n}\n\n.uc-run-action[data-main=\"true\"] {\n  border-color: transparent;\n  background: var(--dsw-alias-label-primary);\n  color: var(--dsw-alias-label-primary-foreground);\n}\n\n.uc-run-action:hover {\n  opacity: 0.85;\n}\n\n.uc-run-action:focus-visible {\n  outline-offset: 1px;\n}\n\n.uc-run-log {\n  padding: 2px 8px 2px 32px;\n  overflow: hidden;\n  text-overflow: ellipsis;\n  white-space: nowrap;\n}\n\n.uc-run-label {\n  flex: none;\n  margin-inline-end: 6px;\n  color: var(--dsw-alias-label-primary);\n}\n\n.uc-run-agents {\n  display: flex;\n  align-items: flex-start;\n}\n\n.uc-run-toggle {\n  align-items: flex-start;\n  min-width: 0;\n  padding: 4px 8px;\n  border-radius: 8px;\n}\n\n.uc-run-agents > .uc-run-toggle {\n  flex: 1;\n}\n\n.uc-run-toggle > .uc-icon {\n  order: -1;\n  margin: 3px 10px 0 0;\n  color: var(--dsw-alias-label-tertiary);\n}\n\n.uc-run-toggle[aria-expanded=\"false\"] > .uc-icon {\n  rotate: -90deg;\n}\n\n.uc-run-toggle > .uc-run-label {\n  margin-inline-end: 10px;\n}\n\n.uc-run-filters {\n  display: flex;\n  flex-wrap: wrap;\n  align-items: center;\n  gap: 0 2px;\n  padding-top: 4px;\n  border-top: 1px solid var(--dsw-alias-border-l1);\n  font-size: 12px;\n}\n\n.uc-run-filter,\n.uc-run-filters > span {\n  padding: 2px 8px;\n  border-radius: var(--dsw-radius-sm, 12px);\n}\n\n.uc-run-filters > span {\n  margin-inline-start: auto;\n}\n\n.uc-run-toggle:hover,\n.uc-run-report:hover,\n.uc-run-filter:is(:hover, [aria-pressed=\"true\"]) {\n  background: var(--dsw-alias-interactive-bg-hover);\n}\n\n.uc-run-parts {\n  border-top: 1px solid var(--dsw-alias-border-l1);\n  padding: 4px 8px 2px;\n  font-size: 12px;\n  line-height: 18px;\n  overflow-wrap: anywhere;\n}\n\n.uc-tag {\n  display: inline-block;\n  padding-inline: 6px;\n  border-radius: 4px;\n  background: var(--dsw-alias-interactive-bg-hover);\n  color: var(--dsw-alias-label-secondary);\n  font-size: 11px;\n  line-height: 18px;\n  white-space: nowrap;\n}\n\n@container uc-run (max-width: 560px) {\n  .uc-run-cached {\n    display: none;\n  }\n}\n\n@container uc-run (max-width: 480px) {\n  .uc-run-head {\n    grid-template-columns: minmax(0, 1fr) auto;\n  }\n\n  .uc-run-usage {\n    grid-area: 2 / 1 / auto / -1;\n    padding-inline: 8px;\n  }\n\n  .uc-run-next:has(> button + button) > p {\n    flex-basis: 100%;\n  }\n\n  .uc-bar {\n    flex: 1 0 16px;\n    width: 16px;\n  }\n\n  .uc-run-next,\n  .uc-run-log {\n    padding-inline-start: 8px;\n  }\n\n  .uc-notices,\n  .uc-run-next {\n    font-size: 12px;\n    line-height: 18px;\n  }\n\n  .uc-run[data-standing=\"atWork\"] .uc-run-agents .uc-run-label,\n  .uc-run-report > span {\n    position: absolute;\n    width: 1px;\n    overflow: hidden;\n    clip-path: inset(50%);\n  }\n}\n";
			// src/client/settings/settings.css.txt
			var settings_css_default = ".uc-card {\n  border: 1px solid var(--dsw-alias-border-l2);\n  border-radius: 12px;\n  background: var(--dsw-alias-bg-layer-3);\n  color: var(--dsw-alias-label-tertiary);\n  font-size: 13px;\n  line-height: 1.5;\n  list-style: none;\n  container: uc-card / inline-size;\n}\n\n.uc-card:is(:hover, [data-open=\"true\"]) {\n  border-color: var(--dsw-alias-label-dimmed);\n}\n\n.uc-card[data-open=\"true\"] {\n  background: var(--dsw-alias-bg-layer-2);\n}\n\n.uc-card-head {\n  display: flex;\n  gap: 12px;\n  width: 100%;\n  padding: 14px 16px;\n  border-radius: 12px;\n}\n\n.uc-card-head[aria-expanded=\"true\"] > .uc-icon {\n  rotate: 180deg;\n}\n\n.uc-card-text {\n  display: grid;\n  flex: 1;\n  gap: 4px;\n  min-width: 0;\n}\n\n.uc-card-text > strong {\n  color: var(--dsw-alias-label-primary);\n  font-size: 15px;\n  font-weight: 600;\n  line-height: 1.4;\n}\n\n.uc-badge {\n  padding: 1px 8px;\n  border-radius: 10px;\n  background: var(--dsw-alias-bg-module-platform);\n  color: var(--dsw-alias-label-secondary);\n  font-size: 11px;\n  font-weight: 500;\n  white-space: nowrap;\n}\n\n.uc-settings {\n  --uc-settings-ground: var(--dsw-alias-bg-base);\n  color: var(--dsw-alias-label-secondary);\n  font-size: 13px;\n  line-height: 1.5;\n  container: uc-settings / inline-size;\n  /* Hides the cover under the Save bar once the bar has reached the end of the form. */\n  overflow-y: clip;\n}\n\n.uc-card > .uc-settings {\n  --uc-settings-ground: var(--dsw-alias-bg-layer-2);\n  margin-inline: 16px;\n}\n\n.uc-settings-group {\n  display: grid;\n  grid-template-columns: repeat(auto-fill, minmax(min(240px, 100%), 1fr));\n  gap: 16px 24px;\n  min-width: 0;\n  margin: 0;\n  padding: 0 0 24px;\n  border: 0;\n}\n\n.uc-settings-group > legend {\n  padding: 0 0 12px;\n  color: var(--dsw-alias-label-primary);\n  font-size: 14px;\n  font-weight: 600;\n}\n\n.uc-settings-problems {\n  margin-bottom: 16px;\n  padding: 10px 12px;\n  border: 1px solid var(--dsw-alias-state-error-primary);\n  border-radius: 8px;\n  color: var(--dsw-alias-label-primary);\n  overflow-wrap: anywhere;\n}\n\n.uc-settings-problems ul {\n  margin: 4px 0 0;\n  padding-inline-start: 18px;\n}\n\n.uc-field {\n  display: grid;\n  grid-template-columns: minmax(0, 1fr);\n  align-content: start;\n  gap: 6px;\n}\n\n.uc-field[data-field=\"prices\"] {\n  grid-column: 1 / -1;\n}\n\n/* A field that takes the focus must not scroll under the Save bar. */\n.uc-field :is(input, select, button) {\n  scroll-margin-bottom: 96px;\n}\n\n.uc-price {\n  display: grid;\n  grid-template-columns: minmax(0, 2fr) repeat(3, minmax(0, 1fr)) auto;\n  align-items: end;\n  gap: 8px;\n}\n\n.uc-price > label {\n  display: grid;\n  grid-template-columns: minmax(0, 1fr);\n  font-size: 12px;\n}\n\n.uc-price > .uc-settings-link {\n  height: 36px;\n}\n\n.uc-settings-link {\n  justify-self: start;\n  min-height: 24px;\n  color: var(--dsw-alias-state-business-primary);\n}\n\n.uc-field-head {\n  display: flex;\n  flex-wrap: wrap;\n  align-items: baseline;\n  gap: 0 8px;\n  font-size: 12px;\n  overflow-wrap: anywhere;\n}\n\n.uc-field-head > label {\n  color: var(--dsw-alias-label-primary);\n  font-size: 13px;\n  font-weight: 500;\n}\n\n.uc-field-head > code {\n  font: inherit;\n}\n\n.uc-field-reset {\n  min-height: 0;\n  margin-inline-start: auto;\n}\n\n.uc-input {\n  box-sizing: border-box;\n  height: 36px;\n  padding-inline: 12px;\n  border: 1px solid var(--dsw-alias-border-l2);\n  border-radius: 8px;\n  outline: none;\n  background: var(--dsw-alias-bg-layer-3);\n  color: var(--dsw-alias-label-primary);\n  font: inherit;\n}\n\n.uc-input::placeholder,\n.uc-input:disabled {\n  color: var(--dsw-alias-label-tertiary);\n}\n\n.uc-input:focus-visible {\n  border-color: var(--dsw-alias-brand-primary);\n}\n\n.uc-input[aria-invalid=\"true\"] {\n  border-color: var(--dsw-alias-state-error-primary);\n}\n\n.uc-field-note {\n  margin: 0;\n  font-size: 12px;\n}\n\n.uc-field-note[role=\"alert\"] {\n  color: var(--dsw-alias-state-error-primary);\n}\n\n.uc-card-foot {\n  position: sticky;\n  bottom: 0;\n  padding-block: 12px;\n  border-top: 1px solid var(--dsw-alias-border-l2);\n  background: var(--uc-settings-ground);\n  display: flex;\n  flex-wrap: wrap;\n  align-items: center;\n  justify-content: flex-end;\n  gap: 8px;\n}\n\n/* DSH pads the area that scrolls, and the fields would show through that padding below the bar. */\n.uc-card-foot::after {\n  position: absolute;\n  inset: 100% 0 auto;\n  height: 48px;\n  background: inherit;\n  content: \"\";\n}\n\n.uc-card-foot > output {\n  flex: 1 1 0;\n  min-width: min(80px, 100%);\n  font-size: 12px;\n}\n\n.uc-card-foot > .uc-button {\n  padding: 5px 14px;\n  border: 1px solid var(--dsw-alias-border-l2);\n  border-radius: 8px;\n  outline-offset: 1px;\n}\n\n.uc-card-discard {\n  color: var(--dsw-alias-label-secondary);\n}\n\n.uc-card-save {\n  background: var(--dsw-alias-label-primary);\n  color: var(--dsw-alias-bg-layer-3);\n}\n\n@container uc-settings (max-width: 480px) {\n  .uc-price {\n    grid-template-columns: repeat(auto-fit, minmax(min(72px, 100%), 1fr));\n  }\n\n  .uc-price > :first-child {\n    grid-column: 1 / -1;\n  }\n}\n\n/* On a phone DSH 0.1.0's settings dialog leaves a card about 100 px. */\n@container uc-card (max-width: 200px) {\n  .uc-card-head {\n    flex-wrap: wrap;\n    gap: 4px;\n    padding-inline: 8px;\n  }\n\n  .uc-card-text {\n    flex-basis: 100%;\n  }\n\n  .uc-card > .uc-settings {\n    margin-inline: 8px;\n    overflow-wrap: anywhere;\n  }\n\n  .uc-input {\n    padding-inline: 4px;\n  }\n}\n";
			// src/client/ui/chat-row.css.txt
			var chat_row_css_default = ".uc-row {\n  display: flex;\n  flex-direction: column;\n  min-width: 0;\n  color: var(--dsw-alias-label-tertiary);\n  font-size: var(--dsh-content-font-size-secondary, 14px);\n  line-height: calc(24px + var(--dsh-content-font-delta, 0px));\n}\n\n.uc-row-line {\n  border-radius: 6px;\n}\n\n.uc-row-lead {\n  display: grid;\n  flex: none;\n  place-items: center;\n  width: 16px;\n  margin-inline-end: 6px;\n}\n\n/* As in DSH's rows, the icon turns into a chevron under the pointer and while the row is open. */\n.uc-row-line:is(:hover, [aria-expanded=\"true\"]) .uc-icon:first-child,\n.uc-row-line:not(:hover, [aria-expanded=\"true\"]) .uc-icon:last-child {\n  display: none;\n}\n\n.uc-row-title,\n.uc-row-summary {\n  overflow: hidden;\n  text-overflow: ellipsis;\n  white-space: nowrap;\n}\n\n.uc-row-title {\n  color: var(--dsw-alias-label-secondary);\n}\n\n.uc-row-summary {\n  flex: 1 1 0;\n}\n\n.uc-row-summary::before {\n  content: \"\";\n  display: inline-block;\n  width: 2px;\n  height: 2px;\n  margin-inline: 8px;\n  border-radius: 1px;\n  background: var(--dsw-alias-label-caption);\n  vertical-align: middle;\n}\n\n.uc-row[data-failed=\"true\"] :is([data-icon=\"failed\"], .uc-row-summary, .uc-row-body) {\n  color: var(--uc-error);\n}\n\n.uc-row-body {\n  max-height: 220px;\n  margin: 4px 0 4px 4px;\n  padding: 12px 16px;\n  overflow-y: auto;\n  border: 1px solid var(--dsw-alias-border-l1);\n  border-radius: 12px;\n  background: var(--dsw-alias-markdown-code-block);\n  color: var(--dsw-alias-label-secondary);\n  font-size: 13px;\n  line-height: 20px;\n  overflow-wrap: anywhere;\n  white-space: pre-wrap;\n}\n\n.uc-row-action {\n  align-self: flex-start;\n  margin: 4px 0 2px 4px;\n  padding: 2px 8px;\n  border: 1px solid var(--dsw-alias-border-l2);\n  border-radius: 11px;\n  color: var(--dsw-alias-label-secondary);\n  font-size: 11px;\n  line-height: 16px;\n}\n";
			// src/client/ui/code.css.txt
			var code_css_default = ".uc-code {\n  margin: 0;\n  overflow: clip;\n  border: 1px solid var(--dsw-alias-border-l2);\n  border-radius: 8px;\n  background: var(--dsw-alias-bg-base);\n  color: var(--dsw-alias-label-primary);\n}\n\n/* Long lines wrap, so that nothing lies out of sight. */\n.uc-code > :is(figcaption, pre),\n.uc-code [data-read] > :last-child > div {\n  min-height: 0;\n  margin: 0;\n  padding: 4px 10px;\n  font: 12px / 18px var(--ds-font-family-code, monospace);\n  overflow-wrap: anywhere;\n  white-space: pre-wrap;\n  tab-size: 4;\n}\n\n.uc-code > figcaption:not(:last-child) {\n  border-bottom: 1px solid var(--dsw-alias-border-l1);\n}\n\n/* A long path stays on one line, scrolled to its end, which names the file. */\n.uc-code-path {\n  overflow-x: auto;\n  direction: rtl;\n  text-align: left;\n  white-space: nowrap;\n  scrollbar-width: none;\n}\n\n/* DSH's block: a banner, and then one row for each line, with its number and its text. */\n.uc-code [data-read],\n.uc-code [data-read] > :last-child {\n  margin: 0;\n  padding: 0;\n  border: 0;\n  border-radius: 0;\n  background: none;\n}\n\n.uc-code [data-read] {\n  padding-block: 4px;\n}\n\n.uc-code [data-read] > :not(:last-child) {\n  display: none;\n}\n\n.uc-code [data-read] > :last-child > div {\n  padding: 0 8px 0 0;\n}\n\n.uc-code [data-read] > :last-child > div > :first-child {\n  box-sizing: content-box;\n  width: auto;\n  min-width: 34px;\n  padding: 0 12px 0 0;\n  color: var(--dsw-alias-label-secondary);\n  white-space: nowrap;\n}\n\n.uc-code [data-read] > :last-child > div > :last-child {\n  min-width: 0;\n  white-space: inherit;\n}\n\n.uc-code [aria-current=\"true\"] {\n  background: color-mix(in srgb, var(--dsw-alias-state-warn-primary) 14%, var(--dsw-alias-bg-base));\n  box-shadow: inset 3px 0 var(--dsw-alias-state-warn-primary);\n}\n\n.uc-code [aria-current=\"true\"] > :first-child {\n  color: var(--dsw-alias-label-primary);\n}\n\n@container uc-run (max-width: 560px) {\n  .uc-code [data-read] > :last-child > div > :first-child {\n    min-width: 26px;\n    padding-inline-end: 8px;\n  }\n}\n";
			// src/client/ui/ui.css.txt
			var ui_css_default = "/* Every rule is under a \"uc-\" class, and every colour comes from DSH's theme variables. A fallback is for 0.1.0. */\n\n/* DSH's state colours are made for icons. Mixed with the text colour, they can be read as small text in both themes. */\n.uc-dock,\n.uc-popover,\n.uc-chip,\n.uc-row {\n  --uc-error: color-mix(in srgb, var(--dsw-alias-state-error-primary) 62%, var(--dsw-alias-label-primary));\n  --uc-warn: color-mix(in srgb, var(--dsw-alias-state-warn-label) 60%, var(--dsw-alias-label-primary));\n}\n\n/* A card above the composer, as wide as DSH's own there, which each size themselves. */\n.uc-dock {\n  --uc-inset: calc(4 * var(--dsh-composer-dock-inset, 8px));\n  --uc-fill: var(--dsw-menu-surface-fill, var(--dsw-specific-tip));\n  --dsw-elevation-stroke-color: var(--dsw-alias-border-l1);\n  --dsh-scrollbar-thumb: var(--dsw-alias-scrollbar-bg-l2);\n  --dsh-scrollbar-thumb-hover: var(--dsw-alias-scrollbar-hover-l2);\n  position: relative;\n  box-sizing: border-box;\n  flex: none;\n  width: calc(100% - 2 * var(--dsh-composer-side-clearance, 16px) - var(--uc-inset));\n  max-width: calc(var(--dsh-composer-card-max-width, 780px) - var(--uc-inset));\n  margin-inline: auto;\n  border-radius: 12px;\n  background: linear-gradient(var(--uc-fill) 0 0), var(--dsw-alias-bg-base);\n  box-shadow: var(--dsw-elevation-panel, inset 0 0 0 1px var(--dsw-alias-border-l1));\n  color: var(--dsw-alias-label-secondary);\n  font-size: 13px;\n  line-height: 20px;\n}\n\n/* Phones draw no scroll bar, so a part that scrolls fades out while there is more below. */\n@supports (animation-timeline: scroll()) {\n  .uc-answer-body,\n  .uc-notices,\n  .uc-members,\n  .uc-fixes,\n  .uc-findings:not(:has(.uc-finding-actions)),\n  .uc-run-next > p {\n    animation: uc-more-below linear;\n    animation-timeline: scroll(self);\n  }\n}\n\n@keyframes uc-more-below {\n  0%,\n  98% {\n    mask-image: linear-gradient(to top, transparent, black 24px);\n  }\n\n  100% {\n    mask-image: none;\n  }\n}\n\n.uc-button {\n  display: inline-flex;\n  box-sizing: border-box;\n  align-items: center;\n  padding: 0;\n  border: 0;\n  background: none;\n  color: inherit;\n  font: inherit;\n  text-align: start;\n  cursor: pointer;\n}\n\n.uc-button:focus-visible {\n  outline: 2px solid var(--dsw-alias-state-business-primary);\n  outline-offset: -2px;\n}\n\n.uc-button:is([aria-disabled=\"true\"], :disabled) {\n  opacity: 0.5;\n  cursor: default;\n}\n\n.uc-icon-button {\n  flex: none;\n  justify-content: center;\n  width: 28px;\n  height: 28px;\n  border-radius: 14px;\n  color: var(--dsw-alias-label-tertiary);\n}\n\n.uc-icon-button:hover {\n  background: var(--dsw-alias-interactive-bg-hover);\n  color: var(--dsw-alias-label-primary);\n}\n\n.uc-icon {\n  flex: none;\n  fill: none;\n  stroke: currentColor;\n  stroke-linecap: round;\n  stroke-linejoin: round;\n  stroke-width: 1.2;\n}\n\n.uc-icon[data-icon=\"running\"] {\n  color: var(--dsw-alias-state-business-primary);\n}\n\n@media (prefers-reduced-motion: no-preference) {\n  .uc-icon[data-icon=\"running\"] {\n    animation: uc-spin 1s linear infinite;\n  }\n\n  .uc-icon[data-icon=\"chevron\"] {\n    transition: rotate 120ms;\n  }\n}\n\n@keyframes uc-spin {\n  to {\n    rotate: 1turn;\n  }\n}\n\n.uc-unseen {\n  position: absolute;\n  width: 1px;\n  height: 1px;\n  overflow: hidden;\n  clip-path: inset(50%);\n  white-space: nowrap;\n}\n\n.uc-popover {\n  --dsw-elevation-stroke-color: var(--dsw-alias-border-l3);\n  position: fixed;\n  top: 0;\n  left: 0;\n  z-index: 1100;\n  box-sizing: border-box;\n  width: max-content;\n  max-width: min(440px, 100vw - 16px);\n  max-height: min(480px, 100dvh - 16px);\n  overflow-y: auto;\n  border-radius: var(--dsw-radius-lg, 12px);\n  /* From 0.2.1 the menu colour is translucent. The page's own colour under it keeps the text readable. */\n  background: linear-gradient(var(--dsw-specific-menu) 0 0), var(--dsw-alias-bg-base);\n  box-shadow: var(--dsw-elevation-prominent, 0 0 0 1px var(--dsw-alias-border-l2), var(--dsw-shadow-lv3));\n  color: var(--dsw-alias-label-primary);\n}\n\n.uc-error {\n  display: flex;\n  align-items: flex-start;\n  gap: 4px;\n  padding: 4px 4px 4px 12px;\n  color: var(--uc-error);\n  font-size: 12px;\n  line-height: 18px;\n}\n\n.uc-error > span {\n  flex: 1;\n  padding-block: 5px;\n  overflow-wrap: anywhere;\n  white-space: pre-line;\n}\n";
			// src/client/styles.ts
			/** Adds our style sheets to the page. */
			function addStyles() {
				const style = document.createElement("style");
				style.dataset.plugin = PLUGIN;
				style.textContent = [
					ui_css_default,
					chat_row_css_default,
					chip_css_default,
					answers_css_default,
					run_css_default,
					members_css_default,
					code_css_default,
					review_css_default,
					patches_css_default,
					settings_css_default
				].join("\n");
				document.head.append(style);
				return () => style.remove();
			}
			// src/client/tools/sentence.ts
			/** Turns a call of one of our tools into the words of its row. The model wrote the arguments, so any may be wrong. */
			const SESSION_ID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/gi;
			/** A longer list of agents is given as a number. */
			const MAX_NAMES = 3;
			/** Chinese sets a space before a Latin name, but none before a Chinese word in its place. */
			const HAN_GAP = /(\p{sc=Han}) (?=\p{sc=Han})/gu;
			function parse(json) {
				try {
					const value = JSON.parse(json ?? "");
					return isRecord(value) ? value : {};
				} catch {
					return {};
				}
			}
			const textOf = (value) => typeof value === "string" ? value.trim() : "";
			/** Our tools take a name or an id. An id that the current run does not list has no name to show. */
			function nameOf(reference, members) {
				const text = textOf(reference);
				const member = members.find(({ id }) => id === text);
				if (member) return shortName(member.name);
				return text.search(SESSION_ID) >= 0 ? "" : shortName(text);
			}
			function watched({ agent_ids, until }, members, t) {
				const names = Array.isArray(agent_ids) ? agent_ids.map((id) => nameOf(id, members)) : [];
				if (names.length === 0) return t(until === "any" ? "tool.anyAgent" : "tool.allAgents");
				if (names.length === 1) return names[0] || t("tool.anAgent");
				const all = names.length <= MAX_NAMES && !names.includes("") ? names.join(t("list.names")) : t("tool.agents", { count: names.length });
				return until === "any" ? t("tool.oneOf", { names: all }) : all;
			}
			function phaseOf({ kind, isError, error }) {
				if (kind === void 0) return "running";
				if (/^(interrupted|aborted)/i.test(error?.code ?? "")) return "stopped";
				return isError ? "failed" : "done";
			}
			function failureOf({ error }, result, members, t) {
				const cause = error?.name === "UltracodeLimit" && { code: error.code };
				const text = result.replace(SESSION_ID, (id) => nameOf(id, members) || id).trim();
				return {
					detail: cause ? formatCause(cause, t) : t("tool.failed"),
					toModel: t("tool.toModel", { text })
				};
			}
			function sentenceOf(tool, block, members, t) {
				const phase = phaseOf(block);
				const args = parse(block.call?.argsRaw ?? block.argsRaw);
				const result = (block.content ?? []).map(({ text = "" }) => text).join("\n");
				const failure = phase === "failed" ? failureOf(block, result, members, t) : void 0;
				if (tool === TOOLS.wait) {
					const head = parse(result.split("\n", 1)[0]);
					const reason = WAIT_REASONS.find((known) => known === head.reason);
					if (phase === "done" && !reason) return {
						phase,
						title: t("tool.wait.other"),
						detail: result
					};
					return {
						phase,
						title: t(`tool.wait.${phase}`, { name: watched(args, members, t) }).replace(HAN_GAP, "$1"),
						detail: reason ? t(`wait.${reason}`) : "",
						...failure
					};
				}
				const verb = tool === TOOLS.spawn ? "spawn" : "followup";
				const asked = verb === "spawn" ? textOf(args.task_name) : nameOf(args.agent_id, members);
				const name = shortName(textOf(parse(result).agent_name)) || asked || t("tool.anAgent");
				return {
					phase,
					title: t(`tool.${verb}.${phase}`, { name }),
					detail: textOf(args.message),
					...failure
				};
			}
			// src/client/tools/ToolRow.tsx
			function iconOf(tool, phase) {
				if (phase !== "done") return /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Icon, { name: phase });
				if (tool === TOOLS.spawn) return /* @__PURE__ */ (0, react_jsx_runtime.jsx)(FanIcon, {});
				return /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Icon, { name: tool === TOOLS.wait ? "waiting" : "message" });
			}
			function ToolRow(props) {
				const { toolName, block, inspect, t } = props;
				const { phase, title, detail, toModel } = sentenceOf(toolName, block, usePublishedRun(props)?.members ?? [], t);
				return /* @__PURE__ */ (0, react_jsx_runtime.jsx)(ChatRow, {
					icon: iconOf(toolName, phase),
					title,
					summary: detail,
					body: toModel ?? (detail || title),
					failed: phase === "failed",
					children: inspect && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("button", {
						type: "button",
						className: "uc-button uc-row-action",
						onClick: () => inspect(),
						children: t("tool.inspect")
					})
				});
			}
			// src/client/index.ts
			function addViews(ctx, page) {
				const mount = mountWith(page);
				ctx.effect(addStyles);
				contained("the dictionaries", () => ctx.effect(() => ctx.locale.register(PLUGIN, DICTIONARIES)));
				mount(ctx, {
					name: "conversation.input.right",
					id: PLUGIN,
					order: 20
				}, Chip);
				mount(ctx, {
					name: "conversation.input.left",
					id: PLUGIN,
					order: 20
				}, UltraPill);
				mount(ctx, {
					name: "conversation.input.dock",
					id: PLUGIN,
					order: 15
				}, RunPanel);
				mount(ctx, {
					name: "conversation.input.dock",
					id: `${PLUGIN}-answer`,
					order: 16
				}, AnswerCard);
				mount(ctx, {
					name: "conversation.input.dock",
					id: `${PLUGIN}-unread`,
					order: 17
				}, UnreadMessage);
				mount(ctx, {
					name: "conversation.session.header.utilities",
					id: PLUGIN,
					order: 20
				}, HeaderStop);
				for (const key of Object.values(TOOLS)) mount(ctx, {
					name: "tool.call.toolview",
					key,
					priority: -1
				}, ToolRow);
				for (const key of [
					LEVEL_COMMAND,
					ULTRA_COMMAND,
					RUN_COMMAND
				]) mount(ctx, {
					name: "conversation.chat.commandview",
					key,
					priority: 1
				}, CommandRow);
				addSettingsCard(ctx, mount, page);
			}
			/** There is no top-level `inject`: DSH replaces its whole page with an error if such a service is missing. */
			function apply(ctx) {
				const page = new Page();
				contained("commands", () => connectCommands(ctx, page));
				contained("projections", () => connectProjections(ctx, page));
				contained("the connection", () => watchConnection(ctx, page));
				contained("the language", () => ctx.inject(["locale"], (ctx) => tellLanguage(ctx, page)));
				contained("transcripts", () => connectTranscripts(ctx, page));
				contained("other tabs", () => ctx.effect(() => page.hiddenAnswers.followOtherTabs()));
				contained("the views", () => ctx.inject(["slots", "locale"], (ctx) => addViews(ctx, page)));
			}
			exports.apply = apply;
			return exports;
		} catch (error) {
			console.error("dsh-ultracode: left out the browser part.", error);
			return { apply() {} };
		}
	}
});
