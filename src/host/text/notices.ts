/** What a person is told by notice rows, and of a feature that is off, in both languages. */
import type { Language } from "../protocol.ts";

const en = {
  goalTooLong: (max: number): string =>
    `The goal is longer than ${max} characters. Put the details in a file and name it in the goal.`,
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

  rows: {
    brief: "Ultra's role and limits",
    ultraOff: "Ultra is off",
    roster: "The agents of this session",
    receipt: "The run's receipt",
    open: "Agents are still at work",
    sharedPrefix: "The text that several agents share",
    lastStep: "Last step before a limit",
    limit: "Limit reached",
    noAnswer: "Asked again for its answer",
  },
};

export type Strings = typeof en;

const zh: Strings = {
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
    settings: "设置卡片",
  },

  rows: {
    brief: "Ultra 的角色与限额",
    ultraOff: "Ultra 已关闭",
    roster: "本会话的 Agent 名单",
    receipt: "运行回执",
    open: "仍有 Agent 在工作",
    sharedPrefix: "多个 Agent 共用的内容",
    lastStep: "达到上限前的最后一步",
    limit: "已达上限",
    noAnswer: "再次请它给出回答",
  },
};

export const NOTICES: Readonly<Record<Language, Strings>> = { en, zh };
