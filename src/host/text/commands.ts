/** What the commands answer, and the rows of their notes, in both languages. */
import type { Language, Level } from "../protocol.ts";

/** A line or a sentence of an answer. What is false or empty is left out. */
export type Line = string | false | undefined;

const LEVELS_ZH: Record<Level, string> = { off: "关闭", high: "高阶", ultra: "极致" };

const en = {
  /** Puts sentences on one line, for DSH shows only an answer's first line until it is opened. */
  join: (...sentences: Line[]): string => sentences.filter(Boolean).join(" "),
  descriptions: {
    ultracode: "Let the model run multi-agent workflows: off, high or ultra",
    ultra: "Let the model delegate a goal to subagents as it goes",
    "ultracode-run": "Run, resume, save or list workflows, or stop the run",
  },
  topLevelOnly: "This command works only in the session that you talk to, not in a subagent's.",
  didYouMean: (line: string): string => `Nothing was started. Did you mean ${line}?`,
  /** Gives back words that were meant for the model, so that none is lost. */
  textNotSent: (text: string): string => text && `This was not sent to the model: ${text}`,
  taskSent: "The task has been sent.",
  attachmentsNeedTask: (line: string): string => `Attachments need words to go with them: ${line}.`,
  attachmentsNotSent: "The attachments were not sent.",
  noAttachments: "/ultracode-run takes no attachments. Send them with /ultracode high <task>.",

  levelSet: (level: Level): string =>
    ({
      off: "Ultracode is off.",
      high: "Ultracode is at high: a few parallel perspectives, then an attempt to refute each finding.",
      ultra:
        "Ultracode is at ultra: wide rounds until nothing new turns up, refutation and a completeness check. It can cost many tokens.",
    })[level],
  offInMidTurn: (atWork: boolean): string =>
    atWork
      ? "The present workflow goes on, and further ones in this turn are refused. /ultracode-run stop stops it."
      : "Further workflows in this turn are refused.",
  levelStatus: (level: Level, tool: string, visible: boolean): string =>
    `Ultracode level: ${level}. The ${tool} tool is ${visible ? "visible" : "not visible"} in this session.`,
  levelSuspended: (level: Level, tool: string): string =>
    `Ultracode level: ${level}, suspended while Ultra hides the ${tool} tool. /ultra off brings it back.`,
  bannerRow: (level: Level): string => `Ultracode is at ${level} for this turn`,
  disarmRow: "Ultracode no longer applies",
  levelUnknown: (word: string): string => `Unknown level ${JSON.stringify(word)}.`,
  levelUnclear: "The level is unchanged, because the words after it may not be meant as a task.",
  levelUsage:
    "Usage: /ultracode [off | high | ultra] [task], or /ultracode status. With no word it moves to the next level.",
  levelAndTask: "/ultracode high <task>",
  noWorkflowTool: (tool: string): string =>
    `Ultracode needs the ${tool} tool, which this session does not have. Correct the setting workflowToolName, or remove it.`,
  armingUnderUltra: (tool: string): string =>
    `Ultra is on and hides the ${tool} tool. Type /ultra off first.`,

  ultraUsage: "Usage: /ultra <goal>, or /ultra status | stop | off.",
  ultraAndGoal: "/ultra <goal>",
  ultraStatus: (on: boolean): string => `Ultra is ${on ? "on" : "off"}.`,
  ultraStarted: "Ultra is on. The goal has been sent.",
  ultraOff: "Ultra is off.",
  levelIsUltra: "The Ultracode level is still ultra, which is separate. /ultracode off ends it.",

  runUsage:
    "Usage: /ultracode-run <workflow> [words] | apply [name or id] | resume [keep | fresh] | save <name> | list | stop [agent] | dismiss [<id> [reason]].\n" +
    "The review: /ultracode-run review [--base <ref> | --uncommitted | --commit <rev> | --all] [--path <glob or folder>] [--depth high|ultra] [--angle <text>] [--fresh] [--preview] [--fail-on <severity>] [--out <folder>] [words]. With no option it reads what this branch changes. --preview shows the files and the price first, at no cost.\n" +
    'The fix: /ultracode-run fix [--test "<command>"] [--depth high|ultra] [ids or words]. With no words it takes the confirmed findings of the last review.',
  stopped: (count: number): string =>
    `Stopped${count === 0 ? "" : count === 1 ? " 1 agent" : ` ${count} agents`}. Nothing runs until you write again.`,
  nothingToStop: "No run is at work.",
  memberStopped: (name: string): string => `Stopped ${name}.`,
  memberUnknown: (name: string): string =>
    `No agent named ${JSON.stringify(name)} is at work. /ultracode-run stop stops the whole run.`,
  memberAmbiguous: (name: string): string =>
    `Several agents are named ${JSON.stringify(name)}. Stop one from the run panel.`,
  dismissed: "Receipt dismissed.",
  stillAtWork: "The run is still at work.",

  workflowStarts: (name: string): string => `Starting ${name}.`,
  passedOver: (path: string): string =>
    `This is the built-in workflow, and not ${path}. To run that file, give it another name.`,
  workflowRow: (name: string): string => `Run the workflow ${name}`,
  workflowUnknown: (name: string): string =>
    `There is no workflow named ${JSON.stringify(name)}. /ultracode-run list shows those that there are.`,
  workflowBroken: (path: string, line: number | undefined, cause: string): string =>
    `${path} cannot be run${line === undefined ? "" : ` (line ${line})`}: ${cause}`,
  resumeAsked: "The model has been asked to finish the last incomplete run.",
  workflowResumes: (name: string): string => `Resuming ${name}.`,
  answerAsked: "Only the answer was missing, and the model has been asked for it. No agent runs again.",
  resumeCannotHelp: "A resume would get no further.",
  scriptGone: (name: string): string =>
    `${name} cannot be resumed, because its run folder is gone or could not be written. Start it again.`,
  wouldPayAgain: (count: number, cost: string | undefined): string =>
    `Nothing was started, because ${count} finished ${count === 1 ? "result" : "results"} would be paid for again${cost ? ` (about ${cost})` : ""}.`,
  wouldEditAgain: (count: number): string =>
    `Nothing was started, because ${count} unfinished ${count === 1 ? "agent" : "agents"} would start over and make the same edits again.`,
  staleFiles: (paths: string): string => `Changed since: ${paths}.`,
  staleModel: (was: string, now: string): string => `The model was ${was}, and is now ${now}.`,
  stalePatch: "A result's patch is missing.",
  staleUnknown: (detail: string): string => `It is not known whether the files have changed: ${detail}.`,
  resumeKeep: "/ultracode-run resume keep uses the finished results as they are, and does the rest.",
  resumeFresh: (cost: string | undefined): string =>
    `/ultracode-run resume fresh runs every agent again${cost ? `. The finished ones cost about ${cost}` : ""}.`,
  resumeRow: "Finish the last incomplete run",
  nothingToResume: "This session has no incomplete run.",

  saved: (path: string, name: string): string => `Saved as ${path}. Run it with /ultracode-run ${name}.`,
  nothingToSave: "This session has run no workflow script yet.",
  savedWithoutGate: "--fail-on and --out are left out, since they work only when typed.",
  saveName:
    "Usage: /ultracode-run save <name>. A name has up to 64 letters, digits, dots, hyphens and underscores, and starts with a letter or a digit.",
  saveReserved: (name: string): string =>
    `${JSON.stringify(name)} is taken by a built-in workflow or a word of this command. Choose another name.`,
  saveExists: (path: string): string => `${path} exists, and was left as it is. Choose another name.`,
  saveFailed: (cause: string): string => `The script could not be saved: ${cause}`,

  workflowsTitle: "Workflows:",
  workflowLine: (name: string, source: string, description: string): string =>
    `- ${name} (${source})${description && `: ${description}`}`,
  builtIn: "built in",
  shadowed: "not used, because an earlier one has this name",
  runsTitle: "Runs of this session:",
  runLine: (number: number, facts: readonly string[], report: string): string =>
    `- Run ${number} (${facts.join(", ")}): ${report}`,
  runStates: { atWork: "at work", complete: "complete", incomplete: "incomplete" },
  onDisk: (size: string): string => `${size} on disk`,
  about: (money: string): string => `about ${money}`,
  noFolder: "it has no folder",
  noRun: "No run yet.",

  childWidth: (real: number, asked: number): string =>
    `Children at once: ${real}, not the ${asked} of maxConcurrentSubagents.`,
  placesHeld: (places: number): string => `Places held back for deeper levels (maxDepth): ${places}.`,
  workflowWidth: (real: number, asked: number): string =>
    `Workflow agents at once: ${real}, not the ${asked} of maxConcurrentWorkflowAgents.`,
  poolSize: (size: number): string =>
    `DSH keeps at most ${size} subagents alive. Raise maxActiveSubagents under Plugins > Subagent.`,
};

