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
			/** The levels of `/ultracode`, and the view of them that the page gets. */
			const LEVELS = [
				"off",
				"high",
				"ultra"
			];
			function nextLevel(level) {
				return LEVELS[LEVELS.indexOf(level) + 1] ?? "off";
			}
			/** A malformed level reads as `off`: a failed parse would take the whole projection down. */
			function parseLevelView(value) {
				return { level: LEVELS.find((level) => isRecord(value) && value.level === level) ?? "off" };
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
			// src/client/locales.ts
			const DICTIONARIES = {
				zh: {
					language: "zh",
					"list.comma": "，",
					"list.names": "、",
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
					"chip.description": "{standing}。{action}",
					"chip.standing": "Ultracode：{level}",
					"chip.standing.suspended": "Ultracode：{level}，Ultra 模式开启期间暂停",
					"chip.press": "点按切换到“{level}”。",
					"chip.blocked": "关闭 Ultra 模式后才能使用档位。",
					"chip.busy": "正在切换…",
					"chip.readOnly": "无法在此处更改。",
					"menu.open": "选择 Ultracode 档位",
					"menu.title": "Ultracode 档位",
					"menu.off": "不主动运行工作流，没有额外开销。",
					"menu.high": "多个视角并行，再逐条反驳。token 用量为平时的数倍。",
					"menu.ultra": "多轮大范围排查，直到没有新发现。可能用完全部额度。",
					"menu.ultraOff": "关闭 Ultra 模式",
					"menu.ultraOff.detail": "它开启期间档位不生效。关闭时会一并停止它的 Agent。",
					"ultra.label": "Ultra",
					"ultra.description": "Ultra 模式已开启。点按可关闭，并停止它的 Agent。",
					"run.label": "Agent 运行",
					"run.members": "Agent 列表",
					"run.atWork": "Agent",
					"run.ended": "运行结束",
					"run.ended.spoken": "运行已结束：{counts}。",
					"run.stopAll": "全部停止",
					"run.stopAll.hint": "停止本次运行的所有 Agent，已完成的结果会保留。",
					"run.dismiss": "收起运行回执",
					"run.paused": "模型服务限流，运行已暂停。",
					"run.resumes": "{time}后继续。",
					"run.allowance": "已用 token 额度",
					"run.tokens": "{spent} token",
					"run.tokens.of": "{spent} / {limit} token",
					"run.tokens.hint": "各 Agent 的未缓存输入与输出。缓存命中的输入和主 Agent 不计入。",
					"run.tokens.parts": "输入 {fresh} 未缓存、{cached} 已缓存 · 输出 {output}",
					"run.cache": "缓存命中 {percent}%",
					"run.more": "显示另外 {count} 个",
					"filter.all": "全部 {count}",
					"filter.atWork": "进行中 {count}",
					"filter.unfinished": "提前结束 {count}",
					"count.running": "运行中 {count}",
					"count.queued": "排队 {count}",
					"count.done": "完成 {count}",
					"count.failed": "失败 {count}",
					"count.cut": "截断 {count}",
					"count.stopped": "停止 {count}",
					"count.interrupted": "中断 {count}",
					"state.running": "运行中",
					"state.waiting": "等待下级",
					"state.queued": "排队中",
					"state.done": "已完成",
					"state.failed": "失败",
					"state.cut": "被截断",
					"state.stopped": "已停止",
					"state.interrupted": "已中断",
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
					"tool.inspect": "查看调用详情",
					"wait.all_done": "均已结束",
					"wait.one_done": "其中一个已结束",
					"wait.nothing_to_wait_for": "没有进行中的 Agent",
					"wait.report": "收到一份汇报",
					"wait.failed": "其中一个未能完成",
					"wait.message": "收到一条新消息",
					"wait.timeout": "等待时间已到",
					"wait.stalled": "它们长时间没有动静",
					"wait.drained": "它们一直没有动静，已被终止",
					"settings.description": "/ultra 与 /ultracode 的各项上限。修改从下一次运行起生效。",
					"settings.unsaved": "未保存",
					"settings.save": "保存",
					"settings.saving": "保存中…",
					"settings.discard": "放弃修改",
					"settings.saved": "已保存，下一次运行将使用这些值。",
					"settings.correct": "请先修正标出的值再保存。",
					"settings.readOnly": "无法从此页面修改 DSH 的设置。",
					"settings.refused": "DSH 没有保存这个值，原来的值仍然有效。",
					"settings.reset": "恢复默认",
					"settings.reset.label": "恢复默认：{label}",
					"settings.range": "请输入 {min} 到 {max} 之间的整数，留空则使用默认值。",
					"settings.tooLong": "最多 {max} 个字符。",
					"settings.followDsh": "跟随 DSH",
					"settings.parentModel": "与上级相同",
					"setting.maxConcurrentSubagents": "同时运行的子 Agent 数",
					"setting.maxConcurrentSubagents.hint": "Ultra 模式下，超出的子 Agent 会排队等待。",
					"setting.maxTotalSubagents": "每次运行的子 Agent 总数",
					"setting.maxTotalSubagents.hint": "Ultra 模式在一次运行中最多启动多少个子 Agent，各层合计。",
					"setting.maxDepth": "委派层数",
					"setting.maxDepth.hint": "设为 1 时，子 Agent 不能再启动下级。",
					"setting.maxWorkflowAgents": "每次运行的工作流 Agent 数",
					"setting.maxWorkflowAgents.hint": "一次运行中所有工作流合计。0 表示不限。",
					"setting.maxAgentSteps": "每个任务的步数",
					"setting.maxAgentSteps.hint": "一个 Agent 为一个任务最多请求模型多少次。0 表示不限。",
					"setting.maxRunTokens": "每次运行的 token 额度",
					"setting.maxRunTokens.hint": "各 Agent 的未缓存输入与输出之和。0 表示不限。",
					"setting.maxWaitMs": "最长静默时间（毫秒）",
					"setting.maxWaitMs.hint": "子 Agent 这么久没有动静，就算一次停滞。",
					"setting.maxBarrierSteps": "允许的停滞次数",
					"setting.maxBarrierSteps.hint": "停滞达到这个次数后，没有动静的子 Agent 会被终止。",
					"setting.childModel": "子 Agent 使用的模型",
					"setting.childModel.hint": "与上级同一模型服务下的模型 ID，例如更便宜的模型。",
					"setting.language": "通知语言",
					"setting.language.hint": "用于对话中的命令回复和运行回执。界面控件始终跟随 DSH 的语言。"
				},
				en: {
					language: "en",
					"list.comma": ", ",
					"list.names": ", ",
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
					"chip.description": "{standing}. {action}",
					"chip.standing": "Ultracode: {level}",
					"chip.standing.suspended": "Ultracode: {level}, suspended while Ultra mode is on",
					"chip.press": "Press for {level}.",
					"chip.blocked": "Turn Ultra mode off to use a level.",
					"chip.busy": "Switching…",
					"chip.readOnly": "It cannot be changed from here.",
					"menu.open": "Choose the Ultracode level",
					"menu.title": "Ultracode level",
					"menu.off": "No workflow unless you ask. No extra cost.",
					"menu.high": "A few angles, each finding challenged. Several times the tokens.",
					"menu.ultra": "Wide rounds until nothing new turns up. Can use the whole allowance.",
					"menu.ultraOff": "Turn Ultra mode off",
					"menu.ultraOff.detail": "Levels are suspended while it is on. This also stops its agents.",
					"ultra.label": "Ultra",
					"ultra.description": "Ultra mode is on. Press to turn it off and stop its agents.",
					"run.label": "Agent run",
					"run.members": "Agents",
					"run.atWork": "Agents",
					"run.ended": "Run ended",
					"run.ended.spoken": "The run has ended: {counts}.",
					"run.stopAll": "Stop all",
					"run.stopAll.hint": "Stop every agent of this run. Finished results are kept.",
					"run.dismiss": "Dismiss the receipt",
					"run.paused": "Paused by the provider's rate limit.",
					"run.resumes": "Resumes in {time}.",
					"run.allowance": "Token allowance used",
					"run.tokens": "{spent} tokens",
					"run.tokens.of": "{spent} / {limit} tokens",
					"run.tokens.hint": "The agents' fresh input and output. Cached input and the main agent do not count.",
					"run.tokens.parts": "Input {fresh} fresh, {cached} cached · Output {output}",
					"run.cache": "{percent}% cached",
					"run.more": "Show {count} more",
					"filter.all": "All {count}",
					"filter.atWork": "At work {count}",
					"filter.unfinished": "Ended early {count}",
					"count.running": "{count} working",
					"count.queued": "{count} queued",
					"count.done": "{count} done",
					"count.failed": "{count} failed",
					"count.cut": "{count} cut",
					"count.stopped": "{count} stopped",
					"count.interrupted": "{count} interrupted",
					"state.running": "Working",
					"state.waiting": "Waiting",
					"state.queued": "Queued",
					"state.done": "Done",
					"state.failed": "Failed",
					"state.cut": "Cut",
					"state.stopped": "Stopped",
					"state.interrupted": "Interrupted",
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
					"tool.inspect": "Inspect",
					"wait.all_done": "None is still at work",
					"wait.one_done": "One has ended",
					"wait.nothing_to_wait_for": "None was at work",
					"wait.report": "A report came in",
					"wait.failed": "One did not finish",
					"wait.message": "A message came in",
					"wait.timeout": "The time was up",
					"wait.stalled": "They have gone silent",
					"wait.drained": "They stayed silent and were ended",
					"settings.description": "Limits for /ultra and /ultracode. A change applies to the next run.",
					"settings.unsaved": "Unsaved",
					"settings.save": "Save",
					"settings.saving": "Saving…",
					"settings.discard": "Discard",
					"settings.saved": "Saved. The next run uses these values.",
					"settings.correct": "Correct the marked values to save them.",
					"settings.readOnly": "DSH's settings cannot be changed from this page.",
					"settings.refused": "DSH did not store this value. The earlier one still applies.",
					"settings.reset": "Reset to default",
					"settings.reset.label": "Reset to default: {label}",
					"settings.range": "Enter a whole number from {min} to {max}, or leave it empty for the default.",
					"settings.tooLong": "Use at most {max} characters.",
					"settings.followDsh": "Same as DSH",
					"settings.parentModel": "Same as the parent",
					"setting.maxConcurrentSubagents": "Children at once",
					"setting.maxConcurrentSubagents.hint": "In Ultra mode, further children wait in a queue.",
					"setting.maxTotalSubagents": "Children per run",
					"setting.maxTotalSubagents.hint": "How many children Ultra mode may start in one run, at any depth.",
					"setting.maxDepth": "Depth of delegation",
					"setting.maxDepth.hint": "At 1, children cannot start children of their own.",
					"setting.maxWorkflowAgents": "Workflow agents per run",
					"setting.maxWorkflowAgents.hint": "Counted over all of a run's workflows. 0 lifts the limit.",
					"setting.maxAgentSteps": "Steps per task",
					"setting.maxAgentSteps.hint": "Model requests that one agent may make for one task. 0 lifts the limit.",
					"setting.maxRunTokens": "Token allowance per run",
					"setting.maxRunTokens.hint": "The agents' fresh input plus output. 0 lifts the limit.",
					"setting.maxWaitMs": "Longest silence (ms)",
					"setting.maxWaitMs.hint": "Children that show no activity for this long count as stalled.",
					"setting.maxBarrierSteps": "Stalls before giving up",
					"setting.maxBarrierSteps.hint": "After this many stalls, the silent children are ended.",
					"setting.childModel": "Model for children",
					"setting.childModel.hint": "A model id from the parent's provider, such as a cheaper one.",
					"setting.language": "Language of notices",
					"setting.language.hint": "For command answers and receipts in the chat. The controls follow DSH's language."
				}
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
			function mount(ctx, seat, View, own) {
				const what = `its entry in ${seat.name}`;
				function Entry(props) {
					return /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Boundary, {
						what,
						children: /* @__PURE__ */ (0, react_jsx_runtime.jsx)(View, {
							...props,
							...own,
							t: withFallback(props.t)
						})
					}, props.sessionId);
				}
				const register = () => contained(what, () => ctx.slots.register({
					...seat,
					locale: "dsh-ultracode"
				}, Entry)) ?? (() => {});
				contained(what, () => ctx.slots.inject(seat.name, register));
			}
			// src/client/published.ts
			/** The read path: what the host's projections say about the slot's session. */
			/** A hook that is missing or throws has published nothing. */
			function attempt(read) {
				try {
					return read();
				} catch {
					return;
				}
			}
			function usePublishedLevel(props) {
				const value = attempt(() => props.useProjection(LEVEL_KEY));
				return isRecord(value) ? parseLevelView(value).level : void 0;
			}
			/** Host and browser ship together, so the outline is enough to tell the view from something else. */
			function isRunView(value) {
				return isRecord(value) && Array.isArray(value.members) && (value.run === null || isRecord(value.run));
			}
			function usePublishedRun(props) {
				const value = attempt(() => props.useProjection(RUN_KEY));
				return isRunView(value) ? value : void 0;
			}
			/** True in a child's view and in a removed session, where no command can run. */
			function useUnattended(props) {
				return attempt(() => props.useSession(({ subagent, removed }) => Boolean(subagent || removed))) ?? false;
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
			// src/client/service.ts
			/** The write path: every action is a command that a person could have typed. */
			const LINES = {
				level: (level) => `/${LEVEL_COMMAND} ${level}`,
				ultraOff: `/${ULTRA_COMMAND} off`,
				stopAll: `/${RUN_COMMAND} stop`,
				stop: (memberId) => `/${RUN_COMMAND} stop ${memberId}`,
				dismiss: `/${RUN_COMMAND} dismiss`
			};
			/** Empty while the page has no command service. */
			const commands = cell(void 0);
			function connectCommands(ctx) {
				ctx.inject(["remote", "remote.commands"], (ctx) => {
					ctx.effect(() => lend(commands, ctx.remote.commands));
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
			// src/client/useCommand.ts
			function useCommand(sessionId, t) {
				const service = useCell(commands);
				const inFlight = (0, react.useRef)(/* @__PURE__ */ new Set());
				const [pending, setPending] = (0, react.useState)([]);
				const [error, setError] = (0, react.useState)();
				async function send(line) {
					if (service === void 0 || sessionId === void 0 || inFlight.current.has(line)) return;
					setPending([...inFlight.current.add(line)]);
					setError(void 0);
					try {
						const failure = readFailure(await service.execute(sessionId, line, []), t);
						if (failure !== void 0) setError(failure);
					} catch (thrown) {
						setError(t("error.because", { reason: thrown instanceof Error ? thrown.message : String(thrown) }));
					}
					inFlight.current.delete(line);
					setPending([...inFlight.current]);
				}
				return {
					writable: service !== void 0 && sessionId !== void 0,
					pending,
					error,
					send: (line) => void send(line),
					setError
				};
			}
			// src/client/run/docked.ts
			/** Which sessions have their panel laid out. DSH hides the dock with the composer, and tells no slot. */
			const docked = cell(/* @__PURE__ */ new Map());
			function useReportDocked(panel, sessionId) {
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
				}, [panel, sessionId]);
			}
			function useDocked(sessionId) {
				return [...useCell(docked).values()].some((id) => id === sessionId);
			}
			// src/client/run/model.ts
			/** What the panel shows, worked out from the published run. */
			/** The run to show in this session, if any. A fork inherits its parent's records, but not its run. */
			function shownRun(view, sessionId) {
				if (view?.run == null || view.root !== sessionId || view.members.length === 0) return void 0;
				return view.run.dismissed && view.run.endedAt !== void 0 ? void 0 : view.run;
			}
			/** Each member under its parent, siblings in spawn order. One whose parent is not listed is top-level. */
			function treeOf(members) {
				const sorted = members.toSorted((a, b) => a.order - b.order);
				const ids = new Set(members.map(({ id }) => id));
				const children = Map.groupBy(sorted, ({ parent }) => ids.has(parent) ? parent : void 0);
				const below = (parent, depth) => (children.get(parent?.id) ?? []).flatMap((member) => {
					return [{
						member,
						depth,
						label: parent !== void 0 && member.name.startsWith(`${parent.name}/`) ? member.name.slice(parent.name.length + 1) : shortName(member.name)
					}, ...below(member, depth + 1)];
				});
				return below(void 0, 0);
			}
			const FILTERS = {
				all: () => true,
				atWork: ({ state }) => isAtWork(state),
				unfinished: ({ state }) => !isAtWork(state) && state !== "done"
			};
			/** The members that a receipt names even while it is folded. A stop was the person's own doing. */
			function needsAttention({ state }) {
				return state === "failed" || state === "cut" || state === "interrupted";
			}
			/** The counts that are not zero. An agent that waits for its own children counts as working. */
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
			// src/client/run/StopAll.tsx
			function StopAll({ command, t }) {
				if (!command.writable) return null;
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("button", {
					type: "button",
					className: "uc-button uc-stop-all",
					title: t("run.stopAll.hint"),
					"aria-label": t("run.stopAll"),
					"aria-disabled": command.pending.includes(LINES.stopAll),
					onClick: () => command.send(LINES.stopAll),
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
			// src/client/run/format.ts
			const COMPACT = new Intl.NumberFormat("en", {
				notation: "compact",
				maximumSignificantDigits: 3
			});
			function formatTokens(count) {
				return COMPACT.format(count);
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
			// src/client/ui/keys.ts
			/** Where a key moves the focus in a vertical list that wraps around. Nothing for any other key. */
			function indexAfterKey(key, at, length) {
				switch (key) {
					case "ArrowDown": return (at + 1) % length;
					case "ArrowUp": return (at > 0 ? at : length) - 1;
					case "Home": return 0;
					case "End": return length - 1;
					default: return;
				}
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
				return /* @__PURE__ */ (0, react_jsx_runtime.jsx)("span", {
					className: "uc-facts",
					children: countsOf(totals).map(([state, count]) => /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", {
						"data-state": state,
						children: [t(`count.${state}`, { count }), " "]
					}, state))
				});
			}
			function Usage({ run, tokens, now, t }) {
				const spent = charged(tokens);
				const limit = run.maxRunTokens;
				const amounts = {
					spent: formatTokens(spent),
					limit: formatTokens(limit)
				};
				const text = t(limit > 0 ? "run.tokens.of" : "run.tokens", amounts);
				const share = cacheShare(tokens);
				const level = spent >= limit ? "spent" : spent >= limit * NEARLY_SPENT ? "low" : "ample";
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("div", {
					className: "uc-run-usage",
					children: [limit > 0 && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("progress", {
						className: "uc-bar",
						"data-level": level,
						max: limit,
						value: Math.min(spent, limit),
						"aria-label": t("run.allowance"),
						"aria-valuetext": text
					}), /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", {
						className: "uc-facts",
						children: [
							/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", {
								title: t("run.tokens.hint"),
								children: [text, " "]
							}),
							share !== void 0 && /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", { children: [t("run.cache", { percent: share }), " "] }),
							/* @__PURE__ */ (0, react_jsx_runtime.jsx)("span", { children: formatDuration((run.endedAt ?? now) - run.startedAt, t) })
						]
					})]
				});
			}
			// src/client/run/transcript.ts
			/** Empty on a page that offers no way to open a child. */
			const transcripts = cell(void 0);
			function addressOf({ id, parent, kind }, workflowMode) {
				return {
					parentSessionId: parent,
					childSessionId: id,
					mode: kind === "child" ? "continuable" : workflowMode
				};
			}
			function connectTranscripts(ctx) {
				ctx.inject(["sessions"], (ctx) => {
					const { sessions } = ctx;
					if (sessions.openSubagent !== void 0) {
						const open = async (member) => {
							await sessions.refreshSubagents?.(member.parent);
							sessions.openSubagent?.(addressOf(member, "one-shot"));
						};
						ctx.effect(() => lend(transcripts, open));
						return;
					}
					ctx.inject(["uiWorkspace"], (ctx) => {
						const { uiWorkspace } = ctx;
						if (uiWorkspace.openSession === void 0) return;
						const open = async (member) => uiWorkspace.openSession?.(addressOf(member, "unknown"));
						ctx.effect(() => lend(transcripts, open));
					});
				});
			}
			// src/client/run/MemberList.tsx
			/** Deeper members share this indent, so that their names keep some room. */
			const MAX_INDENT = 5;
			function Row({ member, depth, label, now, command, t, ...focus }) {
				const { state, startedAt } = member;
				const cause = member.cause?.code === "person" ? void 0 : member.cause;
				const openTranscript = useCell(transcripts);
				const opener = (0, react.useRef)(null);
				const causeId = (0, react.useId)();
				const name = shortName(member.name) || t("member.unnamed");
				const openable = openTranscript !== void 0 && !member.absent;
				const tool = isAtWork(state) ? member.tool : void 0;
				const tokens = formatTokens(charged(member.tokens));
				const time = startedAt === void 0 ? "" : formatDuration((member.endedAt ?? now) - startedAt, t);
				const facts = [
					name,
					t(`state.${state}`),
					tool,
					t("run.tokens", { spent: tokens }),
					time
				].filter(Boolean);
				function open() {
					if (!openable) return;
					command.setError(void 0);
					openTranscript(member).catch(() => command.setError(t("member.openFailed", { name })));
				}
				function stop() {
					opener.current?.focus();
					command.send(LINES.stop(member.id));
				}
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("li", {
					className: "uc-member",
					"data-state": state,
					"aria-level": depth + 1,
					children: [/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("div", {
						className: "uc-member-body",
						style: { paddingInlineStart: Math.min(depth, MAX_INDENT) * 16 },
						children: [/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("button", {
							ref: opener,
							type: "button",
							className: "uc-button uc-member-open",
							"aria-label": t(openable ? "member.open" : "member.facts", { facts: facts.join(t("list.comma")) }),
							"aria-describedby": cause && causeId,
							"aria-disabled": !openable,
							onClick: open,
							...focus,
							children: [
								/* @__PURE__ */ (0, react_jsx_runtime.jsx)(Icon, { name: state }),
								/* @__PURE__ */ (0, react_jsx_runtime.jsx)("span", {
									className: "uc-member-name",
									title: name,
									children: label || name
								}),
								/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", {
									className: "uc-member-doing",
									children: [/* @__PURE__ */ (0, react_jsx_runtime.jsx)("span", {
										className: "uc-member-state",
										children: t(`state.${state}`)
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
						}), cause && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("p", {
							id: causeId,
							className: "uc-member-cause",
							children: describeCause(cause, languageOf(t))
						})]
					}), isAtWork(state) && command.writable && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("button", {
						type: "button",
						className: "uc-button uc-icon-button uc-member-stop",
						title: t("member.stop", { name }),
						"aria-label": t("member.stop", { name }),
						"aria-disabled": command.pending.includes(LINES.stop(member.id)),
						onClick: stop,
						...focus,
						children: /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Icon, { name: "stop" })
					})]
				});
			}
			/** Only one row is in the tab order, so that a long list is no trap. The arrow keys move between rows. */
			function MemberList({ members, ...shared }) {
				const rows = (0, react.useMemo)(() => treeOf(members), [members]);
				const list = (0, react.useRef)(null);
				const [focusedId, setFocusedId] = (0, react.useState)();
				const current = rows.find(({ member }) => member.id === focusedId) ?? rows[0];
				function move(event, from) {
					const to = indexAfterKey(event.key, from, rows.length);
					if (to === void 0) return;
					event.preventDefault();
					list.current?.children[to]?.querySelector("button")?.focus();
				}
				return /* @__PURE__ */ (0, react_jsx_runtime.jsx)("ul", {
					ref: list,
					className: "uc-members",
					"aria-label": shared.t("run.members"),
					children: rows.map((row, index) => /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Row, {
						...row,
						...shared,
						tabIndex: row === current ? 0 : -1,
						onFocus: () => setFocusedId(row.member.id),
						onKeyDown: (event) => move(event, index)
					}, row.member.id))
				});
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
			/** How many failures a folded receipt names. */
			const RECEIPT_ROWS = 3;
			/** A list longer than this scrolls, and gets filters. */
			const SHORT_LIST = 8;
			function Pause({ until, now, t }) {
				const left = Math.ceil((until - now) / 1e3) * 1e3;
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("p", {
					className: "uc-run-pause",
					children: [/* @__PURE__ */ (0, react_jsx_runtime.jsx)(Icon, { name: "interrupted" }), /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", { children: [
						t("run.paused"),
						" ",
						left > 0 && t("run.resumes", { time: formatDuration(left, t) })
					] })]
				});
			}
			const Panel = (0, react.memo)(function Panel({ sessionId, run, members, t }) {
				const atWork = run.endedAt === void 0;
				const command = useCommand(sessionId, t);
				const now = useNow(atWork);
				const panel = (0, react.useRef)(null);
				const toggle = (0, react.useRef)(null);
				useReportDocked(panel, sessionId);
				const [choice, setChoice] = (0, react.useState)({
					atWork,
					open: atWork,
					filter: "all"
				});
				if (choice.atWork !== atWork) setChoice({
					atWork,
					open: atWork,
					filter: "all"
				});
				const { open, filter } = choice;
				const focused = (0, react.useRef)(null);
				(0, react.useLayoutEffect)(() => {
					if (focused.current?.isConnected === false && document.activeElement === document.body) toggle.current?.focus();
				}, [atWork, open]);
				const totals = totalsOf(members);
				const failures = atWork ? [] : members.filter(needsAttention);
				const listed = open ? members.filter(FILTERS[filter]) : failures.slice(0, RECEIPT_ROWS);
				const pausedUntil = atWork ? run.pausedUntil : void 0;
				const counts = countsOf(totals).map(([state, count]) => t(`count.${state}`, { count }));
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("section", {
					ref: panel,
					className: "uc-run",
					"data-at-work": atWork,
					"aria-label": t("run.label"),
					onFocusCapture: ({ target }) => focused.current = target,
					children: [
						/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("div", {
							className: "uc-run-head",
							children: [
								/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("button", {
									ref: toggle,
									type: "button",
									className: "uc-button uc-run-toggle",
									"aria-expanded": open,
									onClick: () => setChoice({
										...choice,
										open: !open
									}),
									children: [
										/* @__PURE__ */ (0, react_jsx_runtime.jsx)(FanIcon, { lit: atWork ? 3 : 0 }),
										/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", {
											className: "uc-run-title",
											children: [t(atWork ? "run.atWork" : "run.ended"), " "]
										}),
										/* @__PURE__ */ (0, react_jsx_runtime.jsx)(Counts, {
											totals,
											t
										}),
										/* @__PURE__ */ (0, react_jsx_runtime.jsx)(Icon, { name: "chevron" })
									]
								}),
								/* @__PURE__ */ (0, react_jsx_runtime.jsx)(Usage, {
									run,
									tokens: totals.tokens,
									now,
									t
								}),
								atWork && /* @__PURE__ */ (0, react_jsx_runtime.jsx)(StopAll, {
									command,
									t
								}),
								!atWork && command.writable && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("button", {
									type: "button",
									className: "uc-button uc-icon-button uc-run-dismiss",
									title: t("run.dismiss"),
									"aria-label": t("run.dismiss"),
									"aria-disabled": command.pending.includes(LINES.dismiss),
									onClick: () => command.send(LINES.dismiss),
									children: /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Icon, { name: "close" })
								})
							]
						}),
						/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("output", {
							className: "uc-unseen",
							children: [!atWork && t("run.ended.spoken", { counts: counts.join(t("list.comma")) }), pausedUntil !== void 0 && t("run.paused")]
						}),
						pausedUntil !== void 0 && /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Pause, {
							until: pausedUntil,
							now,
							t
						}),
						/* @__PURE__ */ (0, react_jsx_runtime.jsx)(ErrorLine, {
							command,
							t
						}),
						listed.length > 0 && /* @__PURE__ */ (0, react_jsx_runtime.jsx)(MemberList, {
							members: listed,
							now: run.endedAt ?? now,
							command,
							t
						}),
						!open && failures.length > RECEIPT_ROWS && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("button", {
							type: "button",
							className: "uc-button uc-run-more",
							onClick: () => setChoice({
								atWork,
								open: true,
								filter: "unfinished"
							}),
							children: t("run.more", { count: failures.length - RECEIPT_ROWS })
						}),
						open && /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("div", {
							className: "uc-run-foot",
							children: [(members.length > SHORT_LIST || filter !== "all") && [
								"all",
								"atWork",
								"unfinished"
							].filter((name) => atWork || name !== "atWork").map((name) => /* @__PURE__ */ (0, react_jsx_runtime.jsx)("button", {
								type: "button",
								className: "uc-button uc-run-filter",
								"aria-pressed": name === filter,
								onClick: () => setChoice({
									...choice,
									filter: name
								}),
								children: t(`filter.${name}`, { count: members.filter(FILTERS[name]).length })
							}, name)), /* @__PURE__ */ (0, react_jsx_runtime.jsx)("span", {
								className: "uc-run-parts",
								children: describeTokens(totals.tokens, t)
							})]
						})
					]
				});
			});
			/** The live run above the composer, and its receipt afterwards. */
			function RunPanel(props) {
				const { sessionId, t } = props;
				const view = usePublishedRun(props);
				const unattended = useUnattended(props);
				const run = shownRun(view, sessionId);
				if (view === void 0 || run === void 0 || sessionId === void 0 || unattended) return null;
				return /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Panel, {
					sessionId,
					run,
					members: view.members,
					t
				}, run.number);
			}
			// src/client/settings/form.ts
			/** The settings card's edits: what they mean, and how they are saved. */
			const FIELDS = [
				...Object.keys(LIMITS),
				"childModel",
				"language"
			];
			function isLimit(field) {
				return field in LIMITS;
			}
			function readDraft(field, draft, t) {
				if (draft === null) return { value: null };
				const text = draft.trim();
				if (!isLimit(field)) return text.length > 200 ? { problem: t("settings.tooLong", { max: 200 }) } : { value: text };
				if (text === "") return { value: null };
				const digits = text.normalize("NFKC");
				const value = /^(\d+|\d{1,3}(,\d{3})+)$/.test(digits) ? Number(digits.replaceAll(",", "")) : NaN;
				const { min, max } = LIMITS[field];
				if (value >= min && value <= max) return { value };
				return { problem: t("settings.range", {
					min: min.toLocaleString("en"),
					max: max.toLocaleString("en")
				}) };
			}
			/** Writes each edit, and gives the fields that did not take it. DSH reports a refusal in no other way. */
			async function save(scope, edits) {
				await Promise.allSettled(edits.map(async ([field, value]) => value === null ? scope.unset(field) : scope.set(field, value)));
				const { user } = scope.getSnapshot();
				return edits.filter(([field, value]) => (user?.[field] ?? null) !== value).map(([field]) => field);
			}
			// src/client/settings/SettingField.tsx
			function SettingField(props) {
				const { field, text, problem, disabled, onEdit, t } = props;
				const id = (0, react.useId)();
				const label = t(`setting.${field}`);
				const control = {
					id,
					className: "uc-input",
					value: text,
					disabled,
					"aria-invalid": problem !== void 0,
					"aria-describedby": `${id}-note`,
					onChange: ({ target }) => onEdit(target.value)
				};
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("div", {
					className: "uc-field",
					children: [
						/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("div", {
							className: "uc-field-head",
							children: [
								/* @__PURE__ */ (0, react_jsx_runtime.jsx)("label", {
									htmlFor: id,
									children: label
								}),
								/* @__PURE__ */ (0, react_jsx_runtime.jsx)("code", { children: field }),
								props.overridden && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("button", {
									type: "button",
									className: "uc-button uc-field-reset",
									"aria-label": t("settings.reset.label", { label }),
									disabled,
									onClick: () => {
										onEdit(null);
										document.getElementById(id)?.focus();
									},
									children: t("settings.reset")
								})
							]
						}),
						field === "language" ? /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("select", {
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
								].includes(text) && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("option", { children: text })
							]
						}) : /* @__PURE__ */ (0, react_jsx_runtime.jsx)("input", {
							...control,
							inputMode: isLimit(field) ? "numeric" : "text",
							placeholder: props.placeholder,
							autoComplete: "off",
							spellCheck: false
						}),
						/* @__PURE__ */ (0, react_jsx_runtime.jsx)("p", {
							id: `${id}-note`,
							className: "uc-field-note",
							role: problem && "alert",
							children: problem ?? t(`setting.${field}.hint`)
						}, problem)
					]
				});
			}
			// src/client/settings/SettingsCard.tsx
			/** Our card under Settings > Plugins. Like DSH's own cards, it holds edits until Save. */
			function SettingsCard({ scope, t }) {
				const subscribe = (0, react.useCallback)((listener) => scope.subscribe(listener), [scope]);
				const read = () => scope.getSnapshot();
				const { value, base, user, writable } = (0, react.useSyncExternalStore)(subscribe, read, read);
				const [open, setOpen] = (0, react.useState)(false);
				const [drafts, setDrafts] = (0, react.useState)({});
				const [refused, setRefused] = (0, react.useState)([]);
				const [status, setStatus] = (0, react.useState)("editing");
				if (value === void 0) return null;
				const fields = FIELDS.map((field) => {
					const draft = drafts[field];
					const edit = draft === void 0 ? void 0 : readDraft(field, draft, t);
					const next = edit && "value" in edit ? edit.value : void 0;
					const own = user?.[field] !== void 0;
					const fallback = String(base?.[field] ?? (isLimit(field) ? LIMITS[field].default : ""));
					return {
						field,
						/** Absent when saving would change nothing. */
						change: (next === null ? own : next !== value[field]) ? next : void 0,
						invalid: edit && "problem" in edit ? edit.problem : void 0,
						text: draft === null ? fallback : draft ?? String(value[field] ?? ""),
						placeholder: isLimit(field) ? fallback : t("settings.parentModel"),
						overridden: own && next !== null
					};
				});
				const changes = fields.flatMap(({ field, change }) => change === void 0 ? [] : [[field, change]]);
				const invalid = fields.some((field) => field.invalid !== void 0);
				const dirty = changes.length > 0 || invalid;
				const saving = status === "saving";
				const savable = changes.length > 0 && !invalid && !saving;
				function edit(next) {
					setDrafts(next);
					setRefused([]);
					setStatus("editing");
				}
				async function submit() {
					setStatus("saving");
					const failed = await save(scope, changes);
					setDrafts((now) => {
						const kept = (field) => failed.includes(field) || now[field] !== drafts[field];
						return Object.fromEntries(FIELDS.filter(kept).map((field) => [field, now[field]]));
					});
					setRefused(failed);
					setStatus(failed.length > 0 ? "editing" : "saved");
				}
				let note = status === "saved" ? t("settings.saved") : "";
				if (invalid || refused.length > 0) note = t("settings.correct");
				if (!writable) note = t("settings.readOnly");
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
							dirty && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("span", {
								className: "uc-badge",
								children: t("settings.unsaved")
							}),
							/* @__PURE__ */ (0, react_jsx_runtime.jsx)(Icon, { name: "chevron" })
						]
					}), open && /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("form", {
						className: "uc-card-body",
						"aria-label": "Ultracode",
						onSubmit: (event) => {
							event.preventDefault();
							if (savable) submit();
						},
						children: [fields.map(({ field, text, placeholder, overridden, invalid }) => /* @__PURE__ */ (0, react_jsx_runtime.jsx)(SettingField, {
							field,
							text,
							placeholder,
							overridden,
							t,
							problem: invalid ?? (refused.includes(field) ? t("settings.refused") : void 0),
							disabled: !writable,
							onEdit: (draft) => edit({
								...drafts,
								[field]: draft
							})
						}, field)), /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("div", {
							className: "uc-card-foot",
							children: [
								/* @__PURE__ */ (0, react_jsx_runtime.jsx)("output", { children: note }),
								/* @__PURE__ */ (0, react_jsx_runtime.jsx)("button", {
									type: "button",
									className: "uc-button uc-card-discard",
									"aria-disabled": !dirty || saving,
									onClick: () => saving || edit({}),
									children: t("settings.discard")
								}),
								/* @__PURE__ */ (0, react_jsx_runtime.jsx)("button", {
									type: "submit",
									className: "uc-button uc-card-save",
									"aria-disabled": !savable,
									children: t(saving ? "settings.saving" : "settings.save")
								})
							]
						})]
					})]
				});
			}
			// src/client/chip.styles.ts
			const CHIP_STYLES = `
.uc-chip {
  display: inline-flex;
  flex: none;
  margin-inline-end: -4px;
  color: var(--dsw-alias-label-secondary);
  font-size: 13px;
  font-weight: 500;
  line-height: 20px;
  white-space: nowrap;
}

.uc-chip > .uc-button {
  height: 28px;
  border-radius: 14px;
}

.uc-chip > .uc-button:hover {
  background: var(--dsw-alias-interactive-bg-hover);
}

.uc-chip-press {
  gap: 4px;
  padding-inline: 8px 4px;
}

.uc-chip-level,
.uc-chip-more {
  color: var(--uc-level, var(--dsw-alias-label-tertiary));
}

.uc-chip-press > .uc-icon {
  color: var(--uc-level, inherit);
}

.uc-chip:is([data-state="high"], [data-state="ultra"]) .uc-chip-press {
  --uc-level: var(--dsw-alias-state-business-primary);
}

.uc-chip[data-state="suspended"] .uc-chip-press {
  --uc-level: var(--dsw-alias-state-warn-label);
}

.uc-chip-more {
  justify-content: center;
  width: 22px;
  color: var(--dsw-alias-label-caption);
}

.uc-chip-more[aria-expanded="true"] > .uc-icon {
  rotate: 180deg;
}

/* The container is DSH's tool row. Its right half never shrinks, so a wide chip would push Send out. */
@container (max-width: 560px) {
  .uc-chip-name {
    display: none;
  }
}

@container (max-width: 420px) {
  .uc-chip {
    margin-inline: -8px -12px;
  }

  .uc-chip-level {
    display: none;
  }

  .uc-chip-press {
    padding-inline: 5px;
  }
}

.uc-pill {
  flex: none;
  gap: 4px;
  padding: 2px 8px;
  border-radius: 12px;
  background: var(--dsw-alias-state-business-tertiary);
  color: var(--dsw-alias-state-business-primary);
  font-size: 13px;
  font-weight: 500;
  line-height: 20px;
  white-space: nowrap;
}

.uc-menu {
  display: grid;
  padding: 4px;
  outline: none;
}

.uc-menu hr {
  margin: 4px 2px;
  border: 0;
  border-top: 1px solid var(--dsw-alias-border-l2);
}

.uc-menu-title,
.uc-menu-detail {
  color: var(--dsw-alias-label-tertiary);
  font-size: 12px;
  font-weight: 400;
  line-height: 18px;
}

.uc-menu-title {
  padding: 5px 8px 3px;
}

.uc-menu-item {
  display: grid;
  grid-template-columns: 1fr 16px;
  gap: 8px;
  padding: 6px 8px;
  border-radius: 10px;
}

.uc-menu-item:is(:hover, :focus-visible) {
  background: var(--dsw-alias-interactive-bg-hover);
}

.uc-menu-text {
  display: grid;
  font-size: 14px;
  font-weight: 500;
  line-height: 20px;
}
`;
			// src/client/run/styles.ts
			const RUN_STYLES = `
/* As wide as DSH's own cards in the dock, which each size themselves. */
.uc-run {
  --uc-inset: calc(4 * var(--dsh-composer-dock-inset, 8px));
  --dsh-scrollbar-thumb: var(--dsw-alias-scrollbar-bg-l2);
  --dsh-scrollbar-thumb-hover: var(--dsw-alias-scrollbar-hover-l2);
  position: relative;
  box-sizing: border-box;
  flex: none;
  width: calc(100% - 2 * var(--dsh-composer-side-clearance, 16px) - var(--uc-inset));
  max-width: calc(var(--dsh-composer-card-max-width, 780px) - var(--uc-inset));
  margin-inline: auto;
  border: 1px solid var(--dsw-alias-border-l1);
  border-radius: 12px;
  background: var(--dsw-specific-tip, var(--dsw-alias-bg-base));
  color: var(--dsw-alias-label-tertiary);
  font-size: 13px;
  font-variant-numeric: tabular-nums;
  line-height: 20px;
  container: uc-run / inline-size;
}

.uc-run [data-state="done"] {
  --uc-tone: var(--dsw-alias-state-success-primary);
}

.uc-run [data-state="waiting"] {
  --uc-tone: var(--dsw-alias-state-business-primary);
}

.uc-run [data-state="failed"] {
  --uc-tone: var(--dsw-alias-state-error-primary);
  --uc-text: var(--uc-tone);
}

.uc-run :is([data-state="cut"], [data-state="interrupted"]) {
  --uc-tone: var(--dsw-alias-state-warn-label);
  --uc-text: var(--uc-tone);
}

.uc-run-head {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto auto;
  align-items: center;
  gap: 0 8px;
  padding: 3px 4px;
}

.uc-run-toggle {
  gap: 10px;
  min-height: 28px;
  padding: 4px 8px;
  border-radius: 8px;
}

.uc-run-toggle > [data-icon="chevron"] {
  margin-inline-start: -6px;
}

.uc-run-toggle[aria-expanded="false"] > [data-icon="chevron"] {
  rotate: 180deg;
}

.uc-run-title {
  flex: none;
  color: var(--dsw-alias-label-primary);
  font-weight: 500;
}

.uc-facts {
  display: flex;
  flex-wrap: wrap;
  min-width: 0;
}

.uc-facts > span {
  color: var(--uc-text, inherit);
  white-space: nowrap;
}

.uc-facts > span:not(:last-child)::after {
  content: "·" / "";
  margin-inline-end: 4px;
  color: var(--dsw-alias-label-caption);
}

.uc-run-usage {
  display: flex;
  align-items: center;
  gap: 8px;
  font-size: 12px;
}

.uc-bar {
  --uc-tone: var(--dsw-alias-state-business-primary);
  flex: none;
  width: 48px;
  height: 4px;
  overflow: hidden;
  border: 0;
  border-radius: 2px;
  background: var(--dsw-alias-border-l3);
  appearance: none;
}

.uc-bar[data-level="low"] {
  --uc-tone: var(--dsw-alias-state-warn-primary);
}

.uc-bar[data-level="spent"] {
  --uc-tone: var(--dsw-alias-state-error-primary);
}

.uc-bar::-webkit-progress-bar {
  background: none;
}

.uc-bar::-webkit-progress-value {
  min-width: 2px;
  background: var(--uc-tone);
}

.uc-bar::-moz-progress-bar {
  background: var(--uc-tone);
}

.uc-stop-all {
  gap: 4px;
  height: 28px;
  padding-inline: 8px 10px;
  border: 1px solid var(--dsw-alias-border-l2);
  border-radius: 14px;
  color: var(--dsw-alias-label-primary);
  font-size: 12px;
  line-height: 18px;
  white-space: nowrap;
}

.uc-stop-all:hover,
.uc-member-stop:hover {
  background: var(--dsw-alias-interactive-bg-hover-danger);
  color: var(--dsw-alias-state-error-primary);
}

/* On a phone DSH's header controls overlap, and this one must stay on top. */
.uc-header-stop {
  position: relative;
  z-index: 1;
  display: inline-flex;
  border-radius: 16px;
  background: var(--dsw-alias-bg-base);
}

.uc-header-stop > .uc-stop-all {
  height: 32px;
  border-radius: inherit;
  font-size: 13px;
}

@media (max-width: 640px) {
  .uc-header-stop {
    margin-inline: -4px -24px;
  }

  .uc-header-stop > .uc-stop-all {
    padding-inline: 8px;
    color: var(--dsw-alias-state-error-primary);
  }

  .uc-header-stop > .uc-stop-all > span {
    display: none;
  }
}

.uc-run-pause {
  display: flex;
  align-items: center;
  gap: 10px;
  margin: 0 4px 4px;
  padding: 4px 8px;
  border-radius: 8px;
  background: var(--dsw-alias-state-warn-tertiary);
  color: var(--dsw-alias-state-warn-label);
}

.uc-members {
  max-height: min(252px, 30vh);
  margin: 0 0 4px;
  padding: 0 4px;
  overflow-y: auto;
  overscroll-behavior: contain;
  list-style: none;
}

.uc-member {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 28px;
  border-radius: 8px;
}

.uc-member:has(.uc-member-open[aria-disabled="false"]:hover) {
  background: var(--dsw-alias-interactive-bg-hover);
}

.uc-member .uc-member-open {
  display: grid;
  grid-template-columns: 14px minmax(0, 1fr) 28cqw 44px 56px;
  gap: 0 10px;
  width: 100%;
  padding: 4px 4px 4px 8px;
  border-radius: 8px;
  opacity: 1;
  white-space: nowrap;
}

.uc-member-open > .uc-icon:not([data-icon="running"]) {
  color: var(--uc-tone, inherit);
}

.uc-member-name,
.uc-member-doing {
  overflow: hidden;
  text-overflow: ellipsis;
}

.uc-member-name {
  color: var(--dsw-alias-label-secondary);
}

.uc-member-state {
  color: var(--uc-text, inherit);
}

.uc-member-tool::before {
  content: " · ";
}

.uc-member-doing,
.uc-member-tokens,
.uc-member-time {
  font-size: 12px;
}

.uc-member-tokens,
.uc-member-time {
  justify-self: end;
}

.uc-member-cause {
  margin: -2px 4px 4px 32px;
  color: var(--uc-text, inherit);
  font-size: 12px;
  line-height: 18px;
  overflow-wrap: anywhere;
}

.uc-run-more {
  margin: -4px 0 4px 28px;
  padding: 2px 8px;
  border-radius: 12px;
  color: var(--dsw-alias-label-secondary);
  font-size: 12px;
}

.uc-run-foot {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 0 2px;
  padding: 3px 4px;
  border-top: 1px solid var(--dsw-alias-border-l1);
  font-size: 12px;
}

.uc-run-filter {
  padding: 2px 8px;
  border-radius: 12px;
}

.uc-run-more:hover,
.uc-run-filter:is(:hover, [aria-pressed="true"]) {
  background: var(--dsw-alias-interactive-bg-hover);
  color: var(--dsw-alias-label-primary);
}

.uc-run-parts {
  margin-inline-start: auto;
  padding: 2px 8px;
}

@container uc-run (max-width: 640px) {
  .uc-run-head {
    grid-template-columns: minmax(0, 1fr) auto;
  }

  .uc-run-usage {
    grid-area: 2 / 1 / auto / -1;
    padding-inline: 8px;
  }

  .uc-bar {
    flex: 1 0 24px;
    max-width: 120px;
  }
}

@container uc-run (max-width: 420px) {
  .uc-run-head {
    grid-template-areas: "toggle toggle" "usage action";
    gap: 0;
    padding-bottom: 6px;
  }

  .uc-run-toggle {
    grid-area: toggle;
    gap: 8px;
  }

  .uc-run-toggle > [data-icon="fan"] {
    display: none;
  }

  .uc-run-toggle > [data-icon="chevron"] {
    margin-inline-start: auto;
  }

  .uc-run-usage {
    grid-area: usage;
    flex-direction: column;
    align-items: stretch;
    gap: 2px;
    padding-top: 2px;
    line-height: 18px;
  }

  .uc-bar {
    flex: none;
    width: 100%;
    max-width: none;
  }

  .uc-member .uc-member-open {
    grid-template-columns: 14px minmax(0, 1fr) auto auto;
  }

  .uc-member-name {
    grid-column: 2 / -1;
  }

  .uc-member-doing {
    grid-column: 2;
  }

  .uc-run-parts {
    margin-inline-start: 0;
  }
}
`;
			// src/client/settings/styles.ts
			const SETTINGS_STYLES = `
.uc-card {
  border: 1px solid var(--dsw-alias-border-l2);
  border-radius: 12px;
  background: var(--dsw-alias-bg-layer-3);
  color: var(--dsw-alias-label-tertiary);
  font-size: 13px;
  line-height: 1.5;
  list-style: none;
  container: uc-card / inline-size;
}

.uc-card:is(:hover, [data-open="true"]) {
  border-color: var(--dsw-alias-label-dimmed);
}

.uc-card[data-open="true"] {
  background: var(--dsw-alias-bg-layer-2);
}

.uc-card-head {
  display: flex;
  gap: 12px;
  width: 100%;
  padding: 14px 16px;
  border-radius: 12px;
}

.uc-card-head[aria-expanded="true"] > .uc-icon {
  rotate: 180deg;
}

.uc-card-text {
  display: grid;
  flex: 1;
  gap: 4px;
  min-width: 0;
}

.uc-card-text > strong {
  color: var(--dsw-alias-label-primary);
  font-size: 15px;
  font-weight: 600;
  line-height: 1.4;
}

.uc-badge {
  padding: 1px 8px;
  border-radius: 10px;
  background: var(--dsw-alias-bg-module-platform);
  color: var(--dsw-alias-label-secondary);
  font-size: 11px;
  font-weight: 500;
  white-space: nowrap;
}

.uc-card-body {
  margin-inline: 16px;
}

.uc-field,
.uc-card-foot {
  padding-block: 12px;
  border-top: 1px solid var(--dsw-alias-border-l2);
}

.uc-field {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 6px;
}

.uc-field-head {
  display: flex;
  flex-wrap: wrap;
  align-items: baseline;
  gap: 0 8px;
  font-size: 12px;
  overflow-wrap: anywhere;
}

.uc-field-head > label {
  color: var(--dsw-alias-label-primary);
  font-size: 13px;
  font-weight: 500;
}

.uc-field-head > code {
  font: inherit;
}

.uc-field-reset {
  margin-inline-start: auto;
  color: var(--dsw-alias-label-secondary);
}

.uc-input {
  box-sizing: border-box;
  height: 36px;
  padding-inline: 12px;
  border: 1px solid var(--dsw-alias-border-l2);
  border-radius: 8px;
  outline: none;
  background: var(--dsw-alias-bg-layer-3);
  color: var(--dsw-alias-label-primary);
  font: inherit;
}

.uc-input::placeholder,
.uc-input:disabled {
  color: var(--dsw-alias-label-tertiary);
}

.uc-input:focus-visible {
  border-color: var(--dsw-alias-brand-primary);
}

.uc-input[aria-invalid="true"] {
  border-color: var(--dsw-alias-state-error-primary);
}

.uc-field-note {
  margin: 0;
  font-size: 12px;
}

.uc-field-note[role="alert"] {
  color: var(--dsw-alias-state-error-primary);
}

.uc-card-foot {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  justify-content: flex-end;
  gap: 8px;
}

.uc-card-foot > output {
  flex: auto;
  font-size: 12px;
}

.uc-card-foot > .uc-button {
  padding: 5px 14px;
  border: 1px solid var(--dsw-alias-border-l2);
  border-radius: 8px;
  outline-offset: 1px;
}

.uc-card-discard {
  color: var(--dsw-alias-label-secondary);
}

.uc-card-save {
  background: var(--dsw-alias-label-primary);
  color: var(--dsw-alias-bg-layer-3);
}

/* On a phone DSH's settings dialog leaves a card about 100 px. */
@container uc-card (max-width: 200px) {
  .uc-card-head {
    flex-wrap: wrap;
    gap: 4px;
    padding-inline: 8px;
  }

  .uc-card-text {
    flex-basis: 100%;
  }

  .uc-card-body {
    margin-inline: 8px;
    overflow-wrap: anywhere;
  }

  .uc-input {
    padding-inline: 4px;
  }
}
`;
			// src/client/tools/styles.ts
			const TOOL_STYLES = `
.uc-tool {
  display: flex;
  flex-direction: column;
  min-width: 0;
  color: var(--dsw-alias-label-tertiary);
  font-size: 14px;
  line-height: 24px;
}

.uc-tool-line {
  border-radius: 6px;
}

.uc-tool-lead {
  display: grid;
  flex: none;
  place-items: center;
  width: 16px;
  margin-inline-end: 6px;
}

/* As in DSH's rows, the icon turns into a chevron under the pointer and while the row is open. */
.uc-tool-line:is(:hover, [aria-expanded="true"]) .uc-icon:first-child,
.uc-tool-line:not(:hover, [aria-expanded="true"]) .uc-icon:last-child {
  display: none;
}

.uc-tool-title,
.uc-tool-detail {
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}

.uc-tool-title {
  color: var(--dsw-alias-label-secondary);
}

.uc-tool-detail {
  flex: 1 1 0;
}

.uc-tool-detail::before {
  content: "";
  display: inline-block;
  width: 2px;
  height: 2px;
  margin-inline: 8px;
  border-radius: 1px;
  background: var(--dsw-alias-label-caption);
  vertical-align: middle;
}

.uc-tool[data-phase="failed"] :is([data-icon="failed"], .uc-tool-detail, .uc-tool-body) {
  color: var(--dsw-alias-state-error-primary);
}

.uc-tool-body {
  max-height: 220px;
  margin: 4px 0 4px 4px;
  padding: 12px 16px;
  overflow-y: auto;
  border: 1px solid var(--dsw-alias-border-l1);
  border-radius: 12px;
  background: var(--dsw-alias-markdown-code-block);
  color: var(--dsw-alias-label-secondary);
  font-size: 13px;
  line-height: 20px;
  overflow-wrap: anywhere;
  white-space: pre-wrap;
}

.uc-tool-inspect {
  align-self: flex-start;
  margin: 4px 0 2px 4px;
  padding: 2px 8px;
  border: 1px solid var(--dsw-alias-border-l2);
  border-radius: 11px;
  color: var(--dsw-alias-label-secondary);
  font-size: 11px;
  line-height: 16px;
}
`;
			// src/client/ui/styles.ts
			const UI_STYLES = `
/* Every rule is under a "uc-" class, and every colour is one of DSH's theme variables. */
.uc-button {
  display: inline-flex;
  box-sizing: border-box;
  align-items: center;
  padding: 0;
  border: 0;
  background: none;
  color: inherit;
  font: inherit;
  text-align: start;
  cursor: pointer;
}

.uc-button:focus-visible {
  outline: 2px solid var(--dsw-alias-state-business-primary);
  outline-offset: -2px;
}

.uc-button:is([aria-disabled="true"], :disabled) {
  opacity: 0.5;
  cursor: default;
}

.uc-icon-button {
  flex: none;
  justify-content: center;
  width: 28px;
  height: 28px;
  border-radius: 14px;
  color: var(--dsw-alias-label-tertiary);
}

.uc-icon-button:hover {
  background: var(--dsw-alias-interactive-bg-hover);
  color: var(--dsw-alias-label-primary);
}

.uc-icon {
  flex: none;
  fill: none;
  stroke: currentColor;
  stroke-linecap: round;
  stroke-linejoin: round;
  stroke-width: 1.2;
}

.uc-icon[data-icon="running"] {
  color: var(--dsw-alias-state-business-primary);
}

@media (prefers-reduced-motion: no-preference) {
  .uc-icon[data-icon="running"] {
    animation: uc-spin 1s linear infinite;
  }

  .uc-icon[data-icon="chevron"] {
    transition: rotate 120ms;
  }
}

@keyframes uc-spin {
  to {
    rotate: 1turn;
  }
}

.uc-unseen {
  position: absolute;
  width: 1px;
  height: 1px;
  overflow: hidden;
  clip-path: inset(50%);
  white-space: nowrap;
}

.uc-popover {
  position: fixed;
  top: 0;
  left: 0;
  z-index: 1100;
  box-sizing: border-box;
  width: max-content;
  max-width: min(440px, 100vw - 16px);
  max-height: calc(100vh - 16px);
  overflow-y: auto;
  border: 1px solid var(--dsw-alias-border-l2);
  border-radius: 12px;
  background: var(--dsw-specific-menu, var(--dsw-alias-bg-base));
  box-shadow: var(--dsw-shadow-lv3);
  color: var(--dsw-alias-label-primary);
}

.uc-error {
  display: flex;
  align-items: flex-start;
  gap: 4px;
  padding: 4px 4px 4px 12px;
  color: var(--dsw-alias-state-error-primary);
  font-size: 12px;
  line-height: 18px;
}

.uc-error > span {
  flex: 1;
  padding-block: 5px;
  overflow-wrap: anywhere;
  white-space: pre-line;
}
`;
			// src/client/styles.ts
			function addStyles() {
				const style = document.createElement("style");
				style.dataset.plugin = PLUGIN;
				style.textContent = UI_STYLES + CHIP_STYLES + RUN_STYLES + TOOL_STYLES + SETTINGS_STYLES;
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
			function sentenceOf(tool, block, members, t) {
				const phase = phaseOf(block);
				const args = parse(block.call?.argsRaw ?? block.argsRaw);
				const result = (block.content ?? []).map(({ text = "" }) => text).join("\n");
				const error = phase === "failed" ? result.replace(SESSION_ID, (id) => nameOf(id, members) || id).trim() : void 0;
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
						detail: error ?? (reason ? t(`wait.${reason}`) : "")
					};
				}
				const verb = tool === TOOLS.spawn ? "spawn" : "followup";
				const asked = verb === "spawn" ? textOf(args.task_name) : nameOf(args.agent_id, members);
				const name = shortName(textOf(parse(result).agent_name)) || asked || t("tool.anAgent");
				return {
					phase,
					title: t(`tool.${verb}.${phase}`, { name }),
					detail: error ?? textOf(args.message)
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
				const members = usePublishedRun(props)?.members ?? [];
				const [open, setOpen] = (0, react.useState)(false);
				const { phase, title, detail } = sentenceOf(toolName, block, members, t);
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("div", {
					className: "uc-tool",
					"data-phase": phase,
					children: [
						/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("button", {
							type: "button",
							className: "uc-button uc-tool-line",
							"aria-expanded": open,
							onClick: () => setOpen(!open),
							children: [
								/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", {
									className: "uc-tool-lead",
									children: [iconOf(toolName, phase), /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Icon, { name: "chevron" })]
								}),
								/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", {
									className: "uc-tool-title",
									children: [title, " "]
								}),
								detail && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("span", {
									className: "uc-tool-detail",
									children: detail.split("\n", 1)[0]
								})
							]
						}),
						open && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("p", {
							className: "uc-tool-body",
							children: detail || title
						}),
						open && inspect && /* @__PURE__ */ (0, react_jsx_runtime.jsx)("button", {
							type: "button",
							className: "uc-button uc-tool-inspect",
							onClick: () => inspect(),
							children: t("tool.inspect")
						})
					]
				});
			}
			// src/client/chip.ts
			function chipView({ level, hidesWorkflow, busy, writable }, t) {
				const next = nextLevel(level ?? "off");
				const suspended = hidesWorkflow && level !== void 0 && level !== "off";
				const state = suspended ? "suspended" : level ?? "connecting";
				const label = t(`chip.${state}`);
				const standing = suspended ? t("chip.standing.suspended", { level: t(`chip.${level}`) }) : t("chip.standing", { level: label });
				let action = t("chip.press", { level: t(`chip.${next}`) });
				if (hidesWorkflow && next !== "off") action = t("chip.blocked");
				if (busy) action = t("chip.busy");
				if (!writable) action = t("chip.readOnly");
				return {
					state,
					label,
					description: t("chip.description", {
						standing,
						action
					}),
					next,
					pressable: writable && !busy
				};
			}
			// src/client/LevelMenu.tsx
			function LevelMenu({ anchor, opener, level, hidesWorkflow, onPick, onClose, t }) {
				const menu = (0, react.useRef)(null);
				(0, react.useEffect)(() => {
					(menu.current?.querySelector("[aria-checked=\"true\"]") ?? menu.current?.querySelector("button"))?.focus();
				}, []);
				function leave(line) {
					opener.current?.focus();
					if (line === void 0) onClose();
					else onPick(line);
				}
				function onKeyDown(event) {
					if (event.key === "Tab") return leave();
					const items = [...event.currentTarget.querySelectorAll("button")];
					const at = items.findIndex((item) => item === event.target);
					const next = indexAfterKey(event.key, at, items.length);
					if (next === void 0) return;
					event.preventDefault();
					items[next]?.focus();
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
							LEVELS.map((option) => {
								const refused = hidesWorkflow && option !== "off";
								return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("button", {
									type: "button",
									className: "uc-button uc-menu-item",
									role: "menuitemradio",
									tabIndex: -1,
									"aria-checked": option === level,
									"aria-disabled": refused,
									onClick: () => refused || leave(option === level ? void 0 : LINES.level(option)),
									children: [/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", {
										className: "uc-menu-text",
										children: [/* @__PURE__ */ (0, react_jsx_runtime.jsx)("span", { children: t(`chip.${option}`) }), /* @__PURE__ */ (0, react_jsx_runtime.jsx)("span", {
											className: "uc-menu-detail",
											children: t(`menu.${option}`)
										})]
									}), option === level && /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Icon, {
										name: "check",
										size: 16
									})]
								}, option);
							}),
							hidesWorkflow && /* @__PURE__ */ (0, react_jsx_runtime.jsxs)(react_jsx_runtime.Fragment, { children: [/* @__PURE__ */ (0, react_jsx_runtime.jsx)("hr", {}), /* @__PURE__ */ (0, react_jsx_runtime.jsx)("button", {
								type: "button",
								className: "uc-button uc-menu-item",
								role: "menuitem",
								tabIndex: -1,
								onClick: () => leave(LINES.ultraOff),
								children: /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", {
									className: "uc-menu-text",
									children: [t("menu.ultraOff"), /* @__PURE__ */ (0, react_jsx_runtime.jsx)("span", {
										className: "uc-menu-detail",
										children: t("menu.ultraOff.detail")
									})]
								})
							})] })
						]
					})
				});
			}
			// src/client/UltracodeControl.tsx
			const LIT_BRANCHES = {
				connecting: 0,
				off: 0,
				suspended: 0,
				high: 2,
				ultra: 3
			};
			/** The chip in the composer's tool row, and the button beside it that opens the menu of levels. */
			function UltracodeControl(props) {
				const { t } = props;
				const level = usePublishedLevel(props);
				const hidesWorkflow = usePublishedRun(props)?.hidesWorkflow ?? false;
				const unattended = useUnattended(props);
				const command = useCommand(props.sessionId, t);
				const [open, setOpen] = (0, react.useState)(false);
				const anchor = (0, react.useRef)(null);
				const menuButton = (0, react.useRef)(null);
				if (unattended) return null;
				const busy = command.pending.length > 0;
				const view = chipView({
					level,
					hidesWorkflow,
					busy,
					writable: command.writable
				}, t);
				function send(line) {
					setOpen(false);
					if (view.pressable) command.send(line);
				}
				function showMenu(show) {
					command.setError(void 0);
					setOpen(show && command.writable);
				}
				return /* @__PURE__ */ (0, react_jsx_runtime.jsxs)("span", {
					ref: anchor,
					className: "uc-chip",
					"data-state": view.state,
					children: [
						/* @__PURE__ */ (0, react_jsx_runtime.jsxs)("button", {
							type: "button",
							className: "uc-button uc-chip-press",
							title: view.description,
							"aria-label": view.description,
							"aria-disabled": !view.pressable,
							"aria-busy": busy,
							onMouseDown: (event) => event.preventDefault(),
							onClick: () => send(LINES.level(view.next)),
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
						/* @__PURE__ */ (0, react_jsx_runtime.jsx)("button", {
							ref: menuButton,
							type: "button",
							className: "uc-button uc-chip-more",
							"aria-label": t("menu.open"),
							"aria-haspopup": "menu",
							"aria-expanded": open,
							"aria-disabled": !command.writable,
							onClick: () => showMenu(!open),
							onKeyDown: (event) => {
								if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
								event.preventDefault();
								showMenu(true);
							},
							children: /* @__PURE__ */ (0, react_jsx_runtime.jsx)(Icon, { name: "chevron" })
						}),
						open && /* @__PURE__ */ (0, react_jsx_runtime.jsx)(LevelMenu, {
							anchor,
							opener: menuButton,
							level,
							hidesWorkflow,
							onPick: send,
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
			// src/client/UltraPill.tsx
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
					onClick: () => command.send(LINES.ultraOff),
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
			// src/client/index.ts
			function addViews(ctx) {
				ctx.effect(addStyles);
				contained("the dictionaries", () => ctx.effect(() => ctx.locale.register(PLUGIN, DICTIONARIES)));
				mount(ctx, {
					name: "conversation.input.right",
					id: PLUGIN,
					order: 20
				}, UltracodeControl);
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
					name: "conversation.session.header.utilities",
					id: PLUGIN,
					order: 20
				}, HeaderStop);
				for (const key of Object.values(TOOLS)) mount(ctx, {
					name: "tool.call.toolview",
					key,
					priority: -1
				}, ToolRow);
				ctx.inject(["settingsScope"], (ctx) => {
					const scope = ctx.settingsScope.bind({ namespace: SETTINGS_NAMESPACE });
					mount(ctx, {
						name: "settings.plugin.item",
						key: SETTINGS_NAMESPACE
					}, SettingsCard, { scope });
				});
			}
			/** There is no top-level `inject`: DSH replaces its whole page with an error if such a service is missing. */
			function apply(ctx) {
				contained("commands", () => connectCommands(ctx));
				contained("transcripts", () => connectTranscripts(ctx));
				contained("the views", () => ctx.inject(["slots", "locale"], addViews));
			}
			exports.apply = apply;
			return exports;
		} catch (error) {
			console.error("dsh-ultracode: left out the browser part.", error);
			return { apply() {} };
		}
	}
});
