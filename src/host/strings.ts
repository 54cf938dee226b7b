/** What a person is told by commands and notice rows, in both languages. */
import type { Language, Level } from "./protocol.ts";

const LEVELS_ZH: Record<Level, string> = { off: "关闭", high: "高阶", ultra: "极致" };

const en = {
  levelCommand: "Let the model run multi-agent workflows: off, high or ultra",
  levelSet: (level: Level): string =>
    ({
      off: "Ultracode is off.",
      high: "Ultracode is at high: a few parallel perspectives, then an attempt to refute each finding.",
      ultra:
        "Ultracode is at ultra: wide rounds until nothing new turns up, refutation and a completeness check. It can cost many tokens.",
    })[level],
  levelStatus: (level: Level, tool: string, visible: boolean): string =>
    `Ultracode level: ${level}. The ${tool} tool is ${visible ? "visible" : "not visible"} in this session.`,
  levelSuspended: (level: Level, tool: string): string =>
    `Ultracode level: ${level}, suspended while Ultra hides the ${tool} tool. /ultra off brings it back.`,
  levelUnknown: (word: string): string => `Unknown level ${JSON.stringify(word)}.`,
  levelUsage: "Usage: /ultracode [off | high | ultra | status]. With no word it moves to the next level.",
  wordsIgnored: (words: string): string =>
    `The words after it were not sent to the model. Send them as a message: ${words}`,
  noWorkflowTool: (tool: string): string =>
    `Ultracode needs the ${tool} tool, which this session does not have. Choose a preset with it, or set workflowToolName.`,
  armingUnderUltra: (tool: string): string =>
    `Ultra is on and hides the ${tool} tool. Type /ultra off first.`,
  bannerRow: (level: Level): string => `Ultracode is at ${level} for this turn`,
  disarmRow: "Ultracode no longer applies",

  ultraCommand: "Let the model delegate a goal to subagents as it goes",
  ultraUsage: "Usage: /ultra <goal>, or /ultra status | stop | off.",
  ultraStatus: (on: boolean): string => `Ultra is ${on ? "on" : "off"}.`,
  ultraStarted: "Ultra is on. The goal has been sent.",
  ultraOff: "Ultra is off.",
  goalTooLong: (max: number): string =>
    `The goal is longer than ${max} characters. Put the details in a file and name it in the goal.`,
  goalMissing: "Attachments need a goal to go with them: /ultra <goal>.",
  agentTeamsOn: "DSH's Agent Teams bundle uses the same tool names. Turn it off under Plugins to use /ultra",
  toolTaken: (tool: string): string => `another plugin has the tool name ${tool}`,
  commandTaken: (name: string): string => `another plugin has the command /${name}`,

  hostLacks: (seam: string): string => `this DSH lacks ${seam}`,
  featureOff: (feature: string, why: string): string => `${feature} is off: ${why}.`,
  features: {
    banner: "/ultracode",
    runs: "Run control (limits, Stop, one writer)",
    ultra: "/ultra",
    commands: "Every command",
    display: "The live view",
    settings: "The settings card",
  },
  topLevelOnly: "This command works only in the session that you talk to, not in a subagent's.",

  runCommand: "Stop the run or one of its agents, or dismiss its receipt",
  runUsage: "Usage: /ultracode-run stop [agent name] | dismiss.",
  stopped: (count: number): string =>
    `Stopped${count === 0 ? "" : count === 1 ? " 1 agent" : ` ${count} agents`}. Nothing runs until you write again.`,
  nothingToStop: "No run is at work.",
  memberStopped: (name: string): string => `Stopped ${name}.`,
  memberUnknown: (name: string): string => `No agent named ${JSON.stringify(name)} is at work.`,
  memberAmbiguous: (name: string): string =>
    `Several agents are named ${JSON.stringify(name)}. Stop one from the run panel.`,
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
    noAnswer: "Asked again for its answer",
  },
};

export type Strings = typeof en;

const zh: Strings = {
  levelCommand: "允许模型运行多 Agent 工作流：off、high 或 ultra",
  levelSet: (level) =>
    ({
      off: "Ultracode 已关闭。",
      high: "Ultracode 已设为高阶：先从几个角度并行调查，再逐条尝试反驳。",
      ultra: "Ultracode 已设为极致：多轮广泛调查直到没有新发现，再反驳并检查是否有遗漏。可能消耗大量 token。",
    })[level],
  levelStatus: (level, tool, visible) =>
    `Ultracode 档位：${LEVELS_ZH[level]}。本会话${visible ? "可以" : "无法"}使用 ${tool} 工具。`,
  levelSuspended: (level, tool) =>
    `Ultracode 档位：${LEVELS_ZH[level]}，因 Ultra 隐藏了 ${tool} 工具而暂停。输入 /ultra off 即可恢复。`,
  levelUnknown: (word) => `没有 ${JSON.stringify(word)} 这个档位。`,
  levelUsage: "用法：/ultracode [off | high | ultra | status]。不带参数时切换到下一档。",
  wordsIgnored: (words) => `后面的文字没有发给模型，请另作一条消息发送：${words}`,
  noWorkflowTool: (tool) =>
    `Ultracode 需要 ${tool} 工具，但本会话没有。请换用带该工具的预设，或设置 workflowToolName。`,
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
    settings: "设置卡片",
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
    noAnswer: "再次请它给出回答",
  },
};

export const STRINGS: Readonly<Record<Language, Strings>> = { en, zh };