const zh: typeof en = {
  join: (...sentences) => sentences.filter(Boolean).join(""),
  descriptions: {
    ultracode: "允许模型运行多 Agent 工作流：off、high 或 ultra",
    ultra: "让模型边做边把目标分派给子 Agent",
    "ultracode-run": "运行、恢复、保存或列出工作流，或停止本次运行",
  },
  topLevelOnly: "此命令只能在你对话的主会话中使用，不能用于子 Agent 的会话。",
  didYouMean: (line) => `没有启动任何运行。你是想输入 ${line} 吗？`,
  textNotSent: (text) => text && `以下文字没有发给模型：${text}`,
  taskSent: "任务已发送。",
  attachmentsNeedTask: (line) => `附件需要和文字一起发送：${line}。`,
  attachmentsNotSent: "附件没有发送。",
  noAttachments: "/ultracode-run 不接受附件。请用 /ultracode high <任务> 发送附件。",

  levelSet: (level) =>
    ({
      off: "Ultracode 已关闭。",
      high: "Ultracode 已设为高阶：先从几个角度并行调查，再逐条尝试反驳。",
      ultra: "Ultracode 已设为极致：多轮广泛调查直到没有新发现，再反驳并检查是否有遗漏。可能消耗大量 token。",
    })[level],
  offInMidTurn: (atWork) =>
    atWork
      ? "当前的工作流会继续运行，本回合后续的工作流将被拒绝。输入 /ultracode-run stop 可以停止它。"
      : "本回合后续的工作流将被拒绝。",
  levelStatus: (level, tool, visible) =>
    `Ultracode 档位：${LEVELS_ZH[level]}。本会话${visible ? "可以" : "无法"}使用 ${tool} 工具。`,
  levelSuspended: (level, tool) =>
    `Ultracode 档位：${LEVELS_ZH[level]}，因 Ultra 隐藏了 ${tool} 工具而暂停。输入 /ultra off 即可恢复。`,
  bannerRow: (level) => `本回合 Ultracode 档位：${LEVELS_ZH[level]}`,
  disarmRow: "Ultracode 不再生效",
  levelUnknown: (word) => `没有“${word}”这个档位。`,
  levelUnclear: "档位没有改变，因为档位后面的文字不像是一项任务。",
  levelUsage: "用法：/ultracode [off | high | ultra] [任务]，或 /ultracode status。不带参数时切换到下一档。",
  levelAndTask: "/ultracode high <任务>",
  noWorkflowTool: (tool) => `Ultracode 需要 ${tool} 工具，但本会话没有。请更正或删除 workflowToolName 设置。`,
  armingUnderUltra: (tool) => `Ultra 已开启并隐藏了 ${tool} 工具。请先输入 /ultra off。`,

  ultraUsage: "用法：/ultra <目标>，或 /ultra status | stop | off。",
  ultraAndGoal: "/ultra <目标>",
  ultraStatus: (on) => `Ultra ${on ? "已开启" : "未开启"}。`,
  ultraStarted: "Ultra 已开启，目标已发送。",
  ultraOff: "Ultra 已关闭。",
  levelIsUltra: "Ultracode 档位仍为极致（ultra），它与 Ultra 模式互相独立。输入 /ultracode off 可将其关闭。",

  runUsage:
    "用法：/ultracode-run <工作流> [文字] | apply [名称或 ID] | resume [keep | fresh] | save <名称> | list | stop [Agent 名称] | dismiss [<id> [理由]]。\n" +
    "代码审查：/ultracode-run review [--base <引用> | --uncommitted | --commit <提交> | --all] [--path <通配符或目录>] [--depth high|ultra] [--angle <视角>] [--fresh] [--preview] [--fail-on <严重程度>] [--out <目录>] [文字]。不带选项时审查当前分支的改动。--preview 可以先查看文件和预估费用，不产生开销。\n" +
    "修复：/ultracode-run fix [--test “<命令>”] [--depth high|ultra] [编号或文字]。不带文字时修复上一次审查中已确认的问题。",
  stopped: (count) => `已停止${count === 0 ? "" : ` ${count} 个 Agent`}。在你再次发消息之前不会有任何运行。`,
  nothingToStop: "当前没有进行中的运行。",
  memberStopped: (name) => `已停止 ${name}。`,
  memberUnknown: (name) => `没有名为“${name}”的 Agent 正在工作。输入 /ultracode-run stop 可以停止整个运行。`,
  memberAmbiguous: (name) => `有多个 Agent 名为“${name}”，请在运行面板中选择要停止的那个。`,
  dismissed: "回执已收起。",
  stillAtWork: "本次运行尚未结束。",

  workflowStarts: (name) => `正在启动 ${name}。`,
  passedOver: (path) => `运行的是内置工作流，而不是 ${path}。如需运行该文件，请给它换一个名称。`,
  workflowRow: (name) => `运行工作流 ${name}`,
  workflowUnknown: (name) => `没有名为“${name}”的工作流。输入 /ultracode-run list 可以查看现有的工作流。`,
  workflowBroken: (path, line, cause) =>
    `${path} 无法运行${line === undefined ? "" : `（第 ${line} 行）`}：${cause}`,
  resumeAsked: "已请模型完成上一次未完成的运行。",
  workflowResumes: (name) => `正在恢复 ${name}。`,
  answerAsked: "上一次运行只缺最后的回答，已请模型作答。不会重新运行任何 Agent。",
  resumeCannotHelp: "恢复不会有任何进展。",
  scriptGone: (name) => `无法恢复 ${name}，因为它的运行目录已不存在或当时无法写入。请重新启动它。`,
  wouldPayAgain: (count, cost) =>
    `没有启动任何运行，因为有 ${count} 个已完成的结果需要重新付费${cost ? `（约 ${cost}）` : ""}。`,
  wouldEditAgain: (count) =>
    `没有启动任何运行，因为有 ${count} 个未完成的 Agent 会从头开始，并重复已做过的修改。`,
  staleFiles: (paths) => `此后有改动的：${paths}。`,
  staleModel: (was, now) => `当时的模型是 ${was}，现在是 ${now}。`,
  stalePatch: "某个结果的补丁已不存在。",
  staleUnknown: (detail) => `无法确定文件是否有改动：${detail}。`,
  resumeKeep: "输入 /ultracode-run resume keep 可照用已完成的结果，只做其余部分。",
  resumeFresh: (cost) =>
    `输入 /ultracode-run resume fresh 可重新运行所有 Agent${cost ? `，其中已完成的部分当时花费约 ${cost}` : ""}。`,
  resumeRow: "完成上一次未完成的运行",
  nothingToResume: "本会话没有未完成的运行。",

  saved: (path, name) => `已保存为 ${path}。输入 /ultracode-run ${name} 即可运行。`,
  nothingToSave: "本会话还没有运行过工作流脚本。",
  savedWithoutGate: "--fail-on 和 --out 只在手动输入时有效，因此没有保存。",
  saveName:
    "用法：/ultracode-run save <名称>。名称最多 64 个字符，可以包含文字、数字、点、连字符和下划线，并以文字或数字开头。",
  saveReserved: (name) => `“${name}”已被内置工作流或本命令的关键字占用，请换一个名称。`,
  saveExists: (path) => `${path} 已存在，未作改动。请换一个名称。`,
  saveFailed: (cause) => `脚本保存失败：${cause}`,

  workflowsTitle: "工作流：",
  workflowLine: (name, source, description) => `- ${name}（${source}）${description && `：${description}`}`,
  builtIn: "内置",
  shadowed: "未启用，因为前面已有同名的工作流",
  runsTitle: "本会话的运行：",
  runLine: (number, facts, report) => `- 第 ${number} 次运行（${facts.join("，")}）：${report}`,
  runStates: { atWork: "进行中", complete: "已完成", incomplete: "未完成" },
  onDisk: (size) => `占用磁盘 ${size}`,
  about: (money) => `约 ${money}`,
  noFolder: "没有运行目录",
  noRun: "还没有运行记录。",

  childWidth: (real, asked) =>
    `同时运行的子 Agent 为 ${real} 个，少于 maxConcurrentSubagents 的 ${asked} 个。`,
  placesHeld: (places) => `另有 ${places} 个名额留给更深的层级（maxDepth）。`,
  workflowWidth: (real, asked) =>
    `同时运行的工作流 Agent 为 ${real} 个，少于 maxConcurrentWorkflowAgents 的 ${asked} 个。`,
  poolSize: (size) => `DSH 最多同时保留 ${size} 个子智能体，可在“插件 > 子智能体”中调高 maxActiveSubagents。`,
};

export type CommandStrings = typeof en;

export const COMMAND_STRINGS: Readonly<Record<Language, CommandStrings>> = { en, zh };
